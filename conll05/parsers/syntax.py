"""Giving sentences their parses: a corpus's or a user's own, a parser's, or several combined."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from conll05._support.batching import batches
from conll05._support.errors import Conll05Error, check_choice
from conll05._support.workers import jobs_for
from conll05.core.conventions import make_classic
from conll05.core.hyphens import JoinedPrefixes
from conll05.core.schemes import entry_of
from conll05.core.sentences import AnnotatedSentence, ParsedSentence, WeightedTree
from conll05.core.spelling import treebank_words
from conll05.core.tree import Tree, lacks_tags, read_tree
from conll05.parsers import PARSERS, get_parser, weighted_or_builtin
from conll05.parsers.base import Ranked
from conll05.parsers.cache import cached_parses
from conll05.parsers.tagging import with_tags

SUPPLIED = ("charniak", "collins", "gold", "given", "chunks")  # "given" is a user's own tree
# Each source's say when parses are combined, chosen on the development sets.
WEIGHTS = {"bllip": 1.0, "benepar": 1.0, "gold": 1.0, "builtin": 0.3, "charniak": 0.2, "collins": 0.16}
WEIGHTS["charniak-nbest"] = 2 * WEIGHTS["charniak"]  # a list counts for more than one parse, but this is not tuned
# About the most that a process takes with each parser that is not built in. benepar peaks at about 2,600.
_MEGABYTES = {"benepar": 3000, "bllip": 2000, "charniak-nbest": 2000}
_BATCH = 2000  # sentences whose trees are held at once


def source_names(syntax: str) -> list[str]:
    """Return the sources that a syntax such as "bllip,charniak" combines."""
    return list(dict.fromkeys(name.strip() for name in syntax.split(",")))


def model_paths(syntax: str) -> list[str]:
    """Return the parsers' model files: what follows each colon, as in "bllip:FOLDER"."""
    return [model for name in source_names(syntax) if (model := name.partition(":")[2])]


def megabytes_for(syntax: str) -> int:
    """Return about how much memory a process takes that labels with these parses."""
    return sum(_MEGABYTES.get(name.partition(":")[0], 0) for name in source_names(syntax)) or 300


def default_syntax(sentences: Sequence[AnnotatedSentence], training: bool = False) -> str:
    """Choose Charniak's parses if there are any, or those in a user's file. Only training takes gold trees."""
    for name in ("charniak", "given", "gold") if training else ("charniak", "given"):
        if all(name in sentence.trees for sentence in sentences):
            return name
    return "builtin"


def syntax_signature(syntax: str) -> str:
    """Return the syntax with each parser's model and settings spelled out."""
    return "+".join(name if name in SUPPLIED else get_parser(name).name for name in source_names(syntax))


def _check(name: str, sentences: Sequence[AnnotatedSentence]) -> None:
    check_choice("syntax", name.partition(":")[0], (*SUPPLIED, *PARSERS))
    licence = "with a licensed Penn Treebank, `conll05 data fetch --ptb DIR` adds words and gold trees"
    if name in SUPPLIED:
        if lacking := next((sentence for sentence in sentences if name not in sentence.trees), None):
            others = [other for other in SUPPLIED if other in lacking.trees] + ([] if lacking.wordless else [*PARSERS])
            advice = f"; {licence}" if name == "gold" else ""
            raise Conll05Error(f"sentence {lacking.name} has no {name} parse; choose from {', '.join(others)}{advice}")
    elif any(sentence.wordless for sentence in sentences):
        raise Conll05Error(f"{name} cannot parse sentences whose words are not public; {licence}")


def _verbs(sentence: AnnotatedSentence) -> list[int]:
    return [frame.predicate.index for frame in sentence.frames if frame.predicate.pos == "verb"]


def _supplied_tree(name: str, sentence: AnnotatedSentence) -> Tree:
    """Read a sentence's own tree. A user's is brought to the Treebank's spelling, tags and conventions."""
    tree = read_tree(sentence.trees[name])
    if name != "given":
        return tree
    leaves = tree.leaves()
    for leaf, word in zip(leaves, treebank_words(sentence.words), strict=True):
        leaf.word = word
    if lacks_tags(leaf.label for leaf in leaves):
        tree = with_tags(tree, _verbs(sentence))
    return make_classic(tree)


def _parses(
    name: str, sentences: Sequence[AnnotatedSentence], jobs: int, best_only: bool, cache: bool
) -> Iterable[Ranked]:
    """Return one source's parses of each sentence, with weights that sum to 1.

    Supplied trees are read as they are needed.
    """
    if name in SUPPLIED or not sentences:
        return ([(1.0, _supplied_tree(name, sentence))] for sentence in sentences)
    parser = get_parser(name, jobs) if name.startswith(("bllip", "charniak")) else get_parser(name)
    most = 1 if best_only else parser.pooled
    joined = [JoinedPrefixes(treebank_words(sentence.words)) for sentence in sentences]
    texts = [text.words for text in joined]
    verbs = [text.positions(_verbs(sentence)) for text, sentence in zip(joined, sentences, strict=True)]
    parses = cached_parses(parser, texts, most, verbs) if cache else parser.parse(texts, verbs)
    found = []
    for text, ranked in zip(joined, parses, strict=True):
        weighted = weighted_or_builtin(parser, ranked[:most], text.words)
        found.append([(weight, text.split_again(tree)) for weight, tree in weighted])
    return found


def _parsed(sentence: AnnotatedSentence, by_source: Mapping[str, Ranked]) -> ParsedSentence:
    """Join the sources' parses, the weightiest source's first. With parsers alone, a corpus's layers are hidden."""
    weights = {name: WEIGHTS.get(name.partition(":")[0], 1.0) for name in by_source}
    order = sorted(by_source, key=lambda name: -weights[name])
    has_layers = any(name in SUPPLIED for name in by_source)
    weighted = {name: [WeightedTree(weights[name] * share, tree) for share, tree in by_source[name]] for name in order}
    return ParsedSentence(
        trees=[tree for trees in weighted.values() for tree in trees],
        by_source=weighted,
        predicates={frame.predicate.index: entry_of(frame) for frame in sentence.frames},
        chunks=sentence.trees.get("chunks") if has_layers else None,
        entities=sentence.entities if has_layers else None,
        wordless_passives=sentence.passives if sentence.wordless else None,
    )


def parse(
    sentences: Sequence[AnnotatedSentence],
    syntax: str,
    jobs: int | None = 1,
    best_only: bool = False,
    prefer: str = "",
    cache: bool = True,
) -> Iterator[ParsedSentence]:
    """Parse each sentence with the sources that `syntax` names. Of its frames, only the verbs are looked at.

    A sentence that has a tree of the kind to `prefer` takes that alone. With `cache`, parses are kept on disk.
    BLLIP runs in `jobs` processes; None chooses how many.
    """
    names = source_names(syntax)
    jobs = jobs or jobs_for(len(sentences), megabytes_for(syntax))
    for name in names:
        _check(name, [sentence for sentence in sentences if prefer not in sentence.trees])
    for batch in batches(sentences, _BATCH):
        others = [sentence for sentence in batch if prefer not in sentence.trees]
        parses = {name: iter(_parses(name, others, jobs, best_only, cache)) for name in names}
        for sentence in batch:
            if prefer in sentence.trees:
                yield _parsed(sentence, {prefer: [(1.0, _supplied_tree(prefer, sentence))]})
            else:
                yield _parsed(sentence, {name: next(parses[name]) for name in names})
