"""Moves the weights towards each lesson's target, by AdaGrad with one rate for each row."""

from rulekit.bots.runtime.learning.links import (
    BASE_SUMS,
    CODE_AT,
    FIRST_GATED,
    FIXED_ONE,
    GRADIENT,
    HEAD,
    HEADS,
    INPUT_AMOUNTS,
    INPUT_ROWS,
    LESSON_STARTS,
    LESSONS,
    MODELS,
    PACES,
    PATTERN_COUNT,
    READINGS,
    SQUARES,
    WIDTH,
    Lesson,
    mind,
    practice,
)
from rulekit.bots.runtime.learning.patterns import (
    local_weight,
    pattern_at,
    read_patterns,
    shared_weight,
)
from rulekit.bots.runtime.learning.practice import BOARD_WORDS, ROW_BITS
from rulekit.bots.runtime.learning.values import (
    INPUT_EFFORT,
    PATTERN_EFFORT,
    add_inputs,
    board_sum,
    take_seat,
    value_of,
)
from rulekit.bots.runtime.links import search
from rulekit.core.kernels import add_scaled
from rulekit.core.prelude import copy, floats, ints, size_of, sqrt
from rulekit.lower.runtime.links import PLAYERS

CAUTION = 0.01  # squares that every weight starts with, so that its first steps are not wild
SEAT_SHARE = 0.1  # of a step, for the weights that are one seat's own
LOCAL_SHARE = 0.3  # for those of a pattern in one place
LARGEST_ERROR = 4.0


def recall(lesson: Lesson) -> float:
    """The value of a lesson's position under the weights as they are now."""
    take_seat(lesson.seat)
    words = ints(int(lesson) + size_of(Lesson))
    for index in range(lesson.inputs):
        word = words[index]
        INPUT_ROWS[index] = word & (1 << ROW_BITS) - 1
        INPUT_AMOUNTS[index] = (word // (1 << ROW_BITS)) * (1 / FIXED_ONE)
    mind.inputs = lesson.inputs
    add_inputs(BASE_SUMS, 0)
    if PATTERN_COUNT:
        copy(CODE_AT + 1, words + lesson.inputs, BOARD_WORDS)
        read_patterns()
    return value_of(BASE_SUMS, board_sum(lesson.decides))


def step_size(weight: int, square: float) -> float:
    SQUARES[weight] += square
    return 1 / sqrt(SQUARES[weight] + CAUTION)


def correct_units(error: float) -> None:
    heads = mind.weights + HEADS
    for unit in range(PLAYERS + 1):
        GRADIENT[unit] = 0.0
    GRADIENT[0] = error
    GRADIENT[mind.seat] = error * SEAT_SHARE
    for unit in range(FIRST_GATED, WIDTH, 2):
        softness = 1 / (1 + abs(BASE_SUMS[unit + 1]))
        GRADIENT[unit] = error * BASE_SUMS[unit + 1] * softness
        GRADIENT[unit + 1] = error * BASE_SUMS[unit] * softness * softness
    squares = 0.0
    for unit in range(PLAYERS + 1, FIRST_GATED):
        active = 0.5 * (BASE_SUMS[unit] + abs(BASE_SUMS[unit]))
        GRADIENT[unit] = error * HEAD[unit] * (BASE_SUMS[unit] > 0)
        BASE_SUMS[unit] = active
        squares += active * active
    step = practice.rate * error * step_size(HEADS, error * error * squares / WIDTH)
    for unit in range(PLAYERS + 1, FIRST_GATED):
        heads[unit] += step * BASE_SUMS[unit]
        heads[mind.seat * WIDTH + unit] += step * SEAT_SHARE * BASE_SUMS[unit]
    for index in range(mind.inputs):
        row = INPUT_ROWS[index]
        amount = INPUT_AMOUNTS[index]
        step = practice.rate * amount * step_size(row // WIDTH, amount * amount * error * error)
        add_scaled(mind.weights + row, GRADIENT, step * PACES[row // WIDTH] / FIXED_ONE, WIDTH)


def correct_patterns(error: float, decides: bool) -> None:
    step = practice.pattern_rate * error
    for number in range(PATTERN_COUNT):
        if READINGS[number]:
            shared = shared_weight(pattern_at(number), READINGS[number]) + decides
            mind.weights[shared] += step * step_size(shared, error * error)
            local = local_weight(pattern_at(number), READINGS[number]) + decides
            mind.weights[local] += step * LOCAL_SHARE * step_size(local, error * error)


def study(effort: int) -> bool:
    """Takes the lessons of LESSON_STARTS from the last. Says, after about this long, if done."""
    mind.weights = floats(MODELS[1])
    search.effort = 0
    while practice.lessons and search.effort < effort:
        practice.lessons -= 1
        lesson = Lesson(int(LESSONS) + LESSON_STARTS[practice.lessons])
        error = lesson.target / FIXED_ONE - recall(lesson)
        error = max(-LARGEST_ERROR, min(error, LARGEST_ERROR))
        correct_units(error)
        correct_patterns(error, lesson.decides)
        search.effort += 300 + 2 * INPUT_EFFORT * mind.inputs + 3 * PATTERN_EFFORT * PATTERN_COUNT
    practice.effort += search.effort
    return practice.lessons == 0
