//! The bytes of the difference between two grids. A saved terrain is its difference from air.

use std::io::{self, Read, Write};

use super::budget::Budget;
use super::envelope::write_number;
use super::input::{damaged, read_array, read_number};
use super::specs::read_material;
use crate::bits::{ones, span};
use crate::error::Result;
use crate::geometry::Rect;
use crate::material::{MATERIAL_COUNT, Material, MaterialSet};
use crate::store::plane::{self, EMPTY};
use crate::store::{Block, Cover, Grid, Paint, Plane, TILE, Tile};

const UNIFORM: u64 = 1;
const PAINTED: u64 = 2;
const REFILLED: u64 = 4;

/// What the allocator may add to a tile's few allocations, in bytes.
const TILE_OVERHEAD: usize = 128;

fn tile_columns(grid: &Grid) -> u64 {
    grid.bounds().width.div_ceil(TILE as u32).into()
}

fn xor(a: &Plane, b: &Plane) -> Plane {
    plane::combine(a, b, |a, b| a ^ b)
}

fn visible_refill(tile: &Tile) -> Plane {
    plane::combine(tile.refilled(), tile.filled(), |refilled, filled| refilled & filled)
}

/// Writes what turns `old` into `new`.
pub fn write_tiles(output: &mut impl Write, old: &Grid, new: &Grid) -> io::Result<()> {
    let number = |[x, y]: [i32; 2]| (y / TILE) as u64 * tile_columns(new) + (x / TILE) as u64;
    let differing = old.unshared(new).filter(|(_, old, new)| old.difference(new) != EMPTY);
    let mut tiles: Vec<_> =
        differing.map(|(origin, old, new)| (number(origin), old, new)).collect();
    tiles.sort_unstable_by_key(|tile| tile.0);
    write_number(output, tiles.len())?;
    let mut next = 0;
    for (number, old, new) in tiles {
        write_number(output, number - next)?;
        write_tile(output, old, new)?;
        next = number + 1;
    }
    Ok(())
}

fn write_tile(output: &mut impl Write, old: &Tile, new: &Tile) -> io::Result<()> {
    // Paint and refill are compared with what is left of the old ones once the materials have changed.
    let stayed = plane::combine(old.filled(), &old.material_difference(new), |filled, changed| {
        filled & !changed
    });
    let old_refill = plane::combine(old.refilled(), &stayed, |refilled, stayed| refilled & stayed);
    let refilled = xor(&old_refill, &visible_refill(new));
    let mut painted = old.paint().difference(new.paint(), &stayed);
    let arrived = xor(&stayed, new.filled());
    new.paint().pixels(&arrived).for_each(|([x, y], _)| painted[y] |= 1 << x);

    let flag = |bit: u64, on: bool| if on { bit } else { 0 };
    let flags = flag(UNIFORM, new.uniform().is_some())
        | flag(PAINTED, painted != EMPTY)
        | flag(REFILLED, refilled != EMPTY);
    write_number(output, flags)?;
    if let Some(material) = new.uniform() {
        output.write_all(&[material.id()])?;
    } else {
        let flips = |material: Material| {
            let of = MaterialSet::of(material);
            Some((material, xor(&old.plane_of(of), &new.plane_of(of))))
                .filter(|flips| flips.1 != EMPTY)
        };
        let planes: Vec<_> = old.materials().or(new.materials()).iter().filter_map(flips).collect();
        write_number(output, planes.len())?;
        for (material, plane) in planes {
            output.write_all(&[material.id()])?;
            write_plane(output, &plane)?;
        }
    }
    if flags & PAINTED != 0 {
        write_plane(output, &painted)?;
        let colours = new.paint().spread(new.filled());
        (0..64).try_for_each(|y| {
            ones(painted[y]).try_for_each(|x| output.write_all(&colours[y][x]))
        })?;
    }
    if flags & REFILLED != 0 { write_plane(output, &refilled) } else { Ok(()) }
}

/// Applies what `write_tiles` wrote. `finish` sees each changed tile before and after.
pub fn read_tiles(
    input: &mut impl Read,
    grid: &mut Grid,
    budget: &Budget,
    finish: impl Fn(&Tile, &mut Tile),
) -> Result<()> {
    let (map, columns) = (grid.bounds(), tile_columns(grid));
    let total = columns * u64::from(map.height.div_ceil(TILE as u32));
    budget.spend(grid.blocks().count() as u64 * size_of::<Block>() as u64)?;
    let mut next = 0;
    for _ in 0..read_number(input, total)? {
        let number = next + read_number(input, total)?;
        if number >= total {
            return Err(damaged("a tile lies outside the map"));
        }
        next = number + 1;
        let origin = [number % columns, number / columns].map(|v| v as i32 * TILE);
        let mut tile = read_tile(input, grid.tile(origin))?;
        let inside = Rect::new(origin[0], origin[1], TILE as u32, TILE as u32).intersection(map);
        let allowed =
            |y: usize| if y < inside.height as usize { span(0, inside.width - 1) } else { 0 };
        if (0..64).any(|y| tile.filled()[y] & !allowed(y) != 0) {
            return Err(damaged("a pixel lies outside the map"));
        }
        finish(grid.tile(origin), &mut tile);
        grid.edit(origin, |own| *own = tile);
        if grid.tile(origin).plain().is_none() {
            let [collision, looks] = grid.tile(origin).bytes();
            budget.spend((collision + looks + TILE_OVERHEAD) as u64)?;
        }
    }
    Ok(())
}

fn read_tile(input: &mut impl Read, old: &Tile) -> Result<Tile> {
    let flags = read_number(input, UNIFORM | PAINTED | REFILLED)?;
    let mut tile = if flags & UNIFORM != 0 {
        Tile::of(read_material(input)?)
    } else {
        read_planes(input, old)?
    };
    let stayed =
        plane::combine(old.filled(), &old.material_difference(&tile), |filled, changed| {
            filled & !changed
        });
    if flags & PAINTED != 0 || !old.paint().is_empty() {
        let mut colours = old.paint().spread(&stayed);
        let painted = if flags & PAINTED != 0 { read_plane(input)? } else { EMPTY };
        for (row, painted) in colours.iter_mut().zip(painted) {
            for x in ones(painted) {
                row[x] = read_array(input)?;
            }
        }
        tile.set_paint(Paint::from_colours(&colours));
    }
    let flips = if flags & REFILLED != 0 { read_plane(input)? } else { EMPTY };
    tile.set_refilled(std::array::from_fn(|y| (old.refilled()[y] & stayed[y]) ^ flips[y]));
    Ok(tile)
}

fn read_planes(input: &mut impl Read, old: &Tile) -> Result<Tile> {
    let mut tile = Tile::of(Material::AIR);
    let mut add = |material: Material, plane: Plane| {
        if plane::combine(tile.filled(), &plane, |a, b| a & b) != EMPTY {
            return Err(damaged("a pixel has two materials"));
        }
        tile.add(&Cover::whole(plane), material);
        Ok(())
    };
    let mut listed = MaterialSet::of(Material::AIR);
    for _ in 0..read_number(input, MATERIAL_COUNT as u64)? {
        let material = read_material(input)?;
        if listed.contains(material) {
            return Err(damaged("a tile lists air, or a material twice"));
        }
        listed = listed.or(MaterialSet::of(material));
        add(material, xor(&old.plane_of(MaterialSet::of(material)), &read_plane(input)?))?;
    }
    for material in old.materials().without(listed).iter() {
        add(material, old.plane_of(MaterialSet::of(material)))?;
    }
    Ok(tile)
}

/// Writes a plane as its corners: the pixels that differ from what those to the left and above
/// predict. Shapes have few.
fn write_plane(output: &mut impl Write, plane: &Plane) -> io::Result<()> {
    let corners: Plane = std::array::from_fn(|y| {
        let changes = plane[y] ^ if y > 0 { plane[y - 1] } else { 0 };
        changes ^ changes << 1
    });
    write_number(output, plane::count(&corners))?;
    let mut next = 0;
    for position in (0..64).flat_map(|y| ones(corners[y]).map(move |x| y * 64 + x)) {
        write_number(output, position - next)?;
        next = position + 1;
    }
    Ok(())
}

fn read_plane(input: &mut impl Read) -> Result<Plane> {
    let (mut plane, mut next) = (EMPTY, 0);
    for _ in 0..read_number(input, 4096)? {
        let position = next + read_number(input, 4095)? as usize;
        let row =
            plane.get_mut(position / 64).ok_or_else(|| damaged("a pixel lies outside its tile"))?;
        *row ^= !0 << (position % 64);
        next = position + 1;
    }
    (1..64).for_each(|y| plane[y] ^= plane[y - 1]);
    Ok(plane)
}
