HAVE = {"have", "has", "had", "having", "'ve", "'d"}
BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'m", "'re"}
GET = {"get", "gets", "got", "gotten", "getting"}


def climb(verb):
    """Return the auxiliary, and the children of the VPs on the way to it."""
    node, children = verb.parent, []
    while node.label == "VP" and node.parent is not None:
        children += node.children
        for sister in reversed(node.parent.children[: node.rank]):
            if not sister.children and sister.label.startswith("VB"):
                return sister.word.lower(), children
        node = node.parent
    return None, children


def voice(verb):
    auxiliary, children = climb(verb)
    if verb.label != "VBN" or auxiliary in HAVE:
        return "active"
    kind = "be" if auxiliary in BE else "get" if auxiliary in GET else "bare"
    later = [child for child in children if child.start > verb.start]
    has_agent = any(child.label == "PP" and child.words()[0].lower() == "by" for child in later)
    return f"{kind}-passive" + ("+by" if has_agent else "")
