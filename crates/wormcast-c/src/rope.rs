//! A rope, as in Worms.

use wormcast::Rope;

use crate::basics::{WcLayer, WcPixel, read_layer};
use crate::boundary::{given, handle, report};
use crate::errors::{WcStatus, guard};
use crate::forms::read;
use crate::lists::copy_out;
use crate::settings::WcWalker;
use crate::terrain::WcTerrain;
use crate::walking::{WcBody, WcStep};

/// A rope from a hook in the ground to the middle pixel of a body. It wraps round corners.
#[derive(Clone)]
pub struct WcRope(pub(crate) Rope);

/// A taut rope to the first solid pixel between the middle of `body` and `to`. If there is none,
/// `out_rope` is set to null.
/// Usually `layer` is `WC_LAYER_BODIES`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_rope_cast(
    terrain: Option<&WcTerrain>,
    body: Option<&WcBody>,
    to: WcPixel,
    layer: WcLayer,
    out_rope: Option<&mut *mut WcRope>,
) -> WcStatus {
    guard(|| {
        given!(terrain, body, out_rope);
        let rope = Rope::cast(&terrain.map, &body.read(), to.into(), read_layer(layer)?);
        *out_rope = rope.map_or(std::ptr::null_mut(), |rope| handle(WcRope(rope)));
        Ok(())
    })
}

/// A copy of it, for rollback.
#[unsafe(no_mangle)]
pub extern "C" fn wc_rope_clone(
    rope: Option<&WcRope>,
    out_clone: Option<&mut *mut WcRope>,
) -> WcStatus {
    guard(|| {
        given!(rope, out_clone);
        *out_clone = handle(rope.clone());
        Ok(())
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_rope_free(rope: Option<Box<WcRope>>) {
    drop(rope);
}

/// Moves `body` by one tick, in place of `wc_walker_step`. `swing` is added to its speed along x.
#[unsafe(no_mangle)]
pub extern "C" fn wc_rope_step(
    rope: Option<&mut WcRope>,
    terrain: Option<&WcTerrain>,
    walker: Option<&WcWalker>,
    body: Option<&mut WcBody>,
    swing: f32,
    out_step: Option<&mut WcStep>,
) -> WcStatus {
    guard(|| {
        given!(rope, terrain, walker, body);
        let walker = read(walker)?;
        report(out_step, body.change(|body| rope.0.step(&terrain.map, &walker, body, swing)));
        Ok(())
    })
}

/// Shortens it by so many pixels, or with a negative number pays it out.
#[unsafe(no_mangle)]
pub extern "C" fn wc_rope_wind(rope: Option<&mut WcRope>, pixels: f32) -> WcStatus {
    guard(|| {
        given!(rope);
        rope.0.wind(pixels);
        Ok(())
    })
}

/// How much of it is paid out, in pixels.
#[unsafe(no_mangle)]
pub extern "C" fn wc_rope_length(rope: Option<&WcRope>, out_length: Option<&mut f32>) -> WcStatus {
    guard(|| {
        given!(rope, out_length);
        *out_length = rope.0.length();
        Ok(())
    })
}

/// Whether it still holds. It lets go when the hook's pixel goes, or ground is added across it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_rope_holds(rope: Option<&WcRope>, out_holds: Option<&mut bool>) -> WcStatus {
    guard(|| {
        given!(rope, out_holds);
        *out_holds = rope.0.holds();
        Ok(())
    })
}

/// The pixels that it runs between, from the hook to the body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_rope_points(
    rope: Option<&WcRope>,
    buffer: *mut WcPixel,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(rope);
        copy_out(rope.0.points(), buffer, capacity, out_count)
    })
}
