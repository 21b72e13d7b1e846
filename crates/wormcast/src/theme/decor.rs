//! What a theme shows in one tile, drawn once from the original ground.

use super::description::MAX_DECOR_SIDE;
use super::dressing::Dressing;
use super::props::{Prop, buried_in};
use super::survey::land_row;
use crate::geometry::Rect;
use crate::geometry::bits::{first, ones};
use crate::material::{FluidSet, Material};
use crate::picture::image::{CLEAR, Colour, Image, over};
use crate::store::plane::EMPTY;
use crate::store::{Plane, Store, TILE};

const SIDE: usize = TILE as usize;

/// Ground darkens with depth, in steps, down to this many pixels and by this alpha.
const DARKEST_DEPTH: f32 = 70.0;
const DARKENING_STEPS: f32 = 5.0;
const DARKENING: Colour = [12, 6, 22, 70];
const DITHER: [[f32; 2]; 2] = [[0.0, 0.5], [0.75, 0.25]];

pub struct Decor {
    /// The colours of the original ground that has a skin. There are none for a tile with no such ground.
    pub ground: Option<Box<[Colour]>>,
    /// The pixels of `ground` that are opaque, and hide the material's look.
    pub covered: Plane,
    /// Those that are blended over it.
    pub tinted: Plane,
    /// Where the back wall shows in air.
    pub wall: Plane,
    /// The standing and hanging pictures that overlap the tile, in the order in which they are drawn.
    pub props: Vec<Prop>,
}

impl Decor {
    pub fn draw(dressing: &Dressing, origin: [i32; 2]) -> Self {
        let store = &dressing.original;
        let area =
            Rect::new(origin[0], origin[1], SIDE as u32, SIDE as u32).intersection(store.bounds());
        let filled = store.tile(origin).filled();
        let ground = (*filled != EMPTY).then(|| draw_ground(dressing, area));
        let having = |test: fn(u8) -> bool| -> Plane {
            let row = |image: &Image, y| {
                (0..)
                    .zip(image.row(y))
                    .fold(0, |bits, (x, colour)| bits | u64::from(test(colour[3])) << x)
            };
            std::array::from_fn(|y| ground.as_ref().map_or(0, |image| row(image, y)))
        };
        let (covered, tinted) =
            (having(|alpha| alpha == 255), having(|alpha| (1..255).contains(&alpha)));
        let mut props: Vec<_> = dressing.props_over(area).copied().collect();
        props.sort_by_key(|prop| (prop.kind, prop.anchor));
        let wall = if dressing.wall.is_some() { walled(dressing, area) } else { EMPTY };
        let ground = ground.map(|image| image.colours().into());
        Self { ground, covered, tinted, wall, props }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.props[..])
            + self.ground.as_ref().map_or(0, |colours| size_of_val(&**colours))
    }
}

/// Returns the land in a tile, and all else that the sky does not reach.
fn walled(dressing: &Dressing, area: Rect) -> Plane {
    let survey = dressing.survey();
    let rows = if survey.is_open(area) { 0 } else { area.height as usize };
    std::array::from_fn(|y| {
        let land = land_row(&dressing.original, [area.x, area.y], y);
        let air = if y < rows { !land & first(area.width) } else { 0 };
        let is_enclosed = |&x: &usize| survey.is_enclosed([area.x + x as i32, area.y + y as i32]);
        ones(air).filter(is_enclosed).fold(land, |bits, x| bits | 1 << x)
    })
}

/// A material with no look in the theme gets only its strips, so that its own look can still change.
fn draw_ground(dressing: &Dressing, area: Rect) -> Image {
    let (store, survey) = (&dressing.original, dressing.survey());
    let tile = store.tile([area.x, area.y]);
    let mut pixels = vec![CLEAR; SIDE * SIDE];
    let index = |[x, y]: [i32; 2]| (y - area.y) as usize * SIDE + (x - area.x) as usize;
    let pixels_of = |material| {
        (0..area.height as usize).flat_map(move |y| {
            ones(tile.row_of(material, y)).map(move |x| [area.x + x as i32, area.y + y as i32])
        })
    };
    for material in tile.materials().iter() {
        if let Some(look) = dressing.look(material) {
            pixels_of(material).for_each(|pixel| pixels[index(pixel)] = look.look.colour_at(pixel));
        }
    }
    for prop in buried_in(dressing, area) {
        let image = &dressing.theme.scatter[prop.kind].image;
        for pixel in prop.area.intersection(area).pixels() {
            pixels[index(pixel)] = over(prop.colour_at(image, pixel), pixels[index(pixel)]);
        }
    }
    let columns: Vec<_> =
        (area.x..area.right()).map(|x| Column::read(store, [x, area.y])).collect();
    for material in tile.materials().iter().filter(|&material| material != Material::AIR) {
        let Some(skin) = dressing.skin(material) else { continue };
        for pixel @ [x, y] in pixels_of(material) {
            let colour = &mut pixels[index(pixel)];
            let depth = (survey.depth(pixel) / DARKEST_DEPTH).min(1.0);
            let step =
                (depth * DARKENING_STEPS + DITHER[y as usize % 2][x as usize % 2] * 0.9) as u8;
            let [red, green, blue, alpha] = DARKENING;
            *colour = over([red, green, blue, alpha / DARKENING_STEPS as u8 * step], *colour);
            let [below_floor, above_ceiling] = columns[(x - area.x) as usize].depths(y - area.y);
            if let Some(strip) = &skin.ceiling {
                let row = strip.height() as i32 - 1 - above_ceiling;
                *colour = over(strip.colour_at([x % strip.width() as i32, row]), *colour);
            }
            // No grass grows under a floor of planks.
            let is_bare = || {
                dressing
                    .skin(store.material_at([x, (y - below_floor).max(0)]))
                    .is_some_and(|top| top.floor.is_some())
            };
            if let Some(strip) =
                skin.floor.as_ref().filter(|strip| below_floor < strip.height() as i32 && is_bare())
            {
                *colour = over(strip.colour_at([x % strip.width() as i32, below_floor]), *colour);
            }
        }
    }
    Image::of_bytes(SIDE as u32, SIDE as u32, pixels.into_flattened())
}

/// A bit for each pixel of dry air in one column of a tile, of the tile above, and of the tile below.
struct Column([u64; 3]);

impl Column {
    fn read(store: &Store, [x, top]: [i32; 2]) -> Self {
        Self([top - TILE, top, top + TILE].map(|top| {
            if !store.contains([x, top]) {
                return 0;
            }
            let (filled, fluids) = (store.tile([x, top]).filled(), store.fluids([x, top]));
            let air = (0..SIDE).fold(0, |air, y| {
                air | (!(filled[y] | fluids.row_of(FluidSet::ALL, y)) >> (x % TILE) & 1) << y
            });
            air & first(store.bounds().bottom().abs_diff(top))
        }))
    }

    /// Returns the rows of ground between a row of the tile and the air above it, and the air below it.
    fn depths(&self, y: i32) -> [i32; 2] {
        let [above, own, below] = self.0.map(u128::from);
        let upward = ((own << 64 | above) >> y) as u64;
        let downward = ((below << 64 | own) >> (y + 1)) as u64;
        [upward.leading_zeros(), downward.trailing_zeros()]
            .map(|rows| rows.min(MAX_DECOR_SIDE) as i32)
    }
}
