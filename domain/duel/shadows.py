"""The 13 Shadows (S1 to S13), each a function from a `ShadowContext` to an `Effect`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rapsheet.domain.duel.city import POLICE, SEATS, SUPPLY, Change, Pieces, ahead, leader, side
from rapsheet.domain.duel.locales import text
from rapsheet.games.duel.v1 import duel_pb2 as pb


class ShadowContext(NamedTuple):
    pieces: Pieces
    line: Sequence[int]  # near to far; for a Shadow that does not walk, its lair alone
    die: int
    action_dice: Sequence[Sequence[int]]  # by seat

    @property
    def near(self) -> int:
        return self.line[0]


class Effect(NamedTuple):
    changes: Sequence[Change] = ()
    wanted_changes: Sequence[int] = (0, 0)
    reversed_district: int = 0
    lair_prize: int = 0


def informer(context: ShadowContext) -> Effect:
    return Effect([(district, POLICE, 1) for district in context.line])


def briber(context: ShadowContext) -> Effect:
    near, *others = context.line
    bribed = [(district, POLICE, -1) for district in others if context.pieces[district][POLICE]]
    return Effect([(near, POLICE, -context.pieces[near][POLICE]), *bribed])


def reaper(context: ShadowContext) -> Effect:
    return Effect(
        [(d, seat, -1) for d in context.line for seat in SEATS if context.pieces[d][seat]]
    )


def avenger(context: ShadowContext) -> Effect:
    leaders = [(district, leader(context.pieces[district])) for district in context.line]
    return Effect([(district, party, -1) for district, party in leaders if party is not None])


def patron(context: ShadowContext) -> Effect:
    supply, changes = list(context.pieces[SUPPLY]), []
    for district in context.line:
        stronger = _more_henchmen(context, [district])
        if stronger is not None and supply[1 - stronger]:
            supply[1 - stronger] -= 1
            changes.append((district, 1 - stronger, 1))
    return Effect(changes)


def shifter(context: ShadowContext) -> Effect:
    near, _, far = context.line
    return Effect(
        [
            (here, party, count - context.pieces[here][party])
            for here, there in ((near, far), (far, near))
            for party, count in enumerate(context.pieces[there])
        ]
    )


def trickster(context: ShadowContext) -> Effect:
    return Effect(reversed_district=context.near)


def snitch(context: ShadowContext) -> Effect:
    suspect = _more_henchmen(context, context.line)
    return Effect(wanted_changes=[context.die if seat == suspect else 0 for seat in SEATS])


def forger(context: ShadowContext) -> Effect:
    client = _more_henchmen(context, [context.near])
    struck = [-max(dice) if seat == client else 0 for seat, dice in enumerate(context.action_dice)]
    return Effect(wanted_changes=struck)


def jinx(context: ShadowContext) -> Effect:
    return Effect([(context.near, POLICE, 2)])


def commissioner(context: ShadowContext) -> Effect:
    return Effect([(context.near, POLICE, context.die)])


def fence(context: ShadowContext) -> Effect:
    return Effect(lair_prize=context.die)


def lawyer(context: ShadowContext) -> Effect:
    clients = [min(context.pieces[context.near][seat], context.die) for seat in SEATS]
    relief = [-min(2 * clients[seat], sum(context.action_dice[seat])) for seat in SEATS]
    return Effect(wanted_changes=relief)


def _more_henchmen(context: ShadowContext, districts: Sequence[int]) -> int | None:
    return ahead(*[sum(context.pieces[d][seat] for d in districts) for seat in SEATS])


class Shadow(NamedTuple):
    act: Callable[[ShadowContext], Effect]
    name: str
    text: str
    walks: bool = True
    jinxes: bool = False

    def rerolls(self, shadow_space: int, boss_space: int) -> bool:
        """S10: whether a boss who stops there has the unpicked dice rolled again."""
        return self.jinxes and side(shadow_space) == side(boss_space)


SHADOWS = {
    pb.SHADOW_INFORMER: Shadow(
        informer, text("Informer"), text("adds a policeman to each district of its line")
    ),
    pb.SHADOW_BRIBER: Shadow(
        briber,
        text("Briber"),
        text("removes all police from its near district and one from each of the other two"),
    ),
    pb.SHADOW_REAPER: Shadow(
        reaper,
        text("Reaper"),
        text("takes a henchman of each player from each district of its line"),
    ),
    pb.SHADOW_AVENGER: Shadow(
        avenger,
        text("Avenger"),
        text("takes a piece from the sole leader of each district of its line"),
    ),
    pb.SHADOW_PATRON: Shadow(
        patron,
        text("Patron"),
        text("gives the weaker player a henchman in each district of its line"),
    ),
    pb.SHADOW_SHIFTER: Shadow(
        shifter, text("Shifter"), text("exchanges all pieces between its near and far districts")
    ),
    pb.SHADOW_TRICKSTER: Shadow(
        trickster, text("Trickster"), text("makes the fewest pieces win its near district")
    ),
    pb.SHADOW_SNITCH: Shadow(
        snitch,
        text("Snitch"),
        text("adds its die to the wanted level of the player with more henchmen in its line"),
    ),
    pb.SHADOW_FORGER: Shadow(
        forger,
        text("Forger"),
        text("strikes the highest action die of the stronger player in its near district"),
    ),
    pb.SHADOW_JINX: Shadow(
        jinx,
        text("Jinx"),
        text(
            "adds two police to its near district, and rerolls the dice when a boss stops "
            "on its side"
        ),
        jinxes=True,
    ),
    pb.SHADOW_COMMISSIONER: Shadow(
        commissioner,
        text("Commissioner"),
        text("adds as many police to its lair as its die shows"),
        walks=False,
    ),
    pb.SHADOW_FENCE: Shadow(
        fence,
        text("Fence"),
        text("pays its die in points to a player who wins its lair"),
        walks=False,
    ),
    pb.SHADOW_LAWYER: Shadow(
        lawyer,
        text("Lawyer"),
        text(
            "lowers wanted levels by 2 for each henchman in its lair, up to as many as its "
            "die shows"
        ),
        walks=False,
    ),
}
