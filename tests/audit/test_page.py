"""`rapsheet replay --html`: what the file holds and gives away. tests/browser opens it."""

import gzip
import json
import re
from base64 import b64decode
from random import Random
from stat import S_IMODE

import pytest
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet

from rapsheet.client import Client
from rapsheet.testing import LocalGame
from rapsheet.v1.game_service_pb2 import WatchGameResponse
from tests.support.api import unpacked
from tests.support.commands import rapsheet


def contents_of(page):
    """The facts, the export, and the game after the last event."""
    packed = re.search(r'id="contents">(.*?)<', page.read_text("utf-8"))[1]
    fields = UnknownFieldSet(Empty.FromString(gzip.decompress(b64decode(packed))))
    facts, export, *others = [field.data for field in fields]
    game = WatchGameResponse.FromString(others[-1]).game if others else None
    return json.loads(facts), export.decode(), game


@pytest.fixture
def export(tmp_path):
    game = LocalGame("chase", seed=1)
    game.resign(0)
    game.export(path := tmp_path / "game.jsonl")
    return path


@pytest.fixture
def page(tmp_path):
    return tmp_path / "game.html"


def test_a_page_holds_its_export_and_is_the_same_from_any_source(export, page):
    assert rapsheet("replay", export, "--html", page) == (0, "", f"Wrote {page}.\n")

    facts, inside, game = contents_of(page)
    assert (facts["status"], inside, game.result.reason) == (
        "holds",
        export.read_text(),
        "resigned",
    )
    piped = rapsheet("replay", "-", "--html", "-", typed=gzip.compress(export.read_bytes()))
    assert piped.stdout == page.read_text("utf-8")


def test_a_running_games_page_has_secrets_only_if_asked(export, page):
    game = LocalGame("chase", seed=1)
    random = Random(1)
    while game.view(1) == game.view():
        game.move(seat := game.waiting_for[0], random.choice(game.legal_moves(seat)))
    game.export(export)  # with every seat's secrets

    done = rapsheet("replay", export, "--html", page)
    _, inside, shown = contents_of(page)
    assert "only what everyone saw" in done.stderr
    assert (inside, unpacked(shown.view)) == ("", game.view())

    done = rapsheet("replay", export, "--html", page, "--seat", 1)
    _, inside, shown = contents_of(page)
    assert "seat 1's secrets: keep it from the rivals" in done.stderr
    assert (inside, unpacked(shown.view)) == ("", game.view(1))
    assert S_IMODE(page.stat().st_mode) == 0o600


def test_a_private_games_page_is_for_its_owner_alone(api, server, export, page):
    game_id, players = api.start_game(private=True)
    players[0].Resign(game_id=game_id)
    with Client(server.address, token=players[0].token) as client:
        export.write_text(client.export_game(game_id))

    assert "anyone who gets the page" in rapsheet("replay", export, "--html", page).stderr
    assert S_IMODE(page.stat().st_mode) == 0o600


def test_only_an_earlier_page_is_overwritten_without_a_copy(export, page, tmp_path):
    page.write_text("my notes")
    assert "earlier file is kept" in rapsheet("replay", export, "--html", page).stderr
    assert "kept" not in rapsheet("replay", export, "--html", page, "--spectator").stderr

    assert [each.read_text() for each in (tmp_path / "replaced").iterdir()] == ["my notes"]


def test_what_cannot_be_done_is_refused_and_writes_nothing(export, page, tmp_path):
    before = export.read_bytes()
    (notes := tmp_path / "notes.txt").write_text("hello")
    for arguments, cause in [
        ([export, "--html", export], "is the export itself"),
        ([export, "--html", tmp_path], "is a folder"),
        ([export, "--html", tmp_path / "no" / "game.html"], "Cannot write"),
        ([export, "--html", page, "--at", 999], "it has versions 1 to"),
        ([export, "--html", page, "--seat", 5], "has seats 0 to 1"),
        ([notes, "--html", page], "cannot be verified"),
    ]:
        done = rapsheet("replay", *arguments)
        assert (done.exit_code, cause in done.stderr) == (2, True), done

    assert (sorted(tmp_path.iterdir()), export.read_bytes()) == ([export, notes], before)


def test_an_export_by_an_untrusted_key_gives_a_page_that_says_so(export, page):
    done = rapsheet("replay", export, "--html", page, "--public-key", "11" * 32)

    facts, inside, _ = contents_of(page)
    assert (done.exit_code, facts["status"], inside) == (1, "fails", "")
    assert "DOES NOT HOLD: the seal is not by a key that you trust" in page.read_text("utf-8")
