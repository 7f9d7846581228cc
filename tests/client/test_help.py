"""`--help` names values in plain words."""

import re

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from rapsheet.__main__ import COMMANDS, build_app, use_plain_metavars


def paths_of(command, *path):
    yield path
    for name, inner in getattr(command, "commands", {}).items():
        yield from paths_of(inner, *path, name)


@pytest.fixture(scope="module")
def app():
    use_plain_metavars()
    return build_app([])


def test_no_help_shows_a_python_type(app):
    paths = list(paths_of(get_command(app)))

    for path in paths:
        done = CliRunner().invoke(app, [*path, "--help"])
        assert done.exit_code == 0
        assert not re.findall(r"<[\w\[\]| ]+>|\{\w+\}", done.output), path
    assert ("admin", "arrange") in paths


def test_the_usage_line_names_each_argument(app):
    def usage(*path):
        return CliRunner().invoke(app, [*path, "--help"]).output.split("[OPTIONS]")[1].split()[0]

    assert [usage("verify"), usage("replay"), usage("watch")] == ["FILES...", "FILE", "[GAME_ID]"]


def test_the_list_of_commands_has_the_first_line_of_each_ones_help(app):
    commands = get_command(app).commands

    assert {name: each.help.partition("\n")[0] for name, each in commands.items()} == COMMANDS
