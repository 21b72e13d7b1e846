//! Whether sand and water move as they should look.

use wormcast::Layer;

use super::*;

#[test]
fn a_burst_dam_slumps_and_runs() {
    let mut land = tank(300, 130);
    land.pour(Rect::new(0, 30, 60, 100));
    run(&mut land, 60);
    let surface = levels(&land, 0..300);
    assert!(
        surface.len() > 150 && surface.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 12),
        "{surface:?}"
    );
}

#[test]
fn a_spill_on_a_table_goes_about_half_each_way() {
    for middle in [40, 63, 64, 77, 128] {
        let is_table = |x: i32, y| (y == 40 && (x - middle).abs() <= 20) || (x == middle && y > 40);
        let mut land = walled(dirt_where(200, 80, is_table));
        land.pour(Rect::new(middle - 5, 3, 11, 30));
        settle(&mut land);
        let left = land.water_in(Rect::new(0, 0, middle as u32, 80));
        assert!((135..=195).contains(&left), "{left} of 330");
    }
}

#[test]
fn sand_that_falls_into_a_lake_raises_it_and_carries_no_water_up() {
    for width in [3, 40] {
        let mut land = tank(120, 260);
        land.add(Rect::new(59 - width as i32 / 2, 1, width, 450 / width.min(9)), Material::SAND);
        land.pour(Rect::new(0, 160, 120, 100));
        let sand = total(&land, Material::SAND) as i32;
        for _ in 0..600 {
            land.flow();
            // A drop may splash from the heap, which stands a little above the lake.
            assert_eq!(land.water_in(Rect::new(0, 0, 120, (144 - sand / 120) as u32)), 0);
        }
        assert!(levels(&land, 0..120).iter().all(|level| (level - (160 - sand / 120)).abs() <= 1));
    }
}

#[test]
fn a_stream_gathers_speed_breaks_and_splashes() {
    let mut land = tank(100, 300);
    let mut splashes = 0;
    for tick in 0..120 {
        land.pour(Rect::new(48, 0, 4, 4));
        land.flow();
        assert!(tick != 8 || land.water_in(Rect::new(0, 40, 100, 260)) == 0);
        assert!(tick != 60 || land.water_in(Rect::new(0, 290, 100, 10)) > 0);
        let is_aloft = |&[x, y]: &[i32; 2]| {
            land.is_water([x, y]) && (1..4).all(|depth| !land.is_liquid([x, y + depth]))
        };
        splashes += Rect::new(53, 250, 20, 46).pixels().filter(is_aloft).count();
    }
    assert!(splashes > 4 && land.water_in(Rect::new(48, 150, 4, 100)) < 300, "{splashes}");
}

#[test]
fn a_column_of_sand_rests_within_three_thousand_ticks() {
    for [width, height] in [[100, 400], [200, 696]] {
        let mut land = tank(1000, 696);
        land.add(
            Rect::new(500 - width as i32 / 2, 696 - height as i32, width, height),
            Material::SAND,
        );
        let ticks = settle(&mut land);
        assert!(ticks < 3000, "{ticks}");
    }
}

#[test]
fn a_tower_of_sand_on_a_ledge_is_a_heap_within_four_seconds() {
    for left in [20, 50, 64] {
        let mut land =
            walled(dirt_where(300, 700, |x, y| y == 250 && (left..left + 45).contains(&x)));
        land.add(Rect::new(left, 0, 45, 250), Material::SAND);
        run(&mut land, 240);
        assert_eq!(sand_in(&land, Rect::new(0, 0, 300, 220)), 0, "{left}");
    }
}

#[test]
fn a_thick_stream_of_sand_makes_a_heap_and_no_spire() {
    let mut land = tank(400, 240);
    for _ in 0..200 {
        land.add(Shape::circle([200, 10], 5), Material::SAND);
        land.flow();
    }
    let heap = sand_in(&land, Rect::new(0, 120, 400, 120));
    assert!(heap > 2000 && sand_in(&land, Rect::new(0, 130, 400, 20)) < 160, "{heap}");
}

#[test]
fn heaps_lean_neither_way() {
    for (left, width) in [(120, 1), (127, 2), (100, 9), (113, 30)] {
        let mut land = walled(Terrain::new(260, 130).unwrap());
        for _ in 0..3000 / width {
            land.fill(Rect::new(left, 0, width, 1), Material::SAND, Replace::Air);
            land.flow();
        }
        settle(&mut land);
        let sides = [left - 200, left + width as i32].map(|x| Rect::new(x, 0, 200, 130));
        let [west, east] = sides.map(|side| sand_in(&land, side));
        // One layer of a slope is about 55 grains.
        assert!(west > 600 && west.abs_diff(east) < 70, "{width} wide: {west} and {east}");
    }
}

#[test]
fn water_rises_through_a_bend_until_it_is_level_to_a_pixel() {
    for divide in [20, 63, 64, 127, 511] {
        let mut land = walled(dirt_where(600, 140, |x, y| x == divide && y < 138));
        let poured = land.pour(Rect::new(0, 0, divide as u32, 120));
        settle(&mut land);
        let levels = levels(&land, (0..600).filter(|&x| x != divide));
        assert!(levels.len() == 599 && spread(&levels) <= 1, "{levels:?}");
        assert_eq!(land.water_in(land.bounds()), poured);
    }
}

#[test]
fn a_tall_column_falls_right_off_an_open_floor() {
    let mut land = Terrain::new(200, 300).unwrap();
    land.fill(Rect::new(0, 0, 70, 300), Material::SAND, Replace::Air);
    land.pour(Rect::new(130, 0, 70, 300));
    assert_eq!((0..100).map(|_| land.flow().drained_water).sum::<u64>(), 70 * 300);
    assert_eq!(land, Terrain::new(200, 300).unwrap());
}

#[test]
fn sand_sinks_in_water_is_solid_and_rests_on_the_callers_boxes() {
    let mut land = walled(Terrain::new(100, 100).unwrap());
    let player = Rect::new(47, 91, 5, 9);
    land.pour(Rect::new(0, 70, 100, 30));
    land.fill(Rect::new(35, 0, 30, 30), Material::SAND, Replace::Air);
    assert!((0..2000).any(|_| land.flow_among(&[player]).at_rest()));
    assert_eq!([sand_in(&land, Rect::new(0, 68, 100, 32)), sand_in(&land, player)], [900, 0]);
    assert!(!land.cast_ray([49, 0], [49, 90], Layer::Shots).is_clear());
    settle(&mut land);
    assert!(land.overlaps(player, Layer::Bodies));
}
