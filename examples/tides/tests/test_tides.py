"""Install the package first: these tests find its plugins by name."""

import subprocess
import sys

import pytest

import uno_rules as uno
from uno_rules.testing import check_variant, position


def play(state, *texts):
    for text in texts:
        state = uno.step(state, uno.parse_action(state, state.to_act, text))
    return state


def test_both_plugins_are_installed():
    assert {"tides", "elimination"} <= {info.name for info in uno.available()}


@pytest.mark.parametrize(
    ("variant", "house_rules"),
    [
        ("tides", []),
        ("tides", ["jump_in", "seven_zero", "force_play"]),
        ("tides", ["elimination"]),
        ("no_mercy", ["elimination"]),
    ],
)
def test_conformance(variant, house_rules):
    check_variant(variant, house_rules=house_rules, games=3, target_score=100)


def test_a_dive_picks_the_next_players_card():
    state = position(
        ["wild_dive, sea 1, sea 2", "sand 1"],
        "sea 5",
        draw="sea 7, coral wave, sand 3",
        variant="tides",
    )
    assert [str(card) for card in play(state, "dive sea", "coral wave").hands[1]] == [
        "sand 1",
        "coral wave",
    ]


def test_a_pearl_is_told_in_french_and_its_worth_only_to_its_finder():
    state = play(
        position(["sea pearl, sea 1, sea 2", "sand 1"], "sea 5", variant="tides"), "sea pearl"
    )

    def told(viewer, language):
        return [
            uno.describe(e, ["A", "B"], viewer=viewer, language=language, rules=state.rules)
            for e in state.events
        ]

    assert told(1, "fr") == ["A joue la carte Perle mer.", "A trouve une perle."]
    assert told(0, "eo")[1].startswith("A finds a pearl worth")


def test_a_lone_event_loads_in_a_process_that_has_not_imported_the_plugin():
    state = play(
        position(["sea wave, sea 1, sea 2", "sand 1"], "sea 5", variant="tides"), "sea wave"
    )
    code = "import sys, uno_rules as uno; print(uno.loads(sys.stdin.read(), uno.Event))"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], input=uno.dumps(state.events[1]), text=True
    )
    assert printed.startswith("WaveRolled(size=")


def test_whoever_reaches_the_target_is_dealt_in_no_more_and_the_last_one_wins():
    setup = {"variant": "classic", "house_rules": ["elimination"]}
    state = play(
        position(["red 1", "blue 9", "blue 2"], "red 5", scores=(0, 495, 0), **setup), "r1", "deal"
    )
    assert (state.in_play, state.scores) == ((0, 2), (0, 504, 2))
    assert uno.step(state, uno.Leave(0)).winners == (2,)
    assert play(
        position(["red 1", "blue 9"], "red 5", scores=(400, 495), **setup), "r1"
    ).winners == (0,)
