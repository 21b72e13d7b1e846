//! The colliders of each region, and finding those that are out of date.

use std::collections::{BTreeMap, BTreeSet};

use rapier2d::prelude::*;
use wormcast::{Material, Rect, Sides, Terrain, Watcher};

use crate::settings::Settings;
use crate::surface::{Chain, chains};

/// The side of a region, in pixels. Smaller ones are quicker to rebuild, and have more seams.
const REGION: i32 = 128;

/// A terrain's colliders: an oriented polyline for each material in each region of 128×128 pixels,
/// and a half-space for each side that is a wall.
///
/// A body's friction is multiplied by the material's, and it bounces by the greater of its own
/// restitution and the material's. To roll back, clone this with the Rapier world.
#[derive(Clone)]
pub struct TerrainColliders {
    settings: Settings,
    built: Option<Setting>,
    watcher: Watcher,
    /// By column and row.
    regions: BTreeMap<[i32; 2], Region>,
    walls: Vec<ColliderHandle>,
    /// Colliders that are disabled until they are needed again.
    spare: Vec<ColliderHandle>,
}

#[derive(Clone, Default)]
struct Region {
    chains: Vec<Chain>,
    colliders: Vec<ColliderHandle>,
}

impl TerrainColliders {
    /// None yet: the first [`update`](Self::update) makes them.
    pub fn new(mut settings: Settings) -> Self {
        if !(settings.pixels_per_metre > 0.0 && settings.pixels_per_metre.is_finite()) {
            settings.pixels_per_metre = Settings::default().pixels_per_metre;
        }
        Self {
            settings,
            built: None,
            watcher: Watcher::new().with_collision_only(),
            regions: BTreeMap::new(),
            walls: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// Brings the colliders up to date. Call it once a frame, before the physics step, which then
    /// wakes the bodies whose ground has changed. Gives the number of regions that it rebuilt.
    pub fn update(&mut self, terrain: &Terrain, colliders: &mut ColliderSet) -> usize {
        let mut changed = self.watcher.changes(terrain).to_vec();
        let setting = Some(Setting::of(terrain));
        if self.built != setting {
            self.built = setting;
            self.start_again(terrain, colliders);
            changed = vec![terrain.bounds()];
        }
        // Whether an edge on a seam is exposed depends on the pixel across it.
        let places = changed.into_iter().flat_map(|area| {
            let area = area.grown(1).intersection(terrain.bounds());
            (area.y / REGION..=(area.bottom() - 1) / REGION).flat_map(move |row| {
                (area.x / REGION..=(area.right() - 1) / REGION).map(move |column| [column, row])
            })
        });
        places
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter(|&place| self.rebuild(terrain, place, colliders))
            .count()
    }

    /// Every collider that it has made, disabled ones included: to know the ground in a contact,
    /// or to remove them all.
    pub fn handles(&self) -> impl Iterator<Item = ColliderHandle> {
        self.regions
            .values()
            .flat_map(|region| &region.colliders)
            .chain(&self.walls)
            .chain(&self.spare)
            .copied()
    }

    /// The point of Rapier's world at a point of the map. A pixel's middle is half a unit in.
    pub fn to_world(&self, terrain: &Terrain, point: impl Into<[f32; 2]>) -> [f32; 2] {
        self.flipped(terrain, point.into()).map(|v| v / self.settings.pixels_per_metre)
    }

    /// The point of the map at a point of Rapier's world.
    pub fn to_pixels(&self, terrain: &Terrain, point: impl Into<[f32; 2]>) -> [f32; 2] {
        self.flipped(terrain, point.into().map(|v| v * self.settings.pixels_per_metre))
    }

    fn flipped(&self, terrain: &Terrain, [x, y]: [f32; 2]) -> [f32; 2] {
        [x, if self.settings.y_up { terrain.height() as f32 - y } else { y }]
    }

    fn start_again(&mut self, terrain: &Terrain, colliders: &mut ColliderSet) {
        let old =
            std::mem::take(&mut self.regions).into_values().flat_map(|region| region.colliders);
        let old = old.chain(self.walls.drain(..)).collect();
        self.retire(old, colliders);
        let (walls, far) = (terrain.walls(), [terrain.width() as f32, terrain.height() as f32]);
        let down = if self.settings.y_up { -Vector::Y } else { Vector::Y };
        let sides = [
            (walls.left, [0.0; 2], Vector::X),
            (walls.top, [0.0; 2], down),
            (walls.right, far, -Vector::X),
            (walls.bottom, far, -down),
        ];
        for (_, corner, inward) in sides.into_iter().filter(|side| side.0) {
            let wall = ColliderBuilder::new(SharedShape::halfspace(inward))
                .translation(self.to_world(terrain, corner).into());
            let handle = self.install(wall, terrain, Material::ROCK, colliders);
            self.walls.push(handle);
        }
    }

    /// Whether the region's surface had changed.
    fn rebuild(&mut self, terrain: &Terrain, place: [i32; 2], colliders: &mut ColliderSet) -> bool {
        let area = Rect::new(place[0] * REGION, place[1] * REGION, REGION as u32, REGION as u32);
        let chains = chains(terrain, area.intersection(terrain.bounds()), &self.settings);
        if self.regions.get(&place).map_or(&[][..], |region| &region.chains) == chains {
            return false;
        }
        let old = self.regions.remove(&place).unwrap_or_default();
        self.retire(old.colliders, colliders);
        let materials: BTreeSet<_> = chains.iter().map(|chain| chain.material).collect();
        let handles = materials.into_iter().map(|material| {
            let polyline =
                self.polyline(terrain, chains.iter().filter(|chain| chain.material == material));
            self.install(polyline, terrain, material, colliders)
        });
        let region = Region { colliders: handles.collect(), chains };
        self.regions.insert(place, region);
        true
    }

    fn polyline<'a>(
        &self,
        terrain: &Terrain,
        chains: impl Iterator<Item = &'a Chain>,
    ) -> ColliderBuilder {
        let (mut vertices, mut segments) = (Vec::new(), Vec::new());
        for Chain { points, .. } in chains {
            let (first, count) = (vertices.len() as u32, points.len() as u32 - 1);
            let distinct = if points.first() == points.last() { count } else { count + 1 };
            vertices.extend(
                points[..distinct as usize]
                    .iter()
                    .map(|&point| Vector::from(self.to_world(terrain, point))),
            );
            // Rapier wants the solid side on the left, and turning y over swaps the sides.
            let ends = (0..count).map(|i| [first + i, first + (i + 1) % distinct]);
            segments.extend(ends.map(|[a, b]| if self.settings.y_up { [b, a] } else { [a, b] }));
        }
        ColliderBuilder::oriented_polyline(vertices, Some(segments))
    }

    fn install(
        &mut self,
        shape: ColliderBuilder,
        terrain: &Terrain,
        material: Material,
        colliders: &mut ColliderSet,
    ) -> ColliderHandle {
        let spec = terrain.spec(material);
        let collider = shape
            .friction(spec.friction)
            .friction_combine_rule(CoefficientCombineRule::Multiply)
            .restitution(spec.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(self.settings.groups)
            .build();
        let Some(handle) = self.spare.pop().filter(|&handle| colliders.contains(handle)) else {
            return colliders.insert(collider);
        };
        colliders[handle].copy_from(&collider);
        handle
    }

    /// Removing a collider takes most of a Rapier world, and disabling one takes only its set.
    fn retire(&mut self, handles: Vec<ColliderHandle>, colliders: &mut ColliderSet) {
        for handle in handles.into_iter().rev() {
            colliders.get_mut(handle).into_iter().for_each(|collider| collider.set_enabled(false));
            self.spare.push(handle);
        }
    }
}

/// All but the pixels that colliders depend on.
#[derive(Clone, PartialEq)]
struct Setting {
    bounds: Rect,
    walls: Sides,
    /// Each material's friction and restitution.
    feel: Vec<[f32; 2]>,
}

impl Setting {
    fn of(terrain: &Terrain) -> Self {
        let specs = Material::all().map(|material| terrain.spec(material));
        let feel = specs.map(|spec| [spec.friction, spec.restitution]).collect();
        Self { bounds: terrain.bounds(), walls: terrain.walls(), feel }
    }
}
