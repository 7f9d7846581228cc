"""Rematch: offers a finished game's players a new one, or answers with the offer that stands."""

from contextlib import suppress
from time import monotonic

from rapsheet.domain.refusal import NotNow
from rapsheet.domain.table.lobby import rematch as rules
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.access import load_readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.responses import render_game
from rapsheet.service.api.terms import require_player_tables, reserve_room
from rapsheet.service.api.writes import idempotency_key, respond
from rapsheet.service.backend import Backend
from rapsheet.service.locales import text
from rapsheet.service.readmodels.reader import require_unlocked
from rapsheet.v1 import game_service_pb2 as pb
from rapsheet.v1.table_pb2 import TimeOut


class AlreadyCreated(Exception):
    """Another call has created this offer."""


async def rematch(call: Call, request: pb.RematchRequest) -> pb.RematchResponse:
    """The first player to call creates the new game, and the others are given it."""
    backend, player = call.backend, call.require_player()
    key = idempotency_key(player, request.command_id, "Rematch")
    finished = (await load_readable(call, request.game_id)).head
    rules.require_rematch_possible(finished, player)
    lapsed: list[TableState] = []

    async def decide_creation(existing: TableState | None) -> Commit:
        if existing:
            raise AlreadyCreated
        rules.require_offer_left(lapsed, player)
        return await _create(backend, player, finished, len(lapsed))

    while True:
        game_id, read_at = rules.rematch_id(finished.id, len(lapsed)), monotonic()
        with suppress(AlreadyCreated):
            result = await call.execute(game_id, decide_creation, key)
            return await respond(call, result, pb.RematchResponse())
        offer = await load_readable(call, game_id)
        if offer.head.state is None and _is_overdue(backend, offer.head):
            await backend.referee.impose(game_id, TimeOut())
        if not rules.has_lapsed(offer.head):
            break
        lapsed.append(offer.head)
    await backend.events.wait_for_replicas(game_id, read_at)  # its creation may be unconfirmed
    game = await render_game(call, offer, offer.head, offer.head.sight_of(player))
    return pb.RematchResponse(game=game, freshness_token=await backend.feeds.fresh_token(game_id))


def _is_overdue(backend: Backend, offer: TableState) -> bool:
    limit = None if offer.finished else backend.deadlines.limit(offer)
    return limit is not None and limit <= backend.clock.now()


async def _create(backend: Backend, player: str, finished: TableState, number: int) -> Commit:
    require_player_tables(backend)
    newest = backend.offer.newest(finished.rules.name)
    for seat, occupant in enumerate(finished.seating.seats):
        player_id = occupant and occupant.player_id
        if player_id and not await backend.profiles.read(player_id):
            message = text(
                "The player of seat {seat} was deleted; create a new game instead.", seat=seat
            )
            raise NotNow("PLAYER_DELETED", message, seat=seat)
        if player_id and await backend.bans.of_player(player_id):
            message = text(
                "The player of seat {seat} cannot play now; create a new game.", seat=seat
            )
            raise NotNow("PLAYER_UNAVAILABLE", message, seat=seat)
    seed = backend.randomness.seed(rules.rematch_id(finished.id, number))
    contents = backend.content.of(newest.rules.name)
    commit = rules.rematch(finished, seed, backend.clock.now(), newest, contents, number)
    if scenario := finished.config.created.scenario:
        if commit.after.seat_for(player) is None:
            message = text("A campaign game is played again by its first seat only.")
            raise NotNow("NOT_ALLOWED", message)
        await require_unlocked(backend.read_models, player, newest, scenario)
    await reserve_room(backend, player, commit.after.id)
    return commit


async def latest_rematch(backend: Backend, game_id: str) -> str:
    """The id of the last rematch that was offered for the game, if any."""
    latest, number = "", 0
    while await backend.events.exists(offer := rules.rematch_id(game_id, number)):
        latest, number = offer, number + 1
    return latest
