"""Stand-ins for the usual atoms of a phrase and of a candidate. Each gives a value for each row."""

from collections.abc import Callable
from itertools import repeat

import numpy as np

from conll05._support.compiling import Array
from conll05._support.ragged import follow, ranges
from conll05._support.strings import Strings, choose
from conll05.features.arrays.brackets import NO_NODE
from conll05.features.arrays.context import CandidateArrays
from conll05.features.atoms import Atom, bucket, lexical, phrase, relation
from conll05.features.lexicon import Lexicon

StandIn = Callable[[CandidateArrays], Strings]

STAND_INS: dict[str, StandIn] = {
    "phrase_type": lambda rows: rows.label + Strings.of(rows.repair.tolist()),
    "marker": lambda rows: Strings.of(markers(rows).tolist()),
    "head_word": lambda rows: rows.tokens.word[rows.head],
    "head_tag": lambda rows: rows.tokens.tag[rows.head],
    "content_word": lambda rows: rows.tokens.word[rows.content],
    "content_tag": lambda rows: rows.tokens.tag[rows.content],
    "content_ending": lambda rows: _of_content(rows, lambda lexicon, word, tag: phrase.ending_of(word)),
    "cluster": lambda rows: _of_content(rows, _cluster),
    "broad_cluster": lambda rows: _of_content(rows, _broad_cluster),
    "noun_class": lambda rows: _of_content(rows, phrase.class_of),
    "first_word": lambda rows: rows.tokens.word[rows.start],
    "first_tag": lambda rows: rows.tokens.tag[rows.start],
    "second_word": lambda rows: choose(rows.end - rows.start > 1, rows.tokens.word[rows.start + 1], "none"),
    "last_word": lambda rows: rows.tokens.word[rows.end - 1],
    "last_tag": lambda rows: rows.tokens.tag[rows.end - 1],
    "word_before": lambda rows: rows.tokens.word[rows.start - 1],
    "tag_before": lambda rows: rows.tokens.tag[rows.start - 1],
    "word_after": lambda rows: rows.tokens.word[rows.end],
    "tag_after": lambda rows: rows.tokens.tag[rows.end],
    "parent_type": lambda rows: rows.nodes.label[rows.parent],
    "parent_word": lambda rows: _head_word(rows, rows.parent),
    "left_type": lambda rows: rows.nodes.label[rows.left],
    "left_word": lambda rows: _head_word(rows, rows.left),
    "right_type": lambda rows: rows.nodes.label[rows.right],
    "right_word": lambda rows: _head_word(rows, rows.right),
    "length": lambda rows: _buckets(rows.start, rows.end),
    "distance": lambda rows: _buckets(*rows.gap),
    "position": lambda rows: choose(rows.before, "before", "after"),
    "path": lambda rows: _up(rows, np.ones(len(rows.steps), bool)) + rows.down,
    "inner_preposition": lambda rows: _head_word(rows, rows.last_pp).only(~rows.before),
    "usual_role": lambda rows: _role_at(rows, rows.head, rows.label.is_one_of("PP")),
    "usual_role_after": lambda rows: _role_at(rows, rows.end, ~rows.before),
    "usual_role_inside": lambda rows: _role_at(rows, rows.nodes.head[rows.last_pp], ~rows.before),
    "stacked": lambda rows: rows.label.only(np.zeros(len(rows), bool)),  # stacking uses no stand-ins
}


def stand_in(function: StandIn) -> StandIn:
    STAND_INS[function.__name__] = function
    return function


def stand_in_for(atom: Atom) -> StandIn | None:
    """There is none for a function that someone else has declared under the same name."""
    is_ours = any(getattr(module, atom.name, None) is atom.function for module in (phrase, relation, lexical))
    return STAND_INS.get(atom.name) if is_ours else None


def _look_up(function: Callable[..., str | None], rows: CandidateArrays, applies: Array, *columns: Array) -> Strings:
    """Call a function with the verb and the columns' values, for the rows to which it applies."""
    few = np.flatnonzero(applies)
    values = map(function, rows.forest.targets[rows.verb[few]], *(column[few].tolist() for column in columns))
    return Strings.or_missing(values).spread(few, len(rows))


def _has_words(rows: CandidateArrays) -> Array:
    return ~rows.forest.is_wordless[rows.verb]


def _head_word(rows: CandidateArrays, nodes: Array) -> Strings:
    return rows.tokens.word[rows.nodes.head[nodes]].only(nodes != NO_NODE)


def _of_content(rows: CandidateArrays, function: Callable[[Lexicon, str | None, str], str | None]) -> Strings:
    """Call a function with each content word and its tag, once for all the rows that have it."""
    word = rows.tokens.word[rows.content]
    word = choose(word.is_missing(), "", word)
    tagged = (rows.tokens.tag[rows.content] + " " + word).fingerprints
    _, first, of_row = np.unique(tagged, return_index=True, return_inverse=True)
    distinct = rows.content[first]
    words, tags = rows.tokens.spelling[distinct].tolist(), rows.tokens.tag_spelling[distinct].tolist()
    return Strings.or_missing(map(function, repeat(rows.forest.lexicon), words, tags))[of_row]


def _cluster(lexicon: Lexicon, word: str | None, tag: str) -> str | None:
    return lexicon.cluster(word or "")


def _broad_cluster(lexicon: Lexicon, word: str | None, tag: str) -> str | None:
    return (lexicon.cluster(word or "") or "").partition(".")[0]


def _buckets(start: Array, end: Array) -> Strings:
    lengths = end - start
    return Strings.of([str(bucket(length)) for length in range(lengths.max(initial=0) + 1)])[lengths]


def _role_at(rows: CandidateArrays, token: Array, applies: Array) -> Strings:
    applies = applies & _has_words(rows) & rows.tokens.tag[token].is_one_of("IN", "TO")
    return _look_up(relation.role_opened_by, rows, applies, rows.tokens.spelling[token])


def markers(rows: CandidateArrays) -> Array:
    """The atom `marker`, spelled out."""
    tokens, found = rows.tokens, rows.nodes.spelling[rows.node]
    is_marked, is_clause = rows.label.is_one_of(*phrase.MARKED), rows.label.is_one_of("S")
    found[is_marked] += np.array([f"-{word or '?'}" for word in tokens.spelling[rows.head[is_marked]]], object)
    found[is_clause] += "-" + tokens.tag_spelling[rows.head[is_clause]]
    return found


@stand_in
def rule(rows: CandidateArrays) -> Strings:
    first = rows.nodes.first_child[rows.node]
    row, child = ranges(first, first + np.minimum(rows.nodes.child_count[rows.node], 4))
    return rows.label + "→" + rows.nodes.label[child].joined(row, len(rows), " ")


@stand_in
def governing_category(rows: CandidateArrays) -> Strings:
    nodes = rows.nodes
    governs = nodes.label.is_one_of("S", "SINV", "SQ", "VP")
    governor = follow(np.where(governs, np.arange(len(governs)), nodes.parent))[rows.parent]
    return nodes.label[governor].only(rows.label.is_one_of("NP") & (governor != NO_NODE))


@stand_in
def entity(rows: CandidateArrays) -> Strings:
    kinds = np.full(len(rows.tokens), "O", object)
    for first, parse in zip(rows.nodes.first_token.tolist(), rows.forest.parses, strict=True):
        if parse.entities:
            kinds[first : first + len(parse.entities)] = parse.entities
    found = Strings.of(kinds[rows.content].tolist())
    return found.only(~found.is_one_of("O"))


@stand_in
def temporal_cue(rows: CandidateArrays) -> Strings:
    is_cue = np.fromiter(map(phrase.TEMPORAL.__contains__, rows.tokens.spelling), bool)
    is_inside = rows.tokens.count(is_cue, rows.start, np.minimum(rows.end, rows.start + 5)) > 0
    return choose(is_cue[rows.content], "head", "inside").only(is_cue[rows.content] | is_inside)


@stand_in
def open_quotes(rows: CandidateArrays) -> Strings:
    tokens = rows.tokens
    opened, closed = (tokens.count(tokens.tag.is_one_of(tag), rows.start, rows.end) for tag in ("``", "''"))
    return Strings.of_numbers(opened - closed).only(opened != closed)


def _up(rows: CandidateArrays, is_shown: Array) -> Strings:
    """The path up from the verb, with only some of its steps."""
    steps = choose(is_shown, "↑" + rows.nodes.label[rows.steps.parent], "")
    return "V" + steps.accumulated(rows.steps.verb)[rows.step]


def _side(rows: CandidateArrays) -> Strings:
    return choose(rows.before, "←", "→")


@stand_in
def compressed_path(rows: CandidateArrays) -> Strings:
    label, steps = rows.nodes.label, rows.steps
    repeats = (steps.level > 1) & label[steps.parent].is_one_of(label[steps.below])
    return _up(rows, ~repeats) + rows.down + _side(rows)


@stand_in
def clause_path(rows: CandidateArrays) -> Strings:
    above = set(rows.nodes.spelling[rows.steps.parent].tolist())
    return _up(rows, rows.nodes.is_a(rows.steps.parent, *[label for label in above if label[0] == "S"]))


@stand_in
def partial_path(rows: CandidateArrays) -> Strings:
    label, steps = rows.nodes.label, rows.steps
    last_step = choose(steps.level > 1, label[steps.below], "V") + "↑" + label[steps.parent]
    return last_step[rows.step] + rows.down + _side(rows)


@stand_in
def between(rows: CandidateArrays) -> Strings:
    tokens = rows.tokens
    is_verb = tokens.tag.is_one_of(*[tag for tag in set(tokens.tag_spelling.tolist()) if tag[:2] == "VB"])
    verbs = np.minimum(tokens.count(is_verb, *rows.gap), 3)
    commas = np.minimum(tokens.count(tokens.tag.is_one_of(",", ":"), *rows.gap), 2)
    return Strings.of_numbers(verbs) + " verbs, " + Strings.of_numbers(commas) + " commas"


@stand_in
def nearer_phrases(rows: CandidateArrays) -> Strings:
    nodes, steps = rows.nodes, rows.steps
    step, child = nodes.children(steps.parent)
    is_counted = nodes.is_a(child, "NP") & (child != steps.below[step])
    # Each verb gets a stretch of numbers of its own, so that one search counts for them all.
    stretch, of_row = steps.verb[step] * len(rows.tokens), rows.verb * len(rows.tokens)
    starts, ends = (np.sort((stretch + edge[child])[is_counted]) for edge in (nodes.start, nodes.end))
    count = np.searchsorted(ends, of_row + rows.gap[1], side="right") - np.searchsorted(starts, of_row + rows.gap[0])
    return Strings.of_numbers(count.clip(0, 3))


def _frame_parts(rows: CandidateArrays, row: Array, node: Array) -> tuple[Array, Strings]:
    """Of some nodes for each row, those that a syntactic frame shows: whose each is, and how it is shown."""
    nodes, start = rows.nodes, rows.start[row]
    shown = choose(node == rows.steps.spine[rows.verb[row], 0], "v", "")
    for label in relation.PIVOTS:
        shown = choose(nodes.is_a(node, label) & shown.is_one_of(""), label.lower(), shown)
    holds_phrase = (nodes.start[node] <= start) & (start < nodes.end[node])
    shown = choose(holds_phrase, ("[" + Strings.of(rows.route.tolist()) + "]")[row], shown)
    is_shown = ~shown.is_one_of("")
    return row[is_shown], shown[is_shown]


@stand_in
def syntactic_frame(rows: CandidateArrays) -> Strings:
    spine, verb, group = rows.steps.spine, rows.verb, rows.group
    first = rows.nodes.first_child[spine[verb, group]]
    row, in_clause = _frame_parts(rows, *ranges(first, np.where(group > 1, spine[verb, group - 1], first)))
    frame = (in_clause + " ").joined(row, len(rows))
    row, in_verb_phrase = _frame_parts(rows, *rows.nodes.children(spine[verb, 1]))
    return (frame + in_verb_phrase.joined(row, len(rows), " ")).only(rows.level <= group)


@stand_in
def meeting_word(rows: CandidateArrays) -> Strings:
    steps = rows.steps
    goes_down = (steps.level - 1 > steps.group) & rows.nodes.is_a(steps.below, "VP")
    lowest = follow(np.arange(len(steps)) - goes_down)
    return _head_word(rows, steps.parent[lowest]).only(steps.level > steps.group)[rows.step]


@stand_in
def described_role(rows: CandidateArrays) -> Strings:
    return _look_up(lexical.role_described_by, rows, rows.label.is_one_of("PP"), rows.tokens.spelling[rows.head])


@stand_in
def verbnet_role(rows: CandidateArrays) -> Strings:
    nodes, spine, targets = rows.nodes, rows.steps.spine, rows.forest.targets
    verb, later_sister = ranges(spine[:, 0] + 1, nodes.after_children[spine[:, 1]])
    is_object, first_object = nodes.is_a(later_sister, "NP"), np.full(len(targets), len(rows.tokens))
    np.minimum.at(first_object, verb[is_object], nodes.start[later_sister[is_object]])
    objects = np.bincount(verb[is_object], minlength=len(targets)).tolist()
    noun_slots = np.array(list(map(lexical.noun_slots, targets, objects)), object)
    slot = noun_slots[rows.verb, np.select([rows.before, rows.start == first_object[rows.verb]], [0, 1], 2)]
    is_pp, is_noun = rows.label.is_one_of("PP"), rows.label.is_one_of("NP") & (rows.before | (rows.level == 1))
    return _look_up(
        lexical.roles_in_slot, rows, is_pp | is_noun, np.where(is_pp, rows.tokens.spelling[rows.head], slot)
    )


@stand_in
def listed_particle(rows: CandidateArrays) -> Strings:
    applies = (rows.level == 1) & _has_words(rows) & rows.tokens.tag[rows.start].is_one_of("RP", "IN", "RB")
    return _look_up(lexical.as_particle, rows, applies, rows.tokens.spelling[rows.start], rows.end - rows.start)
