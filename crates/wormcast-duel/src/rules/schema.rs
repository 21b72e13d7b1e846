//! The shape of a rules file.
#![expect(
    missing_docs,
    reason = "`default.toml` explains every key and word, where players read it"
)]

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::number::{Real, Whole};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct File {
    pub worm: WormRules,
    pub rope: RopeRules,
    pub crates: CrateRules,
    pub weapons: IndexMap<String, WeaponRules>,
    pub specials: IndexMap<String, WeaponRules>,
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
    pub steer: Real<0, 1000>,
    pub seek: Real<0, 1000>,
    pub radius: Whole<0, 1>,
    pub on_ground: OnGround,
    pub bounce: Real<0, 1>,
    pub fuse: Real<0, 600>,
    pub fuse_spread: Real<0, 1>,
    pub trigger: Real<0, 100>,
    pub damage: Whole<0, 10_000>,
    pub push: Real<0, 1000>,
    pub blows: Option<bool>,
    pub pull: Real<0, 200>,
    pub shed: Real<0, 60>,
    pub crater: Whole<0, 48>,
    pub scorch: bool,
    pub blast: Real<0, 200>,
    pub blast_damage: Whole<0, 10_000>,
    pub build: Whole<0, 48>,
    pub material: Ground,
    pub water: Whole<0, 48>,
    pub quake: Whole<0, 48>,
    pub girder: Whole<0, 100>,
    pub teleport: bool,
    pub sprite: Sprite,
    pub trail: Trail,
    pub colour: (Whole<0, 255>, Whole<0, 255>, Whole<0, 255>),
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
            steer: Real::default(),
            seek: Real::default(),
            radius: Whole::default(),
            on_ground: OnGround::default(),
            bounce: Real::new(0.4),
            fuse: Real::new(10.0),
            fuse_spread: Real::default(),
            trigger: Real::default(),
            damage: Whole::default(),
            push: Real::default(),
            blows: None,
            pull: Real::default(),
            shed: Real::default(),
            crater: Whole::default(),
            scorch: false,
            blast: Real::default(),
            blast_damage: Whole::default(),
            build: Whole::default(),
            material: Ground::default(),
            water: Whole::default(),
            quake: Whole::default(),
            girder: Whole::default(),
            teleport: false,
            sprite: Sprite::default(),
            trail: Trail::default(),
            colour: (bright(), bright(), bright()),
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
pub enum Ground {
    #[default]
    Dirt,
    Ice,
    Bouncy,
    Sand,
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
