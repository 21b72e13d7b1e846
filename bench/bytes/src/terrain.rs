//! The arrays.

use wormcast::{Colour, Material, MaterialSpec};

use crate::geometry::Rect;

pub const AIR: u8 = Material::AIR.id();
pub const DIRT: u8 = Material::DIRT.id();
pub const ROCK: u8 = Material::ROCK.id();

/// Spare bytes after each row. Whole vectors can run into them, and they keep the rows of a map
/// 4,096 wide out of one set of the cache.
const PADDING: usize = 64;

/// Its sides are walls.
#[derive(Clone)]
pub struct Terrain {
    pub width: u32,
    pub height: u32,
    pub stride: usize,
    pub materials: Vec<u8>,
    /// Of the ground. A carve need not touch them.
    pub colours: Vec<Colour>,
    pub specs: [MaterialSpec; 3],
}

impl Terrain {
    pub fn from_fn(like: &wormcast::Terrain, material: impl Fn(i32, i32) -> Material) -> Self {
        let (width, height, stride) =
            (like.width(), like.height(), like.width() as usize + PADDING);
        let mut materials = vec![AIR; stride * height as usize];
        for (y, row) in (0..).zip(materials.chunks_mut(stride)) {
            (0..width as i32).zip(row).for_each(|(x, byte)| *byte = material(x, y).id());
        }
        let colours = materials.iter().map(|&material| [140, 90, material, 255]).collect();
        let specs = [Material::AIR, Material::DIRT, Material::ROCK]
            .map(|material| like.spec(material).clone());
        Self { width, height, stride, materials, colours, specs }
    }

    /// Copies another of the same size, with no allocation.
    pub fn restore(&mut self, from: &Self) {
        self.materials.copy_from_slice(&from.materials);
        self.colours.copy_from_slice(&from.colours);
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline]
    pub fn spec(&self, material: Material) -> &MaterialSpec {
        &self.specs[usize::from(material.id())]
    }

    #[inline]
    pub fn index(&self, [x, y]: [i32; 2]) -> usize {
        y as usize * self.stride + x as usize
    }
}
