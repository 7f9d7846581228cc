"""Rematch: the first player to call creates the new game, and the others are given it."""

from rapsheet.domain.refusal import NotNow
from rapsheet.domain.table.lobby.rematch import rematch, rematch_id, require_rematch_possible
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.api.access import load_readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.hosting import require_player_tables, reserve_room
from rapsheet.service.api.idempotency import idempotency_key
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.responses import render_game
from rapsheet.service.api.writes import respond
from rapsheet.service.backend import Backend
from rapsheet.service.locales import text
from rapsheet.service.log.feeds import freshness_token
from rapsheet.service.readmodels.campaign import require_unlocked
from rapsheet.v1.game_service_pb2 import RematchRequest, RematchResponse


class AlreadyCreated(Exception):
    """Another call has created the rematch."""


@rpc("Rematch")
async def ask_for_rematch(backend: Backend, call: Call, request: RematchRequest) -> RematchResponse:
    player = call.require_player()
    key = idempotency_key(player, request.command_id, "Rematch")
    finished = (await load_readable(backend, call, request.game_id)).head
    require_rematch_possible(finished, player)
    game_id = rematch_id(finished.id)

    async def decide_rematch(existing: TableState | None) -> Commit:
        if existing:
            raise AlreadyCreated
        return await _create(backend, player, finished)

    try:
        result = await backend.games.execute(game_id, decide_rematch, key)
    except AlreadyCreated:
        return await _existing(backend, call, game_id)
    return await respond(backend, call, result, RematchResponse())


async def _create(backend: Backend, player: str, finished: TableState) -> Commit:
    require_player_tables(backend)
    for seat, occupant in enumerate(finished.seating.seats):
        player_id = occupant and occupant.player_id
        if player_id and not await backend.store.profiles.read(player_id):
            message = text(
                "The player of seat {seat} was deleted; create a new game instead.", seat=seat
            )
            raise NotNow("PLAYER_DELETED", message, seat=seat)
    commit = rematch(
        finished, backend.randomness.seed(rematch_id(finished.id)), backend.clock.now()
    )
    if scenario := finished.config.created.scenario:
        if commit.after.seat_for(player) is None:
            raise NotNow(
                "NOT_ALLOWED", text("A campaign game is played again by its first seat only.")
            )
        await require_unlocked(backend.read_models, player, finished.config.game_type, scenario)
    await reserve_room(backend, player, commit.after.id)
    return commit


async def _existing(backend: Backend, call: Call, game_id: str) -> RematchResponse:
    cached = await load_readable(backend, call, game_id)
    table = cached.head
    await backend.store.events.wait_for_replicas(game_id)  # its creation may be unconfirmed
    game = await render_game(backend, call, cached, table, table.sight_of(call.player_id))
    partition = backend.store.keys.partition_of(game_id)
    token = freshness_token(partition, (await backend.store.feeds.head(partition)).position)
    return RematchResponse(game=game, freshness_token=token)
