//! Each fast path against the general one that it stands in for.

use proptest::prelude::*;
use wormcast::{
    Body, Cut, Image, Lamp, Layer, LightMap, Mask, Material, Pose, Rect, Shape, Stamp, Style,
    Terrain, Theme, Walker,
};

use crate::support::worlds::{actions, battered, points, worlds};
use crate::support::{hash, rgba, seeded};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_small_rectangle_edits_as_its_mask_does(
        world in worlds(),
        actions in actions(4),
        edits in prop::collection::vec((points(), 1..70u32, 1..5u32, any::<[u8; 4]>(), 0..3), 40),
    ) {
        let mut land = battered(&world, &actions).0;
        let mut twin = land.clone();
        for (point, width, height, mut colour, kind) in edits {
            let at @ [x, y] = world.near(point);
            let area = Rect::new(x, y, if kind == 0 { width } else { width % 2 + 1 }, height);
            let mask = Mask::from_fn(area.width, area.height, |_, _| true).unwrap();
            colour[3] |= if kind == 1 { 255 } else { 0 };
            let [fast, general] = [(&mut land, area.into()), (&mut twin, Shape::mask(&mask, at))]
                .map(|(land, shape)| if kind == 0 { land.carve(shape) } else { land.paint(shape, colour) })
                .map(|edit| (edit.bounds(), edit.total_removed(), edit.painted()));
            assert_eq!(fast, general);
        }
        assert!(land == twin && rgba(&land) == rgba(&twin));
    }

    #[test]
    fn a_tiny_area_is_drawn_as_the_whole_map_is(world in worlds(), actions in actions(8), is_themed: bool) {
        let mut land = battered(&world, &actions[..actions.len() / 2]).0;
        if is_themed {
            land.set_theme(&Theme::built_in("meadow").unwrap()).unwrap();
        }
        actions[actions.len() / 2..].iter().for_each(|action| _ = action.apply(&world, &mut land));
        for [x, y] in land.bounds().pixels().step_by(37) {
            land.paint(Rect::new(x, y, 2, 2), [150, 20, 20, 255]);
        }
        let whole = rgba(&land);
        let mut pieced = vec![0; whole.len()];
        for [x, y] in land.bounds().pixels().filter(|[x, y]| (x | y) & 1 == 0) {
            land.update_rgba(Rect::new(x, y, 2, 2), &mut pieced);
        }
        assert!(pieced == whole);
    }

    #[test]
    fn a_stroll_is_the_general_walk(seed in 0..1000u64, walks in prop::collection::vec(-1.0..1.0f32, 12), size in [1..20u32, 1..20u32]) {
        let land = Terrain::generate(400, 250, Style::Islands, seed).unwrap();
        // One-way ground turns the fast path off, though this map has none.
        let general = Walker::default().with_one_way(Material::custom(9).unwrap());
        let [mut body, mut twin] = [Body::new([200, 0], size); 2];
        for walk in walks.into_iter().flat_map(|walk| [walk; 50]) {
            assert_eq!(Walker::default().step(&land, &mut body, walk), general.step(&land, &mut twin, walk));
            assert_eq!((body.position(), body.velocity), (twin.position(), twin.velocity));
        }
    }

    #[test]
    fn a_shadowed_stamp_removes_what_a_ray_reaches(seed: u32, centre in [-5..90, -5..70], radius in 0..45u32) {
        let material = |x: i32, y: i32| if hash(seed, x / 2, y / 3).is_multiple_of(40) { Material::ROCK } else { Material::DIRT };
        let mut land = Terrain::from_fn(85, 65, material).unwrap();
        let shield = |x, y| if material(x, y) == Material::ROCK && [x, y] != centre { Material::ROCK } else { Material::AIR };
        let shields = Terrain::from_fn(85, 65, shield).unwrap();
        let mut unshadowed = land.clone();
        unshadowed.stamp(&Stamp::crater(radius), centre);
        land.stamp_shadowed(&Stamp::crater(radius), centre, Cut::default());
        for pixel in land.bounds().pixels() {
            let is_lit = shields.cast_ray(centre, pixel, Layer::Shots).is_clear();
            let is_hole = |land: &Terrain| land.material_at(pixel) == Material::AIR;
            assert_eq!(is_hole(&land), is_hole(&unshadowed) && is_lit, "{pixel:?}");
        }
    }

    #[test]
    fn a_posed_picture_has_no_holes(angle in -4.0..4.0f32, scale in [0.05..2.0f32, 0.05..2.0f32]) {
        let block = Image::from_fn(70, 50, |_, _| [9, 9, 9, 255]).unwrap();
        let posed = block.posed(Pose::turned(angle).with_scale(scale)).unwrap();
        let is_set = |x, y| posed.colour_at([x, y])[3] != 0;
        for [x, y] in Rect::new(0, 0, posed.width(), posed.height()).pixels() {
            assert!(is_set(x, y) || !(is_set(x - 1, y) && is_set(x + 1, y) && is_set(x, y - 1) && is_set(x, y + 1)));
        }
    }
}

#[test]
fn shading_a_picture_is_multiplying_by_the_light_at_each_pixel() {
    let land = Terrain::generate(301, 222, Style::Mine, 6).unwrap();
    let mut light = LightMap::new();
    light.update(&land, &[Lamp::new([150, 20], 120)]);
    let area = Rect::new(-13, -7, 330, 240);
    let colour = |[x, y]: [i32; 2]| hash(1, x, y).to_le_bytes();
    let mut picture: Vec<_> = area.pixels().map(colour).collect();
    light.shade(area, picture.as_flattened_mut());
    for (pixel, shaded) in area.pixels().zip(picture) {
        let product =
            |i: usize| u32::from(colour(pixel)[i]) * u32::from(light.light_at(pixel)[i]) / 255;
        assert_eq!(shaded.map(u32::from), std::array::from_fn(product));
    }
}
