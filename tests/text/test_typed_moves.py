"""Moves as the players of public bots type them; and chatter, which is never taken for a move."""

import pytest
from babel.messages import Catalog, mofile
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EDITIONS, play, wander

import uno_rules as uno
from uno_rules.testing import opening, position

NAMES = ["Ann", "Bob", "Cy"]
HAND = "red 5, green 1, red skip, red reverse, red draw_two, blue 3, wild, wild_draw_four"


def classic(*hands, **setup):
    return position(hands, "red 3", variant="classic", players=NAMES, **setup)


TURN = classic(HAND, "blue 1", "blue 2")
ON_GREEN = position([HAND, "blue 1"], "green 3", variant="classic")
DRAWN = play(classic(HAND, "blue 1", "blue 2", draw="wild"), "0 draw")
FOUR = play(classic("blue 1, blue 2", "blue 3", "wild_draw_four, blue 6, blue 7", to_act=2), "2 +4 red")
STACK = play(classic(HAND, "blue 3", "red draw_two, blue 6", to_act=2, house_rules=["stacking"]), "2 red +2")
SILENT = play(classic("blue 1, blue 2", "blue 3", "red 1, red 2", to_act=2), "2 r1")
COLOR = opening(NAMES, "wild")


@pytest.mark.parametrize(
    ("state", "meant", "typed"),
    [
        (TURN, "play red 5", ["p r5", "pl red 5", "put r5", "playr5", "throw the red five"]),  # short verbs
        (TURN, "play red 5", ["!p r5", "$play r 5", "u!p r5", "!uno play r5", "/play@SomeBot r5", "uno play r5"]),
        (TURN, "play red 5", ["redfive", "fivered", "RedFive", "red_5", "R-5", "playredfive"]),  # joined words
        (TURN, "play red 5", ["🟥5", "🔴 5", "❤️5", "5❤️", "🟥5️⃣", "r5 🎉", "r5👍🏽"]),
        (TURN, "play red skip", ["rskip", "redskip", "r_skip", "red block", "🟥🚫"]),
        (TURN, "play red reverse", ["rreverse", "red switch", "🟥🔄", "redreverse"]),
        (TURN, "play red draw_two", ["Red DrawTwo", "2+ red", "r_draw", "rdraw2", "r d2", "red pick up 2"]),
        (TURN, "play wild blue", ["bluewild", "bwild", "w🟦", "wildcard blue", "wild card b", "joker blue"]),
        (TURN, "play wild_draw_four blue", ["b d4", "bluewilddraw4", "wd4 b", "4+ blue", "wild+4 💙"]),
        (TURN, "draw", ["d", "pickup", "pick up", "take", ".draw", "/draw@SomeBot", "!uno draw"]),
        (DRAWN, "pass", ["p", "pa", "end turn", "skip turn"]),
        (DRAWN, "play wild green", ["🟩", "p green"]),
        (FOUR, "challenge", ["c", "call bluff", "bluff", "!challenge"]),
        (FOUR, "accept", ["draw", "d", "draw 4", "pass", "take it"]),
        (STACK, "accept", ["draw", "pass"]),
        (SILENT, "catch 2", ["callout", "uno", "UNO!", "call out Cy", "!uno callout"]),
        (COLOR, "choose blue", ["color blue", "/color b", "🟦", "set colour blue"]),
    ],
)
def test_each_kind_of_form(state, meant, typed):
    assert {text: str(uno.parse_action(state, 0, text)) for text in typed} == dict.fromkeys(typed, meant)


CHATTER = """gg|gl hf|lol|brb|ok|yes|no|hi|ty|wow|gone|bone|bed|reds|blues|wilds|good one|nice one 🎉|one more|wait|stop
pass the salt|draw me a cat|play again later?|red is my favourite|I have a wild|take care|call me|deal with it|-5|5%
use your head|catch you later|❤️|💚💚|🎉|👍|???|...|c u|p.s. hi|@Ann draw|skip it Bob|hola|merci|danke|好的|哈哈"""


@pytest.mark.parametrize("language", uno.languages())
@pytest.mark.parametrize("state", [TURN, ON_GREEN, DRAWN, FOUR, SILENT], ids=lambda state: state.phase)
def test_chatter_is_never_a_legal_move(state, language):
    for text in CHATTER.replace("\n", "|").split("|"):
        with pytest.raises((uno.ParseError, uno.IllegalActionError)):
            pytest.fail(f"{text!r} gave {uno.step(state, uno.parse_action(state, 0, text, language=language))}")


@pytest.mark.parametrize(
    ("state", "text", "code", "moves"),
    [
        (TURN, "good game", "unreadable", []),
        (TURN, "darw", "misspelt", ["draw"]),
        (TURN, "red skpi", "misspelt", ["play red skip"]),
        (TURN, "wild bleu", "misspelt", ["play wild blue"]),
        (FOUR, "chalenge", "misspelt", ["challenge"]),
        (TURN, "chalenge", "unreadable", []),  # it is suggested only if it would be legal
        (classic("red 5, blue 5", "blue 1", "blue 2"), "5", "ambiguous", ["play red 5", "play blue 5"]),
    ],
)
def test_an_error_has_a_code_and_the_moves_that_were_meant(state, text, code, moves):
    with pytest.raises(uno.ParseError) as caught:
        uno.parse_action(state, 0, text)
    assert caught.value.code == code
    assert [str(move) for move in caught.value.moves] == moves


def test_aliases():
    aliases = {"PE": "draw", "rr": "red reverse", "spel": "play"}
    for text, meant in [("pe", "draw"), ("/pe", "draw"), ("spel rr", "play red reverse"), ("r5", "play red 5")]:
        assert str(uno.parse_action(TURN, 0, text, aliases=aliases)) == meant
    with pytest.raises(uno.SetupError, match="aliases"):
        uno.parse_action(TURN, 0, "pe", aliases=["pe"])


def test_a_host_adds_a_language_with_a_catalogue_alone(tmp_path):
    catalogue = Catalog(locale="sr_Latn")
    catalogue.add("green", "zelena", context="color")
    catalogue.add("Skip", "Preskoči", context="card")
    catalogue.add("red", "crvena, crveni", context="typed")
    catalogue.add("pass, p, pa, end turn, skip turn", "dalje", context="typed")
    (folder := tmp_path / "sr_Latn/LC_MESSAGES").mkdir(parents=True)
    with (folder / "uno_rules.mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    assert uno.Narrator(NAMES, "sr-latn", locale=tmp_path).card(uno.Card("green", "skip")) == "zelena Preskoči"
    for state, text, meant in [(TURN, "crveni preskoci", "play red skip"), (DRAWN, "Dalje!", "pass")]:
        assert str(uno.parse_action(state, 0, text, language="sr-Latn", locale=tmp_path)) == meant

    (uncompiled := tmp_path / "it/LC_MESSAGES").mkdir(parents=True)
    (uncompiled / "uno_rules.po").touch()
    with pytest.raises(uno.SetupError, match="pybabel compile"):
        uno.Narrator(NAMES, "it", locale=tmp_path)


@pytest.mark.parametrize(
    ("variant", "text", "card"),
    [
        ("classic", "R5", "red 5"),
        ("classic", "g-draw_2", "green draw_two"),
        ("classic", "y-wild_draw_4", "wild_draw_four"),
        ("classic", " BS ", "blue skip"),
        ("flip", "pink 3/red 5", "pink 3"),
        ("attack", "Wild Attack Attack", "wild_attack_attack"),
    ],
)
def test_a_card_from_outside(variant, text, card):
    assert uno.make_rules(variant).card(text) == uno.Card.parse(card)


@pytest.mark.parametrize(("text", "code"), [("5", "ambiguous"), ("red 0", "unreadable"), (None, "unreadable")])
def test_text_that_names_no_single_card(text, code):
    with pytest.raises(uno.ParseError) as caught:
        uno.make_rules().card(text)
    assert caught.value.code == code


NAME = st.text(min_size=1, max_size=8) | st.sampled_from(
    ["0", "1", "2", "draw", "red", "UNO!", "red 5", "Pick 1", '"1"']
)


@settings(max_examples=60)
@given(
    st.sampled_from(EDITIONS), st.sampled_from(uno.languages()), st.lists(NAME, min_size=3, max_size=3), st.integers()
)
def test_every_label_reads_back_whatever_the_names(variant, language, names, seed):
    house_rules = ["strict_uno", *["seven_zero"] * (variant not in ("no_mercy", "all_wild"))]
    try:
        start = uno.new_game(names, variant, house_rules=house_rules, seed=seed, hand_size=3)
    except uno.SetupError:
        return  # the names were blank or alike
    say = uno.Narrator(names, language, start.rules)
    for state in wander(start, seed, 15):
        for move in (move for seat in range(3) for move in uno.legal_actions(state, seat)):
            assert uno.parse_action(state, move.seat, say.move(move), language=language) == move


PIECES = st.sampled_from([*"/!@+-_ 🟥❤️️出红ßİ٥²", "uno", "p", "play", "red", "catch", "5", "9" * 60, "wild", "rojo"])


@settings(max_examples=600)
@given(
    st.sampled_from([TURN, DRAWN, FOUR, SILENT, COLOR]),
    st.sampled_from(uno.languages()),
    st.text() | st.lists(PIECES, max_size=6).map("".join),
)
def test_no_text_raises_anything_but_a_parse_error(state, language, text):
    try:
        assert isinstance(uno.parse_action(state, 0, text, language=language, aliases={text[:2]: text[2:]}), uno.Move)
        assert state.rules.card(text) in state.rules.faces
    except uno.ParseError as error:
        assert uno.Narrator(NAMES, language).error(error)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Wild Dip red"),
        ("en", "dip into deck red"),
        ("en", "red dip into the deck"),
        ("fr", "Joker Trempette rouge"),
        ("fr", "Joker Trempette dans la pioche rouge"),
    ],
)
def test_the_tail_of_a_printed_name_may_be_left_out(language, text):
    state = position(["wild_dip, red 1, red 2", "blue 1"], top="red 5")
    assert str(uno.parse_action(state, 0, text, language=language)) == "play wild_dip red"
