"""Turning archives into prepared corpora. Each file appears whole or not at all, so a fetch can be run again."""

import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from conll05._support.errors import check_choice
from conll05._support.files import StrPath, home
from conll05._support.progress import log, progress
from conll05._support.settings import several
from conll05.core.schemes import in_scheme
from conll05.corpora import (
    conll2005,
    ewt,
    factuality,
    frame_examples,
    framenet,
    gap,
    gum,
    litbank,
    propbank,
    qasrl,
    rolesets,
    spr,
    store,
    treebank,
)
from conll05.corpora.archives import ARCHIVES, Members, lines_of, read_archive
from conll05.corpora.leaks import HeldOutText

OWN_LABELS = "-propbank"  # ends the name of a prepared file that has every predicate, in its own labels
Open = Callable[[str], Members]  # reads an archive, given its name in ARCHIVES


def _propositions(read: Open) -> dict[str, list[propbank.Proposition]]:
    return propbank.read_propositions(lines_of(read("propbank")["prop.txt"]))


def _prepare_tests(read: Open) -> None:
    tests = read("tests")
    for part, words in conll2005.test_words(tests).items():
        store.write_sentences(f"test-{part}", conll2005.read_section(tests, part, words))


def _prepare_training(read: Open) -> None:
    release, words, propositions = read("release"), conll2005.public_words(read("conll2000")), _propositions(read)
    for section in progress([*conll2005.TRAINING_SECTIONS, "24"], "Joining the layers of each section"):
        if not store.is_stored(f"wsj{section}"):
            sentences = list(conll2005.read_section(release, section, words.get(section)))
            store.write_sentences(f"wsj{section}", conll2005.link_to_propbank(sentences, propositions[section]))


def _prepare_sample(read: Open) -> None:
    trees, propositions = read("treebank"), _propositions(read)
    for section in ("00", "01"):
        sentences = propbank.annotate(treebank.sample_trees(trees, section), propositions[section])
        store.write_sentences(f"dev{section}", sentences)


def _prepare_ewt(read: Open) -> None:
    ud, skeletons = read("ud"), read("skeletons")
    for split in ewt.SPLITS:
        sentences = list(ewt.read_split(ud, skeletons, split))
        store.write_sentences(f"ewt-{split}{OWN_LABELS}", sentences)
        store.write_sentences(f"ewt-{split}", map(in_scheme, sentences))


def _prepare_frames(read: Open) -> None:
    store.write_records(
        "frames", [rolesets.read_rolesets(read("propbank"), 1), rolesets.read_rolesets(read("frames3"), 3)]
    )


def _held_out_text(read: Open) -> HeldOutText:
    """Return the text of the test sets, and of the development sets that have words."""
    for name in ("tests", "dev", "ewt"):
        if not CORPORA[name].is_ready():
            CORPORA[name].prepare(read)
    files = ("test-wsj", "test-brown", "ewt-test", "ewt-dev", "dev00", "dev01")
    return HeldOutText(sentence for file in files for sentence in store.read_sentences(file))


def _prepare_examples(read: Open) -> None:
    frames = read("frames3.4")
    for split, sentences in frame_examples.read_examples(frames, _held_out_text(read)).items():
        store.write_sentences(f"examples-{split}{OWN_LABELS}", sentences)
        store.write_sentences(
            f"examples-{split}", (example for example in map(frame_examples.as_of_2005, sentences) if example.frames)
        )
    store.write_records("frames-3.4", [rolesets.read_rolesets(frames, 4)])


def _prepare_framenet(read: Open) -> None:
    store.write_sentences("framenet-elements", framenet.read_elements(read("framenet"), _held_out_text(read)))


def _prepare_spr1(read: Open) -> None:
    # SPR1 has rows from the WSJ test set. Only this table links that set to PropBank, and only SPR1 reads it.
    tests = read("tests")
    sentences = list(conll2005.read_section(tests, "wsj", conll2005.test_words(tests)["wsj"]))
    linked = conll2005.link_to_propbank(sentences, _propositions(read)["23"])
    store.write_records("spr1-section23", [sentence.keys for sentence in linked])
    store.write_records("spr1", spr.read_spr1(read("spr1")))


def _prepare_spr2(read: Open) -> None:
    store.write_records("spr2", spr.read_spr2(read("spr2"), read("ud")))


def _prepare_factuality(read: Open) -> None:
    store.write_records("factuality", factuality.read_happened(read("factuality"), read("ud")))


def _prepare_qasrl(read: Open) -> None:
    store.write_records("qasrl", qasrl.read_answers(read("qasrl")))


def _prepare_coreference(name: str, read: Open) -> None:
    reader = {"gum": gum.read_splits, "litbank": litbank.read_splits, "gap": gap.read_splits}[name]
    for split, documents in reader(read(name)).items():
        store.write_records(f"{name}-{split}", map(vars, documents))


class Corpus(NamedTuple):
    """Something to fetch: the prepared files that it consists of, and the function that writes them."""

    description: str
    files: tuple[str, ...]
    prepare: Callable[[Open], None]

    def is_ready(self) -> bool:
        return all(store.is_stored(file) for file in self.files)


def _in_both_schemes(name: str) -> tuple[str, ...]:
    return tuple(f"{name}-{split}{labels}" for split in ewt.SPLITS for labels in ("", OWN_LABELS))


def _coreference(name: str, description: str) -> Corpus:
    return Corpus(description, tuple(f"{name}-{split}" for split in ewt.SPLITS), partial(_prepare_coreference, name))


CORPORA = {
    "tests": Corpus("CoNLL-2005's WSJ and Brown test sets", ("test-wsj", "test-brown"), _prepare_tests),
    "conll2005": Corpus(
        "CoNLL-2005's training and development sections",
        tuple(f"wsj{section}" for section in (*conll2005.TRAINING_SECTIONS, "24")),
        _prepare_training,
    ),
    "dev": Corpus("NLTK's Treebank sample, with PropBank's frames", ("dev00", "dev01"), _prepare_sample),
    "ewt": Corpus("the English Web Treebank", _in_both_schemes("ewt"), _prepare_ewt),
    "frames": Corpus("PropBank's frame files, 1.0 and 3.1", ("frames",), _prepare_frames),
    "examples": Corpus(
        "the examples in PropBank's frame files 3.4", (*_in_both_schemes("examples"), "frames-3.4"), _prepare_examples
    ),
    "framenet": Corpus("FrameNet's examples of verbs", ("framenet-elements",), _prepare_framenet),
    "spr1": Corpus("SPR1's proto-role ratings", ("spr1", "spr1-section23"), _prepare_spr1),
    "spr2": Corpus("SPR2's proto-role ratings", ("spr2",), _prepare_spr2),
    "factuality": Corpus("UDS's ratings of whether events happened", ("factuality",), _prepare_factuality),
    "qasrl": Corpus("QA-SRL's answers to who did what", ("qasrl",), _prepare_qasrl),
    "gum": _coreference("gum", "GUM's mentions of entities, in 15 genres"),
    "litbank": _coreference("litbank", "LitBank's characters and speakers, in 100 novels"),
    "gap": _coreference("gap", "GAP's hard pronouns, from Wikipedia"),
}


class ParserModel(NamedTuple):
    """A parser's published model, which is a folder of files. Its archive has the parser's name."""

    description: str
    folder: str
    part: str  # something in the folder that shows it to hold a model


PARSER_MODELS = {
    "bllip": ParserModel("BLLIP's parsing model (optional)", "bllip_wsj_no_aux", "parser"),
    "benepar": ParserModel("benepar's parsing model (optional)", "benepar_en3", "benepar_model.bin"),
}
_ALIASES = {"wsj": "tests", "brown": "tests", "train": "conll2005", "wsj20": "conll2005", "wsj24": "conll2005"}


def fetch(names: Iterable[str] = (), source: StrPath | None = None) -> None:
    """Prepare the named corpora, or all of them. The models of `bllip` and `benepar` are fetched only by name."""
    names = [_ALIASES.get(name, name) for name in several(names)] or list(CORPORA)
    for name in names:
        check_choice("corpus", name, [*CORPORA, *PARSER_MODELS, *_ALIASES])
    for name in names:
        if name in PARSER_MODELS:
            _fetch_model(name, source)
        elif not CORPORA[name].is_ready():
            log.info(f"Preparing {CORPORA[name].description}")
            CORPORA[name].prepare(lambda archive: read_archive(ARCHIVES[archive], source))


def require(file: str) -> str:
    """Fetch the corpus that a prepared file belongs to, if the file is missing."""
    if not store.is_stored(file):
        fetch([name for name, corpus in CORPORA.items() if file in corpus.files])
    return file


def fetched_model(parser: str) -> Path | None:
    """Return the folder of a parser's published model, in NLTK's data or in our cache, if it has been fetched."""
    import nltk

    model = PARSER_MODELS[parser]
    folders = (Path(root, "models", model.folder) for root in (*nltk.data.path, home()))
    return next((folder for folder in folders if (folder / model.part).exists()), None)


def _fetch_model(parser: str, source: StrPath | None) -> None:
    if fetched_model(parser):
        return
    members = read_archive(ARCHIVES[parser], source)
    (home() / "models").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home() / "models") as scratch:
        for name, content in members.items():  # the archive's pattern admits plain names only
            path = Path(scratch, "model", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        folder = home() / "models" / PARSER_MODELS[parser].folder
        if folder.exists():  # what is left of a model that has lost its files
            folder.replace(Path(scratch, "incomplete"))
        Path(scratch, "model").replace(folder)


def add_treebank(folder: StrPath, source: StrPath | None = None) -> None:
    """Keep the words and gold trees of a licensed Penn Treebank, to be laid over the shared task's sections."""
    sections = treebank.licensed_files(folder)
    fetch(["conll2005", "tests"], source)
    propositions = _propositions(lambda archive: read_archive(ARCHIVES[archive], source))
    checked = {}
    for section in progress(sorted(sections.keys() - {"00", "01"}), "Reading the Treebank"):
        # Section 22 is not in the shared task, so its frames come from PropBank. SPR1 needs them.
        own_frames = propositions["22"] if section == "22" else []
        checked[section] = list(propbank.annotate(treebank.licensed_trees(sections[section]), own_frames))
        if section != "22":
            layers = store.read_sentences("test-wsj" if section == "23" else f"wsj{section}")
            treebank.check_alignment(checked[section], layers, sections[section])
    for section, sentences in checked.items():
        store.write_sentences(f"ptb{section}", sentences)
    log.info(f"Added the words and gold trees of {sum(map(len, checked.values())):,} sentences")


def statuses() -> list[tuple[str, bool, str]]:
    """Return each thing that can be fetched: its name, whether it is ready, and what it is."""
    licensed = [f"{number:02}" for number in range(25) if store.path_of(f"ptb{number:02}").exists()]
    return [
        *((name, corpus.is_ready(), corpus.description) for name, corpus in CORPORA.items()),
        *((name, fetched_model(name) is not None, model.description) for name, model in PARSER_MODELS.items()),
        ("--ptb", bool(licensed), f"a licensed Penn Treebank (optional) {' '.join(licensed)}".strip()),
    ]
