//! Light that spreads from cell to cell, and dims as it goes.

use crate::picture::image::Colour;

/// Gives each cell the brightest of its own light and that of its neighbours less its `dimming`, by two
/// sweeps. A diagonal step dims half as much again.
pub fn spread(light: &mut [Colour], dimming: &mut [u8], columns: usize) {
    let dimmed = |colour: Colour, by: u8| colour.map(|channel| channel.saturating_sub(by));
    for _ in 0..2 {
        let mut above = vec![[0; 4]; columns + 2];
        for (row, dimming) in light.chunks_mut(columns).zip(dimming.chunks(columns)) {
            for ((cell, above), &by) in row.iter_mut().zip(above.windows(3)).zip(dimming) {
                let slanted = dimmed(brightest(above[0], above[2]), by.saturating_add(by / 2));
                *cell = brightest(brightest(*cell, slanted), dimmed(above[1], by));
            }
            let mut left = [0; 4];
            for (cell, &by) in row.iter_mut().zip(dimming) {
                left = brightest(*cell, dimmed(left, by));
                *cell = left;
            }
            above[1..=columns].copy_from_slice(row);
        }
        light.reverse();
        dimming.reverse();
    }
}

#[inline(always)]
pub fn brightest(a: Colour, b: Colour) -> Colour {
    std::array::from_fn(|channel| a[channel].max(b[channel]))
}
