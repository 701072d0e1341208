"""Counts the pieces that a seat knows of, in slots, and notes as inputs how the counts change."""

from rulekit.bots.runtime.learning.inputs import (
    face_number,
    is_placed,
    is_seen,
    note_input,
    relative,
    spot_face,
)
from rulekit.bots.runtime.learning.links import (
    BASE_COUNTS,
    CHANGED_SLOTS,
    COUNTS,
    END_GROUP_OF,
    FACE_COUNT,
    FIXED_ONE,
    GROUP_OF,
    GROUP_SIZE,
    GROUP_SLOTS,
    GROUP_TOTALS,
    GROUP_WRAP,
    HELD_SLOTS,
    HOLDER_OF,
    HOLDERS,
    IS_CHANGED,
    SHARE_ROWS,
    SLOT_ROWS,
    SPOT_CODE_OF,
    SPOT_CODES,
    SPOT_SLOTS,
    TOTAL_SLOTS,
    TRACK_TOTALS,
    TRAIT_COUNT,
    TRAITS,
    UNSEEN_GROUP_OF,
    Trait,
    mind,
)
from rulekit.core.prelude import ints, size_of
from rulekit.lower.runtime.links import CELLS, FIRST_SPACE, OWNER_OF, PLACES, PLAYERS, Piece
from rulekit.lower.runtime.pieces import contents, is_cell, is_hidden_cell, record

FURTHER = 0.5  # what each piece after the first adds to a slot's second input
MOST_COUNTED = 64
SHARE_AMOUNT = 8.0  # for a face that is all that a seat holds


def add_to_slot(slot: int, amount: int) -> None:
    COUNTS[slot] += amount
    CHANGED_SLOTS[mind.changed_slots] = slot
    mind.changed_slots += 1 - IS_CHANGED[slot]
    IS_CHANGED[slot] = 1


def add_to_group(group: int, slot: int, sign: int) -> None:
    slot += group * GROUP_SIZE
    add_to_slot(GROUP_SLOTS + (slot % GROUP_WRAP if GROUP_WRAP else slot), sign)


def count_face(it: Piece, group: int, sign: int) -> None:
    face = face_number(it)
    add_to_group(group, face, sign)
    for index in range(TRAIT_COUNT):
        trait = Trait(TRAITS + index * size_of(Trait))
        value = ints(int(it))[trait.word]
        value = relative(value) if trait.is_player else value - trait.low
        bucket = max(0, min(value if trait.step == 1 else value // trait.step, trait.size - 1))
        add_to_group(group, trait.slot + bucket, sign)
        if trait.paired_slot:
            add_to_group(group, trait.paired_slot + (face - 1) * trait.size + bucket, sign)
        if trait.total >= 0:
            slot = TOTAL_SLOTS + group * GROUP_TOTALS + trait.total
            add_to_slot(slot, sign * (value * FIXED_ONE // (trait.size * trait.step)))


def count_piece(it: Piece, sign: int) -> None:
    """An unseen piece counts for the size of its zone, and otherwise only for its pool."""
    place = it.place
    if place == 0:
        return
    at = (mind.seat - 1) * (PLACES + 1) + place
    holder = it.owner
    if is_seen(it):
        group = GROUP_OF[at * (PLAYERS + 1) + holder]
        add_to_group(group, 0, sign)
        count_face(it, group, sign)
        holder = holder if holder else OWNER_OF[place]
    else:
        add_to_group(GROUP_OF[at * (PLAYERS + 1) + holder * is_hidden_cell(place)], 0, sign)
        pool = UNSEEN_GROUP_OF[at]  # with the pool's owner in its low bits
        count_face(it, pool >> 4, sign)
        holder = holder if holder else pool & 15
    if HOLDERS and holder:
        first = HOLDER_OF[relative(holder)] * FACE_COUNT
        add_to_slot(first, sign)
        add_to_slot(first + face_number(it), sign)
    if SPOT_CODES and (is_cell(place) or place >= FIRST_SPACE) and is_placed(it):
        spot = place if is_cell(place) else place - FIRST_SPACE + CELLS + 1
        code = SPOT_CODE_OF[spot_face(it)]
        add_to_slot(SPOT_SLOTS + (spot - 1) * SPOT_CODES + code - 1, sign)
        if place >= FIRST_SPACE:
            along = (place - FIRST_SPACE) * 4 * FIXED_ONE // (PLACES + 1 - FIRST_SPACE)
            add_to_slot(TRACK_TOTALS + relative(it.owner), sign * along)


def count_ends(place: int, shift: int, sign: int) -> None:
    """The top and the bottom of a pile, in the world that lies `shift` from the live one."""
    zone = contents(place) + shift
    group = END_GROUP_OF[(mind.seat - 1) * (PLACES + 1) + place]
    for end in range(2 if zone[0] else 0):
        it = Piece(int(record(zone[1 if end else zone[0]])) + shift)
        if is_seen(it):
            count_face(it, group + end, sign)


def note_shares(holder: int) -> None:
    now = COUNTS + holder * FACE_COUNT
    before = BASE_COUNTS + holder * FACE_COUNT
    each_now = SHARE_AMOUNT / max(now[0], 1)
    each_before = SHARE_AMOUNT / max(before[0], 1)
    for face in range(1, FACE_COUNT):
        change = now[face] * each_now - before[face] * each_before
        if change:
            note_input(SHARE_ROWS + holder * FACE_COUNT + face, change)


def note_counts() -> None:
    """A slot has an input for holding any, and one for how many more."""
    holders = 0
    mind.has_gained = HOLDERS > 0 and COUNTS[0] > BASE_COUNTS[0]
    for index in range(mind.changed_slots):
        slot = CHANGED_SLOTS[index]
        now = COUNTS[slot]
        before = BASE_COUNTS[slot]
        row = SLOT_ROWS + 2 * slot
        if now == before:
            continue
        if slot >= TOTAL_SLOTS:
            most = MOST_COUNTED * FIXED_ONE
            change = max(-most, min(now, most)) - max(-most, min(before, most))
            note_input(row, change * (FURTHER / FIXED_ONE))
            continue
        if now == 0 or before == 0:
            note_input(row, 1.0 if now else -1.0)
        further = max(1, min(now, MOST_COUNTED)) - max(1, min(before, MOST_COUNTED))
        if further:
            note_input(row + 1, further * FURTHER)
        if slot < GROUP_SLOTS:
            holders |= 1 << slot // FACE_COUNT
    for holder in range(HOLDERS if holders else 0):
        if holders >> holder & 1:
            note_shares(holder)


def clear_counts() -> None:
    for index in range(mind.held_slots):
        COUNTS[HELD_SLOTS[index]] = BASE_COUNTS[HELD_SLOTS[index]] = 0
    mind.held_slots = 0


def keep_counts() -> None:
    """Makes the counts, which were clear, the base."""
    for index in range(mind.changed_slots):
        slot = HELD_SLOTS[index] = CHANGED_SLOTS[index]
        BASE_COUNTS[slot] = COUNTS[slot]
        IS_CHANGED[slot] = 0
    mind.held_slots = mind.changed_slots
    mind.changed_slots = 0


def revert_counts() -> None:
    for index in range(mind.changed_slots):
        slot = CHANGED_SLOTS[index]
        COUNTS[slot] = BASE_COUNTS[slot]
        IS_CHANGED[slot] = 0
    mind.changed_slots = 0
