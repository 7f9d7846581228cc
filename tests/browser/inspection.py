"""What every page must pass, in any state: axe-core's rules, and targets that are what they seem.

With `SCREENSHOTS=FOLDER`, each inspection also saves a picture there for each size of screen.
"""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest

from tests.browser.visitor import LAPTOP, SIDEWAYS, SMALL_PHONE
from tests.frontends.node import ROOT, installed

SCREENS = {"phone": SMALL_PHONE, "sideways": SIDEWAYS, "laptop": LAPTOP}

RUN_AXE = """async () => {
    const { violations } = await axe.run({
        resultTypes: ["violations"],
        rules: { "target-size": { enabled: true } },
    });
    return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""

# A point of a target must lie within a shape that is painted. A ring in view must not be covered.
FIND_MISLEADING = """() => {
    const [faults, STICKY] = [[], ".top, .bars"];
    const clear = (colour) => colour === "none" || /^rgba\\(.*, 0\\)$/.test(colour);
    for (const target of document.querySelectorAll("body:not(:has(dialog)) [data-target=open]")) {
        for (const shape of target.querySelectorAll("rect, circle, path")) {
            const { fill, stroke } = getComputedStyle(shape);
            if (fill !== "none" && clear(fill) && clear(stroke)) {
                faults.push(`${target.ariaLabel} has an invisible part`);
            }
        }
        const { x, y, width, height } = target.getBoundingClientRect();
        const stack = document.elementsFromPoint(x + width / 2, y + height / 2);
        const inView = stack.some((each) => target.contains(each)) && !stack[0].closest(STICKY);
        if (inView && !target.contains(stack[0])) {
            faults.push(`${target.ariaLabel} is covered by ${stack[0].outerHTML.slice(0, 60)}`);
        }
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.push("it scrolls sideways");
    return faults;
}"""


@cache
def axe_source():
    if not shutil.which("npm") and "CI" not in os.environ:
        pytest.skip("axe-core is installed with npm.")
    with installed(ROOT / "clients" / "web") as package:
        return (package / "node_modules" / "axe-core" / "axe.min.js").read_text()


async def faults_of(visitor, name):
    """Inspects the page as it is now. axe-core runs at the visitor's own size of screen."""
    page, own = visitor.page, visitor.page.viewport_size
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(axe_source())
    await visitor.settle()
    faults = [f"{name}: {each}" for each in await page.evaluate(RUN_AXE)]
    language = await page.locator("html").get_attribute("lang")
    for screen, size in SCREENS.items():
        await page.set_viewport_size(size)
        await visitor.settle()
        faults += [f"{name}, {screen}: {each}" for each in await page.evaluate(FIND_MISLEADING)]
        if folder := os.environ.get("SCREENSHOTS"):
            await page.screenshot(path=Path(folder, f"{screen}-{language}-{name}.png"))
    await page.set_viewport_size(own)
    return faults


async def inspect(visitor, name):
    """For a state that only some other test brings about."""
    faults = await faults_of(visitor, name)
    assert not faults, faults
