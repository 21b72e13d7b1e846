//! What the keys, the mouse and the fingers are in the middle of doing.

use keyboard_types::Code;

use super::controls::Action;
use crate::graphics::widgets::Wheel;
use crate::host::Pointer;

/// All that keys and pointers are doing.
#[derive(Default)]
pub struct Hands {
    pub gesture: Gesture,
    /// Where the mouse is.
    pub hover: Option<[i32; 2]>,
    pub wheel: Wheel,
    keys: Vec<Code>,
    buttons: Vec<(Pointer, Action)>,
}

impl Hands {
    /// Returns whether the key was down already.
    pub fn press_key(&mut self, key: Code) -> bool {
        let repeats = self.keys.contains(&key);
        self.keys.extend((!repeats).then_some(key));
        repeats
    }

    pub fn release_key(&mut self, key: Code) {
        self.keys.retain(|&held| held != key);
    }

    pub fn press_button(&mut self, pointer: Pointer, action: Action) {
        self.buttons.push((pointer, action));
    }

    pub fn release_button(&mut self, pointer: Pointer) {
        self.buttons.retain(|held| held.0 != pointer);
    }

    pub fn holds(&self, action: Action) -> bool {
        self.keys.iter().any(|&key| Action::of_key(key) == Some(action))
            || self.buttons.iter().any(|held| held.1 == action)
    }

    pub fn stop_pointing(&mut self) {
        self.buttons.clear();
        self.gesture = Gesture::None;
    }

    pub fn let_go(&mut self) {
        self.keys.clear();
        self.stop_pointing();
    }
}

pub type Finger = (Pointer, [i32; 2]);

#[derive(Default)]
pub enum Gesture {
    #[default]
    None,
    /// One finger is down, with the points that it has passed and its age in ticks.
    Undecided(Pointer, Vec<[i32; 2]>, u32),
    /// The tool is in use.
    Stroke {
        pointer: Pointer,
        start: [i32; 2],
        last: [i32; 2],
        /// How far from its start it has been, and the ticks since the pointer went down.
        reach: f32,
        age: u32,
    },
    Pan([i32; 2]),
    /// It lasts until all are lifted. `spread` is how far apart they were at the last step of zoom.
    Pinch {
        fingers: Vec<Finger>,
        spread: f32,
    },
}
