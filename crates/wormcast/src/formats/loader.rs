//! The options for reading a map.

use crate::generate::rule::Rule;
use crate::picture::image::Image;
use crate::settings::settings;

settings! {
    /// How to read a map file. [`Terrain::open`](crate::Terrain::open) does it with the defaults.
    ///
    /// A file is known by its content. Only a plain Liero level, which has no signature, is known by
    /// its name's ending, `.lev`.
    ///
    /// ```no_run
    /// use wormcast::{Image, Loader};
    ///
    /// let mut loader = Loader::default();
    /// loader.mask = Some(Image::open("castle-mask.png")?);
    /// let loaded = loader.open("castle.jpg")?;
    /// for warning in &loaded.warnings {
    ///     eprintln!("castle.jpg: {warning}");
    /// }
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub struct Loader: Stored {
        /// How a picture's pixels become materials. With no rule given, it is [`Rule::Key`] under a
        /// magenta sky, [`Rule::Worms`] for a PNG that Worms Armageddon saved, [`Rule::Alpha`] for a
        /// picture with any pixel that is not fully opaque, and otherwise [`Rule::Colours`].
        pub rule: Option<Rule> = None,
        /// Under [`Rule::Alpha`], a pixel with less alpha than this is air.
        pub alpha_threshold: u8 = 1,
        /// A picture of the map's size that gives the materials, by [`Rule::Collision`] unless it is
        /// drawn as Hedgewars' masks are. The map file then gives only the looks.
        pub mask: Option<Image> = None,
        /// The red, green and blue of air. Transparent pixels are air too, and all others are dirt. If
        /// there is a mask, this is a colour of the mask. It takes precedence over `rule`.
        pub air: Option<[u8; 3]> = None,
        /// The most bytes that reading may take. With no limit given, it is
        /// [`MEMORY_LIMIT`](crate::limits::MEMORY_LIMIT) for a `.wcmap`, and otherwise
        /// [`PICTURE_MEMORY_LIMIT`](crate::limits::PICTURE_MEMORY_LIMIT).
        pub memory_limit: Option<u64> = None,
    }
}
