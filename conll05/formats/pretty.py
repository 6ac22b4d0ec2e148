"""Frames for reading in a terminal."""

import re
from operator import itemgetter

from conll05.core.frames import Argument, Sentence

_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
LIKELY = 0.5


def one_line(text: str) -> str:
    """Return text on one line, so that it cannot move the cursor or break the layout."""
    is_plain = text.isprintable() and "  " not in text  # as most is, and this is quicker to tell
    return (text if is_plain else _CONTROL.sub(" ", text)).strip()


def likely_properties(argument: Argument, least: float = LIKELY) -> list[tuple[str, float]]:
    """Return the properties that have at least some probability, the likeliest first."""
    likely = [(name, probability) for name, probability in argument.properties.items() if probability >= least]
    return sorted(likely, key=itemgetter(1), reverse=True)


def list_properties(argument: Argument, least: float = LIKELY) -> str:
    """Spell the likely properties, as in "awareness 0.99, volition 0.87"."""
    return ", ".join([f"{name} {probability:.2f}" for name, probability in likely_properties(argument, least)])


def format_sentence(sentence: Sentence) -> str:
    document = f"[{sentence.document}] " if sentence.document else ""
    lines = [one_line(document + (sentence.text[:200] if sentence.error else sentence.text))]
    if sentence.pronouns:
        links = dict.fromkeys(f"{sentence.tokens[link.index]} = {link.name}" for link in sentence.pronouns)
        lines.append(f"  ({one_line('; '.join(links))})")
    for frame in sentence.frames:
        verb = frame.predicate
        why_not = f"  (not counted as done: {frame.status})" if frame.happened is False else ""
        lines.append(f"  {verb.roleset or verb.lemma}: {one_line(sentence.text_of(verb.spans))}{why_not}")
        for argument in frame.arguments:
            meaning = f"  ({argument.description})" if argument.description else ""
            verbnet = f"  [{argument.verbnet_role}]" if argument.verbnet_role else ""
            lines.append(f"    {argument.role:<8} {one_line(argument.text)}{meaning}{verbnet}")
            if likely := list_properties(argument):
                lines.append(" " * 13 + likely)
    if not sentence.frames:
        lines.append(f"  (not labelled: {sentence.error})" if sentence.error else "  (no predicates)")
    return "\n".join(lines) + "\n\n"
