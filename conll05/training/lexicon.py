"""Building a model's lexicon from PropBank's frame files, the training sentences and the bundled word lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from conll05.core.schemes import CLASSIC, pos_of_entry
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import store
from conll05.corpora.prepare import require
from conll05.corpora.rolesets import Rolesets
from conll05.features.inflection import possible_stems
from conll05.features.lexicon import TAGGED_ROLES, Lexicon
from conll05.training.word_lists import COMMON_VERB_FORMS, word_lists

_FUSED_FORMS = {"wan": "want", "gon": "go", "gim": "give", "lem": "let"}  # of wanna, gonna, gimme and lemme
_SELDOM = 3  # a role that a verb gives a preposition no more often than this is marked as weak evidence


def _usual_roles(sentences: Iterable[AnnotatedSentence]) -> dict[str, str]:
    """Return the commonest role of each verb and preposition, as in "give to": "A2 often".

    Only wordless sentences count, and they never use the table, so no example is told its own answer.
    """
    wordless = {sentence.name: sentence for sentence in sentences if sentence.wordless}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in wordless.values():
        for frame in sentence.frames:
            for argument in frame.arguments:
                if argument.text:
                    counts[f"{frame.predicate.lemma} {argument.text}"][argument.role] += 1
    commonest = {key: roles.most_common(1)[0] for key, roles in counts.items()}
    return {key: f"{role} {'often' if count > _SELDOM else 'seldom'}" for key, (role, count) in commonest.items()}


def _functions(senses: dict[str, dict[str, Any]]) -> str:
    """Return each numbered role's function tag, from the first roleset that has it.

    Those with no particle come first.
    """
    ordered = sorted(senses.values(), key=lambda sense: bool(sense["particle"]))
    tags = []
    for role in TAGGED_ROLES:
        found = [sense["functions"][role] for sense in ordered if sense["functions"].get(role)]
        tags.append(found[0] if found else "-")
    return f"{' '.join(tags[:2])}|{' '.join(tags[2:])}"


def _verbnet_classes(rolesets: Rolesets) -> dict[str, str]:
    """Return the first VerbNet class that each lemma's rolesets name, cut to two levels, as in 13.1."""
    classes = {}
    for lemma, senses in rolesets.items():
        if names := [sense["verbnet"] for sense in senses.values() if sense["verbnet"]]:
            classes[lemma] = ".".join(names[0].split(".")[:2])
    return classes


def _inflected_forms(sentences: Iterable[AnnotatedSentence]) -> dict[str, str]:
    """Return the lemma of each inflected verb that the sentences show."""
    lemmas = {
        sentence.words[frame.predicate.index].lower(): frame.predicate.lemma
        for sentence in sentences
        if not sentence.wordless
        for frame in sentence.frames
    }
    return {form: lemma for form, lemma in (lemmas | COMMON_VERB_FORMS).items() if form != lemma}


def _needed(rolesets: Rolesets) -> dict[str, dict[str, Any]]:
    """Return the rolesets without the parts that were only read here, which every start-up would pay for."""
    parts = ("version", "particle", "roles", "themes", "verbnet", "framenet")
    return {
        lemma: {name: {part: sense.get(part, "") for part in parts} for name, sense in senses.items()}
        for lemma, senses in rolesets.items()
    }


def _irregular(forms: dict[str, str], rolesets: Rolesets) -> dict[str, str]:
    """Return WordNet's irregular forms, less those, like "fulfil", that lead a verb away from its frame file."""
    return {
        form: lemma
        for form, lemma in (forms | _FUSED_FORMS).items()
        if lemma in rolesets or not any(stem in rolesets for stem in possible_stems(form))
    }


def _add_links(rolesets: Rolesets, latest: Rolesets) -> None:
    """Add links to the rolesets.

    Frames 3.4 link more to VerbNet and FrameNet. A link holds for an earlier roleset whose roles read the same.
    """
    for lemma, senses in rolesets.items():
        for name in senses.keys() & latest.get(lemma, {}).keys():
            sense, later = senses[name], latest[lemma][name]
            same = [
                role for role, text in later["roles"].items() if sense["roles"].get(role, "").lower() == text.lower()
            ]
            sense["themes"] |= {role: later["themes"][role] for role in same if role in later["themes"]}
            if same:
                sense.update(verbnet=sense["verbnet"] or later["verbnet"], framenet=later["framenet"])


def _slots(senses: dict[str, dict[str, Any]], verbnet: dict[str, list[str]]) -> str:
    """Return one verb's places, with each VerbNet role as its number if the verb's first roleset to link it has one."""
    number_of: dict[str, str] = {}
    for sense in senses.values():
        for role, theme in sense["themes"].items():
            number_of.setdefault(theme, role)
    places = []
    for slot, themes in verbnet.items():
        numbers = sorted({number_of[theme] for theme in themes if theme in number_of})
        places.append(f"{slot}={' '.join(numbers) or themes[0]}")
    return ";".join(places)


def _particles(*frames: Rolesets) -> dict[str, str]:
    found: dict[str, set[str]] = defaultdict(set)
    for rolesets in frames:
        for lemma, senses in rolesets.items():
            found[lemma].update(sense["particle"] for sense in senses.values() if sense["particle"].isalpha())
    return {lemma: " ".join(sorted(particles)) for lemma, particles in found.items() if particles}


def build_lexicon(kind: str, sentences: Sequence[AnnotatedSentence], scheme: str = CLASSIC) -> Lexicon:
    """Return the `open` or `closed` lexicon.

    The closed one has only what the closed challenge allowed: frames 1.0 and the training data.

    In the open one, a lemma keeps frames 1.0 if training has senses of that numbering for it, and otherwise takes 3.1.
    The scheme `propbank` takes frames 3.4 throughout.
    """
    frames_1, frames_3 = store.read_records(require("frames"))
    classes = _verbnet_classes(frames_1)
    usual_roles = _usual_roles(sentences)
    if kind == "closed":
        return Lexicon(_needed(frames_1), _inflected_forms(sentences), classes, {}, {}, usual_roles)
    trained = {
        frame.predicate.lemma
        for sentence in sentences
        for frame in sentence.frames
        if frame.predicate.roleset and not sentence.domain
    }
    rolesets = frames_1 | frames_3 | {lemma: frames_1[lemma] for lemma in sorted(trained & frames_1.keys())}
    (latest,) = store.read_records(require("frames-3.4"))
    if scheme == CLASSIC:
        _add_links(rolesets, latest)
    else:
        rolesets = latest
        frames_3 = {entry: senses for entry, senses in latest.items() if pos_of_entry(entry) == "verb"}
    lists = word_lists()
    return Lexicon(
        _needed(rolesets),
        _irregular(lists["irregular"], rolesets),
        lists["verb_classes"] | classes,
        lists["clusters"],
        lists["noun_classes"],
        usual_roles,
        {lemma: _functions(senses) for lemma, senses in frames_3.items()},
        {lemma: _slots(rolesets.get(lemma, {}), places) for lemma, places in lists["verbnet_slots"].items()},
        _particles(frames_1, frames_3),
    )
