//! Exact rows of round and straight-edged shapes, in integers wide enough for any `i32`.

/// The first and last column of a run of pixels.
pub type Span = [i128; 2];

pub fn circle(centre: [i32; 2], radius: u32, y: i32) -> Option<Span> {
    let dy = u64::from(y.abs_diff(centre[1]));
    let half = i128::from(u64::from(radius).pow(2).checked_sub(dy * dy)?.isqrt());
    Some([i128::from(centre[0]) - half, i128::from(centre[0]) + half])
}

/// `radius` is at most 2³¹, so that its square times the squared length fits.
pub fn capsule(from: [i32; 2], to: [i32; 2], radius: u32, y: i32) -> Option<Span> {
    let [x0, y0] = from.map(i128::from);
    let (dx, dy, row) = (i128::from(to[0]) - x0, i128::from(to[1]) - y0, i128::from(y) - y0);
    let length_squared = dx * dx + dy * dy;
    let reach = (u128::from(radius).pow(2) * length_squared as u128).isqrt() as i128;
    // The shaft is where the dot product with the axis and the cross product are both in range.
    let shaft = solve(dx, -row * dy, length_squared - row * dy)
        .zip(solve(dy, row * dx - reach, row * dx + reach))
        .map(|(along, across)| [x0 + along[0].max(across[0]), x0 + along[1].min(across[1])])
        .filter(|span| length_squared > 0 && span[0] <= span[1]);
    // A capsule is convex, so its three parts make one run.
    let parts = [circle(from, radius, y), shaft, circle(to, radius, y)];
    parts.into_iter().flatten().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// The `x` for which `low <= factor * x <= high`.
fn solve(factor: i128, low: i128, high: i128) -> Option<Span> {
    match factor {
        0 => (low <= 0 && 0 <= high).then_some([i64::MIN.into(), i64::MAX.into()]),
        ..0 => solve(-factor, -high, -low),
        _ => Some([-(-low).div_euclid(factor), high.div_euclid(factor)]),
    }
}

/// The runs of pixels whose centres are inside, by the even-odd rule.
pub fn polygon(corners: &[[i32; 2]], y: i32, mut span: impl FnMut(Span)) {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut crossings: Vec<i128> = edges
        .filter(|(a, b)| (a[1] <= y) != (b[1] <= y))
        .map(|(a, b)| {
            let (upper, lower) = if a[1] < b[1] { (a, b) } else { (b, a) };
            let ([x0, y0], [x1, y1]) = (upper.map(i128::from), lower.map(i128::from));
            // The first pixel whose centre is on or right of the edge, in units of half a pixel.
            let offset = (2 * (i128::from(y) - y0) + 1) * (x1 - x0) - (y1 - y0);
            x0 - (-offset).div_euclid(2 * (y1 - y0))
        })
        .collect();
    crossings.sort_unstable();
    crossings.as_chunks().0.iter().for_each(|&[start, end]| span([start, end - 1]));
}
