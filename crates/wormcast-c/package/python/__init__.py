"""Destructible 2D terrain: ground that can be shot, dug, burnt and flooded, and that falls.

Pixels are counted from the top left, with y pointing down. Speeds are pixels per tick, and angles
are radians, clockwise on screen. Edits and queries clip to the map.
"""

from . import _api
from ._api import *  # noqa: F403
from ._library import FileError, InvalidError, WormcastError
from ._picture import Picture

__all__ = ["FileError", "InvalidError", "Picture", "WormcastError"]
__all__ += _api.__all__
