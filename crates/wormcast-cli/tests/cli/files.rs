//! Files as people bring them, and outputs that are not plain files.

use serde_json::json;

use crate::desk::Desk;

#[test]
fn a_doubt_says_which_flag_to_try_and_that_flag_settles_it() {
    let desk = Desk::new();
    desk.draw(
        "night.png",
        [40, 30],
        |_, y| if y < 20 { [0, 0, 0, 255] } else { [150, 90, 40, 255] },
    );
    let warning = desk.warnings("info night.png");
    assert!(warning.starts_with("warning: night.png: ") && warning.contains("--air"), "{warning}");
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
