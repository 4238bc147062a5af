"""All that one browser is sent, in its language. The game is in it only as that seat's view."""

import functools
from typing import Any

import attrs
import seating
from store import Table
from words import PAGE, narrator

import uno_rules as uno
from uno_rules import events
from uno_rules.hosting import Room

Data = dict[str, Any]


def picture(table: Table, state: uno.State | None, user: str | None, language: str) -> Data:
    """``state`` is the room's, or one of the steps that led to it."""
    room, seat = table.room, seating.seat_of(table.room, user)
    rules = state.rules if state else room.settings.rules()
    names = state.players if state else [member.name for member in room.members]
    seat = seat if seat in range(len(names)) else None
    say = narrator(language, names, rules)
    titles = {info.name: say(info.title) for info in rules.plugins}
    samples = {face.kind: face for face in reversed(rules.faces)}
    deck = sorted(rules.sorted(samples.values()), key=lambda face: face.kind.isdigit())
    seen = {
        "type": "table",
        "game": table.game,
        "seat": seat,
        "is_member": seating.member_of(room, user) is not None,
        "rules": [rules.variant, *rules.house_rules],
        "title": " + ".join(titles[name] for name in (rules.variant, *rules.house_rules)),
        "goal": goal(say, rules, state.round if state else 1),
        "summary": say.summary(),
        "deck": [str(face) for face in deck],
        "colors": {color: say.color(color) for color in rules.colors},
        "looks": {color: attrs.asdict(rules.color_look(color)) for color in rules.colors},
        "seats": [seat_data(say, room, state, index, seat) for index in range(len(names))],
    }
    faces = set(deck)
    if state:
        view = uno.observe(state, seat)
        seen |= news(say, view) | controls(say, room, view) | {"view": uno.to_data(view)}
        faces |= faces_in(view)
    else:
        seen |= lobby(say, room, language)
    if user in table.timed_out:
        seen["warning"] = say("You ran out of time too often, and have left the game.")
    elif seen["is_member"] and seat is None:
        seen["warning"] = say("You have a seat for the next game.")
    return seen | {"cards": {str(face): card_data(rules, face, language) for face in faces}}


def goal(say: uno.Narrator, rules: uno.Rules, number: int) -> str:
    if rules.rounds:
        return say("Round {number} of {rounds}", number=number, rounds=rules.rounds)
    return say("Round {number} · to {target} pts", number=number, target=rules.target_score)


def lobby(say: uno.Narrator, room: Room, language: str) -> Data:
    counts = room.settings.rules().player_counts
    is_a_range = 1 < len(counts) == counts[-1] - counts[0] + 1
    listed = f"{counts[0]}\N{EN DASH}{counts[-1]}" if is_a_range else say.listed(map(str, counts))
    menu = [
        {
            "box": f"{entry.kind} {entry.key}",
            "title": entry.title,
            "about": entry.about,
            "choices": [[choice.value, choice.label, choice.is_chosen] for choice in entry.choices],
        }
        for entry in room.settings.menu(language)
    ]
    size = say("Players: {counts}. Bots fill any seats that the rules still need.", counts=listed)
    return {"menu": menu, "size": size}


def seat_data(
    say: uno.Narrator, room: Room, state: uno.State | None, index: int, viewer: int | None
) -> Data:
    if state:
        name, notes = state.players[index], seat_notes(say, state, index)
        level = next((member.level for member in room.members if member.seat == index), None)
    else:
        name, level = room.members[index].name, room.members[index].level
        notes = [say(PAGE[level])] if level else []
    label = say("{name} (you)", name=name) if index == viewer else name
    return {"name": name, "bot": level is not None, "label": label, "notes": notes}


def seat_notes(say: uno.Narrator, state: uno.State, seat: int) -> list[str]:
    """Only what everyone knows."""
    notes = [say("{score} pts", score=state.scores[seat])]
    if len(state.teams) < len(state.players):
        notes.append(say("team {number}", number=state.teams.index(state.team_of(seat)) + 1))
    if seat in state.left:
        notes.append(say("has left"))
    elif seat in state.places and state.rules.plays_on:
        notes.append(say("place {number}", number=state.places.index(seat) + 1))
    elif seat not in state.in_play:
        comes_back = state.phase == "round_over" and seat in state.contenders()
        notes.append(say("joins the next round") if comes_back else say("out of this round"))
    return notes


def news(say: uno.Narrator, view: uno.View) -> Data:
    question = say.question(view)
    if view.is_over:
        question = say.event(events.GameEnded(view.winners))
    elif view.round_winner is not None:
        partners = tuple(set(view.team_of(view.round_winner)) - {view.round_winner, *view.left})
        result = say.event(events.RoundEnded(view.round, view.round_winner, partners=partners))
        question = say.paragraph(result, question)
    return {
        "question": question,
        "awaited": view.awaited,
        "lines": say.events(view.events, view.seat),
        "memory": say.paragraph(*say.memory(view)),
        "direction": say.event(events.DirectionChanged(view.direction)),
        "reveals": [
            {
                "text": say.event(event, view.seat),
                "caption": say.event(event.masked() or event),
                "cards": [*map(str, cards_shown(event))],
            }
            for event in view.events
            if stays_in_sight(event, view.seat)
        ],
    }


def stays_in_sight(event: uno.Event, seat: int | None) -> bool:
    """A challenge's verdict for its two players, and cards that someone else shows this seat."""
    if isinstance(event, events.Challenged):
        return seat in (event.seat, event.target)
    return bool(cards_shown(event)) and event.seat != seat


def cards_shown(event: uno.Event) -> list[uno.Card]:
    is_showing = isinstance(event, events.HandShown | events.CardsShown)
    return [card.face for card in event.cards or ()] if is_showing else []


def controls(say: uno.Narrator, room: Room, view: uno.View) -> Data:
    def offer(move: uno.Move) -> Data:
        return {"action": uno.to_data(move), "label": say.move(move), "token": room.token(move)}

    refusals = {face: uno.why_not(view, face) for face in set(view.hand)}
    idle = {"draw": uno.Draw(0), "pass": uno.Pass(0), "uno": uno.CallUno(0)}
    return {
        "plays": {str(face): [*map(offer, plays)] for face, plays in view.plays.items()},
        "moves": [offer(move) for move in view.legal_actions if not isinstance(move, uno.Play)],
        "why_not": {str(face): say.error(error) for face, error in refusals.items() if error},
        "labels": {key: say.move(move) for key, move in idle.items()},
    }


def faces_in(view: uno.View) -> set[uno.Card]:
    cards = [view.top, view.draw_pile_back, *view.plays]
    cards += [getattr(move, "choice", None) for move in view.legal_actions]
    for group in (*view.hands, *view.backs, *map(cards_shown, view.events)):
        cards += group or ()
    return {card.face for card in cards if isinstance(card, uno.Card)}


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
