//! The command that follows one mover.

use anyhow::{Context, Result};
use serde_json::json;
use wormcast::{Body, Flight, Shell, Sides, Terrain, Walker};
use wormcast_screen::{Trail, write_png};

use crate::args::{Bounce, Trace};
use crate::output::{Report, spinner, tell, write_file};
use crate::values::Start;

#[derive(Default)]
struct Journey {
    path: Vec<[i32; 2]>,
    bounces: u64,
    at_rest: bool,
    began_inside: bool,
}

pub fn trace(args: &Trace) -> Result<Report> {
    let mut terrain = args.map.open()?.terrain;
    terrain.set_walls(Sides::NONE);
    let progress = spinner("Tracing".into());
    let journey = match args.shell {
        Some(start) => fly(terrain.clone(), start, args),
        None => walk(&terrain, args.walker.context("give --shell or --walker")?, args),
    };
    drop(progress);
    let Journey { path, bounces, at_rest, began_inside } = &journey;
    if *began_inside {
        tell("warning: it starts inside solid material, so it cannot move");
    }
    let trail =
        Trail { corners: path, size: if args.walker.is_some() { args.size } else { [1, 1] } };
    let file = args.output.as_ref().map(|output| {
        write_file(output, |file| Ok(write_png(&terrain, args.view.into(), Some(trail), file)?))
    });
    let [x, y] = path[path.len() - 1];
    let state = if *at_rest { "at rest" } else { "still moving" };
    let text =
        format!("After {} ticks and {bounces} bounces it is at {x},{y}, {state}", args.ticks);
    Ok(Report::new(text, json!({ "path": path, "bounces": bounces, "at_rest": at_rest }))
        .and(file.transpose()?))
}

fn fly(mut terrain: Terrain, start: Start, args: &Trace) -> Journey {
    let mut flight = Flight::default();
    flight.acceleration = [0.0, args.gravity];
    flight.bounce = match args.bounce {
        Bounce::Axis => wormcast::Bounce::Axis,
        Bounce::Normal => wormcast::Bounce::Normal,
    };
    flight.restitution = args.restitution.unwrap_or(flight.restitution);
    flight.friction = args.friction.unwrap_or(flight.friction);
    // What was given holds whatever the shell hits, so the materials get no say in it.
    for (material, _) in terrain.material_counts() {
        let mut spec = terrain.spec(material).clone();
        spec.restitution = args.restitution.map_or(spec.restitution, |_| 0.0);
        spec.friction = args.friction.map_or(spec.friction, |_| 1.0);
        terrain.define(material, spec);
    }
    let mut shell = Shell::new(start.pixel, start.velocity);
    let mut journey = Journey { path: vec![start.pixel], ..Journey::default() };
    for _ in 0..args.ticks {
        if let Some(impact) = flight.step(&terrain, &mut shell) {
            journey.bounces += u64::from(impact.bounces);
            journey.began_inside |= impact.inside;
        }
        journey.path.push(shell.pixel);
    }
    Journey { at_rest: shell.at_rest() || journey.began_inside, ..journey }
}

fn walk(terrain: &Terrain, start: Start, args: &Trace) -> Journey {
    let mut walker = Walker::default();
    (walker.acceleration, walker.air_control) = ([0.0, args.gravity], 1.0);
    (walker.climb, walker.descend) = (args.step, args.step);
    let mut body = Body::new(start.pixel, args.size);
    let mut journey = Journey { path: vec![start.pixel], ..Journey::default() };
    for _ in 0..args.ticks {
        let step = walker.step(terrain, &mut body, start.velocity[0]);
        journey.bounces +=
            u64::from(step.impact_speed > 0.0 && body.velocity[1] * args.gravity < 0.0);
        journey.at_rest = body.velocity == [0.0; 2] && body.stride() == 0.0;
        journey.began_inside |= step.inside;
        journey.path.push(body.pixel);
    }
    journey
}
