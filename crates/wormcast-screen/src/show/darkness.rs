//! A match by torchlight.

use wormcast::{Colour, Lamp, LightMap, Rect};
use wormcast_duel::rules::Sprite;
use wormcast_duel::{Duel, TORCH_RADIUS};

use crate::graphics::Canvas;
use crate::graphics::palette::rgb;

const MOONLIGHT: Colour = rgb(0x262c48);
const BLACKNESS: Colour = rgb(0x1a1826);
const TORCHLIGHT: Colour = rgb(0xffe6c0);

/// So many rockets and sparks shine, each as far as this in pixels.
const SHINING_SHOTS: usize = 6;
const SHOT_RADIUS: u32 = 44;

pub struct Darkness(LightMap);

impl Default for Darkness {
    fn default() -> Self {
        Self(LightMap::new().with_daylight(MOONLIGHT).with_darkness(BLACKNESS))
    }
}

impl Darkness {
    /// Darkens the `area` of the screen that shows this `window` on the map.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, window: Rect, duel: &Duel) {
        let torches = duel.living().map(|(_, worm)| Lamp::new(worm.centre(), TORCH_RADIUS));
        let shines = |kind: usize| {
            matches!(
                duel.rules.kinds[kind].rules.sprite,
                Sprite::Rocket | Sprite::Spark | Sprite::Flame
            )
        };
        let shots = duel
            .state
            .shots
            .iter()
            .filter(|shot| shines(shot.kind) && window.contains(shot.shell.pixel));
        let shots = shots.take(SHINING_SHOTS).map(|shot| Lamp::new(shot.shell.pixel, SHOT_RADIUS));
        let seen =
            torches.chain(shots).filter(|lamp| window.grown(lamp.radius).contains(lamp.pixel));
        let lamps: Vec<_> = seen.map(|lamp| lamp.with_colour(TORCHLIGHT)).collect();
        self.0.update(&duel.terrain, &lamps);
        let shown = area.intersection(canvas.bounds());
        for y in (shown.y..shown.bottom()).filter(|_| !shown.is_empty()) {
            let row = Rect::new(window.x + shown.x - area.x, window.y + y - area.y, shown.width, 1);
            self.0.shade(row, canvas.row_mut(shown, y).as_flattened_mut());
        }
    }
}
