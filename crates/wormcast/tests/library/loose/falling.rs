//! What comes loose, and how it moves.

use wormcast::{Breaker, FallEvent, Image, Layer, Material, Rect, Replace, Shape, Sides, Terrain};

use super::{after, count, extent, room, run};

const ICE: Material = Material::ICE;
const DIRT: Material = Material::DIRT;

/// A ledge of ice, 100×10, that a stem of dirt holds to the left wall.
fn ledge(others: &[(Rect, Material)]) -> Terrain {
    room(&[&[(Rect::new(0, 40, 50, 10), DIRT), (Rect::new(50, 40, 100, 10), ICE)], others].concat())
}

fn cut_stem(land: &mut Terrain) {
    land.carve(Rect::new(0, 40, 50, 10));
}

#[test]
fn a_ledge_that_is_cut_narrowly_does_not_join_on_again() {
    for gap in 1..=3 {
        let mut land = ledge(&[]);
        after(&mut land, |land| land.carve(Rect::new(50 - gap as i32, 40, gap, 10)));
        assert_eq!(extent(&land, ICE), Rect::new(50, 170, 100, 10), "{gap}");
    }
}

#[test]
fn a_slab_falls_past_a_shelf_that_is_near() {
    for gap in 1..=2 {
        let mut land = ledge(&[(Rect::new(150 + gap, 100, 150, 10), DIRT)]);
        after(&mut land, cut_stem);
        assert_eq!(extent(&land, ICE), Rect::new(50, 170, 100, 10), "{gap}");
    }
}

#[test]
fn no_speed_takes_a_chunk_through_a_floor_of_one_pixel() {
    for gravity in [0.1, 1.0, 4.0] {
        let mut land = ledge(&[(Rect::new(0, 150, 300, 1), DIRT)]);
        let mut breaker = Breaker::new(&land).with_gravity(gravity);
        cut_stem(&mut land);
        run(&mut breaker, &mut land, &mut []);
        assert_eq!((count(&land, ICE), extent(&land, ICE).bottom()), (1000, 150), "{gravity}");
    }
}

#[test]
fn a_chunk_keeps_each_pixel_and_its_colour_when_it_tips_off_an_edge() {
    let mut land = ledge(&[(Rect::new(60, 120, 25, 60), Material::ROCK)]);
    let picture = Image::from_fn(100, 10, |x, y| [x as u8, y as u8, 77, 255]).unwrap();
    land.place_image(&picture, [50, 40], ICE, Replace::Everything);
    let colours = |land: &Terrain| {
        let ice = land.bounds().pixels().filter(|&pixel| land.material_at(pixel) == ICE);
        let mut colours: Vec<_> = ice.map(|pixel| land.colour_at(pixel)).collect();
        colours.sort_unstable();
        colours
    };
    let before = colours(&land);
    after(&mut land, cut_stem);
    assert!(colours(&land) == before);
    assert!(extent(&land, ICE).height > 40 && extent(&land, ICE).bottom() == 180);
}

#[test]
fn a_block_slides_down_a_steep_slope_and_stays_on_a_gentle_one() {
    for (rise, slides) in [(40, false), (130, true)] {
        let mut land = room(&[(Rect::new(0, 10, 20, 4), DIRT), (Rect::new(20, 10, 30, 10), ICE)]);
        land.fill(
            Shape::polygon(&[[0, 180 - rise], [140, 180], [0, 180]]),
            Material::ROCK,
            Replace::Air,
        );
        after(&mut land, |land| land.carve(Rect::new(0, 10, 20, 4)));
        assert_eq!(extent(&land, ICE).x > 100, slides, "{:?}", extent(&land, ICE));
    }
}

#[test]
fn a_chunk_of_any_size_falls() {
    let mut land = Terrain::new(1400, 700).unwrap();
    land.set_walls(Sides::ALL);
    land.fill(Rect::new(100, 50, 1200, 500), ICE, Replace::Air);
    land.fill(Rect::new(690, 550, 20, 150), DIRT, Replace::Air);
    after(&mut land, |land| land.carve(Rect::new(690, 550, 20, 150)));
    assert_eq!(extent(&land, ICE), Rect::new(100, 200, 1200, 500));
}

#[test]
fn a_chunk_passes_through_what_stops_nothing_and_loses_none_of_either() {
    let leaves = Material::custom(0).unwrap();
    let mut land = ledge(&[(Rect::new(70, 100, 30, 10), leaves)]);
    land.define(leaves, land.spec(DIRT).clone().with_stops_bodies(false).with_stops_shots(false));
    after(&mut land, cut_stem);
    assert_eq!([count(&land, ICE), count(&land, leaves)], [1000, 300]);
    assert_eq!(extent(&land, ICE).bottom(), 180);
}

#[test]
fn a_chunk_lands_whole_on_loose_dirt() {
    let mut land = ledge(&[(Rect::new(0, 150, 300, 30), Material::LOOSE_DIRT)]);
    after(&mut land, cut_stem);
    assert_eq!([count(&land, ICE), count(&land, Material::LOOSE_DIRT)], [1000, 9000]);
}

#[test]
fn scenery_that_always_hung_stays_and_a_tip_that_is_cut_from_it_falls() {
    let mut land = room(&[(Rect::new(50, 40, 100, 10), DIRT), (Rect::new(150, 40, 20, 10), ICE)]);
    after(&mut land, |land| land.carve(Rect::new(140, 0, 10, 100)));
    assert_eq!([extent(&land, DIRT).y, extent(&land, ICE).y], [40, 170]);
}

#[test]
fn a_pillar_whose_foot_no_longer_holds_falls() {
    let foot = Rect::new(100, 160, 40, 20);
    let mist = Material::custom(0).unwrap();
    let weakenings: [fn(&mut Terrain, Rect, Material); 2] = [
        |land, foot, mist| _ = land.fill(foot, mist, Replace::Everything),
        |land, foot, mist| {
            let spec = land.spec(mist).clone();
            land.define(land.material_at(foot.centre()), spec);
        },
    ];
    for weaken in weakenings {
        let mut land = room(&[(foot, DIRT), (Rect::new(100, 130, 40, 30), ICE)]);
        land.define(mist, land.spec(DIRT).clone().with_stops_bodies(false).with_stops_shots(false));
        after(&mut land, |land| weaken(land, foot, mist));
        assert_eq!(extent(&land, ICE), Rect::new(100, 150, 40, 30));
    }
}

#[test]
fn a_breaker_that_is_made_after_the_cut_still_drops_the_piece() {
    let mut land = ledge(&[(Rect::new(200, 40, 50, 10), Material::BOUNCY)]);
    cut_stem(&mut land);
    run(&mut Breaker::default(), &mut land, &mut []);
    assert_eq!([extent(&land, ICE).y, extent(&land, Material::BOUNCY).y], [170, 40]);
}

#[test]
#[cfg(feature = "serde")]
fn a_cut_just_before_a_save_falls_after_the_load() {
    let mut land = ledge(&[]);
    let breaker = Breaker::new(&land);
    cut_stem(&mut land);
    let saved = postcard::to_allocvec(&(land, breaker)).unwrap();
    let (mut land, mut breaker): (Terrain, Breaker) = postcard::from_bytes(&saved).unwrap();
    run(&mut breaker, &mut land, &mut []);
    assert_eq!(extent(&land, ICE).y, 170);
}

#[test]
fn a_falling_chunk_stops_a_ray_and_splits_when_it_is_shot_through() {
    let mut land = ledge(&[]);
    let mut breaker = Breaker::new(&land);
    cut_stem(&mut land);
    (0..20).for_each(|_| _ = breaker.step(&mut land, []));
    let top = land.cast_ray([80, 0], [80, 199], Layer::Shots).hit().unwrap().pixel[1];
    assert!((55..70).contains(&top), "{top}");
    land.carve(Rect::new(80, top, 10, 10));
    let events = run(&mut breaker, &mut land, &mut []);
    assert!(matches!(
        events[..2],
        [FallEvent::Spawn { parent: Some(1), .. }, FallEvent::Reshape { chunk: 1 }]
    ));
    assert_eq!((count(&land, ICE), extent(&land, ICE)), (900, Rect::new(50, 170, 100, 10)));
}

#[test]
fn a_chunk_that_falls_out_of_an_open_map_is_removed() {
    let mut land = ledge(&[]);
    land.set_walls(Sides::NONE);
    land.fill(Rect::new(0, 180, 300, 20), Material::AIR, Replace::Everything);
    assert_eq!(after(&mut land, cut_stem).last(), Some(&FallEvent::Remove { chunk: 1 }));
    assert_eq!(count(&land, ICE), 0);
}

#[cfg(feature = "flow")]
mod with_flow {
    use super::*;

    fn flow_and_fall(breaker: &mut Breaker, land: &mut Terrain) -> u32 {
        let is_over = |_: &u32| {
            breaker.step(land, []);
            land.flow().at_rest() && breaker.at_rest()
        };
        (0..5000).find(is_over).expect("it never comes to rest")
    }

    #[test]
    fn a_chunk_sinks_slowly_and_raises_the_water() {
        let ticks = [false, true].map(|is_flooded| {
            let mut land = ledge(&[]);
            let water = if is_flooded { land.pour(Rect::new(0, 80, 300, 100)) } else { 0 };
            let mut breaker = Breaker::new(&land);
            cut_stem(&mut land);
            let ticks = flow_and_fall(&mut breaker, &mut land);
            assert_eq!((extent(&land, ICE).bottom(), count(&land, ICE)), (180, 1000));
            assert_eq!((land.water_in(land.bounds()), land.is_water([5, 77])), (water, is_flooded));
            ticks
        });
        assert!(ticks[1] > ticks[0] + 20, "{ticks:?}");
    }

    #[test]
    fn a_box_that_is_full_of_sand_does_not_hang_on_it() {
        let (outside, inside) = (Rect::new(100, 40, 40, 40), Rect::new(104, 44, 32, 32));
        let mut land =
            room(&[(Rect::new(118, 0, 4, 40), DIRT), (outside, ICE), (inside, Material::SAND)]);
        let mut breaker = Breaker::new(&land);
        land.carve(Rect::new(110, 30, 20, 10));
        flow_and_fall(&mut breaker, &mut land);
        assert!(extent(&land, ICE).y > 120, "{:?}", extent(&land, ICE));
        assert_eq!([count(&land, ICE), count(&land, Material::SAND)], [576, 1024]);
    }

    #[test]
    fn sand_between_two_platforms_joins_neither() {
        let mut land = room(&[(Rect::new(50, 80, 60, 8), DIRT), (Rect::new(116, 80, 40, 8), ICE)]);
        let mut breaker = Breaker::new(&land);
        land.fill(Rect::new(110, 40, 6, 30), Material::SAND, Replace::Air);
        flow_and_fall(&mut breaker, &mut land);
        assert_eq!([extent(&land, DIRT).y, extent(&land, ICE).y], [80, 80]);
    }

    #[test]
    fn what_stood_on_loosened_ground_sinks_as_that_runs_away() {
        let mut land =
            room(&[(Rect::new(100, 120, 20, 60), DIRT), (Rect::new(90, 110, 40, 10), ICE)]);
        let mut breaker = Breaker::new(&land);
        land.loosen(Rect::new(100, 120, 20, 60));
        flow_and_fall(&mut breaker, &mut land);
        assert!(extent(&land, ICE).y > 125, "{:?}", extent(&land, ICE));
    }

    #[test]
    fn loosened_ore_runs_like_sand_and_stays_ore_in_its_own_colours() {
        let (gold, lode) = (Material::custom(0).unwrap(), Rect::new(0, 40, 10, 10));
        let mut land = room(&[(lode, gold)]);
        land.paint(lode, [250, 200, 0, 255]);
        land.loosen(lode);
        flow_and_fall(&mut Breaker::new(&land), &mut land);
        assert_eq!((count(&land, gold), land.material_at([1, 179])), (100, gold));
        assert_eq!(land.colour_at([1, 179]), [250, 200, 0, 255]);
        assert!(extent(&land, gold).width > 12);
    }
}

#[test]
fn burning_ground_crumbles_when_it_lands_and_wood_does_not() {
    for material in [Material::EMBER, Material::WOOD] {
        let mut land =
            Terrain::from_fn(200, 120, |_, y| if y < 100 { Material::AIR } else { Material::DIRT })
                .unwrap();
        land.add(Rect::new(80, 20, 30, 20), material);
        land.add(Rect::new(94, 0, 2, 20), Material::DIRT);
        let mut breaker = Breaker::new(&land);
        land.carve(Rect::new(90, 0, 10, 20));
        (0..200).for_each(|_| _ = breaker.step(&mut land, []));
        let powder = land.bounds().pixels().filter(|&pixel| land.is_powder(pixel)).count();
        assert_eq!(powder, if material == Material::EMBER { 600 } else { 0 });
        assert!(breaker.at_rest() && land.amount_in(Rect::new(0, 70, 200, 30), material) == 600);
    }
}
