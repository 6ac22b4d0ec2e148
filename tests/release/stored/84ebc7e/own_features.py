def width(candidate):
    return len(candidate.words)


def tag_list(candidate):
    return candidate.tags


def path_from_verb(candidate):
    """A user's own, though a built-in feature has this name now."""
    return candidate.up


def path_to_verb(candidate):
    """A user's own, though a built-in feature had this name then."""
    return candidate.down
