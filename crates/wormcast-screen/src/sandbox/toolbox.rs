//! The tool in hand, and its size.

use wormcast::{Material, Stamp, Substance, Terrain};

use super::controls::{MIXED, Tool};

const RADII: [u32; 8] = [2, 4, 8, 12, 18, 26, 40, 64];

pub struct Toolbox {
    tool: Tool,
    /// What was last added.
    substance: Substance,
    /// A place in [`RADII`].
    brush: usize,
    /// The player's own explosion image, and whether it stands in for a crater of the brush's size.
    stamp: Option<Stamp>,
    uses_stamp: bool,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Dig,
            substance: Material::DIRT.into(),
            brush: 3,
            stamp: None,
            uses_stamp: false,
        }
    }
}

impl Toolbox {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn substance(&self) -> Substance {
        self.substance
    }

    pub fn radius(&self) -> u32 {
        RADII[self.brush]
    }

    /// Taking Blast again changes between the explosion image and a crater.
    pub fn take(&mut self, tool: Tool) {
        self.uses_stamp ^= tool == Tool::Blast && self.tool == Tool::Blast;
        self.tool = tool;
        if let Tool::Add(substance) = tool {
            self.substance = substance;
        }
    }

    pub fn next_substance(&self) -> Tool {
        let place = MIXED.iter().position(|&substance| Tool::Add(substance) == self.tool);
        Tool::Add(MIXED[place.map_or(0, |place| place + 1) % MIXED.len()])
    }

    pub fn resize_brush(&mut self, by: isize) {
        self.brush = self.brush.saturating_add_signed(by).min(RADII.len() - 1);
    }

    pub fn use_stamp(&mut self, stamp: Stamp) {
        (self.stamp, self.uses_stamp, self.tool) = (Some(stamp), true, Tool::Blast);
    }

    pub fn stamp_in_use(&self) -> Option<&Stamp> {
        self.stamp.as_ref().filter(|_| self.uses_stamp)
    }

    /// Whether the tool keeps adding while it is held still.
    pub fn pours(&self, terrain: &Terrain) -> bool {
        match self.tool {
            Tool::Add(Substance::Material(material)) => terrain.spec(material).is_powder,
            Tool::Add(Substance::Fluid(_)) => true,
            _ => false,
        }
    }
}
