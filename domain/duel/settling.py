"""Settling the districts (D12 to D18), the bonuses (D19) and the winner (D20)."""

from rapsheet.domain.duel.city import PARTIES, POLICE, ahead, ranking
from rapsheet.domain.duel.state import DuelState
from rapsheet.domain.duel.tiles import BUSINESSES, LOOT, Tile, tile_message
from rapsheet.domain.language import mark
from rapsheet.domain.rules import Events
from rapsheet.games.duel.v1 import duel_pb2 as pb
from rapsheet.v1.game_pb2 import Result

# The results' sentences are hashed: never reword one.
WON_ON_POINTS = mark("Seat {seat} wins by {high} points to {low}.")
WON_ON_WANTED_LEVEL = mark(
    "Seat {seat} wins a tie at {points} points with the lower wanted level, {low} to {high}."
)
DRAWN = mark("A draw: both have {points} points and a wanted level of {level}.")


def rank(state: DuelState) -> Events:
    district, counts = state.district, state.pieces[state.district]
    places = ranking(counts, district == state.reversed_district)
    if not places:
        return [pb.DistrictTied(district=district, pieces=counts)]
    settled = pb.DistrictSettled(
        district=district,
        pieces=counts,
        ranking=[PARTIES[party] for party in places],
        potion=district in state.potions,
    )
    if state.lair_prize and district == state.config.lair and places[0] != POLICE:
        return [settled, score(state, places[0], state.lair_prize, pb.SOURCE_FENCE)]
    return [settled]


def hand_out(state: DuelState) -> Events:
    """The next step in sharing out a district's tiles, or nothing if a player must choose."""
    tiles = state.tiles[state.district]
    if not state.takers:
        return [pb.TilesDiscarded(district=state.district, tiles=map(tile_message, tiles))]
    best = tiles[-1]
    if state.takers[0] == POLICE or (best.kind == LOOT and best == tiles[0]):
        return take(state, best, keep=False)
    return ()


def take(state: DuelState, tile: Tile, keep: bool) -> Events:
    party = state.takers[0]
    taken = pb.TileTaken(
        district=state.district, party=PARTIES[party], tile=tile_message(tile), kept=keep
    )
    if keep or party == POLICE:
        return [taken]
    source = pb.SOURCE_LOOT if tile.kind == LOOT else pb.SOURCE_CASHED_TILE
    return [taken, score(state, party, tile.points, source)]


def score(state: DuelState, seat: int, points: int, source: pb.Source.ValueType) -> pb.PointsScored:
    total = state.gangs[seat].score + points
    return pb.PointsScored(seat=seat, points=points, source=source, score=total)


def bonus_for(own: int, other: int, bonus: int) -> int:
    """D19: what `own` kept tiles of a business score against the opponent's."""
    if own <= other:
        return 0
    return bonus if other else 2 * bonus


def score_businesses(state: DuelState) -> Events:
    counts = zip(*[gang.kept for gang in state.gangs], strict=True)
    return [
        pb.BusinessScored(
            business=business,
            kept=kept,
            seat=ahead(*kept),
            points=bonus_for(max(kept), min(kept), state.config.bonus),
            monopoly=kept.count(0) == 1,
        )
        for business, kept in zip(BUSINESSES, counts, strict=True)
    ]


def outcome(state: DuelState) -> Result:
    scores = [gang.score for gang in state.gangs]
    levels = [gang.wanted_level for gang in state.gangs]
    if (winner := ahead(*scores)) is not None:
        said = WON_ON_POINTS.format(seat=winner, high=max(scores), low=min(scores))
        return Result(winners=[winner], reason="points", description=said)
    if (loser := ahead(*levels)) is not None:
        low, high = sorted(levels)
        said = WON_ON_WANTED_LEVEL.format(seat=1 - loser, points=scores[0], low=low, high=high)
        return Result(winners=[1 - loser], reason="wanted_level", description=said)
    return Result(reason="draw", description=DRAWN.format(points=scores[0], level=levels[0]))
