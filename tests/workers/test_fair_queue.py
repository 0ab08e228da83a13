"""Who goes next in a fair queue, and who is refused when it is full."""

import asyncio

from hypothesis import given
from hypothesis import strategies as st

from blackjack_service.workers.fair_queue import FairQueue, QueueFullError


def outcome(arrivals, capacity=100, weights=None):
    """Who is served, in order, and who is refused. The name "Ax1" has the key ("A", "x")."""
    queue, served, refused = FairQueue(at_once=1, capacity=capacity), [], []

    async def ask(name):
        try:
            async with queue.turn(tuple(name[:-1]), (weights or {}).get(name, 1)):
                served.append(name)
        except QueueFullError:
            refused.append(name)

    async def scenario():
        async with queue.turn(("first",)):
            asking = asyncio.gather(*map(ask, arrivals.split()))
            await asyncio.sleep(0)
        await asking

    asyncio.run(scenario())
    return " ".join(served), " ".join(refused)


def test_callers_take_turns_and_each_keeps_its_own_order():
    assert outcome("A1 A2 A3 B1 B2 C1") == ("A1 B1 C1 A2 B2 A3", "")


def test_many_clients_at_one_address_get_no_more_turns_than_another_address():
    assert outcome("Ax1 Ax2 Ay1 Az1 Bx1 Bx2") == ("Ax1 Bx1 Ay1 Bx2 Az1 Ax2", "")


def test_a_full_queue_refuses_the_newest_of_whoever_has_most():
    assert outcome("A1 A2 A3 A4 B1 A5", capacity=4) == ("A1 B1 A2 A3", "A5 A4")
    assert outcome("Ax1 Ax2 Ax3 Ay1", capacity=3) == ("Ax1 Ay1 Ax2", "Ax3")
    assert outcome("A1 B1 B2 C1", capacity=7, weights={"A1": 5}) == ("B1 C1 B2", "A1")


def test_among_equals_the_newcomer_is_refused():
    assert outcome("A1 B1 C1", capacity=2) == ("A1 B1", "C1")


def test_a_waiter_that_is_refused_and_then_cancelled_frees_no_slot():
    queue, served = FairQueue(at_once=1, capacity=1), []

    async def ask(name):
        async with queue.turn((name,)):
            served.append(name)

    async def scenario():
        async with queue.turn(("first",)):
            refused = asyncio.create_task(ask("refused"))
            await asyncio.sleep(0)
            queue.refuse_waiters(QueueFullError)
            refused.cancel()  # before it has woken to see the refusal
            second = asyncio.create_task(ask("second"))
            await asyncio.wait([refused])
            assert served == []
        await second

    asyncio.run(scenario())
    assert served == ["second"]


@given(st.lists(st.tuples(st.sampled_from(["ask", "ask", "cancel", "run"]), st.integers(0, 9))))
def test_no_slot_or_place_is_lost_whenever_callers_cancel(events):
    queue, running, at_once = FairQueue(at_once=2, capacity=3), set(), []

    async def ask(caller):
        async with queue.turn((caller % 2, caller % 3)):
            running.add(asyncio.current_task())
            at_once.append(len(running))
            try:
                await asyncio.sleep(0)
            finally:
                running.remove(asyncio.current_task())

    async def scenario():
        tasks = [asyncio.create_task(ask(caller)) for caller in range(5)]
        for event, number in events:
            if event == "ask":
                tasks.append(asyncio.create_task(ask(number)))
            elif event == "cancel":
                tasks[number % len(tasks)].cancel()
            else:
                await asyncio.sleep(0)
        ends = await asyncio.gather(*tasks, return_exceptions=True)
        assert {type(end) for end in ends if end} <= {QueueFullError, asyncio.CancelledError}
        assert max(at_once, default=0) <= 2

        at_once.clear()
        ends = await asyncio.gather(*map(ask, range(6)), return_exceptions=True)
        assert (ends.count(None), max(at_once)) == (5, 2)

    asyncio.run(asyncio.wait_for(scenario(), 30))
