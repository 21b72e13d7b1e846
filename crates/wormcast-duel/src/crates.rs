//! Health and weapons to pick up.

use wormcast::{Body, Shape};

use crate::duel::Duel;
use crate::event::Event;
use crate::state::{Crate, Gun, Loot};
use crate::worms::worm_walker;

pub const CRATE_SIZE: [u32; 2] = [3, 7];

/// The most that any rules allow.
pub const MAX_CRATES: usize = 50;

/// In pixels: how near a worm must come, how far from one a crate lands, and the hole that it gets.
const REACH: u32 = 4;
const DISTANCE: f32 = 90.0;
const HOLE_RADIUS: u32 = 6;

impl Duel {
    pub(crate) fn step_crates(&mut self) {
        let rules = self.rules.clone();
        let pairs = (self.state.worms.len() as u32 / 2).max(1);
        if self.state.tick.is_multiple_of(rules.crates.every.ticks() / pairs)
            && self.state.crates.len() < rules.crates.most.get() as usize
        {
            self.drop_crate();
        }
        let walker = worm_walker(self.gravity());
        self.state.crates.retain_mut(|item| {
            walker.step(&self.terrain, &mut item.body, 0.0);
            let reach = item.body.area().grown(REACH);
            let mut worms = self.state.worms.iter_mut().enumerate();
            let finder =
                worms.find(|(_, worm)| worm.is_alive() && worm.body.area().intersects(reach));
            let Some((index, worm)) = finder else { return true };
            match item.loot {
                Loot::Health(health) => {
                    worm.health = worm.health.saturating_add(health).min(rules.worm.health.get());
                }
                Loot::Weapon(weapon) => worm.guns[worm.chosen] = Gun::loaded(&rules, weapon),
            }
            self.events.push(Event::PickedUp { worm: index });
            false
        });
    }

    /// It lands within a walk of a worm picked by chance, so that it is found on any size of map.
    fn drop_crate(&mut self) {
        let living: Vec<_> = self.living().map(|(index, worm)| (index, worm.centre())).collect();
        if living.is_empty() {
            return;
        }
        let chance = &mut self.state.chance;
        let (lucky, near) = living[chance.pick(living.len())];
        let place = self.field.place(&self.terrain, &[near], DISTANCE, chance);
        let least = self.rules.crates.least_health.get();
        let most = self.rules.crates.most_health.get();
        let loot = match chance.pick(2) {
            0 => Loot::Health(
                least.min(most) + chance.pick(least.abs_diff(most) as usize + 1) as u32,
            ),
            _ => Loot::Weapon(chance.pick(self.rules.weapons.len())),
        };
        let hole = Shape::circle(place.centre(), HOLE_RADIUS);
        self.excavate(lucky, place.centre(), |terrain, cut| terrain.carve_with(hole, cut));
        self.state.crates.push(Crate { body: Body::new([place.x, place.y], CRATE_SIZE), loot });
    }
}
