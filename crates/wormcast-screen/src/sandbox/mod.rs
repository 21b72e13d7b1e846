//! The sandbox: dig, build, blast, walk and throw.

mod actions;
mod camera;
mod pointing;
mod scenery;
mod state;
mod toolbar;
mod world;

use keyboard_types::Code;

use crate::graphics::Canvas;
use crate::host::{Event, Pad, Request, Wish};
use actions::Action;
use state::Gesture;
pub use state::{Sandbox, playground};

impl Sandbox {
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

    pub fn tick(&mut self) {
        let holds = |keys: [Code; 2]| f32::from(keys.iter().any(|key| self.held.contains(key)));
        let walk = holds([Code::KeyD, Code::ArrowRight]) - holds([Code::KeyA, Code::ArrowLeft]);
        self.keep_pouring();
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
}
