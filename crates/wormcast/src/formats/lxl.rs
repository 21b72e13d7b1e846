//! OpenLieroX levels: a header, then a back picture, a front picture and flags in one zlib stream.

use byteorder::{ByteOrder, LittleEndian};
use flate2::bufread::ZlibDecoder;

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Sides;
use crate::limits::check_image_size;
use crate::material::Material;
use crate::picture::image::Image;
use crate::save::{Budget, damaged, read_exactly};
use crate::terrain::Terrain;

pub const SIGNATURES: [&[u8]; 2] = [b"LieroX Level\0", b"LieroX CTF Level\0"];
const HEADER_BYTES: usize = 156;
const IMAGE_TYPE: u32 = 1;
const DIRT_FLAG: u8 = 2;
const ROCK_FLAG: u8 = 4;

pub fn read(bytes: &[u8], budget: &Budget) -> Result<Terrain> {
    let (header, stream) = bytes
        .split_at_checked(HEADER_BYTES)
        .ok_or_else(|| damaged("the level's header is incomplete"))?;
    let [width, height, kind] =
        [100, 104, 108].map(|offset| LittleEndian::read_u32(&header[offset..]));
    if kind != IMAGE_TYPE {
        let cause = format!(
            "this OpenLieroX level is of type {kind}, which is drawn from the game's themes; only image levels (type 1) can be read"
        );
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    check_image_size(width, height)?;
    let pixels = width as usize * height as usize;
    // Both pictures, the flags and the materials, and one picture as it is stored.
    budget.check(pixels as u64 * 11)?;
    budget.spend(pixels as u64 * 10)?;
    let mut stream = ZlibDecoder::new(stream);
    let mut picture = || {
        let rgb = read_exactly(&mut stream, pixels * 3)?;
        Image::from_fn(width, height, |x, y| {
            let [r, g, b] = rgb.as_chunks().0[y as usize * width as usize + x as usize];
            [r, g, b, 255]
        })
    };
    let back = picture()?;
    let front = picture()?;
    let flags = read_exactly(&mut stream, pixels)?;
    // Reading on to the stream's end checks its checksum. Most files have one spare byte.
    std::io::copy(&mut std::io::Read::take(stream, 1 << 16), &mut std::io::sink())
        .map_err(damaged)?;

    let mut terrain = Terrain::from_fn(width, height, |x, y| {
        match flags[y as usize * width as usize + x as usize] {
            flag if flag & ROCK_FLAG != 0 => Material::ROCK,
            flag if flag & DIRT_FLAG != 0 => Material::DIRT,
            _ => Material::AIR,
        }
    })?;
    terrain.set_art(Some(front), Some(back))?;
    terrain.set_walls(Sides::ALL);
    Ok(terrain)
}
