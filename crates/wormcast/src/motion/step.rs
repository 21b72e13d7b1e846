//! Stepping a body: on dry land, or swimming, diving and climbing out of a liquid.

use super::body::Body;
use super::clamps::{clamped_offset, clamped_pixel, clamped_velocity};
use super::footing::Footing;
use super::immersion::Immersion;
use super::walker::{Step, Walker};
use super::walking::tick;
use crate::geometry::{Rect, Side};
use crate::terrain::Terrain;

/// A liquid divides the requested speed by `1 + WADING * drag`.
const WADING: f32 = 10.0;

/// A body swims when at least this share of it is in a liquid.
const SWIMMING_SHARE: f32 = 1.0 / 3.0;

/// In each tick, a diver makes up this share of the vertical speed that it lacks.
const STROKE: f32 = 0.25;

/// A swimmer that heaves itself onto a bank rises this many pixels more than it must.
const BANK_MARGIN: f32 = 1.5;

impl Walker {
    /// Advances `body` by one tick. `walk` is the requested walking speed in pixels per tick:
    /// positive is right and negative is left. In a liquid the body swims at that speed less the
    /// drag, and climbs out at a bank that is at most one pixel more than [`climb`](Self::climb) high.
    ///
    /// The body moves along x and then along y. If that would stop a thrown body at a wall, the
    /// body instead moves along both axes at once, and skims up any step that it could have climbed
    /// from the ground.
    #[inline]
    pub fn step(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> Step {
        self.step_toward(terrain, body, [walk, 0.0])
    }

    /// Like [`step`](Self::step), with a requested vertical speed too. A positive `wanted[1]` dives,
    /// or drops through [`one_way`](Self::one_way) ground. A negative one swims upward. At zero the
    /// body floats or sinks by its buoyancy.
    #[inline]
    pub fn step_toward(
        &self,
        terrain: &Terrain,
        body: &mut Body,
        wanted: impl Into<[f32; 2]>,
    ) -> Step {
        let wanted = wanted.into();
        if wanted[1] > 0.0 {
            self.drop_through(terrain, body);
        }
        match self.immersion(terrain, body.area()) {
            Some(immersion) => self.swim(terrain, body, wanted, immersion),
            None => tick(self, terrain, body, wanted[0]),
        }
    }

    #[inline(always)]
    fn immersion(&self, terrain: &Terrain, area: Rect) -> Option<Immersion> {
        Immersion::of(terrain, area, self.buoyancy, self.water_drag)
    }

    /// Returns whether a body in `area` would be swimming, and if so whether it would rise.
    #[cfg(feature = "routes")]
    pub(crate) fn rises_in(&self, terrain: &Terrain, area: Rect) -> Option<bool> {
        let immersion = self.immersion(terrain, area)?;
        (immersion.share >= SWIMMING_SHARE).then_some(immersion.lift > 1.0)
    }

    fn drop_through(&self, terrain: &Terrain, body: &mut Body) {
        let floor = body.area().beside(Side::Bottom, 1);
        if self.has_ledge(terrain, floor) && !self.is_blocked(terrain, floor.union(body.area())) {
            body.pixel = clamped_pixel([body.pixel[0], body.pixel[1].saturating_add(1)]);
            body.footing = Footing::Air;
        }
    }

    #[inline(never)]
    fn swim(
        &self,
        terrain: &Terrain,
        body: &mut Body,
        wanted: [f32; 2],
        Immersion { share, lift, drag }: Immersion,
    ) -> Step {
        let [walk, dive] = clamped_velocity(wanted).map(|speed| speed / (1.0 + WADING * drag));
        let [wind, gravity] = clamped_velocity(self.acceleration);
        let swims = share >= SWIMMING_SHARE;
        // Counting the body's fraction of a pixel lets it float still, and not jitter between two rows.
        let wet_rows = (body.area().height as f32 * share).max(1.0);
        let sunk = if share < 1.0 { clamped_offset(body.offset[1]) / wet_rows } else { 0.0 };
        let lift = lift * (1.0 + sunk);
        let mut wet =
            Self { acceleration: [wind, gravity * (1.0 - lift)], drag: self.drag + drag, ..*self };
        if swims && dive != 0.0 {
            // Strokes replace gravity, but for the part of the body that is out of the liquid.
            let stroke = (dive - body.velocity[1]) * STROKE + body.velocity[1] * drag;
            wet.acceleration[1] = stroke + gravity * (1.0 - share);
        }
        let step = tick(&wet, terrain, body, walk);
        if swims && !step.inside {
            if !body.on_ground() {
                body.footing = Footing::Liquid;
            }
            let is_bank = |side: &Side| side.outward()[0] as f32 * walk > 0.0 && dive <= 0.0;
            if let Some(side) = step.wall.filter(is_bank) {
                self.heave_onto_bank(terrain, body, side, share);
            }
        }
        step
    }

    /// Gives a body the speed to rise to the top of the wall on its `side`, if that is within reach.
    fn heave_onto_bank(&self, terrain: &Terrain, body: &mut Body, side: Side, share: f32) {
        let wet_rows = (body.area().height as f32 * share).ceil() as u32;
        let reach = wet_rows.saturating_add(self.climb).saturating_add(1);
        if let Some((_, rise @ 1..)) = self.climb_to_pass(terrain, body.area(), side, reach) {
            let gravity = clamped_velocity(self.acceleration)[1].max(0.0);
            let speed = (2.0 * gravity * (rise as f32 + BANK_MARGIN)).sqrt();
            body.velocity[1] = body.velocity[1].min(-speed);
        }
    }
}
