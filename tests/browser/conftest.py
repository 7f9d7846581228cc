"""Headless Chromium. The async API leaves no event loop behind for other tests to trip over."""

import os
import shutil

import pytest
from playwright.async_api import async_playwright

from tests.browser.visitor import WIDE, Visitor

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
async def browser():
    if not CHROMIUM:
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up("Put chromium on PATH, or its path in CHROMIUM.")
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield launched
        await launched.close()


@pytest.fixture
async def visit(browser):
    """Makes visitors, who share nothing. The test fails if any one's console shows an error.

    Unless a visitor is `guarded`, new buttons work at once, which saves 0.4 s a click.
    """
    visitors = []

    async def new_visitor(server, *, guarded=False, **options):
        options = {"viewport": WIDE, "reduced_motion": "reduce"} | options
        visitors.append(Visitor(await browser.new_page(**options), server.http_url))
        if not guarded:
            await visitors[-1].set_arming_delay(0)
        return visitors[-1]

    yield new_visitor
    assert [error for visitor in visitors for error in visitor.errors] == []
