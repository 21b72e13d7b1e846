//! Making, saving and drawing a terrain.

use js_sys::{Function, Object, Uint8Array};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use wormcast::{Image, Loaded, Loader, Look, Material, Rule, Style, Warning};

use crate::convert::{self, Options, Thrown, choose, length, read, write};

/// A map of pixels, each of one material. Edits and queries clip to it.
#[wasm_bindgen]
pub struct Terrain(pub(crate) wormcast::Terrain, Vec<Warning>);

impl From<wormcast::Terrain> for Terrain {
    fn from(terrain: wormcast::Terrain) -> Self {
        Self(terrain, Vec::new())
    }
}

impl From<Loaded> for Terrain {
    fn from(loaded: Loaded) -> Self {
        Self(loaded.terrain, loaded.warnings)
    }
}

fn loader(options: Options) -> Thrown<Loader> {
    let mut loader = Loader::default();
    loader.rule = options.take::<String>("rule")?.map(|rule| rule.parse()).transpose()?;
    options.set("alphaThreshold", &mut loader.alpha_threshold)?;
    loader.air = options.take("air")?;
    loader.memory_limit = options.take::<f64>("memoryLimit")?.map(|bytes| bytes as u64);
    let mask = Some(options.take_raw("mask")).filter(|mask| !mask.is_undefined());
    loader.mask =
        mask.map(|mask| Image::from_bytes(&Uint8Array::new(&mask).to_vec())).transpose()?;
    options.finish().map(|()| loader)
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
        material: &Function,
    ) -> Result<Terrain, JsValue> {
        let ask = |x: i32, y: i32| {
            let id = material.call2(&JsValue::NULL, &x.into(), &y.into())?;
            Ok::<_, JsValue>(convert::material(id.as_f64().unwrap_or(f64::NAN))?)
        };
        let mut failure = None;
        let terrain =
            wormcast::Terrain::from_fn(length(width)?, length(height)?, |x, y| match failure {
                None => ask(x, y).map_err(|error| failure = Some(error)).unwrap_or(Material::AIR),
                Some(_) => Material::AIR,
            });
        failure.map_or(Ok(terrain.map_err(JsError::from)?.into()), Err)
    }

    /// A made-up map. The same seed gives the same one on every platform, and in Rust.
    pub fn generate(
        width: f64,
        height: f64,
        #[wasm_bindgen(unchecked_param_type = "\"caves\" | \"islands\"")] style: &str,
        seed: f64,
    ) -> Thrown<Terrain> {
        let style = choose(style, &[("caves", Style::Caves), ("islands", Style::Islands)])?;
        Ok(wormcast::Terrain::generate(length(width)?, length(height)?, style, seed as u64)?.into())
    }

    /// A terrain that looks like these pixels. By default, what is transparent is air.
    #[wasm_bindgen(js_name = fromPixels)]
    pub fn from_pixels(
        #[wasm_bindgen(unchecked_param_type = "Pixels")] pixels: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Rule")] rule: Option<String>,
    ) -> Thrown<Terrain> {
        let rule = rule.map_or(Ok(Rule::Alpha), |rule| rule.parse())?;
        Ok(wormcast::Terrain::from_image(&convert::image(pixels)?, rule)?.into())
    }

    /// Reads a file: a picture, a Liero or OpenLieroX level, or what `save` gave.
    pub fn load(
        bytes: &[u8],
        #[wasm_bindgen(unchecked_optional_param_type = "LoadOptions")] options: Option<Object>,
    ) -> Thrown<Terrain> {
        let options = Options::new(options);
        let name: String = options.take("name")?.unwrap_or_default();
        Ok(loader(options)?.read(name, bytes)?.into())
    }

    /// Reads files that make one map together: a picture and its mask, or all those of a
    /// Hedgewars or Gusanos folder. The keys are their names.
    #[wasm_bindgen(js_name = loadFiles)]
    pub fn load_files(
        #[wasm_bindgen(unchecked_param_type = "Record<string, Uint8Array>")] files: &Object,
        #[wasm_bindgen(unchecked_optional_param_type = "Omit<LoadOptions, \"name\">")]
        options: Option<Object>,
    ) -> Thrown<Terrain> {
        let files: Vec<(String, serde_bytes::ByteBuf)> =
            read(Object::entries(files).into(), "files")?;
        let named: Vec<_> =
            files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
        Ok(loader(Options::new(options))?.read_folder(&named)?.into())
    }

    /// Signs that its file was not read as meant, each with what to try. Show them to whoever chose it.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.1.iter().map(ToString::to_string).collect()
    }

    /// The whole terrain, as the bytes of a `.wcmap` file.
    pub fn save(&self) -> Thrown<Vec<u8>> {
        Ok(self.0.to_wcmap()?)
    }

    /// Compact bytes that turn `base` into this terrain.
    #[wasm_bindgen(js_name = patchSince)]
    pub fn patch_since(&self, base: &Terrain) -> Thrown<Vec<u8>> {
        Ok(self.0.patch_since(&base.0)?)
    }

    /// Throws, and changes nothing, if the patch is damaged or was made from another base.
    /// `memoryLimit` is the most bytes that it may take: 1 GiB by default.
    #[wasm_bindgen(js_name = applyPatch)]
    pub fn apply_patch(
        &mut self,
        patch: &[u8],
        #[wasm_bindgen(unchecked_optional_param_type = "{ memoryLimit?: number }")] options: Option<
            Object,
        >,
    ) -> Thrown<()> {
        let options = Options::new(options);
        let limit = options.take::<f64>("memoryLimit")?;
        options.finish()?;
        let limit = limit.map_or(wormcast::limits::MEMORY_LIMIT, |bytes| bytes as u64);
        Ok(self.0.apply_patch_within(patch, limit)?)
    }

    /// A cheap snapshot, for undo and rollback. Call `free` on one that you are done with.
    #[wasm_bindgen(js_name = clone)]
    pub fn snapshot(&self) -> Terrain {
        self.0.clone().into()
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
    #[wasm_bindgen(getter, unchecked_return_type = "Rect")]
    pub fn bounds(&self) -> JsValue {
        write(self.0.bounds())
    }

    /// Chooses the sides that are walls. The others are open.
    #[wasm_bindgen(js_name = setWalls)]
    pub fn set_walls(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Sides")] walls: JsValue,
    ) -> Thrown<()> {
        self.0.set_walls(read(walls, "walls")?);
        Ok(())
    }

    /// Changes how a material, built-in or your own, behaves and looks.
    pub fn define(
        &mut self,
        material: f64,
        #[wasm_bindgen(unchecked_param_type = "MaterialSpec")] spec: Object,
    ) -> Thrown<()> {
        let (material, options) = (convert::material(material)?, Options::new(Some(spec)));
        let mut spec = self.0.spec(material).clone();
        options.set("name", &mut spec.name)?;
        options.set("stopsBodies", &mut spec.stops_bodies)?;
        options.set("stopsShots", &mut spec.stops_shots)?;
        options.set("hardness", &mut spec.hardness)?;
        options.set("friction", &mut spec.friction)?;
        options.set("restitution", &mut spec.restitution)?;
        spec.look = options.take("colour")?.map_or(spec.look, Look::Colour);
        options.finish()?;
        self.0.define(material, spec);
        Ok(())
    }

    /// A hash of the size and the materials, as 16 hexadecimal digits.
    pub fn checksum(&self) -> String {
        format!("{:016x}", self.0.checksum())
    }

    /// Rectangles that hold every pixel that differs from `older`.
    #[wasm_bindgen(js_name = changedSince, unchecked_return_type = "Rect[]")]
    pub fn changed_since(&self, older: &Terrain) -> JsValue {
        write(self.0.changed_since(&older.0))
    }

    /// The colours of the part of `area` that lies in the map, at most 2²⁸ pixels.
    pub fn rgba(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Rect")] area: JsValue,
    ) -> Thrown<Clamped<Vec<u8>>> {
        let (area, mut rgba) = (convert::rect(area)?.intersection(self.0.bounds()), Vec::new());
        if area.pixel_count() > wormcast::limits::MAX_IMAGE_PIXELS {
            return Err(JsError::new("the area is too large for one picture"));
        }
        self.0.write_rgba(area, &mut rgba);
        Ok(Clamped(rgba))
    }
}
