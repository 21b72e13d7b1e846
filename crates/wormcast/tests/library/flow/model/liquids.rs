//! Spreading, levelling and the sea.

use std::collections::BTreeSet;

use wormcast::Fluid;

use super::{Cell, Model, Pixel, Salt};

/// The end of a row. It spreads into air, or else under what is lighter than its own liquid.
#[derive(Clone, Copy)]
struct End {
    pixel: Pixel,
    dx: i32,
    under: Option<Fluid>,
}

/// Where it can go. With no columns to draw on, it runs toward a drop by itself.
struct Action {
    gaps: Vec<Pixel>,
    columns: Vec<i32>,
}

impl Model {
    fn fluidity(&self, fluid: Fluid) -> f32 {
        (1.0 - self.land.fluid_spec(fluid).viscosity).max(0.02)
    }

    fn spreads_with(&self, end: End, pixel: Pixel) -> bool {
        matches!(self.resting(pixel), Cell::Liquid(fluid) if end.under.is_none_or(|own| own == fluid))
    }

    fn bars(&self, end: End, pixel: Pixel) -> bool {
        let (cell, rests) = (self.at(pixel), self.speed(pixel) == 0);
        let density = |fluid| self.land.fluid_spec(fluid).density;
        match end.under {
            None => rests && !cell.is_open(),
            Some(own) => {
                !(rests && matches!(cell, Cell::Liquid(other) if density(other) < density(own)))
            }
        }
    }

    fn is_end(&self, end @ End { pixel: [x, y], dx, .. }: End) -> bool {
        self.spreads_with(end, [x, y]) && !self.bars(end, [x + dx, y]) && self.bars(end, [x, y + 1])
    }

    /// Whether an end has its turn in this tick. One with liquid on top need only see a gap or its tile's edge.
    fn is_listed(&self, end @ End { pixel: [x, y], dx, .. }: End) -> bool {
        let mut path = (1..).map(|far| [x + dx * far, y]).take_while(|&next| !self.bars(end, next));
        match self.spreads_with(end, [x, y - 1]) {
            true => {
                self.is_end(end) && path.any(|next| self.speed(next) == 0 || next[0] >> 6 != x >> 6)
            }
            false => self.action(end).is_some(),
        }
    }

    fn action(&self, end @ End { pixel: [x, y], dx, under }: End) -> Option<Action> {
        if !self.is_end(end) {
            return None;
        }
        let path = |dx: i32| {
            (1..=64)
                .map(move |far| [x + dx * far, y])
                .take_while(move |&next| !self.bars(end, next))
        };
        let mut gaps: Vec<_> = path(dx).take(32).filter(|&gap| self.speed(gap) == 0).collect();
        let run = (0..128).map(|far| x - dx * far).take_while(|&x| self.spreads_with(end, [x, y]));
        let columns: Vec<_> = run.filter(|&x| self.spreads_with(end, [x, y - 1])).collect();
        if columns.is_empty() {
            let drop = |dx| path(dx).position(|[x, y]| !self.bars(end, [x, y + 1]));
            let far = drop(dx)
                .filter(|&far| under.is_none() && drop(-dx).is_none_or(|other| far <= other))?;
            gaps.retain(|gap| {
                self.speed([x + dx, y]) == 0 && gap[0].abs_diff(x) as usize <= far + 1
            });
        }
        (!gaps.is_empty()).then_some(Action { gaps, columns })
    }

    pub(super) fn spread(&mut self) {
        let mut ends = Vec::new();
        for (pixel, dx) in
            self.pixels(Cell::is_liquid).into_iter().flat_map(|pixel| [(pixel, -1), (pixel, 1)])
        {
            let Cell::Liquid(own) = self.at(pixel) else { continue };
            ends.extend(
                [None, Some(own)]
                    .map(|under| End { pixel, dx, under })
                    .into_iter()
                    .filter(|&end| self.is_listed(end)),
            );
        }
        self.is_active |= !ends.is_empty();
        ends.retain(|&end @ End { pixel: [x, y], .. }| {
            y as u32 % 2 == self.clock % 2 || !self.spreads_with(end, [x, y - 1])
        });
        let side = if self.roll([0, 0], Salt::Order) & 2 == 0 { -1 } else { 1 };
        ends.sort_by_key(|&End { pixel: [x, y], dx, under }| {
            ([-(y >> 6), -(x >> 6) * side], under, [-y, -dx * side, x])
        });
        for end in ends {
            self.action(end).into_iter().for_each(|action| self.act(end, action));
        }
    }

    fn act(&mut self, end @ End { pixel: [x, y], .. }: End, Action { gaps, mut columns }: Action) {
        let own @ Cell::Liquid(fluid) = self.at([x, y]) else { unreachable!() };
        let (luck, fluidity) = (self.roll([x, y], Salt::Spread), self.fluidity(fluid));
        let pace = |speed: f32| (speed * fluidity + f32::from(luck as u8) / 256.0) as u32;
        let is_near = |column: &i32| column.abs_diff(x) <= (luck >> 8) as u32 % 128;
        if columns.is_empty() {
            let to = gaps.into_iter().rfind(|gap| gap[0].abs_diff(x) <= pace(3.0));
            return to.into_iter().for_each(|to| self.swap([x, y], to, 0));
        } else if columns.iter().any(is_near) {
            columns.retain(is_near);
        }
        let above = |x: i32| {
            (0..y).rev().map(move |y| [x, y]).take_while(|&pixel| self.spreads_with(end, pixel))
        };
        let turns = if columns.contains(&x) { 2.0 } else { 1.0 };
        let mut sources: Vec<_> = columns.into_iter().flat_map(above).collect();
        sources.sort_by_key(|source| source[1]);
        let count = pace((1.0 + 0.45 * ((y - sources[0][1]) as f32).sqrt()) * turns);
        for (top, gap) in sources.into_iter().zip(gaps).take(count as usize) {
            if let Some(y) = (top[1]..=y).find(|&y| self.at([top[0], y]) == own) {
                self.swap(top, [top[0], y], 0);
            }
            self.swap(top, gap, 0);
        }
    }

    fn is_shore(&self, [x, y]: Pixel) -> bool {
        let is_sea = |pixel| !self.is_inside(pixel) && self.land.is_water(pixel);
        self.land.sea_level().is_some_and(|level| y >= level)
            && [[x - 1, y], [x + 1, y], [x, y + 1]].into_iter().any(is_sea)
    }

    pub(super) fn flood_shores(&mut self) {
        for pixel in
            self.pixels(|cell| !matches!(cell, Cell::Ground(_) | Cell::Liquid(Fluid::WATER)))
        {
            if self.is_shore(pixel) {
                self.set(pixel, Cell::Liquid(Fluid::WATER), 0);
            }
        }
    }

    /// Returns each pool, as its rows and columns in reading order.
    fn pools(&self) -> Vec<BTreeSet<[i32; 2]>> {
        let mut seen = vec![false; self.cells.inside.len()];
        let mut pools = Vec::new();
        for first in self.pixels(Cell::is_liquid).into_iter().rev() {
            let (mut pool, mut pending) = (Vec::new(), vec![first]);
            while let Some(pixel @ [x, y]) = pending.pop() {
                if self.resting(pixel).is_liquid()
                    && !std::mem::replace(&mut seen[self.index(pixel).unwrap()], true)
                {
                    pool.push([y, x]);
                    pending.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
                }
            }
            pools.extend((!pool.is_empty()).then(|| pool.into_iter().collect()));
        }
        pools
    }

    pub(super) fn level(&mut self) {
        let limit = match (self.clock + 1).trailing_zeros() {
            _ if !self.is_active => usize::MAX,
            0 | 1 => return,
            zeros => 16_384 << zeros,
        };
        let side = if self.clock & 4 == 0 { 1 } else { -1 };
        // Each has a top pixel and the pixel under it that goes, a gap, or both.
        let mut moves: Vec<(Option<[Pixel; 2]>, Option<Pixel>)> = Vec::new();
        for pool in self.pools().into_iter().filter(|pool| pool.len() <= limit) {
            let pixels = || pool.iter().map(|&[y, x]| [x, y]);
            let mut tops: Vec<_> =
                pixels().filter(|&[x, y]| !self.resting([x, y - 1]).is_liquid()).collect();
            let near = pixels().flat_map(|[x, y]| [[x - 1, y], [x + 1, y], [x, y - 1]]);
            let mut gaps: Vec<_> =
                near.filter(|&gap| self.is_inside(gap) && self.at(gap) == Cell::Air).collect();
            tops.sort_by_key(|&[x, y]| [y, x * side]);
            gaps.sort_by_key(|&[x, y]| [-y, x * side]);
            gaps.dedup();
            if let Some(level) =
                self.land.sea_level().filter(|_| pixels().any(|pixel| self.is_shore(pixel)))
            {
                tops.retain(|&top| top[1] < level && self.at(top) == Cell::Liquid(Fluid::WATER));
                moves.extend(tops.into_iter().map(|top| (Some([top; 2]), None)));
                moves.extend(
                    gaps.into_iter().filter(|gap| gap[1] >= level).map(|gap| (None, Some(gap))),
                );
                continue;
            }
            let lowest @ Cell::Liquid(fluid) = self.at(pixels().next_back().unwrap()) else {
                unreachable!()
            };
            let source = |top @ [x, y]: Pixel| {
                let mut column =
                    (y..).map(|y| [x, y]).take_while(|&pixel| self.resting(pixel).is_liquid());
                Some([top, column.find(|&pixel| self.at(pixel) == lowest)?])
            };
            let most = ((pool.len() / 64).max(8) as f32 * self.fluidity(fluid)).max(1.0);
            let pairs = tops
                .into_iter()
                .filter_map(source)
                .zip(gaps)
                .take_while(|(source, gap)| gap[1] > source[0][1]);
            moves.extend(pairs.take(most as usize).map(|(source, gap)| (Some(source), Some(gap))));
        }
        for (source, gap) in moves {
            match (source, gap) {
                (_, Some(gap)) if self.at(gap) != Cell::Air => {}
                (Some([top, pixel]), Some(gap)) => {
                    self.swap(top, pixel, 0);
                    self.swap(top, gap, 0);
                }
                (Some([top, _]), None) => self.set(top, Cell::Air, 0),
                (None, gap) => self.set(gap.unwrap(), Cell::Liquid(Fluid::WATER), 0),
            }
        }
    }
}
