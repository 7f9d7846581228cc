"""The position as everyone sees it."""

from functools import lru_cache

from rapsheet.domain.duel import campaign
from rapsheet.domain.duel.city import DISTRICTS, PARTIES, POLICE, SEATS, SUPPLY, Counts
from rapsheet.domain.duel.state import Gang, State
from rapsheet.domain.duel.tiles import Tiles, tile_message
from rapsheet.games.duel.v1 import duel_pb2 as pb


def view(state: State) -> pb.View:
    match, pieces, tiles, potions = state.match, state.pieces, state.tiles, state.potions
    return pb.View(
        phase=state.phase,
        round=state.round,
        seat=state.seat,
        start_seat=state.start_seat,
        turns_played=state.turns_played,
        dice=state.dice,
        potion_drunk=state.potion_drunk,
        districts=[_district(d, pieces[d], tiles[d], d in potions) for d in DISTRICTS],
        gangs=[_gang(state.gangs[seat], pieces[SUPPLY][seat]) for seat in SEATS],
        shadow=match.shadow,
        recipe=match.recipe,
        shadow_space=state.shadow_space,
        lair=match.lair,
        reversed_district=state.reversed_district,
        lair_prize=state.lair_prize,
        district=state.district,
        takers=[PARTIES[party] for party in state.takers],
        bag_count=len(state.bag),
        discard_count=len(state.discards),
        progress=match.scenario and campaign.progress(state, match.scenario),
    )


# A move changes little, so most parts of a view are those of the one before.
@lru_cache(maxsize=8192)
def _district(number: int, counts: Counts, tiles: Tiles, potion: bool) -> pb.District:
    return pb.District(
        number=number,
        henchmen=counts[:POLICE],
        police=counts[POLICE],
        tiles=map(tile_message, tiles),
        potion=potion,
    )


@lru_cache(maxsize=2048)
def _gang(gang: Gang, supply: int) -> pb.Gang:
    gambling, weapons, smuggling = gang.kept
    return pb.Gang(
        score=gang.score,
        space=gang.space,
        supply=supply,
        potions=gang.potions,
        action_dice=gang.action_dice,
        wanted_level=gang.wanted_level,
        gambling=gambling,
        weapons=weapons,
        smuggling=smuggling,
    )
