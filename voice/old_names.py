"""Keeps the import paths of earlier releases working. The tables are in each package's moved.py."""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from types import ModuleType

Table = Mapping[str, tuple[Sequence[str], Mapping[str, str]]]
"""For each old module: the modules that now hold its contents, and the new name of anything renamed."""

_moved: dict[str, tuple[Sequence[str], Mapping[str, str]]] = {}


def install(table: Table) -> None:
    _moved.update(table)
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)  # first, or an old folder that git left its __pycache__ in would be found


def hand_on(name: str) -> None:
    """Lets a module that still exists give out the names that have left it."""
    sys.modules[name].__class__ = _OldModule


class _OldModule(ModuleType):
    """Reads and writes go through to the successors, so that patching an old name still takes effect."""

    def __getattr__(self, name: str) -> object:
        successors, renamed = _moved[self.__name__]
        if name == "__all__":
            return [*renamed, *(each for module in successors for each in dir(import_module(module)) if each[0] != "_")]
        if not name.startswith("__"):
            if hasattr(self, "__path__") and find_spec(f"{self.__name__}.{name}"):
                return import_module(f"{self.__name__}.{name}")
            for module in map(import_module, successors):
                if hasattr(module, renamed.get(name, name)):
                    return getattr(module, renamed.get(name, name))
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        # Python itself sets a module's dunder names and its submodules.
        if name.startswith("__") or name in vars(self) or isinstance(value, ModuleType):
            super().__setattr__(name, value)
            return
        for module, new_name in _holders(self.__name__, name):
            setattr(module, new_name, value)

    def __delattr__(self, name: str) -> None:
        if name in vars(self):
            super().__delattr__(name)
            return
        for module, new_name in _holders(self.__name__, name):
            delattr(module, new_name)


@cache
def _holders(old: str, name: str) -> list[tuple[ModuleType, str]]:
    """Where an old name lives. Remembered, because a patch is undone by deleting the name and setting it again."""
    successors, renamed = _moved[old]
    modules, name = list(map(import_module, successors)), renamed.get(name, name)
    return [(module, name) for module in [module for module in modules if hasattr(module, name)] or modules[:1]]


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in _moved or getattr(PathFinder.find_spec(name, path), "origin", None):
            return None
        is_package = any(old.startswith(f"{name}.") for old in _moved)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]  # a loader need not inherit

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        successors, renamed = _moved[module.__name__]
        if len(successors) == 1 and not renamed and not hasattr(module, "__path__"):
            sys.modules[module.__name__] = import_module(successors[0])


_FINDER = _Finder()
