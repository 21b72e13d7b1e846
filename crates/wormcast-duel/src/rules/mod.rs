//! Weapons and tuning, as data.

mod effects;
mod migration;
mod mistake;
mod number;
mod reading;
mod schema;
mod tree;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

pub use effects::{
    Blast, Build, BurstEffect, Crater, Effects, FlightEffect, Ground, Liquid, Spill,
};
pub use mistake::RulesError;
pub use number::{Real, TICKS_PER_SECOND, Whole};
pub use reading::DEFAULT_TOML;
pub use schema::{
    CrateRules, HazardRules, Noise, OnGround, RopeRules, ShotRules, Sprite, Trail, WeaponRules,
    WormRules,
};
use wormcast::Stamp;

/// The longest rules file, in bytes.
pub const MAX_BYTES: usize = 1 << 18;

/// The weapons that a person has until they choose others.
const FIRST_WEAPONS: [&str; 5] = ["minigun", "shotgun", "bazooka", "napalm", "lava_bomb"];

/// Everything that can be tuned.
#[derive(Debug)]
pub struct Rules {
    /// How worms move.
    pub worm: WormRules,
    /// The ninja rope.
    pub rope: RopeRules,
    /// What drops.
    pub crates: CrateRules,
    /// What fire, lava and acid do.
    pub hazards: HazardRules,
    /// The weapons to choose from.
    pub weapons: Vec<Weapon>,
    /// Every kind of shot and splinter.
    pub kinds: Vec<Kind>,
    /// The places in `weapons` of those that a person has until they choose others.
    pub first_weapons: [usize; 5],
    /// Doubts about the file, for whoever wrote it.
    pub warnings: Vec<String>,
    /// Each scorched crater, by its radius.
    pub(crate) stamps: BTreeMap<u32, Stamp>,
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
    pub(crate) splinters: Option<usize>,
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
            return Err(RulesError(format!(
                "too large: a rules file is at most {MAX_BYTES} bytes"
            )));
        }
        let (file, warnings) = reading::read(text)?;
        let values = postcard::to_allocvec(&file).expect("plain data always serialises");
        let mut rules = Self {
            worm: file.worm,
            rope: file.rope,
            crates: file.crates,
            hazards: file.hazards,
            first_weapons: FIRST_WEAPONS.map(|key| file.weapons.get_index_of(key).unwrap_or(0)),
            warnings,
            stamps: BTreeMap::new(),
            weapons: Vec::new(),
            kinds: Vec::new(),
            text: text.to_owned(),
            fingerprint: xxhash_rust::xxh3::xxh3_64(&values),
        };
        for (key, mut weapon) in file.weapons {
            if weapon.name.trim().is_empty() {
                weapon.name = key;
            }
            let kind = rules.add_kind(&weapon.shot);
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

    /// Adds a shot of the next weapon, and its splinters.
    fn add_kind(&mut self, shot: &ShotRules) -> usize {
        let splinters = shot.splinters.as_deref().map(|splinters| self.add_kind(splinters));
        for effect in shot.on_burst.iter() {
            if let BurstEffect::Crater(Crater { radius, scorch: true }) = effect {
                self.stamps.entry(radius.get()).or_insert_with(|| Stamp::crater(radius.get()));
            }
        }
        self.kinds.push(Kind { rules: shot.clone(), weapon: self.weapons.len(), splinters });
        self.kinds.len() - 1
    }
}
