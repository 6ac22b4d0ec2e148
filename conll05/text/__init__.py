"""From text to sentences of tokens, each with its exact place in the text.

`reading` joins the steps. `layout` gives the blocks, `cleaning` undoes what pasting leaves in them, `sentences` finds
where sentences end, and `tokens` cuts one into tokens as the Penn Treebank does. `language` tells text that is plainly
not English.
"""

from conll05.text.reading import block_sentences, given_tokens, split_sentences, stream_sentences, tokenise

__all__ = ["block_sentences", "given_tokens", "split_sentences", "stream_sentences", "tokenise"]
