"""Small talk is no move in any language, at any prompt. Shorthand that can mean one move is that move."""

import attrs
import pytest
from babel.messages import Catalog, mofile
from support import play

import uno_rules as uno
from uno_rules.effects import Poll, Prompt
from uno_rules.testing import opening, position

TALK = {
    "en": "no|No!|nooo|yes|yeah|ok|lol|lolol|haha|hehe|wow|hey|man|oh man|nice|damn|sad|the|and|her|who|well|come on"
    "|gg|gd|bs|yh|ye|or|yell|plus|plus one|+|+1 👍|👍 +1|+1 ❤️|one|the one|my one|black|block|call|call me|use|give up"
    "|no u|way|war|I'd|I c|draw?|bluff?|uno?|pass?|r5?|5 ?|red?|?d?|draw❓"
    "|challenge 🤔|accept?!|play it?|catch?|666",
    "fr": "non|oui|mdr|ben|bon|mais|merci|quoi|allez|car|la|mal|plus|de plus|un de plus|un|noir|contre"
    "|pioche ?|je passe ?",
    "eo": "jes|ne|nu|ha|bone|dankon|kaj|mia|sed|jam|kara|plus|unu|la unu|ĉu tiri|tiru?|blufo?",
    "es": "sí|no|jaja|jajaja|vale|dale|más|mas|uno más|y|o|pa|qué|mira|toma|juego|negro|¿robo?|¿paso|farol?",
    "de": "ja|nein|nee|ach|ach so|na|mal|man|was|wo|der|danke|alter"
    "|sein|deine|so|plus|plus eins|null|spiel|ziehen?|geblufft?",
    "pt_BR": "rs|rsrs|RS!|kkk|sim|s|não|né|bom|mano|cara|mais|mais um|um|os|eita|jogo|preto|compro?|blefe?",
    "zh_Hans": "哈哈|哈哈哈|嗯|好|好的|不|不要|加|加一|加油|一|打|谢谢|666|233|摸牌\uff1f|摸牌吗|质疑\uff1f",
}
MOVE_WORDS = "wild|red|skip|draw|uno"
HAND = "red 5, red 1, red skip, green skip, blue skip, red reverse, red draw_two, green draw_two, wild, wild_draw_four"
OTHERS = ["blue 1, blue 2", "blue 3, blue 4"]


@attrs.frozen
class Agree(Prompt):
    phase = "agree"
    question = "Do you agree?"

    def choices(self, state, seat):
        return ["yes", "no", "later"]

    def answer(self, table, seat, choice):
        pass


@attrs.frozen
class Vote(Poll):
    question = "Who is winning?"

    def choices(self, state, seat):
        return state.opponents(seat)

    def close(self, table, choices):
        pass


class Asks:
    @uno.hookimpl
    def uno_card_effects(self, card):
        return {"1": [Agree()], "2": [Vote()]}.get(card.kind)


def classic(hand=HAND, others=OTHERS, top="red 3", **setup):
    return position([hand, *others], top, **{"variant": "classic", **setup})


def asking(card, names=("Ann", "Bob", "Cy")):
    state = classic("red 1, red 2, red 7", players=names, house_rules=["seven_zero", Asks()])
    return play(state, f"0 {card}")


def against(card, *house_rules):
    return play(
        classic(others=["blue 1", f"{card}, blue 6, blue 7"], to_act=2, house_rules=house_rules),
        f"2 play {card}{' red' * ('wild' in card)}",
    )


PIZZA = position(["red draw_one, red 1, wild_dip, wild_draw_two, wild", *OTHERS], "red 3")
DARK = position(
    ["orange reverse, orange 1, orange skip_everyone, orange draw_five", "teal 1"], "orange 3", variant="flip"
)
MOMENTS = {
    "turn": classic(),
    "turn on a Skip": classic(top="yellow skip"),
    "turn on a Draw Two": classic(top="yellow draw_two"),
    "turn with a Draw One": PIZZA,
    "turn on the dark side": DARK,
    "turn with a No U": classic("wild_no_u, red 1, red 2", house_rules=["reverse_pack"]),
    "turn with an Attack": classic("wild_attack_attack, red discard_all, red 1", variant="attack"),
    "drawn card": play(classic(draw="red 9"), "0 draw"),
    "drawn wild": play(classic(draw="wild"), "0 draw"),
    "colour": opening(["Ann", "Bob", "Cy"], "wild"),
    "card": play(PIZZA, "0 dip red"),
    "word": asking("red 1"),
    "challenge": against("wild_draw_four"),
    "penalty": against("red draw_two", "stacking"),
    "catch": play(classic(others=["blue 1", "red 1, red 2"], to_act=2), "2 r1"),
}


def read(state, text, language="en", **options):
    """Return the move as text, or else the error's code."""
    try:
        return str(uno.parse_action(state, state.to_act, text, language=language, **options))
    except uno.ParseError as error:
        return error.code


def talk(language):
    return dict.fromkeys(f"{TALK[language]}|{TALK['en']}".split("|"))


@pytest.mark.parametrize("language", uno.languages())
@pytest.mark.parametrize("moment", MOMENTS)
def test_small_talk_is_unreadable(moment, language):
    answers = {"yes", "no", "No!"} if moment == "word" else set()
    codes = {text: read(MOMENTS[moment], text, language) for text in talk(language) if text not in answers}
    assert {text: code for text, code in codes.items() if code != "unreadable"} == {}


@pytest.mark.parametrize("language", uno.languages())
@pytest.mark.parametrize("card", ["red 7", "red 2"], ids=["player", "poll"])
def test_small_talk_picks_nobody_whose_name_begins_with_it(card, language):
    for text in [*talk(language), *MOVE_WORDS.split("|")]:
        state = asking(card, ["Ann", f"{text.strip('!?')}ah", "Theo"])
        assert read(state, text, language) not in ("choose 1", "choose 2"), text


@pytest.mark.parametrize("text", ["noah", "Noah!", "noa", "choose no", "pick no", "swap with no", "/no", "@no", "1"])
def test_a_name_can_still_be_cut_short(text):
    assert read(asking("red 7", ["Ann", "Noah", "Cy"]), text) == "choose 1"


def test_an_everyday_word_is_read_where_it_is_the_whole_answer():
    assert [read(MOMENTS["word"], text) for text in ("yes", "No!", "no?")] == ["choose yes", "choose no", "unreadable"]
    state = asking("red 7", ["Ann", "Will", "Who?"])
    assert [read(state, text) for text in ("will", "choose Who?", "will?")] == ["choose 1", "choose 2", "unreadable"]


FOUR = MOMENTS["challenge"]
MERCY = classic("red draw_two, red draw_four, red skip, red skip_everyone", variant="no_mercy")


@pytest.mark.parametrize(
    ("state", "language", "typed", "meant"),
    [
        (
            classic(),
            "en",
            "play r5 && uno!|r5 & uno|r5 + uno|r5 and uno|r5, then say UNO|!p r5 && !uno",
            "play red 5 uno",
        ),
        (classic(), "en", "uno && r5|uno and red 5|🟥5 && uno", "play red 5 uno"),
        (classic(), "fr", "5 rouge et uno|5 rouge et je dis uno", "play red 5 uno"),
        (classic(), "eo", "ruĝa 5 kaj uno", "play red 5 uno"),
        (classic(), "es", "rojo 5 y uno", "play red 5 uno"),
        (classic(), "de", "rot 5 und uno", "play red 5 uno"),
        (classic(), "pt_BR", "vermelho 5 e uno", "play red 5 uno"),
        (classic(), "zh_Hans", "红5然后喊uno", "play red 5 uno"),
        (classic(), "en", "rd|rdt|r dt|red dt|play rd|RD2", "play red draw_two"),
        (classic(), "en", "rdt uno|rd && uno", "play red draw_two uno"),
        (classic(), "en", "wd b|wdb|b wd|wdf b|wdf blue", "play wild_draw_four blue"),
        (classic(), "en", "rs", "play red skip"),
        (classic(), "pt_BR", "/rs|jogar rs", "play red skip"),
        (classic(), "en", "?draw|?d", "draw"),
        (PIZZA, "en", "rd|rdo|+1|red +1|❤️+1|play +1", "play red draw_one"),
        (MERCY, "en", "rd", "ambiguous"),
        (MERCY, "en", "rdf", "play red draw_four"),
        (MERCY, "en", "rs", "play red skip"),
        (MOMENTS["penalty"], "en", "rd", "play red draw_two"),
        (MOMENTS["card"], "en", "rd", "choose red draw_one"),
        (FOUR, "de", "4 Karten ziehen|vier Karten nehmen|4 ziehen|die 4 Karten nehmen|ich ziehe 4 Karten", "accept"),
        (FOUR, "eo", "4 kartojn tiri", "accept"),
        (FOUR, "fr", "je prends les 4 cartes|piocher 4 cartes", "accept"),
        (FOUR, "en", "take 4|accept 4|accept +4|take the 4 cards", "accept"),
        (classic(), "de", "1 Karte ziehen", "draw"),
        (classic(), "de", "2 Karten ziehen", "unreadable"),
    ],
)
def test_shorthand_is_read_where_it_can_be_only_one_move(state, language, typed, meant):
    texts = typed.split("|")
    assert {text: read(state, text, language) for text in texts} == dict.fromkeys(texts, meant)


def test_shorthand_for_a_card_that_does_not_fit_tells_nothing_of_the_hand():
    assert read(classic("blue draw_two, blue 1"), "bdt") == read(classic("blue 2, blue 1"), "bdt") == "unreadable"


def test_a_hosts_lists_are_known_by_their_first_english_word(tmp_path):
    catalogue = Catalog(locale="it")
    catalogue.add("draw, d, pickup", "pesca", context="typed")
    catalogue.add("draw, grab, pull", "go", context="typed")  # This is small talk in English.
    catalogue.add("hmm", "dai", context="typed")
    (folder := tmp_path / "it/LC_MESSAGES").mkdir(parents=True)
    with (folder / "uno_rules.mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    assert {read(classic(), text, "it", locale=tmp_path) for text in ("pesca", "go")} == {"draw"}
    state = asking("red 7", ["Ann", "Daisy", "Cy"])
    assert [read(state, "dai"), read(state, "dai", "it", locale=tmp_path)] == ["choose 1", "unreadable"]
