//! The ninja rope: a steady pull toward its hook, not a pendulum.

use wormcast::maths::Vector;
use wormcast::maths::distance;
use wormcast::{Bounce, Flight, Layer, Shell, Target};

use crate::duel::Duel;
use crate::event::Event;
use crate::input::{Button, Input};
use crate::state::Rope;

/// In pixels, and pixels per tick.
const SHORTEST: f32 = 10.0;
const WINCH_SPEED: f32 = 1.2;
const HOOK_RADIUS: u32 = 4;

/// While the rope holds, a press of its button this many ticks long throws it anew. A longer one winds.
const TAP_TICKS: u32 = 13;

/// The part of its speed that a roped worm keeps each tick, so that it settles under the hook.
const DAMPING: f32 = 0.985;

impl Rope {
    /// Whether its hook is in something.
    pub fn holds(self) -> bool {
        matches!(self, Self::Fixed(_) | Self::OnWorm(_))
    }
}

impl Duel {
    /// Where a worm's hook is, if its rope is out.
    pub fn hook(&self, index: usize) -> Option<[i32; 2]> {
        match self.state.worms[index].rope {
            Rope::Stowed => None,
            Rope::Flying(shell) => Some(shell.pixel),
            Rope::Fixed(pixel) => Some(pixel),
            Rope::OnWorm(other) => Some(self.state.worms[other].centre()),
        }
    }

    /// Gives the acceleration with which the rope pulls its worm.
    pub(crate) fn step_rope(&mut self, index: usize, input: Input, pressed: Input) -> Vector {
        self.handle_rope(index, input, pressed);
        let rope = self.moved_hook(index);
        self.state.worms[index].rope = rope;
        let Some(hook) = self.hook(index).filter(|_| rope.holds()) else { return Vector::ZERO };

        let strength = self.rules.rope.pull.get() * self.gravity();
        let worm = &mut self.state.worms[index];
        worm.body.velocity = (Vector::from(worm.body.velocity) * DAMPING).into();
        let toward = Vector::between(worm.centre(), hook);
        if toward.length() <= worm.rope_length {
            return Vector::ZERO;
        }
        let pull = toward.resized(strength);
        if let Rope::OnWorm(other) = rope {
            self.state.worms[other].body.push(pull * -0.5);
        }
        pull
    }

    fn handle_rope(&mut self, index: usize, input: Input, pressed: Input) {
        let rules = &self.rules.rope;
        let worm = &mut self.state.worms[index];
        // A press during which it is wound is no tap, however short.
        let winds = input.has(Button::Rope) && input.axis(Button::Up, Button::Down) != 0.0;
        let was_tapped = worm.rethrow_within > 0 && !input.has(Button::Rope);
        worm.rethrow_within = worm.rethrow_within.saturating_sub(1);
        if pressed.has(Button::Rope) && worm.rope.holds() {
            worm.rethrow_within = TAP_TICKS;
        } else if pressed.has(Button::Rope) || was_tapped {
            let velocity = worm.direction() * rules.speed.per_tick();
            worm.rope = Rope::Flying(Shell::new(worm.centre(), velocity));
            worm.rope_length = rules.length.get();
            worm.rethrow_within = 0;
            self.events.push(Event::RopeThrown { worm: index });
        } else if pressed.has(Button::Jump) {
            worm.rope = Rope::Stowed;
        } else if input.has(Button::Rope) {
            let wanted = worm.rope_length + input.axis(Button::Up, Button::Down) * WINCH_SPEED;
            worm.rope_length = wanted.clamp(SHORTEST, rules.reach.get());
        }
        if winds {
            worm.rethrow_within = 0;
        }
    }

    fn moved_hook(&mut self, index: usize) -> Rope {
        match self.state.worms[index].rope {
            Rope::Fixed(pixel) if !self.terrain.is_solid(pixel, Layer::Bodies) => {
                Rope::Flying(Shell::new(pixel, Vector::ZERO))
            }
            Rope::OnWorm(other) if !self.state.worms[other].is_alive() => Rope::Stowed,
            Rope::Flying(shell) => {
                let rope = self.flown_hook(index, shell);
                if rope.holds() {
                    self.events.push(Event::Hooked { worm: index });
                }
                rope
            }
            rope => rope,
        }
    }

    fn flown_hook(&self, index: usize, mut shell: Shell) -> Rope {
        let flight = Flight::default()
            .with_acceleration([0.0, self.gravity()])
            .with_bounce(Bounce::Stop)
            .with_layer(Layer::Bodies)
            // So that a swimmer can hook the bank.
            .with_water_drag(0.0);
        let enemies: Vec<_> =
            self.enemies(index).map(|(enemy, worm)| (enemy, worm.centre())).collect();
        let discs: Vec<_> = enemies
            .iter()
            .map(|&(_, centre)| Target::disc(centre, HOOK_RADIUS).pierced())
            .collect();
        let hits = flight.step_among_targets(&self.terrain, &mut shell, &discs);
        if let Some(pass) =
            hits.passes.iter().find(|pass| self.in_sight(pass.pixel, enemies[pass.target].1))
        {
            return Rope::OnWorm(enemies[pass.target].0);
        }
        if distance(self.state.worms[index].centre(), shell.pixel) > self.rules.rope.reach.get() {
            return Rope::Stowed;
        }
        hits.impact.map_or(Rope::Flying(shell), |impact| Rope::Fixed(impact.pixel))
    }
}
