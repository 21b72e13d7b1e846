//! Liquids, gases and the sea.

use wormcast::{Fluid, Substance};

use crate::basics::{WcColour, WcPixel, WcRect};
use crate::boundary::{given, report};
use crate::errors::{Checked, WcStatus, guard, invalid};
use crate::forms::CForm;
use crate::images::WcImage;
use crate::settings::WcFluidSpec;
use crate::shapes::WcShape;
use crate::specs::read_look;
use crate::terrain::WcTerrain;

/// A liquid or a gas. No fluid has a material's number, so a `substance` can be either.
pub type WcFluid = i32;
/// No fluid, or no substance.
pub const WC_FLUID_NONE: WcFluid = -1;
/// Puts out fire, and turns lava to stone.
pub const WC_FLUID_WATER: WcFluid = 128;
/// Floats on water, and burns.
pub const WC_FLUID_OIL: WcFluid = 129;
/// Heavy and slow. It lights what burns.
pub const WC_FLUID_LAVA: WcFluid = 130;
/// Dissolves the built-in materials that are destructible.
pub const WC_FLUID_ACID: WcFluid = 131;
/// A gas, from water that meets heat.
pub const WC_FLUID_STEAM: WcFluid = 132;
/// A gas, from fire.
pub const WC_FLUID_SMOKE: WcFluid = 133;
/// Flames.
pub const WC_FLUID_FIRE: WcFluid = 134;
/// Oil that is alight.
pub const WC_FLUID_BURNING_OIL: WcFluid = 135;
/// The first of your own 32. Each is like water until you define it.
pub const WC_FLUID_CUSTOM: WcFluid = 144;

pub(crate) fn read_substance(id: i32) -> Checked<Substance> {
    let known = u8::try_from(id).ok().and_then(Substance::from_id);
    known.ok_or_else(|| invalid(format_args!("{id} is neither a WcMaterial nor a WcFluid")))
}

fn read_fluid(id: WcFluid) -> Checked<Fluid> {
    match read_substance(id) {
        Ok(Substance::Fluid(fluid)) => Ok(fluid),
        _ => Err(invalid(format_args!("{id} is not a WcFluid"))),
    }
}

/// Fills the air in `shape` with a material or a fluid, and reports how many pixels that added.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_add(
    terrain: Option<&mut WcTerrain>,
    shape: Option<&WcShape>,
    substance: i32,
    out_pixels: Option<&mut i64>,
) -> WcStatus {
    guard(|| {
        given!(terrain, shape);
        report(out_pixels, terrain.map.add(shape.read()?, read_substance(substance)?) as i64);
        Ok(())
    })
}

/// Like `wc_terrain_add` for a liquid, but what is already under a liquid counts too, and raises its surface.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_spill(
    terrain: Option<&mut WcTerrain>,
    shape: Option<&WcShape>,
    fluid: WcFluid,
    out_pixels: Option<&mut i64>,
) -> WcStatus {
    guard(|| {
        given!(terrain, shape);
        report(out_pixels, terrain.map.spill(shape.read()?, read_fluid(fluid)?) as i64);
        Ok(())
    })
}

/// Takes one fluid out of `shape`, and reports how many pixels that was.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_drain_fluid(
    terrain: Option<&mut WcTerrain>,
    shape: Option<&WcShape>,
    fluid: WcFluid,
    out_pixels: Option<&mut i64>,
) -> WcStatus {
    guard(|| {
        given!(terrain, shape);
        report(out_pixels, terrain.map.drain_fluid(shape.read()?, read_fluid(fluid)?) as i64);
        Ok(())
    })
}

/// Lights all in `shape` that burns, and fills the air there with flames. Reports how many pixels it lit.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_ignite(
    terrain: Option<&mut WcTerrain>,
    shape: Option<&WcShape>,
    out_pixels: Option<&mut i64>,
) -> WcStatus {
    guard(|| {
        given!(terrain, shape);
        report(out_pixels, terrain.map.ignite(shape.read()?) as i64);
        Ok(())
    })
}

/// The fluid in a pixel, or `WC_FLUID_NONE`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_fluid_at(
    terrain: Option<&WcTerrain>,
    pixel: WcPixel,
    out_fluid: Option<&mut WcFluid>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_fluid);
        let fluid = terrain.map.fluid_at(pixel.into());
        *out_fluid = fluid.map_or(WC_FLUID_NONE, |fluid| Substance::from(fluid).id().into());
        Ok(())
    })
}

/// Whether a pixel holds any liquid.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_is_liquid(
    terrain: Option<&WcTerrain>,
    pixel: WcPixel,
    out_is_liquid: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_is_liquid);
        *out_is_liquid = terrain.map.is_liquid(pixel.into());
        Ok(())
    })
}

/// How many pixels of `area` hold a material or a fluid.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_amount_in(
    terrain: Option<&WcTerrain>,
    area: WcRect,
    substance: i32,
    out_pixels: Option<&mut i64>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_pixels);
        *out_pixels = terrain.map.amount_in(area.read()?, read_substance(substance)?) as i64;
        Ok(())
    })
}

/// How a fluid behaves in this terrain.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_fluid_spec(
    terrain: Option<&WcTerrain>,
    fluid: WcFluid,
    out_spec: Option<&mut WcFluidSpec>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_spec);
        *out_spec = CForm::of(terrain.map.fluid_spec(read_fluid(fluid)?));
        Ok(())
    })
}

/// Changes how a fluid behaves. Start from `wc_terrain_fluid_spec`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_define_fluid(
    terrain: Option<&mut WcTerrain>,
    fluid: WcFluid,
    spec: Option<&WcFluidSpec>,
) -> WcStatus {
    guard(|| {
        given!(terrain, spec);
        let fluid = read_fluid(fluid)?;
        let mut changed = terrain.map.fluid_spec(fluid).clone();
        spec.store(&mut changed, "spec")?;
        terrain.map.define_fluid(fluid, changed);
        Ok(())
    })
}

/// Changes how a fluid is drawn: as `texture`, repeated, or if that is null as `colour`.
/// Usually `texture` is `null`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_set_fluid_look(
    terrain: Option<&mut WcTerrain>,
    fluid: WcFluid,
    colour: WcColour,
    texture: Option<&WcImage>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let fluid = read_fluid(fluid)?;
        let changed = terrain.map.fluid_spec(fluid).clone().with_look(read_look(colour, texture));
        terrain.map.define_fluid(fluid, changed);
        Ok(())
    })
}

/// Sets the highest row of a sea that goes on past the open sides. A negative level removes the sea.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_set_sea_level(
    terrain: Option<&mut WcTerrain>,
    level: i32,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        terrain.map.set_sea_level(Some(level).filter(|&level| level >= 0));
        Ok(())
    })
}

/// The highest row of the sea, or -1 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_sea_level(
    terrain: Option<&WcTerrain>,
    out_level: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_level);
        *out_level = terrain.map.sea_level().unwrap_or(-1);
        Ok(())
    })
}
