use std::time::{Duration, Instant};

use bevy::app::Plugins;
use bevy::ecs::component::Mutable;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_wormcast::prelude::*;
use wormcast::Material;

pub const TICK: Duration = Duration::from_micros(16_667);

/// An app with no renderer, in which each update is one tick.
pub fn server<M>(plugins: impl Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, WormcastPlugin)).add_plugins(plugins);
    app.insert_resource(Time::<Fixed>::from_duration(TICK));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
    app.finish();
    app
}

/// Makes the app's ticks and its frames come so many times a second.
pub fn set_rates(app: &mut App, ticks: f64, frames: f64) {
    app.insert_resource(Time::<Fixed>::from_hz(ticks));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / frames)));
}

pub fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    app.world_mut().spawn(bundle).id()
}

pub fn get<T: Component<Mutability = Mutable>>(app: &mut App, entity: Entity) -> Mut<'_, T> {
    app.world_mut().get_mut::<T>(entity).unwrap()
}

pub fn run(app: &mut App, frames: u32) {
    for _ in 0..frames {
        app.update();
    }
}

/// For what other threads do.
pub fn wait_for<T>(app: &mut App, mut found: impl FnMut(&mut World) -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        app.update();
        if let Some(found) = found(app.world_mut()) {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "it never came");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub fn with_terrains<T: 'static>(
    app: &mut App,
    mut act: impl FnMut(&mut Terrains) -> T + Send + Sync + 'static,
) -> T {
    app.world_mut().run_system_once(move |mut terrains: Terrains| act(&mut terrains)).unwrap()
}

/// 900×600, with dirt from `level` down.
pub fn ground(level: impl Fn(i32) -> i32) -> Terrain2d {
    let material = |x, y| if y >= level(x) { Material::DIRT } else { Material::AIR };
    Terrain2d(Terrain::from_fn(900, 600, material).unwrap())
}

pub fn place(app: &App, entity: Entity) -> Vec2 {
    app.world().get::<Transform>(entity).unwrap().translation.xy()
}

pub fn terrain(app: &mut App, entity: Entity) -> Mut<'_, Terrain2d> {
    app.world_mut().get_mut::<Terrain2d>(entity).unwrap()
}

pub fn take<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}
