"""The working tree against a release, in one run: python tests/benchmarks/release.py

Each side runs in processes of its own, and the two take turns at short passes with the same games. Which
side goes first alternates. Time is CPU time, a ratio is the median over the passes, and the results of
the two sides must be equal. One process can be a little luckier than the next, so several are used.
"""

import argparse
import gc
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
#: For each release, how many times as fast the working tree should be at each job.
TARGETS = {
    "0.1.0": {"simulate with heuristic_bot": 1.5, "loads": 2},
    "0.2.0": {"legal_actions + step": 0.97, "observe + step": 0.97},
}
PASSES_IN_A_PROCESS = 25


def serve():
    """Answer each job and seed on the standard input with a timing, and what was computed."""
    import uno_rules as uno
    from uno_rules.bots import heuristic_bot
    from uno_rules.simulation import simulate

    def timed(work):
        gc.collect()
        start = time.process_time()
        result = work()
        return time.process_time() - start, result

    def stepping(seed, moves_of):
        state, rng = uno.new_game(2, "classic", seed=seed, target_score=10_000), random.Random(seed)

        def work(state=state):
            for _ in range(1500):
                state = uno.step(state, rng.choice(moves_of(state)))
            return state.hands

        return timed(work)

    def simulating(seed):
        seconds, result = timed(
            lambda: simulate([heuristic_bot] * 2, 40, variant="classic", single_round=True, seed=seed)
        )
        return seconds, (result.wins, result.seat_wins, result.round_turns)

    def loading(seed):
        state, saves = uno.new_game(3, "classic", seed=seed), []
        while state.tick < 100 and not state.is_over:
            state = uno.step(state, uno.legal_actions(state)[0])
            saves.append(uno.dumps(state))
        return timed(lambda: [uno.loads(save).hands for save in saves])

    jobs = {
        "legal_actions + step": lambda seed: stepping(seed, uno.legal_actions),
        "observe + step": lambda seed: stepping(seed, lambda state: uno.observe(state, state.to_act).legal_actions),
        "simulate with heuristic_bot": simulating,
        "loads": loading,
    }
    for job, seed in map(json.loads, sys.stdin):
        seconds, found = jobs[job](seed)
        print(json.dumps([seconds, repr(found)]), flush=True)


def side(folder):
    command, env = [sys.executable, __file__, "--serve"], {**os.environ, "PYTHONPATH": str(folder)}
    return subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(process, job, seed):
    print(json.dumps([job, seed]), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def one_pass(old, new, job, seed):
    """How many times as fast the new side is."""
    answers = {process: ask(process, job, seed) for process in ((old, new) if seed % 2 else (new, old))}
    (seconds_then, found_then), (seconds_now, found_now) = answers[old], answers[new]
    assert found_then == found_now, f"the results of {job} differ with the seed {seed}"
    return seconds_then / seconds_now


def measure(release, passes):
    commit = (ROOT / "tests/fixtures/releases" / release / "commit.txt").read_text().strip()
    ratios = {job: [] for job in TARGETS[release]}
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for first in range(0, passes, PASSES_IN_A_PROCESS):
            with side(Path(folder, "src")) as old, side(ROOT / "src") as new:
                for job, found in ratios.items():
                    one_pass(old, new, job, -1)  # to warm up
                    seeds = range(first, min(first + PASSES_IN_A_PROCESS, passes))
                    found += [one_pass(old, new, job, seed) for seed in seeds]
    return ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", choices=TARGETS, default="0.2.0")
    parser.add_argument("--passes", type=int, default=200)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve()
        return
    if arguments.passes < 2:
        parser.error("--passes must be at least 2.")
    print(f"Times as fast as {arguments.release}:")
    for job, ratios in measure(arguments.release, arguments.passes).items():
        low, ratio, high = statistics.quantiles(ratios)
        target = TARGETS[arguments.release][job]
        verdict = "met" if ratio >= target else "MISSED"
        print(f"{job:30}{ratio:7.3f}x  (middle half {low:.2f} to {high:.2f})  {target}x {verdict}")


if __name__ == "__main__":
    # On one core, neither side can get the faster one.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    main()
