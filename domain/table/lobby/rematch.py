"""Sets up the rematch of a finished game: an arranged game with the same terms and players."""

from collections import Counter
from collections.abc import Mapping, Sequence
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
from rapsheet.domain.table.lobby.declining import is_offer
from rapsheet.domain.table.lobby.terms import recorded_terms
from rapsheet.domain.table.recorder import Commit
from rapsheet.domain.table.state import TableState
from rapsheet.v1.table_pb2 import Arrange, SeatHolder

MAX_OFFERS = 5  # for one game
MAX_DECLINES = 2  # after so many by one player, only that player can make another offer
SHORTEST_OFFER_MILLIS, UNTIMED_OFFER_MILLIS, DAY_MILLIS = 60_000, 3_600_000, 86_400_000
LONGEST_OFFER_MILLIS = 7 * DAY_MILLIS


def rematch_id(game_id: str, number: int = 0) -> str:
    """Derives an offer's id from the game's, so that all who ask get the same new game.

    `number` counts the earlier offers, which have lapsed.
    """
    parts = b"rematch", game_id.encode(), *[str(number).encode()] * bool(number)
    return sha256(frame(*parts)).hexdigest()[: len(game_id)]


def has_lapsed(offer: TableState) -> bool:
    """Whether it has ended without a start, for whatever reason."""
    return offer.finished and offer.state is None


def needs_presence(table: TableState) -> bool:
    """Whether it is an offer that ends when a seated player leaves the site."""
    return is_offer(table) and is_live(table)


def is_live(table: TableState) -> bool:
    """Whether players are expected at the table. Those who have a day or more a turn are not."""
    return _offer_millis(table) < DAY_MILLIS


def _offer_millis(table: TableState) -> int:
    """An offer stands for as long as a first turn may take, within bounds."""
    turn = table.config.created.move_timeout_millis or UNTIMED_OFFER_MILLIS
    if clock := table.clock:
        turn = clock.per_turn.ToMilliseconds() + clock.bank.ToMilliseconds()
    return min(max(turn, SHORTEST_OFFER_MILLIS), LONGEST_OFFER_MILLIS)


def require_offer_left(lapsed: Sequence[TableState], actor: str) -> None:
    """Keeps a player from pestering the others with offers."""
    seats = [each for offer in lapsed for each in offer.seating.seats if each]
    declines = Counter(each.player_id for each in seats if each.declined)
    if declines[actor] < MAX_DECLINES <= max(declines.values(), default=0):
        message = text("The rematch was declined twice; only that player can offer another.")
        raise NotNow("REMATCH_DECLINED", message)
    if len(lapsed) >= MAX_OFFERS:
        message = text(
            "A rematch was offered {count} times; create a new game instead.", count=MAX_OFFERS
        )
        raise NotNow("TOO_MANY_OFFERS", message)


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
    number: int = 0,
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
    rated = terms.rated and not any(each.bot for each in holders)  # an admin may have seated a bot
    terms = terms._replace(
        seat_count=len(holders), rematch_of=table.id, rated=rated, quick_match=False
    )
    command = Arrange(
        seats=holders[:1] if terms.scenario else [holders[-1], *holders[:-1]],
        join_timeout_millis=_offer_millis(table),
    )
    old, game_id = table.config.game_type, rematch_id(table.id, number)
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
