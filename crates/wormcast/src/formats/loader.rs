//! The options for reading a map.

use crate::builders::builders;
use crate::image::Image;
use crate::rule::Rule;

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
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loader {
    /// How a picture's pixels become materials. By default it is [`Rule::Key`] under a magenta sky,
    /// [`Rule::Worms`] for a PNG that Worms Armageddon saved, [`Rule::Alpha`] for a picture with
    /// any pixel that is not fully opaque, and else [`Rule::Colours`].
    pub rule: Option<Rule>,
    /// Under [`Rule::Alpha`], a pixel with less alpha than this is air. Default 1.
    pub alpha_threshold: u8,
    /// A picture of the map's size that gives the materials, by [`Rule::Collision`] unless it is
    /// drawn as Hedgewars' masks are. The map file then gives only the looks.
    pub mask: Option<Image>,
    /// The red, green and blue that are air, as is what is transparent. All else is dirt. If there
    /// is a mask, this is a colour of the mask. It goes before `rule`.
    pub air: Option<[u8; 3]>,
    /// The most bytes that reading may take. By default it is
    /// [`MEMORY_LIMIT`](crate::limits::MEMORY_LIMIT) for a `.wcmap`, and else
    /// [`PICTURE_MEMORY_LIMIT`](crate::limits::PICTURE_MEMORY_LIMIT).
    pub memory_limit: Option<u64>,
}

builders!(Loader {
    with_rule => rule: Rule as Some,
    with_alpha_threshold => alpha_threshold: u8,
    with_mask => mask: Image as Some,
    with_air => air: [u8; 3] as Some,
    with_memory_limit => memory_limit: u64 as Some,
});

impl Default for Loader {
    fn default() -> Self {
        Self { rule: None, alpha_threshold: 1, mask: None, air: None, memory_limit: None }
    }
}
