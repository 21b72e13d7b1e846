//! The built-in themes. Each is drawn by code when it is first asked for.

mod places;
mod plants;
mod relics;
mod sketch;
mod strips;
mod textures;

use std::sync::OnceLock;

use super::description::Theme;
use crate::error::{Error, ErrorKind, Result};

type Recipe = (&'static str, fn() -> Theme);

const RECIPES: [Recipe; 6] = [
    ("meadow", places::meadow),
    ("desert", places::desert),
    ("tundra", places::tundra),
    ("volcano", places::volcano),
    ("grotto", places::grotto),
    ("foundry", places::foundry),
];

impl Theme {
    /// Iterates over the names of the built-in themes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        RECIPES.into_iter().map(|recipe| recipe.0)
    }

    /// Returns the built-in theme with this name: `meadow`, `desert`, `tundra`, `volcano`, `grotto` or
    /// `foundry`. Fails for any other name.
    pub fn built_in(name: &str) -> Result<Self> {
        static DRAWN: [OnceLock<Theme>; RECIPES.len()] = [const { OnceLock::new() }; _];
        let Some(index) = Self::names().position(|own| own == name) else {
            let known = Self::names().collect::<Vec<_>>().join(", ");
            return Err(Error::new(
                ErrorKind::Invalid,
                format!("there is no theme {name:?}; choose from {known}"),
            ));
        };
        Ok(DRAWN[index].get_or_init(RECIPES[index].1).clone())
    }
}
