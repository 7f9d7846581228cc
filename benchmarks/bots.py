"""What the bots show of the games, on any machine: timing leaks, and the start player's edge."""

import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import mean, stdev
from typing import Any

import grpc

from benchmarks.run import Run
from rapsheet.client.local import LocalServer
from rapsheet.domain.table.entry import Record
from rapsheet.domain.table.evolve import replay
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from rapsheet.games.duel.v1.duel_pb2 import RoundStarted
from rapsheet.support.plugins import installed_games
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.game_service_pb2_grpc import GameServiceStub
from rapsheet.v1.player_service_pb2 import CreatePlayerRequest
from rapsheet.v1.player_service_pb2_grpc import PlayerServiceStub

CHANNELS = "event times", "arrival times", "arrival after the event's time"


def play(channel: grpc.Channel) -> tuple[str, dict[int, float], list[Record]]:
    """A game's id, when each command's last event arrived, and its log."""
    token = PlayerServiceStub(channel).CreatePlayer(CreatePlayerRequest(display_name="Red")).token
    games, login = GameServiceStub(channel), [("authorization", f"Bearer {token}")]

    def write(name: str, **fields: Any) -> Any:
        request = getattr(pb, f"{name}Request")(command_id=uuid.uuid4().hex, **fields)
        return getattr(games, name)(request, metadata=login)

    terms = {"game_type": "chase", "allow_autopilot": True, "opponents": ["strong"] * 5}
    game_id = write("CreateGame", **terms).game.id
    write("JoinGame", game_id=game_id)
    write("SetAutopilot", game_id=game_id, bot="greedy")
    watch = games.WatchGame(pb.WatchGameRequest(game_id=game_id))
    arrivals = {update.game.version: time.time() * 1000 for update in watch}
    log: list[Record] = []
    while page := games.ListEvents(
        pb.ListEventsRequest(game_id=game_id, after_version=len(log))
    ).events:
        log += [Record(each.public_bytes, each.hidden_parts, each.hash) for each in page]
    return game_id, arrivals, log


def decisions(
    game_id: str, arrivals: dict[int, float], log: list[Record]
) -> Iterator[tuple[str, bool, tuple[float, ...]]]:
    """For each decision of a bot with cards: its kind, whether one is playable, and its times."""
    before = None
    for entry, table in replay(installed_games(), game_id, log):
        if entry.envelope.HasField("command"):
            event: Any = entry.payload
        if not table.at_command_end:
            continue
        seen = before and {before.version, table.version} <= arrivals.keys()
        if before and seen and (seat := before.bot_seat) and before.state.hands[seat]:
            moves: Any = before.position(seat).moves
            arrived = arrivals[table.version]
            times = table.time - before.time, arrived - arrivals[before.version]
            name = type(event).__name__
            if name == "CarDriven" and "card" not in event:  # a card that is played is public
                plain = sum(not move.HasField("card") for move in moves)
                kind = "Drives to the only place" if plain == 1 else "Other drives"
                yield kind, len(moves) > plain, (*times, arrived - table.time)
            elif name in ("PubPlayed", "PubDeclined"):
                yield "Pub prompts", len(moves) > 1, times
        before = table


def timing(run: Run) -> None:
    """What the timing of a bot's moves in Chase tells a rival about its cards.

    A person on autopilot sits with five bots. Decisions of one kind and one game are paired, one
    with a playable card and one without. The figure is the share of pairs in which the first took
    longer. Chance gives 50%.
    """
    shares = defaultdict(list)
    with LocalServer() as server, grpc.insecure_channel(server.address) as channel:
        for _ in range(run.size(150, 2)):
            found: dict[str, tuple[list[Any], list[Any]]] = defaultdict(lambda: ([], []))
            for kind, playable, times in decisions(*play(channel)):
                found[kind][playable].append(times)
            for kind, (none, some) in found.items():
                for index, name in enumerate(CHANNELS[: len(some[0])] if some and none else ()):
                    gaps = [a[index] - b[index] for a, b in product(some, none)]
                    shares[kind, name].append(mean((gap > 0) + (gap == 0) / 2 for gap in gaps))
    for (kind, name), each in sorted(shares.items()):
        run.record(f"{kind}, by {name}", _share(each))


def start_player(run: Run) -> None:
    """How often round 1's start player wins a Duel between strong bots."""
    duel, outcomes = installed_games().newest("duel"), []
    for seed in range(run.size(2000, 4)):
        commits = list(simulate(duel, Terms(), [duel.rules.bots["strong"]] * 2, Random(seed)))
        events = (entry.payload for commit in commits for entry in commit.entries)
        starter = next(event for event in events if isinstance(event, RoundStarted)).start_seat
        winners = result.winners if (result := commits[-1].after.seating.result) else ()
        outcomes.append("Start player" if starter in winners else "Other" if winners else "Draw")
    for name in sorted(set(outcomes)):
        run.record(name, _share([outcome == name for outcome in outcomes]))


def _share(samples: list[float]) -> dict[str, float]:
    error = stdev(samples) / len(samples) ** 0.5 if samples[1:] else 1
    return {"Share, %": 100 * mean(samples), "Standard error": 100 * error}
