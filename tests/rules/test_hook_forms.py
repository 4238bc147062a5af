"""However a hook is written, it works or is a PluginError, on every version of pluggy that we allow."""

import functools
import gc
import types

import attrs
import pytest
from support import play

import uno_rules as uno
from uno_rules import Card, hookimpl
from uno_rules.effects import Effect, Memory
from uno_rules.testing import position

RED_ONE = Card("red", "1")


def module(**attributes):
    made = types.ModuleType("mine")
    vars(made).update(attributes)
    return made


def seven(card):
    return 7 if card == RED_ONE else None


def fresh():
    return lambda card: seven(card)


def logged(function):
    @functools.wraps(function)
    def wrapper(*arguments, **keywords):
        return function(*arguments, **keywords)

    return wrapper


class Callable:
    def __call__(self, card):
        return seven(card)


class Static:
    @hookimpl
    @staticmethod
    def uno_card_points(card):
        return seven(card)


class Classy:
    @classmethod
    @hookimpl
    def uno_card_points(cls, card):
        return seven(card)


class Unusual:
    @hookimpl(wrapper=True)
    def uno_card_points(me, card=None):
        earlier = yield
        return seven(card) or earlier


@pytest.mark.parametrize(
    "written",
    [
        hookimpl(functools.cache(fresh())),
        functools.cache(hookimpl(fresh())),
        hookimpl(lambda card=None: seven(card)),
        hookimpl(lambda card, /, mine=7: seven(card) and mine),
        hookimpl(functools.partial(lambda points, card: seven(card) and points, 7)),
        hookimpl(logged(fresh())),
        hookimpl(Callable()),
        hookimpl(optionalhook=True)(fresh()),
    ],
)
def test_a_function_in_any_form_is_called(written):
    assert uno.make_rules(house_rules=[module(uno_card_points=written)]).points(RED_ONE) == 7


@pytest.mark.parametrize("plugin", [Static(), Static, Classy(), Unusual()])
def test_a_method_in_any_form_is_called(plugin):
    assert uno.make_rules(house_rules=[plugin]).points(RED_ONE) == 7


def test_trylast_still_beats_the_default():
    mine = module(uno_allows_challenges=hookimpl(trylast=True)(lambda: False))
    assert not uno.make_rules(house_rules=[mine]).allows_challenges


def test_an_optional_hook_may_be_one_that_this_version_lacks():
    mine = module(uno_of_the_future=hookimpl(optionalhook=True)(lambda: 1), uno_card_points=hookimpl(fresh()))
    assert uno.make_rules(house_rules=[mine]).points(RED_ONE) == 7


async def awaited(table):
    pass


def wraps_the_cards():
    return (yield)


class Property:
    @property
    def uno_deck(self):
        return []


@pytest.mark.parametrize(
    ("plugin", "says"),
    [
        (module(uno_move_made=hookimpl(awaited)), "async def"),
        (module(uno_move_made=hookimpl(logged(awaited))), "async def"),
        (module(uno_card_points=hookimpl(lambda *, card: 1)), "keyword only"),
        (module(uno_card_points=functools.cache(fresh())), "without its decorator"),
        (module(uno_deck=hookimpl(wrapper=True)(lambda: [])), "never yields"),
        (module(uno_cards=hookimpl(wrapper=True)(wraps_the_cards)), "each plugin alone"),
        (Property(), "can't be called"),
    ],
)
def test_a_form_that_cannot_work_is_refused(plugin, says):
    with pytest.raises(uno.PluginError, match=says):
        uno.make_rules(house_rules=[plugin])


def factory(bonus, name="bonus"):
    @attrs.frozen
    class Earned(Memory):
        def points(self):
            return bonus

    @attrs.frozen
    class Earn(Effect):
        def apply(self, table):
            table.remember(Earned())

    class Plugin:
        memory = Earned

        @hookimpl
        def uno_info(self):
            return uno.Info(name)

        @hookimpl
        def uno_move_made(self, table):
            table.then(Earn())

    return Plugin()


def test_a_save_never_guesses_between_the_classes_that_a_factory_made():
    gc.collect()  # the classes of other tests
    first = factory(1)
    state = play(position(["red 1, red 2", "blue 1"], "red 6", house_rules=[first]), "0 r1")
    saved = uno.dumps(state)
    assert uno.loads(saved, plugins=[first]).recall(first.memory).points() == 1
    second = factory(2)
    with pytest.raises(uno.LoadError, match="Give each a saved_as of its own"):
        uno.loads(saved, plugins=[second])


def test_two_classes_with_one_tag_in_one_game_are_not_saved_as_each_other():
    state = play(position(["red 1, red 2", "blue 1"], "red 6", house_rules=[factory(1, "a"), factory(2, "b")]), "0 r1")
    with pytest.raises(uno.PluginError, match="saved_as"):
        uno.dumps(state)
