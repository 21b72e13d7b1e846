//! Numbers that are checked as they are read, so that a mistake is reported with its line.

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// How often a duel is stepped.
pub const TICKS_PER_SECOND: u32 = 60;

/// A number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Real<const MIN: i32, const MAX: i32>(f32);

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Whole<const MIN: i32, const MAX: i32>(u32);

impl<const MIN: i32, const MAX: i32> Real<MIN, MAX> {
    pub(super) const fn new(value: f32) -> Self {
        Self(value)
    }

    /// As written.
    pub fn get(self) -> f32 {
        self.0
    }

    /// A rate per second, per tick.
    pub fn per_tick(self) -> f32 {
        self.0 / TICKS_PER_SECOND as f32
    }

    /// An acceleration per second squared, per tick squared.
    pub fn per_tick_squared(self) -> f32 {
        self.per_tick() / TICKS_PER_SECOND as f32
    }

    /// A time in seconds, in ticks.
    pub fn ticks(self) -> u32 {
        (self.0 * TICKS_PER_SECOND as f32).round() as u32
    }
}

impl<const MIN: i32, const MAX: i32> Whole<MIN, MAX> {
    pub(super) const fn new(value: u32) -> Self {
        Self(value)
    }

    /// As written.
    pub fn get(self) -> u32 {
        self.0
    }
}

impl<const MIN: i32, const MAX: i32> Default for Real<MIN, MAX> {
    fn default() -> Self {
        Self(MIN.max(0) as f32)
    }
}

impl<const MIN: i32, const MAX: i32> Default for Whole<MIN, MAX> {
    fn default() -> Self {
        Self(MIN as u32)
    }
}

struct InRange {
    min: i32,
    max: i32,
    whole: bool,
}

impl Visitor<'_> for InRange {
    type Value = f64;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "a {}number from {} to {}",
            if self.whole { "whole " } else { "" },
            self.min,
            self.max
        )
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<f64, E> {
        let fits = (self.min.into()..=self.max.into()).contains(&value)
            && !(self.whole && value.fract() != 0.0);
        if fits {
            Ok(value)
        } else {
            Err(E::invalid_value(Unexpected::Other(&format!("{value:?}")), &self))
        }
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<f64, E> {
        self.visit_f64(value as f64)
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Real<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_any(InRange { min: MIN, max: MAX, whole: false })
            .map(|value| Self(value as f32))
    }
}

impl<'de, const MIN: i32, const MAX: i32> Deserialize<'de> for Whole<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_any(InRange { min: MIN, max: MAX, whole: true })
            .map(|value| Self(value as u32))
    }
}
