"""The corpora, by name. Whatever is missing from the cache is fetched."""

import os
from collections.abc import Iterable
from pathlib import Path

from conll05._support.errors import InputError, check_choice
from conll05._support.files import StrPath
from conll05.core.schemes import CLASSIC, in_scheme, scheme_for
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import framenet, store
from conll05.corpora.conll2005 import TRAINING_SECTIONS
from conll05.corpora.coreference import GoldDocument
from conll05.corpora.own_files import pos_of_files, read_own_corpus
from conll05.corpora.prepare import OWN_LABELS, add_treebank, fetch, require
from conll05.corpora.treebank import fill_in
from conll05.data import FOLDER
from conll05.formats.inline import read_inline

__all__ = ["SETS", "TEST_SETS", "add_treebank", "fetch", "is_prepared", "load_corpus"]

_SECTIONS = tuple(f"wsj{section}" for section in TRAINING_SECTIONS)
EVERYDAY = {f"everyday-{split}": FOLDER / "everyday" / f"{split}.txt" for split in ("train", "dev", "test")}
SETS = {
    "wsj": ("test-wsj",),
    "brown": ("test-brown",),
    "ewt": ("ewt-test",),
    "dev": ("dev00", "dev01"),
    "train": _SECTIONS,
    "train-words": ("wsj15", "wsj16", "wsj17", "wsj18", "wsj20"),
    **{file: (file,) for file in ("dev00", "dev01", "ewt-train", "ewt-dev", "wsj24", *_SECTIONS)},
    **{file: (file,) for file in ("examples-train", "examples-dev", "examples-test", *EVERYDAY)},
    "framenet": ("framenet-elements",),
}
TEST_SETS = ("wsj", "brown", "ewt", "examples-test", "everyday-test")
COREFERENCE_SETS = tuple(f"{name}-{split}" for name in ("gum", "litbank", "gap") for split in ("train", "dev", "test"))
WITH_NOMINALS = ("ewt", "examples")  # how the names begin of the sets that have nouns and adjectives too


def _prepared(file: str) -> list[AnnotatedSentence]:
    if file in EVERYDAY:
        return list(read_inline(EVERYDAY[file], file))
    sentences = store.read_sentences(require(file))
    if file == "framenet-elements":
        table = framenet.read_role_table()
        return [framenet.with_roles(sentence, table) for sentence in sentences]
    licensed = "ptb23" if file == "test-wsj" else file.replace("wsj", "ptb")
    if licensed != file and store.path_of(licensed).exists():
        for number, gold in enumerate(store.read_sentences(licensed)):
            sentences[number] = fill_in(sentences[number], gold)
    return sentences


def is_prepared(name: str) -> bool:
    """Tell whether a set, or `spr2`, can be had without a download: from the cache, or from CONLL05_MIRROR."""
    if name in EVERYDAY:
        return True
    files = (*SETS["ewt-train"], "spr2") if name == "spr2" else (*SETS[name], "frames")
    mirror = os.environ.get("CONLL05_MIRROR")
    return all(store.is_stored(file) for file in files) or bool(mirror and Path(mirror).is_dir())


def _load_set(name: str, pos: str, scheme: str | None) -> list[AnnotatedSentence]:
    scheme = scheme_for(scheme, pos)
    if scheme == CLASSIC:
        return [sentence for file in SETS[name] for sentence in _prepared(file)]
    files = [file + OWN_LABELS if file.startswith(WITH_NOMINALS) else file for file in SETS[name]]
    return [in_scheme(sentence, scheme, pos) for file in files for sentence in _prepared(file)]


def load_corpus(
    name: StrPath, encoding: str | None = None, pos: str | None = "verb", scheme: str | None = None
) -> list[AnnotatedSentence]:
    """Return a named set, a file in any format that has words and roles, or a folder of files named `*conll`.

    The frames are those of the predicates that `pos` takes in, with the roles of the `scheme`. A `pos` of None takes
    in whatever a file has, but only a named set's verbs, since its published scores are for those.
    """
    if name in SETS:
        return _load_set(str(name), pos or "verb", scheme)
    if not Path(name).exists():
        sets = ", ".join(known for known in SETS if known not in _SECTIONS)
        raise InputError(f"{str(name)!r} is neither a file nor a set; the sets are {sets}, wsj02…wsj21")
    return read_own_corpus(Path(name), encoding, pos, scheme)


def load_documents(name: str) -> list[GoldDocument]:
    """Return a set of documents in which pronouns are marked, such as `gum-train`, `litbank-dev` or `gap-test`."""
    check_choice("set", name, COREFERENCE_SETS)
    return [GoldDocument.from_record(record) for record in store.read_records(require(name))]


def pos_of_data(names: Iterable[StrPath], encoding: str | None = None, scheme: str | None = None) -> str:
    """Return the `pos` that takes in all the predicates of some files, and the verbs of any named sets among them."""
    if scheme == CLASSIC:
        return "verb"
    names = list(names)
    paths = [Path(name) for name in names if name not in SETS]
    files = [path for path in paths if path.is_file() or path.is_dir()]  # a pipe could not be read a second time
    pos = pos_of_files(files, encoding)
    return "all" if pos != "verb" and len(files) < len(names) else pos
