//! Pixels that fly.

use wormcast::Debris;

use crate::basics::{WcPixel, WcRect};
use crate::boundary::{count_of, given, list};
use crate::breaker::WcBreaker;
use crate::edits::{WcEdit, read_cut};
use crate::errors::{Checked, WcStatus, guard};
use crate::images::WcStamp;
use crate::lists::lend;
use crate::materials::{WcDebris, read_material};
use crate::settings::WcCut;
use crate::terrain::WcTerrain;

/// Sets off an explosion image as `wc_terrain_stamp` does, and throws a share of what it removes.
/// Usually `cut` is `null`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_blast(
    breaker: Option<&mut WcBreaker>,
    terrain: Option<&mut WcTerrain>,
    stamp: Option<&WcStamp>,
    centre: WcPixel,
    cut: Option<&WcCut>,
    out_edit: Option<&mut WcEdit>,
) -> WcStatus {
    guard(|| {
        given!(breaker, terrain, stamp);
        let edit = breaker.breaker.blast(&mut terrain.map, &stamp.0, centre.into(), read_cut(cut)?);
        terrain.tell(&edit, out_edit);
        Ok(())
    })
}

/// Throws pixels, such as an edit's debris, up and away from `origin`, at up to `speed` pixels per tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_breaker_throw(
    breaker: Option<&mut WcBreaker>,
    origin: WcPixel,
    speed: f32,
    debris: *const WcDebris,
    count: i32,
) -> WcStatus {
    guard(|| {
        given!(breaker);
        let read = |own: &WcDebris| {
            Ok(Debris::new(own.pixel.into(), read_material(own.material)?, own.colour.into()))
        };
        let debris = list(debris, count_of(count)?, "debris")?.iter().map(read);
        breaker.breaker.throw(debris.collect::<Checked<Vec<_>>>()?, origin.into(), speed);
        Ok(())
    })
}

/// The pixels that are flying, for you to draw. They are lent until the next list of debris.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_debris(
    breaker: Option<&mut WcBreaker>,
    out_debris: Option<&mut *const WcDebris>,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(breaker, out_debris, out_count);
        lend(breaker.breaker.debris(), &mut breaker.debris, out_debris, out_count);
        Ok(())
    })
}

/// Removes the flying pixels in `area`, as for a player who picks up ore. They are lent likewise.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_collect(
    breaker: Option<&mut WcBreaker>,
    area: WcRect,
    out_debris: Option<&mut *const WcDebris>,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(breaker, out_debris, out_count);
        lend(breaker.breaker.collect(area.read()?), &mut breaker.debris, out_debris, out_count);
        Ok(())
    })
}
