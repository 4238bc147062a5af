"""A rule set, as hosts and plugins see it. `build.py` makes one."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import attrs

from .._effects.answers import Answer
from .._effects.base import Effect
from .._effects.penalties import Challengeable, Penalty
from .._model.cards import Card
from .._model.errors import ParseError, SetupError, show
from .._model.info import Info, Options
from .._model.limits import MAX_TYPED_TEXT
from .._model.names import folded
from .._plugins.calling import Hooks
from .._plugins.inspection import CheckedPlugin
from .looks import Look, card_looks, color_looks
from .lookups import Lookups
from .spelling import Words, words

_F = TypeVar("_F", bound=Callable[..., Any])


def _identities(plugins: tuple[CheckedPlugin, ...]) -> tuple[object, ...]:
    return tuple((p.info.name, p.info.version, p.is_built_in, p.parameters) for p in plugins)


def _settled_values(lookups: Lookups) -> tuple[object, ...]:
    return *lookups.options.items(), lookups.old_ways


@attrs.frozen(repr=False, cache_hash=True, kw_only=True)
class Rules:
    """What is being played: an edition, its house rules and their settings.

    Get one from `make_rules`, or from a state's ``rules``.

    :raises SetupError: From any method that is given a card which the deck lacks.

    >>> rules = uno.make_rules("classic")
    >>> len(rules.deck), rules.points(rules.card("red skip"))
    (108, 20)
    """

    #: The edition's name.
    variant: str
    #: The house rules' names, in order.
    house_rules: tuple[str, ...]
    #: The fewest and the most players.
    players: tuple[int, int]
    #: The cards dealt to each player.
    hand_size: int
    #: The score that ends the game.
    target_score: int
    #: The number of rounds that a game lasts, whatever the scores; ``None`` to play to the target.
    rounds: int | None
    #: Whether changing direction also skips when two are in play.
    reverse_skips: bool
    # The library reads these three directly. Hosts and plugins never do.
    _plugins: tuple[CheckedPlugin, ...] = attrs.field(eq=_identities)
    _lookups: Lookups = attrs.field(eq=_settled_values)
    _hooks: Hooks = attrs.field(eq=False)

    @property
    def single_round(self) -> bool:
        """Whether the first round decides the game."""
        return self.rounds == 1

    @property
    def low_score_wins(self) -> bool:
        """Whether the lowest score is the best."""
        said = [info.low_score_wins for info in self.plugins if info.low_score_wins is not None]
        return bool(said and said[-1])

    @property
    def has_points(self) -> bool:
        """Whether a hand can be worth anything at the end of a round."""
        return self._lookups.has_points

    @property
    def counts_rounds(self) -> bool:
        """Whether the scores are the rounds won. They are if there are no points to score."""
        return not (self._lookups.has_points or self._hooks.score_round.authors)

    @property
    def plugins(self) -> tuple[Info, ...]:
        """Every plugin in order: base editions, the variant, the house rules."""
        return tuple(plugin.info for plugin in self._plugins)

    @property
    def options(self) -> Options:
        """The value of every option that the plugins declare."""
        return self._lookups.options

    @property
    def deck(self) -> tuple[Card, ...]:
        """Every card, each copy included."""
        return self._lookups.decks[0]

    @property
    def faces(self) -> tuple[Card, ...]:
        """Each distinct face of either side, in the order that hands are sorted."""
        return tuple(self._lookups.rank)

    @property
    def kinds(self) -> tuple[str, ...]:
        """Each kind of card that the deck has, on either side."""
        return tuple(self._lookups.names)

    @property
    def colors(self) -> tuple[str, ...]:
        """The deck's colours, of both sides if it has two."""
        return tuple(dict.fromkeys(color for side in self._lookups.side_colors for color in side))

    @property
    def draw_effects(self) -> tuple[Effect, ...]:
        """What the move `Draw` does."""
        return self._lookups.draw_effects

    @property
    def allows_challenges(self) -> bool:
        """Whether a `Challengeable` can be challenged."""
        return self._lookups.allows_challenges

    @property
    def plays_on(self) -> bool:
        """Whether the others play on for places when somebody goes out."""
        return self._lookups.plays_on

    @property
    def penalty_skips(self) -> bool:
        """Whether the victim of a penalty also misses their turn."""
        return self._lookups.penalty_skips

    @property
    def takes_single_cards(self) -> bool:
        """Whether each unit of a penalty is one card. It is, unless `uno_take_count` decides."""
        return self._hooks.take_count is None

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The numbers of players with which a game can start: they have cards, and form teams."""
        counts = []
        for count in range(self.players[0], self.players[1] + 1):
            if can_deal(self, count):
                with contextlib.suppress(SetupError):
                    self._lookups.teams[count]
                    counts.append(count)
        return tuple(counts)

    def card(self, text: str) -> Card:
        """The face of this deck that a person or another program means by this text.

        It reads ``R5``, ``r-draw_2``, ``Wild Draw Four`` and the like. Use it for all text from
        outside, because `Card.parse` also makes cards that are in no deck.

        :raises ParseError: If the text names no face of this deck, or several.

        >>> uno.make_rules("classic").card("r-draw_2")
        Card('red', 'draw_two')
        """
        found: list[Card] = []
        if isinstance(text, str) and len(text) <= MAX_TYPED_TEXT:
            front = folded(text).partition("/")[0] if self._lookups.two_sided else folded(text)
            typed = words(front)
            if len(typed) == 1 and len(typed[0]) == 2:  # perhaps two initials, as in "rs"
                tiers = self._read(typed) + self._read(tuple(typed[0]))
            else:
                tiers = self._read(typed)
            found = next(filter(None, tiers), [])
        if not found:
            raise ParseError(f"{show(text)} is not a card of {self.variant}; see rules.faces.")
        if len(found) > 1:
            meanings = " or ".join(map(str, found[:4]))
            raise ParseError(f"{show(text)} could mean {meanings}.", code="ambiguous")
        return found[0]

    def _read(self, typed: Words) -> list[list[Card]]:
        tiers = self._lookups.spellings().read(typed, self.colors)
        return [[*dict.fromkeys(spelt.face for spelt in tier)] for tier in tiers]

    def look(self, card: Card) -> Look:
        """How to show this card's face. No other face of the deck has the same fill and sign.

        >>> uno.make_rules("classic").look(uno.Card("red", "draw_two"))
        Look(fill='#d2342f', ink='#ffffff', shape='●', sign='+2', emoji='🟥')
        """
        return _card_looks(self)[known_face(self, card)]

    def color_look(self, color: str) -> Look:
        """How to show one of the deck's `colors`, as in a colour picker.

        :raises SetupError: If the deck has no such colour.
        """
        if color not in self.colors:
            raise SetupError(f"{show(color)} is not a colour of {self.variant}; see rules.colors.")
        return _color_looks(self)[color]

    def symbols(self, card: Card) -> tuple[str, ...]:
        """This card's kind, and the other kinds that it matches as."""
        return self._lookups.symbols[known_face(self, card)]

    def number(self, card: Card) -> int | None:
        """The number of a number card, plain or with a mark; ``None`` for any other card."""
        return self._lookups.numbers[known_face(self, card)]

    def answer(self, card: Card) -> Answer | None:
        """What this card does instead when it answers a penalty, if that differs."""
        return self._lookups.card_answers.get(known_face(self, card))

    def points(self, card: Card) -> int:
        """What this card's face counts in a hand."""
        return self._lookups.points[known_face(self, card)]

    def effects(self, card: Card) -> tuple[Effect, ...]:
        """What playing this card does."""
        return self._lookups.effects[known_face(self, card)]

    def penalty(self, card: Card) -> Penalty | None:
        """The `Penalty` among this card's effects, challengeable or not, if there is one.

        It is for the next player. A `TargetedPenalty` doesn't count.
        """
        for effect in self.effects(card):
            if isinstance(effect, Challengeable):
                return effect.penalty
            if isinstance(effect, Penalty):
                return effect
        return None

    def can_be_challenged(self, card: Card) -> bool:
        """Whether playing this card invites a challenge."""
        is_challengeable = any(isinstance(effect, Challengeable) for effect in self.effects(card))
        return is_challengeable and self.allows_challenges

    def names_color(self, card: Card) -> bool:
        """Whether a `Play` of this card takes a colour."""
        return known_face(self, card) in self._lookups.naming

    def matches(self, card: Card, top: Card, color: str | None) -> bool:
        """Whether ``card`` goes on ``top`` while ``color`` is in force."""
        return known_face(self, card) in self._lookups.matching[known_face(self, top), color]

    def is_bluff(self, hand: Iterable[Card], top: Card, color: str | None) -> bool:
        """Whether a challengeable card on ``top`` is a bluff, if its player keeps ``hand``."""
        return self._hooks.is_bluff(hand=self.sorted(hand), top=top.face, color=color, rules=self)

    def sorted(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """The faces of these cards, in the deck's order."""
        cards = tuple(cards)
        try:
            faces = sorted([card.face for card in cards], key=self._lookups.rank_of)
        except (AttributeError, KeyError):
            faces = [known_face(self, card) for card in cards]  # this raises, and names the card
        return tuple(faces)

    @property
    def _sources(self) -> tuple[CheckedPlugin, ...]:
        """The plugins whose code can run in a game: those that lent cards, and then its own."""
        return (*self._lookups.library.lenders, *self._plugins)

    def __repr__(self) -> str:
        return f"<Rules {' + '.join((self.variant, *self.house_rules))}>"

    def __deepcopy__(self, memo: object) -> Rules:
        return self


def can_deal(rules: Rules, seats: int) -> bool:
    return seats * rules.hand_size < len(rules.deck)


def known_face(rules: Rules, card: Card) -> Card:
    if not isinstance(card, Card) or card.face not in rules._lookups.rank:
        raise SetupError(f"{show(card)} is not a card of {rules.variant}; see rules.deck.")
    return card.face


def once_for_each_rule_set(function: _F) -> _F:
    """Cache a function of `Rules` and of other positional arguments.

    Rule sets are equal if their plugins have the same names, so their lookups tell them apart.
    """

    @functools.lru_cache(maxsize=64)
    def cached(lookups: Lookups, *arguments: Any) -> Any:
        return function(*arguments)

    @functools.wraps(function)
    def call(rules: Rules, *arguments: Any) -> Any:
        return cached(rules._lookups, rules, *arguments)

    return cast(_F, call)


@once_for_each_rule_set
def _color_looks(rules: Rules) -> dict[str | None, Look]:
    return color_looks(rules.colors, dict(pair for info in rules.plugins for pair in info.colors))


@once_for_each_rule_set
def _card_looks(rules: Rules) -> dict[Card, Look]:
    return card_looks(rules._lookups, _color_looks(rules))
