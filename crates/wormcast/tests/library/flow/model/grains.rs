//! Falling, sliding, sinking and drifting.

use std::collections::BTreeSet;

use super::{Cell, Model, Pixel, Salt, mix, roll_at};

impl Model {
    pub(super) fn fall(&mut self) {
        let mut impacts = Vec::new();
        for from @ [x, y] in self.pixels(|_| true) {
            let (cell, speed) = (self.at(from), self.speed(from));
            let box_below = (1..=8).find(|far| cell.is_powder() && self.is_boxed([x, y + far]));
            let most =
                box_below.map_or(i32::from(cell.is_loose()) << speed, |far| i32::from(far > 1));
            let room = (1..=most).take_while(|far| self.at([x, y + far]).is_open()).count();
            if let Some(power) = room.checked_ilog2() {
                let column =
                    (x as u64).wrapping_sub(roll_at([x & -64, 0], 0, Salt::Column as u32)) % 64;
                let is_boosted = mix(column) % 10 == u64::from(self.clock % 10);
                self.swap(from, [x, y + (1 << power)], (speed + u8::from(is_boosted)).clamp(1, 3));
            } else if speed > 0 {
                self.set(from, cell, 0);
                let is_lucky = self.roll([x & -64, y], Salt::Splash) >> (x % 64) & 1 == 1;
                impacts.extend((cell.is_liquid() && speed >= 2 && is_lucky).then_some(from));
            }
        }
        impacts.retain(|&[x, y]| self.at([x, y - 1]) == Cell::Air);
        impacts.sort_unstable();
        for from @ [x, y] in impacts {
            let luck = self.roll(from, Salt::Splash);
            let side = if luck & 1 == 0 { -1 } else { 1 };
            let path = (1..=2 + (luck >> 1) as i64 % 7 * 2)
                .map(|step| [x + side * (step as i32 / 2), y - (step as i32 + 1) / 2]);
            if let Some(to) =
                path.take_while(|&next| self.is_inside(next) && self.at(next) == Cell::Air).last()
            {
                self.swap(from, to, 1);
            }
        }
    }

    fn is_wall(&self, pixel: Pixel) -> bool {
        matches!(self.at(pixel), Cell::Ground(_)) || self.is_boxed(pixel)
    }

    fn is_free_liquid(&self, pixel: Pixel) -> bool {
        self.resting(pixel).is_liquid() && !self.is_boxed(pixel)
    }

    fn make_room(&mut self, dx: i32) {
        let mut lifts = self.pixels(Cell::is_powder);
        lifts.retain(|&grain @ [x, y]| {
            self.speed(grain) == 0
                && self.is_free_liquid([x + dx, y])
                && self.is_free_liquid([x + dx, y + 1])
                && matches!(self.at([x, y + 1]), Cell::Ground(_) | Cell::Powder(_))
                && self.wins(grain, 0.875, Salt::Lead as u32)
        });
        lifts.sort_unstable();
        for [x, y] in lifts.into_iter().map(|[x, y]| [x + dx, y + 1]) {
            let top = (-1..y).rev().find(|&y| !self.at([x, y]).is_liquid()).unwrap();
            if top >= 0 && self.at([x, top]) == Cell::Air && !self.at([x, top - 1]).is_liquid() {
                self.swap([x, y], [x, top], 0);
            }
        }
    }

    /// Whether a grain rests, or has one that does behind it in its run, as far as the next tile goes.
    fn is_pressed(&self, [x, y]: Pixel, dx: i32) -> bool {
        let behind = (0..).map(|far| [x - dx * far, y]);
        behind
            .take_while(|&next| (next[0] >> 6).abs_diff(x >> 6) <= 1 && self.at(next).is_powder())
            .any(|grain| self.resting(grain).is_powder())
    }

    fn has_room(&self, [x, y]: Pixel, dx: i32, far: i32) -> bool {
        let mut way =
            (1..=far).flat_map(|step| [[x + dx * step, y + step - 1], [x + dx * step, y + step]]);
        self.at([x + dx * far, y + far]) == Cell::Air && !way.any(|pixel| self.is_wall(pixel))
    }

    pub(super) fn slide(&mut self) {
        let order = roll_at([0, 0], self.clock / 2, Salt::Order as u32);
        let dx = if order % 2 == u64::from(self.clock % 2) { -1 } else { 1 };
        let far = if self.clock % 12 < 2 { 1 } else { 4 };
        self.make_room(dx);
        let grains = self.pixels(Cell::is_powder);
        let pressed: Vec<_> = grains.iter().map(|&grain| self.is_pressed(grain, dx)).collect();
        let mut vacated = BTreeSet::new();
        for (&from @ [x, y], is_pressed) in grains.iter().zip(pressed) {
            let to = [x + dx * far, y + far];
            let slides = [(-1, 1), (1, 1), (-1, 4), (1, 4)];
            self.is_active |= self.speed(from) == 0
                && slides.iter().any(|&(dx, far)| self.has_room(from, dx, far));
            let follows = vacated.contains(&to);
            if !(self.has_room(from, dx, far) && (follows || is_pressed)) {
                continue;
            }
            self.is_active = true;
            let is_eager = |pixel| self.wins(pixel, 0.875, Salt::Lead as u32);
            if is_eager(from) || (follows && is_eager([x, y ^ 32])) {
                self.swap(from, to, if far == 1 { 1 } else { 2 });
                vacated.insert(from);
            }
        }
    }

    fn can_sink(&self, from @ [x, y]: Pixel, dx: i32) -> bool {
        match (self.resting(from), self.resting([x + dx, y + 1])) {
            (Cell::Powder(_), _) => {
                self.is_free_liquid([x + dx, y + 1]) && (dx == 0 || !self.is_wall([x + dx, y]))
            }
            (Cell::Liquid(upper), Cell::Liquid(lower)) => {
                dx == 0 && self.land.fluid_spec(upper).density > self.land.fluid_spec(lower).density
            }
            _ => false,
        }
    }

    pub(super) fn sink(&mut self) {
        let aside = if self.roll([0, 0], Salt::SinkAside) & 1 == 0 { -1 } else { 1 };
        for (dx, chance, salt) in [(0, 0.75, Salt::Sink), (aside, 0.5, Salt::SinkAside)] {
            let mut sinking = self.pixels(Cell::is_loose);
            self.is_active |=
                sinking.iter().any(|&pixel| self.can_sink(pixel, dx) || self.can_sink(pixel, -dx));
            sinking.retain(|&pixel| {
                pixel[1] as u32 % 2 == self.clock % 2
                    && self.can_sink(pixel, dx)
                    && self.wins(pixel, chance, salt as u32)
            });
            sinking.into_iter().for_each(|[x, y]| self.swap([x, y], [x + dx, y + 1], 0));
        }
    }

    fn outlet(&self, [x, y]: Pixel) -> Option<Pixel> {
        let toward =
            |dx: i32| (1..=64).map(|far| [x + dx * far, y]).find(|&end| !self.at(end).is_loose());
        let ends = [-1, 1].into_iter().filter_map(toward);
        let outlets = ends
            .filter(|&[x, y]| self.at([x, y]) == Cell::Air && self.resting([x, y + 1]).is_liquid());
        outlets.min_by_key(|end| end[0].abs_diff(x))
    }

    pub(super) fn seep(&mut self) {
        let mut squeezed = self.pixels(Cell::is_liquid);
        squeezed.retain(|&[x, y]| {
            self.is_free_liquid([x, y])
                && self.resting([x, y - 1]).is_powder()
                && self.outlet([x, y]).is_some()
        });
        squeezed.sort_unstable();
        for from in squeezed {
            self.outlet(from).into_iter().for_each(|to| self.swap(from, to, 0));
        }
    }

    pub(super) fn waft(&mut self) {
        let ([dx, dy], chance) = match self.clock % 6 {
            2 => ([-1, 0], 0.5),
            5 => ([1, 0], 0.5),
            _ => ([0, -1], 0.875),
        };
        let mut moving = self.pixels(|cell| matches!(cell, Cell::Gas(_)));
        moving.retain(|&[x, y]| {
            self.at([x + dx, y + dy]) == Cell::Air && self.wins([x, y], chance, Salt::Waft as u32)
        });
        moving.into_iter().for_each(|[x, y]| self.swap([x, y], [x + dx, y + dy], 0));
    }
}
