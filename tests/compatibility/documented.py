"""Which of the recorded Python and TypeScript names a release's docs and examples show.

Only those are promised. `documented.txt` lists them, and `record.py` adds each release's.
"""

import re
import subprocess
from pathlib import Path

NAMES_FILE = Path(__file__).with_name("documented.txt")
MARKDOWN_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)


def record_documented(checkout, lines):
    """Adds the names in these lines of a record that the checkout's docs or examples show."""
    listing = ["git", "ls-files", "*.md", "examples/*.py", "examples/*.mjs", ":!CHANGELOG.md"]
    shown = set()
    for file in subprocess.check_output(listing, cwd=checkout, text=True).splitlines():
        text = (checkout / file).read_text()
        code = " ".join(MARKDOWN_CODE.findall(text)) if file.endswith(".md") else text
        shown.update(re.findall(r"\w+", code), re.findall(r"\w+\(", code))
    shown.discard("of")  # JavaScript's keyword, not a method
    names = {*NAMES_FILE.read_text().split(), *shown.intersection(map(_name, lines))}
    NAMES_FILE.write_text("".join(f"{name}\n" for name in sorted(names)))


def documented(lines):
    """The lines of a record that are promised."""
    names = {"", *NAMES_FILE.read_text().split()}
    return [line for line in lines if _name(line) in names]


def _name(line):
    """What the docs must show for this line to count: `name`, or `Class(` for a constructor.

    Empty if it always counts: an entry point, or a method that `with` or `for` calls.
    """
    if line.startswith("@"):  # TypeScript: the entry point, then any export
        return line.partition(" ")[2].rpartition(".")[2]
    path, is_signature = re.match(r"([\w.]+)(\(?)", line).groups()
    name = path.rpartition(".")[2]
    if line.startswith("entry point") or name.startswith("__"):
        return ""
    return f"{name}(" if is_signature and name[0].isupper() else name
