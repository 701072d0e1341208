"""However the work is spread, the results are the same, and it stops when asked."""

import json
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulekit.bots import Batch, Bot, Runner, run_batch, runner, seat_bots, simulate
from rulekit.source import InputError


def batches(game):
    plans = [("random", 30_000, False), ("mcts:20,greedy", 40, True), ("random", 0, True)]
    return [
        Batch(game.recipe, seat_bots(players, 2), 3, 10, count, detail=detail)
        for players, count, detail in plans
    ]


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_any_number_of_jobs_gives_each_batch_its_results_in_order(shipped, jobs):
    work, done = batches(shipped("connect-four")), []
    with Runner(jobs) as running:
        assert list(running.run(work, done.append)) == [run_batch(batch) for batch in work]
    assert sum(done) == 30_040
    assert len(done) > len(work)


def test_an_executor_can_be_plugged_in(shipped):
    work, given = batches(shipped("connect-four")), []
    with ThreadPoolExecutor(2) as pool:

        def submit(function, batch):
            given.append(batch.count)
            return pool.submit(function, batch)

        with Runner(2, submit) as running:
            assert list(running.run(work)) == [run_batch(batch) for batch in work]
    assert sum(given) == 30_040


def test_the_interpreter_goes_on_in_processes_which_end_with_the_run(shipped, monkeypatch):
    monkeypatch.setattr(runner, "_PROCESSES_AFTER", 0)
    native, interpreted = (
        Batch(shipped("tic-tac-toe", engine).recipe, [Bot("random")] * 2, 1, 0, 200)
        for engine in ("native", "interpreter")
    )
    before = set(multiprocessing.active_children())
    with Runner(2) as running:
        assert list(running.run([interpreted])) == [run_batch(native)]
        assert set(multiprocessing.active_children()) > before
    assert set(multiprocessing.active_children()) == before


def test_the_hash_seed_changes_nothing(shipped):
    code = (
        "import json, rulekit;"
        "print(json.dumps(rulekit.simulate(rulekit.load('duel'), 6, 'mcts:20,greedy', 5)))"
    )
    here = simulate(shipped("duel"), 6, "mcts:20,greedy", 5, jobs=1)
    for hash_seed in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        there = json.loads(subprocess.check_output([sys.executable, "-c", code], env=environment))
        assert json.dumps({**there, "seconds": 0}) == json.dumps({**here, "seconds": 0})


def test_ctrl_c_stops_the_work_and_keeps_the_games_played(shipped):
    game, threads, done = shipped("connect-four"), threading.active_count(), []

    def interrupt(games):
        done.append(games)
        if len(done) == 12:
            raise KeyboardInterrupt

    stopped = simulate(game, 10**12, seed=2, progress=interrupt)
    assert (stopped["interrupted"], stopped["games"]) == (True, sum(done))
    assert threading.active_count() == threads
    whole = simulate(game, stopped["games"], seed=2)
    assert {**stopped, "seconds": 0, "interrupted": False} == {**whole, "seconds": 0}


def test_leaving_a_runner_stops_a_search_in_the_middle(shipped):
    recipe, threads = shipped("connect-four").recipe, threading.active_count()
    quick = Batch(recipe, [Bot("random")] * 2, 1, 0, 1)
    endless = Batch(recipe, [Bot("mcts", 10_000_000)] * 2, 1, 0, 1000)
    with Runner(2) as running:
        assert next(running.run([quick, endless])).games == 1
    assert threading.active_count() == threads


def test_simulate_names_moves_endings_and_measures(shipped):
    found = simulate(shipped("duel"), 500, seed=1)
    assert found["players"] == ["random", "random"]
    assert sum(found["wins"]) + found["draws"] + found["unfinished"] == found["games"] == 500
    assert found["endings"] == {"Defeated": sum(found["wins"]), "No room to write": found["draws"]}
    assert {"cast burn", "write fire", "erase", "done"} < set(found["moves"])
    assert sum(found["moves"].values()) == pytest.approx(found["decisions"]["mean"])
    assert 0 < found["measures"]["turns"]["mean"] < found["decisions"]["mean"]


def test_simulate_gives_the_seed_that_it_drew(shipped):
    first = simulate(shipped("pig"), 50)
    assert simulate(shipped("pig"), 50, seed=first["seed"])["decisions"] == first["decisions"]


@pytest.mark.parametrize("asked", [{"games": 0}, {"jobs": 0}, {"players": "human,random"}])
def test_simulate_refuses_what_it_cannot_play(shipped, asked):
    with pytest.raises(InputError):
        simulate(shipped("pig"), **asked)
