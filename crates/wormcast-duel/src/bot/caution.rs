//! Keeping clear of fire, lava and acid.
//!
//! They change with every tick, so a bot's route ignores them. It looks at what is near instead.

use wormcast::maths::Vector;
use wormcast::{Layer, Rect};

use super::intent::Intent;
use crate::duel::Duel;
use crate::hazards::hazard_in;
use crate::input::{Button, Input};
use crate::state::{Rope, Worm};
use crate::worms::worm_walker;

/// In pixels: how near a hazard must be to be thought of, how far a bite reaches, and how far
/// down a bot looks.
const NOTICE: u32 = 64;
const BITE: f32 = 7.0;
const DROP: i32 = 40;

/// A bot stays so many pixels from the brink.
const MARGIN: i32 = 4;

/// A move is walked for so many ticks, and followed for at most so many.
const STEPS: u32 = 9;
const FORESIGHT: u32 = 60;

/// A rope that is thrown so many degrees above level lifts a worm clear.
const STEEP_THROW: f32 = 50.0;

/// The ways out that are tried, in pixels to the side.
const ESCAPES: [i32; 5] = [6, 12, 20, 28, 36];

/// Returns the buttons that a bot `wanted`, changed as far as its safety needs.
pub fn heed(duel: &Duel, worm: &Worm, wanted: Input) -> Input {
    let own = worm.body.area();
    if hazard_in(&duel.terrain, own.grown(NOTICE)).is_none() {
        return wanted;
    }
    if hazard_in(&duel.terrain, own.grown(2)).is_some() {
        return flee(duel, worm, wanted);
    }
    let bite = own.shifted((worm.direction() * BITE).beyond([0, 0])).grown(6);
    let digs = wanted.has(Button::Dig) && hazard_in(&duel.terrain, bite).is_none();
    let (way, jumps) = (wanted.axis(Button::Left, Button::Right), wanted.has(Button::Jump));
    let away = -worm.body.velocity[0].signum();
    let mut moves = [(way, jumps), (way, false), (0.0, false), (away, false)].into_iter();
    // While its rope holds it is carried, so all that it can do wrong is to let go.
    let safe = moves.find(|&(way, jumps)| {
        (worm.rope.holds() && !jumps) || is_safe_move(duel, worm, way, jumps)
    });
    let Some((walk, jumps)) = safe else { return rope_up(worm, away) };
    // Turning round takes no more than one tick's step.
    let turns = way != worm.facing && !is_unsafe(duel, own.shifted([way as i32 * MARGIN, 0]));
    let walk = if walk == 0.0 && turns { way } else { walk };
    let is_pressed = |button: &Button| match button {
        Button::Left => walk < 0.0,
        Button::Right => walk > 0.0,
        Button::Dig => digs,
        Button::Rope => {
            wanted.has(Button::Rope)
                && (worm.last_input.has(Button::Rope) || !would_be_dragged(duel, worm))
        }
        Button::Jump => jumps,
        _ => wanted.has(*button),
    };
    Button::ALL.into_iter().filter(is_pressed).collect()
}

/// Whether a rope that was thrown now would pull a worm low over a hazard.
fn would_be_dragged(duel: &Duel, worm: &Worm) -> bool {
    let own = worm.body.area();
    let ahead = own.union(own.shifted([worm.facing as i32 * NOTICE as i32, DROP]));
    worm.aim < STEEP_THROW && hazard_in(&duel.terrain, ahead).is_some()
}

/// Whether a worm that takes a few steps this `way`, and then stops, touches no hazard.
fn is_safe_move(duel: &Duel, worm: &Worm, way: f32, jumps: bool) -> bool {
    let (walker, mut body) = (worm_walker(duel.gravity()), worm.body);
    if jumps {
        body.jump(duel.jump_speed());
    }
    let pace = way * duel.rules.worm.walk.per_tick();
    for tick in 0..FORESIGHT {
        let is_under_way = tick < STEPS || !body.on_ground();
        walker.step(&duel.terrain, &mut body, if is_under_way { pace } else { 0.0 });
        if (tick % 3 == 2 || !is_under_way)
            && hazard_in(&duel.terrain, body.area().grown(2)).is_some()
        {
            return false;
        }
        if !is_under_way && body.velocity[0].abs() < 0.1 {
            break;
        }
    }
    way == 0.0 || !is_unsafe(duel, body.area().shifted([way as i32 * MARGIN, 0]))
}

/// Throws the rope upward, as the last way out.
fn rope_up(worm: &Worm, walk: f32) -> Input {
    let mut intent = Intent { walk, ..Intent::looking(Vector::new(walk * 0.3, -1.0)) };
    let throws = worm.aim > 30.0 && worm.rope == Rope::Stowed;
    intent.input.press(Button::Rope, throws && !worm.last_input.has(Button::Rope));
    intent
        .input
        .press(Button::Jump, worm.rope == Rope::Stowed && !worm.last_input.has(Button::Jump));
    intent.buttons(worm)
}

/// Whether a worm that was here would touch a hazard, at once or as it fell.
fn is_unsafe(duel: &Duel, place: Rect) -> bool {
    let landing = duel.terrain.sweep(place, [0, DROP], Layer::Bodies).area;
    hazard_in(&duel.terrain, place.union(landing).grown(2)).is_some()
}

/// Runs and jumps for the nearest safe side, or ropes upward if there is none.
fn flee(duel: &Duel, worm: &Worm, wanted: Input) -> Input {
    let own = worm.body.area();
    let facing = worm.facing as i32;
    let mut sides = ESCAPES.iter().flat_map(|&far| [far * facing, -far * facing]);
    let is_open = |&side: &i32| {
        let raised = duel.terrain.sweep(own, [0, -6], Layer::Bodies).area;
        let reached = duel.terrain.sweep(raised, [side, 0], Layer::Bodies).area;
        reached.x == own.x + side && !is_unsafe(duel, reached)
    };
    let Some(side) = sides.find(is_open) else { return rope_up(worm, worm.facing) };
    let mut intent = Intent { walk: side as f32, ..Intent::looking(worm.direction()) };
    intent.input.press(Button::Jump, !worm.last_input.has(Button::Jump));
    intent.input.press(Button::Fire, wanted.has(Button::Fire) && side * facing > 0);
    intent.buttons(worm)
}
