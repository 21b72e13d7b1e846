//! What a terrain's sheets are drawn with: a plain tint, or a shader of the game's own.

use std::hash::Hash;
use std::marker::PhantomData;

use bevy::prelude::*;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use super::sheets::{HasOwnMaterial, Sheets, TerrainSheet, TerrainStyle};
use crate::systems::WormcastSystems;

/// The systems after which every sheet has been spawned.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Drawn;

/// A material that can draw a terrain. Add a [`TerrainMaterialPlugin`] for it.
pub trait TerrainMaterial: Material2d {
    /// Returns a copy of this material that has a sheet's textures.
    fn for_sheet(&self, sheet: &TerrainSheet) -> Self;
}

/// Draws its entity's terrain with a copy of this material for each sheet. They follow its changes.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(HasOwnMaterial)]
pub struct TerrainMaterial2d<M: TerrainMaterial>(pub M);

/// Lets a [`TerrainMaterial2d`] of `M` draw. It adds the `Material2dPlugin` too.
pub struct TerrainMaterialPlugin<M>(PhantomData<M>);

impl<M> Default for TerrainMaterialPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: TerrainMaterial<Data: Eq + Hash + Clone>> Plugin for TerrainMaterialPlugin<M> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<Material2dPlugin<M>>() {
            app.add_plugins(Material2dPlugin::<M>::default());
        }
        app.add_systems(PostUpdate, apply::<M>.in_set(WormcastSystems::Draw).after(Drawn));
        app.add_observer(|removed: On<Remove, TerrainMaterial2d<M>>, mut commands: Commands| {
            commands.entity(removed.entity).try_remove::<(HasOwnMaterial, Sheets)>();
        });
    }
}

type Coated<'a, M> = (Entity, &'a TerrainSheet, &'a ChildOf, Option<&'a MeshMaterial2d<M>>);

/// Gives a sheet `material`, in the asset that it has if it has one.
fn coat<M: Material2d>(
    (entity, .., old): Coated<M>,
    material: M,
    materials: &mut Assets<M>,
    commands: &mut Commands,
) {
    match old {
        Some(old) => _ = materials.insert(old, material),
        None => _ = commands.entity(entity).try_insert(MeshMaterial2d(materials.add(material))),
    }
}

fn apply<M: TerrainMaterial>(
    sheets: Query<Coated<M>>,
    terrains: Query<Ref<TerrainMaterial2d<M>>>,
    mut materials: ResMut<Assets<M>>,
    mut commands: Commands,
) {
    for own @ (_, sheet, of, old) in &sheets {
        if let Ok(material) = terrains.get(of.parent())
            && (old.is_none() || material.is_changed())
        {
            coat(own, material.for_sheet(sheet), &mut materials, &mut commands);
        }
    }
}

pub fn tint(
    sheets: Query<Coated<ColorMaterial>>,
    terrains: Query<Option<&TerrainStyle>, Without<HasOwnMaterial>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) {
    for own @ (_, sheet, of, old) in &sheets {
        let Ok(style) = terrains.get(of.parent()) else { continue };
        let color = style.copied().unwrap_or_default().tint;
        if old.and_then(|old| materials.get(old)).is_none_or(|old| old.color != color) {
            let texture = Some(sheet.colours.clone());
            let material =
                ColorMaterial { color, texture, alpha_mode: AlphaMode2d::Blend, ..default() };
            coat(own, material, &mut materials, &mut commands);
        }
    }
}
