"""The optional dependencies."""

from importlib import import_module
from typing import Any


def import_extra(module: str) -> Any:
    """Import one, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise type(error)(f"this needs {module}: pip install {module}", name=module) from error
