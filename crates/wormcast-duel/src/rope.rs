//! The ninja rope: a steady pull toward its hook, not a pendulum.

use wormcast::{Bounce, Flight, Layer, Shell};

use crate::event::Event;
use crate::input::{Button, Input};
use crate::maths::{Vector, between, distance, length, nearest_on_line, resized, scaled};
use crate::state::{Duel, Rope};

/// In pixels, and pixels per tick.
const SHORTEST: f32 = 10.0;
const WINCH_SPEED: f32 = 1.2;
const HOOK_RADIUS: f32 = 4.0;

/// The part of its speed that a roped worm keeps each tick, so that it settles under the hook.
const DAMPING: f32 = 0.985;

impl Duel {
    /// Where a worm's hook is, if its rope is out.
    pub fn hook(&self, index: usize) -> Option<[i32; 2]> {
        match self.worms[index].rope {
            Rope::Stowed => None,
            Rope::Flying(shell) => Some(shell.pixel),
            Rope::Fixed(pixel) => Some(pixel),
            Rope::OnEnemy => Some(self.worms[1 - index].centre()),
        }
    }

    /// Gives the acceleration with which the rope pulls its worm.
    pub(crate) fn step_rope(&mut self, index: usize, input: Input, pressed: Input) -> Vector {
        let (rules, worm) = (&self.rules.rope, &mut self.worms[index]);
        if pressed.has(Button::Rope) {
            worm.rope = Rope::Flying(Shell::new(
                worm.centre(),
                scaled(worm.direction(), rules.speed.per_tick()),
            ));
            worm.rope_length = rules.length.get();
            self.events.push(Event::RopeThrown);
        } else if pressed.has(Button::Jump) {
            worm.rope = Rope::Stowed;
        } else if input.has(Button::Rope) {
            let wanted = worm.rope_length + input.axis(Button::Up, Button::Down) * WINCH_SPEED;
            worm.rope_length = wanted.clamp(SHORTEST, rules.reach.get());
        }
        self.worms[index].rope = self.moved_hook(index);

        let (Some(hook), Rope::Fixed(_) | Rope::OnEnemy) =
            (self.hook(index), self.worms[index].rope)
        else {
            return [0.0; 2];
        };
        let (strength, worm) =
            (self.rules.rope.pull.get() * self.gravity(), &mut self.worms[index]);
        worm.body.velocity = scaled(worm.body.velocity, DAMPING);
        let toward = between(worm.centre(), hook);
        let pull =
            if length(toward) > worm.rope_length { resized(toward, strength) } else { [0.0; 2] };
        if worm.rope == Rope::OnEnemy {
            self.worms[1 - index].body.push(scaled(pull, -0.5));
        }
        pull
    }

    fn moved_hook(&mut self, index: usize) -> Rope {
        let (worm, enemy) = (&self.worms[index], &self.worms[1 - index]);
        match worm.rope {
            Rope::Fixed(pixel) if !self.terrain.is_solid(pixel, Layer::Bodies) => {
                Rope::Flying(Shell::new(pixel, [0.0; 2]))
            }
            Rope::OnEnemy if !enemy.is_alive() => Rope::Stowed,
            Rope::Flying(mut shell) => {
                let mut flight = Flight::default();
                (flight.acceleration, flight.bounce, flight.layer) =
                    ([0.0, self.gravity()], Bounce::Stop, Layer::Bodies);
                let from = shell.pixel;
                let impact = flight.step(&self.terrain, &mut shell);
                let passed = nearest_on_line(from, shell.pixel, enemy.centre());
                let holds_enemy = enemy.is_alive()
                    && distance(passed, enemy.centre()) <= HOOK_RADIUS
                    && self.in_sight(passed, enemy.centre());
                let rope = match impact {
                    _ if holds_enemy => Rope::OnEnemy,
                    _ if distance(worm.centre(), shell.pixel) > self.rules.rope.reach.get() => {
                        return Rope::Stowed;
                    }
                    Some(impact) => Rope::Fixed(impact.pixel),
                    None => return Rope::Flying(shell),
                };
                self.events.push(Event::Hooked);
                rope
            }
            rope => rope,
        }
    }
}
