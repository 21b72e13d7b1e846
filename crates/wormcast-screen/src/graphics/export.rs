//! A canvas in the forms that a window and a GIF take.

use std::collections::HashMap;

use color_quant::NeuQuant;
use wormcast::{Colour, Rect};

use super::canvas::Canvas;

/// The pixels in which a frame differs from the one before it, as places in a palette.
pub struct IndexedChanges {
    /// A rectangle that holds them all.
    pub area: Rect,
    /// The red, green and blue of 256 colours.
    pub palette: Vec<u8>,
    /// One for each pixel of `area`.
    pub indices: Vec<u8>,
}

impl IndexedChanges {
    /// The index of a pixel that has not changed.
    pub const UNCHANGED: u8 = 255;
}

impl Canvas {
    /// Returns the pixels that differ from `old`, in at most 255 colours.
    pub fn indexed_changes(&self, old: &Self) -> IndexedChanges {
        let area = self
            .changed_since(old)
            .into_iter()
            .reduce(Rect::union)
            .unwrap_or(Rect::new(0, 0, 1, 1));
        let pairs =
            (area.y..area.bottom()).flat_map(|y| self.row(area, y).iter().zip(old.row(area, y)));
        let changes: Vec<_> = pairs.map(|(new, old)| (new != old).then_some(*new)).collect();
        let (palette, indices) = index(&changes);
        IndexedChanges { area, palette, indices }
    }

    /// Copies an area to a window's `0RGB` pixels, which are in rows of `stride`, `scale` times as large.
    pub fn magnify(&self, area: Rect, scale: usize, window: &mut [u32], stride: usize) {
        let columns =
            (area.x as usize * scale).min(stride)..(area.right() as usize * scale).min(stride);
        for (y, rows) in
            (area.y..area.bottom()).zip(window.chunks_mut(stride * scale).skip(area.y as usize))
        {
            for (square, &[r, g, b, _]) in
                rows[columns.clone()].chunks_mut(scale).zip(self.row(area, y))
            {
                square.fill(u32::from_be_bytes([0, r, g, b]));
            }
            (stride..rows.len())
                .step_by(stride)
                .for_each(|row| rows.copy_within(columns.clone(), row + columns.start));
        }
    }
}

/// A palette for the changed pixels, and each pixel's place in it.
fn index(changes: &[Option<Colour>]) -> (Vec<u8>, Vec<u8>) {
    let mut colours: Vec<Colour> = changes.iter().flatten().copied().collect();
    let sample = colours.concat();
    colours.sort_unstable();
    colours.dedup();
    let (mut palette, places): (Vec<u8>, HashMap<Colour, u8>) = if colours.len()
        <= IndexedChanges::UNCHANGED.into()
    {
        (
            colours.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect(),
            colours.into_iter().zip(0..=IndexedChanges::UNCHANGED).collect(),
        )
    } else {
        let fitted = NeuQuant::new(
            (sample.len() / 80_000).clamp(1, 30) as i32,
            IndexedChanges::UNCHANGED.into(),
            &sample,
        );
        (
            fitted.color_map_rgb(),
            colours.into_iter().map(|colour| (colour, fitted.index_of(&colour) as u8)).collect(),
        )
    };
    palette.resize(256 * 3, 0);
    (
        palette,
        changes
            .iter()
            .map(|change| change.map_or(IndexedChanges::UNCHANGED, |colour| places[&colour]))
            .collect(),
    )
}
