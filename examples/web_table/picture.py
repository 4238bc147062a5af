"""All that one browser is sent, in its language. The game is in it only as that seat's view."""

import functools
from typing import Any

import attrs
import seating
from store import Table
from words import PAGE, narrator

import uno_rules as uno
from uno_rules import events
from uno_rules.hosting import Member, Room

Data = dict[str, Any]


def picture(
    table: Table, state: uno.State | None, user: str | None, language: str, *, now: float
) -> Data:
    """``state`` is the room's, or one of the steps that led to it."""
    room, seat = table.room, seating.seat_of(table, user)
    member, public = seating.member_of(room, user), room.lobby(now=now)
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
        "is_member": member is not None,
        "name": member and member.name,
        "has_stand_in": bool(member and member.stand_in),
        "lobby": public,
        "seconds": public["seconds_left"],
        "stop": stop_data(table, member),
        "result": [] if state and not state.is_over else result_lines(say, room),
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
    if member and member.stand_in:
        seen["warning"] = say("A bot is playing for you until you come back.")
    elif member and state and seat in (None, *state.left):
        next_game = say("You have a seat for the next game.")
        next_round = say("You are dealt in at the next round, or else in the next game.")
        seen["warning"] = next_game if state.is_over else next_round
    return seen | {"cards": {str(face): card_data(rules, face, language) for face in faces}}


def stop_data(table: Table, viewer: Member | None) -> Data | None:
    """``None`` for someone who has no say in whether the game stops."""
    if viewer not in seating.playing(table.room):
        return None
    voters, needed = seating.votes_to_stop(table)
    return {"votes": [m.name for m in voters], "needed": needed, "has_voted": viewer in voters}


def result_lines(say: uno.Narrator, room: Room) -> list[str]:
    lines = [say("The game was stopped.")] if room.result and room.state is None else []
    for placing in room.result or ():
        place = say("place {number}", number=placing.place)
        parts = [placing.name, place, say("{score} pts", score=placing.score)]
        lines.append(" · ".join([*parts, say("has left")] if placing.has_quit else parts))
    return lines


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
        member = next((member for member in room.members if member.seat == index), None)
    else:
        member = room.members[index]
        name, notes = member.name, [say(PAGE[member.level])] if member.level else []
    is_bot, has_stand_in = bool(member and member.level), bool(member and member.stand_in)
    if has_stand_in:
        notes.append(say("a bot stands in"))
    label = say("{name} (you)", name=name) if index == viewer else name
    return {"name": name, "bot": is_bot, "stand_in": has_stand_in, "label": label, "notes": notes}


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
