"""The kinds of number that options take."""

import math
from contextlib import suppress
from typing import Any

import click

from hexcore.common import quoted


class Whole(click.IntRange):
    name = "integer"  # for messages, where click would say "integer range"


class _Finite(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        with suppress(ValueError):
            if math.isfinite(float(value)):
                return super().convert(value, param, ctx)
        self.fail(f"{quoted(value)} is not a number of {self.name}; write one, such as 1.5.", param, ctx)


class Seconds(_Finite):
    name = "seconds"

    def __init__(self, zero: bool = False) -> None:
        super().__init__(min=0, min_open=not zero)


class Minutes(Seconds):
    name = "minutes"


class Mebibytes(_Finite):
    name = "MiB"
