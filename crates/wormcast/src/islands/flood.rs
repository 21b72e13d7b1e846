//! Flood fills that run side by side, a tile at a time, and merge when they meet.
//!
//! Each fill is a *front*. Fronts are in *groups*: those that were one piece of ground before an
//! edit. A group needs no more work once a single front of it is still spreading and is the
//! largest, because that one stays whether or not it is anchored. So the cost follows the small
//! pieces, and a crater in solid ground costs only the tiles round it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::geometry::bits::{ones, runs_containing};
use crate::geometry::{Rect, Sides};
use crate::store::plane::{self, EMPTY, FULL};
use crate::store::{Plane, TILE};

/// A piece's image covers its bounding box, so that box has the same size limit as a stamp.
const MAX_ISLAND_SIDE: u32 = 4096;

/// A front spreads evenly for this many tiles, to meet its neighbours. Then it dives for the map's floor.
const NEARBY_TILES: usize = 12;

/// The pixels of a tile that a fill may enter, and those among them that anchor it.
pub struct Ground {
    pub passable: Plane,
    pub anchors: Plane,
}

/// Pixels of one tile, with the tile's origin.
pub type Part = ([i32; 2], Plane);

/// The pixels of a tile that are in one of `rows` and one of `columns`.
#[derive(Clone, Copy)]
struct Seeds {
    origin: [i32; 2],
    rows: u64,
    columns: u64,
}

struct TileState {
    ground: Ground,
    /// Indices into `Flood::parts`.
    parts: Vec<usize>,
}

#[derive(Default)]
struct Front {
    pending: VecDeque<Seeds>,
    parts: Vec<usize>,
    pixels: u64,
    area: Rect,
    is_anchored: bool,
    group: usize,
}

impl Front {
    fn is_spreading(&self) -> bool {
        !self.is_anchored && !self.pending.is_empty()
    }
}

#[derive(Clone, Copy, Default)]
struct Standing {
    is_anchored: bool,
    spreading: usize,
    largest_finished: u64,
}

/// Sets that can be merged: a union-find.
#[derive(Default)]
struct Merges(Vec<usize>);

impl Merges {
    fn add(&mut self) -> usize {
        self.0.push(self.0.len());
        self.0.len() - 1
    }

    fn root(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    /// Returns the root that remains and the one that is gone, unless they were one already.
    fn join(&mut self, a: usize, b: usize) -> Option<[usize; 2]> {
        let mut roots = [self.root(a), self.root(b)];
        roots.sort_unstable();
        self.0[roots[1]] = roots[0];
        (roots[0] != roots[1]).then_some(roots)
    }
}

pub struct Flood<F> {
    ground: F,
    map: Rect,
    sides: Sides,
    max_pixels: u64,
    max_side: u32,
    tiles: FxHashMap<[i32; 2], Box<TileState>>,
    /// Each with the front that found it.
    parts: Vec<(usize, Part)>,
    fronts: Vec<Front>,
    front_merges: Merges,
    group_merges: Merges,
    anchored_groups: Vec<usize>,
}

impl<F: Fn([i32; 2]) -> Ground> Flood<F> {
    /// Creates a flood in which nothing but `ground` anchors.
    pub fn new(map: Rect, ground: F) -> Self {
        Self {
            ground,
            map,
            sides: Sides::NONE,
            max_pixels: u64::MAX,
            max_side: u32::MAX,
            tiles: FxHashMap::default(),
            parts: Vec::new(),
            fronts: Vec::new(),
            front_merges: Merges::default(),
            group_merges: Merges::default(),
            anchored_groups: Vec::new(),
        }
    }

    /// Also anchors what touches `sides`, and what is too large to be an island.
    pub fn anchored_by(self, sides: Sides, max_pixels: u32) -> Self {
        Self { sides, max_pixels: max_pixels.into(), max_side: MAX_ISLAND_SIDE, ..self }
    }

    /// Starts a group. If it `was_anchored`, all of it that no longer is will be loose.
    pub fn add_group(&mut self, was_anchored: bool) -> usize {
        let group = self.group_merges.add();
        self.anchored_groups.extend(was_anchored.then_some(group));
        group
    }

    /// Adds all ground that has one of these pixels to `group`.
    pub fn add_seeds(&mut self, group: usize, (origin, seeds): &Part) {
        if !self.map.contains(*origin) {
            return;
        }
        for part in self.tile(*origin).parts.clone() {
            let (front, (_, pixels)) = &self.parts[part];
            if !plane::is_empty(&plane::and(pixels, seeds)) {
                let front = self.front_merges.root(*front);
                self.group_merges.join(group, self.fronts[front].group);
            }
        }
        for y in ones(plane::rows_in_use(&plane::and(seeds, &self.tile(*origin).ground.passable))) {
            while let Some(x) = ones(seeds[y] & self.tile(*origin).ground.passable[y]).next() {
                let front = self.front_merges.add();
                self.fronts.push(Front { group, ..Front::default() });
                self.enter(front, Seeds { origin: *origin, rows: 1 << y, columns: 1 << x });
            }
        }
    }

    /// Returns the pieces that nothing holds, each with its bounding box. Of a group that was never
    /// anchored, the largest piece is left out.
    pub fn loose_pieces(mut self) -> Vec<(Rect, Vec<Part>)> {
        let mut steps = 1;
        let standings = loop {
            let standings = self.standings();
            let undecided: Vec<usize> = (0..self.fronts.len())
                .filter(|&index| {
                    let front = &self.fronts[index];
                    let group = standings[front.group];
                    let may_fall = group.is_anchored
                        || group.spreading > 1
                        || front.pixels <= group.largest_finished;
                    front.is_spreading() && may_fall
                })
                .collect();
            if undecided.is_empty() {
                break standings;
            }
            undecided.into_iter().for_each(|front| self.spread(front, steps));
            steps *= 2;
        };
        let is_loose = |front: &&Front| {
            let group = standings[front.group];
            let is_outweighed =
                group.is_anchored || group.spreading > 0 || front.pixels < group.largest_finished;
            front.pixels > 0 && !front.is_anchored && front.pending.is_empty() && is_outweighed
        };
        let piece = |front: &Front| {
            (front.area, front.parts.iter().map(|&part| self.parts[part].1).collect())
        };
        self.fronts.iter().filter(is_loose).map(piece).collect()
    }

    /// Returns how each group stands, and points each front at its group's root.
    fn standings(&mut self) -> Vec<Standing> {
        let mut standings = vec![Standing::default(); self.group_merges.0.len()];
        for &group in &self.anchored_groups {
            standings[self.group_merges.root(group)].is_anchored = true;
        }
        for front in &mut self.fronts {
            front.group = self.group_merges.root(front.group);
            let standing = &mut standings[front.group];
            standing.is_anchored |= front.is_anchored;
            if front.is_spreading() {
                standing.spreading += 1;
            } else {
                standing.largest_finished = standing.largest_finished.max(front.pixels);
            }
        }
        standings
    }

    fn spread(&mut self, index: usize, steps: usize) {
        for _ in 0..steps {
            let front = &mut self.fronts[index];
            let next = match front.parts.len() < NEARBY_TILES {
                true => front.pending.pop_front(),
                false => front.pending.pop_back(),
            };
            let Some(seeds) = next.filter(|_| !front.is_anchored) else { return };
            self.enter(index, seeds);
        }
    }

    fn tile(&mut self, origin: [i32; 2]) -> &mut TileState {
        let new = || Box::new(TileState { ground: (self.ground)(origin), parts: Vec::new() });
        self.tiles.entry(origin).or_insert_with(new)
    }

    /// Spreads a front through one tile.
    fn enter(&mut self, index: usize, seeds: Seeds) {
        let Seeds { origin, rows, columns } = seeds;
        let touches = |pixels: &Plane| ones(rows).any(|y| pixels[y] & columns != 0);
        for part in self.tile(origin).parts.clone() {
            let (other, (_, pixels)) = &self.parts[part];
            if touches(pixels) {
                self.merge(index, *other);
            }
        }
        let part = self.parts.len();
        let TileState { ground, parts } = self.tile(origin);
        if !touches(&ground.passable) {
            return;
        }
        let found = connected(&ground.passable, rows, columns);
        let has_anchor = !plane::is_empty(&plane::and(&found, &ground.anchors));
        ground.passable = plane::xor(&ground.passable, &found);
        parts.push(part);
        self.parts.push((index, (origin, found)));

        let index = self.front_merges.root(index);
        let front = &mut self.fronts[index];
        front.parts.push(part);
        front.pixels += u64::from(plane::count(&found));
        front.area = front.area.union(plane::extent(&found).unwrap_or_default().shifted(origin));
        front.is_anchored |= has_anchor;
        front
            .pending
            .extend(neighbours(origin, &found).filter(|seeds| self.map.contains(seeds.origin)));
        self.check_limits(index);
    }

    fn merge(&mut self, a: usize, b: usize) {
        let Some([kept, gone]) = self.front_merges.join(a, b) else { return };
        let group = self.fronts[gone].group;
        let gone = std::mem::replace(&mut self.fronts[gone], Front { group, ..Front::default() });
        let front = &mut self.fronts[kept];
        self.group_merges.join(front.group, gone.group);
        front.pending.extend(gone.pending);
        front.parts.extend(gone.parts);
        front.pixels += gone.pixels;
        front.area = front.area.union(gone.area);
        front.is_anchored |= gone.is_anchored;
        self.check_limits(kept);
    }

    fn check_limits(&mut self, index: usize) {
        let Front { pixels, area, is_anchored, .. } = &mut self.fronts[index];
        *is_anchored |= *pixels > self.max_pixels
            || area.width.max(area.height) > self.max_side
            || self.sides.crossed_by(area.grown(1), self.map);
    }
}

fn widened(bits: u64) -> u64 {
    bits | bits << 1 | bits >> 1
}

/// Returns the pixels of `passable` that are connected to a seed, corners included.
fn connected(passable: &Plane, rows: u64, columns: u64) -> Plane {
    if *passable == FULL {
        return FULL;
    }
    let mut found = EMPTY;
    ones(rows).for_each(|y| found[y] = runs_containing(passable[y], columns));
    let mut changed = rows;
    while changed != 0 {
        let y = changed.trailing_zeros() as usize;
        changed &= changed - 1;
        for next in [y.wrapping_sub(1), y + 1].into_iter().filter(|&next| next < 64) {
            let reached = widened(found[y]) & passable[next] & !found[next];
            if reached != 0 {
                found[next] |= runs_containing(passable[next], reached);
                changed |= 1 << next;
            }
        }
    }
    found
}

/// Returns what touches `pixels` in the eight tiles round theirs, with the one below last.
fn neighbours([x, y]: [i32; 2], pixels: &Plane) -> impl Iterator<Item = Seeds> + use<> {
    const FIRST: u64 = 1;
    const LAST: u64 = 1 << 63;
    let column = |bit: u64| (0..64).fold(0, |rows, y| rows | u64::from(pixels[y] & bit != 0) << y);
    let (top, bottom) = (pixels[0], pixels[63]);
    [
        ([-1, -1], LAST, top << 63),
        ([1, -1], LAST, top >> 63),
        ([0, -1], LAST, widened(top)),
        ([-1, 1], FIRST, bottom << 63),
        ([1, 1], FIRST, bottom >> 63),
        ([-1, 0], widened(column(FIRST)), LAST),
        ([1, 0], widened(column(LAST)), FIRST),
        ([0, 1], FIRST, widened(bottom)),
    ]
    .into_iter()
    .filter(|&(_, rows, columns)| rows != 0 && columns != 0)
    .map(move |([dx, dy], rows, columns)| Seeds {
        origin: [x + dx * TILE, y + dy * TILE],
        rows,
        columns,
    })
}

/// Returns the pixels that touch those of `part`, or are among them, tile by tile.
pub fn surroundings((origin, pixels): &Part) -> impl Iterator<Item = Part> + use<> {
    let own = std::array::from_fn(|y| {
        widened(pixels[y.saturating_sub(1)] | pixels[y] | pixels[(y + 1).min(63)])
    });
    let beside = |seeds: Seeds| {
        (
            seeds.origin,
            std::array::from_fn(|y| if seeds.rows >> y & 1 != 0 { seeds.columns } else { 0 }),
        )
    };
    std::iter::once((*origin, own)).chain(neighbours(*origin, pixels).map(beside))
}
