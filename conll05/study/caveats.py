"""What a study's data can and cannot show. Every report carries these, so that they travel with its figures."""

from collections.abc import Iterator, Sequence

from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import SETS, TEST_SETS
from conll05.training.data import TrainingSet


def _of_scored_set(name: str, sentences: Sequence[AnnotatedSentence]) -> Iterator[str]:
    if name in SETS["train"]:
        yield (
            f"{name} is held out from the labeler, but the WSJ parsers were trained on it, so its parses are too good. "
            "It can rank features on well-parsed newswire. It cannot show the F1 of a test set, which is several "
            "points lower, what a feature or pruner is worth against parsing errors, or anything of other domains."
        )
    if name == "wsj20":
        yield "The usual features were chosen on wsj20. Confirm a finding with --on dev, and report wsj and brown."
    if name in TEST_SETS:
        yield f"{name} is a test set: report these figures, but choose nothing by them."
    if any(sentence.wordless for sentence in sentences):
        yield f"The words of {name} are not public, so it cannot show what a feature that reads words is worth."


def caveats(name: str, sentences: Sequence[AnnotatedSentence], data: Sequence[TrainingSet]) -> list[str]:
    """Of the set that is scored, and of the training data."""
    notes = list(_of_scored_set(name, sentences))
    has_words = [not sentence.wordless for part in data for sentence in part.sentences]
    if not all(has_words):
        notes.append(f"Only {sum(has_words):,} training sentences have words, so word features are undervalued.")
    return notes
