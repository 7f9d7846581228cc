"""Proofs and signed receipts, as a player gets and checks them."""

import json
from hashlib import sha256

import pytest

from rapsheet.client.audit import verify_file
from rapsheet.domain.audit.verify import Status
from rapsheet.domain.chain import frame
from tests.client.relay import Refuse, Relay
from tests.compatibility import calls
from tests.compatibility.release import RELEASES
from tests.ledger.scenes import all_entries, audit, cancelled_game, entered, monitor, proof_of
from tests.support.api import next_move, refused
from tests.support.commands import rapsheet


def leaf_of(game):
    return frame(b"rapsheet/1/ledger", game.id.encode(), game.version.to_bytes(4), game.head_hash)


@pytest.fixture
def run(server, tmp_path):
    def run(*arguments, token=""):
        env = {"RAPSHEET_SERVER": server.address, "RAPSHEET_TOKEN": token}
        return rapsheet(*arguments, env=env | {"XDG_CONFIG_HOME": str(tmp_path)}, cwd=tmp_path)

    return run


def test_a_game_has_a_proof_once_it_has_ended(api):
    game_id, players = api.start_game()
    with refused("FAILED_PRECONDITION", "NOT_FINISHED"):
        api.GetGameProof(game_id=game_id)
    with refused("NOT_FOUND", "GAME_NOT_FOUND"):
        api.GetGameProof(game_id="0" * 20)

    game = players[0].Resign(game_id=game_id).game
    proved = proof_of(api, game_id)

    [listed] = api.ListEntries(start_index=proved.index, page_size=1).entries
    assert proved.entry == listed.entry == leaf_of(game)
    assert (listed.game_id, listed.version, listed.head_hash) == (
        game_id,
        game.version,
        game.head_hash,
    )


def test_a_private_games_entry_tells_nothing_of_it(api, run, tmp_path):
    host = api.guest()
    game = host.game(cancelled_game(host, private=True))

    proved = proof_of(host, game.id)

    assert proved.entry == frame(b"rapsheet/1/ledger-private", sha256(leaf_of(game)).digest())
    [listed] = api.ListEntries(start_index=proved.index, page_size=1).entries
    assert [field.name for field, _ in listed.ListFields()][-2:] == ["entry", "private"]
    for ask in (api.GetGameProof, api.guest().GetReceipt, api.GetRatingChanges):
        with refused("NOT_FOUND", "GAME_NOT_FOUND"):
            ask(game_id=game.id)
    assert run("export", game.id, "-o", "game.jsonl.gz", token=host.token).exit_code == 0
    assert verify_file(tmp_path / "game.jsonl.gz").ledger_index == proved.index


def test_with_reads_need_token_the_ledger_and_the_ratings_need_one(start_server, connect):
    api = connect(start_server("--reads-need-token"))
    host = api.guest()
    [game_id] = entered(host)
    requests = {
        ("GetCheckpoint", "GetConsistencyProof", "ListEntries"): {},
        ("GetGameProof", "GetReceipt", "GetRatingChanges"): {"game_id": game_id},
        ("GetRatings",): {"game_type": "duel"},
        ("GetRatingHistory",): {"game_type": "duel", "player_id": host.player_id},
    }

    for names, fields in requests.items():
        for name in names:
            getattr(host, name)(**fields)
            with refused("UNAUTHENTICATED", "TOKEN_REQUIRED"):
                getattr(api, name)(**fields)


def test_sizes_and_pages_out_of_range_are_refused(api):
    size = api.GetCheckpoint().size

    for old, new in (size + 10**6, size), (0, 2**64 - 1):
        with refused("INVALID_ARGUMENT", "BAD_TREE_SIZE"):
            api.GetConsistencyProof(old_size=old, new_size=new)
    with refused("INVALID_ARGUMENT", "BAD_PAGE_SIZE"):
        api.ListEntries(page_size=1001)
    with refused("INVALID_ARGUMENT", "BAD_PAGE_TOKEN"):
        api.ListEntries(page_token="7")
    assert api.ListEntries(start_index=2**64 - 1).ListFields() == []


def test_export_saves_the_proof_and_verify_checks_it_offline(api, run, tmp_path):
    game_id, other = entered(api.guest(), 2)
    export, proof = tmp_path / "game.jsonl", tmp_path / "game.jsonl.tlog-proof"

    assert run("export", game_id, "-o", export).exit_code == 0
    done = run("verify", export, proof, "--public-key", api.GetCheckpoint().verifier_key)

    index, text = proof_of(api, game_id).index, proof.read_text()
    assert done.exit_code == 0
    assert f"ledger    entry {index} of " in done.stdout
    proof.write_text(text.replace("\n", "\r\n").strip(), "utf-16")
    assert verify_file(export).ledger_index == index
    for wrong in proof_of(api, other).proof, text.replace("rapsheet/", "other/"):
        proof.write_text(wrong)
        assert verify_file(export).failure.what.startswith("the ledger proof")
    assert run("verify", export).exit_code == 1
    assert run("verify", export, "--proof", "missing").exit_code == 2


def test_an_export_that_replaces_another_does_not_keep_its_proof(api, run, tmp_path):
    [finished], (running, _) = entered(api.guest()), api.start_game()

    for game_id in finished, running:
        assert run("export", game_id, "-o", "game.jsonl").exit_code == 0

    assert [path.name for path in tmp_path.glob("game*")] == ["game.jsonl"]
    assert verify_file(tmp_path / "game.jsonl").status is Status.UNFINISHED


def test_an_export_succeeds_without_its_proof_and_fails_with_a_false_one(
    api, run, server, tmp_path
):
    game_id, other = entered(api.guest(), 2)

    def refuse(name, response):
        if name == "GetGameProof":
            raise Refuse("RESOURCE_EXHAUSTED", "STORE_FULL")

    def swap(name, response):
        if name == "ListGames":  # the server has other tests' games too
            response.CopyFrom(type(response)(games=[{"id": game_id}]))
        if name == "GetGameProof":
            response.proof = proof_of(api, other).proof

    with Relay(server.address) as relay:
        relay.meddle = refuse
        done = run("export", game_id, "-o", tmp_path, "--server", relay.address)
        assert (done.exit_code, "It has no ledger proof" in done.stderr) == (0, True)
        relay.meddle = swap
        done = run("export", "--all", "-o", tmp_path, "--server", relay.address)
        assert (done.exit_code, "DOES NOT HOLD against the ledger" in done.stderr) == (1, True)
    done = run("export", game_id, "-o", "x" * 250)
    assert (done.exit_code, "File name too long" in done.stderr) == (0, True)
    assert run("verify", "x" * 250).exit_code == 0


def test_a_signed_receipt_is_checked_against_a_later_export(api, run, tmp_path):
    game_id, players = api.start_game()
    assert run("export", game_id, "-o", "early.jsonl").exit_code == 0
    player, move = next_move(game_id, players)
    version = player.SubmitMove(**move).game.version
    assert run("receipt", game_id, "-o", "receipt.json").exit_code == 0
    players[0].Resign(game_id=game_id)
    assert run("export", game_id, "-o", "game.jsonl").exit_code == 0
    line = json.loads((tmp_path / "receipt.json").read_text())
    line["seal"]["version"] -= 1
    (tmp_path / "forged.json").write_text(json.dumps(line))

    def verify(export, receipt):
        done = run("verify", export, "--receipt", receipt)
        return done.exit_code, done.stdout + done.stderr

    code, printed = verify("game.jsonl", "receipt.json")
    assert (code, f"for event {version}, signed by key" in printed) == (0, True)
    code, printed = verify("early.jsonl", "receipt.json")
    assert (code, "it is missing" in printed) == (1, True)
    code, printed = verify("game.jsonl", "forged.json")
    assert (code, "a receipt's signature is false" in printed) == (1, True)
    code, printed = verify("game.jsonl", "game.jsonl.tlog-proof")
    assert (code, "is no signed receipt" in printed) == (2, True)


@pytest.mark.parametrize("release", [r for r in RELEASES if "ledger" not in r.clients], ids=str)
def test_a_releases_games_are_entered_first(release, start_process, connect, tmp_path):
    release.copy_data(tmp_path / "data")
    server = start_process(*calls.SERVER_OPTIONS, *release.store_options(tmp_path / "data"))
    api = connect(server)
    [new] = entered(api.guest())
    admin = api.with_token(release.clients["tokens"]["admin"])
    games = [admin.game(game["id"]) for game in release.clients["games"].values()]
    old = [game.id for game in games if game.HasField("result")]

    indexes = [admin.GetGameProof(game_id=game_id).index for game_id in old]

    assert sorted(indexes) == list(range(len(old))) != []
    assert all_entries(api)[len(old)].game_id == new
    assert audit("--data-dir", tmp_path / "data")["findings"] == []
    assert monitor(server.address, tmp_path / "state")[0] == 0
