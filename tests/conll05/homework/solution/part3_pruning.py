from conll05.homework.toolkit import PUNCTUATION


def with_objects(node):
    yield node
    if node.label == "PP":
        for child in node.children:
            if child.children:
                yield from with_objects(child)


def candidates(verb):
    kept, node = [], verb
    while node.parent is not None:
        sisters = [child for child in node.parent.children if child is not node]
        coordinated = any(sister.label == "CC" for sister in sisters)
        for sister in sisters:
            is_small = sister.label in PUNCTUATION or sister.label in ("CC", "TO") or sister.label.startswith("VB")
            if not is_small and not (coordinated and sister.label == node.label):
                kept += with_objects(sister)
        if node.label == "VP" and any(sister.label == "NP" for sister in sisters[: node.rank]):
            break
        node = node.parent
    return kept
