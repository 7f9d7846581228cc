"""The blocking client: the asyncio one, run on a thread of its own."""

import asyncio
import os
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator, Sequence
from concurrent.futures import CancelledError
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import grpc

from rapsheet.client.aio import AsyncClient
from rapsheet.client.model import Game
from rapsheet.client.table import AsyncTable
from rapsheet.client.wire.connection import DEFAULT_SERVER
from rapsheet.client.wire.forking import is_grpc_usable, require_usable_grpc

P = ParamSpec("P")
T = TypeVar("T")

_starting = Lock()
_loops: list[asyncio.AbstractEventLoop] = []  # one for all clients: gRPC has one poller


def _forget_loop() -> None:
    """Lets a forked child start its own loop, since the thread that ran this one is gone."""
    global _starting
    _starting = Lock()
    _loops.clear()


if hasattr(os, "register_at_fork"):  # Windows has no fork
    os.register_at_fork(after_in_child=_forget_loop)


def _wait(work: Awaitable[T]) -> T:
    """Runs `work` on the background event loop, and blocks until it is done.

    `run_coroutine_threadsafe` would do, but for its chain of futures, which costs twice as much.
    """
    outcome: SimpleQueue[tuple[T] | BaseException] = SimpleQueue()
    tasks: list[asyncio.Task[None]] = []

    async def run() -> None:
        try:
            outcome.put((await work,))
        except BaseException as error:
            outcome.put(error)

    loop = _background_loop()
    loop.call_soon_threadsafe(lambda: tasks.append(loop.create_task(run())))
    try:
        result = outcome.get()
    except BaseException:  # after Ctrl-C, the call must not continue in the background
        loop.call_soon_threadsafe(lambda: tasks[0].cancel())
        raise
    if isinstance(result, asyncio.CancelledError):  # as when another thread closes the client
        raise CancelledError from None
    if isinstance(result, BaseException):
        raise result
    return result[0]


def _background_loop() -> asyncio.AbstractEventLoop:
    with _starting:
        if not _loops:
            # uvloop takes less CPU, but is not made for every system.
            library = import_module("uvloop" if find_spec("uvloop") else "asyncio")
            _loops.append(library.new_event_loop())
            Thread(target=_loops[0].run_forever, name="rapsheet-client", daemon=True).start()
        return _loops[0]


def _blocking(
    method: Callable[Concatenate[Any, P], Awaitable[T]],
) -> Callable[Concatenate[Any, P], T]:
    @wraps(method)
    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        require_usable_grpc()
        return _wait(method(self._inner, *args, **kwargs))

    return call


def _iterating(
    method: Callable[Concatenate[Any, P], AsyncGenerator[T, None]],
) -> Callable[Concatenate[Any, P], Generator[T, None, None]]:
    @wraps(method)
    def iterate(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> Generator[T, None, None]:
        require_usable_grpc()
        # If the caller drops it, the event loop closes it.
        items = method(self._inner, *args, **kwargs)
        while (item := _wait(anext(items, None))) is not None:
            yield item

    return iterate


class Table:
    """A game in play, from `Client.play`. Use it with `with`. See `AsyncTable`."""

    def __init__(self, inner: AsyncTable) -> None:
        self._inner = inner

    def __enter__(self) -> Self:
        _wait(self._inner.__aenter__())
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def game(self) -> Game:
        return self._inner.game

    def close(self) -> None:
        if is_grpc_usable():
            _wait(self._inner.close())

    move = _blocking(AsyncTable.move)
    request_takeback = _blocking(AsyncTable.request_takeback)
    answer_takeback = _blocking(AsyncTable.answer_takeback)
    propose = _blocking(AsyncTable.propose)
    answer_proposal = _blocking(AsyncTable.answer_proposal)
    resume = _blocking(AsyncTable.resume)
    give_time = _blocking(AsyncTable.give_time)
    set_autopilot = _blocking(AsyncTable.set_autopilot)
    turns = _iterating(AsyncTable.turns)
    updates = _iterating(AsyncTable.updates)


class Client:
    """A blocking client with the methods of `AsyncClient`. Threads may share one."""

    def __init__(
        self,
        server: str | Sequence[str] = DEFAULT_SERVER,
        token: str = "",
        *,
        tls: bool | grpc.ChannelCredentials = False,
        timeout: float = 10,
        patience: float = 30,
        verify: bool = True,
        language: str = "",
    ) -> None:
        self._inner = AsyncClient(
            server,
            token,
            tls=tls,
            timeout=timeout,
            patience=patience,
            verify=verify,
            language=language,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def token(self) -> str:
        return self._inner.token

    @token.setter
    def token(self, token: str) -> None:
        self._inner.token = token

    def play(self, game_id: str, *, include_presence: bool = False) -> Table:
        """Opens a game that you have joined: `with client.play(id) as table`."""

        async def on_the_loop() -> AsyncTable:
            return self._inner.play(game_id, include_presence=include_presence)

        return Table(_wait(on_the_loop()))

    def close(self) -> None:
        _wait(self._inner.close())

    get_server_info = _blocking(AsyncClient.get_server_info)
    get_server_clock = _blocking(AsyncClient.get_server_clock)
    create_player = _blocking(AsyncClient.create_player)
    get_player = _blocking(AsyncClient.get_player)
    refresh_token = _blocking(AsyncClient.refresh_token)
    create_transfer_code = _blocking(AsyncClient.create_transfer_code)
    create_recovery_code = _blocking(AsyncClient.create_recovery_code)
    redeem_code = _blocking(AsyncClient.redeem_code)
    sign_out_everywhere = _blocking(AsyncClient.sign_out_everywhere)
    link_identity = _blocking(AsyncClient.link_identity)
    update_player = _blocking(AsyncClient.update_player)
    export_player = _blocking(AsyncClient.export_player)
    delete_player = _blocking(AsyncClient.delete_player)
    watch_player = _iterating(AsyncClient.watch_player)

    describe_game_type = _blocking(AsyncClient.describe_game_type)
    create_game = _blocking(AsyncClient.create_game)
    find_game = _blocking(AsyncClient.find_game)
    join_game = _blocking(AsyncClient.join_game)
    leave_game = _blocking(AsyncClient.leave_game)
    decline_seat = _blocking(AsyncClient.decline_seat)
    add_bot = _blocking(AsyncClient.add_bot)
    remove_bot = _blocking(AsyncClient.remove_bot)
    kick_player = _blocking(AsyncClient.kick_player)
    start_game = _blocking(AsyncClient.start_game)
    cancel_game = _blocking(AsyncClient.cancel_game)
    submit_move = _blocking(AsyncClient.submit_move)
    resign = _blocking(AsyncClient.resign)
    set_autopilot = _blocking(AsyncClient.set_autopilot)
    request_takeback = _blocking(AsyncClient.request_takeback)
    answer_takeback = _blocking(AsyncClient.answer_takeback)
    propose = _blocking(AsyncClient.propose)
    answer_proposal = _blocking(AsyncClient.answer_proposal)
    resume = _blocking(AsyncClient.resume)
    give_time = _blocking(AsyncClient.give_time)
    rematch = _blocking(AsyncClient.rematch)
    get_game = _blocking(AsyncClient.get_game)
    list_events = _blocking(AsyncClient.list_events)
    watch_game = _iterating(AsyncClient.watch_game)
    export_game = _blocking(AsyncClient.export_game)
    get_analysis = _blocking(AsyncClient.get_analysis)

    list_games = _iterating(AsyncClient.list_games)
    list_rows = _iterating(AsyncClient.list_rows)
    get_leaderboard = _iterating(AsyncClient.get_leaderboard)
    get_player_stats = _blocking(AsyncClient.get_player_stats)
    get_statistics = _blocking(AsyncClient.get_statistics)
    get_campaign_progress = _blocking(AsyncClient.get_campaign_progress)

    get_ratings = _iterating(AsyncClient.get_ratings)
    get_rating_pages = _iterating(AsyncClient.get_rating_pages)
    get_rating_history = _iterating(AsyncClient.get_rating_history)
    get_rating_changes = _blocking(AsyncClient.get_rating_changes)
    get_checkpoint = _blocking(AsyncClient.get_checkpoint)
    get_game_proof = _blocking(AsyncClient.get_game_proof)
    get_consistency_proof = _blocking(AsyncClient.get_consistency_proof)
    list_entries = _iterating(AsyncClient.list_entries)
    get_receipt = _blocking(AsyncClient.get_receipt)

    arrange_game = _blocking(AsyncClient.arrange_game)
    find_player = _blocking(AsyncClient.find_player)
    void_game = _blocking(AsyncClient.void_game)
    replace_seat = _blocking(AsyncClient.replace_seat)
    forfeit_seat = _blocking(AsyncClient.forfeit_seat)
    ban_player = _blocking(AsyncClient.ban_player)
    unban_player = _blocking(AsyncClient.unban_player)
    release_name = _blocking(AsyncClient.release_name)
    search_players = _iterating(AsyncClient.search_players)
    watch_feed = _iterating(AsyncClient.watch_feed)
