from itertools import groupby

UP, DOWN = "↑", "↓"


def name(node):
    if node.label in ("PP", "SBAR") and node.children[0].word:
        return f"{node.label}-{node.children[0].word.lower()}"
    return node.label


def path(verb, phrase):
    alike = [child for child in phrase.parent.children if child.label == phrase.label]
    text = name(phrase) + (f"#{alike.index(phrase) + 1}" if len(alike) > 1 else "")
    above_verb, node = list(verb.ancestors()), phrase
    while node not in above_verb:
        node = node.parent
        text += UP + name(node)
    for between, run in groupby(map(name, reversed(above_verb[: above_verb.index(node)]))):
        text += DOWN + between + ("+" if len(list(run)) > 1 else "")
    return text + DOWN + verb.label
