import pytest
from support import play, refusal, sizes, waiting

import uno_rules as uno
from uno_rules import testing


def at(hands, rule, **options):
    return testing.position(hands, "red 5", variant="classic", house_rules=[rule], options=options)


@pytest.mark.parametrize(("cards", "moving"), [("both", ["7", "0"]), ("seven", ["7"]), ("zero", ["0"])])
def test_seven_zero_with_only_one_of_the_two(cards, moving):
    state = at(["red 7, red 0, red 1", "blue 1"], "seven_zero", seven_zero_cards=cards)
    assert [n for n in "70" if sizes(play(state, f"0 red {n}")) == (1, 2)] == moving


@pytest.mark.parametrize(
    ("options", "answers"),
    [
        ({}, ["red skip", "red reverse"]),
        ({"deflect_with": "skip"}, ["red skip"]),
        ({"deflect_with": "reverse", "deflect_any_color": True}, ["red reverse", "blue reverse"]),
    ],
)
def test_which_cards_deflect(options, answers):
    state = at(["red draw_two, red 1", "red skip, red reverse, blue reverse"], "deflect", **options)
    state = play(state, "0 red draw_two")
    assert waiting(state) == (1, "stack")
    assert [*map(str, uno.observe(state, 1).plays)] == answers


def test_clean_finish_can_ban_only_wilds():
    assert refusal(at(["wild", "blue 1"], "clean_finish", clean_finish_bans="wilds"), "0 wild red") == "forbidden"
    assert play(at(["red skip", "blue 1"], "clean_finish", clean_finish_bans="wilds"), "0 red skip").round_winner == 0
    with pytest.raises(uno.SetupError, match="no colours"):
        uno.make_rules("all_wild", house_rules=["clean_finish"], options={"clean_finish_bans": "wilds"})


def test_eight_decks_of_the_largest_edition():
    rules = uno.make_rules("no_mercy", house_rules=["extra_decks"], options={"decks": 8})
    assert (len(rules.deck), rules.players) == (8 * 168, (2, 48))
