"""The hooks that a plugin can implement. Plugins need only `uno_rules.hookimpl` from here.

An implementation takes any of a hook's arguments, by name, and returns ``None`` to leave the
question to the plugins before it. A specification's body is the answer if none of them has one.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, TypeVar

import pluggy

from ._effects.answers import Answer
from ._effects.base import Effect, Offer
from ._effects.penalties import Challengeable, Penalty
from ._effects.prompts import NameColor
from ._effects.ready_made import DrawCard
from ._effects.specs import CardSpec
from ._model.actions import Move
from ._model.cards import Card
from ._model.events import Place, Say
from ._model.info import Info, Options
from ._model.memory import Memory

if TYPE_CHECKING:
    from ._engine.state import State
    from ._engine.table import Table
    from ._engine.views import View
    from ._rules.rules import Rules

PROJECT = "uno_rules"

#: The decorator for a plugin's hooks: ``@hookimpl``, or ``@hookimpl(wrapper=True)``.
hookimpl = pluggy.HookimplMarker(PROJECT)
_every = pluggy.HookspecMarker(PROJECT)
_latest = _every(firstresult=True)

_F = TypeVar("_F", bound=Callable[..., object])


def _latest_or_default(spec: _F) -> _F:
    """Make the specification its own last implementation, so that wrappers see its answer too."""
    return _latest(hookimpl(trylast=True)(spec))


@_latest
def uno_info() -> Info | None:
    """Describe the plugin.

    Without this hook it is a house rule, named after its module or class.
    """


@_every
def uno_cards(options: Options, deck: Sequence[Card]) -> Sequence[CardSpec] | None:
    """Add, change or remove kinds of card, with one `CardSpec` for each.

    ``deck`` is the deck before this plugin's changes. The declarations count as this plugin's
    answers to the other hooks about cards, and its own answers to those hooks come first.
    """


@_latest_or_default
def uno_deck(options: Options) -> Sequence[Card] | None:
    """List every card, each copy included. An edition without a base must answer.

    The deck's order sorts hands and legal actions, and its colours are those that can be named.
    Either every card has a back or none has.
    """
    return []


@_latest_or_default
def uno_card_effects(
    card: Card, options: Options, symbols: Sequence[str]
) -> Sequence[Effect] | None:
    """Say what happens, in order, when this face is played.

    By default a number does nothing, and any other kind has its printed meaning from the built-in
    editions. A kind that nobody explains is a `SetupError`. Return ``[]`` if it does nothing.


    ``symbols`` has its kind, and the kinds that it matches as.
    """
    return []


@_latest
def uno_card_points(card: Card, options: Options) -> int | None:
    """Say what this face counts in a hand at the end of a round.

    By default a number counts its value, and any other kind what the built-in editions give it.
    """


@_latest_or_default
def uno_names_color(card: Card, options: Options) -> bool | None:
    """Say whether this wild's player names a colour in the `Play`.

    By default yes, if the deck has any.

    After a wild that names none there is no colour in force, until an effect sets one.
    """
    return True


@_latest_or_default
def uno_matches(
    card: Card, top: Card, color: str | None, options: Options, shares_symbol: bool
) -> bool | None:
    """Say whether ``card`` goes on ``top`` while ``color`` is in force.

    By default a wild does, and so does a card of that colour or one that shares a symbol with the
    top card, which is usually its kind. With no colour in force, any card does. The answers are
    kept, so they can't depend on the seat or on memory; to allow a card only sometimes, offer it
    from `uno_extra_moves`.
    """
    return color is None or card.color in (None, color) or shares_symbol


@_latest_or_default
def uno_turn_up(
    card: Card, effects: Sequence[Effect], options: Options, number: int | None
) -> Literal["stay", "bury", "back"] | None:
    """Say what becomes of this face when it is turned up to start a round.

    It can ``"stay"``, or another card is turned: ``"bury"`` leaves this one beneath it, and
    ``"back"`` shuffles this one into the draw pile. By default a wild that can be challenged goes
    back, and any other card stays. The draw pile's last card always stays.
    """
    can_be_challenged = any(isinstance(effect, Challengeable) for effect in effects)
    return "back" if card.color is None and can_be_challenged else "stay"


@_latest_or_default
def uno_first_card(
    card: Card, effects: Sequence[Effect], options: Options
) -> Sequence[Effect] | None:
    """Say what this face does when it stays as the turned-up card, with the dealer as its player.

    ``effects`` are its usual ones. By default a coloured card has each one's
    `Effect.when_turned_up`, and a wild only has its colour named by the first player.
    """
    if card.color is None:
        return [NameColor(by="next")]
    return [form for effect in effects for form in effect.when_turned_up()]


@_latest_or_default
def uno_last_card(
    card: Card, effects: Sequence[Effect], options: Options
) -> Sequence[Effect] | None:
    """Say what this face does as its player's last card.

    ``effects`` are its usual ones. By default it has each one's `Effect.when_last`. Whoever has an
    empty hand afterwards wins the round.
    """
    return [form for effect in effects for form in effect.when_last()]


@_latest_or_default
def uno_draw_effects(options: Options) -> Sequence[Effect] | None:
    """Say what the move `Draw` does.

    By default, ``[DrawCard()]``. Penalties don't pass through here.

    The house rules on drawing change the `DrawCard` in this list, and refuse a list without one. To
    offer something else first, wrap the hook and return ``[YourPrompt(), *(yield)]``; an answer
    that replaces the usual draw calls `Table.cancel_pending`.
    """
    return [DrawCard()]


@_latest_or_default
def uno_answers(
    card: Card, top: Card, rules: Rules, color: str | None, penalty: Penalty
) -> bool | None:
    """Say whether ``card`` may be played, with its usual effects, against a penalty. By default no.

    ``top`` is the last penalty card, ``penalty`` is what it imposed, and ``color`` is the colour in
    force. If any face may answer, the victim is always asked, in phase ``stack``. The answer's own
    penalty hands the sum on, and an answer without one ends it.
    """
    return False


@_latest
def uno_why_no_answer(
    card: Card, top: Card, rules: Rules, color: str | None, penalty: Penalty
) -> str | None:
    """Give the rule that keeps ``card`` from answering a penalty, as a sentence for the player.

    It is asked, with the arguments of `uno_answers`, only about a card that is refused.
    """


@_latest
def uno_card_answer(card: Card, options: Options) -> Answer | None:
    """Give this face an `Answer`: other effects, for when it is played against a penalty.

    By default it has none. This is the way to block a penalty or to send it on.
    """


@_latest_or_default
def uno_penalty_skips(options: Options) -> bool | None:
    """Say whether the victim of a penalty also misses their turn. By default, yes."""
    return True


@_latest_or_default
def uno_seats(players: tuple[int, int], options: Options) -> tuple[int, int] | None:
    """Say how few and how many players there can be. By default, ``players``, from the `Info`."""
    return players


@_latest_or_default
def uno_teams(count: int, options: Options) -> Sequence[Sequence[int]] | None:
    """Divide ``count`` seats into two or more teams. By default each seat is a team by itself.

    Partners score and win together, and a round ends when one team is left in play. Raise a
    `SetupError` for a count that can't be divided. That also keeps a newcomer from joining.
    """
    return [[seat] for seat in range(count)]


@_latest_or_default
def uno_plays_on(options: Options) -> bool | None:
    """Say whether the others play on when somebody goes out. By default, no.

    If so, whoever goes out takes the next of ``state.places`` and leaves ``state.in_play``.
    `uno_score_round` is then asked at once, with that seat as the ``round_winner``.
    """
    return False


@_latest_or_default
def uno_allows_challenges(options: Options) -> bool | None:
    """Say whether a `Challengeable` can be challenged; if not, it is a plain penalty.

    By default, yes.
    """
    return True


@_latest_or_default
def uno_catch_penalty(options: Options) -> int | None:
    """Say how many cards a player takes when caught without saying UNO. By default, 2."""
    return 2


@_every
def uno_numbered_memory(options: Options) -> Mapping[type[Memory], int] | None:
    """Offer memory to learning agents, as ``{a subclass of Memory: how many numbers it gives}``.

    Give each class a method ``numbers(self)`` that returns that many, each from -1 to 1. They
    become a part of the observations, for the agents that may see the memory.
    """


@_every
def uno_plain_hooks(options: Options) -> Sequence[str] | None:
    """Promise that some of this plugin's hooks do just one plain thing, and no more.

    The compiled batch can't call a hook during play, but it can do these by itself:

    - ``"says_uno_always"``, for `uno_says_uno`.
    - ``"forbids_needless_draws"``, for `uno_forbids`: a `Draw` by a seat that could play.
    - ``"forbids_calls_and_catches"``, for the same hook: some or all of those.
    - ``"shows_partners"`` or ``"shows_nobody"``, for `uno_sees_hand`.
    """


@_every
def uno_help(say: Say, rules: Rules) -> Mapping[str, str] | None:
    """Teach this plugin's rules on the help screen, as ``{topic: a few sentences}``.

    Put each text through ``say``. It replaces an earlier text on the same topic, and an empty one
    removes that. The library's topics are ``turn``, ``draw``, ``uno``, ``challenge``, ``bluff``,
    ``scoring`` and ``hand_points``. The text on bluffs is shown only if a card can be challenged,
    and that on a hand's points only if the scoring counts them. What a card does belongs in that
    card's own help. Another plugin may have removed your cards, so look at ``rules.kinds``.
    """


@_every
def uno_check_rules(rules: Rules) -> None:
    """Look at the finished rule set, and raise `SetupError` if this plugin makes no sense in it."""


@_latest_or_default
def uno_is_bluff(hand: Sequence[Card], top: Card, color: str | None, rules: Rules) -> bool | None:
    """Judge a challenged card by the faces its player kept, and by what it was played on.

    By default it is a bluff if the hand held a card of the colour in force.
    """
    return color is not None and any(card.color == color for card in hand)


@_latest_or_default
def uno_blocks_penalty(table: Table, seat: int, count: int) -> bool | None:
    """Say whether a seat is spared the `Penalty` or `TargetedPenalty` that is about to land.

    By default, no.

    ``count`` includes any stack. A seat that is spared takes nothing and misses no turn. Use up a
    shield here, or send the cards elsewhere with `Table.take`. Being caught without UNO doesn't
    pass through here.
    """
    return False


@_latest_or_default
def uno_take_count(table: Table, seat: int) -> int | None:
    """Say how many cards come for one unit of `Table.take`, and so of any penalty.

    By default, 1.
    """
    return 1


@_every
def uno_card_received(
    table: Table, seat: int, cards: Sequence[Card], source: Place, reason: str
) -> None:
    """React after a seat takes one card from the pile or is handed cards.

    ``cards`` are those that came, and ``source`` and ``reason`` are as in their `CardsMoved`. The
    deal of a round and an exchange of whole hands don't count.
    """


@_every
def uno_extra_moves(state: State, seat: int) -> Sequence[Offer] | None:
    """Offer moves beyond the usual ones to a seat in play, in or out of turn.

    They must depend only on what that seat may know. An offered card counts as playable for the
    draw rules too, which ask in phase ``drawn``. Don't call `State.can_play` here, since that
    asks this hook; call `State.matches`.
    """


@_every
def uno_advise(view: View) -> Sequence[Move] | None:
    """Tell bots what your moves are for, by listing the moves that this seat should prefer.

    Every built-in bot makes the first of them that is legal, in or out of turn, after saying UNO if
    it must. If none is legal, it decides for itself. People and timeouts are not bound.
    """


@_latest
def uno_forbids(state: State, move: Move) -> str | None:
    """Forbid a move that would be legal, by returning the reason as a sentence for the player.

    The move is then not listed, and `step` refuses it with the code ``forbidden``. A forbidden
    card counts as unplayable for every other rule. Leave the seat to act at least one move, and
    look only at what the mover may know. You may call `State.can_play` for any move but a `Play`.
    """


@_latest_or_default
def uno_says_uno(state: State, seat: int) -> bool | None:
    """Say whether UNO is said for this seat, whatever its play says. By default, no.

    It is asked before the seat plays, and when the seat is handed a single card.
    """
    return False


@_latest_or_default
def uno_sees_hand(state: State, viewer: int | None, seat: int) -> bool | None:
    """Say whether ``viewer`` sees the hand of another ``seat``, in ``view.hands``. By default, no.

    A spectator is ``None``, and sees a hand only if every player does too. The answer must depend
    on public facts only.
    """
    return False


@_every
def uno_move_made(table: Table, move: Move) -> None:
    """React to a player's move, including one that a `Timeout` made for them.

    After a `Play`, the card is on the pile and its effects have yet to run. ``table.phase`` and
    ``table.to_act`` are still those of the decision during which the move was made.
    """


@_every
def uno_round_started(table: Table) -> None:
    """React once the hands are dealt and a card is turned up, before that card takes effect.

    ``table.phase`` is ``play``. The dealer counts as that card's player, so ``table.turn`` and
    ``table.to_act`` are the dealer.
    """


@_every
def uno_turn_started(table: Table) -> None:
    """React when the turn comes to ``table.turn``, before they are asked to play or draw.

    ``table.phase`` is already ``play``, and ``table.to_act`` is that seat. It is not called for
    someone who jumps in or answers a penalty. Use `uno_move_made` to see those plays too.
    """


@_every
def uno_turn_ending(table: Table) -> None:
    """React when the effects of a move have run out, before anyone goes out or the turn passes.

    If you add effects, it is called again after them. So look at the table, and add only what is
    still to be done. It is also called after the turned-up card.
    """


@_every
def uno_player_joined(table: Table, seat: int) -> None:
    """React when someone joins or comes back, after any hand is dealt to them."""


@_latest_or_default
def uno_kept_aside(state: State) -> Sequence[Card] | None:
    """Say which of the cards in ``state.aside`` stay there at a reshuffle. By default, none.

    With a `Memory` that lists them, this gives a plugin a pile of its own until the next deal.
    `~uno_rules.bots.sample_state` asks too, with the memory that its view has.
    """
    return []


@_every
def uno_round_ended(table: Table) -> None:
    """React once ``table.round_winner`` is known, before the round is scored.

    Remember, score and emit here. Effects that it adds are not run.
    """


@_latest_or_default
def uno_hand_points(state: State, seat: int) -> int | None:
    """Say what a seat's hand counts at the end of a round. By default, the points of its cards."""
    return sum(map(state.rules.points, state.hands[seat]))


@_latest_or_default
def uno_score_round(state: State) -> Mapping[int, int] | None:
    """Given the finished round, not yet scored, say what each seat gains.

    By default the round's winner, and each partner who is still seated, gains the
    `State.hand_points` of every seat of the other teams. If no card has points, they gain 1, so
    that the scores count the rounds won.
    """
    assert state.round_winner is not None
    team = state.team_of(state.round_winner)
    points = sum(state.hand_points(seat) for seat in range(len(state.players)) if seat not in team)
    if state.rules.counts_rounds and not state.rules.single_round:
        points = int(state.places[0] == state.round_winner)
    return {seat: points for seat in team if seat not in state.left}


@_latest_or_default
def uno_is_eliminated(state: State, seat: int) -> bool | None:
    """Say whether a seat is dealt in no more.

    By default, no. When one contender is left, they win.
    """
    return False


@_latest_or_default
def uno_winners(state: State) -> Sequence[int] | None:
    """Given the scored round, say who has won the game; an empty list plays on.

    By default the contenders with the highest score win with their partners, once that score
    reaches the target.
    """
    if state.rules.single_round and state.rules.plays_on:
        return []  # the places decide, whatever the scores
    seats = state.contenders()
    best = max([state.rules.target_score, *(state.scores[seat] for seat in seats)])
    leaders = {seat for seat in seats if state.scores[seat] == best}
    return [seat for seat in seats if leaders.intersection(state.team_of(seat))]


#: Every specification above, by name.
SPECS = {name: spec for name, spec in dict(globals()).items() if name.startswith("uno_")}
