"""All that one browser is sent, in its language. The game is in it only as that seat's view."""

import scene
import seating
from lobby import Change, lobby
from scene import Data
from store import Table
from words import PAGE, narrator

import uno_rules as uno
from uno_rules.hosting import Member, Room


def picture(
    table: Table,
    state: uno.State | None,
    user: str | None,
    language: str,
    *,
    now: float,
    change: Change | None = None,
) -> Data:
    """``state`` is the room's, or one of the steps that led to it."""
    room, seat = table.room, seating.seat_of(table, user)
    member, public = seating.member_of(room, user), room.lobby(now=now)
    rules = state.rules if state else room.settings.rules()
    names = state.players if state else [member.name for member in room.members]
    seat = seat if seat in range(len(names)) else None
    say = narrator(language, names, rules)
    seen = scene.edition(say, rules, state.round if state else 1) | {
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
        "seats": [
            named | seat_data(say, room, state, index)
            for index, named in enumerate(scene.seats(say, names, seat))
        ],
    }
    if state:
        view = uno.observe(state, seat)
        seen |= scene.news(say, view) | controls(say, room, view, language) | race(room, view, now)
        faces = scene.faces_in(view)
    else:
        seen |= lobby(say, room.settings, language, change)
        faces = set(scene.one_of_each_kind(rules))
    if member and member.stand_in:
        seen["warning"] = say("A bot is playing for you until you come back.")
    elif member and state and seat in (None, *state.left):
        next_game = say("You have a seat for the next game.")
        next_round = say("You are dealt in at the next round, or else in the next game.")
        seen["warning"] = next_game if state.is_over else next_round
    return seen | {"cards": {str(face): scene.card_data(rules, face, language) for face in faces}}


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


def seat_data(say: uno.Narrator, room: Room, state: uno.State | None, index: int) -> Data:
    if state:
        notes = scene.seat_notes(say, state, index)
        member = next((member for member in room.members if member.seat == index), None)
    else:
        member = room.members[index]
        notes = [say(PAGE[member.level])] if member.level else []
    is_bot, has_stand_in = bool(member and member.level), bool(member and member.stand_in)
    if has_stand_in:
        notes.append(say("a bot stands in"))
    return {"bot": is_bot, "stand_in": has_stand_in, "notes": notes}


def controls(say: uno.Narrator, room: Room, view: uno.View, language: str) -> Data:
    briefly = narrator(language, scene.short_names(view.players), view.rules)

    def offer(move: uno.Move) -> Data:
        return {
            "action": uno.to_data(move),
            "label": briefly.move(move),
            "meaning": say.meaning(view, move),
            "token": room.token(move),
        }

    refusals = {face: uno.why_not(view, face) for face in set(view.hand)}
    idle = {"draw": uno.Draw(0), "pass": uno.Pass(0), "uno": uno.CallUno(0)}
    return {
        "plays": {str(face): [*map(offer, plays)] for face, plays in view.plays.items()},
        "moves": [offer(move) for move in view.legal_actions if not isinstance(move, uno.Play)],
        "why_not": {str(face): say.error(error) for face, error in refusals.items() if error},
        "costs": {str(face): cost for face in view.plays if (cost := say.cost(view, face))},
        "picked": [*map(str, view.picked)],
        "picks_left": view.picks_left,
        "labels": {key: say.move(move) for key, move in idle.items()},
    }


def race(room: Room, view: uno.View, now: float) -> Data:
    """In a race several seats are awaited, and each may pass. It is over once a bot answers."""
    may_pass = any(isinstance(move, uno.Pass) for move in view.legal_actions)
    is_race = may_pass and len(view.awaited) > 1
    if is_race and room.bot_view and room.due:
        return {"is_race": True, "seconds": max(room.due - now, 0)}
    return {"is_race": is_race}
