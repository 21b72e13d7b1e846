//! Where the list of kept maps puts its cells and buttons.

use wormcast::Rect;

use crate::kept::THUMBNAIL_SIZE;

/// In pixels.
const GAP: u32 = 3;
const NARROWEST_CELL: u32 = 260;
const BUTTON_SIZE: [u32; 2] = [42, 17];
const PAGE_NUMBER_WIDTH: u32 = 36;
const FOOT_HEIGHT: u32 = 11;

/// Something that a key, a click or a tap does. A number is a place in the list, or a step.
#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Open(usize),
    /// It only asks. The next two are the answers.
    Delete(usize),
    Confirm,
    Spare,
    Move(isize),
    Turn(isize),
    Close,
}

/// The place of one map.
pub struct Cell {
    pub index: usize,
    pub area: Rect,
    pub thumbnail: Rect,
    pub words: Rect,
}

pub struct Layout {
    pub header: Rect,
    pub foot: Rect,
    pub columns: usize,
    pub on_a_page: usize,
    /// If there are several pages: where to say so, this one's number, and how many there are.
    pub page: Option<(Rect, usize, usize)>,
    pub cells: Vec<Cell>,
    pub buttons: Vec<(Rect, Control)>,
}

/// Cuts a part of this width from the right of `area`, and a gap.
fn cut_right(area: &mut Rect, width: u32) -> Rect {
    let part = Rect { x: area.right() - width as i32, width, ..*area };
    area.width = area.width.saturating_sub(width + GAP);
    part
}

impl Layout {
    /// The page that has the `cursor`, of a list of `count` maps.
    pub fn new(
        [width, height]: [u32; 2],
        thumb: Option<u32>,
        count: usize,
        cursor: usize,
        is_asking: bool,
    ) -> Self {
        let button_height = thumb.unwrap_or(BUTTON_SIZE[1]);
        let button_width = BUTTON_SIZE[0].max(button_height);
        let header =
            Rect::new(GAP as i32, GAP as i32, width.saturating_sub(2 * GAP), button_height);
        let foot = Rect::new(0, height as i32 - FOOT_HEIGHT as i32, width, FOOT_HEIGHT);
        let top = header.bottom() as u32 + GAP;
        let cell_height = THUMBNAIL_SIZE[1].max(button_height) + 2 * GAP;
        let columns = (width / NARROWEST_CELL).max(1);
        let rows = (height.saturating_sub(top + FOOT_HEIGHT) / (cell_height + GAP)).max(1);
        let pitch = width.saturating_sub(GAP) / columns;
        let on_a_page = (rows * columns) as usize;

        let mut free = header;
        let mut buttons = vec![(cut_right(&mut free, button_width), Control::Close)];
        let page = (count > on_a_page).then(|| {
            buttons.push((cut_right(&mut free, button_height), Control::Turn(1)));
            let area = cut_right(&mut free, PAGE_NUMBER_WIDTH);
            buttons.push((cut_right(&mut free, button_height), Control::Turn(-1)));
            (area, cursor / on_a_page + 1, count.div_ceil(on_a_page))
        });

        let shown = (cursor / on_a_page * on_a_page..count).take(on_a_page);
        let cells = (0..).zip(shown).map(|(place, index)| {
            let [x, y] =
                [GAP + place % columns * pitch, top + place / columns * (cell_height + GAP)];
            let area = Rect::new(x as i32, y as i32, pitch.saturating_sub(GAP), cell_height);
            let middle = |height: u32| area.y + (cell_height - height) as i32 / 2;
            let [across, down] = THUMBNAIL_SIZE;
            let thumbnail = Rect::new(area.x + GAP as i32, middle(down), across, down);
            let mut free = Rect::new(
                thumbnail.right() + 2 * GAP as i32,
                middle(button_height),
                area.width.saturating_sub(across + 4 * GAP),
                button_height,
            );
            // Keep takes the place of Delete, so that a double tap deletes nothing.
            let controls: &[Control] = match is_asking && index == cursor {
                true => &[Control::Spare, Control::Confirm],
                false => &[Control::Delete(index)],
            };
            buttons.extend(controls.iter().map(|&own| (cut_right(&mut free, button_width), own)));
            Cell { index, area, thumbnail, words: Rect { y: thumbnail.y, ..free } }
        });
        let cells = cells.collect();
        Self { header, foot, columns: columns as usize, on_a_page, page, cells, buttons }
    }

    pub fn control_at(&self, point: [i32; 2]) -> Option<Control> {
        let cells = self.cells.iter().map(|cell| (cell.area, Control::Open(cell.index)));
        let mut controls = self.buttons.iter().copied().chain(cells);
        controls.find(|(area, _)| area.contains(point)).map(|(_, control)| control)
    }
}
