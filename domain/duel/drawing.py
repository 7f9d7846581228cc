"""Draws the board as plain text, at most 80 columns wide."""

from textwrap import fill

from rapsheet.domain.duel.city import CENTRE
from rapsheet.domain.duel.descriptions import plural
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.shadows import SHADOWS
from rapsheet.domain.duel.state import ROUNDS, TURNS
from rapsheet.domain.duel.tiles import KIND_NAMES, LOOT, ROOM
from rapsheet.games.duel.v1 import duel_pb2 as pb

WIDTH = 80
CELL = 20
MARGIN = 7
GANG_MARKS = "AB"


def draw(view: pb.View, bonus: int) -> str:
    rule = " " * MARGIN + "+" + ("-" * CELL + "+") * 3
    lines = [_headline(view), "", _track(view, (1, 2, 3)), rule]
    for row, (left, right) in enumerate(((12, 4), (11, 5), (10, 6))):
        cells = [_cell(view, district) for district in view.districts[3 * row : 3 * row + 3]]
        for index, parts in enumerate(zip(*cells, strict=True)):
            before, after = (_space(view, left), _space(view, right)) if index == 1 else ("", "")
            inside = "|".join(f" {part}".ljust(CELL) for part in parts)
            lines.append(f"{before:>{MARGIN - 1}} |{inside}| {after}")
        lines.append(rule)
    lines += [_track(view, (9, 8, 7)), ""]
    lines.append(f"Dice: {' '.join(map(str, view.dice)) or 'none'}")
    lines += [line for seat, gang in enumerate(view.gangs) for line in _gang(seat, gang)]
    lines += [fill(note, WIDTH, subsequent_indent="  ") for note in _notes(view, bonus)]
    return "\n".join(line.rstrip() for line in lines)


def _headline(view: pb.View) -> str:
    if not view.round:
        return "Before the first round"
    if view.phase == pb.PHASE_OVER:
        return "The game is over"
    if view.turns_played < TURNS:
        stage = f"turn {view.turns_played + 1} of {TURNS}"
    else:
        stage = f"settling district {view.district}" if view.district else "all turns played"
    return f"Round {view.round} of {ROUNDS}, {stage}"


def _track(view: pb.View, spaces: tuple[int, ...]) -> str:
    return " " * MARGIN + "".join(_space(view, space).center(CELL + 1) for space in spaces)


def _space(view: pb.View, space: int) -> str:
    bosses = [GANG_MARKS[seat] for seat, gang in enumerate(view.gangs) if gang.space == space]
    return f"{space} {''.join(bosses)}{'S' * (view.shadow_space == space)}".strip()


def _cell(view: pb.View, district: pb.District) -> list[str]:
    marks = {
        "potion": district.potion,
        "lair": district.number == view.lair,
        "reversed": district.number == view.reversed_district,
    }
    counts = zip(f"{GANG_MARKS}P", (*district.henchmen, district.police), strict=True)
    tiles = [f"loot {t.value}" if t.kind == LOOT else KIND_NAMES[t.kind] for t in district.tiles]
    tiles += [""] * (ROOM[CENTRE] - len(tiles))
    lines = [
        " ".join([f"[{district.number}]", *[mark for mark, shown in marks.items() if shown]]),
        " ".join(f"{party}:{count}".ljust(5) if count else " " * 5 for party, count in counts),
        *tiles,
    ]
    in_middle_row = abs(district.number - CENTRE) <= 1
    return lines if in_middle_row else lines[:-1]


def _gang(seat: int, gang: pb.Gang) -> list[str]:
    dice = f" (dice {' '.join(map(str, gang.action_dice))})" if gang.action_dice else ""
    return [
        f"{GANG_MARKS[seat]}  Seat {seat}: {plural(gang.score, 'point')}, "
        f"{plural(gang.potions, 'potion')}, wanted level {gang.wanted_level}{dice}",
        f"   kept {gang.gambling} gambling, {gang.weapons} weapons, {gang.smuggling} smuggling; "
        f"{gang.supply} in supply",
    ]


def _notes(view: pb.View, bonus: int) -> list[str]:
    notes = [
        f"P  Police. Bag: {view.bag_count}. Discards: {view.discard_count}. "
        f"Business bonus: {bonus}, or {2 * bonus} for a monopoly."
    ]
    if shadow := SHADOWS.get(view.shadow):
        prize = f" It pays {view.lair_prize} this round." if view.lair_prize else ""
        notes.append(f"S  The Shadow, the {shadow.name}, {shadow.text}.{prize}")
    if potion := POTIONS.get(view.recipe):
        drunk = " (drunk this turn)" if view.potion_drunk else ""
        notes.append(f"Potion: {potion.name}{drunk}: {potion.text}.")
    if view.HasField("progress"):
        progress = view.progress
        verdict = (" met" if progress.met else " missed") if progress.HasField("met") else ""
        notes.append(f"Objective{verdict}: {progress.description}")
    return notes
