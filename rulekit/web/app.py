"""The routes of the server, and the guard that stands before them."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from attrs import asdict
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulekit.game import parse_save, read_save
from rulekit.game.words import Json
from rulekit.play.match import Match
from rulekit.play.saving import Listing, save_name
from rulekit.play.table import Refused
from rulekit.present.options import option
from rulekit.source import RuleError
from rulekit.source.limits import MAX_TOTAL_BYTES
from rulekit.web.host import Host
from rulekit.web.tuning import Tuning
from rulekit.web.visitors import Visitor, describe, digest, illustrated

T = TypeVar("T")

_PAGE = Path(__file__).parent / "page"
# Said here because some systems map .js to a type that browsers refuse for modules.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_HOLD_SECONDS = 20  # how long a page's question waits for the table to change
_LARGEST_BODY = 8 * MAX_TOTAL_BYTES
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Answers only this machine's own page, so that no web site can read or play the game."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        ending = "" if port == 80 else f":{port}"
        self._hosts = {name + ending for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    sent.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan":
            headers = Headers(scope=scope)
            host = headers.get("host", "").lower()
            own = f"http://{host}"
            if host not in self._hosts or headers.get("origin", own) != own:
                app = PlainTextResponse("This table answers only its own page.", 403)
        await app(scope, receive, send_guarded)


class _Api:
    def __init__(self, host: Host) -> None:
        self.host, self.table, self.tuning = host, host.table, Tuning(host)
        self._actions: dict[str, Callable[[Visitor, Json], Awaitable[Json | None]]] = {
            "move": self._move,
            "go-on": self._go_on,
            "undo": self._undo,
            "hint": self._hint,
            "new": self._new,
            "save": self._save,
            "load": self._load,
            "follow": self._follow,
            "keep-rules": self._keep_rules,
            "chances": self._chances,
            "try": self._try,
            "write": self._write,
        }

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(job) for job in (self.host.watch(), self.host.run_bots())]
        yield
        self.host.close()
        await asyncio.gather(*tasks, self.tuning.stop())

    async def look(self, request: Request) -> Response:
        """Answers once the page differs from the one whose `version` is given, or after a while.

        A version is a digest of the page itself, so that a secret choice wakes nobody else.
        """
        visitor, frame = self._visitor(request), _number(request, "frame")
        deadline = asyncio.get_running_loop().time() + _HOLD_SECONDS
        while not self.host.is_closed:
            page = visitor.page(frame, _number(request, "lines")) | {"tuning": self.tuning.panel()}
            version = digest(page)
            if version != request.query_params.get("version"):
                is_known = page["looks"] == request.query_params.get("looks")
                looks = illustrated(self.table.match.game, self.table.game)[1]
                rules = {} if is_known else {"rules": looks}
                return JSONResponse(page | rules | {"version": version})
            try:
                async with asyncio.timeout_at(deadline):
                    await self.host.next_change()
            except TimeoutError:
                return Response(status_code=204)
            if await request.is_disconnected():
                break
        return PlainTextResponse("The table is closed.", 503)

    async def act(self, request: Request) -> Response:
        action = self._actions.get(request.path_params["action"])
        if action is None:
            return PlainTextResponse("There is no such action.", 404)
        # A form on another site cannot send this type.
        if request.headers.get("content-type") != "application/json":
            return PlainTextResponse("Send JSON.", 415)
        content = bytearray()
        with suppress(ClientDisconnect):
            async for chunk in request.stream():
                content += chunk
                if len(content) > _LARGEST_BODY:
                    raise Refused("That is too large to be a saved game.")
        try:
            data = json.loads(content)
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict):
            raise Refused("That request cannot be read.")
        try:
            return JSONResponse(await action(self._visitor(request), data) or {})
        finally:
            self.host.announce()

    async def saves(self, request: Request) -> Response:
        saves = self.table.saver.saves()
        if "details" not in request.query_params:
            return JSONResponse(list(saves))
        return JSONResponse([asdict(Listing.of(*pair)) for pair in saves.items()])

    async def download(self, request: Request) -> Response:
        if not self._visitor(request).may_download:
            raise Refused("This game has secrets, so it can be downloaded once it is over.")
        match = self.table.fullest_match
        name = quote(save_name(match.game.name))
        return Response(
            match.saved().text(),
            media_type="application/json",
            headers={"Content-Disposition": f"attachment; filename*=UTF-8''{name}"},
        )

    async def picture(self, request: Request) -> Response:
        """Any card's, as the rules are no secret. Its address is its digest, so it may be kept."""
        for one in self.table.game.source.pictures.values():
            if one.digest == request.path_params["digest"]:
                kept = {"Cache-Control": "private, max-age=86400"}
                return Response(one.data, media_type=one.media_type, headers=kept)
        return PlainTextResponse("There is no such picture.", 404)

    def _visitor(self, request: Request) -> Visitor:
        return Visitor(self.host, _number(request, "seat"), _number(request, "holder"))

    async def _move(self, visitor: Visitor, data: Json) -> None:
        visitor.check(data.get("stamp"))
        self.table.play(visitor.seat, _given(data, "move", str))

    async def _go_on(self, visitor: Visitor, data: Json) -> None:
        visitor.check(data.get("stamp"))
        self.table.go_on()

    async def _undo(self, visitor: Visitor, data: Json) -> None:
        visitor.check(data.get("stamp"))
        self.table.undo(visitor.seats)

    async def _hint(self, visitor: Visitor, data: Json) -> Json:
        visitor.check(data.get("stamp"))
        game = self.table.match.game
        adviser, move = await self.host.hint(visitor.seat)
        return option(game, move) | {"adviser": adviser}

    async def _new(self, _: Visitor, data: Json) -> None:
        players = [str(one) for one in _given(data, "players", list)]
        await self.host.put(lambda: self.table.start(players), is_new=True, keep=_keep(data))

    async def _save(self, _: Visitor, __: Json) -> Json:
        return {"path": str(self.table.save())}

    async def _load(self, _: Visitor, data: Json) -> None:
        def opened() -> Match:
            engine = self.table.file.engine
            if "text" in data:
                content = _given(data, "text", str).encode(errors="replace")
                return self.table.open(parse_save(content, "saved game", engine))
            if path := self.table.saver.saves().get(_given(data, "name", str)):
                return self.table.open(read_save(path, engine))
            raise Refused("There is no such saved game.")

        await self.host.put(opened, is_new=False, keep=_keep(data))

    async def _follow(self, _: Visitor, __: Json) -> None:
        await self.host.follow_file()

    async def _keep_rules(self, _: Visitor, __: Json) -> None:
        self.table.keep_earlier_rules()

    async def _chances(self, _: Visitor, __: Json) -> None:
        self.host.ask_for_chances()

    async def _try(self, _: Visitor, data: Json) -> None:
        self.tuning.attempt(_given(data, "values", dict))

    async def _write(self, _: Visitor, data: Json) -> None:
        self.tuning.write(_given(data, "values", dict))


def _given(data: Json, key: str, kind: type[T]) -> T:
    value = data.get(key)
    if not isinstance(value, kind):
        raise Refused(f"That request has no `{key}`.")
    return value


def _keep(data: Json) -> bool | None:
    """Whether the person wants the game on the table kept. None if they were not asked."""
    return _given(data, "keep", bool) if "keep" in data else None


def _number(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 9):
        raise Refused(f"`{name}` must be a number from 0.")
    return None if text is None else int(text)


async def _page_file(request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    for path in _PAGE.iterdir():
        if path.name == name and path.suffix in _TYPES:
            return Response(path.read_bytes(), media_type=_TYPES[path.suffix])
    return PlainTextResponse("There is no such page.", 404)


async def _refusal(_: Request, error: Any) -> Response:
    text = str(error)
    if isinstance(error, RuleError):
        text = " ".join(f"{one['message']} {one['fix']}" for one in describe(error.diagnostics))
    return Response(json.dumps({"refused": text.strip()}), 409, media_type="application/json")


def make_app(host: Host, port: int) -> Starlette:
    api = _Api(host)
    return Starlette(
        routes=[
            Route("/", _page_file),
            Route("/{name}", _page_file),
            Route("/api/table", api.look),
            Route("/api/saves", api.saves),
            Route("/api/download", api.download),
            Route("/api/pictures/{digest}", api.picture),
            Route("/api/{action}", api.act, methods=["POST"]),
        ],
        middleware=[Middleware(Guard, port=port)],
        exception_handlers={Refused: _refusal, RuleError: _refusal},
        lifespan=api.lifespan,
    )
