//! The command that finds a way and follows it.

use anyhow::Result;
use serde_json::json;
use wormcast::{Body, Layer, Router, Terrain};
use wormcast_screen::{Trail, write_png};

use crate::args::Route;
use crate::output::{Report, spinner, tell, write_file};

/// Digging a small body's way through dirt then costs about as much again as walking it.
const DIG_COST: f32 = 0.02;

pub fn route(args: &Route) -> Result<Report> {
    let mut terrain = args.map.open()?.terrain;
    let mut router = Router::default()
        .with_speed(args.speed)
        .with_jump(args.jump)
        .with_flies(args.fly)
        .with_budget(args.budget);
    router.dig_cost = args.dig.then_some(DIG_COST);
    let mut body = Body::new(args.from, args.size);
    if terrain.overlaps(body.area(), Layer::Bodies) {
        tell("warning: it starts inside solid material, so it cannot move");
    }
    let progress = spinner("Searching".into());
    let route = router.find(&terrain, &body, args.to);
    drop(progress);
    if route.as_ref().is_some_and(|route| !route.arrives()) {
        tell("warning: the search gave up before it had looked everywhere (--budget)");
    }
    let route = route.filter(|route| route.arrives());

    let before = ground(&terrain);
    let mut path = vec![body.pixel];
    for input in route.iter().flat_map(|route| route.inputs()) {
        router.apply(&mut terrain, &mut body, input);
        path.push(body.pixel);
    }
    let removed = before - ground(&terrain);
    let trail = Trail { corners: &path, size: args.size };
    let draw = |output| {
        write_file(output, |file| Ok(write_png(&terrain, args.view.into(), Some(trail), file)?))
    };
    let file = args.output.as_deref().map(draw).transpose()?;
    let [x, y] = body.pixel;
    let text = match route {
        Some(_) => {
            format!("After {} ticks it is at {x},{y}, having dug {removed} pixels", path.len() - 1)
        }
        None => "Found no way".to_owned(),
    };
    Ok(Report::new(text, json!({ "found": route.is_some(), "path": path, "removed": removed }))
        .and(file))
}

fn ground(terrain: &Terrain) -> u64 {
    let counts = terrain.material_counts().into_iter();
    counts
        .filter(|&(material, _)| material != wormcast::Material::AIR)
        .map(|(_, count)| count)
        .sum()
}
