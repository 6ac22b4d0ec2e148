"""The feature types by which the overview of CoNLL-2005 compares the systems (Carreras and Màrquez 2005).

A recipe may list a row of that table by these codes. The key is our reading of them, and each type is made of
our own atoms: the overview says which types a system had, not how it spelled them.
"""

CODES = {
    "ne": ("entity", "entities_inside"),  # named entities
    # The candidate:
    "at": ("phrase_type",),
    "aw:h": ("head_word", "head_tag"),
    "aw:c": ("content_word", "content_tag"),
    "ab": ("first_word", "first_tag", "last_word", "last_tag"),  # its boundaries
    "ac:p": ("parent_type", "parent_word", "parent_tag", "governing_category"),  # its context: parent, sisters, tokens
    "ac:s": ("left_type", "left_word", "left_tag", "right_type", "right_word", "right_tag"),
    "ac:t": ("word_before", "tag_before", "word_after", "tag_after"),
    "ai": ("rule", "tag_sequence", "chunk_sequence", "length"),  # its inner structure
    "pp": ("marker", "object_word", "object_tag"),  # if it is a prepositional phrase
    "sd": ("temporal_cue",),  # semantic dictionaries
    # The verb:
    "v": ("lemma", "verb_form", "verb_tag", "voice"),
    "sc": ("subcategorisation", "complement"),
    # How the two stand to each other:
    "rp": ("position",),
    "di:w": ("distance",),  # in words, chunks or steps through the tree
    "di:c": ("chunk_distance", "chunk_pattern"),
    "di:t": ("tree_distance",),
    "ps": ("path",),  # the standard path
    "pv": ("compressed_path", "partial_path", "clause_path"),  # its variations
    "pi": ("clauses_crossed", "meeting_type", "clause", "nearer_phrases"),  # indicators read off it
    "sf": ("syntactic_frame",),
}
