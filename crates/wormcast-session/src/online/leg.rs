//! A stretch of a match that the same machines play.

use std::collections::VecDeque;

use wormcast_duel::{Bot, Duel, Input, MAX_WORMS, Strength, TICKS_PER_SECOND};
use wormcast_relay::{PeerId, limits, plain_text};

use super::note::{Check, Hands, Note, Start};
use super::rollback::{MAX_PREDICTION, Rollback};
use crate::clock::Clock;
use crate::spec::{COLOURS, Driver, Played, Scene, Seat};

/// A checksum is compared every so many ticks, and so many are kept for that.
const CHECK_TICKS: u32 = TICKS_PER_SECOND;
const CHECKS_KEPT: usize = 16;

/// A machine that guesses this many more ticks than the slowest leaves out one tick in so many.
const TOO_EAGER: f32 = 2.0;
const EASING: u32 = 6;

/// The most ticks that are played at once. It also keeps a message of inputs short.
const MOST_AT_ONCE: u32 = 24;

pub struct Leg {
    pub number: u16,
    /// As they were sent: every person is remote.
    pub seats: Vec<Seat>,
    pub players: Vec<PeerId>,
    /// With this machine's person as local.
    shown_seats: Vec<Seat>,
    rollback: Rollback,
    is_player: bool,
    /// The seats that this machine plays.
    own_seat: Option<usize>,
    bots: Vec<(usize, Bot)>,
    clock: Clock,
    /// How many ticks this machine guesses, smoothed, and what each player says of itself.
    ahead: f32,
    others_ahead: Vec<Option<i8>>,
    eager_ticks: u32,
    /// Whether the last tick that was due had to wait for somebody.
    is_stalled: bool,
    own_checks: VecDeque<Check>,
    leader_checks: VecDeque<Check>,
    /// Whether it has had to drop inputs, so that it cannot go on.
    pub is_lost: bool,
}

/// What came of some time.
#[derive(Default)]
pub struct Progress {
    pub played: Vec<Played>,
    /// For the others.
    pub notes: Vec<Note>,
}

impl Leg {
    /// `fresh` is the match at its start. Gives none if what the leader sent makes no sense.
    pub fn new(start: Start, fresh: &Duel, me: PeerId) -> Option<Self> {
        let Start { leg: number, mut seats, players, saved, .. } = start;
        let duel = fresh.restored(&saved).ok()?;
        let are_distinct = (0..players.len()).all(|at| !players[..at].contains(&players[at]));
        let are_few = (1..=MAX_WORMS + 1).contains(&players.len());
        if seats.len() != duel.state.worms.len() || !are_distinct || !are_few {
            return None;
        }
        let handle_of = |id| players.iter().position(|&player| player == id);
        let local = handle_of(me);
        let mut owners = Vec::new();
        let mut bots = Vec::new();
        let mut own_seat = None;
        for (index, seat) in seats.iter_mut().enumerate() {
            seat.name = plain_text(&seat.name, limits::NAME);
            seat.colour %= COLOURS.len();
            let (person, strength) = match seat.driver {
                Driver::Remote(id) => (handle_of(id), Strength::Normal),
                Driver::Bot(strength) => (None, strength),
                Driver::Local(_) => return None,
            };
            owners.push(person.unwrap_or(0));
            if seat.driver == Driver::Remote(me) {
                own_seat = Some(index);
            }
            // A bot also keeps the seat of one who is away.
            if person.is_none() && local == Some(0) {
                bots.push((index, Bot::new(index, strength, duel.state.tick.into())));
            }
        }
        let mut shown_seats = seats.clone();
        if let Some(own) = own_seat {
            shown_seats[own].driver = Driver::Local(0);
        }
        Some(Self {
            number,
            rollback: Rollback::new(duel, players.len(), local, owners),
            is_player: local.is_some(),
            others_ahead: vec![None; players.len()],
            seats,
            players,
            shown_seats,
            own_seat,
            bots,
            clock: Clock::default(),
            ahead: 0.0,
            eager_ticks: 0,
            is_stalled: false,
            own_checks: VecDeque::new(),
            leader_checks: VecDeque::new(),
            is_lost: false,
        })
    }

    pub fn scene(&self) -> Scene<'_> {
        let [duel, confirmed] = [self.rollback.newest(), self.rollback.confirmed()];
        Scene { duel, confirmed, seats: &self.shown_seats }
    }

    /// Whether this machine's person steers a worm.
    pub fn is_steering(&self) -> bool {
        self.is_player && self.own_seat.is_some()
    }

    pub fn receive(&mut self, from: PeerId, ahead: i8, hands: &[Hands]) {
        if let Some(handle) = self.players.iter().position(|&player| player == from) {
            self.others_ahead[handle] = Some(ahead);
            // A player cannot be far ahead of one that it waits for. If it says so, it is not heard.
            let is_kept = !self.is_lost && self.rollback.receive(handle, hands);
            self.is_lost |= !is_kept && !self.is_player;
        }
    }

    /// The players for whom this machine is waiting.
    pub fn laggards(&self) -> Vec<PeerId> {
        let late = self.rollback.leads().filter(|&(_, lead)| lead >= MAX_PREDICTION as i32 - 1);
        late.filter(|_| self.is_stalled).map(|(handle, _)| self.players[handle]).collect()
    }

    pub fn expect(&mut self, check: Check) {
        remember(&mut self.leader_checks, check);
    }

    pub fn last_check(&self) -> Option<Check> {
        self.own_checks.back().copied()
    }

    /// Whether a tick has been confirmed here with another checksum than the leader's.
    pub fn is_out_of_step(&self) -> bool {
        let differs = |a: &Check, b: &Check| a.tick == b.tick && a.checksum != b.checksum;
        self.own_checks.iter().any(|own| self.leader_checks.iter().any(|other| differs(own, other)))
    }

    /// Plays up to the time `now`. `buttons` gives the person's for a seat, and `confirm` sees each
    /// state that becomes sure.
    pub fn advance(
        &mut self,
        now: f64,
        mut buttons: impl FnMut(&Duel, usize) -> Input,
        mut confirm: impl FnMut(&Duel),
    ) -> Progress {
        let mut progress = Progress::default();
        let mut sent = Vec::new();
        let leads = self.is_player && self.rollback.leads().all(|(handle, _)| handle != 0);
        for _ in 0..self.ticks_to_play(now) {
            let hands = |duel: &Duel| {
                let mut hands = Hands::default();
                if let Some(seat) = self.own_seat {
                    hands[seat] = buttons(duel, seat);
                }
                for (seat, bot) in &mut self.bots {
                    hands[*seat] = bot.input(duel);
                }
                sent.push(hands);
                hands
            };
            let check = |duel: &Duel| {
                confirm(duel);
                if duel.state.tick.is_multiple_of(CHECK_TICKS) {
                    let check = Check { tick: duel.state.tick, checksum: duel.checksum() };
                    remember(&mut self.own_checks, check);
                    progress.notes.extend(leads.then_some(Note::Check(self.number, check)));
                }
            };
            self.is_stalled = !self.rollback.step(hands, &mut progress.played, check);
            if self.is_stalled {
                break;
            }
        }
        if self.is_player && !sent.is_empty() {
            let ahead = self.ahead.round() as i8;
            progress.notes.push(Note::Inputs { leg: self.number, ahead, hands: sent });
        }
        progress
    }

    /// Those that are due; more if all the others are ahead, and fewer if they are behind.
    fn ticks_to_play(&mut self, now: f64) -> u32 {
        let due = self.clock.ticks_due(now);
        let lead = self.rollback.leads().map(|(_, lead)| lead).max().unwrap_or(0);
        self.ahead += (lead as f32 - self.ahead) * (due as f32 * 0.1).min(1.0);
        // No guess is shorter than none, whatever a player claims.
        let slowest = self.others_ahead.iter().flatten().min().map(|&ahead| ahead.max(0));
        let is_eager = slowest.is_some_and(|slowest| self.ahead > f32::from(slowest) + TOO_EAGER);
        self.eager_ticks += if is_eager { due } else { 0 };
        let eased = self.eager_ticks / EASING;
        self.eager_ticks %= EASING;
        let behind = (-lead - 1).max(0) as u32;
        due.saturating_sub(eased).max(behind).min(MOST_AT_ONCE)
    }
}

fn remember(checks: &mut VecDeque<Check>, check: Check) {
    if checks.len() == CHECKS_KEPT {
        checks.pop_front();
    }
    checks.push_back(check);
}
