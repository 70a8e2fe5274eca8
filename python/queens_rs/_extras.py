"""The optional dependencies."""

from typing import Any


def import_extra(module: str) -> Any:
    """Import one, or say how to install it."""
    try:
        return __import__(module)  # With `importlib`, `legal_mask` takes half as long again.
    except ImportError as error:
        raise type(error)(f"this needs {module}: pip install {module}", name=module) from error
