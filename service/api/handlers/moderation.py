"""The calls by which a moderator, or the host of a table, acts against a player."""

from contextlib import aclosing
from functools import partial

from rapsheet.domain.refusal import Invalid
from rapsheet.domain.table.state import SERVER
from rapsheet.service.api import cursors
from rapsheet.service.api.access import admin_action, readable
from rapsheet.service.api.call import Call
from rapsheet.service.api.handlers.admin import MAX_NOTE_LENGTH
from rapsheet.service.api.validation import (
    ID_FORM,
    checked_game_id,
    checked_player_id,
    checked_subject,
    clean_id,
    missing,
    no_such_player,
    required,
)
from rapsheet.service.api.writes import execute_command, player_command, respond
from rapsheet.service.core.errors import checked_text
from rapsheet.service.core.settings import DAY
from rapsheet.service.players.ban import Ban, in_force
from rapsheet.service.players.name_index import words_of
from rapsheet.service.players.profiles import Profile
from rapsheet.service.players.tokens import Scope
from rapsheet.service.players.visible_text import visible_form
from rapsheet.v1 import admin_service_pb2 as pb
from rapsheet.v1.game_service_pb2 import KickPlayerRequest, KickPlayerResponse
from rapsheet.v1.table_pb2 import ForfeitSeat, KickPlayer

LONGEST_BAN_SECONDS = 3653 * DAY


async def kick_player(call: Call, request: KickPlayerRequest) -> KickPlayerResponse:
    call.require_token()
    kick = KickPlayer(player_id=_player_named(request.player_id))
    if not call.identity.admin:
        return await player_command(call, request, kick, KickPlayerResponse())
    with admin_action(call, Scope.MODERATE, "KickPlayer", player_id=kick.player_id) as logged:
        logged["game_id"] = checked_game_id(request.game_id)
        result = await execute_command(call, SERVER, request, kick, partial(readable, call))
    return await respond(call, result, KickPlayerResponse())


async def forfeit_seat(call: Call, request: pb.ForfeitSeatRequest) -> pb.ForfeitSeatResponse:
    with admin_action(call, Scope.MODERATE, "ForfeitSeat") as logged:
        logged["game_id"] = checked_game_id(request.game_id)
        if not request.HasField("seat"):
            raise missing("seat")
        logged["seat"] = request.seat
        note = checked_text(request.note.strip(), "note", MAX_NOTE_LENGTH)
        forfeit = ForfeitSeat(seat=request.seat, note=note)
        result = await execute_command(call, SERVER, request, forfeit, partial(readable, call))
    return await respond(call, result, pb.ForfeitSeatResponse())


async def ban_player(call: Call, request: pb.BanPlayerRequest) -> pb.BanPlayerResponse:
    backend = call.backend
    with admin_action(call, Scope.MODERATE, "BanPlayer") as logged:
        player_id = logged["player_id"] = _player_named(request.player_id)
        if not visible_form(reason := request.reason.strip()):
            raise missing("reason")
        now, millis = backend.clock.now(), _ban_millis(request)
        ban = Ban(checked_text(reason, "reason", MAX_NOTE_LENGTH), now, millis and now + millis)
        logged["seconds"] = millis // 1000 or "unlimited"
        await backend.bans.ban(player_id, (await _profile(call, player_id)).link, ban)
        await backend.banned_players.unseat_now(player_id)
        return pb.BanPlayerResponse(player=await _shown_now(call, player_id))


def _ban_millis(request: pb.BanPlayerRequest) -> int:
    """0 for a ban without an end. A duration of 0 is refused, since it may be meant as none."""
    if not request.HasField("duration"):
        return 0
    millis = request.duration.seconds * 1000 + request.duration.nanos // 1_000_000
    if not 1000 <= millis <= LONGEST_BAN_SECONDS * 1000:
        message = "Set duration from a second to ten years, or leave it out for a ban with no end."
        raise Invalid("MALFORMED", message, field="duration")
    return millis


async def unban_player(call: Call, request: pb.UnbanPlayerRequest) -> pb.UnbanPlayerResponse:
    backend = call.backend
    with admin_action(call, Scope.MODERATE, "UnbanPlayer") as logged:
        if request.subject:
            link = backend.outside_players.hash_of(checked_subject(request.subject))
            player_id = await backend.profiles.subjects.player_id(link) or ""
            if not (player_id or await backend.bans.of_subject(link)):
                raise no_such_player("That subject has neither a player nor a ban.")
            logged["player_id"] = player_id
        else:
            player_id = logged["player_id"] = _player_named(request.player_id)
            link = (await _profile(call, player_id)).link
        await backend.bans.lift(player_id, link)
        return pb.UnbanPlayerResponse(
            player=await _shown_now(call, player_id) if player_id else None
        )


async def release_name(call: Call, request: pb.ReleaseNameRequest) -> pb.ReleaseNameResponse:
    with admin_action(call, Scope.MODERATE, "ReleaseName") as logged:
        player_id = logged["player_id"] = _player_named(request.player_id)
        await call.backend.profiles.release_name(player_id)
        return pb.ReleaseNameResponse(player=await _shown_now(call, player_id))


async def search_players(call: Call, request: pb.SearchPlayersRequest) -> pb.SearchPlayersResponse:
    backend, response = call.backend, pb.SearchPlayersResponse()
    with admin_action(call, Scope.MODERATE, "SearchPlayers"):
        if not (query := words_of(request.query)):
            raise missing("query")
        size, filters = cursors.page_size(request.page_size), f"players {query}"
        after = cursors.read_page_token(request.page_token, filters)
        typed_id = clean_id(request.query)
        if ID_FORM.fullmatch(typed_id) and (named := await backend.profiles.read(typed_id)):
            return pb.SearchPlayersResponse(players=[_shown(call, typed_id, named)])
        async with aclosing(backend.player_search.find(query, after, size + 1)) as found:
            async for sort_key, player_id, profile in found:
                if len(response.players) == size:
                    response.next_page_token = cursors.page_token(after, filters)
                    break
                response.players.append(_shown(call, player_id, profile))
                after = sort_key
        return response


async def _profile(call: Call, player_id: str) -> Profile:
    if (profile := await call.backend.profiles.read(player_id)) is None:
        raise no_such_player()
    return profile


async def _shown_now(call: Call, player_id: str) -> pb.PlayerProfile:
    return _shown(call, player_id, await _profile(call, player_id))


def _shown(call: Call, player_id: str, profile: Profile) -> pb.PlayerProfile:
    ban = in_force(profile.standing.ban, call.backend.clock.now())
    return pb.PlayerProfile(
        player_id=player_id,
        display_name=profile.display_name,
        subject=profile.subject,
        ban=ban.shown() if ban else None,
        name_held=bool(profile.name_held),
    )


def _player_named(typed: str) -> str:
    return checked_player_id(required(typed, "player_id"))
