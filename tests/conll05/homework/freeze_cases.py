"""Write the cases of parts 1 to 4 and 6: `python tests/conll05/homework/freeze_cases.py`.

The model solution answers them here, so that the package needs no solution. The public cases come from the training
sentences, and the lecturer's from the key's. Running this again changes the marks, so it calls for a new edition.
"""

import json
import runpy
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from random import Random

from conll05._support.files import write_text
from conll05.homework.edition import KEY, numbered, read_rows
from conll05.homework.messages import encode
from conll05.homework.toolkit import Option, Tree, describe, examples_in, tree

SOLUTION = {
    name: value
    for file in sorted((Path(__file__).parent / "solution").glob("part[1236]*.py"))
    for name, value in runpy.run_path(str(file)).items()
}
PUBLIC, SECRET = 8, 40  # the most cases for one check
CHECKS = {
    "path": ["sisters with one label", "prepositions", "runs of one name", "subordinate clauses", "two rules at once"],
    "voice": ["be-passives", "get-passives", "bare passives", "agents", "joined verbs"],
    "pruning": ["auxiliaries", "prepositional phrases", "coordination", "stopping at a subject", "climbing on"],
    "scoring": ["counting", "F", "relabelled, against trimmed", "swallowed, against lost", "the costliest role"],
}
# The novels have few of these, so they are written out: a check, a verb, and a tree. The first of each check is public.
RARE_VOICES = [
    (1, "soaked", "(S (NP (PRP We)) (VP (VBD got) (VP (VBN soaked))))"),
    (4, "cut", "(S (NP (PRP It)) (VP (VBD was) (VP (VP (VBN cut)) (CC and) (VP (VBN dried)) (PP (IN by) (NNP Jo)))))"),
    (1, "paid", "(SQ (VBZ Gets) (NP (PRP he)) (VP (VBN paid) (PP (IN by) (NP (NN cheque)))))"),
    (1, "lost", "(S (NP (PRP They)) (VP (VBP keep) (VP (VBG getting) (ADVP (RB badly)) (VP (VBN lost)))))"),
    (1, "stung", "(S (NP (PRP I)) (VP (VBP have) (VP (VBN gotten) (VP (VBN stung) (PP (IN by) (NNS bees))))))"),
    (1, "fed", "(S (NP (NNS Cats)) (VP (VBP get) (VP (VP (VBN brushed)) (CC and) (VP (VBN fed)))))"),
    (4, "met", "(S (NP (PRP He)) (VP (VBD was) (VP (VP (VBN met)) (CC and) (VP (VBN fed) (PP (IN by) (PRP us))))))"),
]
CONSTRAINTS = {
    "few_adjuncts": [
        "0-1 AM-TMP, 1-3 A0, 4-6 AM-TMP, 6-8 AM-TMP, 7-8 AM-TMP, 4-6 A0",
        "0-1 AM-LOC, 4-6 AM-LOC, 6-8 AM-LOC, 4-6 AM-MNR, 6-8 AM-MNR, 1-2 R-AM-LOC, 2-3 R-AM-LOC",
    ],
    "no_crossing: one span inside another": [
        "1-3 A0, 1-2 A0, 4-8 A1, 5-7 A2, 2-6 A1",
        "4-8 A1, 4-8 A2, 6-8 AM-LOC, 0-5 A0",
    ],
    "no_crossing: spans that touch": [
        "6-8 AM-LOC, 4-6 A1, 5-7 A1, 4-8 A1",
        "5-8 A1, 4-7 A2, 1-3 A0, 0-1 AM-TMP, 0-3 A0, 2-5 A1",
    ],
    "matched_references: one X for each R-X": [
        "1-3 A0, 0-1 R-A0, 4-5 R-A0, 4-6 A1",
        "0-1 R-A1, 1-2 R-A1, 4-6 A1, 6-8 A1, 7-8 R-A1",
    ],
    "matched_references: each role by itself": [
        "1-3 A0, 0-1 R-A0, 4-5 R-A0, 5-6 R-A1, 6-8 C-A1",
        "0-1 R-AM-LOC, 4-5 R-AM-LOC, 6-8 AM-LOC, 1-3 A0, 5-6 R-A0, 4-6 AM-TMP",
    ],
}
CONSTRAINED = (
    "(S (NP (NN Today)) (NP (DT the) (NN baker)) (VP (VBD sold) (NP (DT a) (NN loaf)) (PP (IN in) (NP (NN town)))))"
)

Found = tuple[str, int, str, list[str]]  # a part, the check's number, what sets the case apart, and the case's fields


def path_cases(root: Tree, verb: Tree) -> Iterator[Found]:
    for phrase in root.nodes():
        if phrase.children and not phrase.start <= verb.start < phrase.end:
            path = SOLUTION["path"](verb, phrase)
            rules = [number for number, sign in enumerate(("#", "PP-", "+", "SBAR-")) if sign in path]
            if rules:
                check = rules[0] if len(rules) == 1 else 4
                sort = path if len(rules) == 1 else str(rules)
                yield "path", check, sort, [str(root), describe(verb), describe(phrase), path]


def voice_cases(root: Tree, verb: Tree) -> Iterator[Found]:
    """Yield a passive in its own check, and an active in every check, so that no one answer earns a mark."""
    auxiliary, children = SOLUTION["climb"](verb)
    if auxiliary == "'s" or not verb.label.startswith(("VBN", "VBG")):
        return
    voice = SOLUTION["voice"](verb)
    if any(child.label == "CC" for child in children):
        checks = [4]
    elif voice == "active":
        checks = [0, 1, 2, 3]
    elif any(word == "by" for word in root.words()):
        checks = [3]
    else:
        checks = [("be-passive", "get-passive", "bare-passive").index(voice.removesuffix("+by"))]
    for check in checks:
        yield "voice", check, f"{voice} {verb.label}", [str(root), describe(verb), voice]


def pruning_cases(root: Tree, verb: Tree) -> Iterator[Found]:
    kept = sorted(SOLUTION["candidates"](verb), key=lambda node: (node.start, -node.end))
    above = list(verb.ancestors())
    passed = [child.label for node in above for child in node.children if child is not verb]
    clauses = [node for node in above if node.label == "S"]
    if "CC" in passed:
        check = 2
    elif len(clauses) > 1:
        check = 3 if any(child.label == "NP" for child in clauses[0].children) else 4
    elif "PP" in passed:
        check = 1
    elif passed.count("VP") > 1:
        check = 0
    else:
        return
    if kept:
        shape = f"{len(kept)} {sorted({node.label for node in kept if not node.children})}"
        yield "pruning", check, shape, [str(root), describe(verb), " | ".join(map(describe, kept))]


def spoiled(gold: list[Option], chance: Random) -> list[Option]:
    """Return a frame with one argument relabelled, cut short, joined to the next, or dropped."""
    number = chance.randrange(len(gold))
    before, (wrong, *after) = gold[:number], gold[number:]
    ways = [[wrong._replace(label="AM-EXT"), *after], after]
    if wrong.end - wrong.start > 1:
        ways.append([wrong._replace(start=wrong.start + 1), *after])
        ways.append([wrong._replace(end=wrong.end - 1, label="AM-EXT"), *after])
    if after and after[0].start == wrong.end:
        ways.append([wrong._replace(end=after[0].end), *after[1:]])
    return before + chance.choice(ways)


def scoring_cases(rows: list[list[str]], chance: Random) -> Iterator[Found]:
    def found(check: int, brackets: str, function: str, *arguments: object) -> Found:
        answer = json.dumps(SOLUTION[function](*arguments))
        return "scoring", check, answer, [brackets, function, json.dumps(encode(arguments, [])), answer]

    frames = []
    for row in rows[:1000]:
        gold = sorted(Option(each.phrase.start, each.phrase.end, each.role) for each in examples_in([row]))
        predicted = spoiled(gold, chance)
        frames.append((gold, predicted))
        yield found(0, row[0], "count", gold, predicted)
        yield found(1, row[0], "f_score", *SOLUTION["count"](gold, predicted), chance.choice((0.5, 2, 3)))
        for missed in (option for option in gold if option not in predicted):
            check = 2 if SOLUTION["miss_kind"](missed, predicted) in ("relabelled", "trimmed") else 3
            yield found(check, row[0], "miss_kind", missed, predicted)
        if len(frames) == 6:
            if any(SOLUTION["count"](*frame)[2] for frame in frames):
                yield found(4, row[0], "costliest_role", *zip(*frames, strict=True))
            frames = []


def all_cases(rows: list[list[str]], rare_voices: list[tuple[int, str, str]]) -> Iterator[Found]:
    for check, word, brackets in rare_voices:
        verb = next(leaf for leaf in tree(brackets).leaves() if leaf.word == word)
        yield "voice", check, word, [brackets, describe(verb), SOLUTION["voice"](verb)]
    for brackets, _, verb, *_ in rows:
        root = tree(brackets)
        nodes = root.nodes()
        if len(set(map(describe, nodes))) == len(nodes):  # a case names its nodes by their words, so none may repeat
            for cases in (path_cases, voice_cases, pruning_cases):
                yield from cases(root, nodes[int(verb)])
    yield from scoring_cases(rows, Random(0))


def lines(cases: Iterable[Found], most: int) -> Iterator[str]:
    """Yield each check's cases, taking one of each sort in turn, so that they differ as much as they can."""
    sorts = defaultdict(lambda: defaultdict(list))
    for part, check, sort, fields in cases:
        sorts[part, check][sort].append(fields)
    for (part, check), by_sort in sorted(sorts.items()):
        in_turn = [fields for turn in zip_longest(*by_sort.values()) for fields in turn if fields]
        for fields in sorted(in_turn[:most], key=lambda fields: len(fields[0])):  # feedback shows the first that fails
            yield "\t".join([part, CHECKS[part][check], *fields]) + "\n"


def freeze() -> None:
    heading = "# A line has the part, the check, a tree, and the case's own fields. freeze_cases.py writes this file.\n"
    train = numbered().file("train.tsv")
    public = list(lines(all_cases(read_rows(train), RARE_VOICES[:2]), PUBLIC))
    for check, choices in CONSTRAINTS.items():
        public += [f"constraints\t{check}\t{CONSTRAINED}\t{check.partition(':')[0]}\t{each}\n" for each in choices]
    write_text(train.with_name("cases.tsv"), heading + "".join(public))
    secret = lines(all_cases(read_rows(KEY / "sentences.tsv"), RARE_VOICES[2:]), SECRET)
    write_text(KEY / "cases.tsv", heading + "".join(secret))


if __name__ == "__main__":
    freeze()
