"""The working tree against the last release, in one run: python tests/benchmarks/release.py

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
RELEASE = "0.2.0"
#: How many times as fast as that release the working tree should be.
TARGET = 0.97
JOBS = ("legal_actions + step", "observe + step")
PASSES_IN_A_PROCESS = 25


def serve():
    """Answer each job, edition and seed on the standard input with a timing, and what was computed."""
    import uno_rules as uno

    def legal_actions_of_the_view(state):
        return uno.observe(state, state.to_act).legal_actions

    for job, variant, seed in map(json.loads, sys.stdin):
        moves_of = uno.legal_actions if job == JOBS[0] else legal_actions_of_the_view
        state, rng = uno.new_game(2, variant, seed=seed, target_score=10_000), random.Random(seed)
        gc.collect()
        start = time.process_time()
        for _ in range(1500):
            state = uno.step(state, rng.choice(moves_of(state)))
        print(json.dumps([time.process_time() - start, repr(state.hands)]), flush=True)


def side(folder):
    command, env = [sys.executable, __file__, "--serve"], {**os.environ, "PYTHONPATH": str(folder)}
    return subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(process, job, variant, seed):
    print(json.dumps([job, variant, seed]), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def one_pass(old, new, job, variant, seed):
    """How many times as fast the new side is."""
    answers = {process: ask(process, job, variant, seed) for process in ((old, new) if seed % 2 else (new, old))}
    (seconds_then, found_then), (seconds_now, found_now) = answers[old], answers[new]
    assert found_then == found_now, f"the results of {job} differ with the seed {seed}"
    return seconds_then / seconds_now


def measure(variant, passes):
    commit = (ROOT / "tests/fixtures/releases" / RELEASE / "commit.txt").read_text().strip()
    ratios = {job: [] for job in JOBS}
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for first in range(0, passes, PASSES_IN_A_PROCESS):
            with side(Path(folder, "src")) as old, side(ROOT / "src") as new:
                for job, found in ratios.items():
                    one_pass(old, new, job, variant, -1)  # to warm up
                    seeds = range(first, min(first + PASSES_IN_A_PROCESS, passes))
                    found += [one_pass(old, new, job, variant, seed) for seed in seeds]
    return ratios


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="classic")
    parser.add_argument("--passes", type=int, default=200)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve()
        return
    if arguments.passes < 2:
        parser.error("--passes must be at least 2.")
    print(f"Times as fast as {RELEASE}, in {arguments.variant}:")
    for job, ratios in measure(arguments.variant, arguments.passes).items():
        low, ratio, high = statistics.quantiles(ratios)
        verdict = "met" if ratio >= TARGET else "MISSED"
        print(f"{job:30}{ratio:7.3f}x  (middle half {low:.2f} to {high:.2f})  {TARGET}x {verdict}")


if __name__ == "__main__":
    # On one core, neither side can get the faster one.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    main()
