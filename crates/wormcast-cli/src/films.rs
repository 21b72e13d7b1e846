//! The commands that play without a window.

use std::path::Path;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::json;
use wormcast::Terrain;
use wormcast_duel::{Duel, Mode, Outcome, Side};
use wormcast_screen::{Canvas, Presenter, TOUR_SIZE, tour};
use wormcast_session::{Local, Map, MatchSpec};

use crate::animation::Animation;
use crate::args::{self, Simulate};
use crate::input;
use crate::output::{Report, spinner, write_file};

pub fn demo(map: Terrain, output: &Path) -> Result<Report> {
    let _progress = spinner(format!("Recording {}", output.display()));
    write_file(output, |file| {
        let mut animation = Animation::new(file, TOUR_SIZE)?;
        tour(map, |draw| animation.tick(draw))
    })
}

impl From<args::Mode> for Mode {
    fn from(mode: args::Mode) -> Self {
        match mode {
            args::Mode::LastAlive => Self::LastAlive,
            args::Mode::Deathmatch => Self::Deathmatch,
            args::Mode::Zone => Self::Zone,
        }
    }
}

fn match_of(args: &Simulate) -> Result<Local> {
    let rules = input::rules(args.rules.as_deref())?;
    let map = Map::Own(args.map.open_or(|| {
        Map::Generated(wormcast::Style::Caves).terrain(args.players.into(), args.seed)
    })?);
    let mut spec = MatchSpec::of_bots(map, rules, args.players.into(), args.seed);
    spec.terms.has_teams = args.teams;
    if let Some(mode) = args.mode {
        spec.terms.mode = mode.into();
        spec.terms.goal = Some(spec.terms.mode.usual_goal(&spec.rules));
    }
    Local::new(&spec)
        .with_context(|| args.map.map.clone().unwrap_or_default().display().to_string())
}

pub fn simulate(args: &Simulate) -> Result<Report> {
    let mut session = match_of(args)?;
    let progress = ProgressBar::new(args.ticks.into()).with_finish(ProgressFinish::AndClear);
    let tick = |session: &mut Local| {
        let state = &session.duel.state;
        progress.inc(1);
        (state.tick < args.ticks && state.outcome.is_none()).then(|| session.tick(&[]))
    };
    let film = |file: &mut dyn std::io::Write| {
        let mut animation = Animation::new(file, Presenter::film_size(&session.duel))?;
        let mut presenter = Presenter::default();
        loop {
            // The frame before the first tick comes too, so that even none makes a picture.
            animation.tick(&mut |canvas: &mut Canvas| presenter.draw(canvas, session.scene()))?;
            let Some(played) = tick(&mut session) else { return Ok(()) };
            presenter.take(session.scene(), &[played]);
        }
    };
    let file = args.output.as_ref().map(|output| write_file(output, film)).transpose()?;
    while tick(&mut session).is_some() {}
    Ok(report_of(&session.duel).and(file))
}

/// How a match stands. Winners are numbered from 0, as their kills are listed.
pub fn report_of(duel: &Duel) -> Report {
    let state = &duel.state;
    let kills: Vec<_> = state.worms.iter().map(|worm| worm.kills).collect();
    let listed = kills.iter().map(u32::to_string).collect::<Vec<_>>().join(" to ");
    let checksum = format!("{:016x}", duel.checksum());
    let has_won = |worm: &usize| state.outcome == Some(Outcome::Won(duel.side_of(*worm)));
    let winners: Vec<_> = (0..kills.len()).filter(has_won).collect();
    let verdict = match state.outcome {
        None => String::new(),
        Some(Outcome::Draw) => "\nIt was a draw".to_owned(),
        Some(Outcome::Won(Side::Team(team))) => format!("\nTeam {team:?} won"),
        Some(Outcome::Won(Side::Worm(worm))) => format!("\nWorm {worm} won"),
    };
    let text = format!(
        "After {} ticks: kills {listed}, {} pixels removed, checksum {checksum}{verdict}",
        state.tick, state.removed
    );
    Report::new(
        text,
        json!({ "ticks": state.tick, "kills": kills, "removed": state.removed, "checksum": checksum, "winners": winners }),
    )
}
