//! Other people's levels.

use rapier2d::prelude::*;
use wormcast_rapier::{Settings, TerrainColliders};

use crate::scene::Scene;
use crate::trial::{FRAMES, trials};

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn of_ten_thousand_bodies_none_ends_in_the_ground_or_snags_on_a_seam() {
    let mut faults = Vec::new();
    let mut seam_contacts = 0;
    for trial in trials() {
        let mut scene = Scene::new(trial.land.clone(), false);
        let groups = |own, others| InteractionGroups::new(own, others, InteractionTestMode::And);
        let settings = Settings::default().with_y_up(false);
        scene.ground =
            TerrainColliders::new(settings.with_groups(groups(Group::GROUP_1, Group::ALL)));
        let mut bodies = Vec::new();
        for throw in &trial.throws {
            let size = throw.radius / 32.0;
            let shape = match throw.is_ball {
                true => ColliderBuilder::ball(size),
                false => ColliderBuilder::cuboid(size, size),
            };
            let body =
                scene.add(shape.collision_groups(groups(Group::GROUP_2, Group::GROUP_1)), throw.at);
            scene.world.bodies[body].set_linvel(Vector::from(throw.velocity) / 32.0, true);
            bodies.push(body);
        }
        for _ in 0..FRAMES {
            scene.run(1);
            for (point, normal) in pushes(&scene.world) {
                let is_snag = trial.is_snag((point * 32.0).into(), normal.into());
                seam_contacts += usize::from(is_snag.is_some());
                if is_snag == Some(true) {
                    faults.push(format!("{}: snag at {} along {normal}", trial.name, point * 32.0));
                }
            }
        }
        for place in bodies.iter().map(|&body| scene.place(body)) {
            if trial.is_buried(place) {
                faults.push(format!("{}: buried at {place:?}", trial.name));
            }
        }
    }
    println!("{seam_contacts} contacts on seams");
    assert!(seam_contacts > 1000);
    assert!(faults.is_empty(), "{} faults: {faults:#?}", faults.len());
}

/// Where the ground's polylines pushed in the last step, and which way.
fn pushes(world: &PhysicsWorld) -> Vec<(Vector, Vector)> {
    let mut pushes = Vec::new();
    for pair in world.narrow_phase.contact_pairs() {
        let [first, second] = [pair.collider1, pair.collider2]
            .map(|handle| world.colliders[handle].shape().as_polyline().is_some());
        for manifold in pair.manifolds().iter().filter(|_| first || second) {
            for contact in manifold.points.iter().filter(|contact| contact.data.impulse > 0.0) {
                pushes.push(match first {
                    true => (contact.local_p1, manifold.local_n1),
                    false => (contact.local_p2, manifold.local_n2),
                });
            }
        }
    }
    pushes
}
