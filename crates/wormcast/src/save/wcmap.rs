//! Saving and loading a whole terrain as a `.wcmap` file.

use std::io::Write;

use super::budget::Budget;
use super::chemistry::{read_chemistry, write_chemistry};
use super::envelope::{WCMAP, write_number};
use super::input::{damaged, read_number};
use super::specs::{
    read_image, read_size, read_specs, read_walls, write_back, write_image, write_specs,
};
use super::theme::{read_edges, read_theme, write_edges, write_theme};
use super::tiles::{Marks, read_tiles, write_tiles};
use crate::error::Result;
use crate::limits::MEMORY_LIMIT;
use crate::material::Material;
use crate::material::table::MaterialTable;
use crate::store::Store;
use crate::terrain::Terrain;
use crate::theme::dressing::Dressing;

/// The bits that say which of these a file has.
const FRONT: u64 = 1;
const EDGES: u64 = 2;
const THEME: u64 = 4;

impl Terrain {
    /// Encodes the terrain as the bytes of a `.wcmap` file: materials and their specs, art or a theme, paint,
    /// fluids, reactions and walls.
    ///
    /// Fails only if the result would be 2 GiB or more.
    ///
    /// ```
    /// use wormcast::{Style, Terrain};
    ///
    /// let land = Terrain::generate(320, 200, Style::Caves, 1)?;
    /// assert_eq!(Terrain::from_wcmap(&land.to_wcmap()?)?, land);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn to_wcmap(&self) -> Result<Vec<u8>> {
        let air = Store::of_air(self.width(), self.height(), self.table.solid_sets());
        // The first built-in materials are written too, so that a file is unaffected if their defaults
        // change.
        let is_defined = |material| self.spec(material) != MaterialTable::built_in().spec(material);
        WCMAP.seal(self.front().is_some() || self.back().is_some(), |output| {
            write_number(output, self.width())?;
            write_number(output, self.height())?;
            output.write_all(&[self.walls.bits()])?;
            write_specs(output, self, |material| {
                material <= Material::SAND || is_defined(material)
            })?;
            write_chemistry(output, self, &MaterialTable::built_in().chemistry)?;
            let parts = [
                (FRONT, self.front().is_some()),
                (EDGES, self.edges.is_some()),
                (THEME, self.dressing().is_some()),
            ];
            write_number(
                output,
                parts.iter().filter(|part| part.1).map(|part| part.0).sum::<u64>(),
            )?;
            self.front().map(|front| write_image(output, front)).transpose()?;
            output.write_all(&[self.back().is_some().into()])?;
            self.back().map(|back| write_back(output, back)).transpose()?;
            self.edges.map(|edges| write_edges(output, edges)).transpose()?;
            let Some(dressing) = self.dressing() else {
                return write_tiles(output, &air, &self.store);
            };
            write_theme(output, &dressing.theme)?;
            output.write_all(&[dressing.sky.bits()])?;
            write_tiles(output, &air, &dressing.original)?;
            write_tiles(output, &dressing.original, &self.store)
        })
    }

    /// Loads a terrain from bytes that [`to_wcmap`](Self::to_wcmap) wrote, in this or an earlier
    /// version of wormcast.
    ///
    /// Fails if the data is damaged, or if loading needs more than [`MEMORY_LIMIT`] bytes.
    pub fn from_wcmap(bytes: &[u8]) -> Result<Self> {
        Self::from_wcmap_within(bytes, MEMORY_LIMIT)
    }

    /// Like [`from_wcmap`](Self::from_wcmap), with a custom memory limit in bytes.
    pub fn from_wcmap_within(bytes: &[u8], memory_limit: u64) -> Result<Self> {
        Self::read_wcmap(bytes, &Budget::new(memory_limit))
    }

    pub(crate) fn read_wcmap(bytes: &[u8], budget: &Budget) -> Result<Self> {
        WCMAP.open(bytes, |input, version| {
            let [width, height] = read_size(input)?;
            let mut terrain = Self::new(width, height).map_err(damaged)?;
            terrain.walls = read_walls(input)?;
            read_specs(input, &mut terrain, version, budget)?;
            read_chemistry(input, &mut terrain, version, budget)?;
            let parts =
                read_number(input, if version < 3 { FRONT } else { FRONT | EDGES | THEME })?;
            let front = (parts & FRONT != 0).then(|| read_image(input, budget)).transpose()?;
            let back =
                (read_number(input, 1)? == 1).then(|| read_image(input, budget)).transpose()?;
            terrain.set_art(front, back).map_err(damaged)?;
            terrain.compact_art();
            terrain.edges = (parts & EDGES != 0).then(|| read_edges(input)).transpose()?;
            if parts & THEME != 0 {
                let (theme, sky) = (read_theme(input, budget)?, read_walls(input)?);
                read_tiles(input, &mut terrain.store, version, Marks::Dropped, budget)?;
                terrain.dress(Dressing::new(theme, terrain.store.clone(), sky));
            }
            let marks = if terrain.has_ground_art() { Marks::AsWritten } else { Marks::Dropped };
            read_tiles(input, &mut terrain.store, version, marks, budget)?;
            Ok(terrain)
        })
    }

    /// Saves the terrain as a `.wcmap` file. The write is atomic, so a failure never leaves a
    /// partial file. Symbolic links are followed, and saving over a read-only file fails.
    #[cfg(not(target_family = "wasm"))]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
        use crate::error::{Error, ErrorKind};

        let bytes = self.to_wcmap().map_err(|error| error.in_file(&path))?;
        super::write_file(path.as_ref(), |file| file.write_all(&bytes)).map_err(|error| {
            Error::new(ErrorKind::Io, format!("cannot be written: {error}")).in_file(&path)
        })
    }
}
