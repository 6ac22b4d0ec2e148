"""From text to sentences of tokens, each with its exact place in the text.

`reading` joins the steps. `cleaning` undoes what pasting and markup leave in a text, `sentences` finds where sentences
end, and `tokens` cuts one into tokens as the Penn Treebank does. `language` tells text that is plainly not English.
"""

from conll05.text.reading import given_tokens, split_sentences, stream_sentences, tokenise

__all__ = ["given_tokens", "split_sentences", "stream_sentences", "tokenise"]
