"""The table's own few sentences, and the choice of a language. The library words all the rest."""

import re
from collections.abc import Sequence
from pathlib import Path

import uno_rules as uno
from uno_rules import translatable

LOCALE = Path(__file__).parent / "locale"

#: What the page says by itself.
PAGE = {
    "language": translatable("Language"),
    "home": translatable("Open a table"),
    "name": translatable("Your name"),
    "edition": translatable("Edition"),
    "house_rules": translatable("House rules and packs"),
    "later": translatable("You choose house rules, options and bots on the next page."),
    "easy": translatable("easy"),
    "normal": translatable("normal"),
    "hard": translatable("hard"),
    "level": translatable("How well the bot plays"),
    "away": translatable("has no page open"),
    "change": translatable("Change the rules"),
    "seconds": translatable("{count} s"),
    "join": translatable("Take a seat"),
    "lobby": translatable("Waiting for players"),
    "link": translatable("Send your friends this link"),
    "add_bot": translatable("Add a bot"),
    "remove": translatable("Remove"),
    "start": translatable("Start the game"),
    "again": translatable("Play again"),
    "sit": translatable("Tap a seat to sit there."),
    "free": translatable("free seat"),
    "team": translatable("team {number}"),
    "back": translatable("Take my seat back"),
    "stop": translatable("Stop the game"),
    "play_on": translatable("Keep playing"),
    "replay": translatable("Replay game {number}"),
    "step": translatable("Step of the game"),
    "previous": translatable("Previous step"),
    "next": translatable("Next step"),
    "download": translatable("Download"),
    "leave": translatable("Leave"),
    "really_leave": translatable("Leave this table?"),
    "help": translatable("Help"),
    "close": translatable("Close"),
    "cancel": translatable("Cancel"),
    "catch": translatable("Catch!"),
    "picks": translatable("Still to choose: {count}. Tap a picked card to put it back."),
    "which": translatable("Name a colour."),
    "players": translatable("Players"),
    "log": translatable("What happened"),
    "hand": translatable("Your hand"),
    "draw_pile": translatable("Draw pile"),
    "discard_pile": translatable("Discard pile"),
    "backs": translatable("other side"),
    "your_turn": translatable("Your turn"),
    "pick_seat": translatable("Tap a player's seat."),
    "cards_left": translatable("Cards left"),
    "points": translatable("Their points"),
    "total": translatable("Score"),
    "offline": translatable("No answer from the server. Reconnecting…"),
    "lost_move": translatable("Your move did not arrive. Make it again."),
    "unavailable": translatable("The server can't do that now. Try again."),
}


class Refused(uno.UnoError):
    """A request that the table turns down, with an English sentence to translate."""

    def __init__(self, sentence: str, **values: str) -> None:
        super().__init__(sentence)
        self.values = values


def narrator(
    language: str, players: Sequence[str] = (), rules: uno.Rules | None = None
) -> uno.Narrator:
    return uno.Narrator(players, language, rules, locale=LOCALE)


def best_language(wanted: str) -> str:
    """The best that the library speaks, of tags listed as in an Accept-Language header."""
    spoken = {code.partition("_")[0]: code for code in uno.languages()}
    weights: dict[str, float] = {}
    for tag in wanted.lower().replace(" ", "").split(","):
        found = re.fullmatch(r"([a-z]+)[-\w]*(?:;q=(\d(?:\.\d*)?))?", tag)
        if found and found[1] in spoken and (weight := float(found[2] or 1)):
            weights.setdefault(spoken[found[1]], weight)
    return max(weights, key=weights.__getitem__, default="en")


def page_words(language: str) -> dict[str, object]:
    say = narrator(language)
    names = {code: narrator(code).language_name for code in uno.languages()}
    words = {key: say(sentence) for key, sentence in PAGE.items()}
    return {"language": language, "languages": names, "words": words}


def apology(say: uno.Narrator, error: Exception) -> str:
    if isinstance(error, uno.IllegalActionError):
        return say.error(error)
    if isinstance(error, Refused):
        return say(str(error), **error.values)
    return say(PAGE["unavailable"])
