//! Keeping bodies that spin fast out of the ground.

use std::f32::consts::FRAC_PI_4;

use avian2d::prelude::*;
use bevy::prelude::*;

use crate::units::TickRate;

type Reshaped = Or<(Changed<Collider>, Changed<ColliderOf>)>;

/// Avian cannot foresee where a corner lands that turns by over an eighth of a turn in a tick. So each
/// body with corners gets that limit, as in Box2D, unless it has one of its own. Wheels stay free.
pub fn limit(
    colliders: Query<(&Collider, &ColliderOf), Reshaped>,
    bodies: Query<&RigidBody, Without<MaxAngularSpeed>>,
    rate: Res<TickRate>,
    mut commands: Commands,
) {
    for (collider, of) in &colliders {
        if collider.shape().as_ball().is_none()
            && bodies.get(of.body).is_ok_and(RigidBody::is_dynamic)
        {
            commands.entity(of.body).try_insert(MaxAngularSpeed(FRAC_PI_4 * rate.0 as f32));
        }
    }
}
