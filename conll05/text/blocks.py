"""A document as its reader sees it: a row of paragraphs, headings and items of lists.

A file that states its structure, such as a web page, is read straight into these blocks. Only plain text has its layout
guessed. No sentence runs from one block into the next.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

BETWEEN_BLOCKS = "\n\n"


class Block(NamedTuple):
    """One paragraph, heading or item of a list. Its text has no markup and no list marker, and is never empty.

    "The tenant must not:" is a paragraph of depth 0, and the two items under it have depth 1. An item of a list inside
    one of those has depth 2. A later paragraph inside an item has that item's depth.
    """

    text: str  # a line break in it is one that the author asked for, as with HTML's <br>
    kind: Literal["paragraph", "heading", "item"] = "paragraph"
    depth: int = 0  # how many lists it is in
    opens_list: bool = False  # true of a list's first item, so that two lists in a row stay two


def text_of(blocks: Iterable[Block]) -> str:
    """Return the text that the offsets of these blocks' sentences index."""
    return BETWEEN_BLOCKS.join(block.text for block in blocks)
