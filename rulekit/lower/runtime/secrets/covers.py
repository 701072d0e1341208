"""Keeps beside each secret its cover: what everyone could work out for it. Samples start there."""

from rulekit.core.prelude import Ints, copy, ints, size_of
from rulekit.lower.runtime.boards.links import HAS_HIDDEN_BOARDS
from rulekit.lower.runtime.dice import random_below
from rulekit.lower.runtime.links import (
    CELLS,
    DECLARED,
    DRAWN,
    DRAWN_COUNT,
    EVERYONE,
    FACE,
    FIRST_PIECE,
    FIRST_STAT,
    GUESSES,
    HAS_COVERS,
    HAS_FACTS,
    HIDDEN,
    MARKS,
    MOST_DRAWN,
    OWNER_WORD,
    PRINTED_COUNT,
    SECRETS,
    Drawn,
    Piece,
    Secret,
    game,
    stat_viewers,
    work,
)
from rulekit.lower.runtime.pieces import (
    TRACKS,
    is_everyone,
    is_hidden_cell,
    record,
    room_in,
    set_unseen,
    viewers_of,
)
from rulekit.lower.runtime.printed import print_stats
from rulekit.lower.runtime.secrets.facts import forget_facts

FACE_SIZE = MARKS - FACE
TO_COVER = FACE_SIZE + 1  # from a word of a face to its cover
# A piece's marks have a bit for each trait that is unknown, and then for each that was drawn.
VEILED = 1 << 2 * MOST_DRAWN
UNKNOWN = 1 << 9  # in a stat's marks, above its viewers


def words_of(piece: int) -> Ints:
    return ints(int(record(piece)))


def drawn(trait: int) -> Drawn:
    return Drawn(DRAWN + trait * size_of(Drawn))


def secret(row: int) -> Secret:
    return Secret(SECRETS + row * size_of(Secret))


def is_foreknown() -> bool:
    """Whether all that has happened follows from the rules alone."""
    return game.decisions == 0 and game.dice == work.first_dice


def veil(piece: int) -> bool:
    """Before a piece's face changes. Says whether the change is a secret."""
    if HAS_FACTS:
        forget_facts(piece, EVERYONE)
    if HAS_HIDDEN_BOARDS:
        record(piece).seen &= EVERYONE  # it is no longer as it is recalled
    if not (HAS_COVERS and TRACKS):
        return False
    words = words_of(piece)
    if is_foreknown() or is_everyone(viewers_of(piece)):
        words[MARKS] = 0
    elif words[MARKS] == 0:
        words[MARKS] = VEILED
        copy(words + (FACE + TO_COVER), words + FACE, FACE_SIZE)
    return words[MARKS] != 0


def cover_list(cover: Ints, items: Ints) -> None:
    """Everyone knows how long a list is."""
    for index in range(1, cover[0] + 1):
        cover[index] = 0
    cover[0] = items[0]


def is_open_owner(piece: int, trait: int) -> bool:
    """Whether a trait is the owner of a piece on a board, which everyone knows."""
    return is_hidden_cell(record(piece).place) and drawn(trait).offset == OWNER_WORD


def leave_unknown(piece: int, trait: int) -> None:
    """After a trait is set in secret. Its zone counts it, as which piece it was is secret too."""
    words = words_of(piece)
    place = record(piece).place
    if drawn(trait).is_list:
        words[MARKS] |= 1 << trait
        cover_list(words + (drawn(trait).offset + TO_COVER), words + drawn(trait).offset)
    elif HIDDEN[place] and not is_open_owner(piece, trait):
        set_unseen(place)[trait] = min(set_unseen(place)[trait] + 1, room_in(place))


def is_printed_by(offset: int) -> bool:
    """Whether a word of a face is one that its printed stats follow: the kind or the level."""
    return PRINTED_COUNT > 0 and offset < FIRST_STAT and offset != FACE + 1


def veil_new(piece: int, unknown: int, kind: int) -> None:
    """For a piece that is made in secret. `unknown` has a bit for each such trait."""
    words = words_of(piece)
    words[MARKS] = VEILED | unknown
    copy(words + (FACE + TO_COVER), words + FACE, FACE_SIZE)
    for trait in range(DRAWN_COUNT):
        at = drawn(trait).offset
        if unknown >> trait & 1 and drawn(trait).is_list:
            cover_list(words + (at + TO_COVER), words + at)
        elif unknown >> trait & 1:
            words[at + TO_COVER] = kind if at == FACE else FIRST_PIECE[at]
            if is_printed_by(at):
                print_stats(words + TO_COVER)


def blank_cover(piece: int, at: int, size: int) -> None:
    """After `veil_new`, for a secret trait that has too many values to draw from."""
    copy(words_of(piece) + (at + TO_COVER), FIRST_PIECE + at, size)


def first_secret_word(piece: int) -> int:
    """Everyone is told the kinds, owners and levels in a declared pool."""
    return FIRST_STAT if DECLARED[record(piece).place] else FACE


def put_on_cover(piece: int) -> None:
    """Gives a piece the face that the table knows, and leaves no sign of whether it had another."""
    words = words_of(piece)
    if words[MARKS]:
        start = first_secret_word(piece)
        copy(words + start, words + (start + TO_COVER), MARKS - start)
        cover = Piece(int(words) + TO_COVER)
        if PRINTED_COUNT > 0 and (
            record(piece).kind != cover.kind or record(piece).level != cover.level
        ):
            print_stats(words)
    copy(words + (FACE + TO_COVER), words + FACE, FACE_SIZE)
    words[MARKS] = words[MARKS] & (1 << MOST_DRAWN) - 1 | VEILED


def guess(value: Ints, guesses: Ints, is_list: bool) -> None:
    for index in range(1 if is_list else 0, value[0] + 1 if is_list else 1):
        value[index] = guesses[random_below(guesses[0]) + 1]


def guesses_for(piece: int, trait: int) -> Ints:
    is_told = drawn(trait).offset < first_secret_word(piece)
    is_told |= is_open_owner(piece, trait)
    return ints(0 if is_told else GUESSES[record(piece).kind * DRAWN_COUNT + trait])


def draw_trait(piece: int, trait: int) -> bool:
    """Makes up one trait, if such a piece can have it set in secret."""
    guesses = guesses_for(piece, trait)
    if guesses[0]:
        guess(words_of(piece) + drawn(trait).offset, guesses, drawn(trait).is_list)
        words_of(piece)[MARKS] |= 1 << MOST_DRAWN + trait
        if is_printed_by(drawn(trait).offset):
            print_stats(words_of(piece))
    return guesses[0] != 0


def draw_traits(unseen: Ints) -> None:
    """Makes up what is unknown of a list of pieces, in which those of one zone lie together."""
    for trait in range(DRAWN_COUNT):
        place = due = 0
        for index in range(1, unseen[0] + 1):
            piece = unseen[index]
            now = CELLS if is_hidden_cell(record(piece).place) else record(piece).place
            if now != place:
                place = now
                due = set_unseen(place)[trait] if place else 0
            if words_of(piece)[MARKS] >> trait & 1 or due:
                due -= draw_trait(piece, trait) and due > 0
            elif drawn(trait).is_unsure and random_below(guesses_for(piece, trait)[0] + 1):
                draw_trait(piece, trait)


def draw_again(piece: int) -> None:
    marks = words_of(piece)[MARKS]
    copy(words_of(piece) + FACE, words_of(piece) + (FACE + TO_COVER), FACE_SIZE)
    for trait in range(DRAWN_COUNT):
        if marks >> MOST_DRAWN + trait & 1 or (drawn(trait).is_unsure and random_below(2)):
            draw_trait(piece, trait)


def sees_stat(row: int) -> int:
    """The viewers of a secret stat."""
    return stat_viewers(row) | ints(secret(row).marks)[0] & EVERYONE


def show_stat(row: int, viewers: int) -> None:
    marks = ints(secret(row).marks)
    marks[0] |= viewers
    if is_foreknown() or is_everyone(sees_stat(row)):
        marks[0] &= ~UNKNOWN
        copy(marks + 1, secret(row).value, secret(row).size)


def after_secret_change(row: int, is_known: bool, is_unknown: bool) -> None:
    """With neither flag, its cover is as good as it was."""
    marks = ints(secret(row).marks)
    marks[0] &= UNKNOWN
    if is_known:
        marks[0] = 0
        copy(marks + 1, secret(row).value, secret(row).size)
    elif is_unknown:
        marks[0] = UNKNOWN
        if secret(row).size > 1:
            cover_list(marks + 1, ints(secret(row).value))
    show_stat(row, 0)


def hide_stat(row: int) -> None:
    marks = ints(secret(row).marks)
    marks[0] &= UNKNOWN
    copy(secret(row).value, marks + 1, secret(row).size)


def draw_stat(row: int) -> None:
    it = secret(row)
    guesses = ints(it.guesses)
    hide_stat(row)
    is_unknown = ints(it.marks)[0] != 0 or (it.is_unsure and random_below(guesses[0] + 1) != 0)
    if is_unknown and guesses[0]:
        guess(ints(it.value), guesses, it.size > 1)
