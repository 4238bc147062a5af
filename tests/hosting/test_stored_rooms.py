"""Rooms and chats as saves."""

import json
import pickle
from importlib import resources

import jsonschema
import pytest
from support import FIXTURES, keeps_all_of, plugin

import uno_rules as uno
from uno_rules.hosting import Chat, Room, Settings

STORED = FIXTURES / "hosting/chat.json"


def running():
    return json.loads(STORED.read_text("utf-8"))["data"]["room"]


def test_a_stored_chat_is_written_again_as_it_was_and_plays_on():
    """The fixture pins every tag and key of a room. Never rewrite it."""
    text = STORED.read_text("utf-8")
    chat = uno.loads(text, Chat)
    assert keeps_all_of(*(json.loads(save, parse_int=float)["data"] for save in (uno.dumps(chat), text)))
    assert [(m.user, m.name, m.level) for m in chat.room.members] == [
        (2**63 + 5, "Ann", None),
        (None, "Bot 1", "hard"),
        ("c", "Cy", None),
    ]
    assert chat.room.seat_of("b") == 1
    assert chat.room.state.rules.rounds == 3
    assert chat.room.press(2**63 + 5, "d56bc61e93f1685d", now=9).steps
    assert pickle.loads(pickle.dumps(chat)) == chat


def test_rooms_chats_and_arranged_records_fit_the_schema():
    schema = json.loads((resources.files("uno_rules") / "save.schema.json").read_text("utf-8"))
    chat = uno.loads(STORED.read_bytes(), Chat)
    for value in (chat, chat.room, Room(), uno.Record.of(uno.scenario([2, 3], rounds=2))):
        jsonschema.Draft202012Validator(schema).validate(json.loads(uno.dumps(value)))


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda room: room.update(secret="1234"), "hexadecimal"),
        (lambda room: room["people"].pop(0), "nobody has one of the game's seats"),
        (lambda room: room["people"][0].update(seat=1), "two members have one seat"),
        (lambda room: room["people"][0].update(seat=9), "a seat that the game lacks"),
        (lambda room: room["people"][0].update(name="Eve"), "names are not the game's"),
        (lambda room: room["people"][0].update(id="int:x"), "a person is damaged"),
        (lambda room: room["people"][0].update(id="str:c"), "twice"),
        (lambda room: room["people"][0].update(has_left=True), "has left, and still plays"),
        (lambda room: room["people"][0].update(wins=-1), "out of range"),
        (lambda room: room["people"][2].update(level="god"), "level can't be 'god'"),
        (lambda room: room["pace"].update(bot=-1), "number of seconds"),
        (lambda room: room["clock"].update(asked_at="noon"), "Clock.asked_at"),
        (lambda room: room["state"]["draw_pile"].pop(), "is missing"),
        (lambda room: room["settings"]["rules"].update(hand_size=100), "no game can be dealt"),
        (lambda room: room.update(game=0), "no number"),
    ],
)
def test_a_damaged_room_is_refused_with_the_cause(damage, says):
    data = running()
    damage(data)
    with pytest.raises(uno.LoadError, match=says):
        uno.from_data(data, Room)


def test_a_room_has_the_limit_of_any_save():
    with pytest.raises(uno.LoadError, match="too large"):
        uno.loads(uno.dumps(Room()) + " " * 10**6, Room)


def test_a_room_needs_its_plugin_objects_again():
    mine = plugin(uno_catch_penalty=lambda: 5)
    room = Room(Settings(house_rules=[mine])).join(1, "Ann", now=0).start(now=0)
    assert uno.loads(uno.dumps(room), Room, plugins=[mine]) == room
    with pytest.raises(uno.LoadError, match="needs the plugin 'mine'"):
        uno.loads(uno.dumps(room), Room)
