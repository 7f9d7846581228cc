"""The 13 Shadows (S1 to S13), each a function from what it finds to what it does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rapsheet.domain.duel.city import POLICE, SEATS, SUPPLY, Change, Pieces, ahead, leader, side
from rapsheet.games.duel.v1 import duel_pb2 as pb


class Scene(NamedTuple):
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


def informer(scene: Scene) -> Effect:
    return Effect([(district, POLICE, 1) for district in scene.line])


def briber(scene: Scene) -> Effect:
    near, *others = scene.line
    bribed = [(district, POLICE, -1) for district in others if scene.pieces[district][POLICE]]
    return Effect([(near, POLICE, -scene.pieces[near][POLICE]), *bribed])


def reaper(scene: Scene) -> Effect:
    return Effect([(d, seat, -1) for d in scene.line for seat in SEATS if scene.pieces[d][seat]])


def avenger(scene: Scene) -> Effect:
    leaders = [(district, leader(scene.pieces[district])) for district in scene.line]
    return Effect([(district, party, -1) for district, party in leaders if party is not None])


def patron(scene: Scene) -> Effect:
    supply, changes = list(scene.pieces[SUPPLY]), []
    for district in scene.line:
        stronger = _more_henchmen(scene, [district])
        if stronger is not None and supply[1 - stronger]:
            supply[1 - stronger] -= 1
            changes.append((district, 1 - stronger, 1))
    return Effect(changes)


def shifter(scene: Scene) -> Effect:
    near, _, far = scene.line
    return Effect(
        [
            (here, party, count - scene.pieces[here][party])
            for here, there in ((near, far), (far, near))
            for party, count in enumerate(scene.pieces[there])
        ]
    )


def trickster(scene: Scene) -> Effect:
    return Effect(reversed_district=scene.near)


def snitch(scene: Scene) -> Effect:
    suspect = _more_henchmen(scene, scene.line)
    return Effect(wanted_changes=[scene.die if seat == suspect else 0 for seat in SEATS])


def forger(scene: Scene) -> Effect:
    client = _more_henchmen(scene, [scene.near])
    struck = [-max(dice) if seat == client else 0 for seat, dice in enumerate(scene.action_dice)]
    return Effect(wanted_changes=struck)


def jinx(scene: Scene) -> Effect:
    return Effect([(scene.near, POLICE, 2)])


def commissioner(scene: Scene) -> Effect:
    return Effect([(scene.near, POLICE, scene.die)])


def fence(scene: Scene) -> Effect:
    return Effect(lair_prize=scene.die)


def lawyer(scene: Scene) -> Effect:
    clients = [min(scene.pieces[scene.near][seat], scene.die) for seat in SEATS]
    relief = [-min(2 * clients[seat], sum(scene.action_dice[seat])) for seat in SEATS]
    return Effect(wanted_changes=relief)


def _more_henchmen(scene: Scene, districts: Sequence[int]) -> int | None:
    return ahead(*[sum(scene.pieces[d][seat] for d in districts) for seat in SEATS])


class Shadow(NamedTuple):
    act: Callable[[Scene], Effect]
    text: str
    walks: bool = True
    jinxes: bool = False

    @property
    def name(self) -> str:
        return self.act.__name__.title()

    def rerolls(self, shadow_space: int, boss_space: int) -> bool:
        """S10: whether a boss who stops there has the unpicked dice rolled again."""
        return self.jinxes and side(shadow_space) == side(boss_space)


SHADOWS = {
    pb.SHADOW_INFORMER: Shadow(informer, "adds a policeman to each district of its line"),
    pb.SHADOW_BRIBER: Shadow(
        briber, "removes all police from its near district and one from each of the other two"
    ),
    pb.SHADOW_REAPER: Shadow(
        reaper, "takes a henchman of each player from each district of its line"
    ),
    pb.SHADOW_AVENGER: Shadow(
        avenger, "takes a piece from the sole leader of each district of its line"
    ),
    pb.SHADOW_PATRON: Shadow(
        patron, "gives the weaker player a henchman in each district of its line"
    ),
    pb.SHADOW_SHIFTER: Shadow(shifter, "exchanges all pieces between its near and far districts"),
    pb.SHADOW_TRICKSTER: Shadow(trickster, "makes the fewest pieces win its near district"),
    pb.SHADOW_SNITCH: Shadow(
        snitch, "adds its die to the wanted level of the player with more henchmen in its line"
    ),
    pb.SHADOW_FORGER: Shadow(
        forger, "strikes the highest action die of the stronger player in its near district"
    ),
    pb.SHADOW_JINX: Shadow(
        jinx,
        "adds two police to its near district, and rerolls the dice when a boss stops on its side",
        jinxes=True,
    ),
    pb.SHADOW_COMMISSIONER: Shadow(
        commissioner, "adds as many police to its lair as its die shows", walks=False
    ),
    pb.SHADOW_FENCE: Shadow(
        fence, "pays its die in points to a player who wins its lair", walks=False
    ),
    pb.SHADOW_LAWYER: Shadow(
        lawyer,
        "lowers wanted levels by 2 for each henchman in its lair, up to as many as its die shows",
        walks=False,
    ),
}
