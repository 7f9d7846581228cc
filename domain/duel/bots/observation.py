"""Converts views and moves back into the rules' own state and changes."""

from typing import Any

from rapsheet.domain.duel import campaign
from rapsheet.domain.duel.city import POLICE, Change, party_of
from rapsheet.domain.duel.state import REINFORCEMENTS, DuelConfig, DuelState, Gang, ObjectiveState
from rapsheet.domain.duel.tiles import read_tile
from rapsheet.domain.rules import Position
from rapsheet.games.duel.v1 import duel_pb2 as pb


def state_from_view(position: Position) -> DuelState:
    """The state as far as the view shows it: all but the bag and the discards."""
    view: pb.View = position.view
    setup, districts = position.setup, view.districts
    supply = (*[gang.supply for gang in view.gangs], -sum(each.police for each in districts))
    return DuelState(
        DuelConfig(
            view.shadow, view.recipe, view.lair, setup.content.bonus, campaign.scenario_of(setup)
        ),
        bag=(),
        phase=view.phase,
        round=view.round,
        start_seat=view.start_seat,
        seat=view.seat,
        turns_played=view.turns_played,
        dice=tuple(view.dice),
        potion_drunk=view.potion_drunk,
        gangs=tuple(map(_gang, view.gangs)),
        pieces=(supply, *[(*district.henchmen, district.police) for district in districts]),
        tiles=((), *[tuple(map(read_tile, district.tiles)) for district in districts]),
        potions=frozenset(district.number for district in districts if district.potion),
        shadow_space=view.shadow_space,
        reversed_district=view.reversed_district,
        lair_prize=view.lair_prize,
        district=view.district,
        takers=tuple(map(party_of, view.takers)),
        objective=ObjectiveState(view.progress.highest_wanted_level, view.progress.centre_wins),
    )


def changes_of(move: Any, seat: int) -> list[Change]:
    """What an action or a reinforcement does to the pieces."""
    match move:
        case pb.MoveHenchman():
            return [(move.from_district, seat, -1), (move.to_district, seat, 1)]
        case pb.RemovePiece():
            return [(move.district, party_of(move.party), -1)]
        case pb.Reinforce():
            party = party_of(move.party)
            return [(move.district, party, REINFORCEMENTS[party])]
        case pb.AddHenchmen():
            return [(move.district, seat, 1), (move.other_district, seat, 1)]
        case pb.AddPoliceman():
            return [(move.district, POLICE, 1)]
    return []


def _gang(gang: pb.Gang) -> Gang:
    kept = gang.gambling, gang.weapons, gang.smuggling
    return Gang(
        gang.score, gang.space, gang.potions, tuple(gang.action_dice), gang.wanted_level, kept
    )
