//! Ground that has been cut loose, on its way down.
//!
//! A piece stays in the terrain while it falls, and is moved there each tick. So it can be stood
//! on, shot apart, drawn and saved like any other ground, and all that is kept of it is where to look.

use serde::{Deserialize, Serialize};
use wormcast::{Anchors, Layer, Piece, Rect, Replace, Terrain};

/// In pixels per tick, and that each tick.
const TOP_SPEED: f32 = 6.0;
const GRAVITY: f32 = 0.1;

/// Further pieces stay where they are.
pub const MAX_FALLS: usize = 64;

/// A piece of more pixels than this takes too long to move in each tick, so it lands at once.
const LARGEST_SEEN_FALLING: u32 = 60_000;

/// The pieces that are falling.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Falls(Vec<Fall>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Fall {
    pub area: Rect,
    pub pixels: u32,
    pub speed: f32,
    pub cause: usize,
}

/// A piece that has stopped.
pub struct Landing {
    /// Its size.
    pub pixels: u32,
    /// What [`Falls::loosen`] was given.
    pub cause: usize,
    /// The place among the boxes of the one that it struck.
    pub on_box: Option<usize>,
}

enum Stop {
    Ground,
    Box(usize),
}

impl Falls {
    /// Whether all is at rest.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &Fall> {
        self.0.iter()
    }

    /// Lets fall the pieces in `area` that have come loose since `before`.
    pub fn loosen(
        &mut self,
        terrain: &Terrain,
        before: &Terrain,
        area: Rect,
        anchors: Anchors,
        cause: usize,
    ) {
        for island in terrain.cut_loose(before, area, anchors) {
            let is_falling = self.0.iter().any(|fall| encloses(fall.area, island.area()));
            if !is_falling && self.0.len() < MAX_FALLS {
                let pixels = island.pixel_count();
                self.0.push(Fall { area: island.area(), pixels, speed: 0.0, cause });
            }
        }
    }

    /// Moves each piece by a tick. It stops on ground, and on any of `boxes`.
    pub fn step(
        &mut self,
        terrain: &mut Terrain,
        anchors: Anchors,
        boxes: &[Rect],
    ) -> Vec<Landing> {
        if self.is_empty() {
            return Vec::new();
        }
        // Beside this no piece is floating scenery.
        let nothing = Terrain::new(terrain.width(), terrain.height()).expect("it has a map's size");
        let mut landings = Vec::new();
        let mut falls = std::mem::take(&mut self.0);
        // The lowest goes first, so that those above follow it.
        falls.sort_by_key(|fall| std::cmp::Reverse(fall.area.bottom()));
        for fall in falls {
            let speed = (fall.speed + GRAVITY).min(TOP_SPEED);
            let mut parts =
                terrain.cut_loose(&nothing, fall.area, anchors.with_max_pixels(fall.pixels));
            parts.retain(|part| encloses(fall.area, part.area()));
            parts.retain(|part| self.0.iter().all(|moved| moved.area != part.area()));
            for part in parts.iter().take(MAX_FALLS - self.0.len()) {
                let pixels = part.pixel_count();
                let is_huge = pixels > LARGEST_SEEN_FALLING;
                let depth = if is_huge { terrain.height() } else { speed.ceil() as u32 };
                let piece = terrain.lift(part);
                let (area, stop) = sink(terrain, &piece, depth, boxes);
                terrain.place_piece(&piece, [area.x, area.y], Replace::Air);
                let landing = Landing { pixels, cause: fall.cause, on_box: None };
                match stop {
                    None => self.0.push(Fall { area, pixels, speed, ..fall }),
                    Some(Stop::Ground) => landings.push(landing),
                    Some(Stop::Box(struck)) => {
                        // One that only rests there does no harm, and goes on when the box has gone.
                        if fall.speed >= 1.0 {
                            landings.push(Landing { on_box: Some(struck), ..landing });
                        }
                        self.0.push(Fall { area, pixels, speed: 0.0, ..fall });
                    }
                }
            }
        }
        landings
    }
}

/// Where a lifted piece gets to in up to `depth` pixels, and what stopped it.
fn sink(terrain: &Terrain, piece: &Piece, depth: u32, boxes: &[Rect]) -> (Rect, Option<Stop>) {
    let mask = piece.island().mask();
    let mut area = piece.island().area();
    for step in 0..=depth {
        let next = area.shifted([0, 1]);
        let covers = |place: &Rect| {
            place.intersection(next).pixels().any(|[x, y]| mask.contains([x - next.x, y - next.y]))
        };
        if let Some(struck) = boxes.iter().position(covers) {
            return (area, Some(Stop::Box(struck)));
        }
        // The map's floor holds it even where that is open, so that no ground is lost.
        let is_held = |layer| terrain.overlaps_mask(mask, [next.x, next.y], layer);
        if next.bottom() > terrain.bounds().bottom()
            || is_held(Layer::Bodies)
            || is_held(Layer::Shots)
        {
            return (area, Some(Stop::Ground));
        }
        // The last round only looks: a piece that touches ground is not found again.
        if step < depth {
            area = next;
        }
    }
    (area, None)
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    outer.union(inner) == outer
}
