//! One read: from files to a terrain, by a loader's options and within its memory limit.

use super::file::File;
use super::indexed::Indexed;
use super::loaded::{Format, Loaded, Warning};
use super::loader::Loader;
use super::pairing::{self, Parts};
use super::recognise::{map_format, picture_format};
use super::{doubts, gusanos, hedgewars, liero, lxl, picture, worms};
use crate::error::{Error, ErrorKind, Result};
use crate::generate::rule::{Rule, by_alpha, by_key, by_luma};
use crate::geometry::Rect;
use crate::limits::{MAX_SIDE, MEMORY_LIMIT, PICTURE_MEMORY_LIMIT, check_image_size};
use crate::material::Material;
use crate::picture::image::{CLEAR, Colour, Image, MAGENTA};
use crate::save::Budget;
use crate::terrain::Terrain;

/// Bytes for each pixel: of a picture, and at worst of the materials and marks made from one.
const RGBA: u64 = 4;
const DRESSED: u64 = 1;

/// How far a JPEG's flat colours stray, in each channel.
const JPEG_TOLERANCE: u8 = 24;

/// Gusanos art may be smaller or larger than its materials by this many pixels without a word.
const SIZE_SLACK: u32 = 2;

pub struct Reading<'a> {
    options: &'a Loader,
    budget: Budget,
}

fn loaded(terrain: Terrain, format: Format, rule: Option<Rule>) -> Loaded {
    Loaded { terrain, format, rule, warnings: Vec::new() }
}

impl Loaded {
    fn warning(mut self, warnings: impl IntoIterator<Item = Warning>) -> Self {
        self.warnings.extend(warnings);
        self
    }
}

impl<'a> Reading<'a> {
    pub fn new(options: &'a Loader) -> Result<Self> {
        let budget = Budget::new(options.memory_limit.unwrap_or(PICTURE_MEMORY_LIMIT));
        budget.spend(options.mask.as_ref().map_or(0, |mask| mask.rgba().len() as u64))?;
        Ok(Self { options, budget })
    }

    fn spend(&self, area: Rect, bytes_a_pixel: u64) -> Result<()> {
        self.budget.spend(area.pixel_count() * bytes_a_pixel)
    }

    fn image(&self, file: &File) -> Result<Image> {
        file.image(MAX_SIDE, &self.budget)
    }

    pub fn one(&self, file: &File) -> Result<Loaded> {
        self.with_mask(file, self.options.mask.as_ref())
    }

    /// Reads `file`, which lies in a folder with the files `beside`, itself among them.
    pub fn one_among(&self, file: &File, beside: &[File]) -> Result<Loaded> {
        let Loader { rule, mask, air, .. } = self.options;
        let is_unguided = rule.is_none() && mask.is_none() && air.is_none();
        match pairing::whole_of(file, beside) {
            Some(parts @ Parts::Hedgewars { is_declared: true, .. }) => return self.parts(parts),
            Some(Parts::Hedgewars { picture: Some(picture), mask: Some(mask), .. })
                if is_unguided && file.name() == picture.name() =>
            {
                if let Some(mask) = self.image(mask).ok().filter(hedgewars::is_mask) {
                    return self.hedgewars(Some(self.image(picture)?), Some(&mask));
                }
            }
            Some(Parts::Gusanos { materials, art, background }) => {
                if let Some(materials) = self.indexed(materials)? {
                    return self.gusanos(&materials, art, background);
                }
            }
            _ => {}
        }
        let loaded = self.one(file)?;
        let is_missed = is_unguided
            && loaded.rule.is_some()
            && beside.iter().any(|other| pairing::is_mask_of(other, file));
        Ok(loaded.warning(is_missed.then_some(Warning::MaskUnused)))
    }

    pub fn pixels(&self, image: Image) -> Result<Loaded> {
        self.spend(image.bounds(), RGBA)?;
        match &self.options.mask {
            Some(mask) => self.masked(Some(image), mask, Format::Pixels),
            None => self.by_colours(image, Format::Pixels),
        }
    }

    pub fn several(&self, files: &[File]) -> Result<Loaded> {
        self.parts(pairing::choose(files)?)
    }

    fn parts(&self, parts: Parts) -> Result<Loaded> {
        let mask_from = |file: &File| match &self.options.mask {
            Some(given) => Ok(given.clone()),
            None => self.image(file),
        };
        match parts {
            Parts::One(file) => self.one(file),
            Parts::Masked { map, mask } => self.with_mask(map, Some(&mask_from(mask)?)),
            Parts::Either(files) => self.either(files),
            Parts::Gusanos { materials, art, background } => match self.indexed(materials)? {
                Some(materials) => self.gusanos(&materials, art, background),
                None => self.parts(Parts::Masked { map: art, mask: materials }),
            },
            Parts::Hedgewars { picture, mask, is_declared } => {
                let given = self.options.mask.as_ref();
                let mask = mask.map(mask_from).transpose()?.or(given.cloned());
                let is_hedgewars = (is_declared && given.is_none())
                    || mask.as_ref().is_none_or(hedgewars::is_mask);
                match (picture, mask) {
                    (Some(picture), Some(mask)) if !is_hedgewars => {
                        self.with_mask(picture, Some(&mask))
                    }
                    (None, Some(mask)) if !is_hedgewars => self.masked(None, &mask, Format::Png),
                    (picture, mask) => self.hedgewars(
                        picture.map(|file| self.image(file)).transpose()?,
                        mask.as_ref(),
                    ),
                }
            }
        }
    }

    /// Tells a picture from its mask by what they show.
    fn either(&self, [a, b]: [&File; 2]) -> Result<Loaded> {
        let unclear = || {
            let cause = format!(
                "cannot tell which of {} and {} is a mask: choose one map, or put \"mask\" in the mask's name",
                a.name(),
                b.name()
            );
            Error::new(ErrorKind::Invalid, cause)
        };
        let formats = [a.format()?, b.format()?];
        if formats.iter().any(|format| !format.is_picture()) {
            return Err(unclear());
        }
        let images = [self.image(a)?, self.image(b)?];
        let map = match images
            .each_ref()
            .map(|image| doubts::is_grey(image) || hedgewars::is_mask(image))
        {
            [false, true] => 0,
            [true, false] => 1,
            _ => return Err(unclear()),
        };
        self.masked(Some(images[map].clone()), &images[1 - map], formats[map])
    }

    fn with_mask(&self, file: &File, mask: Option<&Image>) -> Result<Loaded> {
        let budget = &self.budget;
        let read = |bytes: &[u8], format: Format| match format {
            Format::Liero => {
                let terrain = liero::read(bytes, budget)?;
                let is_signed = bytes.starts_with(liero::SIZED_SIGNATURE);
                let doubt = doubts::about_plain_level(bytes, &terrain).filter(|_| !is_signed);
                Ok(self.level(terrain, format, mask)?.warning(doubt))
            }
            Format::OpenLieroX => self.level(lxl::read(bytes, budget)?, format, mask),
            Format::Wcmap => {
                let budget = budget.with_limit(self.options.memory_limit.unwrap_or(MEMORY_LIMIT));
                let terrain = Terrain::read_wcmap(bytes, &budget)?;
                Reading { budget, ..*self }.level(terrain, format, mask)
            }
            _ => match mask {
                Some(mask) if file.name() == hedgewars::PICTURE && hedgewars::is_mask(mask) => {
                    self.hedgewars(Some(picture::decode(bytes, MAX_SIDE, budget)?), Some(mask))
                }
                Some(mask) => {
                    self.masked(Some(picture::decode(bytes, MAX_SIDE, budget)?), mask, format)
                }
                None => self.picture(bytes, format),
            },
        };
        file.parse(budget, |start| map_format(&file.path, start), read)
    }

    fn indexed(&self, file: &File) -> Result<Option<Indexed>> {
        let decode = |bytes: &[u8], format| Indexed::decode(bytes, format, &self.budget);
        file.parse(&self.budget, picture_format, decode)
    }

    fn gusanos(
        &self,
        materials: &Indexed,
        art: &File,
        background: Option<&File>,
    ) -> Result<Loaded> {
        let art = self.image(art)?;
        let background = background.map(|file| self.image(file)).transpose()?;
        let map = Rect::new(0, 0, materials.width, materials.height);
        self.spend(map, DRESSED + RGBA * (1 + u64::from(background.is_some())))?;
        let misfit = art.width().abs_diff(map.width).max(art.height().abs_diff(map.height));
        // Its own materials, when handed over as the mask, have lost the indices that count.
        let mask = self.options.mask.as_ref().filter(|mask| !materials.is_shown_by(mask));
        let level =
            self.level(gusanos::build(materials, &art, background)?, Format::Gusanos, mask)?;
        Ok(level.warning((misfit > SIZE_SLACK).then_some(Warning::ArtMisfit)))
    }

    fn hedgewars(&self, picture: Option<Image>, mask: Option<&Image>) -> Result<Loaded> {
        match (&picture, mask) {
            (Some(picture), _) => self.spend(picture.bounds(), DRESSED)?,
            (None, mask) => self.spend(mask.map(Image::bounds).unwrap_or_default(), 1)?,
        }
        self.level(hedgewars::build(picture.as_ref(), mask)?, Format::Hedgewars, None)
    }

    /// Finishes a map whose file gave its materials, unless a mask overrides them.
    fn level(&self, terrain: Terrain, format: Format, mask: Option<&Image>) -> Result<Loaded> {
        let Some(mask) = mask else {
            let is_unused = self.options.rule.is_some() || self.options.air.is_some();
            return Ok(
                loaded(terrain, format, None).warning(is_unused.then_some(Warning::RuleUnused))
            );
        };
        mask.check_fits(terrain.bounds(), "the mask")?;
        check_image_size(terrain.width(), terrain.height())?;
        self.spend(terrain.bounds(), RGBA)?;
        let mut rgba = Vec::new();
        terrain.write_rgba(terrain.bounds(), &mut rgba);
        let mut masked =
            self.masked(Some(Image::new(mask.width(), mask.height(), rgba)?), mask, format)?;
        masked.terrain.set_walls(terrain.walls());
        Ok(masked)
    }

    /// Materials from `mask`, and looks from `art`.
    fn masked(&self, art: Option<Image>, mask: &Image, format: Format) -> Result<Loaded> {
        if let Some(art) = &art {
            mask.check_fits(art.bounds(), "the mask")?;
        }
        let air = self.options.air;
        if air.is_none() && hedgewars::is_mask(mask) {
            return self.hedgewars(art, Some(mask));
        }
        self.spend(mask.bounds(), DRESSED)?;
        let material = |colour| air.map_or_else(|| by_luma(colour), |air| by_key(colour, air, 0));
        let mut terrain =
            Terrain::from_fn(mask.width(), mask.height(), |x, y| material(mask.colour_at([x, y])))?;
        if let Some(art) = art {
            terrain.dress(&self.without_magenta_sky(art)?);
        }
        let (rule, doubt) = match air {
            Some(_) => (Rule::Key, doubts::about_key(&terrain)),
            None => (Rule::Collision, doubts::about_mask(mask, &terrain)),
        };
        let unused = self.options.rule.map(|_| Warning::RuleUnused);
        Ok(loaded(terrain, format, Some(rule)).warning(unused).warning(doubt))
    }

    fn without_magenta_sky(&self, art: Image) -> Result<Image> {
        if !doubts::has_magenta_sky(&art) {
            return Ok(art);
        }
        self.spend(art.bounds(), RGBA)?;
        Ok(art.recoloured(|colour| if colour == MAGENTA { CLEAR } else { colour }))
    }

    fn picture(&self, bytes: &[u8], format: Format) -> Result<Loaded> {
        let marked = (format == Format::Png && worms::is_marked(bytes)).then_some(Rule::Worms);
        if let Some(rule @ (Rule::Liero | Rule::Worms)) = self.chosen_rule().or(marked)
            && let Some(indexed) = Indexed::decode(bytes, format, &self.budget)?
        {
            let Indexed { width, height, .. } = indexed;
            self.spend(Rect::new(0, 0, width, height), RGBA + DRESSED)?;
            let index = |x, y| indexed.index_at(x, y);
            let terrain = match rule {
                Rule::Liero => {
                    liero::from_indices(width, height, &liero::default_palette(), index)?
                }
                _ => worms::build(&indexed)?,
            };
            return Ok(loaded(terrain, format, Some(rule)));
        }
        self.by_colours(picture::decode(bytes, MAX_SIDE, &self.budget)?, format)
    }

    fn chosen_rule(&self) -> Option<Rule> {
        self.options.air.map(|_| Rule::Key).or(self.options.rule)
    }

    fn by_colours(&self, image: Image, format: Format) -> Result<Loaded> {
        let Loader { rule, air, alpha_threshold, .. } = *self.options;
        let chosen = self.chosen_rule();
        let used = chosen.unwrap_or_else(|| doubts::default_rule(&image, alpha_threshold));
        let cutout = |material: &dyn Fn(Colour) -> Material| {
            self.spend(image.bounds(), 1)?;
            Terrain::from_cutout(&image, material)
        };
        let tolerance = if format == Format::Jpeg { JPEG_TOLERANCE } else { 0 };
        let terrain = match (used, air) {
            (Rule::Alpha, _) => cutout(&|colour| by_alpha(colour, alpha_threshold))?,
            (Rule::Key, air) => {
                cutout(&|colour| by_key(colour, air.unwrap_or([255, 0, 255]), tolerance))?
            }
            _ => {
                self.spend(image.bounds(), DRESSED)?;
                Terrain::from_image(&image, used)?
            }
        };
        let doubts = match chosen {
            None => doubts::about_picture(&image, used, &terrain),
            Some(Rule::Key) => doubts::about_key(&terrain).into_iter().collect(),
            Some(_) => Vec::new(),
        };
        let unused = rule.filter(|&rule| rule != used).map(|_| Warning::RuleUnused);
        Ok(loaded(terrain, format, Some(used)).warning(unused).warning(doubts))
    }
}
