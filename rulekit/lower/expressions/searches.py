"""Lowers the search for a way to finish a selection."""

from __future__ import annotations

from rulekit.check.terms import TRUE, Op, Var
from rulekit.core import nodes as core
from rulekit.core.build import ONE, both, call, either, load, negate, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code


def completes(code: Code, term: Op) -> Expr:
    tried, pool, *given, test, hope = term.args
    assert isinstance(tried, Var)
    assert isinstance(pool, Var)
    found = code.variable(0, "found")
    with code.releasing():
        picks, rest, least, most, in_order = map(code.held, given)
        most = code.hold(op("max", most, 0))
        size = op("add", load(picks), load(rest))
        fits = both(op("le", load(picks), most), op("le", least, op("min", most, size)))
        if test is TRUE:
            code.set(found, fits)
            return found
        code.allocations += 1
        with code.when(fits):
            search = code.hold(call("begin_trying", picks, rest, code.site(term.place)))
            lists = [code.hold(call(name, search)) for name in ("tried_list", "tried_pool")]
            goes_on, count = code.variable(0, "goes on"), load(lists[0])
            around, code.place = code.place, term.place
            with code.knowing([tried, pool], lists), code.loop(bounded=False) as leave:
                with code.releasing():
                    passes = both(op("ge", count, least), code.value(test))
                    code.branch(passes, [core.Set(found.name, ONE), leave])
                    has_room = both(op("lt", count, most), op("ge", load(lists[1]), least))
                    code.set(goes_on, both(has_room, either(negate(count), code.value(hope))))
                code.branch(call("try_next", search, rest, goes_on, in_order), [], [leave])
            code.place = around
    return found
