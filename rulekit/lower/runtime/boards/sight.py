"""Who sees the faces of the pieces on a board, and who sees where they are."""

from rulekit.core.prelude import WATCHED, ints
from rulekit.lower.runtime.boards.cells import (
    beneath,
    is_on_cell,
    is_stack,
    is_wide,
    next_cell,
    surface,
)
from rulekit.lower.runtime.boards.links import (
    CELL_CLEAR,
    CELL_HELD,
    CELL_UNKNOWN,
    FURTHER_BIT,
    HAS_HIDDEN_BOARDS,
    HAS_SCREENS,
    KNOWN_CELLS,
    KNOWN_KINDS,
    NOTE_HIDE,
    NOTE_LOOK,
    SIGHTS,
    Surface,
    board_viewers,
)
from rulekit.lower.runtime.links import (
    EVERYONE,
    HAS_COVERS,
    HAS_FACTS,
    HIDDEN,
    OWNER_WORD,
    PIECE_AT,
    PIECE_LIMIT,
    PLAYERS,
    Piece,
    game,
)
from rulekit.lower.runtime.notes import begin_note, is_narrated, note_piece, note_word, withhold
from rulekit.lower.runtime.pieces import TRACKS, is_cell, record, reveal_piece, viewers_of
from rulekit.lower.runtime.secrets.covers import TO_COVER
from rulekit.lower.runtime.secrets.facts import forget_facts


def both_sets(viewers: int) -> int:
    return viewers | viewers << FURTHER_BIT


def is_screened(place: int) -> bool:
    return HAS_SCREENS and place != 0 and is_cell(place) and surface(place).is_screened


def sight_at(index: int) -> int:
    return SIGHTS[index] if SIGHTS[index] >= 0 else board_viewers(index)


def screen_viewers(place: int, owner: int) -> int:
    """Who sees that a piece of this owner's is at a place."""
    return sight_at(surface(place).sights + owner) if is_screened(place) else EVERYONE


def face_viewers(cell: int, owner: int) -> int:
    return screen_viewers(cell, owner) & sight_at(surface(cell).sights + PLAYERS + 1 + owner)


def locators(it: Piece) -> int:
    """Who can tell where a piece is."""
    return (screen_viewers(it.place, it.owner) | it.seen) & EVERYONE


def is_lost_to(piece: int, player: int) -> bool:
    return HAS_SCREENS and not locators(record(piece)) >> player & 1


def forget_cells(board: Surface, viewers: int, is_arrival: bool) -> None:
    """An unseen piece may have come to any empty cell, or have left any that was held."""
    for index in range(1, board.places[0] + 1 if viewers else 0):
        cell = board.places[index]
        if (PIECE_AT[cell] == 0) == is_arrival:
            KNOWN_CELLS[cell] &= ~both_sets(viewers)
        elif is_stack(cell):
            KNOWN_CELLS[cell] &= ~(viewers * is_arrival << FURTHER_BIT)


def watch_leave_screen(it: Piece) -> int:
    """Gives those who cannot tell where a piece leaves from. Knowing all its cells is enough."""
    if not is_screened(it.place):
        return 0
    felt = 0 if is_stack(it.place) else EVERYONE
    cell = it.place
    while cell:
        felt &= KNOWN_CELLS[cell]
        KNOWN_KINDS[cell] = 0
        cell = next_cell(cell)
    blind = EVERYONE & ~(locators(it) | felt)
    forget_cells(surface(it.place), blind, False)
    if is_stack(it.place):
        KNOWN_CELLS[it.place] &= both_sets(KNOWN_CELLS[it.place] >> FURTHER_BIT)
    return blind


def watch_enter_screen(piece: int, place: int) -> None:
    """Of a piece that has been lifted, before it is put down."""
    it = record(piece)
    if is_screened(place):
        viewers = screen_viewers(place, it.owner)
        it.seen &= viewers
        if HAS_FACTS:
            forget_facts(piece, EVERYONE & ~viewers)
        forget_cells(surface(place), EVERYONE & ~viewers, True)


def tell_owner(it: Piece) -> None:
    """Everyone knows whose a piece on a board is."""
    if HAS_COVERS and HAS_HIDDEN_BOARDS:
        ints(int(it))[OWNER_WORD + TO_COVER] = it.owner


def change_owner(piece: int, owner: int) -> None:
    """Those who saw a piece on a board go on seeing it."""
    it = record(piece)
    if TRACKS and is_on_cell(it) and HIDDEN[it.place] and owner != it.owner:
        it.seen |= viewers_of(piece)
    it.owner = owner
    if is_on_cell(it):
        tell_owner(it)


def know_cells(it: Piece, viewers: int, are_known: bool) -> None:
    """As a piece is shown, or hidden again. In a stack there may be others."""
    cell = it.place if is_screened(it.place) and not (are_known and is_stack(it.place)) else 0
    while cell:
        KNOWN_CELLS[cell] = KNOWN_CELLS[cell] & ~both_sets(viewers) | both_sets(viewers) * are_known
        cell = next_cell(cell)


def hide_piece(piece: int, site: int) -> None:
    """Those who saw a piece that now lies face down recall it, in their samples."""
    it = record(piece)
    if not HIDDEN[it.place]:
        return
    if WATCHED and is_narrated():
        begin_note(NOTE_HIDE, site)
        note_piece(piece, viewers_of(piece), site)
        note_word(it.place, site)
    know_cells(it, it.seen & EVERYONE, False)
    if HAS_FACTS and is_screened(it.place):
        forget_facts(piece, it.seen & EVERYONE)
    is_face_down = is_cell(it.place) and not is_screened(it.place)
    it.seen = (it.seen | it.seen >> FURTHER_BIT) & EVERYONE if is_face_down else 0
    it.seen <<= FURTHER_BIT


def show_cell(cell: int, viewers: int, wholly: bool, site: int) -> None:
    """Tells what is on a cell, or only whether it is empty."""
    piece = PIECE_AT[cell]
    if cell == 0 or (wholly and not is_screened(cell)):
        if HIDDEN[cell] and piece:
            reveal_piece(piece, viewers, game.untold, site)
        return
    kind = record(piece).kind if wholly and is_wide(record(piece)) else 0
    if is_screened(cell):
        KNOWN_CELLS[cell] |= both_sets(viewers) if wholly else viewers
        if kind:
            KNOWN_KINDS[cell] = kind
    if WATCHED:
        begin_note(NOTE_LOOK, site)
        withhold(game.untold & ~viewers)
        note_word(cell, site)
        note_word(viewers, site)
        note_word(piece == 0, site)
        note_word(kind, site)
    while piece and wholly and not kind:
        reveal_piece(piece, viewers, EVERYONE, site)
        piece = beneath(piece)


def sees_all_of(board: Surface, player: int) -> bool:
    for owner in range(PLAYERS + 1):
        if not sight_at(board.sights + owner) >> player & 1:
            return False
    return True


def knowledge_of(cell: int, player: int) -> int:
    """What a player knows of a cell of a board that they cannot see all of."""
    known = KNOWN_CELLS[cell] >> player
    knows_what = known >> FURTHER_BIT & 1
    piece = PIECE_AT[cell]
    while piece and is_lost_to(piece, player):
        piece = beneath(piece)
    if piece:
        return CELL_CLEAR if knows_what or not is_stack(cell) else CELL_UNKNOWN
    if not known & 1:
        return CELL_UNKNOWN
    return CELL_HELD + knows_what * KNOWN_KINDS[cell] if PIECE_AT[cell] else CELL_CLEAR


def position_on_board(piece: int, player: int) -> int:
    """The height of a buried piece, or 0; below 0, its number among those that are lost to view."""
    it = record(piece)
    position = 0
    if is_lost_to(piece, player):
        for number in range(1, PIECE_LIMIT + 1):
            other = record(number)
            if is_screened(other.place) and surface(other.place).first == surface(it.place).first:
                is_earlier = other.owner < it.owner or (other.owner == it.owner and number <= piece)
                position -= is_earlier and is_lost_to(number, player)
        return position
    is_buried = False
    above = PIECE_AT[it.place]
    while above:
        if not is_lost_to(above, player):
            is_buried |= record(above).index > it.index
            position += record(above).index <= it.index
        above = beneath(above)
    return position * is_buried
