//! The example's match, played by ticks.

use std::hash::{DefaultHasher, Hash, Hasher};

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, RollbackFrameCount};
use bevy_wormcast::prelude::*;
use wormcast::FallEvent;

use crate::rules::{self, Grenade, Orders, Turn, Worm};
use crate::support::*;

pub const TICKS: u64 = 2000;

/// The first worm jumps, and then throws at the neck of the overhang. The third swings on its rope,
/// and then drops a grenade on its own head.
pub fn script(
    turn: Res<Turn>,
    worms: Query<(&Worm, &Walker2d)>,
    terrains: TerrainQuery,
    mut orders: ResMut<Orders>,
) {
    *orders = Orders::default();
    let Some((_, me)) = worms.iter().find(|own| own.0.number == turn.worm) else { return };
    match (turn.worm, turn.ticks) {
        (0, 100..130) => (orders.jumps, orders.walk) = (true, 1),
        (0, 200) => {
            (orders.aim, orders.throws) =
                (rules::best_aim(&terrains, me, Vec2::new(-40.0, -100.0)), true)
        }
        (2, 20..200) => (orders.aim, orders.ropes, orders.walk) = (Vec2::new(300.0, 40.0), true, 1),
        (2, 260) => (orders.aim, orders.throws) = (Vec2::new(0.0, 60.0), true),
        _ => {}
    }
}

/// A checksum for each tick, and what has been seen to happen.
#[derive(Resource, Default)]
pub struct Record {
    pub checksums: Vec<(u64, u64)>,
    has_fallen: bool,
    has_swung: bool,
    has_hit_a_worm: bool,
}

fn record(
    map: Single<(&Terrain2d, &Breakable, &TerrainClock)>,
    worms: Query<(&Worm, &Walker2d, &Rope2d)>,
    (mut fallen, mut hits): (MessageReader<GroundFell>, MessageReader<ShellHit>),
    mut record: ResMut<Record>,
) {
    let mut worms: Vec<_> = worms.iter().collect();
    worms.sort_by_key(|own| own.0.number);
    let mut hasher = DefaultHasher::new();
    (map.0.checksum(), map.1.breaker.checksum()).hash(&mut hasher);
    for (worm, walker, rope) in worms {
        [worm.health, walker.position().x, walker.position().y].map(f32::to_bits).hash(&mut hasher);
        record.has_swung |= rope.holds();
    }
    record.has_fallen |= fallen.read().any(|fell| matches!(fell.event, FallEvent::Spawn { .. }));
    record.has_hit_a_worm |= hits.read().any(|hit| hit.target.is_some());
    record.checksums.push((map.2.ticks, hasher.finish()));
}

pub fn add_match(app: &mut App, schedule: impl bevy::ecs::schedule::ScheduleLabel) {
    app.init_resource::<Record>().add_systems(Startup, rules::set_up);
    app.add_systems(schedule, (script, rules::tick(), record).chain());
}

fn started(frames: f64) -> App {
    let mut app = server(());
    set_rates(&mut app, 60.0, frames);
    add_match(&mut app, FixedUpdate);
    app
}

/// Returns the last checksum of each tick up to `tick`.
pub fn play_to(app: &mut App, tick: u64) -> Vec<(u64, u64)> {
    while app.world().resource::<Record>().checksums.last().is_none_or(|last| last.0 < tick) {
        app.update();
    }
    let all: std::collections::BTreeMap<_, _> =
        app.world().resource::<Record>().checksums.iter().copied().collect();
    all.into_iter().filter(|own| own.0 <= tick).collect()
}

pub static CHECKSUMS: std::sync::LazyLock<Vec<(u64, u64)>> =
    std::sync::LazyLock::new(|| play_to(&mut started(60.0), TICKS));

fn worm(app: &mut App, number: u32) -> (Worm, Walker2d) {
    let mut all = app.world_mut().query::<(&Worm, &Walker2d)>();
    let (worm, walker) = all.iter(app.world()).find(|own| own.0.number == number).unwrap();
    (*worm, walker.clone())
}

#[test]
fn the_match_shows_all_that_it_should() {
    let mut app = started(60.0);
    play_to(&mut app, 300);
    let high = worm(&mut app, 1).1.position().y;
    play_to(&mut app, 500);
    let (rider, walker) = worm(&mut app, 1);
    assert!(
        rider.health == 100.0 && walker.position().y < high - 30.0,
        "{high} to {}",
        walker.position()
    );
    play_to(&mut app, TICKS);
    assert!(worm(&mut app, 0).0.health < 100.0, "the bot has missed");
    let Record { has_fallen, has_swung, has_hit_a_worm, .. } = *app.world().resource();
    assert_eq!([has_fallen, has_swung, has_hit_a_worm], [true; 3]);
}

#[test]
fn the_match_is_the_same_at_any_frame_rate() {
    for frames in [30.0, 144.0] {
        assert!(play_to(&mut started(frames), TICKS) == *CHECKSUMS, "at {frames} frames a second");
    }
}

#[test]
fn the_match_goes_on_alike_in_another_app_after_a_save_in_mid_jump_or_mid_fall() {
    let mut app = started(60.0);
    for tick in [110, 370] {
        play_to(&mut app, tick);
        assert_eq!(worm(&mut app, 0).1.body.on_ground(), tick > 110);
        let saved = app.world_mut().run_system_once(rules::save).unwrap().unwrap();
        let mut other = started(60.0);
        spawn(&mut other, ());
        other.update();
        other
            .world_mut()
            .run_system_once_with::<_, _, Result, _>(rules::load, saved)
            .unwrap()
            .unwrap();
        assert!(play_to(&mut other, TICKS) == CHECKSUMS[tick as usize..], "from tick {tick}");
    }
}

#[test]
fn the_match_passes_the_sync_test_of_ggrs() {
    type Config = GgrsConfig<u8>;
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        GgrsPlugin::<Config>::default(),
        WormcastGgrsPlugin,
    ))
    .rollback_resource_with_copy::<Turn>()
    .rollback_component_with_copy::<Worm>()
    .rollback_component_with_copy::<Grenade>()
    .add_systems(ReadInputs, |mut commands: Commands| {
        commands.insert_resource(LocalInputs::<Config>([(0, 0)].into()))
    })
    .add_observer(|mismatch: On<SyncTestMismatch>| -> () { panic!("{:?}", mismatch.event()) });
    add_match(&mut app, GgrsSchedule);
    set_rates(&mut app, 60.0, 60.0);
    let session =
        SessionBuilder::<Config>::new().with_num_players(1).unwrap().with_check_distance(7);
    let session = session.add_player(PlayerType::Local, 0).unwrap().start_synctest_session();
    app.insert_resource(Session::SyncTest(session.unwrap())).finish();
    assert!(play_to(&mut app, TICKS) == *CHECKSUMS);
    assert!(app.world().resource::<RollbackFrameCount>().0 >= TICKS as i32);
    assert!(
        app.world().resource::<Record>().checksums.len() > 7 * TICKS as usize,
        "it has not rolled back"
    );
}
