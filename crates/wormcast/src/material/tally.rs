//! Counting pixels by material.

use super::id::Material;

/// Pixel counts for a small number of materials.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// Most edits touch only one material, which is counted here without a search or an allocation.
    first: (Material, u64),
    others: Vec<(Material, u64)>,
}

impl Tally {
    #[inline(always)]
    pub fn add(&mut self, material: Material, count: u64) {
        if self.first.0 == material || self.first.1 == 0 {
            self.first = (material, self.first.1 + count);
        } else if count > 0 {
            self.add_other(material, count);
        }
    }

    fn add_other(&mut self, material: Material, count: u64) {
        match self.others.iter_mut().find(|entry| entry.0 == material) {
            Some(entry) => entry.1 += count,
            None => self.others.push((material, count)),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.first.1 == 0
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Material, u64)> {
        std::iter::once(self.first).chain(self.others.iter().copied())
    }
}
