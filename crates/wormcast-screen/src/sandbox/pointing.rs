//! What the mouse and fingers do in the sandbox.

use wormcast::maths::Vector;
use wormcast::maths::distance;
use wormcast::{Shell, Stamp};

use super::controls::{Drawer, Tool};
use super::gesture::{Finger, Gesture};
use super::state::Sandbox;
use super::world::grenade_flight;
use crate::graphics::Canvas;
use crate::graphics::palette::{INK, TEXT, faded};
use crate::host::{Phase, Pointer};

/// The speed of a throw, in pixels per tick, for each pixel of the drag.
const THROW_POWER: f32 = 0.07;

/// Fingers must spread by this factor for a step of zoom.
const PINCH_STEP: f32 = 1.4;

/// A finger does nothing for so many ticks, as a second may be on its way. After that it does
/// nothing until it has moved so many pixels, is lifted, or has been held for so many ticks to pour.
const PINCH_WAIT: u32 = 9;
const SLOP: f32 = 5.0;
const POUR_WAIT: u32 = 24;

/// A second finger takes a stroke back, as the start of a pinch, if that has stayed within so many
/// pixels, or is both younger than so many ticks and shorter than so many pixels.
const DRIFT: f32 = 15.0;
const LATE_FINGER_TICKS: u32 = 45;
const LATE_FINGER_REACH: f32 = 80.0;

fn pinch_of(fingers: Vec<Finger>) -> Gesture {
    match fingers[..] {
        [] => Gesture::None,
        [_] => Gesture::Pinch { fingers, spread: 0.0 },
        [a, b, ..] => Gesture::Pinch { fingers, spread: distance(a.1, b.1) },
    }
}

impl Sandbox {
    pub(super) fn point(&mut self, pointer: Pointer, phase: Phase, at: [i32; 2]) {
        let is_finger = matches!(pointer, Pointer::Touch(_));
        self.hands.hover = (!is_finger).then_some(at);
        if phase != Phase::Move {
            self.hands.release_button(pointer);
        }
        self.hands.gesture =
            match (std::mem::replace(&mut self.hands.gesture, Gesture::None), phase) {
                (Gesture::None, Phase::Down) => self.press(pointer, at),
                (Gesture::Undecided(first, path, _), Phase::Down) if is_finger => {
                    pinch_of(vec![(first, path[path.len() - 1]), (pointer, at)])
                }
                (Gesture::Undecided(own, mut path, age), Phase::Move) if own == pointer => {
                    path.push(at);
                    Gesture::Undecided(own, path, age)
                }
                (Gesture::Undecided(own, path, age), Phase::Up) if own == pointer => {
                    self.begin(pointer, &path, age);
                    self.release(path[0], at)
                }
                (
                    Gesture::Undecided(own, ..) | Gesture::Stroke { pointer: own, .. },
                    Phase::Cancel,
                ) if own == pointer => Gesture::None,
                (
                    Gesture::Stroke {
                        pointer: first @ Pointer::Touch(_), last, reach, age, ..
                    },
                    Phase::Down,
                ) if is_finger => {
                    let has_rested = reach < DRIFT && !self.pours();
                    if has_rested || (age < LATE_FINGER_TICKS && reach < LATE_FINGER_REACH) {
                        self.world.ground.cancel_step();
                    }
                    pinch_of(vec![(first, last), (pointer, at)])
                }
                (Gesture::Stroke { pointer: own, start, last, reach, age }, Phase::Move)
                    if own == pointer =>
                {
                    self.stroke(last, at);
                    Gesture::Stroke {
                        pointer,
                        start,
                        last: at,
                        reach: reach.max(distance(start, at)),
                        age,
                    }
                }
                (Gesture::Stroke { pointer: own, start, .. }, Phase::Up) if own == pointer => {
                    self.release(start, at)
                }
                (Gesture::Pan(last), Phase::Move) => {
                    self.camera.drag(last, at);
                    Gesture::Pan(at)
                }
                (Gesture::Pan(_), Phase::Up | Phase::Cancel) if pointer == Pointer::OtherButton => {
                    Gesture::None
                }
                (Gesture::Pinch { fingers, spread }, Phase::Move) => {
                    self.pinch(fingers, (pointer, at), spread)
                }
                (Gesture::Pinch { mut fingers, .. }, _) if is_finger => {
                    fingers.retain(|finger| finger.0 != pointer);
                    fingers.extend((phase == Phase::Down).then_some((pointer, at)));
                    pinch_of(fingers)
                }
                (gesture, _) => gesture,
            };
    }

    fn press(&mut self, pointer: Pointer, at: [i32; 2]) -> Gesture {
        if pointer == Pointer::OtherButton {
            return Gesture::Pan(at);
        }
        if let Some((_, action, _)) =
            self.buttons().into_iter().find(|(area, ..)| area.grown(1).contains(at))
        {
            self.hands.press_button(pointer, action);
            self.act(action);
        } else if self.shows_help || self.drawer.is_some_and(|drawer| drawer != Drawer::Reading) {
            self.shows_help = false;
            self.drawer.take_if(|drawer| *drawer != Drawer::Reading);
            // A finger that closes them uses no tool, but may be the first of a pinch.
            if matches!(pointer, Pointer::Touch(_)) {
                return pinch_of(vec![(pointer, at)]);
            }
        } else if self.stage().contains(at) {
            return match pointer {
                Pointer::Touch(_) => Gesture::Undecided(pointer, vec![at], 0),
                _ => self.begin(pointer, &[at], 0),
            };
        }
        Gesture::None
    }

    /// Starts a stroke, and brings it along the `path` that it has already taken.
    fn begin(&mut self, pointer: Pointer, path: &[[i32; 2]], age: u32) -> Gesture {
        self.world.ground.end_step();
        let mut last = path[0];
        for &point in path {
            self.stroke(std::mem::replace(&mut last, point), point);
        }
        let reach = path.iter().map(|&point| distance(path[0], point)).fold(0.0, f32::max);
        Gesture::Stroke { pointer, start: path[0], last, reach, age }
    }

    fn pours(&self) -> bool {
        self.toolbox.pours(self.terrain())
    }

    /// A finger's wait runs out, and sand and water keep coming while the pointer is held still.
    pub(super) fn go_on_pointing(&mut self) {
        let pours = self.pours();
        match &mut self.hands.gesture {
            Gesture::Undecided(pointer, path, age) => {
                *age += 1;
                let has_moved = path.iter().any(|&point| distance(path[0], point) > SLOP);
                if (has_moved && *age >= PINCH_WAIT) || (pours && *age >= POUR_WAIT) {
                    let (pointer, age) = (*pointer, *age);
                    let path = std::mem::take(path);
                    self.hands.gesture = self.begin(pointer, &path, age);
                }
            }
            Gesture::Stroke { last, age, .. } => {
                *age += 1;
                let last = *last;
                if pours {
                    self.stroke(last, last);
                }
            }
            _ => {}
        }
    }

    fn stroke(&mut self, last: [i32; 2], at: [i32; 2]) {
        let [from, to] = [last, at].map(|point| self.camera.to_map(point));
        let radius = self.toolbox.radius();
        match self.toolbox.tool() {
            // No tool is used on a map that may yet be read again.
            _ if self.drawer == Some(Drawer::Reading) => self.camera.drag(last, at),
            Tool::Dig => self.world.dig(from, to, radius),
            Tool::Add(substance) => self.world.add(from, to, radius, substance),
            Tool::Worm => self.world.put_worm(to),
            Tool::Pan => self.camera.drag(last, at),
            Tool::Blast | Tool::Grenade | Tool::Chip => {}
        }
    }

    fn release(&mut self, start: [i32; 2], at: [i32; 2]) -> Gesture {
        match self.toolbox.tool() {
            _ if self.is_picking_air => self.pick_air(at),
            _ if self.drawer == Some(Drawer::Reading) => {}
            Tool::Grenade => self.world.throw(self.camera.to_map(start), throw_velocity(start, at)),
            Tool::Chip => self.world.chip(self.camera.to_map(at), self.toolbox.radius()),
            Tool::Blast => {
                let stamp = self
                    .toolbox
                    .stamp_in_use()
                    .cloned()
                    .unwrap_or_else(|| Stamp::crater(self.toolbox.radius()));
                self.world.blast(self.camera.to_map(at), &stamp);
            }
            _ => {}
        }
        Gesture::None
    }

    fn pinch(&mut self, before: Vec<Finger>, moved: Finger, mut spread: f32) -> Gesture {
        let fingers: Vec<_> =
            before.iter().map(|&finger| if finger.0 == moved.0 { moved } else { finger }).collect();
        if let ([old_a, old_b, ..], [a, b, ..]) = (&before[..], &fingers[..]) {
            let middle = |a: &Finger, b: &Finger| (Vector::between(a.1, b.1) * 0.5).beyond(a.1);
            self.camera.drag(middle(old_a, old_b), middle(a, b));
            let now = distance(a.1, b.1);
            if now.max(spread) > now.min(spread).max(1.0) * PINCH_STEP {
                self.camera.zoom(now > spread, middle(a, b));
                spread = now;
            }
        }
        Gesture::Pinch { fingers, spread }
    }

    /// The brush's outline, or the arc of the throw under way.
    pub(super) fn draw_pointer(&self, canvas: &mut Canvas) {
        if let (Tool::Grenade, &Gesture::Stroke { start, last, .. }) =
            (self.toolbox.tool(), &self.hands.gesture)
        {
            let mut shell =
                Shell::new(self.camera.to_map(start), throw_velocity(start, last)).with_radius(1);
            for tick in 0..60 {
                if tick % 3 == 0 {
                    canvas.disc(
                        self.camera.to_screen(shell.pixel),
                        1.2,
                        faded(TEXT, 255 - tick * 3),
                    );
                }
                grenade_flight().step(self.terrain(), &mut shell);
            }
        }
        let Some(at) = self.hands.hover.filter(|&at| self.stage().contains(at)) else { return };
        let radius = match (self.toolbox.tool(), self.toolbox.stamp_in_use()) {
            _ if self.drawer.is_some() => return,
            (Tool::Grenade | Tool::Worm | Tool::Pan, _) => return,
            (Tool::Blast, Some(stamp)) => stamp.image().width() / 2,
            _ => self.toolbox.radius(),
        };
        let radius = (radius as f32 + 0.5) * self.camera.scale();
        canvas.ring(at, radius + 1.0, radius + 2.0, faded(INK, 130));
        canvas.ring(at, radius, radius + 1.0, TEXT);
    }
}

fn throw_velocity(start: [i32; 2], end: [i32; 2]) -> [f32; 2] {
    (Vector::between(start, end) * THROW_POWER).into()
}
