"""An argument's proto-role properties (Reisinger et al. 2015), and the two proto-roles that they make (Dowty 1991)."""

from array import array
from collections.abc import ItemsView, Iterable, Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType

# Dowty counts the entailments of each proto-role that an argument has. These are SPR1's and SPR2's names for them.
AGENT_PROPERTIES = ("volition", "awareness", "sentient", "instigation")
PATIENT_PROPERTIES = (
    # In both
    "change_of_state",
    "change_of_location",
    # Only in SPR2
    "change_of_state_continuous",
    "change_of_possession",
    # Only in SPR1
    "changes_possession",
    "created",
    "destroyed",
    "predicate_changed_argument",
)


@lru_cache(maxsize=100)
def _places_of(names: tuple[str, ...]) -> dict[str, int]:
    return {name: place for place, name in enumerate(names)}


class Properties(Mapping[str, float]):
    """The probability of each proto-role property, by name."""

    __slots__ = ("_places", "_packed", "_thresholds")

    def __init__(
        self, values: Mapping[str, float] | Iterable[tuple[str, float]] = (), thresholds: dict[str, float] | None = None
    ) -> None:
        by_name = dict(values)
        self._places = _places_of(tuple(by_name))
        self._packed = array("d", by_name.values()).tobytes()  # a quarter of the room that Python's floats take
        self._thresholds = thresholds  # not copied, since all of one model's arguments share it

    def with_packed(self, packed: bytes) -> "Properties":
        """Return other probabilities of the same properties, from an array of doubles. It skips the look-ups."""
        other = object.__new__(Properties)
        other._places = self._places
        other._packed = packed
        other._thresholds = self._thresholds
        return other

    def __getitem__(self, name: str) -> float:
        return memoryview(self._packed).cast("d")[self._places[name]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return f"Properties({self.to_dict()})"

    def items(self) -> ItemsView[str, float]:
        return self.to_dict().items()  # in one go, and not by a look-up for each name

    def to_dict(self) -> dict[str, float]:
        return dict(zip(self._places, array("d", self._packed), strict=True))

    @property
    def thresholds(self) -> Mapping[str, float]:
        """The probability from which each property counts as true. A record that was stored without them has none."""
        return MappingProxyType(self._thresholds if self._thresholds and self._places else {})

    @property
    def decisions(self) -> dict[str, bool]:
        """Whether each property reaches its threshold."""
        probabilities = self.to_dict()
        return {name: probabilities[name] >= threshold for name, threshold in self.thresholds.items()}

    def share_of(self, names: Iterable[str]) -> float | None:
        """Return the share of these properties that the argument can be expected to have: their mean probability."""
        probabilities, places = array("d", self._packed), self._places
        known = [probabilities[places[name]] for name in names if name in places]
        return round(sum(known) / len(known), 3) if known else None


NO_PROPERTIES = Properties()
