//! All that the sandbox remembers.

use keyboard_types::Code;
use wormcast::{Stamp, Style, Terrain};

use super::camera::{Camera, Fit};
use super::controls::{Action, Drawer, Tool};
use super::gesture::Gesture;
use super::ground::Ground;
use super::keeping::Keeper;
use super::scenery::{Scenery, View};
use super::world::World;
use crate::host::{Pointer, Request, Wish};
use crate::opened::Opened;

pub const BRUSH_RADII: [u32; 8] = [2, 4, 8, 12, 18, 26, 40, 64];

/// A generated map for the sandbox.
pub fn playground(seed: u64) -> Terrain {
    let style = [Style::Caves, Style::Islands, Style::Lakes][(seed % 3) as usize];
    Terrain::generate(800, 400, style, seed).expect("the size is within the limits")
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
    pub(super) file: Option<Opened>,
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
    pub wishes: Vec<Wish>,
}

impl Sandbox {
    /// The pixels that it needs on the frame's shorter side.
    pub const LEAST_SIDE: u32 = 270;

    pub fn new(map: Option<Terrain>, size: [u32; 2]) -> Self {
        let world = World::new(map.unwrap_or_else(|| playground(1)));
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
            file: None,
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
            wishes: Vec::new(),
        }
    }

    pub fn terrain(&self) -> &Terrain {
        self.world.terrain()
    }

    /// Changes the map, which can be undone.
    pub fn open(&mut self, map: Terrain) {
        self.keep_work();
        self.world.ground.replace(map);
        self.keeper.note_new_map();
        self.look_at_new_map(Fit::Never);
    }

    pub(super) fn look_at_new_map(&mut self, fit: Fit) {
        self.camera = Camera::on(self.terrain().bounds(), self.camera.size, fit);
        self.world.start_afresh();
    }

    /// Opens a map, fitted to the screen. Says whether it asks how that is to be read.
    pub fn open_file(&mut self, file: Opened) -> bool {
        self.open(file.loaded.terrain.clone());
        self.look_at_new_map(Fit::Always);
        let is_doubted = file.loaded.rule.is_some() && !file.loaded.warnings.is_empty();
        self.file = Some(file);
        self.set_drawer(is_doubted.then_some(Drawer::Reading));
        is_doubted
    }

    pub fn forget_history(&mut self) {
        self.world.ground = Ground::new(self.terrain().clone());
    }

    /// Shows earlier work, and says so, unless another map is in use. Then it is the oldest step.
    pub fn resume(&mut self, work: Terrain) -> bool {
        let is_free = self.file.is_none() && !self.world.ground.can_undo();
        if is_free {
            self.world.ground = Ground::new(work);
            self.look_at_new_map(Fit::IfLarge);
        } else {
            self.world.ground.put_behind(work);
        }
        is_free
    }

    pub(super) fn keep_work(&mut self) {
        self.wishes.extend(self.keeper.take(&self.world.ground).map(|file| match file {
            Ok(bytes) => Wish::Host(Request::KeepWork(bytes)),
            Err(error) => Wish::Say(format!("Your work cannot be kept: {error}")),
        }));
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
