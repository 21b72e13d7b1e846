//! Settings that a release stored. These samples never change: players have them too.

use wormcast_screen::Settings;

/// The fields are private, so this looks for their values in the debug form.
fn assert_holds(text: &str, values: &[&str]) {
    let read = format!("{:?}", Settings::parse(text).unwrap());
    for value in values {
        assert!(read.contains(value), "{value} is not in {read}");
    }
}

#[test]
fn settings_of_version_2_open_whole() {
    assert_holds(
        include_str!("../samples/settings-2.toml"),
        &["muted: false", "[Numpad4, Numpad6, Numpad8, Numpad5, KeyQ, ", "Замок", "127.0.0.1:8040"],
    );
    assert_holds(
        include_str!("../samples/settings-2-every-key.toml"),
        &[
            "muted: true",
            "[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyQ, KeyE, KeyY",
            "[KeyU, KeyP, KeyJ, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6",
            "[Space, Comma, Period, Slash, Quote, Backquote, Backslash, BracketLeft, BracketRight",
            "[Insert, PageUp, Numpad3, NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, ShiftLeft, ShiftRight",
            "name: \"Замок\"",
            "server: \"http://127.0.0.1:8040/\"",
        ],
    );
}
