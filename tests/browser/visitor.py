"""One person at one browser, who uses the page as a player would."""

import json

from playwright.async_api import expect

PATIENCE_MILLIS = 90_000  # only keeps a broken test from hanging
WIDE, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
SMALL_PHONE, SIDEWAYS = {"width": 375, "height": 667}, {"width": 667, "height": 375}
LAPTOP = {"width": 1366, "height": 650}
TARGETS = "[data-target=open]"
CHOICES = f"{TARGETS}, .prompt .move"

expect.set_options(timeout=PATIENCE_MILLIS)


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self._errors, self._excuses = [], []
        self.targets = page.locator(TARGETS)
        self.choices = page.locator(CHOICES)
        self.prompt = page.locator(".prompt")
        self.notice = page.locator(".aside")
        self.outage = page.locator(".outage")
        self.log = page.get_by_role("log")
        page.set_default_timeout(PATIENCE_MILLIS)
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self._errors.append(said.text))

    @property
    def errors(self):
        return [each for each in self._errors if not any(part in each for part in self._excuses)]

    def excuse(self, part):
        """Ignores the errors that have this in them, also those that are still on their way."""
        self._excuses.append(part)

    def excuse_failed_requests(self):
        """Chromium itself logs each refused call and each broken connection."""
        self.excuse("Failed to load resource")

    async def set_arming_delay(self, millis):
        """Sets how long a new button ignores presses, on this page and on those to come."""
        script = f"""{{
            const sheet = new CSSStyleSheet();
            sheet.replaceSync(":root {{ --arming-millis: {millis} }}");
            document.adoptedStyleSheets = [sheet];
        }}"""
        await self.page.add_init_script(script)
        await self.page.evaluate(f"() => {script}")

    async def record_calls(self):
        """From now on, `calls` counts what this page sends. It is exact: there is no wait."""
        await self.page.evaluate("""() => {
            const [send, sent] = [fetch, (window.sent = [])];
            window.fetch = (url, options) => (sent.push(String(url)), send(url, options));
        }""")

    async def calls(self, method):
        return sum(url.endswith(f"/{method}") for url in await self.page.evaluate("sent"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    @property
    def game_id(self):
        return self.page.url.partition("#/games/")[2].partition("/")[0].partition("?")[0]

    async def come_in(self, name):
        await self.page.get_by_label("Your name").fill(name)
        await self.button("Come in").click()
        await expect(self.page.get_by_role("banner")).to_contain_text(name)

    async def enter_lobby(self, name):
        await self.page.goto(self.url)
        await self.come_in(name)

    async def become(self, player, name="Guest"):
        """Takes over a player whom the test made through gRPC."""
        stored = json.dumps({"id": player.player_id, "name": name, "token": player.token})
        script = f"localStorage.setItem('rapsheet.player', {json.dumps(stored)})"
        await self.page.add_init_script(script)

    async def open(self, game_id):
        await self.page.goto(f"{self.url}/#/games/{game_id}")

    async def settle(self):
        """Waits until the page has measured itself, and drawn what follows from that."""
        await self.page.evaluate(
            "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
        )

    async def new_table(self, title, *, private=False, **choices):
        """Returns the link to invite others with. A choice is named for its label."""
        box = self.region(title)
        await box.get_by_role("button", name="New table").click()
        for label, value in choices.items():
            field = box.get_by_label(label.replace("_", " "))
            await (field.fill(str(value)) if isinstance(value, int) else field.select_option(value))
        await box.get_by_label("Private").set_checked(private)
        await self.button("Open the table").click()
        return await self.page.get_by_label("Invite players").input_value()

    async def search(self):
        """Starts a quick match for a Duel. It may be found at once."""
        await self.region("Duel").get_by_role("button", name="Find a game").click()
        await self.button("Search").click()
        await self.button("Cancel").or_(self.log).first.wait_for()

    async def reaches(self, version):
        await expect(self.page.locator(".table")).to_have_attribute("data-version", str(version))

    async def play(self, random, clicks=5000):
        """Clicks on whatever the board offers, until the game is over. Counts its clicks."""
        choices, result = self.choices, self.page.locator(".result")
        for done in range(clicks):
            await choices.or_(result).first.wait_for()
            if not (count := await choices.count()):
                await result.wait_for()
                return done
            await choices.nth(random.randrange(count)).click()
        return clicks
