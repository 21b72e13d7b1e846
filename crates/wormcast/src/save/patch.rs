//! The difference between two terrains as bytes.

use std::io::{self, Write};

use xxhash_rust::xxh3::xxh3_64;

use super::envelope::PATCH;
use super::input::{damaged, read_array, read_number};
use super::specs::{read_specs, read_walls, walls_byte, write_properties, write_specs};
use super::tiles::{read_tiles, write_tiles};
use crate::error::{Error, ErrorKind, Result};
use crate::material::Material;
use crate::store::Block;
use crate::terrain::Terrain;

impl Terrain {
    /// Compact bytes that turn `base` into this terrain: materials and their specs, paint and
    /// walls. Art is not included. Time and size follow what changed.
    ///
    /// Fails if the two differ in size, or the difference is too large for
    /// [`to_wcmap`](Self::to_wcmap).
    ///
    /// ```
    /// use wormcast::{Shape, Style, Terrain};
    ///
    /// let fresh = Terrain::generate(640, 360, Style::Caves, 1)?;
    /// let mut host = fresh.clone();
    /// host.carve(Shape::circle([300, 200], 32));
    ///
    /// let mut guest = fresh.clone();
    /// guest.apply_patch(&host.patch_since(&fresh)?)?;
    /// assert_eq!(guest, host);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn patch_since(&self, base: &Self) -> Result<Vec<u8>> {
        if self.bounds() != base.bounds() {
            let [own, other] =
                [self, base].map(|terrain| format!("{}x{}", terrain.width(), terrain.height()));
            return Err(Error::new(
                ErrorKind::Invalid,
                format!("a {other} terrain cannot be patched into a {own} one"),
            ));
        }
        PATCH.seal(|output| {
            output.write_all(&base.fingerprint()?)?;
            output.write_all(&[walls_byte(self.walls), self.front.is_some().into()])?;
            write_specs(output, self, |material| self.spec(material) != base.spec(material))?;
            write_tiles(output, &base.grid, &self.grid)
        })
    }

    /// Applies what [`patch_since`](Self::patch_since) wrote.
    ///
    /// Fails, and changes nothing, if the patch is damaged or this terrain differs from its base
    /// in materials, their properties, paint or walls. Art and looks may differ, so a server that
    /// has none can patch its players' terrains.
    pub fn apply_patch(&mut self, patch: &[u8]) -> Result<()> {
        *self = PATCH.open(patch, |input| {
            if read_array(input)? != self.fingerprint().map_err(damaged)? {
                return Err(Error::new(
                    ErrorKind::WrongBase,
                    "the patch was made from a different terrain",
                ));
            }
            let mut patched = self.clone();
            patched.walls = read_walls(input)?;
            let sender_has_art = read_number(input, 1)? == 1;
            read_specs(input, &mut patched)?;
            read_tiles(input, &mut patched.grid, |old, tile| {
                match (self.front.is_some(), sender_has_art) {
                    (true, true) => {}
                    (false, _) => tile.set_refilled([0; 64]),
                    // The sender keeps no track of fills, but any new material must have come from one.
                    (true, false) => {
                        let changed = old.material_difference(tile);
                        tile.set_refilled(std::array::from_fn(|y| {
                            (tile.refilled()[y] | changed[y]) & tile.filled()[y]
                        }));
                    }
                }
            })?;
            Ok(patched)
        })?;
        Ok(())
    }

    /// A hash of all that a patch's base must agree on.
    fn fingerprint(&self) -> io::Result<[u8; 8]> {
        let mut bytes =
            [self.checksum(), self.grid.hash(Block::paint_hash)].map(u64::to_le_bytes).concat();
        bytes.push(walls_byte(self.walls));
        Material::all()
            .try_for_each(|material| write_properties(&mut bytes, self.spec(material)))?;
        Ok(xxh3_64(&bytes).to_le_bytes())
    }
}
