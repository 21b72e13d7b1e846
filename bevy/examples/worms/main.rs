//! A match against a bot. A and D walk, and Space jumps. The left button throws a grenade, and holding
//! the right one swings on a rope. F5 saves, and F9 loads.

mod rules;
mod screen;

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use {bevy_wormcast::prelude::*, screen::Glinting};

fn main() {
    App::new()
        .set_error_handler(bevy::ecs::error::error)
        .add_plugins((DefaultPlugins, WormcastPlugin, TerrainMaterialPlugin::<Glinting>::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (rules::set_up, screen::set_up).chain())
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .add_systems(FixedUpdate, rules::tick())
        .add_systems(Update, (give_orders, screen::draw))
        .add_systems(Update, save.run_if(input_just_pressed(KeyCode::F5)))
        .add_systems(Update, load.run_if(input_just_pressed(KeyCode::F9)))
        .run();
}

fn save(world: &mut World) -> Result {
    Ok(std::fs::write("worms.save", world.run_system_cached(rules::save)??)?)
}

fn load(world: &mut World) -> Result {
    world.run_system_cached_with(rules::load, std::fs::read("worms.save")?)?
}

fn give_orders(
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (window, turn): (Single<&Window>, Res<rules::Turn>),
    worms: Query<(&rules::Worm, &Walker2d)>,
    mut orders: ResMut<rules::Orders>,
) {
    let pointer =
        (window.cursor_position().unwrap_or_default() - window.size() / 2.0) * vec2(1.0, -1.0);
    for (_, walker) in worms.iter().filter(|own| own.0.number == turn.worm) {
        orders.aim = ((pointer - walker.position()) * 2.5).clamp_length_max(500.0);
    }
    orders.walk = i8::from(keys.pressed(KeyCode::KeyD)) - i8::from(keys.pressed(KeyCode::KeyA));
    orders.jumps = keys.pressed(KeyCode::Space);
    orders.throws = mouse.pressed(MouseButton::Left);
    orders.ropes = mouse.pressed(MouseButton::Right);
}
