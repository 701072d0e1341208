"""Shows that the time to load a rule file grows in step with it, up to ten times Runebags.

python -m tests.benchmarks.reading
"""

import re
import sys
import time

import yaml

from rulekit.check import check_rules
from rulekit.game import Game
from rulekit.lower import lower_rules
from rulekit.source import Report, read_text, shipped_games
from rulekit.syntax import parse_rules
from rulekit.validate.warnings import warn

TIMES = 10
ALLOWED = 1.5  # the time for each byte of the large file, against that of the small
NAMED = ("params", "definitions", "procedures", "moves")


def enlarged(times):
    """Runebags with that many copies of each parameter, rune, definition, procedure and move."""
    text = shipped_games()["runebags"].read_text(encoding="utf-8")
    whole = yaml.safe_load(text)
    del whole["tests from"]
    keys = [key for section in NAMED for key in whole[section]] + [*whole["catalogs"]["runes"]]
    names = {re.match(r"\w+", key)[0] for key in keys} - {"defaults", "remove"}
    pattern = re.compile(rf"\b(?:(?<!in )(?<!\.)shop|{'|'.join(sorted(names - {'shop'}))})\b")
    for number in range(2, times + 1):
        copy = yaml.safe_load(pattern.sub(rf"\g<0>_{number}", text))
        for section in NAMED:
            whole[section] = copy[section] | whole[section]
        whole["catalogs"]["runes"] = copy["catalogs"]["runes"] | whole["catalogs"]["runes"]
        whole["flow"] += copy["flow"].removeprefix("repeat:\n")
        for section in ("invariants", "measures"):
            whole[section] |= {f"{title} {number}": one for title, one in copy[section].items()}
    whole["events"]["round ends"] = {}
    return yaml.safe_dump(whole, allow_unicode=True, sort_keys=False, width=1000)


def stages(text):
    """Seconds of processor time for each stage."""
    report, spent = Report(), {}

    def timed(name, run):
        start = time.process_time()
        result = run()
        spent[name] = time.process_time() - start
        return result

    source = timed("source", lambda: read_text(text, report))
    file = timed("syntax", lambda: parse_rules(source.root, report))
    rules = timed("check", lambda: check_rules(file, report))
    game = Game(source, report, timed("lower", lambda: lower_rules(rules, report)), "native")
    timed("compile", game.sessions.current)
    spent["load"] = sum(spent.values())
    timed("warnings", lambda: warn(source, file, rules, report))
    return spent


def main():
    texts = enlarged(1), enlarged(TIMES)
    runs = [[stages(text) for _ in range(count)] for text, count in zip(texts, (3, 1), strict=True)]
    small, large = ({name: min(run[name] for run in some) for name in some[0]} for some in runs)
    growth = len(texts[1]) / len(texts[0])
    print(f"{'bytes':10}{len(texts[0]):>9,}{len(texts[1]):>9,}{growth:>7.1f}x")
    for name in small:
        print(
            f"{name:10}{small[name]:>8.3f}s{large[name]:>8.3f}s{large[name] / small[name]:>7.1f}x"
        )
    return large["load"] / small["load"] > ALLOWED * growth


if __name__ == "__main__":
    sys.exit(main())
