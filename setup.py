"""Compiles the search kernel. Everything else about the package is in pyproject.toml.

The kernel's modules are joined into one extension, so that the C compiler can inline the calls
between them, and so that it can't be half built. If it can't be built, they run interpreted.
"""

import ast
import re
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

SOURCE = Path("service")
JOINED = Path("build", "joined")  # the same for every kind of install, so that ccache can answer
TYPE_FILES = sorted(SOURCE.glob("kingcell/*/kernel/*.pxd"))
KERNEL_IMPORT = re.compile(r"^from (kingcell\.\w+\.kernel\.\w+) import (?:\([^)]*\)|.*)\n", re.M)
DIRECTIVES = {
    "language_level": 3,
    # C types come from the .pxd files and from inference; the annotations are for mypy.
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,  # the kernel divides no negative number, where C and Python would differ
    # Nothing pickles or inspects the kernel's objects, and the code for that is slow to compile.
    "auto_pickle": False,
    "binding": False,
}


def modules_in_order() -> list[Path]:
    """The kernel's Python files, each after those that it imports."""
    imports = {}
    for path in (types.with_suffix(".py") for types in TYPE_FILES):
        names = [match[1] for match in KERNEL_IMPORT.finditer(path.read_text("utf-8"))]
        imports[path] = [SOURCE / f"{name.replace('.', '/')}.py" for name in names]
    return list(TopologicalSorter(imports).static_order())


def check_names(modules: list[Path]) -> None:
    """Refuse a name that two modules define, since once joined one would replace the other."""
    meanings: dict[str, str] = {}
    for path in modules:
        for name, meaning in top_level_names(path):
            if meanings.setdefault(name, meaning) != meaning:
                raise SystemExit(
                    f"The kernel defines {name} twice: {meanings[name]} and {meaning}."
                )


def top_level_names(path: Path) -> Iterator[tuple[str, str]]:
    """Each name that a module binds, but for those it imports from the kernel, and its origin."""
    for node in ast.parse(KERNEL_IMPORT.sub("", path.read_text("utf-8"))).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, str(path)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((each.asname or each.name, package + each.name) for each in node.names)
        else:
            for part in ast.walk(node):
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                    yield part.id, str(path)


def join_kernel(joined: Path) -> None:
    """Write the whole kernel as one module, and its types as one .pxd file beside that."""
    modules = modules_in_order()
    check_names(modules)
    # bits.pxd defines in C all that bits.py defines, so bits.py is left out.
    code = "\n".join(path.read_text("utf-8") for path in modules if path.stem != "bits")
    types = "\n".join(path.with_suffix(".pxd").read_text("utf-8") for path in modules)
    joined.parent.mkdir(parents=True, exist_ok=True)
    joined.write_text(KERNEL_IMPORT.sub("", code), "utf-8")
    joined.with_suffix(".pxd").write_text(types, "utf-8")


class BuildKernel(build_ext):
    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"The solver will run interpreted, since it could not be compiled: {error}")
            for stale in (Path(self.build_lib), SOURCE):  # left by an earlier build
                (stale / self.get_ext_filename(KERNEL.name)).unlink(missing_ok=True)
            self.extensions = self.distribution.ext_modules = []

    def build_extension(self, extension: Extension) -> None:
        joined = Path(JOINED, *extension.name.split(".")).with_suffix(".py")
        join_kernel(joined)
        [translated] = cythonize(
            Extension(extension.name, [str(joined)]),
            include_path=[str(JOINED)],
            compiler_directives=DIRECTIVES,
        )
        extension.sources = translated.sources
        if self.compiler.compiler_type != "msvc":  # which optimizes by default
            extension.extra_compile_args = ["-O3", "-g0"]
        super().build_extension(extension)


class TaggedWheel(bdist_wheel):
    """Tags a wheel py3-none-any if the kernel could not be compiled."""

    def run(self) -> None:
        self.run_command("build")
        self.skip_build = True  # or the base class would compile the kernel a second time
        self.root_is_pure = not self.distribution.has_ext_modules()
        super().run()


KERNEL = Extension(
    "kingcell.solver.kernel._compiled", [], depends=[path.as_posix() for path in TYPE_FILES]
)
setup(ext_modules=[KERNEL], cmdclass={"build_ext": BuildKernel, "bdist_wheel": TaggedWheel})
