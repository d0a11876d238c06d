"""pip builds the package from its sources with this backend. The widget's front end needs Node."""

import shutil
import subprocess
from typing import Any

import maturin
from maturin import (  # noqa: F401
    build_sdist,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_wheel,
)


def build_wheel(*arguments: Any, **options: Any) -> str:  # noqa: ANN401
    # Without Node, `report` still works, and `explore` says what it lacks.
    if node := shutil.which("node"):
        subprocess.run([node, "scripts/build-python.js", "--front-end"], check=True)
    return maturin.build_wheel(*arguments, **options)
