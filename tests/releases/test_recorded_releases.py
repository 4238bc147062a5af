"""Today's code against what each release did and saved, as tools/record_release.py recorded it.

If one of these fails, mend the code. The recordings never change.
"""

import functools
import json

import pytest
import release_sample as sample
from support import FIXTURES, keeps_all_of, plugin

import uno_rules as uno

RELEASES = sorted(folder.name for folder in (FIXTURES / "releases").iterdir())
WITH_SAVES = [release for release in RELEASES if (FIXTURES / "releases" / release / "saves.json").exists()]
KINDS = {"state": uno.State, "view": uno.View, "action": uno.Action, "event": uno.Event, "record": uno.Record}
BASE_CLASSES = {"Action", "Effect", "Prompt", "ChooseColor", "ChooseCard", "ChoosePlayer", "ChoosePlay"}


@functools.cache
def recorded(release, name):
    return json.loads((FIXTURES / "releases" / release / f"{name}.json").read_text("utf-8"))


def games_with(key):
    for release in RELEASES:
        for number, game in enumerate(recorded(release, "games"), 1):
            if key in game:
                name = "+".join([game["setup"]["variant"], *game["setup"]["house_rules"]])
                yield pytest.param(release, game, id=f"{release}-{number}-{name}")


def saves():
    for release in WITH_SAVES:
        for entry in recorded(release, "saves"):
            yield pytest.param(release, entry, id="-".join([release, *entry["tags"]]))


def compare(setup, fields, digests, digest_of):
    steps = sample.play(setup, fields)
    for number, expected in enumerate(digests.split()):
        step = next(steps)
        where = f"step {number}, {step.action or 'the deal'!r}, of the game {setup}"
        assert digest_of(step) == expected, f"The first difference from the release is at {where}."


@pytest.mark.parametrize(("release", "game"), [*games_with("outcomes")])
def test_a_seeded_game_goes_as_it_did(release, game):
    fields = recorded(release, "fields")
    compare(game["setup"], fields, game["outcomes"], lambda step: sample.outcome(step, fields))


@pytest.mark.extras
@pytest.mark.parametrize(("release", "game"), [*games_with("encodings")])
def test_both_encodings_of_a_game_are_what_they_were(release, game):
    compare(game["setup"], recorded(release, "fields"), game["encodings"], sample.encoded)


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
    save = entry["save"]
    value = uno.loads(json.dumps(save), KINDS[save["kind"]])
    assert keeps_all_of(json.loads(uno.dumps(value))["data"], save["data"])
    if isinstance(value, uno.State):
        assert sample.future(value, recorded(release, "fields")) == entry["future"]


@pytest.mark.parametrize("release", WITH_SAVES)
def test_the_saves_hold_every_tag_with_every_key(release):
    parts = sample.tagged([entry["save"] for entry in recorded(release, "saves")])
    found = {part["type"]: " ".join(key for key in part if key != "type") for part in parts}
    assert found == {tag: keys for tag, keys in recorded(release, "keys").items() if tag not in BASE_CLASSES}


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
