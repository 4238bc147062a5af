"""How well each level plays, and how it looks: python tests/benchmarks/levels.py

The first table has its wins against `heuristic_bot` in single rounds, and the moves that look foolish. Seats alternate.
The weights were fitted on other seeds, and on none of the cookbook's cards. The second has the length of the rounds.
"""

import argparse
import random
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean, stdev

sys.path.insert(0, str(Path(__file__).parents[1]))

from cookbook import RECIPES

import uno_rules as uno
from uno_rules.bots import LEVELS, heuristic_bot, level
from uno_rules.bots._probing import findings_of
from uno_rules.simulation import interval, simulate

# The level, the rules, the share of the seats that it has, and its target.
ROWS = [
    ("easy", "pocket_pizza", "1/2", (0.20, 0.35)),
    ("normal", "pocket_pizza", "1/2", (0.40, 0.50)),
    ("hard", "pocket_pizza", "1/2", (0.52, 1)),
    ("hard", "flip", "1/2", (0.63, 1)),
    ("hard", "no_mercy", "1/2", (0.65, 1)),
    ("hard", "all_wild", "1/2", (0.57, 1)),
    ("hard", "attack", "1/2", (0.53, 1)),
    ("hard", "classic clean_finish", "1/2", (0.53, 1)),
    ("hard", "classic", "1/2", (0.50, 1)),
    ("hard", "classic cookbook", "1/2", (0.50, 1)),
    ("hard", "pocket_pizza", "1/4", (0.29, 1)),
    ("hard", "pocket_pizza teams", "2/4", None),
    ("hard", "all_wild teams", "2/4", None),
    ("hard", "classic stacking seven_zero", "1/4", None),
    ("normal", "classic stacking seven_zero", "1/4", None),
]
# The most that each kind of foolish move may be, as a share of the occasions for it.
FOOLISH = {
    "draws with a playable card": 0.03,
    "does so for the third turn running": 0.003,
    "names a colour that it lacks": 0.03,
    "swaps for a larger hand": 0.03,
    "aims at its partner": 0.03,
    "takes a penalty with an answer": 0.05,
    "holds back a winning card": 0,
}
# The rules and the players of tables whose rounds can drag.
LONG_TABLES = [
    ("pocket_pizza stack_pack", 2),
    ("party", 16),
    ("team_play draw_to_match", 4),
]
MOST_DRAG = 3


class Watched:
    """A bot that adds up its processor time over the decisions in which it has a choice, and its foolish moves."""

    def __init__(self, bot):
        self.bot, self.seconds, self.decisions = bot, 0.0, 0
        self.occasions, self.foolish, self.draws_running = Counter(), Counter(), defaultdict(int)

    def __call__(self, view, rng):
        start = time.process_time()
        move = self.bot(view, rng)
        if len(view.legal_actions) > 1:
            self.seconds += time.process_time() - start
            self.decisions += 1
        if not isinstance(move, uno.Catch | uno.CallUno):
            for kind, is_foolish in self.judged(view, move):
                self.occasions[kind] += 1
                self.foolish[kind] += is_foolish
        return move

    def judged(self, view, move):
        """Each kind of foolish move that the seat could have avoided here, and whether it made it."""
        traits, is_play = findings_of(view.rules).traits, isinstance(move, uno.Play)
        if view.phase == "play":
            is_needless = bool(view.plays) and isinstance(move, uno.Draw)
            self.draws_running[view.seat] = self.draws_running[view.seat] + 1 if is_needless else 0
            if view.plays:
                yield "draws with a playable card", is_needless
                yield "does so for the third turn running", self.draws_running[view.seat] >= 3
        held = {card.color for card in view.hand} - {None}
        if is_play and move.color and held and traits[move.card].swaps < 0.25:
            yield "names a colour that it lacks", move.color not in held
        if view.penalty and view.plays:
            yield "takes a penalty with an answer", isinstance(move, uno.Accept)
        if len(view.hand) == 1 and view.plays and traits[view.hand[0]].finishes == 1:
            yield "holds back a winning card", not is_play
        options = [other for other in view.legal_actions if isinstance(other, uno.Play | uno.Choose)]
        bad = [other for other in options if swaps_for_more(view, other, traits)]
        if 0 < len(bad) < len(options):
            yield "swaps for a larger hand", move in bad
        seats = {other.choice for other in options if isinstance(getattr(other, "choice", None), int)}
        partners = {*view.team_of(view.seat)} - {view.seat}
        if seats & partners and seats - partners and traits[view.top].harm > 0 and traits[view.top].swaps < 0.25:
            yield "aims at its partner", getattr(move, "choice", None) in partners


def swaps_for_more(view, move, traits):
    """A card counts only if every other hand is larger than the one that it leaves."""
    if isinstance(move, uno.Play):
        sizes = [view.hand_sizes[seat] for seat in view.in_play if seat != view.seat]
        return traits[move.card].swaps > 0.75 and 1 < len(view.hand) <= min(sizes)
    is_rival = isinstance(move.choice, int) and move.choice not in view.team_of(view.seat)
    return is_rival and traits[view.top].swaps > 0.75 and view.hand_sizes[move.choice] > len(view.hand)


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


def share_of(count, total):
    low, high = interval(count, total)
    return f"{count / total:6.1%}{f'{low:.1%} to {high:.1%}':>17}"


def print_row(name, rules, share, target, rounds, seed):
    bot = Watched(level(name))
    wins, finished, unfinished = measure(bot, rules, share, rounds, seed)
    verdict = "" if target is None else "met" if target[0] <= wins / finished <= target[1] else "MISSED"
    figures = f"{share_of(wins, finished)}{1000 * bot.seconds / bot.decisions:7.1f}{unfinished:12}"
    print(f"{name:8}{rules:30}{share:6}{figures}  {verdict}")
    for kind, most in FOOLISH.items():
        if total := bot.occasions[kind]:
            count = bot.foolish[kind]
            verdict = "met" if count / total <= most else "MISSED"
            print(f"  {kind:42}{share_of(count, total)}{f'{count} of {total}':>19}  {verdict}", flush=True)


def round_lengths(name, rules, players, rounds, seed):
    """The moves in each round, at a table where everyone has this level."""
    variant, *house_rules = rules.split()
    bot, rules = level(name), uno.make_rules(variant, house_rules=house_rules, single_round=True)
    for number in range(rounds):
        state, rng = uno.new_game(players, rules, seed=f"{seed} {number}"), random.Random(f"{seed} {number}")
        while not state.is_over:
            state = uno.step(state, bot(uno.observe(state, state.to_act), rng))
        yield state.tick


def print_lengths(rounds, seed):
    print(f"\n{'level':8}{'rules':30}{'seats':6}{'moves':>6}{'95% interval':>17}  to the quickest")
    for rules, players in LONG_TABLES:
        lengths = {name: [*round_lengths(name, rules, players, rounds, seed)] for name in LEVELS}
        for name, moves in lengths.items():
            mean, error = fmean(moves), 1.96 * stdev(moves) / rounds**0.5
            ratio = mean / min(map(fmean, lengths.values()))
            figures = f"{mean:6.0f}{f'{max(mean - error, 0):.0f} to {mean + error:.0f}':>17}{ratio:6.1f}"
            print(f"{name:8}{rules:30}{players:<6}{figures}  {'met' if ratio <= MOST_DRAG else 'MISSED'}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--seed", default="measure")
    parser.add_argument("--rows", type=int, nargs="*", default=range(len(ROWS)), help="counted from 0")
    parser.add_argument("--long-rounds", type=int, help="for the second table; 0 leaves it out")
    arguments = parser.parse_args()
    print(f"{'level':8}{'rules':30}{'seats':6}{'wins':>6}{'95% interval':>17}{'ms':>7}{'unfinished':>12}  target")
    for row in arguments.rows:
        print_row(*ROWS[row], arguments.rounds, arguments.seed)
    if arguments.long_rounds != 0:
        print_lengths(max(arguments.long_rounds or arguments.rounds // 20, 2), arguments.seed)


if __name__ == "__main__":
    main()
