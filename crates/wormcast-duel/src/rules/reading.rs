//! From a rules file's text to its values, with whatever it leaves out at its default.

use serde::Deserialize;
use toml::de::{DeTable, Deserializer};

use super::migration::migrate;
use super::mistake::RulesError;
use super::schema::{File, VERSION};
use super::tree::{as_table_mut, lower_words, overlay, table_in};

/// The default rules, as commented TOML.
pub const DEFAULT_TOML: &str = include_str!("default.toml");

/// Returns the values, and any doubts about them.
pub fn read(text: &str) -> Result<(File, Vec<String>), RulesError> {
    let explain = |error: toml::de::Error| RulesError::at(text, error.span(), error.message());
    let mut file = DeTable::parse(text).map_err(explain)?.into_inner();
    let mut merged = DeTable::parse(DEFAULT_TOML).expect("a test reads it");
    let built_in = merged.get_mut().get_mut("weapons").and_then(as_table_mut).expect("it has them");
    lower_words(&mut file);
    let version =
        file.get("version").and_then(|node| node.get_ref().as_integer()?.as_str().parse().ok());
    let is_old = version.is_none_or(|version: i32| version < VERSION);
    if is_old {
        migrate(&mut file, built_in);
    }
    let mut warnings = Vec::new();
    for (key, weapon) in table_in(&file, "weapons").into_iter().flatten() {
        let Some(weapon) = weapon.get_ref().as_table().filter(|own| !own.contains_key("name"))
        else {
            continue;
        };
        let Some(meant) = near_miss(key.get_ref(), built_in) else { continue };
        let message = format!(
            "there is no weapon `{}`: did you mean `{meant}`? To add one, give it a name",
            key.get_ref()
        );
        // An old file may have added a whole weapon with such a key, and must still open.
        if !(is_old && weapon.len() > 1 && weapon.contains_key("shot")) {
            return Err(RulesError::at(text, Some(key.span()), &message));
        }
        warnings.push(format!(
            "`{}` was added as a new weapon: did you mean `{meant}`?",
            key.get_ref().escape_debug()
        ));
    }
    overlay(merged.get_mut(), file);
    Ok((File::deserialize(Deserializer::from(merged)).map_err(explain)?, warnings))
}

/// Returns the built-in weapon that `key` is a slip for: of its key, or of its name.
fn near_miss<'t>(key: &str, built_in: &'t DeTable) -> Option<&'t str> {
    // A number after a weapon's key is how people name a variant of it.
    if built_in.contains_key(key) || key.ends_with(|letter: char| letter.is_ascii_digit()) {
        return None;
    }
    let bare =
        |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let key = bare(key);
    let is_near = |known: &str| {
        let known = bare(known);
        let slips = known.len() / 5;
        known.len().abs_diff(key.len()) <= slips && strsim::osa_distance(&known, &key) <= slips
    };
    let found = built_in.iter().find(|(known, weapon)| {
        let name = weapon.get_ref().get("name").and_then(|name| name.get_ref().as_str());
        is_near(known.get_ref()) || name.is_some_and(is_near)
    });
    found.map(|(known, _)| &**known.get_ref())
}
