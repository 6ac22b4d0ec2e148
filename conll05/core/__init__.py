"""What every stage speaks of: sentences, trees, frames, roles, and the Treebank's spelling and conventions."""

# isort: skip_file
from conll05.core.chunks import chunk_tree
from conll05.core.conventions import make_classic, raise_punctuation
from conll05.core.frames import EVENT_FIELDS, SHARED, Argument, Frame, Piece, Predicate, Sentence, Span
from conll05.core.frames import frame_from_pieces, join_pieces, sentence_from_tokens
from conll05.core.properties import Properties
from conll05.core.roles import AGENT, CONTINUATION, CORE, MEANINGS, MODAL, NEGATION, NUMBERED, PARSER_MARKS, PATIENT
from conll05.core.roles import REFERENCE, UNKNOWN, VERB, from_propbank, is_core, respelt, role_of, split_label
from conll05.core.roles import to_propbank
from conll05.core.schemes import CLASSIC, LATER_CONVENTIONS, POS_CHOICES, PROPBANK, SCHEMES, SUFFIXES, entry_of
from conll05.core.schemes import in_scheme, pos_of_entry, pos_of_tag, scheme_for
from conll05.core.sentences import PARTLY_LABELLED, AnnotatedSentence, ParsedSentence, WeightedTree
from conll05.core.spelling import NO_WORD, escape, treebank_words, unescape
from conll05.core.tree import CLAUSES, PUNCTUATION, Tree, flat_tree, lacks_tags, read_tree, tags_in
