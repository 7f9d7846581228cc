"""Headless Firefox, driven by Selenium. `python -m tests.browser.firefox` installs its driver.

Playwright needs a build of Firefox with commands that no released one has.
"""

import json
import os
import shutil

import platformdirs
import pytest
from selenium import webdriver
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from rapsheet.service.redis.embedded.binary import install_from_conda_forge
from tests.browser.visitor import PATIENCE_MILLIS, WIDE
from tests.support.redis import free_port

FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
PACKAGE = "geckodriver", "0.37.1"
ARMED = ":not([aria-disabled])"


def find_geckodriver():
    if found := shutil.which("geckodriver"):
        return found
    folder = platformdirs.user_cache_path("rapsheet") / "-".join(PACKAGE)
    if not folder.exists() and not os.environ.get("CI"):
        pytest.skip("needs geckodriver: python -m tests.browser.firefox")
    return str(install_from_conda_forge(*PACKAGE) / "geckodriver")


def launch(*, offline=False):
    if not FIREFOX:
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up("Put firefox-esr or firefox on PATH, or its path in FIREFOX.")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    if offline:  # every request goes to a proxy that is not there
        closed = f"127.0.0.1:{free_port()}"
        options.proxy = webdriver.Proxy({"httpProxy": closed, "sslProxy": closed})
    driver = webdriver.Firefox(options, webdriver.FirefoxService(find_geckodriver()))
    driver.set_window_size(**WIDE)
    return driver


class FirefoxVisitor:
    """Finds things by CSS selector, and waits for them."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def until(self, condition):
        redrawn = NoSuchElementException, StaleElementReferenceException
        wait = WebDriverWait(self.driver, PATIENCE_MILLIS / 1000, 0.05, ignored_exceptions=redrawn)
        return wait.until(lambda _: condition())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, text=""):
        return self.until(lambda: next((e for e in self.all(selector) if text in e.text), None))

    def button(self, text):
        return self.find(f"button{ARMED}", text)

    def load(self, address, player=None):
        """Loads the page anew, as `player` or as nobody, and records its errors and calls."""
        self.driver.get(f"{self.url}/licenses.txt")  # any file will do, to reach the storage
        stored = player and {"id": player.player_id, "name": "Guest", "token": player.token}
        self.driver.execute_script(
            "localStorage['rapsheet.player'] = arguments[0]", json.dumps(stored)
        )
        self.driver.get(self.url + address)
        self.driver.execute_script("""
            Object.assign(window, { errors: [], sent: [] });
            addEventListener("error", (event) => errors.push(event.message));
            addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
            const send = window.fetch.bind(window);
            window.fetch = (url, options) => (sent.push(String(url)), send(url, options));
        """)

    def errors(self):
        return self.driver.execute_script("return errors")

    def calls(self, method):
        return sum(url.endswith(f"/{method}") for url in self.driver.execute_script("return sent"))

    def set_arming_delay(self, millis):
        script = "document.documentElement.style.setProperty('--arming-millis', arguments[0])"
        self.driver.execute_script(script, millis)


if __name__ == "__main__":
    install_from_conda_forge(*PACKAGE)
