"""`--help` names values in plain words."""

import re

from typer.main import get_command

from rapsheet.__main__ import COMMANDS, build_app
from tests.support.commands import output_of


def paths_of(command, *path):
    yield path
    for name, inner in getattr(command, "commands", {}).items():
        yield from paths_of(inner, *path, name)


def test_no_help_shows_a_python_type():
    paths = list(paths_of(get_command(build_app([]))))

    for path in paths:
        assert not re.findall(r"<[\w\[\]| ]+>|\{\w+\}", output_of(*path, "--help")), path
    assert ("admin", "arrange") in paths


def test_the_usage_line_names_each_argument():
    def usage(*path):
        return output_of(*path, "--help").split("[OPTIONS]")[1].split()[0]

    assert [usage("verify"), usage("replay"), usage("watch")] == ["FILES...", "FILE", "[GAME_ID]"]


def test_the_list_of_commands_has_the_first_line_of_each_ones_help():
    commands = get_command(build_app([])).commands

    assert {name: each.help.partition("\n")[0] for name, each in commands.items()} == COMMANDS
