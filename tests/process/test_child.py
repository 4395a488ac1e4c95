import os
import sys
import threading

import pytest

from clip_layout_addon.batch.crews import answer_or_crash
from clip_layout_addon.domain.errors import ClipLayoutError
from clip_layout_addon.process.client import Child, EndedEarly, NoAnswer, kept, stop_kept
from clip_layout_addon.process.pool import Pool

COMMAND = [
    sys.executable,
    "-c",
    "import os, time; from clip_layout_addon.process.pipes import serve; serve(lambda code: eval(code))",
]
PID, CRASH, HANG = {"code": "os.getpid()"}, {"code": "os._exit(3)"}, {"code": "time.sleep(600)"}


@pytest.fixture
def child():
    with Child(COMMAND, os.environ, lifetime=3) as child:
        yield child


def test_an_error_keeps_the_process_and_a_crash_or_a_hang_gets_a_new_one(child):
    first = child.call(PID)
    with pytest.raises(ClipLayoutError, match="ZeroDivisionError"):
        child.call({"code": "1 / 0"})
    assert child.call(PID) == first
    with pytest.raises(EndedEarly, match="exit status 3"):
        child.call(CRASH)
    second = child.call(PID)
    with pytest.raises(NoAnswer):
        child.call(HANG, seconds=0.05)
    assert not child.alive and len({first, second, child.call(PID)}) == 3


def test_a_process_is_recycled_after_its_lifetime_and_a_repeated_crash_is_an_answer(child):
    pids = [answer_or_crash(child, PID) for _ in range(4)]
    assert pids[0] == pids[2] != pids[3]
    assert "status 3" in answer_or_crash(child, CRASH)["crash"]


def test_another_thread_interrupts_a_call(child):
    stopping = threading.Event()
    threading.Timer(0.05, stopping.set).start()
    with pytest.raises(InterruptedError):
        child.call(HANG, stopping=stopping)
    assert not child.alive


def test_a_pool_stops_its_own_children_in_mid_job_and_leaves_a_borrowed_one(child):
    with Pool(lambda: Child(COMMAND, os.environ), 2, borrowed=child) as pool:
        assert len(set(pool.answers([PID] * 4))) == 2
    assert [worker.alive for worker in pool.workers] == [True, False]
    with Pool(lambda: Child(COMMAND, os.environ), 2) as pool:
        next(pool.answers([PID, HANG]))
    assert [worker.alive for worker in pool.workers] == [False, False]


def test_a_kept_child_stays_until_its_settings_change():
    def wanted(**variables):
        return Child([sys.executable, "-c", "input()"], os.environ | variables)

    (first := kept("test", wanted(DEVICE="cpu"), "DEVICE")).start()
    assert kept("test", wanted(DEVICE="cpu", OTHER="1"), "DEVICE") is first
    (second := kept("test", wanted(DEVICE="cuda"), "DEVICE")).start()
    assert second.alive and not first.alive
    stop_kept("test")
    assert not second.alive
