"""What a screen shows beside the cards: headlines, badges, and a round's standings."""

from __future__ import annotations

import attrs

from .._engine.views import View
from .._model import events
from .._model.cards import Card
from .._model.events import Event, Say
from .claims import counts_card_points
from .status import is_out, score_text


@attrs.frozen
class Headline:
    """An event that deserves a moment on the screen. `Narrator.headlines` finds them."""

    #: What happened, as a sentence.
    text: str
    #: Where to show it: the seat that it befell, or ``None`` for the whole table.
    seat: int | None
    #: A few characters that stand for it, such as ``"+2"``.
    sign: str
    #: Whether it is a result, which should stay readable for some seconds.
    lasts: bool


@attrs.frozen
class Badge:
    """Something that a plugin remembers, to show at a seat. `Narrator.badges` lists them."""

    #: Whose it is, or ``None`` if it is about the whole table.
    seat: int | None
    #: A few characters that stand for it.
    sign: str
    #: What it means, as a sentence.
    text: str


@attrs.frozen
class Standing:
    """One seat's row at the end of a round. `Narrator.standings` lists them."""

    #: Whose row it is.
    seat: int
    #: The faces that it still holds.
    cards: tuple[Card, ...]
    #: The sum of those cards' points, or 0 if the scoring doesn't count them.
    points: int
    #: Its score after this round.
    score: int
    #: The whole row in words.
    text: str


#: The library's events that are headlines, each with its sign and whether it is a result.
_HEADLINES: dict[type[Event], tuple[str, bool]] = {
    events.TurnSkipped: ("⊘", False),
    events.SkipAimed: ("⊘", False),
    events.DirectionChanged: ("⇄", False),
    events.UnoCalled: ("UNO!", False),
    events.Blocked: ("✋", False),
    events.TimedOut: ("⌛", False),
    events.TurnedOver: ("◐", True),
    events.JumpedIn: ("⚡", True),
    events.Caught: ("!", True),
    events.Challenged: ("⚖", True),
    events.KnockedOut: ("✖", True),
    events.WentOut: ("✔", True),
    events.SatOut: ("✔", True),
    events.RoundEnded: ("★", True),
    events.GameEnded: ("★", True),
}


def headline(event: Event, text: str, seats: int) -> Headline | None:
    """Return the event, whose sentence is ``text``, as a headline if it is one."""
    if isinstance(event, events.CardsMoved):
        if isinstance(event.target, int) and event.reason == "penalty":
            return Headline(text, event.target, f"+{event.count}", False)
        if isinstance(event.target, int) and event.reason == "exchange":
            return Headline(text, event.target, "⇅", False)
        return None
    if isinstance(event, events.PenaltyAimed):
        return Headline(text, event.seat, f"+{event.count or '?'}", False)

    if type(event).__module__ == events.__name__:
        sign, lasts = _HEADLINES.get(type(event), ("", False))
    else:
        sign, lasts = event.headline_sign, True
    named = [getattr(event, field, None) for field in ("target", "seat", "winner")]
    seat = next((seat for seat in named if type(seat) is int and 0 <= seat < seats), None)
    return Headline(text, seat, sign, lasts) if sign and text else None


def standings(say: Say, view: View) -> tuple[Standing, ...]:
    if view.shown_hands is None:
        return ()
    counts_points = counts_card_points(view.rules)
    rows = []
    for seat in view.standings:
        cards, score = view.shown_hands[seat], view.scores[seat]
        points = sum(map(view.rules.points, cards)) if counts_points else 0
        text = say("{who}: {what}", who=view.players[seat], what=_what_is_left(say, view, seat))
        if points:
            worth = score_text(say, view.rules, points)
            text = say("{cards}, worth {points}", cards=text, points=worth)
        if total := score_text(say, view.rules, score):
            text = say("{row}. In all: {score}", row=text, score=total)
        rows.append(Standing(seat, cards, points, score, text))
    return tuple(rows)


def _what_is_left(say: Say, view: View, seat: int) -> str:
    count = view.hand_sizes[seat]
    if count:
        return say.plural("{count} card left", "{count} cards left", count)
    return say("out of this round") if is_out(view, seat) else say("no cards left")
