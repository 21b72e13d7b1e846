//! All that the sandbox remembers.

use std::rc::Rc;

use keyboard_types::Code;
use wormcast::{Stamp, Style, Terrain, Theme};

use super::camera::{Camera, Fit};
use super::controls::{Action, Drawer, Tool};
use super::gallery::Gallery;
use super::gesture::Gesture;
use super::ground::Ground;
use super::journal::Journal;
use super::keeping::Keeper;
use super::origin::{Origin, Source};
use super::resuming::Resuming;
use super::scenery::{Scenery, View};
use super::world::World;
use crate::host::{Pointer, Wish};
use crate::kept::Base;
use crate::opened::Opened;

pub const BRUSH_RADII: [u32; 8] = [2, 4, 8, 12, 18, 26, 40, 64];

/// The styles of the sandbox's maps, each with its theme. Seeds take them in turn.
const PLAYGROUNDS: [(Style, &str); 6] = [
    (Style::Caves, "foundry"),
    (Style::Islands, "meadow"),
    (Style::Lakes, "desert"),
    (Style::Caverns, "grotto"),
    (Style::Archipelago, "tundra"),
    (Style::Mine, "volcano"),
];

fn playground_kind(seed: u64) -> (Style, &'static str) {
    PLAYGROUNDS[(seed % PLAYGROUNDS.len() as u64) as usize]
}

pub fn playground_style(seed: u64) -> Style {
    playground_kind(seed).0
}

/// A generated map for the sandbox.
pub fn playground(seed: u64) -> Terrain {
    let (style, theme) = playground_kind(seed);
    let mut terrain =
        Terrain::generate(800, 400, style, seed).expect("the size is within the limits");
    Theme::built_in(theme).and_then(|theme| terrain.set_theme(&theme)).expect("it is built in");
    terrain
}

pub struct Sandbox {
    pub(super) world: World,
    pub(super) camera: Camera,
    pub(super) scenery: Scenery,
    pub(super) tool: Tool,
    /// A place in [`BRUSH_RADII`].
    pub(super) brush: usize,
    /// The player's own explosion image, and whether it stands in for a crater of the brush's size.
    pub(super) stamp: Option<Stamp>,
    pub(super) uses_stamp: bool,
    pub(super) view: View,
    pub(super) drawer: Option<Drawer>,
    pub(super) shows_help: bool,
    /// The list of kept maps, while it shows in place of all else.
    pub(super) gallery: Option<Gallery>,
    /// Whether the next click names the colour that is air.
    pub(super) is_picking_air: bool,
    /// The side of what a thumb can hit, once the screen has been touched.
    pub(super) thumb: Option<u32>,
    pub(super) gesture: Gesture,
    /// Where the mouse is.
    pub(super) hover: Option<[i32; 2]>,
    /// Notches of the wheel that have not yet made a step of zoom.
    pub(super) wheel: f32,
    pub(super) held: Vec<Code>,
    pub(super) held_buttons: Vec<(Pointer, Action)>,
    pub(super) seed: u64,
    pub(super) scenes_opened: usize,
    pub(super) keeper: Keeper,
    pub(super) resuming: Resuming,
    pub wishes: Vec<Wish>,
}

impl Sandbox {
    /// The pixels that it needs on the frame's shorter side.
    pub const LEAST_SIDE: u32 = 270;

    pub fn new(map: Option<Terrain>, size: [u32; 2]) -> Self {
        let map = map.unwrap_or_else(|| playground(1));
        let origin = Origin::made(&format!("{:?}", playground_style(1)), map.clone());
        let world = World::new(Ground::new(origin, map));
        Self {
            camera: Camera::on(world.terrain().bounds(), size, Fit::Never),
            world,
            scenery: Scenery::default(),
            tool: Tool::Dig,
            brush: 3,
            stamp: None,
            uses_stamp: false,
            view: View::Art,
            drawer: None,
            shows_help: false,
            gallery: None,
            is_picking_air: false,
            thumb: None,
            gesture: Gesture::None,
            hover: None,
            wheel: 0.0,
            held: Vec::new(),
            held_buttons: Vec::new(),
            seed: 1,
            scenes_opened: 0,
            keeper: Keeper::default(),
            resuming: Resuming::Done,
            wishes: Vec::new(),
        }
    }

    pub fn terrain(&self) -> &Terrain {
        self.world.terrain()
    }

    /// Changes to a map that has no file.
    pub fn open(&mut self, name: &str, map: Terrain) {
        self.open_as(Origin::made(name, map.clone()), map, Fit::Never);
    }

    /// Changes the map, which can be undone.
    pub(super) fn open_as(&mut self, origin: Rc<Origin>, map: Terrain, fit: Fit) {
        self.keeper.keep_work(&self.world.ground);
        self.world.ground.replace(origin, map);
        self.keeper.watch(&self.world.ground);
        self.resuming = Resuming::Done;
        self.gallery = None;
        self.gesture = Gesture::None;
        self.set_drawer(None);
        self.look_at_new_map(fit);
    }

    pub(super) fn look_at_new_map(&mut self, fit: Fit) {
        self.camera = Camera::on(self.terrain().bounds(), self.camera.size, fit);
        self.world.start_afresh();
    }

    /// Opens a map, fitted to the screen. Says whether it asks how that is to be read.
    pub fn open_file(&mut self, file: Opened, base: Base) -> bool {
        let is_doubted = file.loaded.rule.is_some() && !file.loaded.warnings.is_empty();
        let (name, map) = (file.name.clone(), base.terrain().clone());
        let source = Source { file, edits: Vec::new() };
        self.open_as(Origin::new(&name, base, Some(source), Journal::default()), map, Fit::Always);
        self.set_drawer(is_doubted.then_some(Drawer::Reading));
        is_doubted
    }

    pub fn forget_history(&mut self) {
        self.world.ground = Ground::new(self.world.ground.origin().clone(), self.terrain().clone());
    }

    /// Ends all that keys and pointers are doing, and keeps the work.
    pub(super) fn let_go(&mut self) {
        self.held.clear();
        self.held_buttons.clear();
        self.gesture = Gesture::None;
        self.keeper.keep_work(&self.world.ground);
    }

    pub fn title(&self) -> String {
        self.gallery.as_ref().map_or_else(|| "Sandbox".to_owned(), Gallery::title)
    }

    pub fn use_stamp(&mut self, stamp: Stamp) {
        self.stamp = Some(stamp);
        self.uses_stamp = true;
        self.tool = Tool::Blast;
    }

    pub(super) fn stamp_in_use(&self) -> Option<&Stamp> {
        self.stamp.as_ref().filter(|_| self.uses_stamp)
    }

    pub fn is_blasting(&self) -> bool {
        self.tool == Tool::Blast
    }

    pub fn show_help(&mut self) {
        self.gallery = None;
        self.shows_help = true;
    }

    pub fn resize(&mut self, size: [u32; 2], thumb: Option<u32>) {
        self.camera.resize(size);
        self.thumb = thumb;
    }

    /// The pixel of the map at a point on the screen.
    pub fn pixel_under(&self, point: [i32; 2]) -> [i32; 2] {
        self.camera.to_map(point)
    }
}
