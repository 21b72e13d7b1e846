//! Themes, light and sight.

use serde_json::json;

use crate::desk::Desk;

/// A black and white mask: a sky, and ground with a sealed cave in it.
fn desk() -> Desk {
    let desk = Desk::new();
    let is_air = |x, y| y < 60 || ((40..160).contains(&x) && (140..170).contains(&y));
    desk.draw("mask.png", [200, 200], |x, y| if is_air(x, y) { [255; 4] } else { [0, 0, 0, 255] });
    desk
}

#[test]
fn every_listed_theme_draws_a_mask_and_changes_no_pixel_of_it() {
    let desk = desk();
    let themes = desk.json("themes")["themes"].clone();
    let plain = desk.json("info mask.png")["checksum"].clone();
    let mut grounds = Vec::new();
    for theme in themes.as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
        desk.json(&format!("convert mask.png --theme {theme} -o kept.wcmap"));
        desk.json("render kept.wcmap -o out.png");
        assert_eq!(desk.json("info kept.wcmap")["checksum"], plain);
        assert_eq!(
            [desk.pixel("out.png", 100, 0)[3], desk.pixel("out.png", 100, 155)[3]],
            [0, 255]
        );
        assert!(!grounds.contains(&desk.pixel("out.png", 100, 100)), "{theme}");
        grounds.push(desk.pixel("out.png", 100, 100));
    }
    assert_eq!(grounds.len(), 6);
    desk.refuses("render mask.png --theme medow -o out.png", 1, "choose from meadow");
}

#[test]
fn a_theme_comes_from_a_folder_and_reaches_generated_maps() {
    let desk = desk();
    desk.write(
        "theme.toml",
        "[materials.dirt]\nlook = \"#00ff00\"\n[materials.rock]\nlook = \"#00ff00\"\n",
    );
    desk.json("generate --style mine --size 300x200 --theme . -o out.png");
    assert!(matches!(desk.pixel("out.png", 5, 60), [0..20, 150..=255, 0..20, 255]));
    let checksum = |flag| desk.json(&format!("simulate --ticks 90 {flag}"))["checksum"].clone();
    assert_eq!(checksum("--theme ."), checksum("--seed 1"));
    desk.write("theme.toml", "\n[materials.drit]\n");
    desk.refuses("info mask.png --theme .", 1, "theme.toml: line 2");
}

#[test]
fn a_lamp_lights_its_cave_and_sight_is_white() {
    let desk = desk();
    desk.json("render mask.png --view collision --light 60,155,40 -o out.png");
    let brightness =
        [[100, 20], [60, 155], [140, 155]].map(|[x, y]| desk.pixel("out.png", x, y)[0]);
    assert!(matches!(brightness, [255, 240..=255, 0..60]), "{brightness:?}");
    assert_eq!(desk.json("render mask.png --sight 60,155 -o out.png")["output"], json!("out.png"));
    assert_eq!(
        [[100, 20], [150, 145], [100, 170], [100, 171]]
            .map(|[x, y]| desk.pixel("out.png", x, y)[0]),
        [0, 255, 0, 0]
    );
    assert_eq!(desk.pixel("out.png", 60, 170)[0], 255);
    desk.refuses("render mask.png --sight 1,1 -o out.wcmap", 1, "must end in .png");
}
