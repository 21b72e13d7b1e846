//! Following changes, and drawing them.

use js_sys::{Function, Uint8Array, Uint8ClampedArray, WebAssembly};
use tsify::Ts;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use wormcast::limits::MAX_IMAGE_PIXELS;

use crate::basics::{Colour, Rect, rect};
use crate::convert::{length, pixel, write, write_all, write_as};
use crate::error::{ErrorCode, Failure, Thrown};
use crate::options::options;
use crate::terrain::Terrain;

/// The part of `area` that lies in the map.
pub fn part(terrain: &wormcast::Terrain, area: Ts<Rect>) -> Thrown<wormcast::Rect> {
    let area = rect(area)?.intersection(terrain.bounds());
    if area.pixel_count() > MAX_IMAGE_PIXELS {
        return Err(Failure::new(ErrorCode::TooLarge, "the area is too large for one picture"));
    }
    Ok(area)
}

/// It is emptied if the module's memory grows.
fn view(bytes: &[u8]) -> Uint8Array {
    let memory: WebAssembly::Memory = wasm_bindgen::memory().unchecked_into();
    Uint8Array::new_with_byte_offset_and_length(
        &memory.buffer(),
        bytes.as_ptr() as u32,
        bytes.len() as u32,
    )
}

#[wasm_bindgen]
impl Terrain {
    /// The colours of the part of `area` that lies in the map, at most 2²⁸ pixels.
    #[wasm_bindgen(unchecked_return_type = "ClampedBytes")]
    pub fn rgba(&self, area: Ts<Rect>) -> Thrown<Clamped<Vec<u8>>> {
        let mut rgba = Vec::new();
        self.0.write_rgba(part(&self.0, area)?, &mut rgba);
        Ok(Clamped(rgba))
    }

    /// Outside the map it is transparent.
    #[wasm_bindgen(js_name = colourAt)]
    pub fn colour_at(&self, x: f64, y: f64) -> Thrown<Ts<Colour>> {
        Ok(write(Colour(self.0.colour_at(pixel([x, y])?))))
    }

    /// Rectangles that hold every pixel that differs from `older`.
    #[wasm_bindgen(js_name = changedSince)]
    pub fn changed_since(&self, older: &Terrain) -> Vec<Ts<Rect>> {
        write_all(self.0.changed_since(&older.0))
    }
}

options! {
    /// What a watcher is told.
    WatcherOptions {
        /// Whether to leave out paint and art.
        collision_only: bool,
        /// Cuts each rectangle to lie in one square of a grid with this side.
        grid: u32,
    }
}

/// Follows a terrain's changes for one reader, such as a texture. It stays right after a rollback.
#[wasm_bindgen]
pub struct Watcher {
    watcher: wormcast::Watcher,
    /// As it was made, to start again from.
    fresh: wormcast::Watcher,
    rgba: Vec<u8>,
}

#[wasm_bindgen]
impl Watcher {
    /// One that has seen nothing, so its first changes cover the map.
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<Ts<WatcherOptions>>) -> Thrown<Watcher> {
        let options = WatcherOptions::read(options)?;
        let mut watcher = wormcast::Watcher::new();
        if options.collision_only == Some(true) {
            watcher = watcher.with_collision_only();
        }
        if let Some(side) = options.grid {
            watcher = watcher.with_grid(side);
        }
        Ok(Self { fresh: watcher.clone(), watcher, rgba: Vec::new() })
    }

    /// Rectangles that hold every pixel which differs from that in the terrain of the last call.
    pub fn changes(&mut self, terrain: &Terrain) -> Vec<Ts<Rect>> {
        write_all(self.watcher.changes(&terrain.0).iter().copied())
    }

    /// Calls `upload` with each of the `changes` and its colours, as for `texSubImage2D` or `writeTexture`.
    /// They are a view of the library's own memory: use them at once, before you call it again.
    /// If `upload` throws, the next changes cover the map.
    pub fn draw(
        &mut self,
        terrain: &Terrain,
        #[wasm_bindgen(unchecked_param_type = "(area: Rect, rgba: Bytes) => void")]
        upload: &Function,
    ) -> Thrown<()> {
        let drawn = self.watcher.changes(&terrain.0).iter().try_for_each(|&area| {
            terrain.0.write_rgba(area, &mut self.rgba);
            let area = write_as::<Rect>(area).into();
            upload.call2(&JsValue::NULL, &area, &view(&self.rgba)).map(drop)
        });
        if drawn.is_err() {
            self.watcher = self.fresh.clone();
        }
        Ok(drawn?)
    }
}

/// A terrain's picture at a whole fraction of its size, kept up by its changes.
#[wasm_bindgen]
pub struct Minimap(wormcast::Minimap);

#[wasm_bindgen]
impl Minimap {
    /// One with a pixel for each `shrink` of the map's, each way.
    #[wasm_bindgen(constructor)]
    pub fn new(shrink: f64) -> Thrown<Minimap> {
        Ok(Self(wormcast::Minimap::new(length(shrink)?)))
    }

    /// Brings it up to date. Gives the rectangles of its own picture that it drew again.
    pub fn update(&mut self, terrain: &Terrain) -> Vec<Ts<Rect>> {
        write_all(self.0.update(&terrain.0).iter().copied())
    }

    /// The number of columns.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.0.size()[0]
    }

    /// The number of rows.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u32 {
        self.0.size()[1]
    }

    /// Its colours.
    #[wasm_bindgen(unchecked_return_type = "ClampedBytes")]
    pub fn rgba(&self) -> Uint8ClampedArray {
        self.0.rgba().into()
    }
}
