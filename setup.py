"""Compiles the search. Everything else about the package is in pyproject.toml."""

import os
import platform
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNEL = Path("service/kingcell/solver/kernel")
# bits.py is the interpreted twin of bits.pxd, and has nothing to compile.
SOURCES = [path.with_suffix(".py") for path in sorted(KERNEL.glob("*.pxd")) if path.stem != "bits"]

FLAGS = ["-O3", "-g0"]
if platform.machine() == "x86_64":
    FLAGS.append("-mpopcnt")

extensions = cythonize(
    [
        Extension(f"kingcell.solver.kernel.{path.stem}", [str(path)], extra_compile_args=FLAGS)
        for path in SOURCES
    ],
    build_dir="build",
    include_path=["service"],
    compiler_directives={
        "language_level": 3,
        # C types come from the .pxd files and from inference; the annotations are for mypy.
        "annotation_typing": False,
        "infer_types": True,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
    },
)
for extension in extensions:
    extension.optional = True  # with no C compiler, the same files run interpreted

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
