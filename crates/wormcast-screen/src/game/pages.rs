//! What each menu offers, and what choosing it does.

use wormcast_duel::{Button, Outcome, Setup, Strength};

use super::hud::NAMES;
use super::state::{Game, Page};
use crate::host::{Request, Wish};
use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Prepare { against_bot: bool },
    Open(Page),
    Back,
    Start,
    ToTitle,
    Sandbox,
    Quit,
    Sound,
    Map,
    Strength,
    Lives,
    Weapon { player: usize, slot: usize },
    RandomWeapons(usize),
    KeysOf(usize),
    Rebind(usize, Button),
    ResetKeys,
}

impl Action {
    /// Whether left and right change its value.
    pub fn cycles(self) -> bool {
        matches!(
            self,
            Self::Sound
                | Self::Map
                | Self::Strength
                | Self::Lives
                | Self::Weapon { .. }
                | Self::KeysOf(_)
        )
    }
}

pub struct Row {
    pub label: String,
    pub value: Option<String>,
    pub action: Action,
}

fn command(label: impl ToString, action: Action) -> Row {
    Row { label: label.to_string(), value: None, action }
}

fn setting(label: impl ToString, value: impl ToString, action: Action) -> Row {
    Row { value: Some(value.to_string()), ..command(label, action) }
}

impl Game {
    pub(super) fn heading(&self, page: Page) -> String {
        match (page, self.duel().and_then(|duel| duel.outcome())) {
            (Page::Title, _) => "Menu".to_owned(),
            (Page::Setup, _) => {
                if self.choices.against_bot { "Against a bot" } else { "Two players" }.to_owned()
            }
            (Page::Weapons(player), _) => format!("{}'s weapons", NAMES[player]),
            (Page::Keys(_), _) => "Keys".to_owned(),
            (Page::Pause, _) => "Paused".to_owned(),
            (Page::Result, Some(Outcome::Won(winner))) => format!("{} wins!", NAMES[winner]),
            (Page::Result, _) => "A draw!".to_owned(),
        }
    }

    pub(super) fn rows(&self, page: Page) -> Vec<Row> {
        let choices = &self.choices;
        let sound = setting("Sound", if self.settings.muted { "Off" } else { "On" }, Action::Sound);
        let (keys, back) =
            (command("Keys", Action::Open(Page::Keys(0))), command("Back", Action::Back));
        match page {
            Page::Title => {
                let mut rows = vec![
                    command("Play against a bot", Action::Prepare { against_bot: true }),
                    command("Two players", Action::Prepare { against_bot: false }),
                    command("Sandbox", Action::Sandbox),
                    keys,
                    sound,
                ];
                rows.extend(self.can_quit.then(|| command("Quit", Action::Quit)));
                rows
            }
            Page::Setup => {
                let mut rows = vec![
                    command("Fight!", Action::Start),
                    setting("Map", self.map_names()[choices.map], Action::Map),
                    setting("Lives", choices.lives, Action::Lives),
                ];
                rows.extend(
                    choices.against_bot.then(|| {
                        setting("Bot", format!("{:?}", choices.strength), Action::Strength)
                    }),
                );
                rows.extend(
                    [0, 1]
                        .map(Page::Weapons)
                        .map(|page| command(self.heading(page), Action::Open(page))),
                );
                rows.into_iter().chain([back]).collect()
            }
            Page::Weapons(player) => {
                let slots = choices.loadouts[player].iter().enumerate().map(|(slot, &weapon)| {
                    setting(
                        slot + 1,
                        &self.rules.weapons[weapon].rules.name,
                        Action::Weapon { player, slot },
                    )
                });
                slots.chain([command("Surprise me", Action::RandomWeapons(player)), back]).collect()
            }
            Page::Keys(player) => {
                let buttons = Button::ALL.map(|button| {
                    let is_waiting = self.rebinding == Some((player, button));
                    let key = if is_waiting {
                        "Press a key".to_owned()
                    } else {
                        self.settings.key_name(player, button)
                    };
                    setting(format!("{button:?}"), key, Action::Rebind(player, button))
                });
                let whose = setting("Player", NAMES[player], Action::KeysOf(player));
                [whose]
                    .into_iter()
                    .chain(buttons)
                    .chain([command("Reset", Action::ResetKeys), back])
                    .collect()
            }
            Page::Pause => {
                vec![
                    command("Resume", Action::Back),
                    command("Restart", Action::Start),
                    keys,
                    sound,
                    command("Leave the match", Action::ToTitle),
                ]
            }
            Page::Result => vec![
                command("Rematch", Action::Start),
                command("Change the match", Action::Prepare { against_bot: choices.against_bot }),
                command("Menu", Action::ToTitle),
            ],
        }
    }

    /// A line under the menu, about the page or the row with this action.
    pub(super) fn footnote(&self, page: Page, action: Action) -> String {
        let fixed = match (page, action, self.duel()) {
            (_, Action::Weapon { player, slot }, _) => {
                &self.rules.weapons[self.choices.loadouts[player][slot]].rules.about
            }
            (Page::Result, _, Some(duel)) => {
                let [green, blue] = duel.worms.each_ref().map(|worm| worm.kills);
                return format!("Kills {green} to {blue}. {} pixels dug.", duel.removed);
            }
            (_, Action::Map, _) => "Drop a map file here to fight on it.",
            (_, Action::Rebind(_, Button::Rope), _) => "Hold it and aim to wind in or out.",
            (_, Action::Rebind(_, Button::Jump), _) => "It also lets go of the rope.",
            (Page::Keys(_), ..) => "Escape pauses, and M mutes.",
            _ => "",
        };
        fixed.to_owned()
    }

    /// `by` is -1 for the value before, and 1 for the next.
    pub(super) fn perform(&mut self, action: Action, by: isize) {
        let turn = |at: usize, count: usize| (at as isize + by).rem_euclid(count as isize) as usize;
        match action {
            Action::Prepare { against_bot } => {
                self.perform(Action::ToTitle, by);
                self.choices.against_bot = against_bot;
                self.pages.push((Page::Setup, 0));
            }
            Action::Open(page) => self.pages.push((page, 0)),
            Action::Back if matches!(self.pages[..], [(Page::Title | Page::Result, _)]) => {
                self.perform(Action::ToTitle, by)
            }
            Action::Back => drop(self.pages.pop()),
            Action::Start => self.start(),
            Action::ToTitle => (self.pages, self.played) = (vec![(Page::Title, 0)], None),
            Action::Sandbox => self.wishes.push(Wish::Leave),
            Action::Quit => self.wishes.push(Wish::Host(Request::Quit)),
            Action::Sound => self.toggle_sound(),
            Action::Map => self.choices.map = turn(self.choices.map, self.map_names().len()),
            Action::Strength => {
                self.choices.strength =
                    Strength::ALL[turn(self.choices.strength as usize, Strength::ALL.len())]
            }
            Action::Lives => {
                self.choices.lives =
                    self.choices.lives.saturating_add_signed(by as i32).clamp(1, 99)
            }
            Action::Weapon { player, slot } => {
                let weapon = &mut self.choices.loadouts[player][slot];
                *weapon = turn(*weapon, self.rules.weapons.len());
            }
            Action::RandomWeapons(player) => {
                self.choices.loadouts[player] =
                    Setup::random(self.rules.clone(), self.random.rand_u32().into()).loadouts[0];
            }
            Action::KeysOf(player) => {
                self.pages.pop();
                self.pages.push((Page::Keys(1 - player), 0));
            }
            Action::Rebind(player, button) => self.rebinding = Some((player, button)),
            Action::ResetKeys => {
                self.settings.keys = Settings::default().keys;
                self.store_settings();
            }
        }
    }
}
