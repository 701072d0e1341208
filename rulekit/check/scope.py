"""What the checker knows: the names of the whole game, and those of one part of it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from attrs import Factory, define, evolve, frozen

from rulekit.check.analysis.constants import fold
from rulekit.check.board import DIRECTIONS
from rulekit.check.built_ins import BUILT_INS
from rulekit.check.memo import Memo
from rulekit.check.model import Rules
from rulekit.check.terms import MISTAKE, Lookup, Op, Stat, Table, Term, Value, Var
from rulekit.check.types import ENTRY, FLAG, NUMBER, PIECE, PLAYER, Constant, Type
from rulekit.source import limits
from rulekit.source.diagnostics import Report, suggest
from rulekit.source.nodes import Place
from rulekit.syntax import declarations as written
from rulekit.syntax import tree

Meaning: TypeAlias = (
    Term
    | written.Definition
    | written.Procedure
    | written.Table
    | written.Zone
    | written.Board
    | written.Parameter
)


class TooManyMistakes(Exception):
    """Stops the checker. Each mistake takes a search for the nearest name, which is slow."""


def report_circle(report: Report, titles: Sequence[str], place: Place) -> None:
    """Reports values of which each uses the next, and the last the first."""
    ring = " uses ".join(f"`{title}`" for title in [*titles, titles[0]])
    fix = "Work one of them out without the others."
    report.error(place, "circular", f"A value depends on itself: {ring}.", fix)


@define
class Checker:
    """Everything declared in the file, and the checked game as far as it has come."""

    file: written.RuleFile
    report: Report
    rules: Rules
    check_expression: Callable[[Scope, tree.Expr], Term]
    names: dict[str, Meaning] = Factory(dict)
    declared_at: dict[tuple[str, str], Place] = Factory(dict)  # by group and name
    stats: dict[tuple[str, str], Stat] = Factory(dict)  # by holder and name
    player_regions: dict[str, Table] = Factory(dict)
    parameters: dict[str, Table] = Factory(dict)  # each by player
    entries: dict[int, written.Entry] = Factory(dict)  # by id, with the defaults filled in
    events: dict[str, tuple[tuple[str, Type], ...]] = Factory(dict)
    changed_values: dict[str, set[str]] = Factory(dict)  # by event: those that a trigger changes
    closing_words: set[str] = Factory(set)  # moves that only `takes ... until` declares
    used: set[str] = Factory(set)
    mistakes: set[tuple[Place, str]] = Factory(set)
    repeats_at: Place | None = None  # where `repeats` is first asked
    calls: int = 0  # how many procedures are being checked, one inside another
    once: Memo = Factory(Memo)
    _open: list[str] = Factory(list)

    def claim(self, group: str, name: tree.Name) -> bool:
        """Takes a name that must be the only one of its group."""
        earlier = self.declared_at.setdefault((group, name.name), name.place)
        if earlier != name.place:
            file = f" of {earlier.file}" if earlier.file != name.place.file else ""
            message = f"`{name.name}` is already the name of something else, on line {earlier.line}"
            self.refuse_name(name, f"{message}{file}.", "Rename one of them.")
        return earlier == name.place

    def refuse_name(self, name: tree.Name, message: str, fix: str = "Pick another name.") -> None:
        self.report.error(name.place, "duplicate-name", message, fix)

    def no_such(self, what: str, name: tree.Name, known: Collection[str], fix: str = "") -> None:
        """Reports a name in a declaration, unless it is known or is a mistake already told."""
        if name.name not in known and name.name not in self.file.broken_names:
            message, fix = f"There is no {what} `{name.name}`.", suggest(name.name, known) or fix
            self.report.error(name.place, "unknown-name", message, fix)

    def declare(self, name: tree.Name, meaning: Meaning) -> None:
        if self.claim("game", name):
            self.names[name.name] = meaning

    @contextmanager
    def inside(self, title: str, place: Place) -> Iterator[bool]:
        """Guards against a value that is worked out from itself. Gives False for one."""
        if title in self._open:
            report_circle(self.report, self._open[self._open.index(title) :], place)
            yield False
        elif len(self._open) >= limits.MAX_NESTED_USES:
            message = f"Definitions may use one another at most {limits.MAX_NESTED_USES} deep."
            self.report.error(place, "limit", message)
            yield False
        else:
            self._open.append(title)
            yield True
            self._open.pop()

    def is_open(self, name: str) -> bool:
        """Whether a value of this name, or some entry's field of it, is being worked out."""
        return any(title.rpartition(".")[2] == name for title in self._open)

    def flags(self) -> list[str]:
        """The names of the statuses and flag stats."""
        return [name for (_, name), stat in self.stats.items() if stat.type == FLAG]

    def reason(self, text: str) -> int:
        if text not in self.rules.reasons:
            self.rules.reasons.append(text)
        return self.rules.reasons.index(text)


@define
class Me:
    """The acting player, and whether the code asked for them."""

    var: Var = Factory(lambda: Var(PLAYER, "me"))
    used: bool = False
    parameter: str = ""  # one that differs by seat, which the code reads without saying whose
    outer: tuple[Term, ...] = ()  # the local names from before this player began to act


@frozen
class Subject:
    """The piece whose rule this is, and the entry and level that its fields come from."""

    this: Term
    entry: Term
    level: Term
    catalog: str = ""


def subject_parameters(catalog: str = "") -> tuple[Subject, tuple[Var, Var, Var]]:
    variables = Var(PIECE, "this"), Var(ENTRY, "entry"), Var(NUMBER, "level")
    return Subject(*variables, catalog), variables


@frozen
class Scope:
    checker: Checker
    where: str  # for messages: "in setup"
    locals: Mapping[str, Term] = Factory(dict)
    me: Me | None = None
    subject: Subject | None = None
    chance: bool = False  # dice may be rolled
    past: bool = False  # `previous` may be asked
    previews: bool = False  # `afterwards` may be asked
    letters: bool = False  # a lone letter is a column
    starting: str = ""  # the piece stat whose start this is

    @property
    def rules(self) -> Rules:
        return self.checker.rules

    def term(self, expression: tree.Expr) -> Term:
        return self.checker.check_expression(self, expression)

    def having(self, name: str, term: Term) -> Scope:
        return evolve(self, locals={**self.locals, name: term})

    def fail(self, place: Place, code: str, message: str, fix: str = "") -> Term:
        self.checker.report.error(place, code, message, fix)
        self.checker.mistakes.add((place, code))
        if len(self.checker.mistakes) > limits.MAX_MISTAKES:
            message = f"Checking stops here, after {limits.MAX_MISTAKES} mistakes."
            fix = "Fix those and try again."
            self.checker.report.error(place, "too-many-mistakes", message, fix)
            raise TooManyMistakes
        return MISTAKE

    def unknown(self, name: tree.Name, message: str, known: Iterable[str], fix: str = "") -> None:
        """Reports a name that nothing has, unless its declaration is a mistake already told."""
        if name.name not in self.checker.file.broken_names:
            self.fail(name.place, "unknown-name", message, suggest(name.name, known) or fix)

    def acting(self, place: Place, what: str = "`me`") -> Term:
        if self.me is None:
            fix = "Name a player, or put this inside `for p in players:` or `turn of p:`."
            message = f"{what} needs a player who is acting, and there is none {self.where}."
            return self.fail(place, "not-allowed-here", message, fix)
        self.me.used = True
        return self.me.var

    def acting_in(self, callee: Me, name: str, place: Place) -> Term:
        """The `me` for a definition, a field or a procedure that uses it."""
        if callee.parameter:
            return self.seat_for(callee.parameter, place, name)
        return self.acting(place, f"`{name}` uses `me`, so it")

    def seat_for(self, parameter: str, place: Place, through: str = "") -> Term:
        """Whose value of a parameter that differs by seat is meant: `me`'s, if that is clear."""
        outer = self.me.outer if self.me else ()
        others = [
            name
            for name, term in self.locals.items()
            if term.type == PLAYER and name != "me" and term not in outer
        ]
        if self.me and not others:
            self.me.parameter = self.me.parameter or parameter
            return self.acting(place)
        what = f"`{through}` reads `{parameter}`, which" if through else f"`{parameter}`"
        if self.me:
            message = f"{what} differs by seat, and here it could be `me`'s or `{others[-1]}`'s."
        else:
            message = f"{what} differs by seat, and there is no seat to read it for {self.where}."
        whose = others[-1] if others else "owner" if self.subject else self.rules.players[0].name
        forms = f"`{whose}.{parameter}`" + f" or `me.{parameter}`" * bool(self.me)
        fix = f"Say whose{f' in `{through}`' * bool(through)}, as in {forms}"
        return self.fail(place, "not-allowed-here", message, f"{fix}, or give all seats one value.")

    def repeats(self, place: Place, *player: Term) -> Term:
        """How many moves have been made from the position: by one player, or by anyone."""
        self.checker.repeats_at = self.checker.repeats_at or place
        return Op(NUMBER, "repeats", player, place)

    def lookup(self, name: Hashable, kind: Type, get: Callable[..., Constant], *keys: Term) -> Term:
        """A look-up in the table of this name, which `get` fills."""
        if any(key.type.is_unknown for key in keys):
            return MISTAKE
        sizes = tuple(self.size_of(key.type) for key in keys)
        return look_up(self.checker.once((name, sizes), lambda: Table(kind, sizes, get)), *keys)

    def size_of(self, kind: Type) -> int:
        """One more than the highest value of this type. As a key, a number is a level."""
        rules = self.rules
        if kind.name == "number":
            return rules.top_level + 1
        highest = {
            "player": len(rules.players),
            "entry": len(rules.entries),
            "cell": rules.board.size,
            "link": rules.board.size,
            "column": rules.board.most_columns,
            "direction": len(DIRECTIONS),
            "flag": 1,
        }
        return highest.get(kind.name, rules.last_place) + 1


def look_up(table: Table, *keys: Term) -> Term:
    found = Lookup(table.type, table, keys)
    return fold(found) if all(isinstance(key, Value) for key in keys) else found


def operate(op: str, place: Place, *args: Term) -> Term:
    """The term for a built-in, with the type that its row gives. Constants are worked out."""
    if any(arg.type.is_unknown for arg in args):
        return MISTAKE
    gives = BUILT_INS[op].gives
    kind = gives if isinstance(gives, Type) else gives(*(arg.type for arg in args))
    term = Op(kind, op, args, place)
    return fold(term) if all(isinstance(arg, Value) for arg in args) else term


def negate(test: Term, place: Place) -> Term:
    if isinstance(test, Op) and test.op == "not":
        return test.args[0]
    return operate("not", place, test)
