"""Keeps trained weights between runs, under a digest of the rules and of rulekit's own code."""

from __future__ import annotations

import hashlib
import json
import threading
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from attrs import asdict, frozen

from rulekit.bots.batches import loaded
from rulekit.bots.learning.census import Census, Span
from rulekit.bots.learning.model import Model
from rulekit.bots.learning.training import train_model
from rulekit.bots.readiness import Progress
from rulekit.bots.workshop import Cancelled
from rulekit.game import Game, Recipe
from rulekit.source import InputError, cache_folder, write_atomically
from rulekit.source.nodes import Mapping, Node, Scalar, Words, spaced

# Editing these changes nothing in play.
_IDLE_SECTIONS = (
    "name", "text", "art", "tests", "tests from", "targets", "invariants", "measures", "strategies",
)  # fmt: skip
_STAGES = ("syntax", "check", "core", "lower", "bots")  # whose code decides what weights mean
_MOST_BYTES = 400 * 2**20  # of all the files; those unused for longest go first
_DIGEST_BYTES = 32
_WAIT_SECONDS = 0.1

_HELD: WeakKeyDictionary[Game, dict[Path, Model]] = WeakKeyDictionary()
_TRAINING = threading.Lock()


@cache
def _code_digest() -> str:
    package = Path(__file__).parents[2]
    files = sorted(file for stage in _STAGES for file in (package / stage).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def _plain(node: Node) -> object:
    """Without its places, so that comments and blank lines count for nothing."""
    if isinstance(node, Scalar):
        return node.text, node.folds
    if isinstance(node, Mapping):  # nor do a spreadsheet's plain words, which no rule reads
        pairs = (pair for pair in node.pairs if not isinstance(pair[1], Words))
        return {"pairs": [(key.text, _plain(value)) for key, value in pairs]}
    return {"items": [_plain(item) for item in node.items]}


@frozen
class Course:
    """The training of one of the lab's learners, in a form that can go to another machine."""

    recipe: Recipe
    seed: int
    games: int | None
    effort: float  # the most
    jobs: int = 1


def model_path(game: Game, course: Course | None = None) -> Path:
    pairs = game.source.root.pairs
    rules = {
        key.text: _plain(node) for key, node in pairs if spaced(key.text) not in _IDLE_SECTIONS
    }
    training = course and [course.seed, course.games, course.effort]
    edition = [_code_digest(), game.recipe.save_format]
    text = json.dumps([edition, len(game.players), rules, training], sort_keys=True)
    return cache_folder() / "bots" / f"{hashlib.sha256(text.encode()).hexdigest()[:32]}.weights"


def _digest(path: Path, content: bytes) -> bytes:
    """It covers the name too, so that a file cannot pass for that of other rules."""
    return hashlib.sha256(path.name.encode() + content).digest()


def read_model(path: Path) -> Model | None:
    """None if the file is missing or damaged."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    digest, content = data[:_DIGEST_BYTES], data[_DIGEST_BYTES:]
    if digest != _digest(path, content):
        return None
    with suppress(OSError):
        path.touch()
    head, _, weights = content.partition(b"\n")
    fields = json.loads(head)
    spans = {key: Span(**span) for key, span in fields["census"].pop("spans").items()}
    census = Census(**fields.pop("census"), spans=spans)
    return Model(census, array("d", weights), **fields)


def write_model(path: Path, model: Model) -> bool:
    """Says whether it could."""
    fields = asdict(model, filter=lambda field, _: field.name != "weights")
    content = json.dumps(fields).encode() + b"\n" + model.weights.tobytes()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, _digest(path, content) + content)
    except (OSError, InputError):
        return False
    with suppress(OSError):  # another process may be tidying too
        kept = 0
        for file in sorted(path.parent.glob("*.weights"), key=lambda one: -one.stat().st_mtime):
            if (kept := kept + file.stat().st_size) > _MOST_BYTES and file != path:
                file.unlink()
    return True


def keep_model(game: Game, model: Model) -> Path | None:
    """Makes it the one that `trained` plays with. Gives its file, unless that cannot be written."""
    path = model_path(game)
    for held in list(_HELD.values()):
        held.pop(path, None)
    _HELD.setdefault(game, {})[path] = model
    return path if write_model(path, model) else None


def run_course(
    course: Course,
    progress: Callable[[int], object] | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Model:
    """`progress` is told how many games are done."""

    def tell(_stage: str, done: int, _total: int) -> None:
        if progress:
            progress(done)

    game = loaded(course.recipe)
    training = train_model(
        game, course.games, course.seed, course.jobs, tell, cancelled, course.effort
    )
    return training.checkpoints[-1]


def cached_model(game: Game, course: Course) -> Model | None:
    return read_model(model_path(game, course))


def keep_course(game: Game, course: Course, model: Model) -> None:
    write_model(model_path(game, course), model)


def usual_model(
    game: Game, jobs: int | None, progress: Progress | None, cancelled: Callable[[], bool] | None
) -> Model:
    """The one that `trained` plays with, which is trained now if there is none."""
    path, held = model_path(game), _HELD.setdefault(game, {})
    while (model := held.get(path) or read_model(path)) is None:
        if cancelled and cancelled():
            raise Cancelled
        if _TRAINING.acquire(timeout=_WAIT_SECONDS):
            try:
                if path not in held:
                    # Both engines would learn the same, and the interpreter would take hours.
                    native = game.on_engine("native")
                    training = train_model(native, None, 0, jobs, progress, cancelled)
                    keep_model(game, training.checkpoints[-1])
            finally:
                _TRAINING.release()
    held[path] = model
    return model
