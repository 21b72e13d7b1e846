//! What the mouse or the fingers are in the middle of doing.

use crate::host::Pointer;

pub type Finger = (Pointer, [i32; 2]);

pub enum Gesture {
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
