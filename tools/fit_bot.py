"""Fit the weights of the hardest bot: python tools/fit_bot.py

Heuristic bots, with a few random moves, play rounds of the built-in rules and of made-up decks. A
network then learns each seat's chance to win from the start of each turn, by TD(lambda). All chance
is seeded. It needs NumPy, and takes about a quarter of an hour on two cores.
"""

import argparse
import json
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

import uno_rules as uno
from uno_rules import effects
from uno_rules.bots import heuristic_bot
from uno_rules.bots._judging import Clues, features
from uno_rules.bots._probing import findings_of
from uno_rules.bots._trying import lacking

WEIGHTS = Path(__file__).parents[1] / "src/uno_rules/bots/weights.json"
EDITIONS = [*4 * ["pocket_pizza"], *2 * ["classic", "flip", "attack", "all_wild"], "no_mercy"]
HOUSE_RULES = [
    *["clean_finish", "clean_finish", "stacking", "seven_zero", "draw_to_match", "hand_limit"],
    *["must_play", "deflect", "no_penalty_skip", "swap_pack", "reverse_pack", "defense_pack"],
]
TURNS_PER_RULE_SET = 6000
LONGEST_ROUND = 600  # in steps
WHIM = 0.06
OPEN_HANDS = 0.15  # the share of the positions in which the seat is shown the other hands
HIDDEN, LAMBDA, EPOCHS, BATCH = 40, 0.65, 24, 2048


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


def play_round(rules, seats, rng):
    """The starts of its turns, and the finished round; or None if it runs too long."""
    state, turns = uno.new_game(seats, rules, seed=rng.getrandbits(64)), []
    while state.round_winner is None:
        if state.tick > LONGEST_ROUND:
            return None
        if state.phase == "play" and not state.catchable:
            turns.append(state)
        moves = uno.legal_actions(state)
        move = moves[0]
        if len(moves) > 1 and state.phase == "play" and rng.random() < WHIM:
            move = rng.choice(moves)
        elif len(moves) > 1:
            move = heuristic_bot(uno.observe(state, state.to_act), rng)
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


def examples(seed):
    """For one rule set: a row of features for each turn, and a result where a round ends."""
    rng = random.Random(f"fit {seed}")
    rules, seats = random_table(rng)
    findings, rows, results = findings_of(rules), [], []
    for _ in range(TURNS_PER_RULE_SET // 10):
        if len(rows) < TURNS_PER_RULE_SET and (played := play_round(rules, seats, rng)):
            turns, end = played
            for seat in rng.sample(range(seats), 2):
                if seen := [*described(turns, seat, findings, rng)]:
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
    parser.add_argument("--rule-sets", type=int, default=800)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        found = [pair for pair in pool.map(examples, range(arguments.rule_sets)) if len(pair[1])]
    rows, results = (np.concatenate(parts) for parts in zip(*found, strict=True))
    print(f"{len(rows):,} positions from {np.count_nonzero(~np.isnan(results)):,} rounds")
    write(fit(rows, results), arguments.out)


if __name__ == "__main__":
    main()
