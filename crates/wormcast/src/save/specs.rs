//! Reading and writing walls, material specs and images.

use std::io::{self, Read, Write};

use byteorder::{LittleEndian, WriteBytesExt};

use super::budget::Budget;
use super::envelope::write_number;
use super::input::{damaged, read_array, read_exactly, read_number};
use crate::draw::art::Back;
use crate::error::Result;
use crate::geometry::{Rect, Sides};
use crate::limits::{MAX_SIDE, check_image_size};
use crate::material::{Look, MATERIAL_COUNT, Material, MaterialSpec};
use crate::picture::image::Image;
use crate::store::Word;
use crate::terrain::Terrain;

pub fn read_walls(input: &mut impl Read) -> Result<Sides> {
    let bits = read_number(input, 15)?;
    Ok(Sides {
        left: bits & 1 != 0,
        right: bits & 2 != 0,
        top: bits & 4 != 0,
        bottom: bits & 8 != 0,
    })
}

pub fn read_material(input: &mut impl Read) -> Result<Material> {
    Material::try_from(read_array::<1>(input)?[0]).map_err(damaged)
}

pub fn write_image(output: &mut impl Write, image: &Image) -> io::Result<()> {
    write_number(output, image.width())?;
    write_number(output, image.height())?;
    output.write_all(image.rgba())
}

/// Writes back art as an image.
pub fn write_back(output: &mut impl Write, back: &Back) -> io::Result<()> {
    let Rect { width, height, .. } = back.picture.bounds();
    write_number(output, width)?;
    write_number(output, height)?;
    for y in 0..height as i32 {
        let mut row = back.picture.row(y as usize).to_vec();
        if let Some((hidden, backdrop)) = &back.hidden {
            let words = (0..width as i32)
                .step_by(64)
                .map(|x| Word { start: [x, y], bits: hidden.row([x, y]) });
            for pixel in words.flat_map(Word::pixels) {
                row[pixel[0] as usize] = backdrop.look.colour_at(pixel);
            }
        }
        output.write_all(row.as_flattened())?;
    }
    Ok(())
}

pub fn read_size(input: &mut impl Read) -> Result<[u32; 2]> {
    Ok([read_number(input, MAX_SIDE.into())? as u32, read_number(input, MAX_SIDE.into())? as u32])
}

pub fn read_image(input: &mut impl Read, budget: &Budget) -> Result<Image> {
    let [width, height] = read_size(input)?;
    check_image_size(width, height)?;
    let length = width as usize * height as usize * 4;
    budget.spend(length as u64)?;
    Image::new(width, height, read_exactly(input, length)?)
}

pub fn write_name(output: &mut impl Write, name: &str) -> io::Result<()> {
    write_number(output, name.len())?;
    output.write_all(name.as_bytes())
}

pub fn read_name(input: &mut impl Read) -> Result<String> {
    let length = read_number(input, 255)? as usize;
    String::from_utf8(read_exactly(input, length)?).map_err(damaged)
}

pub fn write_look(output: &mut impl Write, look: &Look) -> io::Result<()> {
    match look {
        Look::Colour(colour) => output.write_all(&[&[0], &colour[..]].concat()),
        Look::Texture(image) => output.write_all(&[1]).and_then(|()| write_image(output, image)),
    }
}

pub fn read_look(input: &mut impl Read, budget: &Budget) -> Result<Look> {
    Ok(match read_number(input, 1)? {
        0 => Look::Colour(read_array(input)?),
        _ => Look::Texture(read_image(input, budget)?),
    })
}

/// Writes every field of a material's spec except its look.
pub fn write_properties(output: &mut impl Write, spec: &MaterialSpec) -> io::Result<()> {
    write_name(output, &spec.name)?;
    output.write_all(&[
        u8::from(spec.stops_bodies)
            | u8::from(spec.stops_shots) << 1
            | u8::from(spec.is_powder) << 2,
        spec.hardness,
    ])?;
    output.write_f32::<LittleEndian>(spec.friction)?;
    output.write_f32::<LittleEndian>(spec.restitution)
}

pub fn write_specs(
    output: &mut impl Write,
    terrain: &Terrain,
    wanted: impl Fn(Material) -> bool,
) -> io::Result<()> {
    let materials: Vec<_> = Material::all().filter(|&material| wanted(material)).collect();
    write_number(output, materials.len())?;
    for material in materials {
        let spec = terrain.spec(material);
        output.write_all(&[material.id()])?;
        write_properties(output, spec)?;
        write_look(output, &spec.look)?;
    }
    Ok(())
}

pub fn read_specs(
    input: &mut impl Read,
    terrain: &mut Terrain,
    version: u8,
    budget: &Budget,
) -> Result<()> {
    let mut table = terrain.table.clone();
    for _ in 0..read_number(input, MATERIAL_COUNT as u64)? {
        let material = read_material(input)?;
        let name = read_name(input)?;
        let flags = read_number(input, if version == 1 { 3 } else { 7 })?;
        let [hardness] = read_array(input)?;
        let [friction, restitution] =
            [read_array(input)?, read_array(input)?].map(f32::from_le_bytes);
        let look = read_look(input, budget)?;
        let spec = MaterialSpec {
            name,
            stops_bodies: flags & 1 != 0,
            stops_shots: flags & 2 != 0,
            hardness,
            friction,
            restitution,
            is_powder: flags & 4 != 0,
            look,
        };
        triomphe::Arc::make_mut(&mut table).define(material, spec);
    }
    if table.solid_sets() != terrain.table.solid_sets() {
        // Every tile is rebuilt, and may gain a solid plane for each layer.
        budget.spend(terrain.storage().collision_bytes as u64 * 3)?;
    }
    terrain.set_table(table);
    Ok(())
}
