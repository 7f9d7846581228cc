"""The calls by which a site's own backend finds its players and sets up their games."""

from collections.abc import Mapping

from rapsheet.domain.refusal import Invalid
from rapsheet.domain.table.lobby.create import arrange
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.service.api import terms
from rapsheet.service.api.admin_log import admin_action
from rapsheet.service.api.call import Call
from rapsheet.service.api.idempotency import idempotency_key
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.validation import (
    checked_player_id,
    checked_subject,
    missing,
    no_such_player,
    required,
)
from rapsheet.service.api.writes import respond
from rapsheet.service.backend import Backend
from rapsheet.service.players.scopes import Scope
from rapsheet.service.readmodels.campaign import require_unlocked
from rapsheet.v1 import admin_service_pb2 as pb
from rapsheet.v1.table_pb2 import Arrange, Label, SeatHolder


@rpc("FindPlayer")
async def find_player(
    backend: Backend, call: Call, request: pb.FindPlayerRequest
) -> pb.FindPlayerResponse:
    call.require_admin()
    player_id = await backend.outside_players.find(checked_subject(request.subject))
    if not player_id or not (profile := await backend.store.profiles.read(player_id)):
        raise no_such_player("That subject has no player: it has not called, or was deleted.")
    return pb.FindPlayerResponse(player_id=player_id, display_name=profile.display_name)


@rpc("ArrangeGame")
async def arrange_game(
    backend: Backend, call: Call, request: pb.ArrangeGameRequest
) -> pb.ArrangeGameResponse:
    with admin_action(call, Scope.ARRANGE, "ArrangeGame") as logged:
        _correct_spelling(backend, request)
        # All admins share their command ids, so that a retry may come with another token.
        key = idempotency_key("admin arranging", request.command_id, *_fingerprint_fields(request))
        game_id = logged["game_id"] = terms.new_game_id(key)

        async def decide_arrangement(_: TableState | None) -> Commit:
            return await _decide(backend, game_id, request)

        result = await backend.games.execute(game_id, decide_arrangement, key)
    return await respond(backend, call, result, pb.ArrangeGameResponse())


async def _decide(backend: Backend, game_id: str, request: pb.ArrangeGameRequest) -> Commit:
    """Subjects get their players only once nothing is left to refuse."""
    game_type = backend.catalog.newest(required(request.game_type, "game_type"))
    chosen, seed = terms.read_terms(backend, request), backend.randomness.seed(game_id)
    outside = backend.outside_players
    ids = {
        each.subject: await outside.find(each.subject) or backend.randomness.new_id()
        for each in request.seats
        if each.subject
    }

    def commit_with(player_ids: Mapping[str, str]) -> Commit:
        command = _command(request, player_ids)
        return arrange(game_type, game_id, chosen, command, seed, backend.clock.now())

    commit = commit_with(ids)
    for seat, each in enumerate(request.seats):
        if each.player_id and not await backend.store.profiles.read(each.player_id):
            raise no_such_player(f"There is no player with the id in seat {seat}.", seat=seat)
    if request.scenario:
        player_id = _command(request, ids).seats[0].player_id
        await require_unlocked(backend.read_models, player_id, game_type, request.scenario)
    backend.monitor.require_room()
    if chosen.clock:  # the clocks may start with this very commit
        await backend.outages.watch(game_id)
    registered = {subject: await outside.register(subject, ids[subject]) for subject in ids}
    return commit if registered == ids else commit_with(registered)


def _command(request: pb.ArrangeGameRequest, player_ids: Mapping[str, str]) -> Arrange:
    return Arrange(
        seats=[
            SeatHolder(bot=each.bot)
            if each.bot
            else SeatHolder(player_id=each.player_id or player_ids[each.subject])
            for each in request.seats
        ],
        labels=[Label(key=key, value=value) for key, value in sorted(request.labels.items())],
        join_timeout_millis=terms.timeout_millis(request.join_timeout, "join_timeout"),
        start=request.start,
    )


def _correct_spelling(backend: Backend, request: pb.ArrangeGameRequest) -> None:
    terms.correct_names(backend, request)
    if not request.seats:
        raise missing("seats")
    terms.drop_surplus_seats(backend, request.seats)
    for seat, each in enumerate(request.seats):
        if each.subject:
            each.subject = checked_subject(each.subject)
        elif each.player_id:
            each.player_id = checked_player_id(each.player_id)
        elif each.bot:
            each.bot = terms.exact_bot(backend, each.bot)
        else:
            message = f"Give seat {seat} a subject, a player_id or a bot."
            raise Invalid("MISSING_FIELD", message, field="seats")


def _fingerprint_fields(request: pb.ArrangeGameRequest) -> list[bytes | str | int]:
    join_timeout = terms.timeout_millis(request.join_timeout, "join_timeout")
    seats = [part for each in request.seats for part in (each.subject, each.player_id, each.bot)]
    labels = [part for label in sorted(request.labels.items()) for part in label]
    shared = terms.fingerprint_fields(request)
    return [*shared, request.start, join_timeout, len(request.seats), *seats, *labels]
