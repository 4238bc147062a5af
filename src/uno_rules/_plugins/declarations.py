"""Turning a plugin's `CardSpec` declarations into answers to the other hooks about cards.

The answers are registered beside the plugin, so they take its place in the order of plugins.
"""

from collections.abc import Callable, Generator, Sequence

import attrs

from .._effects.answers import Answer
from .._effects.base import Effect
from .._effects.specs import CardSpec, why_malformed, why_senseless
from .._model.cards import Card
from .._model.errors import PluginError, SetupError, show, suggest
from .._model.messages import translatable
from .blame import fault
from .hooks import hookimpl

_UNDECLARED = CardSpec("")


class Declarations:
    """One plugin's declarations. They are asked for when the deck before them is known."""

    def __init__(self, name: str, ask: Callable[[Sequence[Card]], Sequence[CardSpec]]) -> None:
        self.name, self._ask = name, ask
        #: By kind. Empty until `changed` has been called.
        self.specs: dict[str, CardSpec] = {}
        self._before: tuple[Card, ...] = ()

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

    def check(self, added: Sequence[Card], *, may_lack_kinds: bool) -> None:
        """Refuse what makes no sense in the deck, with any cards that the plugin added itself."""
        present, colors = self._kinds_and_colors((*self._before, *added))
        for kind, spec in self.specs.items():
            is_new = spec.copies is not None and spec != CardSpec(kind, copies=0)
            if not (kind in present or is_new or may_lack_kinds):
                why = f"the deck has no such kind. {suggest(kind, present)}"
                raise self._fault(kind, f"{why} For a new kind, give copies.")
            if why_not := why_senseless(spec, colors, {*present, *self.specs}):
                raise self._fault(kind, why_not)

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
            self.specs[spec.kind] = spec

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
                raise self._fault(
                    spec.kind, "there are no colours yet. Give colored a list of them."
                )
            reason = translatable("This deck has no colours.")
            raise SetupError(f"{unfit}: it has no colours.", reason=reason)
        if isinstance(spec.colored, bool):
            return colors if spec.colored else [None]
        known = [card.color for card in deck if card.color]
        for color in spec.colored:
            if known and color not in known:
                raise self._fault(
                    spec.kind, f"the deck has no colour {color!r}. {suggest(color, set(known))}"
                )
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
class DeckChanges:
    """Any other plugin's declarations change the deck that comes before them."""

    declarations: Declarations

    @hookimpl(wrapper=True)
    def uno_deck(self) -> Generator[None, Sequence[Card], Sequence[Card]]:
        deck = yield
        return self.declarations.changed(deck) if _is_a_deck(deck) else deck


@attrs.frozen(eq=False)
class DeckCheck:
    """It comes after the plugin, so it also sees the cards that the plugin's own wrapper adds."""

    declarations: Declarations
    may_lack_kinds: bool = False

    @hookimpl(wrapper=True)
    def uno_deck(self) -> Generator[None, Sequence[Card], Sequence[Card]]:
        deck = yield
        if _is_a_deck(deck):
            self.declarations.check(deck, may_lack_kinds=self.may_lack_kinds)
        return deck


def _is_a_deck(deck: object) -> bool:
    """Anything else is passed on untouched, so that its author gets the blame."""
    return isinstance(deck, list | tuple) and all(isinstance(card, Card) for card in deck)


@attrs.frozen
class Printing:
    """What the declarations say about a kind that no other hook does."""

    name: str | None = None
    matches_as: tuple[str, ...] = ()
    number: int | None = None
    sign: str | None = None
    text: str | None = None
    #: The effects that the text describes, if they were declared with it.
    described: tuple[Effect, ...] | None = None

    def number_of(self, kind: str) -> int | None:
        return int(kind) if self.number is None and kind.isdecimal() else self.number

    def symbols_of(self, kind: str) -> tuple[str, ...]:
        has_it = self.number is None or str(self.number) in (kind, *self.matches_as)
        return (kind, *self.matches_as) if has_it else (kind, str(self.number), *self.matches_as)


def usual_name(kind: str) -> str:
    """The printed name of a kind that declares none."""
    return kind.replace("_", " ").title()


def printings(declared: Sequence[Declarations]) -> dict[str, Printing]:
    """By kind. Each plugin's word replaces that of the plugins before it."""
    found: dict[str, Printing] = {}
    for spec in (spec for declarations in declared for spec in declarations.specs.values()):
        printing = found.get(spec.kind, Printing())
        if spec.name is not None:
            printing = attrs.evolve(printing, name=spec.name.strip())
        if spec.sign is not None:
            printing = attrs.evolve(printing, sign=spec.sign.strip())
        if spec.number is not None:
            printing = attrs.evolve(printing, number=spec.number)
        if spec.matches_as is not None:
            printing = attrs.evolve(printing, matches_as=tuple(spec.matches_as))
        if spec.text is not None:
            described = None if spec.effects is None else tuple(spec.effects)
            printing = attrs.evolve(printing, text=spec.text, described=described)
        found[spec.kind] = printing
    return found
