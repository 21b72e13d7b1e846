//! What falling ground does to worms, and who is to blame.

use wormcast::{Body, FallEvent, Rect};

use crate::duel::Duel;
use crate::event::Event;
use crate::state::{Blame, Cause, Rockfall};

/// Falling ground does a point of damage for so many of its pixels, up to the most.
const PIXELS_A_POINT: u64 = 25;
const MOST_DAMAGE: u64 = 45;

/// A chunk that is slower than this, in pixels per tick, only shoves.
const HARMFUL_SPEED: f32 = 1.0;

impl Duel {
    pub(crate) fn step_loose_ground(&mut self) {
        let living: Vec<_> = self.living().map(|(index, _)| index).collect();
        let worms = self.state.worms.iter_mut().filter(|worm| worm.is_alive());
        let crates = self.state.crates.iter_mut().map(|item| &mut item.body);
        let bodies: Vec<&mut Body> = worms.map(|worm| &mut worm.body).chain(crates).collect();
        for event in self.breaker.step(&mut self.terrain, bodies) {
            match event {
                FallEvent::Spawn { chunk, parent, area } => {
                    let by = self.culprit(parent, area);
                    self.state.rockfalls.extend(by.map(|by| Rockfall { chunk, by, struck: 0 }));
                }
                FallEvent::Remove { chunk } => {
                    self.state.rockfalls.retain(|fall| fall.chunk != chunk)
                }
                FallEvent::Impact { .. } => self.events.push(Event::Thudded),
                FallEvent::Struck { body, chunk, pixels, speed } if speed >= HARMFUL_SPEED => {
                    living.get(body).into_iter().for_each(|&worm| self.strike(worm, chunk, pixels));
                }
                FallEvent::Crushed { body } if body < living.len() => self.unbury_worms(),
                _ => {}
            }
        }
    }

    /// Returns the worm whose hole is nearest to a new chunk, or who dropped the chunk that it split from.
    fn culprit(&self, parent: Option<u32>, area: Rect) -> Option<usize> {
        let whole = self.state.rockfalls.iter().find(|fall| Some(fall.chunk) == parent);
        let cut = self.cuts.iter().max_by_key(|(cut, _)| cut.grown(2).intersects(area));
        whole.map(|fall| fall.by).or(cut.map(|cut| cut.1))
    }

    /// Each chunk hurts each worm once, though it may push it for many ticks.
    fn strike(&mut self, worm: usize, chunk: u32, pixels: u64) {
        let index =
            self.state.rockfalls.iter().position(|fall| fall.chunk == chunk).unwrap_or_else(|| {
                self.state.rockfalls.push(Rockfall { chunk, by: worm, struck: 0 });
                self.state.rockfalls.len() - 1
            });
        let Rockfall { by, struck, .. } = self.state.rockfalls[index];
        self.state.rockfalls[index].struck |= 1 << worm;
        if struck & 1 << worm == 0 {
            let damage = (pixels / PIXELS_A_POINT).min(MOST_DAMAGE) as u32;
            self.hurt(worm, damage, Blame { by, cause: Cause::Rockfall });
        }
    }
}
