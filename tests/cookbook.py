"""The recipes of docs/plugins/cookbook.md, loaded from the page itself."""

import re
import sys
import types

from support import ROOT

PAGE = (ROOT / "docs/plugins/cookbook.md").read_text("utf-8")
BLOCK = re.compile(r"^```python\n(.*?)^```$", re.M | re.S)
INTRODUCTION, *SECTIONS = PAGE.split("\n### ")
#: Each recipe's code, under its heading, which is the card's printed name.
CODE = {section.partition("\n")[0]: "".join(BLOCK.findall(section)) for section in SECTIONS}


def load(name):
    """Run a recipe with nothing but the page's imports, as a reader who copies it would."""
    module = types.ModuleType("cookbook_" + re.sub(r"\W", "", name))
    sys.modules[module.__name__] = module
    exec(compile("".join(BLOCK.findall(INTRODUCTION)) + CODE[name], name, "exec"), vars(module))
    [recipe] = [value for value in vars(module).values() if hasattr(value, "uno_cards")]
    return recipe()


RECIPES = {name: load(name) for name in CODE}
