//! Following a terrain's changes.

use js_sys::Object;
use wasm_bindgen::prelude::*;

use crate::convert::{Options, Thrown, write};
use crate::terrain::Terrain;

/// Follows a terrain's changes for one reader, such as a texture. It stays right after a rollback.
#[wasm_bindgen]
pub struct Watcher(wormcast::Watcher);

#[wasm_bindgen]
impl Watcher {
    /// One that has seen nothing, so its first changes cover the map.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "WatcherOptions")] options: Option<Object>,
    ) -> Thrown<Watcher> {
        let options = Options::new(options);
        let mut watcher = wormcast::Watcher::new();
        if options.take("collisionOnly")? == Some(true) {
            watcher = watcher.with_collision_only();
        }
        if let Some(side) = options.take("chunks")? {
            watcher = watcher.with_chunks(side);
        }
        options.finish().map(|()| Self(watcher))
    }

    /// Rectangles that hold every pixel which differs from that in the terrain of the last call.
    #[wasm_bindgen(unchecked_return_type = "Rect[]")]
    pub fn changes(&mut self, terrain: &Terrain) -> JsValue {
        write(self.0.changes(&terrain.0))
    }
}
