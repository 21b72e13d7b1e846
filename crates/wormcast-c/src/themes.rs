//! Themes and edges.

use std::ffi::c_char;

use wormcast::{Edges, Theme};

use crate::boundary::{given, text};
use crate::errors::{WcStatus, guard};
use crate::terrain::WcTerrain;

/// Draws it in a built-in theme: `meadow`, `desert`, `tundra`, `volcano`, `grotto` or `foundry`. That
/// replaces any art, and changes neither collisions nor the checksum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_set_theme(
    terrain: Option<&mut WcTerrain>,
    name: *const c_char,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        Ok(terrain.map.set_theme(&Theme::built_in(text(name, "name")?)?)?)
    })
}

/// Draws it in the theme of a folder, which has a `theme.toml` and pictures. `path` is UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_open_theme(
    terrain: Option<&mut WcTerrain>,
    path: *const c_char,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        Ok(terrain.map.set_theme(&Theme::open(text(path, "path")?)?)?)
    })
}

/// Turns on or off the outline, bevel, shadow and glow that follow every edit. A picture map can have
/// them without a theme.
#[unsafe(no_mangle)]
pub extern "C" fn wc_terrain_set_edges(
    terrain: Option<&mut WcTerrain>,
    has_edges: bool,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let edges = terrain.map.theme().map_or(Edges::default(), |theme| theme.edges);
        terrain.map.set_edges(has_edges.then_some(edges));
        Ok(())
    })
}
