"""The C library, and its errors as exceptions."""

import ctypes
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

_FILES = {"win32": "wormcast_c.dll", "darwin": "libwormcast_c.dylib"}
# Its calls keep the interpreter's lock, so no two threads ever change one terrain at once.
_LIBRARY = ctypes.PyDLL(str(Path(__file__).with_name(_FILES.get(sys.platform, "libwormcast_c.so"))))


class WormcastError(Exception):
    """A call failed, and has changed nothing."""


class InvalidError(WormcastError, ValueError):
    """An argument is out of range, has been freed, or does not fit the others."""


class FileError(WormcastError, OSError):
    """A file could not be read or written."""


_ERRORS = {1: InvalidError, 2: InvalidError, 3: FileError}


def bind(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    """Returns a C function."""
    function = _LIBRARY[name]
    function.restype, function.argtypes = result, parameters
    return function


_message = bind("wc_error_message", ctypes.c_char_p)


def check(status: int) -> None:
    """Raises the error that a status stands for."""
    if status:
        raise _ERRORS.get(status, WormcastError)(_message().decode())
