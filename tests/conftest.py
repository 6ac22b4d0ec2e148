import gc
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import conll05
from conll05._support.files import home
from conll05.cli import main
from conll05.corpora import load_corpus
from conll05.models.protoroles import data as rated

SHARED = Path(__file__).resolve().parents[2] / "shared"
settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
gc.set_threshold(100_000)  # as the command line does: with torch loaded, each full collection is slow


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """A cache of the tests' own, and always a mirror, so that no test can reach a publisher."""
    with pytest.MonkeyPatch.context() as patch:
        scratch = tmp_path_factory.getbasetemp()
        shared = scratch.parent if "PYTEST_XDIST_WORKER" in os.environ else scratch  # by all the tests' workers
        patch.setenv("CONLL05_HOME", os.environ.get("CONLL05_TEST_HOME") or str(shared / "home"))
        patch.setenv("CONLL05_MIRROR", str(Path(os.environ.get("CONLL05_MIRROR") or SHARED / "corpora").resolve()))
        yield


@pytest.fixture(scope="session")
def mirror(isolated):
    folder = Path(os.environ["CONLL05_MIRROR"])
    if not (folder / "conll05st-release.tar.gz").exists():
        pytest.skip("the corpora are absent; set CONLL05_MIRROR to a folder of the archives")
    return folder


@pytest.fixture
def few_ratings(mirror, monkeypatch):
    """For quick training: SPR2 with only its first 700 training pairs, and SPR1 with only section 20."""
    spr2 = [(split, pair) for split, pairs in rated.load_pairs("spr2").items() for pair in pairs[:700]]
    monkeypatch.setattr(rated, "_spr2", lambda: spr2)
    monkeypatch.setattr(rated, "_propbank_sentences", lambda training_sections_only: load_corpus("wsj20"))


@pytest.fixture(scope="session")
def labeler():
    return conll05.load()


@pytest.fixture(scope="session")
def stored():
    """A small file of each released format."""
    return Path(__file__).parent / "release" / "stored"


@pytest.fixture(scope="session")
def tiny():
    """The project's own small corpus, which needs no download."""
    folder = Path(__file__).parent / "tiny"
    return SimpleNamespace(train=folder / "train.conll", test=folder / "test.conll")


@pytest.fixture
def offline(tmp_path, tmp_path_factory, monkeypatch):
    """A machine with no corpora. It shares the tests' compiled code, which is slow to make again."""
    (home() / "compiled").mkdir(parents=True, exist_ok=True)
    empty = tmp_path_factory.mktemp("empty")
    (empty / "compiled").symlink_to(home() / "compiled")
    monkeypatch.setenv("CONLL05_HOME", str(empty))
    monkeypatch.setenv("CONLL05_MIRROR", str(tmp_path / "absent"))


@pytest.fixture(scope="session")
def run():
    """Run a command that should end with `status`, and never with a traceback."""

    def invoke(*arguments, status=0, stdin=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture(scope="session")
def own_corpus(tmp_path_factory, run):
    """A small column file of our own sentences, model-labelled."""
    people, things = ("The cook", "A farmer", "She", "Our teacher"), ("the door", "a box", "the window", "it")
    lines = [
        line
        for person in people
        for thing in things
        for line in (f"{person} opened {thing} yesterday.", f"{thing.capitalize()} was painted.", f"{person} slept.")
    ]
    path = tmp_path_factory.mktemp("own") / "own.conll"
    run("label", "\n".join(lines), "--input", "lines", "--format", "conll05", "-o", path)
    return path


@pytest.fixture(scope="module")
def tab():
    """A real browser's tab. One serves a whole file of tests, since starting a browser is slow."""
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (browser := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("neither chromium nor google-chrome is on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser, args=["--disable-gpu"]).new_page()
