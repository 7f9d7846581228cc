"""The calls about a player's identity, and the export of all that is held about them."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from itertools import product
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.timestamp_pb2 import Timestamp

from rapsheet.domain.audit.export import json_line, readable_form
from rapsheet.domain.refusal import Forbidden, Invalid, RulesMissing
from rapsheet.domain.table.entry import read_entry, redact
from rapsheet.domain.table.show.games import summarise, takes_part
from rapsheet.domain.table.state import TableState
from rapsheet.projections import campaign, games, records
from rapsheet.service.api.access import acting_on_player
from rapsheet.service.api.call import Call
from rapsheet.service.api.handlers.queries import ratings_of
from rapsheet.service.api.streams import Stream
from rapsheet.service.api.validation import no_such_player
from rapsheet.service.backend import Backend
from rapsheet.service.games.cache import CachedGame
from rapsheet.service.games.history import table_at
from rapsheet.service.locales import text
from rapsheet.service.players.ban import in_force
from rapsheet.service.players.profiles import Profile
from rapsheet.service.players.tokens import deleted
from rapsheet.service.readmodels.reader import campaign_progress
from rapsheet.v1 import player_service_pb2 as pb
from rapsheet.v1.table_pb2 import SeatReplaced

MESSAGE_CHARACTERS = 64 * 1024  # a message ends with the line that takes it past this

Line = dict[str, Any]


async def create_player(call: Call, request: pb.CreatePlayerRequest) -> pb.CreatePlayerResponse:
    backend = call.backend
    if not backend.settings.guests:
        raise Forbidden("GUESTS_DISABLED", text("This server has no guests; use its own sign-in."))
    name = backend.display_names.checked(request.display_name)
    call.limits.guests.spend(call.address)
    backend.monitor.require_room()
    player_id = backend.randomness.new_id()
    token, expires = backend.authenticator.guest_token(player_id)
    await backend.profiles.create_guest(player_id, name, expires)
    return pb.CreatePlayerResponse(
        player_id=player_id, token=token, expire_time=Timestamp(seconds=expires)
    )


async def get_player(call: Call, request: pb.GetPlayerRequest) -> pb.GetPlayerResponse:
    player_id = call.require_player()
    if (profile := await call.backend.profiles.read(player_id)) is None:
        raise deleted()
    ban = in_force(profile.standing.ban, call.backend.clock.now())
    return pb.GetPlayerResponse(
        player_id=player_id,
        display_name=profile.display_name,
        has_recovery_code=bool(profile.recovery),
        has_sign_in=bool(profile.link),
        ban=ban.shown() if ban else None,
        name_held=bool(profile.name_held),
    )


async def refresh_token(call: Call, request: pb.RefreshTokenRequest) -> pb.RefreshTokenResponse:
    player_id = call.require_player()
    if not call.identity.renewable:
        message = text("Only guest tokens are renewed here; ask your own sign-in.")
        raise Forbidden("NOT_A_GUEST", message)
    token, expires = call.backend.authenticator.guest_token(player_id, call.identity.issued)
    # The old token may outlast the new one, and a stored profile may lack its time.
    await call.backend.guests.extend(player_id, max(expires, int(call.identity.expires)))
    return pb.RefreshTokenResponse(token=token, expire_time=Timestamp(seconds=expires))


async def delete_player(call: Call, request: pb.DeletePlayerRequest) -> pb.DeletePlayerResponse:
    with acting_on_player(call, "DeletePlayer", request.player_id) as player_id:
        await call.backend.erasures.erase(player_id)
        await call.backend.deleted_players.unseat_now(player_id)
    return pb.DeletePlayerResponse()


async def update_player(call: Call, request: pb.UpdatePlayerRequest) -> pb.UpdatePlayerResponse:
    profiles = call.backend.profiles
    with acting_on_player(call, "UpdatePlayer", request.player_id) as player_id:
        name = call.backend.display_names.checked(request.display_name)
        if (profile := await profiles.read(player_id)) is None:
            raise no_such_player()
        if profile.name_held and not call.identity.admin:
            raise _name_held()
        if profile.history.names and not call.identity.admin:
            message = text("Your name comes from your sign-in; change it there.")
            raise Forbidden("NOT_A_GUEST", message)
        if profile._replace(name=name).display_name != name:
            message = text("Names are public; leave the e-mail address out of display_name.")
            raise Invalid("MALFORMED", message, field="display_name")
        if not await (profiles.hold_name if call.identity.admin else profiles.rename)(
            player_id, name
        ):
            raise _name_held() if await profiles.read(player_id) else no_such_player()
    return pb.UpdatePlayerResponse(player_id=player_id, display_name=name)


def _name_held() -> Forbidden:
    return Forbidden("NAME_HELD", text("A moderator has set your name; ask them to release it."))


async def export_player(
    call: Call, request: pb.ExportPlayerRequest, stream: Stream
) -> AsyncGenerator[pb.ExportPlayerResponse, None]:
    with acting_on_player(call, "ExportPlayer", request.player_id) as player_id:
        if (profile := await call.backend.profiles.read(player_id)) is None:
            raise no_such_player()
    lines, size = [], 0
    async with aclosing(_lines(call, player_id, profile)) as source:
        async for line in source:
            lines.append(json_line(line))
            if (size := size + len(lines[-1])) >= MESSAGE_CHARACTERS:
                await call.backend.authenticator.confirm(call.identity)
                yield pb.ExportPlayerResponse(lines=lines)
                lines, size = [], 0
    yield pb.ExportPlayerResponse(lines=lines)


async def _lines(call: Call, player_id: str, profile: Profile) -> AsyncGenerator[Line, None]:
    yield {"format": "rapsheet-player", "format_version": 1, "player_id": player_id}
    yield {
        "profile": {
            "display_name": profile.name,
            "subject": profile.subject,
            "subject_hash": profile.link,
            "tokens": json.loads(profile.tokens or "null"),
        }
    }
    if profile.recovery or profile.transfers or profile.signed_out_at:
        yield {
            "account": {
                "has_recovery_code": bool(profile.recovery),
                "transfer_codes": len(call.backend.codes.open_transfers(profile)),
                "signed_out_at_millis": profile.standing.signed_out_at,
            }
        }
    if (ban := profile.standing.ban) or profile.name_held:
        shown = MessageToDict(ban.shown(), preserving_proto_field_name=True) if ban else None
        yield {"moderation": {"ban": shown, "name_held": bool(profile.name_held)}}
    for game_id, missed_at in (await call.backend.attendance.record_of(player_id)).misses.items():
        (time := Timestamp()).FromMilliseconds(missed_at)
        yield {"missed_match": {"game_id": game_id, "time": time.ToJsonString()}}
    await call.backend.read_models.caught_up(games.PROJECTION)
    async for line in _results(call.backend, player_id):
        yield line
    count = 0
    for lost_seat in (False, True):
        search = games.Search(player_id, player=player_id, lost_seat=lost_seat)
        async for game in call.backend.read_models.find_games(search, meter=call.meter):
            try:
                async for line in _game(call, player_id, game.id):
                    count += "game" in line
                    yield line
            except RulesMissing as missing:  # without them, the events cannot be shown
                if not lost_seat:
                    count += 1
                    summary = MessageToDict(game, preserving_proto_field_name=True)
                    yield {"game": summary, "events_missing": missing.message}
    yield {"end": {"games": count}}


async def _results(backend: Backend, player_id: str) -> AsyncIterator[Line]:
    tallies = await backend.read_models.caught_up(records.PROJECTION)
    game_types = await backend.read_models.game_types()
    for name, private in product(game_types, (False, True)):
        rows = [records.row(player_id, name, private, outcome) for outcome in records.OUTCOMES]
        if any(counts := await tallies.counters(rows)):
            outcomes = dict(zip(records.OUTCOMES, counts, strict=True))
            yield {"record": {"game_type": name, "private": private, **outcomes}}
    for rating in await ratings_of(backend, player_id, game_types):
        if rating.games:
            yield {"rating": MessageToDict(rating, preserving_proto_field_name=True)}
    attempts = await backend.read_models.caught_up(campaign.PROJECTION)
    for name in backend.catalog.names:
        for step in await campaign_progress(attempts, player_id, backend.catalog.newest(name)):
            if step.attempts:
                progress = {"attempts": step.attempts, "completed": step.completed}
                yield {"campaign": {"game_type": name, "scenario": step.scenario.id, **progress}}


async def _game(call: Call, player_id: str, game_id: str) -> AsyncIterator[Line]:
    """A game's summary and its events, with the secrets that the player may see.

    It ends where their seat was given away, unless they still take part.
    """
    game = await call.backend.games.load(game_id, call.meter)
    head = game.head
    held = await _before_losing_seat(call, game, player_id)
    if (table := head if takes_part(head, player_id) else held) is None:
        return
    yield {"game": MessageToDict(summarise(table), preserving_proto_field_name=True)}
    async for page in call.backend.events.pages(game_id, 1, table.version, meter=call.meter):
        for stored in page:
            entry = read_entry(stored.record, table.config.game_type.events)
            sight = table.sight_of(player_id)
            if held and entry.envelope.version <= held.version and not sight.everything:
                sight = held.sight_of(player_id)
            yield {"event": {"game_id": game_id, **readable_form(redact(entry, sight))}}


async def _before_losing_seat(call: Call, game: CachedGame, player_id: str) -> TableState | None:
    """The game as it was when the player last held their seat. None unless they have lost one."""
    head = game.head
    seats = [seat for seat, holder in head.seating.former_holders if holder == player_id]
    if not seats or head.seat_of(player_id) is not None:
        return None
    lost_at = 0
    async for page in call.backend.events.pages(game.id, 1, head.version, meter=call.meter):
        for stored in page:
            _, envelope, event = read_entry(stored.record, head.config.game_type.events)
            if isinstance(event, SeatReplaced) and event.seat in seats:
                lost_at = 0 if event.player_id == player_id else lost_at or envelope.version
    return await table_at(call.backend.events, game, lost_at - 1, call.meter)
