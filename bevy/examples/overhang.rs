//! Bring down the overhang, and shoot it apart.
//!
//! A and D walk, and Space jumps. The left button shoots, and the right one throws a grenade.

use avian2d::prelude::*;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_wormcast::prelude::*;

/// World units to a pixel of the map.
const SCALE: f32 = 2.0;
const WALKING_SPEED: f32 = 130.0;
const JUMPING_SPEED: f32 = 380.0;
const THROWING_SPEED: f32 = 640.0;
const BLAST_REACH: f32 = 130.0;

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Grenade;

/// Despawns its entity when it runs out. A grenade then goes off.
#[derive(Component)]
struct Fuse(Timer);

/// The point of the world under the pointer.
#[derive(Resource, Default)]
struct Aim(Vec2);

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            PhysicsPlugins::default().with_length_unit(50.0),
            WormcastPlugin,
        ))
        .insert_resource(Gravity(Vec2::NEG_Y * 700.0))
        .insert_resource(ClearColor(Color::srgb_u8(140, 196, 232)))
        .init_resource::<Aim>()
        .add_systems(Startup, set_up)
        .add_systems(
            Update,
            (
                aim,
                steer,
                shoot.run_if(input_just_pressed(MouseButton::Left)),
                throw.run_if(input_just_pressed(MouseButton::Right)),
                burn_fuses,
            )
                .chain(),
        )
        .run();
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(Camera2d);
    let scale = Transform::from_scale(Vec3::splat(SCALE));
    let breakable = Breakable::default();
    let map = commands.spawn((MapRoot(assets.load("overhang.png")), scale, breakable)).id();
    commands.spawn((
        Player,
        Walker2d::new(map, [7, 13]),
        Sprite::from_color(Color::srgb_u8(232, 72, 112), Vec2::new(7.0, 13.0) * SCALE),
        Transform::from_xyz(-480.0, 0.0, 1.0),
    ));
}

fn aim(mut aim: ResMut<Aim>, window: Single<&Window>, view: Single<(&Camera, &GlobalTransform)>) {
    let Some(cursor) = window.cursor_position() else { return };
    aim.0 = view.0.viewport_to_world_2d(view.1, cursor).unwrap_or(aim.0);
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut player: Single<&mut Walker2d, With<Player>>) {
    let held = |key| f32::from(keys.pressed(key));
    player.walk = (held(KeyCode::KeyD) - held(KeyCode::KeyA)) * WALKING_SPEED;
    if keys.just_pressed(KeyCode::Space) {
        player.jump(JUMPING_SPEED);
    }
}

fn shoot(
    mut commands: Commands,
    mut terrains: Terrains,
    aim: Res<Aim>,
    player: Single<&Transform, With<Player>>,
) {
    let from = player.translation.xy();
    let far = from + (aim.0 - from).normalize_or_zero() * 1500.0;
    let hit = terrains.cast_ray(from, far, Layer::Shots);
    if let Some(hit) = hit {
        terrains.stamp(&Stamp::crater(14), hit.point);
    }
    let path = hit.map_or(far, |hit| hit.point) - from;
    commands.spawn((
        Sprite::from_color(Color::srgb_u8(255, 244, 180), Vec2::new(path.length(), SCALE)),
        Transform::from_translation((from + path / 2.0).extend(0.5))
            .with_rotation(Quat::from_rotation_z(path.to_angle())),
        Fuse(Timer::from_seconds(0.06, TimerMode::Once)),
    ));
}

fn throw(
    mut commands: Commands,
    aim: Res<Aim>,
    player: Single<(&Transform, &Walker2d), With<Player>>,
) {
    let (&transform, walker) = *player;
    let velocity = (aim.0 - transform.translation.xy()).normalize_or_zero() * THROWING_SPEED;
    commands.spawn((
        Grenade,
        Shell2d::new(walker.terrain, velocity).with_radius(2),
        Sprite::from_color(Color::srgb_u8(36, 60, 40), Vec2::splat(5.0 * SCALE)),
        transform,
        Fuse(Timer::from_seconds(1.6, TimerMode::Once)),
    ));
}

fn burn_fuses(
    mut commands: Commands,
    mut terrains: Terrains,
    mut fuses: Query<(Entity, &mut Fuse, &Transform, Has<Grenade>)>,
    mut walkers: Query<(&mut Walker2d, &Transform)>,
    time: Res<Time>,
) {
    for (entity, mut fuse, transform, is_grenade) in &mut fuses {
        if !fuse.0.tick(time.delta()).is_finished() {
            continue;
        }
        commands.entity(entity).despawn();
        if is_grenade {
            let at = transform.translation.xy();
            terrains.stamp(&Stamp::crater(30), at);
            for (mut walker, transform) in &mut walkers {
                let away = transform.translation.xy() - at;
                walker
                    .push(away.normalize_or_zero() * (BLAST_REACH - away.length()).max(0.0) * 6.0);
            }
        }
    }
}
