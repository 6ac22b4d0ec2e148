"""Joining several systems' predictions into one, and measuring what that gains and what it could."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from conll05._support.errors import InputError
from conll05._support.files import StrPath
from conll05.core.frames import Frame, frame_from_pieces, sentence_from_tokens
from conll05.core.schemes import PROPBANK
from conll05.corpora.predicates import parts_of_speech
from conll05.features.lexicon import bundled_lexicon
from conll05.formats.props import format_props
from conll05.formats.written import Proposition, WrittenSentence
from conll05.inference.voting import HALF, vote, votes_needed
from conll05.output_formats import format_sentence
from conll05.scoring.alignment import aligned, common_names, read_side, side_by_side
from conll05.scoring.scorer import Gold, oracle, score
from conll05.study.report import Table

Predictions = Sequence[Sequence[Frame]]  # one system's, by sentence


def _commonest(values: Iterable[str | None]) -> str:
    """Return the commonest value that is not empty. A tie goes to the earliest."""
    counts = Counter(value for value in values if value)
    return max(counts, key=counts.__getitem__, default="")


def _renamed(proposition: Proposition, names: Mapping[str, str]) -> list[tuple[int, int, str]]:
    """Return a proposition's pieces, with their labels spelled as all the files share them."""
    return [(start, end, names.get(label, label)) for start, end, label in proposition.pieces]


def _join(systems: Sequence[Sequence[Proposition]], share: float, names: Mapping[str, str]) -> list[Proposition]:
    """Return one sentence's propositions.

    The systems vote on which words are verbs, and those that have a verb vote on its arguments.
    """
    by_verb: dict[int, list[Proposition]] = defaultdict(list)
    for propositions in systems:
        for position, proposition in {found.position: found for found in propositions}.items():
            by_verb[position].append(proposition)
    joined = []
    for position, found in sorted(by_verb.items()):
        if len(found) >= votes_needed(len(systems), share):
            proposals = [_renamed(proposition, names) for proposition in found]
            pieces = vote(position, proposals, share)
            lemma = _commonest(proposition.lemma for proposition in found)
            roleset = _commonest(proposition.roleset for proposition in found)
            pos = _commonest(proposition.pos for proposition in found)
            joined.append(Proposition(position, lemma, roleset or None, pieces, pos or None))
    return joined


def _frame(joined: Proposition, pos: str) -> Frame:
    return frame_from_pieces(joined.position, joined.lemma, joined.roleset, joined.pieces, pos)


def combine(systems: Sequence[Predictions], share: float = HALF) -> list[list[Frame]]:
    """Return each sentence's frames, by a vote of the systems under the constraints. Ties go to the earlier system."""

    def as_proposition(frame: Frame) -> Proposition:
        predicate = frame.predicate
        return Proposition(predicate.index, predicate.lemma, predicate.roleset, frame.pieces(), predicate.pos)

    combined = []
    for versions in zip(*systems, strict=True):  # one sentence, as each system has it
        propositions = [[as_proposition(frame) for frame in frames] for frames in versions]
        combined.append([_frame(joined, joined.pos or "verb") for joined in _join(propositions, share, {})])
    return combined


def _with_lemma(frame: Frame, words: Sequence[str] | None) -> Frame:
    """Return the frame with a lemma for its predicate.

    BIO and AllenNLP's files have words but no lemmas, which a props file needs.
    """
    if frame.predicate.lemma or not words:
        return frame
    word = words[frame.predicate.index].lower()
    if frame.predicate.pos == "verb":
        lemma = bundled_lexicon().lemma(word, "VBD")
    else:
        lexicon = bundled_lexicon(PROPBANK)
        lemma = lexicon.lemma_of_entry(lexicon.entry(word, frame.predicate.pos))
    return replace(frame, predicate=replace(frame.predicate, lemma=lemma))


def _joined_sentence(versions: Sequence[WrittenSentence], share: float, names: Mapping[str, str]) -> WrittenSentence:
    """Return the one sentence that several files' versions of it come to."""
    readable = [version for version in versions if not version.is_placeholder] or versions
    words = next((version.words for version in readable if version.words), None)
    tags = next((version.tags for version in readable if version.tags), None)
    propositions = _join([version.propositions for version in readable], share, names)
    return replace(readable[0], words=words, tags=tags, propositions=propositions)


def _written(combined: WrittenSentence, pos_at: Mapping[int, str], style: str) -> str:
    """Return one combined sentence as text. `pos_at` has each predicate's part of speech, by its position."""
    words = combined.words
    frames = [_with_lemma(_frame(joined, pos_at[joined.position]), words) for joined in combined.propositions]
    if style == "props":
        return format_props(combined.length, frames)
    if words is None:
        raise InputError(f"no file has the words, which {style} needs; use --format props", combined.path)
    sentence = sentence_from_tokens(words)
    with_text = [
        replace(frame, arguments=tuple(replace(found, text=sentence.text_of(found.spans)) for found in frame.arguments))
        for frame in frames
    ]
    return format_sentence(style, replace(sentence, frames=tuple(with_text)))


def combine_files(
    paths: Sequence[StrPath], share: float = HALF, style: str = "props", encoding: str | None = None
) -> str:
    """Combine files of predictions, in any formats that the scorer reads, into `props` or `jsonl`."""
    sides = [read_side(path, encoding) for path in paths]
    names = common_names(sides)
    sentences = [_joined_sentence(versions, share, names) for versions in side_by_side(sides)]
    parts = parts_of_speech(sentences)
    return "".join(_written(sentence, pos_at, style) for sentence, pos_at in zip(sentences, parts, strict=True))


def gains(gold: Gold, paths: Sequence[StrPath], combined: StrPath, encoding: str | None = None) -> Table:
    """Return the scores of each file, of the file that combines them, and of the oracle."""
    truth = read_side(gold, encoding)
    sides = [*(read_side(path, encoding) for path in paths), read_side(combined, None)]
    names = common_names([truth, *sides])
    systems = []
    for side in sides:
        wanted, given = zip(*aligned(truth, side, names=names), strict=True)
        systems.append(given)
    results = [(side.name, score(wanted, given).overall) for side, given in zip(sides, systems, strict=True)]
    results.append(("oracle", oracle(wanted, systems[:-1])))
    rows = [(name, counts.precision, counts.recall, counts.f1) for name, counts in results]
    return Table("gains", "What combining gains", ("System", "P", "R", "F1"), rows, digits=2)
