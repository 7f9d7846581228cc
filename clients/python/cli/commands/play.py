"""`rapsheet play`: a game in the terminal, against bots or people."""

import shlex
import sys
from contextlib import suppress
from typing import Annotated, NamedTuple

import typer

from rapsheet.client import AsyncClient, Game, GameTypeInfo, Invalid, NotFound, NotNow
from rapsheet.client.cli import session, terms
from rapsheet.client.cli.arguments import (
    MAX_TIMEOUT,
    duration_option,
    match_name,
    read_options,
    split_names,
)
from rapsheet.client.cli.console.lists import next_scenario, show_reservations
from rapsheet.client.cli.console.player import TerminalPlayer, default_bot
from rapsheet.client.cli.console.screen import Screen, new_console
from rapsheet.client.cli.options import LanguageOption
from rapsheet.client.locales import text
from rapsheet.client.wire.connection import DEFAULT_SERVER
from rapsheet.client.wire.pasted import parse_game
from rapsheet.domain.names import GAME_LINK
from rapsheet.domain.phrases import either, joined
from rapsheet.domain.refusal import quote
from rapsheet.support.terminal import LANGUAGE, fail, worded
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN, Clock


class NewGameOptions(NamedTuple):
    """The arguments that describe a new game."""

    game_type: str = ""
    bots: str | None = None
    people: int = 0
    campaign: bool = False
    scenario: str = ""
    private: bool = False
    move_timeout: float | None = None
    options: str | None = None
    content: str = ""
    clock: Clock | None = None
    allow_autopilot: bool = False
    allow_takebacks: bool = False
    rated: bool = False


def register(app: typer.Typer) -> None:
    app.command()(play)


def play(
    game_type: Annotated[str, typer.Argument(help="The game, such as chase or duel.")] = "",
    bots: Annotated[
        str | None, typer.Option(help="Opponents, such as strong,random. Default: one greedy bot.")
    ] = None,
    people: Annotated[int, typer.Option(min=0, max=99, help="Seats for other people.")] = 0,
    campaign: Annotated[bool, typer.Option("--campaign", help="Play your next scenario.")] = False,
    scenario: Annotated[str, typer.Option(metavar="ID", help="Play this scenario.")] = "",
    private: Annotated[bool, typer.Option("--private", help="Admit only by invitation.")] = False,
    move_timeout: Annotated[
        float | None,
        duration_option("The time for each decision, such as 90 or 2m.", 0, MAX_TIMEOUT),
    ] = None,
    per_turn: terms.PerTurnOption = None,
    bank: terms.BankOption = None,
    increment: terms.IncrementOption = None,
    on_expiry: terms.OnExpiryOption = "",
    allow_autopilot: terms.AutopilotOption = False,
    allow_takebacks: terms.TakebacksOption = False,
    rated: terms.RatedOption = False,
    find: Annotated[
        bool, typer.Option("--find", help="Quick match: wait for others who seek the same terms.")
    ] = False,
    bot_after: Annotated[
        float | None, duration_option("With --find: let bots fill in after this.", 0, MAX_TIMEOUT)
    ] = None,
    options: Annotated[str | None, typer.Option(metavar="JSON", help="The game's options.")] = None,
    content: Annotated[str, typer.Option(metavar="NAME", help="A board or mix.")] = "",
    join: Annotated[
        str, typer.Option(metavar="GAME_ID", help="Join or rejoin a game, by id or link.")
    ] = "",
    rematch: Annotated[
        str, typer.Option(metavar="GAME_ID", help="Play a finished game's players again.")
    ] = "",
    decline: Annotated[
        str, typer.Option(metavar="GAME_ID", help="Turn down a seat that is reserved for you.")
    ] = "",
    invite: Annotated[str, typer.Option(metavar="CODE", help="A private game's code.")] = "",
    name: session.NameOption = session.DEFAULT_NAME,
    server: session.ServerOption = DEFAULT_SERVER,
    tls: session.TlsOption = False,
    token: session.TokenOption = "",
    language: LanguageOption = "",
) -> None:
    """Play in the terminal: against bots, against people, or a solo campaign."""
    if GAME_LINK.search(game_type) and not join:
        game_type, join = "", game_type
    new = NewGameOptions(
        game_type.strip(),
        bots,
        people,
        campaign,
        scenario,
        private,
        move_timeout,
        options,
        content,
        terms.read_clock(per_turn, bank, increment, on_expiry),
        allow_autopilot,
        allow_takebacks,
        rated,
    )
    login = session.Login(server, tls, name, token)
    if decline and (join or rematch or find or new != NewGameOptions()):
        fail(text("--decline only turns a seat down; leave out the rest."))
    if join and new != NewGameOptions():
        fail(text("--join takes the game as it is; leave out what describes a new one."))
    if rematch and (join or new != NewGameOptions()):
        fail(text("--rematch keeps the game's terms; leave out what describes another."))
    if (campaign or scenario) and (bots or people):
        fail(text("A scenario has its own opponents; leave out --bots and --people."))
    sought = NewGameOptions(new.game_type, people=people, clock=new.clock, rated=rated)
    if find and (join or rematch or new != sought):
        fail(text("--find takes a game, --people, a clock, --rated and --bot-after."))
    if bot_after is not None and not find:
        fail(text("--bot-after is for --find."))
    if rated and not new.clock:
        fail(text("A rated game needs a clock: add --bank or --per-turn."))
    if rated and not find and (bots or not people):
        fail(text("A rated game is between people: give --find or --people, and no --bots."))

    async def work(client: AsyncClient) -> None:
        if decline:
            await _decline(client, decline)
            return
        game_id = (await client.rematch(rematch)).id if rematch else join
        if game_id:
            game = await _join(client, game_id, invite)
        else:
            game = await (_find(client, new, bot_after) if find else _create(client, new))
        await _play_game(client, game, login)

    session.run(login, work, create_guest=not decline, joining=bool(join or rematch))


async def _decline(client: AsyncClient, game_id: str) -> None:
    """Takes the id of the reserved game, or that of the game whose rematch it is."""
    game = await client.get_game(game_id)
    await client.decline_seat(game.rematch_id or game.id)
    new_console().print(worded(text("You have declined, and the game is off.")))


async def _join(client: AsyncClient, game_id: str, invite: str) -> Game:
    try:
        if (game := await client.get_game(game_id)).your_seat is not None:
            return game
    except NotFound:
        if not (invite or parse_game(game_id).invite_code):
            raise
    return await client.join_game(game_id, invite_code=invite)


async def _describe(client: AsyncClient, new: NewGameOptions) -> GameTypeInfo:
    game_types = (await client.get_server_info()).game_types
    if not new.game_type:
        await show_reservations(client)
        choices = either(game_types)
        raise Invalid(
            "NO_GAME_TYPE",
            text("Say what to play ({choices}), or --join GAME_ID.", choices=choices),
        )
    if (name := match_name(new.game_type, game_types)) not in game_types:
        message = text(
            "No game {name} can be started here; choose from {choices}.",
            name=quote(name),
            choices=", ".join(game_types),
        )
        raise Invalid("UNKNOWN_GAME_TYPE", message)
    return await client.describe_game_type(name)


async def _find(client: AsyncClient, new: NewGameOptions, bot_after: float | None) -> Game:
    info = await _describe(client, new)
    Screen(info).say(
        text("Looking for a game of {title}. Ctrl-C gives up.", title=info.title), "dim"
    )
    seat_count = new.people and 1 + new.people
    return await client.find_game(
        info.game_type, seat_count, clock=new.clock, rated=new.rated, bot_after=bot_after
    )


async def _create(client: AsyncClient, new: NewGameOptions) -> Game:
    info = await _describe(client, new)
    scenario = match_name(new.scenario, [each.id for each in info.scenarios])
    if new.campaign and not scenario:
        scenario = await next_scenario(client, info)
    bots = split_names(new.bots or "", info.bots)
    if not (bots or scenario or new.rated):
        bots = [default_bot(info.bots)] * (info.min_seats - 1 - new.people)
    # Checked first, so that a typo leaves no empty table behind on the server.
    for bot in set(bots) - set(info.bots):
        raise Invalid(
            "UNKNOWN_BOT",
            text(
                "No bot {bot}; choose from {choices}.", bot=quote(bot), choices=", ".join(info.bots)
            ),
        )
    if (seat_count := 1 + new.people + len(bots)) > info.max_seats:
        message = text(
            "{title} has at most {most} seats, and that makes {seats}.",
            title=info.title,
            most=info.max_seats,
            seats=seat_count,
        )
        raise Invalid("BAD_SEAT_COUNT", message)
    game = await client.create_game(
        info.game_type,
        0 if scenario else seat_count,
        options=None if new.options is None else read_options(type(info.options), new.options),
        move_timeout=new.move_timeout,
        clock=new.clock,
        allow_autopilot=new.allow_autopilot,
        allow_takebacks=new.allow_takebacks,
        rated=new.rated,
        private=new.private,
        content=match_name(new.content, info.content_names),
        scenario=scenario,
    )
    game = await client.join_game(game.id)
    for bot in bots:
        game = await client.add_bot(game.id, bot)
    return game


async def _play_game(client: AsyncClient, game: Game, login: session.Login) -> None:
    info = await client.describe_game_type(game_id=game.id)
    screen = Screen(info, await client.get_server_clock())
    screen.say(text("{title}, game {id}", title=screen.info.title, id=game.id), "bold")
    for each in screen.info.scenarios:
        if each.id == game.scenario:
            screen.say(each.title, "bold")
            screen.say_named(game, each.story)
            screen.say_named(game, text("Objective: {objective}", objective=each.objective))
    if game.status != GAME_STATUS_OPEN:
        screen.show_seats(game)
    elif game.host:  # an arranged game has no host, and no free seat to invite anyone to
        anyone = login._replace(name=session.DEFAULT_NAME)
        invitation = _command(anyone, "--join", game.id)
        code = f" --invite {shlex.quote(game.invite_code)}" * game.private
        screen.say(text("Others join with: {command} --name NAME", command=invitation + code))
    is_host = game.host == (await client.get_player()).player_id
    player, unfinished = TerminalPlayer(client, screen, game, is_host), True
    try:
        unfinished = await player.play()
    except NotFound as refusal:
        if not game.private:
            raise
        unfinished = False
        message = text(
            "This private game is no longer shown to you: your seat may have been given away."
        )
        raise NotFound(refusal.reason, message) from None
    finally:
        if unfinished:
            screen.say()
            screen.say(_way_back(player.game, login))
    if not unfinished and game.rated:
        await show_rating_changes(client, screen, game.id)
    if not unfinished and sys.stdout.isatty():  # for a script, the result stays the last line
        await _offer_rematch(client, screen, game.id, login)


def _way_back(game: Game, login: session.Login) -> str:
    if game.rematch_of and game.status == GAME_STATUS_OPEN:
        command = _command(login, "--rematch", game.rematch_of)
        return text(
            "The offer may end while you are away. Renew it with: {command}", command=command
        )
    command = _command(login, "--join", game.id)
    return text("Your seat is kept. Go back to it with: {command}", command=command)


async def _offer_rematch(
    client: AsyncClient, screen: Screen, game_id: str, login: session.Login
) -> None:
    with suppress(NotFound):  # a private game that the player has left
        game = await client.get_game(game_id)
        played = game.finished and game.view is not None and game.your_seat is not None
        info = await client.get_server_info()
        if played and game.game_type in info.game_types and not info.player_tables_disabled:
            command = _command(login, "--rematch", game.id)
            join = text("A rematch has been asked for. Join it with: {command}", command=command)
            screen.say(
                join
                if game.rematch_id and not (await client.get_game(game.rematch_id)).finished
                else text("Play a rematch with: {command}", command=command),
                "dim",
            )


def _command(login: session.Login, *arguments: str) -> str:
    """A `rapsheet play` command for the same server, language and name."""
    server = ",".join(map(str, login.addresses))
    command = ["rapsheet", "play", *arguments]
    command += ["--server", server] * (server != DEFAULT_SERVER) + ["--tls"] * login.tls
    command += ["--language", LANGUAGE.get()] * bool(LANGUAGE.get())
    command += ["--name", login.name] * (login.name != session.DEFAULT_NAME)
    return shlex.join(command)


async def show_rating_changes(client: AsyncClient, screen: Screen, game_id: str) -> None:
    with suppress(NotNow):  # the others play on, or the ledger is behind
        rated, game = await client.get_rating_changes(game_id), await client.get_game(game_id)
        if rated is None:
            screen.say(text("This game does not count for the ratings."))
            return
        for change in rated.changes:
            before, after = change.before.ordinal, change.after.ordinal
            note = text(", provisional") if change.after.provisional else ""
            rating = joined("", [f"{after:.2f} ({after - before:+.2f})", note])
            screen.say_named(
                game, text("Seat {seat} is now rated {rating}.", seat=change.seat, rating=rating)
            )
