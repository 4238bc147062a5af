"""The compiled loops over many games: stepping them, and playing them out."""

from __future__ import annotations

from typing import Any

from . import _layout as at
from ._jit import Game, Rules, jit, lowest
from ._kernel import deal, has, make, playable, roll
from ._observing import fill_mask, observe

#: In place of an action, it has a game dealt anew.
DEAL = -1
_LONGEST_PLAYOUT = 200_000
#: Opponents who make so many moves in a row are taken never to let the agent move.
_LONGEST_WAIT = 1_000


@jit
def find_allowed(bits: Any, actions: Any, is_allowed: Any) -> None:
    """Say for each game whether its packed mask has its action."""
    for index in range(len(actions)):
        action = actions[index]
        is_known = 0 <= action < 8 * bits.shape[1]
        is_allowed[index] = is_known and has(bits[index, action >> 3], action & 7)


@jit
def _make_numbered(game: Game, rules: Rules, action: int) -> None:
    make(game, rules, rules.moves[action, 0], rules.moves[action, 1], rules.moves[action, 2])


@jit
def step_all(start: int, stop: int, games: Any, rule_sets: Any, actions: Any, results: Any) -> None:
    """Make the move of each game in this range. The rewards and ``done`` must be zeros at first."""
    observations, masks, to_act, rewards, done, bits = results
    rules = rule_sets[0]
    for index in range(start, stop):
        game = games[index]
        if actions[index] == DEAL:
            game.phase = at.OVER
        else:
            _make_numbered(game, rules, actions[index])
            if game.phase == at.OVER:
                done[index] = True
                for seat in range(rules.seats):
                    rewards[index, seat] = rules.rewards[game.winner, seat]
        while game.phase == at.OVER:
            deal(game, rules)
        to_act[index] = game.to_act
        observe(game, rules, game.to_act, observations[index])
        fill_mask(game, rules, masks[index], bits[index])


@jit
def step_some(start: int, stop: int, games: Any, rule_sets: Any, moves: Any, results: Any) -> None:
    """Make some games' moves, and then those of the opponents who play at random.

    ``is_random`` goes by the distance from the agent's seat. A finished game stays as it is.
    An agent whose seat is ``NOBODY`` draws one.
    """
    (indices, actions, agents, is_random), (observations, masks, bits) = moves, results
    rules = rule_sets[0]
    for number in range(start, stop):
        index = indices[number]
        game = games[index]
        if agents[index] == at.NOBODY:
            agents[index] = roll(game, rules.seats)
        agent = agents[index]
        if actions[number] == DEAL:
            deal(game, rules)
        else:
            _make_numbered(game, rules, actions[number])
        for _ in range(_LONGEST_WAIT):
            if game.phase == at.OVER or not is_random[(game.to_act - agent) % rules.seats]:
                break
            _move_at_random(game, rules)
        observe(game, rules, agent if game.phase == at.OVER else game.to_act, observations[index])
        fill_mask(game, rules, masks[index], bits[index])


@jit
def show_agents(games: Any, rule_sets: Any, indices: Any, agents: Any, observations: Any) -> None:
    """Write what the agents of these games see, whoever is to act."""
    for index in indices:
        observe(games[index], rule_sets[0], agents[index], observations[index])


@jit
def _pick(game: Game, faces: int, naming: int, colors: int) -> tuple[int, int]:
    """One of the plays of these faces, each as likely. A wild has one for each colour."""
    count, rest = 0, faces
    while rest:
        count += colors if has(naming, lowest(rest)) else 1
        rest &= rest - 1
    number = roll(game, count)
    while True:
        face = lowest(faces)
        faces &= faces - 1
        plays = colors if has(naming, face) else 1
        if number < plays:
            return face, number if has(naming, face) else at.NO_COLOR
        number -= plays


@jit
def _move_at_random(game: Game, rules: Rules) -> None:
    """As `random_bot` does."""
    kind, first, second = at.CHOOSES, 0, 0
    faces = playable(game, rules)
    if faces:
        kind = at.PLAYS
        first, second = _pick(game, faces, rules.naming, rules.colors)
    elif game.phase == at.PLAY:
        kind = at.DRAWS
    elif game.phase == at.DRAWN:
        kind = at.PASSES
    elif game.phase == at.COLOR:
        first = roll(game, rules.colors)
    elif game.phase == at.TARGET:
        first = 1 + roll(game, rules.seats - 1)
    elif game.phase == at.GIVE:
        first, _ = _pick(game, game.held[game.to_act], 0, 0)
    else:
        kind = at.ACCEPTS
    make(game, rules, kind, first, second)


@jit
def play_out_all(start: Any, rule_sets: Any, count: int, wins: Any) -> int:
    """Add up the wins. Return the turns played, or -1 if a round doesn't end."""
    scratch, rules, turns = start.copy(), rule_sets[0], 0
    game = scratch[0]
    for _ in range(count):
        random = game.random
        scratch[0] = start[0]
        game.random = random
        steps = 0
        while game.phase != at.OVER:
            is_threat = game.phase == at.STACK or game.phase == at.CHALLENGE
            turns += game.phase == at.PLAY or (is_threat and playable(game, rules) != 0)
            _move_at_random(game, rules)
            steps += 1
            if steps == _LONGEST_PLAYOUT:
                return -1
        wins[game.winner] += 1
    return turns
