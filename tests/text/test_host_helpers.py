"""What a host needs in order to show a game: questions, errors, help, reactions and plain data."""

import json
import pickle
import random
from importlib import metadata
from typing import get_args

import pytest
from support import EDITIONS, asked, at, combinable, mix, play, plugin, refusal, told, wander

import uno_rules as uno
from uno_rules import Card
from uno_rules._model.refusals import SENTENCES, ParseCode, RefusalCode
from uno_rules.bots import react

NAMES = ["Ann", "Bob"]


def test_the_question_fits_the_moment():
    start = at("blue 1, blue 2", "green 1", draw="blue 9")
    assert asked(start) == "You have no card to play, so draw."
    assert asked(start, 1) == "The game is waiting for Ann."
    assert asked(play(start, "0 draw")) == "You drew blue 9, which doesn't fit. Pass."
    assert asked(at("red 1", "green 1", house_rules=["must_play"])) == "Play a card."
    forced = at("blue 1", "green 1", draw="red 9", house_rules=["force_play"])
    assert asked(play(forced, "0 draw")) == "You drew red 9, and must play it."


def test_the_question_says_what_a_penalty_is_and_what_a_prompt_is_for():
    stacked = play(at("red draw_two, red 1", "blue draw_two, blue 1", house_rules=["stacking"]), "0 red +2")
    assert asked(stacked) == "You are about to take 2 cards. Answer with a card, or accept."
    dark = play(at("wild_draw_color, pink 1", "teal 1", top="pink 3", variant="flip"), "0 wild draw color teal")
    assert asked(dark).startswith("You are about to take cards until this colour comes: teal. Accept, or challenge")
    roulette = play(at("wild_color_roulette, red 1", "blue 1", variant="no_mercy"), "0 roulette")
    assert asked(roulette) == "Name a colour. You then take cards until one of that colour comes."


def test_the_help_screen_has_titles():
    mine = plugin(uno_info=lambda: uno.Info("lucky_sevens", "Sevens count double."))
    lines = uno.Narrator(NAMES, rules=uno.make_rules("no_mercy", house_rules=["jump_in", mine])).summary(brief=True)
    assert lines[0].startswith("UNO Show 'Em No Mercy: ")
    assert "1000 points" in lines[1]
    assert lines[2].startswith("Jump in: ")
    assert lines[3:] == ("Lucky sevens: Sevens count double.",)


def test_every_code_has_a_sentence():
    assert set(SENTENCES) == {*get_args(RefusalCode), *get_args(ParseCode)}


@pytest.mark.parametrize("variant", EDITIONS)
def test_why_not_agrees_with_step_and_its_sentence_names_no_other_card_of_the_hand(variant):
    rules = combinable(variant, dict.fromkeys(["clean_finish", *mix(variant)]), 3)
    for state in wander(uno.new_game(3, variant, house_rules=rules, seed=2, hand_size=3), 2, 60):
        for seat in range(3):
            view, named = uno.observe(state, seat), []
            say = uno.Narrator(state.players, card_format=lambda card, name, named=named: named.append(card) or name)
            for card in view.hand:
                error = uno.why_not(view, card)
                assert (error is None) == (card in view.plays) == state.can_play(seat, card)
                if error:
                    color = view.colors[0] if state.rules.names_color(card) else None
                    assert error.code == refusal(state, uno.Play(seat, card, color))
                    named.clear()
                    assert say.error(pickle.loads(pickle.dumps(error)))
                    assert set(named) <= {card, view.top}


def test_errors_for_players():
    state = at("blue 8, red skip", "green 1", top="wild", color="red")
    say = uno.Narrator(NAMES, rules=state.rules)
    assert (
        say.error(uno.why_not(uno.observe(state, 0), Card("blue", "8")))
        == "You can't play blue 8 on Wild. A card must have the same colour, number or symbol. The colour is red."
    )
    last = uno.observe(at("red skip", "green 1", house_rules=["clean_finish"]), 0)
    assert say.error(uno.why_not(last, Card("red", "skip"))) == "You can go out only with a number card."
    assert say.error(uno.IllegalActionError("card_does_not_match", "A host's own.")) == "That is not possible now."


def test_cards_are_dressed_in_sentences_and_labels_stay_plain():
    state = play(at("red 5, red 1", "red 2"), "0 r5")
    say = uno.Narrator(NAMES, card_format=lambda card, name: f"<{card.color}>{name}")
    assert say.event(state.events[0]) == "Ann plays <red>red 5."
    assert [say.move(move) for move in uno.legal_actions(state)] == ["red 2", "Draw", "Catch Ann"]


def test_a_bot_reacts():
    rng = random.Random(1)
    state = play(at("red 5, red 1", "blue 1, blue 2", "red 5, blue 3", house_rules=["jump_in", "strict_uno"]), "0 r5")
    assert react(uno.observe(state, 0), rng) == uno.CallUno(0)
    assert react(uno.observe(state, 2), rng) == uno.Catch(2, 0)
    called = play(state, "0 uno")
    assert react(uno.observe(called, 1), rng) is None  # a catch is listed, and would be punished
    jump = react(uno.observe(called, 2), rng)
    assert jump == uno.Play(2, Card("red", "5"), uno=True)
    assert told(uno.step(called, jump))[0] == "Cy jumps in."
    assert 60 < sum(bool(react(uno.observe(state, 2), rng, alertness=0.1)) for _ in range(1000)) < 140
    with pytest.raises(uno.SetupError, match="alertness"):
        react(uno.observe(state, 2), rng, alertness=50)


def test_renaming():
    start = uno.new_game(NAMES, seed=1)
    state = uno.step(start, uno.Rename(1, "BOB"))
    assert told(state) == ["Bob is now called BOB."]
    assert state.decision == start.decision
    assert [*uno.loads(uno.dumps(uno.Record.of(start, [uno.Rename(1, "BOB")])), uno.Record).replay()][-1] == state
    assert refusal(start, uno.Rename(1, " ann")) == "name_in_use"
    assert refusal(start, uno.Rename(1, "a\nb")) == refusal(start, uno.Rename(1, None)) == "invalid_name"
    assert refusal(start, uno.Rename(2, "Cy")) == "unknown_seat"
    assert refusal(start, uno.Rename(1, "Rob"), by=1) == "host_only"


def test_plain_data_goes_there_and_back():
    state = play(at("red draw_two, red 1", "blue 1", house_rules=["stacking", "must_play"]), "0 red +2")
    view = uno.observe(state, 1)
    for value in (state, view, state.rules, state.top, *view.events, *view.legal_actions):
        data = uno.to_data(value)
        assert json.loads(json.dumps(data)) == data
        assert uno.from_data(data, type(value)) == value
    assert uno.to_data(view) == json.loads(uno.dumps(view))["data"]
    lobby = uno.to_data(state.rules.plugins[1])
    assert lobby["title"] == "Stacking"
    assert lobby["options"][0]["choices"] == ["same", "higher", "any"]


@pytest.mark.parametrize(
    "data",
    [
        None,
        [],
        {"type": "Play", "seat": 0},
        {"type": "Draw", "seat": True},
        {"type": "Draw", "seat": {1}},
        {"type": []},
    ],
)
def test_wrong_data_is_a_load_error(data):
    with pytest.raises(uno.LoadError):
        uno.from_data(data, uno.Action)


def test_rules_from_a_lobby():
    rules = uno.make_rules("flip", hand_size=3)
    assert uno.new_game(2, rules, seed=1) == uno.new_game(2, "flip", hand_size=3, seed=1)
    with pytest.raises(uno.SetupError, match="make_rules"):
        uno.new_game(2, rules, hand_size=4)
    with pytest.raises(uno.SetupError, match="can't deal 20 each"):
        uno.make_rules(house_rules=["teams"], hand_size=20)
    with pytest.raises(TypeError, match="handsize"):
        uno.make_rules(handsize=3)


def test_the_version():
    assert uno.__version__ == metadata.version("uno-rules")


def test_a_steps_events_are_told_without_the_gathering_or_what_the_seat_cannot_see():
    state = uno.scenario(["red 1", 3], "red 5", players=["Ann", "Bob"], seed=1)
    state = uno.step(state, uno.Play(0, uno.Card("red", "1")))
    state = uno.step(state, uno.Deal(state.to_act))
    say, secret = uno.Narrator(state.players, rules=state.rules), uno.events.TurnPassed(0, seen_by=(0,))
    assert say.events(state.events)[:3] == ("Ann deals round 2.", "Bob is dealt 5 cards.", "Ann is dealt 5 cards.")
    assert say.card(state.hands[1][0]) in say.events(state.events, 1)[1]
    assert (say.events([secret], 0), say.events([secret], 1)) == (("You pass.",), ())
