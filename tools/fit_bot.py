"""Fit the weights of the hardest bot: python tools/fit_bot.py

Bots play rounds of the built-in rules and of made-up decks, with a few random moves. A network then
learns each seat's chance to win from the start of each turn, by TD(lambda). A copy of it goes on
learning from each sort of table alone.

The first networks learn from rules of thumb. But a position is worth only what its player makes of
it: a card that is needed later has no value to someone who will waste it. So each further
generation learns from rounds that were played with the networks so far.

All chance is seeded. It needs NumPy, and takes about half an hour on two cores.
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
from uno_rules.bots._clues import Clues, handed_to, lacking
from uno_rules.bots._heuristic import call_or_catch
from uno_rules.bots._judging import SORTS, features, sort_of_table
from uno_rules.bots._probing import findings_of
from uno_rules.bots._sense import patient_bot
from uno_rules.bots._trying import best_move

WEIGHTS = Path(__file__).parents[1] / "src/uno_rules/bots/weights.json"
EDITIONS = [*6 * ["pocket_pizza"], *2 * ["classic", "flip", "all_wild"], "attack", "no_mercy"]
SEATS = [*7 * [2], 3, *6 * [4], 6]
HOUSE_RULES = [
    *3 * ["clean_finish"],
    *["stacking", "seven_zero", "draw_to_match", "hand_limit"],
    *["must_play", "deflect", "no_penalty_skip", "swap_pack", "reverse_pack", "defense_pack"],
]
GENERATIONS = 6
REMEMBERED = 4  # how many generations' rounds a network learns from
TURNS_PER_RULE_SET = 1500
LONGEST_ROUND = 600  # in steps
WHIM = 0.03
# The share of the other seats that play as the learner does. A network can't tell whom it faces, so
# with a larger share it hedges between two sorts of rival, and plays worse against the heuristic.
LEARNING_RIVALS = 0.05
OPEN_HANDS = 0.1  # the share of the positions in which the seat is shown the other hands
HIDDEN, LAMBDA, EPOCHS, BATCH = 40, 0.5, 14, 1024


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
    """A game that stands for its rule set and its number of players."""
    while True:
        seats = rng.choice(SEATS)
        house_rules = rng.sample(HOUSE_RULES, rng.choice([0, 0, 0, 0, 0, 1, 1, 2]))
        if seats in (4, 6) and rng.random() < 0.35:
            house_rules.append("teams")
        if rng.random() < 0.25:
            house_rules.append(MadeUpCards(rng))
        try:
            return uno.new_game(seats, rng.choice(EDITIONS), house_rules=house_rules, seed=0)
        except uno.UnoError:
            continue


def beginner(view, rng):
    """The hardest level without a network."""
    return call_or_catch(view) or patient_bot(view, rng)


def learner(networks, view, rng):
    """The hardest level with these networks. To save time, it makes only one guess."""

    def judge(sort, numbers):
        return float(predict(networks[sort], np.array(numbers))[1])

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
    noticed, kept, mover = {}, [0] * len(turns[0].players), None
    for state in turns:
        if mover not in (None, state.to_act):
            kept[mover] = len(state.hands[mover])
        mover = state.to_act
        if seat in state.in_play:
            noticed = lacking(state) if mover == seat else noticed
            is_open = state.rules.deck[0].back or rng.random() < OPEN_HANDS
            known = state.in_play if is_open else handed_to(state, seat)
            yield features(state, seat, Clues(known, noticed, kept), findings)
            noticed = noticed if mover == seat else {}


def examples(bot, seed):
    """For one table: its sort, a row of features for each turn, and a result where a round ends.

    The rows are those of the seats that the bot played. The other seats are the heuristic's.
    """
    rng = random.Random(f"fit {seed}")
    table = random_table(rng)
    rules, seats = table.rules, len(table.players)
    findings, rows, results, turn_count = findings_of(rules), [], [], 0
    while turn_count < TURNS_PER_RULE_SET:
        bots = [bot if rng.random() < LEARNING_RIVALS else heuristic_bot for _ in range(seats)]
        bots[rng.randrange(seats)] = bot
        turns, end = play_round(rules, bots, rng)
        turn_count += len(turns)
        if end.round_winner is None or not turns:
            continue
        for seat in range(seats):
            if bots[seat] is bot and (seen := [*described(turns, seat, findings, rng)]):
                rows += seen
                results += [np.nan] * (len(seen) - 1) + [end.round_winner in end.team_of(seat)]
    return sort_of_table(table), np.array(rows, np.float32), np.array(results, np.float32)


def played(bot, generation, count):
    seeds = [f"{generation} {number}" for number in range(count)]
    with ProcessPoolExecutor() as pool:
        return [table for table in pool.map(examples, [bot] * count, seeds) if len(table[2])]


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


def taught(networks, tables, rng):
    """Each network goes on learning from its own sort of table."""
    return {
        sort: trained(network, [table for table in tables if table[0] == sort], rng, 0.0015)
        for sort, network in networks.items()
    }


def untrained(inputs, rng):
    return [rng.normal(0, 0.1, shape) for shape in [(inputs, HIDDEN), (HIDDEN,), (HIDDEN,)]]


def trained(start, tables, rng, first_rate):
    """Go on from a network, or from nothing, and minimise the cross-entropy with Adam."""
    if not tables:
        return start
    rows, results = (np.concatenate([table[part] for table in tables]) for part in (1, 2))
    print(f"{len(rows):,} positions with {np.count_nonzero(~np.isnan(results)):,} results")
    # It learns on scaled features. The scaling is folded back in at the end, so the bot needs none.
    centre, spread = rows.mean(0, np.float64), rows.std(0, np.float64) + 0.05
    rows = (rows - centre.astype(np.float32)) / spread.astype(np.float32)
    if start is None:
        scaled = untrained(rows.shape[1], rng)
    else:
        scaled = start[0] * spread[:, None], start[1] + centre @ start[0], start[2]
    network = [part.astype(np.float32) for part in scaled]
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    updates = 0
    for epoch in range(EPOCHS):
        knows_nothing = start is None and epoch == 0
        wanted = targets(predict(network, rows)[1], results, 1 if knows_nothing else LAMBDA)
        for batch in np.array_split(rng.permutation(len(rows)), max(len(rows) // BATCH, 1)):
            updates += 1
            rate = first_rate * (1 - epoch / EPOCHS) ** 2 * (1 - 0.999**updates) ** 0.5
            slopes = slopes_of(network, rows[batch], wanted[batch])
            for part, slope, mean, square in zip(network, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.001 * (slope**2 - square)
                part -= rate * mean / (np.sqrt(square) + 1e-7)
    weights = network[0] / spread[:, None]
    return weights, network[1] - centre @ weights, network[2]


def slopes_of(network, rows, wanted):
    hidden, chances = predict(network, rows)
    error = (chances - wanted) / len(rows)
    inner = np.outer(error, network[2]) * (hidden > 0)
    return rows.T @ inner, inner.sum(0), hidden.T @ error


def as_json(network):
    weights, biases, outputs = (part.astype(float).round(4) for part in network)
    units = [
        json.dumps({"bias": bias, "output": output, "weights": [*column]})
        for column, bias, output in zip(weights.T, biases, outputs, strict=True)
    ]
    return "[\n" + ",\n".join(units) + "\n]"


def write(networks, path):
    entries = [f'"{sort}": {as_json(network)}' for sort, network in networks.items()]
    path.write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rule-sets", type=int, default=3400)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    rng = np.random.default_rng(0)
    count = math.ceil(arguments.rule_sets / (REMEMBERED + GENERATIONS))
    tables = played(beginner, 0, REMEMBERED * count)
    general = trained(None, tables, rng, first_rate=0.003)
    networks = taught(dict.fromkeys(SORTS, general), tables, rng)
    for generation in range(1, GENERATIONS + 1):
        tables += played(functools.partial(learner, networks), generation, count)
        tables = tables[-REMEMBERED * count :]
        networks = taught(networks, tables, rng)
    write(networks, arguments.out)


if __name__ == "__main__":
    main()
