"""`rapsheet demo`: plays and verifies each game on a temporary server."""

import asyncio
from itertools import cycle, islice
from pathlib import Path
from random import Random
from time import perf_counter

import typer

from rapsheet.client import AsyncClient, Cheating, Event, Game, Refusal
from rapsheet.client.audit import verify_file
from rapsheet.client.cli import report
from rapsheet.client.cli.console.screen import Screen, new_console, setup_of
from rapsheet.client.cli.proofs import ProofSaver
from rapsheet.client.local import LocalServer, ServerFailed
from rapsheet.domain.audit.verify import Receipt, Status, exit_code
from rapsheet.domain.rules import Bot, Position, Rules, Setup, random_bot
from rapsheet.support.plugins import installed_games
from rapsheet.support.terminal import FINDING, fail

NAMES = ("Red", "Blue", "Green", "Yellow")
BEST_BOTS = ("strong", "greedy")
OPENING, ENDING = 12, 8  # how many of a game's first and last events are shown


def register(app: typer.Typer) -> None:
    app.command()(demo)


def demo() -> None:
    """Start a server, play each game to its end over gRPC, and verify the logs."""
    console = new_console()
    console.print("Starting a server with a Redis of its own, in a temporary folder...")
    try:
        with LocalServer() as server:
            console.print(f"It serves gRPC at {server.address}.")
            asyncio.run(_show_all(server.address, server.data_dir.parent))
    except Cheating as failure:
        fail(str(failure), FINDING)
    except (ServerFailed, Refusal) as failure:
        fail(str(failure))
    console.print("\nYour turn: `rapsheet serve`, then `rapsheet play duel` in a second terminal.")


async def _show_all(address: str, folder: Path) -> None:
    games = installed_games()
    async with AsyncClient(address) as host:
        await host.create_player("Host")
        for name in games.names:
            await _show(host, address, games.newest(name).rules, folder / f"{name}.jsonl")


async def _show(host: AsyncClient, address: str, rules: Rules[object], export: Path) -> None:
    game = await host.create_game(rules.name, rules.min_seats)
    screen = Screen(await host.describe_game_type(game_id=game.id))
    screen.say()
    screen.console.rule(rules.title)
    screen.say(f"{rules.min_seats} clients play, and another watches and checks every draw.")
    bot = next((rules.bots[name] for name in BEST_BOTS if name in rules.bots), random_bot)
    setup, began = setup_of(game, screen.info), perf_counter()
    names = islice(cycle(NAMES), rules.min_seats)
    players = asyncio.gather(*[_play(address, name, game, setup, bot) for name in names])
    game, moves = await asyncio.gather(_watch(host, game, screen), players)
    screen.say(f"{sum(moves):,} moves in {perf_counter() - began:.1f} s, thinking included.")

    export.write_text(await host.export_game(game.id), encoding="utf-8")
    if problem := (await ProofSaver(host).save(game.id, export)).problem:
        fail(f"The export of {rules.title} {problem}", FINDING)
    keys = [key.public_key for key in (await host.get_server_info()).seal_keys]
    receipts = [Receipt(game.version, game.head_hash)]
    verdict = verify_file(export, public_keys=keys, receipts=receipts)
    if verdict.status is not Status.HOLDS:
        fail(f"The export of {rules.title}: {report.summary(verdict)}", exit_code([verdict.status]))
    screen.say()
    screen.say(f"Verified offline, its export {report.summary(verdict)}", "green")
    for line in report.details(verdict, trusted=True, receipts=receipts):
        screen.say(line)


async def _play(address: str, name: str, game: Game, setup: Setup, bot: Bot) -> int:
    moves, random = 0, Random()
    async with AsyncClient(address) as client:
        await client.create_player(name)
        await client.join_game(game.id)
        async with client.play(game.id) as table:
            async for turn in table.turns():
                choices = [each.move for each in turn.legal_moves]
                await table.move(
                    bot(Position(setup, turn.your_seat or 0, turn.view, choices), random)
                )
                moves += 1
    return moves


async def _watch(client: AsyncClient, game: Game, screen: Screen) -> Game:
    unshown: list[Event] = []
    async for update in client.watch_game(game.id):
        game = update.game
        screen.show_events(game, [event for event in update.events if event.version <= OPENING])
        unshown += [event for event in update.events if event.version > OPENING]
    if len(unshown) > ENDING:
        screen.say(f"... {len(unshown) - ENDING:,} more events ...", "dim")
    screen.show_events(game, unshown[-ENDING:])
    screen.show_board(game)
    screen.show_result(game)
    return game
