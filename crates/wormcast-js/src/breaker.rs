//! Ground that falls, and debris.

use js_sys::Function;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{Rect, rect};
use crate::bodies::Body;
use crate::chunks::Chunk;
use crate::convert::{clone_of, length, pixel, property, read, write_all, write_as};
use crate::crowds::Bodies;
use crate::edits::{Debris, Edit, read_cut};
use crate::error::Thrown;
use crate::islands::{Anchors, read_anchors};
use crate::pictures::Stamp;
use crate::saving::saved;
use crate::settings::Cut;
use crate::terrain::Terrain;

/// Something that happened in a step. `chunk` is a chunk's ID, and `body` is a body's index. With a
/// physics engine, the first three kinds are requests to carry out in it.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum FallEvent {
    Spawn { chunk: u32, parent: Option<u32>, area: Rect },
    Reshape { chunk: u32 },
    Remove { chunk: u32 },
    Impact { chunk: u32, pixels: u64, speed: f32 },
    Struck { body: usize, chunk: u32, pixels: u64, speed: f32 },
    Crushed { body: usize },
}

impl From<wormcast::FallEvent> for FallEvent {
    fn from(event: wormcast::FallEvent) -> Self {
        use wormcast::FallEvent as Own;
        match event {
            Own::Spawn { chunk, parent, area } => Self::Spawn { chunk, parent, area: area.into() },
            Own::Reshape { chunk } => Self::Reshape { chunk },
            Own::Remove { chunk } => Self::Remove { chunk },
            Own::Impact { chunk, pixels, speed } => Self::Impact { chunk, pixels, speed },
            Own::Struck { body, chunk, pixels, speed } => {
                Self::Struck { body, chunk, pixels, speed }
            }
            Own::Crushed { body } => Self::Crushed { body },
            _ => unreachable!("every event has a kind"),
        }
    }
}

/// Makes ground that is cut loose fall, and owns it until it lands. Falling chunks stay in the terrain,
/// so everything meets them, and you edit and draw them, as any other ground.
#[wasm_bindgen]
pub struct Breaker(wormcast::Breaker);
saved!(Breaker);

macro_rules! field {
    ($($doc:literal $name:ident, $setter:ident, $js_name:ident: $kind:ty;)+) => {$(
        #[wasm_bindgen]
        impl Breaker {
            #[doc = $doc]
            #[wasm_bindgen(getter = $js_name)]
            pub fn $name(&self) -> $kind {
                self.0.$name
            }

            #[wasm_bindgen(setter = $js_name)]
            pub fn $setter(&mut self, value: $kind) {
                self.0.$name = value;
            }
        }
    )+};
}

field! {
    "The downward acceleration of chunks and debris, in pixels per tick squared. Default 0.1."
    gravity, set_gravity, gravity: f32;
    "The share of the pixels that `blast` removes which it throws. Default 0.25."
    debris_share, set_debris_share, debrisShare: f32;
    "Whether a chunk that comes to rest on fixed ground becomes part of it. Default true."
    settles, set_settles, settles: bool;
    "Whether a physics engine moves the chunks, through `setPose`. Default false."
    has_engine, set_has_engine, hasEngine: bool;
}

#[wasm_bindgen]
impl Breaker {
    /// Its first step drops what the terrain's recent edits have cut loose. A piece of fewer than
    /// `minPixels`, by default 24, crumbles into debris.
    #[wasm_bindgen(constructor)]
    pub fn new(
        anchors: Option<Ts<Anchors>>,
        #[wasm_bindgen(js_name = minPixels)] min_pixels: Option<f64>,
    ) -> Thrown<Breaker> {
        let mut breaker = wormcast::Breaker::default().with_anchors(read_anchors(anchors)?);
        breaker.min_pixels = min_pixels.map_or(Ok(breaker.min_pixels), length)?;
        Ok(Self(breaker))
    }

    /// Starts afresh on a terrain. What hangs in the air now is scenery, and stays there.
    pub fn restart(&mut self, terrain: &Terrain) {
        self.0.restart(&terrain.0);
    }

    /// Advances all loose ground by one tick. Each of `bodies` rides the chunk that it stands on, and is
    /// pushed out of chunks and of new ground.
    pub fn step(
        &mut self,
        terrain: &mut Terrain,
        #[wasm_bindgen(unchecked_optional_param_type = "Body[]")] bodies: Option<Vec<JsValue>>,
    ) -> Thrown<Vec<Ts<FallEvent>>> {
        let objects = bodies.unwrap_or_default();
        let copies = objects.iter().map(|object| clone_of::<Body>(object, "Body"));
        let mut moved = copies.collect::<Thrown<Vec<_>>>()?;
        let events = self.0.step(&mut terrain.0, moved.iter_mut().map(|body| &mut body.0));
        for (object, body) in objects.iter().zip(moved) {
            let copy_from: Function = property(object, "copyFrom").unchecked_into();
            copy_from.call1(object, &body.into())?;
        }
        Ok(write_all(events))
    }

    /// Like `step`, for a list of many bodies.
    #[wasm_bindgen(js_name = stepAll)]
    pub fn step_all(&mut self, terrain: &mut Terrain, bodies: &mut Bodies) -> Vec<Ts<FallEvent>> {
        write_all(self.0.step(&mut terrain.0, bodies.0.iter_mut().map(|(body, _)| body)))
    }

    /// Instead of `step`: takes what has come loose out of the terrain, for you to move.
    pub fn update(&mut self, terrain: &mut Terrain) -> Vec<Chunk> {
        self.0.update(&mut terrain.0).into_iter().map(Into::into).collect()
    }

    /// Whether nothing was moving after the last step.
    #[wasm_bindgen(getter = atRest)]
    pub fn at_rest(&self) -> bool {
        self.0.at_rest()
    }

    /// Sets off an explosion image as `Terrain.stamp` does, and throws a share of what it removes.
    pub fn blast(
        &mut self,
        terrain: &mut Terrain,
        stamp: &Stamp,
        x: f64,
        y: f64,
        cut: Option<Ts<Cut>>,
    ) -> Thrown<Ts<Edit>> {
        Ok(write_as(self.0.blast(&mut terrain.0, &stamp.0, pixel([x, y])?, read_cut(cut)?)))
    }

    /// Throws pixels, such as an edit's debris, up and away from `x`, `y`, at up to `speed` pixels per
    /// tick. Returns how many it threw.
    pub fn throw(&mut self, debris: Vec<Ts<Debris>>, x: f64, y: f64, speed: f32) -> Thrown<usize> {
        let debris = debris.into_iter().map(|debris| read(debris, "debris")?.own());
        Ok(self.0.throw(debris.collect::<Thrown<Vec<_>>>()?, pixel([x, y])?, speed))
    }

    /// The pixels that are flying, for you to draw.
    pub fn debris(&self) -> Vec<Ts<Debris>> {
        write_all(self.0.debris())
    }

    /// Removes the flying pixels in `area`, as for a player who picks up ore, and returns them.
    pub fn collect(&mut self, area: Ts<Rect>) -> Thrown<Vec<Ts<Debris>>> {
        Ok(write_all(self.0.collect(rect(area)?)))
    }

    /// A hash of all that it has in the air, to compare between players.
    pub fn checksum(&self) -> String {
        format!("{:016x}", self.0.checksum())
    }

    /// A copy of a chunk, from which to make its rigid body.
    pub fn chunk(&self, id: u32, terrain: &Terrain) -> Option<Chunk> {
        self.0.chunk(id, &terrain.0).map(Into::into)
    }

    /// Tells the next step where a physics engine has moved a chunk's corner, and its angle. A chunk
    /// whose body is asleep on fixed ground becomes ground.
    #[wasm_bindgen(js_name = setPose)]
    pub fn set_pose(&mut self, id: u32, x: f32, y: f32, angle: f32, asleep: bool) {
        self.0.set_pose(id, [x, y], angle, asleep);
    }

    /// Turns a chunk into debris, for example because it is too thin to have a collider.
    pub fn crumble(&mut self, id: u32, terrain: &mut Terrain) {
        self.0.crumble(id, &mut terrain.0);
    }

    /// A copy of a terrain without the chunks, for a physics engine's static colliders.
    #[wasm_bindgen(js_name = fixedGround)]
    pub fn fixed_ground(&self, terrain: &Terrain) -> Terrain {
        self.0.fixed_ground(&terrain.0).into()
    }

    /// A copy of it, to roll back with its terrain.
    #[wasm_bindgen(js_name = clone)]
    pub fn snapshot(&self) -> Breaker {
        Self(self.0.clone())
    }
}
