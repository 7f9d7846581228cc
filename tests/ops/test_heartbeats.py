"""Heartbeats show their players' profiles as they are now."""

import asyncio
from contextlib import aclosing

from rapsheet.service.players import standings
from tests.ops.embedded import embedded_replica, refusal


async def test_a_heartbeat_shows_a_change_to_a_profile_on_another_replica(url, monkeypatch):
    monkeypatch.setattr(standings, "UNINFORMED_SECONDS", 0.05)
    async with embedded_replica(url) as other, embedded_replica(url, heartbeat=0.02) as replica:
        game_id, tokens = await other.start_game()
        own, rival = [seat.player_id for seat in (await other.game(game_id)).seats]
        sweeping = asyncio.create_task(replica.gateway.streams.job.run())
        watch = replica.stream("WatchGame", tokens[0], game_id=game_id)
        async with aclosing(watch), asyncio.timeout(60):
            assert (await anext(watch)).game.seats[1].display_name == "Guest"

            await other.backend.profiles.rename(rival, "Red")
            while (await anext(watch)).game.seats[1].display_name != "Red":
                pass

            await other.backend.profiles.delete(own)
            with refusal("PLAYER_DELETED"):
                while await anext(watch):
                    pass
        sweeping.cancel()
        await asyncio.wait([sweeping])


async def test_a_damaged_profile_stops_no_other_streams_heartbeats(start_redis, monkeypatch):
    monkeypatch.setattr(standings, "UNINFORMED_SECONDS", 0)
    async with embedded_replica(start_redis().url, heartbeat=0.02) as replica:
        ids, store = [(await replica.start_game())[0] for _ in range(2)], replica.backend
        damaged, whole = [replica.stream("WatchGame", game_id=each) for each in ids]
        async with aclosing(damaged), aclosing(whole), asyncio.timeout(60):
            await anext(whole)
            player_id = (await anext(damaged)).game.seats[0].player_id
            await store.database.call(
                "HSET", store.database.keys.of("player", player_id), "name", b"\xff"
            )
            sweeping = asyncio.create_task(replica.gateway.streams.job.run())

            with refusal("INTERNAL"):
                await anext(damaged)
            assert (await anext(whole)).game.id == ids[1]
        sweeping.cancel()
        await asyncio.wait([sweeping])
