import os

import pytest
from browsers import chromium_options
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")

# Each worker keeps to cores of its own: llama.cpp and PyTorch slow down many times when their threads must share.
if (worker := os.environ.get("PYTEST_XDIST_WORKER")) and hasattr(os, "sched_setaffinity"):
    cores = sorted(os.sched_getaffinity(0))
    own = cores[int(worker.removeprefix("gw")) :: int(os.environ["PYTEST_XDIST_WORKER_COUNT"])] or cores
    os.sched_setaffinity(0, own)
    os.environ["OMP_NUM_THREADS"] = str(len(own))


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    chromium = playwright.chromium.launch(**chromium_options())
    yield chromium
    chromium.close()
