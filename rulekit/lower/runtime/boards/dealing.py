"""A sample's boards: which pieces on them are unseen, and which faces may be dealt to those."""

from rulekit.core.prelude import Ints, copy
from rulekit.lower.runtime.boards.cells import (
    is_on_cell,
    is_stack,
    list_cells,
    list_stack,
    spread_over,
    surface,
)
from rulekit.lower.runtime.boards.links import (
    ADRIFT,
    CELL_CLEAR,
    FACE_WANTED,
    FOOTPRINT,
    FURTHER_BIT,
    HAS_SCREENS,
    HAS_SHAPES,
    KNOWN_CELLS,
    KNOWN_KINDS,
    NEEDS,
    OUTLINE_OF,
    OUTLINES,
    SCREENED,
    SHAPE,
    TURNS_OF,
    Surface,
)
from rulekit.lower.runtime.boards.shapes import outline_piece, shape_key
from rulekit.lower.runtime.boards.sight import (
    both_sets,
    is_lost_to,
    knowledge_of,
    sees_all_of,
    tell_owner,
)
from rulekit.lower.runtime.claims import shift_to
from rulekit.lower.runtime.dice import random_below
from rulekit.lower.runtime.links import (
    FACE,
    HAS_PHASES,
    HAS_REMOVALS,
    KEYS,
    LEFT,
    PIECE_AT,
    PIECE_SIZE,
    PLAYERS,
    POOLS,
    SURVEY,
    UNSEEN,
    WORLD,
    WORLD_SIZE,
    Piece,
    game,
)
from rulekit.lower.runtime.pieces import drop, is_cell, lift, record, toggle_masks
from rulekit.lower.runtime.secrets.covers import words_of
from rulekit.lower.runtime.secrets.samples import add_unseen, sort_by_key, swap_faces

OWNERS = 16  # more than any seat


def screened(number: int) -> Surface:
    return Surface(SCREENED[number])


def set_adrift(piece: int) -> None:
    """Takes a piece off its cells, but not off its board."""
    it = record(piece)
    if it.index != ADRIFT:
        first = surface(it.place).first
        lift(piece)
        it.place = first
        it.index = ADRIFT


def find_lost(board: Surface, player: int, knowledge: Ints) -> None:
    """Lists the pieces that a player cannot place, and writes what they know of each cell."""
    lost = board.adrift
    lost[0] = 0
    is_open = sees_all_of(board, player)
    for number in range(1, board.places[0] + 1):
        cell = board.places[number]
        knowledge[cell] = CELL_CLEAR if is_open else knowledge_of(cell, player)
        held = list_stack(cell, 0)
        for index in range(1, held[0] + 1):
            if record(held[index]).place == cell and is_lost_to(held[index], player):
                lost[0] += 1
                lost[lost[0]] = held[index]


def keep_own_knowledge(cell: int, player: int, shift: int) -> None:
    KNOWN_CELLS[cell + shift] &= both_sets(1 << player)
    KNOWN_KINDS[cell + shift] *= KNOWN_CELLS[cell + shift] >> FURTHER_BIT != 0


def is_adrift_on(board: Surface, it: Piece) -> bool:
    return it.index == ADRIFT and it.place == board.first


def forget_places(player: int) -> None:
    """Sets adrift the pieces that a player cannot place, in an order that tells nothing."""
    outline = OUTLINES
    for number in range(1, SCREENED[0] + 1):
        board = screened(number)
        lost = board.adrift
        find_lost(board, player, NEEDS)
        for index in range(1, lost[0] + 1):
            piece = lost[index]
            shape = outline_piece(piece, outline) if HAS_SHAPES else 0
            if HAS_SHAPES:
                words_of(piece)[SHAPE] = shape
            OUTLINE_OF[piece] = int(outline) if shape else 0
            TURNS_OF[piece] = int(board.turns if shape & 1 else board.line_turns)
            outline = outline + (outline[0] + 1 if shape else 0)
            KEYS[piece] = (shape * OWNERS + record(piece).owner << 14) + piece
            set_adrift(piece)
        sort_by_key(lost)
        for index in range(1, lost[0] + 1):
            KEYS[lost[index]] = -1
        for index in range(1, board.places[0] + 1):
            cell = board.places[index]
            keep_own_knowledge(cell, player, 0)
            if HAS_PHASES and game.phase:
                keep_own_knowledge(cell, player, shift_to(0))
                # A cell that the player has left in this phase was not free as it began.
                held = PIECE_AT[cell + shift_to(0)]
                if held and not is_stack(cell) and not is_adrift_on(board, record(held)):
                    NEEDS[cell] = CELL_CLEAR


def list_unseen_on(board: Surface, unseen: Ints) -> None:
    for number in range(1, board.places[0] + 1):
        held = list_stack(board.places[number], 0)
        for index in range(1, held[0] + 1):
            if record(held[index]).place == board.places[number]:
                add_unseen(held[index], unseen)
    for index in range(1, board.adrift[0] + 1 if HAS_SCREENS and board.is_screened else 0):
        add_unseen(board.adrift[index], unseen)


def sort_of_face(piece: int) -> int:
    return 1 + record(piece).owner + OWNERS * (words_of(piece)[SHAPE] if HAS_SHAPES else 0)


def note_wanted(unseen: Ints) -> None:
    """A piece on a board keeps its owner. Faces keep their shapes too, unless some have none."""
    all_have_shapes = True
    for index in range(1, unseen[0] + 1 if HAS_SHAPES else 0):
        it = record(unseen[index])
        left = words_of(unseen[index])[LEFT] if HAS_REMOVALS else 0
        all_have_shapes &= is_cell(it.place if it.place else left)
    for index in range(1, unseen[0] + 1):
        piece = unseen[index]
        it = record(piece)
        if HAS_SHAPES and not all_have_shapes:
            words_of(piece)[SHAPE] = 0
        elif HAS_SHAPES and it.place and it.index != ADRIFT:
            words_of(piece)[SHAPE] = shape_key(piece)
        FACE_WANTED[piece] = sort_of_face(piece) if is_on_cell(it) else 0


def may_take_face(piece: int, other: int) -> bool:
    return FACE_WANTED[piece] == 0 or FACE_WANTED[piece] == sort_of_face(other)


def match_faces(unseen: Ints) -> None:
    """After a shuffle: finds each piece on a board a face of the sort that it is known to have."""
    for index in range(1, unseen[0] + 1):
        piece = unseen[index]
        start = 0 if may_take_face(piece, piece) else random_below(unseen[0]) + 1
        for step in range(unseen[0] if start else 0):
            other = unseen[(start + step) % unseen[0] + 1]
            if may_take_face(piece, other) and FACE_WANTED[other] != sort_of_face(other):
                swap_faces(piece, other)
                break


def keep_owners(unseen: Ints) -> None:
    """For a face whose owner was made up."""
    for index in range(1, unseen[0] + 1):
        if FACE_WANTED[unseen[index]]:
            record(unseen[index]).owner = (FACE_WANTED[unseen[index]] - 1) % OWNERS
            tell_owner(record(unseen[index]))


def toggle_all(pieces: Ints) -> None:
    for index in range(1, pieces[0] + 1):
        toggle_masks(pieces[index])


def copy_places(board: Surface, shift: int) -> None:
    """Lays out a board's lost pieces as they are in the world that lies `shift` from this one."""
    lost = board.adrift
    for index in range(1, lost[0] + 1):
        it = record(lost[index])
        if is_on_cell(it) and surface(it.place).first == board.first:
            set_adrift(lost[index])
    for index in range(1, lost[0] + 1):
        if is_adrift_on(board, record(lost[index])):
            cells = list_cells(lost[index], shift, FOOTPRINT)
            drop(lost[index], cells[1], False)
            spread_over(lost[index], cells)


def deal_to_other_worlds() -> None:
    """In a simultaneous phase: gives the world as it began the faces and places just dealt."""
    shift = int(SURVEY) - int(WORLD)
    copy(SURVEY, WORLD, WORLD_SIZE)
    copy(WORLD, WORLD + shift_to(0), WORLD_SIZE)
    unseen = UNSEEN
    for _ in range(POOLS[0]):
        toggle_all(unseen)
        for index in range(1, unseen[0] + 1):
            face = int(record(unseen[index])) + FACE
            copy(face, face + shift, PIECE_SIZE - FACE)
            record(unseen[index]).seen = 0
        toggle_all(unseen)
        unseen = unseen + (unseen[0] + 1)
    for number in range(1, SCREENED[0] + 1):
        copy_places(screened(number), shift)
    for player in range(PLAYERS + 1):
        copy(WORLD + shift_to(player), WORLD, WORLD_SIZE)
    copy(WORLD, SURVEY, WORLD_SIZE)
