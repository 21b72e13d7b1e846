//! Reactions, and the fading of gases.

use wormcast::{Fluid, Material, Reaction, Substance};

use super::{Cell, Model, Pixel, Salt};

impl Model {
    /// The table must name the same two substances in the same order throughout, and never air first.
    fn rules(&self) -> Vec<(u32, Reaction)> {
        let gases = Fluid::all()
            .map(|fluid| (fluid, self.land.fluid_spec(fluid)))
            .filter(|own| own.1.is_gas);
        let fading = gases
            .map(|(gas, spec)| Reaction::decay(gas, Material::AIR, 1.0 / spec.lifetime as f32));
        (Salt::Reaction as u32..).zip(self.land.reactions().iter().copied().chain(fading)).collect()
    }

    fn convert(&mut self, pixel: Pixel, to: Substance, reaction: &Reaction) {
        let is_loosened =
            matches!(self.at(pixel), Cell::Powder(own) if !self.land.spec(own).is_powder);
        let cell = match to {
            _ if to == self.at(pixel).substance() => return,
            Substance::AIR => Cell::Air,
            Substance::Material(made)
                if reaction.crumbles || is_loosened || self.land.spec(made).is_powder =>
            {
                Cell::Powder(made)
            }
            Substance::Material(made) => Cell::Ground(made),
            Substance::Fluid(made) if self.land.fluid_spec(made).is_gas => Cell::Gas(made),
            Substance::Fluid(made) => Cell::Liquid(made),
        };
        self.set(pixel, cell, 0);
    }

    /// An unlikely reaction is tried in fewer ticks, at greater odds.
    fn reacts(&self, pixel: Pixel, chance: f32, salt: u32) -> bool {
        let period = [11, 9, 7, 5, 3]
            .into_iter()
            .find(|&period| 0.33 / chance >= period as f32)
            .unwrap_or(1);
        self.clock % period == (salt - Salt::Reaction as u32) % period
            && self.wins(pixel, chance * period as f32, salt)
    }

    pub(super) fn react(&mut self) {
        let rules = self.rules();
        let starts: Vec<_> =
            Substance::all().filter(|&own| rules.iter().any(|rule| rule.1.from == own)).collect();
        let (axis, parity) = (self.clock as usize % 2, self.clock as i32 / 2 % 2);
        let mut changes = Vec::new();
        for pixel @ [x, y] in self.pixels(|cell| starts.contains(&cell.substance())) {
            let is_first = pixel[axis] % 2 == parity;
            let mut partner = pixel;
            partner[axis] += if is_first { 1 } else { -1 };
            for &(salt, reaction) in
                rules.iter().filter(|rule| rule.1.from == self.at(pixel).substance())
            {
                let Some((other, other_to)) = reaction.other else { continue };
                let fits = |next| self.is_inside(next) && self.at(next).substance() == other;
                let is_touching =
                    [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().any(fits);
                if fits(partner)
                    && (is_first || other != reaction.from)
                    && self.reacts(pixel, reaction.chance * 4.0, salt)
                {
                    changes.extend([(pixel, reaction.to, reaction), (partner, other_to, reaction)]);
                    break;
                }
                changes.extend(is_touching.then_some((pixel, reaction.from, reaction)));
            }
        }
        self.is_active |= !changes.is_empty();
        changes.retain(|&(pixel, to, _)| to != self.at(pixel).substance());
        changes.into_iter().for_each(|(pixel, to, reaction)| self.convert(pixel, to, &reaction));

        for pixel in self.pixels(|cell| starts.contains(&cell.substance())) {
            for &(salt, reaction) in rules.iter().filter(|rule| rule.1.other.is_none()) {
                if reaction.from == self.at(pixel).substance() {
                    self.is_active = true;
                    if self.reacts(pixel, reaction.chance, salt) {
                        self.convert(pixel, reaction.to, &reaction);
                    }
                }
            }
        }
    }
}
