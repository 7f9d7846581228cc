"""Plays a whole game against a bot of the server's. Usage: python bot.py [HOST:PORT]"""

import random
import sys

from rapsheet.client import Client

with Client(*sys.argv[1:]) as client:
    client.create_player("Red")
    game = client.create_game("duel", seat_count=2)
    client.join_game(game.id)
    client.add_bot(game.id, "greedy")
    with client.play(game.id) as table:
        for turn in table.turns():
            choice = random.choice(turn.legal_moves)  # turn.view is the position
            print(choice.description)
            table.move(choice)
    print(table.game.result.description)
