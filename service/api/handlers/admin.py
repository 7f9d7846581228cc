"""The calls by which a site's own backend finds players, arranges games and moderates them."""

from collections.abc import Mapping
from functools import partial

from rapsheet.domain.refusal import Invalid
from rapsheet.domain.table.decide import decide
from rapsheet.domain.table.lobby.create import arrange
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import SERVER, TableState
from rapsheet.service.api import terms
from rapsheet.service.api.access import admin_action, readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.validation import (
    banned_player,
    checked_game_id,
    checked_player_id,
    checked_subject,
    missing,
    no_such_player,
)
from rapsheet.service.api.writes import execute_command, idempotency_key, respond
from rapsheet.service.backend import Backend
from rapsheet.service.core.errors import checked_text
from rapsheet.service.players.tokens import Scope
from rapsheet.service.readmodels.reader import require_unlocked
from rapsheet.v1 import admin_service_pb2 as pb
from rapsheet.v1.table_pb2 import Arrange, Label, ReplaceSeat, SeatHolder, Void

MAX_NOTE_LENGTH = 200


async def find_player(call: Call, request: pb.FindPlayerRequest) -> pb.FindPlayerResponse:
    call.require_admin()
    player_id = await call.backend.outside_players.find(checked_subject(request.subject))
    if not player_id or not (profile := await call.backend.profiles.read(player_id)):
        raise no_such_player("That subject has no player: it has not called, or was deleted.")
    return pb.FindPlayerResponse(player_id=player_id, display_name=profile.display_name)


async def arrange_game(call: Call, request: pb.ArrangeGameRequest) -> pb.ArrangeGameResponse:
    with admin_action(call, Scope.ARRANGE, "ArrangeGame") as logged:
        _correct_spelling(call.backend, request)
        # All admins share their command ids, so that a retry may come with another token.
        key = idempotency_key("admin arranging", request.command_id, *_fingerprint_fields(request))
        game_id = logged["game_id"] = call.backend.randomness.game_id(terms.new_game_id(key))

        async def decide_arrangement(_: TableState | None) -> Commit:
            return await _decide(call, game_id, request)

        result = await call.execute(game_id, decide_arrangement, key)
    return await respond(call, result, pb.ArrangeGameResponse())


async def _decide(call: Call, game_id: str, request: pb.ArrangeGameRequest) -> Commit:
    """Creates the subjects' players last, so that a refused call creates none."""
    backend, game_type = call.backend, call.offered_game_type(request.game_type)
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
        if each.player_id and not await backend.profiles.read(each.player_id):
            raise no_such_player(f"There is no player with the id in seat {seat}.", seat=seat)
        if each.player_id and await backend.bans.of_player(each.player_id):
            raise banned_player(seat)
        if each.subject and await backend.bans.of_subject(outside.hash_of(each.subject)):
            raise banned_player(seat)
    if request.scenario:
        player_id = _command(request, ids).seats[0].player_id
        await require_unlocked(backend.read_models, player_id, game_type, request.scenario)
    backend.monitor.require_room()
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


async def void_game(call: Call, request: pb.VoidGameRequest) -> pb.VoidGameResponse:
    call.require_admin()
    with admin_action(call, Scope.MODERATE, "VoidGame", game_id=checked_game_id(request.game_id)):
        void = Void(note=checked_text(request.note, "note", MAX_NOTE_LENGTH))
        result = await execute_command(
            call, SERVER, request, void, partial(readable, call), needs_rules=False
        )
    return await respond(call, result, pb.VoidGameResponse())


async def replace_seat(call: Call, request: pb.ReplaceSeatRequest) -> pb.ReplaceSeatResponse:
    with admin_action(call, Scope.MODERATE, "ReplaceSeat") as logged:
        game_id = logged["game_id"] = checked_game_id(request.game_id)
        if not request.HasField("seat"):
            raise missing("seat")
        logged["seat"] = request.seat
        bot = terms.exact_bot(call.backend, request.bot.strip())
        command = ReplaceSeat(seat=request.seat, bot=bot)
        if request.player_id:
            command.player_id = logged["player_id"] = checked_player_id(request.player_id)

        async def decide_replacement(table: TableState | None) -> Commit:
            commit = decide(readable(call, table), SERVER, command, call.backend.clock.now())
            if command.player_id and not await call.backend.profiles.read(command.player_id):
                raise no_such_player()
            if command.player_id and await call.backend.bans.of_player(command.player_id):
                raise banned_player(command.seat)
            return commit

        fields = ReplaceSeat.DESCRIPTOR.full_name, command.seat, command.player_id, command.bot
        key = idempotency_key(SERVER, request.command_id, *fields)
        result = await call.execute(game_id, decide_replacement, key)
    return await respond(call, result, pb.ReplaceSeatResponse())
