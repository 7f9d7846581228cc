"""Sets up the rematch of a finished game: an arranged game with the same terms and players."""

from collections.abc import Mapping
from hashlib import sha256

from google.protobuf.json_format import MessageToDict, ParseDict, ParseError
from google.protobuf.message import Message

from rapsheet.domain.catalog import Content, GameType
from rapsheet.domain.chain import frame
from rapsheet.domain.locales import text
from rapsheet.domain.refusal import Invalid, NotNow, quote
from rapsheet.domain.rules import Setup
from rapsheet.domain.table.guards import require_seat
from rapsheet.domain.table.lobby.create import arrange
from rapsheet.domain.table.lobby.terms import recorded_terms
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.v1.table_pb2 import Arrange, SeatHolder


def rematch_id(game_id: str) -> str:
    """Derives the rematch's id from the game's, so that all who ask get the same new game."""
    return sha256(frame(b"rematch", game_id.encode())).hexdigest()[: len(game_id)]


def require_rematch_possible(table: TableState, actor: str) -> None:
    require_seat(table, actor)
    if not table.finished:
        raise NotNow("NOT_FINISHED", text("Ask for a rematch once this game is over."))
    if table.state is None:
        raise NotNow(
            "NOT_STARTED", text("This game never started, so it has no rematch; create one.")
        )


def rematch(
    table: TableState,
    seed: bytes,
    now: int,
    newest: GameType | None = None,
    contents: Mapping[str, Content] | None = None,
) -> Commit:
    """Arranges the rematch. Players move on by one seat, except in a scenario.

    It is played by the `newest` rules, whose `contents` are the built-in ones unless given.
    """
    holders = [
        SeatHolder(bot=each.bot) if each.bot else SeatHolder(player_id=each.player_id)
        for each in table.seating.seats
        if each
    ]
    terms = recorded_terms(table.config, table.seating.terms)
    # Drop a quick match's short join timeout: players need longer to agree on a rematch.
    join_timeout = 0 if terms.quick_match else table.seating.join_timeout_millis
    rated = terms.rated and not any(each.bot for each in holders)  # an admin may have seated a bot
    terms = terms._replace(
        seat_count=len(holders), rematch_of=table.id, rated=rated, quick_match=False
    )
    command = Arrange(
        seats=holders[:1] if terms.scenario else [holders[-1], *holders[:-1]],
        join_timeout_millis=join_timeout,
    )
    old, game_id = table.config.game_type, rematch_id(table.id)
    if newest is None or newest is old:
        return arrange(old, game_id, terms, command, seed, now)
    try:
        terms = terms._replace(
            options=None if terms.scenario else _chosen_options(table, newest),
            content=_chosen_content(table, contents or newest.builtin_content),
        )
        return arrange(newest, game_id, terms, command, seed, now)
    except Invalid as refusal:
        message = text(
            "The rules have changed and no longer take this game's terms; create a new game. {why}",
            why=refusal.message,
        )
        raise NotNow("RULES_CHANGED", message) from None


def _chosen_options(table: TableState, newest: GameType) -> Message:
    """The options that differed from the old defaults, carried over by their names.

    The others take the new defaults, since a fix may be just such a change.
    """
    rules, created = table.rules, table.config.created
    blank = Setup(created.seat_count, rules.options_type(), table.config.content)
    defaults, played = (
        MessageToDict(each, preserving_proto_field_name=True)
        for each in (rules.complete_options(blank), table.config.options)
    )
    options = newest.rules.options_type()
    for name, value in played.items():
        try:
            if value != defaults.get(name):
                ParseDict({name: value}, options)
        except ParseError:
            raise Invalid("BAD_OPTIONS", _gone(name)) from None
    return options


def _chosen_content(table: TableState, contents: Mapping[str, Content]) -> Content | None:
    """The content of the same name. None if the game had the default."""
    pinned = table.config.created.content
    if pinned == table.config.game_type.default_content.pinned:
        return None
    if pinned.name not in contents:
        raise Invalid("UNKNOWN_CONTENT", _gone(pinned.name))
    return contents[pinned.name]


def _gone(name: str) -> str:
    return text("{name} is no longer offered as it was.", name=quote(name))
