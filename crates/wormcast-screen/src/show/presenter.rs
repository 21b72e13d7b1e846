//! Turns a session's ticks into pictures and sounds.

use wormcast::Rect;
use wormcast::maths::Vector;
use wormcast_duel::{Duel, Event};
use wormcast_session::{Played, Scene};

use super::hud::{self, MINIMAP_SIZE, STATUS_HEIGHT};
use super::replay::{self, Recorder, Replay};
use super::scores::{self, STRIP_HEIGHT};
use super::sieve::{MEMORY, Sieve};
use super::spectacle::{Spectacle, sound_of, source_of};
use super::viewport::{Pane, Viewport};
use crate::graphics::palette::{GOLD, INK, PANEL};
use crate::graphics::{Canvas, TerrainView};
use crate::sound::Sound;

/// The end plays out for so many ticks before the replay.
const LINGER_TICKS: u32 = replay::AFTER + 40;

/// In pixels: between split views, and between a worm's camera and whatever could hide the worm.
const GUTTER: u32 = 2;
const MARGIN: u32 = 34;

/// Shows one match. It shows each event once, however often its tick is played.
#[derive(Default)]
pub struct Presenter {
    spectacle: Spectacle,
    sieve: Sieve,
    viewports: Vec<Viewport>,
    minimap: TerrainView,
    recorder: Recorder,
    replay: Option<Replay>,
    newest_tick: u32,
    age: u32,
    ticks_since_end: u32,
}

impl Presenter {
    /// Takes a state that no rollback can change, for the replay.
    pub(crate) fn keep(&mut self, confirmed: &Duel) {
        if self.ticks_since_end < LINGER_TICKS {
            self.recorder.keep(confirmed);
        }
    }

    /// Takes the ticks that have led to `scene`, and gives what is heard.
    pub fn take(&mut self, scene: Scene, played: &[Played]) -> Vec<Sound> {
        self.aim_viewports(scene);
        let mut sounds = Vec::new();
        for played in played {
            // A match that has gone back farther than any rollback starts afresh from there.
            if played.tick > self.newest_tick || played.tick + MEMORY < self.newest_tick {
                self.newest_tick = played.tick;
                sounds.extend(self.tick(scene));
            }
            self.recorder.note(played);
            for event in self.sieve.fresh(played) {
                self.spectacle.stage(event, scene);
                for viewport in &mut self.viewports {
                    viewport.feel(event);
                }
                let hears = |source| self.viewports.iter().any(|viewport| viewport.hears(source));
                if self.replay.is_none() && source_of(event, scene.duel).is_none_or(hears) {
                    sounds.extend(sound_of(event, scene.duel));
                }
            }
        }
        sounds
    }

    /// Gives the replay's sounds.
    fn tick(&mut self, scene: Scene) -> Vec<Sound> {
        self.age += 1;
        self.spectacle.tick(scene.duel);
        for viewport in &mut self.viewports {
            viewport.follow(scene.duel, self.spectacle.effects.scatter());
        }
        self.ticks_since_end += u32::from(scene.confirmed.state.outcome.is_some());
        if self.ticks_since_end == LINGER_TICKS {
            self.replay = self.recorder.deciding(scene);
        }
        let events: Option<Vec<Event>> = self.replay.as_mut().and_then(Replay::tick);
        self.replay.take_if(|_| events.is_none());
        events.into_iter().flatten().filter_map(|event| sound_of(event, scene.duel)).collect()
    }

    /// Each person has a view. One who has no worm left follows another, and then its killer.
    fn aim_viewports(&mut self, scene: Scene) {
        let own = scene.own_worms();
        let state = &scene.duel.state;
        self.viewports.truncate(own.len().max(1));
        for view in 0..own.len().max(1) {
            let own = own.get(view).copied();
            if view == self.viewports.len() {
                let worm = own.unwrap_or(0);
                self.viewports.push(Viewport::on(worm, state.worms[worm].centre()));
            }
            let followed = &mut self.viewports[view].worm;
            *followed = (*followed).min(state.worms.len() - 1);
            if let Some(own) = own.filter(|&own| !state.worms[own].is_out()) {
                *followed = own;
            } else if !state.worms[*followed].is_alive() && state.outcome.is_none() {
                let death = state.kills.iter().rfind(|kill| kill.worm == *followed);
                let killer = death.map(|kill| kill.by).filter(|&by| state.worms[by].is_alive());
                let is_mourned =
                    death.is_some_and(|kill| state.tick.saturating_sub(kill.tick) < LINGER_TICKS);
                let next = killer.or(scene.duel.living().next().map(|(index, _)| index));
                *followed = next.filter(|_| !is_mourned).unwrap_or(*followed);
            }
        }
    }

    /// Returns the way from the first person's worm to a point of the screen.
    pub(crate) fn way_to(&self, scene: Scene, point: [i32; 2]) -> Option<Vector> {
        let worm = &scene.duel.state.worms[*scene.own_worms().first()?];
        Some(Vector::between(worm.centre(), self.viewports.first()?.pixel_at(point)))
    }

    /// How many ticks it has shown.
    pub(crate) fn age(&self) -> u32 {
        self.age
    }

    pub(crate) fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// Whether the match is decided, and all has been shown.
    pub(crate) fn is_over(&self) -> bool {
        self.ticks_since_end >= LINGER_TICKS && self.replay.is_none()
    }

    /// Cuts short what follows the end of the match.
    pub(crate) fn skip_ending(&mut self) {
        self.ticks_since_end = self.ticks_since_end.max(LINGER_TICKS);
        self.replay = None;
    }

    /// How many particles of its own are in the air.
    pub fn particle_count(&self) -> usize {
        self.spectacle.effects.len()
    }

    /// A size of frame that shows all of a small map, or else follows a worm.
    pub fn film_size(duel: &Duel) -> [u32; 2] {
        match [duel.terrain.width(), duel.terrain.height()] {
            [width @ ..=800, height @ ..=500] => {
                [width.max(240), height.max(100) + STRIP_HEIGHT + STATUS_HEIGHT]
            }
            _ => [480, 270],
        }
    }

    /// The part of the screen that each of so many people looks at. Three leave a fourth part over.
    pub(crate) fn views(screen: Rect, people: usize) -> Vec<Rect> {
        let [columns, rows] = match people {
            0 | 1 => [1, 1],
            2 if screen.width > screen.height => [2, 1],
            2 => [1, 2],
            _ => [2, 2],
        };
        let width = (screen.width + GUTTER) / columns;
        let height = screen.height.saturating_sub(STRIP_HEIGHT) / rows;
        let view = |place: u32| {
            let x = place % columns * width;
            let y = STRIP_HEIGHT + place / columns * height;
            Rect::new(
                x as i32,
                y as i32,
                width.saturating_sub(GUTTER),
                height.saturating_sub(STATUS_HEIGHT),
            )
        };
        (0..columns * rows).map(view).collect()
    }

    /// Draws the views and all that is round them.
    pub fn draw(&mut self, canvas: &mut Canvas, scene: Scene) {
        self.draw_clear_of(canvas, scene, None);
    }

    /// The same, with the first worm kept inside `uncovered`, if fingers cover the rest.
    pub(crate) fn draw_clear_of(
        &mut self,
        canvas: &mut Canvas,
        scene: Scene,
        uncovered: Option<Rect>,
    ) {
        canvas.fill(canvas.bounds(), INK);
        if let Some(replay) = &mut self.replay {
            return replay.draw(canvas);
        }
        self.aim_viewports(scene);
        let own = scene.own_worms();
        let views = Self::views(canvas.bounds(), own.len());
        let minimap = minimap_area(&views);
        for (view, (viewport, &area)) in self.viewports.iter_mut().zip(&views).enumerate() {
            let shows_all = area.width >= scene.duel.terrain.width()
                && area.height >= scene.duel.terrain.height();
            let clear = match uncovered.filter(|_| view == 0) {
                None if own.is_empty() && shows_all => area.grown(MARGIN),
                covered => clear_part(area, covered.unwrap_or(area), minimap),
            };
            viewport.draw(
                canvas,
                Pane { area, clear, own: own.get(view).copied() },
                scene,
                &self.spectacle,
            );
            let status = Rect { y: area.bottom(), height: STATUS_HEIGHT, ..area };
            hud::draw_status(canvas, status, scene, viewport.worm);
            let is_out = own.get(view).is_some_and(|&own| scene.duel.state.worms[own].is_out());
            if is_out && scene.duel.state.outcome.is_none() {
                let below = area.shifted([0, area.height as i32 / 4]);
                canvas.caption("You are out of lives, and now watch", below, GOLD);
            }
        }
        if let Some(&spare) = views.get(self.viewports.len()) {
            canvas.fill(Rect { height: spare.height + STATUS_HEIGHT, ..spare }, PANEL);
            let width = spare.width.min(190);
            for (row, line) in (0..).zip(scores::scoreboard(scene)) {
                line.draw(
                    canvas,
                    Rect::new(
                        spare.centre()[0] - width as i32 / 2,
                        spare.y + 30 + row * 10,
                        width,
                        9,
                    ),
                );
            }
        }
        hud::draw_minimap(canvas, &mut self.minimap, scene, minimap);
        scores::draw_strip(canvas, scene);
        let feed_top =
            if uncovered.is_some() { minimap.bottom() + 4 } else { minimap.y.min(views[0].y + 3) };
        hud::draw_feed(canvas, scene, [2, feed_top]);
    }

    /// Draws only the ground and what is on it, with the worm to one side of a menu in the middle.
    pub(crate) fn draw_behind_menu(&mut self, canvas: &mut Canvas, scene: Scene) {
        self.aim_viewports(scene);
        let area = canvas.bounds();
        let half = area.width as i32 / 2;
        self.viewports[0].aside = (half / 2 + 50).min(half - 40);
        let clear = area.grown(area.width);
        self.viewports[0].draw(canvas, Pane { area, clear, own: None }, scene, &self.spectacle);
    }
}

/// At the top right of one view, and astride the splits of several.
fn minimap_area(views: &[Rect]) -> Rect {
    let [width, height] = MINIMAP_SIZE;
    let first = views[0];
    let is_beside = views.get(1).is_some_and(|second| second.y == first.y);
    let x =
        if is_beside { first.right() - width as i32 / 2 } else { first.right() - width as i32 - 4 };
    Rect::new(x, first.y + 4, width, height)
}

/// Where a view's camera may be: well inside what is `uncovered`, and under any minimap.
fn clear_part(view: Rect, uncovered: Rect, minimap: Rect) -> Rect {
    let free = view.intersection(uncovered);
    let top = if view.intersects(minimap) { minimap.bottom().max(free.y) } else { free.y };
    let height = (free.bottom() - top).max(0) as u32;
    let [across, down] = [free.width, height].map(|side| MARGIN.min(side / 2));
    Rect::new(free.x + across as i32, top + down as i32, free.width - 2 * across, height - 2 * down)
}
