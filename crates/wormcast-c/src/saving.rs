//! The handles of a running game as bytes, for a save or a late joiner. They are Rust's `serde` forms, in postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wormcast::Breaker;

use crate::boundary::{given, handle, list};
use crate::breaker::WcBreaker;
use crate::errors::{Checked, Failure, WC_ERROR_DAMAGED, WcStatus, guard, invalid};
use crate::files::WcBytes;
use crate::rope::WcRope;
use crate::routes::WcFollower;

/// All its state, exactly.
#[unsafe(no_mangle)]
pub extern "C" fn wc_rope_to_bytes(
    rope: Option<&WcRope>,
    out_bytes: Option<&mut WcBytes>,
) -> WcStatus {
    guard(|| {
        given!(rope, out_bytes);
        *out_bytes = encode(&rope.0)?;
        Ok(())
    })
}

/// Restores what `wc_rope_to_bytes` returned, in this version of wormcast or an earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_rope_from_bytes(
    bytes: *const u8,
    size: usize,
    out_rope: Option<&mut *mut WcRope>,
) -> WcStatus {
    guard(|| {
        given!(out_rope);
        *out_rope = handle(WcRope(decode(list(bytes, size, "bytes")?)?));
        Ok(())
    })
}

/// All its state, exactly.
#[unsafe(no_mangle)]
pub extern "C" fn wc_follower_to_bytes(
    follower: Option<&WcFollower>,
    out_bytes: Option<&mut WcBytes>,
) -> WcStatus {
    guard(|| {
        given!(follower, out_bytes);
        *out_bytes = encode(&follower.0)?;
        Ok(())
    })
}

/// Restores what `wc_follower_to_bytes` returned, in this version of wormcast or an earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_follower_from_bytes(
    bytes: *const u8,
    size: usize,
    out_follower: Option<&mut *mut WcFollower>,
) -> WcStatus {
    guard(|| {
        given!(out_follower);
        *out_follower = handle(WcFollower(decode(list(bytes, size, "bytes")?)?));
        Ok(())
    })
}

/// All its state, exactly.
#[unsafe(no_mangle)]
pub extern "C" fn wc_breaker_to_bytes(
    breaker: Option<&WcBreaker>,
    out_bytes: Option<&mut WcBytes>,
) -> WcStatus {
    guard(|| {
        given!(breaker, out_bytes);
        *out_bytes = encode(&breaker.breaker)?;
        Ok(())
    })
}

/// Restores what `wc_breaker_to_bytes` returned, in this version of wormcast or an earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_breaker_from_bytes(
    bytes: *const u8,
    size: usize,
    out_breaker: Option<&mut *mut WcBreaker>,
) -> WcStatus {
    guard(|| {
        given!(out_breaker);
        *out_breaker = handle(WcBreaker::from(decode::<Breaker>(list(bytes, size, "bytes")?)?));
        Ok(())
    })
}

fn encode(value: &impl Serialize) -> Checked<WcBytes> {
    postcard::to_allocvec(value).map(Into::into).map_err(invalid)
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Checked<T> {
    postcard::from_bytes(bytes)
        .map_err(|error| Failure { status: WC_ERROR_DAMAGED, message: format!("damaged: {error}") })
}
