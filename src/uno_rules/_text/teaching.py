"""The lines of the help screen that teach the game: the library's topics, and the plugins'.

Where a plugin has changed a rule, the usual text might be false. So it is left to that plugin.
"""

from collections.abc import Callable

from .._effects.base import Effect
from .._effects.who import taking
from .._model.events import Say
from .._model.messages import Kind, paragraph
from .._rules.rules import Rules
from . import claims


def teaching(say: Say, rules: Rules, sentence: Callable[[Effect, Rules], str]) -> list[str]:
    hooks = rules._hooks
    drawing = [sentence(effect, rules) for effect in rules.draw_effects]
    topics = {
        "turn": _turn(say, rules),
        "draw": paragraph(say("If you play no card, you draw."), *drawing),
        "uno": _uno(say, rules),
    }
    if kinds := [Kind(face.kind) for face in rules.faces if rules.can_be_challenged(face)]:
        topics["challenge"] = say(
            "You may challenge these when they are aimed at you: {cards}. If the card was a bluff, "
            "its player takes the penalty and you play. If not, you take a larger penalty.",
            cards=tuple(dict.fromkeys(kinds)),
        )
        bluff = say("It is a bluff if its player held a card of the colour that was in force.")
        topics["bluff"] = "" if hooks.is_bluff.authors else bluff
    if claims.winner_scores_the_hands(rules) and not rules.single_round:
        topics["scoring"] = say(
            "The winner of a round scores the points of the cards that their opponents still hold."
        )
    topics |= hooks.help(say=say, rules=rules)
    if not kinds:
        topics["bluff"] = ""
    if not claims.counts_card_points(rules):
        topics["hand_points"] = ""
    return [*filter(None, topics.values())]


def _turn(say: Say, rules: Rules) -> str:
    aim = say("Be the first to get rid of all your cards.")
    if rules._hooks.matches.authors:
        return paragraph(aim, say("On your turn, play one card that goes on the top card."))
    if not rules.colors:
        return paragraph(aim, say("On your turn, play any one card."))
    how = say(
        "On your turn, play one card that has the colour, the number or the symbol of the top card."
    )
    has_wilds = any(face.color is None for face in rules.faces)
    return paragraph(aim, how, say("A wild goes on anything.") if has_wilds else "")


def _uno(say: Say, rules: Rules) -> str:
    rule = say(
        "Say UNO with your next-to-last card. If you forget, anyone can catch you, until you say "
        "it after all or the next player plays or draws."
    )
    return paragraph(rule, taking(say, rules, "caught", rules._lookups.catch_penalty))
