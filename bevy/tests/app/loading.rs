use std::path::Path;

use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_wormcast::prelude::*;
use bevy_wormcast::{Map, MapSettings};
use wormcast::{Loader, Style};

use crate::support::*;

fn app_in(folder: &Path) -> App {
    let file_path = folder.display().to_string();
    server(AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() })
}

fn spawn(app: &mut App, path: &str) -> Entity {
    let map = app.world().resource::<AssetServer>().load(path.to_owned());
    app.world_mut().spawn(MapRoot(map)).id()
}

fn loaded(app: &mut App, entity: Entity) -> Terrain {
    wait_for(app, |world| Some(world.get::<Terrain2d>(entity)?.0.clone()))
}

#[test]
fn a_map_reloads_when_its_file_changes_and_a_bad_one_fails_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] =
        [1, 2].map(|seed| Terrain::generate(200, 100, Style::Caves, seed).unwrap());
    first.save(folder.path().join("cave.wcmap")).unwrap();
    std::fs::write(folder.path().join("empty.png"), []).unwrap();
    let mut app = app_in(folder.path());
    let map = spawn(&mut app, "cave.wcmap");
    assert_eq!(loaded(&mut app, map), first);

    let twin = spawn(&mut app, "cave.wcmap");
    assert_eq!(loaded(&mut app, twin), first);
    second.save(folder.path().join("cave.wcmap")).unwrap();
    wait_for(&mut app, |world| (world.get::<Terrain2d>(map)?.0 == second).then_some(()));

    let bad: Handle<Map> = app.world().resource::<AssetServer>().load("empty.png");
    let error =
        wait_for(&mut app, |world| match world.resource::<AssetServer>().load_state(&bad) {
            LoadState::Failed(error) => Some(error.to_string()),
            _ => None,
        });
    assert!(error.contains("the file is empty"), "{error}");
}

#[test]
fn settings_name_a_mask() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let mut app = app_in(&assets);
    let with_mask = |settings: &mut MapSettings| settings.mask = Some("overhang.png".into());
    let map = app
        .world()
        .resource::<AssetServer>()
        .load_builder()
        .with_settings(with_mask)
        .load("island.png");
    let map = app.world_mut().spawn(MapRoot(map)).id();
    let loader =
        Loader::default().with_mask(wormcast::Image::open(assets.join("overhang.png")).unwrap());
    assert_eq!(loaded(&mut app, map), loader.open(assets.join("island.png")).unwrap().terrain);
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn real_maps_load_as_the_library_opens_them() {
    let folder = std::path::PathBuf::from(std::env::var_os("WORMCAST_MAPS").unwrap());
    let mut app = app_in(&folder);
    let mut count = 0;
    for kind in ["liero", "lxl", "gusanos"] {
        for path in folder.join(kind).read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let files = [path.join("level.png"), path.join("level.PNG"), path.clone()];
            let file = files.iter().find(|file| file.is_file()).unwrap();
            let map = spawn(&mut app, file.strip_prefix(&folder).unwrap().to_str().unwrap());
            assert_eq!(loaded(&mut app, map), Terrain::open(&path).unwrap(), "{path:?}");
            count += 1;
        }
    }
    assert!(count > 20);
}

#[test]
fn a_theme_loads_with_its_pictures_and_again_when_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let write = |text| std::fs::write(folder.path().join("theme.toml"), text).unwrap();
    std::fs::write(folder.path().join("soil.png"), include_bytes!("../../assets/island.png"))
        .unwrap();
    write("[materials.dirt]\nlook = \"soil.png\"\n");
    let file_path = folder.path().display().to_string();
    let mut app =
        server(AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() });
    let theme = ThemeRoot(app.world().resource::<AssetServer>().load("theme.toml"));
    let map = app.world_mut().spawn((ground(|_| 300), theme)).id();
    let mut await_theme = || {
        let expected = wormcast::Theme::open(folder.path()).unwrap();
        wait_for(&mut app, |world| {
            (world.get::<Terrain2d>(map)?.theme() == Some(&expected)).then_some(())
        });
    };
    await_theme();
    write("base = \"tundra\"\n");
    await_theme();
}
