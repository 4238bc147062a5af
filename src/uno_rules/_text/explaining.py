"""Help texts: a card's, put together from the sentences of its effects, and a rule set's."""

from collections.abc import Callable, Iterable

from .._effects.answers import Answer
from .._effects.base import Effect
from .._effects.prompts import NameColor
from .._effects.ready_made import ChangeDirection, Reverse
from .._model.cards import Card
from .._model.events import Say
from .._model.info import Option
from .._model.messages import Kind, paragraph
from .._plugins.inspection import CheckedPlugin
from .._rules.rules import Rules, known_face
from .._saves.format import is_core
from . import claims


def explanation(
    say: Say, rules: Rules, card: Card, sentence: Callable[[Effect, Rules], str], *, brief: bool
) -> str:
    face = known_face(rules, card)
    effects = rules.effects(face)
    spec = rules._lookups.declared[face.kind]
    # A hook may have changed the effects since the text was written.
    if spec.text and (spec.effects is None or tuple(spec.effects) == effects):
        parts = [say(spec.text)]
    else:
        parts = [sentence(effect, rules) for effect in effects]
        if rules.reverse_skips and rules.penalty(face) and effects[:1] == (Reverse(),):
            parts[0] = sentence(ChangeDirection(), rules)
            parts.append(say("Between two players, you face that penalty yourself."))
        if answer := rules.answer(face):
            parts += _as_an_answer(say, rules, face, answer, sentence)
    others = [kind for kind in rules.symbols(face)[1:] if kind.isdecimal() or kind in rules.kinds]
    if symbols := tuple(map(Kind, others)):
        parts.append(say("It also matches as {cards}.", cards=symbols))
    if brief:
        return paragraph(*parts)
    if claims.counts_card_points(rules):
        points = rules.points(face)
        parts.append(say.plural("It counts {count} point.", "It counts {count} points.", points))
    return paragraph(*_matching(say, rules, face), *parts)


def _as_an_answer(
    say: Say, rules: Rules, face: Card, answer: Answer, sentence: Callable[[Effect, Rules], str]
) -> list[str]:
    if answer.effects == rules.effects(face):
        parts = [say("When you face a penalty, you can play it to add to that and pass it on.")]
    else:
        parts = [
            say("When you face a penalty or a skip card, you can answer with this card.")
            if answer.skips
            else say("When you face a penalty, you can answer with this card."),
            say("In that case it does this instead.") if rules.effects(face) else "",
            *(sentence(effect, rules) for effect in answer.effects),
        ]
    if face.color and not answer.any_color:
        parts.append(say("As an answer it needs the colour in force."))
        if others := [Kind(kind) for kind in answer.any_color_on if kind in rules.kinds]:
            parts.append(say("Any colour will do against {cards}.", cards=tuple(others)))
    return parts


def _matching(say: Say, rules: Rules, face: Card) -> list[str]:
    parts = []
    if not rules._hooks.matches.authors:  # a plugin's own matching is for it to describe
        if face.color:
            parts.append(say("It goes on its own colour, or on the same number or symbol."))
        else:
            parts.append(say("On your turn it goes on any card."))
    if rules.names_color(face):
        parts.append(say("You name the colour."))
    elif rules.colors and not (face.color or any(map(_may_set_the_color, rules.effects(face)))):
        parts.append(say("No colour is named, so any card can follow it."))
    return parts


def _may_set_the_color(effect: Effect) -> bool:
    return isinstance(effect, NameColor) or not is_core(type(effect))


def summary(say: Say, rules: Rules, teaching: Iterable[str]) -> tuple[str, ...]:
    edition = next(plugin for plugin in rules._plugins if plugin.info.name == rules.variant)
    hand = say.plural(
        "Each player starts with {count} card.",
        "Each player starts with {count} cards.",
        rules.hand_size,
    )
    deck = say.plural("The deck has {count} card.", "The deck has {count} cards.", len(rules.deck))
    lines = [_entry(say, rules, edition), paragraph(deck, hand, ending(say, rules)), *teaching]
    lines += [_entry(say, rules, p) for p in rules._plugins if p.info.kind != "variant"]
    for option in claims.options_in_force(rules):
        label = option_label(say, option, rules.options[option.name])
        lines.append(say("{title}: {description}", title=say(option.title), description=label))
    return tuple(lines)


def ending(say: Say, rules: Rules) -> str:
    if rules.rounds is None and not claims.target_decides(rules):
        return ""
    if rules.rounds is None and rules.counts_rounds:
        return say.plural(
            "The game ends when somebody has won {count} round.",
            "The game ends when somebody has won {count} rounds.",
            rules.target_score,
        )
    if rules.rounds is None:
        return say.plural(
            "The game ends when somebody reaches {count} point.",
            "The game ends when somebody reaches {count} points.",
            rules.target_score,
        )
    if rules.rounds == 1:
        return say("One round decides the game.")
    length = say.plural(
        "The game lasts {count} round.", "The game lasts {count} rounds.", rules.rounds
    )
    if rules.counts_rounds:
        return paragraph(length, say("Whoever wins the most rounds wins the game."))
    if rules.low_score_wins:
        return paragraph(length, say("The lowest score then wins."))
    return paragraph(length, say("The highest score then wins."))


def option_label(say: Say, option: Option, value: object) -> str:
    """What players read for one of an option's values."""
    for known, text in option.labels:
        if known == value:
            return say(text)
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    if isinstance(value, tuple):
        return "\N{EN DASH}".join(map(str, value))
    return say("none") if value is None else say(str(value).replace("_", " "))


def _entry(say: Say, rules: Rules, plugin: CheckedPlugin) -> str:
    info = plugin.info
    if not info.description or not claims.is_as_described(rules, plugin):
        return say(info.title)
    if info.description.startswith(f"{info.title}:"):
        return say(info.description)
    return say("{title}: {description}", title=say(info.title), description=say(info.description))
