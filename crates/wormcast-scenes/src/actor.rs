//! Bodies, and what drives them.

use serde::{Deserialize, Serialize};
use wormcast::{
    Body, Buttons, Controller, ControllerState, Follower, Layer, Rope, Router, Step, Terrain,
    Walker,
};

/// In pixels, and pixels per tick.
const SIZE: [u32; 2] = [5, 9];
const WALK_SPEED: f32 = 0.6;
const JUMP_SPEED: f32 = 2.1;
const SWING_PUSH: f32 = 0.04;

/// A body that acts by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Actor {
    /// Where it is.
    pub body: Body,
    /// How it moves, when walking freely too.
    pub(crate) router: Router,
    /// 1 to the right, or -1.
    pub(crate) heading: f32,
    /// What it swings on.
    pub rope: Option<Rope>,
    pub(crate) follower: Option<Follower>,
    /// With this it is played by buttons, which are a function of the tick.
    pub(crate) controls: Option<ControllerState>,
}

impl Actor {
    /// Creates an actor at the free place nearest to `pixel`. It paces until it is given a rope or a goal.
    pub(crate) fn new(terrain: &Terrain, pixel: [i32; 2], walker: Walker) -> Self {
        let free = terrain.nearest_free(Body::new(pixel, SIZE).area(), 200, Layer::Bodies);
        Self {
            body: Body::new(free.unwrap_or(pixel), SIZE),
            router: Router::default().with_walker(walker),
            heading: if pixel[0] % 2 == 0 { 1.0 } else { -1.0 },
            rope: None,
            follower: None,
            controls: None,
        }
    }

    pub(crate) fn step(&mut self, terrain: &mut Terrain, tick: u32) -> Step {
        let Self { body, router, heading, .. } = self;
        if let Some(follower) = &mut self.follower {
            let input = follower.input(router, terrain, body);
            return router.apply(terrain, body, input);
        }
        if let Some(rope) = self.rope.as_mut().filter(|rope| rope.holds()) {
            // Pushing the way that it already moves builds up a swing.
            let push = if body.velocity[0] < 0.0 { -SWING_PUSH } else { SWING_PUSH };
            return rope.step(terrain, &router.walker, body, push);
        }
        if let Some(state) = &mut self.controls {
            let right = (tick % 400 < 200) == (*heading > 0.0);
            let buttons = Buttons {
                left: !right,
                right,
                up: false,
                down: tick % 170 < 20,
                jump: tick % 47 < tick % 31,
            };
            return Controller::default()
                .with_walker(router.walker)
                .step(terrain, body, state, buttons);
        }
        let step = router.walker.step(terrain, body, WALK_SPEED * *heading);
        if step.wall.is_some() && body.jump(JUMP_SPEED) {
            *heading = -*heading;
        }
        step
    }
}
