//! A walker's settings, and the result of one step.

use super::flight::Bounce;
use crate::geometry::Side;
use crate::material::{Layer, Material};
use crate::settings::settings;

/// The limit on `climb` and `descend`, in pixels. It bounds the cost of a step.
pub(super) const MAX_CLIMB: u32 = 1024;

settings! {
    /// The physics of characters, which moves [`Body`](crate::Body) boxes over the terrain. A `Walker`
    /// holds only settings, so one can move any number of bodies.
    ///
    /// Distances are in pixels and times are in ticks. A number that is not finite counts as zero.
    ///
    /// ```
    /// use wormcast::{Body, Material, Terrain, Walker};
    ///
    /// // Flat ground, with a step two pixels high at x = 40.
    /// let land = Terrain::from_fn(100, 50, |x, y| {
    ///     if y >= 30 || (x >= 40 && y >= 28) { Material::DIRT } else { Material::AIR }
    /// })?;
    /// let mut worm = Body::new([10, 21], [5, 9]);
    /// for _ in 0..100 {
    ///     Walker::default().step(&land, &mut worm, 0.5);
    /// }
    /// assert_eq!(worm.pixel, [58, 19]); // The climb used 2 of the 50 pixels of walking.
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    #[derive(Copy, PartialEq)]
    pub struct Walker: Stored {
        /// Gravity and wind. The ground is always below the body, whichever way this points.
        pub acceleration: [f32; 2] = [0.0, 0.1],
        /// The highest step that the body climbs from the ground, at most 1,024.
        pub climb: u32 = 3,
        /// The walking distance that each pixel of a climb costs.
        pub climb_cost: f32 = 1.0,
        /// The deepest drop that the body follows without falling, at most 1,024.
        pub descend: u32 = 3,
        /// How quickly the body reaches the requested walking speed in the air: a share of the
        /// difference in each tick, from 0 to 1. On the ground the material's friction decides that.
        /// It does not slow a push.
        pub air_control: f32 = 0.1,
        /// The speed that ground of full friction takes from a sliding body in each tick.
        pub braking: f32 = 0.15,
        /// How the body bounces. With [`Bounce::Stop`] it never does, and a landing also ends its
        /// horizontal speed.
        pub bounce: Bounce = Bounce::Axis,
        /// The share of its speed that the body keeps in a bounce, from 0 to 1.
        pub restitution: f32 = 0.0,
        /// An impact slower than this does not bounce.
        pub min_bounce_speed: f32 = 1.0,
        /// Which materials are solid to the body.
        pub layer: Layer = Layer::Bodies,
        /// The steepest ground that the body can stand on, as rise over run: 1 is 45°. It cannot climb
        /// onto steeper ground, and slides down it. With no limit, it stands on any ground.
        pub max_slope: Option<f32> = None,
        /// A material that is a platform: solid only from above, whether or not it stops other bodies.
        pub one_way: Option<Material> = None,
        /// The share of its velocity that the body loses in each tick, from 0 to 1.
        pub drag: f32 = 0.0,
        /// The terminal velocity, if there is one.
        pub max_fall_speed: Option<f32> = None,
        /// The lift from water when fully submerged, as a multiple of gravity. Above 1 the body floats.
        pub buoyancy: f32 = 1.4,
        /// The extra drag when fully submerged. At 0.1 it also halves the walking speed.
        pub water_drag: f32 = 0.07,
    }
}

/// What happened to a body in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Step {
    /// The material that the body now stands on, or `None` if it is airborne.
    pub ground: Option<Material>,
    /// Whether that ground is too steep to stand on, so that the body slides.
    pub sliding: bool,
    /// The side of the body that ran into a wall, if any.
    pub wall: Option<Side>,
    /// Whether the body hit a ceiling.
    pub ceiling: bool,
    /// The number of pixels that the body stepped up.
    pub climbed: u32,
    /// The speed of the body's hardest landing or collision in this tick, in pixels per tick, or 0
    /// if there was none. The walking speed is not included. Use it for fall damage.
    pub impact_speed: f32,
    /// Whether the body started the tick inside solid terrain. If so, it does not move until it is
    /// dug out or moved to the [nearest free place](crate::Terrain::nearest_free).
    pub inside: bool,
}
