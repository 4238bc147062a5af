"""The examples that `help()` shows."""

import doctest
import inspect

import pytest

import uno_rules as uno
from uno_rules import bots, effects, events, hosting, simulation, svg, testing

PUBLIC = {name: getattr(uno, name) for name in uno.__all__}
MODULES = (uno, bots, effects, events, hosting, simulation, svg, testing)


def examples_of(thing):
    """A class's own example, and then those of its methods."""
    members = vars(thing).values() if inspect.isclass(thing) else ()
    texts = [part.__doc__ for part in (thing, *members) if callable(part) or isinstance(part, property)]
    return "\n\n".join(inspect.cleandoc(text) for text in texts if text and ">>>" in text)


@pytest.mark.parametrize(
    ("module", "name"),
    [(module, name) for module in MODULES for name in module.__all__ if examples_of(getattr(module, name))],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_the_examples_run(module, name):
    """An example may use ``uno``, and the public names of its own module."""
    names = {} if module is uno else {name: getattr(module, name) for name in module.__all__}
    test = doctest.DocTestParser().get_doctest(examples_of(getattr(module, name)), {"uno": uno, **names}, name, None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    assert result.attempted > 0
    assert result.failed == 0


def test_every_function_and_every_method_of_the_narrator_has_an_example():
    things = [*PUBLIC.items(), *vars(uno.Narrator).items()]
    functions = {name: thing for name, thing in things if inspect.isfunction(thing) and name[0] != "_"}
    assert len(functions) > 20
    assert [name for name, function in functions.items() if f"{name}(" not in examples_of(function)] == []
