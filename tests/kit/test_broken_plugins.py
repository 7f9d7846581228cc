"""A broken plug-in is named, and harms only its own games."""

import json
from random import Random

import pytest

from rapsheet.domain.catalog import GameType
from rapsheet.domain.duel import Duel
from rapsheet.domain.language import Catalogue, translate
from rapsheet.domain.rules import random_bot
from rapsheet.domain.table.lobby.create import Terms
from rapsheet.domain.table.local import simulate
from tests.audit.logs import Log, played
from tests.support.commands import rapsheet_process
from tests.support.plugins import with_games

GAME = "from rapsheet_pig import Pig\nclass Game(Pig):\n    name = __name__\n"
BROKEN = {
    "missing": ("import no_such_module", "ModuleNotFoundError"),
    "syntax": ("def", "SyntaxError"),
    "exits": ("print('Goodbye'); raise SystemExit(1)", "SystemExit"),
    "panics": ("raise BaseException('panic')", "panic"),
    "classless": ("", "has no attribute 'Game'"),
    "stranger": ("class Game: pass", "no subclass of Rules"),
    "abstract": ("from rapsheet.domain.rules import Rules as Game", "abstract"),
    "nameless": (GAME + "    name = None", "`name`"),
    "versioned": (GAME + "    version = '2'", "`version`"),
    "seatless": (GAME + "    min_seats = 9", "seats"),
    "botless": (GAME + "    bots = None", "`bots`"),
    "moveless": (GAME + "    move_types = [int]", "DESCRIPTOR"),
    "viewless": (GAME + "    view_type = None", "DESCRIPTOR"),
    "unparsed": (GAME + "    builtin_content = {'a': '{'}", "JSONDecodeError"),
    "misfit": (GAME + """    builtin_content = {'a': '{"b": 1}'}""", "unknown field"),
    "contentless": (GAME + "    builtin_content = {}", "`builtin_content`"),
    "usurper": (GAME + "    name = 'duel'", "version 1 of 'duel'"),
    "twin1": (GAME + "    name = 'twin'", "version 1 of 'twin'"),
    "twin2": (GAME + "    name = 'twin'", "version 1 of 'twin'"),
    "untranslated": (
        "from rapsheet.domain.language import Catalogue\nCatalogue('no_such_locales')",
        "no_such_locales",
    ),
}


def install(folder, modules):
    """The environment of a process that has these modules as plug-ins."""
    env = with_games(folder, **{name: f"{name}:Game" for name in modules})
    for name, source in modules.items():
        (folder / f"{name}.py").write_text(source)
    return env


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    sources = {name: source for name, (source, _) in BROKEN.items()}
    sound = {"sound": GAME, "again": "from sound import Game"}
    return install(tmp_path_factory.mktemp("plugins"), sources | sound)


def assert_each_is_named_once(output):
    for name, (_, cause) in BROKEN.items():
        [line] = [line for line in output.splitlines() if f"plug-in {name} " in line]
        assert cause in line


def test_another_game_verifies(env, tmp_path):
    (path := tmp_path / "duel.jsonl").write_text(played("duel").text())

    done = rapsheet_process("verify", "--json", path, env=env)

    assert (done.exit_code, json.loads(done.stdout)["status"]) == (0, "holds")
    assert_each_is_named_once(done.stderr)


def test_a_server_serves_the_other_games(env, start_process, connect, tmp_path):
    (content := tmp_path / "a.json").write_text('{"game_type":"missing","name":"a","content":{}}')
    server = start_process("--content-dir", tmp_path, env=env)
    api = connect(server)

    game_id, players = api.start_game()

    assert players[0].Resign(game_id=game_id).game.HasField("result")
    assert api.GetServerInfo().game_types == ["chase", "duel", "sound"]
    assert_each_is_named_once(server.log_path.read_text())
    assert rapsheet_process("content", "check", content, env=env).exit_code == 2


@pytest.mark.parametrize("fault", ["import no_such_module", "raise SystemExit(1)", "open('/')"])
def test_rules_that_cannot_run_here_are_no_finding_and_stop_no_other_file(tmp_path, fault):
    source = "from rapsheet.domain.duel import Duel\nclass Game(Duel):\n    version = 7\n"
    env = install(tmp_path / "site", {"late": source + f"    def initial(self, setup): {fault}"})
    rules = type("Duel7", (Duel,), {"version": 7})()
    log = Log.of(list(simulate(GameType(rules), Terms(), [random_bot] * 2, Random(1))))
    (tmp_path / "a.jsonl").write_text(log.text())
    (tmp_path / "b.jsonl").write_text(played("chase", 3).text())

    done = rapsheet_process("verify", "--json", "a.jsonl", "b.jsonl", env=env, cwd=tmp_path)

    statuses = [json.loads(line)["status"] for line in done.stdout.splitlines()]
    assert (done.exit_code, statuses) == (2, ["unreadable", "holds"])


@pytest.mark.parametrize(
    "po", [b"garbage", b"\xff\xfe", b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n/0;"']
)
def test_a_broken_catalogue_is_named_and_gives_english(tmp_path, monkeypatch, caplog, po):
    (package := tmp_path / f"locales_{len(po)}").mkdir()
    (package / "__init__.py").touch()
    (package / "de.po").write_bytes(po)
    monkeypatch.syspath_prepend(tmp_path)

    sentence = Catalogue(package.name).plural("One die", "{count} dice", 2)

    assert translate(sentence, "de") == "2 dice"
    assert "de.po" in caplog.text
