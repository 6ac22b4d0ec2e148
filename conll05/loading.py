"""Checking what a caller asks of a labeler, and opening the models that it needs."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from conll05._support.errors import InputError, check_choice
from conll05._support.files import StrPath
from conll05.core.schemes import CLASSIC, scheme_for
from conll05.events.factuality import FactualityModel
from conll05.events.referents.ranker import PronounModel
from conll05.features.selection import FeatureSet
from conll05.models.protoroles.classic.model import PropertyModel
from conll05.models.role_model import RoleModel
from conll05.parsers import PARSERS, get_parser
from conll05.parsers.syntax import source_names

SYSTEMS = ("learned", "baseline")


class Choices(NamedTuple):
    """The arguments of `conll05.load`, which says what each means."""

    model: StrPath | RoleModel | None
    parser: str
    properties: StrPath | PropertyModel | bool
    features: tuple[StrPath, ...]
    system: str
    pos: str
    scheme: str | None
    referents: bool

    @classmethod
    def checked(
        cls,
        model: StrPath | RoleModel | None,
        parser: str,
        properties: StrPath | PropertyModel | bool,
        features: Iterable[StrPath],
        system: str,
        pos: str,
        scheme: str | None,
        referents: bool,
    ) -> "Choices":
        """Return the choices, or raise an error that names the one that cannot work."""
        check_choice("system", system, SYSTEMS)
        for name in source_names(parser):
            check_choice("parser", name.partition(":")[0], PARSERS)
            if name != "builtin":  # a missing extra is reported now; the built-in parser waits until it is needed
                get_parser(name)
        if system == "baseline" and scheme_for(scheme, pos) != CLASSIC:
            raise InputError("the baseline has only 2005's verbs and roles; leave out pos and scheme")
        files = (features,) if isinstance(features, str | os.PathLike) else tuple(features)
        return cls(model, parser, properties, files, system, pos, scheme, referents)

    def load_models(self) -> tuple[RoleModel, PropertyModel | None, FactualityModel, PronounModel | None]:
        """Return the models of roles, of proto-role properties, of whether an event happened, and of pronouns."""
        features = FeatureSet(self.features)
        pronouns = PronounModel.load() if self.referents else None
        return self._role_model(features), self._property_model(features), FactualityModel.load(), pronouns

    def _role_model(self, features: FeatureSet) -> RoleModel:
        model = self.model
        if not isinstance(model, RoleModel):
            model = RoleModel.load(model, features, scheme_for(self.scheme, self.pos))
        model.check_knows(self.pos, self.scheme)
        return model

    def _property_model(self, features: FeatureSet) -> PropertyModel | None:
        if not self.properties or self.system == "baseline":
            return None
        if isinstance(self.properties, PropertyModel):
            return self.properties
        return PropertyModel.load(None if self.properties is True else self.properties, features)
