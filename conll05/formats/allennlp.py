"""Sentences as AllenNLP's predictor gave them: the words, and a list of BIO tags for each verb."""

from typing import Any

from conll05.core.frames import Sentence
from conll05.core.roles import to_propbank
from conll05.formats.bio import tags_of


def to_allennlp(sentence: Sentence) -> dict[str, Any]:
    """Return a sentence as AllenNLP's predictor gave it. A noun or an adjective also has its `pos` and `lemma`."""
    verbs = []
    for frame in sentence.frames:
        pieces = [(start, end, to_propbank(label)) for start, end, label in frame.pieces()]
        tags, words = tags_of(pieces, len(sentence.tokens)), list(sentence.tokens)
        for start, end, name in pieces:
            words[start] = f"[{name}: {words[start]}"
            words[end - 1] += "]"
        verb = {"verb": sentence.tokens[frame.predicate.index], "description": " ".join(words), "tags": tags}
        if frame.predicate.pos != "verb":
            verb |= {"pos": frame.predicate.pos, "lemma": frame.predicate.lemma}
        verbs.append(verb)
    return {"words": list(sentence.tokens), "verbs": verbs}
