"""Turning a plugin's `CardSpec` declarations into answers to the other hooks about cards.

The answers are registered beside the plugin, so they take its place in the order of plugins.
"""

import difflib
import functools
from collections.abc import Callable, Generator, Sequence
from typing import Protocol

import attrs

from .._effects.answers import Answer
from .._effects.base import Effect
from .._effects.specs import CardSpec, explains, merged, why_malformed, why_senseless
from .._model.cards import Card
from .._model.errors import PluginError, SetupError, is_list_of, show, suggest
from .._model.messages import translatable
from ..hookspecs import hookimpl
from .blame import fault
from .inspection import CheckedPlugin

_UNDECLARED = CardSpec("")


class Library(Protocol):
    """The cards of other editions. It needs finished rule sets, so it is built a layer up."""

    @property
    def lenders(self) -> Sequence[CheckedPlugin]:
        """The plugins that have lent cards."""

    def printed_names(self) -> dict[str, str]:
        """Return the name of each kind of the built-in editions."""

    def borrowed(self, spec: CardSpec, deck: Sequence[Card]) -> CardSpec:
        """Fill in a declaration from the card that it is ``like``, or raise a `SetupError`."""

    def printed(self, kind: str, deck: Sequence[Card]) -> CardSpec | None:
        """Return a kind as the built-in editions have it, if any does."""


class Declarations:
    """One plugin's declarations. They are asked for when the deck before them is known."""

    def __init__(
        self, name: str, ask: Callable[[Sequence[Card]], Sequence[CardSpec]], library: Library
    ) -> None:
        self.name, self._ask, self._library = name, ask, library
        #: By kind. Empty until `changed` has been called.
        self.specs: dict[str, CardSpec] = {}
        self._before: tuple[Card, ...] = ()

    @hookimpl
    def uno_names_color(self, card: Card) -> bool | None:
        return self.specs.get(card.kind, _UNDECLARED).names_color

    @hookimpl
    def uno_card_effects(self, card: Card) -> Sequence[Effect] | None:
        return self.specs.get(card.kind, _UNDECLARED).effects

    @hookimpl
    def uno_card_points(self, card: Card) -> int | None:
        return self.specs.get(card.kind, _UNDECLARED).points

    @hookimpl
    def uno_card_answer(self, card: Card) -> Answer | None:
        return self.specs.get(card.kind, _UNDECLARED).answer

    def changed(self, deck: Sequence[Card]) -> list[Card]:
        """The deck with these declarations applied. New cards come last, one colour at a time."""
        self._read(deck)
        self._before = tuple(deck)
        present, colors = self._kinds_and_colors(deck)
        recounted = {
            kind: self._colors_of(spec, deck, colors)
            for kind, spec in self.specs.items()
            if spec.copies or (spec.copies == 0 and kind in present)
        }
        changed = [card for card in deck if card.kind not in recounted]
        for color in (*colors, None):
            for kind, its_colors in recounted.items():
                if color in its_colors:
                    changed += [Card(color, kind)] * (self.specs[kind].copies or 0)
        return changed

    def checked(
        self, added: Sequence[Card], others: Sequence["Declarations"], *, may_lack_kinds: bool
    ) -> Sequence[Card]:
        """Refuse what makes no sense in the deck, with any cards that the plugin added itself."""
        present, colors = self._kinds_and_colors((*self._before, *added))
        for kind, spec in self.specs.items():
            is_a_removal = spec == CardSpec(kind, copies=0)
            is_added = spec.copies is not None and not is_a_removal
            is_known = kind in present or may_lack_kinds or is_added
            if is_a_removal and not is_known:  # another deck may have taken the card away already
                is_known = any(kind in other.specs for other in others if other is not self)
                is_known = is_known or kind.isdecimal() or bool(self._library.printed(kind, added))
            if not is_known:
                why = f"the deck has no such kind. {suggest(kind, present)}"
                raise self._fault(kind, f"{why} For a new kind, give copies.")
            if why_not := why_senseless(spec, colors, {*present, *self.specs}):
                raise self._fault(kind, why_not)
        return added

    def _kinds_and_colors(self, deck: Sequence[Card]) -> tuple[set[str], list[str]]:
        """The colours include those that the declarations list."""
        faces = [side for card in deck for side in (card.face, card.back) if side]
        colors = [face.color for face in faces if face.color]
        for spec in self.specs.values():
            colors += spec.colored if isinstance(spec.colored, list | tuple) else ()
        return {face.kind for face in faces}, [*dict.fromkeys(colors)]

    def _read(self, deck: Sequence[Card]) -> None:
        self.specs = {}
        for spec in self._ask(tuple(deck)):
            if why := why_malformed(spec):
                raise self._fault(spec.kind, why)
            if spec.kind in self.specs:
                raise self._fault(spec.kind, "it is declared twice. Merge the two declarations.")
            try:
                self.specs[spec.kind] = self._library.borrowed(spec, deck) if spec.like else spec
            except SetupError as error:
                raise self._fault(spec.kind, str(error)) from error

    def _colors_of(
        self, spec: CardSpec, deck: Sequence[Card], colors: list[str]
    ) -> Sequence[str | None]:
        unfit = f"{self.name} does not apply to this edition"
        if any(card.back for card in deck):
            raise SetupError(
                f"{unfit}: no card can be added to a two-sided deck, or removed.",
                reason=translatable("No card can be added to a two-sided deck."),
            )
        if spec.colored is None:
            return [card.color for card in deck if card.kind == spec.kind] or [None]
        if spec.colored is True and not colors:
            if not deck:
                why = "there are no colours yet. Give colored a list of them."
                raise self._fault(spec.kind, why)
            reason = translatable("This deck has no colours.")
            raise SetupError(f"{unfit}: it has no colours.", reason=reason)
        if isinstance(spec.colored, bool):
            return colors if spec.colored else [None]
        known = [card.color for card in deck if card.color]
        for color in spec.colored:
            if known and color not in known:
                why = f"the deck has no colour {color!r}. {suggest(color, set(known))}"
                raise self._fault(spec.kind, why)
        return spec.colored

    def _fault(self, kind: object, why: str) -> PluginError:
        return fault([self.name], f"has a wrong CardSpec for {show(kind)}: {why}")


@attrs.frozen(eq=False)
class FirstDeck:
    """The deck of an edition without a base. It is a plain answer, which a later one replaces."""

    deck: Sequence[Card]

    @hookimpl
    def uno_deck(self) -> Sequence[Card]:
        return self.deck


@attrs.frozen(eq=False)
class DeckWrapper:
    """Passes the deck that comes before it through a function, which changes it or checks it."""

    function: Callable[[Sequence[Card]], Sequence[Card]]

    @hookimpl(wrapper=True)
    def uno_deck(self) -> Generator[None, Sequence[Card], Sequence[Card]]:
        deck = yield
        # Anything but a deck is passed on untouched, so that its author gets the blame.
        return self.function(deck) if is_list_of(deck, Card) else deck


#: How alike two kinds must be for one to pass as a misspelling, as "draw_too" does.
_NEARLY_THE_SAME = 0.85


class PrintedMeanings:
    """The last word on a kind that no plugin explains: what the built-in editions print on it."""

    def __init__(self, declarations: Sequence[Declarations], library: Library) -> None:
        self._declarations, self._library = declarations, library
        #: The finished deck. The rule set fills this in before it asks about any card.
        self.deck: Sequence[Card] = ()
        #: Whether such kinds do nothing, as they did in saves up to format 2.
        self.are_blank = False
        #: The kinds that were given their printed meanings.
        self.taken: dict[str, CardSpec] = {}
        #: The kinds whose effects nobody could give.
        self.unexplained: set[str] = set()

    @hookimpl(trylast=True)
    def uno_card_effects(self, card: Card) -> Sequence[Effect] | None:
        kind = card.kind
        if kind in self.taken:
            return self.taken[kind].effects
        if self.are_blank or kind.isdecimal() or explains(self.declared(kind)):
            return None
        if printed := self._library.printed(kind, self.deck):
            self.taken[kind] = printed
            return printed.effects
        if not self._is_plain_on_purpose(kind):
            self.unexplained.add(kind)
        return None

    def _is_plain_on_purpose(self, kind: str) -> bool:
        """Whether a `CardSpec` adds the kind, with a name that is no slip for a printed one."""
        spec = self.declared(kind)
        printed = self._library.printed_names()
        is_a_slip = difflib.get_close_matches(kind, printed, cutoff=_NEARLY_THE_SAME)
        return spec.copies is not None and bool(spec.sign or spec.name or not is_a_slip)

    @hookimpl(trylast=True)
    def uno_names_color(self, card: Card) -> bool | None:
        return self.taken.get(card.kind, _UNDECLARED).names_color

    @hookimpl(trylast=True)
    def uno_card_points(self, card: Card) -> int | None:
        number = number_of(self.declared(card.kind))
        if number is not None:
            return number
        return (self._library.printed(card.kind, self.deck) or _UNDECLARED).points

    def declared(self, kind: str) -> CardSpec:
        """All that is declared of a kind. Each plugin's word replaces that of those before it."""
        specs = [each.specs[kind] for each in self._declarations if kind in each.specs]
        return functools.reduce(merged, specs, self.taken.get(kind, CardSpec(kind)))


def number_of(spec: CardSpec) -> int | None:
    return int(spec.kind) if spec.number is None and spec.kind.isdecimal() else spec.number


def symbols_of(spec: CardSpec) -> tuple[str, ...]:
    symbols = (spec.kind, *(spec.matches_as or ()))
    if spec.number is None or str(spec.number) in symbols:
        return symbols
    return (spec.kind, str(spec.number), *symbols[1:])


def usual_name(kind: str) -> str:
    """Return the printed name of a kind that declares none."""
    return kind.replace("_", " ").title()
