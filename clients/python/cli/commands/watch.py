"""`rapsheet watch`: follows a game in the terminal."""

import asyncio
from typing import Annotated

import typer

from rapsheet.client import AsyncClient
from rapsheet.client.cli import session
from rapsheet.client.cli.console.lists import list_games, show_reservations
from rapsheet.client.cli.console.screen import RECAP_EVENTS, Screen
from rapsheet.client.cli.options import LanguageOption
from rapsheet.client.locales import text
from rapsheet.client.wire.connection import DEFAULT_SERVER
from rapsheet.v1.game_pb2 import GAME_STATUS_OPEN

DRAW_DELAY = 0.4  # seconds; so that a quick run of bot moves draws one board


def register(app: typer.Typer) -> None:
    app.command()(watch)


def watch(
    game_id: Annotated[
        str, typer.Argument(help="A game's id or link. Without it, lists games.")
    ] = "",
    from_start: Annotated[bool, typer.Option("--from-start", help="Show every event.")] = False,
    name: session.NameOption = session.DEFAULT_NAME,
    server: session.ServerOption = DEFAULT_SERVER,
    tls: session.TlsOption = False,
    token: session.TokenOption = "",
    language: LanguageOption = "",
) -> None:
    """Follow a game as it is played, checking its hash chain and its dice."""

    async def work(client: AsyncClient) -> None:
        with session.explaining_invitation(game_id):
            await (_follow(client, game_id, from_start) if game_id else list_games(client))

    session.run(session.Login(server, tls, name, token), work, create_guest=False)


async def _follow(client: AsyncClient, game_id: str, from_start: bool) -> None:
    game = await client.get_game(game_id)
    info = await client.describe_game_type(game_id=game_id)
    screen = Screen(info, await client.get_server_clock())
    screen.say(text("{title}, game {id}", title=screen.info.title, id=game.id), "bold")
    if game.status != GAME_STATUS_OPEN:
        screen.show_seats(game)
    else:
        await show_reservations(client, game.id)
    after_version = 0 if from_start else max(0, game.version - RECAP_EVENTS)
    drawing = None
    updates = client.watch_game(game_id, after_version=after_version, include_presence=True)
    async for events, game in updates:
        if not (events or game.finished):  # news of presence, or a restarted `move_timeout`
            screen.show_presence(game)
            continue
        if drawing:
            drawing.cancel()
        screen.show_events(game, events)
        if not game.finished:
            screen.show_presence(game)
        if game.status == GAME_STATUS_OPEN:
            screen.show_seats(game)
        elif not game.finished:
            drawing = asyncio.get_running_loop().call_later(DRAW_DELAY, screen.show_board, game)
    screen.show_board(game)
    screen.show_result(game)
