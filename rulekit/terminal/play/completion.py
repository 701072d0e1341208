"""Tab completion, a word at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from rulekit.source.diagnostics import printable


class Phrases(Completer):
    """Offers only words that lead on to one of these phrases."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self._phrases = phrases

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        *done, start = document.text_before_cursor.lower().split(" ")
        done = [word for word in done if word]
        goes_on: dict[str, bool] = {}
        for phrase in self._phrases:
            words = printable(phrase).split()
            rest = words[len(done) :]
            begins = [word.lower() for word in words[: len(done)]] == done
            if begins and rest and rest[0].lower().startswith(start):
                goes_on[rest[0]] = goes_on.get(rest[0], False) or len(rest) > 1
        for word, more in goes_on.items():
            yield Completion(word + " " * more, -len(start), display=word)
