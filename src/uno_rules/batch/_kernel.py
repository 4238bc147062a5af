"""The rules again, compiled: a second copy of what `_engine` does for the effects that are data.

`tests/learning/test_batch.py` holds it to `step`. Everyone stays in play, and UNO is always said.
"""

from __future__ import annotations

import numpy as np

from . import _layout as at
from ._jit import Game, Rules, jit, lowest

_ONE = np.int64(1)


@jit
def roll(game: Game, count: int) -> int:
    """A random number below ``count``, by SplitMix64."""
    game.random += np.uint64(0x9E3779B97F4A7C15)
    mixed = (game.random ^ (game.random >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(32)) * count >> 32)


@jit
def has(mask: int, face: int) -> bool:
    return mask >> face & 1 == 1


# Seats


@jit
def _after(game: Game, rules: Rules, seat: int) -> int:
    seat += game.direction
    return 0 if seat == rules.seats else int(rules.seats - 1) if seat < 0 else seat


@jit
def _next(game: Game, rules: Rules) -> int:
    return _after(game, rules, game.turn) if game.next == at.NOBODY else int(game.next)


@jit
def _skip_another(game: Game, rules: Rules) -> None:
    if _next(game, rules) != game.turn:
        game.next = _after(game, rules, _next(game, rules))


# Cards


@jit
def _add(game: Game, seat: int, face: int) -> None:
    game.hands[seat, face] += 1
    game.sizes[seat] += 1
    game.held[seat] |= _ONE << face


@jit
def _remove(game: Game, seat: int, face: int) -> None:
    game.hands[seat, face] -= 1
    game.sizes[seat] -= 1
    if game.hands[seat, face] == 0:
        game.held[seat] &= ~(_ONE << face)


@jit
def _return_to_pile(game: Game, face: int) -> None:
    """Every copy in the discard pile, apart from the top card."""
    while game.discards[face] > (face == game.top):
        game.discards[face] -= 1
        game.pile[game.pile_size] = face
        game.pile_size += 1
    game.unshuffled = game.pile_size


@jit
def _from_pile(game: Game, rules: Rules) -> int:
    """The next card, or -1 if there is none. Shuffling is put off until a card is needed."""
    if game.pile_size == 0:
        for face in range(rules.faces):
            _return_to_pile(game, face)
        if game.pile_size == 0:
            return -1
    index = game.pile_size - 1
    if game.rigged_size:
        game.rigged_size -= 1
        while index and game.pile[index] != game.rigged[game.rigged_size]:
            index -= 1
    elif game.pile_size <= game.unshuffled:
        index = roll(game, game.pile_size)
    face = int(game.pile[index])
    game.pile_size -= 1
    game.pile[index] = game.pile[game.pile_size]
    return face


@jit
def _take(game: Game, rules: Rules, seat: int, count: int) -> None:
    for _ in range(count):
        face = _from_pile(game, rules)
        if face < 0:
            break
        _add(game, seat, face)


@jit
def _swap(game: Game, rules: Rules, one: int, other: int) -> None:
    game.held[one], game.held[other] = game.held[other], game.held[one]
    game.sizes[one], game.sizes[other] = game.sizes[other], game.sizes[one]
    for face in range(rules.faces):
        count = game.hands[one, face]
        game.hands[one, face] = game.hands[other, face]
        game.hands[other, face] = count


@jit
def _discard(game: Game, seat: int, faces: int) -> None:
    faces &= game.held[seat]
    while faces:
        face = lowest(faces)
        faces &= faces - 1
        while game.hands[seat, face]:
            _remove(game, seat, face)
            game.discards[face] += 1


@jit
def cards_after(game: Game, rules: Rules, face: int, color: int) -> int:
    """As `State.cards_after`, for the seat to act and the colour that would then be in force."""
    hand, left = game.hands[game.to_act], int(game.sizes[game.to_act]) - 1
    occasion = at.USUAL if left else at.LAST
    for step in range(rules.steps[occasion, face]):
        kind, value, who = rules.program[occasion, face, step]
        if kind == at.TAKE or (kind == at.TAKE_EACH and who == at.YOU):
            left += value
        elif kind == at.GIVE_CARD:
            left -= 1
        elif kind == at.DISCARD and who == at.YOU:
            for other in range(rules.faces):
                if has(rules.sorts[value, color], other):
                    left -= int(hand[other]) - (other == face)
    return left


# Effects


@jit
def _named_seats(game: Game, rules: Rules, who: int) -> int:
    """A mask of the seats that a verb is for."""
    everyone, you = (1 << rules.seats) - 1, 1 << game.turn
    if who == at.YOU:
        return int(you)
    if who == at.NEXT:
        return 1 << _next(game, rules)
    if who == at.PREVIOUS:
        return int(1 << (game.turn - game.direction) % rules.seats)
    if who == at.FEWEST:
        fewest, seats = game.sizes[: rules.seats].min(), 0
        for seat in range(rules.seats):
            seats |= (game.sizes[seat] == fewest) << seat
        return seats
    return int(everyone if who == at.EVERYONE else everyone - you)


@jit
def _carry_out_verb(game: Game, rules: Rules, kind: int, value: int, who: int) -> None:
    seats, seat = _named_seats(game, rules, who), int(game.turn)
    for _ in range(rules.seats):
        seat = _after(game, rules, seat)
        if has(seats, seat) and kind == at.TAKE_EACH:
            _take(game, rules, seat, value)
        elif has(seats, seat):
            _discard(game, seat, rules.sorts[value, game.color])


@jit
def _load_program(game: Game, rules: Rules, occasion: int) -> None:
    game.step, game.steps = 0, rules.steps[occasion, game.top]
    game.was_played = occasion != at.FIRST
    for step in range(game.steps):
        for part in range(3):
            game.program[step, part] = rules.program[occasion, game.top, step, part]


@jit
def _ask(game: Game, phase: int, seat: int) -> bool:
    game.phase, game.to_act = phase, seat
    return True


@jit
def _land(game: Game, rules: Rules, victim: int, count: int) -> None:
    if game.sizes[victim]:
        _take(game, rules, victim, game.stacked + count)
    game.stacked = 0
    game.next = _after(game, rules, victim) if rules.penalty_skips else victim


@jit
def _hit_target(game: Game, rules: Rules, target: int) -> None:
    """Carry out the step that asked for a player."""
    step = game.step - 1
    if game.program[step, 0] == at.SWAP:
        _swap(game, rules, game.turn, target)
        return
    _take(game, rules, target, game.program[step, 1])
    if game.program[step, 2]:
        game.next = _after(game, rules, target) if rules.penalty_skips else target


@jit
def _run(game: Game, rules: Rules, kind: int, first: int, second: int) -> bool:
    """Carry out one step. Return whether somebody is now asked."""
    if kind == at.SKIP:
        for _ in range(first):
            _skip_another(game, rules)
    elif kind == at.REVERSE:
        game.direction = -game.direction
        if first and rules.seats == 2:
            _skip_another(game, rules)
    elif kind == at.PENALTY:
        game.next = _next(game, rules)
        is_open = game.was_played and game.sizes[game.turn] > 0
        if is_open and (second >= 0 or rules.answers[game.top, game.color] != 0):
            game.penalty, game.if_wrong = first, second
            return _ask(game, at.CHALLENGE if second >= 0 else at.STACK, game.next)
        _land(game, rules, game.next, first)
    elif kind == at.AGAIN:
        game.next = game.turn
    elif kind == at.TAKE:
        _take(game, rules, game.turn, first)
    elif kind == at.GIVE_CARD:
        return game.sizes[game.turn] > 0 and _ask(game, at.GIVE, game.turn)
    elif kind == at.NAME_COLOR:
        return rules.colors > 0 and _ask(game, at.COLOR, _next(game, rules) if first else game.turn)
    elif kind == at.PASS_HANDS:
        seat = game.turn
        for _ in range(rules.seats - 1):
            seat = _after(game, rules, seat)
            _swap(game, rules, game.turn, seat)
    elif kind == at.TAKE_EACH or kind == at.DISCARD:
        _carry_out_verb(game, rules, kind, first, second)
    elif rules.seats > 2:  # the rest are for a chosen player
        return _ask(game, at.TARGET, game.turn)
    else:
        _hit_target(game, rules, 1 - game.turn)
    return False


@jit
def _settle(game: Game, rules: Rules) -> None:
    """Run the program until somebody is asked. At its end the round is over, or the turn passes."""
    while game.step < game.steps:
        step = game.step
        game.step += 1
        if _run(game, rules, game.program[step, 0], game.program[step, 1], game.program[step, 2]):
            return
    seat = game.turn
    for _ in range(rules.seats if game.steps else 1):  # only an effect can empty another hand
        if game.sizes[seat] == 0:
            game.phase, game.winner = at.OVER, seat
            return
        seat = _after(game, rules, seat)
    game.turn = _next(game, rules)
    game.next, game.stacked, game.step, game.steps = at.NOBODY, 0, 0, 0
    _ask(game, at.PLAY, game.turn)


@jit
def deal(game: Game, rules: Rules) -> None:
    for card in range(rules.cards):
        game.pile[card] = rules.deck[card]
    game.pile_size = game.unshuffled = rules.cards
    game.turn, game.next, game.direction, game.stacked = rules.dealer, at.NOBODY, 1, 0
    game.discards[:] = game.moves_made = 0
    seat = game.turn
    for _ in range(rules.seats):
        seat = _after(game, rules, seat)
        game.hands[seat][:] = 0
        game.held[seat] = game.sizes[seat] = 0
        _take(game, rules, seat, rules.hand_size)
    while True:
        game.top = _from_pile(game, rules)
        game.discards[game.top] += 1
        if game.pile_size == 0 or rules.fate[game.top] == at.STAY:
            break
    for face in range(rules.faces):
        if rules.fate[face] == at.BACK:
            _return_to_pile(game, face)
    game.color = rules.color_of[game.top]
    _load_program(game, rules, at.FIRST)
    _settle(game, rules)


# Moves


@jit
def playable(game: Game, rules: Rules) -> int:
    """The faces that the seat to act may play."""
    held: int = game.held[game.to_act]
    if game.phase == at.PLAY:
        return held & int(rules.matching[game.top, game.color])
    if game.phase == at.DRAWN:
        return int(_ONE << game.drawn & rules.matching[game.top, game.color])
    if game.phase == at.STACK or game.phase == at.CHALLENGE:
        return held & int(rules.answers[game.top, game.color])
    return 0


@jit
def may_pass(game: Game, rules: Rules) -> bool:
    """In phase ``drawn``. Nobody is forced to bluff."""
    if not rules.must_play or playable(game, rules) == 0:
        return True
    rest = game.held[game.to_act]
    if game.hands[game.to_act, game.drawn] == 1:
        rest &= ~(_ONE << game.drawn)
    return has(rules.challengeable, game.drawn) and rest & rules.bluffing[game.top, game.color] != 0


@jit
def _play(game: Game, rules: Rules, face: int, color: int) -> None:
    seat = game.to_act
    if game.phase == at.STACK or game.phase == at.CHALLENGE:
        game.stacked += game.penalty
        game.turn, game.next = seat, at.NOBODY
    _remove(game, seat, face)
    game.on_top, game.on_color = game.top, game.color
    game.was_bluff = game.held[seat] & rules.bluffing[game.top, game.color] != 0
    game.top = face
    game.discards[face] += 1
    game.color = rules.color_of[face] if color == at.NO_COLOR else color
    _load_program(game, rules, at.USUAL if game.sizes[seat] else at.LAST)


@jit
def _draw(game: Game, rules: Rules) -> bool:
    """Return whether the player is asked about the drawn card."""
    matching, game.drawn = rules.matching[game.top, game.color], -1
    while True:
        face = _from_pile(game, rules)
        if face < 0:
            break
        _add(game, game.turn, face)
        game.drawn = face
        if not rules.until_playable or has(matching, face):
            break
    if game.drawn < 0 or (rules.auto_passes and not has(matching, game.drawn)):
        return False
    return _ask(game, at.DRAWN, game.turn)


@jit
def _choose(game: Game, rules: Rules, value: int) -> None:
    if game.phase == at.COLOR:
        game.color = value
    elif game.phase == at.TARGET:
        _hit_target(game, rules, (game.to_act + value) % rules.seats)
    else:
        receiver = _next(game, rules)
        _remove(game, game.turn, value)
        _add(game, _after(game, rules, receiver) if receiver == game.turn else receiver, value)


@jit
def make(game: Game, rules: Rules, kind: int, first: int, second: int) -> None:
    """Make a legal move, and go on until somebody is asked or the round is over."""
    game.moves_made += 1
    if kind == at.PLAYS:
        _play(game, rules, first, second)
    elif kind == at.DRAWS:
        if _draw(game, rules):
            return
    elif kind == at.ACCEPTS:
        _land(game, rules, game.to_act, game.penalty)
    elif kind == at.CHALLENGES and game.was_bluff:
        _take(game, rules, game.turn, game.stacked + game.penalty)
        game.stacked = 0
    elif kind == at.CHALLENGES:
        _land(game, rules, game.to_act, game.if_wrong)
    elif kind == at.CHOOSES:
        _choose(game, rules, first)
    _settle(game, rules)
