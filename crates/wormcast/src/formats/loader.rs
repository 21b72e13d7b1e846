//! The options for reading a map.

use crate::generate::rule::Rule;
use crate::picture::image::Image;
use crate::settings::settings;

settings! {
    /// How to read a map file. [`Terrain::open`](crate::Terrain::open) does it with the defaults.
    ///
    /// A file's format is recognised by its content. Only a plain Liero level, which has no
    /// signature, is recognised by the ending `.lev`.
    ///
    /// ```no_run
    /// use wormcast::{Image, Loader, Source};
    ///
    /// let loader = Loader::default().with_mask(Image::open("castle-mask.png")?);
    /// let loaded = loader.load(Source::path("castle.jpg"))?;
    /// for warning in &loaded.warnings {
    ///     eprintln!("castle.jpg: {warning}");
    /// }
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub struct Loader: Stored {
        /// How a picture's pixels become materials. With none named, the loader looks for the sky,
        /// and [`Loaded::reasons`](crate::Loaded::reasons) says what it found.
        pub rule: Option<Rule> = None,
        /// Under [`Rule::Alpha`], a pixel with less alpha than this is air. 0 stands for 26, a
        /// tenth, if the loader chose the rule, and for 1 if the rule was named.
        pub alpha_threshold: u8 = 0,
        /// A picture of the map's size that gives the materials: white air, grey dirt and black
        /// rock, or one colour for air and any other for dirt. The map file then gives only the looks.
        pub mask: Option<Image> = None,
        /// The red, green and blue of air. Transparent pixels are air too, and all others are dirt. If
        /// there is a mask, this is a colour of the mask. It takes precedence over `rule`.
        pub air: Option<[u8; 3]> = None,
        /// The most bytes that reading may take. With no limit given, it is
        /// [`MEMORY_LIMIT`](crate::limits::MEMORY_LIMIT) for a `.wcmap`, and otherwise
        /// [`PICTURE_MEMORY_LIMIT`](crate::limits::PICTURE_MEMORY_LIMIT).
        pub memory_limit: Option<u64> = None,
        /// More colours that are air, in the same way as `air`.
        pub more_air: Vec<[u8; 3]> = Vec::new(),
    }
}

impl Loader {
    pub(super) fn air_colours(&self) -> Vec<[u8; 3]> {
        self.air.iter().chain(&self.more_air).copied().collect()
    }

    /// Naming a colour of air names [`Rule::Key`].
    pub(super) fn named_rule(&self) -> Option<Rule> {
        if self.air.is_some() || !self.more_air.is_empty() { Some(Rule::Key) } else { self.rule }
    }
}
