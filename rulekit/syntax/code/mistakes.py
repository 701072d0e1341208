"""Says why a line does not parse, in a designer's words, with the likely fix."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import frozen

from rulekit.source.diagnostics import Report, suggest
from rulekit.syntax.code.grammar import ParseFailure, Start, parse
from rulekit.syntax.code.lines import OPENS_A_BLOCK, unclosed_bracket
from rulekit.syntax.code.tokens import Code, Token
from rulekit.syntax.words import JOINING_WORDS, report_reserved

_STATEMENTS = {
    "let": "let total = 3",
    "put": "put card in me.hand",
    "force": "force put piece on cell",
    "deal": "deal deck_of(me) into me.pile",
    "remove": "remove piece",
    "swap": "swap a1 with b2",
    "hide": "hide piece",
    "show": "show card to opponent",
    "reset": "reset card.health",
    "shuffle": "shuffle deck",
    "eliminate": "eliminate opponent",
    "say": 'say "Well played."',
    "wait": 'wait "Turn the cards"',
    "end": 'end "The title of an ending"',
    "announce": "announce scored(me, 2)",
    "if": "if me.score > 3: me.score = 3",
    "else": "else: me.score = 0",
    "for": "for p in players: p.score += 1",
    "repeat": "repeat 3 times: draw(me)",
    "while": "while deck is not empty: draw(me)",
    "until": "until deck is empty: draw(me)",
    "turn": "turn of p: me takes play",
    "together": "together: me takes bid",
}
_PHRASES = {
    "must": "me must discard card in me.hand: remove card",
    "may": "me may discard card in me.hand: remove card",
    "takes": "me takes play or pass",
    "new": "put new pawn owned by me with rank = 3 on cell",
    "during": "opponent is stunned during their next turn",
    "cannot": 'opponent cannot draw because "You are stunned"',
    "at": "me.score at least 1",
}
_VALUES = {
    "some": "some p in players has p.score > 3",
    "every": "every p in players has p.score > 3",
    "no": "no p in players has p.score > 3",
    "for": "p.score for p in players",
    "if": "1 if me.score > 3 else 0",
    "where": "p in players where p.score > 3",
}
_STRAIGHT_QUOTES = 'Put text between straight double quotes: `"like this"`.'
_SIGNS = {
    **dict.fromkeys(("&&", "&"), "Write `and`."),
    **dict.fromkeys(("||", "|"), "Write `or`."),
    **dict.fromkeys(("<>", "!==", "\N{NOT EQUAL TO}"), "Write `!=`."),
    **dict.fromkeys(("=<", "\N{LESS-THAN OR EQUAL TO}"), "Write `<=`."),
    **dict.fromkeys(("=>", "\N{GREATER-THAN OR EQUAL TO}"), "Write `>=`."),
    **dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "Write a plain `-`."),
    **dict.fromkeys(("...", "\N{HORIZONTAL ELLIPSIS}"), "A range has two dots: `1..6`."),
    **dict.fromkeys("'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb", _STRAIGHT_QUOTES),
    **dict.fromkeys("{}", "Braces are for values inside text. In code, leave them out."),
    **dict.fromkeys(("**", "^"), "Multiply instead: `n * n`."),
    "!": "Write `not`.",
    "===": "Write `==`.",
    ":=": "Write `=`.",
    "++": "Write `+= 1`.",
    "*=": "Write it out: `n = n * 2`.",
    "/=": "Write it out: `n = n / 2`.",
    "//": "A comment starts with `#`, and `/` divides.",
    ";": "Put each statement on a line of its own.",
    "?": "To choose between values, write `1 if test else 0`.",
    "\N{MULTIPLICATION SIGN}": "Write `*`.",
    "\N{DIVISION SIGN}": "Write `/`.",
}
# Words of other languages, where they begin a statement.
FOREIGN_WORDS = {
    **dict.fromkeys(("elif", "elsif", "elseif"), "Write `else if`."),
    **dict.fromkeys(("var", "const"), "Write `let total = 3`."),
    "otherwise": "Write `else:`.",
    "unless": "Write `if not`.",
    "break": "Write `leave` to leave a loop.",
    "continue": "Put the rest of the loop under an `if`.",
    "return": "Write `stop` to leave a procedure. A definition is just its value.",
    "set": "To change a value, write `me.score = 3`.",
    "print": 'Write `say "text"`.',
    "foreach": "Write `for p in players:`.",
}
_COMPARISONS = frozenset({"==", "!=", "<", "<=", ">", ">=", "in", "is"})
_LOOSE = ("or", "if", "for")  # they bind too loosely to stand before the `in` of a `put`
_KNOWN_SIGNS = _COMPARISONS | {*"()[],.:+-*/%=", "..", "+=", "-="}
_ANY_STATEMENT = "A statement looks like `me.score += 1` or `put card in me.hand`."
BARE_VALUE = "This gives a value, but does nothing with it."
BARE_VALUE_FIX = "To change something, write `me.score = 3`; to test it, start with `if`."


@frozen
class _Mistake:
    token: Token
    message: str
    fix: str


def report_mistake(
    code: Code, report: Report, tokens: Sequence[Token], failure: ParseFailure, start: Start
) -> None:
    at = failure.index
    words = ["", *(token.text for token in tokens), "", ""]
    before, word, after = words[at : at + 3]
    declared = before == "let" or (after == "in" and before in ("for", ",", ""))
    if word in JOINING_WORDS and declared:
        report_reserved(report, code.place(tokens[at].start, tokens[at].end), word)
        return
    mistake = (
        _bad_sign(tokens)
        or _bad_bracket(tokens, failure)
        or (_bad_statement(tokens, failure) if start == "statement" else None)
        or _bad_value(tokens, failure, start)
        or _out_of_place(tokens, failure, start)
    )
    place = code.place(mistake.token.start, mistake.token.end)
    report.error(place, "syntax", mistake.message, mistake.fix)


def _bad_sign(tokens: Sequence[Token]) -> _Mistake | None:
    token = next((t for t in tokens if t.type == "SIGN" and t.text not in _KNOWN_SIGNS), None)
    if token is None:
        return None
    text = token.text
    if text[0] == '"':
        return _Mistake(token, "This text has no closing quote.", 'End it with a straight `"`.')
    if text.replace(".", "").isdecimal() and "." in text:
        fix = "Use smaller units, or multiply and then divide: `n * 3 / 2`."
        return _Mistake(token, f"`{text}` is not a whole number, and rules use only those.", fix)
    if text[0].isdigit() and f"_{text}".isidentifier():
        fix = "A name starts with a letter. To multiply, write `2 * n`."
        return _Mistake(token, f"`{text}` is neither a number nor a name.", fix)
    if text not in _SIGNS:
        at = next((at for at, sign in enumerate(text) if not f"_{sign}".isidentifier()), 0)
        text = text[at]
        token = token._replace(start=token.start + at, end=token.start + at + 1)
    shown = f"`{text}`" if text.isprintable() else f"The unseen character U+{ord(text[0]):04X}"
    fix = _SIGNS.get(text, "Remove it. Names are letters, digits and `_`.")
    return _Mistake(token, f"{shown} is not part of the rule language.", fix)


def _bad_bracket(tokens: Sequence[Token], failure: ParseFailure) -> _Mistake | None:
    if opened := unclosed_bracket(tokens):
        closer = ")" if opened.text == "(" else "]"
        return _Mistake(opened, f"This `{opened.text}` is never closed.", f"Add a `{closer}`.")
    if failure.index < len(tokens) and (token := tokens[failure.index]).text in (")", "]"):
        opener = "(" if token.text == ")" else "["
        read = [earlier.text for earlier in tokens[: failure.index]]
        if read.count(opener) <= read.count(token.text):
            message = f"This `{token.text}` has no `{opener}` to close."
            return _Mistake(token, message, "Remove it, or make the brackets match.")
    return None


def _bad_statement(tokens: Sequence[Token], failure: ParseFailure) -> _Mistake | None:
    at = failure.index
    if at == len(tokens):
        if lacks_colon(tokens):
            return _Mistake(tokens[-1], "A `:` is missing after this.", "End the line with `:`.")
        return None
    token = tokens[at]
    begins = max((n + 1 for n in range(at) if tokens[n].text in OPENS_A_BLOCK), default=0)
    first = tokens[begins]
    if first.text in FOREIGN_WORDS:
        message = f"`{first.text}` is not a statement of the rule language."
        return _Mistake(first, message, FOREIGN_WORDS[first.text])
    if (cut := stray_line(tokens, failure)) and _is_statement(tokens[:cut]):
        message = "This line is indented under one that is already complete."
        fix = "Line it up with that one."
        if any(word.text in OPENS_A_BLOCK for word in tokens[:cut]):
            fix += " For a block of several statements, give each a line of its own."
        return _Mistake(tokens[cut], message, fix)
    if token.text == "else" and at > 0:
        return _Mistake(token, "`else` cannot share this line.", "Start a new line with `else:`.")
    if begins and _is_statement(tokens[begins:]):
        message = "A statement that has a block cannot share a line with another."
        return _Mistake(first, message, "Move it to the next line, and indent it.")
    if token.text == "for" and _can_follow(tokens[:at], "during", "statement"):
        return _Mistake(token, "`for` does not fit here.", f"The form is `{_PHRASES['during']}`.")
    if token.text in _LOOSE and _can_follow(tokens[:at], "under", "statement"):
        fix = "Put brackets round what is put: `put (top(deck) or else top(pile)) in me.hand`."
        return _Mistake(token, f"`{token.text}` needs brackets here.", fix)
    if token.text == "to" and first.text == "show" and at > begins + 1:
        fix = "Put brackets round what is shown: `show (top(deck) or else top(pile)) to me`."
        return _Mistake(token, "What comes before `to` needs brackets.", fix)
    if "+=" in failure.expected and token.text == "==":
        return _Mistake(token, "`==` compares, and changes nothing.", "To set a value, write `=`.")
    if first.text not in _STATEMENTS and not isinstance(
        parse(tokens[begins:], "expression"), ParseFailure
    ):
        return _Mistake(first._replace(end=tokens[-1].end), BARE_VALUE, BARE_VALUE_FIX)
    if at == begins + 1 and first.type == "NAME" and first.text not in _STATEMENTS:
        if (near := suggest(token.text, ("must", "may", "takes", "cannot"))).startswith("Did"):
            return _Mistake(token, f"`{token.text}` does not fit here.", near)
        if token.type != "SIGN" or (token.text == ":" and suggest(first.text, _STATEMENTS)):
            call = f"To run a procedure, write `{first.text}(...)`."
            fix = suggest(first.text, _STATEMENTS) or f"{call} {_ANY_STATEMENT}"
            return _Mistake(first, f"No statement starts with `{first.text}`.", fix)
    if token.text != "if" and lacks_colon(tokens[:at]) and _is_statement(tokens[at:]):
        message = f"A `:` is missing before `{_short(token)}`."
        return _Mistake(token, message, "Put `:`, `then` or `do` before the statement.")
    return None


def _is_statement(tokens: Sequence[Token]) -> bool:
    return not isinstance(parse(tokens, "statement"), ParseFailure)


def stray_line(tokens: Sequence[Token], failure: ParseFailure) -> int | None:
    """Where the line that went wrong begins, if it looks like a statement, not a continuation."""
    firsts = [at for at, token in enumerate(tokens) if token.indent is not None]
    begins = max((at for at in firsts if at <= failure.index), default=0)
    ends = min((at for at in firsts if at > begins), default=len(tokens))
    row = tokens[begins:ends]
    is_stray = begins == failure.index or _is_statement(row) or lacks_colon(row)
    return begins if begins and is_stray else None


def lacks_colon(tokens: Sequence[Token]) -> bool:
    """Whether these would be the head of a block, if they ended in a colon."""
    if not tokens or tokens[0].text == "announce":
        return False
    return _is_statement([*tokens, Token("SIGN", ":", 0, 0)])


def _can_follow(tokens: Sequence[Token], word: str, start: Start) -> bool:
    result = parse([*tokens, Token("NAME" if word.isidentifier() else "SIGN", word, 0, 0)], start)
    return not isinstance(result, ParseFailure) or result.index > len(tokens)


def _bad_value(tokens: Sequence[Token], failure: ParseFailure, start: Start) -> _Mistake | None:
    if not 0 < failure.index < len(tokens):
        return None
    before, token = tokens[failure.index - 1 : failure.index + 1]
    misfit = f"`{token.text}` does not fit here."

    def fits(word: str) -> bool:
        return _can_follow(tokens[: failure.index], word, start)

    if token.text == "=" and fits("=="):
        return _Mistake(token, "`=` sets a value, and cannot compare.", "To compare, write `==`.")
    if token.text in ("+=", "-=") and start != "statement":
        fix = "Statements go under `do`, `effect` or a trigger."
        return _Mistake(
            token, f"`{token.text}` changes something, but a value is needed here.", fix
        )
    if token.text in _COMPARISONS and before.text == "is":
        return _Mistake(before, f"`is` does not go with `{token.text}`.", "Leave out `is`.")
    if token.text in _COMPARISONS and fits("and"):
        return _Mistake(token, misfit, "Put brackets round one of the two comparisons.")
    if before.text in ("each", "all", "any") and token.type == "NAME":
        fix = f"Write `for p in players`, `{_VALUES['every']}` or `some ...`."
        return _Mistake(before, f"`{before.text}` is not a word of the rule language.", fix)
    if token.type == "NAME" and token.text.lower() != token.text and fits(token.text.lower()):
        return _Mistake(token, misfit, f"Write it in small letters: `{token.text.lower()}`.")
    if token.text == "if" and fits("where"):
        return _Mistake(token, misfit, "To pick out some items, write `where`.")
    return None


def _out_of_place(tokens: Sequence[Token], failure: ParseFailure, start: Start) -> _Mistake:
    fix = _example(tokens, failure, start)
    if failure.index == len(tokens):
        wanted = (word for word in ("has", "else") if _can_follow(tokens, word, start))
        what = next((f"`{word}`" for word in wanted), "Something")
        return _Mistake(tokens[-1], f"{what} is missing after `{_short(tokens[-1])}`.", fix)
    token = tokens[failure.index]
    if failure.index == 0:
        what = "A statement" if start == "statement" else "This"
        return _Mistake(token, f"{what} cannot start with `{_short(token)}`.", fix)
    before = tokens[failure.index - 1]
    if token.type == "NAME" and token.text not in {*JOINING_WORDS, *_PHRASES}:
        keywords = sorted(word for word in failure.expected if word[0].islower())
        if (near := suggest(token.text, keywords)).startswith("Did"):
            fix = near
        elif before.type == "NAME" and before.text not in {*_STATEMENTS, *JOINING_WORDS}:
            one, other = _short(before), _short(token)
            fix += f" Two words in a row need joining: `{one}.{other}`, `{one}_{other}` or a sign."
    return _Mistake(token, f"`{_short(token)}` does not fit after `{_short(before)}`.", fix)


def _example(tokens: Sequence[Token], failure: ParseFailure, start: Start) -> str:
    """An example of the form that the designer seems to be writing."""
    read = [token.text for token in tokens[: failure.index + 1]]
    is_choice = start == "binders" or {"must", "may"} & set(read)
    if is_choice and "in" not in read and read[-1] in ("(", ".", "+", "-", "*", "/"):
        return (
            "A count that is worked out goes in brackets: `(count(me.hand) - 7) cards in me.hand`."
        )
    for at in reversed(range(len(read))):
        word = read[at]
        begins = at == 0 or read[at - 1] in OPENS_A_BLOCK
        if start == "statement" and begins and word in _STATEMENTS:
            return f"The form is `{_STATEMENTS[word]}`."
        if start == "statement" and word in _PHRASES:
            return f"The form is `{_PHRASES[word]}`."
        if word in _VALUES and (word != "where" or at == failure.index):
            return f"The form is `{_VALUES[word]}`."
    if start == "binders":
        return "The form is `card in me.hand, cell in board`."
    if start == "statement":
        return _ANY_STATEMENT
    if read[0] == "let":
        return f"The form is `{_STATEMENTS['let']}`."
    return "A value looks like `3`, `me.score + 1` or `cell is empty`."


def _short(token: Token) -> str:
    return token.text if len(token.text) <= 30 else f"{token.text[:27]}..."
