//! What each menu offers.

use wormcast_duel::{Button, Mode, Outcome, Side};
use wormcast_session::{COLOURS, Driver, Online};

use super::actions::{Action, RoomAction};
use super::choices::SANDBOX_MAP;
use super::dial::Dial;
use super::lobby::no_room_sheet;
use super::page::Page;
use super::room_board::{chat, status};
use super::room_pages::{chat_row, door_sheet, own_rows, people_sheet, room_sheet, start_row};
use super::sheet::{Row, Sheet, paragraph};
use super::state::{Game, Session};
use crate::graphics::palette::{DIM, TEXT, WORMS};
use crate::show::{Line, minutes, scoreboard, side_name};

pub fn dial(label: &str, value: impl ToString, dial: Dial) -> Row {
    Row::setting(label, value, Action::Turn(dial))
}

pub fn back() -> Row {
    Row::command("Back", Action::Back)
}

const TOUCH_HELP: [&str; 5] = [
    "The stick walks and aims. Fire uses the weapon in hand, and Weapon takes the next.",
    "Hold Dig as you walk, to tunnel.",
    "Rope throws a hook, which pulls you. Hold it, and push the stick up or down to wind. Jump lets go.",
    "The button at the top left opens the menu.",
    "Tap to skip the replay.",
];

fn driver_name(driver: Driver) -> String {
    match driver {
        Driver::Local(person) => format!("Player {}", person + 1),
        Driver::Bot(strength) => format!("{strength:?} bot"),
        Driver::Remote(_) => "Online".to_owned(),
    }
}

impl Game {
    pub fn title(&self) -> String {
        match (self.prompt(), self.menus.top()) {
            (Some(prompt), _) => prompt.label.to_owned(),
            (None, Some((page, _))) => self.sheet(page).heading,
            (None, None) if self.presenter.is_replaying() => "Replay".to_owned(),
            (None, None) => "Duel".to_owned(),
        }
    }

    pub(super) fn sheet(&self, page: Page) -> Sheet {
        let is_in_room = |online: &&Online| online.roster().is_some();
        let status = self.online().filter(is_in_room).and_then(status);
        let sheet = match (page, &self.session) {
            (Page::Lobby, Session::Lobby(lobby)) => lobby.sheet(),
            (Page::Room, Session::Online(visit)) => {
                let resume = if self.has_shown_result { "Back" } else { "Resume" };
                room_sheet(&visit.online, resume, self.screen.thumb.is_none())
            }
            (Page::OwnWorm, Session::Online(visit)) => self.own_worm_sheet(&visit.online),
            (Page::People, Session::Online(visit)) => people_sheet(visit),
            (Page::Door, Session::Online(visit)) => door_sheet(&visit.online),
            _ => self.plain_sheet(page),
        };
        Sheet { status, ..sheet }
    }

    fn own_worm_sheet(&self, online: &Online) -> Sheet {
        let mut rows = self.weapon_rows(0);
        rows.extend(own_rows(online));
        rows.extend([
            self.keys(),
            self.sound(),
            back().with_note("Weapons count from the next match."),
        ]);
        Sheet::new("My worm", rows)
    }

    fn plain_sheet(&self, page: Page) -> Sheet {
        match page {
            Page::Title => self.title_sheet(),
            Page::Setup => self.setup_sheet(),
            Page::Seats => self.seats_sheet(),
            Page::Seat(index) => self.seat_sheet(index),
            Page::Keys(person) => self.keys_sheet(person),
            Page::Help => {
                let lines = TOUCH_HELP
                    .map(|text| [paragraph(text, TEXT), vec![Line::new("", "", DIM)]].concat());
                Sheet::new("How to play", vec![back()]).with_board(lines.concat())
            }
            Page::Pause => {
                let mut rows = vec![
                    Row::command("Resume", Action::Back),
                    Row::command("Restart", Action::Start),
                    self.keys(),
                    self.sound(),
                ];
                let is_from_sandbox =
                    self.choices.own_map_in_use().is_some_and(|own| own.name == SANDBOX_MAP);
                rows.extend(
                    is_from_sandbox.then(|| Row::command("Back to the sandbox", Action::Sandbox)),
                );
                rows.push(Row::command("Leave the match", Action::ToTitle));
                Sheet::new("Paused", rows)
                    .with_board(self.scene().map(scoreboard).unwrap_or_default())
            }
            Page::Challenge => {
                let rows = vec![
                    Row::command("Go back to that match", Action::Back),
                    Row::command("End it, and fight on this map", Action::AcceptChallenge),
                    Row::command("Back to the sandbox", Action::Sandbox),
                ];
                Sheet::new("A match is under way", rows)
            }
            Page::Result => self.result_sheet(),
            Page::BrokenLink => no_room_sheet(false),
            Page::Lobby | Page::Room | Page::OwnWorm | Page::People | Page::Door => {
                self.title_sheet()
            }
        }
    }

    /// The page of controls that fits the device.
    fn controls_page(&self) -> Page {
        if self.has_only_touch() { Page::Help } else { Page::Keys(0) }
    }

    pub(super) fn has_only_touch(&self) -> bool {
        self.screen.thumb.is_some() && !self.controls.has_seen_keys
    }

    fn keys(&self) -> Row {
        let label = if self.has_only_touch() { "How to play" } else { "Keys and mouse" };
        Row::command(label, Action::Open(self.controls_page()))
    }

    pub(super) fn sound(&self) -> Row {
        Row::setting("Sound", if self.settings.muted { "Off" } else { "On" }, Action::Sound)
    }

    fn title_sheet(&self) -> Sheet {
        let mut rows = vec![
            Row::command("Play against bots", Action::Prepare(1)),
            Row::command("Play together", Action::Prepare(2))
                .with_note("Up to four, by keys and gamepads."),
        ];
        if self.network.is_some() {
            rows.push(
                Row::command("Play online", Action::GoOnline)
                    .with_note("With friends, or in a public room."),
            );
        }
        rows.extend([
            Row::command("Sandbox", Action::Sandbox).with_note("Dig, build and mend maps."),
            self.keys(),
            self.sound(),
        ]);
        rows.extend(self.is_window.then(|| Row::command("Quit", Action::Quit)));
        Sheet { has_logo: true, ..Sheet::new("Menu", rows) }
    }

    fn setup_sheet(&self) -> Sheet {
        let choices = &self.choices;
        let plan = self.online().and_then(Online::plan).cloned().unwrap_or_else(|| choices.plan());
        let terms = plan.terms;
        let goal = terms.goal.unwrap_or_default();
        let (goal_name, goal, about) = match terms.mode {
            Mode::LastAlive => ("Lives", goal.to_string(), "The last with a life left wins."),
            Mode::Deathmatch => ("Time", minutes(goal), "The most kills when time is up."),
            Mode::Zone => ("Hold for", minutes(goal), "Stay in the ring, with no enemy there."),
        };
        let mut rows = vec![
            Row::command("Fight!", Action::Start),
            dial("Mode", terms.mode.name(), Dial::Mode).with_note(about),
            dial(goal_name, goal, Dial::Goal).with_note(about),
            match self.online() {
                Some(_) => {
                    dial("Bots", plan.bots, Dial::Bots).with_note(match plan.bots_give_way {
                        true => "Each person takes the place of one.",
                        false => "In a full match they give way to people.",
                    })
                }
                None => dial("Worms", choices.roster.worms(), Dial::Worms)
                    .with_note("The map grows to fit them."),
            },
            dial("Map", plan.map_name(), Dial::Map),
            dial("Bots' skill", format!("{:?}", plan.strength), Dial::Strength)
                .with_note("For all but those given their own."),
            dial("Teams", if terms.has_teams { "Sun and Moon" } else { "None" }, Dial::Teams),
            dial("Cut ground", if terms.ground_falls { "Falls" } else { "Hangs" }, Dial::Falls)
                .with_note("What falls on a worm hurts it."),
            dial("Light", if terms.is_dark { "Torches" } else { "Day" }, Dial::Dark),
        ];
        if self.online().is_some() {
            let rule = if terms.allows_mouse { "Allowed" } else { "Forbidden" };
            rows.push(dial("Mouse aim", rule, Dial::Mouse).with_note("It is quicker than keys."));
        } else {
            rows.push(
                Row::command("Players and weapons", Action::Open(Page::Seats))
                    .with_note("Names, colours, teams, and who plays."),
            );
        }
        let rules = if self.rules().text().is_empty() {
            "A picture, a level, or rules as .toml."
        } else {
            "Your own rules are in use."
        };
        rows.push(Row::command("Open a map or rules", Action::PickFile).with_note(rules));
        let is_on = self.online().is_some_and(|online| online.match_id().is_some());
        rows.extend(
            is_on.then(|| Row::command("End the match", Action::Room(RoomAction::EndMatch))),
        );
        rows.push(back());
        Sheet::new("Match", rows)
    }

    fn seats_sheet(&self) -> Sheet {
        let mut rows = Vec::new();
        for (index, seat) in self.choices.seats().iter().enumerate() {
            let team = if self.choices.terms().has_teams {
                format!("In team {:?}.", seat.entrant.team)
            } else {
                String::new()
            };
            let row =
                Row::setting(&seat.name, driver_name(seat.driver), Action::Open(Page::Seat(index)));
            rows.push(row.with_swatch(WORMS[seat.colour][1]).with_note(team));
        }
        rows.push(back());
        Sheet::new("Players", rows)
    }

    fn seat_sheet(&self, index: usize) -> Sheet {
        let seat = &self.choices.seats()[index];
        let mut rows = vec![
            dial("Played by", driver_name(seat.driver), Dial::Driver(index))
                .with_note("Gamepads go to the last players first."),
            Row::setting("Name", &seat.name, Action::Rename(index)),
            dial("Colour", COLOURS[seat.colour], Dial::Colour(index))
                .with_swatch(WORMS[seat.colour][1]),
        ];
        if self.choices.terms().has_teams {
            rows.push(dial("Team", format!("{:?}", seat.entrant.team), Dial::Team(index)));
        }
        rows.extend(self.weapon_rows(index));
        rows.push(back());
        Sheet::new(&seat.name, rows)
    }

    pub(super) fn weapon_rows(&self, seat: usize) -> Vec<Row> {
        let rules = self.rules();
        let mut rows = Vec::new();
        for (slot, weapon) in self.choices.roster.loadout(seat, &rules).into_iter().enumerate() {
            let weapon = &rules.weapons[weapon].rules;
            rows.push(
                dial(&format!("Weapon {}", slot + 1), &weapon.name, Dial::Weapon { seat, slot })
                    .with_note(&weapon.about),
            );
        }
        rows.push(Row::command("Surprise me", Action::RandomWeapons(seat)));
        rows
    }

    fn keys_sheet(&self, person: usize) -> Sheet {
        let mut rows = vec![
            Row::setting("Player", person + 1, Action::KeysOf(person))
                .with_note("Escape pauses or skips a replay. M mutes."),
        ];
        for button in Button::ALL {
            let is_waiting = self.rebinding == Some((person, button));
            let key = if is_waiting {
                "Press a key".to_owned()
            } else {
                self.settings.key_name(person, button)
            };
            let note = match button {
                Button::Left | Button::Right => "Walks. Gamepad: the stick.",
                Button::Up | Button::Down => "Aims. Gamepad: the stick.",
                Button::Fire => "Gamepad: X, or the right trigger.",
                Button::Jump => "Also lets go of the rope. Gamepad: A.",
                Button::Rope => "Hold and aim to wind. Left trigger.",
                Button::Dig => "Hold it while you walk. Gamepad: B.",
                Button::Weapon => "Takes the next one. Gamepad: Y.",
            };
            rows.push(
                Row::setting(format!("{button:?}"), key, Action::Rebind(person, button))
                    .with_note(note),
            );
        }
        let aim = if self.settings.aims_by_mouse { "Mouse" } else { "Keys" };
        rows.extend([
            Row::setting("Player 1 aims", aim, Action::AimWith)
                .with_note("Left fires, right ropes, wheel: weapon."),
            Row::command("Reset all", Action::ResetKeys),
            back(),
        ]);
        Sheet::new("Keys", rows)
    }

    fn result_sheet(&self) -> Sheet {
        let Some(scene) = self.scene() else { return self.sheet(Page::Room) };
        let heading = match scene.confirmed.state.outcome {
            Some(Outcome::Won(side @ Side::Team(_))) => {
                format!("Team {} wins!", side_name(scene.seats, side))
            }
            Some(Outcome::Won(side)) => format!("{} wins!", side_name(scene.seats, side)),
            _ => "A draw!".to_owned(),
        };
        let rematch = Row::command("Rematch", Action::Start)
            .with_note(format!("{} pixels were dug.", scene.confirmed.state.removed));
        let Some(online) = self.online() else {
            let change = Row::command("Change the match", Action::ChangeMatch);
            let rows = vec![rematch, change, Row::command("Menu", Action::ToTitle)];
            return Sheet::new(heading, rows).with_board(scoreboard(scene));
        };
        let room = Row::command("The room", Action::Open(Page::Room));
        let first = if online.is_host() { rematch } else { start_row(online, "Rematch") };
        let mut board = scoreboard(scene);
        board.push(Line::new("", "", DIM));
        Sheet::new(heading, vec![first, chat_row(), room]).with_board(board).with_chat(chat(online))
    }

    /// Pauses, and shows the first person's keys.
    pub fn show_keys(&mut self) {
        if self.menus.are_closed() {
            self.show_only(Some(if self.online().is_some() { Page::Room } else { Page::Pause }));
        }
        if !matches!(self.menus.top(), Some((Page::Keys(_) | Page::Help, _))) {
            self.perform(Action::Open(self.controls_page()), 1);
        }
    }
}
