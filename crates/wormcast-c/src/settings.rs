//! Written by `cargo xtask bindings` from the library's settings. Do not edit.

use crate::forms::*;

/// How a carve or a stamp cuts.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WcCut {
    /// Materials harder than this are neither carved nor scorched. 255 spares only indestructible ones.
    /// Default: `255`.
    pub strength: i32,
    /// Whether the edit lists the pixels that it removed.
    /// Default: `false`.
    pub debris: bool,
    /// Whether a stamp spares what lies behind ground that is too hard for the cut, as seen from the
    /// stamp's centre. A carve ignores this.
    /// Default: `false`.
    pub shadowed: bool,
    /// Whether ground that is too hard for the cut is worn by it. Blows then add up and show as cracks,
    /// and a pixel breaks when their strengths reach its hardness.
    /// Default: `false`.
    pub wears: bool,
    /// Zero.
    pub reserved: [u32; 4],
}

c_form!(WcCut for Cut {
    strength,
    debris,
    shadowed,
    wears,
});

/// Returns the default `WcCut`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_cut_default() -> WcCut {
    CForm::of(&wormcast::Cut::default())
}

/// How a material behaves and looks.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WcMaterialSpec {
    /// The least strength that carves the material. At 255 it is indestructible.
    /// Default: `10`.
    pub hardness: i32,
    /// Grip, from 0 (none) to 1. It scales a mover's own friction.
    /// Default: `1.0`.
    pub friction: f32,
    /// Bounciness, from 0 to 1. A mover bounces by this or by its own, whichever is greater.
    /// Default: `0.0`.
    pub restitution: f32,
    /// Whether the material is solid in `WC_LAYER_BODIES`.
    /// Default: `true`.
    pub stops_bodies: bool,
    /// Whether the material is solid in `WC_LAYER_SHOTS`.
    /// Default: `true`.
    pub stops_shots: bool,
    /// Whether the material falls and slides into heaps when the terrain flows. A grain that
    /// moves loses its paint and its art.
    /// Default: `false`.
    pub is_powder: bool,
    /// Zero.
    pub reserved: [u32; 4],
}

c_form!(WcMaterialSpec for MaterialSpec {
    hardness,
    friction,
    restitution,
    stops_bodies,
    stops_shots,
    is_powder,
});

/// Returns the default `WcMaterialSpec`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_material_spec_default() -> WcMaterialSpec {
    CForm::of(&wormcast::MaterialSpec::default())
}

/// How a liquid or a gas behaves and looks.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WcFluidSpec {
    /// Whether it rises, spreads and fades, instead of falling and finding its level.
    /// Default: `false`.
    pub is_gas: bool,
    /// A liquid's density, where water's is 1, clamped between 0 and 100. The lighter of two liquids floats.
    /// It also scales a mover's `buoyancy`.
    /// Default: `1.0`.
    pub density: f32,
    /// How slowly a liquid spreads, from 0 (as water) to 1 (fifty times as slowly).
    /// Default: `0.0`.
    pub viscosity: f32,
    /// Scales a mover's `water_drag` in this liquid. It is clamped between 0 and 100.
    /// Default: `1.0`.
    pub drag: f32,
    /// The mean number of ticks until a pixel of gas fades, clamped between 1 and 65,536.
    /// Default: `120`.
    pub lifetime: i32,
    /// Zero.
    pub reserved: [u32; 7],
}

c_form!(WcFluidSpec for FluidSpec {
    is_gas,
    density,
    viscosity,
    drag,
    lifetime,
});

/// Returns the default `WcFluidSpec`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_fluid_spec_default() -> WcFluidSpec {
    CForm::of(&wormcast::FluidSpec::default())
}

/// The physics of characters, which moves `Body` boxes over the terrain.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WcWalker {
    /// Gravity and wind. The ground is always below the body, whichever way this points.
    /// Default: `{0.0, 0.1}`.
    pub acceleration: WcVec,
    /// The highest step that the body climbs from the ground, at most 1,024.
    /// Default: `3`.
    pub climb: i32,
    /// The walking distance that each pixel of a climb costs.
    /// Default: `1.0`.
    pub climb_cost: f32,
    /// The deepest drop that the body follows without falling, at most 1,024.
    /// Default: `3`.
    pub descend: i32,
    /// How quickly the body reaches the requested walking speed in the air: a share of the
    /// difference in each tick, from 0 to 1. On the ground the material's friction decides that.
    /// It does not slow a push.
    /// Default: `0.1`.
    pub air_control: f32,
    /// The speed that ground of full friction takes from a sliding body in each tick.
    /// Default: `0.15`.
    pub braking: f32,
    /// How the body bounces. With `WC_BOUNCE_STOP` it never does, and a landing also ends its
    /// horizontal speed.
    /// Default: `WC_BOUNCE_AXIS`.
    pub bounce: WcBounce,
    /// The share of its speed that the body keeps in a bounce, from 0 to 1.
    /// Default: `0.0`.
    pub restitution: f32,
    /// An impact slower than this does not bounce.
    /// Default: `1.0`.
    pub min_bounce_speed: f32,
    /// Which materials are solid to the body.
    /// Default: `WC_LAYER_BODIES`.
    pub layer: WcLayer,
    /// The steepest ground that the body can stand on, as rise over run: 1 is 45°. It cannot climb
    /// onto steeper ground, and slides down it. With no limit, it stands on any ground.
    /// Default: `INFINITY`, which means none.
    pub max_slope: f32,
    /// A material that is a platform: solid only from above, whether or not it stops other bodies.
    /// Default: `WC_MATERIAL_AIR`, which means none.
    pub one_way: WcMaterial,
    /// The share of its velocity that the body loses in each tick, from 0 to 1.
    /// Default: `0.0`.
    pub drag: f32,
    /// The terminal velocity, if there is one.
    /// Default: `INFINITY`, which means none.
    pub max_fall_speed: f32,
    /// The lift from water when fully submerged, as a multiple of gravity. Above 1 the body floats.
    /// Default: `1.4`.
    pub buoyancy: f32,
    /// The extra drag when fully submerged. At 0.1 it also halves the walking speed.
    /// Default: `0.07`.
    pub water_drag: f32,
    /// Zero.
    pub reserved: [u32; 8],
}

c_form!(WcWalker for Walker {
    acceleration,
    climb,
    climb_cost,
    descend,
    air_control,
    braking,
    bounce,
    restitution,
    min_bounce_speed,
    layer,
    max_slope,
    one_way,
    drag,
    max_fall_speed,
    buoyancy,
    water_drag,
});

/// Returns the default `WcWalker`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_walker_default() -> WcWalker {
    CForm::of(&wormcast::Walker::default())
}

/// The settings for projectile physics, which move `Shell`s.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WcFlight {
    /// Gravity and wind.
    /// Default: `{0.0, 0.1}`.
    pub acceleration: WcVec,
    /// What the shell does when it hits.
    /// Default: `WC_BOUNCE_NORMAL`.
    pub bounce: WcBounce,
    /// The share of its speed into a surface that the shell keeps in a bounce, from 0 to 1.
    /// Default: `0.5`.
    pub restitution: f32,
    /// The coefficient of friction, from 0 to 1, which is multiplied by the material's. The shell
    /// stays on slopes up to that gradient.
    /// Default: `0.2`.
    pub friction: f32,
    /// Which materials are solid to the shell.
    /// Default: `WC_LAYER_SHOTS`.
    pub layer: WcLayer,
    /// The share of its velocity that the shell loses in each tick, from 0 to 1.
    /// Default: `0.0`.
    pub drag: f32,
    /// The terminal velocity, if there is one.
    /// Default: `INFINITY`, which means none.
    pub max_fall_speed: f32,
    /// The lift from water when fully submerged, as a multiple of gravity. Above 1 the shell floats.
    /// Default: `0.4`.
    pub buoyancy: f32,
    /// The extra drag when fully submerged.
    /// Default: `0.05`.
    pub water_drag: f32,
    /// Zero.
    pub reserved: [u32; 8],
}

c_form!(WcFlight for Flight {
    acceleration,
    bounce,
    restitution,
    friction,
    layer,
    drag,
    max_fall_speed,
    buoyancy,
    water_drag,
});

/// Returns the default `WcFlight`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_flight_default() -> WcFlight {
    CForm::of(&wormcast::Flight::default())
}

/// The pathfinding settings, which describe how a body can move.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WcRouter {
    /// The walker that moves the body.
    /// Default: `wc_walker_default()`.
    pub walker: WcWalker,
    /// How fast the body walks or flies, in pixels per tick, clamped between 0.01 and 16.
    /// Default: `0.5`.
    pub speed: f32,
    /// The speed at which the body jumps, or 0 if it cannot.
    /// Default: `2.0`.
    pub jump: f32,
    /// The cost of digging one pixel of hardness 1, in ticks of walking. At 0.02, dirt takes a
    /// small body twice as long as air. With no cost given, the body never digs.
    /// Default: `INFINITY`, which means none.
    pub dig_cost: f32,
    /// How near to the goal the body must come along each axis, in pixels.
    /// Default: `0`.
    pub reach: i32,
    /// The most work that one search does, in simulated ticks. A million take about a tenth of a
    /// second. Memory grows with it.
    /// Default: `1000000`.
    pub budget: i32,
    /// Whether the body flies freely instead of walking. It then neither jumps nor digs.
    /// Default: `false`.
    pub flies: bool,
    /// The work that a follower's search does in one tick, in simulated ticks. 200 take about
    /// 20 microseconds.
    /// Default: `200`.
    pub work_per_tick: i32,
    /// Zero.
    pub reserved: [u32; 7],
}

c_form!(WcRouter for Router {
    walker,
    speed,
    jump,
    dig_cost,
    reach,
    budget,
    flies,
    work_per_tick,
});

/// Returns the default `WcRouter`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_router_default() -> WcRouter {
    CForm::of(&wormcast::Router::default())
}

/// The controls of a platform game, which turn held `Buttons` into a body's motion.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WcController {
    /// The walker that moves the body.
    /// Default: `wc_walker_default()`.
    pub walker: WcWalker,
    /// How fast the body walks, in pixels per tick. Liquids slow it.
    /// Default: `1.0`.
    pub speed: f32,
    /// The speed at which the body jumps, in pixels per tick.
    /// Default: `2.4`.
    pub jump: f32,
    /// The share of its upward speed that a jump keeps when the button is let go, from 0 to 1.
    /// Default: `0.45`.
    pub jump_cut: f32,
    /// For how many ticks after walking off a ledge the body can still jump ("coyote time").
    /// Default: `6`.
    pub grace_ticks: i32,
    /// For how many ticks before a landing a press of the jump button is remembered.
    /// Default: `6`.
    pub buffer_ticks: i32,
    /// Zero.
    pub reserved: [u32; 10],
}

c_form!(WcController for Controller {
    walker,
    speed,
    jump,
    jump_cut,
    grace_ticks,
    buffer_ticks,
});

/// Returns the default `WcController`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_controller_default() -> WcController {
    CForm::of(&wormcast::Controller::default())
}
