"""A game as one seat sees it, in that reader's words. The live table and a replay both show it."""

import functools
import unicodedata
from collections.abc import Sequence
from typing import Any

import attrs
from words import narrator

import uno_rules as uno
from uno_rules import events

Data = dict[str, Any]

#: The letters that fit on a seat of a full table. A Chinese character counts as two.
NAME_WIDTH = 16


def edition(say: uno.Narrator, rules: uno.Rules, round_number: int) -> Data:
    titles = {info.name: say(info.title) for info in rules.plugins}
    names = [rules.variant, *rules.house_rules]
    if rules.rounds:
        goal = say("Round {number} of {rounds}", number=round_number, rounds=rules.rounds)
    else:
        target = rules.target_score
        goal = say("Round {number} · to {target} pts", number=round_number, target=target)
    return {
        "rules": names,
        "title": " + ".join(titles[name] for name in names),
        "goal": goal,
        "summary": say.summary(),
        "deck": [*map(str, one_of_each_kind(rules))],
        "colors": {color: say.color(color) for color in rules.colors},
        "looks": {color: attrs.asdict(rules.color_look(color)) for color in rules.colors},
    }


def one_of_each_kind(rules: uno.Rules) -> list[uno.Card]:
    samples = {face.kind: face for face in reversed(rules.faces)}
    return sorted(rules.sorted(samples.values()), key=lambda face: face.kind.isdigit())


def short_names(names: Sequence[str]) -> list[str]:
    """A long name loses its middle. If two then read alike, all get the number of their seat."""

    def width(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)

    def shortened(name: str) -> str:
        cuts = (f"{name[: 2 * kept]}…{name[-kept:]}" for kept in range(5, 0, -1))
        return next(text for text in (name, *cuts) if width(text) <= NAME_WIDTH)

    short = [*map(shortened, names)]
    if len(set(short)) == len(short):
        return short
    return [f"{seat} {name}" for seat, name in enumerate(short, 1)]


def seats(say: uno.Narrator, names: Sequence[str], viewer: int | None) -> list[Data]:
    def labelled(name: str, seat: int) -> str:
        return say("{name} (you)", name=name) if seat == viewer else name

    return [
        {"name": name, "label": labelled(name, seat), "short": labelled(short, seat)}
        for seat, (name, short) in enumerate(zip(names, short_names(names), strict=True))
    ]


def seat_notes(say: uno.Narrator, state: uno.State, seat: int) -> list[str]:
    """Only what everyone knows."""
    notes = [say("{score} pts", score=state.scores[seat])]
    if len(state.teams) < len(state.players):
        notes.append(say("team {number}", number=state.teams.index(state.team_of(seat)) + 1))
    if seat in state.left:
        notes.append(say("has left"))
    elif seat in state.places and state.rules.plays_on:
        notes.append(say("place {number}", number=state.places.index(seat) + 1))
    elif seat not in state.in_play and state.round_winner is None:
        notes.append(say("out of this round"))
    elif seat not in state.in_play and state.phase == "round_over" and seat in state.contenders():
        notes.append(say("joins the next round"))
    return notes


def news(say: uno.Narrator, view: uno.View) -> Data:
    reveals = [event for event in view.events if cards_shown(event, view.seat)]
    headlines = say.headlines([event for event in view.events if event not in reveals], view.seat)
    return {
        "view": uno.to_data(view),
        "question": say.question(view),
        "outcome": outcome(say, view),
        "awaited": view.awaited,
        "lines": say.events(view.events, view.seat),
        "headlines": [*map(attrs.asdict, headlines)],
        "memory": say.paragraph(*say.memory(view)),
        "badges": [*map(attrs.asdict, say.badges(view))],
        "standings": [
            attrs.asdict(standing, recurse=False) | {"cards": [*map(str, standing.cards)]}
            for standing in say.standings(view)
        ],
        "direction": say.event(events.DirectionChanged(view.direction)),
        "reveals": [
            {
                "seat": getattr(event, "seat", None),
                "text": say.event(event, view.seat),
                "caption": say.event(event.masked() or event),
                "cards": [*map(str, cards_shown(event, view.seat))],
            }
            for event in reveals
        ],
    }


def outcome(say: uno.Narrator, view: uno.View) -> str:
    if view.is_over:
        return say.event(events.GameEnded(view.winners), view.seat)
    if view.round_winner is None:
        return ""
    partners = tuple(set(view.team_of(view.round_winner)) - {view.round_winner, *view.left})
    return say.event(events.RoundEnded(view.round, view.round_winner, partners=partners), view.seat)


def cards_shown(event: uno.Event, viewer: int | None) -> list[uno.Card]:
    """The cards that somebody else shows to the viewer."""
    if isinstance(event, events.HandShown | events.CardsShown) and event.seat != viewer:
        return [card.face for card in event.cards or ()]
    return []


def faces_in(view: uno.View) -> set[uno.Card]:
    cards = [*view.discard_pile[:3], view.draw_pile_back, *view.plays]
    cards += [getattr(move, "choice", None) for move in view.legal_actions]
    for group in (*view.hands, *view.backs, *(view.shown_hands or ())):
        cards += group or ()
    for event in view.events:
        if isinstance(event, events.CardsMoved | events.HandShown | events.CardsShown):
            cards += event.cards or ()
    faces = {card.face for card in cards if isinstance(card, uno.Card)}
    return faces | {view.top, *one_of_each_kind(view.rules)}


@functools.lru_cache(maxsize=4096)
def card_data(rules: uno.Rules, face: uno.Card, language: str) -> Data:
    say = narrator(language, rules=rules)
    return {
        "name": say.card(face),
        "color": face.color,
        "kind": say.card(uno.Card(None, face.kind)),
        "sign": rules.look(face).sign,
        "help": say.explain(face),
    }
