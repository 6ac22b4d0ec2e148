import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from conll05 import Conll05Error
from conll05._support.workers import jobs_for, ordered_map

PARENT = """
from conll05._support.workers import ordered_map
list(ordered_map(exec, [("import os, time; os.write(1, b'.'); time.sleep(100)",)] * 2, jobs=2))
"""


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_busy_workers_end_with_their_parent(how):
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=-1, stderr=-1) as parent:
        assert parent.stdout.read(2) == b".."
        parent.send_signal(how)
        assert parent.communicate(timeout=60) == (b"", b"")  # the pipes close when the last worker has gone


def test_a_workers_death_or_error_reaches_the_parent():
    with pytest.raises(Conll05Error, match="a worker died"):
        list(ordered_map(os._exit, [(9,)] * 20, jobs=2))
    with pytest.raises(ValueError, match="invalid literal"):
        list(ordered_map(int, ["1", "x"], jobs=2))


def test_the_default_is_a_worker_for_each_core_that_has_memory(monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 8)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=1000 * 2**20))
    assert [jobs_for(10_000, megabytes) for megabytes in (10, 300, 5000)] == [8, 2, 1]
    assert jobs_for(100, 10) == 1
