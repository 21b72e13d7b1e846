//! Static colliders for the terrain.

use std::collections::{BTreeMap, BTreeSet};

use rapier2d::prelude::*;
use wormcast::{Material, Rect, Side, Sides, Surface, Terrain};

use crate::polyline::polyline;
use crate::settings::Settings;
use crate::transform::MapTransform;

/// A terrain's static colliders: one oriented polyline for each material in each region of 128×128
/// pixels, and one half-space for each side that is a wall.
///
/// A body's friction is multiplied by the material's friction, and a bounce uses the greater of the
/// two restitutions. An edit changes only a collider's shape, so its handle, `user_data` and flags
/// are kept. A collider with no surface left is disabled.
///
/// The colliders are hollow, so use [`Terrain::is_solid`], not Rapier, to test whether a point is
/// in the ground. To roll back, clone this value whenever you call
/// [`clone_world`](crate::clone_world).
#[derive(Clone)]
pub struct TerrainColliders {
    settings: Settings,
    built: Option<BuildInputs>,
    surface: Surface,
    /// The colliders by region (column and row), and then by material.
    regions: BTreeMap<[i32; 2], BTreeMap<Material, ColliderHandle>>,
    /// The wall colliders, in the order of `SIDES`.
    walls: [Option<ColliderHandle>; 4],
}

const SIDES: [Side; 4] = [Side::Left, Side::Top, Side::Right, Side::Bottom];

impl TerrainColliders {
    /// Creates an empty set. The first call to [`update`](Self::update) builds the colliders.
    pub fn new(mut settings: Settings) -> Self {
        if !(settings.pixels_per_metre > 0.0 && settings.pixels_per_metre.is_finite()) {
            settings.pixels_per_metre = Settings::default().pixels_per_metre;
        }
        let surface = Surface::new().with_tolerance(settings.tolerance).with_layer(settings.layer);
        Self { settings, built: None, surface, regions: BTreeMap::new(), walls: [None; 4] }
    }

    /// Rebuilds the colliders where the terrain changed, and returns the number of regions rebuilt.
    /// Call this once per frame, before the physics step, which then wakes the bodies whose ground
    /// has changed.
    pub fn update(&mut self, terrain: &Terrain, colliders: &mut ColliderSet) -> usize {
        let mut changed: BTreeSet<_> = self.surface.update(terrain).into_iter().collect();
        let inputs = Some(BuildInputs::of(terrain));
        if self.built != inputs {
            self.built = inputs;
            changed.extend(self.surface.regions());
            self.build_walls(terrain, colliders);
            for (material, handle) in self.all() {
                if let Some(collider) = colliders.get_mut(handle) {
                    collider.set_friction(terrain.spec(material).friction);
                    collider.set_restitution(terrain.spec(material).restitution);
                }
            }
        }
        for &region in &changed {
            self.rebuild(terrain, region, colliders);
        }
        changed.len()
    }

    /// Iterates over the handles of all the terrain's colliders, including disabled ones. Use it to
    /// recognise the ground in a contact, or to remove the colliders.
    pub fn handles(&self) -> impl Iterator<Item = ColliderHandle> {
        self.all().map(|(_, handle)| handle)
    }

    /// Returns a collider's material, or `None` if it is not one of the terrain's colliders. A wall
    /// is rock.
    pub fn material_of(&self, collider: ColliderHandle) -> Option<Material> {
        self.all().find(|&(_, handle)| handle == collider).map(|(material, _)| material)
    }

    /// Converts a point in map pixels to Rapier's world coordinates. The centre of pixel `[3, 4]`
    /// is the point `[3.5, 4.5]`.
    pub fn to_world(&self, terrain: &Terrain, point: impl Into<[f32; 2]>) -> [f32; 2] {
        self.transform(terrain).point(point.into()).into()
    }

    /// Converts a point in Rapier's world coordinates to map pixels.
    pub fn to_pixels(&self, terrain: &Terrain, point: impl Into<[f32; 2]>) -> [f32; 2] {
        self.transform(terrain).pixels(point.into().into())
    }

    pub(crate) fn transform(&self, terrain: &Terrain) -> MapTransform {
        MapTransform::new(self.settings, terrain)
    }

    fn all(&self) -> impl Iterator<Item = (Material, ColliderHandle)> {
        let ground = self.regions.values().flatten().map(|(&material, &handle)| (material, handle));
        ground.chain(self.walls.iter().flatten().map(|&handle| (Material::ROCK, handle)))
    }

    fn build_walls(&mut self, terrain: &Terrain, colliders: &mut ColliderSet) {
        let transform = self.transform(terrain);
        let Sides { left, top, right, bottom } = terrain.walls();
        let far = [terrain.width() as f32, terrain.height() as f32];
        let sides = SIDES.into_iter().zip([left, top, right, bottom]);
        for ((side, is_wall), handle) in sides.zip(&mut self.walls) {
            let outward = side.outward().map(|v| v as f32);
            let shape = SharedShape::halfspace(-transform.span(outward).normalize());
            let wall = transform.collider(shape, terrain.spec(Material::ROCK));
            *handle = reshape(colliders, *handle, is_wall.then_some(wall));
            if let Some(wall) = handle.and_then(|handle| colliders.get_mut(handle)) {
                let is_far = matches!(side, Side::Right | Side::Bottom);
                wall.set_translation(transform.point(if is_far { far } else { [0.0; 2] }));
            }
        }
    }

    fn rebuild(&mut self, terrain: &Terrain, region: [i32; 2], colliders: &mut ColliderSet) {
        let transform = self.transform(terrain);
        let chains = self.surface.chains(region);
        let handles = self.regions.entry(region).or_default();
        let present = chains.iter().map(|chain| chain.material);
        for material in present.chain(handles.keys().copied()).collect::<BTreeSet<_>>() {
            let mut own = chains.iter().filter(|chain| chain.material == material).peekable();
            let ground = (own.peek().is_some())
                .then(|| transform.collider(polyline(&transform, own), terrain.spec(material)));
            let handle = reshape(colliders, handles.get(&material).copied(), ground);
            handles.extend(handle.map(|handle| (material, handle)));
        }
    }
}

/// Sets the shape of the collider at `handle` to that of `wanted`, or creates the collider. If
/// `wanted` is `None`, the collider is disabled, because removing it would need access to most of
/// the Rapier world.
fn reshape(
    colliders: &mut ColliderSet,
    handle: Option<ColliderHandle>,
    wanted: Option<ColliderBuilder>,
) -> Option<ColliderHandle> {
    let Some(collider) = handle.and_then(|handle| colliders.get_mut(handle)) else {
        return wanted.map(|wanted| colliders.insert(wanted));
    };
    collider.set_enabled(wanted.is_some());
    if let Some(wanted) = wanted {
        collider.set_shape(wanted.shape);
    }
    handle
}

/// Everything that the colliders depend on, apart from the pixels.
#[derive(Clone, PartialEq)]
struct BuildInputs {
    bounds: Rect,
    walls: Sides,
    /// Each material's friction and restitution.
    friction_and_restitution: Vec<[f32; 2]>,
}

impl BuildInputs {
    fn of(terrain: &Terrain) -> Self {
        let specs = Material::all().map(|material| terrain.spec(material));
        let friction_and_restitution =
            specs.map(|spec| [spec.friction, spec.restitution]).collect();
        Self { bounds: terrain.bounds(), walls: terrain.walls(), friction_and_restitution }
    }
}
