"""Another site's page loads the client from the server, with no build step."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.async_api import expect

from tests.frontends.guide import example


async def test_a_page_of_another_origin_calls_the_server(visit, start_server, stack, tmp_path):
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    site = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), files))
    Thread(target=site.serve_forever, daemon=True).start()
    stack.callback(site.shutdown)
    origin = f"http://127.0.0.1:{site.server_port}"
    server = start_server("--allowed-origins", origin)
    (tmp_path / "index.html").write_text(example("index.html", server))
    (tmp_path / "favicon.ico").touch()
    visitor = await visit(server)

    await visitor.page.goto(origin)

    await expect(visitor.page.locator("body")).to_have_text("chase, duel")
