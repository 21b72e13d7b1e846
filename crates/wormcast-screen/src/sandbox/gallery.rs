//! "My maps": the list of kept maps, in which one is opened or deleted.

use keyboard_types::Code;
use wormcast::Rect;

use super::catalogue::Entry;
use super::gallery_layout::{Control, Layout};
use crate::graphics::palette::{DIM, GOLD, INK, PANEL, RED, TEXT};
use crate::graphics::widgets::{Press, Tone, Wheel};
use crate::graphics::{Canvas, Font};
use crate::host::{Event, Pad, Phase, Pointer};

pub const HEADING: &str = "My maps";

const NO_MAPS: &str = "Each map that you change is kept here, until you delete it.";

/// What the user has decided. A string is a map's id.
pub enum Decision {
    Open(String),
    Delete(String),
    Close,
}

#[derive(Default)]
pub struct Gallery {
    /// None until the host has listed them.
    entries: Option<Vec<Entry>>,
    cursor: usize,
    /// Whether the user is being asked if the map at the cursor is to be deleted.
    is_asking: bool,
    press: Press<Control>,
    wheel: Wheel,
}

impl Gallery {
    pub fn show(&mut self, entries: Vec<Entry>) {
        *self = Self { entries: Some(entries), ..Self::default() };
    }

    fn entries(&self) -> &[Entry] {
        self.entries.as_deref().unwrap_or_default()
    }

    pub fn title(&self) -> String {
        match self.entries().get(self.cursor) {
            Some(entry) if self.is_asking => format!("Delete {} for good?", entry.card.name),
            Some(Entry { card, .. }) => {
                format!("{HEADING}: {}, {} of {}", card.name, self.cursor + 1, self.entries().len())
            }
            None => HEADING.to_owned(),
        }
    }

    fn layout(&self, screen: [u32; 2], thumb: Option<u32>) -> Layout {
        Layout::new(screen, thumb, self.entries().len(), self.cursor, self.is_asking)
    }

    pub fn handle(
        &mut self,
        event: Event,
        screen: [u32; 2],
        thumb: Option<u32>,
    ) -> Option<Decision> {
        let layout = self.layout(screen, thumb);
        let control = match event {
            Event::KeyDown(key) => self.control_of_key(key, &layout),
            Event::Pointer(pointer, phase, at) => self.point(pointer, phase, layout.control_at(at)),
            Event::Wheel(notches, _) => {
                self.wheel.turn(notches).map(|is_away| Control::Turn(if is_away { -1 } else { 1 }))
            }
            Event::Pad(_, pad) => (pad.buttons & Pad::EAST != 0).then_some(Control::Close),
            _ => None,
        };
        self.work(control?, &layout)
    }

    fn control_of_key(&self, key: Code, layout: &Layout) -> Option<Control> {
        Some(match key {
            Code::Enter | Code::NumpadEnter if self.is_asking => Control::Confirm,
            Code::Escape if self.is_asking => Control::Spare,
            Code::Enter | Code::NumpadEnter | Code::Space => Control::Open(self.cursor),
            Code::Delete | Code::Backspace => Control::Delete(self.cursor),
            Code::Escape | Code::KeyL => Control::Close,
            Code::ArrowLeft => Control::Move(-1),
            Code::ArrowRight => Control::Move(1),
            Code::ArrowUp => Control::Move(-(layout.columns as isize)),
            Code::ArrowDown => Control::Move(layout.columns as isize),
            Code::PageUp => Control::Turn(-1),
            Code::PageDown => Control::Turn(1),
            _ => return None,
        })
    }

    fn point(&mut self, pointer: Pointer, phase: Phase, under: Option<Control>) -> Option<Control> {
        if let Some(Control::Open(index) | Control::Delete(index)) = under
            && !self.is_asking
        {
            self.cursor = index;
        }
        self.press.track(pointer, phase, under)
    }

    fn work(&mut self, control: Control, layout: &Layout) -> Option<Decision> {
        let was_asking = std::mem::take(&mut self.is_asking);
        let mut decision = None;
        match control {
            Control::Close => return Some(Decision::Close),
            Control::Open(_) if was_asking => {}
            Control::Open(index) => {
                return Some(Decision::Open(self.entries().get(index)?.id.clone()));
            }
            Control::Delete(index) => {
                self.cursor = index;
                self.is_asking = index < self.entries().len();
            }
            Control::Confirm => {
                decision = Some(Decision::Delete(self.entries.as_mut()?.remove(self.cursor).id))
            }
            Control::Spare => {}
            Control::Move(by) => self.cursor = self.cursor.saturating_add_signed(by),
            Control::Turn(by) => {
                self.cursor = self.cursor.saturating_add_signed(by * layout.on_a_page as isize)
            }
        }
        self.cursor = self.cursor.min(self.entries().len().saturating_sub(1));
        decision
    }

    /// `present` is the id of the map that is in use.
    pub fn draw(&self, canvas: &mut Canvas, thumb: Option<u32>, present: Option<&str>) {
        let layout = self.layout(canvas.size(), thumb);
        canvas.fill(canvas.bounds(), INK);
        let heading = Rect { width: Font::Heading.size(HEADING)[0], ..layout.header };
        canvas.label(HEADING, heading, Font::Heading, GOLD);
        if self.entries.as_ref().is_some_and(Vec::is_empty) {
            canvas.caption(NO_MAPS, canvas.bounds().shifted([0, canvas.bounds().centre()[1]]), DIM);
        }
        for cell in &layout.cells {
            let entry = &self.entries()[cell.index];
            let is_chosen = cell.index == self.cursor;
            let is_asking = is_chosen && self.is_asking;
            canvas.fill(cell.area, PANEL);
            if is_chosen && (is_asking || thumb.is_none()) {
                canvas.border(cell.area, if is_asking { RED } else { GOLD });
            }
            let picture = &entry.card.thumbnail;
            let [x, y] = cell.thumbnail.centre();
            let [width, height] = picture.size().map(|side| side as i32);
            canvas.fill(cell.thumbnail, INK);
            canvas.copy(picture, [x - width / 2, y - height / 2]);
            let details = if is_asking { "Delete for good?".to_owned() } else { entry.details() };
            let mark = if present == Some(entry.id.as_str()) { "In use" } else { "" };
            let lines = [
                (entry.card.name.as_str(), Font::Normal, TEXT, 2),
                (details.as_str(), Font::Small, if is_asking { RED } else { DIM }, 15),
                (mark, Font::Small, GOLD, 25),
            ];
            for (text, font, colour, down) in lines {
                let at = [cell.words.x, cell.words.y + down];
                canvas.text(&font.cut(text, cell.words.width), at, font, colour);
            }
        }
        for &(area, control) in &layout.buttons {
            let (label, tone) = match control {
                Control::Turn(..0) => ("<", Tone::Plain),
                Control::Turn(_) => (">", Tone::Plain),
                Control::Delete(_) => ("Delete", Tone::Plain),
                Control::Confirm => ("Delete", Tone::Grave),
                Control::Spare => ("Keep", Tone::Plain),
                _ => ("Close", Tone::Plain),
            };
            canvas.button(area, label, Font::Normal, tone);
        }
        if let Some((area, number, count)) = layout.page {
            canvas.label(&format!("{number}/{count}"), area, Font::Normal, DIM);
        }
        let advice = match (thumb, self.is_asking) {
            _ if layout.cells.is_empty() => "",
            (None, false) => "Arrows: choose  Enter: open  Delete: delete",
            (None, true) => "Enter: delete it  Escape: keep it",
            (Some(_), false) => "Tap a map to open it",
            (Some(_), true) => "",
        };
        canvas.label(advice, layout.foot, Font::Small, DIM);
    }
}
