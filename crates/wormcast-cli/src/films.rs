//! The commands that play without a window.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::json;
use wormcast::{Style, Terrain};
use wormcast_duel::Rules;
use wormcast_screen::{Canvas, Match, TOUR_SIZE, arena, playground, tour};

use crate::animation::Animation;
use crate::args::Simulate;
use crate::input;
use crate::output::{Report, spinner, write_file};

pub fn demo(map: Option<Terrain>, output: &Path) -> Result<Report> {
    let _progress = spinner(format!("Recording {}", output.display()));
    write_file(output, |file| {
        let mut animation = Animation::new(file, TOUR_SIZE)?;
        tour(map.unwrap_or_else(|| playground(1)), |draw| animation.tick(draw))
    })
}

/// A match of bots, or an error that names the map.
pub fn bots_on(name: &str, map: Terrain, rules: Arc<Rules>, seed: u64) -> Result<Match> {
    Match::of_bots(map, rules, seed).with_context(|| name.to_owned())
}

pub fn simulate(args: &Simulate) -> Result<Report> {
    let rules = input::rules(args.rules.as_deref())?;
    let map = args.map.open()?.unwrap_or_else(|| arena(Style::Caves, args.seed));
    let name = args.map.map.clone().unwrap_or_default().display().to_string();
    let mut bout = bots_on(&name, map, rules, args.seed)?;
    let progress = ProgressBar::new(args.ticks.into()).with_finish(ProgressFinish::AndClear);
    let mut ticks = progress.wrap_iter(0..args.ticks);

    let file = args.output.as_ref().map(|output| {
        write_file(output, |file| {
            let mut animation = Animation::new(file, bout.film_size())?;
            // The frame before the first tick, so that even none makes a picture.
            animation.tick(&mut |canvas: &mut Canvas| bout.draw(canvas))?;
            ticks.try_for_each(|_| {
                bout.tick(Default::default());
                animation.tick(&mut |canvas: &mut Canvas| bout.draw(canvas))
            })
        })
    });
    let file = file.transpose()?;
    ticks.for_each(|_| drop(bout.tick(Default::default())));

    let duel = &bout.duel;
    let (kills, checksum) =
        (duel.worms.each_ref().map(|worm| worm.kills), format!("{:016x}", duel.checksum()));
    let text = format!(
        "After {} ticks: kills {} to {}, {} pixels removed, checksum {checksum}",
        duel.tick, kills[0], kills[1], duel.removed
    );
    Ok(Report::new(text, json!({ "ticks": duel.tick, "kills": kills, "removed": duel.removed, "checksum": checksum })).and(file))
}
