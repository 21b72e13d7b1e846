//! Files as people bring them, and outputs that are not plain files.

use serde_json::json;

use crate::desk::Desk;

const BROWN: [u8; 4] = [150, 90, 40, 255];

#[test]
fn info_says_why_it_read_a_map_as_it_did() {
    let desk = Desk::new();
    desk.draw("day.png", [40, 30], |_, y| if y < 20 { [90, 160, 230, 255] } else { BROWN });
    let info = desk.json("info day.png");
    assert_eq!(json!([info["air"], info["rule"], info["warnings"]]), json!([800, "key", []]));
    let reason = info["reasons"][0].as_str().unwrap();
    assert!(reason.contains("5aa0e6 fills the top row"), "{reason}");
    assert!(String::from_utf8(desk.run("info day.png").stdout).unwrap().contains(reason));
}

#[test]
fn several_colours_can_be_named_as_air() {
    let desk = Desk::new();
    let rows = [[90, 160, 230, 255], [255; 4], BROWN];
    desk.draw("cloudy.png", [40, 30], |_, y| rows[usize::from(y > 15) + usize::from(y > 19)]);
    assert!(desk.warnings("info cloudy.png").contains("--air COLOUR, once for each"));
    let info = desk.json("info cloudy.png --air 5aa0e6 --air white");
    assert_eq!(json!([info["air"], info["warnings"]]), json!([800, []]));
}

#[test]
fn a_warning_says_which_flag_to_try_and_that_flag_settles_it() {
    let desk = Desk::new();
    desk.draw("night.png", [40, 30], |_, y| match y {
        ..20 => [0, 0, 0, 255],
        20..22 => [255; 4],
        _ => BROWN,
    });
    let warning = desk.warnings("info night.png");
    assert!(warning.starts_with("warning: night.png: ") && warning.contains("--air black"));
    for colour in ["black", "BLACK", "000000", "#000000"] {
        let line = format!("info night.png --air {colour}");
        let info = desk.json(&line);
        assert_eq!(
            json!([info["air"], info["destructible"], desk.warnings(&line)]),
            json!([800, 400, ""])
        );
    }
    for colour in ["blue", "12345", "+12345", "#ff00ff00"] {
        desk.refuses(&format!("info night.png --air {colour}"), 2, "six hex digits");
    }

    desk.draw("hole.png", [3, 3], |x, y| [255 * u8::from([x, y] == [1, 1]), 0, 0, 255]);
    let blast = "blast map.png -o out.png --stamp hole.png@20,50 --stamp hole.png@30,50";
    assert_eq!(desk.warnings(blast).matches("--hole").count(), 1);
    assert_eq!(desk.json(&format!("{blast} --hole Ff0000"))["removed"], 2);
    assert!(desk.warnings(&format!("{blast} --hole magenta")).contains("no pixel"));
}

#[test]
fn the_memory_limit_is_named_and_can_be_raised() {
    let desk = Desk::new();
    desk.draw("large.png", [1000, 1000], |_, _| [150, 90, 40, 255]);
    desk.json("convert large.png -o large.wcmap");
    for map in ["large.png", "large.wcmap"] {
        desk.refuses(
            &format!("info {map} --memory-limit 2"),
            1,
            "memory limit of 2 MiB; --memory-limit",
        );
        assert_eq!(desk.json(&format!("info {map} --memory-limit 20"))["width"], 1000);
    }
}

#[test]
#[cfg(unix)]
fn an_output_that_is_a_pipe_is_written_into() {
    let desk = Desk::new();
    let pipe = desk.0.path().join("pipe.png");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || std::fs::read(pipe).unwrap());
    desk.json("render map.png -o pipe.png");
    desk.json("render map.png -o plain.png");
    assert!(!desk.0.path().join("pipe.png").is_file());
    assert_eq!(reader.join().unwrap(), desk.read("plain.png"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_is_killed_leaves_no_file() {
    let desk = Desk::new();
    let mut child = desk.command("simulate map.png --ticks 10000000 -o long.gif").spawn().unwrap();
    let is_writing = || {
        let open = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
        let mut targets = open.filter_map(|entry| entry.path().read_link().ok());
        targets.any(|target| target.parent() == Some(desk.0.path()) && !target.ends_with("map.png"))
    };
    let began = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        is_writing()
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(began);
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 1);
}
