"""A real server for each test, and one headless Chromium for them all."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.peers import missing
from tests.web.sitting import PATIENCE, Sitting, serving

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Saves go into the test's own folder."""
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(serving(*arguments, **options))


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        missing("no `chromium` on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, serve):
    """Opens pages, and fails the test if one had an error or asked for anything from elsewhere."""
    sittings = []

    def open_page(server, query="", width=1280, height=800, **device):
        size = {"width": width, "height": height}
        context = browser.new_context(viewport=size, reduced_motion="reduce", **device)
        sittings.append(Sitting(context.new_page(), server, query))
        return sittings[-1]

    yield open_page
    for sitting in sittings:
        sitting.page.context.close()
    assert [fault for sitting in sittings for fault in sitting.faults] == []
