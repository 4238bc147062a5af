"""The answers that stand when no plugin has one.

They are registered last and marked ``trylast``, so every plugin's answer beats them, and a wrapper
sees them when no plugin has one.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._effects.base import Effect
from .._effects.penalties import Challengeable
from .._effects.prompts import NameColor
from .._effects.ready_made import DrawCard
from .._model.cards import Card
from .hooks import hookimpl

if TYPE_CHECKING:
    from .._engine.state import State

_default = hookimpl(trylast=True)


@_default
def uno_deck() -> list[Card]:
    return []


@_default
def uno_card_effects() -> list[Effect]:
    return []


@_default
def uno_names_color() -> bool:
    return True


@_default
def uno_matches(card: Card, color: str | None, shares_symbol: bool) -> bool:
    return color is None or card.color in (None, color) or shares_symbol


@_default
def uno_turn_up(card: Card, effects: Sequence[Effect]) -> str:
    can_be_challenged = any(isinstance(effect, Challengeable) for effect in effects)
    return "back" if card.color is None and can_be_challenged else "stay"


@_default
def uno_first_card(card: Card, effects: Sequence[Effect]) -> list[Effect]:
    if card.color is None:
        return [NameColor(by="next")]
    return [form for effect in effects for form in effect.when_turned_up()]


@_default
def uno_last_card(effects: Sequence[Effect]) -> list[Effect]:
    return [form for effect in effects for form in effect.when_last()]


@_default
def uno_draw_effects() -> list[Effect]:
    return [DrawCard()]


@_default
def uno_answers() -> bool:
    return False


@_default
def uno_allows_challenges() -> bool:
    return True


@_default
def uno_catch_penalty() -> int:
    return 2


@_default
def uno_is_bluff(hand: Sequence[Card], color: str | None) -> bool:
    return color is not None and any(card.color == color for card in hand)


@_default
def uno_blocks_penalty() -> bool:
    return False


@_default
def uno_take_count() -> int:
    return 1


@_default
def uno_kept_aside() -> list[Card]:
    return []


@_default
def uno_hand_points(state: State, seat: int) -> int:
    return sum(map(state.rules.points, state.hands[seat]))


@_default
def uno_score_round(state: State) -> dict[int, int]:
    assert state.round_winner is not None
    team = state.team_of(state.round_winner)
    points = sum(state.hand_points(seat) for seat in range(len(state.players)) if seat not in team)
    if state.rules.counts_rounds and not state.rules.single_round:
        points = int(state.places[0] == state.round_winner)
    return {seat: points for seat in team if seat not in state.left}


@_default
def uno_is_eliminated() -> bool:
    return False


@_default
def uno_winners(state: State) -> list[int]:
    if state.rules.single_round and state.rules.plays_on:
        return []  # the places decide, whatever the scores
    seats = state.contenders()
    best = max([state.rules.target_score, *(state.scores[seat] for seat in seats)])
    leaders = {seat for seat in seats if state.scores[seat] == best}
    return [seat for seat in seats if leaders.intersection(state.team_of(seat))]


@_default
def uno_penalty_skips() -> bool:
    return True


@_default
def uno_seats(players: tuple[int, int]) -> tuple[int, int]:
    return players


@_default
def uno_teams(count: int) -> list[list[int]]:
    return [[seat] for seat in range(count)]


@_default
def uno_plays_on() -> bool:
    return False


@_default
def uno_says_uno() -> bool:
    return False


@_default
def uno_sees_hand() -> bool:
    return False
