//! Walkers, shells, sand and water, stepped in `FixedUpdate`.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use wormcast::{Body, Flight, Impact, Shell, Step, Walker};

use crate::WormcastSystems;
use crate::placement::Placement;
use crate::terrain::Terrain2d;

/// Walks its entity over a terrain, as a box that is centred on its `Transform`.
///
/// It starts where the entity is, and glides between ticks. Set the translation to move it elsewhere.
#[derive(Component, Clone, Debug)]
#[require(Transform, Glide)]
#[non_exhaustive]
pub struct Walker2d {
    /// The terrain that it walks on. It waits while that loads.
    pub terrain: Entity,
    /// How fast it tries to walk, in world units a second. To the right is positive.
    pub walk: f32,
    /// The library's settings, in pixels and ticks.
    pub walker: Walker,
    /// The library's state, in pixels and ticks.
    pub body: Body,
    /// What happened in the last tick.
    pub step: Step,
    push: Vec2,
}

impl Walker2d {
    /// One of this many pixels, with the default settings.
    pub fn new(terrain: Entity, size: [u32; 2]) -> Self {
        let body = Body::new([0, 0], size);
        Self { terrain, walk: 0.0, walker: default(), body, step: default(), push: Vec2::ZERO }
    }

    /// This, with other settings.
    #[must_use]
    pub fn with_walker(self, walker: Walker) -> Self {
        Self { walker, ..self }
    }

    /// Adds to its velocity, in world units a second.
    pub fn push(&mut self, velocity: Vec2) {
        self.push += velocity;
    }

    /// Pushes it up, if it stands on the ground and is not about to leave it. Says whether it did.
    pub fn jump(&mut self, speed: f32) -> bool {
        let jumps = self.body.on_ground() && self.push.y <= 0.0;
        if jumps {
            self.push(Vec2::Y * speed);
        }
        jumps
    }
}

/// Flies its entity over a terrain, as [`Walker2d`] walks one, and sends [`ShellHit`].
#[derive(Component, Clone, Debug)]
#[require(Transform, Glide)]
#[non_exhaustive]
pub struct Shell2d {
    /// The terrain that it hits. It waits while that loads.
    pub terrain: Entity,
    /// The library's settings, in pixels and ticks.
    pub flight: Flight,
    /// The library's state, in pixels and ticks.
    pub shell: Shell,
    push: Vec2,
}

impl Shell2d {
    /// A point with the default settings, thrown at this many world units a second.
    pub fn new(terrain: Entity, velocity: Vec2) -> Self {
        Self { terrain, flight: default(), shell: Shell::new([0, 0], [0.0; 2]), push: velocity }
    }

    /// This, with other settings.
    #[must_use]
    pub fn with_flight(self, flight: Flight) -> Self {
        Self { flight, ..self }
    }

    /// This, as a disc with a radius of this many pixels.
    #[must_use]
    pub fn with_radius(self, radius: u32) -> Self {
        Self { shell: self.shell.with_radius(radius), ..self }
    }

    /// Adds to its velocity, in world units a second.
    pub fn push(&mut self, velocity: Vec2) {
        self.push += velocity;
    }
}

/// A shell has met its terrain.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShellHit {
    /// The shell's entity.
    pub shell: Entity,
    /// The middle of the pixel that it met, in the world.
    pub point: Vec2,
    /// The unit vector out of the ground there, in the world.
    pub normal: Vec2,
    /// The library's report, in pixels and ticks.
    pub impact: Impact,
}

/// Lets the sand and water of its entity's terrain move. Sand rests on that terrain's walkers.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Flowing;

/// Where a mover was after each of the last two ticks, as points of its terrain.
#[derive(Component, Default)]
struct Glide {
    ends: [Vec2; 2],
    /// The translation that it was last given. Any other is the game's doing.
    shown: Option<Vec2>,
}

trait Mover: Component<Mutability = Mutable> {
    fn terrain(&self) -> Entity;
    fn move_to(&mut self, middle: Vec2);
}

impl Mover for Walker2d {
    fn terrain(&self) -> Entity {
        self.terrain
    }

    fn move_to(&mut self, middle: Vec2) {
        self.body.set_position(middle - half_size(&self.body));
    }
}

impl Mover for Shell2d {
    fn terrain(&self) -> Entity {
        self.terrain
    }

    fn move_to(&mut self, middle: Vec2) {
        self.shell.set_position(middle);
    }
}

fn half_size(body: &Body) -> Vec2 {
    UVec2::new(body.area().width, body.area().height).as_vec2() / 2.0
}

pub fn set_up(app: &mut App) {
    let step = (follow::<Walker2d>, follow::<Shell2d>, flow, walk, fly).chain();
    let glide = (glide::<Walker2d>, glide::<Shell2d>).chain();
    app.add_message::<ShellHit>()
        .add_systems(FixedUpdate, step.in_set(WormcastSystems::Step))
        .add_systems(RunFixedMainLoop, glide.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
}

type Placed<'w, 's> = Query<'w, 's, (&'static Terrain2d, &'static GlobalTransform)>;

fn space_of(parent: Option<&ChildOf>, spaces: &Query<&GlobalTransform>) -> GlobalTransform {
    parent.and_then(|parent| spaces.get(parent.parent()).ok()).copied().unwrap_or_default()
}

/// Takes a mover to wherever the game has put its entity.
fn follow<M: Mover>(
    mut movers: Query<(&mut M, &mut Glide, &Transform, Option<&ChildOf>)>,
    terrains: Placed,
    spaces: Query<&GlobalTransform>,
) {
    for (mut mover, mut glide, transform, parent) in &mut movers {
        let Ok((terrain, place)) = terrains.get(mover.terrain()) else { continue };
        let shown = Some(transform.translation.xy());
        if glide.shown != shown {
            let point = space_of(parent, &spaces).transform_point(transform.translation);
            let middle = terrain.placement(place).to_pixels(point.xy());
            mover.move_to(middle);
            *glide = Glide { ends: [middle; 2], shown };
        }
    }
}

fn glide<M: Mover>(
    mut movers: Query<(&M, &mut Glide, &mut Transform, Option<&ChildOf>)>,
    terrains: Placed,
    spaces: Query<&GlobalTransform>,
    time: Res<Time<Fixed>>,
) {
    for (mover, mut glide, mut transform, parent) in &mut movers {
        let Ok((terrain, place)) = terrains.get(mover.terrain()) else { continue };
        if glide.shown == Some(transform.translation.xy()) {
            let middle = glide.ends[0].lerp(glide.ends[1], time.overstep_fraction());
            let point = terrain.placement(place).to_world(middle).extend(0.0);
            let shown = space_of(parent, &spaces).affine().inverse().transform_point3(point).xy();
            glide.shown = Some(shown);
            transform.set_if_neq(transform.with_translation(shown.extend(transform.translation.z)));
        }
    }
}

fn per_tick(velocity: Vec2, placement: &Placement, time: &Time) -> Vec2 {
    placement.to_world.inverse().transform_vector2(velocity * time.delta_secs())
}

fn walk(mut walkers: Query<(&mut Walker2d, &mut Glide)>, terrains: Placed, time: Res<Time>) {
    for (walker, mut glide) in &mut walkers {
        let Walker2d { terrain, walk, walker, body, step, push } = walker.into_inner();
        let Ok((terrain, place)) = terrains.get(*terrain) else { continue };
        let placement = terrain.placement(place);
        if *push != Vec2::ZERO {
            body.push(per_tick(std::mem::take(push), &placement, &time));
        }
        *step = walker.step(terrain, body, per_tick(Vec2::X * *walk, &placement, &time).x);
        glide.ends = [glide.ends[1], Vec2::from(body.position()) + half_size(body)];
    }
}

fn fly(
    mut shells: Query<(Entity, &mut Shell2d, &mut Glide)>,
    terrains: Placed,
    time: Res<Time>,
    mut hits: MessageWriter<ShellHit>,
) {
    for (entity, shell, mut glide) in &mut shells {
        let Shell2d { terrain, flight, shell, push } = shell.into_inner();
        let Ok((terrain, place)) = terrains.get(*terrain) else { continue };
        let placement = terrain.placement(place);
        if *push != Vec2::ZERO {
            shell.push(per_tick(std::mem::take(push), &placement, &time));
        }
        if let Some(impact) = flight.step(terrain, shell) {
            let point = placement.middle_of(impact.pixel);
            let normal = placement.normal_to_world(impact.normal);
            hits.write(ShellHit { shell: entity, point, normal, impact });
        }
        glide.ends = [glide.ends[1], shell.position().into()];
    }
}

fn flow(mut terrains: Query<(Entity, &mut Terrain2d), With<Flowing>>, walkers: Query<&Walker2d>) {
    for (entity, mut terrain) in &mut terrains {
        let own = walkers.iter().filter(|walker| walker.terrain == entity);
        let boxes: Vec<_> = own.map(|walker| walker.body.area()).collect();
        if !terrain.bypass_change_detection().flow_among(&boxes).at_rest() {
            terrain.set_changed();
        }
    }
}
