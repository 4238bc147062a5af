"""Print the lowest allowed version of each thing that users install, in pip's form."""

import tomllib
from pathlib import Path

FOR_CONTRIBUTORS = {"benchmark", "docs", "test", "dev"}

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
requirements = {*project["dependencies"]}
for extra, listed in project["optional-dependencies"].items():
    if extra not in FOR_CONTRIBUTORS:
        requirements.update(listed)
for requirement in sorted(requirements):
    print(requirement.replace(">=", "=="))
