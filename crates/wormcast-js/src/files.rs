//! Loading, saving and patches.

use js_sys::{Array, Object};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use wormcast::limits::MEMORY_LIMIT;
use wormcast::{ErrorKind, Loaded, Loader};

use crate::basics::Rgb;
use crate::convert::{named, read};
use crate::error::{Thrown, no_decoders};
use crate::options::options;
use crate::pictures::{Contents, Pixels, bytes, image};
use crate::terrain::Terrain;

named! {
    /// How a picture's pixels become materials.
    Rule { Alpha, Colours, Collision, Liero, Worms, Key }
}

options! {
    /// How to read a map.
    LoadOptions {
        /// For error messages. A plain Liero level is known only by its ending, `.lev`.
        name: String,
        /// By default the loader looks for the picture's sky, and chooses a rule.
        rule: Rule,
        /// Under the rule `alpha`, a pixel with less alpha than this is air. By default it is 26, or 1 if the rule is named.
        alpha_threshold: u8,
        /// A picture that gives the materials: white air, grey dirt, black rock.
        mask: Contents,
        /// This colour, and what is transparent, is air, and all else is dirt. With a mask, it is the mask's.
        air: Rgb,
        /// The most bytes that reading may take. By default 1 GiB for a saved terrain, and else 3 GiB.
        memory_limit: f64,
        /// More colours that are air, in the same way as `air`.
        more_air: Vec<Rgb>,
    }
}

options! {
    /// How to apply a patch.
    PatchOptions {
        /// The most bytes that it may take. Default 1 GiB.
        memory_limit: f64,
    }
}

impl LoadOptions {
    fn loader(&self) -> Thrown<Loader> {
        let mut loader = Loader::default();
        loader.rule = self.rule.map(Into::into);
        loader.alpha_threshold = self.alpha_threshold.unwrap_or(loader.alpha_threshold);
        loader.mask = self.mask.as_ref().map(Contents::as_image).transpose()?;
        loader.air = self.air.as_ref().map(|air| air.0);
        loader.more_air = self.more_air.iter().flatten().map(|air| air.0).collect();
        loader.memory_limit = self.memory_limit.map(|bytes| bytes as u64);
        Ok(loader)
    }
}

impl From<Loaded> for Terrain {
    fn from(loaded: Loaded) -> Self {
        Self(loaded.terrain, loaded.warnings)
    }
}

#[wasm_bindgen]
impl Terrain {
    /// A terrain that looks like these pixels. With no rule, they are read as `load` reads a
    /// picture, and `warnings` says if that is in doubt.
    #[wasm_bindgen(js_name = fromPixels)]
    pub fn from_pixels(pixels: Ts<Pixels>, rule: Option<Ts<Rule>>) -> Thrown<Terrain> {
        let mut loader = Loader::default();
        loader.rule = rule.map(|rule| read(rule, "rule")).transpose()?.map(Into::into);
        Ok(loader.read_image(image(pixels)?)?.into())
    }

    /// Reads a picture, a Liero or OpenLieroX level, or the bytes that `save` returned.
    pub fn load(file: Ts<Contents>, options: Option<Ts<LoadOptions>>) -> Thrown<Terrain> {
        let file = read(file, "file")?;
        let options = LoadOptions::read(options)?;
        let loader = options.loader()?;
        if let Some(image) = file.as_pixels()? {
            return Ok(loader.read_image(image)?.into());
        }
        let bytes = file.as_bytes()?;
        if cfg!(feature = "decoders") {
            return Ok(loader.read(options.name.unwrap_or_default(), &bytes)?.into());
        }
        match wormcast::Terrain::from_wcmap_within(
            &bytes,
            loader.memory_limit.unwrap_or(MEMORY_LIMIT),
        ) {
            Err(error) if error.kind() == ErrorKind::Unsupported => Err(no_decoders()),
            saved => Ok(saved?.into()),
        }
    }

    /// Reads files that make one map together: a picture and its mask, or all those of a
    /// Hedgewars or Gusanos folder. The keys are their names.
    #[wasm_bindgen(js_name = loadFiles)]
    pub fn load_files(
        #[wasm_bindgen(unchecked_param_type = "Record<string, Uint8Array | ArrayBuffer>")]
        files: &Object,
        options: Option<Ts<LoadOptions>>,
    ) -> Thrown<Terrain> {
        if !cfg!(feature = "decoders") {
            return Err(no_decoders());
        }
        let loader = LoadOptions::read(options)?.loader()?;
        Ok(with_files(files, |named| loader.read_folder(named))?.into())
    }

    /// Signs that its file was misread, each with what to try. Show them to whoever chose it.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.1.iter().map(ToString::to_string).collect()
    }

    /// The whole terrain, as the bytes of a `.wcmap` file.
    #[wasm_bindgen(unchecked_return_type = "Bytes")]
    pub fn save(&self) -> Thrown<Vec<u8>> {
        Ok(self.0.to_wcmap()?)
    }

    /// Compact bytes that turn `base` into this terrain.
    #[wasm_bindgen(unchecked_return_type = "Bytes", js_name = patchSince)]
    pub fn patch_since(&self, base: &Terrain) -> Thrown<Vec<u8>> {
        Ok(self.0.patch_since(&base.0)?)
    }

    /// Throws, and changes nothing, if the patch is damaged or was made from another base.
    #[wasm_bindgen(js_name = applyPatch)]
    pub fn apply_patch(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] patch: &JsValue,
        options: Option<Ts<PatchOptions>>,
    ) -> Thrown<()> {
        let limit =
            PatchOptions::read(options)?.memory_limit.map_or(MEMORY_LIMIT, |bytes| bytes as u64);
        Ok(self.0.apply_patch_within(&bytes(patch)?, limit)?)
    }
}

/// Calls `read` with the names and the bytes of an object's files.
pub fn with_files<T>(
    files: &Object,
    read: impl FnOnce(&[(&str, &[u8])]) -> Result<T, wormcast::Error>,
) -> Thrown<T> {
    let mut all = Vec::new();
    for entry in Object::entries(files) {
        let entry = Array::from(&entry);
        all.push((entry.get(0).as_string().unwrap_or_default(), bytes(&entry.get(1))?));
    }
    let named: Vec<_> = all.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
    Ok(read(&named)?)
}
