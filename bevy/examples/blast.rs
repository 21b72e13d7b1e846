//! A click blasts a hole in a picture.

use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_wormcast::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, WormcastPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Update, blast.run_if(input_just_pressed(MouseButton::Left)))
        .run();
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(Camera2d);
    commands.spawn((MapRoot(assets.load("island.png")), Transform::from_scale(Vec3::splat(2.0))));
}

fn blast(
    mut terrains: Terrains,
    window: Single<&Window>,
    view: Single<(&Camera, &GlobalTransform)>,
) {
    let Some(cursor) = window.cursor_position() else { return };
    let Ok(point) = view.0.viewport_to_world_2d(view.1, cursor) else { return };
    terrains.stamp(&Stamp::crater(24), point);
}
