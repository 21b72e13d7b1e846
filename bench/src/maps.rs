//! The maps, in every contender's form.

use oorandom::Rand32;
use wormcast::{Material, Rect, Replace, Shape, Sides, Terrain};
use wormcast_bench_bytes::Bytes;

use crate::bits::Bits;
use crate::crates::{Parry, Tree};

pub const FRESH: [u32; 2] = [4096, 2048];
pub const LIERO: [u32; 2] = [504, 350];
pub const TENFOLD: [u32; 2] = [20_480, 4096];

/// Hills with caves and rocks in them: about 45% air, 50% dirt and 5% rock.
pub fn hills([width, height]: [u32; 2]) -> Terrain {
    let waves = |length: u32, parts: [(f32, f32); 3]| -> Vec<f32> {
        (0..length)
            .map(|v| {
                parts
                    .iter()
                    .map(|(period, size)| libm::sinf(v as f32 / period + period) * size)
                    .sum()
            })
            .collect()
    };
    let surface = waves(width, [(310.0, 0.09), (83.0, 0.03), (17.0, 0.004)]);
    let long = width + 2 * height;
    let (a, b) = (
        waves(long, [(97.0, 1.0), (41.0, 0.45), (9.0, 0.06)]),
        waves(long, [(71.0, 1.0), (33.0, 0.4), (7.0, 0.05)]),
    );
    let mut terrain = Terrain::from_fn(width, height, |x, y| {
        let (x, y) = (x as usize, y as usize);
        match a[x + y / 3] + b[2 * y + (width as usize - x) / 4] {
            _ if (y as f32) < (0.35 + surface[x]) * height as f32 => Material::AIR,
            1.2.. => Material::AIR,
            ..-1.62 => Material::ROCK,
            _ => Material::DIRT,
        }
    })
    .expect("the size is within the limits");
    terrain.set_walls(Sides::ALL);
    terrain
}

pub fn battered(mut terrain: Terrain) -> Terrain {
    let mut random = Rand32::new(2);
    for _ in 0..6000 {
        terrain.carve(Shape::circle(
            anywhere(terrain.bounds(), &mut random),
            random.rand_range(4..20),
        ));
    }
    for _ in 0..4000 {
        let [x, y] = anywhere(terrain.bounds(), &mut random);
        terrain.fill(Rect::new(x, y, 1, 1), Material::DIRT, Replace::Air);
    }
    terrain
}

pub fn anywhere(area: Rect, random: &mut Rand32) -> [i32; 2] {
    [
        area.x + random.rand_range(0..area.width) as i32,
        area.y + random.rand_range(0..area.height) as i32,
    ]
}

pub struct Map {
    pub ours: Terrain,
    pub bytes: Bytes,
    pub bits: Bits,
    pub tree: Tree,
    pub parry: Parry,
    file: Vec<u8>,
}

impl Map {
    pub fn of(ours: Terrain) -> Self {
        let material = |x, y| ours.material_at([x, y]);
        Self {
            bytes: Bytes::from_fn(&ours, material),
            bits: Bits::from_fn([ours.width(), ours.height()], material),
            tree: Tree::of(&ours),
            parry: Parry::of(&ours),
            file: ours.to_wcmap().expect("it is small enough"),
            ours,
        }
    }

    /// Our terrain with a rolling shelf across its sky, which is the same whatever the map's size.
    pub fn with_shelf(&self) -> Terrain {
        let mut land = self.ours.clone();
        for x in 0..land.width() as i32 {
            let top = 70.0 + libm::sinf(x as f32 / 29.0) * 9.0;
            land.fill(Rect::new(x, top as i32, 1, 30), Material::DIRT, Replace::Air);
        }
        land
    }

    /// Our terrain, sharing nothing with any clone.
    pub fn unshared(&self) -> Terrain {
        Terrain::from_wcmap(&self.file).expect("it was just saved")
    }

    /// Places at least `margin` from the edges, without end.
    pub fn random_places(&self, margin: u32) -> impl Iterator<Item = [i32; 2]> + use<> {
        let Rect { width, height, .. } = self.ours.bounds();
        let area = Rect::new(margin as i32, margin as i32, width - 2 * margin, height - 2 * margin);
        let mut random = Rand32::new(1);
        std::iter::repeat_with(move || anywhere(area, &mut random))
    }

    /// The first `count` of those that pass a test.
    pub fn places(
        &self,
        count: usize,
        margin: u32,
        mut test: impl FnMut([i32; 2]) -> bool,
    ) -> Vec<[i32; 2]> {
        self.random_places(margin).filter(|&pixel| test(pixel)).take(count).collect()
    }

    /// The map's pixels, or the fresh map's if it is larger, so that both get the same work.
    pub fn area_to_dig(&self) -> u64 {
        self.ours.bounds().pixel_count().min(u64::from(FRESH[0] * FRESH[1]))
    }

    /// Centres that are each still dirt in their turn. Together they reach about a quarter of the
    /// dirt, or as much as that is on the fresh map.
    pub fn craters(&self, radius: u32) -> Vec<[i32; 2]> {
        let area = self.area_to_dig();
        let mut dug = self.ours.clone();
        self.places((area / 25 / u64::from(radius * radius)).max(1) as usize, radius + 4, |pixel| {
            dug.material_at(pixel) == Material::DIRT
                && dug.carve(Shape::circle(pixel, radius)).total_removed() > 0
        })
    }
}

/// The map as a PNG of its textures, under a transparent sky.
pub fn as_png(map: &Terrain) -> Vec<u8> {
    let (mut rgba, mut file) = (Vec::new(), Vec::new());
    map.write_rgba(map.bounds(), &mut rgba);
    let mut encoder = png::Encoder::new(&mut file, map.width(), map.height());
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&rgba));
    written.expect("it is small enough");
    file
}
