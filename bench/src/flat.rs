//! The array that a careful programmer writes: material bytes and RGBA edited in place, a list of
//! dirty rectangles, and for rollback a copy and a hash of only the dirty cells.
//!
//! Each edit lies wholly in the map, so nothing is clipped.

use multiversion::multiversion;
use wormcast::{Colour, Material, Rect, Terrain};
use wormcast_bench_bytes::{Brush, Bytes};

const CELL: usize = 32;
const DIRT: u8 = Material::DIRT.id();

#[derive(Clone)]
pub struct Flat {
    map: Bytes,
    dirty: Vec<Rect>,
    snapshot: Bytes,
    /// For each cell of 32×32: the hash of its materials, and what has changed since the snapshot.
    cells: Vec<(u64, Change)>,
    changed_cells: Vec<usize>,
    checksum: u64,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Change {
    None,
    Colours,
    Materials,
}

impl Flat {
    pub fn of(terrain: &Terrain, map: &Bytes) -> Self {
        let mut map = map.clone();
        for pixel in terrain.bounds().pixels() {
            let index = map.index(pixel);
            map.colours[index] = terrain.colour_at(pixel);
        }
        let count = (map.width as usize).div_ceil(CELL) * (map.height as usize).div_ceil(CELL);
        let cells = vec![(0, Change::None); count];
        Self {
            snapshot: map.clone(),
            map,
            dirty: Vec::new(),
            cells,
            changed_cells: Vec::new(),
            checksum: 0,
        }
    }

    /// Starts again from `fresh`. The snapshot is only ever written, so it is left as it is.
    pub fn reset(&mut self, fresh: &Self) {
        self.map.restore(&fresh.map);
    }

    /// Gives the number of pixels removed, and the number painted.
    #[inline]
    pub fn crater(&mut self, brush: &Brush, [x, y]: [i32; 2]) -> [u64; 2] {
        self.dirty.push(Rect::new(x, y, 1, 1).grown(brush.half()));
        self.map.stamp_in_colour(brush, [x, y])
    }

    /// Paints two pixels, one above the other, with an opaque colour.
    #[inline]
    pub fn drop(&mut self, [x, y]: [i32; 2], colour: Colour) -> u64 {
        self.dirty.push(Rect::new(x, y, 1, 2));
        let mut painted = 0;
        for index in [self.map.index([x, y]), self.map.index([x, y + 1])] {
            if self.map.materials[index] != 0 {
                self.map.colours[index] = colour;
                painted += 1;
            }
        }
        painted
    }

    #[inline]
    pub fn dig(&mut self, area: Rect) -> u64 {
        self.dirty.push(area);
        dig(&mut self.map, area)
    }

    /// Puts each dirty rectangle's colours into `buffer`, and hands that to `upload`.
    #[inline]
    pub fn upload(&mut self, buffer: &mut Vec<u8>, mut upload: impl FnMut(&[u8])) {
        for area in self.dirty.drain(..) {
            buffer.clear();
            for y in area.y..area.bottom() {
                let row = &self.map.colours[self.map.index([area.x, y])..][..area.width as usize];
                buffer.extend_from_slice(row.as_flattened());
            }
            upload(buffer);
        }
    }

    /// Brings the snapshot and the checksum up to date.
    pub fn save(&mut self) -> u64 {
        let columns = (self.map.width as usize).div_ceil(CELL);
        for area in self.dirty.drain(..) {
            // Only drops are one pixel wide.
            let change = if area.width == 1 { Change::Colours } else { Change::Materials };
            for row in area.y as usize / CELL..(area.bottom() as usize).div_ceil(CELL) {
                for column in area.x as usize / CELL..(area.right() as usize).div_ceil(CELL) {
                    let known = &mut self.cells[row * columns + column].1;
                    if *known == Change::None {
                        self.changed_cells.push(row * columns + column);
                    }
                    if change > *known {
                        *known = change;
                    }
                }
            }
        }
        while let Some(cell) = self.changed_cells.pop() {
            self.save_cell(cell, [cell % columns * CELL, cell / columns * CELL]);
        }
        self.checksum
    }

    fn save_cell(&mut self, cell: usize, [left, top]: [usize; 2]) {
        let (hash, change) = &mut self.cells[cell];
        let starts =
            (top..(top + CELL).min(self.map.height as usize)).map(|y| y * self.map.stride + left);
        for start in starts.clone() {
            self.snapshot.colours[start..][..CELL]
                .copy_from_slice(&self.map.colours[start..][..CELL]);
        }
        if std::mem::replace(change, Change::None) == Change::Materials {
            let mut bytes = [[0; CELL]; CELL];
            for (row, start) in bytes.iter_mut().zip(starts) {
                row.copy_from_slice(&self.map.materials[start..][..CELL]);
                self.snapshot.materials[start..][..CELL].copy_from_slice(row);
            }
            let new = xxhash_rust::xxh3::xxh3_64_with_seed(bytes.as_flattened(), cell as u64);
            self.checksum ^= std::mem::replace(hash, new) ^ new;
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn dig(map: &mut Bytes, area: Rect) -> u64 {
    let mut removed = 0;
    for y in area.y..area.bottom() {
        let start = map.index([area.x, y]);
        let materials = &mut map.materials[start..][..area.width as usize];
        for (material, colour) in materials.iter_mut().zip(&mut map.colours[start..]) {
            if *material == DIRT {
                *material = 0;
                *colour = [0; 4];
                removed += 1;
            }
        }
    }
    removed
}
