"""Learning `data/linking.tsv`: count which role stands in each place around a verb, in the training corpora."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from conll05.core.frames import Argument
from conll05.core.roles import NUMBERED
from conll05.core.schemes import CLASSIC, PROPBANK
from conll05.corpora import load_corpus
from conll05.events.linking import ANY_SCHEME, Linking, is_a_measure, sense_of
from conll05.events.subjects import clause_around, objects_of, own_subject
from conll05.features.lexicon import bundled_lexicon
from conll05.models.settings import Source
from conll05.training.data import Proposition, TrainingSet

# Each corpus, and the scheme by which its rolesets are numbered. FrameNet's verbs have none.
_SOURCES = (
    (Source("train", "charniak"), CLASSIC),
    (Source("ewt-train", "gold"), PROPBANK),
    (Source("examples-train", "builtin"), PROPBANK),
    (Source("framenet", "builtin"), ANY_SCHEME),
)
_LEAST_VERBS = 3  # with fewer, one wrong parse would decide a row
_LEAST_SHARE = 0.1  # of a place's fillers: rarer ones are mostly the parser's errors
_LEAST_SHARE_OF_A_PREPOSITION = 0.05  # of the verb's uses with no object, since a verb may have several
_CREDIT = """\
# Counted by `conll05 build linking` in CoNLL-2005's training sections (Carreras and Màrquez 2005), PropBank's English
# Web Treebank and frame files' examples (CC BY-SA 4.0), and FrameNet 1.7 (Baker, Fillmore and Lowe 1998; CC BY 3.0).
# A scheme; a roleset or lemma; the roles of its subject, its object and its lone subject; its own prepositions;
# whether it mostly has an object.
"""
Counts = dict[str, Counter[str]]  # by the name of a field of Linking


def _preposition(proposition: Proposition, argument: Argument) -> str:
    """Return the preposition that opens an argument, if any. PropBank gives it even where the words are not public."""
    parse, start = proposition.target.parse, argument.spans[0][0]
    parent = parse.leaves[start].parent
    if parent is None or parent.label != "PP" or parse.tags[start] not in ("IN", "TO"):
        return ""
    return parse.words[start] or argument.text.lower()


def places(proposition: Proposition) -> Iterator[tuple[str, str]]:
    """Yield what an active verb shows: ("subjects", "A0") and ("objects", "A2") for "They fined the driver"."""
    _, frame, target = proposition
    verb, sense = target.spine[0], sense_of(target, frame.predicate.roleset)
    numbered = {argument.spans[0][0]: argument for argument in frame.arguments if argument.role in NUMBERED}
    objects = [numbered[node.start] for node in objects_of(verb) if node.start in numbered]
    objects = [argument for argument in objects if not is_a_measure(sense, argument.role)]
    for argument in objects:
        yield "objects", argument.role
    subject = own_subject(clause_around(verb))
    is_relative = any(argument.role.startswith("R-A") and argument.role[2:] in NUMBERED for argument in frame.arguments)
    if subject and subject.start in numbered and (objects or not is_relative):  # whose object may have moved
        yield "subjects" if objects else "lone_subjects", numbered[subject.start].role
    if not objects:
        following = numbered.get((target.particle or target.index) + 1)
        yield "prepositions", _preposition(proposition, following) if following else ""


def _usual(counts: Counter[str], least_share: float) -> tuple[str, ...]:
    """Return the fillers of a place that are no accident, the commonest first."""
    ranked = sorted(counts, key=lambda filler: (-counts[filler], filler))
    return tuple(filler for filler in ranked if filler and counts[filler] >= least_share * counts.total())


def _linking(counts: Counts) -> Linking:
    roles = (_usual(counts[place], _LEAST_SHARE) for place in ("subjects", "objects", "lone_subjects"))
    subjects, objects, lone_subjects = roles
    prepositions = _usual(counts["prepositions"], _LEAST_SHARE_OF_A_PREPOSITION)
    without_an_object = counts["prepositions"].total()
    return Linking(subjects, objects, lone_subjects, prepositions, counts["objects"].total() > without_an_object)


def _line(scheme: str, name: str, linking: Linking) -> str:
    lists = (linking.subjects, linking.objects, linking.lone_subjects, linking.prepositions)
    cells = [" ".join(fillers) or "-" for fillers in lists]
    return "\t".join([scheme, name, *cells, "yes" if linking.is_transitive else "no"]) + "\n"


def linking_table(propositions: Iterable[tuple[str, Proposition]]) -> str:
    """Return the table's text, from verbs with their schemes. A roleset has a row only if it differs from its lemma."""
    counts: dict[tuple[str, str, str], Counts] = defaultdict(lambda: defaultdict(Counter))
    verbs: Counter[tuple[str, str, str]] = Counter()
    for scheme, proposition in propositions:
        if proposition.target.passive:
            continue
        lemma, roleset = proposition.target.lemma, proposition.frame.predicate.roleset
        rows = [(lemma, ANY_SCHEME, lemma)]
        if roleset and scheme != ANY_SCHEME:
            rows.append((lemma, scheme, roleset))
        verbs.update(rows)
        for place, filler in places(proposition):
            for row in rows:
                counts[row][place][filler] += 1
    linkings = {row: _linking(counts[row]) for row in sorted(verbs) if verbs[row] >= _LEAST_VERBS}
    lines = {}
    for (lemma, scheme, name), linking in linkings.items():
        if scheme == ANY_SCHEME or linking != linkings[lemma, ANY_SCHEME, lemma]:
            lines[scheme, name] = _line(scheme, name, linking)
    return _CREDIT + "".join(lines.values())


def training_propositions() -> Iterator[tuple[str, Proposition]]:
    """Yield each verb of the training corpora in its parse, behind the scheme that numbers its roleset."""
    for source, scheme in _SOURCES:
        lexicon = bundled_lexicon(PROPBANK if scheme == PROPBANK else CLASSIC)
        for batch in TrainingSet.of(source, load_corpus(source.set)).in_batches(lexicon):
            for proposition in batch:
                yield scheme, proposition
