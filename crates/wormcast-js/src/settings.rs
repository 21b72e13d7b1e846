//! Written by `cargo xtask bindings` from the library's settings. Do not edit.

use crate::basics::*;
use crate::options::{options, spec};
use crate::pictures::Contents;

options! {
    /// How a carve or a stamp cuts.
    Cut for wormcast::Cut {
        /// Materials harder than this are neither carved nor scorched. 255 spares only indestructible ones.
        /// Default: `255`.
        strength: u8,
        /// Whether the edit lists the pixels that it removed.
        /// Default: `false`.
        debris: bool,
        /// Whether a stamp spares what lies behind ground that is too hard for the cut, as seen from the
        /// stamp's centre. A carve ignores this.
        /// Default: `false`.
        shadowed: bool,
        /// Whether ground that is too hard for the cut is worn by it. Blows then add up and show as cracks,
        /// and a pixel breaks when their strengths reach its hardness.
        /// Default: `false`.
        wears: bool,
    }
}

options! {
    /// The physics of characters, which moves `Body` boxes over the terrain.
    WalkerOptions for wormcast::Walker {
        /// Gravity and wind. The ground is always below the body, whichever way this points.
        /// Default: `[0.0, 0.1]`.
        acceleration: Point,
        /// The highest step that the body climbs from the ground, at most 1,024.
        /// Default: `3`.
        climb: u32,
        /// The walking distance that each pixel of a climb costs.
        /// Default: `1.0`.
        climb_cost: f32,
        /// The deepest drop that the body follows without falling, at most 1,024.
        /// Default: `3`.
        descend: u32,
        /// How quickly the body reaches the requested walking speed in the air: a share of the
        /// difference in each tick, from 0 to 1. On the ground the material's friction decides that.
        /// It does not slow a push.
        /// Default: `0.1`.
        air_control: f32,
        /// The speed that ground of full friction takes from a sliding body in each tick.
        /// Default: `0.15`.
        braking: f32,
        /// How the body bounces. With `"stop"` it never does, and a landing also ends its
        /// horizontal speed.
        /// Default: `"axis"`.
        bounce: Bounce,
        /// The share of its speed that the body keeps in a bounce, from 0 to 1.
        /// Default: `0.0`.
        restitution: f32,
        /// An impact slower than this does not bounce.
        /// Default: `1.0`.
        min_bounce_speed: f32,
        /// Which materials are solid to the body.
        /// Default: `"bodies"`.
        layer: Layer,
        /// The steepest ground that the body can stand on, as rise over run: 1 is 45°. It cannot climb
        /// onto steeper ground, and slides down it. With no limit, it stands on any ground.
        /// Default: `Infinity`, which means none.
        max_slope: Limit,
        /// A material that is a platform: solid only from above, whether or not it stops other bodies.
        /// Default: `Material.AIR`, which means none.
        one_way: OptionalMaterial,
        /// The share of its velocity that the body loses in each tick, from 0 to 1.
        /// Default: `0.0`.
        drag: f32,
        /// The terminal velocity, if there is one.
        /// Default: `Infinity`, which means none.
        max_fall_speed: Limit,
        /// The lift from water when fully submerged, as a multiple of gravity. Above 1 the body floats.
        /// Default: `1.4`.
        buoyancy: f32,
        /// The extra drag when fully submerged. At 0.1 it also halves the walking speed.
        /// Default: `0.07`.
        water_drag: f32,
    }
}

options! {
    /// The settings for projectile physics, which move `Shell`s.
    FlightOptions for wormcast::Flight {
        /// Gravity and wind.
        /// Default: `[0.0, 0.1]`.
        acceleration: Point,
        /// What the shell does when it hits.
        /// Default: `"normal"`.
        bounce: Bounce,
        /// The share of its speed into a surface that the shell keeps in a bounce, from 0 to 1.
        /// Default: `0.5`.
        restitution: f32,
        /// The coefficient of friction, from 0 to 1, which is multiplied by the material's. The shell
        /// stays on slopes up to that gradient.
        /// Default: `0.2`.
        friction: f32,
        /// Which materials are solid to the shell.
        /// Default: `"shots"`.
        layer: Layer,
        /// The share of its velocity that the shell loses in each tick, from 0 to 1.
        /// Default: `0.0`.
        drag: f32,
        /// The terminal velocity, if there is one.
        /// Default: `Infinity`, which means none.
        max_fall_speed: Limit,
        /// The lift from water when fully submerged, as a multiple of gravity. Above 1 the shell floats.
        /// Default: `0.4`.
        buoyancy: f32,
        /// The extra drag when fully submerged.
        /// Default: `0.05`.
        water_drag: f32,
    }
}

options! {
    /// The controls of a platform game, which turn held `Buttons` into a body's motion.
    ControllerOptions for wormcast::Controller {
        /// How fast the body walks, in pixels per tick. Liquids slow it.
        /// Default: `1.0`.
        speed: f32,
        /// The speed at which the body jumps, in pixels per tick.
        /// Default: `2.4`.
        jump: f32,
        /// The share of its upward speed that a jump keeps when the button is let go, from 0 to 1.
        /// Default: `0.45`.
        jump_cut: f32,
        /// For how many ticks after walking off a ledge the body can still jump ("coyote time").
        /// Default: `6`.
        grace_ticks: u32,
        /// For how many ticks before a landing a press of the jump button is remembered.
        /// Default: `6`.
        buffer_ticks: u32,
    }
}

#[cfg(feature = "routes")]
options! {
    /// The pathfinding settings, which describe how a body can move.
    RouterOptions for wormcast::Router {
        /// How fast the body walks or flies, in pixels per tick, clamped between 0.01 and 16.
        /// Default: `0.5`.
        speed: f32,
        /// The speed at which the body jumps, or 0 if it cannot.
        /// Default: `2.0`.
        jump: f32,
        /// The cost of digging one pixel of hardness 1, in ticks of walking. At 0.02, dirt takes a
        /// small body twice as long as air. With no cost given, the body never digs.
        /// Default: `Infinity`, which means none.
        dig_cost: Limit,
        /// How near to the goal the body must come along each axis, in pixels.
        /// Default: `0`.
        reach: u32,
        /// The most work that one search does, in simulated ticks. A million take about a tenth of a
        /// second. Memory grows with it.
        /// Default: `1_000_000`.
        budget: u32,
        /// Whether the body flies freely instead of walking. It then neither jumps nor digs.
        /// Default: `false`.
        flies: bool,
        /// The work that a follower's search does in one tick, in simulated ticks. 200 take about
        /// 20 microseconds.
        /// Default: `200`.
        work_per_tick: u32,
    }
}

spec! {
    /// How a material behaves and looks.
    MaterialSpec, Behaviour for wormcast::MaterialSpec {
        /// The material's name. At most 255 bytes are kept.
        name: String,
        /// The least strength that carves the material. At 255 it is indestructible.
        hardness: u8,
        /// Grip, from 0 (none) to 1. It scales a mover's own friction.
        friction: f32,
        /// Bounciness, from 0 to 1. A mover bounces by this or by its own, whichever is greater.
        restitution: f32,
        /// Whether the material is solid in `"bodies"`.
        stops_bodies: bool,
        /// Whether the material is solid in `"shots"`.
        stops_shots: bool,
        /// Whether the material falls and slides into heaps when the terrain flows. A grain that
        /// moves loses its paint and its art.
        is_powder: bool,
    }
}

spec! {
    /// How a liquid or a gas behaves and looks.
    FluidSpec, FluidBehaviour for wormcast::FluidSpec {
        /// The fluid's name. At most 255 bytes are kept.
        name: String,
        /// Whether it rises, spreads and fades, instead of falling and finding its level.
        is_gas: bool,
        /// A liquid's density, where water's is 1, clamped between 0 and 100. The lighter of two liquids floats.
        /// It also scales a mover's `buoyancy`.
        density: f32,
        /// How slowly a liquid spreads, from 0 (as water) to 1 (fifty times as slowly).
        viscosity: f32,
        /// Scales a mover's `water_drag` in this liquid. It is clamped between 0 and 100.
        drag: f32,
        /// The mean number of ticks until a pixel of gas fades, clamped between 1 and 65,536.
        lifetime: u32,
    }
}
