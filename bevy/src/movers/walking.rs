//! One tick of every walker.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use wormcast::{Progress, Step, Walker};

use super::controller::Controller2d;
use super::follower::Follower2d;
use super::rope::Rope2d;
use super::walker::Walker2d;
use crate::terrain::Terrain2d;
use crate::terrains::EditReports;
use crate::units::{Setting, TickRate, Units};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Steered {
    walker: &'static mut Walker2d,
    rope: Option<&'static mut Rope2d>,
    follower: Option<&'static mut Follower2d>,
    controller: Option<&'static mut Controller2d>,
}

pub fn walk(
    mut walkers: Query<Steered>,
    mut terrains: Query<(&mut Terrain2d, Setting)>,
    mut reports: EditReports,
    rate: Res<TickRate>,
) {
    let mut walkers: Vec<_> =
        walkers.iter_mut().filter(|own| own.walker.order().is_some()).collect();
    walkers.sort_by_key(|own| own.walker.order());
    for SteeredItem { mut walker, rope, follower, controller } in walkers {
        let Ok((mut terrain, setting)) = terrains.get_mut(walker.terrain) else { continue };
        let units = setting.units(&terrain, *rate);
        // One that stands still does not count as changed.
        let mut next = walker.clone();
        let settings = units.walker(next.walker);
        if let Some(push) = next.motion.take_push(&units) {
            next.body.push(push);
        }
        let rope = rope.filter(|rope| !rope.is_stowed());
        let swung = rope.and_then(|mut rope| rope.step(&terrain, settings, &mut next.body, &units));
        next.step = match (swung, follower, controller) {
            (Some(step), ..) => step,
            (_, Some(follower), _) => {
                follow(follower, &mut next, settings, &mut terrain, &units, &mut reports)
            }
            (.., Some(mut controller)) => {
                let mut own = *controller;
                let step = own.step(&terrain, settings, &mut next.body, &units);
                controller.set_if_neq(own);
                step
            }
            _ => settings.step(&terrain, &mut next.body, units.velocity(Vec2::X * next.walk).x),
        };
        let middle = Vec2::from(next.body.position()) + next.half_size();
        let velocity = Vec2::from(next.body.velocity) + Vec2::X * next.body.stride();
        next.motion.finish_tick(middle, velocity, &units);
        walker.set_if_neq(next);
    }
}

fn follow(
    mut follower: Mut<Follower2d>,
    walker: &mut Walker2d,
    settings: Walker,
    terrain: &mut Mut<Terrain2d>,
    units: &Units,
    reports: &mut EditReports,
) -> Step {
    let (router, before) = (follower.router(settings, units), follower.progress());
    let corner = units.placement.to_pixels(follower.goal) - walker.half_size();
    let own = &mut follower.bypass_change_detection().follower;
    own.set_goal(corner.round().as_ivec2().into());
    let mut input = own.input(&router, terrain, &walker.body);
    if before == Progress::Underway || follower.progress() != before {
        follower.set_changed();
    }
    if let Some(hole) = input.dig.take() {
        reports.apply(walker.terrain, terrain, units.placement, |terrain, _| terrain.carve(hole));
    }
    router.apply(terrain.bypass_change_detection(), &mut walker.body, input)
}
