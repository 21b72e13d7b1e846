//! How the match looks.

use bevy::sprite_render::{AlphaMode2d, Material2d};
use bevy::{prelude::*, render::render_resource::AsBindGroup};
use bevy_wormcast::{prelude::*, wormcast::Theme};

use crate::rules::{FUSE, Orders, Turn, Worm, grenade};

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub struct Glinting {
    #[texture(0)]
    colours: Option<Handle<Image>>,
    #[texture(1, sample_type = "u_int")]
    substances: Option<Handle<Image>>,
}

impl Material2d for Glinting {
    fn fragment_shader() -> bevy::shader::ShaderRef {
        "sea.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

impl TerrainMaterial for Glinting {
    fn for_sheet(&self, sheet: &TerrainSheet) -> Self {
        Self { colours: Some(sheet.colours.clone()), substances: sheet.substances.clone() }
    }
}

pub fn set_up(map: Single<(Entity, &mut Terrain2d)>, mut commands: Commands) -> Result {
    let (terrain, mut land) = map.into_inner();
    land.set_theme(&Theme::built_in("meadow")?)?;
    commands.entity(terrain).insert(TerrainMaterial2d(Glinting::default()));
    commands.spawn((Minimap2d { terrain, shrink: 6 }, Transform::from_xyz(490.0, 270.0, 2.0)));
    commands.insert_resource(ClearColor(Color::srgb_u8(140, 196, 232)));
    Ok(())
}

/// Marks what is drawn for one frame.
#[derive(Component)]
pub struct Sketch;

pub fn draw(
    worms: Query<(&Worm, &Walker2d, &Rope2d, &Transform)>,
    grenades: Query<&Transform, With<Shell2d>>,
    old: Query<Entity, With<Sketch>>,
    (turn, orders, forces): (Res<Turn>, Res<Orders>, Single<&Forces2d>),
    (land, targets): (TerrainQuery, TargetQuery),
    mut commands: Commands,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let mut line = |from: Vec2, to: Vec2, width: f32, colour: Color| {
        let place = Transform::from_translation(from.midpoint(to).extend(1.0));
        let place = place.with_rotation(Quat::from_rotation_z((to - from).to_angle()));
        commands.spawn((Sketch, Sprite::from_color(colour, vec2(from.distance(to), width)), place));
    };
    line(vec2(0.0, 320.0), vec2(forces.wind.x, 320.0), 6.0, Color::WHITE);
    for at in grenades.iter().map(|transform| transform.translation.xy()) {
        line(at - 2.5 * Vec2::X, at + 2.5 * Vec2::X, 5.0, Color::BLACK);
    }
    for (worm, walker, rope, transform) in &worms {
        let at = transform.translation.xy();
        let team = Color::hsl(worm.number as f32 * 180.0 + 20.0, 0.9, 0.4);
        line(at - 7.0 * Vec2::Y, at + 7.0 * Vec2::Y, 8.0, team);
        line(at + vec2(-15.0, 14.0), at + vec2(worm.health * 0.3 - 15.0, 14.0), 3.0, team);
        rope.points().windows(2).for_each(|ends| line(ends[0], ends[1], 1.5, Color::BLACK));
        if worm.number == turn.worm && worm.number % 2 == 0 {
            let path = land.path_among(&grenade(walker, orders.aim), FUSE as f32 / 180.0, &targets);
            path.chunks_exact(4).for_each(|dash| line(dash[0], dash[1], 2.0, Color::WHITE));
        }
    }
}
