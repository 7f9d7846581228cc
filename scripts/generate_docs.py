"""Writes the parts of the manual that the code already knows.

Each function in `PARTS` fills the lines between `<!-- generated:NAME -->` and `<!-- /generated -->`
in a page. With --check it writes nothing, and fails if a page is not current.
"""

import ast
import inspect
import pkgutil
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import typer
from prometheus_client import REGISTRY
from prometheus_client.metrics import MetricWrapperBase

from rapsheet import service
from rapsheet.__main__ import build_app
from rapsheet.client import AsyncClient
from rapsheet.domain.refusal import Refusal
from rapsheet.service.commands.common import flag
from rapsheet.service.settings import Settings

ROOT = Path(__file__).resolve().parent.parent
PART = re.compile(r"(<!-- generated:(\w+) -->\n).*?(<!-- /generated -->)", re.DOTALL)
# commands.md explains these once.
SHARED_OPTIONS = {"--server", "--tls", "--token", "--language"}
INTERNAL_REASONS = {"NOT_DUE"}  # no caller can ask for a timeout


def table(head: list[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |\n" for cells in (head, *rows)]
    return "".join([lines[0], "|---" * len(head) + "|\n", *lines[1:]])


def as_markdown(text: str) -> str:
    """Joins the lines of a help text, and sets the options in it as code."""
    in_code_or_option = r"(`[^`]*`)|(?<![\w-])(--[a-z-]+)"
    return re.sub(in_code_or_option, lambda m: m[1] or f"`{m[2]}`", " ".join(text.split()))


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def settings() -> str:
    rows = []
    for name, field in Settings.model_fields.items():
        default = str(field.default).lower() if isinstance(field.default, bool) else field.default
        shown = "" if default in (None, "") else f"`{default}`"
        rows.append([f"`{flag(name)}`", shown, as_markdown(field.description or "")])
    return table(["Option", "Default", "Meaning"], rows)


def metrics() -> str:
    rows = []
    for metric in REGISTRY._collector_to_names:  # `collect` lacks the names of unused labels
        if isinstance(metric, MetricWrapperBase):
            [family] = metric.describe()
            name = family.name + "_total" * (family.type == "counter")
            labels = f"{{{','.join(metric._labelnames)}}}" if metric._labelnames else ""
            rows.append([f"`{name}{labels}`", as_markdown(family.documentation)])
    return table(["Metric and labels", "Meaning"], sorted(rows))


def refusal_codes(kind: type[Refusal] = Refusal) -> dict[str, str]:
    """The status code of each class of refusal, by the class's name."""
    codes = {}
    for each in kind.__subclasses__():
        codes |= {each.__name__: each.code, **refusal_codes(each)}
    return codes


def refusals_in(tree: ast.AST, inside: str = "") -> Iterator[tuple[str, str, list[str]]]:
    """The callee, reason and keywords of each call that is given a constant such as "BAD_CLOCK".

    For a call of `__init__`, the callee is the class that the call is `inside`.
    """
    if isinstance(tree, ast.ClassDef):
        inside = tree.name
    elif isinstance(tree, ast.Call):
        callee = ast.unparse(tree.func).rpartition(".")[2].replace("__init__", inside)
        for argument in tree.args:
            if isinstance(argument, ast.Constant) and re.fullmatch("[A-Z_]+", str(argument.value)):
                yield callee, str(argument.value), [each.arg for each in tree.keywords if each.arg]
    for child in ast.iter_child_nodes(tree):
        yield from refusals_in(child, inside)


def reasons() -> str:
    codes = refusal_codes()
    found: dict[str, dict[str, set[str]]] = {code: defaultdict(set) for code in codes.values()}
    for path in [*(ROOT / "domain").rglob("*.py"), *(ROOT / "service").rglob("*.py")]:
        for callee, reason, keys in refusals_in(ast.parse(path.read_bytes())):
            if callee in codes and reason not in INTERNAL_REASONS:
                found[codes[callee]][reason].update(keys)
    found["INVALID_ARGUMENT"]["TOO_LONG"].add("field")  # `too_long` passes it in a variable

    def cell(of_code: dict[str, set[str]]) -> str:
        return ", ".join(
            f"`{reason}`" + (f" ({', '.join(sorted(keys))})" if keys else "")
            for reason, keys in sorted(of_code.items())
        )

    rows = [[f"`{code}`", cell(found[code])] for code in sorted(found) if found[code]]
    return table(["Code", "Reasons (and their metadata)"], rows)


def leaf_commands(command: Any, path: list[str]) -> Iterator[tuple[list[str], Any]]:
    if not hasattr(command, "list_commands"):
        yield path, command
        return
    context = typer.Context(command)
    for name in sorted(command.list_commands(context)):
        yield from leaf_commands(command.get_command(context, name), [*path, name])


def argument_usage(argument: Any) -> str:
    name = (argument.metavar or argument.name.upper()) + "..." * (argument.nargs != 1)
    return name if argument.required else f"[{name}]"


def commands() -> str:
    described = {(flag(name), field.description) for name, field in Settings.model_fields.items()}
    sections = []
    for path, command in leaf_commands(typer.main.get_command(build_app([])), []):
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        options = [
            f"- {listed(each.opts)}: {as_markdown(each.help or '')}\n"
            for each in command.params
            if each not in arguments
            and not each.hidden
            and each.opts[0] not in SHARED_OPTIONS
            and (each.opts[0], (each.help or "").partition(" Default:")[0]) not in described
        ]
        usage = " ".join([*path, *map(argument_usage, arguments)])
        sections += [f"### `{usage}`\n", as_markdown(command.help) + "\n", "".join(options)]
    return "\n".join(filter(None, sections))


def python_methods() -> str:
    rows = []
    for name, method in inspect.getmembers(AsyncClient, inspect.isfunction):
        if name.startswith("_"):
            continue
        _, *parameters = inspect.signature(method).parameters.values()
        names = ", ".join(each.name + "=" * (each.default is not each.empty) for each in parameters)
        summary = (inspect.getdoc(method) or "").partition("\n\n")[0]
        rows.append([f"`{name}({names})`", as_markdown(summary)])
    return table(["Method", "Notes"], rows)


PARTS = {part.__name__: part for part in (settings, metrics, reasons, commands, python_methods)}


def main(arguments: list[str]) -> int:
    for module in pkgutil.walk_packages(service.__path__, f"{service.__name__}."):
        import_module(module.name)  # which defines its metrics and its classes of refusal
    stale = 0
    for page in sorted((ROOT / "docs").glob("*.md")):
        text = page.read_text("utf-8")
        fresh = PART.sub(lambda found: found[1] + PARTS[found[2]]() + found[3], text)
        if fresh != text and "--check" in arguments:
            print(f"{page.relative_to(ROOT)} is out of date: run `make generate`")
            stale = 1
        elif fresh != text:
            page.write_text(fresh, "utf-8")
    return stale


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
