"""The manual stays short, and whatever it links to or names exists."""

import re
import subprocess
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = sorted((ROOT / "docs").rglob("*.md"))
TRACKED = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
MARKDOWN = [ROOT / name for name in TRACKED if name.endswith(".md")]


def parsed(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def links(page):
    inline = (child for token in parsed(page) for child in token.children or [])
    targets = (each.attrs.get("href") or each.attrs.get("src") for each in inline)
    return [target for target in targets if target and "://" not in target]


def anchors(page):
    """As GitHub makes them from the headings."""
    tokens = parsed(page)
    headings = (tokens[n + 1] for n, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", each.content.lower()).replace(" ", "-") for each in headings}


def test_the_manual_is_within_its_limits():
    assert len(PAGES) <= 20
    assert sum(len(page.read_text("utf-8").split()) for page in PAGES) <= 40_000


def test_no_link_or_anchor_is_broken():
    known = {page: anchors(page) for page in MARKDOWN}
    broken = []
    for page in MARKDOWN:
        for link in links(page):
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in known.get(target, ())):
                broken.append(f"{page.relative_to(ROOT)}: {link}")

    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")}

    assert set(PAGES) - linked == set()


def test_every_page_that_the_code_names_exists():
    search = ["git", "grep", "-IhoE", r"docs/[a-z-]+\.md", "--", ":!tests/compatibility/releases"]

    named = set(subprocess.check_output(search, cwd=ROOT, text=True).split())

    assert [name for name in named if not (ROOT / name).exists()] == []
