//! Themes as folders, and masks that have no theme.

use wormcast::{Image, Loader, Look, Material, Place, Terrain, Theme};

use crate::support::rgba;

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&vec![200; (width * height * 4) as usize])
        .unwrap();
    bytes
}

fn read(text: &str) -> Result<Theme, String> {
    let files = [
        ("theme.toml", text.as_bytes()),
        ("small.png", &png(8, 4)),
        ("tall.png", &png(8, 65)),
        ("text.png", b"hello"),
    ];
    Theme::from_files(&files).map_err(|error| error.to_string())
}

const FULL: &str = r##"
wall = "#102030"

[edges]
outline = "#00000080"

[materials.loose_dirt]
look = "tall.png"
floor = "small.png"

[materials.custom_3]
ceiling = "small.png"

[[scatter]]
image = "small.png"
place = "inside"
material = "rock"
spacing = 1_000
"##;

#[test]
fn every_key_is_read_from_a_folder_as_from_bytes() {
    let theme = read(FULL).unwrap();
    assert_eq!(
        (&theme.wall, theme.edges.outline),
        (&Some(Look::Colour([16, 32, 48, 255])), [0, 0, 0, 128])
    );
    let skins = theme.skins.iter().map(|skin| {
        (skin.material, skin.look.is_some(), skin.floor.is_some(), skin.ceiling.is_some())
    });
    assert!(skins.eq([
        (Material::LOOSE_DIRT, true, true, false),
        (Material::custom(3).unwrap(), false, false, true)
    ]));
    let scatter = &theme.scatter[0];
    assert_eq!(
        (scatter.image.width(), scatter.place, scatter.material, scatter.spacing),
        (8, Place::Inside, Material::ROCK, 1000)
    );

    let folder = tempfile::tempdir().unwrap();
    let from_windows = format!("\u{feff}{}", FULL.replace('\n', "\r\n")).into_bytes();
    for (name, bytes) in
        [("theme.toml", from_windows), ("small.png", png(8, 4)), ("tall.png", png(8, 65))]
    {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert_eq!(Theme::open(folder.path()).unwrap(), theme);
}

#[test]
fn a_base_is_changed_key_by_key() {
    let meadow = Theme::built_in("meadow").unwrap();
    let theme = read("base = 'meadow'\n[materials.dirt]\nlook = '#ff0000'").unwrap();
    let dirt = theme.skins.iter().find(|skin| skin.material == Material::DIRT).unwrap();
    assert_eq!(
        (&dirt.look, &dirt.floor),
        (&Some(Look::Colour([255, 0, 0, 255])), &meadow.skins[0].floor)
    );
    assert_eq!((theme.wall, theme.scatter), (meadow.wall, meadow.scatter));
}

#[test]
fn a_mistake_names_its_file_and_line() {
    for (text, cause) in [
        ("wal = '#000000'", "choose from base, wall"),
        ("wall = '#00000'", "a colour is"),
        ("wall = 5", "text in quotes"),
        ("wall = 'absent.png'", "absent.png: it is not among the files"),
        ("wall = 'text.png'", "text.png"),
        ("wall = '../secret.png'", "in the theme's folder"),
        ("base = 'medow'", "choose from meadow"),
        ("materials.drit.look = '#000000'", "loose_dirt"),
        ("materials.custom_48.look = '#000000'", "custom_47"),
        ("materials.dirt.floor = 'tall.png'", "at most 64 pixels high"),
        ("scatter = [{ image = 'small.png', spacing = -1 }]", "from 4 up"),
        ("scatter = [{ place = 'floor' }]", "no `image`"),
        ("[scatter]", "[[scatter]]"),
        ("wall = ", ""),
    ] {
        let error = read(&format!("# Mine\n\n{text}\n")).unwrap_err();
        assert!(error.starts_with("theme.toml: line 3: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_mask_shows_its_materials_and_a_grey_drawing_shows_itself() {
    let shows_materials = |ground: fn(i32, i32) -> u8| {
        let grey = |x, y| if y < 20 { 255 } else { ground(x, y) };
        let image =
            Image::from_fn(60, 60, |x, y| [grey(x, y), grey(x, y), grey(x, y), 255]).unwrap();
        let land = Loader::default().read_image(image).unwrap().terrain;
        rgba(&land) == rgba(&Terrain::from_fn(60, 60, |x, y| land.material_at([x, y])).unwrap())
    };
    assert!(shows_materials(|_, _| 0) && shows_materials(|x, _| if x < 30 { 0 } else { 128 }));
    assert!(!shows_materials(|x, y| (x + y + 30) as u8));
}
