"""Holds the clients' records against what the servers have afterwards. Each yields problems."""

import time
from collections import Counter, defaultdict

import grpc

from rapsheet.domain.audit.verify import Receipt, Status
from rapsheet.v1.envelope_pb2 import Envelope
from rapsheet.v1.table_pb2 import RollbackNoted, TurnTimedOut
from tests.support.api import refusal_of
from tests.support.observing import chain, patiently, verified

CATCH_UP_SECONDS = 60
CLOCK_TOLERANCE_SECONDS = 5


def check_all(deployment, records, began, all_ended):
    """If a client gave up, its game has not ended, and only some checks apply."""
    api, problems = deployment.replicas[0].api, []
    for record in records:
        found = []
        if all_ended:
            events = patiently(lambda record=record: api.events(record.game_id))
            found += check_window(record, events, deployment.replicas)
            found += check_log(record, events)
            found += check_times(events, began)
            found += check_export(record, api)
        if all_ended or not record.in_window:
            found += check_answers(record)
        problems += [f"game {record.game_id}: {problem}" for problem in found]
    if all_ended and not problems:
        problems += check_read_models(records, api)
    if all_ended and patiently(api.GetCheckpoint).halted:
        problems.append("the ledger's signing has stopped")
    for replica in deployment.replicas:
        problems += check_replica(replica, deployment.EXPECTED_ERRORS)
    return problems


def check_replica(replica, expected_errors):
    if replica.server.process.poll() is not None:
        yield "a replica died by itself"
    errors = {line["event"]: line for line in replica.alarms() if line["level"] != "warning"}
    for event in errors.keys() - set(expected_errors):
        yield f"a replica logged: {errors[event]}"


def check_window(record, events, replicas):
    """Moves the answers that a restore has undone to `record.lost`. Each must be reported."""

    def is_reported(replica, version, head):
        try:
            place = {"game_id": record.game_id, "at_version": version, "at_hash": head}
            patiently(lambda: replica.api.GetGame(**place))
        except grpc.RpcError as error:
            return refusal_of(error).reason == "HISTORY_DIVERGED"
        return False

    stored = set(chain(events))
    record.lost = [answer for answer in record.in_window if not stored.issuperset(answer[1])]
    record.answers = [answer for answer in record.answers if answer not in record.lost]
    for command_id, told in record.lost:
        if not all(is_reported(replica, *told[-1]) for replica in replicas):
            yield f"command {command_id} is lost, and the holder of its receipt is not told"
    casual = any(event.payload.Is(RollbackNoted.DESCRIPTOR) for event in events)
    if record.lost and not casual:
        yield "commands are lost, and the game has not become casual"
    if casual and not record.restored:
        yield "it has become casual, though nothing was restored"


def check_times(events, began):
    """No replica's clock has shown in the log, or cost a player a turn."""
    for envelope in (Envelope.FromString(event.public_bytes) for event in events):
        seconds = envelope.unix_millis / 1000
        if not began - CLOCK_TOLERANCE_SECONDS < seconds < time.time() + CLOCK_TOLERANCE_SECONDS:
            yield f"version {envelope.version} has a wrong time"
            return
        if envelope.payload.Is(TurnTimedOut.DESCRIPTOR):
            yield f"a player was timed out at version {envelope.version}"


def check_answers(record):
    """Needs no server: a command has one outcome, and a version one command."""
    outcomes, authors = defaultdict(set), defaultdict(set)
    for command_id, events in record.answers:
        outcomes[command_id].add(tuple(events))
        authors[events[0][0]].add(command_id)
    for command_id in (each for each in outcomes if len(outcomes[each]) > 1):
        yield f"command {command_id} was applied twice"
    for version in (each for each in authors if len(authors[each]) > 1):
        yield f"two commands were acknowledged as version {version}"


def check_log(record, events):
    stored = set(chain(events))
    for command_id, told in record.answers:
        if not stored.issuperset(told):
            yield f"acknowledged command {command_id} is lost"
    # A command that was stored twice, or stored and refused, is one that nobody was told of.
    acknowledged = {told[0][0] for _, told in record.answers}
    players, begins_command = {player.player_id for player in record.players}, True
    for event in events:
        envelope = Envelope.FromString(event.public_bytes)
        if begins_command and envelope.actor in players and event.version not in acknowledged:
            yield f"the command at version {event.version} was never acknowledged"
        begins_command = envelope.ends_command
    for seen in record.watchers:
        if seen != chain(events):
            yield "a watcher did not see each version once and in order"


def check_export(record, api):
    receipts = [Receipt(*told[-1]) for _, told in record.answers]
    keys = [key.public_key for key in api.GetServerInfo().seal_keys]

    def keep_result(_, table):
        record.result, record.casual = table.seating.result, table.seating.casual

    evidence = {"receipts": receipts, "public_keys": keys, "observe": keep_result}
    verdict = patiently(lambda: verified(api, record.game_id, **evidence))
    if verdict.status is not Status.HOLDS:
        yield f"its export is {verdict.status.value}: {verdict.failure or verdict.reason}"


def check_read_models(records, api):
    """Against a fold of the results that the verifier found."""
    for game_type in sorted({record.game_type for record in records}):
        games = [record for record in records if record.game_type == game_type]
        folded = _fold(games)
        # A bot may have ended a game after the last write that a client has a token for.
        give_up = time.monotonic() + CATCH_UP_SECONDS
        while (found := _query(api, game_type, folded)) != folded and time.monotonic() < give_up:
            time.sleep(0.2)
        for name in (name for name in folded if found[name] != folded[name]):
            yield f"the read model of {game_type}'s {name} differs from a fold"


def _fold(records):
    def totals(games):
        return {
            player.player_id: (1, seat in record.result.winners)
            for record in games
            if not record.casual
            for seat, player in enumerate(record.players)
        }

    return {
        "games": {record.game_id: record.result for record in records},
        "records": totals(records),
        "leaderboard": totals(record for record in records if len(record.players) == 2),
        "endings": Counter(record.result.reason for record in records if not record.casual),
    }


def _query(api, game_type, folded):
    def pages(call, field):
        token = None
        while token != "":
            page = call(game_type=game_type, page_token=token)
            yield from getattr(page, field)
            token = page.next_page_token

    def totals(rows):
        return {row.player_id: (row.games_finished, row.games_won) for row in rows}

    tables = {table.name: table.rows for table in api.GetStatistics(game_type=game_type).tables}
    return {
        "games": {game.id: game.result for game in pages(api.ListGames, "games")},
        "records": totals(api.GetPlayerStats(player_id=each) for each in folded["records"]),
        "leaderboard": totals(pages(api.GetLeaderboard, "standings")),
        "endings": Counter({row.name: row.counts[0] for row in tables.get("endings", ())}),
    }
