//! How a menu looks, and how it is moved through.

use wormcast::Rect;

use super::controls::Nav;
use super::pages::Action;
use super::state::{Game, Page};
use crate::graphics::palette::{DIM, GOLD, INK, ORANGE, PANEL, RAISED, TEXT, faded, rgb};
use crate::graphics::{Canvas, Font};
use crate::host::{Event, Phase, Request, Wish};
use crate::sound::Sound;

/// In pixels.
const WIDTH: u32 = 208;
const HEADING_HEIGHT: u32 = 26;
const LOGO_HEIGHT: u32 = 62;
const FOOT_HEIGHT: u32 = 16;
const VALUE_WIDTH: u32 = 118;

struct Layout {
    panel: Rect,
    rows: Vec<Rect>,
}

fn value_area(row: Rect) -> Rect {
    Rect { x: row.right() - VALUE_WIDTH as i32, width: VALUE_WIDTH, ..row }
}

impl Game {
    fn layout(&self, page: Page, count: u32) -> Layout {
        let (top, foot) =
            if page == Page::Title { (LOGO_HEIGHT, 6) } else { (HEADING_HEIGHT, FOOT_HEIGHT) };
        let roomy = if self.is_touched { 24 } else { 15 };
        let pitch = (self.size[1].saturating_sub(top + foot + 6) / count).clamp(10, roomy);
        let height = top + pitch * count + foot;
        let [x, y] = [self.size[0] as i32 - WIDTH as i32, self.size[1] as i32 - height as i32]
            .map(|spare| spare / 2);
        let row = |n: u32| Rect::new(x + 6, y + (top + n * pitch) as i32, WIDTH - 12, pitch);
        Layout { panel: Rect::new(x, y, WIDTH, height), rows: (0..count).map(row).collect() }
    }

    pub(super) fn work_menu(&mut self, event: Event, mut nav: Option<Nav>) {
        let Some(&(page, mut cursor)) = self.pages.last() else { return };
        let rows = self.rows(page);
        if let Event::Pointer(_, phase @ (Phase::Down | Phase::Move), at) = event
            && let Some((row, area)) = self
                .layout(page, rows.len() as u32)
                .rows
                .into_iter()
                .enumerate()
                .find(|row| row.1.contains(at))
        {
            let goes_back = rows[row].action.cycles()
                && Rect { width: VALUE_WIDTH / 2, ..value_area(area) }.contains(at);
            (cursor, nav) = (
                row,
                (phase == Phase::Down).then_some(if goes_back { Nav::Left } else { Nav::Accept }),
            );
        }
        let depth = self.pages.len() - 1;
        self.pages[depth].1 = match nav {
            Some(Nav::Up) => (cursor + rows.len() - 1) % rows.len(),
            Some(Nav::Down) => (cursor + 1) % rows.len(),
            _ => cursor,
        };
        match (nav, rows[cursor].action) {
            (None, _) => return,
            (Some(Nav::Left), action) if action.cycles() => self.perform(action, -1),
            (Some(Nav::Right), action) if action.cycles() => self.perform(action, 1),
            (Some(Nav::Accept), action) => self.perform(action, 1),
            (Some(Nav::Back), _) => self.perform(Action::Back, 1),
            _ => {}
        }
        self.wishes.push(Wish::Host(Request::Play(Sound::Click)));
    }

    pub(super) fn draw_menu(&self, canvas: &mut Canvas) {
        let Some(&(page, cursor)) = self.pages.last() else { return };
        let rows = self.rows(page);
        let Layout { panel, rows: areas } = self.layout(page, rows.len() as u32);
        canvas.fill(panel.shifted([3, 3]), faded(INK, 90));
        canvas.fill(panel, faded(PANEL, 228));
        canvas.border(panel, RAISED);
        if page == Page::Title {
            draw_logo(canvas, panel);
        } else {
            canvas.label(
                &self.heading(page),
                Rect { height: HEADING_HEIGHT, ..panel },
                Font::Heading,
                GOLD,
            );
        }
        for (index, (row, area)) in rows.iter().zip(areas).enumerate() {
            let (ink, arrows) = if index == cursor { (INK, INK) } else { (TEXT, DIM) };
            if index == cursor {
                canvas.fill(area, GOLD);
            }
            canvas.label(
                &row.label,
                Rect { x: area.x + 6, width: Font::Normal.size(&row.label)[0], ..area },
                Font::Normal,
                ink,
            );
            let Some(value) = &row.value else { continue };
            let area = value_area(area);
            canvas.label(&Font::Normal.cut(value, area.width - 24), area, Font::Normal, ink);
            if row.action.cycles() {
                canvas.label("<", Rect { width: 12, ..area }, Font::Normal, arrows);
                canvas.label(
                    ">",
                    Rect { x: area.right() - 12, width: 12, ..area },
                    Font::Normal,
                    arrows,
                );
            }
        }
        let foot = Rect { y: panel.bottom() - FOOT_HEIGHT as i32, height: FOOT_HEIGHT, ..panel };
        canvas.label(
            &Font::Small.cut(&self.footnote(page, rows[cursor].action), WIDTH - 4),
            foot,
            Font::Small,
            DIM,
        );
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
    let [x, y] = [panel.x + 9, panel.y + 3];
    canvas.overlay(&lettering(INK), [x + 2, y + 3], SCALE);
    for (top, colour) in [(0, rgb(0xffe9a0)), (18, GOLD), (26, ORANGE)] {
        let band = Rect { y: y + top, ..panel };
        canvas.within(band, [band.x, band.y], |canvas| {
            canvas.overlay(&lettering(colour), [x, y], SCALE)
        });
    }
    canvas.label(
        "Two worms. A lot of dirt.",
        Rect { y: y + 41, height: 10, ..panel },
        Font::Small,
        DIM,
    );
}
