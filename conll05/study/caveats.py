"""What a score can and cannot show. Every report carries these notes, so that they travel with its figures."""

from collections.abc import Iterator, Sequence
from itertools import compress

from conll05._support.progress import log
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import SETS, TEST_SETS, load_corpus, store
from conll05.corpora.leaks import fingerprint
from conll05.models.role_model import RoleModel
from conll05.training.data import TrainingSet, evenly

# Chance repeats are stock phrases, such as "Thank you.", and a newspaper's boilerplate. In the WSJ, Brown and EWT test
# and development sets, up to 0.6% of the sentences are long ones that the training data has too, and 2% are short.
_STOCK_PHRASE = 6  # tokens, at most
_LONG_BY_CHANCE, _ANY_BY_CHANCE = 0.01, 0.25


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


def noise_note(seeds: int) -> str:
    """Say which sources of noise an interval and a p-value take in."""
    if seeds > 1:
        return "Intervals and p-values take in both the choice of test sentences and the spread between seeds."
    return "Intervals and p-values cover only the choice of test sentences; --seeds takes in the luck of training too."


def caveats(
    name: str, sentences: Sequence[AnnotatedSentence], data: Sequence[TrainingSet], left_out: int = 0
) -> list[str]:
    """Return a study's notes on the set that it scores, and on its training data."""
    notes = []
    if left_out:
        notes.append(f"{left_out:,} sentence(s) of the training data are also in {name}, and were left out.")
    notes += _of_scored_set(name, sentences)
    has_words = [not sentence.wordless for part in data for sentence in part.sentences]
    if not all(has_words):
        notes.append(f"Only {sum(has_words):,} training sentences have words, so word features are undervalued.")
    return notes


def _trained_fingerprints(model: RoleModel, name: str, scored: list[AnnotatedSentence]) -> set[int]:
    """Return those that a model keeps. If it has none, find its sources that this set repeats or overlaps."""
    if (kept := model.training.get("fingerprints")) is not None:
        return set(kept.tolist())
    digests, trained = {source["digest"] for source in model.training.get("data", ())}, set[int]()
    for source in model.recipe.data:
        if set(SETS.get(source.set, ())) & set(SETS.get(name, ())):
            trained.update(map(fingerprint, TrainingSet.of(source, load_corpus(source.set)).sentences))
    for share in {source.share for source in model.recipe.data}:
        if store.digest_of(part := list(compress(scored, evenly(len(scored), share)))) in digests:
            trained.update(map(fingerprint, part))
    return trained


def warn_if_trained_on(
    model: RoleModel, name: str, sentences: Sequence[AnnotatedSentence], called: str = "this model"
) -> None:
    """Say how many of the sentences to be scored a model learned from, if they are more than chance repeats."""
    scored = [sentence for sentence in sentences if sentence.frames]
    trained = _trained_fingerprints(model, name, scored)
    shared = [sentence for sentence in scored if fingerprint(sentence) in trained]
    long = sum(len(sentence.words) > _STOCK_PHRASE for sentence in shared)
    if long > _LONG_BY_CHANCE * len(scored) or len(shared) > _ANY_BY_CHANCE * len(scored):
        count = f"{len(shared):,} of the {len(scored):,} sentences"
        log.warning(f"Warning: {called} was trained on {count} of {name}, so its score there is inflated.")
