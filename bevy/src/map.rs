//! Maps as assets.

use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, LoadContext, ReadAssetBytesError};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use wormcast::{Loader, Terrain, Warning};

use crate::terrain::Terrain2d;

/// A map as it was loaded: a picture, a saved terrain or another game's level.
///
/// For a Hedgewars folder, load its `map.png`, and for a Gusanos one its `level.png`.
#[derive(Asset, TypePath, Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The map. Edits go to the entities' copies, and never to this.
    pub terrain: Terrain,
    /// Signs that it was misread. They are logged too.
    pub warnings: Vec<Warning>,
}

/// Gives its entity a [`Terrain2d`] once the map has loaded, and a fresh one whenever it reloads.
#[derive(Component, Reflect, Clone, Debug, Default, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct MapRoot(pub Handle<Map>);

/// How to read a picture as a [`Map`], for the asset server's `with_settings` or a `.meta` file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MapSettings {
    /// A picture that gives the materials, by its path from the map's folder.
    pub mask: Option<String>,
    /// The red, green and blue that are air.
    pub air: Option<[u8; 3]>,
    /// The most bytes that reading may take, if not [`Loader`]'s default.
    pub memory_limit: Option<u64>,
    /// The name of a [`Rule`](wormcast::Rule), such as `"colours"`. By default the loader chooses.
    pub rule: Option<String>,
    /// More colours that are air, in the same way as `air`.
    pub more_air: Vec<[u8; 3]>,
}

pub fn set_up(app: &mut App) {
    if app.is_plugin_added::<AssetPlugin>() {
        app.init_asset::<Map>()
            .register_asset_loader(MapLoader)
            .register_type::<MapRoot>()
            .add_systems(PreUpdate, place_maps);
    }
}

fn place_maps(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<Map>>,
    maps: Res<Assets<Map>>,
    roots: Query<(Entity, Ref<MapRoot>)>,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, root) in &roots {
        let is_new =
            |event: &&AssetEvent<Map>| event.is_added(&root.0) || event.is_modified(&root.0);
        if (root.is_changed() || events.iter().any(is_new))
            && let Some(map) = maps.get(&root.0)
        {
            commands.entity(entity).insert(Terrain2d(map.terrain.clone()));
        }
    }
}

#[derive(TypePath)]
struct MapLoader;

impl AssetLoader for MapLoader {
    type Asset = Map;
    type Settings = MapSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &MapSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Map> {
        let path = context.path().clone();
        let name = path.path().file_name().unwrap_or_default().to_string_lossy();
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;

        let mut loader = Loader::default();
        loader.rule = settings.rule.as_deref().map(str::parse).transpose()?;
        loader.air = settings.air;
        loader.more_air.clone_from(&settings.more_air);
        loader.memory_limit = settings.memory_limit;
        if let Some(mask) = &settings.mask {
            let mask = context.read_asset_bytes(path.resolve_embed_str(mask)?).await?;
            loader.mask = Some(wormcast::Image::from_bytes(&mask)?);
        }
        let mut beside = Vec::new();
        for name in Loader::companions(&name) {
            match context.read_asset_bytes(path.resolve_embed_str(&name)?).await {
                Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => {}
                bytes => beside.push((name, bytes?)),
            }
        }
        let beside: Vec<_> = beside.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();

        let loaded = loader.read_among(&name, &bytes, &beside)?;
        for warning in &loaded.warnings {
            warn!("{path}: {warning}");
        }
        Ok(Map { terrain: loaded.terrain, warnings: loaded.warnings })
    }

    // Pictures are left to Bevy's own loader, unless a `Handle<Map>` is asked for.
    fn extensions(&self) -> &[&str] {
        &["wcmap", "lev", "LEV", "lxl"]
    }
}
