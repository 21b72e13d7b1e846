//! The things besides the terrain that a shell can hit or pierce.

use super::flight::Impact;
use crate::geometry::Rect;
use crate::maths::Vector;

/// Bounds the arithmetic of a disc, in pixels.
const MAX_RADIUS: u32 = 16_384;

/// A box or a disc of the game's own, such as a player, for
/// [`Flight::step_among_targets`](crate::Flight::step_among_targets). Make a box from a [`Rect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Target {
    /// The target is all that lies within `radius` of this.
    core: Rect,
    radius: u32,
    pub(super) is_pierced: bool,
}

impl From<Rect> for Target {
    fn from(core: Rect) -> Self {
        Self { core, radius: 0, is_pierced: false }
    }
}

impl Target {
    /// Creates a disc round the pixel `centre`. The radius is clamped to 16,384.
    pub fn disc(centre: [i32; 2], radius: u32) -> Self {
        Self { core: Rect::of_pixel(centre), radius, is_pierced: false }
    }

    /// Returns this target as one that a shell passes through, undeflected. Each pass is reported in
    /// [`Hits::passes`].
    #[must_use]
    pub fn pierced(self) -> Self {
        Self { is_pierced: true, ..self }
    }

    fn radius(&self) -> u32 {
        self.radius.min(MAX_RADIUS)
    }

    pub(super) fn bounds(&self) -> Rect {
        self.core.grown(self.radius())
    }

    /// Returns the target's pixel that a shell at `centre` touches, if any.
    pub(super) fn touched(&self, centre: [i32; 2], shell_radius: u32) -> Option<[i32; 2]> {
        let reach = self.radius() + shell_radius;
        let near = self.core.intersection(Rect::of_pixel(centre).grown(reach));
        if near.is_empty() {
            return None;
        }
        let x = centre[0].clamp(near.x, near.right() - 1);
        let y = centre[1].clamp(near.y, near.bottom() - 1);
        let touches = x.abs_diff(centre[0]).pow(2) + y.abs_diff(centre[1]).pow(2) <= reach * reach;
        let share = self.radius() as f32 / reach.max(1) as f32;
        touches.then(|| (Vector::between([x, y], centre) * share).beyond([x, y]))
    }

    /// Returns a disc's unit normal toward `pixel`. A box has only its faces.
    pub(super) fn normal(&self, pixel: [i32; 2]) -> Option<[f32; 2]> {
        (self.radius > 0).then(|| Vector::between(self.core.centre(), pixel).resized(1.0).into())
    }

    /// Returns a measure of how far `pixel` is from the target's middle.
    pub(super) fn remoteness(&self, pixel: [i32; 2]) -> i128 {
        let Rect { x, y, width, height } = self.core;
        let gap = |at: i32, start: i32, length: u32| {
            2 * (i128::from(at) - i128::from(start)) + 1 - i128::from(length)
        };
        gap(pixel[0], x, width).pow(2) + gap(pixel[1], y, height).pow(2)
    }
}

/// A shell's passage through a [pierced](Target::pierced) target in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pass {
    /// The target's index in the list.
    pub target: usize,
    /// Where the shell's centre was when it came nearest to the target's middle.
    pub pixel: [i32; 2],
    /// Whether the shell was in the target already when the tick began. To hurt a target once for each
    /// shot, ignore such passes.
    pub began_inside: bool,
}

/// All that a shell met in one tick.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hits {
    /// Its first contact with the ground or with a solid target, if any.
    pub impact: Option<Impact>,
    /// The pierced targets that it was in, in the order in which it entered them.
    pub passes: Vec<Pass>,
}
