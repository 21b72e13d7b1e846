//! All that the sandbox remembers.

use std::rc::Rc;

use wormcast::{Stamp, Terrain};

use super::camera::{Camera, Fit};
use super::controls::{Drawer, Tool};
use super::gallery::Gallery;
use super::gesture::{Gesture, Hands};
use super::ground::Ground;
use super::journal::Journal;
use super::keeping::Keeper;
use super::origin::{Origin, Source};
use super::playgrounds::Playgrounds;
use super::resuming::Resuming;
use super::scenery::{Scenery, View};
use super::toolbox::Toolbox;
use super::world::World;
use crate::host::Wish;
use crate::kept::Base;
use crate::opened::Opened;

pub struct Sandbox {
    pub(super) world: World,
    pub(super) camera: Camera,
    pub(super) scenery: Scenery,
    pub(super) toolbox: Toolbox,
    pub(super) view: View,
    pub(super) drawer: Option<Drawer>,
    pub(super) shows_help: bool,
    /// The list of kept maps, while it shows in place of all else.
    pub(super) gallery: Option<Gallery>,
    /// Whether the next click names the colour that is air.
    pub(super) is_picking_air: bool,
    /// The side of what a thumb can hit, once the screen has been touched.
    pub(super) thumb: Option<u32>,
    /// A picture that could be a map or an explosion image, until the user has said which.
    pub(super) dropped: Option<(Opened, Stamp)>,
    pub(super) hands: Hands,
    pub(super) playgrounds: Playgrounds,
    pub(super) keeper: Keeper,
    pub(super) resuming: Resuming,
    pub wishes: Vec<Wish>,
}

impl Sandbox {
    /// The pixels that it needs on the frame's shorter side.
    pub const LEAST_SIDE: u32 = 270;

    pub fn new(map: Option<Terrain>, size: [u32; 2]) -> Self {
        let mut playgrounds = Playgrounds::default();
        let (name, generated) = playgrounds.next_map();
        let map = map.unwrap_or(generated);
        let origin = Origin::made(&name, map.clone());
        let world = World::new(Ground::new(origin, map));
        Self {
            camera: Camera::on(world.terrain().bounds(), size, Fit::Never),
            world,
            scenery: Scenery::default(),
            toolbox: Toolbox::default(),
            view: View::Art,
            drawer: None,
            shows_help: false,
            gallery: None,
            is_picking_air: false,
            thumb: None,
            dropped: None,
            hands: Hands::default(),
            playgrounds,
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
        self.hands.gesture = Gesture::None;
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
        let source = Source { file, edits: Vec::new(), air: None };
        self.open_as(Origin::new(&name, base, Some(source), Journal::default()), map, Fit::Always);
        self.set_drawer(is_doubted.then_some(Drawer::Reading));
        is_doubted
    }

    pub fn forget_history(&mut self) {
        self.world.ground = Ground::new(self.world.ground.origin().clone(), self.terrain().clone());
    }

    /// Ends all that keys and pointers are doing, and keeps the work.
    pub(super) fn let_go(&mut self) {
        self.hands.let_go();
        self.keeper.keep_work(&self.world.ground);
    }

    pub fn title(&self) -> String {
        self.gallery.as_ref().map_or_else(|| "Sandbox".to_owned(), Gallery::title)
    }

    pub fn use_stamp(&mut self, stamp: Stamp) {
        self.toolbox.use_stamp(stamp);
    }

    pub fn is_blasting(&self) -> bool {
        self.toolbox.tool() == Tool::Blast
    }

    /// Asks whether a dropped picture is meant as this map or as this explosion image.
    pub fn ask_about_dropped(&mut self, map: Opened, stamp: Stamp) {
        self.set_drawer(Some(Drawer::Dropped));
        self.dropped = Some((map, stamp));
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
