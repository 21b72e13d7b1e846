//! Computer players. They see the duel, and have only a player's buttons.

mod caution;
mod gunnery;
mod headway;
mod intent;
mod route;
mod stunt;
mod travel;

use serde::{Deserialize, Serialize};
use wormcast::maths::Vector;
use wormcast::maths::distance;

use crate::aim::aimed;
use crate::chance::Chance;
use crate::duel::Duel;
use crate::input::{Button, Input};
use crate::modes::ZONE_RADIUS;
use crate::rules::TICKS_PER_SECOND;
use crate::setup::TORCH_RADIUS;
use crate::state::{Loot, Rope};
use gunnery::{Attack, Gunner};
use headway::Headway;
use intent::Intent;
use travel::Travel;

/// After so many ticks near an enemy with no safe shot, a bot takes an unsafe one.
const PATIENCE: u32 = 3 * TICKS_PER_SECOND;

/// In pixels: what counts as near an enemy, as point blank, and as worth a walk for a crate.
const NEAR: f32 = 70.0;
const POINT_BLANK: f32 = 30.0;
const ERRAND: f32 = 90.0;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    chance: Chance,
    attack: Option<Attack>,
    travel: Travel,
    /// Ticks spent near an enemy with nothing to fire.
    frustration: u32,
    headway: Headway,
    /// Where it goes to get out of a stalemate.
    retreat: Option<[i32; 2]>,
}

impl Bot {
    /// A bot that plays worm `me`.
    pub fn new(me: usize, strength: Strength, seed: u64) -> Self {
        Self {
            me,
            strength,
            chance: Chance::new(seed, 10 + me as u64),
            attack: None,
            travel: Travel::default(),
            frustration: 0,
            headway: Headway::default(),
            retreat: None,
        }
    }

    /// Its buttons for the next tick.
    pub fn input(&mut self, duel: &Duel) -> Input {
        let worm = &duel.state.worms[self.me];
        if !worm.is_alive() {
            self.attack = None;
            self.headway = Headway::default();
            self.travel = Travel::default();
            return Input::default();
        }
        caution::heed(duel, worm, self.pursue(duel))
    }

    /// The buttons that serve its aims, whatever the danger.
    fn pursue(&mut self, duel: &Duel) -> Input {
        let worm = &duel.state.worms[self.me];
        let mut enemies: Vec<_> = duel.enemies(self.me).map(|(index, _)| index).collect();
        enemies.sort_by_key(|&enemy| self.range(duel, enemy) as u32);
        self.take_stock(duel, enemies.first().copied());
        self.attack.take_if(|attack| !enemies.contains(&attack.target));
        if (duel.state.tick + self.me as u32).is_multiple_of(self.strength.skill().reaction) {
            self.attack = self.choose_attack(duel, &enemies);
        }
        if self.attack.is_none()
            && let Some(goal) = self.goal(duel, enemies.first().copied())
        {
            return self.travel.toward(duel, self.me, goal, &mut self.headway, &mut self.chance);
        }
        self.travel.pause();
        self.attack.map_or(Input::default(), |attack| self.fight(duel, attack).buttons(worm))
    }

    fn range(&self, duel: &Duel, other: usize) -> f32 {
        distance(duel.state.worms[self.me].centre(), duel.state.worms[other].centre())
    }

    /// Notices when what it is doing gets nowhere.
    fn take_stock(&mut self, duel: &Duel, nearest: Option<usize>) {
        let is_near = nearest.is_some_and(|enemy| self.range(duel, enemy) < NEAR);
        let has_fired = duel.state.worms[self.me].last_input.has(Button::Fire);
        self.frustration = if is_near && !has_fired { self.frustration + 1 } else { 0 };

        let health = nearest.map_or(0, |enemy| duel.state.worms[enemy].health);
        self.headway.note_fight(
            health,
            duel.holder().is_some() && duel.in_zone().any(|inside| inside == self.me),
        );
        let is_stuck = self.headway.calls_for_retreat() && (is_near || self.retreat.is_some());
        if !is_stuck {
            self.retreat = None;
        } else if self.retreat.is_none() {
            let here = duel.state.worms[self.me].centre();
            let place = duel.field.place(&duel.terrain, &[here], NEAR, &mut self.chance);
            self.retreat = Some(place.centre());
        }
    }

    fn choose_attack(&mut self, duel: &Duel, enemies: &[usize]) -> Option<Attack> {
        let skill = self.strength.skill();
        if self.chance.share() >= skill.nerve {
            return None;
        }
        let worm = &duel.state.worms[self.me];
        let is_reckless = self.frustration > PATIENCE;
        let gunner = Gunner { duel, worm, lead: skill.lead, is_reckless };
        let is_worth_it = |&&enemy: &&usize| {
            let range = self.range(duel, enemy);
            let is_on_the_way = duel.state.zone.is_none()
                || range < NEAR
                || duel.in_zone().any(|inside| inside == enemy || inside == self.me);
            // In the dark it sees little farther than its torch shines.
            let is_seen = !duel.state.terms.is_dark || range < 1.5 * TORCH_RADIUS as f32;
            is_on_the_way && is_seen && (!self.headway.is_stalemate() || range < POINT_BLANK)
        };
        let mut targets = enemies.iter().filter(is_worth_it).take(2);
        let mut attack = targets.find_map(|&enemy| gunner.best_attack(enemy))?;
        attack.aim = (attack.aim + self.chance.jitter() * skill.aim_error).clamp(-90.0, 90.0);
        Some(attack)
    }

    /// Where to go when there is nothing to shoot at, unless it is best to stay.
    fn goal(&self, duel: &Duel, nearest: Option<usize>) -> Option<[i32; 2]> {
        let worm = &duel.state.worms[self.me];
        let harms = |weapon: usize| gunnery::harm(&duel.rules.weapons[weapon].rules.shot) > 0.0;
        let is_unarmed = !worm.guns.iter().any(|gun| harms(gun.weapon));
        let is_hurt =
            self.strength == Strength::Hard && worm.health * 2 < duel.rules.worm.health.get();
        let errand = duel.state.crates.iter().find(|item| match item.loot {
            Loot::Health(_) => is_hurt && distance(item.body.pixel, worm.centre()) < ERRAND,
            Loot::Weapon(weapon) => is_unarmed && harms(weapon),
        });
        if let Some(place) = self.retreat.or(errand.map(|item| item.body.area().centre())) {
            return Some(place);
        }
        let Some(zone) = duel.state.zone else {
            return nearest.map(|enemy| duel.state.worms[enemy].centre());
        };
        let intruder = duel.in_zone().find(|&other| duel.side_of(other) != duel.side_of(self.me));
        let is_well_inside = distance(zone, worm.centre()) < ZONE_RADIUS as f32 * 0.7;
        match intruder {
            Some(intruder) => Some(duel.state.worms[intruder].centre()),
            None => (!is_well_inside).then_some(zone),
        }
    }

    fn fight(&self, duel: &Duel, attack: Attack) -> Intent {
        let worm = &duel.state.worms[self.me];
        let enemy = &duel.state.worms[attack.target];
        let toward = Vector::between(worm.centre(), enemy.centre());
        let mut intent = Intent::looking(aimed(attack.aim, toward.x));
        if toward.x.abs() > ERRAND && duel.in_zone().all(|inside| inside != self.me) {
            intent.walk = toward.x;
        }
        let is_aimed = (worm.aim - attack.aim).abs() <= attack.tolerance.max(1.0)
            && worm.facing * toward.x >= 0.0;
        let is_in_hand = worm.chosen == attack.slot;
        intent.input.press(Button::Fire, is_aimed && is_in_hand);
        intent.input.press(Button::Weapon, !is_in_hand && !worm.last_input.has(Button::Weapon));
        let is_aimed_at = enemy.last_input.has(Button::Fire) && worm.body.on_ground();
        let jumps = is_aimed_at || matches!(worm.rope, Rope::OnWorm(_));
        intent.input.press(Button::Jump, jumps && duel.state.tick.is_multiple_of(45));
        intent
    }
}
