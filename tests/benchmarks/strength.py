"""How often `heuristic_bot` wins two-player rounds: python tests/benchmarks/strength.py

Seats alternate. The bot was tuned on seeds that start with "tune", so this uses others.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from rlcard.models.uno_rule_models import UNORuleAgentV1

import uno_rules as uno
from uno_rules.bots import heuristic_bot, random_bot
from uno_rules.simulation import interval, simulate

TRAITS = {"draw_two": "draw_2", "wild_draw_four": "wild_draw_4"}


def rlcard_name(card, color):
    return f"{(card.color or color)[0]}-{TRAITS.get(card.kind, card.kind)}"


def rlcard_rule_agent(view, rng):
    """RLCard's own agent, offered what RLCard would offer it.

    There a Wild Draw Four is listed only when nothing else can be played, so it never bluffs; a playable
    drawn card is always played; and there are no challenges. The adapter says UNO for it.
    """
    plays = {}
    for move in view.legal_actions:
        if isinstance(move, uno.Play):
            plays.setdefault(rlcard_name(move.card, move.color), move)
    if not plays:
        return view.legal_actions[0]
    if view.phase == "drawn" and view.drawn.kind == "wild_draw_four" and any(c.color == view.color for c in view.hand):
        return uno.Pass(view.seat)
    offered = [name for name in plays if not name.endswith("wild_draw_4")] or list(plays)
    hand = [rlcard_name(card, rng.choice(view.colors)) for card in view.hand]  # its wilds carry a random colour
    np.random.seed(rng.getrandbits(32))
    return plays[str(UNORuleAgentV1().step({"raw_legal_actions": offered, "raw_obs": {"hand": hand}}))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20_000)
    parser.add_argument("--seed", default="measure")
    arguments = parser.parse_args()
    print(f"{'edition':14}{'against':20}{'wins':>7}{'95% interval':>18}  target")
    with ProcessPoolExecutor() as pool:
        for variant, rival, target in [
            ("classic", random_bot, 0.72),
            ("pocket_pizza", random_bot, 0.66),
            ("classic", rlcard_rule_agent, 0.58),
            *((variant, random_bot, None) for variant in ("flip", "no_mercy", "all_wild", "attack")),
        ]:
            setup = {"variant": variant, "seed": arguments.seed, "single_round": True}
            result = simulate([heuristic_bot, rival], arguments.rounds, executor=pool, **setup)
            low, high = interval(result.wins[0], result.finished)
            verdict = "" if target is None else f"{target:.0%} {'met' if low >= target else 'MISSED'}"
            rate, spread = result.wins[0] / result.finished, f"{low:.1%} to {high:.1%}"
            print(f"{variant:14}{rival.__name__:20}{rate:7.1%}{spread:>18}  {verdict}")


if __name__ == "__main__":
    main()
