//! The menus that are open, and how keys and pointers move through them.

use wormcast_duel::TICKS_PER_SECOND;

use super::actions::Action;
use super::controls::Nav;
use super::page::Page;
use super::sheet::{Screen, Sheet};
use crate::graphics::widgets::Press;
use crate::host::Event;

/// The second tap of a double one comes within so many ticks.
const DOUBLE_TAP_TICKS: u32 = 18;

/// A page that opens by itself takes no press for so many ticks, as one would be meant for the match.
const QUIET_TICKS: u32 = TICKS_PER_SECOND * 3 / 4;

pub struct Menus {
    /// Each with the row of its cursor. The last one shows.
    pages: Vec<(Page, usize)>,
    /// The ticks for which the page still ignores taps, and everything.
    deaf_to_taps: u32,
    deaf_to_all: u32,
    press: Press<usize>,
}

impl Menus {
    pub fn new(first: Page) -> Self {
        Self { pages: vec![(first, 0)], deaf_to_taps: 0, deaf_to_all: 0, press: Press::default() }
    }

    pub fn tick(&mut self) {
        self.deaf_to_taps = self.deaf_to_taps.saturating_sub(1);
        self.deaf_to_all = self.deaf_to_all.saturating_sub(1);
    }

    /// The page that shows, and the row of its cursor.
    pub fn top(&self) -> Option<(Page, usize)> {
        self.pages.last().copied()
    }

    /// The page that shows, if there is none under it.
    pub fn only(&self) -> Option<Page> {
        if let [(page, _)] = self.pages[..] { Some(page) } else { None }
    }

    pub fn are_closed(&self) -> bool {
        self.pages.is_empty()
    }

    pub fn open(&mut self, page: Page) {
        self.pages.push((page, 0));
        self.turn_page();
    }

    /// Closes every menu, and opens this one.
    pub fn show_only(&mut self, page: Option<Page>) {
        self.pages = page.map(|page| (page, 0)).into_iter().collect();
        self.turn_page();
    }

    /// Makes the page ignore what was meant for the match.
    pub fn keep_quiet(&mut self) {
        self.deaf_to_all = QUIET_TICKS;
    }

    pub fn close_top(&mut self) {
        self.pages.pop();
        self.turn_page();
    }

    pub fn close_where(&mut self, is_closed: impl Fn(Page) -> bool) {
        self.pages.retain(|page| !is_closed(page.0));
    }

    fn turn_page(&mut self) {
        (self.deaf_to_taps, self.press) = (DOUBLE_TAP_TICKS, Press::default());
    }

    /// Moves the cursor on the top page, whose `sheet` this is. If the event has meant anything,
    /// returns what is to be done, with -1 for a dial that is turned back.
    pub fn work(
        &mut self,
        event: Event,
        mut nav: Option<Nav>,
        sheet: &Sheet,
        screen: Screen,
    ) -> Option<(Action, isize)> {
        let (_, cursor) = self.pages.last_mut().filter(|_| self.deaf_to_all == 0)?;
        *cursor = (*cursor).min(sheet.rows.len() - 1);
        if let Event::Pointer(pointer, phase, at) = event {
            let hit = sheet.hit(screen, at);
            *cursor = hit.map_or(*cursor, |(row, _)| row);
            let under = hit.map(|(row, _)| row).filter(|_| self.deaf_to_taps == 0);
            nav = self.press.track(pointer, phase, under).and(hit).map(|(_, nav)| nav);
        }
        let action = sheet.rows[*cursor].action;
        Some(match nav? {
            nav @ (Nav::Up | Nav::Down) => {
                *cursor = sheet.row_beside(*cursor, if nav == Nav::Up { -1 } else { 1 });
                (Action::Nothing, 1)
            }
            Nav::Left | Nav::Right if !action.cycles() => (Action::Nothing, 1),
            Nav::Left => (action, -1),
            Nav::Right | Nav::Accept => (action, 1),
            Nav::Back => (Action::Back, 1),
        })
    }
}
