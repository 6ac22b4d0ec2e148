"""The countries and regions whose names also begin those of companies: "Japan" is not short for "Japan Airlines"."""

# The larger economies, the continents and the states of the USA. A hyphen stands for a space.
_LISTED = """
africa america asia europe uk us usa
algeria angola argentina australia austria bahrain bangladesh belgium bolivia brazil britain bulgaria canada chile
china colombia cuba cyprus denmark ecuador egypt england ethiopia finland france germany ghana greece hong-kong
hungary iceland india indonesia iran iraq ireland israel italy jamaica japan jordan kenya korea kuwait lebanon libya
luxembourg malaysia mexico morocco netherlands new-zealand nigeria norway oman pakistan panama peru philippines poland
portugal qatar romania russia saudi-arabia scotland singapore south-africa south-korea spain sri-lanka sweden
switzerland syria taiwan tanzania thailand tunisia turkey uganda ukraine united-kingdom united-states uruguay
venezuela vietnam wales zambia zimbabwe
alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho illinois indiana
iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana nebraska
nevada new-hampshire new-jersey new-mexico new-york north-carolina north-dakota ohio oklahoma oregon pennsylvania
rhode-island south-carolina south-dakota tennessee texas utah vermont virginia washington west-virginia wisconsin
wyoming
"""
REGIONS = frozenset(tuple(region.split("-")) for region in _LISTED.split())
