use std::fs;

use serde_json::json;

use crate::desk::Desk;

#[test]
fn info_counts_each_kind_of_pixel_and_a_saved_map_has_the_same() {
    let desk = Desk::new();
    let info = desk.json("info map.png");
    let keys = ["width", "height", "air", "destructible", "indestructible", "format", "materials"];
    assert_eq!(
        json!(keys.map(|key| &info[key])),
        json!([100, 60, 4000, 1900, 100, "png", { "air": 4000, "dirt": 1900, "rock": 100 }])
    );
    desk.json("convert map.png -o map.WCMAP");
    let saved = desk.json("info map.WCMAP");
    assert_eq!(
        [&saved["checksum"], &saved["quadtree_leaves"]],
        [&info["checksum"], &info["quadtree_leaves"]]
    );
    assert!(info["checksum"].is_string() && info["quadtree_leaves"].is_u64());
}

#[test]
fn a_mask_a_rule_and_a_threshold_change_the_reading_and_a_doubt_is_a_warning() {
    let desk = Desk::new();
    desk.draw("mask.png", [100, 60], |x, _| if x < 10 { [0, 0, 0, 255] } else { [255; 4] });
    desk.draw("fade.png", [100, 1], |x, _| [200, 0, 0, x as u8]);
    desk.draw("solid.png", [9, 9], |_, _| [200, 0, 0, 255]);
    assert_eq!(desk.json("info map.png --mask mask.png")["indestructible"], 600);
    assert_eq!(desk.json("info map.png --rule alpha")["air"], 0);
    assert_eq!(desk.json("info fade.png --alpha-threshold 30")["air"], 30);
    assert!(String::from_utf8_lossy(&desk.run("info solid.png").stderr).contains("--rule"));
    desk.refuses("info map.png --mask fade.png", 1, "the mask is 100x1 but the map is 100x60");
}

#[test]
fn each_view_has_its_colours() {
    let desk = Desk::new();
    for view in ["art", "collision", "quadtree"] {
        desk.json(&format!("render map.png -o {view}.png --view {view}"));
    }
    assert_eq!(
        [[5, 5], [5, 45], [85, 50]].map(|[x, y]| desk.pixel("collision.png", x, y)[0]),
        [255, 128, 0]
    );
    assert_eq!(
        [desk.pixel("art.png", 5, 45), desk.pixel("quadtree.png", 5, 45)],
        [[150, 90, 40, 255]; 2]
    );
    assert_ne!(desk.pixel("quadtree.png", 32, 5), desk.pixel("art.png", 32, 5));
}

#[test]
fn edits_are_applied_in_the_order_given_and_clip_to_the_map() {
    let desk = Desk::new();
    desk.draw("a@b.png", [4, 4], |_, _| [255, 0, 0, 255]);
    let counts = |edits: &str| {
        let report = desk.json(&format!("blast map.png -o out.png {edits}"));
        json!([report["removed"], report["painted"]])
    };
    assert_eq!(counts("--rect -5,48,15,2 --stamp a@b.png@5,50"), json!([20, 8]));
    assert_eq!(desk.pixel("out.png", 3, 51), [255, 0, 0, 255]);
    assert_eq!(counts("--stamp a@b.png@5,50 --rect -5,48,15,2 --circle 30,50,1"), json!([25, 16]));
    assert_eq!(counts("--circle -9,-9,2000000000"), json!([1900, 0]));
}

#[test]
fn with_fall_what_a_blast_cuts_loose_lands_whole() {
    let desk = Desk::new();
    let is_ground = |x, y| y >= 50 || (x < 40 && (10..16).contains(&y));
    desk.draw(
        "ledge.png",
        [100, 60],
        |x, y| if is_ground(x, y) { [150, 90, 40, 255] } else { [0; 4] },
    );
    for (flag, alphas) in [("", [255, 0]), ("--fall", [0, 255])] {
        desk.json(&format!("blast ledge.png -o out.png --rect 10,0,2,30 {flag}"));
        assert_eq!([12, 47].map(|y| desk.pixel("out.png", 25, y)[3]), alphas);
        assert_eq!(desk.json("info out.png")["destructible"], 1000 + 38 * 6);
    }
}

#[test]
fn settle_adds_any_substance_in_order_and_counts_each() {
    let desk = Desk::new();
    desk.json("blast map.png -o pit.wcmap --rect 20,40,60,15");
    let counts =
        |adds: &str| desk.json(&format!("settle pit.wcmap -o out.png {adds}"))["counts"].clone();
    let wood = "--add Wood@30,50,20,5";
    assert_eq!(counts(&format!("{wood} --add fire@30,50,2,2"))["wood"], 0);
    assert_eq!(counts(&format!("--add fire@30,50,2,2 {wood} --ticks 0"))["wood"], 100);
    let quenched = counts("--add water@20,50,60,5 --add lava@45,30,10,5");
    assert_eq!(json!(["lava", "stone", "water"].map(|name| &quenched[name])), json!([0, 50, 250]));
    desk.refuses("settle pit.wcmap -o out.png --add mud@1,1,1,1", 1, "It has: dirt, rock");
    desk.refuses("settle pit.wcmap -o out.png --add oil", 2, "NAME@X,Y,W,H");
}

#[test]
fn a_seed_decides_a_generated_map() {
    let desk = Desk::new();
    let [a, again, b] = [1, 1, 2].map(|seed| {
        desk.json(&format!("generate -o made.wcmap --seed {seed} --size 150x90 --style islands"));
        desk.json("info made.wcmap")
    });
    assert!(a == again && a != b && a["width"] == 150);
}

#[test]
fn trace_follows_a_shell_and_a_walker() {
    let desk = Desk::new();
    let bounced = desk.json("trace map.png --shell 10,37,1,2 --gravity 0 --ticks 3 --bounce axis --restitution 1 --friction 0 -o path.png");
    assert_eq!(
        bounced,
        json!({ "path": [[10, 37], [11, 39], [12, 38], [13, 36]], "bounces": 1, "at_rest": false, "output": "path.png" })
    );
    assert_eq!(desk.json("trace map.png --shell 10,10,0,0 -o path.png")["at_rest"], true);
    assert_eq!([10, 11].map(|x| desk.pixel("path.png", x, 25)), [[255, 40, 90, 255], [255; 4]]);
    let walked = desk.json("trace map.png --walker 3,36,-2 --size 2,4 --ticks 40");
    assert_eq!([&walked["path"][1], &walked["path"][40][0]], [&json!([1, 36]), &json!(-77)]);
    desk.json("trace map.png --shell 2147483647,-2147483648,16384,-16384 --gravity -9 -o far.png");
}

#[test]
fn route_walks_flies_and_digs_and_finding_none_is_no_failure() {
    let desk = Desk::new();
    let ending = |flags: &str| {
        let report = desk.json(&format!("route map.png --from 5,31 -o way.png {flags}"));
        let path = report["path"].as_array().unwrap();
        assert_eq!(path[0], json!([5, 31]));
        json!([report["found"], path.last(), report["removed"].as_u64() > Some(0)])
    };
    assert_eq!(ending("--to 60,31"), json!([true, [60, 31], false]));
    assert_eq!(desk.pixel("way.png", 30, 35), [255, 40, 90, 255]);
    assert_eq!(ending("--to 60,-3 --fly --size 2,2"), json!([true, [60, -3], false]));
    assert_eq!(ending("--to 40,48"), json!([false, [5, 31], false]));
    assert_eq!(ending("--to 40,48 --dig"), json!([true, [40, 48], true]));
}

#[test]
fn settle_pours_until_all_rests_and_a_saved_flow_goes_on() {
    let desk = Desk::new();
    desk.json("blast map.png -o pit.wcmap --rect 20,40,60,15");
    let pour = "settle pit.wcmap --sand 28,20,4,5 --sand 28,30,4,5 --water 50,0,20,20";
    let rested = desk.json(&format!("{pour} -o rested.png --view materials"));
    assert_eq!(json!([rested["at_rest"], rested["sand"], rested["water"]]), json!([true, 40, 400]));
    let colours = [[30, 54], [70, 54], [70, 10]].map(|[x, y]| desk.pixel("rested.png", x, y));
    assert_eq!(colours, [[255, 255, 0, 255], [0, 0, 255, 255], [255; 4]]);

    let early = desk.json(&format!("{pour} --ticks 30 -o early.wcmap"));
    assert_eq!(json!([early["at_rest"], early["ticks"]]), json!([false, 30]));
    assert_eq!(desk.json("info early.wcmap")["water"], 400);
    assert_eq!(desk.json("settle early.wcmap -o rest.gif")["checksum"], rested["checksum"]);
    assert!(desk.read("rest.gif").starts_with(b"GIF89a"));
}

#[test]
fn outline_gives_loops_and_a_drawing() {
    let desk = Desk::new();
    assert_eq!(
        desk.json("outline map.png -o map.svg")["loops"],
        json!([[[0, 40], [100, 40], [100, 60], [0, 60]]])
    );
    assert!(String::from_utf8(desk.read("map.svg")).unwrap().contains("M0,40 100,40 100,60 0,60Z"));
}

#[test]
fn filming_a_duel_does_not_change_it() {
    let desk = Desk::new();
    let [plain, filmed] =
        ["", "-o duel.gif"].map(|film| desk.json(&format!("simulate map.png --ticks 90 {film}")));
    assert_eq!([&plain["ticks"], &plain["checksum"]], [&json!(90), &filmed["checksum"]]);
    assert!(plain["removed"].as_u64() > Some(0) && plain["kills"].as_array().unwrap().len() == 2);
    assert_eq!(desk.frames("duel.gif"), 31);
}

#[test]
fn rules_read_alike_however_an_editor_saved_them() {
    let desk = Desk::new();
    let checksum = |text: &[u8]| {
        desk.write("rules.toml", text);
        desk.json("simulate map.png --ticks 60 --rules rules.toml")["checksum"].clone()
    };
    assert_eq!(checksum(&desk.run("rules").stdout), checksum(b""));
    let (clean, windows) = ("[worm]\nhealth = 7\n", "\u{feff}[worm]\r\nhealth = 7");
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        [checksum(windows.as_bytes()), checksum(&utf16)],
        [(); 2].map(|()| checksum(clean.as_bytes()))
    );
    assert_ne!(checksum(clean.as_bytes()), checksum(b""));
    desk.write("latin.toml", b"# caf\xe9");
    desk.refuses("simulate --rules latin.toml", 1, "latin.toml: not UTF-8");
}

#[test]
fn bad_input_is_named_and_wrong_usage_has_its_own_status() {
    let desk = Desk::new();
    desk.write("empty.png", "");
    desk.write("cut.png", &desk.read("map.png")[..70]);
    desk.write("rules.toml", "\n[worm]\nhelth = 1");
    desk.draw("rock.png", [50, 50], |_, _| [0, 0, 0, 255]);
    for name in ["missing.lev", "empty.png", "cut.png", "rules.toml"] {
        desk.refuses(&format!("info {name} --json"), 1, name);
        desk.refuses(&format!("blast map.png -o out.png --stamp {name}@1,1"), 1, name);
    }
    desk.refuses("simulate --rules rules.toml", 1, "line 3");
    desk.refuses("simulate rock.png", 1, "rock.png: this map has no room");
    desk.refuses("render map.png -o nowhere/out.png", 1, "nowhere/out.png");
    desk.refuses("generate -o out.png --size 65536x65536", 1, "too large");
    for line in [
        "render map.png -o out.jpg",
        "blast map.png -o out.png --circle 1,2",
        "blast map.png -o out.png --circle 1,2,-3",
        "trace map.png --shell 1,1,nan,0",
        "trace map.png",
        "outline map.png --tolerance -1",
        "generate -o out.png --size 0x5",
    ] {
        desk.refuses(line, 2, "error:");
    }
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 5, "a failure left a file");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_bare_command_records_the_tour() {
    let desk = Desk::new();
    let output = desk.run("");
    assert!(String::from_utf8_lossy(&output.stderr).contains("no display"));
    assert!(desk.frames(String::from_utf8(output.stdout).unwrap().trim()) > 200);
    desk.refuses("play", 1, "no display");
}
