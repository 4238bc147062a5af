"""The table in words."""

from collections.abc import Callable, Iterable

from .._engine.views import View
from .._model.events import Say
from .._model.messages import paragraph
from .._rules.rules import Rules


def status(say: Say, view: View, listed: Callable[[Iterable[str]], str]) -> tuple[str, ...]:
    middle = [say("Top card: {card}.", card=view.top)]
    if view.color and view.color != view.top.color:
        middle.append(say("The colour is {color}.", color=view.color))
    if view.shown_hands is None and len(view.in_play) > 1:
        middle.append(_direction(say, view))
    lines = [paragraph(*middle)]
    for seat, name in enumerate(view.players):
        facts = [*seat_facts(say, view, seat), *_cards_seen(say, view, seat)]
        lines.append(say("{who}: {what}", who=name, what=listed(facts)))
    return tuple(lines)


def _direction(say: Say, view: View) -> str:
    """A list of players has no left or right, so two names show which way that is."""
    first, second, *_ = view.seats_from(view.turn)
    if view.direction > 0:
        return say("Play goes to the left, from {player} to {other}.", player=first, other=second)
    return say("Play goes to the right, from {player} to {other}.", player=first, other=second)


def seat_facts(say: Say, view: View, seat: int) -> list[str]:
    facts = []
    if len(view.teams) < len(view.players):
        facts.append(say("team {number}", number=view.teams.index(view.team_of(seat)) + 1))
    if seat in view.places:
        facts.append(say("place {number}", number=view.places.index(seat) + 1))
    elif not is_out(view, seat):
        facts.append(say.plural("{count} card", "{count} cards", view.hand_sizes[seat]))
    else:
        facts.append(say("out of this round"))
    if score := score_text(say, view.rules, view.scores[seat]):
        facts.append(score)
    return facts


def is_out(view: View, seat: int) -> bool:
    """Whether the seat is out of the round without having won it."""
    winners = () if view.round_winner is None else view.team_of(view.round_winner)
    return seat in view.left or seat not in (*view.in_play, *view.places, *winners)


def score_text(say: Say, rules: Rules, score: int) -> str:
    if not rules.counts_rounds:
        return say.plural("{count} point", "{count} points", score)
    if rules.single_round:
        return ""
    return say.plural("{count} round won", "{count} rounds won", score)


def _cards_seen(say: Say, view: View, seat: int) -> list[str]:
    if seat != view.seat and view.hands[seat]:
        return [say("holds {cards}", cards=view.hands[seat])]
    return [say("backs: {cards}", cards=view.backs[seat])] if view.backs[seat] else []
