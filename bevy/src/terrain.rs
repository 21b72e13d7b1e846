//! The component that is a terrain.

use bevy::prelude::*;
use wormcast::Terrain;

use crate::placement::Placement;

/// A terrain in the world. Like a sprite it is centred on its `Transform`, at one unit to a pixel.
///
/// It derefs to the library's [`Terrain`], whose pixels count from the top left. However that is
/// changed or replaced, by a rollback too, its picture and colliders follow.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
#[require(Transform)]
pub struct Terrain2d(pub Terrain);

impl Terrain2d {
    /// Where its pixels are, given its entity's transform.
    pub fn placement(&self, transform: &GlobalTransform) -> Placement {
        Placement::new(self, transform)
    }
}
