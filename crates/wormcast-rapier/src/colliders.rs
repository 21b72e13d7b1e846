//! The colliders of the ground that stands.

use std::collections::{BTreeMap, BTreeSet};

use rapier2d::prelude::*;
use wormcast::{Material, Rect, Side, Sides, Surface, Terrain};

use crate::frame::Frame;
use crate::polyline::polyline;
use crate::settings::Settings;

/// A terrain's colliders: an oriented polyline for each material in each region of 128×128 pixels,
/// and a half-space for each side that is a wall.
///
/// A body's friction is multiplied by the material's, and it bounces by the greater of its own
/// restitution and the material's. An edit changes only a collider's shape, so its handle, its
/// `user_data` and its flags last. One with no surface left is disabled.
///
/// They are surfaces with no inside: ask [`Terrain::is_solid`], not Rapier, whether a point is in the
/// ground. To roll back, clone this beside [`clone_world`](crate::clone_world).
#[derive(Clone)]
pub struct TerrainColliders {
    settings: Settings,
    built: Option<Setting>,
    surface: Surface,
    /// By column and row, and then by material.
    regions: BTreeMap<[i32; 2], BTreeMap<Material, ColliderHandle>>,
    /// In the order of `SIDES`.
    walls: [Option<ColliderHandle>; 4],
}

const SIDES: [Side; 4] = [Side::Left, Side::Top, Side::Right, Side::Bottom];

impl TerrainColliders {
    /// None yet: the first [`update`](Self::update) makes them.
    pub fn new(mut settings: Settings) -> Self {
        if !(settings.pixels_per_metre > 0.0 && settings.pixels_per_metre.is_finite()) {
            settings.pixels_per_metre = Settings::default().pixels_per_metre;
        }
        let surface = Surface::new().with_tolerance(settings.tolerance).with_layer(settings.layer);
        Self { settings, built: None, surface, regions: BTreeMap::new(), walls: [None; 4] }
    }

    /// Brings the colliders up to date. Call it once a frame, before the physics step, which then
    /// wakes the bodies whose ground has changed. Gives the number of regions that it rebuilt.
    pub fn update(&mut self, terrain: &Terrain, colliders: &mut ColliderSet) -> usize {
        let mut changed: BTreeSet<_> = self.surface.update(terrain).into_iter().collect();
        let setting = Some(Setting::of(terrain));
        if self.built != setting {
            self.built = setting;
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

    /// Every collider that it has made, disabled ones included: to know the ground in a contact,
    /// or to remove them all.
    pub fn handles(&self) -> impl Iterator<Item = ColliderHandle> {
        self.all().map(|(_, handle)| handle)
    }

    /// What a collider is made of, if it is one of these. A wall is rock.
    pub fn material_of(&self, collider: ColliderHandle) -> Option<Material> {
        self.all().find(|&(_, handle)| handle == collider).map(|(material, _)| material)
    }

    /// The point of Rapier's world at a point of the map. A pixel's middle is half a unit in.
    pub fn to_world(&self, terrain: &Terrain, point: impl Into<[f32; 2]>) -> [f32; 2] {
        self.frame(terrain).point(point.into()).into()
    }

    /// The point of the map at a point of Rapier's world.
    pub fn to_pixels(&self, terrain: &Terrain, point: impl Into<[f32; 2]>) -> [f32; 2] {
        self.frame(terrain).pixels(point.into().into())
    }

    pub(crate) fn frame(&self, terrain: &Terrain) -> Frame {
        Frame::new(self.settings, terrain)
    }

    fn all(&self) -> impl Iterator<Item = (Material, ColliderHandle)> {
        let ground = self.regions.values().flatten().map(|(&material, &handle)| (material, handle));
        ground.chain(self.walls.iter().flatten().map(|&handle| (Material::ROCK, handle)))
    }

    fn build_walls(&mut self, terrain: &Terrain, colliders: &mut ColliderSet) {
        let frame = self.frame(terrain);
        let Sides { left, top, right, bottom } = terrain.walls();
        let far = [terrain.width() as f32, terrain.height() as f32];
        let sides = SIDES.into_iter().zip([left, top, right, bottom]);
        for ((side, is_wall), handle) in sides.zip(&mut self.walls) {
            let outward = side.outward().map(|v| v as f32);
            let shape = SharedShape::halfspace(-frame.span(outward).normalize());
            let wall = frame.collider(shape, terrain.spec(Material::ROCK));
            *handle = reshape(colliders, *handle, is_wall.then_some(wall));
            if let Some(wall) = handle.and_then(|handle| colliders.get_mut(handle)) {
                let is_far = matches!(side, Side::Right | Side::Bottom);
                wall.set_translation(frame.point(if is_far { far } else { [0.0; 2] }));
            }
        }
    }

    fn rebuild(&mut self, terrain: &Terrain, region: [i32; 2], colliders: &mut ColliderSet) {
        let frame = self.frame(terrain);
        let chains = self.surface.chains(region);
        let handles = self.regions.entry(region).or_default();
        let present = chains.iter().map(|chain| chain.material);
        for material in present.chain(handles.keys().copied()).collect::<BTreeSet<_>>() {
            let mut own = chains.iter().filter(|chain| chain.material == material).peekable();
            let ground = (own.peek().is_some())
                .then(|| frame.collider(polyline(&frame, own), terrain.spec(material)));
            let handle = reshape(colliders, handles.get(&material).copied(), ground);
            handles.extend(handle.map(|handle| (material, handle)));
        }
    }
}

/// Gives the collider at `handle` the shape of `wanted`, or makes it. If none is wanted it is disabled,
/// since removing one takes most of a Rapier world.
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
