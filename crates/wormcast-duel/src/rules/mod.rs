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

        let mut kinds = Vec::new();
        let mut stamps = BTreeMap::new();
        let weapons = file.weapons.into_iter().map(|(key, mut rules)| {
            if rules.name.trim().is_empty() {
                rules.name = key;
            }
            Weapon { kind: add_kind(&mut kinds, &mut stamps, &rules.shot), rules }
        });
        Ok(Self {
            worm: file.worm,
            rope: file.rope,
            crates: file.crates,
            weapons: weapons.collect(),
            kinds,
        })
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

/// Kinds share the `stamps` of each radius, so that a file of many takes little memory.
fn add_kind(
    kinds: &mut Vec<Kind>,
    stamps: &mut BTreeMap<u32, Arc<Stamp>>,
    rules: &ShotRules,
) -> usize {
    let splinters = rules.splinters.as_deref().map(|splinters| add_kind(kinds, stamps, splinters));
    let radius = rules.crater.get();
    let stamp = (rules.scorch && radius > 0)
        .then(|| stamps.entry(radius).or_insert_with(|| Arc::new(Stamp::crater(radius))).clone());
    kinds.push(Kind { rules: rules.clone(), splinters, stamp });
    kinds.len() - 1
}

#[test]
fn weapons_with_craters_of_one_size_share_a_stamp() {
    let rules = Rules::parse("[weapons]\na.shot = { crater = 48, scorch = true }\nb.shot = { crater = 48, scorch = true }").unwrap();
    let [.., a, b] = &rules.kinds[..] else { panic!("there are two") };
    assert!(Arc::ptr_eq(a.stamp.as_ref().unwrap(), b.stamp.as_ref().unwrap()));
}
