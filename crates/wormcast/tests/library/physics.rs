//! Surfaces and chunks.

use proptest::prelude::*;
use wormcast::{
    Breaker, Chain, Chunk, Layer, Material, Rect, Replace, Shape, Sides, Style, Surface, Terrain,
};

use crate::outlines::{edges, turn, twice_area};
use crate::support::worlds::{actions, battered, worlds};
use crate::support::{dirt_where, hash, seeded};

fn all_chains(surface: &Surface) -> Vec<Chain> {
    surface.regions().flat_map(|region| surface.chains(region)).cloned().collect()
}

fn assert_parts_fill_outlines(terrain: &Terrain, tolerance: f32) {
    let loops = terrain.outlines(terrain.bounds(), tolerance, Layer::Bodies);
    let parts = terrain.convex_parts(terrain.bounds(), tolerance, Layer::Bodies);
    let area =
        |polygons: &[Vec<_>]| polygons.iter().map(|corners| twice_area(corners)).sum::<i32>();
    assert_eq!(area(&parts), area(&loops));
    for part in &parts {
        assert!((3..=8).contains(&part.len()));
        let is_inside = |edge: [_; 2], &point| edge.contains(&point) || turn(edge, point) > 0;
        assert!(
            edges(part).all(|edge| part.iter().all(|point| is_inside(edge, point))),
            "{part:?}"
        );
    }
    if tolerance == 0.0 {
        let mut filled = Terrain::new(terrain.width(), terrain.height()).unwrap();
        for part in &parts {
            filled.fill(Shape::polygon(part), Material::DIRT, Replace::Air);
        }
        let agrees =
            |pixel| filled.is_solid(pixel, Layer::Bodies) == terrain.is_solid(pixel, Layer::Bodies);
        assert!(terrain.bounds().pixels().all(agrees));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_surface_that_was_kept_up_is_a_fresh_one_and_has_no_gaps(world in worlds(), actions in actions(8)) {
        let (mut land, _) = world.build();
        land.set_walls(Sides::NONE);
        let mut kept = Surface::new();
        kept.update(&land);
        for action in &actions {
            let before = kept.clone();
            action.apply(&world, &mut land);
            let told = kept.update(&land);
            for region in before.regions().chain(kept.regions()) {
                prop_assert!(told.contains(&region) || before.chains(region) == kept.chains(region));
            }
        }
        land.set_walls(Sides::NONE);
        kept.update(&land);
        let mut fresh = Surface::new();
        fresh.update(&land);
        let chains = all_chains(&kept);
        prop_assert!(chains == all_chains(&fresh));

        let edges: Vec<_> = chains.iter().flat_map(|chain| chain.points.windows(2)).collect();
        let points_to = |from: [f32; 2], to: [f32; 2], ghost: [f32; 2]| {
            let length = libm::hypotf(to[0] - from[0], to[1] - from[1]);
            (0..2).all(|axis| (from[axis] + (to[axis] - from[axis]) / length - ghost[axis]).abs() < 1e-3)
        };
        for Chain { points, before, after, .. } in &chains {
            let [first, last] = [points[0], points[points.len() - 1]];
            prop_assert!(edges.iter().any(|edge| edge[1] == first && points_to(first, edge[0], *before)));
            prop_assert!(edges.iter().any(|edge| edge[0] == last && points_to(last, edge[1], *after)));
        }
    }

    #[test]
    fn convex_parts_are_what_the_outlines_enclose(world in worlds(), actions in actions(6)) {
        let (land, _) = battered(&world, &actions);
        for tolerance in [0.0, 1.5] {
            assert_parts_fill_outlines(&land, tolerance);
        }
    }

    #[test]
    fn noise_has_convex_parts_and_the_mass_of_its_pixels(seed: u32, density in 1..8u32) {
        let land = dirt_where(70, 30, |x, y| hash(seed, x, y) % 8 < density);
        for tolerance in [0.0, 1.0, 3.0] {
            assert_parts_fill_outlines(&land, tolerance);
        }
        let solid = land.bounds().pixels().filter(|&pixel| land.is_solid(pixel, Layer::Bodies));
        let middles: Vec<_> = solid.map(|pixel| pixel.map(|v| f64::from(v) + 0.5)).collect();
        let mean = |axis: usize| middles.iter().map(|point| point[axis]).sum::<f64>() / middles.len() as f64;
        let [x, y] = [mean(0), mean(1)];
        let inertia: f64 = middles.iter().map(|[a, b]| (a - x) * (a - x) + (b - y) * (b - y) + 1.0 / 6.0).sum();

        let mass = Chunk::new(land, [0.0; 2], 0.0).mass(Layer::Bodies);
        prop_assert_eq!((mass.pixels, mass.centre), (middles.len() as u64, [x as f32, y as f32]));
        prop_assert!((f64::from(mass.inertia) / inertia - 1.0).abs() < 1e-6);
    }
}

/// A painted map of caves, from which a square with a hole in it has just been cut.
fn cut_square() -> (Terrain, Terrain, Vec<Chunk>) {
    let mut land = Terrain::generate(300, 200, Style::Caves, 1).unwrap();
    land.fill(Rect::new(80, 40, 140, 120), Material::DIRT, Replace::Everything);
    land.fill(Rect::new(100, 60, 30, 80), Material::ICE, Replace::Everything);
    land.carve(Shape::circle([150, 100], 12));
    land.paint(Shape::circle([140, 80], 9), [200, 0, 0, 120]);
    let mut breaker = Breaker::default();
    assert_eq!(breaker.update(&mut land), []);
    for [x, y, width, height] in
        [[95, 55, 110, 5], [95, 140, 110, 5], [95, 55, 5, 90], [200, 55, 5, 90]]
    {
        land.carve(Rect::new(x, y, width as u32, height as u32));
    }
    let cut = land.clone();
    let chunks = breaker.update(&mut land);
    (cut, land, chunks)
}

#[test]
fn a_chunk_has_its_materials_and_looks_and_goes_back_as_it_was() {
    let (cut, mut land, chunks) = cut_square();
    let [chunk] = &chunks[..] else { panic!("{chunks:?}") };
    assert!(!land.overlaps(Rect::new(95, 55, 110, 90), Layer::Bodies));
    for [x, y] in chunk.terrain.bounds().pixels() {
        let material = cut.material_at([x + 100, y + 60]);
        let colour =
            if material == Material::AIR { [0; 4] } else { cut.colour_at([x + 100, y + 60]) };
        assert_eq!(
            (chunk.terrain.material_at([x, y]), chunk.terrain.colour_at([x, y])),
            (material, colour)
        );
    }
    land.place_chunk(chunk, Replace::Air);
    assert!(
        land.checksum() == cut.checksum()
            && crate::support::rgba(&land) == crate::support::rgba(&cut)
    );
}

#[test]
fn a_chunk_is_laid_down_at_any_angle_where_it_lies() {
    let mut chunk = cut_square().2.remove(0);
    for step in -20..20 {
        let mut land = Terrain::new(400, 400).unwrap();
        chunk.corner = [200.3, 199.6];
        chunk.angle = step as f32 * 0.17;
        let added = land.place_chunk(&chunk, Replace::Air).added();
        assert!(added.abs_diff(chunk.mass(Layer::Bodies).pixels) < 150);
        for point in
            [[2.0, 2.0], [98.0, 78.0], [27.0, 40.0], [33.0, 40.0], [50.0, 40.0], [-2.0, 40.0]]
        {
            let on_map = chunk.to_map(point).map(|v| v as i32);
            assert_eq!(
                land.material_at(on_map),
                chunk.terrain.material_at(point.map(|v| v as i32))
            );
        }
    }
}

#[test]
fn a_chunk_settles_onto_ground_that_is_near_and_not_in_the_air() {
    let floor = dirt_where(100, 100, |_, y| y >= 60);
    for (gap, settles) in [(-1, true), (0, true), (2, true), (3, true), (4, false)] {
        let mut land = floor.clone();
        let chunk = Chunk::new(dirt_where(10, 10, |_, _| true), [40.0, (50 - gap) as f32], 0.0);
        assert_eq!(land.settle(&chunk).is_some(), settles, "{gap}");
        assert_eq!(land.is_solid([45, 59], Layer::Bodies), settles);
    }
}

#[test]
fn equal_halves_split_and_stay_where_they_lay() {
    let mut chunk = Chunk::new(dirt_where(42, 10, |x, _| !(20..22).contains(&x)), [5.0, 5.0], 1.0);
    let before = chunk.clone();
    let [part] = &chunk.split()[..] else { panic!() };
    assert_eq!([chunk.mass(Layer::Bodies).pixels, part.mass(Layer::Bodies).pixels], [200; 2]);
    assert_eq!(before.pixel_at(part.to_map([0.5, 0.5])), [0, 0]);
    assert_eq!(chunk.split(), []);
}

#[test]
fn a_breaker_leaves_scenery_girders_and_sand_and_sweeps_up_crumbs() {
    let mut land = dirt_where(200, 200, |x, y| {
        y > 150 || (x == 20 && y > 100) || (x > 150 && x < 180 && y / 10 == 2)
    });
    land.fill(Rect::new(60, 100, 10, 51), Material::SAND, Replace::Air);
    let mut breaker = Breaker::default();
    breaker.update(&mut land);
    land.fill(Rect::new(90, 50, 40, 3), Material::DIRT, Replace::Air);
    land.carve(Shape::circle([165, 20], 3));
    land.carve(Rect::new(0, 110, 80, 3));
    let mut expected = land.clone();
    expected.carve(Rect::new(20, 100, 1, 10));
    assert_eq!(breaker.update(&mut land), []);
    assert_eq!(land, expected);
}

#[cfg(feature = "flow")]
#[test]
fn running_sand_makes_few_chains_and_they_keep_up() {
    let mut land = dirt_where(500, 500, |_, y| y > 480);
    land.add(Rect::new(180, 20, 150, 440), Material::SAND);
    let mut surface = Surface::new();
    let mut most_loops = 0;
    for _ in 0..80 {
        land.flow();
        surface.update(&land);
        let mut fresh = Surface::new();
        fresh.update(&land);
        assert!(all_chains(&surface) == all_chains(&fresh));
        assert!(all_chains(&surface).len() < 300, "{}", all_chains(&surface).len());
        most_loops = most_loops.max(land.outlines(land.bounds(), 0.0, Layer::Bodies).len());
    }
    assert!(most_loops > 600, "{most_loops}");
}

#[test]
fn every_loop_has_four_vertices_and_an_area() {
    let specks =
        dirt_where(400, 400, |x, y| hash(1, x, y).is_multiple_of(if x < 200 { 5 } else { 2 }));
    let mut surface = Surface::new();
    surface.update(&specks);
    let mut loops = all_chains(&surface);
    loops.retain(|chain| chain.points.first() == chain.points.last());
    assert!(loops.len() > 1000);
    for Chain { points, .. } in loops {
        let area: f32 = points.windows(2).map(|e| e[0][0] * e[1][1] - e[0][1] * e[1][0]).sum();
        assert!(points.len() >= 5 && area != 0.0, "{points:?}");
    }
}

#[test]
fn parts_at_a_scale_have_no_fine_corners_and_keep_most_ground() {
    let land = Terrain::generate(640, 360, Style::Caves, 3).unwrap();
    let area = |parts: &[Vec<_>]| parts.iter().map(|corners| twice_area(corners)).sum::<i32>();
    let all = land.convex_parts(land.bounds(), 1.5, Layer::Bodies);
    let parts = land.convex_parts_at_scale(land.bounds(), 1.5, Layer::Bodies, 100.0);
    assert!(parts != all && area(&parts) > area(&all) / 100 * 98);
    let is_long = |[a, b]: [[i32; 2]; 2]| (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2) > 4;
    assert!(parts.iter().all(|part| edges(part).all(is_long)));
}
