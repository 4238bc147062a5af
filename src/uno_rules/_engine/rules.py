"""A rule set: the hooks' answers, resolved once into tables."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import Any

import attrs

from .._values.cards import Card, is_well_formed, turned
from .._values.errors import SetupError, show, suggest
from .._values.info import Info, Options
from .._values.limits import MAX_DECK, MAX_SCORE
from .._values.seats import is_seat, no_such_seat
from .._values.state import State
from . import defaults
from .card_effects import Reverse, Skip
from .effect import Effect
from .manager import Manager, is_list, is_points
from .penalties import Challengeable, Penalty
from .plugins import Plugin
from .ready_made import Lazy, ReadyMade


class _OptionValues(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        raise KeyError(f"No plugin declares the option {name!r}. {suggest(name, self)}")


class _Tables:
    """What a rule set works out from its fields. None of it is compared, saved or changed."""

    _manager: Manager
    _live: frozenset[str]
    _option_map: Options
    _decks: tuple[tuple[Card, ...], ...]  # the deck with each side up
    _two_sided: bool
    _turned: dict[Card, Card]
    _rank: dict[Card, int]
    _side_colors: tuple[tuple[str, ...], ...]
    _points: dict[Card, int]
    _effects: dict[Card, tuple[Effect, ...]]
    _first_effects: dict[Card, tuple[Effect, ...]]
    _last_effects: dict[Card, tuple[Effect, ...]]
    _draw_effects: tuple[Effect, ...]
    _listed_effects: frozenset[Effect]
    _turn_up: dict[Card, str]
    _naming: frozenset[Card]
    _shedding: frozenset[Card]
    _needs_evidence: frozenset[Card]
    _allows_challenges: bool
    _catch_penalty: int
    _matching: Lazy[tuple[Card, str | None], frozenset[Card]]
    _answers: Lazy[Card, frozenset[Card]]
    _ready: Lazy[int, ReadyMade]

    __slots__ = tuple(__annotations__)


@attrs.frozen(repr=False, cache_hash=True)
class Rules(_Tables):
    """What is being played: an edition, its house rules and their settings. `new_game` builds it."""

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
    #: Whether the first round decides the game.
    single_round: bool
    #: Whether changing direction also skips when two are in play.
    reverse_skips: bool
    _options: tuple[tuple[str, Any], ...]
    _plugins: tuple[Plugin, ...] = attrs.field(eq=lambda all_: tuple((p.info.name, p.info.version) for p in all_))

    @property
    def plugins(self) -> tuple[Info, ...]:
        """Every plugin in order: base editions, the variant, the house rules."""
        return tuple(plugin.info for plugin in self._plugins)

    @property
    def options(self) -> Options:
        """The value of every option that the plugins declare."""
        return self._option_map

    @property
    def deck(self) -> tuple[Card, ...]:
        """Every card, each copy included."""
        return self._decks[0]

    @property
    def faces(self) -> tuple[Card, ...]:
        """Each distinct face of either side, in the order that hands are sorted."""
        return tuple(self._rank)

    @property
    def colors(self) -> tuple[str, ...]:
        """The deck's colours, of both sides if it has two."""
        return tuple(dict.fromkeys(color for side in self._side_colors for color in side))

    @property
    def draw_effects(self) -> tuple[Effect, ...]:
        """What the move `Draw` does."""
        return self._draw_effects

    @property
    def allows_challenges(self) -> bool:
        """Whether a `Challengeable` can be challenged."""
        return self._allows_challenges

    def points(self, card: Card) -> int:
        """What this card's face counts in a hand."""
        return self._points[self._known(card)]

    def effects(self, card: Card) -> tuple[Effect, ...]:
        """What playing this card does."""
        return self._effects[self._known(card)]

    def penalty(self, card: Card) -> Penalty | None:
        """The `Penalty` among this card's effects, challengeable or not, if there is one."""
        plain = (e.penalty if isinstance(e, Challengeable) else e for e in self.effects(card))
        return next((effect for effect in plain if isinstance(effect, Penalty)), None)

    def can_be_challenged(self, card: Card) -> bool:
        """Whether playing this card invites a challenge."""
        return self._allows_challenges and any(isinstance(e, Challengeable) for e in self.effects(card))

    def names_color(self, card: Card) -> bool:
        """Whether a `Play` of this card takes a colour."""
        return self._known(card) in self._naming

    def matches(self, card: Card, top: Card, color: str | None) -> bool:
        """Whether ``card`` goes on ``top`` while ``color`` is in force."""
        return self._known(card) in self._matching[self._known(top), color]

    def is_bluff(self, hand: Iterable[Card], top: Card, color: str | None) -> bool:
        """Whether a challengeable card played on ``top`` is a bluff, if its player keeps ``hand``."""
        return self._manager.flag("uno_is_bluff", hand=self.sorted(hand), top=top.face, color=color, rules=self)

    def sorted(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """The faces of these cards, in the deck's order."""
        return tuple(sorted(map(self._known, cards), key=self._rank.__getitem__))

    def _known(self, card: Card) -> Card:
        if not isinstance(card, Card) or card._face not in self._rank:
            raise SetupError(f"{show(card)} is not a card of {self.variant}; see rules.deck.")
        return card._face

    def _faces_of(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple([card._face for card in cards]) if self._two_sided else cards

    def _hand_points(self, state: State, seat: int) -> int:
        if not is_seat(seat, state.players):
            raise SetupError(no_such_seat(seat, state.players))
        return int(self._manager.ask("uno_hand_points", "a whole number", is_points, state=state, seat=seat))

    def _kept_aside(self, state: State) -> tuple[Card, ...]:
        return tuple(self._manager.ask("uno_kept_aside", "a list of cards", is_list, state=state))

    def _contenders(self, state: State) -> tuple[int, ...]:
        seats = [seat for seat in range(len(state.players)) if seat not in state.left]
        if "uno_is_eliminated" in self._live:
            seats = [s for s in seats if not self._manager.flag("uno_is_eliminated", state=state, seat=s)]
        return tuple(seats)

    def __repr__(self) -> str:
        return f"<Rules {' + '.join((self.variant, *self.house_rules))}>"

    def __reduce__(self) -> tuple[Any, ...]:
        settings = (self.hand_size, self.target_score, self.single_round, self.reverse_skips)
        return resolve, (self._plugins, self._options, self.players, *settings)

    def __deepcopy__(self, memo: object) -> Rules:
        return self


@functools.lru_cache(maxsize=128)
def resolve(
    plugins: tuple[Plugin, ...], options: tuple[tuple[str, Any], ...], players: tuple[int, int], *settings: Any
) -> Rules:
    """Ask the set-up hooks, and check every answer."""
    variant = [plugin.info.name for plugin in plugins if plugin.info.kind == "variant"][-1]
    house_rules = tuple(plugin.info.name for plugin in plugins if plugin.info.kind != "variant")
    hand_size, target_score, single_round, reverse_skips = settings
    rules = Rules(variant, house_rules, players, hand_size, target_score, single_round, reverse_skips, options, plugins)
    manager = Manager(defaults, plugins)
    tables = _card_tables(manager, MappingProxyType(_OptionValues(options)))
    faces = tuple(tables["rank"])

    def matching(key: tuple[Card, str | None]) -> frozenset[Card]:
        on = {"top": key[0], "color": key[1], "options": rules.options}
        return frozenset(face for face in faces if manager.flag("uno_matches", card=face, **on))

    def answers(top: Card) -> frozenset[Card]:
        return frozenset(face for face in faces if manager.flag("uno_answers", card=face, top=top, rules=rules))

    tables |= {"manager": manager, "live": manager.live, "matching": Lazy(matching), "answers": Lazy(answers)}
    lists = [
        tables["draw_effects"],
        *(e for t in ("effects", "first_effects", "last_effects") for e in tables[t].values()),
    ]
    tables["listed_effects"] = frozenset(effect for effects in lists for effect in effects)
    harmless = (Skip, Reverse) if "uno_answers" in manager.live else (Skip, Reverse, Penalty)
    tables["needs_evidence"] = frozenset(f for f in faces if any(type(e) not in harmless for e in tables["effects"][f]))
    tables["ready"] = Lazy(functools.partial(ReadyMade, rules))
    for name, table in tables.items():
        object.__setattr__(rules, f"_{name}", table)
    for face in faces:  # fill now the lazy tables that a plugin has a say in, so that its faults show at once
        if "uno_matches" in manager.live:
            for color in [face.color] if face.color else rules.colors or [None]:
                rules._matching[face, color]
        if "uno_answers" in manager.live and rules.penalty(face):
            rules._answers[face]
    manager.call("uno_check_rules", rules=rules)
    return rules


def _card_tables(manager: Manager, options: Options) -> dict[str, Any]:
    deck = _deck(manager, options)
    sides = [deck] if deck[0].back is None else [deck, tuple(map(turned, deck))]
    side_colors = tuple(tuple(dict.fromkeys(card.color for card in side if card.color)) for side in sides)
    faces = _ordered([card.face for side in sides for card in side])
    effects = {face: manager.effects("uno_card_effects", card=face, options=options) for face in faces}
    about = {face: {"card": face, "effects": effects[face], "options": options} for face in faces}
    wilds = [face for face in faces if face.color is None and any(side_colors)]
    fates = ("stay", "bury", "back")
    return {
        "option_map": options,
        "decks": tuple(sides),
        "two_sided": len(sides) == 2,
        "turned": {card: turned(card) for side in sides for card in side},
        "rank": {face: rank for rank, face in enumerate(faces)},
        "side_colors": side_colors,
        "points": {face: _points(manager, face, options) for face in faces},
        "effects": effects,
        "first_effects": {face: manager.effects("uno_first_card", **about[face]) for face in faces},
        "last_effects": {face: manager.effects("uno_last_card", **about[face]) for face in faces},
        "turn_up": {f: manager.ask("uno_turn_up", f"one of {fates}", fates.__contains__, **about[f]) for f in faces},
        "draw_effects": manager.effects("uno_draw_effects", options=options),
        "naming": frozenset(f for f in wilds if manager.flag("uno_names_color", card=f, options=options)),
        "shedding": frozenset(f for f in faces if any(type(e).sheds is not Effect.sheds for e in effects[f])),
        "allows_challenges": manager.flag("uno_allows_challenges", options=options),
        "catch_penalty": manager.count("uno_catch_penalty", options=options),
    }


def _deck(manager: Manager, options: Options) -> tuple[Card, ...]:
    deck = tuple(manager.ask("uno_deck", "a list of cards", is_list, options=options))
    fault = None
    if not 3 <= len(deck) <= MAX_DECK:
        fault = f"{len(deck)} cards. Return from 3 to {MAX_DECK} from uno_deck, or name a base edition in uno_info"
    elif wrong := [card for card in deck if not (isinstance(card, Card) and is_well_formed(card))]:
        fault = f"{show(wrong[0])}. Use a Card whose colour and kind are lower-case words without / or ,"
    elif len({card.back is None for card in deck}) > 1:
        fault = "both one-sided and two-sided cards. Give every card a back, or none"
    if fault:
        raise manager.blame_hook("uno_deck", f"makes a deck with {fault}.")
    return deck


def _ordered(cards: Sequence[Card]) -> list[Card]:
    """Distinct faces by colour, with wilds last; in a colour, the numbers and then the deck's order."""
    colors = [*dict.fromkeys(card.color for card in cards if card.color), None]
    number = re.compile("[0-9]+").fullmatch
    faces = dict.fromkeys(cards)
    return sorted(faces, key=lambda f: (colors.index(f.color), int(f.kind) if number(f.kind) else MAX_SCORE))


def _points(manager: Manager, face: Card, options: Options) -> int:
    points = manager.call("uno_card_points", card=face, options=options)
    if points is None:
        raise manager.blame_hook("uno_deck", f"has the card {face} without points. Answer for it in uno_card_points.")
    if not is_points(points):
        what = f"must return a whole number from uno_card_points for {face}, not {show(points)}."
        raise manager.blame_hook("uno_card_points", what)
    return int(points)
