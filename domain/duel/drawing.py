"""Draws the board as plain text, at most 80 columns wide."""

from collections.abc import Iterator
from textwrap import fill

from rapsheet.domain.duel import campaign
from rapsheet.domain.duel.city import CENTRE
from rapsheet.domain.duel.locales import plural, text
from rapsheet.domain.duel.names import count_points
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.shadows import SHADOWS
from rapsheet.domain.duel.state import ROUNDS, TURNS
from rapsheet.domain.duel.tiles import KIND_NAMES, LOOT, ROOM
from rapsheet.domain.language import Say, composed
from rapsheet.games.duel.v1 import duel_pb2 as pb

WIDTH = 80
CELL = 20
MARGIN = 7
GANG_MARKS = "AB"


def draw(view: pb.View, bonus: int) -> str:
    return composed(lambda say: _lay_out(view, bonus, say))


def _lay_out(view: pb.View, bonus: int, say: Say) -> str:
    rule = " " * MARGIN + "+" + ("-" * CELL + "+") * 3
    lines = [say(_headline(view)), "", _track(view, (1, 2, 3)), rule]
    for row, (left, right) in enumerate(((12, 4), (11, 5), (10, 6))):
        cells = [_cell(view, district, say) for district in view.districts[3 * row : 3 * row + 3]]
        for index, parts in enumerate(zip(*cells, strict=True)):
            before, after = (_space(view, left), _space(view, right)) if index == 1 else ("", "")
            inside = "|".join(f" {part}".ljust(CELL) for part in parts)
            lines.append(f"{before:>{MARGIN - 1}} |{inside}| {after}")
        lines.append(rule)
    lines += [_track(view, (9, 8, 7)), ""]
    lines.append(say(text("Dice: {dice}", dice=" ".join(map(str, view.dice)) or text("none"))))
    lines += [say(line) for seat, gang in enumerate(view.gangs) for line in _gang(seat, gang)]
    lines += [fill(say(note), WIDTH, subsequent_indent="  ") for note in _notes(view, bonus)]
    return "\n".join(line.rstrip() for line in lines)


def _headline(view: pb.View) -> str:
    if not view.round:
        return text("Before the first round")
    if view.phase == pb.PHASE_OVER:
        return text("The game is over")
    if view.turns_played < TURNS:
        stage = text("turn {turn} of {turns}", turn=view.turns_played + 1, turns=TURNS)
    elif view.district:
        stage = text("settling district {district}", district=view.district)
    else:
        stage = text("all turns played")
    return text("Round {round} of {rounds}, {stage}", round=view.round, rounds=ROUNDS, stage=stage)


def _track(view: pb.View, spaces: tuple[int, ...]) -> str:
    return " " * MARGIN + "".join(_space(view, space).center(CELL + 1) for space in spaces)


def _space(view: pb.View, space: int) -> str:
    bosses = [GANG_MARKS[seat] for seat, gang in enumerate(view.gangs) if gang.space == space]
    return f"{space} {''.join(bosses)}{'S' * (view.shadow_space == space)}".strip()


def _cell(view: pb.View, district: pb.District, say: Say) -> list[str]:
    marks = {
        text("potion"): district.potion,
        text("lair"): district.number == view.lair,
        text("reversed"): district.number == view.reversed_district,
    }
    counts = zip(f"{GANG_MARKS}P", (*district.henchmen, district.police), strict=True)
    tiles = [
        text("loot {value}", value=t.value) if t.kind == LOOT else KIND_NAMES[t.kind]
        for t in district.tiles
    ]
    tiles += [""] * (ROOM[CENTRE] - len(tiles))
    lines = [
        " ".join([f"[{district.number}]", *[say(mark) for mark, shown in marks.items() if shown]]),
        " ".join(f"{party}:{count}".ljust(5) if count else " " * 5 for party, count in counts),
        *map(say, tiles),
    ]
    in_middle_row = abs(district.number - CENTRE) <= 1
    return lines if in_middle_row else lines[:-1]


def _gang(seat: int, gang: pb.Gang) -> Iterator[str]:
    dice = " ".join(map(str, gang.action_dice))
    yield text(
        "{mark}  Seat {seat}: {points}, {potions}, wanted level {level}{dice}",
        mark=GANG_MARKS[seat],
        seat=seat,
        points=count_points(gang.score),
        potions=plural("{count} potion", "{count} potions", gang.potions),
        level=gang.wanted_level,
        dice=dice and text(" (dice {dice})", dice=dice),
    )
    yield text(
        "   kept {gambling} gambling, {weapons} weapons, {smuggling} smuggling; {supply} in supply",
        gambling=gang.gambling,
        weapons=gang.weapons,
        smuggling=gang.smuggling,
        supply=gang.supply,
    )


def _notes(view: pb.View, bonus: int) -> Iterator[str]:
    yield text(
        "P  Police. Bag: {bag}. Discards: {discards}. "
        "Business bonus: {bonus}, or {doubled} for a monopoly.",
        bag=view.bag_count,
        discards=view.discard_count,
        bonus=bonus,
        doubled=2 * bonus,
    )
    if shadow := SHADOWS.get(view.shadow):
        prize = text(" It pays {prize} this round.", prize=view.lair_prize)
        yield text(
            "S  The Shadow, the {shadow}, {acts}.{prize}",
            shadow=shadow.name,
            acts=shadow.text,
            prize=prize if view.lair_prize else "",
        )
    if potion := POTIONS.get(view.recipe):
        yield text(
            "Potion: {potion}{drunk}: {effect}.",
            potion=potion.name,
            drunk=text(" (drunk this turn)") if view.potion_drunk else "",
            effect=potion.text,
        )
    if view.HasField("progress"):
        yield _objective(view.progress)


def _objective(progress: pb.Progress) -> str:
    standing = campaign.describe(progress)
    if not progress.HasField("met"):
        return text("Objective: {standing}", standing=standing)
    if progress.met:
        return text("Objective met: {standing}", standing=standing)
    return text("Objective missed: {standing}", standing=standing)
