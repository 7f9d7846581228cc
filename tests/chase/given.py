"""Small cities, scripted luck, and short ways to write moves and events."""

from msgspec.structs import replace

from rapsheet.domain.catalog import GameType
from rapsheet.domain.chase import Chase
from rapsheet.domain.chase.cards import Card, card_message
from rapsheet.domain.refusal import RuleError
from rapsheet.domain.rules import SPECTATOR, Position, Secret, Setup, Sight, WithSecrets
from rapsheet.games.chase.v1 import chase_pb2 as pb

RULES = Chase()
CHASE = GameType(RULES)
STANDARD = CHASE.default_content.message

BANK, FACTORY, MUSEUM, CHURCH, VILLA = pb.Building.values()[1:]
RED, BLUE, GREEN, YELLOW, WHITE = pb.Colour.values()[1:]

BUILDING_CHANGE = Card(pb.CARD_KIND_BUILDING_CHANGE)
VAN_CHANGE = Card(pb.CARD_KIND_VAN_CHANGE)
BACK_TO_START = Card(pb.CARD_KIND_BACK_TO_START)
PLACE = Card(pb.CARD_KIND_PLACE_BARRIER)
MOVE = Card(pb.CARD_KIND_MOVE_BARRIER)
REMOVE = Card(pb.CARD_KIND_REMOVE_BARRIER)
FINGERPRINT_1, FINGERPRINT_2 = (Card(pb.CARD_KIND_FINGERPRINT, steps) for steps in (1, 2))
BLUE_LIGHT_2, BLUE_LIGHT_3 = (Card(pb.CARD_KIND_BLUE_LIGHT, steps) for steps in (2, 3))
REINFORCEMENT = Card(pb.CARD_KIND_REINFORCEMENT)
PUB = Card(pb.CARD_KIND_PUB)

KINDS = {
    "hq": pb.SPACE_KIND_HEADQUARTERS,
    "paule": pb.SPACE_KIND_PAULE,
    "start": pb.SPACE_KIND_START,
    "news": pb.SPACE_KIND_NEWS,
    "works": pb.SPACE_KIND_ROADWORKS,
}


def order(target):
    return Card(pb.CARD_KIND_DRIVING_ORDER, target=target)


def city(*streets, news=None):
    """Streets such as "a b hq red-bank", or "a > b > c" if one-way. An id tells the kind."""
    content = pb.Content(news=STANDARD.news if news is None else [c._asdict() for c in news])
    for street in streets:
        content.streets.add(spaces=street.replace(">", "").split(), one_way=">" in street)
    ids = dict.fromkeys(space for street in content.streets for space in street.spaces)
    for x, name in enumerate(ids):
        if "-" in name:
            colour, building = name.upper().split("-")
            scene = {"colour": f"COLOUR_{colour}", "building": f"BUILDING_{building}"}
            content.spaces.add(id=name, x=x, kind=pb.SPACE_KIND_SCENE, **scene)
        else:
            content.spaces.add(id=name, x=x, kind=KINDS.get(name.rstrip("0123456789")))
    return content


class Script:
    """A `Chance` whose outcomes are given: numbers for dice, and the items to be picked."""

    def __init__(self, outcomes):
        self.outcomes = list(outcomes)
        self.piles = []

    def roll(self, count=1):
        return [self.outcomes.pop(0) for _ in range(count)]

    def pick(self, items):
        self.piles.append(list(items))
        assert self.outcomes[0] in items
        return self.outcomes.pop(0)

    pick_hidden = pick


class Game:
    def __init__(self, content, seats, max_rounds=0):
        self.setup = Setup(seats, pb.Options(max_rounds=max_rounds), content)
        self.state = RULES.initial(self.setup)
        self.piles = []  # what the latest step picked from

    def fold(self, events):
        for event in events:
            self.state = RULES.evolve(self.state, revealed(event))
        return list(events)

    def go(self, *luck):
        """What happens by itself, up to the next decision. It must use up the luck given."""
        script, events = Script(luck), []
        while not self.result and (step := RULES.proceed(self.state, script)):
            events += self.fold(step)
        assert not script.outcomes
        self.piles = script.piles
        return events

    def play(self, move, *luck):
        assert move in self.moves
        events = RULES.decide(self.state, self.waiting_for, move, Script([]))
        return self.fold(events) + self.go(*luck)

    def resign(self, seat, *luck):
        return self.fold(RULES.resign(self.state, seat)) + self.go(*luck)

    def refusal(self, move):
        """The rule that forbids a move."""
        assert move not in self.moves
        try:
            RULES.decide(self.state, self.waiting_for, move, Script([]))
        except RuleError as error:
            return error.rule
        raise AssertionError("the move was accepted")

    def destinations(self, card=None):
        wanted = card_message(card) or pb.Card()
        moves = [move for move in self.moves if hasattr(move, "destination")]
        return {move.destination for move in moves if move.card == wanted}

    def view(self, sight=SPECTATOR):
        return RULES.view(self.state, sight)

    @property
    def moves(self):
        return [offer.move for offer in RULES.legal_moves(self.state)]

    @property
    def position(self):
        seat = self.waiting_for
        return Position(self.setup, seat, self.view(Sight(seat)), self.moves)

    @property
    def result(self):
        return RULES.result(self.state)

    @property
    def waiting_for(self):
        return RULES.waiting_for(self.state)


def given(content, cars, *history, roll=None, starter=0, max_rounds=0):
    """A game with cars on these spaces, after that history. With a `roll`, its first turn is on."""
    game = Game(content, len(cars.split()), max_rounds)
    game.state = replace(game.state, cars=tuple(cars.split()))
    seats = range(game.setup.seat_count)
    game.fold([opening_roll(seat, 6 if seat == starter else 1) for seat in seats])
    game.fold([pb.StarterChosen(seat=starter), *[event for part in history for event in part]])
    if roll:
        game.go(roll)
    return game


def revealed(event):
    if not isinstance(event, WithSecrets):
        return event
    return pb.NewsDrawn(seat=event.public.seat, kept=True, card=event.secrets[0].fields.card)


def holds(seat, *cards):
    return [keeps(seat, card) for card in cards]


def barred(spaces):
    return [pb.BarrierPlaced(space=space) for space in spaces.split()]


EDE_AT_THE_RED_BANK = (
    pb.BuildingTurnedUp(building=BANK),
    pb.VanTurnedUp(van=RED),
    pb.EdeAppeared(scene="red-bank"),
)


def drive(destination, card=None):
    return pb.Drive(destination=destination, card=card_message(card))


def back_out(destination, card=None):
    return pb.BackOut(destination=destination, card=card_message(card))


def announce(*routes):
    return pb.AnnounceArrest(routes=routes)


def opening_roll(seat, face):
    return pb.DieRolled(seat=seat, rolled=[face], purpose=pb.PURPOSE_OPENING)


def rolls(seat, face):
    return pb.DieRolled(seat=seat, rolled=[face], purpose=pb.PURPOSE_MOVE)


def rolls_to_leave(seat, face):
    return pb.DieRolled(seat=seat, rolled=[face], purpose=pb.PURPOSE_DRIVE_AWAY)


def drives(seat, route, card=None):
    return pb.CarDriven(seat=seat, route=route.split(), card=card_message(card))


def backs_out(seat, route, card=None):
    return pb.CarBackedOut(seat=seat, route=route.split(), card=card_message(card))


def draws(seat, card):
    return pb.NewsDrawn(seat=seat, card=card_message(card))


def keeps(seat, card):
    secret = Secret((seat,), pb.NewsDrawn(card=card_message(card)))
    return WithSecrets(pb.NewsDrawn(seat=seat, kept=True), (secret,))


def lapses(seat, card):
    return pb.NewsLapsed(seat=seat, card=card_message(card))


def corners(seat, scene="red-bank"):
    return pb.EdeCornered(seat=seat, scene=scene)
