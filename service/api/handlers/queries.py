"""The calls that read the read models."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from itertools import product
from typing import Protocol

from rapsheet.domain.catalog import GameType
from rapsheet.domain.refusal import Invalid
from rapsheet.domain.table.lobby.arrangement import check_labels
from rapsheet.domain.table.show.games import translate_summary
from rapsheet.projections import campaign, games, leaderboard, records, statistics
from rapsheet.projections.model import SCORE_DIGITS, Projection
from rapsheet.service.api.call import Call
from rapsheet.service.api.cursors import (
    page_size,
    page_token,
    read_freshness_tokens,
    read_page_token,
)
from rapsheet.service.api.handlers.ratings import ratings_of, wait_for_own_games
from rapsheet.service.api.registry import rpc
from rapsheet.service.api.responses import fill_names
from rapsheet.service.api.validation import checked_player_id, missing, required
from rapsheet.service.backend import Backend
from rapsheet.service.core.pacing import charge_rows
from rapsheet.service.readmodels.campaign import campaign_progress
from rapsheet.service.readmodels.game_list import find_games
from rapsheet.service.readmodels.generation import Generation
from rapsheet.v1 import query_service_pb2 as pb

MAX_CELLS = 20_000
ROWS_AT_ONCE = 64  # a page of the default size does not wait for other long reads


class Query(Protocol):
    @property
    def freshness_tokens(self) -> Sequence[str]: ...


@rpc("ListGames")
async def list_games(
    backend: Backend, call: Call, request: pb.ListGamesRequest
) -> pb.ListGamesResponse:
    call.require_reader(backend.settings)
    if request.status not in (0, *games.STATUSES):
        raise Invalid("MALFORMED", "Set status to a GameStatus, or leave it out.", field="status")
    search = games.Search(
        caller=call.require_player() if request.my_turn else call.player_id,
        admin=call.identity.admin,
        game_type=request.game_type and _game_type(backend, request.game_type).rules.name,
        status=request.status,
        player=request.player_id and checked_player_id(request.player_id),
        my_turn=request.my_turn,
        labels=sorted(request.labels.items()),
    )
    check_labels(search.labels)
    size = page_size(request.page_size)
    filters = f"games {search.game_type} {search.status} {search.player} {search.my_turn}"
    filters += "".join(games.label_owner(*label) for label in search.labels)
    below = read_page_token(request.page_token, filters)
    model = await _fresh(backend, call, request, games.PROJECTION)
    response = pb.ListGamesResponse()
    async with aclosing(find_games(model, backend.catalog, search, below, size + 1)) as found:
        async for game in found:
            if len(response.games) == size:
                response.next_page_token = page_token(
                    games.sort_key_of(response.games[-1]), filters
                )
                break
            response.games.append(game)
    async for some in backend.store.slicer.slices(response.games, ROWS_AT_ONCE):
        seats = [seat for game in some for seat in game.seats]
        await fill_names(backend, seats)
        await backend.deadlines.update(some)
        for game in some:
            translate_summary(game, backend.catalog, call.language)
        if call.identity.admin:
            await backend.store.profiles.fill_subjects(seats)
    return response


@rpc("GetPlayerStats")
async def get_player_stats(
    backend: Backend, call: Call, request: pb.GetPlayerStatsRequest
) -> pb.GetPlayerStatsResponse:
    call.require_reader(backend.settings)
    player_id = _player_asked_for(call, request.player_id)
    game_types = backend.catalog.names
    if request.game_type:
        game_types = [_game_type(backend, request.game_type).rules.name]
    privacies = (False, True) if call.identity.admin or call.player_id == player_id else (False,)
    model = await _fresh(backend, call, request, records.PROJECTION)
    kinds = product(game_types, privacies, records.OUTCOMES)
    counts = await model.counters([records.row(player_id, *kind) for kind in kinds])
    won, drawn, lost = sum(counts[0::3]), sum(counts[1::3]), sum(counts[2::3])
    await wait_for_own_games(backend, call, request.freshness_tokens)
    ratings = await ratings_of(backend, player_id, game_types)
    played = [rating for rating in ratings if rating.games]
    return pb.GetPlayerStatsResponse(
        rating=ratings[0] if played or request.game_type else None,
        ratings=played,
        games_finished=won + drawn + lost,
        games_won=won,
        games_drawn=drawn,
        games_lost=lost,
        player_id=player_id,
        display_name=await backend.store.profiles.name_of(player_id) or "",
    )


@rpc("GetLeaderboard")
async def get_leaderboard(
    backend: Backend, call: Call, request: pb.GetLeaderboardRequest
) -> pb.GetLeaderboardResponse:
    call.require_reader(backend.settings)
    prefix = leaderboard.index_prefix(_game_type(backend, request.game_type).rules.name)
    size, filters = page_size(request.page_size), f"leaderboard {prefix}"
    below = read_page_token(request.page_token, filters)
    model = await _fresh(backend, call, request, leaderboard.PROJECTION)
    sort_keys = await model.sort_keys([prefix], below, size + 1)
    charge_rows(len(sort_keys))
    standings = []
    async for keys in backend.store.slicer.slices(sort_keys[:size], ROWS_AT_ONCE):
        scores = list({key[:SCORE_DIGITS] for key in keys})
        ahead = await asyncio.gather(*[model.count_above(prefix, score) for score in scores])
        ranks = {score: count + 1 for score, count in zip(scores, ahead, strict=True)}
        some = [leaderboard.standing(key, ranks[key[:SCORE_DIGITS]]) for key in keys]
        await fill_names(backend, some)
        standings += some
    token = page_token(sort_keys[size - 1], filters) if len(sort_keys) > size else ""
    return pb.GetLeaderboardResponse(standings=standings, next_page_token=token)


@rpc("GetStatistics")
async def get_statistics(
    backend: Backend, call: Call, request: pb.GetStatisticsRequest
) -> pb.GetStatisticsResponse:
    call.require_reader(backend.settings)
    prefix = statistics.index_prefix(_game_type(backend, request.game_type).rules.name)
    model = await _fresh(backend, call, request, statistics.PROJECTION)
    sort_keys = await model.sort_keys([prefix], "", MAX_CELLS)
    charge_rows(len(sort_keys))
    counts = await model.counters([prefix + key for key in sort_keys])
    return statistics.tabulate(dict(zip(sort_keys, counts, strict=True)))


@rpc("GetCampaignProgress")
async def get_campaign_progress(
    backend: Backend, call: Call, request: pb.GetCampaignProgressRequest
) -> pb.GetCampaignProgressResponse:
    call.require_token()
    player_id = _player_asked_for(call, request.player_id)
    if player_id != call.player_id:
        call.require_admin()
    game_type = _game_type(backend, request.game_type)
    model = await _fresh(backend, call, request, campaign.PROJECTION)
    scenarios = await campaign_progress(model, player_id, game_type, call.language)
    return pb.GetCampaignProgressResponse(scenarios=scenarios)


async def _fresh(backend: Backend, call: Call, query: Query, projection: Projection) -> Generation:
    wanted = read_freshness_tokens(query.freshness_tokens, backend.settings.partitions)
    return await backend.read_models.fresh(projection, wanted, call.deadline)


def _game_type(backend: Backend, name: str) -> GameType:
    return backend.catalog.newest(required(name, "game_type"))


def _player_asked_for(call: Call, player_id: str) -> str:
    if not player_id and not call.player_id:
        raise missing("player_id")
    return checked_player_id(player_id or call.player_id)
