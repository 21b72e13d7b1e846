//! One map gives one terrain, however it is saved and however its air is marked.

use proptest::prelude::*;
use wormcast::{Colour, Loaded, Loader, Material, Rect, Rule, Terrain};

use crate::support::encoders::Drawing;
use crate::support::pictures::*;
use crate::support::{dirt_where, hash, seeded};

/// The colours of air and of ground.
type Look = [Colour; 2];

const SKIES: [Look; 7] = [
    [CLEAR, BROWN],
    [MAGENTA, BROWN],
    [WHITE, BROWN],
    [BLACK, BROWN],
    [BLUE, BROWN],
    [WHITE, BLACK],
    [BLACK, WHITE],
];

const MASKS: [Look; 5] = [
    [WHITE, [85, 85, 85, 255]],
    [WHITE, BLACK],
    [BLACK, WHITE],
    [MAGENTA, [0, 0, 255, 255]],
    [CLEAR, WHITE],
];

/// Hills under a sky, and where their two colours stand in a palette.
#[derive(Clone, Debug)]
struct Hills {
    size: [u32; 2],
    seed: u32,
    palette_size: usize,
}

impl Hills {
    fn is_ground(&self, x: u32, y: u32) -> bool {
        let third = self.size[1] / 3;
        y >= third + hash(self.seed, x as i32 / 5, 0) % third
    }

    fn terrain(&self) -> Terrain {
        dirt_where(self.size[0], self.size[1], |x, y| self.is_ground(x as u32, y as u32))
    }

    fn drawn(&self, look: Look) -> Drawing {
        let places = [0, 1].map(|next| (self.seed as usize + next) % self.palette_size);
        let mut palette = vec![[1, 200, 3, 255]; self.palette_size];
        [palette[places[0]], palette[places[1]]] = look;
        Drawing::of(palette, self.size, |x, y| places[usize::from(self.is_ground(x, y))] as u8)
    }

    fn png(&self, look: Look) -> Vec<u8> {
        self.drawn(look).indexed_files().remove(0).1
    }

    #[track_caller]
    fn check(&self, loaded: &Loaded, what: impl std::fmt::Debug) {
        let found = (loaded.terrain.checksum(), &loaded.warnings[..]);
        assert_eq!(found, (self.terrain().checksum(), &[][..]), "{what:?}: {:?}", loaded.reasons);
    }

    /// A JPEG blurs the block of 8×8 pixels round each edge.
    #[track_caller]
    fn check_away_from_edges(&self, loaded: &Loaded, what: impl std::fmt::Debug) {
        let expected = self.terrain();
        for [x, y] in expected.bounds().pixels() {
            let own = expected.material_at([x, y]);
            let block = Rect::new(x & !7, y & !7, 8, 8).intersection(expected.bounds());
            let is_right = loaded.terrain.material_at([x, y]) == own
                || block.pixels().any(|near| expected.material_at(near) != own);
            assert!(is_right, "{what:?} at {x}, {y}: {:?}", loaded.reasons);
        }
    }
}

fn hills(palette_size: usize) -> impl Strategy<Value = Hills> {
    (9..34_u32, 27..40_u32, 0..9999_u32).prop_map(move |(width, height, seed)| Hills {
        size: [width, height],
        seed,
        palette_size,
    })
}

/// Only the smallest palette fits every depth, so each case has one of every size.
fn hills_in_each_palette() -> impl Strategy<Value = [Hills; 4]> {
    [2, 3, 16, 256].map(hills)
}

fn pair(art: &[u8], mask: &[u8]) -> Loaded {
    Loader::default().read_folder(&[("hills", art), ("hills-mask", mask)]).unwrap()
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn every_sky_in_every_file(all in hills_in_each_palette()) {
        for (hills, sky) in all.iter().flat_map(|hills| SKIES.map(|sky| (hills, sky))) {
            let first = read(None, &hills.png(sky)).terrain;
            for (name, file) in hills.drawn(sky).files() {
                let loaded = read(None, &file);
                hills.check(&loaded, (sky, &name));
                assert!(loaded.terrain == first || name.starts_with("16-bit BMP"), "{sky:?} {name}");
            }
            if let Some(jpeg) = hills.drawn(sky).jpeg() {
                hills.check_away_from_edges(&read(None, &jpeg), sky);
            }
        }
    }

    #[test]
    fn every_mask_in_every_file_and_under_every_sky(all in hills_in_each_palette()) {
        for (hills, mask) in all.iter().flat_map(|hills| MASKS.map(|mask| (hills, mask))) {
            let (arts, mask_png) = (SKIES.map(|sky| hills.png(sky)), hills.png(mask));
            for (sky, art) in SKIES.iter().zip(&arts) {
                hills.check(&pair(art, &mask_png), (sky, mask));
            }
            for ((name, file), art) in hills.drawn(mask).files().iter().zip(arts.iter().cycle()) {
                hills.check(&pair(art, file), (mask, name));
            }
            if let Some(jpeg) = hills.drawn(mask).jpeg() {
                hills.check_away_from_edges(&pair(&arts[0], &jpeg), mask);
            }
        }
    }

    #[test]
    fn every_indexed_file_gives_its_indices(all in hills_in_each_palette()) {
        for hills in all {
            for (name, file) in hills.drawn([BLACK, WHITE]).indexed_files() {
                hills.check(&read(Some(Rule::Worms), &file), name);
            }
            // Every entry has the same colour, so only the indices can tell the materials.
            let index = |x, y| (hash(hills.seed, x, y) as usize % hills.palette_size.min(5)) as u8;
            let palette = vec![BROWN; hills.palette_size];
            let drawing = Drawing::of(palette, hills.size, |x, y| index(x as i32, y as i32));
            let gusanos =
                [Material::ROCK, Material::AIR, Material::DIRT, Material::LOOSE_DIRT, Material::BARRIER];
            let art = hills.png(SKIES[1]);
            for (name, file) in drawing.indexed_files() {
                let files = [("level.png", &art[..]), ("material.bmp", &file)];
                let land = Loader::default().read_folder(&files).unwrap().terrain;
                for [x, y] in land.bounds().pixels() {
                    assert_eq!(land.material_at([x, y]), gusanos[usize::from(index(x, y))], "{name}");
                }
            }
        }
    }
}

#[test]
#[ignore = "writes the picture fuzzer's seeds to fuzz/corpus"]
fn write_fuzz_seeds() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fuzz/corpus/pictures");
    std::fs::create_dir_all(folder).unwrap();
    // The fuzz target pairs each seed with pictures of this size.
    let hills = Hills { size: [16, 12], seed: 1, palette_size: 2 };
    for look in SKIES.into_iter().chain(MASKS) {
        let drawing = hills.drawn(look);
        for file in drawing.files().into_iter().map(|file| file.1).chain(drawing.jpeg()) {
            assert_eq!(read(None, &file).terrain.bounds(), hills.terrain().bounds());
            std::fs::write(format!("{folder}/seed-{:08x}", crc32fast::hash(&file)), file).unwrap();
        }
    }
}
