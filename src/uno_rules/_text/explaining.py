"""Help texts: a card's, put together from the sentences of its effects, and a rule set's."""

from __future__ import annotations

from collections.abc import Callable

from .._effects.base import Effect
from .._rules.rules import Rules, hooks_of, known_face, lookups_of
from .._values.cards import Card
from .._values.events import Say
from .._values.info import Info
from .._values.messages import Kind, paragraph


def explanation(
    say: Say, rules: Rules, card: Card, sentence: Callable[[Effect, Rules], str], *, brief: bool
) -> str:
    face = known_face(rules, card)
    effects = rules.effects(face)
    printing = lookups_of(rules).printings.get(face.kind)
    # Another plugin may have changed the effects since the text was written.
    if printing and printing.text and printing.described in (None, effects):
        parts = [say(printing.text)]
    else:
        parts = [sentence(effect, rules) for effect in effects]
        if answer := rules.answer(face):
            if answer.effects == effects:
                parts.append(say("It can also answer a penalty, and then adds to it."))
            else:
                parts.append(
                    say("It can also answer a penalty or a Skip.")
                    if answer.skips
                    else say("It can also answer a penalty.")
                )
                if effects:
                    parts.append(say("In that case it does this instead."))
                parts += [sentence(effect, rules) for effect in answer.effects]
    if len(rules.symbols(face)) > 1:
        symbols = tuple(Kind(kind) for kind in rules.symbols(face)[1:])
        parts.append(say("It also matches as {cards}.", cards=symbols))
    if brief:
        return paragraph(*parts)
    points = say.plural("It counts {count} point.", "It counts {count} points.", rules.points(face))
    return paragraph(*_matching(say, rules, face), *parts, points)


def _matching(say: Say, rules: Rules, face: Card) -> list[str]:
    parts = []
    if not hooks_of(rules).matches.authors:  # a plugin's own matching is for it to describe
        if face.color:
            parts.append(say("It goes on its own colour, or on the same number or symbol."))
        else:
            parts.append(say("It goes on any card."))
    if rules.names_color(face):
        parts.append(say("You name the colour."))
    return parts


def summary(say: Say, rules: Rules) -> tuple[str, ...]:
    edition = next(info for info in rules.plugins if info.name == rules.variant)
    hand = say.plural(
        "Each player starts with {count} card.",
        "Each player starts with {count} cards.",
        rules.hand_size,
    )
    if rules.single_round:
        target = say("One round decides the game.")
    else:
        target = say(
            "The game ends when somebody reaches {count} points.", count=rules.target_score
        )
    house_rules = [_entry(say, info) for info in rules.plugins if info.kind != "variant"]
    return (_entry(say, edition), paragraph(hand, target), *house_rules)


def _entry(say: Say, info: Info) -> str:
    if not info.description:
        return say(info.title)
    if info.description.startswith(f"{info.title}:"):
        return say(info.description)
    return say("{title}: {description}", title=say(info.title), description=say(info.description))
