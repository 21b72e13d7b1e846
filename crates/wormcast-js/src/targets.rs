//! Shells among discs, and targets that they pierce.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::Point;
use crate::convert::{length, pixel, read, write};
use crate::error::{Thrown, invalid};
use crate::shells::{Flight, Impact, Shell, write_path};
use crate::terrain::Terrain;

/// A box, with a `width` and a `height`, or a disc round `x`, `y`, with a `radius`.
#[derive(Deserialize, Tsify)]
pub struct Target {
    x: f64,
    y: f64,
    #[tsify(optional)]
    width: Option<f64>,
    #[tsify(optional)]
    height: Option<f64>,
    #[tsify(optional)]
    radius: Option<f64>,
    /// Whether a shell passes through it.
    #[tsify(optional)]
    pierced: Option<bool>,
}

impl Target {
    fn into_own(self) -> Thrown<wormcast::Target> {
        let [x, y] = pixel([self.x, self.y])?;
        let target = match (self.radius, self.width.zip(self.height)) {
            (Some(radius), _) => wormcast::Target::disc([x, y], length(radius)?),
            (_, Some((width, height))) => {
                wormcast::Rect::new(x, y, length(width)?, length(height)?).into()
            }
            _ => return Err(invalid("a target needs a `radius`, or a `width` and a `height`")),
        };
        Ok(if self.pierced == Some(true) { target.pierced() } else { target })
    }
}

/// A shell's passage through a pierced target in one tick.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Pass {
    target: usize,
    /// Where the shell came nearest to the target's middle.
    pixel: Point,
    began_inside: bool,
}

/// All that a shell met in one tick.
#[derive(Serialize, Tsify)]
pub struct Hits {
    #[tsify(optional)]
    impact: Option<Impact>,
    /// In the order in which it entered them.
    passes: Vec<Pass>,
}

#[wasm_bindgen]
impl Flight {
    /// Like `step`, with targets that may be discs, and may be pierced.
    #[wasm_bindgen(js_name = stepAmongTargets)]
    pub fn step_among_targets(
        &self,
        terrain: &Terrain,
        shell: &mut Shell,
        targets: Vec<Ts<Target>>,
    ) -> Thrown<Ts<Hits>> {
        let hits = self.0.step_among_targets(&terrain.0, &mut shell.0, &read_all(targets)?);
        let pass = |pass: wormcast::Pass| Pass {
            target: pass.target,
            pixel: pass.pixel.into(),
            began_inside: pass.began_inside,
        };
        Ok(write(Hits {
            impact: hits.impact.map(Into::into),
            passes: hits.passes.into_iter().map(pass).collect(),
        }))
    }

    /// Like `path`, with targets that may be discs, and may be pierced.
    #[wasm_bindgen(js_name = pathAmongTargets)]
    pub fn path_among_targets(
        &self,
        terrain: &Terrain,
        shell: &Shell,
        ticks: f64,
        targets: Vec<Ts<Target>>,
    ) -> Thrown<Vec<Ts<Point>>> {
        let targets = read_all(targets)?;
        write_path(self.0.path_among_targets(&terrain.0, shell.0, &targets), ticks)
    }
}

fn read_all(targets: Vec<Ts<Target>>) -> Thrown<Vec<wormcast::Target>> {
    targets.into_iter().map(|target| read(target, "target")?.into_own()).collect()
}
