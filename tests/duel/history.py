"""Sets a game of Duel up from events, and plays on with scripted chance."""

import pytest

from rapsheet.domain.catalog import GameType
from rapsheet.domain.duel import Duel
from rapsheet.domain.refusal import RuleError
from rapsheet.domain.rules import SPECTATOR, Position, Setup
from rapsheet.games.duel.v1 import duel_pb2 as pb

RULES = Duel()
GAME_TYPE = GameType(RULES)
STANDARD = GAME_TYPE.default_content.message

SEAT_0, SEAT_1, POLICE = PARTIES = pb.PARTY_SEAT_0, pb.PARTY_SEAT_1, pb.PARTY_POLICE
GAMBLING = pb.Tile(kind=pb.TILE_KIND_GAMBLING, police=1)
WEAPONS = pb.Tile(kind=pb.TILE_KIND_WEAPONS, police=1)
SMUGGLING = pb.Tile(kind=pb.TILE_KIND_SMUGGLING, police=1)
LOOT = {n: pb.Tile(kind=pb.TILE_KIND_LOOT, value=n, police=n - 1) for n in (1, 2, 3, 4)}
DICE = (1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6)


class Script:
    """A `Chance` that gives these dice, and picks these items; after them, the first on offer."""

    def __init__(self, rolls=(), picks=()):
        self.rolls, self.picks, self.offered = list(rolls), list(picks), []

    def roll(self, count=1):
        assert count <= len(self.rolls)
        dice, self.rolls = self.rolls[:count], self.rolls[count:]
        return dice

    def pick(self, items):
        self.offered.append(list(items))
        item = self.picks.pop(0) if self.picks else items[0]
        assert item in items
        return item


class Game:
    def __init__(self, history, options=None, content=STANDARD, scenario=""):
        self.setup = Setup(2, options or pb.Options(), content, scenario)
        self.state = RULES.initial(self.setup)
        self.then(history)

    def then(self, events):
        for event in events:
            self.state = RULES.evolve(self.state, event)
        return list(events)

    def step(self, chance=None):
        """What happens next by itself."""
        return self.then(RULES.proceed(self.state, chance or Script()))

    def run(self, chance=None, until=lambda view: False):
        """All that happens by itself, up to the next decision."""
        events = []
        while not self.result and not until(self.view) and (more := self.step(chance)):
            events += more
        return events

    def move(self, move, chance=None):
        """The move's own events."""
        assert move in self.moves
        seat = RULES.waiting_for(self.state)
        return self.then(RULES.decide(self.state, seat, move, chance or Script()))

    def play(self, *moves, chance=None):
        """These moves' events, with all that follows each by itself."""
        return [e for move in moves for e in self.move(move, chance) + self.run(chance)]

    def settle(self, district, *takings):
        """The events of settling one district. Those before it are passed over."""
        self.then([pb.DistrictTied(district=d) for d in range(self.view.district, district)])

        def finish():
            return self.run(until=lambda view: view.district != district)

        return finish() + [e for taking in takings for e in self.move(taking) + finish()]

    def refusal(self, move):
        """The rule that forbids a move."""
        assert move not in self.moves
        with pytest.raises(RuleError) as refused:
            RULES.decide(self.state, RULES.waiting_for(self.state), move, Script())
        return refused.value.rule

    def pieces(self, district):
        shown = self.view.districts[district - 1]
        return (*shown.henchmen, shown.police)

    def tiles(self, district):
        return list(self.view.districts[district - 1].tiles)

    @property
    def view(self):
        return RULES.view(self.state, SPECTATOR)

    @property
    def moves(self):
        return [offer.move for offer in RULES.legal_moves(self.state)]

    @property
    def position(self):
        return Position(self.setup, RULES.waiting_for(self.state), self.view, self.moves)

    @property
    def result(self):
        return RULES.result(self.state)


def given(*history, **setup):
    return Game([event for part in history for event in part], **setup)


def opening(
    pieces=None,
    tiles=None,
    dice=DICE,
    shadow=pb.SHADOW_INFORMER,
    recipe=pb.RECIPE_TRIBUTE,
    lair=0,
    round=1,
):
    """Up to seat 0's first die, with just these pieces (seat 0, seat 1, police) and tiles."""
    dealt = [(district, tile) for district, lying in (tiles or {}).items() for tile in lying]
    changes = [change(district, POLICE, -tile.police) for district, tile in dealt]
    for district, counts in (pieces or {}).items():
        changes += [change(district, *each) for each in zip(PARTIES, counts, strict=True)]
    return [
        pb.DuelPrepared(shadow=shadow, recipe=recipe, lair=lair),
        pb.RoundStarted(round=round, start_seat=0),
        pb.TilesDealt(districts=[d for d, _ in dealt], tiles=[tile for _, tile in dealt]),
        pb.ShadowActed(pieces=changes),
        pb.DiceRolled(rolled=dice),
    ]


def idle_turns(last_die=1, action_dice=((1, 1, 1), (1, 1, 1)), turns=6):
    """A roll, and turns in which no piece moves."""
    events = [pb.DiceRolled(rolled=[last_die, *[1] * 6, *action_dice[0], *action_dice[1]])]
    for turn in range(turns):
        seat, picked = turn % 2, action_dice[turn % 2][: turn // 2 + 1]
        events += [
            pb.MovementDiePicked(seat=seat, value=1, space=1),
            pb.ActionDiePicked(seat=seat, value=picked[-1], wanted_level=sum(picked)),
            pb.ActionSkipped(seat=seat, value=picked[-1]),
        ]
    return events


def about_to_settle(pieces=None, tiles=None, **rest):
    return opening(pieces, tiles, **rest) + idle_turns() + [pb.WantedLevelsCompared(levels=[3, 3])]


def about_to_act(die):
    """Seat 0 has moved without placing, and has picked this action die."""
    return [
        pb.MovementDiePicked(seat=0, value=1, space=2),
        pb.ActionDiePicked(seat=0, value=die, wanted_level=die),
    ]


def nothing_settled():
    return [pb.DistrictTied(district=district) for district in range(1, 10)]


def keeping(seat, *tiles):
    """Before the opening: the seat wins these tiles, and keeps them."""
    events = []
    for tile in tiles:
        events += [
            pb.TilesDealt(districts=[1], tiles=[tile]),
            pb.WantedLevelsCompared(levels=[0, 0]),
            pb.DistrictSettled(district=1, ranking=[PARTIES[seat]]),
            pb.TileTaken(district=1, party=PARTIES[seat], tile=tile, kept=True),
            *nothing_settled()[1:],
        ]
    return events


def scores(first, second):
    return [pb.PointsScored(seat=seat, score=score) for seat, score in enumerate((first, second))]


def change(district, party, count):
    return pb.PieceChange(district=district, party=party, change=count)


def pick(value):
    return pb.PickDie(value=value)
