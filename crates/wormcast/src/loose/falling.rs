//! One chunk that a breaker owns.
//!
//! Between ticks its pixels lie in the terrain, so that everything meets them, edits them and draws
//! them as ground. Each tick it reads back those edits, is lifted out, moves, and is stamped again.

use std::sync::Arc;

use super::chunk::Chunk;
use super::debris::Particle;
use super::dynamics::Motion;
use super::footprint::Footprint;
use super::hull::Hull;
use super::shear::Shear;
use crate::geometry::Rect;
use crate::islands::{Island, Sprite, connected_sets};
use crate::material::{Material, MaterialSet};
use crate::maths::Vector;
use crate::picture::{Image, Mask};
use crate::store::{Word, plane, windows};
use crate::terrain::Terrain;

#[derive(Clone, Debug)]
pub struct Falling {
    pub id: u32,
    pub hull: Hull,
    pub motion: Motion,
    pub footprint: Footprint,
    pub rest: Rest,
    /// The sprite as it was last rotated.
    pub turned: Option<Turned>,
}

/// How near a chunk is to lying still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rest {
    /// Where it was when it last moved by a pixel, and the ticks since then.
    pub centre: Vector,
    pub angle: f32,
    pub still_ticks: u32,
    /// The ticks that it has spent on the ground, still or not.
    pub contact_ticks: u32,
    /// Whether it lies still on something that it cannot join, such as sand.
    pub is_asleep: bool,
}

#[derive(Clone, Debug)]
pub struct Turned {
    shear: Shear,
    sprite: Arc<Sprite>,
    /// Its top left pixel, from the pivot.
    offset: [i32; 2],
}

/// The exact mapping between a chunk's own pixels and those of the map.
#[derive(Clone, Copy, PartialEq)]
pub struct Mapping {
    shear: Shear,
    pivot: [i32; 2],
    pivot_on_map: [i32; 2],
}

impl Mapping {
    pub fn to_map(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let [x, y] = self.shear.apply([x - self.pivot[0], y - self.pivot[1]]);
        [x + self.pivot_on_map[0], y + self.pivot_on_map[1]]
    }

    pub fn to_chunk(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let [x, y] = self.shear.undo([x - self.pivot_on_map[0], y - self.pivot_on_map[1]]);
        [x + self.pivot[0], y + self.pivot[1]]
    }
}

impl Falling {
    /// Creates a chunk that is not yet in the terrain, with its top left corner at `corner`.
    pub fn new(id: u32, sprite: Sprite, corner: Vector, angle: f32) -> Self {
        let hull = Hull::new(sprite);
        let motion = Motion {
            centre: corner + hull.balance.centre.turned(angle),
            angle,
            ..Motion::default()
        };
        Self { id, hull, motion, footprint: Footprint::none(), rest: Rest::default(), turned: None }
    }

    /// Creates a chunk from pixels that stay where they are in the terrain.
    pub fn of_island(id: u32, terrain: &Terrain, island: &Island) -> Self {
        let at = [island.area().x, island.area().y];
        let sprite = terrain.copy_sprite(island.mask(), at, MaterialSet::NON_AIR);
        let footprint = Footprint { mask: Arc::new(sprite.mask.clone()), at };
        Self { footprint, ..Self::new(id, sprite, Vector::corner_of(at), 0.0) }
    }

    pub fn pixel_count(&self) -> u64 {
        self.hull.balance.pixels
    }

    pub fn corner(&self) -> Vector {
        self.motion.centre - self.hull.balance.centre.turned(self.motion.angle)
    }

    /// Returns a rectangle that holds it at any angle.
    pub fn reach(&self) -> Rect {
        Rect::of_pixel(self.motion.centre.pixel()).grown(self.hull.radius as u32 + 3)
    }

    pub fn mapping(&self) -> Mapping {
        let Motion { centre, angle, .. } = self.motion;
        let pivot = self.hull.pivot();
        let arm = Vector::corner_of(pivot) + Vector::new(0.5, 0.5) - self.hull.balance.centre;
        Mapping {
            shear: Shear::new(angle, self.hull.radius),
            pivot,
            pivot_on_map: (centre + arm.turned(angle)).pixel(),
        }
    }

    /// Returns its pixels as they lie now, and the map's pixel under their top left one.
    pub fn posed(&mut self) -> (Arc<Sprite>, [i32; 2]) {
        let Mapping { shear, pivot, pivot_on_map: [x, y] } = self.mapping();
        self.turned.take_if(|turned| turned.shear != shear);
        let Turned { sprite, offset, .. } = self.turned.get_or_insert_with(|| {
            let (sprite, offset) = shear.turn(&self.hull.sprite, pivot);
            Turned {
                shear,
                sprite: sprite.map_or_else(|| self.hull.sprite.clone(), Arc::new),
                offset,
            }
        });
        (sprite.clone(), [x + offset[0], y + offset[1]])
    }

    /// Returns it as a terrain of its own, with the materials of `map`.
    pub fn to_chunk(&self, map: &Terrain) -> Chunk {
        Chunk::of_sprite(map, &self.hull.sprite, self.corner().into(), self.motion.angle)
    }

    /// Replaces its pixels by others in the same frame, without moving them.
    pub fn reshape(&mut self, sprite: Sprite) {
        let (old, corner) = (self.motion, self.corner());
        *self = Self {
            footprint: self.footprint.clone(),
            // One that burns is reshaped in every tick, and must still come to rest.
            rest: Rest { is_asleep: false, ..self.rest },
            ..Self::new(self.id, sprite, corner, old.angle)
        };
        self.inherit(&old);
    }

    fn inherit(&mut self, parent: &Motion) {
        self.motion.velocity = parent.velocity_at(self.motion.centre);
        self.motion.spin = parent.spin;
    }

    /// Takes in what was done to its pixels in the terrain since `before`. Returns whether it lost any.
    pub fn read_edits(&mut self, before: &Terrain, terrain: &Terrain) -> bool {
        let mut gone = Vec::new();
        let mut repainted = Vec::new();
        let mut converted = Vec::new();
        for window in windows(self.footprint.area().intersection(terrain.bounds())) {
            let [old, new] = [before, terrain].map(|terrain| terrain.store.view(window.origin));
            let changed = old.difference(new);
            if plane::is_empty(&changed) {
                continue;
            }
            let replaced = old.tile.difference(new.tile);
            for y in window.rows.clone() {
                let own = self.footprint.row(window.pixel(0, y));
                let firm = new.tile.row_among(terrain.table.firm(), y);
                gone.push(window.word(y, own & replaced[y] & !firm));
                converted.extend(window.word(y, own & replaced[y] & firm).pixels());
                repainted.extend(window.word(y, own & changed[y] & (firm | !replaced[y])).pixels());
            }
        }
        let mapping = self.mapping();
        self.repaint(
            repainted.into_iter().map(|pixel| (mapping.to_chunk(pixel), terrain.colour_at(pixel))),
        );
        self.convert(
            converted
                .into_iter()
                .map(|pixel| (terrain.store.material_at(pixel), mapping.to_chunk(pixel)))
                .collect(),
        );
        gone.retain(|word| word.bits != 0);
        if !gone.is_empty() {
            self.footprint = self.footprint.without(&gone);
            let Sprite { mask, .. } = &*self.hull.sprite;
            let pixels =
                gone.iter().flat_map(|word| word.pixels()).map(|pixel| mapping.to_chunk(pixel));
            let lost = Mask::of_pixels(
                mask.width(),
                mask.height(),
                pixels.filter(|&pixel| mask.contains(pixel)),
            );
            self.reshape(self.hull.sprite.filtered(|start| !lost.row(start)));
        }
        !gone.is_empty()
    }

    /// Gives some of its pixels other materials, as when wood catches fire.
    fn convert(&mut self, mut pixels: Vec<(Material, [i32; 2])>) {
        let Sprite { mask, parts, image } = &*self.hull.sprite;
        pixels.retain(|&(_, pixel)| mask.contains(pixel));
        if pixels.is_empty() {
            return;
        }
        let (width, height) = (mask.width(), mask.height());
        let changed = Mask::of_pixels(width, height, pixels.iter().map(|own| own.1));
        let materials: MaterialSet =
            parts.iter().map(|part| part.0).chain(pixels.iter().map(|own| own.0)).collect();
        let part = |material| {
            let old = parts.iter().find(|part| part.0 == material);
            let new = Mask::of_pixels(
                width,
                height,
                pixels.iter().filter(|own| own.0 == material).map(|own| own.1),
            );
            let row = |x, y| {
                old.map_or(0, |old| old.1.row([x, y])) & !changed.row([x, y]) | new.row([x, y])
            };
            (material, Mask::of_words(width, height, row))
        };
        self.hull.sprite =
            Arc::new(Sprite::new(materials.iter().map(part).collect(), image.clone()));
        self.turned = None;
    }

    fn repaint(&mut self, colours: impl Iterator<Item = ([i32; 2], [u8; 4])>) {
        let Sprite { mask, image, .. } = &*self.hull.sprite;
        let mut changes = colours
            .filter(|&(pixel, colour)| mask.contains(pixel) && image.colour_at(pixel) != colour)
            .peekable();
        if changes.peek().is_none() {
            return;
        }
        let mut rgba = image.rgba().to_vec();
        for ([x, y], colour) in changes {
            rgba.as_chunks_mut().0[y as usize * image.width() as usize + x as usize] = colour;
        }
        let image = Image::of_bytes(image.width(), image.height(), rgba);
        Arc::make_mut(&mut self.hull.sprite).image = image;
        self.turned = None;
    }

    /// Keeps its largest connected part, and returns the others with no ID yet. It must be lifted.
    pub fn split(&mut self) -> Vec<Self> {
        let sprite = self.hull.sprite.clone();
        let bounds = sprite.image.bounds();
        let tiles = windows(bounds).map(|window| {
            (window.origin, std::array::from_fn(|y| sprite.mask.row(window.pixel(0, y))))
        });
        let sets = connected_sets(bounds, tiles.collect());
        if sets.len() < 2 {
            return Vec::new();
        }
        let mut islands: Vec<_> = sets
            .iter()
            .map(|(area, parts)| Island::of_parts(parts, *area, MaterialSet::NON_AIR))
            .collect();
        islands.sort_by_key(Island::pixel_count);
        let (old, corner) = (self.motion, self.corner());
        let corner_of = |island: &Island| [island.area().x, island.area().y];
        if let Some(largest) = islands.pop() {
            let [left, top] = corner_of(&largest);
            self.reshape(sprite.filtered(|[x, y]| largest.mask().row([x - left, y - top])));
        }
        let part = |island: &Island| {
            let at = corner_of(island);
            let corner = corner + Vector::corner_of(at).turned(old.angle);
            let mut part = Self::new(0, sprite.cut_out(island.mask(), at), corner, old.angle);
            part.inherit(&old);
            part
        };
        islands.iter().map(part).collect()
    }

    /// Returns its pixels that are not in its footprint, as debris that moves as they do.
    pub fn hidden_pixels(&mut self) -> Vec<Particle> {
        let (sprite, [left, top]) = self.posed();
        let mut particles = Vec::new();
        for (material, part) in &sprite.parts {
            for Word { start: start @ [x, y], bits } in part.words() {
                for [x, y] in
                    (Word { start, bits: bits & !self.footprint.row([left + x, top + y]) }).pixels()
                {
                    let pixel = [left + x, top + y];
                    let velocity = self.motion.velocity_at(Vector::corner_of(pixel));
                    particles.push(Particle::new(
                        pixel,
                        velocity,
                        *material,
                        sprite.image.colour_at([x, y]),
                    ));
                }
            }
        }
        particles
    }
}
