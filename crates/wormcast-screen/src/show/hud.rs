//! Health, ammunition, the minimap and the kill feed.

use wormcast::{Colour, Rect};
use wormcast_duel::{Cause, Duel, Kill, TICKS_PER_SECOND};
use wormcast_session::{Scene, Seat};

use super::scores::{side_colour, zone_colour};
use super::spectacle::shades;
use crate::graphics::palette::{DIM, GOLD, INK, PANEL, RAISED, RED, TEXT, faded};
use crate::graphics::{Canvas, Font, Lens, TerrainView};

/// In pixels.
pub const STATUS_HEIGHT: u32 = 13;
pub const MINIMAP_SIZE: [u32; 2] = [64, 40];
const WIDEST_STATUS: u32 = 330;

const FEED_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// A worm's health and weapons, under its view.
pub fn draw_status(canvas: &mut Canvas, area: Rect, scene: Scene, index: usize) {
    canvas.fill(area, PANEL);
    let width = area.width.saturating_sub(6).min(WIDEST_STATUS);
    let x = area.x + (area.width - width) as i32 / 2;
    let worm = &scene.duel.state.worms[index];
    let seat = &scene.seats[index];
    let health = worm.health as f32 / scene.duel.rules.worm.health.get() as f32;
    let health_bar = Rect::new(x, area.y + 2, width * 2 / 5, 9);
    bar(canvas, health_bar, health, if health < 0.25 { RED } else { shades(seat)[2] });
    let team = scene.duel.state.terms.has_teams.then_some(worm.entrant.team);
    let name = team.map_or(seat.name.clone(), |team| format!("Team {team:?}: {}", seat.name));
    canvas.text(&Font::Small.cut(&name, health_bar.width), [x + 2, area.y + 3], Font::Small, TEXT);

    let gun = worm.gun();
    let weapon = &scene.duel.rules.weapons[gun.weapon].rules;
    let name_width = (width - health_bar.width).saturating_sub(36).min(75);
    let name = Font::Small.cut(&weapon.name, name_width);
    let left = health_bar.right() + 6 + name_width as i32;
    let name_at = [left - 3 - Font::Small.size(&name)[0] as i32, area.y + 3];
    canvas.text(&name, name_at, Font::Small, if gun.ammo == 0 { DIM } else { TEXT });
    let ammo_bar = Rect::new(left, area.y + 2, (x + width as i32 - left).max(0) as u32, 5);
    match gun.ammo {
        0 => {
            bar(canvas, ammo_bar, 1.0 - gun.wait as f32 / weapon.reload.ticks().max(1) as f32, DIM)
        }
        ammo => bar(canvas, ammo_bar, ammo as f32 / weapon.clip.get() as f32, GOLD),
    }
    // A mark for each weapon: the one in hand, those that are ready, and those that reload.
    let pitch = (ammo_bar.width + 1) / 5;
    for (slot, gun) in worm.guns.iter().enumerate() {
        let colour = match gun.ammo {
            _ if slot == worm.chosen => TEXT,
            0 => RAISED,
            _ => faded(DIM, 150),
        };
        canvas.fill(
            Rect::new(left + (slot as u32 * pitch) as i32, area.y + 8, pitch.saturating_sub(1), 3),
            colour,
        );
    }
}

pub fn bar(canvas: &mut Canvas, area: Rect, share: f32, colour: Colour) {
    canvas.fill(area, INK);
    let filled = Rect { width: (area.width as f32 * share.clamp(0.0, 1.0)).ceil() as u32, ..area };
    canvas.fill(filled, colour);
    canvas.fill(Rect { height: 1, ..filled }, faded(TEXT, 110));
}

/// It fills as much of `area` as it can, which is [`MINIMAP_SIZE`].
pub fn draw_minimap(canvas: &mut Canvas, minimap: &mut TerrainView, scene: Scene, area: Rect) {
    let duel = scene.duel;
    let map = duel.terrain.bounds();
    let shrink = map.width.div_ceil(area.width).max(map.height.div_ceil(area.height)) as i32;
    let lens = Lens { shrink, collision: false };
    let window = lens.project(map);
    minimap.update(&duel.terrain, window, lens);
    let corner = [area.right() - window.width as i32, area.y];
    canvas.fill(window.shifted(corner).grown(2), INK);
    canvas.border(window.shifted(corner).grown(1), DIM);
    canvas.copy(minimap.picture(), corner);
    if duel.state.terms.is_dark {
        canvas.fill(window.shifted(corner), faded(INK, 190));
    }
    let place = |[x, y]: [i32; 2]| [corner[0] + x / shrink, corner[1] + y / shrink];
    if let Some(zone) = duel.state.zone {
        canvas.ring(place(zone), 2.5, 3.7, zone_colour(scene));
    }
    let mut mark = |pixel, radius: f32, colour| {
        canvas.disc(place(pixel), radius + 1.0, INK);
        canvas.disc(place(pixel), radius, colour);
    };
    for item in &duel.state.crates {
        mark(item.body.pixel, 0.5, GOLD);
    }
    for (index, worm) in duel.living() {
        mark(worm.centre(), 1.5, side_colour(scene.seats, duel.side_of(index)));
    }
}

/// The last few deaths that no rollback can take back, downward from `at`.
pub fn draw_feed(canvas: &mut Canvas, Scene { confirmed: duel, seats, .. }: Scene, at: [i32; 2]) {
    let recent = duel.state.kills.iter().rev().take(3);
    for (row, &kill) in
        (0..).zip(recent.filter(|kill| duel.state.tick.saturating_sub(kill.tick) < FEED_TICKS))
    {
        draw_kill(canvas, duel, seats, kill, [at[0], at[1] + row * 10]);
    }
}

pub fn draw_kill(canvas: &mut Canvas, duel: &Duel, seats: &[Seat], kill: Kill, at: [i32; 2]) {
    let name = |index: usize| (seats[index].name.as_str(), shades(&seats[index])[0]);
    let weapon = match kill.cause {
        Cause::Weapon(weapon) => &duel.rules.weapons[weapon].rules.name,
        Cause::Rockfall => "Rockfall",
        Cause::Fire => "Fire",
        Cause::Lava => "Lava",
        Cause::Acid => "Acid",
    };
    if kill.by == kill.worm {
        canvas.tag(&[name(kill.worm), (" slipped up: ", TEXT), (weapon, DIM)], at);
    } else {
        canvas.tag(
            &[name(kill.by), (" got ", TEXT), name(kill.worm), (": ", TEXT), (weapon, DIM)],
            at,
        );
    }
}
