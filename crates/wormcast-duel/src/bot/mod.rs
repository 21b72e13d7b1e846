//! Computer players. They see the duel, and have only a player's buttons.

mod gunnery;
mod intent;
mod route;
mod travel;

use oorandom::Rand32;

use crate::input::{Button, Input};
use crate::maths::{between, distance, jitter, turned};
use crate::state::{Duel, Loot, Rope, Worm};
use gunnery::Attack;
use intent::{Intent, buttons};
use travel::Travel;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Slow to react, a poor shot, and often hesitates.
    Easy,
    /// A fair match.
    Normal,
    /// Quick, leads its shots, and fetches health.
    Hard,
}

struct Skill {
    /// Ticks between looks at the enemy.
    reaction: u32,
    /// Degrees, either way.
    aim_error: f32,
    /// How much of the enemy's motion it allows for.
    lead: f32,
    /// The chance that it takes a shot that it sees.
    nerve: f32,
}

impl Strength {
    /// From the weakest up.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    fn skill(self) -> Skill {
        match self {
            Self::Easy => Skill { reaction: 40, aim_error: 18.0, lead: 0.0, nerve: 0.4 },
            Self::Normal => Skill { reaction: 20, aim_error: 7.0, lead: 0.4, nerve: 0.75 },
            Self::Hard => Skill { reaction: 7, aim_error: 1.0, lead: 0.8, nerve: 1.0 },
        }
    }
}

/// A computer player.
#[derive(Clone, Debug)]
pub struct Bot {
    me: usize,
    strength: Strength,
    random: Rand32,
    attack: Option<Attack>,
    travel: Travel,
}

impl Bot {
    /// A bot that plays worm `me`, 0 or 1.
    pub fn new(me: usize, strength: Strength, seed: u64) -> Self {
        Self {
            me,
            strength,
            random: Rand32::new_inc(seed, me as u64),
            attack: None,
            travel: Travel::default(),
        }
    }

    /// Its buttons for the next tick.
    pub fn input(&mut self, duel: &Duel) -> Input {
        let (worm, enemy, skill) =
            (&duel.worms[self.me], &duel.worms[1 - self.me], self.strength.skill());
        if !worm.is_alive() || !enemy.is_alive() {
            self.attack = None;
            return Input::default();
        }
        if duel.tick.is_multiple_of(skill.reaction) {
            let dares = self.random.rand_float() < skill.nerve;
            self.attack = dares.then(|| gunnery::best_attack(duel, self.me, skill.lead)).flatten();
            self.attack
                .iter_mut()
                .for_each(|attack| attack.aim += jitter(&mut self.random) * skill.aim_error);
        }
        let intent = match self.attack {
            Some(attack) => fight(duel, worm, enemy, attack),
            None => self.travel.toward(duel, self.me, self.goal(duel), &mut self.random),
        };
        buttons(worm, intent)
    }

    fn goal(&self, duel: &Duel) -> [i32; 2] {
        let worm = &duel.worms[self.me];
        let is_hurt =
            self.strength == Strength::Hard && worm.health * 2 < duel.rules.worm.health.get();
        let cures =
            duel.crates.iter().filter(|item| is_hurt && matches!(item.loot, Loot::Health(_)));
        let mut near = cures
            .map(|item| item.body.pixel)
            .filter(|&pixel| distance(pixel, worm.centre()) < 90.0);
        near.next().unwrap_or(duel.worms[1 - self.me].centre())
    }
}

fn fight(duel: &Duel, worm: &Worm, enemy: &Worm, attack: Attack) -> Intent {
    let toward = between(worm.centre(), enemy.centre());
    let [x, y] = turned([1.0, 0.0], -attack.aim.clamp(-90.0, 90.0));
    let walk = if toward[0].abs() > 90.0 { toward[0] } else { 0.0 };
    let mut intent = Intent { look: [x.abs() * toward[0].signum(), y], walk, ..Intent::default() };
    let is_aimed = (worm.aim - attack.aim).abs() <= attack.tolerance.max(1.0)
        && worm.facing * toward[0] >= 0.0;
    intent.input.press(Button::Fire, is_aimed && worm.chosen == attack.slot);
    intent
        .input
        .press(Button::Weapon, worm.chosen != attack.slot && !worm.last_input.has(Button::Weapon));
    let is_aimed_at = enemy.last_input.has(Button::Fire) && worm.body.on_ground();
    intent.input.press(
        Button::Jump,
        (is_aimed_at || worm.rope == Rope::OnEnemy) && duel.tick.is_multiple_of(45),
    );
    intent
}
