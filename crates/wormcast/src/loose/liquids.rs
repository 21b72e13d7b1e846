//! Moving liquid out of the way of falling ground.

use std::cmp::Reverse;

use crate::edit::displace::Overflow;
use crate::geometry::Rect;
use crate::store::{Effect, Word};
use crate::terrain::Terrain;

/// Moves the liquid that new ground in `area` has covered. It goes first to `vacated`, where that
/// ground has just been, and then to the surface. Returns the pixels whose liquid had nowhere to go.
pub fn displace(
    terrain: &mut Terrain,
    area: Rect,
    vacated: impl FnOnce() -> Vec<Word>,
) -> Vec<Word> {
    let liquids = terrain.table.chemistry.liquids();
    let buried = if terrain.store.has_fluids() {
        terrain.store.take_buried(area, liquids)
    } else {
        Vec::new()
    };
    if buried.is_empty() {
        return Vec::new();
    }
    let mut vacated = vacated();
    vacated.sort_by_key(|word| Reverse(word.start[1]));
    let around = vacated
        .iter()
        .map(Word::area)
        .fold(area, Rect::union)
        .grown(2)
        .intersection(terrain.bounds());
    let mut trapped = Vec::new();
    for (fluid, covered) in buried {
        let mut overflow = Overflow::new(terrain, fluid, &covered);
        // Above the surface, it would land on the chunk's deck.
        for row in vacated.chunk_by(|a, b| a.start[1] == b.start[1]) {
            if overflow.store.fluid_in(Rect { y: row[0].start[1], height: 1, ..around }, liquids)
                > 0
            {
                row.iter().for_each(|&word| _ = overflow.put_if_dry(word));
            }
        }
        overflow.raise_surface(&covered, None);
        vacated.iter().for_each(|&word| _ = overflow.put_if_dry(word));
        trapped
            .extend(covered.iter().map(|&word| overflow.put(word)).filter(|word| word.bits != 0));
    }
    terrain.store.log_moves(&[around], Effect::Fluids);
    trapped
}

/// Empties a pixel of its fluid: a liquid goes to the surface. Returns false, and changes nothing, if it is sealed in.
pub fn displace_pixel(terrain: &mut Terrain, pixel: [i32; 2]) -> bool {
    let Some(fluid) = terrain.store.fluid_at(pixel) else { return true };
    let word = Word::of(pixel);
    let mut overflow = Overflow::new(terrain, fluid, &[word]);
    if overflow.liquids.contains(fluid) {
        overflow.raise_surface(&[word], None);
        if overflow.amount > 0 {
            return false;
        }
    }
    terrain.store.flip_fluid(fluid, word);
    true
}
