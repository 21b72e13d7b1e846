//! Health, ammunition, lives and the minimap.

use wormcast::{Colour, Rect};
use wormcast_duel::{Duel, Worm};

use crate::graphics::palette::{DIM, GOLD, INK, PANEL, RAISED, RED, TEXT, WORMS, faded};
use crate::graphics::{Canvas, Font, Lens, TerrainView};

pub const NAMES: [&str; 2] = ["Green", "Blue"];

pub const PANEL_HEIGHT: u32 = 22;
const MINIMAP_SIZE: [u32; 2] = [64, 40];
const WIDEST_STATUS: u32 = 190;

pub fn draw_panel(canvas: &mut Canvas, duel: &Duel) {
    let screen = canvas.bounds();
    let panel = Rect { y: screen.bottom() - PANEL_HEIGHT as i32, height: PANEL_HEIGHT, ..screen };
    canvas.fill(panel, PANEL);
    let width = (panel.width / 2).saturating_sub(8).min(WIDEST_STATUS);
    for (who, x) in [4, panel.right() - 4 - width as i32].into_iter().enumerate() {
        draw_status(canvas, duel, who, Rect { x, width, ..panel });
    }
}

fn draw_status(canvas: &mut Canvas, duel: &Duel, who: usize, area: Rect) {
    let worm: &Worm = &duel.worms[who];
    let (gun, weapon) = (worm.gun(), &duel.rules.weapons[worm.gun().weapon].rules);
    let health = worm.health as f32 / duel.rules.worm.health.get() as f32;
    let tally =
        worm.lives.map_or(format!("Kills {}", worm.kills), |lives| format!("Lives {lives}"));
    let health_bar = Rect::new(area.x, area.y + 3, area.width.saturating_sub(42), 7);
    bar(canvas, health_bar, health, if health < 0.25 { RED } else { WORMS[who][1] });
    canvas.text(&tally, [health_bar.right() + 3, area.y + 3], Font::Small, WORMS[who][0]);

    let (ammo, colour) = match gun.ammo {
        0 => (1.0 - gun.wait as f32 / weapon.reload.ticks().max(1) as f32, DIM),
        left => (left as f32 / weapon.clip.get() as f32, GOLD),
    };
    let name_width = area.width.saturating_sub(30).min(75);
    canvas.text(
        &Font::Small.cut(&weapon.name, name_width),
        [area.x, area.y + 12],
        Font::Small,
        if gun.ammo == 0 { DIM } else { TEXT },
    );
    let ammo_bar = Rect::new(
        area.x + name_width as i32 + 2,
        area.y + 13,
        (area.width - name_width).saturating_sub(2),
        3,
    );
    bar(canvas, ammo_bar, ammo, colour);
    // A mark for each weapon: the one in hand, those that are ready, and those that reload.
    let pitch = ammo_bar.width / 5;
    for (slot, gun) in worm.guns.iter().enumerate() {
        let colour = if slot == worm.chosen {
            TEXT
        } else if gun.ammo > 0 {
            faded(DIM, 150)
        } else {
            RAISED
        };
        canvas.fill(
            Rect::new(
                ammo_bar.x + (slot as u32 * pitch) as i32,
                area.y + 17,
                pitch.saturating_sub(1),
                2,
            ),
            colour,
        );
    }
}

fn bar(canvas: &mut Canvas, area: Rect, share: f32, colour: Colour) {
    canvas.fill(area, INK);
    let filled = Rect { width: (area.width as f32 * share.clamp(0.0, 1.0)).ceil() as u32, ..area };
    canvas.fill(filled, colour);
    canvas.fill(Rect { height: 1, ..filled }, faded(TEXT, 110));
}

/// It goes at the top right of the screen's `first_view`, or astride the split if that ends there.
pub fn draw_minimap(canvas: &mut Canvas, minimap: &mut TerrainView, duel: &Duel, first_view: Rect) {
    let map = duel.terrain.bounds();
    let shrink =
        map.width.div_ceil(MINIMAP_SIZE[0]).max(map.height.div_ceil(MINIMAP_SIZE[1])) as i32;
    let lens = Lens { shrink, collision: false };
    let window = lens.project(map);
    minimap.update(&duel.terrain, window, lens);
    let overhang =
        if first_view.width < canvas.size()[0] { window.width as i32 / 2 + 4 } else { 0 };
    let corner = [first_view.right() - window.width as i32 - 4 + overhang, 4];
    canvas.fill(window.shifted(corner).grown(2), INK);
    canvas.border(window.shifted(corner).grown(1), DIM);
    canvas.copy(minimap.picture(), corner);
    let mut mark = |pixel: [i32; 2], radius: f32, colour: Colour| {
        let at = [0, 1].map(|axis| corner[axis] + pixel[axis] / shrink);
        canvas.disc(at, radius + 1.0, INK);
        canvas.disc(at, radius, colour);
    };
    duel.crates.iter().for_each(|item| mark(item.body.pixel, 0.5, GOLD));
    (0..2)
        .filter(|&who| duel.worms[who].is_alive())
        .for_each(|who| mark(duel.worms[who].centre(), 1.5, WORMS[who][1]));
}

/// Small lines along the bottom of a view.
pub fn draw_hint(canvas: &mut Canvas, text: &str, view: Rect) {
    for (row, line) in (1..).zip(Font::Small.wrap(text, view.width).iter().rev()) {
        let strip = Rect { y: view.bottom() - row * 10, height: 10, ..view };
        canvas.fill(strip, faded(INK, 190));
        canvas.label(line, strip, Font::Small, TEXT);
    }
}
