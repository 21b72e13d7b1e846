//! Entering a room, and storing what it takes to enter it again.

use wormcast_relay::{Hello, PROTOCOL, PeerId, Progress, Record};

use super::chat::Chat;
use super::client::{Online, Role};
use super::connection::{Channel, Connection};
use super::current::CurrentMatch;
use super::kit::Kit;
use super::leader::Leader;
use super::link::Link;
use super::memory::{Memory, Play};
use super::note::GAME_VERSION;
use super::people::People;
use super::plan::{Choice, Plan};
use super::transfer::Outgoing;

/// Who enters a room.
#[derive(Clone)]
pub struct Visitor {
    /// The device's secret. Whoever comes back with the same one is the same player.
    pub secret: [u8; 16],
    /// What to call them, unless a [`Memory`] says.
    pub name: String,
    /// What kind of member they are.
    pub role: Role,
}

/// How a room is entered.
pub enum Entry {
    /// It must be there already.
    Join,
    /// If it is not there, it is made with these settings.
    Make(Plan, Kit),
    /// This device was in it before. If the server has lost it, it is restored.
    Return(Memory),
}

impl Online {
    /// It connects at the first [`advance`](Self::advance).
    pub fn new(link: Link, Visitor { secret, name, role }: Visitor, entry: Entry) -> Self {
        let token = link.site().token(secret);
        let is_returning = matches!(entry, Entry::Return(_));
        let state = if is_returning { Connection::Reopening(0.0) } else { Connection::Opening };
        let mut online = Self {
            channel: Channel::new(link.socket(), state),
            link: link.clone(),
            token,
            me: PeerId::of(&token),
            name,
            role,
            choice: Choice { watches: role == Role::Keeper, ..Choice::default() },
            now: 0.0,
            frame_at: 0.0,
            revision: 0,
            record: None,
            planned: None,
            roster: None,
            people: People::default(),
            chat: Chat::default(),
            kits: Vec::new(),
            incoming: None,
            outgoing: Outgoing::default(),
            kit_requests: (0, f64::MIN),
            round: 0,
            current: None,
            call: None,
            resend_at: None,
            reported: Progress::default(),
            is_arriving: true,
            is_renamed: false,
            next_request_at: f64::MIN,
            last_epoch: 0,
            resyncs: 0,
            leader: Leader::default(),
        };
        match entry {
            Entry::Join => {}
            Entry::Make(plan, kit) => {
                let mut record =
                    Record { host_may_go: role == Role::Bot, ..Record::new(online.me) };
                link.key().clone_into(&mut record.key);
                plan.write_to(&mut record, kit.id);
                online.set_record(record);
                online.add_kit(kit);
            }
            Entry::Return(memory) => online.recall(memory),
        }
        // The link may have been renewed since the record was stored.
        if !link.key().is_empty() {
            online.link = link;
        }
        online
    }

    fn recall(&mut self, Memory { record, name, muted, play }: Memory) {
        (self.name, self.chat.muted) = (name, muted);
        (self.choice, self.round) = (play.choice, play.round);
        self.last_epoch = play.checkpoint.as_ref().map_or(0, |start| start.epoch);
        self.current = play.fixture.map(|fixture| CurrentMatch {
            checkpoint: play.checkpoint,
            ..CurrentMatch::new(fixture, 0.0)
        });
        self.set_record(record);
        self.load_match();
    }

    /// Returns what to store with the [`kits`](Self::kits), while this person is in the room.
    pub fn memory(&self) -> Option<Memory> {
        let is_in = !matches!(self.connection(), Connection::Closed(_));
        let record = self.record().filter(|_| is_in)?.clone();
        let current = self.current.as_ref();
        let checkpoint = current.and_then(|current| match &current.epoch {
            Some(epoch) => epoch.checkpoint(self.round, current.fixture.id).map(Box::new),
            None => current.checkpoint.clone(),
        });
        let fixture = current.map(|current| current.fixture.clone());
        let play = Play { choice: self.choice, round: self.round, fixture, checkpoint };
        Some(Memory { record, name: self.name.clone(), muted: self.chat.muted.clone(), play })
    }

    /// Returns a number that changes whenever the memory does, apart from the match's state.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub(super) fn hello(&mut self) -> Hello {
        self.reported = self.progress();
        Hello {
            protocol: PROTOCOL,
            game: GAME_VERSION,
            token: self.token,
            name: self.name.clone(),
            is_keeper: self.role == Role::Keeper,
            key: self.link.key().to_owned(),
            record: self.record.clone().map(Box::new),
            progress: self.reported,
        }
    }
}
