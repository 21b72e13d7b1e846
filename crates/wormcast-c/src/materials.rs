//! What pixels are made of.

use wormcast::{Look, Material};

use crate::basics::WcColour;
use crate::boundary::{byte, check_reserved, given};
use crate::errors::{Checked, WcStatus, guard, invalid};
use crate::images::WcImage;
use crate::terrain::WcTerrain;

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
/// The first of your own 48. Each is like dirt until you define it.
pub const WC_MATERIAL_CUSTOM: WcMaterial = 16;

/// How a material behaves.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcMaterialSpec {
    /// The least strength that carves it. At 255 nothing does.
    pub hardness: i32,
    /// From 0, for no grip at all, to 1. It scales a mover's own friction.
    pub friction: f32,
    /// From 0 to 1. A mover bounces by this or by its own, whichever is more.
    pub restitution: f32,
    /// Whether it is solid in `WC_LAYER_BODIES`.
    pub stops_bodies: bool,
    /// Whether it is solid in `WC_LAYER_SHOTS`.
    pub stops_shots: bool,
    /// Whether it falls and slides into heaps when the terrain flows.
    pub is_powder: bool,
    /// Zero.
    pub reserved: [u32; 4],
}

/// How a material behaves in this terrain.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_spec(
    terrain: Option<&WcTerrain>,
    material: WcMaterial,
    out_spec: Option<&mut WcMaterialSpec>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_spec);
        let spec = terrain.map.spec(read_material(material)?);
        *out_spec = WcMaterialSpec {
            hardness: spec.hardness.into(),
            friction: spec.friction,
            restitution: spec.restitution,
            stops_bodies: spec.stops_bodies,
            stops_shots: spec.stops_shots,
            is_powder: spec.is_powder,
            reserved: [0; 4],
        };
        Ok(())
    })
}

/// Changes how a material behaves. Start from `wc_terrain_spec`. Air stays as it is.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_define(
    terrain: Option<&mut WcTerrain>,
    material: WcMaterial,
    spec: Option<&WcMaterialSpec>,
) -> WcStatus {
    guard(|| {
        given!(terrain, spec);
        check_reserved(&spec.reserved, "WcMaterialSpec")?;
        let material = read_material(material)?;
        let mut changed = terrain.map.spec(material).clone();
        changed.hardness = byte(spec.hardness, "hardness")?;
        changed.friction = spec.friction;
        changed.restitution = spec.restitution;
        changed.stops_bodies = spec.stops_bodies;
        changed.stops_shots = spec.stops_shots;
        changed.is_powder = spec.is_powder;
        terrain.map.define(material, changed);
        Ok(())
    })
}

/// Changes how a material is drawn where there is no art: as `texture`, repeated, or if that is
/// null as `colour`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_set_look(
    terrain: Option<&mut WcTerrain>,
    material: WcMaterial,
    colour: WcColour,
    texture: Option<&WcImage>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let material = read_material(material)?;
        let mut changed = terrain.map.spec(material).clone();
        changed.look =
            texture.map_or(Look::Colour(colour.into()), |texture| Look::Texture(texture.0.clone()));
        terrain.map.define(material, changed);
        Ok(())
    })
}

pub(crate) fn read_material(id: WcMaterial) -> Checked<Material> {
    let known = u8::try_from(id).ok().and_then(Material::from_id);
    known.ok_or_else(|| invalid(format_args!("{id} is not a WcMaterial")))
}

pub(crate) fn write_material(material: impl Into<Option<Material>>) -> WcMaterial {
    material.into().map_or(WC_MATERIAL_AIR, |material| material.id().into())
}
