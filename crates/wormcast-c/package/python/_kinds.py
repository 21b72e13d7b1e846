"""How numbers, flags and text cross to C and back. ctypes alone would wrap a number that is too large."""

import ctypes
import enum
import operator
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, Self, TypeVar

from ._library import InvalidError

Out = TypeVar("Out")
In = TypeVar("In")
E = TypeVar("E", bound=int)


@dataclass(frozen=True, slots=True)
class Kind(Generic[Out, In]):
    """A C type, which is read as `Out` and written from `In`."""

    ctype: Any
    read: Callable[[Any], Out]
    convert: Callable[[In], Any]

    def write(self, value: In, name: str) -> Any:
        """Returns the C form of the argument called `name`, or raises an error that names it."""
        try:
            return self.convert(value)
        except TypeError as error:
            raise TypeError(f"`{name}`: {error}") from None
        except (ValueError, OverflowError) as error:
            raise InvalidError(f"`{name}`: {error}") from None

    def place(self) -> Any:
        """Returns a zeroed `ctype` for a call to fill in."""
        return self.ctype.__new__(self.ctype)

    def take(self, place: Any) -> Out:
        """Reads a `place` that a call has filled in."""
        return self.read(place if isinstance(place, ctypes.Structure) else place.value)


def _integer(ctype: Any, low: int, high: int) -> Kind[int, int]:
    def convert(value: int) -> int:
        number = operator.index(value)
        if not low <= number < high:
            raise ValueError(f"{number} is not from {low} to {high - 1}")
        return number

    return Kind(ctype, int, convert)


def _real(value: float) -> float:
    return ctypes.c_double(value).value


def _flag(value: bool) -> bool:
    if value not in (False, True):
        raise TypeError(f"{value!r} is not a bool")
    return bool(value)


def _text(value: str | os.PathLike[str]) -> bytes:
    text = os.fsencode(value)
    if 0 in text:
        raise ValueError("it has a null character")
    return text


def refuse(value: object) -> NoReturn:
    """Stands for the conversion in the direction that a type never takes."""
    raise TypeError(f"{type(value).__name__} cannot be converted")


U8 = _integer(ctypes.c_uint8, 0, 2**8)
I32 = _integer(ctypes.c_int32, -(2**31), 2**31)
I64 = _integer(ctypes.c_int64, -(2**63), 2**63)
U64 = _integer(ctypes.c_uint64, 0, 2**64)
F32: Kind[float, float] = Kind(ctypes.c_float, float, _real)
BOOL: Kind[bool, bool] = Kind(ctypes.c_bool, bool, _flag)
TEXT: Kind[str, str | os.PathLike[str]] = Kind(ctypes.c_char_p, bytes.decode, _text)


class OpenEnum(enum.IntEnum):
    """Constants that are not the only valid numbers: `Material.CUSTOM + 1` is a material too."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)
        member._name_, member._value_ = str(value), value
        return member


def enum_kind(constants: Callable[[int], E]) -> Kind[E, int]:
    return Kind(ctypes.c_int32, constants, I32.convert)
