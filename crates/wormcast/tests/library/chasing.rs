//! Followers among liquids, hazards and moving goals, with their work spread over ticks.

use oorandom::Rand32;
use wormcast::{
    Body, Costs, Fluid, Follower, Material, Progress, Rect, Replace, Router, Shape, Sides, Style,
    Terrain, Walker,
};

use crate::routes::SIZE;
use crate::support::{dirt_where, pond};

#[derive(Clone, Debug, PartialEq)]
pub struct Chaser {
    pub router: Router,
    pub body: Body,
    pub follower: Follower,
}

impl Chaser {
    pub fn new(from: [i32; 2], goal: [i32; 2]) -> Self {
        Self {
            router: Router::default(),
            body: Body::new(from, SIZE),
            follower: Follower::new(goal),
        }
    }

    pub fn step(&mut self, land: &mut Terrain) -> Progress {
        let input = self.follower.input(&self.router, land, &self.body);
        self.router.apply(land, &mut self.body, input);
        self.follower.progress()
    }

    /// Plays until it is no longer underway. Returns its box in each tick.
    fn finish(&mut self, land: &mut Terrain, expected: Progress) -> Vec<Rect> {
        let path: Vec<_> = (0..9000)
            .map_while(|_| (self.step(land) == Progress::Underway).then(|| self.body.area()))
            .collect();
        assert_eq!(
            self.follower.progress(),
            expected,
            "at {:?} after {} ticks",
            self.body,
            path.len()
        );
        path
    }
}

fn walled(width: u32, height: u32, is_dirt: impl Fn(i32, i32) -> bool) -> Terrain {
    let mut land = dirt_where(width, height, is_dirt);
    land.set_walls(Sides::ALL);
    land
}

#[test]
fn it_swims_a_pond_without_dawdling_and_dives_for_a_goal_under_water() {
    for bank in [0, 4, 9] {
        let path = Chaser::new([60, 41], [240, 41])
            .finish(&mut pond(bank, Fluid::WATER), Progress::Arrived);
        assert!(path.len() < 700, "{bank}: {}", path.len());
    }
    for (goal, depth) in [([150, 10], 47), ([170, 90], 90), ([110, 111], 111)] {
        let mut chaser = Chaser::new([60, 41], goal);
        chaser.finish(&mut pond(0, Fluid::WATER), Progress::Arrived);
        assert!(chaser.body.pixel[1].abs_diff(depth) <= 3, "{:?}", chaser.body);
    }
}

#[test]
fn it_dives_under_a_wall() {
    let mut land = pond(0, Fluid::WATER);
    land.fill(Rect::new(145, 0, 10, 90), Material::ROCK, Replace::Everything);
    Chaser::new([60, 41], [240, 41]).finish(&mut land, Progress::Arrived);
}

#[test]
fn it_comes_as_near_as_it_can_to_a_ledge_out_of_reach() {
    let mut land = walled(300, 130, |x, y| y >= 120 || (x >= 200 && (40..44).contains(&y)));
    let mut chaser = Chaser::new([10, 111], [240, 31]);
    let path = chaser.finish(&mut land, Progress::NoWay);
    assert_eq!([path[500].x, chaser.body.pixel[0]], [240; 2]);
}

#[test]
fn on_ice_it_arrives_able_to_stop_before_a_cliff() {
    let mut land = Terrain::new(300, 100).unwrap();
    land.fill(Rect::new(0, 50, 200, 50), Material::ICE, Replace::Air);
    for (start, reach) in [(20, 0), (20, 3), (170, 0), (191, 0), (198, 0)] {
        let mut chaser = Chaser::new([start, 41], [194, 41]);
        chaser.router.reach = reach;
        chaser.finish(&mut land, Progress::Arrived);
        assert!((0..400).all(|_| chaser.step(&mut land) == Progress::Arrived), "{start}, {reach}");
    }
    let mut chaser = Chaser::new([20, 41], [280, 41]);
    chaser.finish(&mut land, Progress::NoWay);
    (0..400).for_each(|_| _ = chaser.step(&mut land));
    assert!(chaser.body.on_ground() && chaser.body.pixel[0] > 190, "{:?}", chaser.body);
}

#[test]
fn it_jumps_from_the_last_pixel_of_a_ledge() {
    for gap in 17..=20 {
        let mut land =
            dirt_where(200, 100, |x, y| (x < 80 && y >= 60) || (x >= 80 + gap && y >= 50));
        for start in [20, 21, 70] {
            Chaser::new([start, 51], [150, 41]).finish(&mut land, Progress::Arrived);
        }
    }
}

#[test]
fn it_jumps_a_puddle_that_is_deadly_and_stops_at_a_lake_unless_its_costs_allow() {
    for deadly in [Fluid::LAVA, Fluid::ACID, Fluid::BURNING_OIL] {
        let mut land = walled(300, 100, |x, y| y >= if (100..108).contains(&x) { 53 } else { 50 });
        land.add(Rect::new(100, 50, 8, 3), deadly);
        let path = Chaser::new([20, 41], [240, 41]).finish(&mut land, Progress::Arrived);
        assert!(path.iter().all(|area| land.amount_in(area.grown(1), deadly) == 0));

        let mut land = pond(0, deadly);
        let mut chaser = Chaser::new([20, 41], [240, 41]);
        let path = chaser.finish(&mut land, Progress::NoWay);
        assert!(
            chaser.body.pixel[0] > 90 && path.iter().all(|&area| land.amount_in(area, deadly) == 0)
        );
    }
    let mut salamander = Chaser::new([20, 41], [240, 41]);
    salamander.follower.set_costs(Costs::default().with(Fluid::LAVA, 0.0));
    salamander.finish(&mut pond(0, Fluid::LAVA), Progress::Arrived);
}

#[cfg(feature = "flow")]
#[test]
fn it_runs_out_of_a_wide_fire_that_has_caught_it_and_goes_on_when_that_is_over() {
    for (start, goal) in [(185, 20), (185, 380), (213, 20), (213, 380)] {
        let mut land = walled(400, 120, |_, y| y >= 80);
        land.fill(Rect::new(150, 80, 100, 6), Material::WOOD, Replace::Everything);
        land.ignite(Rect::new(150, 76, 100, 8));
        let mut chaser = Chaser::new([start, 71], [goal, 71]);
        let mut burning_ticks = 0;
        assert!((0..1500).any(|_| {
            land.flow();
            let near = chaser.body.area().grown(1);
            burning_ticks += u32::from(
                land.amount_in(near, Fluid::FIRE) + land.amount_in(near, Material::EMBER) > 0,
            );
            chaser.step(&mut land) == Progress::Arrived
        }));
        // The nearer edge is 80 ticks away.
        assert!(burning_ticks < 110, "{burning_ticks} from {start} to {goal}");
    }
}

#[test]
fn it_takes_a_bridge_round_water_that_costs_enough_and_flies_round_fire() {
    let mut land = pond(0, Fluid::WATER);
    land.fill(Rect::new(80, 34, 140, 2), Material::ROCK, Replace::Air);
    for (cost, gets_wet) in [(0.0, true), (5.0, false)] {
        let mut chaser = Chaser::new([85, 41], [215, 41]);
        chaser.router.work_per_tick = 20_000;
        chaser.follower.set_costs(Costs::default().with(Fluid::WATER, cost));
        let path = chaser.finish(&mut land, Progress::Arrived);
        assert_eq!(path.iter().any(|&area| land.water_in(area) > 0), gets_wet);
    }
    land.add(Rect::new(140, 0, 10, 25), Fluid::FIRE);
    let mut bat = Chaser::new([20, 10], [280, 10]);
    bat.router.flies = true;
    let path = bat.finish(&mut land, Progress::Arrived);
    assert!(path.iter().all(|&area| land.amount_in(area, Fluid::FIRE) == 0));
}

#[test]
fn it_gets_out_of_what_is_deadly() {
    let mut land = pond(0, Fluid::LAVA);
    let mut chaser = Chaser::new([110, 48], [20, 41]);
    chaser.finish(&mut land, Progress::Arrived);
}

#[test]
fn it_uses_one_way_platforms() {
    let mut land = walled(200, 100, |_, y| y >= 90);
    land.fill(Rect::new(0, 75, 200, 3), Material::WOOD, Replace::Air);
    for [from, to] in [[[20, 81], [150, 66]], [[20, 66], [150, 81]]] {
        let mut chaser = Chaser::new(from, to);
        chaser.router.walker = Walker::default().with_one_way(Material::WOOD);
        chaser.finish(&mut land, Progress::Arrived);
    }
}

/// ```text
///   #########  #
/// B     ->  ## # G     The way to the goal starts back to the left, and goes over the roof.
/// ################
/// ```
fn dead_end() -> Terrain {
    walled(500, 100, |x, y| {
        y >= 80 || ((100..400).contains(&x) && (62..66).contains(&y)) || (x / 10 == 39 && y >= 62)
    })
}

#[test]
fn it_sets_off_at_once_and_comes_back_out_of_a_dead_end() {
    let mut chaser = Chaser::new([300, 71], [450, 71]);
    let path = chaser.finish(&mut dead_end(), Progress::Arrived);
    assert!(path[6].x > 300 && path.len() < 1900, "{:?}, {}", path[6], path.len());
}

#[test]
fn it_does_not_drop_into_a_pit_on_its_way_to_the_goal_while_it_searches() {
    let mut land = dead_end();
    land.carve(Rect::new(330, 80, 60, 20));
    let mut deep = walled(500, 160, |x, y| {
        y >= 150
            || if y < 100 {
                land.material_at([x, y]) != Material::AIR
            } else {
                !(330..390).contains(&x)
            }
    });
    Chaser::new([320, 71], [450, 71]).finish(&mut deep, Progress::Arrived);
}

#[test]
fn with_no_way_it_tries_again_only_for_a_change_where_it_searched() {
    let mut land = walled(900, 100, |x, y| y >= 80 || x / 10 == 10);
    let mut chaser = Chaser::new([20, 71], [300, 71]);
    chaser.finish(&mut land, Progress::NoWay);
    for tick in 0..200 {
        land.add(Rect::new(500 + tick, 0, 1, 1), Material::SAND);
        land.add(Rect::new(30, 0, u32::from(tick % 50 == 0), 1), Fluid::WATER);
        land.paint(Rect::new(tick, 80, 1, 1), [200, 0, 0, 255]);
        land.flow();
        assert!(chaser.step(&mut land) == Progress::NoWay && !chaser.follower.is_searching());
    }
    land.carve(Rect::new(100, 60, 10, 20));
    assert!((0..9).any(|_| chaser.step(&mut land) == Progress::Underway));
    chaser.finish(&mut land, Progress::Arrived);
}

#[test]
fn a_long_search_notices_a_door_that_opens() {
    let mut land = walled(3000, 100, |x, y| y >= 80 || x / 10 == 280);
    let mut chaser = Chaser::new([2750, 71], [2900, 71]);
    (0..900).for_each(|_| _ = chaser.step(&mut land));
    assert!(chaser.follower.is_searching());
    land.carve(Rect::new(2800, 60, 10, 20));
    assert!(chaser.finish(&mut land, Progress::Arrived).len() < 350);
}

/// Chases a quarry that wanders at two thirds of its speed. Returns `None` if at some time there was no route.
pub fn catches(
    land: &mut Terrain,
    router: Router,
    [from, to]: [[i32; 2]; 2],
    random: &mut Rand32,
) -> Option<bool> {
    let mut chaser = Chaser { router: router.with_reach(4), ..Chaser::new(from, to) };
    let mut quarry = Body::new(to, SIZE);
    let mut heading = 0.0;
    let can_reach = |land: &Terrain, chaser: &Chaser, quarry: &Body| {
        let route =
            chaser.router.with_budget(200_000).find(land, &Body::new(from, SIZE), quarry.pixel);
        route.is_some_and(|route| route.arrives())
    };
    can_reach(land, &chaser, &quarry).then_some(())?;
    for tick in 0..9000 {
        if tick % 90 == 0 {
            heading = [-0.33, 0.0, 0.33][random.rand_range(0..3) as usize];
        }
        if Walker::default().step(land, &mut quarry, heading).wall.is_some() {
            quarry.jump(1.5);
        }
        chaser.follower.set_goal(quarry.pixel);
        if chaser.step(land) == Progress::Arrived {
            return Some(true);
        }
    }
    can_reach(land, &chaser, &quarry).then_some(false)
}

#[test]
fn nine_chases_in_ten_catch_a_goal_that_moves() {
    let mut random = Rand32::new(5);
    let walker = Router::default();
    for router in [walker, walker.with_dig_cost(0.02), walker.with_flies(true)] {
        let outcomes = (0..30).filter_map(|seed| {
            let mut land =
                Terrain::generate(400, 240, [Style::Lakes, Style::Caves][seed % 2], seed as u64)
                    .unwrap();
            let places: Vec<_> =
                router.walker.standing_places(&land, land.bounds(), SIZE, 0).collect();
            let ends = [0; 2].map(|_| places[random.rand_range(0..places.len() as u32) as usize]);
            catches(&mut land, router, ends, &mut random)
        });
        let outcomes: Vec<_> = outcomes.collect();
        let caught = outcomes.iter().filter(|&&caught| caught).count();
        assert!(
            outcomes.len() >= 5 && caught * 10 >= outcomes.len() * 9,
            "{router:?}: {outcomes:?}"
        );
    }
}

#[test]
fn a_game_that_steers_by_itself_gets_the_whole_way() {
    let (land, chaser) = (dead_end(), Chaser::new([300, 71], [450, 71]));
    let Chaser { router, body, mut follower } = chaser;
    let ticks = (1..).find(|_| {
        follower.search(&router, &land, &body);
        !follower.is_searching()
    });
    assert!(ticks.unwrap() > 10);
    assert!(follower.points().eq(router.find(&land, &body, [450, 71]).unwrap().points()));
}

#[cfg(feature = "serde")]
#[test]
fn a_search_that_is_cloned_or_stored_at_any_tick_goes_on_alike() {
    let walker = Router::default().with_budget(9000).with_work_per_tick(120);
    for router in [walker, walker.with_dig_cost(0.5), walker.with_flies(true)] {
        let mut land = pond(3, Fluid::WATER);
        land.fill(Rect::new(215, 0, 9, 50), Material::DIRT, Replace::Air);
        let mut plain = (land, Chaser { router, ..Chaser::new([70, 41], [240, 41]) });
        let mut stored = plain.clone();
        let mut searching_ticks = 0;
        for tick in 0..700 {
            let follower = &stored.1.follower;
            stored.1.follower = match tick % 9 {
                0 => serde_json::from_str(&serde_json::to_string(follower).unwrap()).unwrap(),
                1..4 => follower.clone(),
                _ => postcard::from_bytes(&postcard::to_allocvec(follower).unwrap()).unwrap(),
            };
            let mut mispredicted = stored.clone();
            mispredicted.1.step(&mut mispredicted.0);
            for (land, chaser) in [&mut plain, &mut stored] {
                if tick % 100 == 50 {
                    land.add(Shape::circle([90 + tick / 4, 20], 3), Material::SAND);
                    chaser.follower.set_goal([230 + tick % 200 / 3, 41]);
                }
                land.flow();
                chaser.step(land);
            }
            searching_ticks += u32::from(plain.1.follower.is_searching());
            assert!(plain.1 == stored.1, "tick {tick}");
        }
        assert!(searching_ticks > 20, "{searching_ticks}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_damaged_follower_is_refused_or_harmless() {
    let mut land = dead_end();
    let mut chaser = Chaser::new([380, 71], [450, 71]);
    (0..4).for_each(|_| _ = chaser.step(&mut land));
    let bytes = postcard::to_allocvec(&chaser.follower).unwrap();
    let mut random = Rand32::new(6);
    let opened = (0..3000).filter(|_| {
        let mut damaged = bytes.clone();
        damaged[random.rand_range(0..bytes.len() as u32) as usize] = random.rand_u32() as u8;
        let Ok(follower) = postcard::from_bytes(&damaged) else { return false };
        let mut chaser = Chaser { follower, ..chaser.clone() };
        (0..9).for_each(|_| _ = chaser.step(&mut land));
        true
    });
    assert!((100..2900).contains(&opened.count()));
}

/// The way up begins at the gallery's end, and all the ground under its floor is nearer than that.
#[test]
fn a_digger_climbs_from_a_gallery_to_a_room_above() {
    let rooms = [Rect::new(150, 180, 220, 22), Rect::new(190, 90, 40, 20)];
    let land = dirt_where(500, 400, |x, y| !rooms.iter().any(|room| room.contains([x, y])));
    let router = Router::default().with_dig_cost(0.05).with_reach(3).with_budget(300_000);
    let body = Body::new([205, 202 - SIZE[1] as i32], SIZE);
    assert!(
        router.find(&land, &body, [205, 110 - SIZE[1] as i32]).is_some_and(|route| route.arrives())
    );
}
