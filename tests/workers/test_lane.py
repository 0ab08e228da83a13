"""A lane runs jobs in other processes, within bounds, and only while somebody waits for them."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from blackjack_service.workers.fair_queue import QueueFullError
from blackjack_service.workers.lane import Lane, LaneStoppedError
from blackjack_service.workers.worker import WorkerLostError
from tests.workers.apps import occupied

pytestmark = pytest.mark.usefixtures("own_workers")


@pytest.fixture
def lane(own_workers):
    with closing(Lane(1, waiting=2, niceness=7)) as lane:
        yield lane


def test_a_job_runs_at_low_priority_and_its_errors_come_back(lane):
    assert asyncio.run(lane.run(os.nice, 0)) == min(os.nice(0) + 7, 19)
    with pytest.raises(ValueError, match="seven"):
        asyncio.run(lane.run(int, "seven"))


def test_a_process_that_dies_costs_one_job_and_is_replaced(lane):
    async def scenario():
        jobs = lane.run(os.getpid), lane.run(os._exit, 1), lane.run(os.getpid)
        return await asyncio.gather(*jobs, return_exceptions=True)

    before, lost, after = asyncio.run(scenario())
    assert isinstance(lost, WorkerLostError)
    assert len({os.getpid(), int(before), int(after)}) == 3


def test_a_job_whose_caller_has_gone_is_dropped_and_leaves_its_place(lane, pipe, tmp_path):
    def touch(name):
        return asyncio.create_task(lane.run(Path.touch, tmp_path / name))

    async def scenario():
        held = asyncio.create_task(lane.run(Path.read_text, pipe))
        gone, stays = touch("gone"), touch("stays")
        with pytest.raises(QueueFullError):
            await touch("refused")
        gone.cancel()
        await asyncio.wait([gone])
        late = touch("late")
        await asyncio.to_thread(pipe.write_text, "")
        await asyncio.gather(held, stays, late)

    asyncio.run(scenario())
    assert {path.name for path in tmp_path.iterdir()} == {"pipe", "stays", "late"}


def test_jobs_run_at_once_on_the_processes_allowed(pipe):
    async def scenario(lane):
        jobs = lane.run(Path.read_text, pipe), lane.run(Path.write_text, pipe, "met")
        return await asyncio.wait_for(asyncio.gather(*jobs), 60)

    with closing(Lane(2, waiting=0, niceness=0)) as lane:
        assert asyncio.run(scenario(lane)) == ["met", 3]


def test_a_process_finds_the_parents_modules_and_may_print(tmp_path, monkeypatch):
    hooks, own = tmp_path / "hooks", tmp_path / "own: modules"
    hooks.mkdir()
    own.mkdir()
    (hooks / "sitecustomize.py").write_text("print('a\\nb', end='', flush=True)\nprint('c')")
    (own / "own_job.py").write_text("def run():\n    print('d', flush=True)\n    return 21")
    monkeypatch.setenv("PYTHONPATH", str(hooks))
    monkeypatch.syspath_prepend(own)
    import own_job

    with closing(Lane(1, waiting=0, niceness=0)) as lane:
        assert [asyncio.run(lane.run(own_job.run)) for _ in range(2)] == [21, 21]


def test_a_process_that_cannot_start_is_logged_and_tried_again(tmp_path, monkeypatch, caplog):
    (tmp_path / "sitecustomize.py").write_text("import os\nos._exit(3)")
    with closing(Lane(1, waiting=0, niceness=0)) as lane:
        with monkeypatch.context() as broken:
            broken.setenv("PYTHONPATH", str(tmp_path))
            with pytest.raises(WorkerLostError):
                asyncio.run(lane.run(abs, -1))
        assert [record.fields["exit_status"] for record in caplog.records] == [3]
        assert asyncio.run(lane.run(abs, -1)) == 1


def test_a_stopping_lane_refuses_waiting_jobs_and_lets_a_running_one_finish(pipe):
    async def scenario(lane):
        async with occupied(lane, pipe):
            waiting = asyncio.create_task(lane.run(os.getpid))
            await asyncio.sleep(0)
            lane.stop(grace_seconds=60)
            for job in waiting, lane.run(os.getpid):
                with pytest.raises(LaneStoppedError):
                    await job

    with closing(Lane(1, waiting=2, niceness=0)) as lane:
        asyncio.run(scenario(lane))


def test_a_job_that_outlasts_the_grace_period_is_ended(pipe):
    async def scenario(lane):
        endless = asyncio.create_task(lane.run(Path.read_text, pipe))
        with await asyncio.to_thread(pipe.open, "w"):
            lane.stop(grace_seconds=0)
            await asyncio.wait_for(endless, 60)

    with closing(Lane(1, waiting=0, niceness=0)) as lane, pytest.raises(LaneStoppedError):
        asyncio.run(scenario(lane))


def test_a_program_is_not_imported_again_and_leaves_no_process_when_it_is_killed(tmp_path):
    program = tmp_path / "embedding.py"
    program.write_text(
        "import asyncio, os, signal, sys\n"
        "from blackjack_service.workers.lane import Lane\n"
        "print('imported', file=sys.stderr, flush=True)\n"
        "lane = Lane(1, waiting=0, niceness=0)\n"
        "asyncio.run(lane.run(os.getpid))\n"
        "os.kill(os.getpid(), signal.SIGKILL)\n"
    )
    # The child shares standard error, so this returns only once it has ended too.
    run = subprocess.run([sys.executable, program], stderr=subprocess.PIPE, timeout=60)
    assert (run.returncode, run.stderr) == (-signal.SIGKILL, b"imported\n")
