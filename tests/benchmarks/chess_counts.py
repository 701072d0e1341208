"""Chess against all the published counts of lines of play, including those too slow for a test."""

import sys

from tests.games.chess_positions import COUNTS, count_lines, state_at


def main():
    all_agree = True
    for name, (fen, published) in COUNTS.items():
        counts = count_lines(state_at(fen), len(published))
        print(
            f"{name}: {counts}", "agree" if counts == published else f"NOT {published}", flush=True
        )
        all_agree &= counts == published
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
