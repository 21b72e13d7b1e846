//! One `ggrs` session, and the snapshots that it goes back to.

use std::collections::VecDeque;
use std::time::Duration;

use ggrs::{Frame, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use wormcast_duel::{Duel, Input};

use super::note::Hands;
use super::socket::{Handle, Socket};
use crate::spec::Played;

/// It guesses up to this many ticks past the last that it has every input for: 0.4 seconds.
pub const WINDOW: usize = 24;

/// The most inputs that are kept from a player who is ahead: ten seconds.
const MOST_WAITING: usize = 600;

struct Config;

impl ggrs::Config for Config {
    /// [`Hands`], packed.
    type Input = u128;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The snapshots are kept here, where the confirmed ones can be read.
    type State = ();
    type Address = Handle;
}

/// What has come from another machine.
#[derive(Clone, Default)]
struct Remote {
    waiting: VecDeque<u128>,
    /// How many inputs `ggrs` has been given, and the last of them.
    delivered: Frame,
    last: u128,
}

pub struct Rollback {
    session: P2PSession<Config>,
    socket: Socket,
    me: Handle,
    /// By handle. This machine's stays empty.
    remotes: Vec<Remote>,
    /// Whose hands count for each seat.
    owners: Vec<Handle>,
    /// The newest confirmed state, and each guessed one after it.
    states: VecDeque<Duel>,
    confirmed_frame: Frame,
    /// This machine's input for the present frame, once it is made.
    own: Option<u128>,
}

impl Rollback {
    pub fn new(start: Duel, machines: usize, me: Handle, owners: Vec<Handle>) -> Self {
        // It is the room that decides who has gone.
        const NEVER: Duration = Duration::from_secs(1 << 24);
        let mut builder = SessionBuilder::<Config>::new()
            .with_num_players(machines)
            .expect("there is this machine")
            .with_max_prediction_window(WINDOW)
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER);
        for handle in 0..machines {
            let kind = if handle == me { PlayerType::Local } else { PlayerType::Remote(handle) };
            builder = builder.add_player(kind, handle).expect("each is added once");
        }
        let socket = Socket::default();
        let mut session = builder.start_p2p_session(socket.clone()).expect("all were added");
        while session.current_state() != SessionState::Running {
            session.poll_remote_clients();
        }
        let remotes = vec![Remote::default(); machines];
        let states = VecDeque::from([start]);
        Self { session, socket, me, remotes, owners, states, confirmed_frame: 0, own: None }
    }

    pub fn newest(&self) -> &Duel {
        &self.states[self.states.len() - 1]
    }

    pub fn confirmed(&self) -> &Duel {
        &self.states[0]
    }

    /// Takes another machine's next inputs. Gives false if that is too far ahead to follow.
    pub fn receive(&mut self, from: Handle, hands: &[Hands]) -> bool {
        let waiting = &mut self.remotes[from].waiting;
        let has_room = waiting.len() + hands.len() <= MOST_WAITING;
        if has_room {
            waiting.extend(hands.iter().map(pack));
        }
        has_room
    }

    /// How many ticks this machine is past the inputs of each of the others.
    pub fn leads(&self) -> impl Iterator<Item = (Handle, i32)> {
        let others = self.remotes.iter().enumerate().filter(|&(handle, _)| handle != self.me);
        others.map(|(handle, remote)| {
            (
                handle,
                self.session.current_frame() - remote.delivered - remote.waiting.len() as Frame,
            )
        })
    }

    /// Mends wrong guesses, and plays a tick unless that would guess too far. Says whether it did.
    ///
    /// `hands` is asked once for each tick. `confirm` sees each state that has become sure.
    pub fn step(
        &mut self,
        hands: impl FnOnce(&Duel) -> Hands,
        played: &mut Vec<Played>,
        mut confirm: impl FnMut(&Duel),
    ) -> bool {
        let frame = self.session.current_frame();
        self.deliver_up_to(frame);
        let own = self.own.unwrap_or_else(|| pack(&hands(self.newest())));
        self.session.add_local_input(self.me, own).expect("it is this machine's handle");
        for request in self.session.advance_frame().expect("it is running, and has its input") {
            self.grant(request, played);
        }
        self.session.events().for_each(drop);

        let sure = (self.session.confirmed_frame() + 1).min(self.session.current_frame());
        while self.confirmed_frame < sure {
            self.states.pop_front();
            self.confirmed_frame += 1;
            confirm(self.confirmed());
        }
        let has_advanced = self.session.current_frame() > frame;
        self.own = (!has_advanced).then_some(own);
        has_advanced
    }

    /// Later ones wait here, as `ggrs` has room for only a few.
    fn deliver_up_to(&mut self, frame: Frame) {
        let machines = self.remotes.len();
        for (handle, remote) in self.remotes.iter_mut().enumerate() {
            while remote.delivered <= frame
                && let Some(input) = remote.waiting.pop_front()
            {
                self.socket.deliver(handle, machines, remote.delivered, input ^ remote.last);
                remote.last = input;
                remote.delivered += 1;
            }
        }
    }

    fn grant(&mut self, request: GgrsRequest<Config>, played: &mut Vec<Played>) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
            GgrsRequest::LoadGameState { frame, .. } => {
                self.states.truncate((frame - self.confirmed_frame) as usize + 1);
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let seats = self.owners.iter().enumerate();
                let inputs: Vec<_> =
                    seats.map(|(seat, &owner)| unpack(inputs[owner].0, seat)).collect();
                let mut duel = self.newest().clone();
                let events = duel.step(&inputs);
                played.push(Played { tick: duel.state.tick, events });
                self.states.push_back(duel);
            }
        }
    }
}

fn pack(hands: &Hands) -> u128 {
    hands.iter().rev().fold(0, |bits, input| bits << u16::BITS | u128::from(input.to_bits()))
}

fn unpack(bits: u128, seat: usize) -> Input {
    Input::from_bits((bits >> (seat as u32 * u16::BITS)) as u16)
}
