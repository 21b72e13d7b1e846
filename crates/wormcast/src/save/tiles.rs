//! Encoding the difference between two stores. A saved terrain is encoded as its difference from an
//! all-air store.

use std::io::{self, Read, Write};

use super::budget::Budget;
use super::envelope::write_number;
use super::input::{damaged, read_array, read_exactly, read_number};
use crate::error::Result;
use crate::geometry::bits::ones;
use crate::material::{Fluid, FluidSet, MATERIAL_SLOTS, Material, MaterialSet};
use crate::store::plane::{self, EMPTY, and, or, xor};
use crate::store::{Coverage, Fluids, Looks, Mark, Plane, Store, TILE, Tile, TileView, Wear};

const UNIFORM: u64 = 1;
const PAINTED: u64 = 2;
const WET: u64 = 16;
const WORN: u64 = 32;
/// Fluids other than water, and speeds.
const MIXED: u64 = 64;
/// The flag of each kind of mark, in the order in which their planes are stored. `Bare` needs
/// format version 2.
const MARKS: [(u64, Mark); 2] = [(4, Mark::Refilled), (8, Mark::Bare)];

/// What the allocator may add to a tile's few allocations, in bytes.
const TILE_OVERHEAD: usize = 192;

/// How the reader treats refill marks.
#[derive(Clone, Copy)]
pub enum Marks {
    AsWritten,
    /// Discard them, because the reading terrain has no front art.
    Dropped,
    /// The writer had no art and so recorded no fills. Mark every pixel with a new material as
    /// refilled.
    Inferred,
}

/// Returns the number of tiles in a row. The format numbers tiles in row-major order.
fn tile_columns(store: &Store) -> u64 {
    store.bounds().width.div_ceil(TILE as u32).into()
}

/// Returns the non-air pixels that have the same material in both tiles. All other pixels lose
/// their paint and marks.
fn stayed(old: &Tile, new: &Tile) -> Plane {
    plane::combine(old.filled(), &old.difference(new), |filled, changed| filled & !changed)
}

/// Writes the tile changes that turn `old` into `new`.
pub fn write_tiles(output: &mut impl Write, old: &Store, new: &Store) -> io::Result<()> {
    let mut origins = old.unshared(new);
    origins.retain(|&origin| old.view(origin).difference(new.view(origin)) != EMPTY);
    write_number(output, origins.len())?;
    let mut next = 0;
    for origin @ [x, y] in origins {
        let number = (y / TILE) as u64 * tile_columns(new) + (x / TILE) as u64;
        write_number(output, number - next)?;
        write_tile(output, old.view(origin), new.view(origin))?;
        next = number + 1;
    }
    Ok(())
}

fn write_tile(output: &mut impl Write, before: TileView, after: TileView) -> io::Result<()> {
    let [old, new] = [before.tile, after.tile];
    let stayed = stayed(old, new);
    let flipped = MARKS
        .map(|(flag, mark)| (flag, xor(&and(&before.marked(mark), &stayed), &after.marked(mark))));
    let mut repainted = EMPTY;
    before.looks.mark_repainted(after.looks, &mut repainted);
    let arrived = xor(&stayed, new.filled());
    let painted = or(&and(&repainted, &stayed), &and(&after.painted(), &arrived));

    let flips = |fluid| xor(before.fluids.plane(fluid), after.fluids.plane(fluid));
    let water = flips(Fluid::WATER);
    let mut others: Vec<_> =
        before.fluids.planes().iter().chain(after.fluids.planes()).map(|own| own.0).collect();
    others.sort_unstable();
    others.dedup();
    others.retain(|&fluid| fluid != Fluid::WATER && flips(fluid) != EMPTY);
    let worn = before.wear.difference(after.wear);
    let flag = |bit: u64, on: bool| if on { bit } else { 0 };
    let flags = flag(UNIFORM, new.uniform().is_some())
        | flag(WET, water != EMPTY)
        | flag(MIXED, !others.is_empty())
        | flag(WORN, worn != EMPTY)
        | flag(PAINTED, painted != EMPTY)
        | flipped.iter().map(|(bit, flips)| flag(*bit, *flips != EMPTY)).sum::<u64>();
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
        after.paint_of(painted).try_for_each(|(_, colour)| output.write_all(&colour))?;
    }
    flipped
        .into_iter()
        .chain([(WET, water)])
        .filter(|(flag, _)| flags & flag != 0)
        .try_for_each(|(_, flips)| write_plane(output, &flips))?;
    if flags & WORN != 0 {
        write_plane(output, &worn)?;
        let damage: Vec<_> =
            (0..64).flat_map(|y| ones(worn[y]).map(move |x| after.wear.at(x, y))).collect();
        output.write_all(&damage)?;
    }
    if flags & MIXED != 0 {
        write_number(output, others.len())?;
        for fluid in others {
            output.write_all(&[fluid.id()])?;
            write_plane(output, &flips(fluid))?;
        }
    }
    Ok(())
}

/// Applies what `write_tiles` wrote.
pub fn read_tiles(
    input: &mut impl Read,
    store: &mut Store,
    version: u8,
    marks: Marks,
    budget: &Budget,
) -> Result<()> {
    let columns = tile_columns(store);
    let total = columns * u64::from(store.bounds().height.div_ceil(TILE as u32));
    budget.spend(store.block_bytes() as u64)?;
    let mut next = 0;
    for _ in 0..read_number(input, total)? {
        let number = next + read_number(input, total)?;
        if number >= total {
            return Err(damaged("a tile lies outside the map"));
        }
        next = number + 1;
        let origin = [number % columns, number / columns].map(|v| v as i32 * TILE);
        let (tile, looks, fluids, wear) = read_tile(input, store.view(origin), version, marks)?;
        if plane::extent(&or(tile.filled(), &fluids.difference(Fluids::NONE)))
            .is_some_and(|area| !store.bounds().encloses(area.shifted(origin)))
        {
            return Err(damaged("a pixel lies outside the map"));
        }
        match store.replace_tile(origin, tile, looks, fluids, wear) {
            0 => {}
            bytes => budget.spend((bytes + TILE_OVERHEAD) as u64)?,
        }
    }
    Ok(())
}

fn read_tile(
    input: &mut impl Read,
    old: TileView,
    version: u8,
    marks: Marks,
) -> Result<(Tile, Looks, Fluids, Wear)> {
    let flags = read_number(input, [7, 31, 127][usize::from(version) - 1])?;
    let tile = if flags & UNIFORM != 0 {
        Tile::of(read_material(input, version)?)
    } else {
        read_planes(input, old.tile, version)?
    };
    let stayed = stayed(old.tile, &tile);
    let painted = if flags & PAINTED != 0 { read_plane(input)? } else { EMPTY };
    let mut looks = old.looks.clone();
    looks.wipe(&Coverage::whole(plane::combine(&stayed, &painted, |stayed, painted| {
        !stayed | painted
    })));
    for (y, row) in painted.into_iter().enumerate() {
        for x in ones(row) {
            let colour: [u8; 4] = read_array(input)?;
            if colour[3] != 0 && tile.filled()[y] >> x & 1 != 0 {
                *looks.paint_mut(x, y) = u32::from_le_bytes(colour);
            }
        }
    }
    for (flag, mark) in MARKS {
        let flips = if flags & flag != 0 { read_plane(input)? } else { EMPTY };
        let written = xor(&and(&old.marked(mark), &stayed), &flips);
        let marked = match (mark, marks) {
            (Mark::Refilled, Marks::Dropped) => EMPTY,
            (Mark::Refilled, Marks::Inferred) => or(&written, &xor(&stayed, tile.filled())),
            _ => written,
        };
        looks.set_marked(mark, marked);
    }
    let mut fluids = old.fluids.clone();
    if flags & WET != 0 {
        fluids.flip(Fluid::WATER, 0, &read_plane(input)?);
    }
    let mut wear = old.wear.clone();
    if flags & WORN != 0 {
        let worn = read_plane(input)?;
        let mut damage = read_exactly(input, plane::count(&worn) as usize)?.into_iter();
        wear.set(&worn, |_, _| damage.next().unwrap_or(0));
    }
    if and(&wear.difference(Wear::NONE), tile.filled()) != wear.difference(Wear::NONE) {
        return Err(damaged("a pixel of air is worn"));
    }
    for _ in 0..if flags & MIXED != 0 { read_number(input, 64)? } else { 0 } {
        let [id] = read_array(input)?;
        let speed = Fluid::SPEED_BITS.into_iter().find(|bit| bit.id() == id);
        let fluid = speed.map_or_else(|| Fluid::try_from(id).map_err(damaged), Ok)?;
        fluids.flip(fluid, 0, &read_plane(input)?);
    }
    let mut taken = *tile.filled();
    for (_, plane) in fluids.among(FluidSet::ALL) {
        if and(plane, &taken) != EMPTY {
            return Err(damaged("a pixel holds a fluid and something else"));
        }
        taken = or(&taken, plane);
    }
    Ok((tile, looks, fluids, wear))
}

fn read_material(input: &mut impl Read, version: u8) -> Result<Material> {
    let [id] = read_array(input)?;
    let material = if version >= 3 { Material::from_stored_id(id) } else { Material::from_id(id) };
    material.ok_or_else(|| damaged(format_args!("there is no material number {id}")))
}

fn read_planes(input: &mut impl Read, old: &Tile, version: u8) -> Result<Tile> {
    let mut tile = Tile::of(Material::AIR);
    let mut add = |material: Material, plane: Plane| {
        if and(tile.filled(), &plane) != EMPTY {
            return Err(damaged("a pixel has two materials"));
        }
        tile.add(&Coverage::whole(plane), material);
        Ok(())
    };
    let mut listed = MaterialSet::of(Material::AIR);
    for _ in 0..read_number(input, MATERIAL_SLOTS as u64)? {
        let material = read_material(input, version)?;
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

/// Writes a plane as a list of corners: the pixels that differ from the prediction made from their
/// left and upper neighbours. Typical shapes have few corners.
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
    let mut plane = EMPTY;
    let mut next = 0;
    for _ in 0..read_number(input, 4096)? {
        let position = next + read_number(input, 4095)? as usize;
        let row =
            plane.get_mut(position / 64).ok_or_else(|| damaged("a pixel lies outside its tile"))?;
        *row ^= !0 << (position % 64);
        next = position + 1;
    }
    for y in 1..64 {
        plane[y] ^= plane[y - 1];
    }
    Ok(plane)
}
