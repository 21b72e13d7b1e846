//! Getting past what steering along a route does not: the lip of a platform, or a narrow shaft.
//!
//! The bot rehearses a few random throws and leaps on a copy of the duel, and repeats them if they help.

use std::collections::VecDeque;

use wormcast::maths::Vector;

use super::intent::{Intent, has_elevation};
use super::route;
use crate::chance::Chance;
use crate::duel::Duel;
use crate::input::{Button, Input};
use crate::state::Worm;

/// One rehearsal has so many moves, which bounds the work of a tick.
const MOVES: usize = 6;

/// The ticks of one move: the fewest, and how many more there may be.
const SHORTEST_MOVE: usize = 8;
const MOVE_SPREAD: usize = 60;

/// A throw that is not aimed in so many ticks is made anyway.
const AIMING_TICKS: usize = 45;

/// The buttons, tick by tick, that take worm `me` past more than `beyond` points of `route`. There
/// are none if the rehearsal did not get so far.
pub fn find(
    duel: &Duel,
    me: usize,
    route: &[[i32; 2]],
    beyond: usize,
    chance: &mut Chance,
) -> VecDeque<Input> {
    let mut farthest = beyond;
    let mut best = VecDeque::new();
    let mut rehearsal = Rehearsal { duel: duel.clone(), me, inputs: VecDeque::new() };
    for _ in 0..MOVES {
        rehearsal.make_a_move(chance);
        let worm = rehearsal.worm();
        let would_stay = worm.body.on_ground() || worm.rope.holds();
        if !would_stay {
            continue;
        }
        let reached = route::progress(&duel.field, route, worm.centre());
        if reached > farthest {
            farthest = reached;
            best.clone_from(&rehearsal.inputs);
        }
    }
    best
}

/// A duel in which only one worm moves, and what it has pressed.
struct Rehearsal {
    duel: Duel,
    me: usize,
    inputs: VecDeque<Input>,
}

impl Rehearsal {
    fn worm(&self) -> &Worm {
        &self.duel.state.worms[self.me]
    }

    fn play(&mut self, intent: Intent) {
        let input = intent.buttons(self.worm());
        self.duel.step_worm(self.me, input);
        self.inputs.push_back(input);
    }

    fn tap(&mut self, button: Button) {
        let mut intent = Intent::looking(self.worm().direction());
        intent.input.press(button, true);
        self.play(intent);
    }

    fn make_a_move(&mut self, chance: &mut Chance) {
        let look = Vector::new(0.0, -1.0).turned((chance.jitter() * 100.0).to_radians());
        let throws = chance.share() < 0.6;
        if throws {
            self.throw_rope(look);
        } else if chance.share() < 0.7 {
            self.tap(Button::Jump);
        }
        let walk = chance.pick(3) as f32 - 1.0;
        let winds_in = throws && chance.share() < 0.5;
        let digs = chance.share() < 0.3;
        for _ in 0..SHORTEST_MOVE + chance.pick(MOVE_SPREAD) {
            let mut intent = Intent { walk, winds_in, ..Intent::looking(look) };
            intent.input.press(Button::Dig, digs);
            self.play(intent);
        }
    }

    fn throw_rope(&mut self, throw: Vector) {
        for _ in 0..AIMING_TICKS {
            self.play(Intent::looking(throw));
            if has_elevation(self.worm(), throw) {
                break;
            }
        }
        if self.worm().rope.holds() {
            self.tap(Button::Jump);
        }
        self.tap(Button::Rope);
    }
}
