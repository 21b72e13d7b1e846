//! What a list shows of a kept map. It is stored as TOML, a zero byte, and a PNG.

use serde::{Deserialize, Serialize};
use wormcast::{Image, Terrain};

use crate::graphics::{Canvas, Lens, TerrainView};

/// The most pixels that a card's picture has, each way.
pub const THUMBNAIL_SIZE: [u32; 2] = [64, 36];

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub name: String,
    pub size: Option<[u32; 2]>,
    /// A draft is a map that nobody has changed. It is not listed, and may be cleared away.
    pub is_draft: bool,
    #[serde(skip)]
    pub thumbnail: Canvas,
}

impl Default for Card {
    fn default() -> Self {
        Self { name: "A map".to_owned(), size: None, is_draft: false, thumbnail: Canvas::default() }
    }
}

impl Card {
    pub fn of(name: &str, terrain: &Terrain) -> Self {
        let size = [terrain.width(), terrain.height()];
        let shrink = size[0].div_ceil(THUMBNAIL_SIZE[0]).max(size[1].div_ceil(THUMBNAIL_SIZE[1]));
        let lens = Lens { shrink: shrink as i32, collision: false };
        let mut view = TerrainView::default();
        view.update(terrain, lens.project(terrain.bounds()), lens);
        let thumbnail = view.picture().clone();
        Self { name: name.to_owned(), size: Some(size), is_draft: false, thumbnail }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = toml::to_string(self).expect("plain data always serialises").into_bytes();
        bytes.push(0);
        let [width, height] = self.thumbnail.size();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        // It fails only if there is no picture, which a card can do without.
        _ = encoder.write_header().and_then(|mut png| png.write_image_data(self.thumbnail.rgba()));
        bytes
    }

    /// Whatever is damaged is left at its default, so that the map is still listed.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut halves = bytes.splitn(2, |&byte| byte == 0);
        let card = halves.next().and_then(|text| toml::from_str(str::from_utf8(text).ok()?).ok());
        let thumbnail = halves
            .next()
            .and_then(|png| Image::from_bytes(png).ok())
            .map(|image| Canvas::from_rgba([image.width(), image.height()], image.rgba()));
        Self { thumbnail: thumbnail.unwrap_or_default(), ..card.unwrap_or_default() }
    }
}

/// Returns the card for a lone `.wcmap`, which is how earlier releases kept the sandbox's work.
pub fn card_of_earlier_work(wcmap: &[u8]) -> Vec<u8> {
    const NAME: &str = "Earlier work";
    match Terrain::from_wcmap(wcmap) {
        Ok(terrain) => Card::of(NAME, &terrain).to_bytes(),
        Err(_) => Card { name: NAME.to_owned(), ..Card::default() }.to_bytes(),
    }
}
