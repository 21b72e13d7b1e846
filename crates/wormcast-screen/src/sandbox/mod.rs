//! The sandbox: dig, build, blast, walk and throw.

mod actions;
mod camera;
mod catalogue;
mod controls;
mod edits;
mod gallery;
mod gallery_layout;
mod gesture;
mod ground;
mod help;
mod history;
mod journal;
mod keeping;
mod kept_maps;
mod origin;
mod playgrounds;
mod pointing;
mod reading;
mod resuming;
mod scenery;
mod state;
mod toolbar;
mod toolbox;
mod world;

use crate::graphics::{Canvas, palette};
use crate::host::{Event, Pad, Request, Wish};
use controls::{Action, Drawer};
pub use playgrounds::playground;
pub use state::Sandbox;

impl Sandbox {
    pub fn handle(&mut self, event: Event) {
        self.keeper.watch(&self.world.ground);
        match event {
            Event::FocusLost => self.let_go(),
            Event::KeyUp(key) => self.hands.release_key(key),
            Event::KeyDown(key) if self.gallery.is_some() => {
                if !self.hands.press_key(key) || key.to_string().starts_with("Arrow") {
                    self.work_gallery(event);
                }
            }
            _ if self.gallery.is_some() => self.work_gallery(event),
            Event::KeyDown(key) => {
                let repeats = self.hands.press_key(key);
                if let Some(action) =
                    Action::of_key(key).filter(|action| !repeats || action.repeats())
                {
                    self.act(action);
                }
            }
            Event::Shortcut(letter) => {
                if let Some(action) = Action::of_shortcut(letter) {
                    self.act(action);
                }
            }
            Event::Typed(_) => {}
            Event::Pointer(pointer, phase, at) => self.point(pointer, phase, at),
            Event::Wheel(notches, at) => {
                if let Some(closer) = self.hands.wheel.turn(notches) {
                    self.camera.zoom(closer, at);
                }
            }
            // A gamepad has nothing to do here, but must have a way out.
            Event::Pad(_, pad) => {
                self.wishes.extend((pad.buttons & Pad::EAST != 0).then_some(Wish::Leave))
            }
        }
    }

    pub fn tick(&mut self) {
        if self.gallery.is_some() {
            return;
        }
        let walk = f32::from(self.hands.holds(Action::Walk(1)))
            - f32::from(self.hands.holds(Action::Walk(-1)));
        self.go_on_pointing();
        self.world.tick(walk);
        if walk != 0.0 {
            self.camera.keep_in_view(self.world.worm.pixel);
        }
        self.wishes
            .extend(self.world.sounds.drain(..).map(|sound| Wish::Host(Request::Play(sound))));
        self.scenery.tick();
        // A map that may be about to give way to another is not worth encoding.
        if self.drawer != Some(Drawer::Reading) && !self.is_resuming() {
            self.keeper.tick(&self.world.ground);
        }
    }

    /// Takes note of how long the last frame took, in milliseconds.
    pub fn note_work(&mut self, milliseconds: f32) {
        self.scenery.note_work(milliseconds);
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        if let Some(gallery) = &self.gallery {
            let journal = self.world.ground.origin().journal.borrow();
            return gallery.draw(canvas, self.thumb, journal.id());
        }
        if self.is_resuming() {
            canvas.fill(canvas.bounds(), palette::INK);
        } else {
            self.scenery.draw(canvas, &self.world, &self.camera, self.view);
            self.draw_pointer(canvas);
        }
        self.draw_toolbar(canvas);
        self.draw_help(canvas);
    }
}
