//! Balls and boxes thrown at cratered real maps, for any engine. `WORMCAST_MAPS` names their folder.

use oorandom::Rand32;
use wormcast::{Layer, Rect, Shape, Sides, Surface, Terrain, maths};

/// Of a sixtieth of a second.
pub const FRAMES: u32 = 150;

/// In pixels and seconds, with y pointing down.
pub struct Throw {
    pub is_ball: bool,
    /// Or half the side of a box.
    pub radius: f32,
    pub at: [f32; 2],
    pub velocity: [f32; 2],
}

pub struct Trial {
    pub name: String,
    pub land: Terrain,
    pub throws: Vec<Throw>,
    surface: Surface,
}

/// With 10,000 throws or a few more in all.
pub fn trials() -> Vec<Trial> {
    let folder = std::path::PathBuf::from(std::env::var_os("WORMCAST_MAPS").unwrap());
    let in_folder = |kind| folder.join(kind).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = ["liero", "lxl", "gusanos"].into_iter().flat_map(in_folder).collect();
    paths.sort();
    assert!(paths.len() > 20);
    let each = 10_000usize.div_ceil(paths.len());
    let trial = |path: &std::path::PathBuf| {
        Trial::new(path.display().to_string(), Terrain::open(path).unwrap(), each)
    };
    paths.iter().map(trial).collect()
}

impl Trial {
    fn new(name: String, mut land: Terrain, count: usize) -> Self {
        let mut random = Rand32::new(1);
        let size = [land.width(), land.height()];
        let anywhere = |random: &mut Rand32| size.map(|side| random.rand_range(0..side) as i32);
        land.set_walls(Sides::ALL);
        for _ in 0..land.bounds().pixel_count() / 4000 {
            land.carve(Shape::circle(anywhere(&mut random), random.rand_range(6..30)));
        }
        let mut throws = Vec::new();
        while throws.len() < count {
            let [x, y] = anywhere(&mut random);
            let radius = random.rand_range(3..9);
            if !land.overlaps(Rect::new(x, y, 0, 0).grown(radius + 3), Layer::Bodies) {
                throws.push(Throw {
                    is_ball: throws.len() % 2 == 0,
                    radius: radius as f32,
                    at: [x as f32, y as f32],
                    velocity: [(); 2].map(|()| random.rand_float() * 800.0 - 400.0),
                });
            }
        }
        let mut surface = Surface::new();
        surface.update(&land);
        Self { name, land, throws, surface }
    }

    pub fn is_buried(&self, middle: [f32; 2]) -> bool {
        let [x, y] = middle.map(|v| v.floor() as i32);
        Rect::new(x, y, 1, 1)
            .grown(1)
            .pixels()
            .all(|pixel| self.land.is_solid(pixel, Layer::Bodies))
    }

    /// For a point of the ground that is on a seam, whether it pushes along a `normal` that the surface
    /// there does not have.
    pub fn is_snag(&self, point: [f32; 2], normal: [f32; 2]) -> Option<bool> {
        const NEAR: f32 = 1.0;
        /// Twenty degrees. Parry only estimates the normals at a corner, wherever that is.
        const SLACK: f32 = 0.35;
        let is_on_seam = |v: f32| v > 64.0 && (v - (v / 128.0).round() * 128.0).abs() < NEAR;
        if !point.into_iter().any(is_on_seam) {
            return None;
        }
        let [column, row] = point.map(|v| (v / 128.0) as i32);
        let regions = Rect::new(column, row, 1, 1).grown(1).pixels();
        let chains = regions.flat_map(|region| self.surface.chains(region));
        let edges = chains.flat_map(|chain| chain.points.windows(2));
        let turns: Vec<f32> = edges
            .filter(|edge| distance(edge[0], edge[1], point) < NEAR)
            .map(|edge| [edge[1][1] - edge[0][1], edge[0][0] - edge[1][0]])
            .map(|[x, y]| {
                maths::atan2(x * normal[1] - y * normal[0], x * normal[0] + y * normal[1])
            })
            .collect();
        // At a corner the normal may lie anywhere between those of its edges.
        let is_between =
            turns.iter().any(|&turn| turn < SLACK) && turns.iter().any(|&turn| turn > -SLACK);
        (!turns.is_empty()).then_some(!is_between)
    }
}

fn distance(a: [f32; 2], b: [f32; 2], point: [f32; 2]) -> f32 {
    let [dx, dy, x, y] = [b[0] - a[0], b[1] - a[1], point[0] - a[0], point[1] - a[1]];
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    let [x, y] = [x - along * dx, y - along * dy];
    (x * x + y * y).sqrt()
}
