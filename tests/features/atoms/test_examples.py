"""Every atom's docstring ends with its source and an example, and the example is true."""

import inspect
import json
import re
from functools import cache
from typing import NamedTuple

import pytest

from conll05.core.tree import read_tree
from conll05.features.atoms.bags import PROPERTY_ATOMS
from conll05.features.circumstances import describe_event
from conll05.features.context import Parse, Target
from conll05.features.fillers import Filler
from conll05.features.lexicon import bundled_lexicon
from conll05.features.pruning import PRUNERS, candidate_for
from conll05.features.templates import ATOMS
from conll05.inference.problem import Option
from conll05.training.protoroles.meanings import meanings_for

DOCSTRING = re.compile(
    r"(?P<meaning>.+)\n\n"
    r"Source: (?P<is_own>our own, after )?(?P<paper>[A-Z][^\n]+ \d{4})\.\n"
    r'Example: "(?P<sentence>[^"\n]+)" gives (?P<value>[^\n]+)\.',
    re.DOTALL,
)


class Example(NamedTuple):
    tree: str
    frame: tuple = ()
    entities: list | None = None
    stacked: list | None = None
    second_view: list | None = None
    history: tuple = ()
    wordless_passives: tuple | None = None
    domain: str = ""


EXAMPLES = [
    Example(
        "(S (NP (NP (DT The) (NN owner)) (PP (IN of) (NP (NNP Rex)))) "
        "(VP (MD will) (VP (VB pay) (NP (DT the) (NN fine)) (PP (IN in) (NP (NNP March))))))",
        frame=(Option(0, 4, "A0", 1, head=1), Option(4, 5, "AM-MOD", 1, head=4), Option(6, 8, "A1", 1, head=7)),
        entities=["O"] * 3 + ["PER"] + ["O"] * 6,
        stacked=["B-A0"] + ["I-A0"] * 3 + ["O"] * 6,
        second_view=["B-A1", "I-A1"] + ["O"] * 8,
        history=("B-A0", "I-A0", "I-A0", "B-AM-MOD"),
    ),
    Example(
        "(S (NP (DT The) (NN house)) (VP (VBD was) (VP (VBN sold) (PP (TO to) (NP (DT a) (NN teacher))))))",
        frame=(Option(0, 2, "A1", 1, head=1), Option(4, 7, "A2", 1, head=6)),
    ),
    Example(
        "(S (NP (PRP She)) (VP (VBZ plans) (S (VP (TO to) (VP (VB turn) (NP (DT the) (NN offer)) (PRT (RP down)))))))"
    ),
    Example("(S (NP (PRP They)) (VP (VBD imposed) (NP (DT a) (NN ban)) (PP (IN on) (NP (NNS cars)))))"),
    Example("(S (NP (PRP She)) (VP (VBD gave) (NP (NNP Rex)) (NP (DT the) (NN book))))"),
    Example("(S (NP (PRP She)) (VP (VBD gave) (NP (DT the) (NN book)) (PP (TO to) (NP (NNP Rex)))))"),
    Example("(S (NP (PRP She)) (VP (VBD gave) (PRT (RP up)) (NP (DT the) (NN book))))"),
    Example(
        "(S (NP (PRP She)) (VP (VBD broke) (NP (PRP it)) (PP (IN by) (NP (NN accident)))))",
        frame=(Option(0, 1, "A0", 1, head=0),),
    ),
    Example("(S (NP (PRP She)) (VP (VBD left) (PP (IN without) (S (VP (VBG paying))))))"),
    Example("(S (NP (PRP They)) (VP (VBD bought) (CC and) (VBD sold) (NP (NNS cars))))"),
    # These have a parser's mistakes: two objects as one, a PP too low, and a quotation that closes outside its clause.
    Example("(S (NP (PRP She)) (VP (VBZ feeds) (NP (NNS cats) (NN fish))))"),
    Example("(S (NP (PRP They)) (VP (VBD put) (NP (NP (DT a) (NN tax)) (PP (IN on) (NP (NNS cars))))))"),
    Example("(S (S (`` ``) (NP (PRP We)) (VP (VBD won))) (, ,) ('' '') (NP (PRP he)) (VP (VBD said)))"),
    Example("(S (NP (PRP _)) (VP (VBD _) (NP (PRP _))))", wordless_passives=()),
    Example("(S (NP (PRP We)) (VP (VBD loved) (NP (DT this) (NN hotel))))", domain="ontonotes"),
    Example(
        "(S (NP (NP (NP (NNP Russia) (POS 's)) (NN invasion)) (PP (IN of) (NP (NNP Ukraine)))) "
        "(VP (VBD caused) (NP (NN alarm))))"
    ),
    Example(
        "(S (NP (NP (PRP$ Their) (NN destruction)) (PP (IN of) (NP (DT the) (NN bridge)))) "
        "(VP (VBD caused) (NP (NN alarm))))"
    ),
]
BY_WORDS = {tuple(read_tree(example.tree).words()): example for example in EXAMPLES}


@cache
def meanings():
    return meanings_for("spr1")


def given_to(atom, sentence, labeler):
    """What the atom's function is given for a sentence such as "[She] *left* early"."""
    marked = sentence.split()
    words = tuple(word.strip("[*]") for word in marked)
    example = BY_WORDS[words]
    is_noun = "nominal_predicates" in atom.groups
    lexicon = bundled_lexicon("propbank") if is_noun else labeler.model.lexicon
    parse = Parse(read_tree(example.tree), lexicon, None, example.entities, example.wordless_passives, example.domain)
    [verb] = [index for index, word in enumerate(marked) if word.startswith("*")]
    target = Target(parse, verb, "-n" if is_noun else parse.words[verb] or "")
    target.stacked, target.views = example.stacked, [example.stacked, example.second_view]
    if atom.scope == "history":
        return example.history
    if atom.scope == "target":
        return target
    [start] = [index for index, word in enumerate(marked) if word.startswith("[")]
    [end] = [index + 1 for index, word in enumerate(marked) if word.endswith("]")]
    if atom.name in PROPERTY_ATOMS:
        [label] = [piece.label for piece in example.frame if (piece.start, piece.end) == (start, end)]
        event = describe_event(target, meanings())
        return Filler(target, (start, end), label, f"{target.lemma}.01", example.frame, event)
    repairs = {(found.phrase.start, found.phrase.end): found for found in PRUNERS["extended"](target)}
    candidate = repairs[start, end] if atom.name == "cut_nouns" else candidate_for(target, start, end)
    return candidate.phrase if atom.scope == "phrase" else candidate


@pytest.mark.parametrize("atom", [*ATOMS.values(), *PROPERTY_ATOMS.values()], ids=lambda atom: atom.name)
def test_an_atom_names_its_source_and_shows_a_true_value(atom, labeler):
    parts = DOCSTRING.fullmatch(inspect.getdoc(atom.function) or "")
    assert parts, "end the docstring with a Source line and an Example line, as the other atoms do"
    value = atom.function(given_to(atom, parts["sentence"], labeler))
    value = list(value.items) if atom.is_bag else value
    assert value not in (None, []) and value == json.loads(parts["value"])


def test_a_reference_is_described_by_what_it_refers_to(labeler):
    tree = read_tree("(NP (NP (NNS cooks)) (SBAR (WHNP (WP who)) (S (VP (VBP sing)))))")
    target = Target(Parse(tree, labeler.model.lexicon), 2, "sing")
    filler = Filler(target, (1, 2), "R-A0", "sing.01", [Option(0, 1, "A0", 1, head=0), Option(1, 2, "R-A0", 1, head=1)])
    assert (filler.role, filler.words) == ("A0", ["cooks"])
