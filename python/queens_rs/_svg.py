"""A picture of either game."""


class Svg(str):
    """SVG text, which a notebook shows as a picture."""

    # Stored pickles name this module, which exports the class for them.
    __module__ = "queens_rs._native"

    def _repr_svg_(self) -> str:
        return str(self)
