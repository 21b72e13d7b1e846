//! Telling what a file is, and reading it as a map.

use std::path::{Path, PathBuf};

use super::loaded::{Format, Loaded, Warning};
use super::picture::{self, Indexed};
use super::{hedgewars, liero, lxl};
use crate::error::{Error, ErrorKind, Result};
use crate::image::{CLEAR, Image};
use crate::material::Material;
use crate::rule::{Rule, by_alpha, by_luma};
use crate::save::{self, read_file};
use crate::terrain::Terrain;

/// How to read a map file. [`Terrain::open`] does it with the defaults.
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
/// println!("{} pixels wide, from a {}", loaded.terrain.width(), loaded.format);
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loader {
    /// How a picture's pixels become materials. By default it is [`Rule::Alpha`] for a picture
    /// with any pixel that is not fully opaque, and else [`Rule::Colours`].
    pub rule: Option<Rule>,
    /// Under [`Rule::Alpha`], a pixel with less alpha than this is air. Default 1.
    pub alpha_threshold: u8,
    /// A picture of the map's size that gives the materials by [`Rule::Collision`]. The map file
    /// then gives only the looks.
    pub mask: Option<Image>,
}

impl Default for Loader {
    fn default() -> Self {
        Self { rule: None, alpha_threshold: 1, mask: None }
    }
}

impl Terrain {
    /// Opens a picture, a Liero or OpenLieroX level, a Hedgewars folder or a saved terrain.
    /// A [`Loader`] has options, reads bytes, and gives warnings.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Loader::default().open(path)?.terrain)
    }
}

impl Loader {
    /// Reads a file, or a Hedgewars folder. Naming either picture of such a folder means the
    /// folder, if `map.cfg` lies beside it.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Loaded> {
        let path = path.as_ref();
        let is_part = is_named(path, hedgewars::PICTURE) || is_named(path, hedgewars::MASK);
        let parent =
            path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
        let folder = match () {
            () if path.is_dir() => Some(path),
            () if is_part && path.is_file() && find(parent, hedgewars::CONFIG).is_some() => {
                Some(parent)
            }
            () => None,
        };
        let loaded = match folder {
            Some(folder) => self.hedgewars(|name| find(folder, name).map(Image::open)),
            None => read_file(path, |start| recognise(path, start).map(drop))
                .and_then(|bytes| self.read(path, &bytes)),
        };
        loaded.map_err(|error| error.in_file(path))
    }

    /// Reads a file's bytes. `name` is for error messages, and for telling a `.lev`.
    pub fn read(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Loaded> {
        let read = || match recognise(name.as_ref(), bytes)? {
            format @ Format::Liero => self.level(liero::read(bytes)?, format),
            format @ Format::OpenLieroX => self.level(lxl::read(bytes)?, format),
            format @ Format::Wcmap => self.level(Terrain::from_wcmap(bytes)?, format),
            format => self.picture(bytes, format),
        };
        read().map_err(|error| error.in_file(&name))
    }

    /// Reads a Hedgewars folder from the names and bytes of its files.
    pub fn read_folder(&self, files: &[(&str, &[u8])]) -> Result<Loaded> {
        self.hedgewars(|wanted| {
            let (name, bytes) = files.iter().find(|(name, _)| is_named(Path::new(name), wanted))?;
            Some(Image::from_bytes(bytes).map_err(|error| error.in_file(name)))
        })
    }

    fn hedgewars(&self, open: impl Fn(&str) -> Option<Result<Image>>) -> Result<Loaded> {
        let (picture, mask) =
            (open(hedgewars::PICTURE).transpose()?, open(hedgewars::MASK).transpose()?);
        self.level(hedgewars::build(picture, mask)?, Format::Hedgewars)
    }

    /// Finishes a map whose file gave its materials.
    fn level(&self, terrain: Terrain, format: Format) -> Result<Loaded> {
        let warnings = self.rule.map(|_| Warning::RuleUnused).into_iter().collect();
        let Some(mask) = &self.mask else {
            return Ok(Loaded { terrain, format, rule: None, warnings });
        };
        terrain.check_fits(mask, "the mask")?;
        let mut masked =
            Terrain::from_fn(mask.width(), mask.height(), |x, y| by_luma(mask.colour_at([x, y])))?;
        let mut rgba = Vec::new();
        terrain.write_rgba(terrain.bounds(), &mut rgba);
        masked.dress(&Image::new(mask.width(), mask.height(), rgba)?);
        masked.set_walls(terrain.walls());
        Ok(Loaded { terrain: masked, format, rule: Some(Rule::Collision), warnings })
    }

    fn picture(&self, bytes: &[u8], format: Format) -> Result<Loaded> {
        if let (Some(rule @ (Rule::Liero | Rule::Worms)), None) = (self.rule, &self.mask)
            && let Some(indexed) = Indexed::decode(bytes)?
        {
            return Ok(Loaded {
                terrain: from_indexed(&indexed, rule)?,
                format,
                rule: Some(rule),
                warnings: Vec::new(),
            });
        }
        let image = Image::from_bytes(bytes)?;
        if self.mask.is_some() {
            let mut backdrop = Terrain::new(image.width(), image.height())?;
            backdrop.back = Some(image);
            return self.level(backdrop, format);
        }
        let is_opaque = || image.colours().iter().all(|colour| colour[3] == 255);
        let rule =
            self.rule.unwrap_or_else(|| if is_opaque() { Rule::Colours } else { Rule::Alpha });
        let terrain = match rule {
            Rule::Alpha => {
                Terrain::from_cutout(&image, |colour| by_alpha(colour, self.alpha_threshold))?
            }
            _ => Terrain::from_image(&image, rule)?,
        };
        let counts = terrain.material_counts();
        let doubts = [
            (Material::AIR, Warning::NoAir(rule)),
            (Material::DIRT, Warning::NothingDestructible(rule)),
        ];
        let is_missing = |material: Material| {
            self.rule.is_none() && counts.iter().all(|count| count.0 != material)
        };
        let warnings =
            doubts.into_iter().filter(|doubt| is_missing(doubt.0)).map(|doubt| doubt.1).collect();
        Ok(Loaded { terrain, format, rule: Some(rule), warnings })
    }
}

fn from_indexed(indexed: &Indexed, rule: Rule) -> Result<Terrain> {
    let Indexed { width, height, ref palette, .. } = *indexed;
    if rule == Rule::Liero {
        return liero::from_indices(width, height, &liero::default_palette(), |x, y| {
            indexed.index_at(x, y)
        });
    }
    let mut colours = [[0, 0, 0, 255]; 256];
    for (colour, &[r, g, b, a]) in colours.iter_mut().zip(palette) {
        *colour = if a == 0 { CLEAR } else { [r, g, b, 255] };
    }
    if !colours.contains(&CLEAR)
        && let Some(black) =
            colours.iter_mut().take(palette.len()).find(|colour| **colour == [0, 0, 0, 255])
    {
        *black = CLEAR;
    }
    let image = Image::from_fn(width, height, |x, y| colours[usize::from(indexed.index_at(x, y))])?;
    Terrain::from_image(&image, Rule::Alpha)
}

/// `start` is the file's first bytes, or all of them.
fn recognise(name: &Path, start: &[u8]) -> Result<Format> {
    let is_lev = name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lev"));
    let unsupported = |cause: &str| Err(Error::new(ErrorKind::Unsupported, cause));
    match picture::format_of(start) {
        Some(format) => Ok(format),
        None if start.is_empty() => unsupported("the file is empty"),
        None if start.starts_with(save::WCMAP_SIGNATURE) => Ok(Format::Wcmap),
        None if lxl::SIGNATURES.iter().any(|signature| start.starts_with(signature)) => {
            Ok(Format::OpenLieroX)
        }
        None if is_lev || start.starts_with(liero::SIZED_SIGNATURE) => Ok(Format::Liero),
        None => unsupported(
            "not a map: expected a PNG, BMP, GIF, JPEG or WebP picture, a .lev, .lxl or .wcmap file, or a Hedgewars folder",
        ),
    }
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// The file in `folder` with this name, in any letter case.
fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    folder
        .read_dir()
        .ok()?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| is_named(path, name))
        .max()
}
