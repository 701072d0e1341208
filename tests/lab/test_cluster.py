"""A real Dask cluster, on the loopback interface only."""

import os
import signal
import socket
import sys

import pytest
from distributed import Client, LocalCluster

import rulekit
from rulekit.lab.playing import cluster

pytestmark = pytest.mark.usefixtures("brief_practice")


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=50,
    )


@pytest.fixture(scope="module")
def workers():
    with local_cluster(2) as running:
        yield running


def test_a_cluster_trains_and_plays_alike_though_a_worker_dies(
    workers, dice, tmp_path, monkeypatch
):
    game, killed = dice(ace_bonus=2), []
    with Client(workers, set_as_default=False) as client:
        victim = next(iter(client.run(os.getpid).values()))

    def kill_once(stage, done, total):
        if stage == "Measuring worths" and done and not killed:
            os.kill(victim, signal.SIGTERM)
            killed.append(victim)

    address = workers.scheduler_address
    with monkeypatch.context() as patch:
        patch.setenv("RULEKIT_CACHE", str(tmp_path / "cluster"))
        patch.setattr("rulekit.bots.learning.cache.train_model", None)  # only workers can train
        report = rulekit.balance(game, 40, seed=1, cluster=address, progress=kill_once)
    assert killed and report["learners"] == 8
    monkeypatch.setenv("RULEKIT_CACHE", str(tmp_path / "here"))
    assert report == rulekit.balance(game, 40, seed=1)


def test_a_failure_in_the_rules_comes_back_located(workers, dice):
    game = dice("  risky: 10 / (ace_bonus - 1 + Ann.score - Ann.score)\n")
    address = workers.scheduler_address
    good, bad = rulekit.sweep(game, {"ace_bonus": [0, 1]}, 5, players="random", cluster=address)[
        "points"
    ]
    assert not good["error"]
    assert "dice.yaml:" in bad["error"] and "divides by 0" in bad["error"]


def test_losing_every_worker_is_an_error_and_not_a_hang(dice, monkeypatch):
    game = dice()
    with local_cluster(1) as running:

        def stop_all(*_):
            running.scale(0)
            running.sync(running._correct_state)

        address = running.scheduler_address
        monkeypatch.setattr(cluster, "WORKER_PATIENCE", 0.5)
        with pytest.raises(cluster.ClusterError, match="all its workers"):
            rulekit.compare(game, game, 20, cluster=address, progress=stop_all)
        with pytest.raises(cluster.ClusterError, match="has no workers"):
            rulekit.compare(game, game, 20, cluster=address)


def test_an_address_where_no_scheduler_answers(dice, monkeypatch):
    monkeypatch.setattr(cluster, "SCHEDULER_PATIENCE", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(cluster.ClusterError, match="No Dask scheduler answers"):
            rulekit.balance(dice(), 5, cluster=f"tcp://127.0.0.1:{silent.getsockname()[1]}")


def test_a_missing_extra_is_named_with_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(cluster.ClusterError) as caught, cluster.connect("unused"):
        pass
    assert 'pip install ".[cluster]"' in str(caught.value)
