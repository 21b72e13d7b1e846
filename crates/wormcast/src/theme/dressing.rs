//! A theme as it lies on one terrain.

use std::sync::OnceLock;

use triomphe::Arc;

use super::decor::Decor;
use super::description::{MAX_DECOR_SIDE, Skin, Theme};
use super::props::{Prop, props_anchored_in};
use super::survey::Survey;
use crate::draw::art::Art;
use crate::error::Result;
use crate::geometry::{Rect, Sides};
use crate::material::padded_look::PaddedLook;
use crate::material::{MATERIAL_COUNT, Material};
use crate::store::{Effect, Mark, Store, TILE, windows};
use crate::terrain::Terrain;

pub struct Dressing {
    pub theme: Theme,
    /// The terrain when the theme was set. It shares its tiles with the terrain until they are edited.
    pub original: Store,
    /// The sides by which the sky comes in.
    pub sky: Sides,
    /// For each material, its skin's index and its look.
    skins: Vec<Option<(usize, Option<PaddedLook>)>>,
    pub wall: Option<PaddedLook>,
    survey: OnceLock<Survey>,
    tiles: OnceLock<Vec<TileCache>>,
}

#[derive(Default)]
struct TileCache {
    props: OnceLock<Box<[Prop]>>,
    decor: OnceLock<Box<Decor>>,
}

impl Dressing {
    pub fn new(theme: Theme, original: Store, sky: Sides) -> Self {
        let mut skins = vec![None; MATERIAL_COUNT];
        for (index, skin) in theme.skins.iter().enumerate() {
            skins[skin.material.index()] = Some((index, skin.look.clone().map(PaddedLook::new)));
        }
        let wall = theme.wall.clone().map(PaddedLook::new);
        Self { theme, original, sky, skins, wall, survey: OnceLock::new(), tiles: OnceLock::new() }
    }

    pub fn skin(&self, material: Material) -> Option<&Skin> {
        self.skins[material.index()].as_ref().map(|(index, _)| &self.theme.skins[*index])
    }

    #[inline(always)]
    pub fn look(&self, material: Material) -> Option<&PaddedLook> {
        self.skins[material.index()].as_ref()?.1.as_ref()
    }

    pub(super) fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(&self.original, self.sky))
    }

    #[inline(always)]
    fn cache(&self, [x, y]: [i32; 2]) -> &TileCache {
        let map = self.original.bounds();
        let [columns, rows] =
            [map.width, map.height].map(|side| side.div_ceil(TILE as u32) as usize);
        let tiles =
            self.tiles.get_or_init(|| (0..columns * rows).map(|_| TileCache::default()).collect());
        &tiles[(y / TILE) as usize * columns + (x / TILE) as usize]
    }

    /// Returns what the theme shows in the tile that contains `pixel`.
    #[inline(always)]
    pub fn decor(&self, pixel: [i32; 2]) -> &Decor {
        self.cache(pixel)
            .decor
            .get_or_init(|| Box::new(Decor::draw(self, pixel.map(|v| v & -TILE))))
    }

    /// Iterates over the standing and hanging pictures whose anchors lie in `area`.
    #[inline]
    pub fn props_held_in(&self, area: Rect) -> impl Iterator<Item = &Prop> {
        let of_tile =
            |origin| self.cache(origin).props.get_or_init(|| props_anchored_in(self, origin));
        let tiles = windows(area.intersection(self.original.bounds()));
        tiles
            .flat_map(move |window| of_tile(window.origin))
            .filter(move |prop| area.contains(prop.anchor))
    }

    pub(super) fn props_over(&self, area: Rect) -> impl Iterator<Item = &Prop> {
        self.props_held_in(area.grown(MAX_DECOR_SIDE))
            .filter(move |prop| prop.area.intersects(area))
    }

    /// Returns the bytes of what has been drawn so far.
    pub fn bytes(&self) -> usize {
        let drawn = self.tiles.get().into_iter().flatten().flat_map(|tile| tile.decor.get());
        drawn.map(|decor| decor.bytes()).sum()
    }
}

impl PartialEq for Dressing {
    fn eq(&self, other: &Self) -> bool {
        (&self.theme, self.sky) == (&other.theme, other.sky)
            && self.original.bounds() == other.original.bounds()
            && self.original.has_same_pixels(&other.original)
    }
}

impl Terrain {
    /// Draws the terrain in `theme`, in place of any art, earlier theme and paint. Strips and scenery
    /// go on the ground as it is now. Collisions and the checksum do not change.
    ///
    /// A theme is saved with its terrain. Like art, it is not part of a patch, so peers may each have
    /// their own. [`set_art`](Self::set_art) removes it.
    ///
    /// Fails, and changes nothing, if a strip or a scattered picture is too large.
    ///
    /// ```
    /// use wormcast::{Material, Terrain, Theme};
    ///
    /// let mut land = Terrain::from_fn(400, 200, |x, y| if y > 120 + x % 90 / 9 { Material::DIRT } else { Material::AIR })?;
    /// land.set_theme(&Theme::built_in("tundra")?)?;
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn set_theme(&mut self, theme: &Theme) -> Result<()> {
        theme.check()?;
        self.store.clear_refill_marks();
        self.store.log_whole_map(Effect::Looks);
        // A map that is walled in, and mostly ground along its top, is all underground.
        let open = (0..self.width() as i32).filter(|&x| self.material_at([x, 0]) == Material::AIR);
        let has_sky = !self.walls.top || open.count() * 2 > self.width() as usize;
        let [left, right] = [self.walls.left, self.walls.right].map(|is_wall| has_sky && !is_wall);
        let sky = Sides { left, right, top: has_sky, bottom: false };
        self.dress(Dressing::new(theme.clone(), self.store.clone(), sky));
        self.edges = Some(theme.edges);
        Ok(())
    }

    pub(crate) fn dress(&mut self, dressing: Dressing) {
        self.art = Some(Arc::new(Art { front: None, back: None, dressing: Some(dressing) }));
    }

    /// Returns the theme, if the terrain has one.
    pub fn theme(&self) -> Option<&Theme> {
        self.dressing().map(|dressing| &dressing.theme)
    }

    #[inline(always)]
    pub(crate) fn dressing(&self) -> Option<&Dressing> {
        self.art.as_ref()?.dressing.as_ref()
    }

    /// Returns whether a prop's anchor is still the ground that it was put on.
    #[inline]
    pub(crate) fn holds(&self, prop: &Prop) -> bool {
        self.store.material_at(prop.anchor) != Material::AIR
            && !matches!(self.store.looks_at(prop.anchor).1, Some(Mark::Refilled))
    }
}
