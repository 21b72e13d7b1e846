//! The working copy of the tiles that a tick looks at.
//!
//! A tick makes several passes. They all work here, so that the store is copied, counted and logged once.
//! Each tile has a layer for each substance that can change, and a plane for each kind of pixel.

use std::cell::Cell;

use multiversion::multiversion;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::aligned::Aligned;
use super::kernels;
use super::report::Flow;
use super::selection::Substances;
use crate::geometry::Rect;
use crate::material::{Fluid, FluidSet, MaterialSet, Substance};
use crate::picture::Colour;
use crate::store::plane::{self, EMPTY, Plane, TILE};
use crate::terrain::Terrain;

/// Kinds of pixel. Each is one bit, so that they combine into sets.
pub mod kind {
    /// What nothing can enter: firm ground, walls, and the sea beyond the map.
    pub const GROUND: u16 = 1;
    pub const POWDER: u16 = 2;
    pub const LIQUID: u16 = 4;
    /// The two bits of the speed of what is falling.
    pub const SPEED_LOW: u16 = 8;
    pub const SPEED_HIGH: u16 = 16;
    /// The caller's boxes.
    pub const BOXES: u16 = 32;
    /// The pixels beyond the map's edge. What lands there stays until the tick ends.
    pub const OUTSIDE: u16 = 64;
    /// The pixels from which a grain has slid in this tick.
    pub const VACATED: u16 = 128;

    /// The kinds above have a plane of their own, and those below have only layers.
    pub const PLANES: usize = 8;
    pub const WITH_PLANE: u16 = (1 << PLANES) - 1;

    pub const GAS: u16 = 256;
    /// A layer of one firm material, for the reactions. `GROUND` holds its pixels too.
    pub const FIRM: u16 = 512;

    pub const SPEED: u16 = SPEED_LOW | SPEED_HIGH;
    pub const LOOSE: u16 = POWDER | LIQUID;
    pub const TAKEN: u16 = GROUND | LOOSE | GAS;
}

/// A grain or a gas looks, and moves, at most this many pixels along each axis.
pub const REACH: usize = 4;

/// The index of a plane that the sheet keeps. Plane 0 is always empty.
pub type PlaneId = u32;

/// The plane that is always full.
const FULL_PLANE: PlaneId = 1;

/// It is one word, so that it is passed in a register.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Layer {
    pub substance: Substance,
    pub kind: u16,
    pub plane: PlaneId,
}

#[derive(Default)]
pub struct SheetTile {
    pub origin: [i32; 2],
    /// The plane of each kind. While a kind has one layer, this is that layer's own plane.
    pub by_kind: [PlaneId; kind::PLANES],
    /// The kinds that have a plane or a layer. Either may be empty.
    pub kinds: u16,
    /// Which of its edges have changed, and whether any pixel has. See `waking.rs`.
    pub changed: u8,
    /// Whether all its powder and liquid has just fallen.
    pub is_airborne: bool,
    /// The substances that it may hold, and those whose layers may have changed.
    pub present: Substances,
    pub altered: Substances,
    /// A bit for each cell of paint that it has or has been brought, once that has been asked.
    pub painted_cells: Option<u64>,
    pub layers: SmallVec<[Layer; 5]>,
}

/// Kept between ticks, because a large allocation costs more than a small tick.
#[derive(Default)]
pub struct Buffers {
    pub planes: Vec<Aligned>,
    pub backlog: Vec<Aligned>,
    pub tiles: Vec<SheetTile>,
    /// For each tile of the map and of a ring round it, its index plus one, or zero.
    indices: Vec<u32>,
    /// The marks of the same tiles, which only those that are loaded have. See `waking.rs`.
    pub marks: Vec<u8>,
}

/// At most this many planes and tiles are kept, so that one huge tick does not hold memory for good.
const MAX_KEPT: usize = 1 << 14;

thread_local! {
    static BUFFERS: Cell<Buffers> = Cell::default();
}

pub struct Sheet<'a> {
    pub terrain: &'a mut Terrain,
    boxes: &'a [Rect],
    pub buffers: Buffers,
    stride: usize,
    planes_in_use: usize,
    /// The tiles in which something may happen in this tick.
    pub examined: Vec<usize>,
    /// The kinds in all tiles.
    pub kinds: u16,
    /// A bit for the ID of each liquid in any tile.
    pub liquids: u64,
    /// Whether the map may have liquid in tiles that are not loaded.
    pub has_seen_liquid: bool,
    /// The paint of the pixels to which loosened ground has moved.
    pub paint: FxHashMap<[i32; 2], Colour>,
    pub flow: Flow,
}

impl Drop for Sheet<'_> {
    fn drop(&mut self) {
        let mut buffers = std::mem::take(&mut self.buffers);
        for place in buffers.tiles.drain(..).map(|tile| self.place(tile.origin)) {
            (buffers.indices[place], buffers.marks[place]) = (0, 0);
        }
        buffers.planes.truncate(MAX_KEPT);
        buffers.planes.shrink_to(MAX_KEPT);
        buffers.tiles.shrink_to(MAX_KEPT);
        BUFFERS.set(buffers);
    }
}

impl<'a> Sheet<'a> {
    pub fn new(terrain: &'a mut Terrain, boxes: &'a [Rect]) -> Self {
        let [stride, rows] =
            [terrain.width(), terrain.height()].map(|side| side.div_ceil(64) as usize + 2);
        let mut buffers = BUFFERS.take();
        buffers.indices.resize(buffers.indices.len().max(stride * rows), 0);
        buffers.marks.resize(buffers.indices.len(), 0);
        let (examined, paint, flow) = Default::default();
        let mut sheet = Self {
            terrain,
            boxes,
            buffers,
            stride,
            planes_in_use: 0,
            examined,
            kinds: 0,
            liquids: 0,
            has_seen_liquid: false,
            paint,
            flow,
        };
        sheet.keep(&EMPTY);
        sheet.keep(&plane::FULL);
        sheet
    }

    #[inline(always)]
    pub fn place(&self, [x, y]: [i32; 2]) -> usize {
        ((y >> 6) + 1) as usize * self.stride + ((x >> 6) + 1) as usize
    }

    #[inline(always)]
    pub fn loaded(&self, pixel: [i32; 2]) -> Option<usize> {
        (self.buffers.indices[self.place(pixel)] as usize).checked_sub(1)
    }

    /// Returns the index of the tile that holds `pixel`, which must be in the map or in a tile beside it.
    #[inline(always)]
    pub fn tile_at(&mut self, pixel @ [x, y]: [i32; 2]) -> usize {
        match self.loaded(pixel) {
            Some(tile) => tile,
            None => load(self, [x & -TILE, y & -TILE]),
        }
    }

    #[inline(always)]
    pub fn neighbour(&mut self, tile: usize, [dx, dy]: [i32; 2]) -> usize {
        let [x, y] = self.tile(tile).origin;
        self.tile_at([x + dx * TILE, y + dy * TILE])
    }

    #[inline(always)]
    pub fn tile(&self, tile: usize) -> &SheetTile {
        &self.buffers.tiles[tile]
    }

    #[inline(always)]
    pub fn has(&self, tile: usize, kinds: u16) -> bool {
        self.tile(tile).kinds & kinds != 0
    }

    #[inline(always)]
    pub fn plane(&self, plane: PlaneId) -> &Plane {
        &self.buffers.planes[plane as usize].0
    }

    #[inline(always)]
    pub fn plane_mut(&mut self, plane: PlaneId) -> &mut Plane {
        &mut self.buffers.planes[plane as usize].0
    }

    /// Returns a plane that is free until the tick ends. It holds whatever an earlier tick left there.
    #[inline]
    fn allocate(&mut self) -> PlaneId {
        if self.planes_in_use == self.buffers.planes.len() {
            self.buffers.planes.push(Aligned(EMPTY));
        }
        self.planes_in_use += 1;
        self.planes_in_use as PlaneId - 1
    }

    /// Keeps a copy of a plane until the tick ends.
    #[inline(never)]
    pub fn keep(&mut self, plane: &Plane) -> PlaneId {
        let kept = self.allocate();
        kernels::copy(self.plane_mut(kept), plane);
        kept
    }

    #[inline(always)]
    pub fn find(&self, tile: usize, substance: Substance) -> Option<Layer> {
        for layer in &self.tile(tile).layers {
            if layer.substance == substance {
                return Some(*layer);
            }
        }
        None
    }

    /// Returns a tile's layer for a substance other than air, and adds it if need be.
    #[inline(always)]
    pub fn layer(&mut self, tile: usize, substance: Substance) -> Layer {
        match self.find(tile, substance) {
            Some(layer) => layer,
            None => add_layer(self, tile, substance),
        }
    }

    /// Returns infinity for anything but a liquid.
    pub fn density(&self, layer: Layer) -> f32 {
        match layer.substance {
            Substance::Fluid(fluid) if layer.kind == kind::LIQUID => {
                self.terrain.fluid_spec(fluid).density
            }
            _ => f32::INFINITY,
        }
    }

    /// Calls `visit` for each layer of these kinds that the tile has now.
    #[inline(always)]
    pub fn for_layers(&mut self, tile: usize, kinds: u16, mut visit: impl FnMut(&mut Self, Layer)) {
        for index in 0..self.tile(tile).layers.len() {
            let layer = self.tile(tile).layers[index];
            if layer.kind & kinds != 0 {
                visit(self, layer);
            }
        }
    }

    /// Adds pixels to the plane of a kind.
    #[inline(never)]
    pub fn describe(&mut self, tile: usize, kind: u16, plane: &Plane) {
        let joined = self.keep(plane);
        if self.has(tile, kind) {
            let old = self.tile(tile).by_kind[kind.trailing_zeros() as usize];
            if let Ok([joined, old]) =
                self.buffers.planes.get_disjoint_mut([joined as usize, old as usize])
            {
                for y in 0..64 {
                    joined.0[y] |= old.0[y];
                }
            }
        }
        self.set_kind(tile, kind, joined);
    }

    #[inline(always)]
    fn set_kind(&mut self, tile: usize, kind: u16, plane: PlaneId) {
        let own = &mut self.buffers.tiles[tile];
        if let Some(slot) = own.by_kind.get_mut(kind.trailing_zeros() as usize) {
            *slot = plane;
        }
        own.kinds |= kind;
        self.kinds |= kind;
    }

    #[inline(always)]
    pub fn of_kind(&self, tile: usize, kind: u16) -> &Plane {
        self.plane(self.tile(tile).by_kind[kind.trailing_zeros() as usize])
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn add_layer(sheet: &mut Sheet, tile: usize, substance: Substance) -> Layer {
    let (plane, origin) = (sheet.allocate(), sheet.tile(tile).origin);
    let (terrain, own) = (&*sheet.terrain, &mut sheet.buffers.planes[plane as usize].0);
    let kind = match substance {
        Substance::Material(material) => {
            match terrain.store.contains(origin) {
                true => terrain.store.tile(origin).copy_plane(MaterialSet::of(material), own),
                false => *own = EMPTY,
            }
            let is_powder = terrain.table.powders().contains(material);
            if is_powder { kind::POWDER } else { kind::FIRM }
        }
        Substance::Fluid(fluid) => {
            kernels::copy(own, terrain.store.fluids(origin).plane(fluid));
            match Fluid::SPEED_BITS.iter().position(|&bit| bit == fluid) {
                Some(bit) => kind::SPEED_LOW << bit,
                None if terrain.fluid_spec(fluid).is_gas => kind::GAS,
                None => {
                    sheet.liquids |= 1 << fluid.id();
                    kind::LIQUID
                }
            }
        }
    };
    match sheet.has(tile, kind & kind::WITH_PLANE) {
        true => sheet.describe(tile, kind, &{ *sheet.plane(plane) }),
        false => sheet.set_kind(tile, kind, plane),
    }
    let layer = Layer { substance, kind, plane };
    sheet.buffers.tiles[tile].layers.push(layer);
    sheet.buffers.tiles[tile].present.insert(substance);
    layer
}

#[inline(never)]
fn load(sheet: &mut Sheet, origin: [i32; 2]) -> usize {
    let tile = sheet.buffers.tiles.len();
    let place = sheet.place(origin);
    sheet.buffers.indices[place] = tile as u32 + 1;
    sheet.buffers.tiles.push(SheetTile { origin, ..SheetTile::default() });

    let (map, area) = (sheet.terrain.bounds(), plane::area_of(origin));
    if map.contains(origin) {
        let present = sheet.terrain.store.tile(origin).materials();
        let powders = sheet.terrain.table.powders();
        sheet.buffers.tiles[tile].present = Substances::new(present, FluidSet::default());
        let is_uniform = sheet.terrain.store.tile(origin).uniform().is_some();
        if is_uniform && !present.without(powders).is_empty() {
            sheet.set_kind(tile, kind::GROUND, FULL_PLANE);
        } else if !present.without(powders).is_empty() {
            let firm = sheet.allocate();
            let plane = &mut sheet.buffers.planes[firm as usize].0;
            sheet.terrain.store.tile(origin).copy_plane(present.without(powders), plane);
            sheet.set_kind(tile, kind::GROUND, firm);
        }
        for powder in present.and(powders).iter() {
            add_layer(sheet, tile, powder.into());
        }
        for fluid in sheet.terrain.store.fluids(origin).present().iter() {
            add_layer(sheet, tile, fluid.into());
        }
    }
    if !map.encloses(area) {
        describe_outside(sheet, tile);
    }
    for &own in sheet.boxes.iter().filter(|own| own.intersects(area)) {
        sheet.describe(tile, kind::BOXES, &plane::of_area(origin, own));
    }
    tile
}

fn describe_outside(sheet: &mut Sheet, tile: usize) {
    let (map, origin) = (sheet.terrain.bounds(), sheet.tile(tile).origin);
    if !sheet.terrain.within_walls().intersects(plane::area_of(origin)) {
        sheet.set_kind(tile, kind::OUTSIDE, FULL_PLANE);
        return sheet.set_kind(tile, kind::GROUND, FULL_PLANE);
    }
    let outside = plane::and_not(&plane::FULL, &plane::of_area(origin, map));
    sheet.describe(tile, kind::OUTSIDE, &outside);
    let sea_level = sheet.terrain.sea_level.filter(|&level| level < map.bottom());
    let dry = Rect::between(
        origin,
        [origin[0] + TILE, sea_level.unwrap_or(origin[1] + TILE).max(origin[1])],
    );
    let open = plane::of_area(origin, sheet.terrain.within_walls().intersection(dry));
    sheet.describe(tile, kind::GROUND, &plane::and_not(&outside, &open));
}
