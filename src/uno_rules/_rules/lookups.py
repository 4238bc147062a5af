"""What a rule set works out once: the hooks' answers, and the moves and events of each seat."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

import attrs

from .._effects.answers import Answer
from .._effects.base import Effect
from .._effects.penalties import Penalty
from .._effects.specs import CardSpec
from .._model.actions import Accept, Challenge, Draw, Move, Pass, Play
from .._model.cards import Card
from .._model.events import CardsMoved, ColorNamed, Event, TurnPassed, TurnSkipped
from .._model.info import Options
from .._plugins.declarations import Library
from .spelling import Spellings

_K = TypeVar("_K")
_V = TypeVar("_V")


class Lazy(dict[_K, _V]):
    """A table that works out each entry the first time it is needed."""

    def __init__(self, compute: Callable[[_K], _V]) -> None:
        self._compute = compute

    def __missing__(self, key: _K) -> _V:
        value = self[key] = self._compute(key)
        return value


class ReadyMade:
    """One seat's moves and common events, which every state shares.

    Each value is a tuple, ready to be added to the legal actions or the events.
    """

    def __init__(
        self,
        seat: int,
        cards: Collection[Card],
        faces: Sequence[Card],
        naming: Collection[Card],
        side_colors: Sequence[Sequence[str]],
    ) -> None:
        def plays(face: Card, colors: Sequence[str], calls: Sequence[bool]) -> tuple[Play, ...]:
            named: Sequence[str | None] = colors if colors and face in naming else [None]
            return tuple(Play(seat, face, color, uno) for color in named for uno in calls)

        #: By side and by face: its plays, one for each colour that can be named.
        self.plays = [{f: plays(f, colors, [False]) for f in faces} for colors in side_colors]
        #: The same, with a twin that says UNO before each play.
        self.plays_with_uno = [
            {face: plays(face, colors, [True, False]) for face in faces} for colors in side_colors
        ]
        self.draw: tuple[Move, ...] = (Draw(seat),)
        self.keep: tuple[Move, ...] = (Pass(seat),)
        self.accept: tuple[Move, ...] = (Accept(seat),)
        self.accept_or_challenge: tuple[Move, ...] = (Accept(seat), Challenge(seat))

        self.played: dict[Card, tuple[Event]] = {}
        for card in cards:
            backs = () if card.back is None else (card.back,)
            self.played[card] = (CardsMoved(seat, "discard", 1, (card.face,), "play", backs=backs),)
        #: For one-sided cards only.
        self.drew: dict[Card, tuple[Event]] = {
            face: (CardsMoved("draw", seat, 1, (face,), "draw", seen_by=(seat,)),) for face in faces
        }
        self.named: dict[str, tuple[Event]] = {
            color: (ColorNamed(seat, color),) for colors in side_colors for color in colors
        }
        self.passed: tuple[Event] = (TurnPassed(seat),)
        self.skipped: tuple[Event] = (TurnSkipped(seat),)


@attrs.frozen(eq=False, repr=False, kw_only=True)
class Lookups:
    """What the hooks said about a rule set, mostly by face. None of it is saved.

    The `Lazy` ones and `spellings` are filled in when they are first needed, which may ask a hook.
    """

    options: Options
    #: The deck with each side up.
    decks: tuple[tuple[Card, ...], ...]
    two_sided: bool
    #: Each card with its other side up.
    turned: dict[Card, Card]
    #: The order in which hands are sorted.
    rank: dict[Card, int]
    rank_of: Callable[[Card], int]
    side_colors: tuple[tuple[str, ...], ...]
    #: By kind, all that the declarations say of it.
    declared: dict[str, CardSpec]
    library: Library
    #: By kind: its printed name in English, which is also its key in the catalogues.
    names: dict[str, str]
    spellings: Callable[[], Spellings]
    #: Each face's kind, and the kinds that it matches as.
    symbols: dict[Card, tuple[str, ...]]
    numbers: dict[Card, int | None]
    points: dict[Card, int]
    has_points: bool
    effects: dict[Card, tuple[Effect, ...]]
    first_effects: dict[Card, tuple[Effect, ...]]
    last_effects: dict[Card, tuple[Effect, ...]]
    draw_effects: tuple[Effect, ...]
    #: Whether a draw is one card and then phase ``drawn``, with no plugin watching.
    draws_plainly: bool
    #: Every effect in the lookups above. Everyone knows these, so a view may show them.
    listed_effects: frozenset[Effect]
    turn_up: dict[Card, str]
    #: The wilds whose player names a colour.
    naming: frozenset[Card]
    #: The faces that may take other cards of the hand with them.
    shedding: frozenset[Card]
    #: The faces for which a game notes what they were played on.
    needs_evidence: frozenset[Card]
    #: Whether a plugin may add, forbid or change the moves that a decision lists.
    edits_moves: bool
    #: The faults of earlier releases that this game keeps. See `_saves/old_ways.py`.
    old_ways: frozenset[str]
    allows_challenges: bool
    penalty_skips: bool
    plays_on: bool
    opens_hands: bool
    has_teams: bool
    #: By the number of seats: the teams.
    teams: Lazy[int, tuple[tuple[int, ...], ...]]
    catch_penalty: int
    #: By top card and colour in force: the faces that go on it.
    matching: Lazy[tuple[Card, str | None], frozenset[Card]]
    #: The faces that do something else when they answer a penalty.
    card_answers: dict[Card, Answer]
    #: By penalty card, colour in force and penalty (``None`` for a Skip): the faces that answer.
    answers: Lazy[tuple[Card, str | None, Penalty | None], frozenset[Card]]
    ready: Lazy[int, ReadyMade]

    def faces_of(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple([card.face for card in cards]) if self.two_sided else cards
