//! What a shot does as it flies and when it bursts.
#![expect(missing_docs, reason = "`default.toml` explains each, where players read it")]

use serde::{Deserialize, Serialize};
use wormcast::{Fluid, Material};

use super::number::{Real, Whole};

/// The most effects in one list.
const MOST: usize = 8;

/// The radius of an edit to the ground.
type Radius = Whole<0, 48>;

/// Effects in the order in which they happen.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct Effects<T>(Vec<T>);

impl<T> Default for Effects<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> TryFrom<Vec<T>> for Effects<T> {
    type Error = String;

    fn try_from(effects: Vec<T>) -> Result<Self, String> {
        (effects.len() <= MOST)
            .then_some(Self(effects))
            .ok_or(format!("a list has at most {MOST} effects"))
    }
}

impl<T: Copy> Effects<T> {
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.0.iter().copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FlightEffect {
    Steer(Real<0, 1000>),
    Seek(Real<0, 1000>),
    Blow,
    Pull(Real<0, 200>),
    Shed(Real<0, 60>),
    Leak(Liquid),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BurstEffect {
    Crater(Crater),
    Blast(Blast),
    Build(Build),
    Spill(Spill),
    Ignite(Radius),
    Quake(Radius),
    Girder(Whole<0, 100>),
    Teleport,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { radius = 9, scorch = true }")]
pub struct Crater {
    pub radius: Radius,
    pub scorch: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { radius = 9, damage = 20 }")]
pub struct Blast {
    pub radius: Real<0, 200>,
    pub damage: Whole<0, 10_000>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a table such as { radius = 9, material = \"ice\" }"
)]
pub struct Build {
    pub radius: Radius,
    pub material: Ground,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a table such as { radius = 9, liquid = \"oil\" }"
)]
pub struct Spill {
    pub radius: Radius,
    pub liquid: Liquid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    #[default]
    Dirt,
    Ice,
    Bouncy,
    Sand,
    Wood,
    Gunpowder,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Liquid {
    #[default]
    Water,
    Oil,
    Lava,
    Acid,
}

impl From<Ground> for Material {
    fn from(ground: Ground) -> Self {
        match ground {
            Ground::Dirt => Self::DIRT,
            Ground::Ice => Self::ICE,
            Ground::Bouncy => Self::BOUNCY,
            Ground::Sand => Self::SAND,
            Ground::Wood => Self::WOOD,
            Ground::Gunpowder => Self::GUNPOWDER,
        }
    }
}

impl From<Liquid> for Fluid {
    fn from(liquid: Liquid) -> Self {
        match liquid {
            Liquid::Water => Self::WATER,
            Liquid::Oil => Self::OIL,
            Liquid::Lava => Self::LAVA,
            Liquid::Acid => Self::ACID,
        }
    }
}

impl Effects<BurstEffect> {
    /// Returns the radius of its widest crater, or 0.
    pub fn crater_radius(&self) -> u32 {
        let radius =
            |effect| if let BurstEffect::Crater(crater) = effect { crater.radius.get() } else { 0 };
        self.iter().map(radius).max().unwrap_or(0)
    }
}
