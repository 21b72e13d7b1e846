//! The command that lets sand and fluids flow, and fires burn.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use wormcast::{Flow, Fluid, Material, Replace, Substance, Terrain};
use wormcast_screen::{Canvas, paint_map};

use crate::animation::Animation;
use crate::args::{Settle, View};
use crate::output::{Report, save, spinner, tell, write_file};
use crate::values::has_ending;

/// The most pixels in a frame, which is in memory several times over.
const LARGEST_FRAME: u64 = 4096 * 4096;

/// The last frame of an animation shows for this many ticks.
const PAUSE: u32 = 60;

struct Run {
    terrain: Terrain,
    ticks: u32,
    most_ticks: u32,
    /// Pixels of sand and water that left by an open side.
    drained: u64,
}

impl Run {
    /// Says whether anything moved.
    fn advance(&mut self) -> bool {
        let flow = if self.ticks < self.most_ticks { self.terrain.flow() } else { Flow::default() };
        self.ticks += u32::from(!flow.at_rest());
        self.drained += flow.drained_sand + flow.drained_water;
        !flow.at_rest()
    }

    fn film(&mut self, view: View, file: &mut dyn Write) -> Result<()> {
        let map = self.terrain.bounds();
        ensure!(
            map.pixel_count() <= LARGEST_FRAME && map.width.max(map.height) <= u16::MAX.into(),
            "the map is too large for an animation, which has at most {LARGEST_FRAME} pixels"
        );
        let mut animation = Animation::new(file, [map.width, map.height])?;
        let mut show = |terrain: &Terrain| {
            animation.tick(&mut |canvas: &mut Canvas| paint_map(canvas, terrain, view.into()))
        };
        show(&self.terrain)?;
        while self.advance() {
            show(&self.terrain)?;
        }
        (0..PAUSE).try_for_each(|_| show(&self.terrain))
    }
}

fn name_of(terrain: &Terrain, substance: Substance) -> &str {
    match substance {
        Substance::Material(material) => &terrain.spec(material).name,
        Substance::Fluid(fluid) => &terrain.fluid_spec(fluid).name,
    }
}

/// Returns the built-in substances, and those that the map has named or holds, each with its pixels.
fn counts(terrain: &Terrain) -> Vec<(Substance, u64)> {
    let blank = Terrain::new(1, 1).expect("the size is within the limits");
    let materials = terrain.material_counts();
    let count = |substance| match substance {
        Substance::Material(own) if own != Material::AIR => {
            materials.iter().find(|count| count.0 == own).map_or(0, |count| count.1)
        }
        _ => terrain.amount_in(terrain.bounds(), substance),
    };
    let is_custom = |substance| match substance {
        Substance::Material(material) => Some(material) >= Material::custom(0),
        Substance::Fluid(fluid) => Some(fluid) >= Fluid::custom(0),
    };
    let is_known = |&(own, count): &(Substance, u64)| {
        count > 0 || !is_custom(own) || name_of(terrain, own) != name_of(&blank, own)
    };
    Substance::all().map(|own| (own, count(own))).filter(is_known).collect()
}

fn named(terrain: &Terrain, name: &str) -> Result<Substance> {
    let plain = |name: &str| name.trim().to_lowercase().replace(['-', '_'], " ");
    let addable = || Substance::all().filter(|&own| own != Substance::AIR);
    addable().find(|&own| plain(name_of(terrain, own)) == plain(name)).with_context(|| {
        let names: Vec<_> =
            counts(terrain).into_iter().skip(1).map(|own| name_of(terrain, own.0)).collect();
        format!("--add: this map has no substance called {name:?}. It has: {}", names.join(", "))
    })
}

pub fn settle(args: &Settle) -> Result<Report> {
    let mut terrain = args.map.open()?.terrain;
    for &area in &args.sand {
        terrain.fill(area, Material::SAND, Replace::Air);
    }
    for &area in &args.water {
        terrain.pour(area);
    }
    for (name, area) in &args.add {
        match named(&terrain, name)? {
            Substance::Fluid(Fluid::FIRE) => terrain.ignite(*area),
            substance => terrain.add(*area, substance),
        };
    }
    let mut run = Run { terrain, ticks: 0, most_ticks: args.ticks, drained: 0 };
    let progress = spinner("Settling".into());
    let file = if has_ending(&args.output, "gif") {
        write_file(&args.output, |file| run.film(args.view, file))?
    } else {
        while run.advance() {}
        progress.finish_and_clear();
        save(&run.terrain, &args.output, args.view)?
    };
    drop(progress);

    let Run { terrain, ticks, drained, .. } = run;
    if drained > 0 {
        tell(&format!("warning: {drained} pixels ran off the map, by a side that has no wall"));
    }
    let at_rest = terrain.clone().flow().at_rest();
    let counts: serde_json::Map<_, _> = counts(&terrain)
        .into_iter()
        .map(|(own, count)| (name_of(&terrain, own).to_owned(), count.into()))
        .collect();
    let sand = terrain.amount_in(terrain.bounds(), Material::SAND);
    let water = terrain.water_in(terrain.bounds());
    let checksum = format!("{:016x}", terrain.checksum());
    let state = if at_rest { "At rest" } else { "Still flowing" };
    let text = format!(
        "{state} after {ticks} ticks: {sand} pixels of sand, {water} of water, checksum {checksum}"
    );
    let json = json!({ "ticks": ticks, "at_rest": at_rest, "sand": sand, "water": water, "counts": counts, "checksum": checksum });
    Ok(Report::new(text, json).and(Some(file)))
}
