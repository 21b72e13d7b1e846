//! How materials behave and look.

use wormcast::Look;

use crate::basics::WcColour;
use crate::boundary::given;
use crate::errors::{WcStatus, guard};
use crate::forms::CForm;
use crate::images::WcImage;
use crate::materials::{WcMaterial, read_material};
use crate::settings::WcMaterialSpec;
use crate::terrain::WcTerrain;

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
        *out_spec = CForm::of(spec);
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
        let material = read_material(material)?;
        let mut changed = terrain.map.spec(material).clone();
        spec.store(&mut changed, "spec")?;
        terrain.map.define(material, changed);
        Ok(())
    })
}

/// Changes how a material is drawn where there is no art: as `texture`, repeated, or if that is
/// null as `colour`.
/// Usually `texture` is `null`.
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
        changed.look = read_look(colour, texture);
        terrain.map.define(material, changed);
        Ok(())
    })
}

pub(crate) fn read_look(colour: WcColour, texture: Option<&WcImage>) -> Look {
    texture.map_or(Look::Colour(colour.into()), |texture| Look::Texture(texture.0.clone()))
}
