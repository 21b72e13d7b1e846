//! Reading and writing edges and themes.

use std::io::{self, Read, Write};

use super::budget::Budget;
use super::envelope::write_number;
use super::input::{damaged, read_array, read_number};
use super::specs::{read_image, read_look, read_material, write_image, write_look};
use crate::draw::Edges;
use crate::error::Result;
use crate::theme::description::MAX_PARTS;
use crate::theme::{Place, Scatter, Skin, Theme};

const PLACES: [Place; 3] = [Place::Floor, Place::Ceiling, Place::Inside];

pub fn write_edges(output: &mut impl Write, edges: Edges) -> io::Result<()> {
    let Edges { outline, highlight, shade, shadow, surface, depth, glow } = edges;
    output.write_all([outline, highlight, shade, shadow, surface, depth, glow].as_flattened())
}

pub fn read_edges(input: &mut impl Read) -> Result<Edges> {
    let bytes = read_array::<28>(input)?;
    let [outline, highlight, shade, shadow, surface, depth, glow] =
        std::array::from_fn(|index| bytes.as_chunks().0[index]);
    Ok(Edges { outline, highlight, shade, shadow, surface, depth, glow })
}

fn write_optional<W: Write, T>(
    output: &mut W,
    value: Option<&T>,
    write: fn(&mut W, &T) -> io::Result<()>,
) -> io::Result<()> {
    output.write_all(&[value.is_some().into()])?;
    value.map_or(Ok(()), |value| write(output, value))
}

fn read_optional<R: Read, T>(
    input: &mut R,
    budget: &Budget,
    read: fn(&mut R, &Budget) -> Result<T>,
) -> Result<Option<T>> {
    (read_number(input, 1)? == 1).then(|| read(input, budget)).transpose()
}

pub fn write_theme(output: &mut impl Write, theme: &Theme) -> io::Result<()> {
    let Theme { skins, wall, scatter, edges } = theme;
    write_edges(output, *edges)?;
    write_optional(output, wall.as_ref(), write_look)?;
    write_number(output, skins.len())?;
    for Skin { material, look, floor, ceiling } in skins {
        output.write_all(&[material.id()])?;
        write_optional(output, look.as_ref(), write_look)?;
        write_optional(output, floor.as_ref(), write_image)?;
        write_optional(output, ceiling.as_ref(), write_image)?;
    }
    write_number(output, scatter.len())?;
    for Scatter { image, place, material, spacing } in scatter {
        output.write_all(&[material.id(), *place as u8])?;
        write_number(output, *spacing)?;
        write_image(output, image)?;
    }
    Ok(())
}

pub fn read_theme(input: &mut impl Read, budget: &Budget) -> Result<Theme> {
    let mut theme = Theme {
        edges: read_edges(input)?,
        wall: read_optional(input, budget, read_look)?,
        ..Theme::default()
    };
    for _ in 0..read_number(input, MAX_PARTS as u64)? {
        theme.skins.push(Skin {
            material: read_material(input)?,
            look: read_optional(input, budget, read_look)?,
            floor: read_optional(input, budget, read_image)?,
            ceiling: read_optional(input, budget, read_image)?,
        });
    }
    for _ in 0..read_number(input, MAX_PARTS as u64)? {
        theme.scatter.push(Scatter {
            material: read_material(input)?,
            place: PLACES[read_number(input, PLACES.len() as u64 - 1)? as usize],
            spacing: read_number(input, u32::MAX.into())? as u32,
            image: read_image(input, budget)?,
        });
    }
    theme.check().map_err(damaged)?;
    Ok(theme)
}
