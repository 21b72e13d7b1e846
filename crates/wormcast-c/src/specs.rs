//! How materials behave and look.

use wormcast::Look;

use crate::basics::WcColour;
use crate::boundary::{byte, check_reserved, given};
use crate::errors::{WcStatus, guard};
use crate::images::WcImage;
use crate::materials::{WcMaterial, read_material};
use crate::terrain::WcTerrain;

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
