"""Imports that wait until they are needed, so that a short script starts quickly.

Every import inside a function must hold `import_lock`, which a fork waits for. Otherwise the child
could inherit a module that another thread had half imported, and would wait for ever for the rest.
"""

import os
from _thread import RLock

TYPE_CHECKING = False  # Importing `typing` takes longer than most scripts do to run.
if TYPE_CHECKING:
    from typing import Any

import_lock = RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=import_lock.acquire,
        after_in_parent=import_lock.release,
        after_in_child=import_lock._at_fork_reinit,  # type: ignore[attr-defined]
    )


class LazyHints:
    """Stands in for the module `_hints` until an annotation is resolved."""

    def __getattr__(self, name: str) -> object:
        with import_lock:
            from . import _hints
        return getattr(_hints, name)


def import_vocabulary() -> object:
    with import_lock:
        from . import _vocabulary
    return _vocabulary


def import_numpy() -> "Any":
    with import_lock:
        try:
            import numpy
        except ImportError as error:
            raise not_installed("numpy", error) from error
    return numpy


def not_installed(module: str, error: ImportError) -> ImportError:
    """The error that says how to install an optional dependency."""
    return type(error)(f"this needs {module}: pip install {module}", name=module)


def import_progress() -> object:
    with import_lock:
        from . import _progress
    return _progress


def short_repr(value: object) -> str:
    with import_lock:
        import reprlib
    return reprlib.repr(value)
