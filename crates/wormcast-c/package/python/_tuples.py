"""Points, rectangles and colours: named tuples that any sequence of numbers can stand for."""

import ctypes
import math
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ._kinds import I32, U8, Kind

T = TypeVar("T", bound=tuple[Any, ...])

Numbers = Iterable[float]
"""A tuple, a list, or pygame's `Vector2`, `Rect` or `Color`."""

PIXEL: Kind[int, float] = Kind(ctypes.c_int32, int, lambda value: I32.convert(math.floor(value)))
"""A coordinate. A fraction stands for the pixel that it lies in."""

_OPAQUE = 255


def tuple_kind(cls: Callable[..., T], names: tuple[str, ...], item: Kind[Any, Any]) -> Kind[T, Numbers]:
    ctype = type("Tuple", (ctypes.Structure,), {"_fields_": [(name, item.ctype) for name in names]})

    def convert(value: Numbers) -> Any:
        numbers = [item.convert(number) for number in value]
        if item is U8 and len(numbers) == len(names) - 1:
            numbers.append(_OPAQUE)
        if len(numbers) != len(names):
            raise TypeError(f"{value!r} is not ({', '.join(names)})")
        return ctype(*numbers)

    return Kind(ctype, lambda plain: cls(*[getattr(plain, name) for name in names]), convert)
