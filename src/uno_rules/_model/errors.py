"""Errors, split by who is to blame."""

import difflib
import reprlib
import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeGuard, TypeVar

from .messages import paragraph
from .refusals import NOT_NOW, SENTENCES, ParseCode, RefusalCode

_T = TypeVar("_T")


class UnoError(Exception):
    """The base of every error that this library raises."""


class IllegalActionError(UnoError):
    """The action is malformed, or the rules forbid it now."""

    #: A stable name for the cause, such as ``"not_your_turn"``.
    code: RefusalCode
    #: What `Narrator.error` needs in order to word it, such as the card that was tried.
    facts: Mapping[str, object]

    def __init__(self, code: RefusalCode, message: str, **facts: object) -> None:
        super().__init__(code, message)
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        return str(self.args[1])

    def __repr__(self) -> str:
        """Leave out the message, which lists the player's moves."""
        return f"{type(self).__name__}({self.code!r})"


class ParseError(UnoError):
    """Text can't be read as one move, or as one card."""

    #: ``unreadable`` (chatter), ``ambiguous``, ``misspelt``, ``unplayable`` or ``spectator``.
    code: ParseCode = "unreadable"
    #: The moves that were probably meant. They may show cards of the hand.
    moves: tuple[Any, ...] = ()
    #: An English sentence for players, if there is one that says more than the code.
    reason: str | None = None

    def __init__(
        self,
        *args: object,
        code: ParseCode = "unreadable",
        moves: Iterable[Any] = (),
        reason: str | None = None,
    ) -> None:
        super().__init__(*args)
        self.reason = reason
        self.code = code
        self.moves = tuple(moves)

    def __repr__(self) -> str:
        """Leave out the message, which may name cards of the player's hand."""
        return f"{type(self).__name__}({self.code!r})"


class SetupError(UnoError):
    """The host gave wrong players, names, options or arguments, or rules that don't combine."""

    #: For rules that don't combine, an English sentence that tells players why, if there is one.
    #: A lobby's menu translates it.
    reason: str | None = None

    def __init__(self, *args: object, reason: str | None = None) -> None:
        super().__init__(*args)
        self.reason = reason


class LoadError(UnoError):
    """A save is damaged, impossible, too large or of a newer format, or needs a missing plugin."""


class PluginError(UnoError):
    """A plugin is at fault. The message names it."""


for _error in (UnoError, *UnoError.__subclasses__()):
    _error.__module__ = "uno_rules"  # tracebacks and pickles show the public name


def refusal(code: RefusalCode, reason: str | None = None) -> IllegalActionError:
    """Make the error that has this code's own sentence, or else this ``reason`` for the player."""
    facts = {"reason": reason} if reason else {}
    return IllegalActionError(code, reason or SENTENCES[code], **facts)


def in_words(
    say: Callable[..., str], code: RefusalCode | ParseCode, facts: Mapping[str, Any]
) -> str:
    """Word a refusal for the player. ``say`` translates a sentence, and fills it in."""
    if isinstance(reason := facts.get("reason"), str):
        return say(reason)
    sentence = SENTENCES.get(code, NOT_NOW)
    needed = {name for _, name, _, _ in string.Formatter().parse(sentence) if name}
    if not needed <= facts.keys():  # a host made the error itself
        return say(NOT_NOW)
    parts = [say(sentence, **{name: facts[name] for name in needed}), say(facts.get("rule", ""))]
    color = facts.get("color")
    is_about_fitting = code in ("card_does_not_match", "card_does_not_answer")
    if is_about_fitting and color and color != getattr(facts.get("top"), "color", None):
        parts.append(say("The colour is {color}.", color=color))
    return paragraph(*parts)


_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80
_brief.maxlevel = 2


def show(value: object) -> str:
    """Quote outside input for a message: short, and with control characters escaped."""
    try:
        return _brief.repr(value)[:200]
    except ValueError:  # an integer with more digits than Python will print
        return "a huge number"


def suggest(wrong: object, known: Iterable[str]) -> str:
    """End a message with the nearest known name, or else with all of them."""
    names = sorted(known)
    nearest = difflib.get_close_matches(wrong[:100], names, n=1) if isinstance(wrong, str) else []
    if nearest:
        return f"Did you mean {nearest[0]!r}?"
    return f"Choose from: {', '.join(names)}." if names else "There are none."


def check_type(name: str, value: object, kind: type) -> None:
    """Refuse a host's argument that is of another class."""
    if not isinstance(value, kind):
        raise SetupError(f"{name} must be a {kind.__name__}, not {show(value)}.")


def is_list_of(value: object, kind: type[_T]) -> TypeGuard[Sequence[_T]]:
    """Whether input from outside is a list or a tuple, with only instances of this class."""
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)
