"""The calls that read the read models and the ratings."""

import asyncio
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from contextlib import aclosing
from itertools import product

from rapsheet.domain.ledger.ratings import show_rating
from rapsheet.domain.names import match_name
from rapsheet.domain.refusal import Invalid
from rapsheet.domain.table.lobby.arrangement import check_labels
from rapsheet.domain.table.show.games import translate_summary
from rapsheet.projections import campaign, games, leaderboard, records, statistics
from rapsheet.projections.model import SCORE_DIGITS, Projection
from rapsheet.service.api import cursors
from rapsheet.service.api.call import Call
from rapsheet.service.api.handlers.ledger import find_entries
from rapsheet.service.api.responses import fill_names
from rapsheet.service.api.validation import checked_player_id, missing, required
from rapsheet.service.backend import Backend
from rapsheet.service.core.pacing import charge_rows
from rapsheet.service.readmodels.generation import Generation
from rapsheet.service.readmodels.reader import campaign_progress
from rapsheet.v1 import query_service_pb2 as pb
from rapsheet.v1.rating_pb2 import RatedGame, Rating

MAX_CELLS = 20_000
BYTES_PER_ROW = 1024  # a larger row of a plug-in is charged as several
ROWS_AT_ONCE = 64  # a page of the default size does not wait for other long reads


async def list_games(call: Call, request: pb.ListGamesRequest) -> pb.ListGamesResponse:
    backend = call.backend
    call.require_reader()
    if request.status not in (0, *games.STATUSES):
        raise Invalid("MALFORMED", "Set status to a GameStatus, or leave it out.", field="status")
    search = games.Search(
        caller=call.require_player() if request.my_turn else call.player_id,
        admin=call.identity.admin,
        game_type=request.game_type and await _listed_type(call, request),
        rules_version=request.rules_version,
        status=request.status,
        player=request.player_id and checked_player_id(request.player_id),
        my_turn=request.my_turn,
        labels=sorted(request.labels.items()),
    )
    check_labels(search.labels)
    size = cursors.page_size(request.page_size)
    filters = f"games {search.game_type} {search.status} {search.player} {search.my_turn}"
    filters += f" {search.rules_version}" * bool(search.rules_version)
    filters += "".join(games.label_owner(*label) for label in search.labels)
    below = cursors.read_page_token(request.page_token, filters)
    await _fresh(call, request.freshness_tokens, games.PROJECTION)
    response = pb.ListGamesResponse()
    async with aclosing(
        backend.read_models.find_games(search, below, size + 1, call.meter)
    ) as found:
        async for game in found:
            if len(response.games) == size:
                last = games.sort_key_of(response.games[-1])
                response.next_page_token = cursors.page_token(last, filters)
                break
            response.games.append(game)
    async for some in backend.slicer.slices(response.games, ROWS_AT_ONCE):
        seats = [seat for game in some for seat in game.seats]
        await fill_names(backend, seats)
        await backend.due_times.update_deadlines(some)
        for game in some:
            translate_summary(game, backend.catalog, call.language)
            if request.include_presence and not game.HasField("result"):
                players = [(each.seat, each.player_id) for each in game.seats]
                game.away_seats.extend(backend.presence.away_among(game.id, players))
        if call.identity.admin:
            await backend.profiles.fill_for_admin(seats)
    return response


async def _listed_type(call: Call, request: pb.ListGamesRequest) -> str:
    """The exact name of the game type asked for, which may have been uninstalled since."""
    if request.game_type in call.backend.catalog.names:
        return request.game_type
    if not match_name(request.game_type, call.backend.catalog.names):
        await _fresh(call, request.freshness_tokens, games.PROJECTION)
    known = await call.backend.read_models.game_types()
    return match_name(request.game_type, known) or call.game_type(request.game_type).rules.name


async def get_player_stats(
    call: Call, request: pb.GetPlayerStatsRequest
) -> pb.GetPlayerStatsResponse:
    call.require_reader()
    player_id = _player_asked_for(call, request.player_id)
    game_types = call.backend.catalog.names
    if request.game_type:
        game_types = [call.game_type(request.game_type).rules.name]
    privacies = (False, True) if call.identity.admin or call.player_id == player_id else (False,)
    model = await _fresh(call, request.freshness_tokens, records.PROJECTION)
    kinds = product(game_types, privacies, records.OUTCOMES)
    counts = await model.counters([records.row(player_id, *kind) for kind in kinds])
    won, drawn, lost = sum(counts[0::3]), sum(counts[1::3]), sum(counts[2::3])
    await _wait_for_own_games(call, request.freshness_tokens)
    ratings = await ratings_of(call.backend, player_id, game_types)
    played = [rating for rating in ratings if rating.games]
    return pb.GetPlayerStatsResponse(
        rating=ratings[0] if played or request.game_type else None,
        ratings=played,
        games_finished=won + drawn + lost,
        games_won=won,
        games_drawn=drawn,
        games_lost=lost,
        player_id=player_id,
        display_name=await call.backend.profiles.name_of(player_id) or "",
    )


async def get_leaderboard(
    call: Call, request: pb.GetLeaderboardRequest
) -> pb.GetLeaderboardResponse:
    call.require_reader()
    prefix = leaderboard.index_prefix(call.game_type(request.game_type).rules.name)
    size, filters = cursors.page_size(request.page_size), f"leaderboard {prefix}"
    below = cursors.read_page_token(request.page_token, filters)
    model = await _fresh(call, request.freshness_tokens, leaderboard.PROJECTION)
    banned = await call.backend.bans.player_ids()
    withheld = await model.scores(prefix, banned)
    sort_keys = await _standings_below(model, prefix, below, size + 1, set(banned))
    charge_rows(call.meter, len(sort_keys))
    standings = []
    async for keys in call.backend.slicer.slices(sort_keys[:size], ROWS_AT_ONCE):
        scores = list({key[:SCORE_DIGITS] for key in keys})
        ahead = await asyncio.gather(*[model.count_above(prefix, score) for score in scores])
        ranks = {
            score: max(count - (len(withheld) - bisect_right(withheld, int(score))), 0) + 1
            for score, count in zip(scores, ahead, strict=True)
        }
        some = [leaderboard.standing(key, ranks[key[:SCORE_DIGITS]]) for key in keys]
        await fill_names(call.backend, some)
        standings += some
    token = cursors.page_token(sort_keys[size - 1], filters) if len(sort_keys) > size else ""
    return pb.GetLeaderboardResponse(standings=standings, next_page_token=token)


async def _standings_below(
    model: Generation, prefix: str, below: str, count: int, banned: set[str]
) -> list[str]:
    """The next sort keys of players who are not banned."""
    found: list[str] = []
    while len(found) < count:
        batch = await model.sort_keys([prefix], below, wanted := count + min(len(banned), count))
        found += [key for key in batch if key[SCORE_DIGITS:] not in banned]
        if len(batch) < wanted:
            break
        below = batch[-1]
    return found[:count]


async def get_statistics(call: Call, request: pb.GetStatisticsRequest) -> pb.GetStatisticsResponse:
    call.require_reader()
    prefix = statistics.index_prefix(call.game_type(request.game_type).rules.name)
    model = await _fresh(call, request.freshness_tokens, statistics.PROJECTION)
    sort_keys = await model.sort_keys([prefix], "", MAX_CELLS)
    charge_rows(call.meter, len(sort_keys))
    counts = await model.counters([prefix + key for key in sort_keys])
    return statistics.tabulate(dict(zip(sort_keys, counts, strict=True)))


async def get_campaign_progress(
    call: Call, request: pb.GetCampaignProgressRequest
) -> pb.GetCampaignProgressResponse:
    call.require_token()
    player_id = _player_asked_for(call, request.player_id)
    if player_id != call.player_id:
        call.require_admin()
    game_type = call.game_type(request.game_type)
    model = await _fresh(call, request.freshness_tokens, campaign.PROJECTION)
    scenarios = await campaign_progress(model, player_id, game_type, call.language)
    return pb.GetCampaignProgressResponse(scenarios=scenarios)


async def list_rows(call: Call, request: pb.ListRowsRequest) -> pb.ListRowsResponse:
    call.require_reader()
    name, size = required(request.projection, "projection"), cursors.page_size(request.page_size)
    projection = await call.backend.read_models.plugin(name, call.seconds_left)
    if not projection.public:
        call.require_admin()
    filters = f"rows {projection.name} {request.prefix}"
    after = cursors.read_page_token(request.page_token, filters)
    model = await _fresh(call, request.freshness_tokens, projection)
    rows, more = await model.page(request.prefix, after, size)
    token = cursors.page_token(rows[-1].key, filters) if more else ""
    response = pb.ListRowsResponse(rows=rows, next_page_token=token)
    charge_rows(call.meter, max(len(rows), response.ByteSize() // BYTES_PER_ROW))
    return response


async def get_ratings(call: Call, request: pb.GetRatingsRequest) -> pb.GetRatingsResponse:
    call.require_reader()
    game_type = call.game_type(request.game_type).rules.name
    size = cursors.page_size(request.page_size)
    filters = f"ratings {game_type} {request.provisional}"
    after = cursors.read_page_token(request.page_token, filters)
    await _wait_for_own_games(call, request.freshness_tokens)
    banned = await call.backend.bans.player_ids()
    page = await call.backend.rankings.page(game_type, request.provisional, after, size + 1, banned)
    await fill_names(call.backend, page.ratings[:size])
    more = len(page.ratings) > size
    token = cursors.page_token(page.sort_keys[size - 1], filters) if more else ""
    response = pb.GetRatingsResponse(
        ratings=page.ratings[:size],
        next_page_token=token,
        ledger_size=page.ledger_size,
        withheld_player_ids=page.withheld if request.name_withheld else (),
    )
    response.idle_time.FromMilliseconds(page.idle_time)
    return response


async def get_rating_history(
    call: Call, request: pb.GetRatingHistoryRequest
) -> pb.GetRatingHistoryResponse:
    backend = call.backend
    call.require_reader()
    player_id = _player_asked_for(call, request.player_id)
    game_type = call.game_type(request.game_type).rules.name
    size = cursors.page_size(request.page_size)
    await _wait_for_own_games(call, request.freshness_tokens)
    filters = f"history {(await backend.ledger.head()).origin} {game_type} {player_id}"
    [skill] = await backend.ratings.skills([(game_type, player_id)])
    index = cursors.read_index_token(request.page_token, filters, skill.ledger_size - 1)
    games = await backend.ratings.history(player_id, index, size + 1)
    token = cursors.index_token(games.pop().ledger_index, filters) if len(games) > size else ""
    await _fill_rated_names(backend, games)
    return pb.GetRatingHistoryResponse(games=games, next_page_token=token)


async def get_rating_changes(
    call: Call, request: pb.GetRatingChangesRequest
) -> pb.GetRatingChangesResponse:
    first, *_ = await find_entries(call, request.game_id)
    if game := await call.backend.ratings.game(first.number):
        await _fill_rated_names(call.backend, [game])
    return pb.GetRatingChangesResponse(game=game)


async def ratings_of(backend: Backend, player_id: str, game_types: Sequence[str]) -> list[Rating]:
    """The player's rating in each of these game types, most played first."""
    store, ratings = backend.ratings, []
    skills = await store.skills([(game_type, player_id) for game_type in game_types])
    banned = [] if all(each.provisional for each in skills) else await backend.bans.player_ids()
    for game_type, skill in zip(game_types, skills, strict=True):
        ratings.append(show_rating(game_type, player_id, skill))
        await backend.rankings.place(ratings[-1], skill, banned)
    await fill_names(backend, ratings)
    return sorted(ratings, key=lambda rating: -rating.games)


async def _wait_for_own_games(call: Call, tokens: Sequence[str]) -> None:
    wanted = cursors.read_freshness_tokens(tokens, call.backend.settings.partitions)
    await call.backend.endings.wait_for_ratings(wanted, call.seconds_left)


async def _fill_rated_names(backend: Backend, games: Iterable[RatedGame]) -> None:
    changes = [change for game in games for change in game.changes]
    await fill_names(backend, [each for c in changes for each in (c.before, c.after)])


async def _fresh(call: Call, tokens: Sequence[str], projection: Projection) -> Generation:
    wanted = cursors.read_freshness_tokens(tokens, call.backend.settings.partitions)
    return await call.backend.read_models.fresh(projection, wanted, call.seconds_left)


def _player_asked_for(call: Call, player_id: str) -> str:
    if not player_id and not call.player_id:
        raise missing("player_id")
    return checked_player_id(player_id or call.player_id)
