//! A scripted tour of the sandbox, by the same input that a player has.

use keyboard_types::Code;
use wormcast::{Layer, Terrain};
use wormcast_scenes::{CAVE_IN, DAM, FOREST_FIRE};

use crate::graphics::Canvas;
use crate::graphics::palette::TEXT;
use crate::host::{Event, Phase, Pointer};
use crate::sandbox::Sandbox;

/// The size of the tour's frames.
pub const TOUR_SIZE: [u32; 2] = [540, 270];

/// Draws the present tick on a canvas of [`TOUR_SIZE`].
type Draw<'a> = &'a mut dyn FnMut(&mut Canvas);

struct Guide<'a, E> {
    sandbox: Sandbox,
    caption: &'static str,
    show: &'a mut dyn FnMut(Draw) -> Result<(), E>,
    outcome: Result<(), E>,
}

/// Plays the tour on `map`. It calls `show` after each tick, until that fails.
pub fn tour<E>(map: Terrain, mut show: impl FnMut(Draw) -> Result<(), E>) -> Result<(), E> {
    let sandbox = Sandbox::new(Some(map), TOUR_SIZE);
    let mut guide = Guide { sandbox, caption: "Dig", show: &mut show, outcome: Ok(()) };
    guide.wait(20);
    guide.drag(&[[40, 130], [70, 190], [130, 215], [190, 200]]);

    guide.step("Blast", &[Code::Digit5, Code::BracketRight]);
    for x in [400, 345, 430] {
        guide.drag(&[guide.ground_below(x)]);
        guide.wait(24);
    }
    guide.step("Build, and cut loose", &[Code::Digit2, Code::BracketLeft, Code::BracketLeft]);
    guide.drag(&[guide.ground_below(150), [150, 62], [100, 55], [60, 70]]);
    guide.step("Build, and cut loose", &[Code::Digit1, Code::KeyF]);
    guide.drag(&[[130, 36], [125, 84]]);
    guide.wait(45);

    guide.step("A quadtree splits and merges", &[Code::Digit1, Code::KeyV, Code::KeyV]);
    guide.drag(&[[190, 200], [260, 235], [330, 210]]);
    guide.step("Outlines, for physics engines", &[Code::KeyV]);
    guide.wait(40);
    guide.step("Daylight, and a torch", &[Code::KeyV, Code::KeyV]);
    guide.wait(50);
    guide.step("Undo is a clone", &[Code::KeyV]);
    for _ in 0..6 {
        guide.step("Undo is a clone", &[Code::KeyZ]);
        guide.wait(7);
    }

    for (scene, caption, ticks) in
        [(FOREST_FIRE, "Fire", 330), (DAM, "A flood", 270), (CAVE_IN, "A cave-in", 170)]
    {
        guide.sandbox.play(scene);
        guide.caption = caption;
        guide.wait(ticks);
    }
    guide.outcome
}

impl<E> Guide<'_, E> {
    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.sandbox.tick();
            self.sandbox.wishes.clear();
            if self.outcome.is_ok() {
                self.outcome = (self.show)(&mut |canvas| {
                    self.sandbox.draw(canvas);
                    canvas.caption(self.caption, self.sandbox.stage().shifted([0, 4]), TEXT);
                });
            }
        }
    }

    fn step(&mut self, caption: &'static str, keys: &[Code]) {
        self.caption = caption;
        for &key in keys {
            self.sandbox.handle(Event::KeyDown(key));
            self.sandbox.handle(Event::KeyUp(key));
        }
    }

    fn drag(&mut self, path: &[[i32; 2]]) {
        const TICKS_A_LEG: i32 = 20;
        self.sandbox.handle(Event::Pointer(Pointer::Mouse, Phase::Down, path[0]));
        for (leg, tick) in
            path.windows(2).flat_map(|leg| (1..=TICKS_A_LEG).map(move |tick| (leg, tick)))
        {
            let at = [0, 1]
                .map(|axis| leg[0][axis] + (leg[1][axis] - leg[0][axis]) * tick / TICKS_A_LEG);
            self.sandbox.handle(Event::Pointer(Pointer::Mouse, Phase::Move, at));
            self.wait(1);
        }
        self.sandbox.handle(Event::Pointer(Pointer::Mouse, Phase::Up, path[path.len() - 1]));
    }

    /// The first solid point of the screen down this column, or one low on it.
    fn ground_below(&self, x: i32) -> [i32; 2] {
        let is_ground = |&y: &i32| {
            self.sandbox.terrain().is_solid(self.sandbox.pixel_under([x, y]), Layer::Bodies)
        };
        [x, (90..240).find(is_ground).unwrap_or(200)]
    }
}
