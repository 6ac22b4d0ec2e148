"""What each feature costs, through the command, Python and spaCy. Usage: python benchmarks/each_feature.py [PART…]

The parts are command, python, spacy, readers and formats. Each case is a new process, on one core. The cases of a part
take turns with a yardstick, which is `conll05 label` with its default settings, and their processor times are given as
multiples of its time. The text is NLTK's state_union corpus.
"""

import sys
from functools import partial

from measuring import command_line, in_turns, report, speech_paragraphs
from readers import SAVERS, save_txt

from conll05.output_formats import FORMATS

SIZES = {"small": 10, "large": 1000}  # sentences
ROLES = {"properties": False, "referents": False}
# The settings of `conll05.load`. A frame always has its event's fields; the case "events" makes their table.
FEATURES = {
    "roles": ROLES,
    "properties": ROLES | {"properties": True},
    "events": ROLES,
    "referents": ROLES | {"referents": True},
    "nouns": ROLES | {"pos": "all"},
}
_IN_PYTHON = """
import sys, conll05
sentences = conll05.load(**{settings})(open(sys.argv[1], encoding="utf-8").read())
result = list({result})
"""
_IN_SPACY = """
import sys, spacy
nlp = spacy.blank("en")
nlp.add_pipe("conll05", config={settings})
doc = nlp(open(sys.argv[1], encoding="utf-8").read())
result = list({result})
"""


def _label(path, *options):
    return command_line(sys.executable, ["label", "-i", path, "--jobs", 1, *options])


def _compare(folder, cases_for):
    """Yield each case's name, and its ratio at each size. `cases_for` makes their command lines from a text file."""
    columns = []
    for size, sentences in SIZES.items():
        path = folder / f"{size}.txt"
        save_txt(path, speech_paragraphs(sentences))
        cases = cases_for(path)
        if not columns:
            in_turns([_label(path), *cases.values()])  # any compiling or unpacking is done here, and is not measured
        yardstick, *costs = in_turns([_label(path), *cases.values()])
        columns.append([f"{size}: {cost.processor_seconds / yardstick.processor_seconds:.2f} ×" for cost in costs])
    yield from zip(cases, *columns, strict=True)


def _options(feature, settings):
    left_out = [f"--no-{name}" for name in ("properties", "referents") if not settings[name]]
    return [*left_out, "--pos", settings.get("pos", "verb"), "--format", "events" if feature == "events" else "pretty"]


def command(folder):
    def cases(path):
        return {f"{name}, command": _label(path, *_options(name, settings)) for name, settings in FEATURES.items()}

    return _compare(folder, cases)


def _programs(way, template, usual_result, results, path):
    """A program for each feature. `results` has what some of them read, in place of the usual result."""
    lines = {}
    for name, settings in FEATURES.items():
        code = template.format(settings=settings, result=results.get(name, usual_result))
        lines[f"{name}, {way}"] = [sys.executable, "-c", code, path]
    return lines


def python(folder):
    results = {"events": "conll05.to_events(sentences)"}
    return _compare(folder, partial(_programs, "Python", _IN_PYTHON, "sentences", results))


def spacy(folder):
    results = {"events": "frame.event() for frame in doc._.frames", "referents": "doc._.frames + doc._.pronouns"}
    return _compare(folder, partial(_programs, "spaCy", _IN_SPACY, "doc._.frames", results))


def readers(folder):
    """Only the command reads files."""

    def cases(path):
        paragraphs = [" ".join(wrapped.split()) for wrapped in path.read_text(encoding="utf-8").split("\n\n")]
        lines = {}
        for save in SAVERS:
            if save is not save_txt:
                kind = save.__name__.removeprefix("save_")
                save(path.with_suffix(f".{kind}"), paragraphs)
                lines[f"reading {kind}"] = _label(path.with_suffix(f".{kind}"))
        return lines

    return _compare(folder, cases)


def formats(folder):
    def cases(path):
        return {f"writing {name}": _label(path, "--format", name) for name in FORMATS if name != "pretty"}

    return _compare(folder, cases)


if __name__ == "__main__":
    report([command, python, spacy, readers, formats], sys.argv[1:])
