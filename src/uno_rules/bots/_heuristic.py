"""A bot with a few rules of thumb. It judges a card by its effects and points, not by its name."""

import random

from .._effects.ready_made import PassHands
from .._engine.views import View, checked_view, poll_in
from .._model.actions import Accept, CallUno, Catch, Challenge, Choose, Draw, Move, Pass, Play
from .._model.cards import Card
from .._model.errors import SetupError, show
from .._model.events import CardsMoved, TurnPassed
from .._model.limits import MAX_DECK
from ._advice import advised
from ._knowledge import Facts, knowledge_of
from ._random import check_rng, moves_of

NEARLY_OUT = 2
# A right challenge gains far more than a wrong one costs, so modest odds are enough.
_WOULD_BLUFF = 0.5
_WORTH_A_CHALLENGE = 0.35


def heuristic_bot(view: View, rng: random.Random) -> Move:
    """Play by rules of thumb.

    It says UNO, catches, keeps its wilds for the end, leaves a colour that is running out, and
    challenges a likely bluff.
    """
    moves = moves_of(view, rng)
    if advice := advised(view):
        return advice
    if view.catchable and (urgent := call_or_catch(view)):
        return urgent
    by_class: dict[type, Move] = {type(move): move for move in moves}
    plays = [move for move in moves if type(move) is Play]
    if view.advice:
        plays = [play for play in plays if play.card in view.advice]
    if is_running_dry(view):
        plays = _letting_the_piles_grow(view, plays)
    if plays:
        best = _best(view, plays)
        instead = by_class.get(Pass) or by_class.get(Draw)
        return instead if instead and _is_worth_keeping(view, best) else best
    if Challenge in by_class and _suspects_a_bluff(view):
        return by_class[Challenge]
    if Choose in by_class:
        choices = [move for move in moves if type(move) is Choose]
        choices = [move for move in choices if move.choice in view.advice] or choices
        return max(choices, key=lambda move: (_appeal(view, move), rng.random()))
    return by_class.get(Accept, moves[0])


def react(view: View, rng: random.Random, *, alertness: float = 1.0) -> Move | None:
    """Return a bot's move out of turn: a late UNO, a catch, a jump-in, or its try in a `Race`.

    Often it is ``None``. Ask each bot after each step. It never makes a catch that would be
    punished. It always follows `uno_advise`, unless its alertness is 0.

    :param alertness: The chance, from 0 to 1, that the bot notices. At 0 it never reacts. Each
        `level` has its own. A level's bot notices by itself when it is to act, so don't ask it
        here then.
    :raises SetupError: If an argument is of the wrong kind, or the alertness is out of range.
    """
    check_rng(rng)
    checked_view(view)
    check_alertness(alertness)
    if alertness and (advice := advised(view)):
        return advice
    move = call_or_catch(view)
    if move is None and view.seat != view.to_act and view.plays:
        move = _best(view, [play for plays in view.plays.values() for play in plays])
    if move is None and view.seat != view.to_act:
        move = _race(view, rng)
    return move if move and rng.random() < alertness else None


def _race(view: View, rng: random.Random) -> Move | None:
    poll = poll_in(view)
    return heuristic_bot(view, rng) if poll and poll.is_race and view.seat in poll.awaited else None


def check_alertness(alertness: float) -> None:
    if type(alertness) not in (int, float) or not 0 <= alertness <= 1:
        raise SetupError(f"alertness must be a number from 0 to 1, not {show(alertness)}.")


def call_or_catch(view: View) -> Move | None:
    """A rule may also list calls and catches that gain nothing, or that are punished."""
    moves = view.legal_actions
    calls: list[Move] = [m for m in moves if isinstance(m, CallUno) and m.seat in view.catchable]
    catches = [m for m in moves if isinstance(m, Catch) and m.target in view.catchable]
    return (calls or catches or [None])[-1]


def is_running_dry(view: View) -> bool:
    """Whether the hand is as large as both piles together.

    Drawing then costs little or nothing, and a card that is played comes straight back.
    """
    return len(view.hand) >= view.draw_pile_size + len(view.discard_pile)


def _letting_the_piles_grow(view: View, plays: list[Play]) -> list[Play]:
    """The plays to choose from while the piles are running dry.

    Whoever takes a penalty now draws the very cards that made it, and can play them again. So a
    round in which everyone keeps playing penalties never ends.
    """
    facts = knowledge_of(view.rules).facts
    others = [p for p in plays if not (facts[p.card].piles_on or facts[p.card].cards_imposed)]
    return others if others or view.penalty else plays


def opponents(view: View) -> list[int]:
    """In the order of play."""
    me = view.seat or 0
    return [seat for seat in view.seats_from(me) if seat != me]


def _colors_held(view: View) -> dict[str | None, int]:
    held: dict[str | None, int] = {}
    for card in view.hand:
        held[card.color] = held.get(card.color, 0) + 1
    return held


def _without(hand: tuple[Card, ...], card: Card) -> list[Card]:
    rest = [*hand]
    rest.remove(card)
    return rest


def _best(view: View, plays: list[Play]) -> Play:
    """Of equals it is the first, which says UNO."""
    if len(plays) == 1:
        return plays[0]
    facts, held = knowledge_of(view.rules).facts, _colors_held(view)
    discarded = [card.color for card in view.discard_pile]

    def worth(play: Play) -> float:
        about = facts[play.card]
        value = _color_worth(view, play, held, discarded) + about.points / 1000
        return value + _effects_worth(view, play, about) if about.effects else value

    return max(plays, key=worth)


def _color_worth(
    view: View, play: Play, held: dict[str | None, int], discarded: list[str | None]
) -> float:
    """Leave a colour that the opponent may lack, and keep the hand able to follow."""
    card, color = play.card, play.color or play.card.color
    worth = 0.0 if card.color else -10.0
    if play.color:
        longest = max([count for other, count in held.items() if other], default=0)
        worth += 3 * (held.get(color, 0) - longest)
    if color:
        worth += 0.3 * discarded.count(color)
        if color == view.color and _someone_drew(view):
            worth += 1.5
        for other in view.hand:
            if other.kind == card.kind and other.color != card.color:
                return worth - 3  # the card is a bridge to another colour
    return worth


def _effects_worth(view: View, play: Play, facts: Facts) -> float:
    rules, card, rest = view.rules, play.card, _without(view.hand, play.card)
    imposed = facts.cards_imposed + facts.colors_imposed * len(view.colors)
    worth = 4.0 * imposed if view.hand_sizes[opponents(view)[0]] == 1 else 0.0
    if moves_again(view, play):
        plain = [other for other in rest if other.color or not view.colors]
        follows = not rules._lookups.matching[card, play.color or card.color].isdisjoint(plain)
        worth += (1.5 if follows else -1) + 3 * (len(plain) < 2)
    if facts.can_be_challenged and rules.is_bluff(rest, view.top, view.color):
        worth -= imposed / 2
    return worth + 3 * shed_by(view, play) + 3 * gain_by_trading(view, play)


def moves_again(view: View, play: Play) -> bool:
    facts, others = knowledge_of(view.rules).facts[play.card], len(opponents(view))
    skips_everyone = facts.repeats_between_two if others == 1 else facts.skips >= others
    return facts.plays_again or skips_everyone


def shed_by(view: View, play: Play) -> int:
    """How many other cards leave the hand with this one."""
    facts = knowledge_of(view.rules).facts[play.card]
    if not facts.may_shed:
        return 0
    rest = _without(view.hand, play.card)
    return sum(effect.sheds_with(play, rest) for effect in facts.effects)


def gain_by_trading(view: View, play: Play) -> int:
    """By how many cards the hand shrinks, at best, if this card trades it for another."""
    gain = 0
    for effect in knowledge_of(view.rules).facts[play.card].trades:
        sizes = [view.hand_sizes[seat] for seat in opponents(view)]
        whose = "previous" if isinstance(effect, PassHands) else getattr(effect, "who", "chosen")
        other = {"next": sizes[0], "previous": sizes[-1]}.get(whose, min(sizes))
        gain += len(view.hand) - 1 - other
    return gain


def _someone_drew(view: View) -> bool:
    for event in view.events:
        if isinstance(event, TurnPassed):
            return True
        if isinstance(event, CardsMoved) and event.reason == "draw":
            return True
    return False


def _is_worth_keeping(view: View, play: Play) -> bool:
    """A wild goes on anything, so it is the best last card: worth drawing one card for."""
    if play.card.color or not view.colors or not view.draw_pile_size or view.advice:
        return False
    knowledge = knowledge_of(view.rules)
    if not knowledge.draws_cheaply:
        return False
    rest = _without(view.hand, play.card)
    if sum(effect.sheds_with(play, rest) for effect in knowledge.facts[play.card].effects) > 0:
        return False
    held = _colors_held(view)
    wilds, suits = held[None], len(held) - 1
    can_run_out = suits <= wilds and len(view.hand) - wilds <= wilds + 2
    return not can_run_out and min(view.hand_sizes[seat] for seat in opponents(view)) > NEARLY_OUT


def _suspects_a_bluff(view: View) -> bool:
    if view.played_on is None:
        return False
    knowledge, seen = knowledge_of(view.rules), view.hand + view.discard_pile
    faces, copies = knowledge.telling[view.played_on], knowledge.copies[view.side]
    telling = sum([copies[face] for face in faces]) - sum([card in faces for card in seen])
    unseen = len(view.rules.deck) - len(seen)
    honest = (1 - telling / max(unseen, 1)) ** view.hand_sizes[view.turn]
    bluff = (1 - honest) * _WOULD_BLUFF
    return bool(bluff > _WORTH_A_CHALLENGE * (bluff + honest))


def _appeal(view: View, move: Choose) -> float:
    """Name the longest colour, aim at the shortest hand, and part with a lone plain card."""
    choice = move.choice
    if isinstance(choice, int):
        if choice in view.team_of(move.seat):
            return -2 * MAX_DECK if choice == move.seat else -MAX_DECK
        return -view.hand_sizes[choice]
    if isinstance(choice, str):
        offered = [other.choice for other in view.legal_actions if isinstance(other, Choose)]
        if any(card in view.hand for card in offered):
            return -MAX_DECK  # a word such as "done" ends the chance to shed
        return sum(card.color == choice for card in view.hand)
    if choice not in view.hand:
        return view.rules.points(choice)
    company = sum(card.color == choice.color for card in view.hand)
    return -100 if choice.color is None else -company - 1.5 * bool(view.rules.effects(choice))
