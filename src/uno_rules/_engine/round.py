"""Dealing a round, going out of it, scoring it, and ending the game.

A round ends when somebody goes out, or when only one team is left in play. Where the rules play on
for places, going out only takes a seat out of play. That seat scores at once, as a winner would.
"""

from typing import ClassVar

import attrs

from .._model.actions import Deal, Move
from .._model.events import (
    CameBack,
    GameEnded,
    KnockedOut,
    RoundEnded,
    RoundStarted,
    SatOut,
    Scored,
    WentOut,
)
from .._rules.lookups import Lookups
from . import agenda, calls, notes, penalties, piles, plays, turn
from .decisions import Decision
from .state import AllFields, Draft, State, snapshot


def start_round(game: Draft, hand_sizes: dict[int, int]) -> None:
    """Deal so many cards to each of these seats, from the dealer's left, and turn up a card."""
    game.round += 1
    game.round_winner = None
    game.places = ()
    game.in_play = tuple(hand_sizes)
    notes.start_round(game)
    turn.start_round(game)
    agenda.show_phase(game, "play", game.dealer)
    game.events += (RoundStarted(game.round, game.dealer),)
    seat = game.dealer
    for _ in hand_sizes:
        seat = game.seat_after(seat)
        piles.take_cards(game, seat, hand_sizes[seat], "deal", dealt=True)
    _turn_up(game)
    if game.rules._hooks.round_started:
        game.rules._hooks.round_started(table=game.table)


def _turn_up(game: Draft) -> None:
    fates = game.rules._lookups.turn_up
    while not game.discard_pile or (game.draw_pile and fates[game.top.face] != "stay"):
        game.discard_pile = game.draw_pile[:1] + game.discard_pile
        game.draw_pile = game.draw_pile[1:]
        piles.report(game, "draw", "discard", (game.top,), "turn_up", public=True)
    if returned := [card for card in game.discard_pile[1:] if fates[card.face] == "back"]:
        piles.move(game, returned, "discard", "draw", "put_back")
        piles.shuffle_draw_pile(game)
    game.color = game.top.color
    agenda.schedule(game, game.rules._lookups.first_effects[game.top.face])


def knock_out(game: Draft, seat: int) -> None:
    if seat in game.in_play and not game.is_one_team(game.in_play):
        if game.rules._lookups.plays_on and game.round_winner is None:
            game._knocked_out = (seat, *game._knocked_out)
        game.events += (KnockedOut(seat),)
        piles.move(game, game.hands[seat], seat, "aside", "knock_out")
        game.in_play = game.opponents(seat)


def sit_out(game: Draft, seat: int) -> None:
    """As `Table.sit_out`."""
    if game.hands[seat]:
        raise ValueError(f"seat {seat} can't sit out while it holds cards; move them first")
    if seat in game.in_play and not game.is_one_team(game.in_play):
        game.events += (SatOut(seat),)
        game.in_play = game.opponents(seat)


def bring_back(game: Draft, seat: int) -> None:
    """As `Table.bring_back`."""
    if seat in game.contenders() and seat not in (*game.in_play, *game.places):
        game.events += (CameBack(seat),)
        game.in_play = tuple(sorted((*game.in_play, seat)))
        game._knocked_out = tuple([other for other in game._knocked_out if other != seat])


def score(game: Draft, seat: int, points: int) -> None:
    scores = [*game.scores]
    scores[seat] += points
    game.scores = tuple(scores)
    game.events += (Scored(seat, points, scores[seat], counts_rounds=game.rules.counts_rounds),)


def go_out(game: Draft, seat: int) -> None:
    """This seat has no cards left, and its last card has taken effect."""
    if game.rules._lookups.plays_on:
        _take_place(game, seat)
        game.in_play = game.opponents(seat)
    else:
        _end_round(game, (seat,), is_scored=False)


def end_with_last_team(game: Draft) -> None:
    """Only one team, or one player, is left in play."""
    last = turn.gone_out(game)
    if last is None:
        last = game.in_play[0]
    elif game.rules._lookups.plays_on:
        _take_place(game, last)
    knocked_out = [seat for seat in game._knocked_out if seat not in game.left]
    places = tuple(dict.fromkeys((*game.places, last, *knocked_out)))
    _end_round(game, places, is_scored=bool(game.places))


def _take_place(game: Draft, seat: int) -> None:
    game.places += (seat,)
    game.events += (WentOut(seat, len(game.places)),)
    _score_round(game, attrs.evolve(snapshot(game), round_winner=seat))


def _score_round(game: Draft, finished: State) -> None:
    for seat, points in game.rules._hooks.score_round(state=finished).items():
        if points:
            score(game, seat, points)


def _end_round(game: Draft, places: tuple[int, ...], *, is_scored: bool) -> None:
    game.places = places
    game.round_winner = winner = places[0]
    agenda.show_phase(game, "round_over", winner)
    partners = tuple([s for s in game.team_of(winner) if s != winner and s not in game.left])
    game.events += (RoundEnded(game.round, winner, partners=partners),)
    if game.rules._hooks.round_ended:
        game.rules._hooks.round_ended(table=game.table)
    _clear(game)
    if not is_scored:
        _score_round(game, snapshot(game))

    winners = _winners(game)
    if winners or game.rules.single_round:
        end_game(game, winners or _best_team(game))
    elif game.is_one_team(contenders := game.contenders()):
        end_game(game, contenders or _best_team(game))
    else:
        _ask_dealer(game, after=game.dealer)


def _winners(game: Draft) -> tuple[int, ...]:
    """In a game of several rounds, the best scores after the last. Else it is up to the rules."""
    rounds = game.rules.rounds
    if rounds is None or rounds == 1:
        return game.rules._hooks.winners(state=snapshot(game))
    if game.round < rounds:
        return ()
    scores = {seat: game.scores[seat] for seat in game.contenders()}
    best = (min if game.rules.low_score_wins else max)(scores.values(), default=0)
    leaders = {seat for seat, score in scores.items() if score == best}
    return tuple([seat for seat in scores if leaders.intersection(game.team_of(seat))])


def _best_team(game: Draft) -> tuple[int, ...]:
    """Those still seated of the team that has the best place."""
    best = next(seat for seat in game.places if seat not in game.left)
    return tuple([seat for seat in game.team_of(best) if seat not in game.left])


def ranks(finished: State) -> list[float]:
    """By seat, its place in a finished round, from 1.

    Partners share their places, and the seats without a place share those that are left.
    """
    seats = len(finished.players)
    rank: dict[int, float] = {}
    for seat in finished.places:
        team = finished.team_of(seat)
        rank |= dict.fromkeys(team, len(rank) + (len(team) + 1) / 2)
    rest = (len(rank) + 1 + seats) / 2
    return [rank.get(seat, rest) for seat in range(seats)]


def end_game(game: Draft, winners: tuple[int, ...]) -> None:
    _clear(game)
    game.winners = winners
    agenda.close(game, winners[0])
    game.events += (GameEnded(winners),)


def _clear(game: Draft) -> None:
    """Nothing of the last turn outlives the round."""
    agenda.cancel(game)
    turn.go_on_from(game, game.turn)
    calls.close_window(game)
    penalties.drop(game)
    plays.forget_card(game)
    game._barred = game._knocked_out = ()


@attrs.frozen
class AwaitDeal(Decision):
    """The finished round stays on the table until the next dealer deals."""

    phase: ClassVar[str] = "round_over"
    question: ClassVar[str] = "Deal the next round."

    def moves(self, game: AllFields, lookups: Lookups, seat: int) -> tuple[Move, ...]:
        return (Deal(seat),)

    def resolve(self, game: Draft, move: Move) -> None:
        seats = game.contenders()
        piles.gather(game)
        game.dealer = move.seat
        piles.shuffle_draw_pile(game)
        start_round(game, dict.fromkeys(seats, game.rules.hand_size))

    def stands(self, game: Draft) -> bool:
        return game.to_act not in game.left

    def abandoned(self, game: Draft, seat: int) -> None:
        _ask_dealer(game, after=seat)


def _ask_dealer(game: Draft, after: int) -> None:
    contenders = game.contenders()
    later = [seat for seat in contenders if seat > after]
    agenda.ask(game, AwaitDeal(), (later or contenders)[0])
