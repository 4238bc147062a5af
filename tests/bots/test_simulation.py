"""`simulate`, alone and on executors."""

import statistics
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import pytest

import uno_rules as uno
from uno_rules.bots import heuristic_bot, random_bot
from uno_rules.simulation import BotError, interval, simulate

run = partial(simulate, [heuristic_bot, random_bot, random_bot], 130, seed=1, house_rules=["stacking"], target_score=60)


def only_draws(view, rng):
    return next(move for move in view.legal_actions if not isinstance(move, uno.Play))


def first_legal(view, rng):
    return view.legal_actions[0]


@pytest.mark.parametrize("pool", [ProcessPoolExecutor, ThreadPoolExecutor])
def test_a_pool_changes_no_result(pool):
    with pool(2) as executor:
        assert run(executor=executor) == run()


@pytest.mark.filterwarnings("ignore:Port 8787")
@pytest.mark.extras
def test_a_dask_cluster_changes_no_result():
    from distributed import Client, LocalCluster

    where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **where) as cluster, Client(cluster) as client:
        assert run(executor=client.get_executor()) == run()
        with pytest.raises(BotError, match="seed '1/0'"):
            simulate([lambda view, rng: None] * 2, 200, seed=1, executor=client.get_executor())


def test_the_figures_are_those_of_the_games_that_the_seeds_give():
    result = simulate([first_legal] * 2, 20, seed="s", single_round=True)
    turns, seat_wins, wins = [], [0, 0], [0, 0]
    for game in range(20):
        state, count = uno.new_game(2, seed=f"s/{game}", single_round=True), 0
        while not state.is_over:
            count += state.phase == "play"
            state = uno.step(state, uno.legal_actions(state)[0])
        turns.append(count)
        seat_wins[state.winners[0]] += 1
        wins[(state.winners[0] - game) % 2] += 1
    lengths = result.round_turns
    assert (result.wins, result.seat_wins) == (tuple(wins), tuple(seat_wins))
    assert (lengths.shortest, lengths.longest, result.game_rounds.mean) == (min(turns), max(turns), 1)
    assert (lengths.mean, lengths.deviation) == pytest.approx((statistics.mean(turns), statistics.stdev(turns)))


def test_an_unseeded_run_tells_its_seed():
    result = run(seed=None)
    assert run(seed=result.seed) == result != run()


def test_wilsons_interval():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_game_that_never_ends_is_cut_off_and_reported():
    result = simulate([only_draws] * 2, 12, seed=3, max_steps=300)
    assert (result.wins, result.unfinished, result.unfinished_seeds[:2]) == ((0, 0), 12, ("3/0", "3/1"))


@pytest.mark.parametrize("bot", [lambda view, rng: 1 / 0, lambda view, rng: uno.Leave(1 - view.seat)])
def test_a_bots_error_names_the_seed(bot):
    with pytest.raises(BotError, match=r"Bot 1 failed .* seed '5/0'"):
        simulate([random_bot, bot], 3, seed=5)


def test_wrong_arguments():
    for bots, games, more in [
        ([random_bot], 1, {}),
        (["random"] * 2, 1, {}),
        ([random_bot] * 2, -1, {}),
        ([random_bot] * 2, 1, {"seed": "\ud800"}),
    ]:
        with pytest.raises(uno.SetupError):
            simulate(bots, games, **more)
    with ProcessPoolExecutor(1) as pool, pytest.raises(uno.SetupError, match="module"):
        simulate([lambda view, rng: None] * 2, 1, executor=pool)


def test_batches_are_submitted_within_a_window():
    submitted, ahead = [], []

    class Counting(ThreadPoolExecutor):
        def submit(self, function, start, stop):
            submitted.append(stop)
            return super().submit(function, start, stop)

    with Counting(1) as pool:
        run(executor=pool, progress=lambda done: ahead.append(submitted[-1] - done))
    assert (len(submitted), max(ahead)) == (130, 63)


def test_memory_is_flat_in_the_number_of_games():
    def peak(games):
        tracemalloc.start()
        simulate([random_bot] * 2, games, seed=1, variant="all_wild", hand_size=2, single_round=True)
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    peak(3000)
    assert peak(3000) < peak(100) + 100_000
