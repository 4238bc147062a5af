"""Reading moves, and narrating events."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EDITIONS, mix, play, told, wander

import uno_rules as uno
from uno_rules.testing import opening, position

NAMES = ["Ann", "Bob Jr.", "Zoë", "Bobby"]
OTHERS = ["blue 1", "blue 2", "blue 3"]
TURN = position(
    ["red 5, blue 5, red draw_one, red skip, wild, wild_dip, wild_draw_two", *OTHERS], "red 3", players=NAMES
)
COLOR = opening(NAMES, "wild")
GIVE = play(TURN, "0 dip red")
TARGET = play(position(["red 7, red 1", *OTHERS], "red 3", players=NAMES, house_rules=["seven_zero"]), "0 r7")
DRAWN = play(position(["blue 1", "blue 2"], "red 3", draw="red 9"), "0 draw")
DARK = position(["pink 5, purple 5, teal skip_everyone, wild_draw_color", "teal 1"], "pink 3", variant="flip")
DRAWN_WILD = play(position(["blue 1", "blue 2"], "red 3", draw="wild"), "0 draw")
MERCY = position(["wild_reverse_draw_four, red draw_four, red 1", "blue 1"], "red 3", variant="no_mercy")
SWAP = position(
    ["wild_swap_hands, wild, wild_draw_four", "blue 1"], "red 3", variant="classic", options={"extra_wilds": "swap"}
)


@pytest.mark.parametrize(
    ("state", "seat", "meant", "typed"),
    [
        (
            TURN,
            0,
            "play red 5",
            ["r5", "5r", "R 5", "5 red", "Red Five", "play  RED 5.", "red5", "\ufeffr5\r\n", "/play r5"],
        ),
        (TURN, 0, "play red 5", ["\uff52\uff15", "red\u00a05", "red-5"]),
        (TURN, 0, "play red 5 uno", ["r5 uno", "red 5, UNO!", "uno! r5"]),
        (
            TURN,
            0,
            "play red draw_one",
            ["red +1", "r+1", "+1 red", "Red Draw One", "red draw_one", "+1", "red plus one"],
        ),
        (TURN, 0, "play red skip", ["skip", "rs", "red s", "skip red"]),
        (TURN, 0, "play wild blue", ["wild blue", "blue wild", "w b", "wb"]),
        (TURN, 0, "play wild_dip green", ["dip green", "wild dip g", "green dip"]),
        (TURN, 0, "play wild_draw_two red", ["+2 red", "wild +2 red", "wild draw 2 red", "w2 r", "red +2"]),
        (TURN, 0, "play wild", ["wild"]),
        (TURN, 0, "play wild_dip red", ["Wild Dip Into The Deck red", "play a dip red"]),
        (DRAWN, 0, "play red 9", ["play", "play it"]),
        (DRAWN, 0, "play red 9 uno", ["play it, uno!"]),
        (DRAWN, 0, "pass", ["keep", "keep it"]),
        (DRAWN_WILD, 0, "play wild blue", ["blue", "play blue", "play it blue"]),
        (DRAWN_WILD, 0, "play wild blue uno", ["blue uno"]),
        (MERCY, 0, "play wild_reverse_draw_four blue", ["+4 blue", "wild +4 blue", "wild draw four blue"]),
        (MERCY, 0, "play red draw_four", ["+4 red", "+4"]),
        (MERCY, 0, "play blue draw_four", ["blue draw four", "play blue draw_four"]),
        (SWAP, 0, "play wild_swap_hands red", ["swap red"]),
        (SWAP, 0, "play wild_draw_four blue", ["+4 wild blue"]),
        (TURN, 0, "play red 5", ["`r5`", "**r5**", "_red five_"]),
        (TURN, 1, "catch 2", ["catch"]),
        (TARGET, 0, "choose 2", ["two", "swap zoë", "swap with Zoë"]),
        (DARK, 0, "draw", ["draw one"]),
        (TURN, 0, "play green 9", ["g9"]),
        (TURN, 0, "play red 0", ["red 0"]),
        (TURN, 0, "draw", ["draw", "DRAW!", "draw a card"]),
        (TURN, 1, "uno", ["uno!", "UNO!!!"]),
        (TURN, 1, "pass", ["Pass"]),
        (COLOR, 0, "choose green", ["green", "G", "choose Green", "green!"]),
        (GIVE, 0, "choose red 5", ["r5", "give red five", "choose 5 red"]),
        (GIVE, 0, "choose wild", ["wild"]),
        (TARGET, 0, "choose 2", ["2", "zoë", "ZOE\u0308", "@Zoë", "choose zo"]),
        (TARGET, 0, "choose 1", ["bob  jr.", "pick Bob Jr."]),
        (TARGET, 2, "catch 0", ["catch", "catch ann", "Catch 0", "catch Ann!"]),
        (DARK, 0, "play pink 5", ["pi5", "pink 5"]),
        (DARK, 0, "play wild_draw_color teal", ["wild draw colour teal"]),
    ],
)
def test_what_people_type(state, seat, meant, typed):
    assert {text: str(uno.parse_action(state, seat, text)) for text in typed} == dict.fromkeys(typed, meant)


@pytest.mark.parametrize(
    ("state", "typed", "says"),
    [
        (TURN, "5", "play red 5 or play blue 5"),
        (TURN, "draw one", "play red draw_one or draw"),
        (TURN, "-1", "can't be read"),
        (DRAWN, "blue", "no card that you can play"),
        (DARK, "draw teal", "no card that you can play"),
        (TURN, "\N{THUMBS DOWN SIGN} reverse", "can't be read"),
        (DARK, "p5", "could mean"),
        (TARGET, "bob", "choose 1 or choose 3"),
        *(
            (TURN, text, "You can type: play red 5")
            for text in ("", "red", "play", "timeout", "leave", "join Eve", None)
        ),
        pytest.param(TURN, "r" * 10**6, "at most 300", id="long"),
    ],
)
def test_what_cannot_be_read_lists_what_would_do(state, typed, says):
    with pytest.raises(uno.ParseError, match=says):
        uno.parse_action(state, 0, typed)


def test_a_name_that_is_also_a_word_of_the_game():
    state = position(
        ["red 7, red 1, red 2", *OTHERS], "red 3", players=["A", "Draw", "red", "1"], house_rules=["seven_zero"]
    )
    state = play(state, "0 r7")
    assert [uno.parse_action(state, 0, text).choice for text in ("draw", "Red", "choose 1")] == [1, 2, 1]
    with pytest.raises(uno.ParseError, match="could mean"):
        uno.parse_action(state, 0, "1")


def test_a_spectator_has_no_move():
    with pytest.raises(uno.ParseError, match="spectator"):
        uno.parse_action(TURN, None, "draw")


WORDS = st.sampled_from("play choose catch uno red r 5 five + 2 wild dip draw Ann ! / 9999999999 \u0665 \u00b2".split())  # noqa: SIM905


@settings(max_examples=1500)
@given(st.sampled_from([TURN, COLOR, GIVE, TARGET, DARK]), st.text() | st.lists(WORDS, max_size=5).map(" ".join))
def test_any_text_is_a_players_move_or_a_parse_error(state, text):
    try:
        move = uno.parse_action(state, 0, text)
        assert isinstance(move, uno.Move) and uno.loads(uno.dumps(move), uno.Action) == move
        uno.step(state, move, by=0)
    except (uno.ParseError, uno.IllegalActionError) as error:
        assert str(error).isprintable() and len(str(error)) < 1000


@pytest.mark.parametrize("variant", EDITIONS)
def test_canonical_text_is_read_back_and_every_event_is_told_in_each_language(variant):
    for state in wander(uno.new_game(NAMES, variant, house_rules=mix(variant), seed=5), 5, 120):
        for move in uno.legal_actions(state):
            assert (
                uno.parse_action(state, move.seat, str(move)) == move == uno.parse_action(state, move.seat, f"{move}!")
            )
        for sentences in zip(*(told(state, 0, language=code) for code in ("en", "fr", "eo")), strict=True):
            assert len(set(sentences)) == 3


def test_sentences():
    state = play(
        position(["red draw_one, red 1", "blue 1"], "red 3", draw="wild_dip", players=["{0}", "%s"]), "0 r+1 uno"
    )
    assert told(state, 1) == [
        "{0} plays red Draw One.",
        "{0} says UNO!",
        "You draw Wild Dip Into The Deck.",
        "You miss a turn.",
    ]
    assert told(state, language="fr-CA")[::2] == ["{0} joue la carte +1 rouge.", "%s pioche 1 carte."]
    assert told(state, 1, language="EO")[2] == "Vi tiras: Ĵokero Trempo en la stakon."
    assert told(state, language="sw") == told(state)
    with pytest.raises(uno.SetupError, match="language"):
        told(state, language="../../etc")
