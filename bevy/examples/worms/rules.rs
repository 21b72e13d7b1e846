//! The rules of the match. They know nothing of frames or keys.

use bevy::ecs::{schedule::ScheduleConfigs, system::ScheduleSystem};
use bevy::prelude::*;
use bevy_wormcast::prelude::*;
use bevy_wormcast::wormcast::{Buttons, Material, Rect as Pixels, Replace, Style};
use serde::{Deserialize, Serialize};

pub const FUSE: u32 = 150;
const TURN_TICKS: u32 = 900;

/// What the player whose turn it is does in one tick. `aim` is the velocity of a throw.
#[derive(Resource, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    pub walk: i8,
    pub aim: Vec2,
    pub jumps: bool,
    pub ropes: bool,
    pub throws: bool,
}

#[derive(Resource, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Turn {
    pub worm: u32,
    pub ticks: u32,
}

/// Those with odd numbers are the bot's team.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
#[require(Target2d, Controller2d, Rope2d)]
pub struct Worm {
    pub number: u32,
    pub health: f32,
}

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Grenade(pub u32);

pub fn tick() -> ScheduleConfigs<ScheduleSystem> {
    let before = (think, obey).chain().before(WormcastSystems::Step);
    (before, (explode, take_turns).chain().after(WormcastSystems::Step)).into_configs()
}

pub fn set_up(mut commands: Commands) -> Result {
    let mut land = Terrain::generate(1280, 720, Style::Islands, 7)?;
    land.fill(Pixels::new(600, 190, 16, 400), Material::WOOD, Replace::Air);
    land.fill(Pixels::new(616, 190, 130, 12), Material::WOOD, Replace::Air);
    let sea = Sea2d { level: -310.0, rise: 1.0 };
    let land = (Terrain2d(land), Breakable::default(), Forces2d::default(), sea);
    let map = commands.spawn(land).id();
    for (number, x) in (0..).zip([-230.0, 60.0, -400.0, 340.0]) {
        let walker = Walker2d::new(map, [8, 14]).at(vec2(x, 270.0));
        commands.spawn((Worm { number, health: 100.0 }, walker));
    }
    commands.init_resource::<Orders>();
    commands.init_resource::<Turn>();
    Ok(())
}

pub fn grenade(thrower: &Walker2d, aim: Vec2) -> Shell2d {
    let start = thrower.position() + aim.normalize_or_zero() * 12.0;
    Shell2d::new(thrower.terrain, aim).with_radius(2).at(start)
}

/// Returns the throw whose grenade goes off nearest to `goal`.
pub fn best_aim(terrains: &TerrainQuery, thrower: &Walker2d, goal: Vec2) -> Vec2 {
    let miss = |&aim: &Vec2| {
        let path = terrains.path(&grenade(thrower, aim), FUSE as f32 / 60.0);
        path.last().map_or(u32::MAX, |end| end.distance(goal) as u32)
    };
    let aims = (-12..=12).flat_map(|x| (0..12).map(move |y| IVec2::new(x, y).as_vec2() * 40.0));
    aims.min_by_key(miss).unwrap_or_default()
}

fn think(
    turn: Res<Turn>,
    worms: Query<(&Worm, &Walker2d)>,
    terrains: TerrainQuery,
    mut orders: ResMut<Orders>,
) {
    let bot = worms.iter().find(|own| own.0.number == turn.worm && turn.worm % 2 == 1);
    let Some((_, me)) = bot else { return };
    *orders = Orders::default();
    let enemy = worms.iter().filter(|own| own.0.number % 2 == 0).min_by_key(|own| own.0.number);
    if let Some((_, enemy)) = enemy.filter(|_| turn.ticks == 60) {
        (orders.aim, orders.throws) = (best_aim(&terrains, me, enemy.position()), true);
    }
}

fn obey(
    mut worms: Query<(&Worm, &Walker2d, &mut Controller2d, &mut Rope2d)>,
    (mut turn, orders): (ResMut<Turn>, Res<Orders>),
    mut commands: Commands,
) {
    for (worm, walker, mut controller, mut rope) in &mut worms {
        let Orders { walk, aim, jumps, ropes, throws } =
            if worm.number == turn.worm { *orders } else { default() };
        controller.buttons = Buttons { left: walk < 0, right: walk > 0, jump: jumps, ..default() };
        (rope.swing, rope.reel) = (f32::from(walk) * 200.0, 40.0);
        if !ropes {
            rope.release();
        } else if !rope.holds() {
            rope.throw(walker.position() + aim.normalize_or_zero() * 400.0);
        }
        if throws && turn.ticks < TURN_TICKS {
            commands.spawn((Grenade(FUSE), grenade(walker, aim)));
            turn.ticks = TURN_TICKS;
        }
    }
}

fn explode(
    mut grenades: Query<(Entity, &mut Grenade, &Shell2d)>,
    mut worms: Query<(&mut Worm, &mut Walker2d)>,
    mut terrains: Terrains,
    mut commands: Commands,
) {
    for (entity, mut grenade, shell) in &mut grenades {
        grenade.0 -= 1;
        if grenade.0 == 0 {
            commands.entity(entity).despawn();
            terrains.blast(&Stamp::crater(30), shell.position());
            for (mut worm, mut walker) in &mut worms {
                let away = walker.position() - shell.position();
                let damage = (55.0 - away.length()).max(0.0);
                worm.health -= damage;
                walker.push((away.normalize_or_zero() + Vec2::Y) * damage * 3.0);
            }
        }
    }
}

fn take_turns(
    worms: Query<(Entity, &Worm, &Walker2d)>,
    mut map: Single<(&mut Forces2d, &Sea2d, &TerrainClock)>,
    mut turn: ResMut<Turn>,
    mut commands: Commands,
) {
    for (entity, worm, walker) in &worms {
        if worm.health <= 0.0 || walker.position().y < map.1.level {
            commands.entity(entity).despawn();
        }
    }
    turn.ticks += 1;
    if turn.ticks > TURN_TICKS + 2 * FUSE || worms.iter().all(|own| own.1.number != turn.worm) {
        *turn = Turn { worm: (turn.worm + 1) % 4, ticks: 0 };
        map.0.wind.x = (map.2.ticks * 37 % 121) as f32 - 60.0;
    }
}

type Land = (Terrain2d, TerrainClock, Breakable, Forces2d, Sea2d);
type Saved = (Land, Turn, Vec<(Worm, Walker2d, Controller2d, Rope2d)>, Vec<(Grenade, Shell2d)>);

pub fn save(
    land: Single<(&Terrain2d, &TerrainClock, &Breakable, &Forces2d, &Sea2d)>,
    worms: Query<(&Worm, &Walker2d, &Controller2d, &Rope2d)>,
    (grenades, turn): (Query<(&Grenade, &Shell2d)>, Res<Turn>),
) -> postcard::Result<Vec<u8>> {
    postcard::to_allocvec(&(*land, *turn, Vec::from_iter(worms), Vec::from_iter(grenades)))
}

pub fn load(
    In(bytes): In<Vec<u8>>,
    map: Single<Entity, With<Terrain2d>>,
    (worms, grenades): (Query<Entity, With<Worm>>, Query<Entity, With<Grenade>>),
    mut commands: Commands,
) -> Result {
    let (land, turn, mut saved_worms, mut saved_grenades): Saved = postcard::from_bytes(&bytes)?;
    worms.iter().chain(grenades).for_each(|entity| commands.entity(entity).despawn());
    saved_worms.iter_mut().for_each(|worm| worm.1.terrain = *map);
    saved_grenades.iter_mut().for_each(|grenade| grenade.1.terrain = *map);
    commands.entity(*map).insert(land);
    commands.insert_resource(turn);
    commands.spawn_batch(saved_worms);
    commands.spawn_batch(saved_grenades);
    Ok(())
}
