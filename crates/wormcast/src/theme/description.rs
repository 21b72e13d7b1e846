//! A theme as data.

use crate::draw::Edges;
use crate::error::{Error, ErrorKind, Result};
use crate::material::{Look, Material};
use crate::picture::image::Image;
use crate::settings::settings;

/// The limit on a strip's height and on each side of a scattered picture. It is one tile, so a tile
/// is drawn from its neighbours alone.
pub(crate) const MAX_DECOR_SIDE: u32 = 64;

/// The limit on a theme's skins, and on its kinds of scatter.
pub(crate) const MAX_PARTS: usize = 64;

settings! {
    /// How a terrain looks. It changes no collision. Start from a [built-in](Self::built_in) theme,
    /// open a folder, or make your own:
    ///
    /// ```
    /// use wormcast::{Look, Material, Skin, Style, Terrain, Theme};
    ///
    /// let mut theme = Theme::built_in("meadow")?;
    /// theme.skins.push(Skin::new(Material::ROCK).with_look(Look::Colour([90, 60, 110, 255])));
    /// Terrain::generate(640, 360, Style::Caverns, 7)?.set_theme(&theme)?;
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    #[derive(PartialEq)]
    pub struct Theme: Stored {
        /// How materials look. Any other keeps its own look. Of two skins for one material, the later counts.
        pub skins: Vec<Skin> = Vec::new(),
        /// What shows wherever ground was, and in the air that ground encloses.
        pub wall: Option<Look> = None,
        /// The things that are scattered on and in the ground. Later ones are drawn over earlier ones.
        pub scatter: Vec<Scatter> = Vec::new(),
        /// The outline, the bevel and the other effects that follow edits.
        pub edges: Edges = Edges::default(),
    }
}

settings! {
    /// How one material looks in a [`Theme`].
    #[derive(PartialEq)]
    pub struct Skin: Stored {
        /// The material.
        pub material: Material = Material::DIRT,
        /// Its colour or texture, in place of its own.
        pub look: Option<Look> = None,
        /// A strip, such as grass, that is blended over it from each floor down. It repeats along x,
        /// and is at most 64 pixels high.
        pub floor: Option<Image> = None,
        /// The same from each ceiling up. The strip's bottom row lies on the ceiling.
        pub ceiling: Option<Image> = None,
    }
}

settings! {
    /// A picture that a [`Theme`] scatters about. One that stands or hangs vanishes with the pixel that holds it.
    #[derive(PartialEq)]
    pub struct Scatter: Stored {
        /// The picture, at most 64 pixels a side. Half of its copies are mirrored.
        pub image: Image = Image::blank(),
        /// Where it goes.
        pub place: Place = Place::Floor,
        /// The material that it goes on or in.
        pub material: Material = Material::DIRT,
        /// The mean distance between the places that are tried, in pixels. It is at least 4.
        pub spacing: u32 = 40,
    }
}

/// Where a scattered picture goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Place {
    /// It stands on dry ground that is fairly level, as a tree does.
    Floor,
    /// It hangs from a ceiling, as a root does.
    Ceiling,
    /// It is buried, as a fossil is.
    Inside,
}

impl Skin {
    /// Creates a skin for `material` that changes nothing yet.
    pub fn new(material: Material) -> Self {
        Self { material, ..Self::default() }
    }
}

impl Scatter {
    /// Creates a kind of scatter that goes on or in dirt.
    pub fn new(image: Image, place: Place, spacing: u32) -> Self {
        Self { image, place, spacing, ..Self::default() }
    }
}

fn too_large(cause: String) -> Result<()> {
    Err(Error::new(ErrorKind::TooLarge, cause))
}

pub(crate) fn check_strip(strip: &Image) -> Result<()> {
    match strip.height() {
        ..=MAX_DECOR_SIDE => Ok(()),
        height => {
            too_large(format!("a strip is at most {MAX_DECOR_SIDE} pixels high, not {height}"))
        }
    }
}

pub(crate) fn check_scattered(image: &Image) -> Result<()> {
    match [image.width(), image.height()] {
        [0..=MAX_DECOR_SIDE, 0..=MAX_DECOR_SIDE] => Ok(()),
        [width, height] => too_large(format!(
            "a scattered picture is at most {MAX_DECOR_SIDE} pixels a side, not {width}x{height}"
        )),
    }
}

impl Theme {
    pub(crate) fn check(&self) -> Result<()> {
        if self.skins.len().max(self.scatter.len()) > MAX_PARTS {
            return too_large(format!(
                "a theme has at most {MAX_PARTS} skins, and as many kinds of scatter"
            ));
        }
        self.skins
            .iter()
            .flat_map(|skin| [&skin.floor, &skin.ceiling])
            .flatten()
            .try_for_each(check_strip)?;
        self.scatter.iter().try_for_each(|scatter| check_scattered(&scatter.image))
    }
}
