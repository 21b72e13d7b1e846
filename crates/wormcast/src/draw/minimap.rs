//! A scaled-down image of a whole terrain.

use crate::draw::watcher::Watcher;
use crate::geometry::Rect;
use crate::limits::MAX_CHANGE_PIXELS;
use crate::picture::image::{CLEAR, Colour};
use crate::terrain::Terrain;

/// An image of a terrain, scaled down by an integer factor and updated incrementally.
///
/// Each minimap pixel shows the centre pixel of the square that it represents, so the other terrain
/// pixels are never drawn. It has no [`Edges`](crate::Edges), and no scenery that stands or hangs.
///
/// ```
/// use wormcast::{Minimap, Shape, Style, Terrain};
///
/// let mut land = Terrain::generate(640, 360, Style::Caves, 7)?;
/// let mut minimap = Minimap::new(4);
/// minimap.update(&land);
/// land.carve(Shape::circle([300, 300], 40));
/// let redrawn = minimap.update(&land).to_vec(); // Upload these parts of `minimap.rgba()`.
/// assert_eq!((minimap.size(), redrawn[0].width), ([160, 90], 21));
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Minimap {
    shrink: u32,
    #[cfg_attr(feature = "serde", serde(skip))]
    size: [u32; 2],
    #[cfg_attr(feature = "serde", serde(skip))]
    colours: Vec<Colour>,
    #[cfg_attr(feature = "serde", serde(skip))]
    watcher: Watcher,
    #[cfg_attr(feature = "serde", serde(skip))]
    redrawn: Vec<Rect>,
}

impl Minimap {
    /// Creates a minimap with one pixel for each `shrink`×`shrink` square of the terrain. The
    /// factor is increased if the minimap would have more than [`MAX_CHANGE_PIXELS`] pixels.
    pub fn new(shrink: u32) -> Self {
        Self {
            shrink,
            size: [0; 2],
            colours: Vec::new(),
            watcher: Watcher::new(),
            redrawn: Vec::new(),
        }
    }

    /// Redraws the parts that changed since the last update, and returns them as rectangles in
    /// minimap pixels.
    pub fn update(&mut self, terrain: &Terrain) -> &[Rect] {
        let map = terrain.bounds();
        let size_at = |shrink: u32| [map.width.div_ceil(shrink), map.height.div_ceil(shrink)];
        let fits = |&shrink: &u32| {
            size_at(shrink).map(u64::from).iter().product::<u64>() <= MAX_CHANGE_PIXELS
        };
        let least = self.shrink.clamp(1, crate::limits::MAX_SIDE);
        let shrink = (least..).find(fits).unwrap_or(least);
        self.size = size_at(shrink);
        self.colours.resize(self.size[0] as usize * self.size[1] as usize, CLEAR);
        self.redrawn.clear();
        for area in self.watcher.changes(terrain) {
            let start = [area.x, area.y].map(|v| v / shrink as i32);
            let end = [area.right(), area.bottom()].map(|v| (v as u32).div_ceil(shrink) as i32);
            let small = Rect::between(start, end);
            for [x, y] in small.pixels() {
                let square = Rect::new(x * shrink as i32, y * shrink as i32, shrink, shrink);
                self.colours[y as usize * self.size[0] as usize + x as usize] =
                    terrain.own_colour_at(square.intersection(map).centre());
            }
            self.redrawn.push(small);
        }
        &self.redrawn
    }

    /// Returns the minimap's width and height, as of the last update.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Returns the RGBA data: four bytes per pixel, row by row.
    pub fn rgba(&self) -> &[u8] {
        self.colours.as_flattened()
    }
}
