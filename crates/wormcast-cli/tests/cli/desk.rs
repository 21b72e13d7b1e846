use std::fs;
use std::process::{Command, Output};

use image::{AnimationDecoder, Rgba, RgbaImage};
use serde_json::Value;

/// A folder with `map.png`, 100×60: white down to row 40, and then brown with a grey square in it.
pub struct Desk(pub tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.draw("map.png", [100, 60], |x, y| match (x, y) {
            (_, ..40) => [255; 4],
            (80..90, 45..55) => [90, 90, 90, 255],
            _ => [150, 90, 40, 255],
        });
        desk
    }

    pub fn draw(
        &self,
        name: &str,
        [width, height]: [u32; 2],
        colour: impl Fn(u32, u32) -> [u8; 4],
    ) {
        RgbaImage::from_fn(width, height, |x, y| Rgba(colour(x, y)))
            .save(self.0.path().join(name))
            .unwrap();
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn pixel(&self, name: &str, x: u32, y: u32) -> [u8; 4] {
        image::load_from_memory(&self.read(name)).unwrap().to_rgba8().get_pixel(x, y).0
    }

    pub fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// What it says on standard error, when it succeeds.
    pub fn warnings(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}");
        String::from_utf8(output.stderr).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wormcast"));
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path())
            .env("TMPDIR", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn json(&self, line: &str) -> Value {
        let output = self.run(&format!("{line} --json"));
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    pub fn refuses(&self, line: &str, status: i32, words: &str) {
        let output = self.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status)
                && message.contains(words)
                && output.stdout.is_empty(),
            "{line}: {message}"
        );
    }

    pub fn frames(&self, name: &str) -> usize {
        let decoder =
            image::codecs::gif::GifDecoder::new(std::io::Cursor::new(self.read(name))).unwrap();
        decoder.into_frames().map(Result::unwrap).count()
    }
}
