"""One position of one game."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rulekit.core.build import signed
from rulekit.game.events import Stretch
from rulekit.game.log import narrate
from rulekit.game.menu import Sight
from rulekit.game.moves import IllegalMove, Move, find_lookalike, find_move, why_not
from rulekit.game.position import Position
from rulekit.game.selections import Selection, after_head, words_of
from rulekit.game.session import Session, Words
from rulekit.game.trail import Trail
from rulekit.game.view import Survey
from rulekit.game.words import GOES_ON, Json, Record, seat_of
from rulekit.lower.sites import Asked, Outcome

if TYPE_CHECKING:
    from rulekit.game.game import Game


class State(Position):
    """Made by `Game.new_state`. An error in the rules raises RuleError and changes nothing.

    Only what docs/python.md names is public.
    """

    def __init__(self, game: Game, seed: int | None, check: bool) -> None:
        super().__init__(game, seed, check)
        self.made = Trail[str]()  # the text of each move

    @property
    def history(self) -> tuple[str, ...]:
        """Every seat's moves, secret ones too."""
        return tuple(self.made)

    def __repr__(self) -> str:
        return f"<rulekit.State of {self.game.name}>"

    @property
    def is_over(self) -> bool:
        return self.register("outcome") != Outcome.PLAYING

    @property
    def is_unfinished(self) -> bool:
        return self.register("outcome") == Outcome.UNFINISHED

    @property
    def current_player(self) -> int | None:
        return seat_of(self.register("decider")) if self.register("decision") else None

    @property
    def winners(self) -> tuple[int, ...]:
        mask = self.register("winners")
        return tuple(seat for seat in range(len(self.game.players)) if mask >> seat + 1 & 1)

    @property
    def returns(self) -> tuple[int, ...]:
        return tuple(self._at(self.game.compiled.layout.at["RETURNS"] + 1, len(self.game.players)))

    @property
    def ending(self) -> str | None:
        """The title of the ending that the game came to."""
        ended = self.register("outcome") == Outcome.ENDED
        return self.game.rules.endings[self.register("ending")].title if ended else None

    def legal_moves(self) -> list[Move]:
        if self._moves is None:
            self._moves = self._using(
                lambda session: self.game.menu.legal(
                    session.options(), lambda: self._sight(session)
                )
            )
        return list(self._moves)

    def refusals(self) -> list[tuple[Move, str]]:
        """The moves that could be named now but are refused, each with the rule's reason."""
        decision, layout = self.decision, self.game.compiled.layout
        size = layout.option_size + 1

        def refused(session: Session, choice: int) -> Iterator[tuple[Move, str]]:
            words = session.machine.read(layout.at["OPTIONS"], session.run("list_refusals", choice))
            for move in self.game.menu.moves(words, size, self._sight(session)):
                yield move, self.game.rules.reasons[words[(move.index + 1) * size - 1]]

        choices = decision.choices if decision and decision.is_move else ()
        legal = set(self.legal_moves())
        pairs = self._using(
            lambda session: [pair for one in choices for pair in refused(session, one)]
        )
        return [pair for pair in pairs if pair[0] not in legal]

    def apply(self, move: Move | str) -> None:
        """Makes a move, given as one of `legal_moves()` or as its text.

        The text may also give a whole selection at once, as in `discard imp, ogre`, and may call
        entries by their titles.
        """
        try:
            self._apply(str(move))
        except IllegalMove:
            if (named := self.with_names(str(move))) == str(move):
                raise
            self._apply(named)

    def _apply(self, text: str) -> None:
        decision, legal = self.decision, self.legal_moves()
        if decision is None:
            raise IllegalMove("The game is over.")
        found = find_move(text, legal)
        is_unsure = found is None or (found.text.endswith(GOES_ON) and "..." not in text)
        has_selections = self.game.compiled.links["HAS_SELECTIONS"]
        if has_selections and is_unsure and (whole := self._after_line(text)):
            vars(self).update(vars(whole))
            return
        if found is None:
            refused = self.refusals()
            found = find_lookalike(text, legal, lambda move: move.stored)
            if found is None or find_move(text, [move for move, _ in refused]):
                forms = [self.game.compiled.choices[index] for index in decision.choices]
                raise IllegalMove(why_not(text, legal, refused, forms))
        self.run("choose", found.index)
        self.made = self.made.plus(found.text)

    def sample(self, seat: int | None, seed: int | None = None) -> State:
        """A world that fits this seat's view, with new dice."""
        viewer, twin = self.viewer(seat), self.clone()
        twin.seed, twin.made, twin._check = None, Trail(), False
        *earlier, twin.latest = (
            Stretch(one.words, viewer if one.known_to in (None, viewer) else 0, one.told)
            for one in (*self.earlier, self.latest)
        )
        twin.earlier = Trail(earlier)
        seed = secrets.randbits(63) if seed is None else operator.index(seed)
        twin.run("sample", viewer, signed(seed))
        return twin

    def view(self, seat: int | None) -> Json:
        """All that this seat may know of the table now. None is a spectator."""
        return self.view_through(Survey(self.game.wording, self.survey(seat), self.viewer(seat)))

    def log(self, seat: int | None) -> list[Json]:
        """The events that this seat has seen. It only ever grows at its end."""
        return list(narrate(self.game, (*self.earlier, self.latest), self.viewer(seat)))

    def trace(self) -> list[Json]:
        """Every event, secret or not, and each rule that ran, with its file and line."""
        return list(narrate(self.game, (*self.earlier, self.latest), None))

    # From here on, nothing is public: it serves rulekit's own commands, and may change.

    def begin(self) -> State:
        """Runs the setup, and on to the first decision."""
        self.run("new_game", signed(self.seed or 0))
        return self

    def after(self, move: Move | str) -> State:
        twin = self.clone()
        twin.apply(move)
        return twin

    def with_names(self, text: str) -> str:
        """With names in place of entries' titles, unless it is a refused move as it stands."""
        named = self.game.wording.titles.with_names(text)
        is_meant = named != text and find_move(text, [move for move, _ in self.refusals()])
        return text if is_meant else named

    def selection(self) -> Selection | None:
        """The one that the decider is asked for, if any."""
        decision, layout = self.decision, self.game.compiled.layout
        if decision is None or decision.picking is None:
            return None

        def listed(session: Session, asked: Asked) -> tuple[list[Move], Words]:
            words = session.machine.read(layout.at["OPTIONS"], session.run("ask_selection", asked))
            return self.game.menu.rows(words, layout.option_size, self._sight(session)), words

        items, words = self._using(lambda session: listed(session, Asked.REST))
        picked, _ = self._using(lambda session: listed(session, Asked.PICKS))
        least, most = (max(self._ask(one) - len(picked), 0) for one in (Asked.LEAST, Asked.MOST))
        form = self.game.compiled.choices[decision.choices[0]]
        return Selection(
            form.verb, form.names[0], tuple(items), tuple(words[1 :: layout.option_size]),
            tuple(sorted(picked, key=lambda one: one.index)), least, min(most, len(items)),
            decision.picking,
        )  # fmt: skip

    def _ask(self, asked: Asked) -> int:
        return self._using(lambda session: session.run("ask_selection", asked))

    def _after_line(self, text: str) -> State | None:
        """If the text is that of a whole selection. Raises IllegalMove if that is refused."""
        if selection := self.selection():
            verb, words = words_of(selection.verb), words_of(text)
            is_named = words[: len(verb)] == verb and len(words) > len(verb)
            return (
                self._selected(selection, selection.verb, words[len(verb) :]) if is_named else None
            )
        refusal = None
        heads = [move for move in self.legal_moves() if move.text.endswith(GOES_ON)]
        for head, words in after_head(text, heads):
            begun = self.after(head)
            if not words or (selection := begun.selection()) is None:
                return begun
            try:
                begun.made = self.made
                return begun._selected(selection, head.text.removesuffix(GOES_ON), words)
            except IllegalMove as reason:
                refusal = refusal or reason
        refused = {move: why for move, why in self.refusals() if move.text.endswith(GOES_ON)}
        for head, _ in after_head(text, [*refused]):
            raise refusal or IllegalMove(refused[head])
        if refusal and not find_move(text, [move for move, _ in self.refusals()]):
            raise refusal
        return None

    def _selected(self, selection: Selection, head: str, words: tuple[str, ...]) -> State:
        items, twin = selection.read(words), self.clone()
        twin.add_picks([selection.values[item.index] for item in items])
        if fault := twin._ask(Asked.FAULT):
            raise IllegalMove(self.game.rules.reasons[fault])
        twin.run("choose", twin.read("list_options") - 1)  # `done` comes last
        twin.made = self.made.plus(selection.line(head, items))
        return twin

    def failed_trace(self) -> list[Json]:
        """After a RuleError: the trace of what happened on the way to it."""
        return list(narrate(self.game, [self.attempt], None))

    def view_through(self, survey: Survey) -> Json:
        seat = seat_of(survey.viewer)
        decision = self.decision if seat == self.current_player else None
        decider, turn = self.known_seats(seat)
        return {
            "seat": seat,
            "current_player": decider,
            "turn": turn,
            "together": self.is_together,
            "decision": decision
            and {
                "is_move": decision.is_move,
                "prompt": decision.prompt,
                "rule": self.game.compiled.sites[decision.site].rule,
                **self._picked(),
            },
            **survey.table(),
            "result": self._result(),
        }

    def _picked(self) -> Json:
        selection = self.selection()
        return {"picked": [one.parts[0].text for one in selection.picked]} if selection else {}

    def _result(self) -> Json | None:
        if not self.is_over:
            return None
        outcome = {"winners": list(self.winners), "returns": list(self.returns)}
        return {"ending": self.ending, "unfinished": self.is_unfinished, **outcome}

    def _sight(self, session: Session) -> Sight:
        player, call = self.register("decider"), session.machine.call
        compiled = self.game.compiled

        def shown(piece: int) -> Record:
            if not compiled.links["HAS_MODIFIED_LOOKS"]:
                return self.piece_record(piece)
            call("survey_piece", piece)
            return session.machine.read(compiled.layout.at["SURVEY"], self.game.wording.piece_size)

        return Sight(
            player, shown, self.piece_record, lambda piece: call("hidden_position", piece, player)
        )
