//! How a menu is laid out and drawn.

use wormcast::{Colour, Rect};

use super::actions::Action;
use super::controls::Nav;
use super::dial::turned;
use crate::graphics::palette::{DIM, GOLD, INK, ORANGE, RAISED, rgb};
use crate::graphics::widgets::Tone;
use crate::graphics::{Canvas, Font};
use crate::show::Line;

/// In pixels.
const COLUMN: u32 = 206;
const PADDING: u32 = 6;
const HEADING_HEIGHT: u32 = 22;
const LOGO_HEIGHT: u32 = 60;
const FOOT_HEIGHT: u32 = 14;
const VALUE_WIDTH: u32 = 118;
const ROW_HEIGHT: u32 = 15;
const LOWEST_ROW: u32 = 10;
const LINE_HEIGHT: u32 = 9;

/// In lines: a board with chat, and the least of it that the chat gets.
const LIVE_BOARD: u32 = 26;
const LEAST_CHAT: usize = 4;

/// The room that a board's lines have.
pub const BOARD_WIDTH: u32 = COLUMN - 2 * PADDING;

pub struct Row {
    pub action: Action,
    label: String,
    value: Option<String>,
    /// A few letters at the right.
    aside: String,
    /// It shows under the menu while the cursor is here.
    note: String,
    swatch: Option<Colour>,
}

impl Row {
    pub fn command(label: impl ToString, action: Action) -> Self {
        let [aside, note] = Default::default();
        Self { label: label.to_string(), value: None, aside, action, note, swatch: None }
    }

    pub fn with_aside(self, aside: impl ToString) -> Self {
        Self { aside: aside.to_string(), ..self }
    }

    pub fn setting(label: impl ToString, value: impl ToString, action: Action) -> Self {
        Self { value: Some(value.to_string()), ..Self::command(label, action) }
    }

    pub fn with_note(self, note: impl ToString) -> Self {
        Self { note: note.to_string(), ..self }
    }

    pub fn with_swatch(self, colour: Colour) -> Self {
        Self { swatch: Some(colour), ..self }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, is_chosen: bool) {
        let is_tall = area.height > ROW_HEIGHT;
        let tone = match self.action {
            _ if is_chosen => Tone::Lit,
            _ if self.label.is_empty() => Tone::Flat,
            Action::Nothing => Tone::Idle,
            _ if is_tall => Tone::Plain,
            _ => Tone::Flat,
        };
        let gap = u32::from(is_tall && !is_chosen);
        let face = Rect { y: area.y + gap as i32, height: area.height - 2 * gap, ..area };
        let ink = canvas.button_face(face, tone);
        let arrows = if is_chosen { INK } else { DIM };
        let inside = area.shifted([2, 0]);
        let left = self.swatch.map_or(inside, |colour| canvas.swatch(inside, colour)).x + 3;
        let width = Font::Normal.size(&self.aside)[0];
        let aside = Rect { x: area.right() - 3 - width as i32, width, ..area };
        canvas.label(&self.aside, aside, Font::Normal, ink);
        let label = Font::Normal.cut(&self.label, (aside.x - 2 - left).max(0) as u32);
        let width = Font::Normal.size(&label)[0];
        canvas.label(&label, Rect { x: left, width, ..area }, Font::Normal, ink);
        let Some(value) = &self.value else { return };
        let area = value_area(area);
        canvas.label(&Font::Normal.cut(value, area.width - 24), area, Font::Normal, ink);
        if self.action.cycles() {
            canvas.label("<", Rect { width: 12, ..area }, Font::Normal, arrows);
            canvas.label(
                ">",
                Rect { x: area.right() - 12, width: 12, ..area },
                Font::Normal,
                arrows,
            );
        }
    }
}

fn value_area(row: Rect) -> Rect {
    Rect { x: row.right() - VALUE_WIDTH as i32, width: VALUE_WIDTH, ..row }
}

/// Returns `text` as lines that fit a board.
pub fn paragraph(text: &str, colour: Colour) -> Vec<Line> {
    Line::wrapped(text, BOARD_WIDTH, colour)
}

/// What a menu is laid out for.
#[derive(Clone, Copy)]
pub struct Screen {
    pub size: [u32; 2],
    /// The side of what a thumb can hit, once the screen has been touched.
    pub thumb: Option<u32>,
}

/// One page of the menus.
pub struct Sheet {
    pub heading: String,
    /// There is at least one.
    pub rows: Vec<Row>,
    /// Lines that only tell: beside the rows, or above them on a narrow screen.
    pub board: Vec<Line>,
    /// Lines under the board's, of which the last show. With these the board has one size, whatever
    /// is on it, so that no row moves under a finger.
    pub chat: Option<Vec<Line>>,
    /// It shows in place of any row's note.
    pub status: Option<String>,
    pub has_logo: bool,
}

struct Layout {
    panel: Rect,
    board: Rect,
    rows: Vec<Rect>,
}

impl Sheet {
    pub fn new(heading: impl ToString, rows: Vec<Row>) -> Self {
        let heading = heading.to_string();
        Self { heading, rows, board: Vec::new(), chat: None, status: None, has_logo: false }
    }

    pub fn with_board(self, board: Vec<Line>) -> Self {
        Self { board, ..self }
    }

    pub fn with_chat(self, chat: Vec<Line>) -> Self {
        Self { chat: Some(chat), ..self }
    }

    /// Returns the lines that show on a board that has space for so many.
    fn lines(&self, most: usize) -> impl Iterator<Item = &Line> {
        let chat = self.chat.as_deref().unwrap_or_default();
        let shown = most.saturating_sub(self.board.len()).max(LEAST_CHAT).min(chat.len()).min(most);
        self.board.iter().take(most - shown).chain(&chat[chat.len() - shown..])
    }

    /// Rows that are too many for one column go into more, and only then get lower.
    fn layout(&self, Screen { size: [width, height], thumb }: Screen) -> Layout {
        let top = if self.has_logo { LOGO_HEIGHT } else { HEADING_HEIGHT };
        let room = height.saturating_sub(top + FOOT_HEIGHT + 2);
        let count = self.rows.len() as u32;
        let most_columns = (width / COLUMN).max(1);
        let lines = if self.chat.is_some() { LIVE_BOARD } else { self.board.len() as u32 };
        let is_beside = lines > 0 && most_columns > 1;
        let board_height = (lines * LINE_HEIGHT + 4).min(room);
        let wanted = thumb.unwrap_or(0).max(ROW_HEIGHT);
        // Rows keep their height for as long as the board has a third of the space.
        let for_rows = (count * wanted).min(room * 2 / 3).max(count * LOWEST_ROW);
        let above = match lines == 0 || is_beside {
            true => 0,
            false => board_height.min(room.saturating_sub(for_rows)),
        };
        let fitting = ((room - above) / wanted).max(1);
        let columns = count.div_ceil(fitting).clamp(1, most_columns - u32::from(is_beside));
        let in_column = count.div_ceil(columns);
        let pitch = ((room - above) / in_column).clamp(LOWEST_ROW, wanted);

        let body = (above + pitch * in_column).max(if is_beside { board_height } else { 0 });
        let size = [(columns + u32::from(is_beside)) * COLUMN, top + body + FOOT_HEIGHT];
        let panel = Rect::new(
            (width as i32 - size[0] as i32) / 2,
            (height as i32 - size[1] as i32) / 2,
            size[0],
            size[1],
        );
        let cell = |column: u32, down: u32, height: u32| {
            Rect::new(
                panel.x + (column * COLUMN + PADDING) as i32,
                panel.y + (top + down) as i32,
                BOARD_WIDTH,
                height,
            )
        };
        let row = |n: u32| {
            cell(n / in_column + u32::from(is_beside), above + n % in_column * pitch, pitch)
        };
        Layout {
            panel,
            board: cell(0, 0, if is_beside { body } else { above }),
            rows: (0..count).map(row).collect(),
        }
    }

    /// Returns the next row up (-1) or down (1) that is not blank.
    pub fn row_beside(&self, row: usize, by: isize) -> usize {
        let count = self.rows.len();
        let mut round = (1..count as isize).map(|steps| turned(row, by * steps, count));
        round.find(|&other| !self.rows[other].label.is_empty()).unwrap_or(row)
    }

    /// The row at a point, and what a tap there means.
    pub fn hit(&self, screen: Screen, at: [i32; 2]) -> Option<(usize, Nav)> {
        let areas = self.layout(screen).rows;
        let row = areas.iter().position(|area| area.contains(at));
        let row = row.filter(|&row| !self.rows[row].label.is_empty())?;
        let left_half = Rect { width: VALUE_WIDTH / 2, ..value_area(areas[row]) };
        Some((
            row,
            if self.rows[row].action.cycles() && left_half.contains(at) {
                Nav::Left
            } else {
                Nav::Accept
            },
        ))
    }

    pub fn draw(&self, canvas: &mut Canvas, screen: Screen, cursor: usize) {
        let Layout { panel, board, rows } = self.layout(screen);
        canvas.panel(panel, RAISED);
        if self.has_logo {
            draw_logo(canvas, panel);
        } else {
            let heading = Font::Heading.cut(&self.heading, panel.width);
            canvas.label(&heading, Rect { height: HEADING_HEIGHT, ..panel }, Font::Heading, GOLD);
        }
        for (place, line) in (0..).zip(self.lines((board.height / LINE_HEIGHT) as usize)) {
            line.draw(canvas, board.shifted([0, (place * LINE_HEIGHT) as i32 + 1]));
        }
        let cursor = cursor.min(self.rows.len() - 1);
        for (index, (row, area)) in self.rows.iter().zip(rows).enumerate() {
            row.draw(canvas, area, index == cursor);
        }
        let foot = Rect { y: panel.bottom() - FOOT_HEIGHT as i32, height: FOOT_HEIGHT, ..panel };
        let status = self.status.as_ref().map(|status| (status, GOLD));
        let (note, colour) = status.unwrap_or((&self.rows[cursor].note, DIM));
        canvas.label(&Font::Small.cut(note, panel.width - 4), foot, Font::Small, colour);
    }
}

/// The name in large letters, in the colours of a blast from the top down.
fn draw_logo(canvas: &mut Canvas, panel: Rect) {
    const SCALE: i32 = 3;
    let lettering = |colour| {
        let mut word = Canvas::new(Font::Heading.size("wormcast"));
        word.text("wormcast", [0, 0], Font::Heading, colour);
        word
    };
    let [x, y] =
        [panel.centre()[0] - Font::Heading.size("wormcast")[0] as i32 * SCALE / 2, panel.y + 3];
    canvas.overlay(&lettering(INK), [x + 2, y + 3], SCALE);
    for (top, colour) in [(0, rgb(0xffe9a0)), (18, GOLD), (26, ORANGE)] {
        let band = Rect { y: y + top, ..panel };
        canvas.within(band, [band.x, band.y], |canvas| {
            canvas.overlay(&lettering(colour), [x, y], SCALE)
        });
    }
    canvas.label(
        "Eight worms. A lot of dirt.",
        Rect { y: y + 41, height: 10, ..panel },
        Font::Small,
        DIM,
    );
}
