//! Fire, lava and acid: letting them loose, what they do to worms, and who is to blame.

use wormcast::maths::distance;
use wormcast::{Fluid, Material, Rect, Shape, Substance, Terrain};

use crate::duel::Duel;
use crate::event::Event;
use crate::rules::{Liquid, TICKS_PER_SECOND};
use crate::state::{Blame, Cause, Source};

/// Each hazard and what it is made of, the worst first.
const HAZARDS: [(Cause, &[Substance]); 3] = [
    (Cause::Lava, &[Substance::Fluid(Fluid::LAVA)]),
    (Cause::Acid, &[Substance::Fluid(Fluid::ACID)]),
    (
        Cause::Fire,
        &[
            Substance::Fluid(Fluid::FIRE),
            Substance::Fluid(Fluid::BURNING_OIL),
            Substance::Material(Material::EMBER),
            Substance::Material(Material::BURNING_GUNPOWDER),
        ],
    ),
];

const FUELS: [Substance; 3] = [
    Substance::Material(Material::WOOD),
    Substance::Material(Material::GUNPOWDER),
    Substance::Fluid(Fluid::OIL),
];

/// Hazards hurt once in so many ticks.
const PERIOD: u32 = 6;

/// A scorched crater of at least this radius lights what burns within so many pixels of its rim.
const LEAST_KINDLING: u32 = 5;
const RIM: u32 = 2;

/// A source is blamed for so many ticks, within so many pixels. One that is nearer than the last
/// to an earlier one of the same worm takes its place.
const BLAMED_FOR: u32 = 25 * TICKS_PER_SECOND;
const BLAMED_WITHIN: f32 = 110.0;
const SAME_PLACE: f32 = 30.0;
pub const SOURCES_KEPT: usize = 24;

/// Returns the worst hazard in an area.
pub fn hazard_in(terrain: &Terrain, area: Rect) -> Option<Cause> {
    let is_there =
        |parts: &[Substance]| parts.iter().any(|&part| terrain.amount_in(area, part) > 0);
    HAZARDS.iter().find(|hazard| is_there(hazard.1)).map(|hazard| hazard.0)
}

impl Duel {
    pub(crate) fn spill(&mut self, at: [i32; 2], radius: u32, liquid: Liquid, blame: Blame) {
        self.terrain.spill(Shape::circle(at, radius), liquid.into());
        self.events.push(Event::Splashed { at, radius, liquid });
        match liquid {
            Liquid::Lava => self.note_source(at, Cause::Lava, blame),
            Liquid::Acid => self.note_source(at, Cause::Acid, blame),
            Liquid::Water | Liquid::Oil => {}
        }
    }

    pub(crate) fn ignite(&mut self, at: [i32; 2], radius: u32, blame: Blame) {
        self.terrain.ignite(Shape::circle(at, radius));
        self.note_source(at, Cause::Fire, blame);
    }

    /// Lights any fuel round a scorched crater.
    pub(crate) fn kindle(&mut self, at: [i32; 2], radius: u32, blame: Blame) {
        let area = Rect::new(at[0], at[1], 1, 1).grown(radius + RIM);
        if radius >= LEAST_KINDLING
            && FUELS.iter().any(|&fuel| self.terrain.amount_in(area, fuel) > 0)
        {
            self.ignite(at, radius + RIM, blame);
        }
    }

    fn note_source(&mut self, at: [i32; 2], hazard: Cause, blame: Blame) {
        let sources = &mut self.state.sources;
        sources.retain(|old| {
            (old.blame, old.hazard) != (blame, hazard) || distance(old.at, at) > SAME_PLACE
        });
        if sources.len() == SOURCES_KEPT {
            sources.remove(0);
        }
        sources.push(Source { at, tick: self.state.tick, hazard, blame });
    }

    pub(crate) fn step_hazards(&mut self) {
        let tick = self.state.tick;
        if !tick.is_multiple_of(PERIOD) {
            return;
        }
        self.state.sources.retain(|source| tick.saturating_sub(source.tick) < BLAMED_FOR);
        for index in 0..self.state.worms.len() {
            let worm = &self.state.worms[index];
            let touched =
                worm.is_alive().then(|| hazard_in(&self.terrain, worm.body.area().grown(1)));
            let Some(hazard) = touched.flatten() else { continue };
            let rate = match hazard {
                Cause::Lava => self.rules.hazards.lava,
                Cause::Acid => self.rules.hazards.acid,
                _ => self.rules.hazards.fire,
            };
            // Whole points that add up to the rate over each second.
            let until = |tick: u32| rate.get() * tick / TICKS_PER_SECOND;
            let phase = tick % TICKS_PER_SECOND;
            self.hurt(index, until(phase + PERIOD) - until(phase), self.blame_for(hazard, index));
        }
    }

    /// A friend is never blamed, so that what they have spilled hurts all the same.
    fn blame_for(&self, hazard: Cause, index: usize) -> Blame {
        let here = self.state.worms[index].centre();
        let is_cause = |source: &&Source| {
            let by = source.blame.by;
            (source.hazard == hazard || (source.hazard, hazard) == (Cause::Lava, Cause::Fire))
                && distance(source.at, here) < BLAMED_WITHIN
                && (by == index || self.side_of(by) != self.side_of(index))
        };
        let sources = self.state.sources.iter().filter(is_cause);
        let nearest = sources.min_by_key(|source| distance(source.at, here) as u32);
        nearest.map_or(Blame { by: index, cause: hazard }, |source| source.blame)
    }
}
