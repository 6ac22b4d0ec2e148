"""Writing a set with its gold roles, so that another system can be trained or run on it."""

from collections.abc import Sequence
from dataclasses import replace

from conll05._support.errors import InputError, check_choice
from conll05._support.progress import log
from conll05.core.frames import Frame, Sentence, sentence_from_tokens
from conll05.core.sentences import AnnotatedSentence
from conll05.features.context import targets_in
from conll05.features.lexicon import bundled_lexicon
from conll05.features.pruning import candidate_for
from conll05.formats.conll2005 import tree_of
from conll05.formats.heads import BLANK
from conll05.formats.kinds import OF_HEADS, OF_SPANS
from conll05.formats.props import format_props
from conll05.output_formats import format_sentence, opening_and_closing
from conll05.parsers.syntax import default_syntax, parse

_WITH_TREES = ("conll05", "conll2012", "jsonl", *OF_HEADS)


def _with_heads(sentence: AnnotatedSentence, syntax: str) -> list[Frame]:
    """Return the gold frames, in which each argument has the head that the head rules give it in that parse."""
    (parsed,) = parse([sentence], syntax, best_only=True, cache=False)
    frames = []
    for frame, target in zip(sentence.frames, targets_in(parsed, parsed.best_tree, bundled_lexicon()), strict=True):
        arguments = tuple(
            replace(argument, head=candidate_for(target, *argument.spans[0]).phrase.head)
            for argument in frame.arguments
        )
        frames.append(replace(frame, arguments=arguments))
    return frames


def _labels_by_head(frame: Frame) -> dict[int | None, str]:
    """Return each argument's role by its head. As in our CoNLL-U, a later piece has its C- label on its last word."""
    labels = {argument.head: argument.role for argument in frame.arguments}
    return labels | {end - 1: f"C-{argument.role}" for argument in frame.arguments for _, end in argument.spans[1:]}


def _conll2009(sentence: Sentence) -> str:
    """Write CoNLL-2009's columns, with a piece's role at its head. The dependencies are left blank."""
    predicates = {frame.predicate.index: frame.predicate for frame in sentence.frames}
    roles = [_labels_by_head(frame) for frame in sentence.frames]
    lines = []
    for index, (word, leaf) in enumerate(zip(sentence.tokens, tree_of(sentence).leaves(), strict=True)):
        lemma, target = BLANK, [BLANK, BLANK]
        if predicate := predicates.get(index):
            lemma, target = predicate.lemma, ["Y", predicate.roleset or f"{predicate.lemma}.01"]
        syntax = [leaf.label, leaf.label, *[BLANK] * 6]  # the tag twice; then FEAT, HEAD and DEPREL, twice each
        cells = [str(index + 1), word, lemma, lemma, *syntax, *target, *(own.get(index, BLANK) for own in roles)]
        lines.append("\t".join(cells) + "\n")
    return "".join(lines) + "\n"


def export(sentences: Sequence[AnnotatedSentence], format: str) -> str:
    """Return the sentences and their gold frames in a format that `conll05 score` reads."""
    check_choice("format", format, (*OF_SPANS, *OF_HEADS))
    if format == "props":
        return "".join(format_props(len(sentence.words), sentence.frames) for sentence in sentences)
    if wordless := sum(sentence.wordless for sentence in sentences):
        raise InputError(
            f"the words of {wordless:,} of these {len(sentences):,} sentences are not public, and {format} needs them; "
            "take --format props, or the set train-words, or add them with `conll05 data fetch --ptb DIR`"
        )
    syntax = default_syntax(sentences, training=True)
    if format in _WITH_TREES and syntax != "builtin":
        log.info(f"The tags and trees are those of the set's {syntax} parses.")
    if format in OF_HEADS:
        log.info(f"{format} marks only heads, which the head rules chose. Score against this file, and not the set.")
    opening, closing = ("", "") if format == "conll2009" else opening_and_closing(format)
    parts = [opening]
    for number, gold in enumerate(sentences):
        frames = _with_heads(gold, syntax) if format in OF_HEADS else gold.frames
        sentence = _sentence(gold, frames, syntax)
        parts.append(_conll2009(sentence) if format == "conll2009" else format_sentence(format, sentence, number))
    return "".join([*parts, closing])


def _sentence(gold: AnnotatedSentence, frames: Sequence[Frame], syntax: str) -> Sentence:
    """Return a corpus's sentence as the labeler would, with the text of each argument."""
    with_texts = []
    for frame in frames:
        arguments = tuple(
            replace(argument, text=" ".join(word for start, end in argument.spans for word in gold.words[start:end]))
            for argument in frame.arguments
        )
        with_texts.append(replace(frame, arguments=arguments))
    return sentence_from_tokens(gold.words, gold.trees.get(syntax), with_texts)
