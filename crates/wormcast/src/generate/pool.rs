//! Pools of liquid that are at rest from the start.

use rustc_hash::FxHashSet;

use crate::geometry::{Rect, Side};
use crate::material::{Fluid, FluidSet, Layer, Material, MaterialSet};
use crate::terrain::Terrain;

/// A hollow with more pixels than this is no pool.
const MAX_PIXELS: u32 = 5000;

/// Fills the hollow under `start` to at most `depth` rows, unless it would touch wood or another liquid.
pub fn add(terrain: &mut Terrain, start: [i32; 2], depth: i32, liquid: Fluid) {
    let start = Rect::of_pixel(start);
    if terrain.overlaps(start, Layer::Bodies) {
        return;
    }
    let bed = start.advanced(
        Side::Bottom,
        terrain.free_distance(start, Side::Bottom, terrain.height(), Layer::Bodies),
    );
    let mut depths = [depth, depth / 2, depth / 4].into_iter();
    for run in depths
        .find_map(|depth| hollow(terrain, [bed.x, bed.y], bed.y - depth))
        .into_iter()
        .flatten()
    {
        terrain.add(run, liquid);
    }
}

/// Returns the runs of air that are joined to `start` from row `level` down.
fn hollow(terrain: &Terrain, start: [i32; 2], level: i32) -> Option<Vec<Rect>> {
    let is_air =
        |pixel| terrain.bounds().contains(pixel) && terrain.material_at(pixel) == Material::AIR;
    let mut seen = FxHashSet::default();
    let (mut runs, mut pixels) = (Vec::new(), 0);
    let mut pending = vec![start];
    while let Some([x, y]) = pending.pop() {
        if y < level || !is_air([x, y]) {
            continue;
        }
        let reach = |way: i32| (1..).take_while(|step| is_air([x + step * way, y])).count() as i32;
        let run = Rect::between([x - reach(-1), y], [x + reach(1) + 1, y + 1]);
        if !seen.insert([run.x, y]) {
            continue;
        }
        pixels += run.width;
        let near = run.grown(3).intersection(terrain.bounds());
        let is_spoilt = terrain.store.fluid_in(near, FluidSet::ALL) > 0
            || !terrain.store.materials_in(near, MaterialSet::of(Material::WOOD)).is_empty();
        if pixels > MAX_PIXELS || is_spoilt {
            return None;
        }
        for y in [y - 1, y + 1] {
            let begins_run =
                |&[x, y]: &[i32; 2]| is_air([x, y]) && (x == run.x || !is_air([x - 1, y]));
            pending.extend(Rect { y, ..run }.pixels().filter(begins_run));
        }
        runs.push(run);
    }
    Some(runs)
}
