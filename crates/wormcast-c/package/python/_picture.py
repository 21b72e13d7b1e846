"""A terrain's colours, kept up to date."""

from ._api import Rect, Terrain, Watcher


class Picture:
    """The colours of a whole terrain, in memory that pygame and NumPy share with no copy.

    `pygame.image.frombuffer(picture.pixels, picture.size, "RGBA")` is a surface of it, and
    `numpy.asarray(picture.pixels)` an array of rows. Both show each later `update`.
    """

    __slots__ = ("_pixels", "_size", "_watcher")

    def __init__(self, terrain: Terrain) -> None:
        _, _, width, height = terrain.bounds
        self._size = (width, height)
        self._pixels = memoryview(bytearray(width * height * 4)).cast("B", (height, width, 4))
        self._watcher = Watcher()
        self.update(terrain)

    @property
    def pixels(self) -> memoryview:
        """Red, green, blue and alpha for each pixel, row by row."""
        return self._pixels

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self._size

    def update(self, terrain: Terrain) -> list[Rect]:
        """Redraws what differs in `terrain`, after a rollback too, and returns those rectangles."""
        if terrain.bounds[2:] != self._size:
            raise ValueError(f"the terrain is {terrain.bounds[2:]}, and the picture is {self._size}")
        areas = self._watcher.changes(terrain)
        for area in areas:
            terrain.update_rgba(area, self._pixels)
        return areas
