//! Reading and writing the sea, the clock, the fluids' specs and the reactions.

use std::io::{self, Read, Write};

use super::budget::Budget;
use super::envelope::write_number;
use super::input::{damaged, read_array, read_number};
use super::specs::{read_look, read_name, write_look, write_name};
use crate::error::Result;
use crate::limits::{MAX_REACTIONS, MAX_SIDE};
use crate::material::chemistry::{Chemistry, behaviour};
use crate::material::{FLUID_COUNT, Fluid, FluidSpec, Reaction, Substance};
use crate::terrain::Terrain;

/// Writes the sea and the clock, and the specs and reactions that differ from those of `base`.
pub fn write_chemistry(
    output: &mut impl Write,
    terrain: &Terrain,
    base: &Chemistry,
) -> io::Result<()> {
    write_number(output, terrain.sea_level.map_or(0, |level| level.cast_unsigned() + 1))?;
    write_number(output, terrain.clock)?;
    let fluids: Vec<_> =
        Fluid::all().filter(|&own| terrain.fluid_spec(own) != base.spec(own)).collect();
    write_number(output, fluids.len())?;
    for fluid in fluids {
        let spec = terrain.fluid_spec(fluid);
        output.write_all(&[fluid.id()])?;
        write_name(output, &spec.name)?;
        output.write_all(&behaviour(spec))?;
        write_look(output, &spec.look)?;
    }
    if terrain.reactions() == base.reactions() {
        return output.write_all(&[0]);
    }
    write_number(output, terrain.reactions().len() + 1)?;
    terrain.reactions().iter().try_for_each(|reaction| output.write_all(&reaction.to_bytes()))
}

pub fn read_chemistry(
    input: &mut impl Read,
    terrain: &mut Terrain,
    version: u8,
    budget: &Budget,
) -> Result<()> {
    if version < 3 {
        return Ok(());
    }
    let sea = read_number(input, u64::from(MAX_SIDE) + 1)?.checked_sub(1);
    terrain.sea_level = sea.map(|level| level.min(terrain.height().into()) as i32);
    terrain.clock = read_number(input, u32::MAX.into())? as u32;
    for _ in 0..read_number(input, FLUID_COUNT as u64)? {
        let fluid = Fluid::try_from(read_array::<1>(input)?[0]).map_err(damaged)?;
        let spec = FluidSpec {
            name: read_name(input)?,
            is_gas: read_number(input, 1)? == 1,
            density: f32::from_le_bytes(read_array(input)?),
            viscosity: f32::from_le_bytes(read_array(input)?),
            drag: f32::from_le_bytes(read_array(input)?),
            lifetime: u32::from_le_bytes(read_array(input)?),
            look: read_look(input, budget)?,
        };
        terrain.define_fluid(fluid, spec);
    }
    let Some(count) = read_number(input, MAX_REACTIONS as u64 + 1)?.checked_sub(1) else {
        return Ok(());
    };
    let reactions: Vec<_> = (0..count).map(|_| read_reaction(input)).collect::<Result<_>>()?;
    terrain.set_reactions(&reactions).map_err(damaged)
}

fn read_reaction(input: &mut impl Read) -> Result<Reaction> {
    let substance = |id| {
        Substance::from_id(id)
            .ok_or_else(|| damaged(format_args!("there is no substance number {id}")))
    };
    let [from, to, other @ ..] = read_array::<4>(input)?;
    let other = if other == [u8::MAX; 2] {
        None
    } else {
        Some((substance(other[0])?, substance(other[1])?))
    };
    let chance = f32::from_le_bytes(read_array(input)?);
    Ok(Reaction {
        from: substance(from)?,
        to: substance(to)?,
        other,
        chance,
        crumbles: read_number(input, 1)? == 1,
    })
}
