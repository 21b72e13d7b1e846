//! Exact scanline spans of circles, capsules and polygons, in integers wide enough for any `i32`
//! input.

use std::ops::Range;

/// The first and last column of a run of pixels.
pub type Span = [i128; 2];

pub fn circle(centre: [i32; 2], radius: u32, y: i32) -> Option<Span> {
    let dy = u64::from(y.abs_diff(centre[1]));
    let half = i128::from(u64::from(radius).pow(2).checked_sub(dy * dy)?.isqrt());
    Some([i128::from(centre[0]) - half, i128::from(centre[0]) + half])
}

/// Returns a function from a row to a capsule's span in it. `radius` must be at most 2³¹, so that its
/// square times the squared length fits in 128 bits.
pub fn capsule(from: [i32; 2], to: [i32; 2], radius: u32) -> impl Fn(i32) -> Option<Span> {
    let [x0, y0] = from.map(i128::from);
    let dx = i128::from(to[0]) - x0;
    let dy = i128::from(to[1]) - y0;
    let length_squared = dx * dx + dy * dy;
    let reach = (u128::from(radius).pow(2) * length_squared as u128).isqrt() as i128;
    move |y| {
        let row = i128::from(y) - y0;
        // The shaft is where the dot product with the axis and the cross product are both in range.
        let shaft = solve(dx, -row * dy, length_squared - row * dy)
            .zip(solve(dy, row * dx - reach, row * dx + reach))
            .map(|(along, across)| [x0 + along[0].max(across[0]), x0 + along[1].min(across[1])])
            .filter(|span| length_squared > 0 && span[0] <= span[1]);
        // A capsule is convex, so its three parts make one run.
        let parts = [circle(from, radius, y), shaft, circle(to, radius, y)];
        parts.into_iter().flatten().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}

/// Returns the range of `x` for which `low <= factor * x <= high`.
fn solve(factor: i128, low: i128, high: i128) -> Option<Span> {
    match factor {
        0 => (low <= 0 && 0 <= high).then_some([i64::MIN.into(), i64::MAX.into()]),
        ..0 => solve(-factor, -high, -low),
        _ => Some([-floor_div(-low, factor), floor_div(high, factor)]),
    }
}

/// Divides in 64 bits where it can, which is several times as fast.
#[inline]
fn floor_div(dividend: i128, divisor: i128) -> i128 {
    match (i64::try_from(dividend), i64::try_from(divisor)) {
        (Ok(dividend), Ok(divisor)) => dividend.div_euclid(divisor).into(),
        _ => dividend.div_euclid(divisor),
    }
}

/// Calls `cross(y, x)` for each row of `rows` whose centre line crosses the edge from `a` to `b`.
/// `x` is the first pixel whose centre is on or to the right of the edge.
#[inline]
pub fn crossings(a: [i32; 2], b: [i32; 2], rows: Range<i32>, mut cross: impl FnMut(i32, i64)) {
    let (upper, lower) = if a[1] < b[1] { (a, b) } else { (b, a) };
    let rows = rows.start.max(upper[1])..rows.end.min(lower[1]);
    if rows.is_empty() {
        return;
    }
    // In units of half a pixel, the column is `offset / divisor`, rounded up.
    let across = i64::from(lower[0]) - i64::from(upper[0]);
    let down = i64::from(lower[1]) - i64::from(upper[1]);
    let divisor = 2 * down;
    let half_rows = 2 * (i128::from(rows.start) - i128::from(upper[1])) + 1;
    let offset = half_rows * i128::from(across) + i128::from(divisor - 1 - down);
    let mut column = i64::from(upper[0]) + offset.div_euclid(divisor.into()) as i64;
    let mut remainder = offset.rem_euclid(divisor.into()) as i64;
    let whole_step = (2 * across).div_euclid(divisor);
    let part_step = (2 * across).rem_euclid(divisor);
    for y in rows {
        cross(y, column);
        remainder += part_step;
        let carry = i64::from(remainder >= divisor);
        remainder -= carry * divisor;
        column += whole_step + carry;
    }
}
