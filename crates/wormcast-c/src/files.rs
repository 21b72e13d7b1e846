//! Loading, saving and patches.

use std::ffi::c_char;

use wormcast::limits::MEMORY_LIMIT;
use wormcast::{Loaded, Loader, Rule};

use crate::basics::WcColour;
use crate::boundary::{byte, check_reserved, choose, count_of, given, handle, list, text};
use crate::errors::{Checked, WcStatus, c_text, guard};
use crate::images::WcImage;
use crate::terrain::WcTerrain;

/// How a picture's pixels become air, dirt and rock.
pub type WcRule = i32;
/// The loader looks for the picture's sky, and chooses a rule.
pub const WC_RULE_DEFAULT: WcRule = 0;
/// Transparent is air, and the rest is dirt.
pub const WC_RULE_ALPHA: WcRule = 1;
/// Transparent or white is air, grey or black is rock, and the rest is dirt.
pub const WC_RULE_COLOURS: WcRule = 2;
/// Transparent or light is air, dark is rock, and the rest is dirt.
pub const WC_RULE_COLLISION: WcRule = 3;
/// An indexed picture whose indices mean what they do in a Liero level.
pub const WC_RULE_LIERO: WcRule = 4;
/// An indexed picture whose transparent colour, or else first black entry, is air.
pub const WC_RULE_WORMS: WcRule = 5;
/// Transparent or magenta is air, and the rest is dirt.
pub const WC_RULE_KEY: WcRule = 6;

/// How to read a map.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WcLoader {
    /// Null, or a picture of the map's size that gives the materials: white air, grey dirt, black rock.
    pub mask: *const WcImage,
    /// The most bytes that reading may take, or 0 for 1 GiB for a saved terrain and else 3 GiB.
    pub memory_limit: u64,
    /// How its pixels become materials.
    pub rule: WcRule,
    /// Under `WC_RULE_ALPHA`, a pixel with less alpha than this is air. The default, 0, stands for
    /// 26 if the loader chose the rule, and for 1 if the rule was named.
    pub alpha_threshold: i32,
    /// Unless its alpha is 0: the colour that is air, of the mask if there is one. All else is dirt.
    pub air: WcColour,
    /// A second colour that is air, in the same way as `air`.
    pub second_air: WcColour,
    /// A third colour that is air.
    pub third_air: WcColour,
    /// Zero.
    pub reserved: [u32; 5],
}

/// A file in memory.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WcFile {
    /// Its name, which may say what part of a map it is.
    pub name: *const c_char,
    /// Its contents.
    pub bytes: *const u8,
    /// Their number.
    pub size: usize,
}

/// Bytes that the caller owns, until `wc_bytes_free`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WcBytes {
    /// The first of them.
    pub data: *mut u8,
    /// Their number.
    pub size: usize,
}

/// The default way to read a map.
#[unsafe(no_mangle)]
pub extern "C" fn wc_loader_default() -> WcLoader {
    WcLoader {
        mask: std::ptr::null(),
        memory_limit: 0,
        rule: WC_RULE_DEFAULT,
        alpha_threshold: Loader::default().alpha_threshold.into(),
        air: WcColour::default(),
        second_air: WcColour::default(),
        third_air: WcColour::default(),
        reserved: [0; 5],
    }
}

/// Opens a picture, a level of Liero, OpenLieroX, Gusanos or Hedgewars, a folder with a picture and
/// its mask, or a saved terrain. Here and below, `loader` may be null.
/// Usually `loader` is `null`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_open(
    path: *const c_char,
    loader: Option<&WcLoader>,
    out_terrain: Option<&mut *mut WcTerrain>,
) -> WcStatus {
    guard(|| {
        given!(out_terrain);
        *out_terrain = handle(read_loader(loader)?.open(text(path, "path")?)?.into());
        Ok(())
    })
}

/// Reads a file's bytes. `name` is for messages, and for telling a Liero level by its ".lev".
/// Usually `loader` is `null`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_read(
    name: *const c_char,
    bytes: *const u8,
    size: usize,
    loader: Option<&WcLoader>,
    out_terrain: Option<&mut *mut WcTerrain>,
) -> WcStatus {
    guard(|| {
        given!(out_terrain);
        let loaded = read_loader(loader)?.read(text(name, "name")?, list(bytes, size, "bytes")?)?;
        *out_terrain = handle(loaded.into());
        Ok(())
    })
}

/// Reads files that make one map together, such as a picture and its mask, in any order.
/// Usually `loader` is `null`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_read_folder(
    files: *const WcFile,
    count: i32,
    loader: Option<&WcLoader>,
    out_terrain: Option<&mut *mut WcTerrain>,
) -> WcStatus {
    guard(|| {
        given!(out_terrain);
        let mut named = Vec::new();
        for file in list(files, count_of(count)?, "files")? {
            named.push((text(file.name, "name")?, list(file.bytes, file.size, "bytes")?));
        }
        *out_terrain = handle(read_loader(loader)?.read_folder(&named)?.into());
        Ok(())
    })
}

/// Reads a picture that is already decoded.
/// Usually `loader` is `null`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_read_image(
    image: Option<&WcImage>,
    loader: Option<&WcLoader>,
    out_terrain: Option<&mut *mut WcTerrain>,
) -> WcStatus {
    guard(|| {
        given!(image, out_terrain);
        *out_terrain = handle(read_loader(loader)?.read_image(image.0.clone())?.into());
        Ok(())
    })
}

/// Returns the signs that its file was misread, one to a line, each with what to try. Show them to
/// whoever chose the file. The text is lent for as long as the terrain lives.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_warnings(
    terrain: Option<&WcTerrain>,
    out_text: Option<&mut *const c_char>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_text);
        *out_text = terrain.warnings.as_ptr();
        Ok(())
    })
}

/// Writes a .wcmap file. It appears whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_save(
    terrain: Option<&WcTerrain>,
    path: *const c_char,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        terrain.map.save(text(path, "path")?)?;
        Ok(())
    })
}

/// The bytes of a .wcmap file.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_to_wcmap(
    terrain: Option<&WcTerrain>,
    out_bytes: Option<&mut WcBytes>,
) -> WcStatus {
    guard(|| {
        given!(terrain, out_bytes);
        *out_bytes = terrain.map.to_wcmap()?.into();
        Ok(())
    })
}

/// Compact bytes that turn `base` into this terrain.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_patch_since(
    terrain: Option<&WcTerrain>,
    base: Option<&WcTerrain>,
    out_bytes: Option<&mut WcBytes>,
) -> WcStatus {
    guard(|| {
        given!(terrain, base, out_bytes);
        *out_bytes = terrain.map.patch_since(&base.map)?.into();
        Ok(())
    })
}

/// Applies a patch. `memory_limit` is the most bytes that this may take, or 0 for 1 GiB.
/// Usually `memory_limit` is `0`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_apply_patch(
    terrain: Option<&mut WcTerrain>,
    bytes: *const u8,
    size: usize,
    memory_limit: u64,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let limit = if memory_limit == 0 { MEMORY_LIMIT } else { memory_limit };
        terrain.map.apply_patch_within(list(bytes, size, "bytes")?, limit)?;
        Ok(())
    })
}

/// Frees them, and empties the struct.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_bytes_free(bytes: Option<&mut WcBytes>) {
    if let Some(bytes) = bytes.filter(|bytes| !bytes.data.is_null()) {
        drop(Box::from_raw(std::ptr::slice_from_raw_parts_mut(bytes.data, bytes.size)));
        *bytes = WcBytes { data: std::ptr::null_mut(), size: 0 };
    }
}

impl From<Vec<u8>> for WcBytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self { size: bytes.len(), data: Box::into_raw(bytes.into_boxed_slice()).cast() }
    }
}

impl From<Loaded> for WcTerrain {
    fn from(loaded: Loaded) -> Self {
        let lines: Vec<_> = loaded.warnings.iter().map(ToString::to_string).collect();
        Self { warnings: c_text(&lines.join("\n")), ..loaded.terrain.into() }
    }
}

unsafe fn read_loader(given: Option<&WcLoader>) -> Checked<Loader> {
    use Rule::{Alpha, Collision, Colours, Key, Liero, Worms};
    let mut loader = Loader::default();
    let Some(given) = given else { return Ok(loader) };
    check_reserved(&given.reserved, "WcLoader")?;
    let rules =
        [None, Some(Alpha), Some(Colours), Some(Collision), Some(Liero), Some(Worms), Some(Key)];
    loader.rule = choose(given.rule, &rules, "WcRule")?;
    loader.alpha_threshold = byte(given.alpha_threshold, "alpha_threshold")?;
    loader.mask = given.mask.as_ref().map(|mask| mask.0.clone());
    loader.air = rgb(given.air);
    loader.more_air = [given.second_air, given.third_air].into_iter().filter_map(rgb).collect();
    loader.memory_limit = Some(given.memory_limit).filter(|&limit| limit != 0);
    Ok(loader)
}

/// A transparent colour stands for none.
fn rgb(colour: WcColour) -> Option<[u8; 3]> {
    (colour.a != 0).then_some([colour.r, colour.g, colour.b])
}
