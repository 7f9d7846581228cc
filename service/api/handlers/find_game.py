"""FindGame: quick match. Whichever matched player's stream comes first creates the game."""

import math
import secrets
from collections.abc import AsyncGenerator, Sequence
from hashlib import sha256

from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.domain.catalog import GameType
from rapsheet.domain.chain import frame
from rapsheet.domain.refusal import Exhausted, Invalid, NotNow, Stale
from rapsheet.domain.table.lobby.create import arrange
from rapsheet.domain.table.lobby.terms import Terms, default_bot
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.call import Call
from rapsheet.service.api.responses import render_game
from rapsheet.service.api.streams import Stream
from rapsheet.service.api.terms import (
    new_game_id,
    require_player_tables,
    reserve_room,
    timeout_millis,
)
from rapsheet.service.api.writes import idempotency_key
from rapsheet.service.backend import Backend
from rapsheet.service.core.clock import millis
from rapsheet.service.locales import text
from rapsheet.service.matchmaking.matchmaker import MAX_WAITING, Seeker
from rapsheet.service.matchmaking.seeks import POOL_BYTES, SeekState
from rapsheet.storage.v1.ledger_pb2 import StoredMatch, StoredSeek
from rapsheet.v1.game_service_pb2 import FindGameRequest, FindGameResponse
from rapsheet.v1.table_pb2 import Arrange, SeatHolder


async def find_game(
    call: Call, request: FindGameRequest, stream: Stream
) -> AsyncGenerator[FindGameResponse, None]:
    backend = call.backend
    call.require_player()
    require_player_tables(backend)
    await backend.authenticator.confirm_uncached(call.identity)
    game_type = call.offered_game_type(request.game_type)
    terms = _read_terms(game_type, request)
    seeker = Seeker(await _seek(call, game_type, terms, request), stream.wake)
    async with backend.matchmaker.seeking(seeker):
        first = True
        while seeker.state is SeekState.WAITING:
            if first or stream.heartbeat_due:
                await backend.authenticator.confirm(call.identity, writing=True)
                yield FindGameResponse()
                first = False
            await stream.wait()
    if isinstance(seeker.state, StoredMatch):
        yield await _seat(call, game_type, terms, seeker.state)
    elif seeker.state is SeekState.REPLACED:
        message = text("You have begun another search for a game, which ends this.")
        raise Stale("SEEK_REPLACED", message)
    else:
        message = text("{waiting} players are waiting already; try later.", waiting=MAX_WAITING)
        raise Exhausted("TOO_MANY_SEEKS", message)


def _read_terms(game_type: GameType, request: FindGameRequest) -> Terms:
    rules = game_type.rules
    fewest, most = max(2, rules.min_seats), rules.max_seats
    if not fewest <= (seat_count := request.seat_count or fewest) <= most:
        message = text(
            "A quick match needs {fewest} or more seats, and {title} has {most} at most.",
            fewest=fewest,
            title=rules.title,
            most=most,
        )
        raise Invalid("BAD_SEAT_COUNT", message, field="seat_count")
    clock = request.clock if request.HasField("clock") else None
    return Terms(seat_count, clock=clock, rated=request.rated, quick_match=True)


async def _seek(
    call: Call, game_type: GameType, terms: Terms, request: FindGameRequest
) -> StoredSeek:
    """Refuses now whatever would be refused once the player is matched."""
    backend = call.backend
    player_id, name, now = call.player_id, game_type.rules.name, backend.clock.now()
    bot_after = timeout_millis(request.bot_after, "bot_after")
    trial = _arrange(backend, game_type, "trial", terms, [*map(str, range(terms.seat_count))])
    # These terms have all defaults filled in, so equal clocks share a pool however they are given.
    assert trial.after.seating.terms
    complete = trial.after.seating.terms.SerializeToString(deterministic=True)
    described = frame(name.encode(), terms.seat_count.to_bytes(4), complete)
    pool = sha256(described).digest()[:POOL_BYTES]
    key = idempotency_key(f"{player_id} seeking", request.command_id or secrets.token_hex(), pool)
    await reserve_room(backend, player_id, new_game_id(key))
    await backend.quota.release(player_id, new_game_id(key))
    record = await backend.attendance.record_of(player_id)
    if record.kept_out_until > now:
        raise _kept_out(record.kept_out_until)
    [skill] = await backend.ratings.skills([(name, player_id)])
    return StoredSeek(
        player_id=player_id,
        ticket=pool + key.fingerprint,
        pool=pool,
        seat_count=terms.seat_count,
        mu=skill.mu,
        since=now,
        bots_at=bot_after and now + bot_after,
        source=backend.keyring.pseudonym(b"seek", call.address),
        held_until=record.held_until,
    )


def _kept_out(until_millis: int) -> NotNow:
    until = Timestamp(seconds=math.ceil(until_millis / 1000)).ToJsonString()
    message = text(
        "You did not turn up for several quick matches, so you can seek again at {until}.",
        until=until,
    )
    return NotNow("KEPT_OUT", message, until=until)


async def _seat(
    call: Call, game_type: GameType, terms: Terms, match: StoredMatch
) -> FindGameResponse:
    key = idempotency_key("quick match", match.id)
    game_id = new_game_id(key)

    async def decide_creation(_: TableState | None) -> Commit:
        return _arrange(call.backend, game_type, game_id, terms, match.player_ids)

    game, _, token = await call.execute(game_id, decide_creation, key)
    await call.backend.attendance.expect(game_id, match.player_ids)
    await call.backend.quota.reserve(call.player_id, game_id, call.backend.settings.max_open_games)
    shown = await render_game(call, game, game.head, game.head.sight_of(call.player_id))
    return FindGameResponse(game=shown, freshness_token=token)


def _arrange(
    backend: Backend, game_type: GameType, game_id: str, terms: Terms, player_ids: Sequence[str]
) -> Commit:
    bot = SeatHolder(bot=default_bot(game_type.rules))
    command = Arrange(
        seats=[SeatHolder(player_id=each) if each else bot for each in player_ids],
        join_timeout_millis=millis(backend.settings.match_join_timeout),
    )
    terms = terms._replace(rated=terms.rated and all(player_ids))
    seed, now = backend.randomness.seed(game_id), backend.clock.now()
    return arrange(game_type, game_id, terms, command, seed, now)
