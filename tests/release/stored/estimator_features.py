def width(candidate):
    return len(candidate.words)


def tag_list(candidate):
    return candidate.tags
