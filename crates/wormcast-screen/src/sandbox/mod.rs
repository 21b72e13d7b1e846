//! The sandbox: dig, build, blast, walk and throw.

mod actions;
mod camera;
mod controls;
mod gesture;
mod ground;
mod help;
mod history;
mod keeping;
mod pointing;
mod reading;
mod scenery;
mod state;
mod toolbar;
mod world;

use crate::graphics::Canvas;
use crate::host::{Event, Pad, Request, Wish};
use controls::Action;
use gesture::Gesture;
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
            Event::Shortcut(letter) => {
                if let Some(action) = Action::of_shortcut(letter) {
                    self.act(action);
                }
            }
            Event::Typed(_) => {}
            Event::Pointer(pointer, phase, at) => self.point(pointer, phase, at),
            Event::Wheel(notches, at) => {
                self.wheel += notches;
                if self.wheel.abs() >= 1.0 {
                    self.camera.zoom(std::mem::take(&mut self.wheel) > 0.0, at);
                }
            }
            Event::FocusLost => {
                self.held.clear();
                self.held_buttons.clear();
                self.gesture = Gesture::None;
                self.keep_work();
            }
            // A gamepad has nothing to do here, but must have a way out.
            Event::Pad(_, pad) => {
                self.wishes.extend((pad.buttons & Pad::EAST != 0).then_some(Wish::Leave))
            }
        }
    }

    fn holds(&self, action: Action) -> bool {
        self.held.iter().any(|&key| Action::of_key(key) == Some(action))
            || self.held_buttons.iter().any(|held| held.1 == action)
    }

    pub fn tick(&mut self) {
        let walk = f32::from(self.holds(Action::Walk(1))) - f32::from(self.holds(Action::Walk(-1)));
        self.go_on_pointing();
        self.world.tick(walk);
        if walk != 0.0 {
            self.camera.keep_in_view(self.world.worm.pixel);
        }
        self.wishes
            .extend(self.world.sounds.drain(..).map(|sound| Wish::Host(Request::Play(sound))));
        self.scenery.tick();
        if self.keeper.tick(&self.world.ground) && matches!(self.gesture, Gesture::None) {
            self.keep_work();
        }
    }

    /// Takes note of how long the last frame took, in milliseconds.
    pub fn note_work(&mut self, milliseconds: f32) {
        self.scenery.note_work(milliseconds);
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.scenery.draw(canvas, &self.world, &self.camera, self.view);
        self.draw_pointer(canvas);
        self.draw_toolbar(canvas);
        self.draw_help(canvas);
    }
}
