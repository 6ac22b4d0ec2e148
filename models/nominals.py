"""Finding the nouns and adjectives that are predicates: "the building of the dam", but not "the building collapsed".

A logistic regression judges each one that the frame files list, by the word, its neighbours and its phrase.
"""

from collections.abc import Iterator

from conll05.core.schemes import SUFFIXES, pos_of_tag
from conll05.features.atoms.nominal import nominal_frame, support_verb
from conll05.features.context import Parse, Target
from conll05.models.choice import Schedule, Weights, total_weights

SCHEDULE = Schedule(epochs=5, rate=0.15, damping=1.0, smallest=0.03)  # chosen on ewt-dev


def possible_nominals(parse: Parse, pos: str) -> Iterator[Target]:
    """Yield each common noun or adjective, of those that `pos` takes in, that has a roleset."""
    for index, tag in enumerate(parse.tags):
        part = pos_of_tag(tag)
        is_wanted = part in SUFFIXES and pos in (part, "all")
        if part and is_wanted and parse.lexicon.entry(parse.words[index] or "", part) in parse.lexicon.rolesets:
            yield Target(parse, index, SUFFIXES[part])


def nominal_features(target: Target) -> list[str]:
    """Return the features for a word's being a predicate. Each comes with the word, and with its part of speech."""
    parse, index, lexicon = target.parse, target.index, target.parse.lexicon
    words, tags = ["", *parse.words, ""], ["", *parse.tags, ""]
    word, phrases = target.entry[:-2], " ".join(node.label for node in target.spine[1:3])
    is_head = target.spine[1].head == index
    frame, is_verb = nominal_frame(target), lexicon.is_verb(target.lemma)
    around = [
        f"tag={tags[index + 1]} head={is_head}",
        f"phrases={phrases} head={is_head}",
        f"before={words[index]}",
        f"after={words[index + 2]}",
        f"tags={tags[index]} {tags[index + 2]}",
        f"frame={frame}",
        f"support={support_verb(target)}",
    ]
    senses = lexicon.rolesets[target.entry]
    kind = f"{lexicon.noun_class(word)} verb={is_verb}"
    of_word = [
        f"class={kind}",
        f"class={kind} head={is_head} {tags[index + 1]}",
        f"ending={word[-3:]}",
        f"ending={word[-3:]} frame={frame}",
        f"ending={word[-3:]} after={words[index + 2]}",
        f"verb={is_verb} own name={target.lemma == word} frame={frame}",
        f"cluster={lexicon.cluster(word)}",
        f"verb class={lexicon.verb_classes.get(target.lemma)}",
        f"own name={target.lemma == word} senses={min(len(senses), 3)}",
    ]
    return [
        target.entry,
        f"lemma={target.lemma}",
        *(f"{target.entry} {feature}" for feature in around),
        *(f"{target.pos} {feature}" for feature in around + of_word),
    ]


def find_nominals(parse: Parse, weights: Weights, pos: str) -> dict[int, str]:
    """Return the entry of each noun or adjective that is likelier than not to be a predicate, by its position."""
    targets = list(possible_nominals(parse, pos))
    (scores,) = total_weights(weights, [list(map(nominal_features, targets))])
    return {target.index: target.entry for target, score in zip(targets, scores, strict=True) if score > 0}
