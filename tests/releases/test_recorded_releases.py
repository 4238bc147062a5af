"""Today's code against what each release did and saved, as tools/record_release.py recorded it.

If one of these fails, mend the code. The recordings never change.
"""

import functools
import json

import pytest
import release_sample as sample
from support import FIXTURES, keeps_all_of, plugin

import uno_rules as uno
from uno_rules.events import Challenged
from uno_rules.hosting import Chat, Room, Settings

RELEASES = sorted(folder.name for folder in (FIXTURES / "releases").iterdir())
WITH_SAVES = [release for release in RELEASES if (FIXTURES / "releases" / release / "saves.json").exists()]
KINDS = {kind.__name__.lower(): kind for kind in (uno.State, uno.View, uno.Action, uno.Event, uno.Record, Room, Chat)}
BASE_CLASSES = {"Action", "Effect", "Prompt", "ChooseColor", "ChooseCard", "ChoosePlayer", "ChoosePlay", "Poll", "Race"}
#: These showed a spectator the backs of the hands, which their holders must not see.
SHOWED_BACKS = {"0.1.0", "0.2.0", "0.3.0"}
#: The digests of these were taken with a timeout where the sample has its stand-in.
WITHOUT_STAND_INS = {"0.1.0", "0.2.0"}


@functools.cache
def recorded(release, name):
    return json.loads((FIXTURES / "releases" / release / f"{name}.json").read_text("utf-8"))


def entries(name):
    """Each entry of this file, in every release that has it."""
    for release in RELEASES:
        if (FIXTURES / "releases" / release / f"{name}.json").exists():
            for number, entry in enumerate(recorded(release, name)):
                yield release, number, entry


def games_with(name):
    for release, number, entry in entries(name):
        setup = recorded(release, "games")[number]["setup"]
        rules = "+".join([setup["variant"], *setup["house_rules"]])
        yield pytest.param(release, setup, entry, id=f"{release}-{number + 1}-{rules}")


def saves():
    for release, _, entry in entries("saves"):
        yield pytest.param(release, entry, id="-".join([release, *entry["tags"]]))


def named(name):
    return [pytest.param(release, entry, id=f"{release}-{entry['name']}") for release, _, entry in entries(name)]


def opened(entry):
    return uno.loads(json.dumps(entry["save"]), KINDS[entry["save"]["kind"]])


def was_told_in_two_parts(release, state):
    """The four cards of a bluffer in Express were two events, and are now one."""
    was_a_bluff = any(isinstance(event, Challenged) and event.bluff for event in state.events)
    return (release, state.rules.variant) == ("0.3.0", "express") and was_a_bluff


def differs_on_purpose(release, step):
    if was_told_in_two_parts(release, step.state):
        return True
    is_two_sided = step.state.rules.deck[0].back is not None
    if release in SHOWED_BACKS and is_two_sided and sample.viewer(step.state) is None:
        return True
    return release in WITHOUT_STAND_INS and step.is_a_stand_in


def check_outcomes(release, steps, digests):
    fields = recorded(release, "fields")
    for number, (step, expected) in enumerate(zip(steps, digests.split(), strict=True)):
        if not differs_on_purpose(release, step):
            assert sample.outcome(step, fields) == expected, first_difference(number, step.action)


def first_difference(number, action):
    return f"The first difference from the release is at step {number}, {action or 'the deal'!r}."


@pytest.mark.parametrize(("release", "setup", "game"), [*games_with("games")])
def test_a_seeded_game_goes_as_it_did(release, setup, game):
    check_outcomes(release, sample.play(setup, recorded(release, "fields")), game["outcomes"])


@pytest.mark.extras
@pytest.mark.parametrize(("release", "setup", "digests"), [*games_with("encodings")])
def test_the_encoding_of_a_game_is_what_it_was(release, setup, digests):
    steps = sample.play(setup, recorded(release, "fields"))
    for number, (step, expected) in enumerate(zip(steps, digests.split(), strict=True)):
        assert sample.encoded(step) == expected, first_difference(number, step.action)


@pytest.mark.parametrize(("release", "entry"), named("records"))
def test_a_record_replays_as_it_was_played_even_once_it_is_saved_again(release, entry):
    first = opened(entry)
    for record in (first, uno.loads(uno.dumps(first), uno.Record)):
        digests = sample.replayed(record, recorded(release, "fields"))
        steps = zip([None, *record.actions], record.replay(), digests, entry["states"].split(), strict=True)
        for number, (action, state, digest, expected) in enumerate(steps):
            assert digest == expected or was_told_in_two_parts(release, state), first_difference(number, action)


@pytest.mark.parametrize(("release", "entry"), named("rooms"))
def test_a_room_or_chat_opens_as_it_was_and_takes_its_buttons(release, entry):
    first, fields = opened(entry), recorded(release, "fields")
    for host in (first, uno.loads(uno.dumps(first), type(first))):
        room = sample.room_of(host)
        assert sample.room_facts(room, fields) == entry["facts"]
        assert room.deadline == entry["deadline"]
        assert getattr(host, "language", None) == entry["language"]
        for call, expected in entry["calls"]:
            is_as_it_was = sample.after_call(host, call, entry["now"], fields) == expected
            # In 0.3.0 the same seat dealt first in every game of a room.
            assert is_as_it_was != ((release, entry["name"]) == ("0.3.0", "before-the-second-game")), call
        if room.state:
            check_outcomes(release, sample.future(room.state), entry["future"])


@pytest.mark.parametrize(("release", "entry"), [room for room in named("rooms") if "deal" in room.values[1]])
def test_a_new_room_with_the_same_seed_deals_the_same_cards(release, entry):
    variant, *house_rules = entry["facts"]["rules"]
    room = Room(Settings(variant, house_rules=house_rules), seed=entry["seed"])
    assert sample.first_deal(room, recorded(release, "fields")) == entry["deal"]


@pytest.mark.parametrize("release", RELEASES)
def test_the_games_cover_every_plugin_of_the_release(release):
    setups = [game["setup"] for game in recorded(release, "games")]
    played = {name for setup in setups for name in (setup["variant"], *setup["house_rules"])}
    assert played == set(recorded(release, "plugins"))


@pytest.mark.parametrize("release", RELEASES)
def test_plugins_keep_their_defaults_and_cards_their_points(release):
    infos = {info.name: info for info in uno.available()}
    for name, then in recorded(release, "plugins").items():
        now = {"defaults": {option.name: option.default for option in infos[name].options}}
        if infos[name].kind == "variant":
            rules = uno.make_rules(name)
            now |= {"target_score": rules.target_score, "points": {str(f): rules.points(f) for f in rules.faces}}
        assert keeps_all_of(json.loads(json.dumps(now)), then), f"{name} had {then}"


@pytest.mark.parametrize(("release", "entry"), [*saves()])
def test_a_save_opens_whole_and_plays_on_as_it_did(release, entry):
    value = opened(entry)
    number = float if isinstance(value, Room | Chat) else int  # a pause of 3 comes back as 3.0
    now, then = (json.loads(text, parse_int=number)["data"] for text in (uno.dumps(value), json.dumps(entry["save"])))
    assert keeps_all_of(now, then)
    if isinstance(value, uno.State):
        check_outcomes(release, sample.future(value), entry["future"])


@pytest.mark.parametrize("release", WITH_SAVES)
def test_the_saves_hold_every_tag_with_every_key(release):
    found = {}
    for part in sample.tagged([entry["save"] for entry in recorded(release, "saves")]):
        found.setdefault(part["type"], set()).update(part.keys() - {"type"})
    keys = recorded(release, "keys")
    assert found == {tag: set(keys[tag].split()) for tag in keys if tag not in BASE_CLASSES}


def test_the_key_corrected_draws_is_still_read_and_written():
    """Only a game from format 1 with an outsider's plugin has it, so no recorded save does."""
    outsider = plugin(uno_extra_moves=lambda state: None)
    save = json.loads(uno.dumps(uno.new_game(2, house_rules=["draw_to_match", outsider], seed=1)))
    save["data"]["rules"]["corrected_draws"] = False
    again = json.loads(uno.dumps(uno.loads(json.dumps(save), plugins=[outsider])))
    assert again["data"]["rules"]["corrected_draws"] is False


def test_a_digest_ignores_new_events_and_sees_a_changed_one():
    class Newcomer(uno.Event):
        pass

    fields = recorded(RELEASES[-1], "fields")
    events = uno.new_game(2, seed=1).events
    assert sample.released_part((*events, Newcomer()), fields) == sample.released_part(events, fields)
    assert sample.released_part(uno.new_game(2, seed=2).events, fields) != sample.released_part(events, fields)
