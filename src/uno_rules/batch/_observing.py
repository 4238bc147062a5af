"""A game as a learner sees it: the rows of the observation and of the mask."""

from __future__ import annotations

from typing import Any

import numpy as np

from . import _layout as at
from ._jit import Game, Rules, jit, lowest
from ._kernel import cards_after, has, may_pass, playable


@jit
def observe(game: Game, rules: Rules, me: int, values: Any) -> None:
    """Write the same numbers as `Encoding.observation`."""
    faces = rules.faces
    for index in range(len(values)):
        values[index] = 0
    _show_hand(game, rules, me, values, 0)
    for face in range(np.uint64(faces)):  # Numba needn't check an unsigned index for a sign.
        count = np.float32(game.discards[face])
        values[np.uint64(faces) + np.uint64(face)] = count / (count + np.float32(1))
    values[2 * faces + game.top] = 1
    if game.phase == at.DRAWN and me == game.to_act:
        values[3 * faces + game.drawn] = 1
    if game.color != at.NO_COLOR:
        values[rules.color_at + game.color] = 1
    values[rules.phase_at[game.phase]] = 1

    values[rules.table_at] = game.direction
    if game.phase == at.STACK or game.phase == at.CHALLENGE:
        values[rules.table_at + 2] = min((game.stacked + game.penalty) / rules.cards, 1)
    elif game.stacked:
        values[rules.table_at + 2] = min(game.stacked / rules.cards, 1)
    values[rules.table_at + 3] = game.pile_size / rules.cards
    seat = me
    for offset in range(rules.seats):
        start = rules.seats_at + 6 * offset
        values[start] = game.sizes[seat] / rules.cards
        values[start + 2] = 1
        values[start + 3] = seat == game.to_act
        values[start + 4] = seat == game.turn
        if rules.team[seat] == rules.team[me]:
            values[rules.partners_at + offset] = 1
            if offset and rules.sees_partners:
                values[rules.is_open_at + offset - 1] = 1
                hands_at = rules.is_open_at + rules.seats - 1
                _show_hand(game, rules, seat, values, hands_at + (offset - 1) * faces)
        seat = seat + 1 if seat + 1 < rules.seats else 0

    if game.phase == at.CHALLENGE:
        values[rules.played_on_at + game.on_top] = 1
        if game.on_color != at.NO_COLOR:
            values[rules.played_on_at + faces + game.on_color] = 1


@jit
def _show_hand(game: Game, rules: Rules, seat: int, values: Any, start: int) -> None:
    held = game.held[seat]
    while held:
        face = lowest(held)
        held &= held - 1
        values[start + face] = rules.shares[game.hands[seat, face]]


@jit
def _allow(mask: Any, bits: Any, action: int) -> None:
    mask[action] = 1
    bits[action >> 3] |= 1 << (action & 7)


@jit
def fill_mask(game: Game, rules: Rules, mask: Any, bits: Any) -> None:
    """Write the mask twice: for the learner, and packed, to check the next action against."""
    for index in range(len(mask)):
        mask[index] = 0
    for index in range(len(bits)):
        bits[index] = 0
    if game.phase == at.OVER:
        return
    faces = rest = playable(game, rules)
    while rest:
        face = lowest(rest)
        rest &= rest - 1
        is_naming = has(rules.naming, face)
        for color in range(rules.colors if is_naming else 1):
            says_uno = game.sizes[game.to_act] == 2
            if has(rules.shedding, face) and not says_uno:
                in_force = color if is_naming else rules.color_of[face]
                says_uno = cards_after(game, rules, face, in_force) == 1
            says_uno = says_uno and not rules.uno_is_said
            _allow(mask, bits, rules.first_play[face] + 2 * color + says_uno)

    # The numbers of pass, accept and challenge follow that of draw.
    draw, choices = rules.first_verb, rules.first_choice
    if game.phase == at.PLAY:
        if not (faces and rules.draws_only_if_stuck):
            _allow(mask, bits, draw)
    elif game.phase == at.DRAWN:
        if may_pass(game, rules):
            _allow(mask, bits, draw + 1)
    elif game.phase == at.STACK or game.phase == at.CHALLENGE:
        for verb in range(2, 4 if game.phase == at.CHALLENGE else 3):
            _allow(mask, bits, draw + verb)
    elif game.phase == at.COLOR:
        for color in range(rules.colors):
            _allow(mask, bits, choices + color)
    elif game.phase == at.GIVE:
        for face in range(rules.faces):
            if has(game.held[game.to_act], face):
                _allow(mask, bits, choices + rules.colors + face)
    else:
        for offset in range(1, rules.seats):
            _allow(mask, bits, choices + rules.colors + rules.faces + offset)
