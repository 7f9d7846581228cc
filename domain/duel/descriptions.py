"""An English sentence for each event."""

from collections.abc import Callable, Iterable
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.duel.city import POLICE, ahead, party_of
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.shadows import SHADOWS
from rapsheet.domain.duel.tiles import KIND_NAMES, LOOT, read_tile
from rapsheet.games.duel.v1 import duel_pb2 as pb

ACTIONS = {
    1: "add a policeman",
    2: "move a henchman",
    3: "move a henchman",
    4: "remove a piece",
    5: "remove a piece",
    6: "add a henchman each to two neighbouring districts",
}
_PARTY_NAMES = ("seat 0", "seat 1", "the police")
_SOURCES = {
    pb.SOURCE_LOOT: "for loot",
    pb.SOURCE_CASHED_TILE: "for the cashed tile",
    pb.SOURCE_TRIBUTE: "in tribute",
    pb.SOURCE_FENCE: "from the Fence",
}


def describe(event: Message) -> str:
    return _SENTENCES[type(event)](event) + "."


def plural(count: int, one: str, many: str = "") -> str:
    return f"1 {one}" if count == 1 else f"{count} {many or one + 's'}"


def listing(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def pieces_of(party: int, count: int) -> str:
    if party == POLICE:
        return "a policeman" if count == 1 else f"{count} police"
    return f"{'a henchman' if count == 1 else f'{count} henchmen'} of seat {party}"


def _name(tile: pb.Tile) -> str:
    return read_tile(tile).name


def _prepared(event: pb.DuelPrepared) -> str:
    shadow, potion = SHADOWS[event.shadow], POTIONS[event.recipe]
    lair = f" in district {event.lair}" if event.lair else ""
    return (
        f"The Shadow is the {shadow.name}{lair}, who {shadow.text}; "
        f"the potion is {potion.name}: {potion.text}"
    )


def _head_start(event: pb.HeadStartGiven) -> str:
    given, parts = event.head_start, []
    if given.points:
        parts.append(plural(given.points, "point"))
    if given.potions:
        parts.append(plural(given.potions, "extra potion"))
    for district in sorted(set(given.henchmen)):
        count = list(given.henchmen).count(district)
        parts.append(f"{plural(count, 'henchman', 'henchmen')} in district {district}")
    return f"Seat {event.seat} begins with {listing(parts or ['nothing extra'])}"


def _dealt(event: pb.TilesDealt) -> str:
    police = pieces_of(POLICE, sum(tile.police for tile in event.tiles))
    return f"The city is dealt {plural(len(event.tiles), 'tile')}, with {police}"


def _placed(event: pb.HenchmenPlaced) -> str:
    (near, middle, far), counts = event.districts, event.counts
    return (
        f"Seat {event.seat} places {plural(counts[0], 'henchman', 'henchmen')} in district {near}, "
        f"{counts[1]} in district {middle} and {counts[2]} in district {far}"
    )


def _rerolled(event: pb.DiceRerolled) -> str:
    which = f"Chaos rerolls every {event.value}" if event.value else "The Jinx rerolls the dice"
    return f"{which}: {listing(event.rolled)}"


def _shadow_acted(event: pb.ShadowActed) -> str:
    deeds = []
    for each in event.pieces:
        pieces = pieces_of(party_of(each.party), abs(each.change))
        deed = f"adds {pieces} to" if each.change > 0 else f"removes {pieces} from"
        deeds.append(f"{deed} district {each.district}")
    for seat, change in enumerate(event.wanted_changes):
        if change:
            verb = "raises" if change > 0 else "lowers"
            deeds.append(f"{verb} the wanted level of seat {seat} by {abs(change)}")
    if event.reversed_district:
        deeds.append(f"makes the fewest pieces win district {event.reversed_district}")
    if event.lair_prize:
        deeds.append(f"offers {plural(event.lair_prize, 'point')} for first place in its lair")
    return f"The {SHADOWS[event.shadow].name} {listing(deeds or ['finds nothing to do'])}"


def _compared(event: pb.WantedLevelsCompared) -> str:
    low, high = sorted(event.levels)
    if (more_wanted := ahead(*event.levels)) is None:
        return f"Both wanted levels are {low}, so nobody reinforces"
    return f"Seat {1 - more_wanted} has the lower wanted level, {low} to {high}, and may reinforce"


def _tied(event: pb.DistrictTied) -> str:
    why = "tied" if any(event.pieces) else "empty"
    return f"District {event.district} is {why}, and stays as it is"


def _settled(event: pb.DistrictSettled) -> str:
    first, *others = [
        f"{_PARTY_NAMES[party]} with {event.pieces[party]}"
        for party in map(party_of, event.ranking)
    ]
    potion = " and its potion go" if event.potion else " goes"
    rest = f", ahead of {listing(others)}" if others else ""
    if not others and all(event.pieces):
        rest = ", and the others tie"
    return f"District {event.district}{potion} to {first}{rest}"


def _taken(event: pb.TileTaken) -> str:
    party, name = party_of(event.party), _name(event.tile)
    if party == POLICE:
        return f"The police seize {name} in district {event.district}"
    use = "" if event.tile.kind == LOOT else " and keeps it" if event.kept else " and cashes it"
    return f"Seat {party} takes {name} from district {event.district}{use}"


def _business_scored(event: pb.BusinessScored) -> str:
    business, (few, many) = KIND_NAMES[event.business], sorted(event.kept)
    if not event.HasField("seat"):
        return f"Nobody scores for {business}, with {plural(few, 'tile')} each"
    why = f"a monopoly of {business}" if event.monopoly else f"{business}, {many} tiles to {few}"
    return f"Seat {event.seat} scores {plural(event.points, 'point')} for {why}"


_SENTENCES: dict[type[Message], Callable[[Any], str]] = {
    pb.DuelPrepared: _prepared,
    pb.HeadStartGiven: _head_start,
    pb.RoundStarted: lambda e: f"Round {e.round} begins, and seat {e.start_seat} goes first",
    pb.TilesDealt: _dealt,
    pb.BagRefilled: lambda e: f"The bag is refilled with {plural(e.count, 'discarded tile')}",
    pb.DiceRolled: lambda e: f"The dice are rolled: {listing(e.rolled)}",
    pb.MovementDiePicked: lambda e: f"Seat {e.seat} picks a {e.value} and moves to space {e.space}",
    pb.HenchmenPlaced: _placed,
    pb.ActionDiePicked: lambda e: (
        f"Seat {e.seat} picks a {e.value} for the action, for a wanted level of {e.wanted_level}"
    ),
    pb.PolicemanAdded: lambda e: f"Seat {e.seat} adds a policeman to district {e.district}",
    pb.HenchmanMoved: lambda e: (
        f"Seat {e.seat} moves a henchman from district {e.from_district} to {e.to_district}"
    ),
    pb.PieceRemoved: lambda e: (
        f"Seat {e.seat} removes {pieces_of(party_of(e.party), 1)} from district {e.district}"
    ),
    pb.HenchmenAdded: lambda e: (
        f"Seat {e.seat} adds a henchman each to districts {e.district} and {e.other_district}"
    ),
    pb.ActionSkipped: lambda e: f"Seat {e.seat} cannot {ACTIONS[e.value]}, and skips the action",
    pb.PotionDrunk: lambda e: f"Seat {e.seat} drinks a potion of {POTIONS[e.recipe].name}",
    pb.DieAltered: lambda e: f"Seat {e.seat} turns a {e.value} into a {e.new_value}",
    pb.DiceRerolled: _rerolled,
    pb.TilesSwapped: lambda e: (
        f"Seat {e.seat} swaps {_name(e.tile)} in district {e.district} "
        f"with {_name(e.other_tile)} in district {e.other_district}"
    ),
    pb.TileBanished: lambda e: f"Seat {e.seat} discards {_name(e.tile)} from district {e.district}",
    pb.TileConjured: lambda e: f"The bag yields {_name(e.tile)} for district {e.district}",
    pb.ShadowMoved: lambda e: f"The last die, a {e.value}, moves the Shadow to space {e.space}",
    pb.ShadowActed: _shadow_acted,
    pb.WantedLevelsCompared: _compared,
    pb.Reinforced: lambda e: (
        f"Seat {e.seat} adds {pieces_of(party_of(e.party), e.count)} to district {e.district}"
    ),
    pb.ReinforcementDeclined: lambda e: f"Seat {e.seat} adds nothing",
    pb.DistrictTied: _tied,
    pb.DistrictSettled: _settled,
    pb.TileTaken: _taken,
    pb.TilesDiscarded: lambda e: (
        f"Left over in district {e.district}, and discarded: {listing(map(_name, e.tiles))}"
    ),
    pb.PointsScored: lambda e: (
        f"Seat {e.seat} scores {plural(e.points, 'point')} {_SOURCES[e.source]}, and has {e.score}"
    ),
    pb.BusinessScored: _business_scored,
    pb.ObjectiveJudged: lambda e: f"Seat 0 {'meets' if e.met else 'misses'} the objective",
}
