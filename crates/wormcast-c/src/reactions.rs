//! The table of reactions, and where they took place.

use wormcast::{Reaction, Substance};

use crate::basics::WcRect;
use crate::boundary::{check_reserved, count_of, given, list};
use crate::errors::{Checked, WcStatus, guard};
use crate::fluids::{WC_FLUID_NONE, read_substance};
use crate::lists::copy_out;
use crate::terrain::WcTerrain;

/// Two pixels that touch become others, or one changes by itself. Each is a `WcMaterial` or a `WcFluid`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcReaction {
    /// What the first pixel is. Put the rarer one first.
    pub first: i32,
    /// What it becomes.
    pub first_becomes: i32,
    /// What the second pixel is, or `WC_FLUID_NONE` if the first changes by itself.
    pub second: i32,
    /// What that becomes.
    pub second_becomes: i32,
    /// The chance in each tick, above 0 and at most 1. For a pair, all chances from 0.25 up act alike.
    pub chance: f32,
    /// Whether the ground that it makes is loosened, so that it sinks and heaps up.
    pub crumbles: bool,
    /// Zero.
    pub reserved: [u32; 2],
}

impl From<Reaction> for WcReaction {
    fn from(Reaction { from, to, other, chance, crumbles, .. }: Reaction) -> Self {
        let ids = |(from, to): (Substance, Substance)| [from, to].map(|own| i32::from(own.id()));
        let [[first, first_becomes], [second, second_becomes]] =
            [ids((from, to)), other.map_or([WC_FLUID_NONE; 2], ids)];
        Self { first, first_becomes, second, second_becomes, chance, crumbles, reserved: [0; 2] }
    }
}

impl WcReaction {
    fn read(&self) -> Checked<Reaction> {
        check_reserved(&self.reserved, "WcReaction")?;
        let mut reaction = Reaction::decay(
            read_substance(self.first)?,
            read_substance(self.first_becomes)?,
            self.chance,
        );
        if self.second != WC_FLUID_NONE {
            reaction.other =
                Some((read_substance(self.second)?, read_substance(self.second_becomes)?));
        }
        Ok(reaction.with_crumbles(self.crumbles))
    }
}

/// Where one reaction took place in a tick, within a square of 64 by 64 pixels.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcReacted {
    /// The reaction, as the table has it.
    pub reaction: WcReaction,
    /// A rectangle that holds at least one pixel of each pair.
    pub area: WcRect,
    /// How many times it took place.
    pub count: i32,
    /// Zero.
    pub reserved: [u32; 3],
}

/// The table of reactions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_reactions(
    terrain: Option<&WcTerrain>,
    buffer: *mut WcReaction,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        copy_out(terrain.map.reactions().iter().copied(), buffer, capacity, out_count)
    })
}

/// Replaces the table of reactions. A bad table changes nothing, and the error says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_set_reactions(
    terrain: Option<&mut WcTerrain>,
    reactions: *const WcReaction,
    count: i32,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let given = list(reactions, count_of(count)?, "reactions")?.iter().map(WcReaction::read);
        Ok(terrain.map.set_reactions(&given.collect::<Checked<Vec<_>>>()?)?)
    })
}

/// Where things burnt or reacted in the last `wc_terrain_flow`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_terrain_reacted(
    terrain: Option<&WcTerrain>,
    buffer: *mut WcReacted,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(terrain);
        let reacted = terrain.map.reacted().iter().map(|own| WcReacted {
            reaction: own.reaction.into(),
            area: own.area.into(),
            count: own.count.cast_signed(),
            reserved: [0; 3],
        });
        copy_out(reacted, buffer, capacity, out_count)
    })
}
