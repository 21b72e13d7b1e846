//! Making a terrain, and what it is as a whole.

use js_sys::Function;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wormcast::{Material, Warning};

use crate::basics::{Rect, Sides, material};
use crate::convert::{length, named, read, write, write_as};
use crate::error::Thrown;
use crate::pictures::Contents;

/// A map of pixels, each of one material. Edits and queries clip to it.
#[wasm_bindgen]
pub struct Terrain(pub(crate) wormcast::Terrain, pub(crate) Vec<Warning>);

impl From<wormcast::Terrain> for Terrain {
    fn from(terrain: wormcast::Terrain) -> Self {
        Self(terrain, Vec::new())
    }
}

named! {
    /// A kind of generated map.
    Style { Caves, Islands, Lakes, Caverns, Archipelago, Mine }
}

/// The bytes that a terrain keeps, most of which its clones share.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MemoryUse {
    collision_bytes: usize,
    paint_bytes: usize,
    water_bytes: usize,
    art_bytes: usize,
}

#[wasm_bindgen]
impl Terrain {
    /// A terrain of air. Each side is from 1 to 65,536.
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64) -> Thrown<Terrain> {
        Ok(wormcast::Terrain::new(length(width)?, length(height)?)?.into())
    }

    /// A terrain with the material that a function gives for each pixel.
    #[wasm_bindgen(js_name = fromFunction)]
    pub fn from_function(
        width: f64,
        height: f64,
        #[wasm_bindgen(unchecked_param_type = "(x: number, y: number) => number")]
        choose: &Function,
    ) -> Thrown<Terrain> {
        let ask = |x: i32, y: i32| {
            let id = choose.call2(&JsValue::NULL, &x.into(), &y.into())?;
            material(id.as_f64().unwrap_or(f64::NAN))
        };
        let mut failure = None;
        let terrain =
            wormcast::Terrain::from_fn(length(width)?, length(height)?, |x, y| match failure {
                None => ask(x, y).map_err(|error| failure = Some(error)).unwrap_or(Material::AIR),
                Some(_) => Material::AIR,
            });
        failure.map_or(Ok(terrain?.into()), Err)
    }

    /// A made-up map. The same seed gives the same one on every platform, and a whole seed in Rust too.
    pub fn generate(width: f64, height: f64, style: Ts<Style>, seed: f64) -> Thrown<Terrain> {
        let seed = if seed.fract().abs() > 0.0 { seed.to_bits() } else { seed as u64 };
        let style = read(style, "style")?.into();
        Ok(wormcast::Terrain::generate(length(width)?, length(height)?, style, seed)?.into())
    }

    /// A cheap snapshot, for undo and rollback. Call `free` on one that you are done with.
    #[wasm_bindgen(js_name = clone)]
    pub fn snapshot(&self) -> Terrain {
        self.0.clone().into()
    }

    /// Makes this what another terrain is, as cheaply as `clone`, to roll back in place.
    #[wasm_bindgen(js_name = copyFrom)]
    pub fn copy_from(&mut self, other: &Terrain) {
        self.0 = other.0.clone();
    }

    /// The number of columns.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The number of rows.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// The whole map.
    #[wasm_bindgen(getter)]
    pub fn bounds(&self) -> Ts<Rect> {
        write_as(self.0.bounds())
    }

    /// The sides that are walls.
    pub fn walls(&self) -> Ts<Sides> {
        write_as(self.0.walls())
    }

    /// Chooses the sides that are walls. The others are open.
    #[wasm_bindgen(js_name = setWalls)]
    pub fn set_walls(&mut self, walls: Ts<Sides>) -> Thrown<()> {
        self.0.set_walls(read(walls, "walls")?.into());
        Ok(())
    }

    /// Sets the pictures, of the map's size, that show instead of the materials' looks: `front` on
    /// all that is not air now, and `back` in air.
    #[wasm_bindgen(js_name = setArt)]
    pub fn set_art(
        &mut self,
        front: Option<Ts<Contents>>,
        back: Option<Ts<Contents>>,
    ) -> Thrown<()> {
        let image = |art| read::<Contents>(art, "art")?.as_image();
        Ok(self.0.set_art(front.map(image).transpose()?, back.map(image).transpose()?)?)
    }

    /// A hash of the size, the materials and the water, as 16 hexadecimal digits.
    pub fn checksum(&self) -> String {
        format!("{:016x}", self.0.checksum())
    }

    /// What it keeps in memory.
    pub fn storage(&self) -> Ts<MemoryUse> {
        let kept = self.0.storage();
        write(MemoryUse {
            collision_bytes: kept.collision_bytes,
            paint_bytes: kept.paint_bytes,
            water_bytes: kept.water_bytes,
            art_bytes: kept.art_bytes,
        })
    }
}
