"""Speed as ratios to RLCard and OpenSpiel, measured in one run: python tests/benchmarks/speed.py

Two-player Classic, dealing included, the first legal action on both sides. A turn is a card played from
hand, or a draw with whatever follows it. Every pass times each contender once, briefly and in turn, on new
deals; a ratio is the median over the passes, so a machine that changes speed affects both sides alike.
"""

import argparse
import gc
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial

import numpy as np
import pyspiel
import rlcard

import uno_rules as uno
from uno_rules import batch, bots, pettingzoo
from uno_rules.batch._env import counted_playouts

EDITIONS = ["pocket_pizza", "flip", "no_mercy", "all_wild", "attack"]


def deal(seed, variant="classic"):
    return uno.new_game(2, variant, seed=seed, single_round=True)


def is_turn(state, action):
    return isinstance(action, uno.Draw) or (isinstance(action, uno.Play) and state.phase != "drawn")


def first_legal_round(seed, variant="classic"):
    state = deal(seed, variant)
    while not state.is_over:
        yield state
        state = uno.step(state, uno.legal_actions(state)[0])


def count_turns(seeds, variant="classic"):
    return sum(is_turn(s, uno.legal_actions(s)[0]) for seed in seeds for s in first_legal_round(seed, variant))


def count_playout_turns(seeds):
    """`playout` reports steps, so the same rounds are played again through `random_bot`, off the clock."""
    turns = 0
    for seed in seeds:
        state, rng = deal(seed), random.Random(seed)
        while not state.is_over:
            action = bots.random_bot(uno.observe(state, state.to_act), rng)
            turns += is_turn(state, action)
            state = uno.step(state, action)
        assert state == bots.playout(deal(seed), random.Random(seed))
    return turns


# Each contender returns how many turns, or moves tried, it got through.


def our_steps(seeds, turns, variant="classic"):
    for seed in seeds:
        state = deal(seed, variant)
        while not state.is_over:
            state = uno.step(state, uno.legal_actions(state)[0])
    return turns


def our_views(seeds, turns):
    for seed in seeds:
        state = deal(seed)
        while not state.is_over:
            state = uno.step(state, uno.observe(state, state.to_act).legal_actions[0])
    return turns


def our_playouts(seeds, turns):
    for seed in seeds:
        bots.playout(deal(seed), random.Random(seed))
    return turns


def our_pettingzoo(env, seeds, turns):
    """The lowest action number is the first legal action, except that it never says UNO."""
    for seed in seeds:
        env.reset(seed=seed)
        for _agent in env.agent_iter():
            seen, _reward, terminated, _truncated, _info = env.last()
            env.step(None if terminated else seen["action_mask"].argmax())
    return turns


def count_pettingzoo_turns(env, seeds):
    turns = 0
    for seed in seeds:
        env.reset(seed=seed)
        while not (state := env.unwrapped.game).is_over:
            number, action = min(env.unwrapped.moves(env.agent_selection).items())
            turns += is_turn(state, action)
            env.step(number)
    return turns


class OurBatch:
    """Its games go on from pass to pass. In Classic, each move in phase `play` begins a turn."""

    def __init__(self, games, steps, threads=None):
        self.env, self.steps = batch.BatchEnv(games, 2, "classic", seed=0, threads=threads), steps
        self.seen, self.in_play = self.env.reset(), self.env.encoding.blocks["phase"].start
        for _ in range(20):
            self()

    def __call__(self):
        turns = 0
        for _ in range(self.steps):
            turns += np.count_nonzero(self.seen.observation[:, self.in_play])
            self.seen = self.env.step(self.seen.action_mask.view(bool).argmax(1))
        return turns


def our_batch_playouts(seeds):
    return sum(counted_playouts(deal(seed), 1000, seed)[1] for seed in seeds[:10])


def our_tries(positions):
    for state, action in positions:
        uno.step(state, action)  # going back is keeping `state`
    return len(positions)


def rlcard_steps(env, rounds):
    turns = 0
    for _ in range(rounds):
        state, _player = env.reset()
        while not env.is_over():
            state, _player = env.step(next(iter(state["legal_actions"])))
            turns += 1
    return turns


def rlcard_bare(game, rounds):
    turns = 0
    for _ in range(rounds):
        game.init_game()
        round_, players = game.round, game.players
        while not round_.is_over:
            round_.proceed_round(players, round_.get_legal_actions(players, round_.current_player)[0])
            turns += 1
    return turns


def rlcard_tries(envs):
    for env, action in envs:
        env.step(action)
        env.step_back()
    return len(envs)


def rlcard_positions(count):
    envs = []
    for seed in range(count):
        env = rlcard.make("uno", config={"seed": seed})
        state, _player = env.reset()
        for _ in range(seed % 7):
            state, _player = env.step(next(iter(state["legal_actions"])))
        env.allow_step_back = env.game.allow_step_back = True
        envs.append((env, next(iter(state["legal_actions"]))))
    return envs


def openspiel_tries(positions):
    for state, action in positions:
        state.child(action)
    return len(positions)


def openspiel_positions(count):
    game, rng, positions = pyspiel.load_game("crazy_eights", {"players": 2}), random.Random(0), []
    while len(positions) < count:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state = state.child(rng.choice(state.legal_actions()))
            else:
                positions.append((state, state.legal_actions()[0]))
                state = state.child(positions[-1][1])
    return positions


def rate(contender):
    gc.collect()
    start = time.perf_counter()
    return contender() / (time.perf_counter() - start)


def bytes_per_state(seeds):
    gc.collect()
    tracemalloc.start()
    kept = [state for seed in seeds for state in first_legal_round(seed)]
    size, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def import_milliseconds(passes):
    code = "import time; start = time.perf_counter(); import uno_rules; print(time.perf_counter() - start)"
    with tempfile.TemporaryDirectory() as cache:  # the first run compiles, as an installation would have
        env = {**os.environ, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        times = [float(subprocess.check_output([sys.executable, "-c", code], env=env)) for _ in range(passes + 1)]
    return 1000 * statistics.median(times[1:])


def one_pass(seeds, our_env, our_batches, peer_env, peer_positions, openspiel):
    rounds, turns = len(seeds), count_turns(seeds)
    positions = [(state, uno.legal_actions(state)[0]) for seed in seeds for state in first_legal_round(seed)]
    contenders = {
        "legal_actions + step": partial(our_steps, seeds, turns),
        "RLCard env.step": partial(rlcard_steps, peer_env, rounds),
        "PettingZoo last + step": partial(our_pettingzoo, our_env, seeds, count_pettingzoo_turns(our_env, seeds)),
        **our_batches,
        "batch.playouts": partial(our_batch_playouts, seeds),
        "observe + step": partial(our_views, seeds, turns),
        "playout": partial(our_playouts, seeds, count_playout_turns(seeds)),
        "RLCard bare loop": partial(rlcard_bare, peer_env.game, rounds),
        "RLCard step + step_back": partial(rlcard_tries, peer_positions),
        "try a move and go back": partial(our_tries, positions),
        "OpenSpiel crazy_eights child()": partial(openspiel_tries, openspiel),
        **{edition: partial(our_steps, seeds, count_turns(seeds, edition), edition) for edition in EDITIONS},
    }
    return {name: rate(contender) for name, contender in contenders.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40, help="rounds in one timing")
    parser.add_argument("--passes", type=int, default=51)
    arguments = parser.parse_args()
    peers = rlcard.make("uno", config={"seed": 0}), rlcard_positions(14), openspiel_positions(3000)
    our_batches = {"BatchEnv.step, 4,096": OurBatch(4096, 20), "BatchEnv.step, 1": OurBatch(1, 500)}
    our_batches["the same, on one thread"] = OurBatch(4096, 20, threads=1)
    our_batches |= {f"16,384, threads={count}": OurBatch(16384, 5, threads=count) for count in (1, 2)}
    envs = pettingzoo.env(2, "classic"), our_batches
    our_batch_playouts([0])  # compile it
    gc.freeze()  # keep the libraries and the prepared positions out of every contender's collections
    seeds = range(arguments.rounds * arguments.passes)
    passes = [one_pass(seeds[index :: arguments.passes], *envs, *peers) for index in range(arguments.passes)]

    print(f"{'ours':24}{'against':32}{'ratio':>9}{'middle half':>18}  target")
    for ours, peer, target in [
        ("PettingZoo last + step", "RLCard env.step", 0.65),
        ("BatchEnv.step, 4,096", "RLCard env.step", 35),
        ("the same, on one thread", "RLCard env.step", None),
        ("16,384, threads=2", "16,384, threads=1", 1.4),
        ("BatchEnv.step, 1", "RLCard env.step", None),
        ("batch.playouts", "RLCard env.step", 300),
        ("legal_actions + step", "RLCard env.step", 2),
        ("observe + step", "RLCard env.step", 1.3),
        ("playout", "RLCard env.step", 2),
        ("try a move and go back", "RLCard step + step_back", 200),
        ("legal_actions + step", "RLCard bare loop", None),
        ("try a move and go back", "OpenSpiel crazy_eights child()", None),
        *((edition, "legal_actions + step", 0.25) for edition in EDITIONS),
    ]:
        ratios = [rates[ours] / rates[peer] for rates in passes]
        low, ratio, high = statistics.quantiles(ratios)
        spread = f"{low:.2f} to {high:.2f}"
        verdict = "" if target is None else f"{target}x {'met' if ratio >= target else 'MISSED'}"
        print(f"{ours:24}{'classic' if ours in EDITIONS else peer:32}{ratio:8.2f}x{spread:>18}  {verdict}")
    print(f"\nmemory per kept state: {bytes_per_state(seeds[:300]):.0f} bytes (target: under 1 KB)")
    print(f"import uno_rules: {import_milliseconds(9):.0f} ms")


if __name__ == "__main__":
    main()
