"""Whole numbers on the command line."""

from typing import Any

import click


class Count(click.ParamType[int]):
    """As `click.IntRange`, but the bounds are told only to those who pass them, and not in the help."""

    name = "integer"

    def __init__(self, least: int = 1, most: int = 1 << 40) -> None:
        self._range = click.IntRange(least, most)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return self._range.convert(value, param, ctx)
