//! An epoch: a part of a match with a fixed set of players, which starts from the leader's state.

use std::collections::VecDeque;

use wormcast_duel::{Bot, Duel, Input, MAX_WORMS, Strength, TICKS_PER_SECOND};
use wormcast_relay::{PeerId, limits, plain_text};

use super::note::{Check, Note, Start, TickInputs};
use super::rollback::{MAX_PREDICTION, Rollback};
use super::time_sync::TimeSync;
use crate::spec::{COLOURS, Driver, Played, Scene, Seat};

/// The ticks between checksums, and how many checksums are kept for comparison.
const CHECK_INTERVAL: u32 = TICKS_PER_SECOND;
const CHECKS_KEPT: usize = 16;

pub struct Epoch {
    pub number: u16,
    /// As the leader sent them, with every person as `Driver::Remote`.
    pub seats: Vec<Seat>,
    pub players: Vec<PeerId>,
    pub leader_watches: bool,
    /// `seats`, with this machine's person as `Driver::Local`.
    shown_seats: Vec<Seat>,
    rollback: Rollback,
    /// This machine's place in `players`. A spectator has none.
    local: Option<usize>,
    /// The seat of this machine's person.
    own_seat: Option<usize>,
    /// Each bot and its seat. Only the leader has any.
    bots: Vec<(usize, Bot)>,
    time_sync: TimeSync,
    /// Whether the last tick that was due had to wait for somebody.
    is_stalled: bool,
    own_checks: VecDeque<Check>,
    leader_checks: VecDeque<Check>,
    /// Whether some inputs were lost, so that only a new epoch lets this machine continue.
    pub has_missed_inputs: bool,
}

/// The result of [`Epoch::advance`].
#[derive(Default)]
pub struct Progress {
    pub played: Vec<Played>,
    /// Messages to send to the other peers.
    pub notes: Vec<Note>,
}

impl Epoch {
    /// `initial` is the match at its start. Returns `None` if `start` is invalid.
    pub fn new(start: Start, initial: &Duel, me: PeerId) -> Option<Self> {
        let Start { epoch: number, mut seats, players, leader_watches, saved, .. } = start;
        let duel = initial.restored(&saved).ok()?;
        let are_distinct = (0..players.len()).all(|at| !players[..at].contains(&players[at]));
        let is_count_valid = (1..=MAX_WORMS + 1).contains(&players.len());
        if seats.len() != duel.state.worms.len() || !are_distinct || !is_count_valid {
            return None;
        }
        let index_of = |id| players.iter().position(|&player| player == id);
        let local = index_of(me);
        let mut owners = Vec::new();
        let mut bots = Vec::new();
        let mut own_seat = None;
        for (index, seat) in seats.iter_mut().enumerate() {
            seat.name = plain_text(&seat.name, limits::NAME);
            seat.colour %= COLOURS.len();
            let (person, strength) = match seat.driver {
                Driver::Remote(id) => {
                    (index_of(id).filter(|&player| player > 0 || !leader_watches), Strength::Normal)
                }
                Driver::Bot(strength) => (None, strength),
                Driver::Local(_) => return None,
            };
            owners.push(person.unwrap_or(0));
            if seat.driver == Driver::Remote(me) {
                own_seat = Some(index);
            }
            // A bot also stands in for a person who is away.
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
            local,
            time_sync: TimeSync::new(players.len()),
            seats,
            players,
            leader_watches,
            shown_seats,
            own_seat,
            bots,
            is_stalled: false,
            own_checks: VecDeque::new(),
            leader_checks: VecDeque::new(),
            has_missed_inputs: false,
        })
    }

    pub fn scene(&self) -> Scene<'_> {
        let [duel, confirmed] = [self.rollback.newest(), self.rollback.confirmed()];
        Scene { duel, confirmed, seats: &self.shown_seats }
    }

    /// Whether this machine's person controls a worm.
    pub fn controls_a_worm(&self) -> bool {
        self.own_seat.is_some() && self.local.is_some_and(|own| own > 0 || !self.leader_watches)
    }

    /// The players whose people press their own buttons.
    pub fn people(&self) -> &[PeerId] {
        &self.players[usize::from(self.leader_watches)..]
    }

    /// Returns those who have a worm, whether they are here or not.
    pub fn seated(&self) -> impl Iterator<Item = PeerId> {
        self.seats.iter().filter_map(|seat| match seat.driver {
            Driver::Remote(id) => Some(id),
            _ => None,
        })
    }

    /// Returns a start from which this epoch's newest confirmed state can be made again.
    pub fn checkpoint(&self, round: u32, match_id: u64) -> Option<Start> {
        Some(Start {
            round,
            match_id,
            epoch: self.number,
            seats: self.seats.clone(),
            players: self.players.clone(),
            leader_watches: self.leader_watches,
            saved: self.rollback.confirmed().save().ok()?,
            desynced: None,
        })
    }

    pub fn receive(&mut self, from: PeerId, ahead: i8, inputs: &[TickInputs]) {
        if let Some(player) = self.players.iter().position(|&id| id == from) {
            self.time_sync.set_remote_lead(player, ahead);
            // Only a spectator can fall a whole buffer behind an honest player, since players wait
            // for each other. So a player just drops the excess.
            let is_queued = !self.has_missed_inputs && self.rollback.receive(player, inputs);
            self.has_missed_inputs |= !is_queued && self.local.is_none();
        }
    }

    /// Returns the players whose inputs this machine is waiting for.
    pub fn laggards(&self) -> Vec<PeerId> {
        let late = self.rollback.leads().filter(|&(_, lead)| lead >= MAX_PREDICTION as i32 - 1);
        late.filter(|_| self.is_stalled).map(|(player, _)| self.players[player]).collect()
    }

    pub fn add_leader_check(&mut self, check: Check) {
        push_check(&mut self.leader_checks, check);
    }

    pub fn last_check(&self) -> Option<Check> {
        self.own_checks.back().copied()
    }

    /// Whether a tick was confirmed here with a checksum that differs from the leader's.
    pub fn is_desynced(&self) -> bool {
        let differs = |a: &Check, b: &Check| a.tick == b.tick && a.checksum != b.checksum;
        self.own_checks.iter().any(|own| self.leader_checks.iter().any(|other| differs(own, other)))
    }

    /// Plays up to the time `now`. `buttons` returns the local person's input, and `confirm` sees
    /// each newly confirmed state.
    pub fn advance(
        &mut self,
        now: f64,
        mut buttons: impl FnMut(&Duel, usize) -> Input,
        mut confirm: impl FnMut(&Duel),
    ) -> Progress {
        let mut progress = Progress::default();
        let mut sent = Vec::new();
        let is_leader = self.local == Some(0);
        let lead = self.rollback.leads().map(|(_, lead)| lead).max().unwrap_or(0);
        for _ in 0..self.time_sync.ticks_to_play(now, lead) {
            let local_inputs = |duel: &Duel| {
                let mut inputs = TickInputs::default();
                if let Some(seat) = self.own_seat {
                    inputs[seat] = buttons(duel, seat);
                }
                for (seat, bot) in &mut self.bots {
                    inputs[*seat] = bot.input(duel);
                }
                sent.push(inputs);
                inputs
            };
            let check = |duel: &Duel| {
                confirm(duel);
                if duel.state.tick.is_multiple_of(CHECK_INTERVAL) {
                    let check = Check { tick: duel.state.tick, checksum: duel.checksum() };
                    push_check(&mut self.own_checks, check);
                    progress.notes.extend(is_leader.then_some(Note::Check(self.number, check)));
                }
            };
            self.is_stalled = !self.rollback.step(local_inputs, &mut progress.played, check);
            if self.is_stalled {
                break;
            }
        }
        if self.local.is_some() && !sent.is_empty() {
            let ahead = self.time_sync.average_lead();
            progress.notes.push(Note::Inputs { leg: self.number, ahead, hands: sent });
        }
        progress
    }
}

fn push_check(checks: &mut VecDeque<Check>, check: Check) {
    if checks.len() == CHECKS_KEPT {
        checks.pop_front();
    }
    checks.push_back(check);
}
