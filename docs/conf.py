"""Build with: sphinx-build -W --keep-going docs docs/_build"""

import sys
from importlib import metadata
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "uno-rules"
release = metadata.version("uno-rules")
copyright = "the uno-rules contributors. UNO is a trademark of Mattel; this project is unofficial"

extensions = [
    "sphinx.ext.autodoc",
    "sphinx.ext.viewcode",
    "myst_parser",
    "generated_tables",
    "hook_table",
    "public_names",
]
exclude_patterns = ["_build"]
html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["narrow.css"]
myst_heading_anchors = 3

default_role = "py:obj"
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
autodoc_inherit_docstrings = False
maximum_signature_line_length = 100
toc_object_entries_show_parents = "hide"
python_use_unqualified_type_names = True

nitpicky = True
# Other projects' names. There is no intersphinx, so that the docs build offline.
nitpick_ignore_regex = [
    ("py:.*", r"(collections|os|typing|random|concurrent|numpy|npt|np|gymnasium|pettingzoo|pluggy)\..*"),
    (
        "py:.*",
        r"Any|Callable|ClassVar|Executor|Iterable|Iterator|Literal|Mapping|Sequence|TypeAlias|AECEnv",
    ),
    # The types of **setup, whose keywords are documented with new_game.
    ("py:.*", r"Unpack|(.*\.)?(Common|Table|_Env)?(Settings|Keywords)"),
    ("py:.*", r"(.*\.)?(_T|_M|_Floats|_Mask|_Measure|_Actor|_One|_Receiver|Unset|Decision|Progress|Storable)"),
]
