"""The two sorts of object: plain structs, and handles to what the library owns."""

import ctypes
from collections.abc import Callable
from typing import Any, ClassVar, Generic, Self, TypeVar

from ._kinds import In, Kind, Out

T = TypeVar("T")
S = TypeVar("S", bound="Struct")
H = TypeVar("H", bound="Handle")


def expect(value: object, cls: type[T]) -> T:
    if not isinstance(value, cls):
        raise TypeError(f"{type(value).__name__} is not {cls.__name__}")
    return value


class Field(Generic[Out, In]):
    """A field of a struct, which checks what it is set to."""

    def __init__(self, kind: Kind[Out, In]) -> None:
        self.kind = kind
        self.name = ""
        self.plain: Any = None

    def __get__(self, struct: object, owner: type | None = None) -> Out:
        return self if struct is None else self.kind.read(self.plain.__get__(struct))  # type: ignore[return-value]

    def __set__(self, struct: object, value: In) -> None:
        self.plain.__set__(struct, self.kind.write(value, self.name))


class Struct(ctypes.Structure):
    """Plain data. Setting a field that it lacks is an error."""

    __slots__ = ()
    _names: ClassVar[list[str]]

    @classmethod
    def array(cls, items: int | list[Self]) -> ctypes.Array[Self]:
        """Returns so many zeroed items, or copies of these, in one block that a call takes with no copy."""
        return (cls * items)() if isinstance(items, int) else (cls * len(items))(*items)

    def copy(self) -> Self:
        """Returns a copy, as for rollback."""
        return _restore(type(self), bytes(self))

    def _become(self, other: Self) -> None:
        ctypes.memmove(ctypes.byref(self), ctypes.byref(other), ctypes.sizeof(self))

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            if value is not None:
                setattr(self, name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), bytes(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._values() == other._values()

    def _values(self) -> list[object]:
        values = (getattr(self, field[0]) for field in self._fields_)
        return [bytes(value) if isinstance(value, ctypes.Array) else value for value in values]

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._names)
        return f"{type(self).__name__}({fields})"


def _restore(cls: type[S], data: bytes) -> S:
    return cls.from_buffer_copy(data)


def lay_out(cls: type[S], *layout: str | tuple[str, Any]) -> Kind[S, S]:
    """Gives a struct its C layout: the names of its `Field`s, and the C types of what is private."""
    fields = {name: vars(cls)[name] for name in layout if isinstance(name, str)}
    cls._names = list(fields)
    cls._fields_ = [(own, fields[own].kind.ctype) if isinstance(own, str) else own for own in layout]
    for name, field in fields.items():
        field.name, field.plain = name, vars(cls)[name]
        setattr(cls, name, field)
    return Kind(cls, lambda struct: struct, lambda value: expect(value, cls))


class Handle:
    """Something that the library owns. The collector frees it, or `free` or a `with` block does at once."""

    __slots__ = ("__weakref__", "_pointer")
    _pointer: ctypes.c_void_p
    _free: ClassVar[Callable[..., Any]]

    def __new__(cls, *arguments: object, **keywords: object) -> Self:
        handle = super().__new__(cls)
        handle._pointer = ctypes.c_void_p()
        return handle

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} is made by one of its static methods")

    def free(self) -> None:
        """Frees it now. Using it afterwards raises an error."""
        # Set in place, so that a call which another thread has prepared sees null.
        address, self._pointer.value = self._pointer.value, None
        type(self)._free(address)

    def __del__(self) -> None:
        self.free()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.free()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be pickled: save its bytes, or make another")

    def __copy__(self) -> Self:
        clone: Callable[[], Self] | None = getattr(self, "clone", None)
        if clone is None:
            raise TypeError(f"a {type(self).__name__} cannot be copied: make another")
        return clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()


def handle_kind(cls: type[H], free: Callable[..., Any]) -> Kind[H, H]:
    cls._free = free

    def read(address: int) -> H:
        handle = cls.__new__(cls)
        handle._pointer.value = address
        return handle

    def convert(value: H) -> ctypes.c_void_p:
        if not expect(value, cls)._pointer:
            raise ValueError(f"the {cls.__name__} has been freed")
        return value._pointer

    return Kind(ctypes.c_void_p, read, convert)


def plain_struct(*fields: tuple[str, Any]) -> Any:
    """Returns the C layout of a struct that holds pointers, and that users see as a dataclass."""
    return type("Plain", (ctypes.Structure,), {"_fields_": fields})
