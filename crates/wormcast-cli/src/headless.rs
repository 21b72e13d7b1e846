//! A room's client that has no window, with its socket and its clock.

use std::time::{Duration, Instant};

use anyhow::Result;
use wormcast_duel::{Duel, Input};
use wormcast_session::Online;

use crate::socket::Socket;

const NAP: Duration = Duration::from_millis(4);

/// The time that its last words have to leave the machine.
const FAREWELL: Duration = Duration::from_millis(100);

pub struct Headless {
    pub online: Online,
    /// In milliseconds.
    pub now: f64,
    socket: Socket,
    began: Instant,
}

impl Headless {
    pub fn new(online: Online) -> Self {
        Self { online, now: 0.0, socket: Socket::default(), began: Instant::now() }
    }

    /// Waits a moment, and then does as [`Online::advance`] does.
    pub fn advance(
        &mut self,
        buttons: impl FnMut(&Duel, usize) -> Input,
        confirm: impl FnMut(&Duel),
    ) -> Result<()> {
        std::thread::sleep(NAP);
        self.now = self.began.elapsed().as_secs_f64() * 1000.0;
        for heard in self.socket.heard() {
            self.online.hear(heard, self.now);
        }
        self.online.advance(self.now, buttons, confirm);
        self.online.take_wires().into_iter().try_for_each(|wire| self.socket.obey(wire))
    }

    pub fn leave(mut self) -> Result<()> {
        self.online.leave().into_iter().try_for_each(|wire| self.socket.obey(wire))?;
        std::thread::sleep(FAREWELL);
        Ok(())
    }
}
