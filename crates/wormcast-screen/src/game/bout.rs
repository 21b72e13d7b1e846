//! A match: a duel, its bots, and the show that its events make.

use std::sync::Arc;

use wormcast::{Rect, Terrain};
use wormcast_duel::rules::{Noise, Trail};
use wormcast_duel::{
    Bot, Button, Duel, Event, Input, NoRoom, Rules, Setup, Strength, TICKS_PER_SECOND,
};

use super::hud::{self, NAMES};
use super::viewport::{Show, Viewport};
use crate::graphics::palette::{GOLD, INK, TEXT, WORMS};
use crate::graphics::{Canvas, TerrainView, sprites};
use crate::settings::Settings;
use crate::sound::Sound;

const NEWS_TICKS: u32 = 2 * TICKS_PER_SECOND;
const HINT_TICKS: u32 = 8 * TICKS_PER_SECOND;

/// A smaller blast than this, in pixels, only pops.
const LOUD_BLAST: f32 = 20.0;

/// A duel that can be watched.
pub struct Match {
    /// Its state.
    pub duel: Duel,
    bots: [Option<Bot>; 2],
    show: Show,
    viewports: [Viewport; 2],
    minimap: TerrainView,
    /// What last happened, and the tick at which it is old.
    news: (String, u32),
}

impl Match {
    /// Each worm that has no bot is a player's.
    pub(crate) fn new(duel: Duel, bots: [Option<Bot>; 2]) -> Self {
        let viewports = duel.worms.each_ref().map(|worm| Viewport::on(worm.centre()));
        Self {
            duel,
            bots,
            show: Show::default(),
            viewports,
            minimap: TerrainView::default(),
            news: (String::new(), 0),
        }
    }

    /// An endless one between the strongest bots.
    pub fn of_bots(map: Terrain, rules: Arc<Rules>, seed: u64) -> Result<Self, NoRoom> {
        let bots = [0, 1].map(|me| Some(Bot::new(me, Strength::Hard, seed)));
        Ok(Self::new(Duel::new(map, &Setup::random(rules, seed))?, bots))
    }

    /// Plays a tick, with these buttons for the worms that have no bot. Gives what is heard.
    pub fn tick(&mut self, inputs: [Input; 2]) -> Vec<Sound> {
        let inputs =
            [0, 1].map(|me| self.bots[me].as_mut().map_or(inputs[me], |bot| bot.input(&self.duel)));
        let events = self.duel.step(inputs);
        self.show.effects.tick(&self.duel.terrain);
        self.show.hurt = self.show.hurt.map(|ticks| ticks.saturating_sub(1));
        for (viewport, worm) in self.viewports.iter_mut().zip(&self.duel.worms) {
            viewport.follow(
                sprites::along(worm.centre(), worm.direction(), 22.0),
                self.show.effects.scatter(),
            );
        }
        events.into_iter().filter_map(|event| self.stage(event)).collect()
    }

    /// A size of frame that shows all of a small map, or else follows the first worm.
    pub fn film_size(&self) -> [u32; 2] {
        match [self.duel.terrain.width(), self.duel.terrain.height()] {
            [width @ ..=800, height @ ..=500] => {
                [width.max(240), height.max(100) + hud::PANEL_HEIGHT]
            }
            _ => [480, 270],
        }
    }

    /// How many particles are in the air.
    pub fn particle_count(&self) -> usize {
        self.show.effects.len() + self.duel.specks.len()
    }

    /// Shows an event, and gives its sound.
    pub fn stage(&mut self, event: Event) -> Option<Sound> {
        let (effects, worms) = (&mut self.show.effects, &self.duel.worms);
        match event {
            Event::Fired { worm, noise: Noise::Gun | Noise::Boom } => {
                effects.flash(sprites::along(worms[worm].centre(), worms[worm].direction(), 8.0));
            }
            Event::Flew { kind, from, to } => match &self.duel.rules.kinds[kind].rules {
                shot if shot.trail == Trail::Beam => {
                    effects.beam(from, to, sprites::colour_of(shot))
                }
                _ => effects.puff(from),
            },
            Event::Blast { at, radius } => {
                effects.blast(at, radius);
                self.viewports.iter_mut().for_each(|viewport| viewport.shake(at, radius));
            }
            Event::Debris { at, from, colour } => effects.debris(at, from, colour),
            Event::Hurt { worm } => self.show.hurt[worm] = 3,
            Event::Died { worm, by } => {
                effects.ring(worms[worm].centre(), 26.0, WORMS[worm][1]);
                let news = if by == worm {
                    format!("{} slipped up", NAMES[worm])
                } else {
                    format!("{} got {}", NAMES[by], NAMES[worm])
                };
                self.news = (news, self.duel.tick + NEWS_TICKS);
            }
            Event::Spawned { worm } => effects.ring(worms[worm].centre(), 24.0, WORMS[worm][0]),
            Event::PickedUp { worm } => effects.ring(worms[worm].centre(), 14.0, GOLD),
            _ => {}
        }
        sound_of(event)
    }

    /// The part of the screen that shows each player's worm: all of it, or half.
    fn views(&self, screen: Rect) -> Vec<Rect> {
        let all = Rect { height: screen.height.saturating_sub(hud::PANEL_HEIGHT), ..screen };
        match (&self.bots, all.width > all.height) {
            ([None, None], true) => [0, all.width / 2 + 2]
                .map(|x| Rect { x: x as i32, width: all.width.saturating_sub(3) / 2, ..all })
                .into(),
            ([None, None], false) => [0, all.height / 2 + 2]
                .map(|y| Rect { y: y as i32, height: all.height.saturating_sub(3) / 2, ..all })
                .into(),
            _ => vec![all],
        }
    }

    /// Draws the worms' views, the minimap and the panel.
    pub fn draw(&mut self, canvas: &mut Canvas) {
        canvas.fill(canvas.bounds(), INK);
        let views = self.views(canvas.bounds());
        for (player, &area) in views.iter().enumerate() {
            let own = self.bots[player].is_none().then_some(player);
            self.viewports[player].draw(canvas, area, &self.duel, &self.show, own);
        }
        hud::draw_minimap(canvas, &mut self.minimap, &self.duel, views[0]);
        hud::draw_panel(canvas, &self.duel);
        if self.duel.tick < self.news.1 {
            canvas.caption(&self.news.0, canvas.bounds().shifted([0, 52]), TEXT);
        }
    }

    /// Draws only the first worm's view, with the worm to one side of a menu in the middle.
    pub(crate) fn draw_bare(&mut self, canvas: &mut Canvas) {
        self.viewports[0].aside =
            (canvas.size()[0] as i32 / 4 + 50).min(canvas.size()[0] as i32 / 2 - 40);
        self.viewports[0].draw(canvas, canvas.bounds(), &self.duel, &self.show, None);
    }

    /// Reminds the players of their keys, at the start.
    pub(crate) fn draw_key_hints(&self, canvas: &mut Canvas, settings: &Settings) {
        for (player, area) in self
            .views(canvas.bounds())
            .into_iter()
            .enumerate()
            .filter(|_| self.duel.tick < HINT_TICKS)
        {
            let key = |button| settings.key_name(player, button);
            let moves = [Button::Up, Button::Left, Button::Down, Button::Right].map(key).join("/");
            let others =
                Button::ALL[4..].iter().map(|&button| format!(" {button:?}:{}", key(button)));
            hud::draw_hint(canvas, &format!("Move:{moves}{}", others.collect::<String>()), area);
        }
    }
}

fn sound_of(event: Event) -> Option<Sound> {
    Some(match event {
        Event::Fired { noise, .. } => match noise {
            Noise::Gun => Sound::Gun,
            Noise::Boom => Sound::Boom,
            Noise::Launch => Sound::Launch,
            Noise::Throw => Sound::Throw,
            Noise::Zap => Sound::Zap,
            Noise::Hiss => Sound::Hiss,
        },
        Event::Blast { radius, .. } if radius < LOUD_BLAST => Sound::Pop,
        Event::Blast { .. } => Sound::Blast,
        Event::Bounced => Sound::Bounce,
        Event::Built | Event::Dug => Sound::Dig,
        Event::Jumped => Sound::Jump,
        Event::RopeThrown => Sound::Rope,
        Event::Hooked => Sound::Hook,
        Event::Hurt { .. } => Sound::Hurt,
        Event::Died { .. } => Sound::Death,
        Event::Spawned { .. } => Sound::Spawn,
        Event::PickedUp { .. } => Sound::PickUp,
        Event::Flew { .. } | Event::Debris { .. } => return None,
    })
}
