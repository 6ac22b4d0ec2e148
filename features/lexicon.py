"""What is known of words apart from any sentence: lemmas, rolesets, clusters and semantic classes."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, TypedDict

from conll05._support import archive
from conll05._support.packed import packed
from conll05.core.roles import CORE, NUMBERED
from conll05.core.schemes import CLASSIC, LATER_CONVENTIONS, SUFFIXES, pos_of_entry
from conll05.features.inflection import corrections, possible_stems, variants

TAGGED_ROLES = NUMBERED[:5]  # those whose function tags `Lexicon.functions` holds

_LEMMA_OF_CONTRACTION = {
    **dict.fromkeys(("'s", "'re", "'m", "ai", "`s", "r"), "be"),
    **dict.fromkeys(("'ve", "'d"), "have"),
    # Typed without their apostrophes
    **dict.fromkeys(("s", "re", "m"), "be"),
    "ve": "have",
    # "should of known"
    **dict.fromkeys(("of", "shoulda", "woulda", "coulda", "musta"), "have"),
    "wan": "want",  # "wanna" is two tokens
}
# What each ending of a plural or a comparative replaces: cit-ies and happ-ier have lost a y.
_NOUN_ENDINGS = {"s": "", "es": "", "ies": "y"}
_ADJECTIVE_ENDINGS = {"r": "", "er": "", "ier": "y", "st": "", "est": "", "iest": "y"}
_PREFIXED = re.compile(r"(?P<prefix>.+-|re|un|out|over|under|mis|pre)(?P<verb>.{3,})")


class Roleset(TypedDict):
    """One sense of a verb, as its PropBank frame file gives it (Palmer, Gildea and Kingsbury 2005)."""

    version: int  # of the frame files; see FRAME_FILES
    particle: str  # the "down" of "turn down", or ""
    roles: dict[str, str]  # each core role's description, as in {"A0": "giver"}
    themes: dict[str, str]  # VerbNet's name for each role that has one, as in {"A0": "agent"}
    verbnet: str  # its class, as in "13.1", or ""
    framenet: str  # its frame, as in "Giving", or ""


_UNKNOWN_ROLESET = Roleset(version=0, particle="", roles={}, themes={}, verbnet="", framenet="")
FRAME_FILES = {1: "1.0", 3: "3.1", 4: "3.4"}


def lemma_of_roleset(name: str) -> str:
    """Return the word that a roleset is named for: take_off.19 gives take."""
    return name.rpartition(".")[0].partition("_")[0]


@dataclass
class Lexicon:
    """Tables of words. Every model file holds its own copy, so that it means the same in later releases."""

    rolesets: dict[str, dict[str, Roleset]] = field(default_factory=dict)  # by entry, then by name: give.01
    irregular: dict[str, str] = field(default_factory=dict)  # threw: throw
    verb_classes: dict[str, str] = field(default_factory=dict)  # every known lemma, and its VerbNet or WordNet class
    clusters: dict[str, str] = field(default_factory=dict)  # coarse.fine, as in "12.3"
    noun_classes: dict[str, str] = field(default_factory=dict)  # WordNet's, as in "person"
    prepositions: dict[str, str] = field(default_factory=dict)  # "give to": the role it most often opens
    functions: dict[str, str] = field(default_factory=dict)  # of A0 to A4, as in "pag ppt|gol - -"
    slots: dict[str, str] = field(default_factory=dict)  # from VerbNet's frames: "first object=A2;to=A2;…"
    particles: dict[str, str] = field(default_factory=dict)  # "give": "away back in off out up"

    def __post_init__(self) -> None:
        self.cluster = lru_cache(maxsize=20_000)(self.clusters.get)
        self.noun_class = lru_cache(maxsize=20_000)(self._noun_class)
        self.particles_of = lru_cache(maxsize=10_000)(self._particles_of)
        self.slots_of = lru_cache(maxsize=10_000)(self._slots_of)
        self.lemma = lru_cache(maxsize=50_000)(self._lemma)
        self.predicate_lemma = lru_cache(maxsize=20_000)(self._predicate_lemma)
        self.entry = lru_cache(maxsize=20_000)(self._entry)
        self.roles = lru_cache(maxsize=10_000)(self._roles)
        self.function_tag = lru_cache(maxsize=10_000)(self._function_tag)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the tables alone, and packed, so that the cache can map them from disk."""
        return Lexicon, tuple(map(packed, self.to_json().values()))

    def to_json(self) -> dict[str, Any]:
        """Return the tables by name, as a model file holds them."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Lexicon":
        """Read the tables, and raise ValueError now for what would otherwise fail in the middle of labelling."""
        tables = [table for name, table in content.items() if name != "rolesets"]
        for senses in content["rolesets"].values():
            for sense in senses.values():
                tables += (sense["roles"], sense["themes"], {sense["version"]: sense["particle"]})
        every_lemma_has_a_roleset = all(content["rolesets"].values())
        value_types = {type(value) for table in tables for value in table.values()}
        if not (every_lemma_has_a_roleset and value_types <= {str}):
            raise ValueError("the lexicon is malformed")
        return cls(**content)

    def is_verb(self, lemma: str) -> bool:
        """Tell whether PropBank, VerbNet or WordNet lists the lemma as a verb."""
        return lemma in self.rolesets or lemma in self.verb_classes

    def _lemma(self, word: str, tag: str) -> str:
        """Return the lemma of a lower-case verb. The tag tells "saw wood" from "saw it"."""
        if word in _LEMMA_OF_CONTRACTION:
            return _LEMMA_OF_CONTRACTION[word]
        is_unchanged = word not in self.irregular and not word.endswith(("ed", "ing", "s"))
        if (tag in ("VB", "VBP") or is_unchanged) and self.is_verb(word) and self.irregular.get(word) != "be":
            return word
        if word in self.irregular:
            lemma = self.irregular[word]
            # The frame files list both "instal" and "install". Every form of the verb should lead to the same one.
            return lemma + "l" if word.startswith(lemma + "l") and lemma + "l" in self.rolesets else lemma
        stems = list(possible_stems(word))
        for known in (self.rolesets, self.verb_classes):
            for stem in (*stems, word):
                if stem in known:
                    return stem
        if (match := _PREFIXED.fullmatch(word)) and match["verb"] in self.irregular:  # re-wrote
            return match["prefix"] + self.lemma(match["verb"], tag)
        return stems[0] if stems else word

    def _predicate_lemma(self, word: str, tag: str) -> str:
        """Return the lemma as the frame files spell it, if one is clearly meant: "realised" gives "realize"."""
        lemma = self.lemma(word, tag)
        if lemma in self.rolesets:
            return lemma
        spellings = list(variants(lemma))
        if not self.is_verb(lemma):
            spellings += [self._lemma(corrected, tag) for corrected in corrections(word)]
        meant = {spelling for spelling in spellings if spelling in self.rolesets}
        return meant.pop() if len(meant) == 1 else lemma

    def _entry(self, word: str, pos: str) -> str:
        """Return a lower-case noun's or adjective's entry in the frame files: "invasions" gives invasion-n."""
        endings = _NOUN_ENDINGS if pos == "noun" else _ADJECTIVE_ENDINGS
        stems = [word.removesuffix(ending) + lost for ending, lost in endings.items() if word.endswith(ending)]
        spellings = [spelling + SUFFIXES[pos] for stem in (word, *stems) for spelling in (stem, *variants(stem))]
        return next((entry for entry in spellings if entry in self.rolesets), spellings[0])

    def lemma_of_entry(self, entry: str) -> str:
        """Return the word that an entry's first roleset is named for, which is mostly a verb: invade for invasion-n."""
        if pos_of_entry(entry) == "verb":
            return entry
        return lemma_of_roleset(next(iter(self.rolesets.get(entry, ())), entry[:-2] + ".01"))

    def _roles(self, lemma: str) -> frozenset[str]:
        """Return the numbered roles that any of the verb's rolesets has. An unknown verb may have any."""
        senses = self.rolesets.get(lemma, {}).values()
        return frozenset(role for sense in senses for role in sense["roles"]) or CORE

    def _slots_of(self, lemma: str) -> dict[str, str]:
        """Return the roles that VerbNet's frames put in each place around the verb: subject, object, a preposition."""
        pairs = (pair.partition("=") for pair in self.slots.get(lemma, "").split(";") if pair)
        return {slot: roles for slot, _, roles in pairs}

    def _particles_of(self, lemma: str) -> tuple[str, ...]:
        return tuple(self.particles.get(lemma, "").split())

    def roleset(self, lemma: str, name: str) -> Roleset:
        """Return the verb's roleset of that name. One that the frame files lack has no roles."""
        return self.rolesets.get(lemma, {}).get(name, _UNKNOWN_ROLESET)

    def _function_tag(self, lemma: str, role: str) -> str | None:
        """Return what frames 3.1 say the role is for this verb, as in "gol" for a goal; "-" if they do not say."""
        tags = self.functions.get(lemma, "").replace("|", " ").split()
        return dict(zip(TAGGED_ROLES, tags, strict=False)).get(role)

    def shares_numbering(self, lemma: str, domain: str) -> bool:
        """Tell whether a corpus numbers a verb's senses as we do. Frames 1.0 and 3.1 sometimes differ."""
        versions = (3, 4) if domain == LATER_CONVENTIONS else (1,)
        return any(sense["version"] in versions for sense in self.rolesets.get(lemma, {}).values())

    def _noun_class(self, word: str) -> str | None:
        """Return WordNet's class for a lower-case noun, singular or plural: "owners" gives "person"."""
        classes = self.noun_classes
        if word in classes or not word.endswith("s"):
            return classes.get(word)
        # A plural: cat-s, box-es or cit-ies.
        return classes.get(word[:-1]) or classes.get(word[:-2]) or classes.get(word[:-3] + "y")


@cache
def bundled_lexicon(scheme: str = CLASSIC) -> Lexicon:
    """Return the bundled model's lexicon, for learning from data that comes with no frame files or no lemmas."""
    with archive.opened(archive.BUNDLED_MODELS[scheme], "roles") as content:
        return Lexicon.from_json(content["lexicon"])


def class_of(lexicon: Lexicon, word: str | None, tag: str) -> str | None:
    """Return WordNet's class for a noun or a pronoun: "person" for "owner", and "name location" for "Paris"."""
    if not word or not tag.startswith(("NN", "PRP")):
        return None
    if tag.startswith("NNP"):
        return f"name {lexicon.noun_classes.get(word.title())}"
    return lexicon.noun_class(word)
