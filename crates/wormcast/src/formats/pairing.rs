//! Which of several files make a map, going by their names.

use super::file::File;
use super::recognise::has_ending;
use super::{gusanos, hedgewars};
use crate::error::{Error, ErrorKind, Result};

const MAP_ENDINGS: [&str; 9] = ["png", "bmp", "gif", "jpg", "jpeg", "webp", "lev", "lxl", "wcmap"];

/// A picture for menus, which Hedgewars keeps beside a map.
const PREVIEW: &str = "preview.png";

/// The most files that an error lists.
const MAX_LISTED: usize = 5;

type Part<'a> = &'a File<'a>;

pub enum Parts<'a> {
    Gusanos {
        materials: Part<'a>,
        art: Part<'a>,
        background: Option<Part<'a>>,
    },
    /// Files with the names that Hedgewars uses.
    Hedgewars {
        picture: Option<Part<'a>>,
        mask: Option<Part<'a>>,
        has_config: bool,
    },
    Masked {
        map: Part<'a>,
        mask: Part<'a>,
    },
    /// A map and its mask, whose names do not say which is which.
    Either([Part<'a>; 2]),
    One(Part<'a>),
}

pub fn choose<'a>(files: &'a [File<'a>]) -> Result<Parts<'a>> {
    if let Some(parts) = gusanos_parts(files) {
        return Ok(parts);
    }
    let is_map = |file: &Part| {
        let is_ignored = file.name().starts_with('.') || file.name() == PREVIEW;
        !is_ignored && (has_ending(&file.path, &MAP_ENDINGS) || file.format().is_ok())
    };
    let maps: Vec<Part> = files.iter().filter(is_map).collect();
    match (hedgewars_parts(files), &maps[..]) {
        (Some(parts @ Parts::Hedgewars { picture: Some(_), mask: Some(_), .. }), _) => Ok(parts),
        (Some(parts @ Parts::Hedgewars { has_config: true, .. }), _) => Ok(parts),
        (_, &[a, b]) => Ok(match mask_words(a).cmp(&mask_words(b)) {
            std::cmp::Ordering::Less => Parts::Masked { map: a, mask: b },
            std::cmp::Ordering::Greater => Parts::Masked { map: b, mask: a },
            std::cmp::Ordering::Equal => Parts::Either([a, b]),
        }),
        (Some(parts), _) => Ok(parts),
        (None, &[one]) => Ok(Parts::One(one)),
        (None, []) => Err(Error::new(
            ErrorKind::Unsupported,
            "not a map's folder: it holds no picture and no level",
        )),
        (None, _) => only_pair(&maps).ok_or_else(|| too_many(&maps)),
    }
}

/// Returns the parts of a Hedgewars or Gusanos folder, if `file` is one of them.
pub fn whole_of<'a>(file: &File, folder: &'a [File<'a>]) -> Option<Parts<'a>> {
    if [hedgewars::PICTURE, hedgewars::MASK].contains(&file.name().as_str()) {
        hedgewars_parts(folder)
    } else if [gusanos::MATERIALS, gusanos::ART].contains(&file.stem().as_str()) {
        gusanos_parts(folder)
    } else {
        None
    }
}

/// The other names that `whole_of` looks for. If the ending of `file` is in capitals, theirs may be too.
pub fn companions(file: &File) -> Vec<String> {
    let mut names = Vec::new();
    if [hedgewars::PICTURE, hedgewars::MASK].contains(&file.name().as_str()) {
        names.extend([hedgewars::PICTURE, hedgewars::MASK, hedgewars::CONFIG].map(String::from));
    } else if [gusanos::MATERIALS, gusanos::ART].contains(&file.stem().as_str()) {
        for stem in [gusanos::MATERIALS, gusanos::ART, gusanos::BACKGROUND] {
            names.extend(["png", "bmp"].map(|ending| format!("{stem}.{ending}")));
        }
    }
    names.retain(|name| *name != file.name());
    if file.path.extension().is_some_and(|ending| ending != ending.to_ascii_lowercase()) {
        let parts = names.iter().filter_map(|name| name.rsplit_once('.'));
        let capitals = parts.map(|(stem, ending)| format!("{stem}.{}", ending.to_uppercase()));
        names.extend(capitals.collect::<Vec<_>>());
    }
    names
}

/// Whether a name is another's with `mask` added, or the two are `map` and `mask`.
pub fn is_mask_of(mask: &File, map: &File) -> bool {
    let letters = |stem: String| stem.replace(['-', '_', '.', ' '], "");
    let own = letters(map.stem());
    let names = [format!("{own}mask"), format!("mask{own}")];
    has_ending(&mask.path, &MAP_ENDINGS)
        && (names.contains(&letters(mask.stem())) || (own == "map" && mask.stem() == "mask"))
}

fn mask_words(file: &File) -> usize {
    file.stem().matches("mask").count()
}

fn only_pair<'a>(maps: &[Part<'a>]) -> Option<Parts<'a>> {
    let masks: Vec<Part> = maps.iter().copied().filter(|file| mask_words(file) > 0).collect();
    let &[mask] = &masks[..] else { return None };
    let map = maps.iter().find(|map| is_mask_of(mask, map))?;
    Some(Parts::Masked { map, mask })
}

fn gusanos_parts<'a>(files: &'a [File<'a>]) -> Option<Parts<'a>> {
    let picture = |stem: &str| {
        // The game tries PNG first.
        let with = |ending| files.iter().find(|file| file.name() == format!("{stem}.{ending}"));
        with("png").or_else(|| with("bmp"))
    };
    Some(Parts::Gusanos {
        materials: picture(gusanos::MATERIALS)?,
        art: picture(gusanos::ART)?,
        background: picture(gusanos::BACKGROUND),
    })
}

fn hedgewars_parts<'a>(files: &'a [File<'a>]) -> Option<Parts<'a>> {
    let named = |name: &str| files.iter().rfind(|file| file.name() == name);
    let picture = named(hedgewars::PICTURE);
    let mask = named(hedgewars::MASK);
    let has_config = named(hedgewars::CONFIG).is_some();
    picture.or(mask).map(|_| Parts::Hedgewars { picture, mask, has_config })
}

fn too_many(maps: &[Part]) -> Error {
    let names: Vec<String> = maps.iter().take(MAX_LISTED).map(|file| file.name()).collect();
    let cause = format!(
        "there are {} maps here, such as {}: choose one, or one and its mask",
        maps.len(),
        names.join(", ")
    );
    Error::new(ErrorKind::Invalid, cause)
}
