//! What the mouse and fingers do in the sandbox.

use wormcast::{Material, Shell, Stamp};

use super::state::{BRUSH_RADII, Gesture, Sandbox, Tool};
use super::world::grenade_flight;
use crate::graphics::Canvas;
use crate::graphics::palette::{INK, TEXT, faded};
use crate::host::{Phase, Pointer};

/// The speed of a throw, in pixels per tick, for each pixel of the drag.
const THROW_POWER: f32 = 0.07;

/// Fingers must spread by this factor for a step of zoom.
const PINCH_STEP: f32 = 1.4;

fn apart(a: [i32; 2], b: [i32; 2]) -> f32 {
    libm::hypotf((a[0] - b[0]) as f32, (a[1] - b[1]) as f32).max(1.0)
}

impl Sandbox {
    pub(super) fn point(&mut self, pointer: Pointer, phase: Phase, at: [i32; 2]) {
        self.hover = (!matches!(pointer, Pointer::Touch(_))).then_some(at);
        self.gesture = match (self.gesture, phase) {
            (Gesture::None, Phase::Down) => self.press(pointer, at),
            (
                Gesture::Stroke { pointer: first @ Pointer::Touch(_), last, undoes, .. },
                Phase::Down,
            ) => {
                // The first finger of a pinch was not meant to dig.
                if undoes {
                    self.world.undo();
                }
                Gesture::Pinch { fingers: [(first, last), (pointer, at)], spread: apart(last, at) }
            }
            (Gesture::Stroke { pointer: own, start, last, undoes }, Phase::Move)
                if own == pointer =>
            {
                self.stroke(last, at);
                Gesture::Stroke { pointer, start, last: at, undoes }
            }
            (Gesture::Stroke { pointer: own, start, .. }, Phase::Up) if own == pointer => {
                self.release(start, at);
                Gesture::None
            }
            (Gesture::Pan(last), Phase::Move) => {
                self.camera.drag(last, at);
                Gesture::Pan(at)
            }
            (Gesture::Pinch { fingers, spread }, Phase::Move) => self.pinch(
                fingers,
                fingers.map(|finger| if finger.0 == pointer { (pointer, at) } else { finger }),
                spread,
            ),
            (Gesture::Pan(_) | Gesture::Pinch { .. }, Phase::Up) => Gesture::None,
            (gesture, _) => gesture,
        };
    }

    fn press(&mut self, pointer: Pointer, at: [i32; 2]) -> Gesture {
        if pointer == Pointer::OtherButton {
            return Gesture::Pan(at);
        }
        if !self.stage().contains(at) {
            if let Some((_, action)) =
                self.buttons().into_iter().find(|(area, _)| area.grown(1).contains(at))
            {
                self.act(action);
            }
            return Gesture::None;
        }
        if std::mem::take(&mut self.shows_help) {
            return Gesture::None;
        }
        let undoes = !matches!(self.tool, Tool::Worm | Tool::Pan);
        if undoes {
            self.world.remember();
        }
        if self.tool == Tool::Blast {
            let stamp =
                self.stamp.clone().unwrap_or_else(|| Stamp::crater(BRUSH_RADII[self.brush]));
            self.world.blast(self.camera.to_map(at), &stamp);
        }
        self.stroke(at, at);
        Gesture::Stroke { pointer, start: at, last: at, undoes }
    }

    /// Sand and water keep coming while the pointer is held still.
    pub(super) fn keep_pouring(&mut self) {
        if let (Tool::Sand | Tool::Water, Gesture::Stroke { last, .. }) = (self.tool, self.gesture)
        {
            self.stroke(last, last);
        }
    }

    fn stroke(&mut self, last: [i32; 2], at: [i32; 2]) {
        let ([from, to], radius) =
            ([last, at].map(|point| self.camera.to_map(point)), BRUSH_RADII[self.brush]);
        match self.tool {
            Tool::Dig => self.world.dig(from, to, radius),
            Tool::Dirt => self.world.build(from, to, radius, Material::DIRT),
            Tool::Rock => self.world.build(from, to, radius, Material::ROCK),
            Tool::Ice => self.world.build(from, to, radius, Material::ICE),
            Tool::Sand => self.world.sprinkle(to, radius),
            Tool::Water => self.world.pour(from, to, radius),
            Tool::Worm => self.world.put_worm(to),
            Tool::Pan => self.camera.drag(last, at),
            Tool::Blast | Tool::Grenade => {}
        }
    }

    fn release(&mut self, start: [i32; 2], at: [i32; 2]) {
        if self.tool == Tool::Grenade {
            self.world.throw(self.camera.to_map(start), throw_velocity(start, at));
        }
    }

    fn pinch(
        &mut self,
        before: [(Pointer, [i32; 2]); 2],
        fingers: [(Pointer, [i32; 2]); 2],
        mut spread: f32,
    ) -> Gesture {
        let [from, to] =
            [before, fingers].map(|[(_, a), (_, b)]| [0, 1].map(|axis| (a[axis] + b[axis]) / 2));
        self.camera.drag(from, to);
        let now = apart(fingers[0].1, fingers[1].1);
        if now.max(spread) > now.min(spread) * PINCH_STEP {
            self.camera.zoom(now > spread, to);
            spread = now;
        }
        Gesture::Pinch { fingers, spread }
    }

    /// The brush's outline, or the arc of the throw under way.
    pub(super) fn draw_pointer(&self, canvas: &mut Canvas) {
        if let (Tool::Grenade, Gesture::Stroke { start, last, .. }) = (self.tool, self.gesture) {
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
        let Some(at) = self.hover.filter(|&at| self.stage().contains(at)) else { return };
        let radius = match (self.tool, &self.stamp) {
            (Tool::Grenade | Tool::Worm | Tool::Pan, _) => return,
            (Tool::Blast, Some(stamp)) => stamp.image().width() / 2,
            _ => BRUSH_RADII[self.brush],
        };
        let radius = (radius as f32 + 0.5) * self.camera.scale();
        canvas.ring(at, radius + 1.0, radius + 2.0, faded(INK, 130));
        canvas.ring(at, radius, radius + 1.0, TEXT);
    }
}

fn throw_velocity(start: [i32; 2], end: [i32; 2]) -> [f32; 2] {
    [0, 1].map(|axis| (end[axis] - start[axis]) as f32 * THROW_POWER)
}
