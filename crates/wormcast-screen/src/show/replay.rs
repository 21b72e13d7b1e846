//! The deciding kill, shown again from snapshots.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use wormcast_duel::{Duel, Event, Kill, Mode, Outcome};
use wormcast_session::{Played, Scene, Seat};

use super::spectacle::Spectacle;
use super::viewport::Viewport;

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
        let tick = duel.state.tick;
        self.recent
            .retain(|kept| kept.state.tick < tick && kept.state.tick + BEFORE + AFTER >= tick);
        self.recent.push_back(Rc::new(duel.clone()));
        // A worm that kills itself can decide only a match of lives.
        let counts = |kill: &Kill| kill.by != kill.worm || duel.state.terms.mode == Mode::LastAlive;
        for &kill in duel
            .state
            .kills
            .iter()
            .filter(|kill| tick - AFTER.min(tick) == kill.tick && counts(kill))
        {
            let frame = |kept: &Rc<Duel>| {
                (kept.clone(), self.events.get(&kept.state.tick).cloned().unwrap_or_default())
            };
            self.by_killer
                .insert(kill.by, Clip { kill, frames: self.recent.iter().map(frame).collect() });
        }
    }

    pub fn note(&mut self, played: &Played) {
        self.events.insert(played.tick, played.events.clone());
        self.events.retain(|&tick, _| tick + 2 * (BEFORE + AFTER) > played.tick);
    }

    /// The last death of a match of lives, or else the winners' last kill.
    pub fn deciding(&mut self, ended: &Duel) -> Option<Replay> {
        let is_deciding = |clip: &Clip| {
            ended.state.terms.mode == Mode::LastAlive
                || ended.state.outcome == Some(Outcome::Won(ended.side_of(clip.kill.by)))
        };
        let clips = std::mem::take(&mut self.by_killer).into_values();
        let clip = clips.filter(is_deciding).max_by_key(|clip| clip.kill.tick)?;
        let spectacle = Spectacle { new: Default::default(), ..Spectacle::default() };
        let victim = clip.frames[0].0.state.worms.get(clip.kill.worm)?;
        Some(Replay {
            viewport: Viewport::on(clip.kill.worm, victim.centre()),
            clip,
            spectacle,
            age: 0,
        })
    }
}

pub struct Replay {
    pub viewport: Viewport,
    pub spectacle: Spectacle,
    clip: Clip,
    age: usize,
}

impl Replay {
    pub fn kill(&self) -> Kill {
        self.clip.kill
    }

    pub fn duel(&self) -> Rc<Duel> {
        self.clip.frames[self.age / SLOWNESS].0.clone()
    }

    /// Gives the events that it has come to, or none once it is over.
    pub fn tick(&mut self, seats: &[Seat]) -> Option<Vec<Event>> {
        let (duel, events) = self.clip.frames.get((self.age + 1) / SLOWNESS)?;
        self.age += 1;
        self.viewport.follow(duel, self.spectacle.effects.scatter());
        if !self.age.is_multiple_of(SLOWNESS) {
            return Some(Vec::new());
        }
        self.spectacle.tick(duel);
        for &event in events {
            self.spectacle.stage(event, Scene { duel, confirmed: duel, seats });
            self.viewport.feel(event);
        }
        Some(events.clone())
    }
}
