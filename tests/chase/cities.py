"""Cities as no designer would make them: tangled, with short loops and long dead ends."""

from itertools import count

from rapsheet.domain.chase.board import board_of
from rapsheet.games.chase.v1 import chase_pb2 as pb
from tests.chase.given import STANDARD, city, order

SCENES = [space.id for space in STANDARD.spaces if space.kind == pb.SPACE_KIND_SCENE]
MARKED = ["hq1", "paule", "news1", "works1"]
THE_REST = ["hq2", "news2", "news3", "news4", "works2", *SCENES, *[f"start{n}" for n in range(6)]]


def random_city(random, small=False):
    """A ring with streets added between its spaces. A small one lacks scenes and starts."""
    plain = (f"p{number}" for number in count())
    spaces = [*MARKED, *([] if small else THE_REST), *[next(plain) for _ in range(8)]]
    random.shuffle(spaces)
    streets, junctions = [" ".join([*spaces, spaces[0]])], spaces * 2
    for _ in range(5 if small else 14):
        start, end = random.sample(sorted(set(junctions)), 2)
        junctions.remove(start)
        junctions.remove(end)
        between = [next(plain) for _ in range(random.randint(1, 4))]
        shape = random.choice(["one-way", "one-way", "two-way", "dead end"])
        route = [start, *between] if shape == "dead end" else [start, *between, end]
        streets.append((" > " if shape == "one-way" else " ").join(route))
    cards = [card for card in board_of(STANDARD).news if not card.target]
    cards += [order(target) for target in ("hq1", "paule", *SCENES[:4])]
    content = city(*streets, news=random.sample(cards, random.choice([2, 12, len(cards)])))
    for space in content.spaces:
        space.y = random.randrange(10_000)
    return content
