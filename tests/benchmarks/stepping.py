"""Steps our Connect Four and PettingZoo's own, turn about, and compares their CPU time."""

import random
import sys
import time
import warnings

import numpy as np

import rulekit.pettingzoo

TARGET = 1


def _play(env, games, seed):
    """Random games, observing before each step as an agent would. Gives the steps and seconds."""
    dice, steps, start = random.Random(seed), 0, time.process_time()
    for game in range(games):
        env.reset(seed=game)
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(dice.choice(np.flatnonzero(seen["action_mask"])))
                steps += 1
    return steps, time.process_time() - start


def stepping(rounds=20, games=20):
    """Steps a second, and `ratio`: ours over PettingZoo's. `bare` is theirs with no wrappers."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from pettingzoo.classic import connect_four_v3

    envs = {
        "rulekit": rulekit.pettingzoo.env("connect-four"),
        "pettingzoo": connect_four_v3.env(),
        "bare": connect_four_v3.raw_env(),
    }
    totals = {name: np.zeros(2) for name in envs}
    for env in envs.values():
        _play(env, 2, 0)  # compiles ours
    for seed in range(rounds):
        for name, env in envs.items():
            totals[name] += _play(env, games, seed)
    if len({steps for steps, _ in totals.values()}) != 1:
        raise AssertionError("The same moves made games of different lengths.")
    rates = {name: float(steps / seconds) for name, (steps, seconds) in totals.items()}
    return {**rates, "ratio": rates["rulekit"] / rates["pettingzoo"]}


def report_stepping():
    """Prints the figures, and says whether the target is met."""
    found = stepping()
    print(f"rulekit's Connect Four: {found['rulekit']:,.0f} steps/s")
    print(f"connect_four_v3:        {found['pettingzoo']:,.0f} steps/s")
    print(f"  without its wrappers: {found['bare']:,.0f} steps/s")
    print(f"ratio: {found['ratio']:.2f} (target: at least {TARGET})")
    return found["ratio"] >= TARGET


if __name__ == "__main__":
    sys.exit(0 if report_stepping() else 1)
