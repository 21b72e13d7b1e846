//! One view of a match, which follows a worm.

use wormcast::Rect;
use wormcast::maths::Vector;
use wormcast_duel::{Duel, Event, Loot, ZONE_RADIUS};
use wormcast_session::{COLOURS, Scene};

use super::darkness::Darkness;
use super::hud::bar;
use super::scores::{side_colour, zone_colour};
use super::spectacle::{Spectacle, shades};
use crate::graphics::palette::{GOLD, INK, STEEL, TEXT, faded, rgb};
use crate::graphics::{Canvas, Font, Lens, TerrainView, sprites};

/// The share of the way to its worm that the camera goes in a tick.
const EAGERNESS: f32 = 0.12;

/// In pixels.
const MOST_SHAKE: f32 = 4.0;
const SHAKE_RANGE: f32 = 170.0;
const LOOK_AHEAD: f32 = 22.0;
const CROSSHAIR_DISTANCE: f32 = 24.0;
const EARSHOT: f32 = 280.0;

/// Where a view is drawn.
#[derive(Clone, Copy)]
pub struct Pane {
    pub area: Rect,
    /// The part of it that no minimap, thumb or menu covers. The worm is kept in here.
    pub clear: Rect,
    /// The worm of the person who looks, if one does.
    pub own: Option<usize>,
}

pub struct Viewport {
    pub worm: usize,
    /// How far left of the middle the worm is kept, where the map allows.
    pub aside: i32,
    ground: TerrainView,
    darkness: Darkness,
    /// What is added to a point of the screen to get the pixel of the map, as last drawn.
    offset: [i32; 2],
    centre: Vector,
    shake: f32,
    jolt: Vector,
}

impl Viewport {
    pub fn on(worm: usize, centre: [i32; 2]) -> Self {
        let centre = Vector::between([0, 0], centre);
        Self {
            worm,
            aside: 0,
            ground: TerrainView::default(),
            darkness: Darkness::default(),
            offset: [0; 2],
            centre,
            shake: 0.0,
            jolt: Vector::ZERO,
        }
    }

    /// `chance` is a point in the unit circle.
    pub fn follow(&mut self, duel: &Duel, chance: [f32; 2]) {
        let worm = &duel.state.worms[self.worm];
        let target = Vector::between([0, 0], worm.centre()) + worm.direction() * LOOK_AHEAD;
        self.centre = self.centre + (target - self.centre) * EAGERNESS;
        self.jolt = Vector::from(chance) * self.shake;
        self.shake *= 0.86;
    }

    pub fn feel(&mut self, event: Event) {
        if let Event::Blast { at, radius } | Event::Quaked { at, radius } = event {
            let nearness = 1.0 - self.distance_to(at) / SHAKE_RANGE;
            self.shake = self.shake.max(radius * 0.15 * nearness).min(MOST_SHAKE);
        }
    }

    pub fn hears(&self, source: [i32; 2]) -> bool {
        self.distance_to(source) < EARSHOT
    }

    fn distance_to(&self, pixel: [i32; 2]) -> f32 {
        (Vector::between([0, 0], pixel) - self.centre).length()
    }

    /// The part of the map to show. It stops at the map's edges, unless that would hide the worm.
    fn window(&self, map: Rect, Pane { area, clear, .. }: Pane) -> Rect {
        let [x, y] = self.centre.beyond([self.aside, 0]);
        let clear = clear.shifted([-area.x, -area.y]);
        let start = |centre: i32, map: u32, view: u32, clear: std::ops::RangeInclusive<i32>| {
            let spare = map as i32 - view as i32;
            let wanted =
                if spare <= 0 { spare / 2 } else { (centre - view as i32 / 2).clamp(0, spare) };
            wanted.max(centre - clear.end()).min(centre - clear.start())
        };
        let x = start(x, map.width, area.width, clear.x..=clear.right());
        let y = start(y, map.height, area.height, clear.y..=clear.bottom());
        let [x, y] = self.jolt.beyond([x, y]);
        Rect { x, y, ..area }
    }

    /// Returns the pixel of the map that was last drawn at a point of the screen.
    pub fn pixel_at(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [x + self.offset[0], y + self.offset[1]]
    }

    pub fn draw(&mut self, canvas: &mut Canvas, pane: Pane, scene: Scene, spectacle: &Spectacle) {
        let duel = scene.duel;
        let window = self.window(duel.terrain.bounds(), pane);
        self.ground.update(&duel.terrain, window, Lens::PLAIN);
        canvas.copy(self.ground.picture(), [pane.area.x, pane.area.y]);
        self.offset = [window.x - pane.area.x, window.y - pane.area.y];
        canvas.within(pane.area, [window.x, window.y], |canvas| {
            draw_bodies(canvas, scene, spectacle)
        });
        if duel.state.terms.is_dark {
            self.darkness.draw(canvas, pane.area, window, duel);
        }
        canvas.within(pane.area, [window.x, window.y], |canvas| {
            draw_lights(canvas, scene, spectacle);
            for (index, _) in duel.living() {
                draw_badge(canvas, scene, index, pane.own, spectacle.new[index] > 0);
            }
            if let Some(own) = pane.own.filter(|&own| duel.state.worms[own].is_alive()) {
                let worm = &duel.state.worms[own];
                let aim = (worm.direction() * CROSSHAIR_DISTANCE).beyond(worm.centre());
                sprites::crosshair(canvas, aim, shades(&scene.seats[own]));
                draw_pointers(canvas, scene, own, window);
            }
        });
    }
}

/// Draws what the dark can hide.
fn draw_bodies(canvas: &mut Canvas, scene: Scene, spectacle: &Spectacle) {
    let duel = scene.duel;
    for item in &duel.state.crates {
        sprites::supplies(canvas, &item.body, matches!(item.loot, Loot::Health(_)));
    }
    for (index, worm) in duel.living() {
        if let Some(hook) = duel.hook(index) {
            canvas.line(worm.centre(), hook, rgb(0xd9c49a));
            canvas.disc(hook, 2.1, INK);
            canvas.disc(hook, 1.1, STEEL);
        }
        let shades =
            if spectacle.hurt[index] > 0 { [TEXT; 3] } else { shades(&scene.seats[index]) };
        sprites::worm(canvas, &worm.body, worm.facing, shades);
        sprites::gun(canvas, worm.centre(), worm.direction());
    }
    duel.breaker.debris().for_each(|debris| canvas.plot(debris.pixel, debris.colour));
    for speck in &duel.gore.specks {
        canvas.plot(speck.shell.pixel, speck.colour);
    }
}

/// Draws what shows even in the dark.
fn draw_lights(canvas: &mut Canvas, scene: Scene, spectacle: &Spectacle) {
    let duel = scene.duel;
    if let Some(zone) = duel.state.zone {
        let colour = zone_colour(scene);
        let radius = ZONE_RADIUS as f32;
        let pulse = radius * (duel.state.tick % 70) as f32 / 70.0;
        canvas.disc(zone, radius, faded(colour, 45));
        canvas.ring(zone, pulse - 1.0, pulse, faded(colour, 80));
        canvas.ring(zone, radius - 1.3, radius, colour);
    }
    for shot in &duel.state.shots {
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
    spectacle.effects.draw(canvas);
}

/// What hangs over a worm: "You" over one's own, and health and a name over the others.
fn draw_badge(canvas: &mut Canvas, scene: Scene, index: usize, own: Option<usize>, is_new: bool) {
    let worm = &scene.duel.state.worms[index];
    let seat = &scene.seats[index];
    let [x, y] = worm.centre();
    let colour = side_colour(scene.seats, scene.duel.side_of(index));
    let name = |canvas: &mut Canvas, text: &str, top: i32| {
        canvas.tag(&[(text, shades(seat)[0])], [x - Font::Small.size(text)[0] as i32 / 2 - 1, top]);
    };
    if own != Some(index) {
        let health = worm.health as f32 / scene.duel.rules.worm.health.get() as f32;
        canvas.fill(Rect::new(x - 7, y - 11, 15, 4), INK);
        bar(canvas, Rect::new(x - 6, y - 10, 13, 2), health, colour);
        if is_new || seat.name != COLOURS[seat.colour] {
            name(canvas, &seat.name, y - 21);
        }
    } else if is_new {
        let bob = (scene.duel.state.tick / 12 % 2) as i32;
        sprites::arrow(canvas, [x, y - 8 - bob], Vector::new(0.0, 1.0), GOLD, INK);
        let team = scene.duel.state.terms.has_teams.then_some(worm.entrant.team);
        name(
            canvas,
            &team.map_or("You".to_owned(), |team| format!("You, in team {team:?}")),
            y - 28,
        );
    }
}

/// Arrows at the edge of the view, toward the worms and the zone that are out of it.
fn draw_pointers(canvas: &mut Canvas, scene: Scene, own: usize, window: Rect) {
    const INSET: f32 = 3.0;
    let duel = scene.duel;
    let mut point = |target: [i32; 2], fill, edge| {
        let way = Vector::between(window.centre(), target);
        let reach = |side: u32, along: f32| (side as f32 / 2.0 - INSET) / along.abs().max(1.0);
        let share = reach(window.width, way.x).min(reach(window.height, way.y));
        if !window.contains(target) {
            sprites::arrow(canvas, (way * share).beyond(window.centre()), way, fill, edge);
        }
    };
    for (index, worm) in duel.living().filter(|&(index, _)| index != own) {
        point(worm.centre(), side_colour(scene.seats, duel.side_of(index)), INK);
    }
    if let Some(zone) = duel.state.zone {
        point(zone, if duel.state.tick % 30 < 15 { INK } else { zone_colour(scene) }, TEXT);
    }
}
