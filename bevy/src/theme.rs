//! Themes as assets.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use wormcast::Theme;

use crate::systems::WormcastSystems;
use crate::terrain::Terrain2d;

/// A theme as it was loaded from its `theme.toml`, with the pictures that this names.
#[derive(Asset, TypePath, Clone, Debug, Deref, DerefMut)]
pub struct ThemeAsset(pub Theme);

/// Draws its entity's terrain in a theme once that has loaded, and again whenever one of its files changes.
#[derive(Component, Reflect, Clone, Debug, Default, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default)]
pub struct ThemeRoot(pub Handle<ThemeAsset>);

pub fn set_up(app: &mut App) {
    if app.is_plugin_added::<AssetPlugin>() {
        app.init_asset::<ThemeAsset>()
            .register_asset_loader(ThemeLoader)
            .register_type::<ThemeRoot>()
            .add_systems(PostUpdate, apply_themes.before(WormcastSystems::Draw));
    }
}

/// It looks at each change of the terrain, because a reload or a rollback can take the theme away.
fn apply_themes(
    mut terrains: Query<(&mut Terrain2d, Ref<ThemeRoot>)>,
    themes: Res<Assets<ThemeAsset>>,
) {
    for (mut terrain, root) in &mut terrains {
        if (terrain.is_changed() || root.is_changed() || themes.is_changed())
            && let Some(ThemeAsset(theme)) = themes.get(&root.0)
            && terrain.theme() != Some(theme)
            && let Err(error) = terrain.set_theme(theme)
        {
            warn_once!("{error}");
        }
    }
}

#[derive(TypePath)]
struct ThemeLoader;

impl AssetLoader for ThemeLoader {
    type Asset = ThemeAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ThemeAsset> {
        let mut text = Vec::new();
        reader.read_to_end(&mut text).await?;
        let mut pictures = Vec::new();
        for name in Theme::pictures_named_in(&text)? {
            let path = context.path().resolve_embed_str(&name)?;
            pictures.push((context.read_asset_bytes(path).await?, name));
        }
        let pictures = pictures.iter().map(|(bytes, name)| (&name[..], &bytes[..]));
        let files: Vec<_> = [("theme.toml", &text[..])].into_iter().chain(pictures).collect();
        Ok(ThemeAsset(Theme::from_files(&files)?))
    }
}
