"""Read models from plug-ins, and `ListRows`."""

import json
from itertools import repeat

import grpc
import pytest

from rapsheet.client import Client
from rapsheet.projections.model import Add, Index, Put, Score, Unindex
from rapsheet.service.readmodels.rows import stored_changes
from tests.projections.world import every_page
from tests.support.api import Api, play, refused
from tests.support.commands import rapsheet_process
from tests.support.observing import log_lines
from tests.support.plugins import with_pig, with_projections
from tests.support.redis import RedisServer
from tests.support.servers import ServerProcess
from tests.support.site import KEYS, as_admin
from tests.support.waiting import eventually

STUDIO = """
import os
from rapsheet.projections.model import *

def seen(update):
    print("a stray line")
    yield Put(f"game/{update.game.id}", b"%d" % len(update.log.events if update.log else ()))
    if not update.previous_status:
        yield Add("games")

def raises(update):
    raise SystemExit("no more")

def spins(update):
    while True:
        try:
            pass
        except Exception:
            pass

def large(update):
    return [Put(f"{number:02}", bytes(60_000)) for number in range(10)] + [
        Put(f"{update.game.id}{number}", bytes(60_000)) for number in range(5)
    ]

ALL = Projection("all", 1, seen, lambda game: True)
ALL_PUBLIC = ALL._replace(public=True)
ALL_2 = Projection("all", 2, lambda update: [Put("version", b"2")])
OPEN = Projection("open", 1, seen, lambda game: True, public=True)
LARGE = Projection("large", 1, large)
RAISES = Projection("raises", 1, raises)
SPINS = Projection("spins", 1, spins)
DIES = Projection("dies", 1, lambda update: os._exit(3))
RUBBISH = Projection("rubbish", 1, lambda update: [("row", 1)])
CLASH = Projection("games", 1, seen)
TWIN, OTHER_TWIN = Projection("twin", 1, seen), Projection("twin", 1, raises)
"""


class Studio:
    """A Redis, and a folder of plug-ins that a test installs and takes away."""

    def __init__(self, stack, folder):
        self.folder, self.env = folder, with_pig(folder)
        (folder / "studio.py").write_text(STUDIO)
        self.where = "--redis", stack.enter_context(RedisServer()).url, "--partitions", "2"
        self._stack, self.server = stack, None

    def serve(self, *options, **projections):
        if self.server:
            self.server.stop()
        with_projections(self.folder, **projections)
        server = ServerProcess(*self.where, *KEYS, *options, env=self.env)
        self.server = self._stack.enter_context(server)
        self.api = self._stack.enter_context(Api(server.address))
        self.admin = as_admin(self.api)

    def finish(self, **terms):
        game_id, players = self.api.start_game("pig", **terms)
        return game_id, {"freshness_tokens": [players[1].Resign(game_id=game_id).freshness_token]}

    def command(self, *arguments):
        return rapsheet_process(*arguments, *self.where, env=self.env)


@pytest.fixture
def studio(stack, tmp_path):
    return Studio(stack, tmp_path)


def rows(api, projection, **request):
    found = every_page(api.ListRows, "rows", projection=projection, **request)
    return {row.key: row.count if row.HasField("count") else row.value for row in found}


def test_changes_are_netted_and_kept_apart_from_the_models_own_rows():
    given = [Add("@checkpoint"), Add("@checkpoint", 2), Score("a/", "b", -1), Put("c", "é")]

    assert stored_changes([*given, Index("d"), Unindex("c")]) == [
        *(Add("c/@checkpoint", 3), Add("c/a/b", -1), Put("v/c", "é".encode())),
        *(Index("r/@checkpoint"), Index("r/a/b"), Unindex("r/c"), Index("r/d")),
    ]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (Add("not in a list"), "not str"),
        ([Add(7)], "a key is a str"),
        ([Add("")], "from 1 to 256 bytes"),
        ([Add("é" * 129)], "not 258"),
        ([Add("row", 0.5)], "'float' object"),
        ([Add("row", 2**60)], "at most"),
        ([Put("row", 7)], "a value is bytes"),
        ([Put("row", bytes(65_537))], "65,536 bytes"),
        (repeat(Index("for ever")), "100,000 changes"),
        ([Add(str(number)) for number in range(10_001)], "10,000 keys"),
    ],
)
def test_rubbish_is_refused_with_its_cause(changes, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        stored_changes(changes)


def test_a_name_that_no_plug_in_has_is_not_found(admin):
    for name in "nothing", "games":
        with refused("NOT_FOUND", "PROJECTION_NOT_FOUND"):
            admin.ListRows(projection=name)
    with refused("INVALID_ARGUMENT", "MISSING_FIELD"):
        admin.ListRows()


@pytest.mark.slow
def test_rows_are_fresh_paged_and_private_unless_declared_public(studio, random):
    pig = "rapsheet_pig.turns:PROJECTION"
    studio.serve(all="studio:ALL", open="studio:OPEN", large="studio:LARGE", turns=pig)
    api, admin = studio.api, studio.admin
    (public, fresh), (private, later) = studio.finish(), studio.finish(private=True)
    fresh["freshness_tokens"] += later["freshness_tokens"]
    game_id, players = api.start_game("pig")
    last = play(game_id, players, random)[-1]
    fresh["freshness_tokens"].append(last.freshness_token)

    everything = rows(admin, "all", page_size=1, **fresh)
    assert list(everything) == [*sorted(f"game/{x}" for x in (public, private, game_id)), "games"]
    assert (everything["games"], everything[f"game/{private}"]) == (3, b"3")
    assert rows(admin, "all", prefix="games") == {"games": 3}
    assert len(rows(admin, " ALL", prefix="game/", page_size=2)) == 3
    with refused("PERMISSION_DENIED", "NOT_ADMIN"):
        players[0].ListRows(projection="all")
    with refused("UNAUTHENTICATED", "TOKEN_REQUIRED"):
        api.ListRows(projection="all")
    del everything[f"game/{private}"]
    assert rows(api, "open", **fresh) == everything | {"games": 2}

    page = admin.ListRows(projection="large", **fresh)
    assert len(page.rows) == 18 and len(rows(admin, "large")) == 25
    with refused("INVALID_ARGUMENT", "BAD_PAGE_TOKEN"):
        admin.ListRows(projection="large", prefix="0", page_token=page.next_page_token)

    turns = sum(e.payload.type_url.endswith("TurnEnded") for e in api.events(game_id))
    mine = tuple(each.player_id for each in players)
    assert (
        sum(n for key, n in rows(api, "pig-turns", **fresh).items() if key.startswith(mine))
        == turns
    )
    with Client(studio.server.address) as client:
        assert [row.key for row in client.list_rows("open", page_size=1)] == list(everything)
    login = "--server", studio.server.address, "--token", admin.token
    assert (
        rapsheet_process("admin", "rows", "all", "--prefix", "games", *login).stdout == "games  3\n"
    )

    assert studio.command("projections", "rebuild", "open").exit_code == 0
    assert rows(api, "open", **fresh) == everything | {"games": 2}


@pytest.mark.slow
def test_a_model_follows_its_plug_in_as_that_changes_and_goes(studio):
    studio.serve(all="studio:ALL")
    _, fresh = studio.finish(private=True)
    assert rows(studio.admin, "all", **fresh)["games"] == 1

    studio.serve(all="studio:ALL_PUBLIC")
    assert rows(studio.api, "all", **fresh) == {}

    studio.serve()
    studio.finish()
    with refused("NOT_FOUND", "PROJECTION_NOT_FOUND"):
        studio.admin.ListRows(projection="all")
    studio.server.stop()
    assert studio.command("reindex").exit_code == 0

    studio.serve(all="studio:ALL")
    eventually(lambda: rows(studio.admin, "all")["games"] == 2)

    studio.serve(all="studio:ALL_2")
    eventually(lambda: rows(studio.admin, "all") == {"version": b"2"})

    studio.server.stop()
    assert [studio.command("projections", "drop", "all").exit_code for _ in range(2)] == [0, 2]


@pytest.mark.slow
def test_faulty_plug_ins_are_named_and_harm_nothing_else(studio, tmp_path):
    causes = {
        "raises": "SystemExit: no more (studio.py, line 12)",
        "spins": "it took over 5 s (studio.py",
        "dies": "its process died",
        "rubbish": "not tuple",
        "clash": "that of a built-in read model",
        "twin": "also in studio:OTHER_TWIN",
        "other_twin": "also in studio:TWIN",
    }
    installed = {name: f"studio:{name.upper()}" for name in [*causes, "all"]}
    causes["missing"], installed["missing"] = "No module named 'gone'", "gone:PROJECTION"
    archive = "--archive", str(tmp_path / "archive"), "--archive-after", "0"
    studio.serve(*archive, **installed)

    game_id, fresh = studio.finish()

    def answers(name):
        return studio.admin.ListRows(projection=name, **fresh)

    eventually(lambda: answers("all").rows, ignoring=grpc.RpcError)
    assert studio.api.GetStatistics(game_type="pig", **fresh).games == 1
    for name in causes:
        eventually(lambda name=name: log_lines(studio.server, causes[name]))
        with refused("UNAVAILABLE", "PROJECTION_HALTED"):
            answers(name)
    eventually(lambda: list((tmp_path / "archive").rglob(f"{game_id}*")))
    status = studio.command("projections", "status", "--json", *archive[:2])
    assert status.exit_code == 1 and len(json.loads(status.stdout)["projections"]) == 14
    for name, cause in causes.items():
        assert any(f" {name} has halted" in x and cause in x for x in status.stderr.splitlines())


@pytest.mark.slow
def test_an_import_that_never_ends_delays_no_start_no_other_model_and_no_stop(studio, tmp_path):
    (tmp_path / "endless.py").write_text("while True: pass")

    studio.serve(endless="endless:PROJECTION", all="studio:ALL")

    assert rows(studio.admin, "all", **studio.finish()[1])["games"] == 1
    studio.server.stop()
    assert log_lines(studio.server, "Stopping.")
