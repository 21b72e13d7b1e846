//! Bodies, which walk.

use wormcast::motion::raw::RawBody;
use wormcast::{Body, Material, Step, Walker};

use crate::basics::{
    WC_LAYER_BODIES, WcLayer, WcPixel, WcRect, WcSide, WcVec, read_layer, write_side,
};
use crate::boundary::{
    check_reserved, copy_out, count_of, given, length, limit, list, list_mut, report, reports,
};
use crate::errors::{Checked, WcStatus, guard};
use crate::flight::{WC_BOUNCE_AXIS, WcBounce, read_bounce};
use crate::materials::{WcMaterial, read_material, write_material};
use crate::terrain::WcTerrain;

/// Bodies are converted this many at a time. A copy just before or after a step stalls the processor.
const BATCH: usize = 32;

/// A box that walks, climbs and falls. A copy is its snapshot.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcBody {
    /// The pixels that it takes up. Each side is held from 1 to 4,096.
    pub area: WcRect,
    /// How far it is past its whole pixel, from -0.5 to 0.5. For smooth drawing.
    pub offset: WcVec,
    /// From gravity, jumps and pushes. Add to this to push it.
    pub velocity: WcVec,
    /// The speed that its own walking gives it, on top of that.
    pub stride: f32,
    /// Private.
    pub climb_debt: f32,
    /// Whether it stood on something at the end of its last step.
    pub on_ground: bool,
    /// Zero.
    pub reserved: [u32; 5],
}

/// How bodies move. It holds no state, so one serves any number of them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcWalker {
    /// Gravity and wind. Default 0, 0.1.
    pub acceleration: WcVec,
    /// The highest wall that it climbs from the ground. Default 3.
    pub climb: i32,
    /// The distance that each pixel of a climb costs. Default 1.
    pub climb_cost: f32,
    /// The deepest drop that it follows without falling. Default 3.
    pub descend: i32,
    /// From 0 to 1: how much of the way to the asked speed it gets in a tick in the air. Default 0.1.
    pub air_control: f32,
    /// The speed that ground of full friction takes from a sliding body each tick. Default 0.15.
    pub braking: f32,
    /// How it bounces, if it does. Default `WC_BOUNCE_AXIS`.
    pub bounce: WcBounce,
    /// From 0 to 1: how much of its speed it keeps when it bounces. Default 0.
    pub restitution: f32,
    /// A slower impact does not bounce. Default 1.
    pub min_bounce_speed: f32,
    /// What is solid to it. Default `WC_LAYER_BODIES`.
    pub layer: WcLayer,
    /// The steepest ground that holds it, as rise over run. Default INFINITY.
    pub max_slope: f32,
    /// A material that does not stop bodies, to be solid from above only. Default air, for none.
    pub one_way: WcMaterial,
    /// From 0 to 1: how much of its velocity it loses in each tick. Default 0.
    pub drag: f32,
    /// The fastest that it falls. Default INFINITY.
    pub max_fall_speed: f32,
    /// How hard water lifts it when it is wholly under, in gravities: above 1 it floats. Default 0.
    pub buoyancy: f32,
    /// Its further drag when it is wholly under water. Default 0.
    pub water_drag: f32,
    /// Zero.
    pub reserved: [u32; 8],
}

/// What happened to a body in one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcStep {
    /// What it now stands on, or air.
    pub ground: WcMaterial,
    /// The side on which a wall stopped it.
    pub wall: WcSide,
    /// How many pixels it climbed.
    pub climbed: i32,
    /// The speed of its hardest landing or knock, or 0.
    pub impact_speed: f32,
    /// Whether its ground is too steep to hold it.
    pub sliding: bool,
    /// Whether it hit a ceiling.
    pub ceiling: bool,
    /// Whether it began inside something solid. It then stays put.
    pub inside: bool,
    /// Zero.
    pub reserved: [u32; 3],
}

/// A still body.
#[unsafe(no_mangle)]
pub extern "C" fn wc_body_new(area: WcRect) -> WcBody {
    WcBody { area, ..WcBody::default() }
}

/// Leaves the ground at `speed`, if it is on the ground. Reports whether it was.
#[unsafe(no_mangle)]
pub extern "C" fn wc_body_jump(
    body: Option<&mut WcBody>,
    speed: f32,
    out_jumped: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(body);
        report(out_jumped, body.change(|body| body.jump(speed)));
        Ok(())
    })
}

/// Puts its top left corner there, whatever is in the way.
#[unsafe(no_mangle)]
pub extern "C" fn wc_body_set_position(body: Option<&mut WcBody>, position: WcVec) -> WcStatus {
    guard(|| {
        given!(body);
        body.change(|body| body.set_position(position));
        Ok(())
    })
}

/// Gives it another size, as to crouch, if there is room. Reports whether there was.
#[unsafe(no_mangle)]
pub extern "C" fn wc_body_resize(
    body: Option<&mut WcBody>,
    terrain: Option<&WcTerrain>,
    width: i32,
    height: i32,
    layer: WcLayer,
    out_fits: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(body, terrain);
        let size = [length(width, "width")?, length(height, "height")?];
        let layer = read_layer(layer)?;
        report(out_fits, body.change(|body| body.resize(&terrain.map, size, layer)));
        Ok(())
    })
}

/// The default walker.
#[unsafe(no_mangle)]
pub extern "C" fn wc_walker_default() -> WcWalker {
    let usual = Walker::default();
    WcWalker {
        acceleration: usual.acceleration.into(),
        climb: usual.climb as i32,
        climb_cost: usual.climb_cost,
        descend: usual.descend as i32,
        air_control: usual.air_control,
        braking: usual.braking,
        bounce: WC_BOUNCE_AXIS,
        min_bounce_speed: usual.min_bounce_speed,
        layer: WC_LAYER_BODIES,
        max_slope: f32::INFINITY,
        max_fall_speed: f32::INFINITY,
        ..WcWalker::default()
    }
}

/// Moves `count` bodies by one tick. Each tries to walk its number of pixels in `walks`: to the right
/// if that is positive. `steps` is null, or has room for as many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_walker_step(
    walker: Option<&WcWalker>,
    terrain: Option<&WcTerrain>,
    bodies: *mut WcBody,
    walks: *const f32,
    steps: *mut WcStep,
    count: i32,
) -> WcStatus {
    guard(|| {
        given!(walker, terrain);
        let walker = walker.read()?;
        let bodies = list_mut(bodies, count_of(count)?, "bodies")?;
        let walks = list(walks, bodies.len(), "walks")?;
        let mut steps = reports(steps, bodies.len(), "steps")?.iter_mut();
        let mut batch = [(WcBody::default().read(), Step::default()); BATCH];
        for (bodies, walks) in bodies.chunks_mut(BATCH).zip(walks.chunks(BATCH)) {
            for ((moved, _), body) in batch.iter_mut().zip(&*bodies) {
                *moved = body.read();
            }
            for ((moved, step), &walk) in batch.iter_mut().zip(walks) {
                *step = walker.step(&terrain.map, moved, walk);
            }
            for (body, &(moved, step)) in bodies.iter_mut().zip(&batch) {
                body.set(moved);
                if let Some(told) = steps.next() {
                    told.set(step);
                }
            }
        }
        Ok(())
    })
}

/// Each top left pixel in `area` at which a body of this size stands, in caves too, with `headroom`
/// free rows above it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_walker_standing_places(
    walker: Option<&WcWalker>,
    terrain: Option<&WcTerrain>,
    area: WcRect,
    size: WcPixel,
    headroom: i32,
    buffer: *mut WcPixel,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(walker, terrain);
        let size = [length(size.x, "size")?, length(size.y, "size")?];
        let places = walker.read()?.standing_places(
            &terrain.map,
            area.read()?,
            size,
            length(headroom, "headroom")?,
        );
        copy_out(places, buffer, capacity, out_count)
    })
}

impl WcBody {
    pub(crate) fn read(&self) -> Body {
        let Self { area, offset, velocity, stride, climb_debt, on_ground, .. } = *self;
        let size = [area.width, area.height].map(|side| side.max(0) as u32);
        RawBody {
            pixel: [area.x, area.y],
            size,
            offset: offset.into(),
            velocity: velocity.into(),
            stride,
            climb_debt,
            on_ground,
        }
        .into()
    }

    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Body) -> T) -> T {
        let mut body = self.read();
        let result = change(&mut body);
        self.set(body);
        result
    }

    fn set(&mut self, body: Body) {
        let raw = RawBody::from(body);
        let [width, height] = raw.size.map(|side| side as i32);
        self.area = WcRect { x: raw.pixel[0], y: raw.pixel[1], width, height };
        self.offset = raw.offset.into();
        self.velocity = raw.velocity.into();
        self.stride = raw.stride;
        self.climb_debt = raw.climb_debt;
        self.on_ground = raw.on_ground;
    }
}

impl WcWalker {
    pub(crate) fn read(&self) -> Checked<Walker> {
        check_reserved(&self.reserved, "WcWalker")?;
        let mut walker = Walker::default();
        walker.acceleration = self.acceleration.into();
        walker.climb = length(self.climb, "climb")?;
        walker.climb_cost = self.climb_cost;
        walker.descend = length(self.descend, "descend")?;
        walker.air_control = self.air_control;
        walker.braking = self.braking;
        walker.bounce = read_bounce(self.bounce)?;
        walker.restitution = self.restitution;
        walker.min_bounce_speed = self.min_bounce_speed;
        walker.layer = read_layer(self.layer)?;
        walker.max_slope = limit(self.max_slope);
        walker.one_way =
            Some(read_material(self.one_way)?).filter(|&material| material != Material::AIR);
        walker.drag = self.drag;
        walker.max_fall_speed = limit(self.max_fall_speed);
        walker.buoyancy = self.buoyancy;
        walker.water_drag = self.water_drag;
        Ok(walker)
    }
}

impl WcStep {
    /// Field by field, since a whole struct is copied through the stack, which stalls the processor.
    fn set(&mut self, step: Step) {
        self.ground = write_material(step.ground);
        self.wall = write_side(step.wall);
        self.climbed = step.climbed as i32;
        self.impact_speed = step.impact_speed;
        self.sliding = step.sliding;
        self.ceiling = step.ceiling;
        self.inside = step.inside;
        self.reserved = [0; 3];
    }
}

impl From<Step> for WcStep {
    fn from(step: Step) -> Self {
        let mut told = Self::default();
        told.set(step);
        told
    }
}
