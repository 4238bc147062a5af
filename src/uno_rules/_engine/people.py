"""People who come and go."""

from __future__ import annotations

from .._values.errors import IllegalActionError, show
from .._values.events import PlayerJoined, PlayerLeft
from .._values.limits import MAX_SEATS
from .._values.names import folded, why_not_a_name
from .legality import check_seat
from .round import end_game
from .setup import can_deal
from .table import Table
from .turn import Turn


def leave(table: Table, seat: int) -> None:
    if check_seat(table, seat) in table.left:
        raise IllegalActionError("already_left", f"{table.players[seat]} has already left the table.")
    if table.round_winner is None:
        table._barred += (seat,)
        if table.next_player == seat:
            _keep_target(table)
    table.events += (PlayerLeft(seat),)
    if table.hands[seat]:
        table.move(table.hands[seat], seat, "draw", "leave")
        table.draw_pile = table.shuffled(table.draw_pile)
    table.left = tuple(sorted((*table.left, seat)))
    table.in_play = table.opponents(seat)
    contenders = table.contenders()
    if len(contenders) < 2:
        end_game(table, contenders or table.in_play[:1] or (seat,))


def join(table: Table, name: str) -> None:
    seat = _seat_for(table, name)
    if table.round_winner is None:
        _keep_target(table)
    if seat == len(table.players):
        table.players, table.hands, table.scores = (*table.players, str(name)), (*table.hands, ()), (*table.scores, 0)
    table.left = tuple([other for other in table.left if other != seat])
    table.events += (PlayerJoined(seat),)
    if table.round_winner is None and seat in table.contenders():
        table.in_play = tuple(sorted((*table.in_play, seat)))
        table._take(seat, table.rules.hand_size, "deal", dealt=True)
    if "uno_player_joined" in table.rules._live:
        table.rules._manager.call("uno_player_joined", table=table, seat=seat)


def _keep_target(table: Table) -> None:
    """While a card is taking effect, its "next player" stays who it was."""
    if not isinstance(table._pending, Turn):
        table._next = table.next_player


def _seat_for(table: Table, name: str) -> int:
    if why := why_not_a_name(name):
        raise IllegalActionError("invalid_name", why)
    rules, names = table.rules, [folded(player) for player in table.players]
    seat = [*names, folded(name)].index(folded(name))
    seated = len(names) - len(table.left)
    if seat < len(names) and seat not in table.left:
        raise IllegalActionError("name_in_use", f"The name {show(name)} is in use. Choose another.")
    if seat in table._barred:
        raise IllegalActionError("rejoin_too_soon", f"{table.players[seat]} can come back when this round is over.")
    if seated >= rules.players[1]:
        raise IllegalActionError("table_full", f"The table is full: {rules.variant} seats {rules.players[1]}.")
    if seat >= MAX_SEATS:
        raise IllegalActionError("table_full", f"A game has at most {MAX_SEATS} seats, leavers included.")
    spare = len(table.draw_pile) + len(table.discard_pile) - 1 + len(table._split_aside()[1])
    if not can_deal(rules, seated + 1) or (table.round_winner is None and spare < rules.hand_size):
        raise IllegalActionError("too_few_cards", f"There are too few cards to deal {rules.hand_size} more.")
    return seat
