"""A user's own corpus: a file in any format that we read, or a folder of column files such as OntoNotes."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from conll05._support.errors import InputError
from conll05._support.limits import MAX_TOKENS
from conll05._support.progress import log
from conll05.core.schemes import CLASSIC, in_scheme, scheme_for
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora.predicates import annotated_sentences
from conll05.formats.readers import read_file
from conll05.formats.written import WrittenSentence

# A few slips must not change the model for a corpus of verbs. Judged by the word alone, 3 of ewt-dev's 3,244 verbs seem
# to be nouns or adjectives; its real ones are 27% of its predicates.
_STRAY_SHARE = 0.01


def pos_of_sentences(sentences: Iterable[AnnotatedSentence]) -> str:
    """Return the narrowest `pos` that takes in all the sentences' predicates: verb, noun, adjective or all."""
    parts = {frame.predicate.pos for sentence in sentences for frame in sentence.frames}
    return "all" if len(parts) > 1 else next(iter(parts), "verb")


def _default_pos(sentences: Sequence[AnnotatedSentence]) -> str:
    """Return the `pos` that takes in the sentences' predicates, but for any strays among a great many verbs."""
    are_nominal = [frame.predicate.pos != "verb" for sentence in sentences for frame in sentence.frames]
    return pos_of_sentences(sentences) if sum(are_nominal) > _STRAY_SHARE * len(are_nominal) else "verb"


def _read(path: Path, encoding: str | None) -> list[WrittenSentence]:
    sentences = list(read_file(path, encoding))
    if not sentences:
        raise InputError("no sentences were found", path)
    for sentence in sentences:
        if sentence.length > MAX_TOKENS and sentence.propositions:
            raise sentence.error(f"the sentence has over {MAX_TOKENS} tokens; put a blank line after each sentence")
    return sentences


def pos_of_files(paths: Iterable[Path], encoding: str | None = None) -> str:
    """Return the `pos` that takes in the predicates of some files."""
    sentences = [sentence for path in paths for sentence in annotated_sentences(_read(path, encoding), CLASSIC)]
    return _default_pos(sentences)


def read_own_corpus(path: Path, encoding: str | None, pos: str | None, scheme: str | None) -> list[AnnotatedSentence]:
    """Return a file's sentences, with the predicates that `pos` takes in. None takes in all that the scheme can."""
    written = _read(path, encoding)
    if pos is None:
        pos = "verb" if scheme == CLASSIC else _default_pos(annotated_sentences(written, CLASSIC))
    scheme = scheme_for(scheme, pos)
    sentences = [in_scheme(sentence, scheme, pos) for sentence in annotated_sentences(written, scheme)]
    propositions = sum(len(sentence.propositions) for sentence in written)
    frames = [frame for sentence in sentences for frame in sentence.frames]
    if passed_over := propositions - len(frames):
        wanted = {"verb": "main verbs", "all": "main verbs, nouns or adjectives"}.get(pos, f"{pos}s")
        log.warning(f"Warning: {path}: {passed_over} of {propositions} propositions are not of {wanted}: left out")
    if not propositions:
        log.warning(f"Warning: {path}: there are no propositions, so nothing can be scored or learned")
    return sentences
