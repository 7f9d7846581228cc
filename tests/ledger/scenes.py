"""What the ledger's tests share: games that end quickly, and the commands that check them."""

import json

import grpc

from rapsheet.v1.game_pb2 import Clock
from tests.support.api import next_move
from tests.support.commands import rapsheet
from tests.support.waiting import eventually

CLOCK = Clock(bank={"seconds": 3600})


def cancelled_game(host, **terms):
    game_id = host.CreateGame(game_type="duel", seat_count=2, **terms).game.id
    host.CancelGame(game_id=game_id)
    return game_id


def start_rated(players, game_type="duel"):
    terms = {"game_type": game_type, "seat_count": len(players), "clock": CLOCK, "rated": True}
    game_id = players[0].CreateGame(**terms).game.id
    for player in players:
        player.JoinGame(game_id=game_id)
    return game_id


def let_all_move(game_id, players):
    movers = set()
    while len(movers) < len(players):
        player, fields = next_move(game_id, players)
        player.SubmitMove(**fields)
        movers.add(player.player_id)


def rated_game(winner, *losers, game_type="duel"):
    """Every seat moves, and then the losers resign. Returns the last answer."""
    game_id = start_rated([winner, *losers], game_type)
    let_all_move(game_id, [winner, *losers])
    return [loser.Resign(game_id=game_id) for loser in losers][-1]


def proof_of(api, game_id):
    return eventually(lambda: api.GetGameProof(game_id=game_id), ignoring=grpc.RpcError)


def entered(host, count=1):
    """Ends so many games, one after the other, and waits until the ledger has each."""
    game_ids = []
    for _ in range(count):
        game_ids.append(cancelled_game(host))
        proof_of(host, game_ids[-1])
    return game_ids


def all_entries(api):
    entries, token = [], ""
    while True:
        page = api.ListEntries(page_token=token, page_size=7)
        entries += page.entries
        if not (token := page.next_page_token):
            return entries


def monitor(address, state, *options):
    """The exit code, and the report."""
    done = rapsheet("monitor", "--server", address, "--state", state, "--json", *options)
    return done.exit_code, json.loads(done.stdout)


def kinds(report):
    return sorted((finding["kind"], finding["game_id"]) for finding in report["findings"])


def audit(*where):
    done = rapsheet("audit", "--json", *where)
    report = json.loads(done.stdout)
    assert done.exit_code == bool(report["findings"])
    return report


def dump(client, pattern="*"):
    """A backup of these keys, for `restore`."""
    dumped = {key: client.dump(key) for key in client.keys(pattern) if client.ttl(key) == -1}
    return {key: value for key, value in dumped.items() if value}


def restore(client, backup, pattern="*"):
    """Puts the keys back as they were, in one step."""
    with client.pipeline() as step:
        for key in client.keys(pattern):
            step.delete(key)
        for key, value in backup.items():
            step.restore(key, 0, value, replace=True)
        step.execute()
