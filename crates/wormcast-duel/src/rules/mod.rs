//! Weapons and tuning, as data.

mod number;
mod schema;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use number::{Real, TICKS_PER_SECOND, Whole};
pub use schema::{
    CrateRules, Ground, Noise, OnGround, RopeRules, ShotRules, Sprite, Trail, WeaponRules,
    WormRules,
};
use toml::{Table, Value};
use wormcast::Stamp;

/// The default rules, as commented TOML.
pub const DEFAULT_TOML: &str = include_str!("default.toml");

/// The longest rules file, in bytes.
pub const MAX_BYTES: usize = 1 << 18;

/// What is wrong with a rules file.
#[derive(Debug, thiserror::Error)]
pub enum RulesError {
    /// It is not TOML, or a key or a value is not allowed. The text gives the line.
    #[error("{0}")]
    Mistake(#[from] toml::de::Error),
    /// It is longer than [`MAX_BYTES`].
    #[error("too large: a rules file is at most {MAX_BYTES} bytes")]
    TooLarge,
}

/// Everything that can be tuned.
#[derive(Debug)]
pub struct Rules {
    /// How worms move.
    pub worm: WormRules,
    /// The ninja rope.
    pub rope: RopeRules,
    /// What drops.
    pub crates: CrateRules,
    /// The weapons to choose from.
    pub weapons: Vec<Weapon>,
    /// Every kind of shot and splinter.
    pub kinds: Vec<Kind>,
    text: String,
    fingerprint: u64,
}

/// A weapon, with its shot looked up.
#[derive(Debug)]
pub struct Weapon {
    /// What the file says of it.
    pub rules: WeaponRules,
    /// Its shot's place in [`Rules::kinds`].
    pub kind: usize,
}

/// A kind of shot, made ready for use.
#[derive(Debug)]
pub struct Kind {
    /// What the file says of it.
    pub rules: ShotRules,
    /// The place in [`Rules::weapons`] of what fires it.
    pub(crate) weapon: usize,
    /// Whether it pushes the other shots that it passes.
    pub(crate) blows: bool,
    pub(crate) splinters: Option<usize>,
    /// Its crater, if that is scorched.
    pub(crate) stamp: Option<Arc<Stamp>>,
}

impl Rules {
    /// The rules of [`DEFAULT_TOML`].
    pub fn standard() -> Arc<Self> {
        static STANDARD: LazyLock<Arc<Rules>> =
            LazyLock::new(|| Arc::new(Rules::parse("").expect("a test reads the default rules")));
        STANDARD.clone()
    }

    /// Reads a changed copy of [`DEFAULT_TOML`]. Whatever it leaves out keeps its default.
    pub fn parse(text: &str) -> Result<Self, RulesError> {
        if text.len() > MAX_BYTES {
            return Err(RulesError::TooLarge);
        }
        // Reading it alone first finds its mistakes while their lines are still known.
        toml::from_str::<schema::File>(text)?;
        let mut merged: Table = DEFAULT_TOML.parse()?;
        overlay(&mut merged, text.parse()?);
        let file: schema::File = merged.try_into()?;

        let values = postcard::to_allocvec(&file).expect("plain data always serialises");
        let mut rules = Self {
            worm: file.worm,
            rope: file.rope,
            crates: file.crates,
            weapons: Vec::new(),
            kinds: Vec::new(),
            text: text.to_owned(),
            fingerprint: xxhash_rust::xxh3::xxh3_64(&values),
        };
        let mut stamps = BTreeMap::new();
        for (key, mut weapon) in file.weapons.into_iter().chain(file.specials) {
            if weapon.name.trim().is_empty() {
                weapon.name = key;
            }
            let kind = rules.add_kind(&mut stamps, &weapon.shot);
            rules.weapons.push(Weapon { kind, rules: weapon });
        }
        Ok(rules)
    }

    /// What these were parsed from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A hash of every value, however it was written.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Adds a shot of the next weapon. Kinds share the `stamps` of each radius, so that a file of
    /// many takes little memory.
    fn add_kind(&mut self, stamps: &mut BTreeMap<u32, Arc<Stamp>>, shot: &ShotRules) -> usize {
        let splinters = shot.splinters.as_deref().map(|splinters| self.add_kind(stamps, splinters));
        let radius = shot.crater.get();
        let stamp = (shot.scorch && radius > 0).then(|| {
            stamps.entry(radius).or_insert_with(|| Arc::new(Stamp::crater(radius))).clone()
        });
        // Files of version 1 have no `blows`: there the sprite said it.
        let blows = shot.blows.unwrap_or(shot.sprite == Sprite::Gust);
        let weapon = self.weapons.len();
        self.kinds.push(Kind { rules: shot.clone(), weapon, blows, splinters, stamp });
        self.kinds.len() - 1
    }
}

fn overlay(base: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(base)), Value::Table(changes)) => overlay(base, changes),
            (_, change) => drop(base.insert(key, change)),
        }
    }
}

#[test]
fn weapons_with_craters_of_one_size_share_a_stamp() {
    let rules = Rules::parse("[specials]\na.shot = { crater = 48, scorch = true }\nb.shot = { crater = 48, scorch = true }").unwrap();
    let [.., a, b] = &rules.kinds[..] else { panic!("there are two") };
    assert!(Arc::ptr_eq(a.stamp.as_ref().unwrap(), b.stamp.as_ref().unwrap()));
}
