import ast
import random
from pathlib import Path

import pytest
import uno_more_editions
import uno_rules as uno
from uno_rules import bots, svg, testing
from uno_rules.hosting import Pace, Room, Settings

from scripts import at, play, sizes, waiting

DECKS = {"team_play": 112, "flex": 104, "party": 224, "spin": 108, "junior": 56, "express": 56}
each = pytest.mark.parametrize("name", DECKS)


def test_only_the_public_interface_is_used():
    for path in Path(uno_more_editions.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and not node.level:
                assert "._" not in node.module, path
            if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
                assert ast.unparse(node.value) == "self", path


@each
def test_the_deck_has_its_printed_size_and_the_invariants_hold(name):
    assert len(uno.make_rules(name).deck) == DECKS[name]
    testing.check_variant(name, games=2, steps=80, single_round=True)


@pytest.mark.slow
@each
@pytest.mark.parametrize(
    "rules",
    [[], ["stacking", "jump_in", "seven_zero"], ["hand_limit", "same_number", "swap_pack"], ["deflect", "strict_uno"]],
)
def test_the_invariants_hold_with_house_rules(name, rules):
    testing.check_variant(name, house_rules=rules, games=4, steps=300)


@each
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_room_of_bots_and_one_person_finishes_a_round(name, level):
    room = Room(Settings(name, rounds=1), pace=Pace(turn=None, bot=0, window=0), seed=1).join(1, "Ann", now=0)
    room, rng = room.add_bot(level).start(now=0), random.Random(1)
    while not room.state.is_over:
        room = room.play(1, bots.heuristic_bot(room.view(1), rng), now=0) if room.due is None else room.tick(0)
    assert uno.loads(uno.dumps(room), Room) == room


@each
@pytest.mark.parametrize("language", uno.languages()[1:])
def test_help_is_translated_and_every_card_has_a_picture(name, language):
    rules = uno.make_rules(name)
    english, say = uno.Narrator([], "en", rules), uno.Narrator([], language, rules)
    assert not set(say.summary()) & set(english.summary())
    for face in rules.faces:
        assert say.explain(face, brief=True) != english.explain(face, brief=True) or not rules.effects(face)
        assert "·" not in rules.look(face).sign
        assert svg.card(face, rules, language=language).count("<text") <= 2  # only the name is text


@pytest.mark.parametrize("name", ["flex", "team_play", "junior", "express"])
def test_cards_are_turned_up_until_a_number_comes(name):
    assert str(testing.opening(4, "red skip, red 4", variant=name).top) == "red 4"


def test_junior_has_three_levels_no_points_and_one_round():
    assert [len(uno.make_rules("junior", options={"level": n}).deck) for n in (1, 2, 3)] == [36, 48, 56]
    over = play(at("junior", "red 1", "blue 2, wild"), "0 red 1")
    assert (over.winners, over.scores) == ((0,), (0, 0))
    assert Settings("junior").rounds is None


@pytest.mark.parametrize(
    ("rest", "answer", "held", "to_act"),
    [("red 1", "challenge", (5, 1, 1), 1), ("blue 1", "challenge", (1, 5, 1), 2), ("red 1", "accept", (1, 3, 1), 2)],
)
def test_whoever_is_wrong_about_an_express_wild_draw_two_takes_four(rest, answer, held, to_act):
    state = play(at("express", f"wild_draw_two, {rest}", "blue 2", "blue 3"), "0 wild_draw_two blue", f"1 {answer}")
    assert (sizes(state), waiting(state)) == (held, (to_act, "play"))
