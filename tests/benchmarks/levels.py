"""How often each level beats `heuristic_bot` in single rounds: python tests/benchmarks/levels.py

Seats alternate. The weights were fitted on other seeds, and on none of the cookbook's cards.
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from cookbook import RECIPES

from uno_rules.bots import heuristic_bot, level
from uno_rules.simulation import interval, simulate

# The level, the rules, the share of the seats that it has, and its target.
ROWS = [
    ("easy", "pocket_pizza", "1/2", (0.20, 0.35)),
    ("normal", "pocket_pizza", "1/2", (0.40, 0.50)),
    ("hard", "pocket_pizza", "1/2", (0.53, 1)),
    ("hard", "flip", "1/2", (0.60, 1)),
    ("hard", "no_mercy", "1/2", (0.60, 1)),
    ("hard", "all_wild", "1/2", (0.60, 1)),
    ("hard", "attack", "1/2", (0.53, 1)),
    ("hard", "classic clean_finish", "1/2", (0.53, 1)),
    ("hard", "classic", "1/2", (0.50, 1)),
    ("hard", "classic cookbook", "1/2", (0.50, 1)),
    ("hard", "pocket_pizza", "1/4", None),
    ("hard", "pocket_pizza teams", "2/4", None),
]


class Timed:
    """A bot that adds up its processor time over the decisions in which it has a choice."""

    def __init__(self, bot):
        self.bot, self.seconds, self.decisions = bot, 0.0, 0

    def __call__(self, view, rng):
        start = time.process_time()
        move = self.bot(view, rng)
        if len(view.legal_actions) > 1:
            self.seconds += time.process_time() - start
            self.decisions += 1
        return move


def house_rule_sets(names):
    """The cookbook's wilds come three at a time."""
    if names != ["cookbook"]:
        return [names]
    recipes = [*RECIPES.values()]
    return [recipes[start::8] for start in range(8)]


def measure(bot, rules, share, rounds, seed):
    """The rounds that it won, those that were finished, and those that were not."""
    (variant, *names), (own, seats) = rules.split(), map(int, share.split("/"))
    table = ([bot] + [heuristic_bot] * (seats // own - 1)) * own
    sets, totals = house_rule_sets(names), [0, 0, 0]
    for number, house_rules in enumerate(sets):
        setup = {"variant": variant, "house_rules": house_rules, "seed": f"{seed} {number}", "single_round": True}
        result = simulate(table, -(-rounds // len(sets)), **setup)
        totals = [a + b for a, b in zip(totals, (result.wins[0], result.finished, result.unfinished), strict=True)]
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--seed", default="measure")
    parser.add_argument("--rows", type=int, nargs="+", default=range(len(ROWS)), help="counted from 0")
    arguments = parser.parse_args()
    print(f"{'level':8}{'rules':22}{'seats':6}{'wins':>6}{'95% interval':>17}{'ms':>7}{'unfinished':>12}  target")
    for name, rules, share, target in (ROWS[row] for row in arguments.rows):
        bot = Timed(level(name))
        wins, finished, unfinished = measure(bot, rules, share, arguments.rounds, arguments.seed)
        low, high = interval(wins, finished)
        verdict = "" if target is None else "met" if target[0] <= wins / finished <= target[1] else "MISSED"
        figures = f"{wins / finished:6.1%}{f'{low:.1%} to {high:.1%}':>17}{1000 * bot.seconds / bot.decisions:7.1f}"
        print(f"{name:8}{rules:22}{share:6}{figures}{unfinished:12}  {verdict}", flush=True)


if __name__ == "__main__":
    main()
