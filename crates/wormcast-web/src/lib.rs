//! The scenes, for the scripts in `site/` to drive. Internal: it may change in any release.

mod maps;
mod page;
mod trial;

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wormcast::{Rect, Stamp};
use wormcast_duel::Rules;
use wormcast_screen::{
    App, Event, Keeping, Lettering, Network, Opened, Options, Pad, Phase, Place, Pointer,
};
use wormcast_session::{Heard, Link};

pub use maps::{MapAnswer, card_of_earlier_work, is_shared};
use page::{Page, secret};
pub use trial::{SceneTrial, Trial};

/// An [`App`], in terms that JavaScript has. Each method is explained there.
#[wasm_bindgen]
pub struct Host {
    app: App,
    page: Page,
    server: Option<String>,
}

#[wasm_bindgen]
#[allow(missing_docs)]
impl Host {
    /// `server` is where the rooms are, if not at the page's own `address`.
    #[wasm_bindgen(constructor)]
    pub fn new(page: Page, address: String, server: Option<String>) -> Self {
        let store = std::rc::Rc::new(page.rooms());
        let network = Some(Network { page: Some(address), server: server.clone(), store, secret });
        let seed = u128::from_le_bytes(secret()) as u64;
        let settings = page.settings().ok().flatten().unwrap_or_default();
        let options = Options { seed, network, settings, ..Options::default() };
        let mut host = Self { app: App::new(options, [1, 1]), page, server };
        host.read_settings();
        host
    }

    #[wasm_bindgen(js_name = readSettings)]
    pub fn read_settings(&mut self) {
        match self.page.settings() {
            Ok(settings) => self.app.use_settings(settings.unwrap_or_default()),
            Err(()) => self.app.notify("The remembered settings are damaged, so they are not used"),
        }
    }

    /// Some requests are allowed only while the key or the tap that caused them is being handled.
    fn handle(&mut self, event: Event) {
        self.app.handle(event);
        self.grant_requests();
    }

    fn grant_requests(&mut self) {
        for request in self.app.take_requests() {
            self.page.grant(request, &mut self.app);
        }
    }

    pub fn resize(&mut self, width: u32, height: u32, density: f32) {
        self.app.resize([width, height], density);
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

    /// `label` is what the layout has on the key.
    pub fn key(&mut self, code: &str, label: &str, is_down: bool) {
        let code = self.app.key_for(code.parse().unwrap_or_default(), label.parse().ok());
        self.handle(if is_down { Event::KeyDown(code) } else { Event::KeyUp(code) });
    }

    /// Takes a key that went down with Ctrl or Command. Returns whether the scene has a use for it.
    pub fn shortcut(&mut self, code: &str, label: &str, has_shift: bool) -> bool {
        let event =
            Event::shortcut(code.parse().unwrap_or_default(), label.parse().ok(), has_shift);
        let is_used = |event: &Event| matches!(event, Event::Shortcut('z' | 'Z' | 'y'));
        let event = event.filter(|event| self.in_sandbox() && is_used(event));
        event.map(|event| self.handle(event)).is_some()
    }

    #[wasm_bindgen(getter = takesAnyKey)]
    pub fn takes_any_key(&self) -> bool {
        self.app.takes_any_key()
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
        self.handle(Event::Pointer(pointer, phase, [x, y]));
    }

    #[wasm_bindgen(js_name = cancelPointer)]
    pub fn cancel_pointer(&mut self, finger: Option<u32>) {
        let pointers = match finger {
            Some(finger) => vec![Pointer::Touch(finger.into())],
            None => vec![Pointer::Mouse, Pointer::OtherButton],
        };
        for pointer in pointers {
            self.handle(Event::Pointer(pointer, Phase::Cancel, [-1, -1]));
        }
    }

    pub fn wheel(&mut self, notches: f32, x: i32, y: i32) {
        self.app.handle(Event::Wheel(notches, [x, y]));
    }

    pub fn pad(&mut self, number: usize, buttons: u16, x: f32, y: f32) {
        self.app.handle(Event::Pad(number, Pad { buttons, stick: [x, y] }));
    }

    pub fn blur(&mut self) {
        self.handle(Event::FocusLost);
    }

    #[wasm_bindgen(js_name = showControls)]
    pub fn show_controls(&mut self) {
        self.app.show_controls();
    }

    pub fn notify(&mut self, text: &str) {
        self.app.notify(text);
    }

    #[wasm_bindgen(getter)]
    pub fn notice(&self) -> Option<String> {
        self.app.notice().map(str::to_owned)
    }

    #[wasm_bindgen(js_name = readMap)]
    pub fn read_map(
        &mut self,
        names: Vec<String>,
        files: Vec<Uint8Array>,
        is_dropped: bool,
    ) -> Result<(), JsError> {
        let map = Opened::from_files(
            names.into_iter().zip(files.iter().map(Uint8Array::to_vec)).collect(),
        );
        let only = if let ([file], true) = (&files[..], is_dropped) { Some(file) } else { None };
        Ok(self.app.open_dropped(map, || Stamp::from_bytes(&only?.to_vec()).ok())?)
    }

    #[wasm_bindgen(js_name = readRules)]
    pub fn read_rules(&mut self, name: &str, text: &str) -> Result<(), JsError> {
        self.app.use_rules(name, Rules::parse(text).map_err(|error| in_file(name, error))?);
        Ok(())
    }

    #[wasm_bindgen(js_name = readStamp)]
    pub fn read_stamp(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsError> {
        self.app.use_stamp(Stamp::from_bytes(bytes).map_err(|error| in_file(name, error))?);
        Ok(())
    }

    #[wasm_bindgen(js_name = startKeeping)]
    pub fn start_keeping(&mut self, last: Option<String>) {
        let run = u128::from_le_bytes(secret()) as u64;
        self.app.start_keeping(Keeping { run, last, writes_drafts: true });
    }

    #[wasm_bindgen(js_name = hearOfMaps)]
    pub fn hear_of_maps(&mut self, answer: MapAnswer) {
        self.app.hear_of_maps(answer.0);
        self.grant_requests();
    }

    #[wasm_bindgen(getter = awaitsMap)]
    pub fn awaits_map(&self) -> bool {
        self.app.awaits_map()
    }

    #[wasm_bindgen(getter = hasSomethingToLose)]
    pub fn has_something_to_lose(&self) -> bool {
        self.app.has_something_to_lose()
    }

    /// The page speaks to no server but its own, whatever the link says.
    pub fn join(&mut self, link: &str) {
        self.app.join(Link::parse(link).and_then(|link| link.with_server(self.server.as_deref())));
    }

    #[wasm_bindgen(getter)]
    pub fn link(&self) -> Option<String> {
        self.app.link().map(Link::to_string)
    }

    /// The socket has opened, has brought a `message`, or is closed.
    pub fn hear(&mut self, is_open: bool, message: Option<Vec<u8>>, now: f64) {
        let heard =
            if is_open { message.map_or(Heard::Opened, Heard::Message) } else { Heard::Closed };
        self.app.hear(heard, now);
        self.grant_requests();
    }

    /// The newest confirmed second of an online match: its tick and its checksum.
    #[wasm_bindgen(getter)]
    pub fn confirmed(&self) -> Option<String> {
        let check = self.app.online()?.last_check()?;
        Some(format!("{} {:016x}", check.tick, check.checksum))
    }

    /// Its label, its text and its most letters, or nothing.
    #[wasm_bindgen(getter)]
    pub fn prompt(&self) -> Vec<String> {
        let parts = self
            .app
            .prompt()
            .map(|prompt| [prompt.label.to_owned(), prompt.text.clone(), prompt.most.to_string()]);
        parts.into_iter().flatten().collect()
    }

    #[wasm_bindgen(js_name = draftAnswer)]
    pub fn draft_answer(&mut self, text: &str) {
        self.app.draft_answer(text);
    }

    pub fn answer(&mut self, text: Option<String>) {
        self.app.answer(text.as_deref());
        self.grant_requests();
    }

    pub fn play(&mut self, now: f64) {
        self.app.play(now);
        self.grant_requests();
    }

    /// Gives x, y, width and height for each changed part of the frame.
    pub fn advance(&mut self, now: f64) -> Vec<u32> {
        let changed = self.app.advance(now);
        self.grant_requests();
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

    /// For each of the frame's letterings: its x, y, width, height and CSS colour, and its text,
    /// with a tab between them.
    #[wasm_bindgen(getter)]
    pub fn letterings(&self) -> Vec<String> {
        let describe = |Lettering { text, area, colour }: &Lettering| {
            let (Rect { x, y, width, height }, colour) = (area, u32::from_be_bytes(*colour));
            format!("{x}\t{y}\t{width}\t{height}\t#{colour:08x}\t{text}")
        };
        self.app.frame().letterings().iter().map(describe).collect()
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

fn in_file(name: &str, error: impl std::fmt::Display) -> JsError {
    JsError::new(&format!("{name}: {error}"))
}
