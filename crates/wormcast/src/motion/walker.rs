//! How bodies move, and what a tick of that reports.

use super::flight::Bounce;
use super::vector::GRAVITY;
use crate::builders::builders;
use crate::geometry::Side;
use crate::material::{Layer, Material};

/// Bounds the work of a step, in pixels.
pub(super) const MAX_CLIMB: u32 = 1024;

/// How bodies move. It holds no state, so one serves any number of them.
///
/// Distances are in pixels and times in ticks. A number that is not finite counts as zero.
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
/// assert_eq!(worm.pixel, [58, 19]); // The climb cost it two of its fifty pixels.
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    /// Gravity and wind. The ground is always below, whichever way this points. Default `[0, 0.1]`.
    pub acceleration: [f32; 2],
    /// The highest wall that it climbs from the ground, at most 1,024. Default 3.
    pub climb: u32,
    /// The distance that each pixel of a climb costs. Default 1.
    pub climb_cost: f32,
    /// The deepest drop that it follows without falling, at most 1,024. Default 3.
    pub descend: u32,
    /// From 0 to 1: how much of the way to the asked speed it gets in a tick in the air. On the
    /// ground the material's friction says that. It does not slow a push. Default 0.1.
    pub air_control: f32,
    /// The speed that ground of full friction takes from a sliding body each tick. Default 0.15.
    pub braking: f32,
    /// From 0 to 1: how much of its speed it keeps when it bounces. Default 0.
    pub restitution: f32,
    /// A slower impact does not bounce. Default 1.
    pub min_bounce_speed: f32,
    /// What is solid to it. Default [`Layer::Bodies`].
    pub layer: Layer,
    /// The steepest ground that holds it, as rise over run: 1 is 45°. It cannot climb onto steeper
    /// ground, and slides down it. By default any ground holds it.
    pub max_slope: Option<f32>,
    /// How it bounces, if it does. With [`Bounce::Stop`] it never does, and a landing also ends its
    /// speed along x. Default [`Bounce::Axis`].
    pub bounce: Bounce,
    /// From 0 to 1: how much of its velocity it loses in each tick. Default 0.
    pub drag: f32,
    /// The fastest that it falls. Default none.
    pub max_fall_speed: Option<f32>,
    /// A material that is solid only from above. It must be one that does not stop bodies, such as
    /// loose dirt. To drop through it, step for a tick with none. Default none.
    pub one_way: Option<Material>,
    /// How hard water lifts it when it is wholly under, in gravities: above 1 it floats. Default 0.
    pub buoyancy: f32,
    /// Its further drag when it is wholly under water. At 0.1 its walking is halved too. Default 0.
    pub water_drag: f32,
}

builders!(Walker {
    with_acceleration => acceleration: [f32; 2],
    with_climb => climb: u32,
    with_climb_cost => climb_cost: f32,
    with_descend => descend: u32,
    with_air_control => air_control: f32,
    with_braking => braking: f32,
    with_restitution => restitution: f32,
    with_min_bounce_speed => min_bounce_speed: f32,
    with_layer => layer: Layer,
    with_max_slope => max_slope: f32 as Some,
    with_bounce => bounce: Bounce,
    with_drag => drag: f32,
    with_max_fall_speed => max_fall_speed: f32 as Some,
    with_buoyancy => buoyancy: f32,
    with_water_drag => water_drag: f32,
    with_one_way => one_way: Material as Some,
});

impl Default for Walker {
    fn default() -> Self {
        Self {
            acceleration: GRAVITY,
            climb: 3,
            climb_cost: 1.0,
            descend: 3,
            air_control: 0.1,
            braking: 0.15,
            restitution: 0.0,
            min_bounce_speed: 1.0,
            layer: Layer::Bodies,
            max_slope: None,
            bounce: Bounce::Axis,
            drag: 0.0,
            max_fall_speed: None,
            one_way: None,
            buoyancy: 0.0,
            water_drag: 0.0,
        }
    }
}

/// What happened to a body in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What it now stands on.
    pub ground: Option<Material>,
    /// Whether that is too steep to hold it.
    pub sliding: bool,
    /// The side on which a wall stopped it.
    pub wall: Option<Side>,
    /// Whether it hit a ceiling.
    pub ceiling: bool,
    /// How many pixels it climbed.
    pub climbed: u32,
    /// The speed of its hardest landing or knock, its own walking aside, or 0.
    pub impact_speed: f32,
    /// Whether it began inside something solid. It then stays put until it is dug out or moved to
    /// the [nearest free place](crate::Terrain::nearest_free).
    pub inside: bool,
}
