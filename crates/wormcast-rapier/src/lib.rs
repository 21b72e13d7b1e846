//! Keeps [Rapier](rapier2d) colliders in step with a [`wormcast`] terrain, and tumbles what is cut loose.
//!
//! ```
//! use wormcast::{Material, Shape, Terrain};
//! use wormcast_rapier::rapier2d::prelude::*;
//! use wormcast_rapier::{Settings, TerrainColliders};
//!
//! let mut land = Terrain::from_fn(640, 360, |_, y| if y < 200 { Material::AIR } else { Material::DIRT })?;
//! let mut world = PhysicsWorld::new();
//! let mut ground = TerrainColliders::new(Settings::default());
//!
//! let start = ground.to_world(&land, [320.0, 100.0]);
//! let (ball, _) = world.insert(RigidBodyBuilder::dynamic().translation(start.into()), ColliderBuilder::ball(0.25));
//! land.carve(Shape::circle([320, 200], 40));
//! for _frame in 0..300 {
//!     ground.update(&land, &mut world.colliders);
//!     world.step();
//! }
//! let [_, y] = ground.to_pixels(&land, world.bodies[ball].translation());
//! assert!((225.0..240.0).contains(&y)); // It lies in the crater.
//! # Ok::<(), wormcast::Error>(())
//! ```

mod chunks;
mod colliders;
mod frame;
mod polyline;
mod rollback;
mod settings;

pub use chunks::Chunks;
pub use colliders::TerrainColliders;
/// The version of Rapier that this crate works with.
pub use rapier2d;
pub use rollback::clone_world;
pub use settings::Settings;
