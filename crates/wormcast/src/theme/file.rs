//! Reading a theme from a folder: `theme.toml`, and the pictures that it names.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::path::{Component, Path};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::description::{Place, Scatter, Skin, Theme, check_scattered, check_strip};
use crate::error::{Error, ErrorKind, Result};
use crate::material::table::MaterialTable;
use crate::material::{Look, Material};
use crate::picture::image::{Colour, Image};

const FILE_NAME: &str = "theme.toml";
const MAX_TEXT_BYTES: u64 = 1 << 16;

/// The pictures of one theme have at most this many pixels together.
const MAX_PIXELS: u64 = 1 << 26;

type Value<'a> = Spanned<DeValue<'a>>;

impl Theme {
    /// Reads the theme in a folder, from its `theme.toml` and the pictures that it names. `path` may
    /// also be the TOML file itself. An error names the file and the line.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
        let mut text = Vec::new();
        std::fs::File::open(&file)
            .and_then(|opened| opened.take(MAX_TEXT_BYTES + 1).read_to_end(&mut text))
            .map_err(|error| {
                Error::new(ErrorKind::Io, format!("cannot be read: {error}")).in_file(&file)
            })?;
        parse(&text, &|name| Image::open(file.with_file_name(name)))
            .map_err(|error| error.in_file(&file))
    }

    /// Like [`open`](Self::open), from the names and the bytes of a folder's files.
    pub fn from_files(files: &[(&str, &[u8])]) -> Result<Self> {
        let find = |name: &str| {
            let found = files.iter().find(|file| Path::new(file.0).ends_with(name));
            found
                .map(|file| file.1)
                .ok_or_else(|| Error::new(ErrorKind::Io, "it is not among the files").in_file(name))
        };
        let picture =
            |name: &str| Image::from_bytes(find(name)?).map_err(|error| error.in_file(name));
        parse(find(FILE_NAME)?, &picture).map_err(|error| error.in_file(FILE_NAME))
    }

    /// Returns the names of the pictures that the bytes of a `theme.toml` ask for. An asset system that
    /// cannot list a folder fetches those for [`from_files`](Self::from_files).
    pub fn pictures_named_in(toml: &[u8]) -> Result<Vec<String>> {
        let names = RefCell::new(Vec::new());
        let note = |name: &str| {
            names.borrow_mut().push(name.to_owned());
            Ok(Image::blank())
        };
        parse(toml, &note).map_err(|error| error.in_file(FILE_NAME))?;
        Ok(names.into_inner())
    }
}

fn parse(bytes: &[u8], open_picture: &dyn Fn(&str) -> Result<Image>) -> Result<Theme> {
    if bytes.len() as u64 > MAX_TEXT_BYTES {
        return Err(Error::new(
            ErrorKind::TooLarge,
            format!("too large: the limit is {MAX_TEXT_BYTES} bytes"),
        ));
    }
    let text = std::str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text =
        text.ok_or_else(|| Error::new(ErrorKind::Invalid, "not UTF-8 text: save it as UTF-8"))?;
    let mut reader = Reader { text, open_picture, pictures: BTreeMap::new() };
    let root = DeTable::parse(text)
        .map_err(|error| reader.mistake(error.span().unwrap_or(0..0), error.message()))?;
    let theme = reader.theme(root.get_ref())?;
    theme.check().map(|()| theme)
}

struct Reader<'a> {
    text: &'a str,
    open_picture: &'a dyn Fn(&str) -> Result<Image>,
    pictures: BTreeMap<String, Image>,
}

impl Reader<'_> {
    fn mistake(&self, span: Range<usize>, cause: impl std::fmt::Display) -> Error {
        self.at(span, Error::new(ErrorKind::Invalid, cause))
    }

    fn at(&self, span: Range<usize>, error: Error) -> Error {
        let line = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
        Error::new(error.kind(), format!("line {line}: {error}"))
    }

    fn unknown<T>(&self, key: &Spanned<impl AsRef<str>>, known: &str) -> Result<T> {
        Err(self.mistake(
            key.span(),
            format!("{:?} is not known here; choose from {known}", key.get_ref().as_ref()),
        ))
    }

    fn table<'v>(&self, value: &'v Value) -> Result<&'v DeTable<'v>> {
        value
            .get_ref()
            .as_table()
            .ok_or_else(|| self.mistake(value.span(), "a table is needed here"))
    }

    fn string<'v>(&self, value: &'v Value) -> Result<Spanned<&'v str>> {
        let text = value
            .get_ref()
            .as_str()
            .ok_or_else(|| self.mistake(value.span(), "text in quotes is needed here"))?;
        Ok(Spanned::new(value.span(), text))
    }

    fn theme(&mut self, root: &DeTable) -> Result<Theme> {
        let base = root.get("base").map(|value| {
            Theme::built_in(self.string(value)?.get_ref())
                .map_err(|error| self.at(value.span(), error))
        });
        let mut theme = base.transpose()?.unwrap_or_default();
        for (key, value) in root {
            match key.get_ref().as_ref() {
                "base" => {}
                "wall" => theme.wall = Some(self.look(value)?),
                "edges" => self.edges(value, &mut theme)?,
                "materials" => {
                    for (name, value) in self.table(value)? {
                        let material = self.material(name)?;
                        let base =
                            theme.skins.extract_if(.., |skin| skin.material == material).last();
                        theme.skins.push(self.skin(value, base.unwrap_or(Skin::new(material)))?);
                    }
                }
                "scatter" => {
                    let list = value.get_ref().as_array();
                    let list = list
                        .ok_or_else(|| self.mistake(value.span(), "write each as [[scatter]]"))?;
                    theme.scatter =
                        list.iter().map(|value| self.scatter(value)).collect::<Result<_>>()?;
                }
                _ => return self.unknown(key, "base, wall, edges, materials, scatter"),
            }
        }
        Ok(theme)
    }

    fn edges(&self, value: &Value, Theme { edges, .. }: &mut Theme) -> Result<()> {
        for (key, value) in self.table(value)? {
            let colour = match key.get_ref().as_ref() {
                "outline" => &mut edges.outline,
                "highlight" => &mut edges.highlight,
                "shade" => &mut edges.shade,
                "shadow" => &mut edges.shadow,
                "surface" => &mut edges.surface,
                "depth" => &mut edges.depth,
                "glow" => &mut edges.glow,
                _ => {
                    return self
                        .unknown(key, "outline, highlight, shade, shadow, surface, depth, glow");
                }
            };
            *colour = self.colour(value)?;
        }
        Ok(())
    }

    fn skin(&mut self, value: &Value, mut skin: Skin) -> Result<Skin> {
        for (key, value) in self.table(value)? {
            match key.get_ref().as_ref() {
                "look" => skin.look = Some(self.look(value)?),
                "floor" => skin.floor = Some(self.picture(value, check_strip)?),
                "ceiling" => skin.ceiling = Some(self.picture(value, check_strip)?),
                _ => return self.unknown(key, "look, floor, ceiling"),
            }
        }
        Ok(skin)
    }

    fn scatter(&mut self, table: &Value) -> Result<Scatter> {
        let mut scatter = Scatter::default();
        for (key, value) in self.table(table)? {
            match key.get_ref().as_ref() {
                "image" => scatter.image = self.picture(value, check_scattered)?,
                "material" => scatter.material = self.material(&self.string(value)?)?,
                "place" => {
                    let name = self.string(value)?;
                    scatter.place = match *name.get_ref() {
                        "floor" => Place::Floor,
                        "ceiling" => Place::Ceiling,
                        "inside" => Place::Inside,
                        _ => return self.unknown(&name, "floor, ceiling, inside"),
                    }
                }
                "spacing" => {
                    let number = value.get_ref().as_integer();
                    let number = number.and_then(|number| {
                        u32::from_str_radix(number.as_str(), number.radix()).ok()
                    });
                    let cause = || {
                        self.mistake(
                            value.span(),
                            "a whole number of pixels, from 4 up, is needed here",
                        )
                    };
                    scatter.spacing = number.filter(|&number| number >= 4).ok_or_else(cause)?;
                }
                _ => return self.unknown(key, "image, place, material, spacing"),
            }
        }
        match self.table(table)?.contains_key("image") {
            true => Ok(scatter),
            false => Err(self.mistake(table.span(), "this scatter has no `image`")),
        }
    }

    fn material(&self, name: &Spanned<impl AsRef<str>>) -> Result<Material> {
        let own = name.get_ref().as_ref();
        let name_of = |material| MaterialTable::built_in().spec(material).name.replace(' ', "_");
        let built_in =
            || Material::all().take_while(|&material| Some(material) != Material::custom(0));
        let custom = || Material::custom(own.strip_prefix("custom_")?.parse().ok()?);
        built_in().find(|&material| name_of(material) == own).or_else(custom).map_or_else(
            || {
                self.unknown(
                    name,
                    &(built_in().map(name_of).collect::<Vec<_>>().join(", ")
                        + ", custom_0 to custom_47"),
                )
            },
            Ok,
        )
    }

    fn colour(&self, value: &Value) -> Result<Colour> {
        let digits = self.string(value)?.into_inner().strip_prefix('#');
        let digits = digits.filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok((rgb << 8 | 255).to_be_bytes()),
            Some((8, Ok(rgba))) => Ok(rgba.to_be_bytes()),
            _ => Err(self.mistake(value.span(), "a colour is \"#rrggbb\" or \"#rrggbbaa\"")),
        }
    }

    fn look(&mut self, value: &Value) -> Result<Look> {
        match self.string(value)?.get_ref().starts_with('#') {
            true => self.colour(value).map(Look::Colour),
            false => self.picture(value, |_| Ok(())).map(Look::Texture),
        }
    }

    fn picture(&mut self, value: &Value, check: fn(&Image) -> Result<()>) -> Result<Image> {
        let name = self.string(value)?.into_inner();
        // A theme from a stranger must not read other files.
        if name.is_empty()
            || !Path::new(name)
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(self.mistake(
                value.span(),
                format!("{name:?} is not the name of a file in the theme's folder"),
            ));
        }
        let image = self.pictures.get(name).cloned().map_or_else(|| (self.open_picture)(name), Ok);
        let image = image
            .and_then(|image| check(&image).map(|()| image))
            .map_err(|error| self.at(value.span(), error))?;
        self.pictures.insert(name.to_owned(), image.clone());
        if self.pictures.values().map(|image| image.bounds().pixel_count()).sum::<u64>()
            > MAX_PIXELS
        {
            let cause =
                format!("too large: a theme's pictures have at most {MAX_PIXELS} pixels in all");
            return Err(self.at(value.span(), Error::new(ErrorKind::TooLarge, cause)));
        }
        Ok(image)
    }
}
