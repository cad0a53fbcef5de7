"""Sites in Chromium, each under a sub-path as on GitHub Pages."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from unittest import mock

import pytest

from evalrun.dashboard import build
from evalrun.dashboard.folder import write_folder
from tests.dashboard.samples import shell


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium or google-chrome on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    """A folder, and the address at which it is served."""
    folder = tmp_path_factory.mktemp("pages")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def publish(host):
    """Builds a project's site onto the host, and gives its folder."""
    numbers = count()

    def publish_site(project, name="site", local=False):
        folder = host[0] / f"{name}-{next(numbers)}"
        with mock.patch.object(build, "build_shell", lambda _: shell()):
            write_folder(folder, build.build_site(project, pytest.fail, local=local).draw())
        return folder

    return publish_site


@pytest.fixture
def open_page(browser, host):
    """Opens a page of a site. Any request outside the site, failed request or script error fails the test."""
    problems, contexts = [], []

    def open_one(folder, path="", **options):
        base = f"{host[1]}/{folder.name}/"
        contexts.append(browser.new_context(base_url=base, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url.startswith((base, "blob:")) or problems.append(request.url))
        page.on("response", lambda response: response.status < 400 or problems.append(response.url))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(base + path)
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert problems == []
