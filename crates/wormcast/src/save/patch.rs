//! Patches: binary diffs between two terrains.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use xxhash_rust::xxh3::xxh3_64;

use super::budget::Budget;
use super::chemistry::{read_chemistry, write_chemistry};
use super::envelope::PATCH;
use super::input::{damaged, read_array, read_number};
use super::specs::{read_specs, read_walls, write_properties, write_specs};
use super::tiles::{Marks, read_tiles, write_tiles};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MEMORY_LIMIT;
use crate::material::table::MaterialTable;
use crate::material::{Look, Material, MaterialSpec};
use crate::picture::image::CLEAR;
use crate::terrain::Terrain;

/// The material IDs that are always part of a fingerprint. Stored patches depend on this list, so a
/// newer built-in material is included only if its spec has been changed.
const FINGERPRINTED: [RangeInclusive<u8>; 2] = [0..=6, 16..=63];
const NEWER: RangeInclusive<u8> = 7..=15;

impl Terrain {
    /// Returns a compact binary patch that turns `base` into this terrain. The patch covers
    /// materials and their specs, paint, fluids, reactions and walls, but not art. Its size and the time to
    /// create it depend on how much changed.
    ///
    /// Fails if the two terrains differ in size, or if the patch would be 2 GiB or more.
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
        let has_art = self.has_ground_art();
        let differs = |material| self.spec(material) != base.spec(material);
        PATCH.seal(false, |output| {
            output.write_all(&base.fingerprint()?)?;
            output.write_all(&[self.walls.bits(), has_art.into()])?;
            if has_art {
                output.write_all(&base.refill_hash())?;
            }
            write_specs(output, self, differs)?;
            write_chemistry(output, self, &base.table.chemistry)?;
            write_tiles(output, &base.store, &self.store)
        })
    }

    /// Applies a patch that [`patch_since`](Self::patch_since) created.
    ///
    /// This terrain must match the patch's base in its materials, their properties, paint, fluids
    /// and walls. If both have art, they must also agree on where fills have replaced it. The art
    /// itself and the materials' looks may differ, so a server with no art can patch its players'
    /// terrains.
    ///
    /// Fails, and changes nothing, if the base does not match, the patch is damaged, or applying it
    /// needs more than [`MEMORY_LIMIT`] bytes.
    pub fn apply_patch(&mut self, patch: &[u8]) -> Result<()> {
        self.apply_patch_within(patch, MEMORY_LIMIT)
    }

    /// Like [`apply_patch`](Self::apply_patch), with a custom memory limit in bytes.
    pub fn apply_patch_within(&mut self, patch: &[u8], memory_limit: u64) -> Result<()> {
        let budget = &Budget::new(memory_limit);
        let wrong_base =
            || Error::new(ErrorKind::WrongBase, "the patch was made from a different terrain");
        *self = PATCH.open(patch, |input, version| {
            if read_array(input)? != self.fingerprint().map_err(damaged)? {
                return Err(wrong_base());
            }
            let mut patched = self.clone();
            patched.walls = read_walls(input)?;
            let sender_has_art = read_number(input, 1)? == 1;
            if version >= 2 && sender_has_art {
                let refills = read_array(input)?;
                if self.has_ground_art() && refills != self.refill_hash() {
                    return Err(wrong_base());
                }
            }
            read_specs(input, &mut patched, version, budget)?;
            read_chemistry(input, &mut patched, version, budget)?;
            let marks = match (self.has_ground_art(), sender_has_art) {
                (true, true) => Marks::AsWritten,
                (true, false) => Marks::Inferred,
                (false, _) => Marks::Dropped,
            };
            read_tiles(input, &mut patched.store, version, marks, budget)?;
            Ok(patched)
        })?;
        Ok(())
    }

    /// Returns a hash of everything in which a terrain must match a patch's base.
    fn fingerprint(&self) -> io::Result<[u8; 8]> {
        let [paint, _] = self.store.looks_hashes();
        let mut bytes = [self.store.checksum(), paint].map(u64::to_le_bytes).concat();
        bytes.push(self.walls.bits());
        for material in FINGERPRINTED.into_iter().flatten().filter_map(Material::from_id) {
            write_properties(&mut bytes, self.spec(material))?;
        }
        let built_in = MaterialTable::built_in();
        let properties = |spec: &MaterialSpec| spec.clone().with_look(Look::Colour(CLEAR));
        for material in NEWER.filter_map(Material::from_id) {
            if properties(self.spec(material)) != properties(built_in.spec(material)) {
                write_properties(&mut bytes, self.spec(material))?;
            }
        }
        let chemistry = self.table.chemistry.behaviour_hash();
        if chemistry != built_in.chemistry.behaviour_hash() {
            bytes.extend(chemistry.to_le_bytes());
        }
        Ok(xxh3_64(&bytes).to_le_bytes())
    }

    fn refill_hash(&self) -> [u8; 8] {
        let [_, refills] = self.store.looks_hashes();
        refills.to_le_bytes()
    }
}
