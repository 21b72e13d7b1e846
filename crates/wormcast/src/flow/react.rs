//! Reactions between pixels that touch, and of pixels by themselves.

use multiversion::multiversion;

use super::aligned::{Aligned, EMPTY};
use super::backlog::Backlog;
use super::chance::{roll, salt, thin};
use super::kernels;
use super::pairing::{Pairing, exchange, partnered};
use super::reading::select;
use super::report::Reacted;
use super::selection::{Selection, Substances};
use super::sheet::{Sheet, kind};
use crate::material::rules::{ReactionRule, Rules};
use crate::material::{Fluid, Substance};
use crate::store::plane::{self, Plane};

/// What some pixels turn from and into.
type Change = [Substance; 2];

pub fn step(sheet: &mut Sheet, reacted: &mut Vec<Reacted>) {
    let chemistry = sheet.terrain.table.chemistry.clone();
    let rules = &chemistry.rules;
    let starters = Substances::new(rules.materials, rules.fluids);
    let reactive = |sheet: &Sheet| {
        let is_reactive = |&tile: &usize| sheet.tile(tile).present.meets(starters);
        // In order, so that the report is the same whichever tiles were examined.
        sheet.in_order(sheet.examined.iter().copied().filter(is_reactive).collect(), 1)
    };
    let tiles: Vec<_> = reactive(sheet).collect();
    if tiles.is_empty() {
        return;
    }
    let present =
        tiles.iter().fold(Substances::default(), |all, &tile| all.or(sheet.tile(tile).present));
    let clock = sheet.terrain.clock;
    let is_due = |rule: &&ReactionRule| rule.is_due(clock);
    let pairs = rules.pairs.iter().filter(|rule| present.contains(rule.reaction.from));
    let with_inputs = |rule: &'_ ReactionRule| {
        Some([rule.reaction.from, rule.reaction.other?.0].map(Substances::of))
    };
    let pairs: Vec<_> =
        pairs.filter(is_due).filter_map(|rule| Some((rule, with_inputs(rule)?))).collect();
    let due_starters = pairs.iter().fold(Substances::default(), |all, pair| all.or(pair.1[0]));
    let mut scratch = [EMPTY; 4];
    let mut changes = Backlog::<Change>::new(sheet);
    for next in tiles.into_iter().map(Some).chain([None]) {
        while let Some((tile, [from, to], pixels)) = changes.take_before(sheet, next) {
            convert(sheet, tile, pixels, from, to);
        }
        let Some(tile) = next else { break };
        if !sheet.is_due(tile) && can_react(sheet, tile, rules) {
            sheet.keep_awake(tile);
        }
        if sheet.tile(tile).present.meets(due_starters) {
            plan_pairs(sheet, tile, &pairs, &mut changes, &mut scratch, reacted);
        }
    }
    changes.finish(sheet);
    let decays: Vec<_> = rules.decays.iter().filter(is_due).collect();
    reactive(sheet).for_each(|tile| decay(sheet, tile, &decays, &mut scratch[0], reacted));
}

impl Sheet<'_> {
    /// Returns whether a tile may hold a substance. If that is a firm material, it gives it a layer.
    #[inline]
    fn prepare(&mut self, tile: usize, substance: Substance) -> bool {
        if substance == Substance::AIR {
            return true;
        }
        let is_present = self.tile(tile).present.contains(substance);
        if is_present && matches!(substance, Substance::Material(_)) {
            self.layer(tile, substance);
        }
        is_present
    }
}

/// Returns whether any reaction is left to chance in a tile, in this tick or a later one.
fn can_react(sheet: &mut Sheet, tile: usize, rules: &Rules) -> bool {
    rules.decays.iter().chain(&rules.pairs).any(|ReactionRule { reaction, .. }| {
        if !sheet.prepare(tile, reaction.from) {
            return false;
        }
        let own = |sheet: &Sheet| sheet.select(tile, Selection::holding(reaction.from));
        let Some((other, _)) = reaction.other else { return !plane::is_empty(&own(sheet)) };
        [[-1, 0], [1, 0], [0, -1], [0, 1]].into_iter().any(|offset| {
            let next = sheet.neighbour(tile, offset);
            (sheet.prepare(tile, other) | sheet.prepare(next, other)) && {
                let touching = sheet.beside(tile, offset, Selection::holding(other));
                !plane::is_empty(&plane::and(&touching, &own(sheet)))
            }
        })
    })
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn plan_pairs(
    sheet: &mut Sheet,
    tile: usize,
    rules: &[(&ReactionRule, [Substances; 2])],
    changes: &mut Backlog<Change>,
    scratch: &mut [Aligned; 4],
    reacted: &mut Vec<Reacted>,
) {
    let pairing = Pairing::of(sheet.terrain.clock);
    let mut near = sheet.tile(tile).present;
    near.insert(Substance::AIR);
    let mut neighbours = [tile; 2];
    for (next, (offset, _)) in neighbours.iter_mut().zip(pairing.crossings()) {
        *next = sheet.neighbour(tile, offset);
        near = near.or(sheet.tile(*next).present);
    }
    let own_substances = sheet.tile(tile).present;
    let [mut pixels, own, others, mut spent] = scratch.each_mut().map(|plane| &mut plane.0);
    // Until a rule has claimed some pixels, `spent` holds those of another tile.
    let mut has_spent = false;
    for &(rule @ ReactionRule { reaction, .. }, [starter, partner]) in rules {
        if !(own_substances.meets(starter) & near.meets(partner)) {
            continue;
        }
        let Some((other, other_to)) = reaction.other else { continue };
        sheet.prepare(tile, reaction.from);
        sheet.prepare(tile, other);
        for next in neighbours {
            sheet.prepare(next, other);
        }
        let own = sheet.borrow_or_select(tile, reaction.from, own);
        partnered(sheet, tile, neighbours, pairing, other, own, [pixels, others]);
        // Two pixels of one substance are one pair, and not two.
        if other == reaction.from {
            pixels.as_chunks_mut().0.iter_mut().for_each(|[even, odd]| {
                (*even, *odd) = (*even & pairing.firsts[0], *odd & pairing.firsts[1]);
            });
        }
        let columns = kernels::restrict(pixels, own, if has_spent { spent } else { &plane::EMPTY });
        if columns == 0 || !draw_lots(sheet, tile, rule, pixels, reacted) {
            continue;
        }
        if reaction.from != reaction.to {
            kernels::copy(changes.add(tile, [reaction.from, rule.product(reaction.to)]), pixels);
        }
        if other != other_to {
            let change = [other, rule.product(other_to)];
            for (next, (_, edge)) in neighbours.into_iter().zip(pairing.crossings()) {
                if (if pairing.forward[0] == 1 { columns >> edge & 1 } else { pixels[edge] }) != 0 {
                    pairing.across(pixels, edge, changes.add(next, change));
                }
            }
            exchange(pairing, pixels, changes.add(tile, change));
        }
        match std::mem::replace(&mut has_spent, true) {
            true => kernels::flip(spent, pixels),
            false => std::mem::swap(&mut spent, &mut pixels),
        }
    }
}

/// Each rule acts on what those before it have left.
fn decay(
    sheet: &mut Sheet,
    tile: usize,
    rules: &[&ReactionRule],
    pixels: &mut Plane,
    reacted: &mut Vec<Reacted>,
) {
    for &rule @ ReactionRule { reaction, .. } in rules {
        if sheet.prepare(tile, reaction.from) {
            select(sheet, tile, &Selection::holding(reaction.from), pixels);
            if draw_lots(sheet, tile, rule, pixels, reacted) {
                convert(sheet, tile, pixels, reaction.from, rule.product(reaction.to));
            }
        }
    }
}

/// Keeps those of `pixels` that react, and reports them. Returns false if none can.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn draw_lots(
    sheet: &mut Sheet,
    tile: usize,
    rule: &ReactionRule,
    pixels: &mut Plane,
    reacted: &mut Vec<Reacted>,
) -> bool {
    let origin = sheet.tile(tile).origin;
    if rule.odds < 1.0 {
        thin(pixels, rule.odds, roll(origin, sheet.terrain.clock, salt::REACTION + rule.number));
    }
    let Some(index) = rule.index else { return true };
    let Some(area) = plane::extent(pixels) else { return false };
    let count = kernels::count(pixels);
    sheet.flow.reactions += u64::from(count);
    let reaction = sheet.terrain.reactions()[index];
    reacted.push(Reacted { reaction, count, area: area.shifted(origin) });
    true
}

fn convert(sheet: &mut Sheet, tile: usize, pixels: &Plane, from: Substance, to: Substance) {
    // What was falling loses its speed, and what was loosened is in a layer of its own.
    if sheet.has(tile, kind::SPEED) {
        for bit in Fluid::SPEED_BITS.map(Substance::from) {
            let falling = plane::and(pixels, sheet.of_substance(tile, bit));
            sheet.toggle(tile, bit, &falling);
        }
    }
    sheet.toggle_both(tile, [from, to], pixels);
    if let Substance::Material(material) = from
        && let Some(loose) = sheet.find(tile, material.loose().into())
    {
        let loosened = plane::and(pixels, sheet.plane(loose.plane));
        sheet.toggle_both(tile, [from, loose.substance], &loosened);
        sheet.forget_paint(tile, &loosened);
        let product = sheet.terrain.table.product_of_loosened(material, to);
        if product != to {
            sheet.toggle_both(tile, [to, product], &loosened);
        }
    }
}
