"""Lists the public names that are neither protos nor Python, one a line."""

import ast
import json
import re
import tempfile
from functools import cache
from unittest.mock import patch

from prometheus_client.parser import text_string_to_metric_families

from rapsheet.client import Client, Refusal
from tests.compatibility.release import CHECKOUT
from tests.support.commands import output_of, rapsheet
from tests.support.observing import http_get
from tests.support.servers import ServerProcess
from tests.support.waiting import eventually

TYPESCRIPT = CHECKOUT / "clients" / "typescript"
VARIABLE = r"RAPSHEET_[A-Z_]+"
FLAG = r"(?<![\w-])--?[a-z][\w-]*"


def commands():
    """Every command, with its arguments and flags, as `--help` gives them."""
    lines = set()
    for command, text in _help_texts().items():
        name = " ".join(["rapsheet", *command])
        lines.add(name)
        lines.update(f"{name} ARGUMENT{n}" for n, _ in enumerate(_entries(text, "Arguments"), 1))
        for entry in _entries(text, "Options"):
            value = " VALUE" if re.sub(FLAG, "", entry).strip(" ,/") else ""
            lines.update(f"{name} {flag}{value}" for flag in re.findall(FLAG, entry))
    return lines


def variables():
    """Those that `--help` names, and one for each option of `serve`.

    `serve` shows that it reads a variable by refusing a bad value. Options that take any text
    cannot show it, and count by their flag.
    """
    texts = _help_texts()
    options = {
        "RAPSHEET_" + entry.split()[0][2:].upper().replace("-", "_"): entry
        for entry in _entries(texts["serve",], "Options")
    }
    with tempfile.TemporaryDirectory() as folder:
        bad_values = dict.fromkeys(options, "?")
        refused = rapsheet("serve", "--tls-cert", "missing", env=bad_values, cwd=folder)
    named = re.findall(VARIABLE, " ".join([*texts.values(), refused.stderr]))
    return {*named, *(name for name, entry in options.items() if entry.endswith(" TEXT"))}


def metrics():
    """Each metric's name, type and labels, from a server that has answered a call."""
    with ServerProcess() as server, Client(server.address) as client:
        client.create_player("Guest")

        def families():
            text = http_get(server, "/metrics")[1]
            ours = [f for f in text_string_to_metric_families(text) if "rapsheet" in f.name]
            return ours if any("projection" in f.name and f.samples for f in ours) else None

        return {
            f"{family.type} {sample.name}{label}"
            for family in eventually(families)
            for sample in family.samples
            for label in ["", *(f"{{{name}}}" for name in sample.labels)]
            if not sample.name.endswith("_created")
        }


def reasons():
    """Every constant that the source gives a refusal as its reason."""
    refusals = {"__init__", "Refusal", *(kind.__name__ for kind in Refusal.__subclasses__())}
    folders = ("domain", "service", "projections", "clients/python")
    return {
        node.args[0].value
        for folder in folders
        for path in (CHECKOUT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).rpartition(".")[2] in refusals
        and node.args
        and re.fullmatch(r"'[A-Z_]+'", ast.unparse(node.args[0]))
    }


def typescript():
    """What each entry point of the npm package exports, with the members of its classes."""
    package = json.loads((TYPESCRIPT / "package.json").read_text())
    lines = set()
    for entry, built in package["exports"].items():
        name = package["name"] + entry[1:]
        lines.add(name)
        if "*" not in entry:
            source = TYPESCRIPT / built.replace("dist", "src", 1)
            lines.update(f"{name} {export}" for export in _exports(source))
    return lines


LISTS = {each.__name__: cache(each) for each in (commands, variables, metrics, reasons, typescript)}


@cache
def _help_texts(*command):
    with patch("typer.core.HAS_RICH", False):
        texts = {command: output_of(*command, "--help")}
    for subcommand in _entries(texts[command], "Commands"):
        texts |= _help_texts(*command, subcommand)
    return texts


def _entries(text, heading):
    """The left column of one section of a help text."""
    section = re.search(rf"^{heading}:\n((?: .*\n)+)", text, re.MULTILINE)
    return re.findall(r"^  (\S+(?: \S+)*)", section[1], re.MULTILINE) if section else []


def _exports(module):
    """Reads the source as Biome and protoc-gen-es format it, so that Node is not needed."""
    text = module.with_suffix(".ts").read_text()
    declaration = r"^export (?:async )?(?:class|const|enum|function\*?|interface|type) (\w+)"
    names = set(re.findall(declaration, text, re.MULTILINE))
    for name, body in re.findall(r"^export (?:class|interface) (\w+)(.*?)^}", text, re.M | re.S):
        member = r"^  (?:(?:override|readonly|async|get) |  readonly )*\*?(\w+)\??(?:[:(<]| =)"
        names.update(f"{name}.{each}" for each in re.findall(member, body, re.MULTILINE))
    for listed, origin in re.findall(r'^export (?:type )?(\*|{[^}]*}) from "(.*)"', text, re.M):
        offered = _exports(module.parent / origin) if origin.startswith(".") else set()
        if listed == "*":
            names |= offered
            continue
        for words in filter(None, map(str.split, listed.strip("{}").split(","))):
            inner, outer = words[-3 if "as" in words else -1], words[-1]
            members = (each for each in offered if each.startswith(f"{inner}."))
            names |= {outer, *(outer + each.removeprefix(inner) for each in members)}
    return names
