//! Rewrites a file of version 1 or 2 in today's form.
//!
//! Those have no `version`. A shot had a key for each figure of each effect, and thirteen of the
//! weapons were under `[specials]`.

use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::tree::{Node, as_table_mut, set, table_in};

const BEFORE_FIRE: &str = include_str!("before_fire.toml");

/// The built-in weapons start with so many that were under `[weapons]`, and so many under `[specials]`.
const OLD_WEAPONS: usize = 17;
const OLD_SPECIALS: usize = 13;

const LISTS: [&str; 2] = ["in_flight", "on_burst"];

/// What an old key sets in its effect.
#[derive(Clone, Copy)]
enum Part {
    /// Whether the effect is there.
    Flag,
    Whole,
    Field(&'static str),
}

/// Each old key, with its list, its effect and its part, in the order in which the effects happened.
const OLD_KEYS: [(&str, &str, &str, Part); 15] = [
    ("blows", "in_flight", "blow", Part::Flag),
    ("pull", "in_flight", "pull", Part::Whole),
    ("shed", "in_flight", "shed", Part::Whole),
    ("steer", "in_flight", "steer", Part::Whole),
    ("seek", "in_flight", "seek", Part::Whole),
    ("crater", "on_burst", "crater", Part::Field("radius")),
    ("scorch", "on_burst", "crater", Part::Field("scorch")),
    ("quake", "on_burst", "quake", Part::Whole),
    ("water", "on_burst", "spill", Part::Field("radius")),
    ("build", "on_burst", "build", Part::Field("radius")),
    ("material", "on_burst", "build", Part::Field("material")),
    ("girder", "on_burst", "girder", Part::Whole),
    ("blast", "on_burst", "blast", Part::Field("radius")),
    ("blast_damage", "on_burst", "blast", Part::Field("damage")),
    ("teleport", "on_burst", "teleport", Part::Flag),
];

/// Rewrites `file`, and sets back any of the `built_in` weapons that it knew otherwise.
pub fn migrate<'a>(file: &mut DeTable<'a>, built_in: &mut DeTable<'a>) {
    // Anything else under these keys stays, to be reported as the mistake that it is.
    if ["weapons", "specials"]
        .iter()
        .any(|&key| file.get(key).is_some_and(|node| !node.get_ref().is_table()))
    {
        return;
    }
    let keys: Vec<_> = built_in.keys().map(|key| key.get_ref().to_string()).collect();
    let before_fire = DeTable::parse(BEFORE_FIRE).expect("a test reads it").into_inner();
    let knows_specials = file.contains_key("specials");
    let mut all = DeTable::new();
    for group in ["weapons", "specials"] {
        let Some(DeValue::Table(weapons)) = file.remove(group).map(Spanned::into_inner) else {
            continue;
        };
        for (mut key, mut node) in weapons {
            let span = node.span();
            let Some(weapon) = as_table_mut(&mut node) else {
                all.insert(key, node);
                continue;
            };
            let place = keys.iter().position(|known| known == key.get_ref());
            let is_own = match (group, place) {
                (_, None) => true,
                ("specials", Some(place)) => {
                    !(OLD_WEAPONS..OLD_WEAPONS + OLD_SPECIALS).contains(&place)
                }
                (_, Some(..OLD_WEAPONS)) => false,
                // This key was free then. But a file that only changes figures means today's weapon.
                _ => (knows_specials || weapon.contains_key("name")) && !has_any(weapon, &LISTS),
            };
            if is_own && (place.is_some() || all.contains_key(&key)) {
                if !weapon.contains_key("name") {
                    set(weapon, "name", Spanned::new(span, DeValue::String(key.get_ref().clone())));
                }
                *key.get_mut() = format!("{group}.{}", key.get_ref()).into();
            }
            let is_old = group == "specials" || has_any(weapon, &OLD_KEYS.map(|old| old.0));
            let earlier = table_in(&before_fire, "weapons").and_then(|weapons| weapons.get(&key));
            if let Some(earlier) = earlier.filter(|_| is_old) {
                built_in.insert(key.clone(), earlier.clone());
            }
            if let Some(shot) = weapon.get_mut("shot").and_then(as_table_mut) {
                migrate_shot(
                    shot,
                    table_in(built_in, key.get_ref()).and_then(|base| table_in(base, "shot")),
                );
            }
            all.insert(key, node);
        }
    }
    set(file, "weapons", Spanned::new(0..0, DeValue::Table(all)));
}

/// Whether a weapon's shot, or any of its splinters, has one of these keys.
fn has_any(weapon: &DeTable, keys: &[&str]) -> bool {
    let mut shots =
        std::iter::successors(table_in(weapon, "shot"), |shot| table_in(shot, "splinters"));
    shots.any(|shot| keys.iter().any(|&key| shot.contains_key(key)))
}

fn migrate_shot<'a>(shot: &mut DeTable<'a>, base: Option<&DeTable<'a>>) {
    // In version 1 the sprite said whether it blows.
    let gust = shot.get("sprite").filter(|sprite| sprite.get_ref().as_str() == Some("gust"));
    if let Some(span) = gust
        .map(Spanned::span)
        .filter(|_| !shot.contains_key("blows") && !shot.contains_key("in_flight"))
    {
        set(shot, "blows", Spanned::new(span, DeValue::Boolean(true)));
    }
    for (key, list, name, part) in OLD_KEYS {
        let Some(value) = shot.remove(key) else { continue };
        let span = value.span();
        let old = shot.get(list).or(base.and_then(|base| base.get(list)));
        let mut effects =
            old.and_then(|old| old.get_ref().as_array()).map_or(Vec::new(), |old| old.to_vec());
        let old = effects.iter().position(|effect| name_of(effect) == Some(name));
        let place = old
            .or_else(|| effects.iter().position(|effect| rank(name_of(effect)) > rank(Some(name))));
        let old = old.map(|place| effects.remove(place));
        if let Some(effect) = changed(old, name, part, value) {
            effects.insert(place.unwrap_or(effects.len()), effect);
        }
        set(shot, list, Spanned::new(span, DeValue::Array(DeArray::from_iter(effects))));
    }
    if let Some(splinters) = shot.get_mut("splinters").and_then(as_table_mut) {
        migrate_shot(splinters, base.and_then(|base| table_in(base, "splinters")));
    }
}

fn name_of<'t>(effect: &'t Node) -> Option<&'t str> {
    let key = effect.get_ref().as_table().and_then(|table| table.keys().next());
    effect.get_ref().as_str().or(key.map(|key| &**key.get_ref()))
}

fn rank(name: Option<&str>) -> Option<usize> {
    OLD_KEYS.iter().position(|old| Some(old.2) == name)
}

/// Returns the effect that the `old` one becomes when a `part` of it is given this `value`.
fn changed<'a>(
    old: Option<Node<'a>>,
    name: &'static str,
    part: Part,
    value: Node<'a>,
) -> Option<Node<'a>> {
    let span = value.span();
    let with = |mut table: DeTable<'a>, key, value| {
        set(&mut table, key, value);
        Spanned::new(span.clone(), DeValue::Table(table))
    };
    match (part, value.get_ref().as_bool()) {
        (Part::Flag, Some(is_on)) => {
            is_on.then(|| Spanned::new(span.clone(), DeValue::String(name.into())))
        }
        (Part::Flag | Part::Whole, _) => Some(with(DeTable::new(), name, value)),
        (Part::Field(field), _) => {
            let fields = old.as_ref().and_then(|old| table_in(old.get_ref().as_table()?, name));
            Some(with(
                DeTable::new(),
                name,
                with(fields.cloned().unwrap_or_default(), field, value),
            ))
        }
    }
}
