"""200 scripted workers at once, on the real command, which is killed midway."""

import os
import signal
import subprocess
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx2
import pytest
from crowd_server import ScriptedWorker, reworded
from sqlalchemy import select, text
from support import COMMAND

from stylomask.crowd import links
from stylomask.crowd.campaigns import Plan, add_campaign, add_text
from stylomask.crowd.storage.tables import SUBMITTED, Assignment, Task, Text

pytestmark = pytest.mark.system

WORKERS, TEXTS, PLAN = 200, 16, Plan(rewrites=5, ratings=2, cap=10)
ANSWERS = TEXTS * PLAN.rewrites * (1 + PLAN.ratings)
BODY = "On day [NUMBER{}] the brakes had not been checked for weeks, but he only cared about the timetable."
PATIENCE = 900  # seconds


@contextmanager
def server(url, port):
    line = [*COMMAND, "crowd", "serve", "--port", str(port), "--db", url]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


class Shift:
    """Each worker answers until there is no task. It sends a request again only if the reply was lost or a 503."""

    def __init__(self):
        self.acknowledged, self.lost = {}, 0
        self.changed, self.start = threading.Condition(), threading.Barrier(WORKERS)
        self.deadline = time.monotonic() + PATIENCE

    def request(self, client, method, *arguments, **options):
        while time.monotonic() < self.deadline:
            try:
                if (reply := client.request(method, *arguments, **options)).status_code != 503:
                    assert reply.status_code in (200, 303)
                    return reply
            except httpx2.TransportError:
                self.lost += 1
            time.sleep(1)
        raise TimeoutError

    def work(self, link):
        class Patient(httpx2.Client):
            def request(client, *arguments, **options):
                return self.request(super(), *arguments, **options)

        with Patient(trust_env=False, verify=False, timeout=PATIENCE) as client:
            worker = ScriptedWorker(client, link)
            self.start.wait()
            while task := worker.take():
                answer = reworded(task.original, task.assignment)
                worker.submit(task, answer, 3)
                with self.changed:
                    self.acknowledged[int(task.assignment)] = answer
                    self.changed.notify()

    def wait_for(self, count):
        with self.changed:
            assert self.changed.wait_for(lambda: len(self.acknowledged) >= count, PATIENCE)


def stored(database):
    with database.transaction() as session:
        return {one.id: one for one in session.scalars(select(Assignment))}, session.scalars(select(Task)).all()


def crash_postgresql(database):
    """When one of its processes is killed, PostgreSQL stops the rest and recovers from its log."""
    with database.transaction() as session:
        pid = session.scalar(text("SELECT pg_backend_pid()"))
    os.kill(pid, signal.SIGKILL)


def test_no_acknowledged_answer_is_lost_and_no_task_is_overfilled(database, url):
    with database.transaction() as session:
        campaign = add_campaign(session, "load", PLAN)
        for number in range(TEXTS):
            add_text(session, campaign, Text(uid=f"x{number}", body=BODY.format(number), keep=[]))
        keys = links.invite(session, campaign, WORKERS).values()
    shift = Shift()
    with ThreadPoolExecutor(WORKERS) as pool:
        try:
            with server(url, 0) as (process, address):
                running = [pool.submit(shift.work, links.address_of(address, links.WORK, key)) for key in keys]
                shift.wait_for(ANSWERS // 4)
                process.send_signal(signal.SIGKILL)
            before = dict(shift.acknowledged)
            answers, _ = stored(database)
            assert len(before) < ANSWERS and {number: answers[number].answer for number in before} == before
            with server(url, address.rpartition(":")[2]) as (process, _):
                if database.engine.dialect.name == "postgresql":
                    shift.wait_for(ANSWERS // 2)
                    crash_postgresql(database)
                for worker in running:
                    worker.result()
                process.terminate()
                said = "".join(process.communicate())
        finally:
            shift.deadline = 0
    assert process.returncode == 0 and shift.lost and "127.0.0.1" not in said and not any(key in said for key in keys)
    answers, tasks = stored(database)
    assert {number: one.answer for number, one in answers.items()} == shift.acknowledged and len(answers) == ANSWERS
    assert {one.state for one in answers.values()} == {SUBMITTED}
    assert Counter(one.task_id for one in answers.values()) == {task.id: task.wanted for task in tasks}
    writers = {task.id: answers[task.rated_id].worker_id for task in tasks if task.rated_id}
    assert not any(writers.get(one.task_id) == one.worker_id for one in answers.values())
