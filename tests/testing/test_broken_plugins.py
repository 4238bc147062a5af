"""Authors' mistakes: named early, with the cure, and each invariant's breach caught by `check_variant`."""

import itertools
import operator
import pickle
import types

import attrs
import pytest
from support import on_red_one, play, plugin

import uno_rules as uno
from uno_rules import Card, Info, Option
from uno_rules.effects import Effect, Memory, Offer, Penalty, Prompt, Skip
from uno_rules.testing import ConformanceError, check_variant, position


def undecorated():
    module = types.ModuleType("mine")
    module.uno_deck = lambda: []
    return module


def with_card(card, **hooks):
    def uno_deck():
        return [*(yield), card]

    return plugin(uno_deck=uno_deck, **hooks)


def forgets_to_return():
    yield


def doing(action):
    @attrs.frozen
    class Mischief(Effect):
        def apply(self, table):
            return action(table)

    return Mischief()


@attrs.frozen
class HoldsAList(Effect):
    cards: list

    def apply(self, table):
        pass


class Undecorated(Skip):
    pass


@attrs.frozen
class Idle(Effect):
    pass


@attrs.frozen
class Forever(Effect):
    def apply(self, table):
        table.then(self)


@attrs.frozen
class Unanswerable(Prompt):
    offered: tuple = ()

    def choices(self, state, seat):
        return self.offered

    def answer(self, table, seat, choice):
        pass


@attrs.frozen
class Eternal(Memory):
    lasts = "forever"


class Bare(Memory):
    count: int


@attrs.frozen
class Misspoken(Memory):
    def sentence(self, say, seat):
        return say("It costs {cost}.", price=1)


@pytest.mark.parametrize(
    ("broken", "says"),
    [
        (plugin(uno_card_point=lambda card: 1), "Did you mean 'uno_card_points'"),
        (undecorated(), "@hookimpl"),
        (types.ModuleType("mine"), "no hooks"),
        (plugin(uno_card_points=lambda cards: 1), "'cards'.*card, options"),
        (plugin(uno_info=lambda: "mine"), "must return an Info"),
        (plugin(uno_info=lambda: Info("mine", players=(1, 4))), "at least 2"),
        (plugin(uno_info=lambda: Info("mine", options=[Option("n", 0, "", minimum=1)])), "at least 1"),
        (plugin(uno_info=lambda: Info("mine", options=[Option("plain_wilds", 0, "")])), "Rename"),
        (with_card(Card(None, "wild_new"), uno_card_effects=lambda: []), "wild_new without points.*uno_card_points"),
        (with_card("red 1"), "Use a Card"),
        (with_card(Card("Red", "1")), "lower-case"),
        (with_card(Card.parse("red 1/blue 2")), "Give every card a back"),
        (plugin(uno_deck=forgets_to_return), "wrapper must return"),
        (plugin(uno_card_points=lambda: "5"), "whole number"),
        (plugin(uno_card_points=lambda options: options["plainwilds"]), "Did you mean 'plain_wilds'"),
        (plugin(uno_matches=lambda card: 1 / 0), r"ZeroDivisionError.*test_broken_plugins.py, line \d+"),
        (plugin(uno_card_effects=lambda: Skip()), r"list of effects, such as \[Skip\(\)\]"),
        (plugin(uno_card_effects=lambda: [Penalty("2")]), "count from 0"),
        (on_red_one(HoldsAList([])), "can't be saved.*list.*tuples"),
        (on_red_one(Undecorated()), "@attrs.frozen"),
        (on_red_one(Idle()), "method apply"),
    ],
)
def test_a_mistake_found_before_the_deal(broken, says):
    with pytest.raises(uno.PluginError, match=f"'mine'.*{says}"):
        uno.new_game(2, house_rules=[broken])


def test_two_plugins_under_one_name():
    with pytest.raises(uno.PluginError, match="Two plugins are called 'mine'"):
        uno.new_game(2, house_rules=[on_red_one(Skip()), on_red_one(Skip())])


@pytest.mark.parametrize("base", ["nothing", "stacking"])
def test_a_wrong_base(base):
    with pytest.raises(uno.PluginError, match=r"'mine' has a wrong base"):
        uno.new_game(2, plugin(uno_info=lambda: Info("mine", kind="variant", base=base)))


@pytest.mark.parametrize(
    ("broken", "says"),
    [
        (on_red_one(Unanswerable()), "without choices"),
        (on_red_one(Unanswerable((1, 2, 3))), "numbers as text"),
        (on_red_one(Forever()), "never ends.*Forever"),
        (on_red_one(doing(lambda table: table.nothing)), "AttributeError"),
        (on_red_one(doing(lambda table: table.remember(Bare(1)))), "@attrs.frozen"),
        (on_red_one(doing(lambda table: operator.setitem(table.scores, 0, 1))), "table.score"),
        (on_red_one(doing(lambda table: table.hands[0].pop())), "table.move"),
        (on_red_one(doing(lambda table: [Skip()])), "table.then"),
        (on_red_one(doing(lambda table: table.then(Skip))), r"Skip\(\)"),
        (on_red_one(doing(lambda table: table.then(HoldsAList([])))), "can't be saved"),
        (on_red_one(doing(lambda table: table.remember(Eternal()))), "'round' or 'game'"),
        (on_red_one(doing(lambda table: table.emit(uno.Event(seen_by=0)))), "tuple of seats"),
        (on_red_one(doing(lambda table: table.emit(uno.Event(seen_by=(7,))))), "tuple of seats"),
        (on_red_one(doing(lambda table: table.forget(Eternal()))), "subclass of Memory"),
        (on_red_one(doing(lambda table: table.cards_after(uno.Play(1, table.top)))), "doesn't hold red 1"),
        (on_red_one(doing(lambda table: table.take(-1, 1))), "not a seat"),
        (on_red_one(doing(lambda table: table.chance(50))), "from 0 to 1"),
        (on_red_one(doing(lambda table: table.move(table.hands[1], 1, "vault", "x"))), "'aside'"),
        (plugin(uno_move_made=lambda table: table.move([Card("red", "9")], 1, 0, "x")), "not all of"),
    ],
)
def test_a_mistake_found_in_play_leaves_the_state_usable(broken, says):
    state = position(["red 1, red 2, red 3", "blue 1"], "red 6", house_rules=[broken])
    saved = uno.dumps(state)
    with pytest.raises(uno.PluginError, match=f"'mine'.*{says}"):
        play(state, "0 r1")
    assert uno.dumps(state) == saved


@pytest.mark.parametrize("answer", [{9: 1}, {0: 1.5}, [3, 0]])
def test_wrong_scores(answer):
    with pytest.raises(uno.PluginError, match=r"'mine'.*uno_score_round"):
        play(position(["red 1", "blue 1"], "red 6", house_rules=[plugin(uno_score_round=lambda: answer)]), "0 r1")


def test_an_import_that_fails_harms_only_the_games_that_name_it(installed):
    installed("cracked_plugin", "cracked", "import a_module_that_is_missing")
    errors = []
    assert "classic" in [info.name for info in uno.available(errors.append)]
    assert (uno.new_game(2, "classic").round, len(errors)) == (1, 1)
    with pytest.raises(uno.PluginError, match=r"'cracked'.*a_module_that_is_missing"):
        uno.new_game(2, house_rules=["cracked"])


def test_two_installed_plugins_under_one_name(installed):
    installed("rival_stacking", "stacking", "")
    assert uno.new_game(2, house_rules=["jump_in"]).round == 1
    with pytest.raises(uno.PluginError, match=r"Two plugins are installed as 'stacking'.*rival_stacking"):
        uno.new_game(2, house_rules=["stacking"])


def behind(table):
    """The table allows none of the mischief below, so the check is tried on a plugin that breaks in."""
    return table._game


def lose_a_card(table):
    behind(table).draw_pile = table.draw_pile[1:]


def deal_in_silence(table):
    behind(table).aside, behind(table).draw_pile = table.aside + table.draw_pile[:1], table.draw_pile[1:]


def end_the_game_by_hand(table):
    behind(table).winners = (0,)


@attrs.frozen
class Peek(Prompt):
    def choices(self, state, seat):
        return state.draw_pile[:3] or ["nothing"]

    def answer(self, table, seat, choice):
        pass


@attrs.frozen
class Fraction(Memory):
    whole: int


@attrs.frozen
class Whim(uno.Move):
    pass


calls = itertools.count()


def on_every_card(*effects):
    return plugin(uno_card_effects=lambda: list(effects))


@pytest.mark.parametrize(
    ("broken", "says"),
    [
        (on_every_card(doing(lose_a_card)), "invariant 1: cards are lost"),
        (on_every_card(doing(deal_in_silence)), "invariant 1: CardsMoved events don't account"),
        (plugin(uno_move_made=end_the_game_by_hand), "invariant 2"),
        (plugin(uno_extra_moves=lambda seat: [Offer(Whim(seat))] * (next(calls) % 2)), "invariant 3"),
        (on_every_card(doing(lambda table: table.score(0, next(calls)))), "invariant 4.*table.roll"),
        (on_every_card(doing(lambda table: table.remember(Fraction(0.5)))), "invariant 4.*Fraction.whole"),
        (on_every_card(doing(lambda table: setattr(behind(table), "color", "mauve"))), "invariant 4.*mauve"),
        (on_every_card(Peek()), "invariant 5"),
        (on_every_card(doing(lambda table: table.remember(Misspoken()))), r"'cost'.*price.*plugins.py, line \d+"),
        (on_every_card(Forever()), "never ends"),
        (on_every_card(doing(lambda table: setattr(behind(table), "direction", -table.direction))), "table.reverse"),
        (plugin(uno_matches=lambda: False), "round is still not over"),
        (plugin(uno_winners=lambda state: state.nope if max(state.scores) >= 250 else None), "uno_winners"),
    ],
)
def test_check_variant_catches(broken, says):
    with pytest.raises(ConformanceError, match=f"mine fails: .*{says}"):
        check_variant(house_rules=[broken], games=3)


def test_a_failure_comes_with_the_seed_and_moves_that_reproduce_it():
    broken = plugin(uno_move_made=lambda move: 1 / 0 if isinstance(move, uno.Pass) else None)
    with pytest.raises(ConformanceError, match="seed=") as caught:
        check_variant(house_rules=[broken])
    failure = pickle.loads(pickle.dumps(caught.value))
    state = uno.new_game(failure.players, house_rules=[broken], seed=failure.seed)
    for move in failure.moves[:-1]:
        state = uno.step(state, move)
    with pytest.raises(uno.PluginError, match="ZeroDivisionError"):
        uno.step(state, failure.moves[-1])
