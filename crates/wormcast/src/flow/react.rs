//! Reactions between pixels that touch, and of pixels by themselves.

use multiversion::multiversion;

use super::chance::{roll, salt, thin};
use super::pairing::{PAIRINGS, Pairing};
use super::report::Reacted;
use super::sheet::{PlaneId, Sheet, kind};
use crate::geometry::Rect;
use crate::material::rules::{ReactionRule, Rules};
use crate::material::{Fluid, Substance};
use crate::store::plane::{self, EMPTY, Plane};

/// Some pixels of a tile, and what they turn from and into.
struct Change {
    tile: usize,
    pixels: PlaneId,
    from: Substance,
    to: Substance,
}

/// A bit for the ID of each substance that a tile may hold. Loosened materials count as themselves.
#[derive(Clone, Copy)]
struct Present([u64; 2]);

impl Present {
    #[inline(always)]
    fn of(sheet: &Sheet, tile: usize) -> Self {
        let (store, own) = (&sheet.terrain.store, sheet.tile(tile));
        let mut ids = [
            1 | if store.contains(own.origin) {
                store.tile(own.origin).materials().ids()
            } else {
                0
            },
            0,
        ];
        for id in own.layers.iter().map(|layer| layer.substance.id()) {
            ids[usize::from(id / 128)] |= 1 << (id % 64);
        }
        Self(ids)
    }

    #[inline(always)]
    fn holds(self, substance: Substance) -> bool {
        self.0[usize::from(substance.id() / 128)] >> (substance.id() % 64) & 1 != 0
    }

    fn starts_any(self, rules: &Rules) -> bool {
        self.0[0] & rules.materials.ids() | self.0[1] & rules.fluids.ids() != 0
    }
}

pub fn step(sheet: &mut Sheet, reacted: &mut Vec<Reacted>) {
    let chemistry = sheet.terrain.table.chemistry.clone();
    let rules = &chemistry.rules;
    let reactive = |sheet: &Sheet| {
        let mut tiles: Vec<_> = sheet
            .examined
            .iter()
            .copied()
            .filter(|&tile| Present::of(sheet, tile).starts_any(rules))
            .collect();
        // The report is then the same whichever tiles were examined.
        tiles.sort_by_key(|&tile| (sheet.tile(tile).origin[1], sheet.tile(tile).origin[0]));
        tiles
    };
    let mut changes = Vec::new();
    let tiles = reactive(sheet);
    tiles.iter().for_each(|&tile| plan_pairs(sheet, tile, &rules.pairs, &mut changes, reacted));
    for Change { tile, pixels, from, to } in changes {
        let pixels = *sheet.plane(pixels);
        convert(sheet, tile, &pixels, from, to);
    }
    if !tiles.is_empty() {
        reactive(sheet).into_iter().for_each(|tile| decay(sheet, tile, &rules.decays, reacted));
    }
}

fn twin(substance: Substance) -> Substance {
    match substance {
        Substance::Material(material) => material.loose().into(),
        Substance::Fluid(_) => Substance::AIR,
    }
}

impl Sheet<'_> {
    /// Gives a tile a layer for a firm material that it holds.
    #[inline(always)]
    fn load_firm(&mut self, tile: usize, substance: Substance) {
        let (store, origin) = (&self.terrain.store, self.tile(tile).origin);
        if let Substance::Material(material) = substance
            && store.contains(origin)
            && store.tile(origin).materials().contains(material)
        {
            self.layer(tile, substance);
        }
    }

    /// Returns a reader of the pixels that are in the map and hold a substance other than air, loosened or not.
    #[inline(always)]
    fn holding(&self, tile: usize, substance: Substance) -> impl Fn(usize) -> u64 + Copy {
        let [firm, loose] =
            [self.of_substance(tile, substance), self.of_substance(tile, twin(substance))];
        let outside = self.of_kind(tile, kind::OUTSIDE);
        #[inline(always)]
        move |y| (firm[y] | loose[y]) & !outside[y]
    }

    /// Returns the pixels that have `substance` at `offset` from them.
    #[inline(always)]
    fn touching(&mut self, tile: usize, substance: Substance, offset: [i32; 2]) -> Plane {
        touching(self, tile, substance, offset)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn touching(sheet: &mut Sheet, tile: usize, substance: Substance, offset: [i32; 2]) -> Plane {
    let toward = sheet.toward(tile, offset);
    if substance == Substance::AIR {
        return toward.read(
            #[inline(always)]
            |tile| {
                let taken = sheet.rows(tile, kind::TAKEN | kind::OUTSIDE);
                #[inline(always)]
                move |y| !taken(y)
            },
        );
    }
    let next = sheet.neighbour(tile, offset);
    sheet.load_firm(tile, substance);
    sheet.load_firm(next, substance);
    toward.read(
        #[inline(always)]
        |tile| sheet.holding(tile, substance),
    )
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn plan_pairs(
    sheet: &mut Sheet,
    tile: usize,
    rules: &[ReactionRule],
    changes: &mut Vec<Change>,
    reacted: &mut Vec<Reacted>,
) {
    let here = Present::of(sheet, tile);
    let mut near = here;
    for offset in [[-1, 0], [1, 0], [0, -1], [0, 1]] {
        let next = sheet.neighbour(tile, offset);
        let theirs = Present::of(sheet, next).0;
        near.0 = [near.0[0] | theirs[0], near.0[1] | theirs[1]];
    }
    let pairing = Pairing::of(sheet.terrain.clock);
    let [dx, dy] = pairing.forward;
    let mut spent = EMPTY;
    for rule @ ReactionRule { reaction, .. } in
        rules.iter().filter(|rule| here.holds(rule.reaction.from))
    {
        let Some((other, other_to)) = reaction.other.filter(|other| near.holds(other.0)) else {
            continue;
        };
        sheet.load_firm(tile, reaction.from);
        if !sheet.tile(tile).is_due {
            for offset in [[-1, 0], [1, 0], [0, -1], [0, 1]] {
                let touching = sheet.touching(tile, other, offset);
                let own = sheet.holding(tile, reaction.from);
                if plane::columns(|y| own(y) & touching[y]) != 0 {
                    sheet.keep_awake(tile);
                }
            }
        }
        let (ahead, behind) =
            (sheet.touching(tile, other, [dx, dy]), sheet.touching(tile, other, [-dx, -dy]));
        // Two pixels of one substance are one pair, and not two.
        let seconds = if other == reaction.from { 0 } else { !0 };
        let own = sheet.holding(tile, reaction.from);
        let mut pixels = plane::build(|y| {
            let firsts = pairing.firsts[y % 2];
            own(y) & !spent[y] & (ahead[y] & firsts | behind[y] & !firsts & seconds)
        });
        if !draw_lots(sheet, tile, rule, &mut pixels, reaction.chance * PAIRINGS, reacted) {
            continue;
        }
        (0..64).for_each(|y| spent[y] |= pixels[y]);
        let mut change = |sheet: &mut Sheet, tile, pixels: &Plane, from, to| {
            if !plane::is_empty(pixels) {
                changes.push(Change {
                    tile,
                    pixels: sheet.keep(pixels),
                    from,
                    to: rule.product(to),
                });
            }
        };
        if reaction.from != reaction.to {
            change(sheet, tile, &pixels, reaction.from, reaction.to);
        }
        if other != other_to {
            pairing.partners(sheet, tile, &pixels, |sheet, tile, pixels| {
                change(sheet, tile, pixels, other, other_to)
            });
        }
    }
}

/// Each rule acts on what those before it have left.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn decay(sheet: &mut Sheet, tile: usize, rules: &[ReactionRule], reacted: &mut Vec<Reacted>) {
    let mut here = Present::of(sheet, tile);
    for rule @ ReactionRule { reaction, .. } in rules {
        if here.holds(reaction.from) {
            sheet.load_firm(tile, reaction.from);
            let mut pixels = plane::build(sheet.holding(tile, reaction.from));
            if draw_lots(sheet, tile, rule, &mut pixels, reaction.chance, reacted) {
                convert(sheet, tile, &pixels, reaction.from, rule.product(reaction.to));
                here = Present::of(sheet, tile);
            }
        }
    }
}

/// Keeps those of `pixels` that react, and reports them. Returns whether there are any.
#[inline(always)]
fn draw_lots(
    sheet: &mut Sheet,
    tile: usize,
    rule: &ReactionRule,
    pixels: &mut Plane,
    chance: f32,
    reacted: &mut Vec<Reacted>,
) -> bool {
    if plane::is_empty(pixels) {
        return false;
    }
    sheet.keep_awake(tile);
    let origin @ [left, top] = sheet.tile(tile).origin;
    thin(pixels, chance, roll(origin, sheet.terrain.clock, salt::REACTION + rule.number));
    let columns = plane::columns(|y| pixels[y]);
    if let Some(index) = rule.index.filter(|_| columns != 0) {
        let count = plane::count(pixels);
        let first = pixels.iter().position(|&row| row != 0).unwrap_or(0) as i32;
        let last = pixels.iter().rposition(|&row| row != 0).unwrap_or(0) as i32;
        let start = [left + columns.trailing_zeros() as i32, top + first];
        let area = Rect::between(start, [left + columns.ilog2() as i32 + 1, top + last + 1]);
        sheet.flow.reactions += u64::from(count);
        reacted.push(Reacted { reaction: sheet.terrain.reactions()[index], count, area });
    }
    columns != 0
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn convert(sheet: &mut Sheet, tile: usize, pixels: &Plane, from: Substance, to: Substance) {
    // What was falling loses its speed, and what was loosened is in a layer of its own.
    if sheet.has(tile, kind::SPEED) {
        for bit in Fluid::SPEED_BITS.map(Substance::from) {
            let falling = plane::and(pixels, sheet.of_substance(tile, bit));
            sheet.toggle(tile, bit, &falling);
        }
    }
    sheet.toggle(tile, from, pixels);
    if let Some(loose) = sheet.find(tile, twin(from)) {
        let loosened = plane::and(pixels, sheet.plane(loose.plane));
        sheet.toggle(tile, from, &loosened);
        sheet.toggle(tile, loose.substance, &loosened);
    }
    sheet.toggle(tile, to, pixels);
}
