//! The terrain as a minimal region quadtree.

use crate::geometry::Rect;
use crate::material::Material;
use crate::terrain::Terrain;

/// A leaf of the quadtree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leaf {
    /// The leaf's square, clipped to the map.
    pub area: Rect,
    /// The side of the square before clipping, in pixels. It is a power of two.
    pub size: u32,
    /// The material of every pixel in the leaf, or `None` if the leaf is mixed but too small to
    /// split.
    pub material: Option<Material>,
}

impl Terrain {
    /// Iterates, depth first, over the leaves of the minimal region quadtree that overlap `area`.
    ///
    /// The root is the smallest power-of-two square that covers the map. Each child is half as wide
    /// as its parent, and each pixel is in exactly one leaf. A node whose side is `min_side` or
    /// less is not split, so pass 1 for the full tree.
    pub fn leaves(&self, area: Rect, min_side: u32) -> impl Iterator<Item = Leaf> {
        let root = self.width().max(self.height()).next_power_of_two();
        let mut pending = vec![Rect::new(0, 0, root, root)];
        std::iter::from_fn(move || {
            loop {
                let square = pending.pop()?;
                let clipped = square.intersection(self.bounds());
                let side = square.width;
                if !clipped.intersects(area) {
                    continue;
                }
                let material = self.store.material_at([clipped.x, clipped.y]);
                let uniform = side == 1 || self.store.is_all(clipped, material);
                if uniform || side <= min_side {
                    return Some(Leaf {
                        area: clipped,
                        size: side,
                        material: uniform.then_some(material.firm()),
                    });
                }
                let quarter = Rect::new(square.x, square.y, side / 2, side / 2);
                let half = side as i32 / 2;
                pending.extend(
                    [[half, half], [0, half], [half, 0], [0, 0]].map(|by| quarter.shifted(by)),
                );
            }
        })
    }
}
