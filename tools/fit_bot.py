"""Fit the weights of the hardest bot: python tools/fit_bot.py

Bots play rounds of the built-in rules and of made-up decks, with a few random moves. A network then
learns each seat's chance to win from the start of each turn, by TD(lambda).

The first network learns from heuristic bots. But a position is worth only what its player makes of
it: a card that is needed later has no value to someone who will waste it. So each further network
learns from rounds that were played with the one before it.

All chance is seeded. It needs NumPy, and takes about twenty minutes on two cores.
"""

import argparse
import functools
import json
import math
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

import uno_rules as uno
from uno_rules import effects
from uno_rules.bots import heuristic_bot
from uno_rules.bots._heuristic import call_or_catch
from uno_rules.bots._judging import Clues, features
from uno_rules.bots._probing import findings_of
from uno_rules.bots._trying import best_move, lacking

WEIGHTS = Path(__file__).parents[1] / "src/uno_rules/bots/weights.json"
EDITIONS = [*4 * ["pocket_pizza"], *2 * ["classic", "flip", "attack", "all_wild"], "no_mercy"]
HOUSE_RULES = [
    *3 * ["clean_finish"],
    *["stacking", "seven_zero", "draw_to_match", "hand_limit"],
    *["must_play", "deflect", "no_penalty_skip", "swap_pack", "reverse_pack", "defense_pack"],
]
GENERATIONS = [0.25, 0.2, 0.55]  # each one's share of the rule sets
TURNS_PER_RULE_SET = 1500
LONGEST_ROUND = 600  # in steps
WHIM = 0.03
LEARNING_RIVALS = 0.3  # the share of the other seats that play with the network too
OPEN_HANDS = 0.15  # the share of the positions in which the seat is shown the other hands
HIDDEN, LAMBDA, EPOCHS, BATCH = 40, 0.65, 20, 1024


class MadeUpCards:
    """A few kinds with random effects, so that the network meets cards that no edition has."""

    def __init__(self, rng):
        self.specs = [
            uno.CardSpec(
                f"made_up_{number}",
                copies=rng.randint(2, 4),
                points=50,
                effects=[made_up_effect(rng) for _ in range(rng.choice([1, 1, 2]))],
            )
            for number in range(rng.randint(1, 3))
        ]

    @uno.hookimpl
    def uno_cards(self):
        return self.specs


def made_up_effect(rng):
    count, who = rng.randint(1, 4), rng.choice(["you", "next", "others", "chosen", "fewest"])
    named = effects.Cards(color="named")
    return rng.choice(
        [
            effects.Take(count, who),
            effects.TakeUntil(named, who),
            effects.CatchUp(),
            effects.Discard(named, who),
            effects.Discard(min(count, 2), who),
            effects.Give(min(count, 2)),
            effects.Steal(min(count, 2)),
            effects.Redraw(who),
            effects.TradeHands(),
            effects.PlayAgain(),
            effects.TargetedPenalty(count),
        ]
    )


def random_table(rng):
    """A rule set, and a number of players."""
    while True:
        seats = rng.choice([2] * 7 + [3, 4, 4])
        house_rules = rng.sample(HOUSE_RULES, rng.choice([0, 0, 0, 0, 1, 1, 2]))
        if seats == 4 and rng.random() < 0.5:
            house_rules.append("teams")
        if rng.random() < 0.3:
            house_rules.append(MadeUpCards(rng))
        try:
            return uno.make_rules(rng.choice(EDITIONS), house_rules=house_rules), seats
        except uno.UnoError:
            continue


def learner(network, view, rng):
    """The hardest level with this network. To save time, it guesses the hidden cards only once."""

    def judge(numbers):
        return float(predict(network, np.array(numbers))[1])

    return call_or_catch(view) or best_move(view, rng, judge, guesses=1)


def play_round(rules, bots, rng):
    """The starts of its turns, and its last state. A round that runs too long has no winner."""
    state, turns = uno.new_game(len(bots), rules, seed=rng.getrandbits(64)), []
    while state.round_winner is None and state.tick < LONGEST_ROUND:
        if state.phase == "play" and not state.catchable:
            turns.append(state)
        moves = uno.legal_actions(state)
        move = moves[0]
        if len(moves) > 1 and state.phase == "play" and rng.random() < WHIM:
            move = rng.choice(moves)
        elif len(moves) > 1:
            move = bots[state.to_act](uno.observe(state, state.to_act), rng)
        state = uno.step(state, move)
    return turns, state


def described(turns, seat, findings, rng):
    """A seat remembers who lacked a card from the start of its own turn until the next one's."""
    noticed = {}
    for state in turns:
        if seat in state.in_play:
            noticed = lacking(state) if state.to_act == seat else noticed
            known = state.in_play if rng.random() < OPEN_HANDS else ()
            yield features(state, seat, Clues(known, noticed), findings)
            noticed = noticed if state.to_act == seat else {}


def examples(bot, seed):
    """For one rule set: a row of features for each turn, and a result where a round ends.

    The rows are those of the seats that the bot played. The other seats are the heuristic's.
    """
    rng = random.Random(f"fit {seed}")
    rules, seats = random_table(rng)
    findings, rows, results, played = findings_of(rules), [], [], 0
    while played < TURNS_PER_RULE_SET:
        bots = [bot if rng.random() < LEARNING_RIVALS else heuristic_bot for _ in range(seats)]
        bots[rng.randrange(seats)] = bot
        turns, end = play_round(rules, bots, rng)
        played += len(turns)
        if end.round_winner is None:
            continue
        for seat in range(seats):
            if bots[seat] is bot and (seen := [*described(turns, seat, findings, rng)]):
                rows += seen
                results += [np.nan] * (len(seen) - 1) + [end.round_winner in end.team_of(seat)]
    return np.array(rows, np.float32), np.array(results, np.float32)


def predict(network, rows):
    weights, biases, outputs = network
    hidden = np.maximum(rows @ weights + biases, 0)
    return hidden, (1 + np.tanh(hidden @ outputs / 2)) / 2


def targets(chances, results, trace):
    """Each turn learns from the next one's chance and, by the share `trace`, from its target."""
    found = results.copy()
    known = np.flatnonzero(~np.isnan(results))
    while len(known):
        known = known[(known > 0) & np.isnan(found[known - 1])] - 1
        found[known] = (1 - trace) * chances[known + 1] + trace * found[known + 1]
    return found


def fit(rows, results):
    """Minimise the cross-entropy with Adam. The first epoch learns from the results alone."""
    rng = np.random.default_rng(0)
    centre, spread = rows.mean(0, np.float64), rows.std(0, np.float64) + 0.05
    rows = (rows - centre.astype(np.float32)) / spread.astype(np.float32)
    shapes = [(rows.shape[1], HIDDEN), (HIDDEN,), (HIDDEN,)]
    network = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    updates = 0
    for epoch in range(EPOCHS):
        wanted = targets(predict(network, rows)[1], results, LAMBDA if epoch else 1)
        for batch in np.array_split(rng.permutation(len(rows)), max(len(rows) // BATCH, 1)):
            updates += 1
            rate = 0.003 * (1 - epoch / EPOCHS) ** 2 * (1 - 0.999**updates) ** 0.5
            slopes = slopes_of(network, rows[batch], wanted[batch])
            for part, slope, mean, square in zip(network, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.001 * (slope**2 - square)
                part -= rate * mean / (np.sqrt(square) + 1e-7)
    weights = network[0] / spread[:, None]  # so that the bot needn't scale its features
    return weights, network[1] - centre @ weights, network[2]


def slopes_of(network, rows, wanted):
    hidden, chances = predict(network, rows)
    error = (chances - wanted) / len(rows)
    inner = np.outer(error, network[2]) * (hidden > 0)
    return rows.T @ inner, inner.sum(0), hidden.T @ error


def write(network, path):
    weights, biases, outputs = (part.astype(float).round(4) for part in network)
    units = [
        json.dumps({"bias": bias, "output": output, "weights": [*column]})
        for column, bias, output in zip(weights.T, biases, outputs, strict=True)
    ]
    path.write_text("[\n" + ",\n".join(units) + "\n]\n", "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rule-sets", type=int, default=1600)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    bot = heuristic_bot
    for generation, share in enumerate(GENERATIONS):
        count = math.ceil(share * arguments.rule_sets)
        seeds = [f"{generation} {number}" for number in range(count)]
        with ProcessPoolExecutor() as pool:
            found = [pair for pair in pool.map(examples, [bot] * count, seeds) if len(pair[1])]
        rows, results = (np.concatenate(parts) for parts in zip(*found, strict=True))
        print(f"{len(rows):,} positions with {np.count_nonzero(~np.isnan(results)):,} results")
        network = fit(rows, results)
        bot = functools.partial(learner, network)
    write(network, arguments.out)


if __name__ == "__main__":
    main()
