"""What the calls that create a game share: reading its terms, and checking its host."""

from collections.abc import MutableSequence
from hashlib import sha256
from typing import Any

from google.protobuf.duration_pb2 import Duration

from rapsheet.domain.chain import frame
from rapsheet.domain.messages import by_url, unpack_strictly
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import Exhausted, Forbidden, Invalid
from rapsheet.domain.table.lobby.terms import MAX_MILLIS, MIN_MILLIS, Terms
from rapsheet.service.api.writes import canonical_bytes
from rapsheet.service.backend import Backend
from rapsheet.service.core.randomness import ID_BYTES
from rapsheet.service.locales import text
from rapsheet.service.log.event_store import IdempotencyKey
from rapsheet.v1.admin_service_pb2 import ArrangeGameRequest
from rapsheet.v1.game_service_pb2 import CreateGameRequest

TIMEOUT_MILLIS = range(MIN_MILLIS, MAX_MILLIS + 1)

Request = CreateGameRequest | ArrangeGameRequest


def correct_names(backend: Backend, request: Request) -> None:
    """Gives the request's names their exact spelling, so that all spellings are one command.

    An unknown name stays: a retry is answered even by a replica that lacks it.
    """
    if (game_type := match_name(request.game_type, backend.catalog.names)) is None:
        return
    newest = backend.catalog.newest(game_type)
    scenarios = [each.id for each in newest.rules.scenarios(newest.default_content.message)]
    contents = backend.content.names(game_type)
    request.game_type = game_type
    request.content = match_name(request.content, contents) or request.content.strip()
    request.scenario = match_name(request.scenario, scenarios) or request.scenario.strip()
    if request.clock.bot:
        request.clock.bot = exact_bot(backend, request.clock.bot.strip())


def exact_bot(backend: Backend, typed: str) -> str:
    return match_name(typed, backend.catalog.bot_names) or typed


def drop_surplus_seats(backend: Backend, seats: MutableSequence[Any]) -> None:
    """Cuts the list to one seat more than any game has: it is still refused, but cheaply."""
    del seats[max(each.rules.max_seats for each in backend.catalog.game_types) + 1 :]


def fingerprint_fields(request: Request) -> list[bytes | str | int]:
    """The terms that a retry must repeat. Stored fingerprints depend on this order."""
    options, timeout = canonical_bytes(request.options), timeout_millis(request.move_timeout)
    first = request.game_type, request.seat_count, options, request.private
    fields: list[bytes | str | int] = [*first, timeout, request.content, request.scenario]
    # Each of the rest counts only when it is set, as in the fingerprints that are stored.
    if request.HasField("clock"):
        fields += "clock", request.clock.SerializeToString(deterministic=True)
    switches = "allow_autopilot", "allow_takebacks", "rated", "allow_agreements"
    fields += [name for name in switches if getattr(request, name, False)]
    return fields


def new_game_id(idempotency: IdempotencyKey) -> str:
    """The same caller and command id give the same game id, which makes creating safe to retry."""
    return sha256(frame(b"game", idempotency.key)).digest()[:ID_BYTES].hex()


def read_terms(backend: Backend, request: Request) -> Terms:
    rules = backend.catalog.newest(request.game_type).rules
    options = None
    if request.options.type_url or request.options.value:
        what = f"the options message of {rules.title}"
        options = unpack_strictly(request.options, by_url([rules.options_type]), what)
    content = backend.content.get(rules.name, request.content)
    return Terms(
        seat_count=request.seat_count,
        options=options,
        content=content,
        scenario=request.scenario,
        private=request.private,
        move_timeout_millis=timeout_millis(request.move_timeout),
        clock=request.clock if request.HasField("clock") else None,
        allow_autopilot=request.allow_autopilot,
        allow_takebacks=request.allow_takebacks,
        rated=request.rated,
        allow_agreements=isinstance(request, ArrangeGameRequest) and request.allow_agreements,
    )


def timeout_millis(timeout: Duration, field: str = "move_timeout") -> int:
    nanos = timeout.seconds * 10**9 + timeout.nanos
    if nanos and nanos // 10**6 not in TIMEOUT_MILLIS:
        message = text("Set {field} from 0.1 s to 30 days, or leave it out.", field=field)
        raise Invalid("BAD_TIMEOUT", message)
    return nanos // 10**6


def require_player_tables(backend: Backend) -> None:
    if not backend.settings.player_tables:
        message = text("Players create no games here; the site arranges them.")
        raise Forbidden("PLAYER_TABLES_DISABLED", message)


async def reserve_room(backend: Backend, host: str, game_id: str) -> None:
    """Counts the game against the player's quota. Call it after all other checks."""
    backend.monitor.require_room()
    limit = backend.settings.max_open_games
    if not await backend.quota.reserve(host, game_id, limit):
        message = text(
            "You host {limit} unfinished games; finish or cancel one first.", limit=limit
        )
        raise Exhausted("TOO_MANY_GAMES", message)
