"""A sentence for each event and result."""

from collections.abc import Callable
from typing import Any

from google.protobuf.message import Message

from rapsheet.domain.duel.city import POLICE, ahead, party_of
from rapsheet.domain.duel.locales import plural, text
from rapsheet.domain.duel.names import (
    ACTIONS,
    count_henchmen,
    count_points,
    count_tiles,
    name_party,
    pieces_of,
)
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.settling import DRAWN, WON_ON_POINTS, WON_ON_WANTED_LEVEL
from rapsheet.domain.duel.shadows import SHADOWS
from rapsheet.domain.duel.tiles import KIND_NAMES, LOOT, read_tile
from rapsheet.domain.language import values_in
from rapsheet.domain.phrases import listing
from rapsheet.games.duel.v1 import duel_pb2 as pb

_SOURCES = {
    pb.SOURCE_LOOT: text("for loot"),
    pb.SOURCE_CASHED_TILE: text("for the cashed tile"),
    pb.SOURCE_TRIBUTE: text("in tribute"),
    pb.SOURCE_FENCE: text("from the Fence"),
}


def describe(event: Message) -> str:
    return _SENTENCES[type(event)](event)


def describe_result(stored: str) -> str:
    for template in (WON_ON_POINTS, WON_ON_WANTED_LEVEL, DRAWN):
        if values := values_in(template, stored):
            return text(template, **values)
    return stored


def _name(tile: pb.Tile) -> str:
    return read_tile(tile).name


def _prepared(event: pb.DuelPrepared) -> str:
    shadow, potion = SHADOWS[event.shadow], POTIONS[event.recipe]
    return text(
        "The Shadow is the {shadow}{lair}, who {acts}; the potion is {potion}: {effect}.",
        shadow=shadow.name,
        lair=text(" in district {district}", district=event.lair) if event.lair else "",
        acts=shadow.text,
        potion=potion.name,
        effect=potion.text,
    )


def _head_start(event: pb.HeadStartGiven) -> str:
    given, parts = event.head_start, []
    if given.points:
        parts.append(count_points(given.points))
    if given.potions:
        parts.append(plural("{count} extra potion", "{count} extra potions", given.potions))
    for district in sorted(set(given.henchmen)):
        men = count_henchmen(list(given.henchmen).count(district))
        parts.append(text("{henchmen} in district {district}", henchmen=men, district=district))
    extras = listing(parts or [text("nothing extra")])
    return text("Seat {seat} begins with {extras}.", seat=event.seat, extras=extras)


def _dealt(event: pb.TilesDealt) -> str:
    return text(
        "The city is dealt {tiles}, with {police}.",
        tiles=count_tiles(len(event.tiles)),
        police=pieces_of(POLICE, sum(tile.police for tile in event.tiles)),
    )


def _placed(event: pb.HenchmenPlaced) -> str:
    (near, middle, far), (first, second, third) = event.districts, event.counts
    return text(
        "Seat {seat} places {first} in district {near}, "
        "{second} in district {middle} and {third} in district {far}.",
        seat=event.seat,
        first=count_henchmen(first),
        near=near,
        second=second,
        middle=middle,
        third=third,
        far=far,
    )


def _rerolled(event: pb.DiceRerolled) -> str:
    dice = listing(event.rolled)
    if event.value:
        return text("Chaos rerolls every {value}: {dice}.", value=event.value, dice=dice)
    return text("The Jinx rerolls the dice: {dice}.", dice=dice)


def _shadow_acted(event: pb.ShadowActed) -> str:
    deeds = [_change_of_pieces(each) for each in event.pieces]
    for seat, change in enumerate(event.wanted_changes):
        if change > 0:
            deeds.append(text("raises the wanted level of seat {seat} by {n}", seat=seat, n=change))
        elif change < 0:
            deeds.append(
                text("lowers the wanted level of seat {seat} by {n}", seat=seat, n=-change)
            )
    if district := event.reversed_district:
        deeds.append(text("makes the fewest pieces win district {district}", district=district))
    if event.lair_prize:
        prize = count_points(event.lair_prize)
        deeds.append(text("offers {points} for first place in its lair", points=prize))
    return text(
        "The {shadow} {deeds}.",
        shadow=SHADOWS[event.shadow].name,
        deeds=listing(deeds or [text("finds nothing to do")]),
    )


def _change_of_pieces(change: Any) -> str:
    pieces, district = pieces_of(party_of(change.party), abs(change.change)), change.district
    if change.change > 0:
        return text("adds {pieces} to district {district}", pieces=pieces, district=district)
    return text("removes {pieces} from district {district}", pieces=pieces, district=district)


def _compared(event: pb.WantedLevelsCompared) -> str:
    low, high = sorted(event.levels)
    if (more_wanted := ahead(*event.levels)) is None:
        return text("Both wanted levels are {level}, so nobody reinforces.", level=low)
    return text(
        "Seat {seat} has the lower wanted level, {low} to {high}, and may reinforce.",
        seat=1 - more_wanted,
        low=low,
        high=high,
    )


def _tied(event: pb.DistrictTied) -> str:
    if any(event.pieces):
        return text("District {district} is tied, and stays as it is.", district=event.district)
    return text("District {district} is empty, and stays as it is.", district=event.district)


def _settled(event: pb.DistrictSettled) -> str:
    first, *others = [
        text("{party} with {pieces}", party=name_party(party), pieces=event.pieces[party])
        for party in map(party_of, event.ranking)
    ]
    rest = text(", ahead of {others}", others=listing(others)) if others else ""
    if not others and all(event.pieces):
        rest = text(", and the others tie")
    values = {"district": event.district, "first": first, "rest": rest}
    if event.potion:
        return text("District {district} and its potion go to {first}{rest}.", **values)
    return text("District {district} goes to {first}{rest}.", **values)


def _taken(event: pb.TileTaken) -> str:
    seat, values = party_of(event.party), {"tile": _name(event.tile), "district": event.district}
    if seat == POLICE:
        return text("The police seize {tile} in district {district}.", **values)
    values["seat"] = seat
    if event.tile.kind == LOOT:
        return text("Seat {seat} takes {tile} from district {district}.", **values)
    if event.kept:
        return text("Seat {seat} takes {tile} from district {district} and keeps it.", **values)
    return text("Seat {seat} takes {tile} from district {district} and cashes it.", **values)


def _business_scored(event: pb.BusinessScored) -> str:
    business, (few, many) = KIND_NAMES[event.business], sorted(event.kept)
    if not event.HasField("seat"):
        return text(
            "Nobody scores for {business}, with {tiles} each.",
            business=business,
            tiles=count_tiles(few),
        )
    values = {"seat": event.seat, "points": count_points(event.points), "business": business}
    if event.monopoly:
        return text("Seat {seat} scores {points} for a monopoly of {business}.", **values)
    values |= {"many": many, "few": few}
    return text("Seat {seat} scores {points} for {business}, {many} tiles to {few}.", **values)


_SENTENCES: dict[type[Message], Callable[[Any], str]] = {
    pb.DuelPrepared: _prepared,
    pb.HeadStartGiven: _head_start,
    pb.RoundStarted: lambda e: text(
        "Round {round} begins, and seat {seat} goes first.", round=e.round, seat=e.start_seat
    ),
    pb.TilesDealt: _dealt,
    pb.BagRefilled: lambda e: plural(
        "The bag is refilled with {count} discarded tile.",
        "The bag is refilled with {count} discarded tiles.",
        e.count,
    ),
    pb.DiceRolled: lambda e: text("The dice are rolled: {dice}.", dice=listing(e.rolled)),
    pb.MovementDiePicked: lambda e: text(
        "Seat {seat} picks a {value} and moves to space {space}.",
        seat=e.seat,
        value=e.value,
        space=e.space,
    ),
    pb.HenchmenPlaced: _placed,
    pb.ActionDiePicked: lambda e: text(
        "Seat {seat} picks a {value} for the action, for a wanted level of {level}.",
        seat=e.seat,
        value=e.value,
        level=e.wanted_level,
    ),
    pb.PolicemanAdded: lambda e: text(
        "Seat {seat} adds a policeman to district {district}.", seat=e.seat, district=e.district
    ),
    pb.HenchmanMoved: lambda e: text(
        "Seat {seat} moves a henchman from district {source} to {target}.",
        seat=e.seat,
        source=e.from_district,
        target=e.to_district,
    ),
    pb.PieceRemoved: lambda e: text(
        "Seat {seat} removes {piece} from district {district}.",
        seat=e.seat,
        piece=pieces_of(party_of(e.party), 1, e.seat),
        district=e.district,
    ),
    pb.HenchmenAdded: lambda e: text(
        "Seat {seat} adds a henchman each to districts {one} and {other}.",
        seat=e.seat,
        one=e.district,
        other=e.other_district,
    ),
    pb.ActionSkipped: lambda e: text(
        "Seat {seat} cannot {action}, and skips the action.", seat=e.seat, action=ACTIONS[e.value]
    ),
    pb.PotionDrunk: lambda e: text(
        "Seat {seat} drinks a potion of {potion}.", seat=e.seat, potion=POTIONS[e.recipe].name
    ),
    pb.DieAltered: lambda e: text(
        "Seat {seat} turns a {old} into a {new}.", seat=e.seat, old=e.value, new=e.new_value
    ),
    pb.DiceRerolled: _rerolled,
    pb.TilesSwapped: lambda e: text(
        "Seat {seat} swaps {tile} in district {district} "
        "with {other_tile} in district {other_district}.",
        seat=e.seat,
        tile=_name(e.tile),
        district=e.district,
        other_tile=_name(e.other_tile),
        other_district=e.other_district,
    ),
    pb.TileBanished: lambda e: text(
        "Seat {seat} discards {tile} from district {district}.",
        seat=e.seat,
        tile=_name(e.tile),
        district=e.district,
    ),
    pb.TileConjured: lambda e: text(
        "The bag yields {tile} for district {district}.", tile=_name(e.tile), district=e.district
    ),
    pb.ShadowMoved: lambda e: text(
        "The last die, a {value}, moves the Shadow to space {space}.", value=e.value, space=e.space
    ),
    pb.ShadowActed: _shadow_acted,
    pb.WantedLevelsCompared: _compared,
    pb.Reinforced: lambda e: text(
        "Seat {seat} adds {pieces} to district {district}.",
        seat=e.seat,
        pieces=pieces_of(party_of(e.party), e.count, e.seat),
        district=e.district,
    ),
    pb.ReinforcementDeclined: lambda e: text("Seat {seat} adds nothing.", seat=e.seat),
    pb.DistrictTied: _tied,
    pb.DistrictSettled: _settled,
    pb.TileTaken: _taken,
    pb.TilesDiscarded: lambda e: text(
        "Left over in district {district}, and discarded: {tiles}.",
        district=e.district,
        tiles=listing(map(_name, e.tiles)),
    ),
    pb.PointsScored: lambda e: text(
        "Seat {seat} scores {points} {source}, and has {score}.",
        seat=e.seat,
        points=count_points(e.points),
        source=_SOURCES[e.source],
        score=e.score,
    ),
    pb.BusinessScored: _business_scored,
    pb.ObjectiveJudged: lambda e: (
        text("Seat 0 meets the objective.") if e.met else text("Seat 0 misses the objective.")
    ),
}
