//! Bodies, which walk.

use wormcast::motion::raw::RawBody;
use wormcast::{Body, Step, Walker};

use crate::basics::{WcLayer, WcPixel, WcRect, WcSide, WcVec, read_layer, write_side};
use crate::boundary::{count_of, given, length, list, list_mut, report, reports};
use crate::errors::{WcStatus, guard};
use crate::forms::read;
use crate::lists::copy_out;
use crate::materials::{WcMaterial, write_material};
use crate::settings::WcWalker;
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
    /// Whether it was swimming or floating then.
    pub is_swimming: bool,
    /// Zero.
    pub reserved: [u32; 5],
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

/// Jumps at `speed`, if it is on the ground or swimming. Reports whether it did.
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

/// Adds to its velocity, as a blast does.
#[unsafe(no_mangle)]
pub extern "C" fn wc_body_push(body: Option<&mut WcBody>, impulse: WcVec) -> WcStatus {
    guard(|| {
        given!(body);
        body.change(|body| body.push(impulse));
        Ok(())
    })
}

/// The side of the map that it is wholly beyond, if any. From above the top, it may yet fall back.
#[unsafe(no_mangle)]
pub extern "C" fn wc_body_left_map(
    body: Option<&WcBody>,
    terrain: Option<&WcTerrain>,
    out_side: Option<&mut WcSide>,
) -> WcStatus {
    guard(|| {
        given!(body, terrain, out_side);
        *out_side = write_side(body.read().left_map(&terrain.map));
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
/// Usually `layer` is `WC_LAYER_BODIES`.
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

/// Moves `count` bodies by one tick. Each tries to walk its number of pixels in `walks`: to the right
/// if that is positive. `steps` is null, or has room for as many.
/// Usually `steps` is `null`.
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
        let walker = read::<Walker>(walker)?;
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

/// Moves one body by one tick, as `wc_walker_step` does for `wanted.x`. A positive `wanted.y` dives, or
/// drops through one-way ground, and a negative one swims upward.
#[unsafe(no_mangle)]
pub extern "C" fn wc_walker_step_toward(
    walker: Option<&WcWalker>,
    terrain: Option<&WcTerrain>,
    body: Option<&mut WcBody>,
    wanted: WcVec,
    out_step: Option<&mut WcStep>,
) -> WcStatus {
    guard(|| {
        given!(walker, terrain, body);
        let walker = read::<Walker>(walker)?;
        report(out_step, body.change(|body| walker.step_toward(&terrain.map, body, wanted)));
        Ok(())
    })
}

/// Each top left pixel in `area` at which a body of this size stands, in caves too, with `headroom`
/// free rows above it.
/// Usually `headroom` is `0`.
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
        let places = read::<Walker>(walker)?.standing_places(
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
        let Self { area, offset, velocity, stride, climb_debt, on_ground, is_swimming, .. } = *self;
        let size = [area.width, area.height].map(|side| side.max(0) as u32);
        RawBody {
            pixel: [area.x, area.y],
            size,
            offset: offset.into(),
            velocity: velocity.into(),
            stride,
            climb_debt,
            on_ground,
            is_swimming,
        }
        .into()
    }

    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Body) -> T) -> T {
        let mut body = self.read();
        let result = change(&mut body);
        self.set(body);
        result
    }

    pub(crate) fn set(&mut self, body: Body) {
        let raw = RawBody::from(body);
        let [width, height] = raw.size.map(|side| side as i32);
        self.area = WcRect { x: raw.pixel[0], y: raw.pixel[1], width, height };
        self.offset = raw.offset.into();
        self.velocity = raw.velocity.into();
        self.stride = raw.stride;
        self.climb_debt = raw.climb_debt;
        self.on_ground = raw.on_ground;
        self.is_swimming = raw.is_swimming;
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
