"""Refusals give their rule, and the help teaches the game."""

import re

import pytest
from babel.messages import Catalog, mofile
from support import EDITIONS, asked, at, play, plugin, told

import uno_rules as uno
from uno_rules import effects

NAMES = ["Ann", "Bob", "Cy"]
PACKS = ["swap_pack", "reverse_pack", "stack_pack", "defense_pack"]


def narrator(variant="classic", language="en", **setup):
    return uno.Narrator(NAMES, language, uno.make_rules(variant, **setup))


def refused(state, line):
    with pytest.raises(uno.IllegalActionError) as caught:
        play(state, line)
    return uno.Narrator(state.players, rules=state.rules).error(caught.value)


OWN_REASON = plugin(uno_answers=lambda card: card.kind == "skip", uno_why_no_answer=lambda: "Only a Skip will do.")


@pytest.mark.parametrize(
    ("setup", "first", "answer", "rule"),
    [
        ({"variant": "no_mercy"}, "wild_draw_six", "blue draw_four", "too low"),
        ({"variant": "no_mercy"}, "wild_draw_six", "blue 1", "fixed number of cards"),
        ({"house_rules": ["stacking"]}, "red draw_two", "wild_draw_four", "same kind"),
        ({"house_rules": ["stacking"], "options": {"stack_on": "any"}}, "wild_draw_four", "blue draw_two", "colour in"),
        ({"house_rules": ["stack_pack"]}, "red draw_two", "blue stack_one", "colour in force"),
        ({"house_rules": ["defense_pack"]}, "red skip", "wild_redirect", "not a Skip"),
        ({}, "wild_draw_four", "blue draw_two", "no card answers"),
        ({"house_rules": [OWN_REASON]}, "red draw_two", "blue 1", "Only a Skip"),
    ],
)
def test_a_refused_answer_is_told_the_rule_that_stops_it(setup, first, answer, rule):
    state = play(at(f"{first}, red 1", f"{answer}, blue 2", **setup), f"0 {first}{' red' * ('wild' in first)}")
    assert rule in refused(state, f"1 {answer}{' red' * ('wild' in answer)}")


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("0 blue 1", "same colour, number or symbol"),
        ("0 pass", "before you have drawn"),
        ("0 accept", "No penalty"),
        ("0 challenge", "possible bluff"),
        ("0 deal", "between rounds"),
        ("0 uno", "next-to-last"),
        ("0 catch Bob", "hasn't said UNO"),
    ],
)
def test_every_other_refusal_gives_its_rule(line, rule):
    assert rule in refused(at("blue 1, red 1", "blue 2"), line)


@pytest.mark.parametrize(
    ("variant", "facts"),
    [
        ("pocket_pizza", ["Say UNO", "caught takes 2 cards", "Wild Draw Two", "even another wild", "scores"]),
        ("classic", ["held a card of the colour"]),
        ("no_mercy", ["at least as high", "25 cards", "until one can be played", "must play it"]),
        ("flip", ["backs"]),
        ("attack", ["launcher once"]),
    ],
)
def test_the_help_screen_teaches_the_edition(variant, facts):
    screen = " ".join(narrator(variant).summary())
    assert [fact for fact in facts if fact not in screen] == []
    assert "Say UNO" not in " ".join(narrator(variant).summary(brief=True))


def test_the_help_screen_follows_the_house_rules():
    assert "caught takes 4 cards" in " ".join(narrator(house_rules=["strict_uno"]).summary())
    screen = " ".join(narrator(house_rules=["auto_uno", "no_bluffing", "low_score"]).summary())
    assert not re.search("Say UNO|It is a bluff|winner of a round", screen)


@pytest.mark.parametrize("variant", EDITIONS)
def test_the_help_of_built_in_cards_is_whole_sentences(variant):
    rules = uno.make_rules(variant, house_rules=PACKS * (variant == "classic"))
    for face in rules.faces:
        assert ":" not in uno.Narrator([], "en", rules).explain(face)


@pytest.mark.parametrize("who", ["you", "next", "others", "everyone", "fewest", "chosen"])
@pytest.mark.parametrize("language", uno.languages())
def test_generated_help_is_whole_sentences_for_everyone(who, language):
    say = narrator(language=language)
    verbs = [
        effects.Take(2, who),
        effects.CatchUp(who, to=5),
        effects.Discard(1, who, optional=True),
        effects.Redraw(who),
    ]
    for verb in [*verbs, effects.Steal(1, who, by="next")]:
        sentence = verb.sentence(say, uno.make_rules("classic"))
        assert re.fullmatch(r"[^a-z{}][^{}]*[.。]", sentence)
        assert language == "eo" or ":" not in sentence


def test_a_prompt_only_asks_and_says_what_is_chosen():
    state = play(at("wild_dip, red 1", "blue 2", variant="pocket_pizza"), "0 dip red")
    assert asked(state, 0) == "Choose a card to give to Bob."
    state = play(at("wild_color_roulette, red 1", "blue 2", variant="no_mercy"), "0 roulette")
    assert "You then take cards" in asked(state, 1)


def test_each_of_a_trades_two_questions_says_who_is_chosen():
    state = at("wild_force_trade, red 1", "blue 2", "blue 3", house_rules=["swap_pack"])
    state = play(state, "0 wild_force_trade red")
    assert asked(state, 0).endswith("Choose the first of two players who swap hands.")
    assert uno.observe(state, 0).question == "Choose two players, one after the other."  # as released
    assert asked(uno.step(state, uno.Choose(0, 1)), 0).endswith("Choose who swaps hands with that player.")


def test_what_is_said_is_true():
    assert "reaches 1 point." in narrator(target_score=1).summary()[1]
    assert "scores 1 point," in told(play(at("red 1", "blue 1"), "0 red 1"))[-1]
    assert "face that penalty yourself" in narrator("no_mercy").explain(uno.Card(None, "wild_reverse_draw_four"))
    state = at("wild_stack_number, red 1", "blue 2", house_rules=["stack_pack"], draw="red 0")
    assert "has no cards" in asked(play(state, "0 wild_stack_number red"), 1)


def test_the_team_the_dealer_and_a_chance_to_jump_in_are_named():
    over = play(at("red 1", "blue 1", "blue 2", "blue 3", house_rules=["teams"]), "0 red 1")
    assert "Ann and Cy win round 1 as a team." in told(over)
    assert asked(over, 1) == "Ann must deal the next round."
    state = play(at("red 1, red 2", "blue 1", "red 1, blue 2", house_rules=["jump_in"]), "0 red 1 uno")
    assert asked(state, 2) == "The game is waiting for Bob. You may jump in with red 1."


@pytest.mark.parametrize(
    ("language", "card", "name"),
    [
        ("fr", "green reverse", "Inversion verte"),
        ("fr", "green skip", "Passe-tour vert"),
        ("de", "red 5", "Rote 5"),
        ("de", "red reverse", "Richtungswechsel in Rot"),
        ("de", "sea 5", "sea 5"),
        ("pt_BR", "red skip", "Bloqueio vermelho"),
        ("en", "wild_dip", "Wild Dip Into The Deck"),
    ],
)
def test_a_name_agrees_as_a_whole(language, card, name):
    assert uno.Narrator([], language).card(uno.Card.parse(card)) == name


@pytest.mark.parametrize("tag", ["C", "POSIX", "C.UTF-8"])
def test_no_language_is_english(tag):
    assert uno.Narrator([], tag).color("red") == "red"


@pytest.mark.parametrize(("folder", "tag"), [("zh_Hant", "zh-TW"), ("zh_Hant", "zh-HK"), ("zh_CN", "zh-hans")])
def test_a_hosts_chinese_catalogue_is_found_by_script_or_by_region(tmp_path, folder, tag):
    catalogue = Catalog()
    catalogue.add("red", "赤", context="color")
    (place := tmp_path / folder / "LC_MESSAGES").mkdir(parents=True)
    with (place / "uno_rules.mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    assert uno.Narrator([], tag, locale=tmp_path).color("red") == "赤"


def test_a_reverse_with_a_penalty_tells_once_what_happens_between_two():
    say = uno.Narrator((), rules=uno.make_rules("no_mercy"))
    assert say.explain(uno.Card(None, "wild_reverse_draw_four"), brief=True) == (
        "Play changes direction. The next player takes 4 cards. They also miss their turn. "
        "Between two players, you face that penalty yourself."
    )
