"""A kind of card as one declaration, and what can be wrong with one."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

import attrs

from .._model.cards import is_word
from .._model.errors import is_list_of, show, suggest
from .._model.limits import MAX_COUNT, MAX_DECK, MAX_NAME
from .._model.numbers import is_count, is_points
from .._model.saveable import parts_of
from .answers import Answer, Block, Send
from .base import Effect
from .checks import why_unusable
from .prompts import ChoosePlayer
from .who import Cards, CheckedEffect

if TYPE_CHECKING:
    from .._rules.rules import Rules

_LONGEST_SIGN = 4


@attrs.frozen
class CardSpec:
    """Adds, changes or removes one kind of card. `uno_cards` returns a list of these.

    Whatever you leave out is as in the card that it is ``like``. Failing that, it stays as an
    earlier plugin has it, or as it is printed in the built-in editions.

    >>> class FewerWilds:
    ...     @uno.hookimpl
    ...     def uno_cards(self):
    ...         return [uno.CardSpec("wild", copies=1)]
    >>> uno.make_rules("classic", house_rules=[FewerWilds()]).deck.count(uno.Card(None, "wild"))
    1
    """

    #: The kind's code name, a lower-case word such as ``"wild_downpour"``.
    kind: str
    #: The card to borrow from an installed edition: ``"edition"`` for its card of the same kind,
    #: or ``"edition:kind"`` for another. Its copies come too, unless the deck already has the kind.
    like: str | None = attrs.field(default=None, kw_only=True)
    #: Its printed name. By default that is the kind, in title case and with spaces.
    name: str | None = attrs.field(default=None, kw_only=True)
    #: How many the deck has, in each colour if it is coloured. 0 removes the kind.
    copies: int | None = attrs.field(default=None, kw_only=True)
    #: ``True`` for every colour of the deck, or a list of colours. By default a new kind is a wild.
    colored: bool | Sequence[str] | None = attrs.field(default=None, kw_only=True)
    #: What it counts in a hand at the end of a round. A new kind needs this.
    points: int | None = attrs.field(default=None, kw_only=True)
    #: What happens, in order, when it is played. An empty list declares that nothing does.
    effects: Sequence[Effect] | None = attrs.field(default=None, kw_only=True)
    #: ``False`` for a wild whose player names no colour.
    names_color: bool | None = attrs.field(default=None, kw_only=True)
    #: Other kinds whose symbols it bears. Two cards match if they share any symbol.
    matches_as: Sequence[str] | None = attrs.field(default=None, kw_only=True)
    #: Makes it a number card with a mark: it matches as this number, and is one for all rules.
    number: int | None = attrs.field(default=None, kw_only=True)
    #: Lets it be played against a penalty, and says what it does then.
    answer: Answer | None = attrs.field(default=None, kw_only=True)
    #: What it does, for players, in place of the sentences of its effects.
    text: str | None = attrs.field(default=None, kw_only=True)
    #: Up to four characters that stand for it in a picture. By default they follow from its
    #: effects, or else from its name. A colour's emoji in it, as in ``"2🟨"``, is drawn as a
    #: corner of that colour.
    sign: str | None = attrs.field(default=None, kw_only=True)
    #: For a card that works only under some rules: a function of the finished `Rules` that returns
    #: the reason why it can't work in them, or ``None``. It is borrowed with the card.
    why_unfit: Callable[[Rules], str | None] | None = attrs.field(default=None, kw_only=True)


def merged(earlier: CardSpec, later: CardSpec) -> CardSpec:
    """Return the later declaration, with the earlier one's word wherever it has none."""
    old, new = earlier.effects, later.effects
    if old is not None and new is not None and [*old] != [*new]:
        earlier = attrs.evolve(earlier, text=None, why_unfit=None)  # they were about other effects
    given = attrs.asdict(later, recurse=False, filter=lambda _, value: value is not None)
    return attrs.evolve(earlier, **given)


def explains(spec: CardSpec) -> bool:
    """Whether the declaration says what the card is for, even if that is nothing."""
    said = (spec.effects, spec.answer, spec.text, spec.number, spec.matches_as, spec.names_color)
    return any(part is not None for part in said)


def _is_a_line(text: object, longest: int) -> bool:
    is_printable = isinstance(text, str) and text.isprintable() and len(text) <= longest
    return is_printable and bool(str(text).strip())


def why_malformed(spec: CardSpec) -> str | None:
    """Say which field has the wrong form, and the cure."""
    colors = spec.colored if isinstance(spec.colored, list | tuple) else ()
    checks = [
        ("kind", is_word(spec.kind), "a lower-case word without / or , such as 'wild_zap'"),
        ("like", _is_a_line(spec.like, 2 * MAX_NAME), "'edition' or 'edition:kind'"),
        ("names_color", isinstance(spec.names_color, bool), "True or False"),
        ("why_unfit", callable(spec.why_unfit), "a function of the rules"),
        ("name", _is_a_line(spec.name, MAX_NAME), "one short line of text"),
        (
            "copies",
            type(spec.copies) is int and 0 <= spec.copies <= MAX_DECK,
            f"from 0 to {MAX_DECK}",
        ),
        (
            "colored",
            isinstance(spec.colored, bool) or (colors and all(map(is_word, colors))),
            "True, False or a list of colours",
        ),
        ("points", is_points(spec.points), "a whole number"),
        ("number", is_count(spec.number), f"a whole number from 0 to {MAX_COUNT}"),
        ("effects", is_list_of(spec.effects, Effect), "a list of effects, such as [Skip()]"),
        ("matches_as", is_list_of(spec.matches_as, str), "a list of kinds, such as ['skip']"),
        (
            "answer",
            isinstance(spec.answer, Answer) and is_list_of(spec.answer.effects, Effect),
            "an Answer, such as Answer([Block()])",
        ),
        ("text", isinstance(spec.text, str), "text"),
        ("sign", _is_a_line(spec.sign, _LONGEST_SIGN), f"from 1 to {_LONGEST_SIGN} characters"),
    ]
    for field, is_right, wanted in checks:
        value = getattr(spec, field)
        if not is_right and (value is not None or field == "kind"):
            return f"{field} must be {wanted}, not {show(value)}."
    if spec.colored is not None and spec.copies is None and spec.like is None:
        return "colored needs copies too, to say how many there are in each colour."
    return None


def why_senseless(spec: CardSpec, colors: Collection[str], kinds: Collection[str]) -> str | None:
    """Say what makes no sense in a deck of these colours and kinds, and the cure."""
    answer = spec.answer or Answer(())
    for effect in spec.effects or ():
        if isinstance(effect, Send | Block):
            name = type(effect).__name__
            return f"{name} works only against a penalty. Put it in answer=Answer([...])."
    why = _why_wrong_effects(spec.effects or ()) or _why_wrong_effects(answer.effects)
    if why:
        return why
    named_kinds = [*(spec.matches_as or ()), *answer.any_color_on]
    for effect in (*(spec.effects or ()), *answer.effects):
        for cards in [part for part in parts_of(effect) if isinstance(part, Cards)]:
            named_kinds += cards.kinds
            if cards.color not in (None, "named", *colors):
                known = suggest(cards.color, [*colors, "named"])
                return f"the deck has no colour {show(cards.color)}. {known}"
    for kind in named_kinds:
        if kind not in kinds:
            return f"the deck has no kind {show(kind)}. {suggest(str(kind), kinds)}"
    return None


def _why_wrong_effects(effects: Sequence[Effect]) -> str | None:
    is_somebody_chosen = False
    for effect in effects:
        name = type(effect).__name__
        if why := why_unusable(effect):
            return f"in {name}, {why}{'' if why.endswith('?') else '.'}"
        named = effect.named() if isinstance(effect, CheckedEffect) else ()
        if "them" in named and not is_somebody_chosen:
            return f"{name} is for 'them', but nobody is chosen before it. Use 'chosen' first."
        if "chosen" in named or isinstance(effect, ChoosePlayer):
            is_somebody_chosen = True
    return None
