"""A wrong move is worse than an unread one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EDITIONS, play, wander
from test_typed_moves import COLOR, DRAWN, FOUR, NAMES, SILENT, STACK, TURN, classic

import uno_rules as uno
from uno_rules.testing import position

DRAW_ONE = position(["red draw_one, red 1, red 2", "blue 1"], "red 3")
DIGITS = classic("red 8, red 3, red 1, red 0, red skip", "blue 1", "blue 2")
MOMENTS = st.sampled_from([TURN, DRAWN, FOUR, STACK, SILENT, COLOR, DRAW_ONE, DIGITS])
LANGUAGES = st.sampled_from(uno.languages())


def made(state, text, language="en", seat=0):
    """The move that the text makes, or else the error."""
    try:
        move = uno.parse_action(state, seat, text, language=language)
        uno.step(state, move)
    except (uno.ParseError, uno.IllegalActionError) as error:
        return error
    return move


def joined(*parts):
    return st.tuples(*map(st.sampled_from, parts)).map("".join)


SMILEYS = (
    joined(["", ">", "(", "}"], ":;=", ["", "-", "'", "^"], [*"DPpSsCc3Oobdw)(/|*$0", "DD", "33", "))"])
    | joined("8B", ["", "-", "^"], ")(]|/")
    | joined("DdcCsS3", ["", "-"], ":;=")
    | st.sampled_from(["xD", "XD", "xP", "<3", "(y)", "d_d", "p_p", "-d-", "^3^", "o/", "0_0", "\\o/"])
)


@settings(max_examples=500)
@given(MOMENTS, LANGUAGES, SMILEYS, st.sampled_from(["{}", "{0} {0}", "red {}", "{} 🎉", "**{}**"]))
def test_no_smiley_is_a_move(state, language, smiley, frame):
    result = made(state, frame.format(smiley), language)
    assert not isinstance(result, uno.Move) or (frame, result) == ("red {}", uno.Choose(0, "red"))


@pytest.mark.parametrize("text", [":D", "=D", ":3", "8)", ":S", ":P", ";p", ":c"])
@pytest.mark.parametrize("state", [DIGITS, DRAWN, FOUR])
def test_a_smiley_is_taken_for_chatter(state, text):
    assert made(state, text).code == "unreadable"


@pytest.mark.parametrize("text", ["/d", "!d", ".d", "d!", "D.", '"d"', "`d`", "draw :)", ";draw", "d 🎉"])
def test_the_marks_of_commands_and_sentences_are_still_dropped(text):
    assert made(TURN, text) == uno.Draw(0)


SMALL_TALK = "i you we it is was not no yes so too my your good bad nice luck game turn again what why who lol haha oh"


@settings(max_examples=400)
@given(
    MOMENTS,
    LANGUAGES,
    st.lists(st.sampled_from(SMALL_TALK.split()), min_size=1, max_size=3),
    st.sampled_from(["", "draw", "pass", "red 5", "wild", "uno", "challenge", "skip", "accept"]),
    st.sampled_from(["never", "dont", "should", "maybe", "hate"]),
)
def test_no_chatter_is_a_move_even_with_a_moves_word_in_it(state, language, talk, word, doubt):
    for text in ([*talk], [*talk, doubt, word], [word, doubt, *talk]):
        assert not isinstance(made(state, " ".join(text), language), uno.Move)


COUNTS = {
    "en": (["", "draw", "take", "play", "I draw", "pick up"], ["1", "2", "one", "two"], ["card", "cards", "red card"]),
    "fr": (["", "pioche", "je joue", "tirer"], ["1", "2", "un", "deux"], ["carte", "cartes", "carte rouge"]),
    "eo": (["", "tiru", "mi ludas", "prenu"], ["1", "2", "unu", "du"], ["karton", "kartojn"]),
    "es": (["", "robar", "roba", "juego", "toma"], ["1", "2", "dos"], ["carta", "cartas", "carta roja"]),
    "de": (["", "ziehe", "zieh", "ich lege"], ["1", "2", "zwei"], ["Karte", "Karten", "rote Karte"]),
    "pt_BR": (["", "comprar", "compro", "jogo"], ["1", "2", "uma", "duas"], ["carta", "cartas"]),
    "zh_Hans": (["", "摸", "出", "我要摸"], ["1", "2", "一", "两"], ["张", "张牌"]),
}


@settings(max_examples=500)
@given(MOMENTS, LANGUAGES, st.data())
def test_text_that_counts_cards_is_never_a_play(state, language, data):
    text = " ".join(data.draw(st.sampled_from(words)) for words in COUNTS[language])
    assert not isinstance(made(state, text, language), uno.Play | uno.Choose)


@pytest.mark.parametrize(
    ("state", "meant", "typed"),
    [
        (DRAW_ONE, "draw", "en:draw 1 card|en:take 1 card|es:robar 1 carta|de:ziehe 1 Karte|zh:摸1张牌"),
        (DRAW_ONE, "draw", "es:sacar una carta|fr:Tirer une carte|de:Ich ziehe 1 Karte|en:dr|en:I'll draw, please"),
        (DRAW_ONE, "play red draw_one", "en:red draw one card|en:red +1|zh:红色+1"),
        (DRAW_ONE, "play red 1", "es:rojo uno|en:the red 1 card|zh:出一张红1|de:Rote 1|de:Rot 1"),
        (STACK, "accept", "zh:摸2张牌|zh:摸两张|en:draw 2 cards"),
        (COLOR, "choose blue", "es:🟦 azul"),
        (COLOR, "choose green", "de:💚 Grün"),
        (play(classic("red 1, red 2", "blue 1", "blue 2"), "0 r1"), "uno", "de:Sage UNO|zh:喊 UNO|es:uno"),
        (TURN, "play wild_draw_four blue", "fr:Super Joker bleu|de:Zieh-Vier-Farbenwahl (Blau)|en:+4 (b)"),
        (TURN, "play red skip", "es:salta turno rojo|pt:Pular vermelho|pt:Bloqueio vermelho|en:;p red skip"),
        (TURN, "play red reverse", "en:rrev|de:Rot Retour|de:Richtungswechsel in Rot uno"),
        (FOUR, "challenge", "en:ch|fr:je vais défier"),
        (SILENT, "catch 2", "fr:Surprendre Cy|fr:Contre-UNO Cy|de:Erwische Cy"),
    ],
)
def test_the_usual_ways_to_say_a_move(state, meant, typed):
    texts = [entry.split(":") for entry in typed.split("|")]
    read = {text: str(made(state, text, language)).removesuffix(" uno") for language, text in texts}
    assert read == dict.fromkeys(read, meant)


def test_the_call_is_never_the_spanish_number():
    assert made(DRAW_ONE, "uno", "es").code == "nothing_to_call"


@pytest.mark.parametrize(("language", "text"), [("zh", "跳过"), ("en", "skip"), ("pt", "pular"), ("de", "aussetzen")])
def test_a_word_for_both_a_pass_and_a_skip_is_ambiguous_after_drawing_one(language, text):
    hands = ["blue 1, blue 2", "blue 3", "blue 4"]
    assert made(play(classic(*hands, draw="red skip"), "0 draw"), text, language).code == "ambiguous"
    assert made(play(classic(*hands, draw="red 9"), "0 draw"), text, language) == uno.Pass(0)
    assert str(made(TURN, text, language)) == "play red skip"


@pytest.mark.parametrize("language", uno.languages())
@pytest.mark.parametrize("variant", EDITIONS)
def test_what_the_narration_calls_a_move_is_that_move_or_none(language, variant):
    states = [*wander(uno.new_game(NAMES, variant, seed=language, hand_size=12), 1, 40)]
    say = uno.Narrator(NAMES, language, states[0].rules)
    for state in states[:-1]:
        for move in uno.legal_actions(state)[-3:]:
            told = say.event(uno.step(state, move).events[0]).replace(NAMES[move.seat], "")
            read = made(state, told, language, move.seat)
            assert not isinstance(read, uno.Move) or type(read) is type(move), told
            assert getattr(read, "card", None) in (None, getattr(move, "card", None)), told


UNPLAYABLE = st.lists(
    st.sampled_from([f"{color} {kind}" for color in ("blue", "green") for kind in ("5", "7", "skip", "draw_two")]),
    min_size=1,
    max_size=3,
    unique=True,
)


@settings(max_examples=150)
@given(
    UNPLAYABLE,
    UNPLAYABLE,
    st.sampled_from(["5", "skip", "+2", "play", "play it", "7 uno", "pass", "accept"]),
    st.booleans(),
)
def test_a_public_error_is_the_same_whatever_is_in_the_hand(one, other, text, has_drawn):
    def told(cards):
        state = classic(["yellow 1", *cards[1:]], "yellow 2", "yellow 4", draw=cards[:1])
        state = play(state, "0 draw") if has_drawn else classic(cards, "yellow 2", "yellow 4")
        result = made(state, text)
        return "made" if isinstance(result, uno.Move) else uno.Narrator(NAMES).error(result)

    if not (has_drawn and text == "skip"):  # that passes, unless it could mean a card
        assert told(one) == told(other)


def test_a_name_and_its_quotation_get_two_labels():
    state = position(["red 7, red 1", "blue 1", "blue 2"], "red 3", variant="no_mercy", players=["Ann", "1", '"1"'])
    state = play(state, "0 red 7")
    say, moves = uno.Narrator(state.players), uno.legal_actions(state)
    assert [uno.parse_action(state, 0, say.move(move)) for move in moves] == [*moves]


def test_a_word_for_passing_never_spells_a_card():
    state = classic("red skip, wild_pass_hands", "blue 1", "blue 2", house_rules=["swap_pack"])
    assert str(made(state, "pular vermelho", "pt")) == "play red skip"
