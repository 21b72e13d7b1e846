//! The sandbox: dig, build, blast, walk and throw.

mod camera;
mod pointing;
mod scenery;
mod toolbar;
mod world;

use keyboard_types::Code;
use wormcast::{Rect, Stamp, Style, Terrain};

use crate::graphics::Canvas;
use crate::host::{Event, Pad, Request, Wish};
use crate::picture::{PictureKind, write_png};
use camera::Camera;
use pointing::Gesture;
use scenery::{Scenery, View};
use toolbar::{Action, Tool};
use world::World;

const BRUSH_RADII: [u32; 8] = [2, 4, 8, 12, 18, 26, 40, 64];

/// A generated map for the sandbox.
pub fn playground(seed: u64) -> Terrain {
    let style = if seed % 2 == 1 { Style::Islands } else { Style::Caves };
    Terrain::generate(800, 400, style, seed).expect("the size is within the limits")
}

pub struct Sandbox {
    world: World,
    camera: Camera,
    scenery: Scenery,
    tool: Tool,
    /// A place in [`BRUSH_RADII`].
    brush: usize,
    /// The player's own explosion image, which stands in for a crater of the brush's size.
    stamp: Option<Stamp>,
    view: View,
    shows_help: bool,
    /// Whether buttons must be large enough for fingers.
    pub is_touched: bool,
    gesture: Gesture,
    /// Where the mouse is.
    hover: Option<[i32; 2]>,
    /// Notches of the wheel that have not yet made a step of zoom.
    wheel: f32,
    held: Vec<Code>,
    seed: u64,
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

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::KeyDown(key) => {
                let repeats = self.held.contains(&key);
                self.held.extend((!repeats).then_some(key));
                if let Some(action) =
                    Action::of_key(key).filter(|action| !repeats || action.repeats())
                {
                    self.act(action);
                }
            }
            Event::KeyUp(key) => self.held.retain(|&held| held != key),
            Event::Pointer(pointer, phase, at) => self.point(pointer, phase, at),
            Event::Wheel(notches, at) => {
                self.wheel += notches;
                if self.wheel.abs() >= 1.0 {
                    self.camera.zoom(std::mem::take(&mut self.wheel) > 0.0, at);
                }
            }
            Event::FocusLost => (self.held, self.gesture) = (Vec::new(), Gesture::None),
            // A gamepad has nothing to do here, but must have a way out.
            Event::Pad(_, pad) => {
                self.wishes.extend((pad.buttons & Pad::EAST != 0).then_some(Wish::Leave))
            }
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Take(tool) => self.tool = tool,
            Action::Brush(by) => {
                (self.brush, self.stamp) =
                    (self.brush.saturating_add_signed(by).min(BRUSH_RADII.len() - 1), None);
            }
            Action::Zoom(closer) => {
                self.camera.zoom(closer, self.camera.size.map(|side| side as i32 / 2))
            }
            Action::NextView => self.view = self.view.next(),
            Action::Fall => self.world.pieces_fall ^= true,
            Action::Undo => {
                let bounds = self.terrain().bounds();
                self.world.undo();
                if bounds != self.terrain().bounds() {
                    self.camera = Camera::on(self.terrain().bounds(), self.camera.size);
                }
            }
            Action::NewMap => {
                self.seed += 1;
                self.open(playground(self.seed));
            }
            Action::SaveMap => self.offer("wcmap", self.terrain().to_wcmap()),
            Action::SavePicture => {
                let mut png = Vec::new();
                self.offer(
                    "png",
                    write_png(self.terrain(), PictureKind::Art, None, &mut png).map(|()| png),
                );
            }
            Action::Jump => self.world.jump(),
            Action::Help => self.shows_help ^= true,
            Action::Leave if self.shows_help => self.shows_help = false,
            Action::Leave => self.wishes.push(Wish::Leave),
        }
    }

    fn offer(&mut self, ending: &'static str, file: Result<Vec<u8>, impl ToString>) {
        self.wishes.push(match file {
            Ok(bytes) => Wish::Host(Request::Save(ending, bytes)),
            Err(error) => Wish::Say(error.to_string()),
        });
    }

    pub fn tick(&mut self) {
        let holds = |keys: [Code; 2]| f32::from(keys.iter().any(|key| self.held.contains(key)));
        let walk = holds([Code::KeyD, Code::ArrowRight]) - holds([Code::KeyA, Code::ArrowLeft]);
        self.world.tick(walk);
        if walk != 0.0 {
            self.camera.keep_in_view(self.world.worm.pixel);
        }
        self.wishes
            .extend(self.world.sounds.drain(..).map(|sound| Wish::Host(Request::Play(sound))));
        self.scenery.tick();
    }

    /// Takes note of how long the last frame took, in milliseconds.
    pub fn note_work(&mut self, milliseconds: f32) {
        self.scenery.note_work(milliseconds);
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.scenery.draw(canvas, &self.world, &self.camera, self.view);
        self.draw_pointer(canvas);
        self.draw_toolbar(canvas);
    }

    /// The part of the screen below the toolbar.
    pub fn stage(&self) -> Rect {
        let top = self.buttons().last().map_or(0, |button| button.0.bottom() + 2);
        Rect::new(0, top, self.camera.size[0], self.camera.size[1].saturating_sub(top as u32))
    }
}
