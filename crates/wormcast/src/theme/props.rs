//! Where a theme's scattered pictures go. Each place is a pure function of the original ground near it.

use xxhash_rust::xxh3::xxh3_64;

use super::description::{Place, Scatter};
use super::dressing::Dressing;
use crate::geometry::{Rect, Side};
use crate::material::{FluidSet, Material, MaterialSet};
use crate::picture::image::{Colour, Image};
use crate::store::{Store, TILE};

const MIN_SPACING: u32 = 4;
const MAX_SPACING: u32 = 1 << 16;

/// A picture sinks this many rows into its ground, which may lie this much lower at its sides.
const SINK: i32 = 2;

/// A buried picture keeps this many pixels from any other material.
const COVER: u32 = 6;

/// One copy of a scattered picture.
#[derive(Clone, Copy)]
pub struct Prop {
    /// The index of its kind in the theme.
    pub kind: usize,
    pub area: Rect,
    /// The pixel of ground that holds it.
    pub anchor: [i32; 2],
    is_mirrored: bool,
}

impl Prop {
    #[inline(always)]
    pub fn colour_at(&self, image: &Image, [x, y]: [i32; 2]) -> Colour {
        let x = if self.is_mirrored { self.area.right() - 1 - x } else { x - self.area.x };
        image.colour_at([x, y - self.area.y])
    }
}

fn chance(kind: usize, [x, y]: [i32; 2]) -> u64 {
    xxh3_64([kind as i32, x, y].map(i32::to_le_bytes).as_flattened())
}

fn spacing(scatter: &Scatter) -> i32 {
    scatter.spacing.clamp(MIN_SPACING, MAX_SPACING) as i32
}

/// Returns the standing and hanging pictures whose anchors lie in one tile.
pub fn props_anchored_in(dressing: &Dressing, origin: [i32; 2]) -> Box<[Prop]> {
    let store = &dressing.original;
    let tile =
        Rect::new(origin[0], origin[1], TILE as u32, TILE as u32).intersection(store.bounds());
    let mut props = Vec::new();
    for (kind, scatter) in dressing.theme.scatter.iter().enumerate() {
        if scatter.place == Place::Inside
            || !store.tile(origin).materials().contains(scatter.material)
        {
            continue;
        }
        let spacing = spacing(scatter);
        for cell in tile.x / spacing..=tile.right() / spacing {
            // Each row of tiles has its own columns, so that things on different floors do not line up.
            let luck = chance(kind, [cell, origin[1]]);
            let x = cell * spacing + (luck % spacing as u64) as i32;
            let column = Rect::new(x, tile.y, 1, tile.height).intersection(tile);
            props.extend(column.pixels().filter_map(|anchor| {
                Some(Prop {
                    kind,
                    area: fit(store, scatter, anchor)?,
                    anchor,
                    is_mirrored: luck >> 63 != 0,
                })
            }));
        }
    }
    props.into()
}

/// Returns where a picture stands on or hangs from `anchor`, if it has room and a footing there.
fn fit(store: &Store, scatter: &Scatter, anchor @ [x, y]: [i32; 2]) -> Option<Rect> {
    let (outward, side) =
        if scatter.place == Place::Floor { (-1, Side::Top) } else { (1, Side::Bottom) };
    let material = |pixel| store.contains(pixel).then(|| store.material_at(pixel));
    if material([x, y + outward]) != Some(Material::AIR)
        || material(anchor) != Some(scatter.material)
    {
        return None;
    }
    let (width, height) = (scatter.image.width(), scatter.image.height());
    let base = Rect::new(x - width as i32 / 2, y - outward * SINK, width, 1);
    let area = base.beside(side, height);
    let has_footing = [-1, 1].into_iter().all(|way| {
        material([x + way * (width as i32 / 6).min(4), y - outward * SINK])
            .is_some_and(|own| own != Material::AIR)
    });
    let crown = area
        .intersection(area.advanced(side, height / 3 + SINK as u32))
        .intersection(store.bounds());
    let is_clear = || {
        store.materials_in(crown, MaterialSet::NON_AIR).is_empty()
            && store.fluid_in(crown, FluidSet::ALL) == 0
    };
    (has_footing && is_clear()).then_some(area)
}

/// Returns the buried pictures that overlap `area`.
pub fn buried_in(dressing: &Dressing, area: Rect) -> Vec<Prop> {
    let store = &dressing.original;
    let mut props = Vec::new();
    let kinds = dressing.theme.scatter.iter().enumerate();
    for (kind, scatter) in kinds.filter(|(_, scatter)| scatter.place == Place::Inside) {
        let (spacing, width, height) =
            (spacing(scatter), scatter.image.width(), scatter.image.height());
        let first = [area.x - width as i32, area.y - height as i32].map(|v| v.max(0) / spacing);
        for cell in
            Rect::between(first, [area.right(), area.bottom()].map(|v| v / spacing + 1)).pixels()
        {
            let luck = chance(kind, cell);
            let [x, y] = [0, 1]
                .map(|axis| cell[axis] * spacing + ((luck >> (24 * axis)) % spacing as u64) as i32);
            let own = Rect::new(x, y, width, height);
            if own.intersects(area)
                && store.is_all(own.grown(COVER).intersection(store.bounds()), scatter.material)
            {
                props.push(Prop { kind, area: own, anchor: [x, y], is_mirrored: luck >> 63 != 0 });
            }
        }
    }
    props
}
