"""The calls that read the ratings."""

from collections.abc import Iterable, Sequence

from rapsheet.domain.ledger.ratings import show_rating
from rapsheet.service.api.call import Call
from rapsheet.service.api.cursors import (
    index_token,
    page_size,
    page_token,
    read_freshness_tokens,
    read_index_token,
    read_page_token,
)
from rapsheet.service.api.ledger_entries import find_entries
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.responses import fill_names
from rapsheet.service.api.validation import checked_player_id, missing, required
from rapsheet.service.backend import Backend
from rapsheet.service.ledger.freshness import await_ratings
from rapsheet.v1 import query_service_pb2 as pb
from rapsheet.v1.rating_pb2 import RatedGame, Rating

GAMES_AT_ONCE = 32


@rpc("GetRatings")
async def get_ratings(
    backend: Backend, call: Call, request: pb.GetRatingsRequest
) -> pb.GetRatingsResponse:
    call.require_reader(backend.settings)
    game_type, size = _game_type(backend, request.game_type), page_size(request.page_size)
    filters = f"ratings {game_type} {request.provisional}"
    after = read_page_token(request.page_token, filters)
    await wait_for_own_games(backend, call, request.freshness_tokens)
    page = await backend.store.ratings.page(game_type, request.provisional, after, size + 1)
    await fill_names(backend, page.ratings[:size])
    token = page_token(page.sort_keys[size - 1], filters) if len(page.ratings) > size else ""
    return pb.GetRatingsResponse(
        ratings=page.ratings[:size], next_page_token=token, ledger_size=page.ledger_size
    )


@rpc("GetRatingHistory")
async def get_rating_history(
    backend: Backend, call: Call, request: pb.GetRatingHistoryRequest
) -> pb.GetRatingHistoryResponse:
    call.require_reader(backend.settings)
    if not (request.player_id or call.player_id):
        raise missing("player_id")
    player_id = checked_player_id(request.player_id or call.player_id)
    game_type, size = _game_type(backend, request.game_type), page_size(request.page_size)
    await wait_for_own_games(backend, call, request.freshness_tokens)
    filters = f"history {(await backend.store.ledger.head()).origin} {game_type} {player_id}"
    [skill] = await backend.store.ratings.skills([(game_type, player_id)])
    index = read_index_token(request.page_token, filters, skill.ledger_size - 1)
    games = await rating_history(backend, player_id, index, size + 1)
    token = index_token(games.pop().ledger_index, filters) if len(games) > size else ""
    await _fill_names(backend, games)
    return pb.GetRatingHistoryResponse(games=games, next_page_token=token)


@rpc("GetRatingChanges")
async def get_rating_changes(
    backend: Backend, call: Call, request: pb.GetRatingChangesRequest
) -> pb.GetRatingChangesResponse:
    first, *_ = await find_entries(backend, call, request.game_id)
    if game := await backend.store.ratings.game(first.number):
        await _fill_names(backend, [game])
    return pb.GetRatingChangesResponse(game=game)


async def rating_history(
    backend: Backend, player_id: str, index: int, count: int
) -> list[RatedGame]:
    """The game at that index of the ledger and the player's earlier ones, in short reads."""
    games: list[RatedGame] = []
    while index >= 0:
        wanted = min(GAMES_AT_ONCE, count - len(games))
        found = await backend.store.ratings.history(player_id, index, wanted + 1)
        games += found[:wanted]
        index = found[wanted].ledger_index if len(found) > wanted and len(games) < count else -1
    return games


async def ratings_of(backend: Backend, player_id: str, game_types: Sequence[str]) -> list[Rating]:
    """The player's rating in each of these game types, most played first."""
    store, ratings = backend.store.ratings, []
    skills = await store.skills([(game_type, player_id) for game_type in game_types])
    for game_type, skill in zip(game_types, skills, strict=True):
        ratings.append(show_rating(game_type, player_id, skill))
        ratings[-1].rank = await store.rank(game_type, player_id, skill)
    await fill_names(backend, ratings)
    return sorted(ratings, key=lambda rating: -rating.games)


async def wait_for_own_games(backend: Backend, call: Call, tokens: Sequence[str]) -> None:
    wanted = read_freshness_tokens(tokens, backend.settings.partitions)
    await await_ratings(backend.store, wanted, call.deadline)


async def _fill_names(backend: Backend, games: Iterable[RatedGame]) -> None:
    changes = [change for game in games for change in game.changes]
    await fill_names(backend, [each for c in changes for each in (c.before, c.after)])


def _game_type(backend: Backend, name: str) -> str:
    return backend.catalog.newest(required(name, "game_type")).rules.name
