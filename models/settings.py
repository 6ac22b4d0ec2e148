"""What a recipe says. Every model carries its own. docs/recipes.md describes each setting."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from conll05._support.settings import SettingError, between, check, filled, one_of
from conll05.core.roles import PARSER_MARKS
from conll05.core.schemes import POS_CHOICES, SCHEMES, scheme_for
from conll05.features.pruning import PRUNERS, Pruner
from conll05.inference.choosers import CHOOSERS
from conll05.inference.combiners import COMBINERS
from conll05.inference.constraints import CONSTRAINTS
from conll05.inference.decoders import DECODERS
from conll05.inference.nbest import LONGEST_LIST
from conll05.models.cleanup import STEPS
from conll05.models.learners import LEARNERS, configured
from conll05.models.learners.interface import Learner
from conll05.models.reranker import FEATURE_MEANINGS

# These combinations end by averaging. The last two have a stage of their own before that.
_AVERAGING = ("ilp", "rerank", "stack")


@dataclass(frozen=True)
class Source:
    """Training data: a set or a file, the parses to use, and an evenly spread share of its sentences."""

    set: str = "train"
    syntax: str = ""
    share: float = between(1e-4, 1, default=1.0)
    weight: int = between(1, 1000, default=1)  # how many times each of its sentences is learned from
    stage: str = one_of(("identification", "classification"), default="")  # the only one that learns from it


@dataclass(frozen=True)
class Member:
    """The settings of one local model, which scores each candidate by itself. A labeler may combine several."""

    candidates: str = one_of(PRUNERS, default="repaired")
    labelling: str = one_of(("two-stage", "chained", "one-stage", "bio", "tree"), default="two-stage")
    learner: str | Learner = one_of(LEARNERS, default="adagrad")
    identifier: str | Learner = one_of(LEARNERS, default="")  # the first stage's learner, if it is another
    weight: float = between(1e-4, 1e4, default=1.0)
    share: float = between(1e-4, 1, default=1.0)  # of the training data, for a slow learner
    settings: dict[str, Any] = field(default_factory=dict)  # the learner's own
    identifier_settings: dict[str, Any] = field(default_factory=dict)
    features: tuple[str, ...] = ()  # in place of the recipe's
    identifier_features: tuple[str, ...] = ()  # the first stage's, if they are other ones
    syntax: str = ""  # the one source of parses that it learns from, and labels if there are several
    beam: int = between(1, 100, default=1)  # for a tagger whose earlier tags are features
    own_parser: str = one_of(PARSER_MARKS, default="")  # it reads the trees of a parser that is trained with it
    least_count: int = between(1, 1000, default=2)  # how often a feature must occur in a large corpus
    blend: bool = False  # whether identification has a say in the probabilities, or only filters

    @property
    def pruner(self) -> Pruner:
        return PRUNERS[self.candidates]

    @property
    def reads_every_parse(self) -> bool:
        """Whether it labels all the parses that a sentence comes with, and not some or a tree of its own."""
        return not (self.pruner.is_shallow or self.syntax or self.own_parser)

    def classification_learner(self) -> Learner:
        """Return the learner, with its settings."""
        return configured(self.learner, self.settings)

    def identification_learner(self) -> Learner:
        """Return the identifier or, if none is named, the learner with its settings."""
        return configured(self.identifier or self.classification_learner(), self.identifier_settings)

    def check(self) -> None:
        """Refuse settings that are unknown, or that do not go together."""
        check(self)
        self.classification_learner(), self.identification_learner()
        if self.labelling == "bio" and not self.pruner.is_sequence:
            sequences = " or ".join(f'"{name}"' for name in PRUNERS if PRUNERS[name].is_sequence)
            raise SettingError(f"BIO tagging needs a sequence: candidates = {sequences}", "labelling")
        if self.own_parser and self.pruner.is_shallow:
            raise SettingError(f'candidates = "{self.candidates}" reads no parse, so it needs no parser', "own_parser")
        if self.own_parser and self.syntax:
            raise SettingError("a member reads the trees of its own_parser or of a syntax, not both", "own_parser")


@dataclass(frozen=True)
class Recipe:
    """How to train a labeler, and how it decodes. The thresholds were chosen on the development sets."""

    name: str = "custom"
    description: str = ""
    data: tuple[Source, ...] = (Source(),)
    members: tuple[Member, ...] = (Member(),)
    without: tuple[str, ...] = ()
    lexicon: str = one_of(("open", "closed"), default="open")
    combination: str = "ilp"
    nbest: int = between(2, LONGEST_LIST, default=10)
    decoder: str = one_of(DECODERS, default="ilp")
    constraints: tuple[str, ...] = field(default_factory=lambda: tuple(CONSTRAINTS), metadata={"choices": CONSTRAINTS})
    threshold: float = between(0.01, 0.99, default=0.43)
    # Where parses disagree, averaging spreads an argument's probability thin.
    pooled_threshold: float = between(0.01, 0.99, default=0.36)
    syntax: str = "charniak"  # the parses that it is scored on, unless others are asked for
    seed: int = between(0, 2**31, default=0)
    features: tuple[str, ...] = ()  # none means the usual ones
    argument_threshold: float = between(0.01, 1, default=1.0)  # for a span's roles together; 1 turns it off
    cleanup: tuple[str, ...] = one_of(STEPS, default=())  # the steps that correct a decoded frame, in order
    parse_choice: str = one_of(CHOOSERS, default="")  # none means that the parses are pooled
    parse_weight: float = between(0, 100, default=1.0)  # in that choice, of a parse's own score against its roles'
    parses_tried: int = between(1, 100, default=5)
    joint_features: tuple[str, ...] = one_of(FEATURE_MEANINGS, default=())  # the re-ranker's; none means all
    pos: str = one_of(POS_CHOICES, default="verb")  # the predicates that it learns
    scheme: str = one_of(SCHEMES, default="")  # none means 2005 for verbs alone, and otherwise propbank
    roles: tuple[str, ...] = ()  # a user's own, which the data may have beside the scheme's

    def __post_init__(self) -> None:
        self.check()
        object.__setattr__(self, "scheme", scheme_for(self.scheme, self.pos))

    def check(self) -> None:
        """Refuse settings that are unknown, or that do not go together."""
        check(self)
        for member in self.members:
            member.check()
        if self.combination not in (*_AVERAGING, *COMBINERS):
            known = ", ".join([*_AVERAGING, *COMBINERS])
            raise SettingError(f"unknown combination {self.combination!r}; choose from {known}", "combination")
        if self.stacks and (len(self.members) < 2 or self.members[-1].labelling != "bio"):
            raise SettingError('stacking needs two or more members, the last with labelling = "bio"', "combination")
        if self.parse_choice and (len(self.members) > 1 or not self.members[0].reads_every_parse):
            raise SettingError("choosing among parses needs one member, which reads them all", "parse_choice")

    @property
    def reranks(self) -> bool:
        """Whether the first member's frames are re-ranked."""
        return self.combination == "rerank"

    @property
    def stacks(self) -> bool:
        """Whether the other members' output is a feature of the last."""
        return self.combination == "stack"

    @property
    def parser_marks(self) -> list[str]:
        """The parsers that are trained with the labeler."""
        return list(dict.fromkeys(member.own_parser for member in self.members if member.own_parser))

    @property
    def combiner(self) -> str:
        """The entry of `COMBINERS` that makes the frame."""
        return "average" if self.combination in _AVERAGING else self.combination

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> "Recipe":
        """Read a recipe from JSON or TOML. A member's settings may stand at the top, and then hold for all.

        There, `features` and `syntax` are the recipe's own.
        """
        given = {**given, "scheme": str(given.get("scheme", ""))}  # TOML reads a bare 2005 as a number
        of_member = [setting.name for setting in fields(Member) if setting.name not in ("features", "syntax")]
        shared = filled(Member(), {name: given.pop(name) for name in of_member if name in given})
        members = tuple(filled(shared, table) for table in _tables("members", given.pop("members", [{}])))
        data = tuple(filled(Source(), table) for table in _tables("data", given.pop("data", [{}])))
        return filled(replace(cls(), members=members, data=data), given, also_known=of_member)


def _tables(name: str, value: Any) -> list[Mapping[str, Any]]:
    """Return a list of tables, in which a bare name stands for a set."""
    items = value if isinstance(value, list | tuple) else []
    tables = [{"set": item} if isinstance(item, str) else item for item in items]
    if not tables or not all(isinstance(table, dict) for table in tables):
        raise SettingError(f"{name} must be a list with at least one entry", name)
    return tables
