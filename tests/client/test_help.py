"""`--help` names values in plain words, and a command imports only what it needs."""

import re
import subprocess
import sys

import pytest
from typer.main import get_command

from rapsheet.__main__ import COMMANDS, build_app
from tests.support.commands import output_of
from tests.support.processes import environment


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


HEAVY = "grpc", "redis", "rapsheet.service"


@pytest.mark.parametrize(
    ("typed", "unneeded"),
    [
        ("--version", [*HEAVY, "pydantic", "google.protobuf", "asyncio", "rich"]),
        ("--help", [*HEAVY, "pydantic", "google.protobuf", "asyncio"]),
        ("verify --help", HEAVY),
    ],
)
def test_a_command_imports_only_what_it_needs(typed, unneeded):
    command = [sys.executable, "-X", "importtime", "-m", "rapsheet", *typed.split()]
    done = subprocess.run(command, env=environment(), capture_output=True, text=True, check=True)

    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint(unneeded)
