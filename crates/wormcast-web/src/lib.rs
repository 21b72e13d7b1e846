//! The scenes, for the scripts in `site/` to drive. Internal: it may change in any release.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wormcast::Stamp;
use wormcast_screen::{
    App, Event, Options, Pad, Phase, Place, Pointer, Request, SAMPLE_RATE, Settings,
};

#[wasm_bindgen(typescript_custom_section)]
const PAGE: &str = "export interface Page {
  play(samples: Float32Array, rate: number): void;
  save(ending: string, bytes: Uint8Array): void;
  store(settings: string): void;
}";

#[wasm_bindgen]
extern "C" {
    /// What grants the scenes' requests.
    #[wasm_bindgen(typescript_type = "Page")]
    pub type Page;
    #[wasm_bindgen(method)]
    fn play(page: &Page, samples: Vec<f32>, rate: u32);
    #[wasm_bindgen(method)]
    fn save(page: &Page, ending: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    fn store(page: &Page, settings: &str);
}

/// An [`App`], in terms that JavaScript has. Each method is explained there.
#[wasm_bindgen]
pub struct Host {
    app: App,
    page: Page,
}

#[wasm_bindgen]
#[allow(missing_docs)]
impl Host {
    #[wasm_bindgen(constructor)]
    pub fn new(page: Page, width: u32, height: u32, settings: &str, seed: u32) -> Self {
        let settings = Settings::parse(settings);
        let options = Options {
            settings: settings.clone().unwrap_or_default(),
            seed: seed.into(),
            ..Options::default()
        };
        let mut app = App::new(options, [width, height]);
        if settings.is_err() {
            app.notify("The remembered keys are damaged, so these are the default ones");
        }
        Self { app, page }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.app.resize([width, height]);
    }

    #[wasm_bindgen(getter = inSandbox)]
    pub fn in_sandbox(&self) -> bool {
        self.app.place() == Place::Sandbox
    }

    #[wasm_bindgen(setter = inSandbox)]
    pub fn set_in_sandbox(&mut self, in_sandbox: bool) {
        self.app.go(if in_sandbox { Place::Sandbox } else { Place::Game });
    }

    #[wasm_bindgen(js_name = expectTouch)]
    pub fn expect_touch(&mut self) {
        self.app.expect_touch();
    }

    pub fn key(&mut self, code: &str, is_down: bool) {
        if let Ok(code) = code.parse() {
            self.app.handle(if is_down { Event::KeyDown(code) } else { Event::KeyUp(code) });
        }
    }

    /// `finger` is left out for a mouse. `is_down` is left out for a move.
    pub fn pointer(
        &mut self,
        finger: Option<u32>,
        is_main_button: bool,
        is_down: Option<bool>,
        x: i32,
        y: i32,
    ) {
        let button = if is_main_button { Pointer::Mouse } else { Pointer::OtherButton };
        let pointer = finger.map_or(button, |finger| Pointer::Touch(finger.into()));
        let phase =
            is_down.map_or(Phase::Move, |is_down| if is_down { Phase::Down } else { Phase::Up });
        self.app.handle(Event::Pointer(pointer, phase, [x, y]));
    }

    pub fn wheel(&mut self, notches: f32, x: i32, y: i32) {
        self.app.handle(Event::Wheel(notches, [x, y]));
    }

    pub fn pad(&mut self, number: usize, buttons: u16, x: f32, y: f32) {
        self.app.handle(Event::Pad(number, Pad { buttons, stick: [x, y] }));
    }

    pub fn blur(&mut self) {
        self.app.handle(Event::FocusLost);
    }

    #[wasm_bindgen(js_name = readMap)]
    pub fn read_map(&mut self, names: Vec<String>, files: Vec<Uint8Array>) -> Result<(), JsError> {
        let files: Vec<_> = files.iter().map(Uint8Array::to_vec).collect();
        let named: Vec<_> = names
            .iter()
            .zip(&files)
            .map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
            .collect();
        Ok(self.app.read_map(&named)?)
    }

    #[wasm_bindgen(js_name = readStamp)]
    pub fn read_stamp(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsError> {
        self.app.use_stamp(
            Stamp::from_bytes(bytes).map_err(|error| JsError::new(&format!("{name}: {error}")))?,
        );
        Ok(())
    }

    #[wasm_bindgen(getter = wantsStamp)]
    pub fn wants_stamp(&self) -> bool {
        self.app.wants_stamp()
    }

    /// Gives x, y, width and height for each changed part of the frame.
    pub fn advance(&mut self, now: f64) -> Vec<u32> {
        let changed = self.app.advance(now);
        for request in self.app.take_requests() {
            match request {
                Request::Play(sound) => self.page.play(sound.samples(), SAMPLE_RATE),
                Request::Save(ending, bytes) => self.page.save(ending, bytes),
                Request::StoreSettings(text) => self.page.store(&text),
                Request::Quit => {}
            }
        }
        changed
            .iter()
            .flat_map(|area| [area.x as u32, area.y as u32, area.width, area.height])
            .collect()
    }

    /// The frame's address in memory, its width and height, and its scale.
    pub fn frame(&self) -> Vec<u32> {
        let frame = self.app.frame();
        vec![frame.rgba().as_ptr() as u32, frame.size()[0], frame.size()[1], self.app.scale()]
    }

    #[wasm_bindgen(js_name = noteWork)]
    pub fn note_work(&mut self, milliseconds: f32) {
        self.app.note_work(milliseconds);
    }

    #[wasm_bindgen(getter)]
    pub fn title(&self) -> String {
        self.app.title()
    }
}
