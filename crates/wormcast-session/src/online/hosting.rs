//! What the host can do. For anybody else these calls do nothing, unless they say otherwise.

use wormcast_duel::NoRoom;
use wormcast_relay::{HostState, PeerId, Record, To, Up, limits};

use super::client::{Online, Role};
use super::kit::Kit;
use super::link::new_key;
use super::note::{Fixture, Note};
use super::plan::Plan;
use super::seating;
use crate::spec::MapKind;

/// Why a match was not started.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum StartError {
    #[error("only the host starts matches")]
    NotHost,
    #[error("the room's map and rules have not arrived. Wait, or have the host choose them again")]
    NoKit,
    #[error("everybody is in one team")]
    OneTeam,
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
}

impl Online {
    /// Changes the record. If the connection is down, the change goes with the next hello.
    fn amend(&mut self, change: impl FnOnce(&mut Record)) {
        let Some(old) = self.record().filter(|_| self.is_host()) else { return };
        let mut record = old.clone();
        change(&mut record);
        if record != *old {
            record.edition.version = record.edition.version.saturating_add(1);
            self.channel.send(&Up::Amend(record.clone().into()));
            self.set_record(record);
        }
    }

    /// Sets what the next match will be. With no `kit`, the rules and any own map stay.
    pub fn propose(&mut self, plan: &Plan, kit: Option<Kit>) {
        let old = self.planned.as_ref().map(|planned| planned.1);
        let Some(id) = kit.as_ref().map(|kit| kit.id).or(old) else { return };
        self.amend(|record| plan.write_to(record, id));
        kit.into_iter().for_each(|kit| self.add_kit(kit));
    }

    /// Puts the room in the server's list, or takes it out.
    pub fn set_public(&mut self, is_public: bool) {
        self.amend(|record| record.is_public = is_public);
    }

    /// Shuts out all who are not in the room now or briefly away, or lets them in again.
    pub fn set_locked(&mut self, is_locked: bool) {
        let members = self.people.expected().collect();
        self.amend(|record| {
            record.is_locked = is_locked;
            if is_locked {
                record.admitted = members;
            }
        });
    }

    /// Gives the room a link that is made from these secret random bytes. The old one then admits
    /// only those who are in the room now, or briefly away.
    pub fn renew_link(&mut self, secret: [u8; 16]) {
        let members = self.people.expected().collect();
        self.amend(|record| (record.key, record.admitted) = (new_key(secret), members));
    }

    /// Puts somebody out, and keeps them out.
    pub fn remove(&mut self, id: PeerId) {
        self.amend(|record| {
            if id != record.host && !record.removed.contains(&id) {
                record.removed.insert(0, id);
                record.removed.truncate(limits::REMEMBERED);
            }
        });
    }

    /// Makes another member the host.
    pub fn hand_over(&mut self, id: PeerId) {
        let Some(heir) = self.roster.as_ref().and_then(|roster| roster.member(id)).cloned() else {
            return;
        };
        let me = self.me;
        self.amend(|record| {
            if record.removed.contains(&id) {
                return;
            }
            (record.host, record.host_name, record.host_may_go) = (id, heir.name, false);
            // A host needs no admission, but a guest of a locked room does.
            if !record.admitted.contains(&me) {
                record.admitted.insert(0, me);
                record.admitted.truncate(limits::REMEMBERED);
            }
        });
    }

    /// A bot that has become the host must not be waited for.
    pub(super) fn keep_office_open(&mut self) {
        if self.role == Role::Bot && self.record().is_some_and(|record| !record.host_may_go) {
            self.amend(|record| record.host_may_go = true);
        }
    }

    /// Whether the host has been absent for so long that this person may take their place.
    pub fn may_take_over(&self) -> bool {
        self.roster.as_ref().is_some_and(|roster| roster.host == HostState::Gone)
    }

    /// As a guest who [may](Self::may_take_over), becomes the host.
    pub fn take_over(&mut self) {
        self.channel.send(&Up::TakeOver);
    }

    /// Whether this person is the host, or stands in while the host is away. One who stands in
    /// starts and ends matches, and changes no setting.
    pub fn may_start(&self) -> bool {
        self.roster.as_ref().is_some_and(|roster| {
            self.is_host() || (roster.leader == self.me && roster.host != HostState::Here)
        })
    }

    /// Starts the match that is planned, now or when the connection is back.
    pub fn start(&mut self, seed: u64) -> Result<(), StartError> {
        let roster =
            self.roster.as_ref().filter(|_| self.may_start()).ok_or(StartError::NotHost)?;
        let (plan, kit) = self.plan().zip(self.kit()).ok_or(StartError::NoKit)?;
        let people = roster.members.iter().filter(|member| !member.is_keeper);
        let people: Vec<_> = people.map(|member| (member, self.choice_of(member.id))).collect();
        let fixture = Fixture {
            // Two matches in a row must have different ids, even with one seed.
            id: seed.wrapping_add(self.round.into()),
            kit: kit.id,
            map: plan.map,
            seed,
            terms: plan.terms,
            seats: seating::initial_seats(&people, plan, kit.rules(), seed),
            bots_give_way: plan.bots_give_way,
            has_begun: false,
        };
        let spec = fixture.spec(&kit).ok_or(StartError::NoKit)?;
        if spec.is_one_sided() {
            return Err(StartError::OneTeam);
        }
        if plan.map == MapKind::Own {
            spec.start()?;
        }
        self.call_round(Some(fixture.into()));
        Ok(())
    }

    /// Takes everybody back to the room, if this person [may start](Self::may_start) matches.
    pub fn end_match(&mut self) {
        if self.may_start() {
            self.call_round(None);
        }
    }

    pub(super) fn call_round(&mut self, fixture: Option<Box<Fixture>>) {
        let round = self.call.as_ref().map_or(0, |call| call.0).max(self.round).saturating_add(1);
        self.send(To::Everyone, &Note::Round(round, fixture.clone()));
        self.call = Some((round, fixture));
    }
}
