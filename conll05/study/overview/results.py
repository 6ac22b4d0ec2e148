"""Each system's figures, under the names that the published ones have in data/overview.tsv."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from conll05._support.files import StrPath, write_text
from conll05._support.progress import progress
from conll05.core.roles import is_adjunct, is_core
from conll05.core.sentences import AnnotatedSentence
from conll05.corpora import load_corpus
from conll05.data import FOLDER
from conll05.formats.props import format_props
from conll05.recipes import load_recipe
from conll05.scoring.published import SYSTEMS
from conll05.scoring.scorer import Counts, Score, score
from conll05.study.recorded import TESTS, Predictions, read_predictions, record_path
from conll05.study.verb_groups import GROUPS, VerbCounts, core_roles_by_group

Figures = dict[str, float]


@dataclass
class Entries:
    """The test sets, and what each system predicted for them."""

    tests: dict[str, list[AnnotatedSentence]]
    predictions: dict[str, dict[str, Predictions]]  # by system, and then by test set

    @classmethod
    def load(cls, folder: StrPath = FOLDER / "results", systems: Iterable[str] = SYSTEMS) -> "Entries":
        """Read the runs that `conll05 leaderboard --run` recorded in a folder."""
        tests = {test: list(load_corpus(test)) for test in TESTS}
        verbs = {test: [[frame.predicate for frame in found.frames] for found in tests[test]] for test in TESTS}
        records = {name: record_path(folder, name, load_recipe(name).syntax) for name in systems}
        return cls(tests, {name: read_predictions(record, verbs) for name, record in records.items()})

    def gold(self, test: str) -> Predictions:
        return [list(sentence.frames) for sentence in self.tests[test]]

    def write_props(self, folder: StrPath) -> None:
        """Write NAME.wsj.props and NAME.brown.props for each system."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, by_test in self.predictions.items():
            for test, predicted in by_test.items():
                lengths = [len(sentence.words) for sentence in self.tests[test]]
                write_text(Path(folder, f"{name}.{test}.props"), "".join(map(format_props, lengths, predicted)))


def _named(prefix: str, counts: Counts) -> Figures:
    return {f"{prefix} precision": counts.precision, f"{prefix} recall": counts.recall, f"{prefix} f1": counts.f1}


def _f1_of_roles(result: Score, is_wanted: Callable[[str], bool]) -> float:
    return sum((counts for role, counts in result.roles.items() if is_wanted(role)), Counts()).f1


def _figures(entries: Entries, predicted: dict[str, Predictions], training: VerbCounts) -> Figures:
    """Return one system's figures. As in the overview, all but the ranking is on WSJ."""
    wsj, brown = (score(entries.gold(test), predicted[test]) for test in TESTS)
    figures = _named("wsj", wsj.overall) | _named("brown", brown.overall) | _named("both", (wsj + brown).overall)
    figures |= _named("boundaries", wsj.unlabelled) | {"accuracy": wsj.labelling_accuracy}
    figures |= _named("brown boundaries", brown.unlabelled) | {"brown accuracy": brown.labelling_accuracy}
    figures |= {role: counts.f1 for role, counts in wsj.roles.items()}
    figures |= {"core": _f1_of_roles(wsj, is_core), "adjuncts": _f1_of_roles(wsj, is_adjunct)}
    pairs = list(zip(chain(*entries.gold("wsj")), chain(*predicted["wsj"]), strict=True))
    for kind in GROUPS:
        by_group = core_roles_by_group(kind, training, pairs)
        figures |= {f"{kind} {group}": counts.f1 for group, counts in by_group.items()}
    return figures


def measure(entries: Entries) -> dict[str, Figures]:
    """Return each system's figures, in the order of the task's ranking: by F1 on both test sets together."""
    training = VerbCounts.of(frame for sentence in load_corpus("train") for frame in sentence.frames)
    systems = progress(entries.predictions.items(), "Scoring", unit="system")
    figures = {name: _figures(entries, predicted, training) for name, predicted in systems}
    return dict(sorted(figures.items(), key=lambda item: -item[1]["both f1"]))
