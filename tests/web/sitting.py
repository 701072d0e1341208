"""Runs a table on a port of its own, and sits at it: through plain requests, or in a browser."""

import json
import threading
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

import rulekit
from rulekit.play.rulefile import RuleFile
from rulekit.play.saving import Saver
from rulekit.play.table import Table
from rulekit.source import shipped_games
from rulekit.web.server import Server, listen

PATIENCE = 60  # seconds; only a failing test waits this long
NIM = """
rulekit: 1
name: Nim
players: [Ann, Bob]
stats:
  game: {sticks: 11}
moves:
  take: {choose: "n in 1..min(3, sticks)", do: sticks -= n}
endings:
  The last stick: {when: sticks == 0, winners: me}
"""


def until(ask):
    deadline = time.monotonic() + PATIENCE
    while not (answer := ask()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return answer


def copy_of(game, folder):
    path = Path(folder, f"{game}.yaml")
    path.write_text(shipped_games()[game].read_text("utf-8"), "utf-8")
    return path


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def seeds_dealing_the_same_first_card():
    game, seeds = rulekit.load("kuhn-poker"), {}
    for seed in range(987_654_321, 987_654_400):
        state = game.new_state(seed)
        if state.view(0) == game.new_state(987_654_321).view(0):
            seeds[json.dumps(state.view(1))] = seed
    return list(seeds.values())


class Client:
    def __init__(self, port, table=None):
        self.port, self.table = port, table
        self.address = f"http://127.0.0.1:{port}/"

    def request(self, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers = {"Content-Type": "application/json", **(headers or {})}
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read(), response.headers
        finally:
            connection.close()

    def raw(self, **query):
        status, body, _ = self.request(f"/api/table?{urlencode(query)}")
        assert status == 200
        return body

    def look(self, **query):
        return json.loads(self.raw(**query))

    def look_until(self, test, **query):
        return until(lambda: test(page := self.look(**query)) and page)

    def send(self, action, data=None, **query):
        """With the stamp of the position as it is, unless `data` has one."""
        data = {"stamp": self.look(**query)["stamp"], **(data or {})}
        return json.loads(self.request(f"/api/{action}?{urlencode(query)}", json.dumps(data))[1])

    def play(self, *moves):
        for move in moves:
            assert self.send("move", {"move": move}, seat=self.table.match.decider) == {}


@contextmanager
def serving(file, players="human,human", seed=1, overrides=(), save=None):
    table = Table(RuleFile(str(file), tuple(overrides)), Saver(save), players.split(","), seed)
    with listen(0) as listener:
        port = listener.getsockname()[1]
        server = Server(table, port)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield Client(port, table)
        finally:
            until(lambda: server.started or not thread.is_alive())
            server.should_exit = True
            thread.join()


# Waits for the page to point things out, and gives the middle of the one that lies the given share
# of the way through them. In one call, because whole games are played with it.
_PICK = """async ([share, seconds]) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const deadline = Date.now() + 1000 * seconds;
  const offers = ":is(.next, #tray .move, #tray .primary:not([aria-disabled]))";
  while (!all(`body[aria-busy=false] ${offers}`).length) {
    if (Date.now() > deadline) throw new Error("the page offers nothing to click");
    await new Promise((wake) => setTimeout(wake, 5));
  }
  const isBegun = all(".chosen").length > 0;
  const buttons = all("#tray .move:not([aria-disabled]), #tray [data-act=go-on], [data-act=take]");
  const choices = isBegun && buttons.length ? buttons : [...all(".next"), ...buttons];
  const element = choices[Math.floor(share * choices.length)];
  if (!element) return null;
  for (const shield of all(".shield")) shield.remove(); // as if half a second had passed
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + (element.closest(".fan") ? 8 : width / 2), y + height / 2];
}"""


class Sitting:
    def __init__(self, page, server, query=""):
        self.page, self.faults = page, []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: self._note(said.text, "Content Security" in said.text))
        own = (server.address, f"blob:{server.address}")
        page.on("request", lambda asked: self._note(asked.url, not asked.url.startswith(own)))
        page.goto(server.address + query)
        expect(page.locator("#tray h2")).to_be_visible()

    def _note(self, text, is_fault):
        if is_fault:
            self.faults.append(text)

    def __call__(self, selector, text=None):
        return self.page.locator(selector, has_text=text)

    def cell(self, name):
        return self(f'[data-cell="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @contextmanager
    def moving(self):
        """Waits for the page to show the position that the clicks inside lead to."""
        stamp = self("body").get_attribute("data-stamp")
        yield
        self.page.wait_for_selector(f'body:not([data-stamp="{stamp}"])')

    def click_cells(self, *names):
        for name in names:
            with self.moving():
                self.cell(name).click()

    def click_something(self, dice):
        """False once the game is over."""
        point = self.page.evaluate(_PICK, [dice.random(), PATIENCE])
        if point:
            self.page.mouse.click(*point)
        return point is not None
