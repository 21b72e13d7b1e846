//! What the page's scripts do for the scenes.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wormcast_screen::{Answer, App, Errand, Request, RoomStore, SAMPLE_RATE, Settings, Write};
use wormcast_session::Wire;

#[wasm_bindgen(typescript_custom_section)]
const PAGE: &str = "export interface Page {
  play(samples: Float32Array, rate: number): void;
  save(ending: string, bytes: Uint8Array): void;
  loadSettings(): string | undefined;
  storeSettings(text: string): void;
  maps: Maps;
  rooms: Rooms;
  copy(text: string): void;
  pickFile(): void;
  connect(address: string | undefined): void;
  send(bytes: Uint8Array): void;
}

export interface Rooms {
  deviceSecret(): Uint8Array;
  recall(code: string): Uint8Array | undefined;
  keep(code: string, bytes: Uint8Array | undefined): void;
}

export interface Maps {
  list(): void;
  read(id: string): void;
  write(id: string, staying: number, parts: Uint8Array[], card: Uint8Array | undefined): void;
  delete(id: string): void;
  remember(id: string): void;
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
    #[wasm_bindgen(method, js_name = loadSettings)]
    fn load_settings(page: &Page) -> Option<String>;
    #[wasm_bindgen(method, js_name = storeSettings)]
    fn store_settings(page: &Page, text: &str);
    #[wasm_bindgen(method, getter)]
    fn maps(page: &Page) -> Maps;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn rooms(page: &Page) -> Rooms;
    #[wasm_bindgen(method)]
    fn copy(page: &Page, text: &str);
    #[wasm_bindgen(method, js_name = pickFile)]
    fn pick_file(page: &Page);
    #[wasm_bindgen(method)]
    fn connect(page: &Page, address: Option<String>);
    #[wasm_bindgen(method)]
    fn send(page: &Page, bytes: Vec<u8>);

    pub(crate) type Rooms;
    #[wasm_bindgen(method, js_name = deviceSecret)]
    fn stored_secret(rooms: &Rooms) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = recall)]
    fn read(rooms: &Rooms, code: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = keep)]
    fn write(rooms: &Rooms, code: &str, bytes: Option<Vec<u8>>);

    type Maps;
    #[wasm_bindgen(method)]
    fn list(maps: &Maps);
    #[wasm_bindgen(method)]
    fn read(maps: &Maps, id: &str);
    #[wasm_bindgen(method)]
    fn write(maps: &Maps, id: &str, staying: usize, parts: Vec<Uint8Array>, card: Option<Vec<u8>>);
    #[wasm_bindgen(method)]
    fn delete(maps: &Maps, id: &str);
    #[wasm_bindgen(method)]
    fn remember(maps: &Maps, id: &str);

    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_randomly(bytes: &Uint8Array);
}

/// A `&mut [u8]` would reach JavaScript as a shared slice, which the optimiser takes to stay zero.
pub fn secret() -> [u8; 16] {
    let random = Uint8Array::new_with_length(16);
    fill_randomly(&random);
    let mut bytes = [0; 16];
    random.copy_to(&mut bytes);
    bytes
}

impl RoomStore for Rooms {
    fn device_secret(&self) -> [u8; 16] {
        self.stored_secret().try_into().unwrap_or_else(|_| secret())
    }

    fn recall(&self, code: &str) -> Option<Vec<u8>> {
        self.read(code)
    }

    fn keep(&self, code: &str, bytes: Option<&[u8]>) {
        self.write(code, bytes.map(<[u8]>::to_vec));
    }
}

impl Maps {
    fn run(&self, errand: Errand, app: &mut App) {
        match errand {
            Errand::List => self.list(),
            Errand::Read(id) => self.read(&id),
            Errand::Write(Write { id, staying, parts, card }) => {
                let parts = parts.iter().map(|part| Ok(Uint8Array::from(&*part.encode()?)));
                match parts.collect() {
                    Ok(parts) => self.write(&id, staying, parts, card),
                    Err(why) => app.hear_of_maps(Answer::Failed(id, why)),
                }
            }
            Errand::Delete(id) => self.delete(&id),
            Errand::Remember(id) => self.remember(&id),
        }
    }
}

impl Page {
    /// None if nothing is stored, as when the browser forbids storage. An error if that is damaged.
    pub(crate) fn settings(&self) -> Result<Option<Settings>, ()> {
        self.load_settings().map(|text| Settings::parse(&text)).transpose().map_err(drop)
    }

    pub(crate) fn grant(&self, request: Request, app: &mut App) {
        match request {
            Request::Play(sound) => self.play(sound.samples(), SAMPLE_RATE),
            Request::Save(ending, bytes) => self.save(ending, bytes),
            Request::StoreSettings(change) => {
                let stored = self.settings().ok().flatten();
                let settings =
                    stored.map_or_else(|| app.settings().clone(), |stored| change.made_to(stored));
                self.store_settings(&settings.to_text());
                app.use_settings(settings);
            }
            Request::Maps(errand) => self.maps().run(errand, app),
            Request::Copy(text) => self.copy(&text),
            Request::PickFile => self.pick_file(),
            Request::Wire(Wire::Open(address)) => self.connect(Some(address)),
            Request::Wire(Wire::Close) => self.connect(None),
            Request::Wire(Wire::Send(bytes)) => self.send(bytes),
            Request::Quit => {}
        }
    }
}
