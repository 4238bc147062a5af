"""Dealing a round, and scoring it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

import attrs

from .._values.actions import Deal, Move
from .._values.events import GameEnded, Place, RoundEnded, RoundStarted
from .._values.seats import is_seat
from .._values.state import State
from .effect import Decision
from .manager import is_points
from .table import Table, snapshot


def start_round(table: Table, seats: tuple[int, ...], *, shuffle: bool = True) -> None:
    """Deal to these seats from a full draw pile, and turn up a card."""
    rules = table.rules
    table.round += 1
    table.in_play, table.turn = seats, table.dealer
    table.direction, table.round_winner = 1, None
    table._memory = tuple([note for note in table._memory if note.value.lasts == "game"])
    table.events += (RoundStarted(table.round, table.dealer),)
    if shuffle:
        table.draw_pile = table.shuffled(table.draw_pile)
    seat = table.dealer
    for _ in seats:
        seat = table.seat_after(seat)
        table._take(seat, rules.hand_size, "deal", dealt=True)
    _turn_up(table)
    if "uno_round_started" in rules._live:
        rules._manager.call("uno_round_started", table=table)


def _turn_up(table: Table) -> None:
    rules = table.rules
    while not table.discard_pile or (table.draw_pile and rules._turn_up[table.top.face] != "stay"):
        table.discard_pile = table.draw_pile[:1] + table.discard_pile
        table.draw_pile = table.draw_pile[1:]
        table._report("draw", "discard", (table.top.face,), "turn_up", public=True)
    if returned := [card for card in table.discard_pile[1:] if rules._turn_up[card.face] == "back"]:
        table.move(returned, "discard", "draw", "put_back")
        table.draw_pile = table.shuffled(table.draw_pile)
    table.color = table.top.color
    table._agenda = rules._first_effects[table.top.face]


def end_round(table: Table, winner: int) -> None:
    rules, players = table.rules, table.players
    table.phase, table.round_winner, table.to_act = "round_over", winner, winner
    table.events += (RoundEnded(table.round, winner),)
    if "uno_round_ended" in rules._live:
        rules._manager.call("uno_round_ended", table=table)
    _clear(table)

    def are_gains(gains: object) -> bool:
        return isinstance(gains, Mapping) and all(is_seat(s, players) and is_points(p) for s, p in gains.items())

    def are_seats(winners: object) -> bool:
        return isinstance(winners, list | tuple) and all(is_seat(seat, players) for seat in winners)

    gains = rules._manager.ask("uno_score_round", "{seat: whole points}", are_gains, state=snapshot(table))
    for seat in sorted(gains):
        if gains[seat]:
            table.score(seat, gains[seat])
    scored = snapshot(table)
    winners = rules._manager.ask("uno_winners", "a list of seats", are_seats, state=scored)
    contenders = scored.contenders()
    if winners or rules.single_round:
        end_game(table, tuple(sorted(set(winners))) or (winner,))
    elif len(contenders) < 2:
        end_game(table, contenders or (winner,))
    else:
        _ask_dealer(table, after=table.dealer)


def end_game(table: Table, winners: tuple[int, ...]) -> None:
    _clear(table)
    table.phase, table.winners, table.to_act = "game_over", winners, winners[0]
    table.decision += 1
    table.events += (GameEnded(winners),)


def _clear(table: Table) -> None:
    table.cancel_pending()
    table._next = table._played_on = None
    table.catchable = table._barred = ()
    table._stacked, table._call = 0, "none"


@attrs.frozen
class AwaitDeal(Decision):
    """The finished round stays on the table until the next dealer deals."""

    phase: ClassVar[str] = "round_over"
    question: ClassVar[str] = "Deal the next round."

    def _moves(self, state: State, seat: int) -> tuple[Move, ...]:
        return (Deal(seat),)

    def _resolve(self, table: Table, move: Move) -> None:
        seats = table.contenders()
        places: list[Place] = [*range(len(table.hands)), "discard", "aside"]
        for place in places:
            table._report(place, "draw", table.rules.sorted(table._cards_at(place)), "gather")
        table.hands = ((),) * len(table.hands)
        table.draw_pile, table.discard_pile, table.aside, table.side = table.rules.deck, (), (), 0
        table.dealer = move.seat
        start_round(table, seats)

    def _stands(self, table: Table) -> bool:
        return table.to_act not in table.left

    def abandoned(self, table: Table, seat: int) -> None:
        _ask_dealer(table, after=seat)


def _ask_dealer(table: Table, after: int) -> None:
    contenders = table.contenders()
    table._ask(AwaitDeal(), next((seat for seat in contenders if seat > after), contenders[0]))
