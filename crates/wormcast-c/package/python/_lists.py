"""Lists, bytes and pixels, on their way to C and back."""

import ctypes
from collections.abc import Iterable, Mapping
from typing import Any

from ._kinds import TEXT, In, Kind, Out
from ._library import InvalidError, bind
from ._objects import Struct, plain_struct

Buffer = Any
"""Whatever `memoryview` takes: bytes, a `bytearray`, a NumPy array, or a pygame surface's buffer."""

LEND = -1
lent_list = bind("wc_lent_list", ctypes.c_void_p)


def read_list(kind: Kind[Out, Any], address: int, count: int) -> list[Out]:
    """Copies a list that the library has lent."""
    items = (kind.ctype * count).from_buffer_copy(ctypes.string_at(address, count * ctypes.sizeof(kind.ctype)))
    return [kind.read(item) for item in items]


def write_list(kind: Kind[Any, In], items: Iterable[In], name: str, count: int | None = None) -> Any:
    """Returns a C array. One that is already in C's form is not copied."""
    array: Any
    if isinstance(items, ctypes.Array) and items._type_ is kind.ctype:
        array = items
    elif kind.ctype is ctypes.c_float and (floats := _floats(items)) is not None:
        array = floats
    else:
        written = [kind.write(item, name) for item in items]
        array = (kind.ctype * len(written))(*written)
    if count not in (None, len(array)):
        raise InvalidError(f"`{name}` has {len(array)} items, and needs {count}")
    return array


def _floats(items: Any) -> Any:
    try:
        view = memoryview(items)
    except TypeError:
        return None
    is_plain = view.format == "f" and view.ndim == 1 and view.c_contiguous and not view.readonly
    return (ctypes.c_float * len(view)).from_buffer(view) if is_plain else None


def copy_back(array: Any, items: Iterable[Struct] | None) -> None:
    """Gives the caller's structs what a call wrote to their copies."""
    if items is not None and items is not array:
        for item, changed in zip(items, array, strict=False):
            item._become(changed)


def write_bytes(data: Buffer, name: str, is_written: bool) -> Any:
    """Returns the bytes as a C array. Those that a call writes are the caller's own memory."""
    try:
        view = memoryview(data)
        if not is_written and (view.readonly or not view.c_contiguous):
            return (ctypes.c_uint8 * view.nbytes).from_buffer_copy(view.tobytes())
        return (ctypes.c_uint8 * view.nbytes).from_buffer(view)
    except TypeError as error:
        raise TypeError(f"`{name}`: {error}") from None


_File = plain_struct(("name", ctypes.c_char_p), ("bytes", ctypes.POINTER(ctypes.c_uint8)), ("size", ctypes.c_size_t))


def write_files(files: Mapping[str, Buffer]) -> Any:
    contents = {TEXT.write(name, "files"): write_bytes(data, "files", False) for name, data in files.items()}
    return (_File * len(contents))(*[_File(name, data, len(data)) for name, data in contents.items()])


_free_bytes = bind("wc_bytes_free", None, ctypes.c_void_p)


def _take_bytes(owned: Any) -> bytes:
    try:
        return ctypes.string_at(owned.data, owned.size)
    finally:
        _free_bytes(ctypes.byref(owned))


BYTES: Kind[bytes, bytes] = Kind(plain_struct(("data", ctypes.c_void_p), ("size", ctypes.c_size_t)), _take_bytes, bytes)
