//! A small picture of a terrain, as a sprite.

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use wormcast::Minimap;

use super::uploads::{Uploads, blank};
use crate::terrain::Terrain2d;

/// A minimap has at most this many pixels a side, which every GPU can hold.
const MAX_SIDE: u32 = 2048;

/// Makes its entity's `Sprite` a small picture of a terrain, which follows its changes.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug)]
#[require(Sprite)]
pub struct Minimap2d {
    /// The terrain that it shows.
    #[entities]
    pub terrain: Entity,
    /// How many of the terrain's pixels each of its own is wide and high.
    pub shrink: u32,
}

#[derive(Component)]
pub struct DrawnMinimap {
    minimap: Minimap,
    layout: (u32, wormcast::Rect),
}

pub fn draw(
    mut minimaps: Query<(Entity, &Minimap2d, &mut Sprite, Option<&mut DrawnMinimap>)>,
    terrains: Query<&Terrain2d>,
    mut images: ResMut<Assets<Image>>,
    mut uploads: ResMut<Uploads>,
    mut commands: Commands,
) {
    for (entity, settings, mut sprite, drawn) in &mut minimaps {
        let Ok(terrain) = terrains.get(settings.terrain) else { continue };
        let shrink = settings.shrink.max(terrain.width().max(terrain.height()).div_ceil(MAX_SIDE));
        let (layout, mut fresh) = ((shrink, terrain.bounds()), None);
        let drawn = drawn.filter(|drawn| drawn.layout == layout).map(Mut::into_inner);
        let is_new = drawn.is_none();
        let DrawnMinimap { minimap, .. } = drawn.unwrap_or_else(|| {
            fresh.insert(DrawnMinimap { minimap: Minimap::new(shrink), layout })
        });
        let areas = minimap.update(terrain).to_vec();
        if is_new {
            sprite.image = images.add(blank(minimap.size(), TextureFormat::Rgba8UnormSrgb, false));
        }
        for area in areas {
            uploads.push_part(&sprite.image, [0, 0], minimap.rgba(), minimap.size()[0], area);
        }
        if let Some(fresh) = fresh {
            commands.entity(entity).insert(fresh);
        }
    }
}
