"""Short ways to get a game going."""

from rapsheet.v1.envelope_pb2 import Envelope


def against_a_bot(client, game_type="duel", **terms):
    game = client.create_game(game_type, 2, **terms)
    client.join_game(game.id)
    return client.add_bot(game.id, "random")


def between(*clients, game_type="duel", **terms):
    """Returns the game, and the clients with the one on turn first."""
    game = clients[0].create_game(game_type, len(clients), **terms)
    for client in clients:
        game = client.join_game(game.id, invite_code=game.invite_code)
    first = game.waiting_for[0]
    return game, *clients[first:], *clients[:first]


def play_out(client, game_id):
    """Returns the finished game, and how many moves it took this client."""
    with client.play(game_id) as table:
        moves = sum(bool(table.move(turn.legal_moves[0])) for turn in table.turns())
    return table.game, moves


def commands_by(client, game_id):
    """How many of a game's commands are this client's."""
    player_id = client.get_player().player_id
    envelopes = [Envelope.FromString(e.proto.public_bytes) for e in client.list_events(game_id)]
    return sum(each.ends_command and each.actor == player_id for each in envelopes)


def finish_turn(client, game_id):
    """Makes the first legal move while there is one. Returns the game at the last decision."""
    after = client.get_game(game_id)
    while after.legal_moves:
        game, after = after, client.submit_move(after, after.legal_moves[0])
    return game
