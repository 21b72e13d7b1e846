//! The deciding kill, shown again from snapshots.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use wormcast::Rect;
use wormcast_duel::{Duel, Event, Kill, Mode, Outcome, State};
use wormcast_session::{Played, Scene, Seat};

use super::hud::draw_kill;
use super::spectacle::Spectacle;
use super::viewport::{Pane, Viewport};
use crate::graphics::palette::GOLD;
use crate::graphics::{Canvas, Font};

/// A clip has so many ticks before its kill, and after it.
const BEFORE: u32 = 55;
pub const AFTER: u32 = 25;

/// Each tick of a clip lasts so many.
const SLOWNESS: usize = 3;

struct Clip {
    kill: Kill,
    frames: Vec<(Rc<Duel>, Vec<Event>)>,
}

/// Keeps each worm's last kill, as it cannot know yet who will win.
#[derive(Default)]
pub struct Recorder {
    recent: VecDeque<Rc<Duel>>,
    /// Those of the last playing of each recent tick.
    events: BTreeMap<u32, Vec<Event>>,
    by_killer: BTreeMap<usize, Clip>,
}

impl Recorder {
    /// Takes a confirmed state.
    pub fn keep(&mut self, duel: &Duel) {
        let State { tick, worms, kills, terms, .. } = &duel.state;
        // A clip has the same worms throughout, whoever comes and goes.
        self.recent.retain(|kept| {
            let is_recent = (tick.saturating_sub(BEFORE + AFTER)..*tick).contains(&kept.state.tick);
            is_recent && kept.state.worms.len() == worms.len()
        });
        self.recent.push_back(Rc::new(duel.clone()));
        for &kill in kills.iter().filter(|kill| tick.checked_sub(AFTER) == Some(kill.tick)) {
            // A worm that kills itself can decide only a match of lives.
            if kill.by != kill.worm || terms.mode == Mode::LastAlive {
                let frames =
                    self.recent.iter().map(|kept| (kept.clone(), self.events_of(kept))).collect();
                self.by_killer.insert(kill.by, Clip { kill, frames });
            }
        }
    }

    fn events_of(&self, duel: &Duel) -> Vec<Event> {
        let mut events = self.events.get(&duel.state.tick).cloned().unwrap_or_default();
        events.retain(|event| event.worm().is_none_or(|worm| worm < duel.state.worms.len()));
        events
    }

    pub fn note(&mut self, played: &Played) {
        self.events.insert(played.tick, played.events.clone());
        self.events.retain(|&tick, _| tick + 2 * (BEFORE + AFTER) > played.tick);
    }

    /// The last death of a match of lives, or else the winners' last kill.
    pub fn deciding(&mut self, Scene { confirmed: ended, seats, .. }: Scene) -> Option<Replay> {
        let is_deciding = |clip: &Clip| {
            let has_won = || ended.state.outcome == Some(Outcome::Won(ended.side_of(clip.kill.by)));
            let is_seated = clip.frames[0].0.state.worms.len() <= seats.len();
            is_seated && (ended.state.terms.mode == Mode::LastAlive || has_won())
        };
        let clips = std::mem::take(&mut self.by_killer).into_values();
        let clip = clips.filter(is_deciding).max_by_key(|clip| clip.kill.tick)?;
        let victim = clip.kill.worm;
        Some(Replay {
            viewport: Viewport::on(victim, clip.frames[0].0.state.worms[victim].centre()),
            spectacle: Spectacle { new: Default::default(), ..Spectacle::default() },
            seats: seats.to_vec(),
            clip,
            age: 0,
        })
    }
}

pub struct Replay {
    viewport: Viewport,
    spectacle: Spectacle,
    seats: Vec<Seat>,
    clip: Clip,
    age: usize,
}

impl Replay {
    /// Between two black bars, as in a film.
    pub fn draw(&mut self, canvas: &mut Canvas) {
        const BAR: u32 = 20;
        let screen = canvas.bounds();
        let area = Rect { y: BAR as i32, height: screen.height.saturating_sub(2 * BAR), ..screen };
        let duel = &self.clip.frames[self.age / SLOWNESS].0;
        let scene = Scene { duel, confirmed: duel, seats: &self.seats };
        self.viewport.draw(canvas, Pane { area, clear: area, own: None }, scene, &self.spectacle);
        canvas.label("Replay", Rect { height: BAR, ..screen }, Font::Heading, GOLD);
        draw_kill(canvas, duel, &self.seats, self.clip.kill, [6, area.bottom() + 6]);
    }

    /// Gives the events that it has come to, or none once it is over.
    pub fn tick(&mut self) -> Option<Vec<Event>> {
        let (duel, events) = self.clip.frames.get((self.age + 1) / SLOWNESS)?;
        self.age += 1;
        self.viewport.follow(duel, self.spectacle.effects.scatter());
        if !self.age.is_multiple_of(SLOWNESS) {
            return Some(Vec::new());
        }
        self.spectacle.tick(duel);
        for &event in events {
            self.spectacle.stage(event, Scene { duel, confirmed: duel, seats: &self.seats });
            self.viewport.feel(event);
        }
        Some(events.clone())
    }
}
