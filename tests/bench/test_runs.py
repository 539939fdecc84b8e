"""A run gives the same results however it was carried out."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from filelock import FileLock
from support import COMMAND, run
from voices import EXPERIMENT

from stylomask.errors import InputError

EXPERIMENTS = Path(__file__).parents[2] / "examples/experiments"
# While the file "hold" is there, the method stops at one text and says which process it is in.
STALLING = """
import os, pathlib, random, time

def shuffle(text, seed):
    folder = pathlib.Path(__file__).parent
    if "plums" in text and (folder / "hold").exists():
        (folder / f"{os.getpid()}.pid").touch()
        while (folder / "hold").exists():
            time.sleep(0.05)
    words = text.split()
    return " ".join(random.Random(seed).sample(words, len(words)))
"""


@pytest.fixture
def stalling(experiment, own, bench, tmp_path):
    """An experiment that will stall, and the results of a plain run of it."""
    methods = f'[[method]]\nname = "rules"\naware_texts = 2\n[[method]]\nname = "{own(STALLING)}:shuffle"\n'
    bench(EXPERIMENT + methods)
    (tmp_path / "hold").touch()
    return tmp_path / "e.toml", results(tmp_path / "run")


def results(folder):
    tables = json.loads((folder / "report/results.json").read_text())["tables"]
    rows = [json.loads(line) | {"seconds": 0} for line in (folder / "report/texts.jsonl").read_text().splitlines()]
    assert tables.pop("times") and len(rows) >= 24
    return tables, rows


def start(*arguments):
    return subprocess.Popen([*COMMAND, "bench", "evaluate", *map(str, arguments)], stderr=subprocess.PIPE, text=True)


def stalled_process(folder, driver):
    deadline = time.monotonic() + 120
    while not (marks := list(folder.glob("*.pid"))):
        assert time.monotonic() < deadline and driver.poll() is None, driver.kill() or driver.stderr.read()
        time.sleep(0.05)
    return int(marks[0].stem)


@pytest.mark.system
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_run_resumes_to_the_same_results(stalling, tmp_path, stop):
    experiment, plain = stalling
    with start(experiment, "-o", tmp_path / "again") as driver:
        os.kill(stalled_process(tmp_path, driver), stop)
        assert ("run the same command" in driver.stderr.read()) == (stop == signal.SIGINT)
    saved = {path: path.stat().st_mtime_ns for path in (tmp_path / "again/results").glob("*.json")}
    assert len(saved) > 16 and not (tmp_path / "again/report").exists()
    (tmp_path / "hold").unlink()
    assert run("bench", "evaluate", experiment, "-o", tmp_path / "again")[0] == 0
    assert results(tmp_path / "again") == plain
    assert saved == {path: path.stat().st_mtime_ns for path in saved}


@pytest.mark.system
def test_two_dask_workers_give_the_same_results_though_one_is_killed(stalling, tmp_path):
    from distributed import LocalCluster

    experiment, plain = stalling
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path / "dask"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster,
        start(experiment, "-o", tmp_path / "spread", "--scheduler", cluster.scheduler_address) as driver,
    ):
        worker = stalled_process(tmp_path, driver)
        assert worker in [nanny.pid for nanny in cluster.workers.values()]
        os.kill(worker, signal.SIGKILL)
        (tmp_path / "hold").unlink()
        assert driver.wait(200) == 0, driver.stderr.read()
    assert results(tmp_path / "spread") == plain


def test_light_tasks_are_spread_over_processes():
    from stylomask.bench.tasks import Task, seed_of
    from stylomask.bench.workers import Local

    tasks = [Task(seed_of, (number,), is_light=True) for number in range(40)] + [Task(os.getpid, (), is_light=True)]
    spread, plain = ([result.value for _, result in sorted(Local(cores).results(tasks))] for cores in (2, 1))
    assert spread[:-1] == plain[:-1] and spread[-1] != plain[-1] == os.getpid()


def test_a_folder_that_is_not_this_runs_to_use_is_left_alone(bench, tmp_path):
    (folder := tmp_path / "run").mkdir()
    with FileLock(folder / ".lock"), pytest.raises(InputError, match="Another run"):
        bench(EXPERIMENT)
    (folder / "notes.txt").touch()
    with pytest.raises(InputError, match="not a run"):
        bench(EXPERIMENT)
    (folder / "run.json").write_text('{"format": 2}')
    with pytest.raises(InputError, match="format 2"):
        bench(EXPERIMENT)


def test_a_damaged_result_is_worked_out_again(bench, tmp_path):
    first = bench(EXPERIMENT).table("summary")
    next((tmp_path / "run/results").iterdir()).write_text('{"val')
    again = bench(EXPERIMENT)
    assert (again.run.computed, again.table("summary")) == (1, first)


@pytest.mark.system
def test_the_quick_experiments_run_and_their_texts_can_be_exported(tmp_path):
    for kind, name in (("evaluate", "quick"), ("link", "quick-link")):
        code, out, err = run("bench", kind, EXPERIMENTS / f"{name}.toml", "-o", tmp_path / name)
        assert code == 0 and "| rules |" in out and "holds copies of the texts" in err, err
        assert json.loads((tmp_path / name / "run.json").read_text())["format"] == 1
    exported = list(map(json.loads, run("bench", "texts", EXPERIMENTS / "quick.toml")[1].splitlines()))
    assert len(exported) == 8 + 12 and list(exported[0]) == ["corpus", "id", "author", "check", "text"]
