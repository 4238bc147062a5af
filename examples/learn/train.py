"""Train a small policy for two-player Classic by self-play: python examples/learn/train.py

It needs the extras `batch` and `plot`. The policy learns on `BatchEnv` alone. It is then made a
bot, and plays `heuristic_bot` on the real engine, on seeds that are used for nothing else.
"""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to share out

import attrs
import numpy as np
from features import Features
from network import Network
from tqdm import trange

from uno_rules.batch import BatchEnv
from uno_rules.bots import heuristic_bot
from uno_rules.simulation import interval, simulate

GAMES, STEPS = 4096, 32  # that are played for each update
HIDDEN = 48
RATE = 0.005
FORESIGHT = 0.8  # how far a move is judged by what really followed, and not by the critic
DISCOUNT = 0.998  # without one, two players can learn to draw for ever, each sure of winning
CURIOSITY = 0.005
CHECKPOINTS = 10


@attrs.frozen(eq=False)
class Policy:
    """Scores each legal move, and takes the best. `Encoding.bot` makes a bot of it."""

    features: Features
    actor: Network

    def __call__(self, observation, mask):
        _, moves, _, numbers = self.features(observation[None], mask[None])
        return numbers[self.actor(moves).argmax()]


@attrs.frozen(eq=False)
class Decisions:
    """One step of the games in which the player had a choice."""

    games: np.ndarray
    positions: np.ndarray
    moves: np.ndarray
    #: For each move, the row of its position. For each position, the row of the move that was made.
    rows: np.ndarray
    made: np.ndarray
    #: The chance that the move had, and what the critic thought of the position.
    chance: np.ndarray
    value: np.ndarray
    seats: np.ndarray


def chances(scores, rows):
    """A softmax over the moves of each position."""
    weights = np.exp(scores - np.maximum.reduceat(scores, first_rows(rows))[rows])
    return weights / np.bincount(rows, weights)[rows]


def first_rows(rows):
    return np.flatnonzero(np.diff(rows, prepend=-1))


def decide(seen, policy, critic, rng):
    """Return an action for every game, and the decisions among them."""
    actions = seen.action_mask.argmax(1)
    games = np.flatnonzero(np.count_nonzero(seen.action_mask, axis=1) > 1)
    positions, moves, rows, numbers = policy.features(
        seen.observation[games], seen.action_mask[games]
    )
    chance = chances(policy.actor(moves), rows)
    # The chances of each position add up to 1, so position n has the stretch from n to n + 1.
    made = np.searchsorted(
        chance.cumsum(), np.arange(len(games)) + rng.uniform(1e-6, 1 - 1e-6, len(games))
    )
    actions[games] = numbers[made]
    return actions, Decisions(
        games, positions, moves, rows, made, chance[made], critic(positions), seen.to_act[games]
    )


def outcomes(played):
    """Yield each step's decisions, and how each turned out. That is NaN if nothing followed yet.

    A move is judged by the same seat's next position. The opponent's would hide the cards kept.
    """
    outlook = np.full((GAMES, 2), np.nan)
    for decisions, after in reversed(played):
        outlook[after.done] = after.rewards[after.done]
        deciders, guess = (decisions.games, decisions.seats), decisions.value
        outcome = outlook[deciders]
        yield decisions, outcome
        outlook[deciders] = DISCOUNT * (guess + FORESIGHT * np.nan_to_num(outcome - guess))


def learn(decisions, outcome, policy, critic, rate):
    """One step of proximal policy optimisation."""
    is_known = ~np.isnan(outcome)
    advantage = np.where(is_known, outcome - decisions.value, 0)
    error = np.where(is_known, outcome - critic(decisions.positions), 0)
    critic.improve(decisions.positions, error, rate)

    rows, chance = decisions.rows, chances(policy.actor(decisions.moves), decisions.rows)
    ratio = chance[decisions.made] / decisions.chance
    has_moved_enough = np.where(advantage > 0, ratio > 1.2, ratio < 0.8)
    push = np.where(has_moved_enough, 0, advantage * ratio)
    slopes = -push[rows] * chance
    slopes[decisions.made] += push
    surprise = -np.log(chance + 1e-9)
    entropy = np.bincount(rows, chance * surprise)
    slopes += CURIOSITY * rate / RATE * chance * (surprise - entropy[rows])
    policy.actor.improve(decisions.moves, slopes, rate)


def match(env, policy, rounds, seed):
    """The share of rounds that the policy wins on the real engine, and its 95% interval.

    A poor policy can drag a round out, so one that is cut off counts as lost.
    """
    with ProcessPoolExecutor(2) as pool:
        bots = [env.encoding.bot(policy), heuristic_bot]
        result = simulate(bots, rounds, variant=env.rules, seed=seed, max_steps=1000, executor=pool)
    return result.wins[0] / rounds, *interval(result.wins[0], rounds)


def train(updates, rounds, seed):
    """Return the environment, the policy, and its results along the way."""
    env, rng = BatchEnv(GAMES, 2, "classic", seed=seed), np.random.default_rng(seed)
    seen, features = env.reset(), Features(env.rules, env.encoding)
    positions, moves, _, _ = features(seen.observation, seen.action_mask)
    policy = Policy(features, Network(moves.shape[1], HIDDEN, rng))
    critic = Network(positions.shape[1], HIDDEN, rng)

    curve = [(0, *match(env, policy, rounds, "curve"))]
    checkpoints = set(np.geomspace(1, updates, CHECKPOINTS).round())
    progress = trange(1, updates + 1, unit="update")
    for update in progress:
        played = []
        for _ in range(STEPS):
            actions, decisions = decide(seen, policy, critic, rng)
            seen = env.step(actions)
            played.append((decisions, seen))
        for decisions, outcome in outcomes(played):
            learn(decisions, outcome, policy, critic, RATE * (1 - (update - 1) / updates))
        if update in checkpoints:
            curve.append((update * STEPS * GAMES, *match(env, policy, rounds, "curve")))
            progress.set_postfix(wins=f"{curve[-1][1]:.1%}")
    return env, policy, curve


def save(policy, path):
    with open(path, "wb") as file:
        np.savez(file, *policy.actor.weights)


def load(path):
    """Return an environment, and the policy that was saved there."""
    env = BatchEnv(1, 2, "classic")
    with np.load(path) as saved:
        weights = [*saved.values()]
    actor = Network(*weights[0].shape, np.random.default_rng())
    actor.weights = weights
    return env, Policy(Features(env.rules, env.encoding), actor)


def load_bot(path):
    """Return the saved policy as a bot for two-player Classic."""
    env, policy = load(path)
    return env.encoding.bot(policy)


def plot(curve, path):
    from matplotlib.figure import Figure

    steps, share, low, high = np.array(curve[1:]).T * [[1], [100], [100], [100]]
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.axhline(50, color="grey", linestyle=":")
    axes.fill_between(steps, low, high, alpha=0.25, label="95% interval")
    axes.semilogx(steps, share, marker="o")
    axes.set(xlabel="Steps of self-play", ylabel="Rounds won against heuristic_bot (%)")
    axes.legend(loc="lower right")
    figure.savefig(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=250)
    parser.add_argument("--rounds", type=int, default=20_000, help="in the final match")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot", metavar="FILE", help="draw the learning curve there")
    parser.add_argument("--save", metavar="FILE", help="write the trained weights there")
    parser.add_argument("--load", metavar="FILE", help="skip the training, and use these weights")
    arguments = parser.parse_args()
    if arguments.load:
        env, policy = load(arguments.load)
    else:
        rounds = max(arguments.rounds // 10, 1)
        env, policy, curve = train(arguments.updates, rounds, arguments.seed)
        if arguments.plot:
            plot(curve, arguments.plot)
    if arguments.save:
        save(policy, arguments.save)
    share, low, high = match(env, policy, arguments.rounds, f"final {arguments.seed}")
    print(f"The policy won {share:.1%} of {arguments.rounds} rounds ({low:.1%} to {high:.1%}).")


if __name__ == "__main__":
    main()
