"""`rapsheet play`: a game in the terminal, against bots or people."""

import shlex
from typing import Annotated, NamedTuple

import typer

from rapsheet.client import AsyncClient, Game, Invalid, NotFound
from rapsheet.client.arguments import read_options, split_names
from rapsheet.client.connection import DEFAULT_SERVER
from rapsheet.client.console import session
from rapsheet.client.console.lists import next_scenario
from rapsheet.client.console.player import Player, usual_bot
from rapsheet.client.console.screen import Screen
from rapsheet.domain.refusal import quote
from rapsheet.terminal import USAGE_ERROR, fail
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN

LONGEST_MOVE_TIMEOUT = 30 * 24 * 3600


class Wish(NamedTuple):
    """The new game that was asked for."""

    game_type: str = ""
    bots: str | None = None
    people: int = 0
    campaign: bool = False
    scenario: str = ""
    private: bool = False
    move_timeout: float | None = None
    options: str | None = None
    content: str = ""


def register(app: typer.Typer) -> None:
    app.command()(play)


def play(
    game_type: Annotated[str, typer.Argument(help="Such as chase or duel.")] = "",
    bots: Annotated[
        str | None, typer.Option(help="Such as strong,random. Alone, you get a greedy one.")
    ] = None,
    people: Annotated[int, typer.Option(min=0, max=99, help="Seats to keep for others.")] = 0,
    campaign: Annotated[bool, typer.Option("--campaign", help="Play your next scenario.")] = False,
    scenario: Annotated[str, typer.Option(metavar="ID", help="Play this scenario.")] = "",
    private: Annotated[bool, typer.Option("--private", help="Admit only by invitation.")] = False,
    move_timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The time for each decision.")
    ] = None,
    options: Annotated[str | None, typer.Option(metavar="JSON", help="The game's options.")] = None,
    content: Annotated[str, typer.Option(metavar="NAME", help="A board or mix.")] = "",
    join: Annotated[str, typer.Option(metavar="GAME_ID", help="Join a game, or go back.")] = "",
    invite: Annotated[str, typer.Option(metavar="CODE", help="A private game's code.")] = "",
    name: session.NameOption = session.DEFAULT_NAME,
    server: session.ServerOption = DEFAULT_SERVER,
    tls: session.TlsOption = False,
    token: session.TokenOption = "",
) -> None:
    """Play in the terminal: against bots, against people, or a solo campaign."""
    wish = Wish(
        game_type.lower(), bots, people, campaign, scenario, private, move_timeout, options, content
    )
    login = session.Login(server, tls, name, token)
    if join and wish != Wish():
        fail("--join takes the game as it is; leave out what describes a new one.", USAGE_ERROR)
    if (campaign or scenario) and (bots or people):
        fail("A scenario has its own opponents; leave out --bots and --people.", USAGE_ERROR)
    if move_timeout is not None and not 0 <= move_timeout <= LONGEST_MOVE_TIMEOUT:
        fail("--move-timeout is a number of seconds, up to 30 days.", USAGE_ERROR)

    async def work(client: AsyncClient) -> None:
        game = await (_join(client, join, invite) if join else _create(client, wish))
        await _sit(client, game, login)

    session.run(login, work, enrol=True)


async def _join(client: AsyncClient, game_id: str, invite: str) -> Game:
    try:
        if (game := await client.get_game(game_id)).your_seat is not None:
            return game
    except NotFound:
        if not invite:
            raise
    return await client.join_game(game_id, invite_code=invite)


async def _create(client: AsyncClient, wish: Wish) -> Game:
    if not wish.game_type:
        choices = " or ".join((await client.get_server_info()).game_types)
        raise Invalid("NO_GAME_TYPE", f"Say what to play ({choices}), or --join GAME_ID.")
    info = await client.describe_game_type(wish.game_type)
    scenario = wish.scenario or (await next_scenario(client, info) if wish.campaign else "")
    bots = split_names(wish.bots or "")
    if not (bots or scenario):
        bots = [usual_bot(info.bots)] * (info.min_seats - 1 - wish.people)
    # Checked first, so that a slip leaves no empty table behind on the server.
    for bot in set(bots) - set(info.bots):
        raise Invalid("UNKNOWN_BOT", f"No bot {quote(bot)}; choose from {', '.join(info.bots)}.")
    if (seat_count := 1 + wish.people + len(bots)) > info.max_seats:
        message = f"{info.title} has at most {info.max_seats} seats, and that makes {seat_count}."
        raise Invalid("BAD_SEAT_COUNT", message)
    game = await client.create_game(
        wish.game_type,
        0 if scenario else seat_count,
        options=None if wish.options is None else read_options(type(info.options), wish.options),
        move_timeout=wish.move_timeout,
        private=wish.private,
        content=wish.content,
        scenario=scenario,
    )
    game = await client.join_game(game.id)
    for bot in bots:
        game = await client.add_bot(game.id, bot)
    return game


async def _sit(client: AsyncClient, game: Game, login: session.Login) -> None:
    screen = Screen(await client.describe_game_type(game_id=game.id))
    screen.say(f"{screen.info.title}, game {game.id}", "bold")
    for each in screen.info.scenarios:
        if each.id == game.scenario:
            screen.say(each.title, "bold")
            screen.tell(game, each.story)
            screen.tell(game, f"Objective: {each.objective}")
    command = ["rapsheet", "play", "--join", game.id]
    command += ["--server", login.server] * (login.server != DEFAULT_SERVER) + ["--tls"] * login.tls
    if game.status == GAME_STATUS_OPEN:
        invitation = command + ["--invite", game.invite_code] * game.private
        screen.say(f"Others join with: {shlex.join(invitation)} --name NAME")
    else:
        screen.show_seats(game)
    is_host = game.host == (await client.get_player()).player_id
    unfinished = True
    try:
        unfinished = await Player(client, screen, game, is_host).play()
    finally:
        if unfinished:
            command += ["--name", login.name] * (login.name != session.DEFAULT_NAME)
            screen.say()
            screen.say(f"Your seat is kept. Go back to it with: {shlex.join(command)}")
