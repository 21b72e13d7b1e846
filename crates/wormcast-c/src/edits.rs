//! Changing a terrain.

use wormcast::{Cut, Edit, IslandSearch, Material, Replace};

use crate::basics::{WcColour, WcPixel, WcRect};
use crate::boundary::{check_room, choose, given, length, list};
use crate::errors::{Checked, WcStatus, guard};
use crate::forms::read;
use crate::images::{WcImage, WcStamp};
use crate::materials::{WcDebris, WcMaterial, read_material};
use crate::settings::WcCut;
use crate::shapes::WcShape;
use crate::terrain::WcTerrain;

/// Which pixels a fill may take.
pub type WcReplace = i32;
/// Only air.
pub const WC_REPLACE_AIR: WcReplace = 0;
/// Air and whatever is destructible.
pub const WC_REPLACE_DESTRUCTIBLE: WcReplace = 1;
/// All of them.
pub const WC_REPLACE_EVERYTHING: WcReplace = 2;

/// What an edit did.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WcEdit {
    /// A rectangle in the map that holds every changed pixel.
    pub bounds: WcRect,
    /// How many pixels were carved away or filled over.
    pub removed: i64,
    /// How many were filled.
    pub added: i64,
    /// How many were painted.
    pub painted: i64,
    /// The removed pixels, if the cut asked for them. They are lent until the terrain's next edit.
    pub debris: *const WcDebris,
    /// Their number.
    pub debris_count: i32,
    /// Zero.
    pub reserved: [u32; 5],
}

/// Where a shot ended.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WcPiercing {
    /// What it broke. The removed pixels are listed as debris.
    pub edit: WcEdit,
    /// The pixel that stopped it.
    pub stop: WcPixel,
    /// The strength that it has left.
    pub strength: i32,
    /// Whether it was stopped before its end.
    pub stopped: bool,
    /// Zero.
    pub reserved: [u32; 4],
}

/// Fires a shot through the ground. It pays each pixel's hardness, less its wear, out of `strength`,
/// and wears the first pixel that it cannot pay for.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_pierce(
    terrain: Option<&mut WcTerrain>,
    from: WcPixel,
    to: WcPixel,
    strength: i32,
    out_piercing: Option<&mut WcPiercing>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_piercing);
        let shot = terrain.map.pierce(from.into(), to.into(), length(strength, "strength")?);
        terrain.tell(&shot.edit, Some(&mut out_piercing.edit));
        *out_piercing = WcPiercing {
            edit: out_piercing.edit,
            stop: shot.stop.unwrap_or_default().into(),
            strength: shot.strength as i32,
            stopped: shot.stop.is_some(),
            reserved: [0; 4],
        };
        Ok(())
    })
}

/// The damage that a pixel has taken. It breaks when that reaches its hardness.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_wear_at(
    terrain: Option<&WcTerrain>,
    pixel: WcPixel,
    out_wear: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_wear);
        *out_wear = terrain.map.wear_at(pixel.into()).into();
        Ok(())
    })
}

/// Turns all that is destructible in `shape` to air.
/// Usually `cut` is `null`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_carve(
    terrain: Option<&mut WcTerrain>,
    shape: Option<&WcShape>,
    cut: Option<&WcCut>,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        given!(terrain, shape);
        let edit = terrain.map.carve_with(shape.read()?, read_cut(cut)?);
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// Sets off an explosion image, with its middle on `centre`.
/// Usually `cut` is `null`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_stamp(
    terrain: Option<&mut WcTerrain>,
    stamp: Option<&WcStamp>,
    centre: WcPixel,
    cut: Option<&WcCut>,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        given!(terrain, stamp);
        let edit = terrain.map.stamp_with(&stamp.0, centre.into(), read_cut(cut)?);
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// Turns the pixels of `shape` that `replace` allows to `material`.
/// Usually `replace` is `WC_REPLACE_AIR`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_fill(
    terrain: Option<&mut WcTerrain>,
    shape: Option<&WcShape>,
    material: WcMaterial,
    replace: WcReplace,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        given!(terrain, shape);
        let edit =
            terrain.map.fill(shape.read()?, read_material(material)?, read_replace(replace)?);
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// Paints all but the air in `shape`, blending by alpha.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_paint(
    terrain: Option<&mut WcTerrain>,
    shape: Option<&WcShape>,
    colour: WcColour,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        given!(terrain, shape);
        let edit = terrain.map.paint(shape.read()?, colour.into());
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// Adds a picture, such as a girder, as ground of one material, with its top left pixel on `at`.
/// Usually `replace` is `WC_REPLACE_AIR`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_place_image(
    terrain: Option<&mut WcTerrain>,
    image: Option<&WcImage>,
    at: WcPixel,
    material: WcMaterial,
    replace: WcReplace,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        given!(terrain, image);
        let edit = terrain.map.place_image(
            &image.0,
            at.into(),
            read_material(material)?,
            read_replace(replace)?,
        );
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// Makes the pixels of `shape` what they are in `earlier`, a clone from before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_restore(
    terrain: *mut WcTerrain,
    shape: Option<&WcShape>,
    earlier: *const WcTerrain,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        // Cloned first, since the two may be one.
        let earlier = earlier.as_ref().map(|earlier| earlier.map.clone());
        let terrain = terrain.as_mut();
        given!(terrain, shape, earlier);
        let edit = terrain.map.restore(shape.read()?, &earlier);
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// Sweeps away the loose pieces of up to `max_pixels` at `area`, which is usually an edit's bounds.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_remove_islands(
    terrain: Option<&mut WcTerrain>,
    area: WcRect,
    max_pixels: i32,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let edit = terrain
            .map
            .remove_islands(area.read()?, IslandSearch::up_to(length(max_pixels, "max_pixels")?));
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// Gives the pixels of `area` these materials, a byte each, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_set_materials(
    terrain: Option<&mut WcTerrain>,
    area: WcRect,
    bytes: *const u8,
    size: usize,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let area = area.read()?;
        check_room(area.pixel_count(), size)?;
        let ids = list(bytes, area.pixel_count() as usize, "bytes")?;
        let materials: Vec<Material> =
            ids.iter().map(|&id| read_material(id.into())).collect::<Checked<_>>()?;
        let edit = terrain.map.set_materials(area, &materials);
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// How many pixels of `material` the last edit removed, such as the ore that a blast has mined.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_last_removed(
    terrain: Option<&WcTerrain>,
    material: WcMaterial,
    out_pixels: Option<&mut i64>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_pixels);
        let material = read_material(material)?;
        let found = terrain.removed.iter().find(|entry| entry.0 == material);
        *out_pixels = found.map_or(0, |entry| entry.1 as i64);
        Ok(())
    })
}

pub(crate) fn read_cut(cut: Option<&WcCut>) -> Checked<Cut> {
    cut.map_or(Ok(Cut::default()), read)
}

pub(crate) fn read_replace(replace: WcReplace) -> Checked<Replace> {
    choose(replace, &[Replace::Air, Replace::Destructible, Replace::Everything], "WcReplace")
}

impl WcTerrain {
    pub(crate) fn tell(&mut self, edit: &Edit, out_edit: Option<&mut WcEdit>) {
        self.removed.clear();
        self.removed.extend(edit.removed_by_material());
        let Some(out_edit) = out_edit else { return };
        self.debris.clear();
        self.debris.extend(edit.debris().iter().map(|&debris| WcDebris::from(debris)));
        *out_edit = WcEdit {
            bounds: edit.bounds().into(),
            removed: edit.total_removed() as i64,
            added: edit.added() as i64,
            painted: edit.painted() as i64,
            debris: self.debris.as_ptr(),
            debris_count: self.debris.len() as i32,
            reserved: [0; 5],
        };
    }
}
