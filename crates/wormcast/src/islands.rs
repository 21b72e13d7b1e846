//! Pieces that an edit has cut loose.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::bits::{runs, runs_holding};
use crate::edit::{Edit, Replace, Shape};
use crate::geometry::{Rect, Sides};
use crate::image::{CLEAR, Image};
use crate::mask::Mask;
use crate::material::{Material, MaterialSet};
use crate::store::plane::EMPTY;
use crate::store::{Plane, Word, windows};
use crate::terrain::Terrain;

/// A piece's picture covers its bounds, so they are limited as a stamp's are.
const MAX_ISLAND_SIDE: u32 = 4096;

/// What counts as a loose island.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct IslandSearch {
    /// A piece of more pixels than this stays where it is, as does one over 4,096 pixels wide or
    /// high. The cost of a search grows with it. Default 4,096.
    pub max_pixels: u32,
    /// The sides of the map that hold up what touches them. Default all.
    pub anchors: Sides,
}

impl Default for IslandSearch {
    fn default() -> Self {
        Self::up_to(4096)
    }
}

impl IslandSearch {
    /// The default search, for pieces of up to `max_pixels`.
    pub const fn up_to(max_pixels: u32) -> Self {
        Self { max_pixels, anchors: Sides::ALL }
    }
}

/// Connected pixels that nothing holds up.
#[derive(Clone, Debug, Eq)]
pub struct Island {
    area: Rect,
    /// In order of tile and then of row, one for each.
    words: Vec<Word>,
    /// Made when it is asked for, because a thin piece fills little of its area.
    mask: OnceLock<Mask>,
    pixel_count: u32,
}

impl PartialEq for Island {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl Island {
    /// The smallest rectangle round it, where it was found.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Its pixels within [`area`](Self::area).
    pub fn mask(&self) -> &Mask {
        self.mask.get_or_init(|| {
            let pixels = self.words.iter().flat_map(|word| word.pixels());
            let Rect { x: left, y: top, width, height } = self.area;
            Mask::of_pixels(width, height, pixels.map(|[x, y]| [x - left, y - top]))
        })
    }

    /// How many pixels it has.
    pub fn pixel_count(&self) -> u32 {
        self.pixel_count
    }

    fn shape(&self) -> Shape<'_> {
        Shape::words(&self.words, self.area)
    }
}

/// An island that has been lifted out, with its materials and colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    island: Island,
    image: Image,
    parts: Vec<(Material, Mask)>,
}

impl Piece {
    /// Its shape, and where it came from.
    pub fn island(&self) -> &Island {
        &self.island
    }

    /// How it looks, on a transparent ground the size of its area.
    pub fn image(&self) -> &Image {
        &self.image
    }
}

/// What a search knows of one tile.
struct Marks {
    /// Pixels that are indestructible, or belong to a piece that has been dealt with.
    settled: Plane,
    /// Pixels of the piece being flooded.
    current: Plane,
}

struct Flood<'a> {
    terrain: &'a Terrain,
    search: IslandSearch,
    marks: BTreeMap<[i32; 2], Box<Marks>>,
}

impl Terrain {
    /// The loose islands in or touching `area`, which is usually an edit's [bounds](Edit::bounds).
    ///
    /// Anything but air joins pixels up, also at a corner. A piece is loose if it is small enough
    /// and touches neither indestructible material nor an anchoring side. The cost follows `area`
    /// and [`IslandSearch::max_pixels`], not the size of the map.
    ///
    /// ```
    /// use wormcast::{IslandSearch, Material, Rect, Replace, Terrain};
    ///
    /// // A pillar on the floor, cut through.
    /// let mut land = Terrain::new(50, 50)?;
    /// land.fill(Rect::new(20, 10, 4, 40), Material::DIRT, Replace::Air);
    /// let edit = land.carve(Rect::new(0, 30, 50, 5));
    ///
    /// let islands = land.islands(edit.bounds(), IslandSearch::default());
    /// assert_eq!(islands[0].area(), Rect::new(20, 10, 4, 20));
    /// let piece = land.lift(&islands[0]);
    /// land.place_piece(&piece, [20, 15], Replace::Air);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn islands(&self, area: Rect, search: IslandSearch) -> Vec<Island> {
        let mut flood = Flood { terrain: self, search, marks: BTreeMap::new() };
        let mut islands = Vec::new();
        let seeds = if area.is_empty() { area } else { area.grown(1) };
        for window in windows(seeds.intersection(self.bounds())) {
            let filled = self.store.view(window.origin).tile.filled();
            for y in window.rows.clone() {
                for run in runs(filled[y] & window.columns) {
                    islands.extend(flood.island_at(window.word(y, 1 << run.start)));
                }
            }
        }
        islands
    }

    /// Turns the [islands](Self::islands) to air. With a search for a dozen pixels or so, this
    /// sweeps away the crumbs that would trap a walker.
    pub fn remove_islands(&mut self, area: Rect, search: IslandSearch) -> Edit {
        let mut edit = Edit::default();
        for island in self.islands(area, search) {
            edit.include(self.carve(island.shape()));
        }
        edit
    }

    /// Takes an island out, leaving air.
    pub fn lift(&mut self, island: &Island) -> Piece {
        let Rect { x: left, y: top, width, height } = island.area;
        let material = |x: i32, y: i32| match island.mask().contains([x, y]) {
            true => self.material_at([left + x, top + y]),
            false => Material::AIR,
        };
        let present: MaterialSet =
            Rect::new(0, 0, width, height).pixels().map(|[x, y]| material(x, y)).collect();
        let part = |of: Material| (of, Mask::drawn(width, height, |x, y| material(x, y) == of));
        let parts = present.and(self.catalogue.destructible()).iter().map(part).collect();
        let image = Image::drawn(width, height, |x, y| match material(x, y) {
            Material::AIR => CLEAR,
            _ => self.colour_at([left + x, top + y]),
        });
        self.carve(island.shape());
        Piece { island: island.clone(), image, parts }
    }

    /// Puts a piece back, with the top left pixel of its area on `at`. It keeps its materials, and
    /// its colours become paint.
    pub fn place_piece(&mut self, piece: &Piece, at: [i32; 2], replace: Replace) -> Edit {
        let mut edit = Edit::default();
        for (material, mask) in &piece.parts {
            edit.include(self.place_masked(&piece.image, mask, at, *material, replace));
        }
        edit
    }
}

impl Flood<'_> {
    fn marks(&mut self, word: Word) -> &mut Marks {
        let terrain = self.terrain;
        self.marks.entry(word.tile()).or_insert_with(|| {
            let fixed = MaterialSet::MATTER.without(terrain.catalogue.destructible());
            Box::new(Marks {
                settled: terrain.store.view(word.start).tile.plane_of(fixed),
                current: EMPTY,
            })
        })
    }

    /// Floods from `seed` a run at a time, and gives up as soon as the piece proves to be held.
    fn island_at(&mut self, seed: Word) -> Option<Island> {
        let terrain = self.terrain;
        let IslandSearch { max_pixels, anchors } = self.search;
        let mut pending = vec![seed];
        let mut words = Vec::new();
        let mut area = Rect::default();
        let mut pixel_count = 0u64;
        let mut held = false;
        while let Some(seeds) = pending.pop().filter(|_| !held) {
            if !terrain.store.contains(seeds.start) {
                continue;
            }
            let row = seeds.row();
            let filled = terrain.store.view(seeds.start).tile.filled()[row];
            if filled & seeds.bits == 0 {
                continue;
            }
            let marks = self.marks(seeds);
            let new =
                Word { bits: runs_holding(filled, seeds.bits) & !marks.current[row], ..seeds };
            if new.bits == 0 {
                continue;
            }
            // A settled piece that was loose touches no other, so meeting one means being held.
            held = new.bits & marks.settled[row] != 0;
            marks.current[row] |= new.bits;
            words.push(new);
            pixel_count += u64::from(new.bits.count_ones());
            area = area.union(new.area());
            held |= pixel_count > max_pixels.into()
                || area.width.max(area.height) > MAX_ISLAND_SIDE
                || anchors.crossed_by(area.grown(1), terrain.bounds());
            pending.extend(new.grown().filter(|word| word.bits != 0));
        }
        for &word in &words {
            let marks = self.marks(word);
            marks.current[word.row()] = 0;
            marks.settled[word.row()] |= word.bits;
        }
        (!held).then(|| {
            Word::tidy(&mut words);
            Island { area, words, mask: OnceLock::new(), pixel_count: pixel_count as u32 }
        })
    }
}
