"""CoNLL-2012 files, and propbank-release's .gold_conll files, which lack the speaker, entities and coreference."""

from collections.abc import Sequence

from conll05.core.frames import Frame, Piece, Sentence
from conll05.core.roles import VERB, to_propbank
from conll05.core.schemes import LATER_CONVENTIONS, pos_of_tag, split_mark
from conll05.core.tree import WORD_TAGS
from conll05.formats.columns import Block, Column, format_columns, is_bracketed, start_end_column, tree_columns
from conll05.formats.conll2005 import UNKNOWN_SENSE, cell_words, given_tree, sense_column, tree_of
from conll05.formats.props import argument_pieces, miscounted, target_cell
from conll05.formats.written import Layers, Proposition, WrittenSentence

AUXILIARY_ROLESETS = frozenset({"be.03", "have.01", "do.01", "get.24"})

_PART, _NUMBER, _WORD, _TAG, _PARSE, _LEMMA, _SENSE = range(1, 8)  # after the document's name
_FIRST_ARGUMENTS = 11  # after the word sense, the speaker and the entities; the coreference comes last
_BLANKS = ("-", "_", "null")  # what annotation tools write for a layer that they lack
_MASKED_WORD = "[WORD]"  # in a skeleton file, which is given out in place of licensed text
_SPOKEN_MARKS = ("/.", "/?", "/-")  # OntoNotes' punctuation of transcribed speech


def is_conll2012(block: Block) -> bool:
    """Tell whether the third column counts tokens from 0. After a part's number, the count may be wrong."""
    first = block.rows[0]
    if len(first) > _SENSE and first[_PART].isdigit() and first[_NUMBER].isdigit():
        return True
    return all(len(row) > _SENSE and row[_NUMBER] == str(number) for number, row in enumerate(block.rows))


def plain_word(word: str) -> str:
    """Return the word without the slash that OntoNotes puts before some punctuation."""
    return word[1:] if word in _SPOKEN_MARKS else word


def _check_numbers(block: Block, numbers: Column) -> None:
    for row, number in enumerate(numbers):
        if number != str(row):
            missing = "a blank line" if number == "0" else "a line"
            raise block.error(f"the word's number is {number[:40]}, not {row}; is {missing} missing before it?", row)


def _propositions(block: Block, columns: Sequence[Column]) -> list[Proposition]:
    """Read the propositions. CoNLL-2012 has a lemma and a sense; propbank-release, a frame file and a roleset."""
    is_2012 = len(columns) > _FIRST_ARGUMENTS and not is_bracketed(columns[_SENSE + 1])
    arguments = columns[_FIRST_ARGUMENTS:-1] if is_2012 else columns[_SENSE + 1 :]
    positions = [index for index, sense in enumerate(columns[_SENSE]) if sense != "-"]
    if not positions:  # a tool that knows no senses marks its predicates only in their own columns
        verbs = ([start for start, _, label in argument_pieces(block, column) if label == VERB] for column in arguments)
        positions = [starts[0] for starts in verbs if starts]
    if faults := miscounted(block, len(positions), arguments):
        raise faults[0]
    propositions = []
    for index, column in zip(positions, arguments, strict=False):
        lemma, marked_pos = split_mark(columns[_LEMMA][index])
        sense, pos = columns[_SENSE][index], marked_pos or pos_of_tag(columns[_TAG][index])
        lemma = "" if lemma in _BLANKS else lemma
        if sense in _BLANKS:
            roleset = None
        elif is_2012:
            roleset = None if sense == UNKNOWN_SENSE or not lemma else f"{lemma}.{sense}"
        else:
            lemma, roleset = sense.rpartition(".")[0].partition("_")[0] or lemma, sense
        propositions.append(Proposition(index, lemma, roleset, argument_pieces(block, column), pos))
    return sorted(propositions, key=lambda proposition: proposition.position)


def _outermost(pieces: list[Piece]) -> list[Piece]:
    """Drop each piece that lies inside another. They must be sorted by start, the longest first."""
    kept: list[Piece] = []
    for piece in pieces:
        if not kept or piece[0] >= kept[-1][1]:
            kept.append(piece)
    return kept


def _frames(propositions: Sequence[Proposition], tags: Column) -> tuple[Frame, ...]:
    """Return the frames of main verbs, nouns and adjectives. A word that is tagged as another class has none."""
    frames = []
    for proposition in propositions:
        is_of_another_class = not proposition.pos and tags[proposition.position] in WORD_TAGS
        if not is_of_another_class and proposition.roleset not in AUXILIARY_ROLESETS:
            lemma = proposition.lemma.partition("_")[0] or proposition.lemma
            frames.append(proposition._replace(lemma=lemma, pieces=_outermost(proposition.pieces)).frame())
    return tuple(frames)


def read_sentence(block: Block, words: Sequence[str] | None = None) -> WrittenSentence:
    """Read one sentence. `words` fill in a skeleton."""
    columns = block.columns()
    _check_numbers(block, columns[_NUMBER])
    tokens = tuple(words or map(plain_word, columns[_WORD]))
    propositions = _propositions(block, columns)

    def read_layers() -> Layers:
        is_parsed = any("(" in cell for cell in columns[_PARSE])
        tree = str(given_tree(block, tokens, columns[_TAG], columns[_PARSE])) if is_parsed else None
        return Layers(_frames(propositions, columns[_TAG]), tree, domain=LATER_CONVENTIONS)

    is_skeleton = set(tokens) == {_MASKED_WORD}
    return WrittenSentence(
        block.path, block.line, len(tokens), None if is_skeleton else tokens, propositions, read_layers
    )


def _lemma_column(sentence: Sentence, tags: Column) -> list[str]:
    """Return the predicates' lemmas. A noun's or an adjective's is marked only where its tag would mislead."""
    lemmas = ["-"] * len(tags)
    for frame in sentence.frames:
        index, marked = frame.predicate.index, target_cell(frame.predicate)
        lemmas[index] = split_mark(marked)[0] if pos_of_tag(tags[index]) == frame.predicate.pos else marked
    return lemmas


def format_sentence(sentence: Sentence, document: str = "text") -> str:
    """Write CoNLL-2012's columns. The speaker, the entities and the coreference are left blank."""
    length = len(sentence.tokens)
    blank = ["-"] * length
    arguments = [
        start_end_column([(start, end, to_propbank(label)) for start, end, label in frame.pieces()], length)
        for frame in sentence.frames
    ]
    places = [[document] * length, ["0"] * length, [str(index) for index in range(length)]]
    tags, parse = tree_columns(tree_of(sentence), "TOP")
    layers = [cell_words(sentence), tags, parse, _lemma_column(sentence, tags), sense_column(sentence)]
    return format_columns([*places, *layers, blank, blank, ["*"] * length, *arguments, blank])
