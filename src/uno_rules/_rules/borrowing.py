"""Cards from other editions: those that a `CardSpec` is ``like``, and the printed meanings.

What is borrowed is the card: its effects, its points, its look and its words. The lender's rules
stay behind, such as how it judges a bluff, and what it does with a first or a last card.
"""

import contextvars
from collections import Counter
from collections.abc import Callable, Sequence

import attrs

from .._built_in import EDITIONS
from .._effects.specs import CardSpec, merged
from .._model.cards import Card
from .._model.errors import SetupError, show, suggest
from .._plugins.declarations import number_of
from .._plugins.discovery import available, built_in, find
from .._plugins.inspection import CheckedPlugin
from .rules import Rules

#: The editions whose rule sets are being built in order to borrow from them.
_lending: contextvars.ContextVar[tuple[CheckedPlugin, ...]] = contextvars.ContextVar("", default=())


@attrs.define
class Library:
    """What one rule set borrows."""

    #: Makes the rule set of an edition by itself.
    _rules_of: Callable[[CheckedPlugin], Rules]
    #: The plugins that have lent cards. Their classes and their catalogues come with those.
    lenders: list[CheckedPlugin] = attrs.Factory(list)

    def borrowed(self, spec: CardSpec, deck: Sequence[Card]) -> CardSpec:
        name, _, kind = (part.strip().lower() for part in (spec.like or "").partition(":"))
        lender = self._rules(_edition(name))
        if (kind := kind or spec.kind) not in _lent_kinds(lender):
            raise SetupError(
                f"{name} has no kind {show(kind)}. {suggest(kind, _lent_kinds(lender))}"
            )
        card = self._card(lender, kind, deck)
        if kind != spec.kind:
            card = attrs.evolve(card, name=None, number=number_of(card))
        if spec.effects is not None:
            card = attrs.evolve(card, sign=None)  # it stood for the lender's effects
        if spec.kind not in _kinds(deck):
            card = _with_copies(card, lender, deck)
        elif spec.colored is not None and spec.copies is None:
            card = attrs.evolve(card, copies=_with_copies(card, lender, deck).copies)
        return merged(card, spec)

    def printed(self, kind: str, deck: Sequence[Card]) -> CardSpec | None:
        """Of the built-in editions that have this kind, ask the one with most of the deck's."""
        editions = [self._rules(built_in(name)) for name in EDITIONS]
        lenders = [rules for rules in editions if kind in _lent_kinds(rules)]
        if not lenders:
            return None
        nearest = max(lenders, key=lambda rules: len(_kinds(deck).intersection(rules.kinds)))
        return self._card(nearest, kind, deck)

    def printed_names(self) -> dict[str, str]:
        """Return the name of each kind of the built-in editions."""
        editions = [self._rules(built_in(name)) for name in EDITIONS]
        return {kind: name for rules in editions for kind, name in rules._lookups.names.items()}

    def _rules(self, edition: CheckedPlugin) -> Rules:
        if edition in _lending.get():
            raise SetupError(f"{edition.info.name} would have to borrow it from itself.")
        before = _lending.set((*_lending.get(), edition))
        try:
            return self._rules_of(edition)
        finally:
            _lending.reset(before)

    def _card(self, lender: Rules, kind: str, deck: Sequence[Card]) -> CardSpec:
        """Return all that the lender says of this kind, apart from how many there are."""
        self.lenders += [p for p in lender._sources if p not in self.lenders]
        card = attrs.evolve(lender._hooks.printed.declared(kind), copies=None, colored=None)
        for face in [face for face in lender.faces if face.kind == kind][:1]:
            is_silent = face.color is None and bool(lender.colors) and not lender.names_color(face)
            said_by_hooks = CardSpec(
                kind,
                effects=list(lender.effects(face)),
                points=lender.points(face),
                answer=lender.answer(face),
                names_color=not is_silent,
            )
            card = merged(card, said_by_hooks)
        symbols = [symbol for symbol in card.matches_as or () if symbol in _kinds(deck)]
        return attrs.evolve(card, matches_as=symbols or None)


def _edition(name: str) -> CheckedPlugin:
    if name in EDITIONS:
        return built_in(name)
    editions = [info.name for info in available() if info.kind == "variant"]
    if name not in editions:
        raise SetupError(f"no edition {show(name)} is installed. {suggest(name, editions)}")
    return find(name)


def _kinds(deck: Sequence[Card]) -> set[str]:
    return {side.kind for card in deck for side in (card, card.back) if side}


def _lent_kinds(lender: Rules) -> set[str]:
    """Those of its deck, and those that it declares for other values of its options."""
    declared = [spec for each in lender._hooks.declarations for spec in each.specs.values()]
    return {*lender.kinds, *(spec.kind for spec in declared if spec.effects is not None)}


def _with_copies(card: CardSpec, lender: Rules, deck: Sequence[Card]) -> CardSpec:
    """Give the card as many copies as the lender has, in each colour or as a wild."""
    cards = [each for side in lender._lookups.decks for each in side if each.kind == card.kind]
    by_color = Counter(each.color for each in cards)
    copies = max(by_color.values(), default=1)
    colors = [color for color in by_color if color]
    if not colors:
        return attrs.evolve(card, copies=copies, colored=False)
    is_in_every_color = any({*colors} >= {*side} for side in lender._lookups.side_colors)
    return attrs.evolve(card, copies=copies, colored=True if deck and is_in_every_color else colors)
