//! A picture of the light on a terrain, kept up by its changes.

use super::cells::Cells;
use super::lamp::{Beam, Lamp};
use super::sampler::Sampler;
use super::spread::brightest;
use crate::draw::Watcher;
use crate::geometry::Rect;
use crate::material::{Fluid, Material, Substance};
use crate::picture::image::{CLEAR, Colour};
use crate::terrain::Terrain;

/// The light on a terrain, as a small picture that a renderer stretches over the map and multiplies in:
/// daylight that fades underground, [`Lamp`]s that cast shadows, and the glow of fire and lava.
///
/// Like a [`Watcher`], it works only where something has changed, and stays correct after a rollback.
///
/// ```
/// use wormcast::{Lamp, LightMap, Style, Terrain};
///
/// let land = Terrain::generate(640, 360, Style::Mine, 7)?;
/// let mut light = LightMap::new();
/// for area in light.update(&land, &[Lamp::new([300, 200], 120)]) {
///     // Upload this part of `light.rgba()`, and draw it with linear filtering.
/// }
/// assert_eq!((light.size(), light.cell_size()), ([160, 90], 4));
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LightMap {
    daylight: Colour,
    darkness: Colour,
    glows: Vec<(Substance, Colour)>,
    #[cfg_attr(feature = "serde", serde(skip))]
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    cells: Cells,
    beams: Vec<Beam>,
    colours: Vec<Colour>,
    watcher: Watcher,
    redrawn: Vec<Rect>,
}

impl Default for LightMap {
    fn default() -> Self {
        let flame = [255, 190, 110, 255];
        let glows = vec![
            (Fluid::LAVA.into(), [255, 200, 130, 255]),
            (Fluid::FIRE.into(), flame),
            (Fluid::BURNING_OIL.into(), flame),
            (Fluid::ACID.into(), [90, 170, 50, 255]),
            (Material::EMBER.into(), [230, 140, 70, 255]),
            (Material::BURNING_GUNPOWDER.into(), [255, 240, 190, 255]),
        ];
        Self { daylight: [255; 4], darkness: [40, 38, 56, 255], glows, state: State::default() }
    }
}

impl LightMap {
    /// Creates a light map with white daylight. It is empty until its first update.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns a light map with this daylight, which falls straight down from the map's top. Black is night.
    #[must_use]
    pub fn with_daylight(self, daylight: Colour) -> Self {
        Self { daylight, state: State::default(), ..self }
    }

    /// Returns a light map in which this is the colour where no light reaches.
    #[must_use]
    pub fn with_darkness(self, darkness: Colour) -> Self {
        Self { darkness, state: State::default(), ..self }
    }

    /// Returns a light map in which `substance` glows in this colour. Black turns its glow off.
    #[must_use]
    pub fn with_glow(mut self, substance: impl Into<Substance>, colour: Colour) -> Self {
        self.glows.push((substance.into(), colour));
        Self { state: State::default(), ..self }
    }

    /// Catches up with `terrain` and `lamps`, and returns the rectangles of cells that it drew again.
    /// A lamp costs nothing while it, its place in the list and the ground in its reach stay the same.
    pub fn update(&mut self, terrain: &Terrain, lamps: &[Lamp]) -> &[Rect] {
        if self.state.cells.map != terrain.bounds() {
            let cells = Cells::new(terrain.bounds());
            let (colours, watcher) = (vec![CLEAR; cells.light.len()], Watcher::ignoring_looks());
            self.state = State { colours, cells, watcher, ..State::default() };
        }
        let State { cells, beams, watcher, redrawn, .. } = &mut self.state;
        let changes = watcher.changes(terrain);
        changes.iter().for_each(|&area| cells.read(terrain, area, &self.glows));
        *redrawn = cells.relight(self.daylight);
        redrawn.extend(beams.drain(lamps.len().min(beams.len())..).map(|beam| beam.cells));
        for (index, &lamp) in lamps.iter().enumerate() {
            let is_shaken =
                || changes.iter().any(|area| area.intersects(lamp.reach().grown(cells.side)));
            let old = beams.get(index).map(|beam| (beam.lamp, beam.cells));
            if old.is_none_or(|old| old.0 != lamp || is_shaken()) {
                let beam = Beam::cast(terrain, cells, lamp);
                match old.map(|old| old.1) {
                    Some(old) if old.intersects(beam.cells) => redrawn.push(old.union(beam.cells)),
                    old => redrawn.extend(old.into_iter().chain([beam.cells])),
                }
                beams.splice(index..beams.len().min(index + 1), [beam]);
            }
        }
        redrawn.retain(|area| !area.is_empty());
        for index in 0..self.state.redrawn.len() {
            self.compose(self.state.redrawn[index]);
        }
        &self.state.redrawn
    }

    fn compose(&mut self, area: Rect) {
        let State { cells, beams, colours, .. } = &mut self.state;
        let darkness = brightest(self.darkness, [0, 0, 0, 255]);
        for y in area.y..area.bottom() {
            let start = cells.index([area.x, y]);
            for (colour, &light) in
                colours[start..][..area.width as usize].iter_mut().zip(&cells.light[start..])
            {
                *colour = brightest(light, darkness);
            }
        }
        for beam in beams {
            let lit = beam.cells.intersection(area);
            for y in lit.y..lit.bottom() {
                let from = (y - beam.cells.y) as usize * beam.cells.width as usize
                    + (lit.x - beam.cells.x) as usize;
                for (colour, light) in colours[cells.index([lit.x, y])..][..lit.width as usize]
                    .iter_mut()
                    .zip(&beam.light[from..])
                {
                    *colour = std::array::from_fn(|channel| {
                        colour[channel].saturating_add(light[channel])
                    });
                }
            }
        }
    }

    /// Returns the width and the height in cells, as of the last update.
    pub fn size(&self) -> [u32; 2] {
        [self.state.cells.bounds.width, self.state.cells.bounds.height]
    }

    /// Returns how many of the map's pixels a cell is wide and high. That is 4, or more on a map of over
    /// 134 million pixels.
    pub fn cell_size(&self) -> u32 {
        self.state.cells.side
    }

    /// Returns the RGBA data: four bytes per cell, row by row. It is opaque.
    pub fn rgba(&self) -> &[u8] {
        self.state.colours.as_flattened()
    }

    /// Returns the light at a pixel of the map, interpolated between cells. It is white before the first update.
    #[inline]
    pub fn light_at(&self, [x, y]: [i32; 2]) -> Colour {
        let State { cells, colours, .. } = &self.state;
        if colours.is_empty() {
            return [255; 4];
        }
        Sampler { cells, colours }.light_at([x, y])
    }

    /// Multiplies the light into `rgba`, a picture of `area` of the map, for a renderer with no GPU.
    /// Alpha does not change.
    pub fn shade(&self, area: Rect, rgba: &mut [u8]) {
        let State { cells, colours, .. } = &self.state;
        if !colours.is_empty() && !area.is_empty() {
            Sampler { cells, colours }.shade(area, rgba.as_chunks_mut().0);
        }
    }
}
