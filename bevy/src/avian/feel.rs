//! A material's friction and restitution, as Avian has them.

use avian2d::prelude::*;
use wormcast::MaterialSpec;

/// As in the library, a material scales a body's friction, and the greater restitution counts.
pub fn feel(spec: &MaterialSpec) -> (Friction, Restitution) {
    (
        Friction::new(spec.friction).with_combine_rule(CoefficientCombine::Multiply),
        Restitution::new(spec.restitution).with_combine_rule(CoefficientCombine::Max),
    )
}
