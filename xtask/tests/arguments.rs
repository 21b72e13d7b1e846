//! The command line of `cargo xtask`.

use std::process::Command;

#[test]
fn a_server_address_that_could_become_markup_is_refused() {
    let address = r#"https://example.org/"><script>"#;
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(["web", "--server", address])
        .output()
        .unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("give it as https://HOST"));
}
