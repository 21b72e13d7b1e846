//! Decodes the files that make one map, within the memory limit.

use std::path::Path;

use super::contents::{Contents, Gathered, Picture};
use super::decode::decode_picture;
use super::file::File;
use super::indexed::Indexed;
use super::loaded::Format;
use super::loader::Loader;
use super::pairing::{self, Parts};
use super::recognise::{map_format, picture_format};
use super::survey::{is_common, is_grey};
use super::warning::Warning;
use super::{gusanos, hedgewars, liero, lxl, worms};
use crate::error::{Error, ErrorKind, Result};
use crate::generate::rule::Rule;
use crate::geometry::Sides;
use crate::limits::{MAX_SIDE, MEMORY_LIMIT, PICTURE_MEMORY_LIMIT, check_image_size};
use crate::picture::image::{Colour, Image};
use crate::save::Budget;
use crate::terrain::Terrain;

pub struct Gatherer<'a> {
    options: &'a Loader,
    pub budget: Budget,
}

impl<'a> Gatherer<'a> {
    pub fn new(options: &'a Loader) -> Result<Self> {
        let budget = Budget::new(options.memory_limit.unwrap_or(PICTURE_MEMORY_LIMIT));
        budget.spend(options.mask.as_ref().map_or(0, |mask| mask.rgba().len() as u64))?;
        Ok(Self { options, budget })
    }

    pub fn pixels(&mut self, image: Image) -> Result<Gathered> {
        self.budget.spend(image.rgba().len() as u64)?;
        let picture = Picture::exact(image);
        let contents = match self.options.mask.clone() {
            Some(mask) => masked(picture, mask, Sides::NONE)?,
            None => Contents::Picture(picture),
        };
        Ok(Gathered::new(contents, Format::Pixels))
    }

    /// A file or a folder on disk.
    pub fn path(&mut self, path: &Path) -> Result<Gathered> {
        let gathered = if path.is_dir() {
            File::all_in(path).and_then(|files| self.several(&files))
        } else {
            let parent = path.parent().filter(|parent| *parent != Path::new(""));
            // A file can be read even if its folder cannot be listed.
            let beside = File::all_in(parent.unwrap_or(Path::new("."))).unwrap_or_default();
            self.one_among(&File::on_disk(path), if path.is_file() { &beside } else { &[] })
        };
        named(gathered, path)
    }

    pub fn one(&mut self, file: &File) -> Result<Gathered> {
        self.with_mask(file, self.options.mask.clone())
    }

    /// `folder` is all the files in the folder of `file`, itself included.
    pub fn one_among(&mut self, file: &File, folder: &[File]) -> Result<Gathered> {
        let is_unguided = self.options.named_rule().is_none() && self.options.mask.is_none();
        match pairing::whole_of(file, folder) {
            Some(parts @ Parts::Hedgewars { has_config: true, .. }) => return self.parts(parts),
            Some(Parts::Hedgewars { picture: Some(picture), mask: Some(mask), .. })
                if is_unguided && file.name() == picture.name() =>
            {
                if let Some(mask) = self.image(mask).ok().filter(hedgewars::is_mask) {
                    return self.with_mask(picture, Some(mask));
                }
            }
            Some(Parts::Gusanos { materials, art, background, .. }) => {
                if let Some(materials) = self.indexed(materials)? {
                    return self.gusanos(&materials, art, background);
                }
            }
            _ => {}
        }
        let gathered = self.one(file)?;
        let is_mask_unused = is_unguided
            && !matches!(gathered.contents, Contents::Level(_))
            && folder.iter().any(|other| pairing::is_mask_of(other, file));
        Ok(gathered.warning_if(is_mask_unused, Warning::MaskUnused))
    }

    pub fn several(&mut self, files: &[File]) -> Result<Gathered> {
        self.parts(pairing::choose(files)?)
    }

    fn parts(&mut self, parts: Parts) -> Result<Gathered> {
        match parts {
            Parts::One(file) => self.one(file),
            Parts::Masked { map, .. } if self.options.mask.is_some() => self.one(map),
            Parts::Masked { map, mask } => {
                let gathered = self.with_mask(map, Some(self.image(mask)?))?;
                Ok(gathered.because(format!("{} is the mask, by its name", mask.name())))
            }
            Parts::Either(files) => self.either(files),
            Parts::Gusanos { materials, art, background } => match self.indexed(materials)? {
                Some(materials) => self.gusanos(&materials, art, background),
                None => self.parts(Parts::Masked { map: art, mask: materials }),
            },
            Parts::Hedgewars { picture, mask, has_config } => {
                self.under_hedgewars_names(picture, mask, has_config)
            }
        }
    }

    /// Anybody may call their files `map.png` and `mask.png`, so only `map.cfg` proves the game.
    fn under_hedgewars_names(
        &mut self,
        picture: Option<&File>,
        mask: Option<&File>,
        has_config: bool,
    ) -> Result<Gathered> {
        let hedgewars =
            |picture, mask| Gathered::new(Contents::Hedgewars { picture, mask }, Format::Hedgewars);
        let mask = match &self.options.mask {
            Some(given) => Some(given.clone()),
            None => mask.map(|file| self.image(file)).transpose()?,
        };
        if has_config && self.options.mask.is_none() {
            let picture = picture.map(|file| self.image(file)).transpose()?;
            return Ok(hedgewars(picture, mask).because("map.cfg marks a Hedgewars folder"));
        }
        let Some(picture) = picture else {
            let mask = mask.ok_or_else(hedgewars::no_pictures)?;
            let contents = Contents::Masked { art: None, mask, walls: Sides::NONE };
            return Ok(Gathered::new(contents, Format::Png));
        };
        let gathered = self.with_mask(picture, mask)?;
        Ok(match gathered.contents {
            Contents::Picture(Picture { image, .. })
                if self.options.named_rule().is_none()
                    && is_common(&image, |colour| colour[3] == 0) =>
            {
                hedgewars(Some(image), None)
                    .because("a folder with a transparent map.png is a Hedgewars map")
            }
            _ => gathered,
        })
    }

    /// Tells a picture from its mask by what they show.
    fn either(&mut self, files: [&File; 2]) -> Result<Gathered> {
        let [a, b] = files;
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
        let [first, second] = [self.picture(a)?, self.picture(b)?];
        let is_mask = |image| is_grey(image) || hedgewars::is_mask(image);
        let (art, mask, map) = match [is_mask(&first.image), is_mask(&second.image)] {
            [false, true] => (first, second, 0),
            [true, false] => (second, first, 1),
            _ => return Err(unclear()),
        };
        let reason = format!("{} is the mask, by its colours", files[1 - map].name());
        Ok(Gathered::new(masked(art, mask.image, Sides::NONE)?, formats[map]).because(reason))
    }

    fn with_mask(&mut self, file: &File, mask: Option<Image>) -> Result<Gathered> {
        let (bytes, format) = file.load(&self.budget, |start| map_format(&file.path, start))?;
        named(self.decode(&bytes, format, file, mask), &file.path)
    }

    fn decode(
        &mut self,
        bytes: &[u8],
        format: Format,
        file: &File,
        mask: Option<Image>,
    ) -> Result<Gathered> {
        let contents = match (format, mask) {
            (Format::Liero, mask) => {
                let terrain = liero::read(bytes, &self.budget)?;
                let is_unlikely = liero::is_unlikely_level(bytes, &terrain);
                let gathered = Gathered::new(self.level(terrain, mask)?, format);
                return Ok(gathered.warning_if(is_unlikely, Warning::UnlikeLevel));
            }
            (Format::OpenLieroX, mask) => self.level(lxl::read(bytes, &self.budget)?, mask)?,
            (Format::Wcmap, mask) => {
                let limit = self.options.memory_limit.unwrap_or(MEMORY_LIMIT);
                self.budget = self.budget.with_limit(limit);
                self.level(Terrain::read_wcmap(bytes, &self.budget)?, mask)?
            }
            (_, Some(mask)) => {
                let art = decode_picture(bytes, MAX_SIDE, &self.budget)?;
                // Only under this name may a Hedgewars mask have another size.
                if file.name() == hedgewars::PICTURE && hedgewars::is_mask(&mask) {
                    Contents::Hedgewars { picture: Some(art.image), mask: Some(mask) }
                } else {
                    masked(art, mask, Sides::NONE)?
                }
            }
            (_, None) => self.lone_picture(bytes, format)?,
        };
        Ok(Gathered::new(contents, format))
    }

    /// Keeps the palette indices if a plan could use them.
    fn lone_picture(&self, bytes: &[u8], format: Format) -> Result<Contents> {
        let is_saved_by_worms = format == Format::Png && worms::has_own_chunk(bytes);
        let is_wanted = |palette: &[Colour]| match self.options.named_rule() {
            Some(rule) => matches!(rule, Rule::Liero | Rule::Worms),
            None => is_saved_by_worms || liero::is_palette(palette),
        };
        Ok(match Indexed::decode(bytes, format, is_wanted, &self.budget)? {
            Some(indexed) => {
                self.budget.spend(indexed.bounds().pixel_count() * size_of::<Colour>() as u64)?;
                Contents::Indexed { indexed, is_saved_by_worms }
            }
            None => Contents::Picture(decode_picture(bytes, MAX_SIDE, &self.budget)?),
        })
    }

    fn gusanos(
        &self,
        materials: &Indexed,
        art: &File,
        background: Option<&File>,
    ) -> Result<Gathered> {
        let art = self.image(art)?;
        let background = background.map(|file| self.image(file)).transpose()?;
        let terrain = gusanos::build(materials, &art, background.as_ref(), &self.budget)?;
        // If its own material.png is given as the mask, that has lost the indices that count.
        let mask = self.options.mask.clone().filter(|mask| !materials.is_shown_by(mask));
        let scale = gusanos::scale(&art, materials.bounds());
        let gathered = Gathered::new(self.level(terrain, mask)?, Format::Gusanos)
            .because("the pictures named level and material make a Gusanos level")
            .warning_if(scale.is_none(), Warning::ArtMisfit);
        Ok(match scale {
            Some(2) => {
                gathered.because("the art is twice the size of the materials, and is halved")
            }
            _ => gathered,
        })
    }

    /// With a mask, a level gives only its looks and its walls.
    fn level(&self, terrain: Terrain, mask: Option<Image>) -> Result<Contents> {
        let Some(mask) = mask else { return Ok(Contents::Level(terrain.into())) };
        mask.check_fits(terrain.bounds(), "the mask")?;
        check_image_size(terrain.width(), terrain.height())?;
        self.budget.spend(mask.rgba().len() as u64)?;
        let mut rgba = Vec::new();
        terrain.write_rgba(terrain.bounds(), &mut rgba);
        let art = Image::new(mask.width(), mask.height(), rgba)?;
        masked(Picture::exact(art), mask, terrain.walls())
    }

    fn picture(&self, file: &File) -> Result<Picture> {
        file.picture(MAX_SIDE, &self.budget)
    }

    fn image(&self, file: &File) -> Result<Image> {
        Ok(self.picture(file)?.image)
    }

    fn indexed(&self, file: &File) -> Result<Option<Indexed>> {
        let (bytes, format) = file.load(&self.budget, picture_format)?;
        Indexed::decode(&bytes, format, |_| true, &self.budget)
            .map_err(|error| error.in_file(&file.path))
    }
}

fn masked(art: Picture, mask: Image, walls: Sides) -> Result<Contents> {
    mask.check_fits(art.image.bounds(), "the mask")?;
    Ok(Contents::Masked { art: Some(art), mask, walls })
}

/// Makes errors name `path`, now and later, unless they already name a file.
fn named(gathered: Result<Gathered>, path: &Path) -> Result<Gathered> {
    let mut gathered = gathered.map_err(|error| error.in_file(path))?;
    gathered.path.get_or_insert_with(|| path.to_owned());
    Ok(gathered)
}
