//! The entities that shells hit.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use wormcast::Target;

use super::walker::Walker2d;
use crate::placement::Placement;

/// Makes shells hit its entity, as they do the ground. A shell passes through one that it starts in.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[require(Transform)]
pub enum Target2d {
    /// The box of its entity's [`Walker2d`].
    #[default]
    Walker,
    /// An upright box of this size in the world, centred on its entity.
    Box(Vec2),
    /// A disc of this radius, likewise.
    Disc(f32),
}

/// Every [`Target2d`], for [`TerrainQuery::path_among`](crate::TerrainQuery::path_among). It reads `Walker2d` and `Transform`.
#[derive(SystemParam)]
pub struct TargetQuery<'w, 's> {
    all: Query<'w, 's, (Entity, &'static Target2d, Option<&'static Walker2d>)>,
    helper: TransformHelper<'w, 's>,
}

impl TargetQuery<'_, '_> {
    /// Returns them in a terrain's pixels, in an order that a rollback keeps.
    pub(crate) fn within(
        &self,
        terrain: Entity,
        placement: &Placement,
    ) -> (Vec<Entity>, Vec<Target>) {
        let found = self.all.iter().filter_map(|(entity, shape, walker)| {
            let middle = match walker {
                Some(walker) => walker.order().map(|_| walker.position())?,
                None => self.helper.compute_global_transform(entity).ok()?.translation().xy(),
            };
            let target = match *shape {
                Target2d::Walker => {
                    walker.filter(|walker| walker.is_in(terrain))?.body.area().into()
                }
                Target2d::Disc(radius) => Target::disc(
                    placement.pixel_at(middle),
                    (radius / placement.pixel_size()).round() as u32,
                ),
                Target2d::Box(size) => {
                    let size = size / placement.pixel_size();
                    let [x, y] =
                        (placement.to_pixels(middle) - size / 2.0).round().as_ivec2().to_array();
                    wormcast::Rect::new(x, y, size.x.round() as u32, size.y.round() as u32).into()
                }
            };
            Some((
                (walker.and_then(Walker2d::order), middle.to_array().map(f32::to_bits)),
                entity,
                target,
            ))
        });
        let mut found: Vec<(_, Entity, Target)> = found.collect();
        found.sort_by_key(|own| own.0);
        found.into_iter().map(|own| (own.1, own.2)).unzip()
    }
}
