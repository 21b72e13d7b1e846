use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_wormcast::prelude::*;
use wormcast::{Material, Sides};

use crate::support::*;

#[test]
fn edits_and_queries_find_each_terrain_under_its_transform() {
    let mut app = server(());
    let mut walled = ground(|_| 300);
    walled.set_walls(Sides::ALL);
    let plain = app.world_mut().spawn(walled).id();
    // Its ground is to the right of x = 5,000.
    let turn =
        Transform::from_xyz(5000.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let turned = app.world_mut().spawn((ground(|_| 300), turn.with_scale(Vec3::splat(2.0)))).id();
    run(&mut app, 1);

    let hit = with_terrains(&mut app, |terrains| {
        assert!(terrains.is_solid(Vec2::new(0.0, -0.5), Layer::Bodies));
        assert!(!terrains.is_solid(Vec2::new(4999.0, 0.0), Layer::Bodies));
        assert_eq!(terrains.material_at(Vec2::new(5001.0, 0.0)), Material::DIRT);
        terrains.carve(Brush::circle(Vec2::new(5101.0, 41.0), 20.0));
        terrains.cast_ray(Vec2::new(4000.0, 201.0), Vec2::new(6000.0, 201.0), Layer::Shots).unwrap()
    });
    assert_eq!(hit.terrain, turned);
    assert!(hit.point.abs_diff_eq(Vec2::new(5001.0, 201.0), 0.01));
    assert!(hit.normal.abs_diff_eq(Vec2::NEG_X, 0.01));
    let [edited] = &take::<TerrainEdited>(&mut app)[..] else { panic!() };
    assert_eq!(
        (edited.terrain, edited.edit.bounds()),
        (turned, wormcast::Rect::new(460, 340, 21, 21))
    );

    with_terrains(&mut app, move |terrains| {
        terrains.fill(plain, Rect::new(0.0, -10.0, 30.0, 10.0), Material::ICE);
        terrains.paint(Rect::new(0.0, 0.0, 5.0, 5.0), [255, 0, 0, 255]);
    });
    let edits = take::<TerrainEdited>(&mut app);
    assert_eq!([edits[0].edit.added(), edits[1].edit.painted()], [300, 25]);
    assert_eq!(terrain(&mut app, plain).colour_at([450, 299]), [255, 0, 0, 255]);
}
