"""The project's own tables of words under headings, in `data/`."""

from collections import defaultdict
from functools import cache

from conll05._support.files import StrPath, read_lines
from conll05.data import FOLDER


def read_word_table(path: StrPath) -> dict[str, list[str]]:
    """Return the headings that each word stands under. A heading is a line such as "== motion: the subject moves"."""
    headings = defaultdict(list)
    heading = ""
    for line in map(str.strip, read_lines(path)):
        if line.startswith("=="):
            heading = line.removeprefix("==").partition(":")[0].strip()
        elif not line.startswith("#"):
            for word in line.split():
                headings[word].append(heading)
    return dict(headings)


def verb_entailments() -> dict[str, list[str]]:
    """Return what each verb entails: for "smash", contact, change and destruction."""
    return read_word_table(FOLDER / "entailments.txt")


@cache
def everyday_noun_classes() -> dict[str, str]:
    """Return the classes that WordNet gets wrong: a founder is a person, and not first a disease of horses."""
    table = read_word_table(FOLDER / "nouns.txt")
    return {form: noun_class for noun, (noun_class,) in table.items() for form in (noun, f"{noun}s")}
