"""Print the lowest version of each package that pyproject.toml allows, as pip takes them."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in (*project["dependencies"], *extras["test"], *extras["pdf"], *extras["dask"]):
    print(requirement.replace(">=", "=="))
