//! Descriptions of the pixels that a pass wants to read.

use super::sheet::kind;
use crate::material::{FluidSet, MaterialSet, Substance};

/// A set of substances, in which a loosened material counts as its firm self.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Substances([u64; 2]);

impl Substances {
    #[inline(always)]
    pub fn new(materials: MaterialSet, fluids: FluidSet) -> Self {
        Self([materials.ids(), fluids.ids()])
    }

    #[inline(always)]
    pub fn of(substance: Substance) -> Self {
        let bit = 1 << (substance.id() % 64);
        Self(if substance.id() < 128 { [bit, 0] } else { [0, bit] })
    }

    #[inline(always)]
    pub fn insert(&mut self, substance: Substance) {
        *self = self.or(Self::of(substance));
    }

    #[inline(always)]
    pub fn contains(self, substance: Substance) -> bool {
        self.meets(Self::of(substance))
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0[0] & other.0[0] | self.0[1] & other.0[1] != 0
    }
}

/// The pixels that are of one of `kinds` or `substances`, and of none of the kinds in `without`.
#[derive(Clone, Copy, Default)]
pub struct Selection {
    pub kinds: u16,
    pub substances: Substances,
    pub without: u16,
    /// Whether it is all the other pixels instead.
    pub is_inverted: bool,
}

impl Selection {
    #[inline(always)]
    pub fn of(kinds: u16) -> Self {
        Self { kinds, ..Self::default() }
    }

    /// Selects the pixels of the map that hold a substance. A firm material must have a layer.
    #[inline(always)]
    pub fn holding(substance: Substance) -> Self {
        if substance == Substance::AIR {
            return Self::of(kind::TAKEN | kind::OUTSIDE).inverted();
        }
        let mut selection = Self::default().without(kind::OUTSIDE);
        selection.substances.insert(substance);
        selection
    }

    #[inline(always)]
    pub fn without(self, kinds: u16) -> Self {
        Self { without: self.without | kinds, ..self }
    }

    /// Leaves out what is falling, or is not in the map.
    #[inline(always)]
    pub fn resting(self) -> Self {
        self.without(kind::SPEED | kind::OUTSIDE)
    }

    #[inline(always)]
    pub fn inverted(self) -> Self {
        Self { is_inverted: !self.is_inverted, ..self }
    }
}
