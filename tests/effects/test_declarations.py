"""Cards as declarations, and the vocabulary of effects."""

import random
from collections import Counter

import attrs
import pytest
from support import EDITIONS, hand, listed, play, plugin, python, sizes, told, waiting

import uno_rules as uno
from uno_rules import Card, CardSpec
from uno_rules.bots import heuristic_bot
from uno_rules.effects import (
    Answer,
    Block,
    Cards,
    CatchUp,
    ChooseCard,
    Discard,
    Effect,
    Give,
    Penalty,
    Redraw,
    Send,
    Skip,
    Steal,
    Take,
    TakeUntil,
    TradeHands,
)
from uno_rules.testing import check_variant, position

HANDS = ["wild_x, red 1, red 2, blue 1", "blue 2, blue 3", "green 1", "yellow 1, yellow 2, yellow 3"]


def declaring(*specs, name="mine", **hooks):
    return plugin(name, uno_cards=lambda: list(specs), **hooks)


def wild(*effects, **more):
    return declaring(CardSpec("wild_x", copies=4, points=50, effects=list(effects), **more))


def played(*effects, hands=HANDS, **setup):
    state = position(hands, "red 6", variant="classic", house_rules=[wild(*effects)], **setup)
    return uno.step(state, uno.Play(0, Card(None, "wild_x"), "red"))


def kinds(*house_rules, variant="pocket_pizza"):
    return Counter(card.kind for card in uno.make_rules(variant, house_rules=house_rules).deck)


def test_a_spec_adds_recounts_or_removes_a_kind():
    added = CardSpec("zap", copies=2, colored=True, points=5)
    found = kinds(declaring(added, CardSpec("skip", copies=3), CardSpec("wild_dip", copies=0)))
    assert (found["zap"], found["skip"], found["wild_dip"], found["reverse"]) == (8, 12, 0, 4)


def test_what_is_left_out_stays_as_it_was():
    rules = uno.make_rules(house_rules=[declaring(CardSpec("skip", points=1))])
    assert rules.deck == uno.make_rules().deck
    assert rules.points(Card("red", "skip")) == 1
    assert rules.effects(Card("red", "skip")) == (Skip(),)


def test_specs_and_hooks_take_their_usual_places():
    spec, hook = declaring(CardSpec("skip", points=1), name="a"), plugin("b", uno_card_points=lambda: 2)
    both = declaring(CardSpec("skip", points=1), uno_card_points=lambda: 3)
    for house_rules, points in [([spec, hook], 2), ([hook, spec], 1), ([both], 3)]:
        assert uno.make_rules(house_rules=house_rules).points(Card("red", "skip")) == points
    assert kinds(wild(), "extra_decks")["wild_x"] == 8
    assert kinds("extra_decks", wild())["wild_x"] == 4


@pytest.mark.parametrize("variant", EDITIONS)
def test_a_later_plain_deck_replaces_an_editions_declared_one(variant):
    deck = [Card(None, "wild")] * 30
    mine = plugin(uno_deck=lambda: deck, uno_card_points=lambda: 1)
    assert uno.make_rules(variant, house_rules=[mine]).deck == tuple(deck)


def test_a_printed_name_is_narrated_and_read():
    state = position(HANDS, "red 6", house_rules=[wild(name="Wild 50/50")])
    assert told(play(state, "0 Wild 50/50 blue"), rules=state.rules)[0] == "Player 0 plays Wild 50/50."


def test_symbols_count_for_matching_and_for_seven_zero():
    lucky = declaring(CardSpec("lucky", copies=1, colored=True, points=7, matches_as=["7"]))
    state = position(["blue lucky, red 1, red 2", "green 7"], "red 7", house_rules=[lucky, "seven_zero"])
    after = play(state, "0 blue lucky")
    assert hand(after, 0) == "green 7"
    assert after.matches(Card("green", "7"))


@pytest.mark.parametrize(
    ("who", "after"),
    [("you", (4, 2, 1, 3)), ("next", (3, 3, 1, 3)), ("previous", (3, 2, 1, 4)), ("others", (3, 3, 2, 4))],
)
def test_who(who, after):
    assert sizes(played(Take(1, who=who))) == after
    mirrored = {"next": "previous", "previous": "next"}.get(who, who)
    assert sizes(played(Take(1, who=mirrored), direction=-1)) == after


def test_fewest_chosen_and_them():
    assert sizes(played(Take(2, who="fewest"))) == (3, 2, 3, 3)
    state = uno.loads(uno.dumps(asked := played(Take(1, "chosen"), Take(2, "them"))), plugins=sources(asked))
    assert sizes(play(state, "0 choose 3")) == (3, 2, 1, 6)
    assert sizes(play(state, "0 leave")) == (0, 2, 1, 3)


def sources(state):
    return [found.source for found in state.rules._plugins if not found.installed]


def test_the_verbs():
    assert sizes(played(CatchUp())) == (3, 3, 3, 3)
    assert sizes(played(TakeUntil(Cards(color="named"), "next"), draw="blue 9, wild, red 9"))[1] == 5
    assert hand(played(Discard(Cards(color="named"))), 0) == "blue 1"
    assert hand(play(played(Discard(2)), "0 r1", "0 b1"), 0) == "red 2"
    assert hand(play(played(Give(2)), "0 choose 2", "0 r1", "0 r2"), 2) == "green 1, red 1, red 2"
    assert hand(played(Redraw(under="draw"), draw="green 7, green 8, green 9"), 0) == "green 7, green 8, green 9"
    assert hand(played(TradeHands("next")), 0) == "blue 2, blue 3"


def test_whoever_is_left_without_cards_wins():
    state = played(Steal(1, "others", by="next"))
    assert sizes(state) == (2, 5, 0, 2)
    assert state.round_winner == 2


def test_a_play_that_sheds_down_to_one_card_is_listed_with_uno():
    state = position(HANDS, "green 6", house_rules=[wild(Discard(Cards(color="named")))])
    assert [move for move in listed(state) if "uno" in move] == ["play wild_x red uno"]


def test_as_last_cards_the_verbs_do_nothing():
    assert sizes(played(Take(3, "others"), Take(1), hands=["wild_x", "blue 2"])) == (0, 1)


@pytest.mark.parametrize(
    "effects",
    [
        [Take(1, "chosen"), Steal(2, "them"), Give(1, "others")],
        [Discard(1, "others"), CatchUp("fewest"), TradeHands("chosen", by="chosen")],
        [Redraw("chosen"), TradeHands("them", by="previous"), TakeUntil(Cards(kinds=["1", "2"]), "next")],
    ],
)
def test_any_mix_holds_the_invariants(effects):
    mine = wild(*effects, answer=Answer([Send("previous", plus=1)], skips=True))
    check_variant("classic", house_rules=[mine], games=2, steps=80, single_round=True)


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ({"effects": [Take(1, who="other")]}, "who can't be 'other'. Did you mean 'others'"),
        ({"effects": [Take(-1)]}, "count from 0"),
        ({"effects": [Take(1, who="them")]}, "nobody is chosen before it. Use 'chosen'"),
        ({"effects": [Discard(Cards(color="pink"))]}, "no colour 'pink'. Choose from"),
        ({"effects": [Discard(Cards(kinds=["skp"]))]}, "no kind 'skp'. Did you mean 'skip'"),
        ({"effects": [Block()]}, r"answer=Answer"),
        ({"effects": Take(1)}, "list of effects"),
        ({"answer": Answer([Send("back")])}, "to can't be 'back'"),
        ({"matches_as": ["reverze"]}, "Did you mean 'reverse'"),
        ({"matches_as": "skip"}, "list of kinds"),
        ({"copies": -1}, "copies must be from 0"),
        ({"copies": None}, "no such kind.*give copies"),
        ({"colored": ["pink"]}, "no colour 'pink'"),
        ({"points": "50"}, "whole number"),
    ],
)
def test_a_wrong_declaration_names_the_card_and_the_cure(more, says):
    spec = CardSpec("wild_x", **{"copies": 1, "points": 50} | more)
    with pytest.raises(uno.PluginError, match=f"'mine'.*'wild_x'.*{says}"):
        uno.make_rules(house_rules=[declaring(spec)])


def test_removing_a_misspelt_kind_or_forgetting_the_points():
    with pytest.raises(uno.PluginError, match="Did you mean 'wild_dip'"):
        kinds(declaring(CardSpec("wild_dipp", copies=0)))
    with pytest.raises(uno.PluginError, match=r"'mine'.*wild_x without points"):
        kinds(declaring(CardSpec("wild_x", copies=1)))


@pytest.mark.extras
def test_strict_mypy_catches_a_wrong_who(tmp_path):
    program = "from uno_rules.effects import Take\nTake(1, who='other')  # type: ignore[arg-type]\n"
    assert "Success" in python("-m", "mypy", "--strict", "-c", program, cwd=tmp_path)  # an unused ignore fails


def explained(*house_rules, card="wild_x"):
    rules = uno.make_rules(house_rules=house_rules)
    return uno.Narrator([], rules=rules).explain(Card.parse(card), brief=True)


def test_a_card_is_explained_by_its_effects_or_by_its_text():
    assert explained(wild(Take(1, "others"))) == "Every other player takes 1 card."
    assert explained(wild(Take(1, "others"), text="It pours.")) == "It pours."
    overruled = plugin("later", uno_card_effects=lambda: [Penalty(3)])
    assert "takes 3 cards" in explained(wild(Take(1), text="It pours."), overruled)
    assert "miss" not in explained("no_penalty_skip", card="red draw_one")


def test_every_ready_made_effect_explains_itself():
    classes = [cls for cls in vars(uno.effects).values() if isinstance(cls, type) and issubclass(cls, Effect)]
    silent = {cls.__name__ for cls in classes if cls.sentence is Effect.sentence}
    bases = {"Effect", "Prompt", "ChooseCard", "ChooseColor", "ChoosePlay", "ChoosePlayer", "Poll", "Race"}
    assert silent == bases


def bot(state):
    (move,) = {heuristic_bot(uno.observe(state, state.to_act), random.Random(seed)) for seed in range(10)}
    return move


def test_the_bot_understands_the_vocabulary():
    assert bot(played(Take(2, "chosen"))).choice == 2  # the smallest hand
    assert bot(played(Steal(1))).choice == 3  # never the last card of a hand
    assert bot(played(Give(1, "next"))).choice == Card("blue", "1")  # its lone colour
    first = uno.step(state := played(TradeHands("chosen", by="chosen")), bot(state))
    assert hand(uno.step(first, bot(first)), 0) == "green 1"
    shedding = position(HANDS, "green 6", house_rules=[wild(Discard(Cards(color="named")))])
    assert str(bot(shedding)) == "play wild_x red uno"


@attrs.frozen
class ShedOrStop(ChooseCard):
    advised: tuple[str, ...] = ()

    def choices(self, state, seat):
        return ["done", *super().choices(state, seat)]

    def advise(self, state, seat):
        return self.advised

    def answer(self, table, seat, choice):
        pass


def test_the_bot_sheds_when_it_may_unless_the_prompt_advises_otherwise():
    assert isinstance(bot(played(ShedOrStop())).choice, Card)
    advised = played(ShedOrStop(("done",)))
    assert waiting(advised) == (0, "card")
    assert bot(advised).choice == "done"
    assert uno.observe(advised, 1).advice == ()


def adding(*cards):
    def uno_deck():
        return [*(yield), *cards]

    return uno_deck


def test_a_plugin_describes_the_kinds_and_colours_that_its_own_deck_adds():
    zap = uno.CardSpec("zap", points=30, effects=[Discard(Cards(color="sea"))], matches_as=["skip"])
    mine = plugin(uno_deck=adding(uno.Card("sea", "zap")), uno_cards=lambda: [zap])
    rules = uno.make_rules("classic", house_rules=[mine])
    assert rules.points(uno.Card("sea", "zap")) == 30
    assert rules.symbols(uno.Card("sea", "zap")) == ("zap", "skip")


def test_a_kind_that_its_own_deck_lacks_too_is_still_a_fault():
    mine = plugin(uno_deck=adding(uno.Card(None, "zap")), uno_cards=lambda: [uno.CardSpec("zapp", points=30)])
    with pytest.raises(uno.PluginError, match="Did you mean 'zap'"):
        uno.make_rules("classic", house_rules=[mine])
