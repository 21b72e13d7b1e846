//! What pixels are made of.

use wormcast::{Debris, Material};

use crate::basics::{WcColour, WcPixel};
use crate::errors::{Checked, invalid};

/// What a pixel is made of. In a report, air also stands for none.
pub type WcMaterial = i32;
/// Nothing. A carve leaves this behind.
pub const WC_MATERIAL_AIR: WcMaterial = 0;
/// Ordinary ground, of hardness 10.
pub const WC_MATERIAL_DIRT: WcMaterial = 1;
/// Indestructible ground.
pub const WC_MATERIAL_ROCK: WcMaterial = 2;
/// Stops shots but not bodies. Hardness 5.
pub const WC_MATERIAL_LOOSE_DIRT: WcMaterial = 3;
/// Stops bodies but not shots. Indestructible.
pub const WC_MATERIAL_BARRIER: WcMaterial = 4;
/// Slippery ground, of hardness 10.
pub const WC_MATERIAL_ICE: WcMaterial = 5;
/// Springy ground, of hardness 10.
pub const WC_MATERIAL_BOUNCY: WcMaterial = 6;
/// A powder, of hardness 3.
pub const WC_MATERIAL_SAND: WcMaterial = 7;
/// Ground that burns, of hardness 10.
pub const WC_MATERIAL_WOOD: WcMaterial = 8;
/// Wood that is alight.
pub const WC_MATERIAL_EMBER: WcMaterial = 9;
/// An ember that water has put out.
pub const WC_MATERIAL_CHARCOAL: WcMaterial = 10;
/// Lava that water has cooled, of hardness 30.
pub const WC_MATERIAL_STONE: WcMaterial = 11;
/// A powder that burns fast.
pub const WC_MATERIAL_GUNPOWDER: WcMaterial = 12;
/// Gunpowder that is alight.
pub const WC_MATERIAL_BURNING_GUNPOWDER: WcMaterial = 13;
/// What a mine's veins are made of.
pub const WC_MATERIAL_ORE: WcMaterial = 14;
/// The first of your own 48. Each is like dirt until you define it.
pub const WC_MATERIAL_CUSTOM: WcMaterial = 16;

/// A pixel that an edit removed.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcDebris {
    /// Where it was.
    pub pixel: WcPixel,
    /// What it was made of.
    pub material: WcMaterial,
    /// How it looked.
    pub colour: WcColour,
}

impl From<Debris> for WcDebris {
    fn from(debris: Debris) -> Self {
        Self {
            pixel: debris.pixel.into(),
            material: write_material(debris.material),
            colour: debris.colour.into(),
        }
    }
}

pub(crate) fn read_material(id: WcMaterial) -> Checked<Material> {
    let known = u8::try_from(id).ok().and_then(Material::from_id);
    known.ok_or_else(|| invalid(format_args!("{id} is not a WcMaterial")))
}

pub(crate) fn write_material(material: impl Into<Option<Material>>) -> WcMaterial {
    material.into().map_or(WC_MATERIAL_AIR, |material| material.id().into())
}
