//! Themes and edges.

use js_sys::Object;
use wasm_bindgen::prelude::*;
use wormcast::{Edges, Theme};

use crate::error::Thrown;
use crate::files::with_files;
use crate::terrain::Terrain;

/// The names of the built-in themes.
#[wasm_bindgen(js_name = themeNames)]
pub fn theme_names() -> Vec<String> {
    Theme::names().map(Into::into).collect()
}

#[wasm_bindgen]
impl Terrain {
    /// Draws it in a built-in theme, such as `"meadow"`. That replaces any art, and changes neither
    /// collisions nor the checksum.
    #[wasm_bindgen(js_name = setTheme)]
    pub fn set_theme(&mut self, name: &str) -> Thrown<()> {
        Ok(self.0.set_theme(&Theme::built_in(name)?)?)
    }

    /// Draws it in a theme of your own: a `theme.toml` and its pictures. The keys are their names.
    #[wasm_bindgen(js_name = loadTheme)]
    pub fn load_theme(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Record<string, Uint8Array | ArrayBuffer>")]
        files: &Object,
    ) -> Thrown<()> {
        Ok(self.0.set_theme(&with_files(files, Theme::from_files)?)?)
    }

    /// Whether it has the outline, bevel, shadow and glow that follow every edit. A picture map can have
    /// them without a theme.
    #[wasm_bindgen(getter)]
    pub fn edges(&self) -> bool {
        self.0.edges().is_some()
    }

    #[wasm_bindgen(setter)]
    pub fn set_edges(&mut self, has_edges: bool) {
        let edges = self.0.theme().map_or(Edges::default(), |theme| theme.edges);
        self.0.set_edges(has_edges.then_some(edges));
    }
}
