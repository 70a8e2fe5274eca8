"""Stands in for `hints`, which is slow to import, until an annotation is looked at."""


def __getattr__(name: str) -> object:
    from . import hints

    return getattr(hints, name)
