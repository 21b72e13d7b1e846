//! All that the sandbox remembers.

use keyboard_types::Code;
use wormcast::{Stamp, Style, Terrain};

use super::camera::Camera;
use super::scenery::{Scenery, View};
use super::world::World;
use crate::host::{Pointer, Wish};

pub const BRUSH_RADII: [u32; 8] = [2, 4, 8, 12, 18, 26, 40, 64];

/// A generated map for the sandbox.
pub fn playground(seed: u64) -> Terrain {
    let style = [Style::Caves, Style::Islands, Style::Lakes][(seed % 3) as usize];
    Terrain::generate(800, 400, style, seed).expect("the size is within the limits")
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Dig,
    Dirt,
    Rock,
    Ice,
    Blast,
    Grenade,
    Worm,
    Pan,
    Sand,
    Water,
}

#[derive(Clone, Copy)]
pub enum Gesture {
    None,
    /// The tool is in use. `undoes` says whether it left a point to undo to.
    Stroke {
        pointer: Pointer,
        start: [i32; 2],
        last: [i32; 2],
        undoes: bool,
    },
    Pan([i32; 2]),
    /// `spread` is how far apart the fingers were at the last step of zoom.
    Pinch {
        fingers: [(Pointer, [i32; 2]); 2],
        spread: f32,
    },
}

pub struct Sandbox {
    pub(super) world: World,
    pub(super) camera: Camera,
    pub(super) scenery: Scenery,
    pub(super) tool: Tool,
    /// A place in [`BRUSH_RADII`].
    pub(super) brush: usize,
    /// The player's own explosion image, which stands in for a crater of the brush's size.
    pub(super) stamp: Option<Stamp>,
    pub(super) view: View,
    pub(super) shows_help: bool,
    /// Whether buttons must be large enough for fingers.
    pub is_touched: bool,
    pub(super) gesture: Gesture,
    /// Where the mouse is.
    pub(super) hover: Option<[i32; 2]>,
    /// Notches of the wheel that have not yet made a step of zoom.
    pub(super) wheel: f32,
    pub(super) held: Vec<Code>,
    pub(super) seed: u64,
    pub wishes: Vec<Wish>,
}

impl Sandbox {
    pub fn new(map: Option<Terrain>, size: [u32; 2]) -> Self {
        let world = World::new(map.unwrap_or_else(|| playground(1)));
        Self {
            camera: Camera::on(world.terrain.bounds(), size),
            world,
            scenery: Scenery::default(),
            tool: Tool::Dig,
            brush: 3,
            stamp: None,
            view: View::Art,
            shows_help: false,
            is_touched: false,
            gesture: Gesture::None,
            hover: None,
            wheel: 0.0,
            held: Vec::new(),
            seed: 1,
            wishes: Vec::new(),
        }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.world.terrain
    }

    /// Changes the map, which can be undone.
    pub fn open(&mut self, map: Terrain) {
        self.camera = Camera::on(map.bounds(), self.camera.size);
        self.world.replace(map);
    }

    pub fn use_stamp(&mut self, stamp: Stamp) {
        (self.stamp, self.tool) = (Some(stamp), Tool::Blast);
    }

    pub fn is_blasting(&self) -> bool {
        self.tool == Tool::Blast
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        self.camera.size = size;
    }

    /// The pixel of the map at a point on the screen.
    pub fn pixel_under(&self, point: [i32; 2]) -> [i32; 2] {
        self.camera.to_map(point)
    }
}
