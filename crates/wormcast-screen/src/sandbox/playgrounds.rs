//! The maps, themes and scenes that the sandbox offers, each in turn.

use wormcast::{Style, Terrain, Theme};
use wormcast_scenes::{SCENES, Scene};

/// The styles of the sandbox's maps, each with its theme. Seeds take them in turn.
const PLAYGROUNDS: [(Style, &str); 6] = [
    (Style::Caves, "foundry"),
    (Style::Islands, "meadow"),
    (Style::Lakes, "desert"),
    (Style::Caverns, "grotto"),
    (Style::Archipelago, "tundra"),
    (Style::Mine, "volcano"),
];

fn kind(seed: u64) -> (Style, &'static str) {
    PLAYGROUNDS[(seed % PLAYGROUNDS.len() as u64) as usize]
}

/// A generated map for the sandbox.
pub fn playground(seed: u64) -> Terrain {
    let (style, theme) = kind(seed);
    let mut terrain =
        Terrain::generate(800, 400, style, seed).expect("the size is within the limits");
    Theme::built_in(theme).and_then(|theme| terrain.set_theme(&theme)).expect("it is built in");
    terrain
}

#[derive(Default)]
pub struct Playgrounds {
    seed: u64,
    /// The places of the theme and the scene that come next.
    theme: usize,
    scene: usize,
}

impl Playgrounds {
    /// Returns a new map, with its name.
    pub fn next_map(&mut self) -> (String, Terrain) {
        self.seed += 1;
        (format!("{:?}", kind(self.seed).0), playground(self.seed))
    }

    /// Returns the name of the theme in this place, or of the next.
    pub fn theme(&mut self, place: Option<usize>) -> &'static str {
        let names: Vec<_> = Theme::names().collect();
        self.theme = place.unwrap_or(self.theme) + 1;
        names[(self.theme - 1) % names.len()]
    }

    pub fn scene(&mut self, place: Option<usize>) -> Scene {
        self.scene = place.unwrap_or(self.scene) + 1;
        SCENES[(self.scene - 1) % SCENES.len()]
    }
}
