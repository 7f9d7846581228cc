import asyncio

from rapsheet.service.core.sharing import FairQueue


async def test_keys_take_turns_and_a_cancelled_waiter_loses_no_slot():
    queue, served = FairQueue(1), []

    async def work(key):
        async with queue.slot(key):
            served.append(key)
            await asyncio.sleep(0)

    async with queue.slot("first"):
        tasks = [asyncio.create_task(work(key)) for key in "xyaaaabbc"]
        await asyncio.sleep(0)
        tasks[1].cancel()  # while it waits
    tasks[0].cancel()  # just as it is given the slot
    await asyncio.gather(*tasks, return_exceptions=True)

    assert "".join(served) == "abcabaa"
