"""What happens without anyone deciding: deals, rolls, the Shadow and settling."""

from collections.abc import Callable

from rapsheet.domain.duel import campaign, settling
from rapsheet.domain.duel.city import LINES, PARTIES, SEATS, SUPPLY, ahead, ration, walk
from rapsheet.domain.duel.legal_moves import can_act
from rapsheet.domain.duel.potions import POTIONS
from rapsheet.domain.duel.shadows import SHADOWS, ShadowContext
from rapsheet.domain.duel.state import DICE, PLACEMENT, DuelState
from rapsheet.domain.duel.tiles import ROOM, tile_message
from rapsheet.domain.rules import Chance, Events
from rapsheet.games.duel.v1 import duel_pb2 as pb


def proceed(state: DuelState, chance: Chance) -> Events:
    step = _STEPS.get(state.phase)
    return step(state, chance) if step else ()


def _prepare(state: DuelState, chance: Chance) -> Events:
    shadow = state.config.shadow or chance.pick(list(SHADOWS))
    recipe = state.config.recipe or chance.pick(list(POTIONS))
    lair = 0 if SHADOWS[shadow].walks else state.config.lair
    return [pb.DuelPrepared(shadow=shadow, recipe=recipe, lair=lair), *campaign.head_starts(state)]


def _start_round(state: DuelState, chance: Chance) -> Events:
    if state.round == 0:
        start_seat = chance.pick(SEATS)
    else:
        leading = ahead(*[gang.score for gang in state.gangs])
        start_seat = 1 - state.start_seat if leading is None else leading
    return [pb.RoundStarted(round=state.round + 1, start_seat=start_seat)]


def _deal_and_roll(state: DuelState, chance: Chance) -> Events:
    gaps = [d for d, room in ROOM.items() for _ in range(room - len(state.tiles[d]))]
    # Only a mix with few loot tiles can empty both the bag and the discards. Gaps then stay.
    if not gaps or not (state.bag or state.discards):
        return [pb.DiceRolled(rolled=chance.roll(DICE))]
    if not state.bag:
        return [pb.BagRefilled(count=len(state.discards))]
    bag, districts, drawn = list(state.bag), gaps[: len(state.bag)], []
    for _ in districts:
        drawn.append(chance.pick(bag))
        bag.remove(drawn[-1])
    return [pb.TilesDealt(tiles=map(tile_message, drawn), districts=districts)]


def _place(state: DuelState, _: Chance) -> Events:
    wanted = POTIONS[state.config.recipe].placement if state.potion_drunk else PLACEMENT
    counts = ration(wanted, state.pieces[SUPPLY][state.seat])
    return [pb.HenchmenPlaced(seat=state.seat, districts=LINES[state.gang.space], counts=counts)]


def _jinx(state: DuelState, chance: Chance) -> Events:
    return [pb.DiceRerolled(rolled=chance.roll(len(state.dice)))]


def _skip_impossible_action(state: DuelState, _: Chance) -> Events:
    if can_act(state):
        return ()
    return [pb.ActionSkipped(seat=state.seat, value=state.gang.action_dice[-1])]


def _conjure(state: DuelState, chance: Chance) -> Events:
    if not state.bag:
        return [pb.BagRefilled(count=len(state.discards))]
    return [pb.TileConjured(district=state.district, tile=tile_message(chance.pick(state.bag)))]


def _move_shadow(state: DuelState, _: Chance) -> Events:
    (die,) = state.dice
    return [pb.ShadowMoved(value=die, space=walk(state.shadow_space, die))]


def _shadow_acts(state: DuelState, _: Chance) -> Events:
    (die,) = state.dice
    line = (state.config.lair,) if state.config.lair else LINES[state.shadow_space]
    context = ShadowContext(state.pieces, line, die, [gang.action_dice for gang in state.gangs])
    effect = SHADOWS[state.config.shadow].act(context)
    acted = pb.ShadowActed(
        shadow=state.config.shadow,
        value=die,
        pieces=[
            pb.PieceChange(district=district, party=PARTIES[party], change=change)
            for district, party, change in effect.changes
            if change
        ],
        wanted_changes=effect.wanted_changes if any(effect.wanted_changes) else (),
        reversed_district=effect.reversed_district,
        lair_prize=effect.lair_prize,
    )
    return [acted]


def _compare_wanted_levels(state: DuelState, _: Chance) -> Events:
    return [pb.WantedLevelsCompared(levels=[gang.wanted_level for gang in state.gangs])]


_STEPS: dict[int, Callable[[DuelState, Chance], Events]] = {
    pb.PHASE_PREPARING: _prepare,
    pb.PHASE_NEW_ROUND: _start_round,
    pb.PHASE_DEALING: _deal_and_roll,
    pb.PHASE_PLACING: _place,
    pb.PHASE_JINXED: _jinx,
    pb.PHASE_ACTION: _skip_impossible_action,
    pb.PHASE_CONJURING: _conjure,
    pb.PHASE_SHADOW_MOVE: _move_shadow,
    pb.PHASE_SHADOW_ACTION: _shadow_acts,
    pb.PHASE_WANTED_LEVELS: _compare_wanted_levels,
    pb.PHASE_RANKING: lambda state, _: settling.rank(state),
    pb.PHASE_TILES: lambda state, _: settling.hand_out(state),
    pb.PHASE_BONUSES: lambda state, _: settling.score_businesses(state),
    pb.PHASE_OVER: lambda state, _: campaign.judge(state),
}
