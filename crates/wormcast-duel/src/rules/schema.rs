//! The shape of a rules file.
#![expect(
    missing_docs,
    reason = "`default.toml` explains every key and word, where players read it"
)]

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::effects::{BurstEffect, Effects, FlightEffect};
use super::number::{Real, Whole};

/// The version of the format.
pub const VERSION: i32 = 3;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct File {
    #[serde(skip_serializing)]
    pub version: Whole<1, VERSION>,
    pub worm: WormRules,
    pub rope: RopeRules,
    pub crates: CrateRules,
    pub hazards: HazardRules,
    pub weapons: IndexMap<String, WeaponRules>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct WormRules {
    pub health: Whole<1, 10_000>,
    pub lives: Whole<1, 99>,
    pub gravity: Real<1, 2000>,
    pub walk: Real<0, 600>,
    pub jump: Real<0, 200>,
    pub aim: Real<10, 1000>,
    pub dig_delay: Real<0, 10>,
    pub respawn_delay: Real<0, 60>,
    pub respawn_distance: Real<0, 2000>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct RopeRules {
    pub speed: Real<10, 20_000>,
    pub reach: Real<10, 2000>,
    pub pull: Real<0, 20>,
    pub length: Real<10, 2000>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct CrateRules {
    pub every: Real<1, 3600>,
    pub most: Whole<0, 50>,
    pub least_health: Whole<0, 10_000>,
    pub most_health: Whole<0, 10_000>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct HazardRules {
    pub fire: Whole<0, 100_000>,
    pub lava: Whole<0, 100_000>,
    pub acid: Whole<0, 100_000>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct WeaponRules {
    /// Words change no fight, so they are left out of the fingerprint.
    #[serde(skip_serializing)]
    pub name: String,
    #[serde(skip_serializing)]
    pub about: String,
    pub clip: Whole<1, 1000>,
    pub delay: Real<0, 60>,
    pub reload: Real<0, 600>,
    pub recoil: Real<-1000, 1000>,
    pub casings: bool,
    pub noise: Noise,
    pub shot: ShotRules,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct ShotRules {
    pub count: Whole<0, 100>,
    pub speed: Real<0, 20_000>,
    pub speed_spread: Real<0, 1>,
    pub spread: Real<0, 180>,
    pub gravity: Real<-10, 10>,
    pub thrust: Real<0, 5000>,
    pub drag: Real<0, 60>,
    pub radius: Whole<0, 1>,
    pub on_ground: OnGround,
    pub bounce: Real<0, 1>,
    pub fuse: Real<0, 600>,
    pub fuse_spread: Real<0, 1>,
    pub trigger: Real<0, 100>,
    pub damage: Whole<0, 10_000>,
    pub push: Real<0, 1000>,
    pub sprite: Sprite,
    pub trail: Trail,
    pub colour: (Whole<0, 255>, Whole<0, 255>, Whole<0, 255>),
    pub in_flight: Effects<FlightEffect>,
    pub on_burst: Effects<BurstEffect>,
    pub splinters: Option<Box<ShotRules>>,
}

impl Default for ShotRules {
    fn default() -> Self {
        let bright = || Whole::new(230);
        Self {
            count: Whole::new(1),
            speed: Real::new(150.0),
            speed_spread: Real::default(),
            spread: Real::default(),
            gravity: Real::new(1.0),
            thrust: Real::default(),
            drag: Real::default(),
            radius: Whole::default(),
            on_ground: OnGround::default(),
            bounce: Real::new(0.4),
            fuse: Real::new(10.0),
            fuse_spread: Real::default(),
            trigger: Real::default(),
            damage: Whole::default(),
            push: Real::default(),
            sprite: Sprite::default(),
            trail: Trail::default(),
            colour: (bright(), bright(), bright()),
            in_flight: Effects::default(),
            on_burst: Effects::default(),
            splinters: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnGround {
    #[default]
    Burst,
    Bounce,
    Drill,
    Stick,
    Pass,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sprite {
    #[default]
    Bullet,
    Ball,
    Rocket,
    Mine,
    Flame,
    Gust,
    Vortex,
    Spark,
    Drum,
    Flask,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trail {
    #[default]
    None,
    Smoke,
    Beam,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Noise {
    #[default]
    Gun,
    Boom,
    Launch,
    Throw,
    Zap,
    Hiss,
}
