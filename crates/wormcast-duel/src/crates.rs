//! Health and weapons to pick up.

use wormcast::{Body, Shape, Walker};

use crate::event::Event;
use crate::maths::pick;
use crate::state::{Crate, Duel, Gun, Loot};

const SIZE: [u32; 2] = [3, 7];

/// A worm picks up a crate from this many pixels away.
const REACH: u32 = 4;

impl Duel {
    pub(crate) fn step_crates(&mut self) {
        let rules = self.rules.clone();
        if self.tick.is_multiple_of(rules.crates.every.ticks())
            && self.crates.len() < rules.crates.most.get() as usize
        {
            self.drop_crate();
        }
        let mut walker = Walker::default();
        (walker.acceleration, walker.restitution) = ([0.0, self.gravity()], 0.3);
        self.crates.retain_mut(|item| {
            walker.step(&self.terrain, &mut item.body, 0.0);
            let reach = item.body.area().grown(REACH);
            let mut worms = self.worms.iter_mut().enumerate();
            let finder =
                worms.find(|(_, worm)| worm.is_alive() && worm.body.area().intersects(reach));
            let Some((index, worm)) = finder else { return true };
            match item.loot {
                Loot::Health(health) => {
                    worm.health = (worm.health + health).min(rules.worm.health.get())
                }
                Loot::Weapon(weapon) => worm.guns[worm.chosen] = Gun::loaded(&rules, weapon),
            }
            self.events.push(Event::PickedUp { worm: index });
            false
        });
    }

    fn drop_crate(&mut self) {
        let cell =
            self.arena.place(&self.terrain, Some(self.worms[0].centre()), 90.0, &mut self.random);
        let [a, b] = [self.rules.crates.least_health.get(), self.rules.crates.most_health.get()];
        let loot = match pick(&mut self.random, 2) {
            0 => Loot::Health(self.random.rand_range(a.min(b)..a.max(b) + 1)),
            _ => Loot::Weapon(pick(&mut self.random, self.rules.weapons.len())),
        };
        let centre = self.arena.centre(cell);
        self.excavate(centre, |terrain, cut| terrain.carve_with(Shape::circle(centre, 6), cut));
        self.crates.push(Crate { body: Body::new(self.arena.corner(cell), SIZE), loot });
    }
}
