"""The narrator: everything that a player reads, in one language."""

from __future__ import annotations

import contextlib
import copy
import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from .._effects.base import Effect
from .._engine.legality import without_uno
from .._engine.views import View, checked_view, events_for, prompt_in
from .._model.actions import Action, Choose, Move, Play
from .._model.cards import Card
from .._model.errors import (
    IllegalActionError,
    ParseError,
    PluginError,
    SetupError,
    UnoError,
    in_words,
    show,
)
from .._model.events import Event
from .._model.messages import Kind, paragraph
from .._model.numbers import is_seat, plain_int
from .._plugins.blame import located
from .._plugins.declarations import usual_name
from .._rules.combining import rule_set
from .._rules.rules import Rules
from . import explaining, labels, questions, status
from .catalogues import Folder, catalogue, checked_folder, checked_language
from .highlights import Badge, Headline, Standing, headline, standings
from .teaching import teaching

_default_rules = functools.cache(rule_set)


class Narrator:
    """Puts a game into words in one language. What has no translation stays English.

    Call the narrator itself with English text, such as an `Info.title`, to translate that.

    :param players: The names, as in ``state.players``. Make a new narrator when they change.
    :param language: One of `languages`, or one that a plugin or ``locale`` brings. Tags such as
        ``pt-BR`` and ``fr_CA`` work too.
    :param rules: The game's rules. They bring the printed names of cards, and the catalogues of
        their plugins. `explain` and `summary` need them.
    :param card_format: A function ``(card, name) -> text`` that dresses each card in a sentence,
        for example in bold. The labels of moves stay plain.
    :param locale: A folder of the host's own catalogues, which come before all others.
    :raises SetupError: If an argument is wrong.

    The examples of the methods go on from here:

    >>> state = uno.new_game(["Ann", "Bob"], seed=3)
    >>> view = uno.observe(state, 0)
    >>> say = uno.Narrator(state.players, "en", state.rules)
    """

    def __init__(
        self,
        players: Sequence[str],
        language: str = "en",
        rules: Rules | None = None,
        *,
        card_format: Callable[[Card, str], str] | None = None,
        locale: Folder | None = None,
    ) -> None:
        if isinstance(players, str) or not isinstance(players, Sequence):
            wanted = "the game's names, as in state.players"
            raise SetupError(f"players must be {wanted}, not {show(players)}.")
        if not isinstance(rules, Rules | None):
            raise SetupError(f"rules must be the game's, as in state.rules, not {show(rules)}.")
        if card_format is not None and not callable(card_format):
            wanted = "a function (card, name) -> text"
            raise SetupError(f"card_format must be {wanted}, not {show(card_format)}.")
        self._players = players
        #: The seat that is called "you".
        self._reader: int | None = None
        self._rules = rules
        self._card_format = card_format
        self._language = checked_language(language)
        self._folder = checked_folder(locale)
        self._modules = plugin_modules(rules)
        self._catalogue = catalogue(self._language, self._modules, self._folder)

    # What happens

    def event(self, event: Event, viewer: int | None = None) -> str:
        """Return one sentence, which names only what ``viewer`` may see, and calls them "you".

        :raises SetupError: If it is given something other than an event, or an unknown seat.

        >>> say.event(uno.step(state, uno.Draw(0)).events[0], viewer=1)
        'Ann draws 1 card.'
        """
        for _, sentence in self._told([event], viewer):
            return sentence
        return self("Something happens out of sight.")

    def events(self, events: Iterable[Event], seat: int | None = None) -> tuple[str, ...]:
        """Return the sentences that tell ``seat`` what happened, or that tell everyone.

        They leave out what that seat may not see, and the gathering of the cards before a deal.

        :raises SetupError: If it is given something other than an event, or an unknown seat.

        >>> say.events(uno.step(state, uno.Draw(0)).events, 1)
        ('Ann draws 1 card.',)
        """
        told = self._told(events, seat)
        return tuple(text for event, text in told if getattr(event, "reason", None) != "gather")

    def headlines(self, events: Iterable[Event], seat: int | None = None) -> tuple[Headline, ...]:
        """Return those of the events that deserve a moment on the screen, as ``seat`` sees them.

        :raises SetupError: If it is given something other than an event, or an unknown seat.

        >>> (reverse,) = say.headlines(uno.step(state, view.legal_actions[1]).events)
        >>> reverse.sign, reverse.text
        ('⇄', 'Play now goes to the right.')
        """
        found = [headline(*told, len(self._players)) for told in self._told(events, seat)]
        return tuple(filter(None, found))

    def badges(self, view: View) -> tuple[Badge, ...]:
        """Return what plugins remember and this view may see, for showing at the seats.

        :raises SetupError: If ``view`` is not a `View`.

        >>> say.badges(view)  # no plugin of this game remembers anything
        ()
        """
        return tuple(badge for badge in self._remembered(view) if badge.sign)

    def standings(self, view: View) -> tuple[Standing, ...]:
        """Return a row for each seat, the best first. While a round is played there are none.

        :raises SetupError: If ``view`` is not a `View`.

        >>> say.standings(view)  # the round is still being played
        ()
        """
        return standings(self._knowing(checked_view(view).rules), view)

    def memory(self, view: View) -> tuple[str, ...]:
        """Return sentences for what plugins remember and this view may see, such as a task.

        :raises SetupError: If ``view`` is not a `View`.

        >>> say.memory(view)  # no plugin of this game remembers anything
        ()
        """
        return tuple(badge.text for badge in self._remembered(view))

    def status(self, view: View) -> tuple[str, ...]:
        """Return lines for the top card and the colour, and for each player's cards and score.

        They also give any team and place, and what else the view shows of the others' hands.

        :raises SetupError: If ``view`` is not a `View`.

        >>> say.status(view)[:2]
        ('Top card: yellow 6. Play goes to the left, from Ann to Bob.', 'Ann: 5 cards, 0 points')
        """
        return status.status(self._knowing(checked_view(view).rules), view, self.listed)

    def score(self, score: int) -> str:
        """Return a score with its unit, which is points or rounds won.

        It is empty in a single round without points, where there is nothing to count.

        :raises SetupError: If the narrator has no ``rules``.

        >>> say.score(30)
        '30 points'
        """
        return status.score_text(self, self._needed_rules(), score)

    # What a player can do

    def question(self, view: View) -> str:
        """Return what this seat is asked, fitted to what it can do; or whom the game waits for.

        :raises SetupError: If ``view`` is not a `View`.

        >>> say.question(view)
        'Play a card or draw.'
        """
        say = self._knowing(checked_view(view).rules)
        return questions.question(say, view, lambda card: say.explain(card, brief=True))

    def move(self, move: Action) -> str:
        """Return the label of a player's move. `parse_action` reads it back as that move.

        :raises SetupError: If ``move`` is not a `Move`.

        >>> [say.move(move) for move in view.legal_actions]
        ['yellow 5', 'yellow Reverse', 'Draw']
        """
        if not isinstance(move, Move):
            raise SetupError(f"A move from legal_actions is needed here, not {show(move)}.")
        with self._speaking_for(move) as say:
            say._card_format = None
            if (silent := without_uno(move)) is not move:
                return say("{move}, UNO!", move=self.move(silent))
            if isinstance(move, Choose) and isinstance(move.choice, str):
                return say._word(move.choice)
            if isinstance(move, Play):
                return labels.play_label(say, move)
            return labels.label(say, move)

    def cost(self, view: View, card: Card) -> str:
        """Return a warning to show on a card of the hand, if playing it now costs something.

        :raises SetupError: If ``view`` is not a `View`.

        >>> say.cost(view, view.hand[0])  # no card of this game costs anything
        ''
        """
        sentences = []
        for note in checked_view(view).memory:
            if note.seat == view.seat and card in view.plays:
                with self._speaking_for(note.value) as say:
                    sentences.append(note.value.cost_of(say, card))
        return paragraph(*sentences)

    def meaning(self, view: View, move: Move) -> str:
        """Return what a choice at a prompt does, if its label doesn't tell. Often it is empty.

        :raises SetupError: If ``view`` is not a `View`.

        >>> say.meaning(view, uno.Draw(0))
        ''
        """
        prompt = prompt_in(checked_view(view))
        if prompt is None or not isinstance(move, Choose) or move not in view.legal_actions:
            return ""
        with self._knowing(view.rules)._speaking_for(prompt) as say:
            return prompt.meaning_of(say, view.rules, view.top, move.choice)

    def error(self, error: IllegalActionError | ParseError) -> str:
        """Return the error as a sentence for the player.

        It lists no moves, and names no card of the hand but the one that was tried.

        :raises SetupError: If it is any other kind of error.

        >>> say.error(uno.why_not(view, view.hand[0]))
        "You can't play red 5 on yellow 6. A card must have the same colour, number or symbol."
        """
        if not isinstance(error, IllegalActionError | ParseError):
            raise SetupError(f"An IllegalActionError or a ParseError is needed, not {show(error)}.")
        facts = error.facts if isinstance(error, IllegalActionError) else {"reason": error.reason}
        return in_words(self, error.code, facts)

    # Help

    def explain(self, card: Card, *, brief: bool = False) -> str:
        """Return what a card does under these rules, with its numbers.

        With ``brief``, leave out what it goes on and what it counts. A plain card then has no text.

        :raises SetupError: If the narrator has no ``rules``, or their deck has no such card.

        >>> say.explain(uno.Card("green", "skip"), brief=True)
        'The next player misses their turn.'
        """
        return explaining.explanation(self, self._needed_rules(), card, self._effect, brief=brief)

    def summary(self, *, brief: bool = False) -> tuple[str, ...]:
        """Return the lines of a help screen: the edition, how to play, each house rule and option.

        With ``brief``, leave out how to play, as a lobby would.

        :raises SetupError: If the narrator has no ``rules``.

        >>> say.summary()[1]
        'The deck has 52 cards. Each player starts with 5 cards. The game ends when ...'
        """
        rules = self._needed_rules()
        return explaining.summary(self, rules, () if brief else teaching(self, rules, self._effect))

    # Single words

    @property
    def language_name(self) -> str:
        """The name of the narrator's language, in that language.

        >>> uno.Narrator([], "de").language_name
        'Deutsch'
        """
        return self("English")  # each catalogue translates this as its own language's name

    def color(self, color: str) -> str:
        """Return a colour's name.

        >>> uno.Narrator([], "fr").color("red")
        'rouge'
        """
        return self._catalogue.pgettext("color", color).replace("_", " ")

    def card(self, card: Card) -> str:
        """Return a face's name, such as ``red Draw Two``, dressed by any ``card_format``.

        :raises SetupError: If ``card`` is not a `Card`.

        >>> say.card(uno.Card("red", "draw_one"))
        'red Draw One'
        """
        if not isinstance(card, Card):
            raise SetupError(f"A Card is needed here, not {show(card)}; rules.card reads text.")
        kind, color = card.kind, card.color
        name = self._kind(kind) if color is None else self._in_color(kind, color)
        return self._card_format(card.face, name) if self._card_format else name

    # A host's own text

    def paragraph(self, *sentences: str) -> str:
        """Return the sentences in a row, with spaces only where the language has them.

        :raises SetupError: If one of them is not text.

        >>> say.paragraph("Welcome.", say.question(view))
        'Welcome. Play a card or draw.'
        """
        if not all(isinstance(sentence, str) for sentence in sentences):
            raise SetupError("paragraph takes each sentence by itself, as in paragraph(*lines).")
        return paragraph(*sentences)

    def listed(self, words: Iterable[str]) -> str:
        """Return the words with the language's commas between them.

        >>> uno.Narrator([], "zh-Hans").listed(["Ann", "Bob"])
        'Ann、Bob'
        """
        return self._catalogue.pgettext("list", ", ").join(words)

    def __call__(self, message: str, /, **values: object) -> str:
        """Translate a message and fill it in, as `Say` describes.

        >>> say("{player} knocks on {card}.", player=1, card=state.top)
        'Bob knocks on yellow 6.'
        """
        return self._said((message,), None, values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Translate the form that suits ``count``, and fill it in.

        >>> say.plural("{count} token", "{count} tokens", 3)
        '3 tokens'
        """
        return self._said((one, many), count, {"count": count, **values})

    def _told(self, events: Iterable[Event], seat: int | None) -> list[tuple[Event, str]]:
        """Return each event that the seat may see, as it sees it, with its sentence."""
        told = []
        for event in events:
            if not isinstance(event, Event):
                wanted = "An event from state.events or view.events"
                raise SetupError(f"{wanted} is needed here, not {show(event)}.")
            if seat is not None and not is_seat(plain_int(seat), self._players):
                wanted = f"a seat from 0 to {len(self._players) - 1}, or None"
                raise SetupError(f"viewer must be {wanted}, not {show(seat)}.")
            with self._speaking_for(event) as say:
                say._reader = plain_int(seat)
                told += [(seen, seen.sentence(say)) for seen in events_for((event,), seat)]
        return told

    def _remembered(self, view: View) -> list[Badge]:
        """Return a badge for each memory that has a sentence, even if it has no sign."""
        badges = []
        for note in checked_view(view).memory:
            with self._speaking_for(note.value) as say:
                say._reader = view.seat
                if text := note.value.sentence(say, note.seat):
                    badges.append(Badge(note.seat, note.value.badge_sign(), text))
        return badges

    def _said(self, forms: tuple[str, ...], count: int | None, values: dict[str, Any]) -> str:
        """Translate a sentence, or the one that takes its place for the reader, and fill it in."""
        text = self._translated(forms, count)
        for key, keyword in (("player", "you"), ("other", "other_is_you")):
            own, named = values.pop(keyword, None), values.get(key)
            seats = named if isinstance(named, tuple) else (named,)
            if own and self._reader is not None and self._reader in seats:
                own = (own,) if isinstance(own, str) else own
                own_text = self._translated(own, count)
                # A catalogue that has only the usual sentence is better than English.
                if own_text not in own or text in forms:
                    others = tuple(seat for seat in seats if seat != self._reader)
                    return self._filled(own_text, values | {key: others})
        return self._filled(text, values)

    def _translated(self, forms: tuple[str, ...], count: int | None) -> str:
        if len(forms) == 2 and count is not None:
            return self._catalogue.ngettext(*forms, count)
        return forms[0] and self._catalogue.gettext(forms[0])

    def __getstate__(self) -> dict[str, object]:
        """A catalogue can't be pickled, so another process finds it again."""
        return {name: value for name, value in vars(self).items() if name != "_catalogue"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._catalogue = catalogue(self._language, self._modules, self._folder)

    def _printed(self, kind: str) -> str:
        """Without rules, the default edition's names are the best guess."""
        return (self._rules or _default_rules())._lookups.names.get(kind) or usual_name(kind)

    def _kind(self, kind: str) -> str:
        return self._catalogue.pgettext("card", self._printed(kind))

    def _in_color(self, kind: str, color: str) -> str:
        """A language may word each kind's name as a whole, with any form of the colour."""
        pattern = self._catalogue.pgettext("card in a color", self._printed(kind))
        if pattern == self._printed(kind):
            pattern = self("{color} {kind}")
        forms = defaultdict[int, str](lambda: self.color(color))
        if (listed := self._catalogue.pgettext("color forms", color)) != color:
            forms.update(enumerate(form.strip() for form in listed.split(",")))
        return self._filled(pattern, {"color": color, "kind": self._kind(kind), "forms": forms})

    def _word(self, word: str) -> str:
        """A prompt's choice, which is a colour or any other word."""
        color = self.color(word)
        if color != word.replace("_", " "):
            return color
        return self._catalogue.pgettext("choice", word).replace("_", " ")

    def _effect(self, effect: Effect, rules: Rules) -> str:
        with self._speaking_for(effect) as say:
            return effect.sentence(say, rules)

    def _needed_rules(self) -> Rules:
        if self._rules is None:
            raise SetupError("This needs the rules. Make the Narrator with rules=state.rules.")
        return self._rules

    def _knowing(self, rules: Rules) -> Narrator:
        if rules is self._rules:
            return self
        dress, folder = self._card_format, self._folder
        return Narrator(self._players, self._language, rules, card_format=dress, locale=folder)

    @contextlib.contextmanager
    def _speaking_for(self, value: object) -> Iterator[Narrator]:
        """Add the catalogue beside this value's module, and blame that module for any fault."""
        module = type(value).__module__
        say = copy.copy(self)
        say._catalogue = catalogue(self._language, (*self._modules, module), self._folder)
        try:
            yield say
        except UnoError:
            raise
        except Exception as error:
            what = f"failed in {type(value).__name__}.sentence: {located(error)}"
            raise PluginError(f"The plugin in the module {module!r} {what}") from error

    def _filled(self, message: str, values: dict[str, object]) -> str:
        words = {key: self._words(key, value) for key, value in values.items()}
        try:
            return message.format(**words) if values else message
        except KeyError as error:
            lack = f"needs the keyword {error}, and gets only {', '.join(values)}"
            raise ValueError(f"{show(message)} {lack}") from None

    def _words(self, key: str, value: object) -> object:
        if isinstance(value, tuple):
            *first, last = [str(self._words(key, item)) for item in value] or [""]
            if not first:
                return last
            return self("{first} and {last}", first=self.listed(first), last=last)
        if isinstance(value, Card):
            return self.card(value)
        if isinstance(value, Kind):
            return self._kind(value)
        value = plain_int(value)
        if key in ("player", "other") and isinstance(value, int):
            if not 0 <= value < len(self._players):
                count = len(self._players)
                raise SetupError(f"The event names seat {value}, but there are {count} players.")
            return self._players[value]
        return self.color(value) if key == "color" and isinstance(value, str) else value


def narrator_of_plugins(language: str, modules: tuple[str, ...], locale: Folder | None) -> Narrator:
    """A narrator with the catalogues beside these modules. It needs no rule set."""
    say = Narrator((), language, locale=locale)
    say._modules = modules
    say._catalogue = catalogue(say._language, modules, say._folder)
    return say


def plugin_modules(rules: Rules | None) -> tuple[str, ...]:
    """The modules whose catalogues these rules bring, the latest plugin's first."""
    return tuple(plugin.home for plugin in reversed(rules._sources)) if rules else ()


def describe(
    event: Event,
    players: Sequence[str],
    *,
    viewer: int | None = None,
    language: str = "en",
    rules: Rules | None = None,
) -> str:
    """Return one sentence for an event, which names only the cards that ``viewer`` may see.

    This is short for `Narrator.event`.

    :raises SetupError: If an argument is wrong.

    >>> state = uno.new_game(["Ann", "Bob"], seed=3)
    >>> (drew,) = uno.step(state, uno.Draw(0)).events
    >>> uno.describe(drew, state.players, viewer=0)
    'You draw Wild Dip Into The Deck.'
    >>> uno.describe(drew, state.players, language="fr")
    'Ann pioche 1 carte.'
    """
    return Narrator(players, language, rules).event(event, viewer)
