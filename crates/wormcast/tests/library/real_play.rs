//! Movers and routes on other people's levels. `WORMCAST_MAPS` names their folder.

use oorandom::Rand32;
use wormcast::{Body, Flight, Layer, Rect, Router, Shape, Shell, Terrain, Walker};

use crate::chasing::catches;
use crate::routes::{SIZE, follow};
use crate::support::mirrored;

pub fn level_paths() -> Vec<std::path::PathBuf> {
    let folder = crate::real_maps::folder();
    let in_folder =
        |kind: &str| folder.join(kind).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = ["liero", "lxl", "gusanos"].into_iter().flat_map(in_folder).collect();
    paths.sort();
    assert!(paths.len() > 20);
    paths
}

/// Each level that a worm can stand in, with the places where it can.
fn levels() -> impl Iterator<Item = (Terrain, Vec<[i32; 2]>)> {
    level_paths().into_iter().filter_map(|path| {
        let land = Terrain::open(path).unwrap();
        let places: Vec<_> =
            Walker::default().standing_places(&land, land.bounds(), SIZE, 0).collect();
        (!places.is_empty()).then_some((land, places))
    })
}

fn pick(random: &mut Rand32, places: &[[i32; 2]]) -> [i32; 2] {
    places[random.rand_range(0..places.len() as u32) as usize]
}

fn throw(random: &mut Rand32) -> [f32; 2] {
    [random.rand_float() * 16.0 - 8.0, random.rand_float() * -5.0]
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn no_throw_with_a_free_path_reports_a_wall() {
    let mut random = Rand32::new(1);
    let mut free_ticks = 0;
    for (land, places) in levels() {
        for _ in 0..2000 {
            let mut body = Body::new(pick(&mut random, &places), SIZE);
            body.push(throw(&mut random));
            loop {
                let [x, y] = body.position();
                let way = [body.velocity[0], body.velocity[1] + 0.05];
                let at = |part: f32| {
                    Rect::new(
                        (x + way[0] * part).round() as i32,
                        (y + way[1] * part).round() as i32,
                        5,
                        9,
                    )
                };
                let is_blocked = |steps: u32| {
                    (0..=steps)
                        .any(|step| land.overlaps(at(step as f32 / steps as f32), Layer::Bodies))
                };
                if is_blocked(50) {
                    break;
                }
                let before = body;
                let step = Walker::default().step(&land, &mut body, 0.0);
                if step.wall.is_some() {
                    // It can only have grazed a corner between two of those steps.
                    assert!(is_blocked(1_000_000), "{before:?}");
                    break;
                }
                free_ticks += 1;
                if body.on_ground() {
                    break;
                }
            }
        }
    }
    println!("{free_ticks} free ticks");
    assert!(free_ticks > 100_000);
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn no_shell_hangs_in_any_wind() {
    let mut random = Rand32::new(2);
    let mut rested = 0;
    for (land, places) in levels() {
        for wind in [0.0, 0.01, -0.03, 0.06, -0.095].repeat(30) {
            let flight = Flight::default().with_acceleration([wind, 0.1]);
            let thrown = Shell::new(pick(&mut random, &places), throw(&mut random));
            let (mut shell, _) = flight.path(&land, thrown, &[]).take(1500).last().unwrap();
            let [x, y] = shell.pixel;
            if !shell.at_rest() || y + 20 >= land.height() as i32 {
                continue;
            }
            rested += 1;
            let mut undermined = land.clone();
            let below = Rect::new(x - 30, y + 1, 61, 19);
            undermined.fill(
                Shape::from(below),
                wormcast::Material::AIR,
                wormcast::Replace::Everything,
            );
            (0..30).for_each(|_| _ = flight.step(&undermined, &mut shell));
            assert!(shell.pixel[1] > y, "{wind}: {shell:?}");
        }
    }
    println!("{rested} came to rest");
    assert!(rested > 1000);
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn the_guarantees_hold_with_every_setting_on() {
    let mut random = Rand32::new(3);
    for (land, places) in levels() {
        let mirror = mirrored(&land);
        for wind in [0.0, 0.02].repeat(200) {
            crate::throws::check_guarantees(
                [&land, &mirror],
                pick(&mut random, &places),
                throw(&mut random),
                wind,
            );
        }
    }
}

/// Each level, with water poured into it and settled.
fn levels_with_lakes(random: &mut Rand32) -> Vec<(Terrain, Vec<[i32; 2]>)> {
    let flooded = levels().map(|(mut land, places)| {
        for _ in 0..6 {
            land.pour(Shape::circle(pick(random, &places), 30));
        }
        let _ = (0..3000).any(|_| land.flow().at_rest());
        (land, places)
    });
    flooded.collect()
}

fn routers() -> [Router; 3] {
    let walker = Router::default();
    [walker, walker.with_dig_cost(0.02), walker.with_flies(true)]
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn nearly_every_route_that_is_found_among_lakes_is_followed_to_its_end() {
    let mut random = Rand32::new(4);
    let levels = levels_with_lakes(&mut random);
    for router in routers() {
        let [mut found, mut followed, mut planned_ticks, mut ticks] = [0; 4];
        for (level, (land, places)) in levels.iter().enumerate() {
            for _ in 0..20 {
                let body = Body::new(pick(&mut random, places), SIZE);
                let goal = pick(&mut random, places);
                let route = router.with_budget(200_000).find(land, &body, goal);
                let Some(route) = route.filter(|route| route.arrives()) else { continue };
                found += 1;
                match follow(&router, &mut land.clone(), body, goal) {
                    Some(path) => {
                        followed += 1;
                        ticks += path.len();
                        planned_ticks += route.inputs().count();
                    }
                    None => println!("level {level}: {:?} to {goal:?}", body.pixel),
                }
            }
        }
        println!("{followed} of {found} routes, in {ticks} ticks for {planned_ticks} planned");
        assert!(found > 50 && followed * 100 >= found * 99);
    }
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn nine_chases_in_ten_among_lakes_catch_a_goal_that_moves() {
    let mut random = Rand32::new(5);
    let levels = levels_with_lakes(&mut random);
    for router in routers() {
        let mut outcomes = Vec::new();
        for (land, places) in levels.iter().flat_map(|level| [level; 8]) {
            let ends = [0; 2].map(|_| pick(&mut random, places));
            outcomes.extend(catches(&mut land.clone(), router, ends, &mut random));
        }
        let caught = outcomes.iter().filter(|&&caught| caught).count();
        println!("{caught} of {} caught", outcomes.len());
        assert!(outcomes.len() > 30 && caught * 10 >= outcomes.len() * 9);
    }
}
