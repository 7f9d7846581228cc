"""Which language the page is in."""

from playwright.async_api import expect


async def test_the_browsers_language_holds_until_the_player_chooses(visit, server):
    visitor = await visit(server, locale="de-AT")
    page, heading = visitor.page, visitor.page.get_by_role("heading", level=1)

    async with page.expect_request("**/GetServerInfo") as call:
        await page.goto(visitor.url)

    assert (await call.value).headers["rapsheet-language"] == "de"
    await expect(heading).to_have_text("Polizei, Ganoven und ehrliche Würfel")
    await expect(page.locator("html")).to_have_attribute("lang", "de")
    await page.get_by_label("Sprache").select_option("English")
    await expect(heading).to_have_text("Cops, crooks and honest dice")
    await page.reload()
    await expect(page.locator("html")).to_have_attribute("lang", "en")


async def test_a_language_with_no_catalogue_gets_english(visit, server):
    visitor = await visit(server, locale="fr-FR")

    await visitor.page.goto(f"{visitor.url}/?lang=constructor")

    await expect(visitor.page.get_by_label("Language")).to_have_value("en")
