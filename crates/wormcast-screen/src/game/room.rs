//! Keeping up with a room, and acting in it.

use wormcast_duel::Rules;
use wormcast_session::{Choice, Connection, Heard, MapKind, Online, Plan, Wire};

use super::actions::{LobbyAction, RoomAction};
use super::dial::{Dial, next};
use super::page::Page;
use super::question::{Intent, Topic};
use super::state::{Game, Session};
use crate::host::{Request, Wish};
use crate::kept::Stored;

impl Game {
    pub fn hear(&mut self, heard: Heard, now: f64) {
        match &mut self.session {
            Session::Online(visit) => visit.online.hear(heard, now),
            Session::Lobby(lobby) => lobby.list.hear(heard, now),
            Session::None | Session::Local(_) => {}
        }
        self.follow_room();
    }

    pub(super) fn send_wires(&mut self, wires: Vec<Wire>) {
        self.wishes.extend(wires.into_iter().map(|wire| Wish::Host(Request::Wire(wire))));
    }

    /// Shows the match that has begun, or the room once there is none.
    pub(super) fn follow_room(&mut self) {
        if let Session::Lobby(lobby) = &mut self.session {
            let (wires, is_eager) = (lobby.list.take_wires(), lobby.is_eager);
            self.send_wires(wires);
            if is_eager {
                self.work_lobby(LobbyAction::PlayNow);
            }
        }
        let Session::Online(visit) = &mut self.session else { return };
        let online = &mut visit.online;
        if visit.is_eager && online.may_start() {
            visit.is_eager = false;
            online.set_public(true);
            self.start();
            return self.follow_room();
        }
        // The weapons are the first seat's, by their places in the room's rules.
        if let Some(kit) = online.kit() {
            online.choose(Choice {
                loadout: self.choices.roster.loadout(0, kit.rules()),
                ..online.choice()
            });
        }
        let wires = online.take_wires();
        let is_closed = matches!(online.connection(), Connection::Closed(_));
        let is_host = online.is_host();
        let playing = online.scene().and(online.match_id());
        let has_changed = std::mem::replace(&mut visit.shown, playing) != playing;
        let errand = visit.keep_up(self.now);
        self.run_errand(errand);
        self.send_wires(wires);
        if is_closed {
            self.question
                .take_if(|question| matches!(question.topic, Topic::Chat | Topic::NewName));
            self.has_shown_result = true;
            if self.menus.only() != Some(Page::Room) {
                self.interrupt_with(Page::Room);
            }
        } else if has_changed {
            self.begin_showing();
            self.menus.show_only(playing.is_none().then_some(Page::Room));
        } else if !is_host {
            self.menus.close_where(|page| matches!(page, Page::Setup | Page::Door));
        }
    }

    pub fn store_room(&mut self) {
        if let Session::Online(visit) = &mut self.session {
            visit.store(self.now);
        }
    }

    pub fn take_kits(&mut self, stored: Stored) {
        if let Session::Online(visit) = &mut self.session {
            visit.take_kits(stored.parts);
        }
    }

    /// `by` is -1 for the value before, and 1 for the next.
    pub(super) fn work_room(&mut self, action: RoomAction, by: isize) {
        let (Session::Online(visit), Some(network)) = (&mut self.session, &self.network) else {
            return;
        };
        let chosen = visit.chosen().map(|member| member.id);
        let online = &mut visit.online;
        let choice = online.choice();
        let [is_public, is_locked] =
            online.record().map_or([false; 2], |record| [record.is_public, record.is_locked]);
        match (action, chosen) {
            (RoomAction::Reconnect, _) => {
                let link = online.link().clone();
                self.enter(link, Intent::Join);
            }
            (RoomAction::CopyLink, _) => {
                let link = online.link().to_string();
                self.ask_host(Request::Copy(link));
            }
            (RoomAction::Chat, _) => self.ask(Topic::Chat, String::new()),
            (RoomAction::Rename, _) => self.ask(Topic::NewName, self.settings.name.clone()),
            (RoomAction::Team, _) => {
                let teams = [None, Some(wormcast_duel::Team::Sun), Some(wormcast_duel::Team::Moon)];
                online.choose(Choice { team: next(&teams, choice.team, by), ..choice });
            }
            (RoomAction::Watch, _) => online.choose(Choice { watches: !choice.watches, ..choice }),
            (RoomAction::ShowPeople, _) => {
                visit.choose_next(0);
                self.menus.open(Page::People);
            }
            (RoomAction::NextPerson, _) => visit.choose_next(by),
            (RoomAction::Mute, Some(id)) => online.set_muted(id, !online.is_muted(id)),
            (RoomAction::HandOver, Some(id)) => online.hand_over(id),
            (RoomAction::Remove, Some(id)) => online.remove(id),
            (RoomAction::Mute | RoomAction::HandOver | RoomAction::Remove, None) => {}
            (RoomAction::TakeOver, _) => online.take_over(),
            (RoomAction::Public, _) => online.set_public(!is_public),
            (RoomAction::Locked, _) => online.set_locked(!is_locked),
            (RoomAction::RenewLink, _) => {
                online.renew_link((network.secret)());
                self.say("The old link now lets in nobody new");
            }
            (RoomAction::EndMatch, _) => online.end_match(),
        }
    }

    /// As the host, turns one of the room's settings.
    pub(super) fn turn_in_room(&mut self, dial: Dial, by: isize) {
        let Session::Online(visit) = &mut self.session else { return };
        let Some(plan) = visit.online.plan() else { return };
        let has_own_map = visit.own_map().is_some();
        let plan = self.choices.turn_plan(plan, dial, by, &visit.online.rules(), has_own_map);
        if let Err(why) = visit.propose(plan, None, None) {
            self.say(format!("Sorry, {why}"));
        }
    }

    /// In a room, makes this person's own map that of the next match.
    pub fn propose_own_map(&mut self) {
        let (Session::Online(visit), Some(own)) = (&mut self.session, &self.choices.own_map) else {
            return;
        };
        let map = Some((own.name.clone(), own.snapshot.terrain.clone()));
        let Some(plan) = host_s_plan(&visit.online) else {
            return self
                .say("Only the host chooses the room's map. Yours is kept for your own matches");
        };
        if let Err(why) = visit.propose(Plan { map: MapKind::Own, ..plan }, None, map) {
            self.say(format!("Sorry, {why}"));
        }
    }

    /// Makes these the rules of the next match, if this person chooses it.
    pub fn use_rules(&mut self, name: &str, rules: Rules) {
        let outcome = match &mut self.session {
            Session::Online(visit) => match host_s_plan(&visit.online) {
                Some(plan) => visit.propose(plan, Some(&rules), None),
                None => Err(
                    "only the host chooses the room's rules. Yours are kept for your own matches"
                        .into(),
                ),
            },
            _ => Ok(()),
        };
        let doubts: String =
            rules.warnings.iter().map(|warning| format!(", but {warning}")).collect();
        self.choices.rules = rules.into();
        self.say(match outcome {
            Ok(()) => format!("The next match has the rules of {name}{doubts}"),
            Err(why) => format!("Sorry, {why}"),
        });
    }
}

fn host_s_plan(online: &Online) -> Option<Plan> {
    online.plan().filter(|_| online.is_host()).cloned()
}
