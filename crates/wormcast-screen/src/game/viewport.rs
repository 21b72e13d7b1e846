//! One player's view of the duel.

use wormcast::Rect;
use wormcast_duel::{Duel, Loot};

use crate::graphics::palette::{INK, STEEL, TEXT, WORMS, rgb};
use crate::graphics::{Canvas, Effects, Lens, TerrainView, sprites};

/// The share of the way to its worm that the camera goes in a tick.
const EAGERNESS: f32 = 0.12;

/// In pixels.
const MOST_SHAKE: f32 = 4.0;
const SHAKE_RANGE: f32 = 170.0;
/// The worm is kept this far inside the view, clear of the minimap and the hints.
const EDGE_MARGIN: i32 = 44;
const CROSSHAIR_DISTANCE: f32 = 24.0;

/// What is seen that the duel does not know of.
#[derive(Default)]
pub struct Show {
    pub effects: Effects,
    /// The ticks for which each worm still flashes.
    pub hurt: [u32; 2],
}

pub struct Viewport {
    /// How far left of the middle the worm is kept.
    pub aside: i32,
    ground: TerrainView,
    centre: [f32; 2],
    shake: f32,
    jolt: [f32; 2],
}

impl Viewport {
    pub fn on(centre: [i32; 2]) -> Self {
        Self {
            aside: 0,
            ground: TerrainView::default(),
            centre: centre.map(|v| v as f32),
            shake: 0.0,
            jolt: [0.0; 2],
        }
    }

    /// `chance` is a point in the unit circle.
    pub fn follow(&mut self, target: [i32; 2], chance: [f32; 2]) {
        self.centre = [0, 1]
            .map(|axis| self.centre[axis] + (target[axis] as f32 - self.centre[axis]) * EAGERNESS);
        self.jolt = chance.map(|v| v * self.shake);
        self.shake *= 0.86;
    }

    pub fn shake(&mut self, at: [i32; 2], radius: f32) {
        let distance = libm::hypotf(at[0] as f32 - self.centre[0], at[1] as f32 - self.centre[1]);
        self.shake = self.shake.max(radius * 0.15 * (1.0 - distance / SHAKE_RANGE)).min(MOST_SHAKE);
    }

    /// The part of the map to show. It holds still if all fits, and else stops near the map's edges.
    fn window(&self, map: Rect, area: Rect) -> Rect {
        let axes = [(0, map.width, area.width, self.aside), (1, map.height, area.height, 0)];
        let [x, y] = axes.map(|(axis, map, view, aside)| {
            let (centre, view) = (self.centre[axis].round() as i32, view as i32);
            let spare = map as i32 - view;
            if spare <= 0 {
                return spare / 2;
            }
            let margin = EDGE_MARGIN.min(view / 2);
            let start = (centre - view / 2 + aside).clamp(0, spare);
            start.clamp(centre + margin - view, centre - margin) + self.jolt[axis].round() as i32
        });
        Rect { x, y, ..area }
    }

    /// `own` is the worm of the player who looks, if one does.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        duel: &Duel,
        show: &Show,
        own: Option<usize>,
    ) {
        let window = self.window(duel.terrain.bounds(), area);
        self.ground.update(&duel.terrain, window, Lens::PLAIN);
        canvas.copy(self.ground.picture(), [area.x, area.y]);
        canvas.within(area, [window.x, window.y], |canvas| {
            for item in &duel.crates {
                sprites::supplies(canvas, &item.body, matches!(item.loot, Loot::Health(_)));
            }
            (0..2)
                .filter(|&who| duel.worms[who].is_alive())
                .for_each(|who| draw_worm(canvas, duel, who, show.hurt[who] > 0));
            duel.specks.iter().for_each(|speck| canvas.plot(speck.shell.pixel, speck.colour));
            for shot in &duel.shots {
                let rules = &duel.rules.kinds[shot.kind].rules;
                sprites::shot(
                    canvas,
                    &shot.shell,
                    rules.sprite,
                    sprites::colour_of(rules),
                    shot.age,
                    shot.fuse,
                );
            }
            show.effects.draw(canvas);
            if let Some(own) = own.filter(|&own| duel.worms[own].is_alive()) {
                let worm = &duel.worms[own];
                sprites::crosshair(
                    canvas,
                    sprites::along(worm.centre(), worm.direction(), CROSSHAIR_DISTANCE),
                    own,
                );
                point_out(canvas, duel, 1 - own, window);
            }
        });
    }
}

fn draw_worm(canvas: &mut Canvas, duel: &Duel, who: usize, is_hurt: bool) {
    let worm = &duel.worms[who];
    if let Some(hook) = duel.hook(who) {
        canvas.line(worm.centre(), hook, rgb(0xd9c49a));
        canvas.disc(hook, 2.1, INK);
        canvas.disc(hook, 1.1, STEEL);
    }
    sprites::worm(canvas, &worm.body, worm.facing, who, is_hurt);
    sprites::gun(canvas, worm.centre(), worm.direction());
}

/// Marks the edge of the view toward a worm that is out of it.
fn point_out(canvas: &mut Canvas, duel: &Duel, who: usize, window: Rect) {
    const INSET: i32 = 6;
    let [x, y] = duel.worms[who].centre();
    if duel.worms[who].is_alive() && !window.contains([x, y]) {
        let at = [
            x.min(window.right() - INSET).max(window.x + INSET),
            y.min(window.bottom() - INSET).max(window.y + INSET),
        ];
        [(4.2, INK), (3.2, TEXT), (2.3, WORMS[who][2])]
            .into_iter()
            .for_each(|(radius, colour)| canvas.disc(at, radius, colour));
    }
}
