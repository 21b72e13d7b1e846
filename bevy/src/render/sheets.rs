//! A terrain's picture, as a grid of textured quads. Any one is far within a GPU's limits.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use wormcast::{Rect, Watcher};

use super::parts::{Owner, Part, as_points, corners, despawn_parts, quads};
use super::texels;
use super::uploads::{Upload, Uploads, blank};
use crate::terrain::Terrain2d;

const SIDE: u32 = 512;

/// How its entity's terrain is drawn.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
pub struct TerrainStyle {
    /// Its colours are multiplied by this, unless it has a material of your own.
    pub tint: Color,
    /// Whether pixels are blended when zoomed, as suits a painted map. By default they stay square.
    pub is_smooth: bool,
}

impl Default for TerrainStyle {
    fn default() -> Self {
        Self { tint: Color::WHITE, is_smooth: false }
    }
}

/// One square of a terrain's picture. Its textures are the same size, and its mesh's UVs fit both.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct TerrainSheet {
    /// The pixels' colours.
    pub colours: Handle<Image>,
    /// For a [`TerrainMaterial`](crate::TerrainMaterial), a `texture_2d<u32>`. Red is the ID of each pixel's
    /// material. Green is that of its fluid plus one, or zero.
    pub substances: Option<Handle<Image>>,
    /// The terrain's pixels that the textures hold: those that the sheet shows, and a [border](Self::BORDER).
    pub area: Rect,
}

impl TerrainSheet {
    /// A shader can read this many pixels past a sheet's edge, so its effects have no seams. The map's own
    /// edge has no border.
    pub const BORDER: u32 = 8;
}

/// Marks a terrain that has a material of the game's own.
#[derive(Component, Default)]
pub struct HasOwnMaterial;

#[derive(Component)]
#[component(on_discard = despawn_parts::<Self>)]
pub struct Sheets {
    watcher: Watcher,
    layout: Layout,
    /// By column and row. There are none where all has been transparent so far.
    sheets: HashMap<[i32; 2], (Entity, TerrainSheet)>,
}

impl Owner for Sheets {
    fn parts(&self) -> Vec<Entity> {
        self.sheets.values().map(|sheet| sheet.0).collect()
    }
}

/// All that the sheets must be made again for.
#[derive(Clone, Copy, PartialEq)]
struct Layout {
    map: Rect,
    is_smooth: bool,
    has_substances: bool,
}

impl Layout {
    /// Returns the pixels that a sheet shows, and those that it holds.
    fn areas(self, [column, row]: [i32; 2]) -> [Rect; 2] {
        let shown = Rect::new(column * SIDE as i32, row * SIDE as i32, SIDE, SIDE);
        let border = if self.has_substances { TerrainSheet::BORDER } else { self.is_smooth.into() };
        [shown, shown.grown(border)].map(|area| area.intersection(self.map))
    }
}

#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    commands: Commands<'w, 's>,
    images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    uploads: ResMut<'w, Uploads>,
}

impl Workshop<'_, '_> {
    /// Neighbours have the very same corners and transform, so no scale or angle opens a seam.
    fn spawn(
        &mut self,
        parent: Entity,
        terrain: &Terrain2d,
        layout: Layout,
        place: [i32; 2],
    ) -> (Entity, TerrainSheet) {
        let [shown, area] = layout.areas(place);
        let mut image = |format, is_smooth| {
            self.images.add(blank([area.width, area.height], format, is_smooth))
        };
        let colours = image(TextureFormat::Rgba8UnormSrgb, layout.is_smooth);
        let substances = layout.has_substances.then(|| image(TextureFormat::Rg8Uint, false));
        let sheet = TerrainSheet { colours, substances, area };
        let [shown, held] = [shown, area].map(as_points);
        let uvs = corners(shown).map(|point| (point - held.min) / held.size());
        let mesh = quads(terrain, [shown].into_iter())
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs.to_vec());
        let parts = (Part, sheet.clone(), Mesh2d(self.meshes.add(mesh)), ChildOf(parent));
        (self.commands.spawn(parts).id(), sheet)
    }

    fn upload(&mut self, terrain: &Terrain2d, layout: Layout, sheet: &TerrainSheet, part: Rect) {
        let area = part.shifted([-sheet.area.x, -sheet.area.y]);
        let bytes = texels::colours(terrain, part, layout.is_smooth);
        self.uploads.push(Upload { image: sheet.colours.id(), area, bytes });
        if let Some(image) = &sheet.substances {
            self.uploads.push(Upload {
                image: image.id(),
                area,
                bytes: texels::substances(terrain, part),
            });
        }
    }

    fn catch_up(&mut self, entity: Entity, terrain: &Terrain2d, own: &mut Sheets) {
        let Sheets { watcher, layout, sheets } = own;
        for changed in watcher.changes(terrain) {
            let changed = changed.grown(layout.is_smooth.into());
            let near = changed.grown(TerrainSheet::BORDER).intersection(layout.map);
            let [first, last] = [[near.x, near.y], [near.right() - 1, near.bottom() - 1]]
                .map(|pixel| pixel.map(|v| v / SIDE as i32));
            for place in Rect::new(first[0], first[1], 1, 1)
                .union(Rect::new(last[0], last[1], 1, 1))
                .pixels()
            {
                let mut part = changed.intersection(layout.areas(place)[1]);
                if part.is_empty() {
                    continue;
                }
                if !sheets.contains_key(&place) {
                    let is_blank = texels::colours(terrain, part, false)
                        .chunks(4)
                        .all(|colour| colour[3] == 0);
                    if is_blank && !layout.has_substances {
                        continue;
                    }
                    sheets.insert(place, self.spawn(entity, terrain, *layout, place));
                    part = layout.areas(place)[1];
                }
                self.upload(terrain, *layout, &sheets[&place].1, part);
            }
        }
    }
}

type Drawable<'a> =
    (Entity, &'a Terrain2d, Option<&'a TerrainStyle>, Has<HasOwnMaterial>, Option<&'a mut Sheets>);

pub fn draw(mut terrains: Query<Drawable>, mut workshop: Workshop) {
    for (entity, terrain, style, has_substances, sheets) in &mut terrains {
        let is_smooth = style.is_some_and(|style| style.is_smooth);
        let layout = Layout { map: terrain.bounds(), is_smooth, has_substances };
        if let Some(mut sheets) = sheets.filter(|sheets| sheets.layout == layout) {
            workshop.catch_up(entity, terrain, &mut sheets);
        } else {
            let mut sheets = Sheets { watcher: Watcher::new(), layout, sheets: default() };
            workshop.catch_up(entity, terrain, &mut sheets);
            workshop.commands.entity(entity).insert(sheets);
        }
    }
}
