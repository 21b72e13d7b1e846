//! The sandbox's buttons, status line and help.

use wormcast::Rect;

use super::actions::{Action, BUTTONS};
use super::state::{BRUSH_RADII, Sandbox, Tool};
use crate::graphics::palette::{DIM, GOLD, INK, PANEL, RAISED, TEXT, faded};
use crate::graphics::{Canvas, Font};

const HELP: [(&str, &str); 13] = [
    ("Drag", "use the tool"),
    ("1 to 9, 0", "choose a tool"),
    ("[ ]", "smaller or larger brush"),
    ("Right drag", "pan; or two fingers"),
    ("Wheel, - +", "zoom; or pinch"),
    ("A D, arrows", "walk the worm"),
    ("W, Up, Space", "jump"),
    ("V", "next view"),
    ("F", "loose pieces fall"),
    ("Z, N", "undo, new map"),
    ("K, P", "save a .wcmap, a picture"),
    ("Drop a file", "open a map; with Blast,"),
    ("", "an explosion image"),
];

impl Sandbox {
    /// The part of the screen below the toolbar.
    pub fn stage(&self) -> Rect {
        let top = self.buttons().last().map_or(0, |button| button.0.bottom() + 2);
        Rect::new(0, top, self.camera.size[0], self.camera.size[1].saturating_sub(top as u32))
    }

    /// The buttons, in as many rows as the screen's width needs.
    pub(super) fn buttons(&self) -> Vec<(Rect, Action)> {
        let (height, padding) = if self.is_touched { (24, 11) } else { (13, 5) };
        let mut at = [2, 2];
        let placed = BUTTONS.map(|(action, _)| {
            let width = (Font::Small.size(&action.label())[0] + padding).max(height);
            let with_partner = if action == Action::Brush(-1) { width * 2 + 1 } else { width };
            if at[0] + with_partner as i32 > self.camera.size[0] as i32 - 2 {
                at = [2, at[1] + height as i32 + 2];
            }
            let area = Rect::new(at[0], at[1], width, height);
            let ends_group = matches!(
                action,
                Action::Take(Tool::Water) | Action::Brush(1) | Action::Fall | Action::SavePicture
            );
            at[0] = area.right() + if ends_group { 5 } else { 1 };
            (area, action)
        });
        placed.into()
    }

    pub(super) fn draw_toolbar(&self, canvas: &mut Canvas) {
        let stage = self.stage();
        canvas.fill(Rect::new(0, 0, stage.width, stage.y as u32), PANEL);
        for (area, action) in self.buttons() {
            let is_on = match action {
                Action::Take(tool) => tool == self.tool,
                Action::Fall => self.world.pieces_fall,
                Action::Help => self.shows_help,
                _ => false,
            };
            let is_under_mouse = self.hover.is_some_and(|at| area.contains(at));
            canvas.fill(area, if is_on { GOLD } else { RAISED });
            canvas.label(
                &action.label(),
                area,
                Font::Small,
                if is_on {
                    INK
                } else if is_under_mouse {
                    GOLD
                } else {
                    TEXT
                },
            );
        }
        self.draw_status(canvas, stage);
        if self.shows_help {
            draw_help(canvas, stage);
        }
    }

    fn draw_status(&self, canvas: &mut Canvas, stage: Rect) {
        let hint = match (self.tool, &self.stamp) {
            (Tool::Blast, Some(_)) => "Click to set off your image".to_owned(),
            (Tool::Blast, None) => format!("Click to blast, radius {}", BRUSH_RADII[self.brush]),
            (Tool::Grenade, _) => "Drag and let go to throw".to_owned(),
            (Tool::Worm, _) => "Click to place; A D walk, W jumps".to_owned(),
            (Tool::Pan, _) => "Drag to look around".to_owned(),
            (Tool::Sand | Tool::Water, _) => {
                format!("Hold to pour, radius {}", BRUSH_RADII[self.brush])
            }
            (Tool::Dig, _) => format!("Drag to dig, radius {}", BRUSH_RADII[self.brush]),
            _ => format!("Drag to build, radius {}", BRUSH_RADII[self.brush]),
        };
        let (left, right) = (format!("{:?} view. {hint}", self.view), self.scenery.counters());
        let [left_width, right_width] = [&left, &right].map(|text| Font::Small.size(text)[0] + 4);
        let rows = if left_width + right_width > stage.width { 2 } else { 1 };
        let bar = Rect::new(0, stage.bottom() - 2 - rows * 9, stage.width, 2 + rows as u32 * 9);
        canvas.fill(bar, PANEL);
        canvas.text(&left, [3, bar.y + 2], Font::Small, TEXT);
        let x = if rows == 1 { bar.right() - right_width as i32 } else { 3 };
        canvas.text(&right, [x, bar.bottom() - 9], Font::Small, DIM);
    }
}

fn draw_help(canvas: &mut Canvas, stage: Rect) {
    let [width, height] = [244, HELP.len() as i32 * 11 + 14];
    let [x, y] = [
        (stage.width as i32 - width) / 2,
        stage.y + ((stage.height as i32 - height) / 2 - 6).max(0),
    ];
    let panel = Rect::new(x, y, width as u32, height as u32);
    canvas.fill(panel, faded(INK, 235));
    canvas.border(panel, RAISED);
    for (row, (keys, effect)) in (0..).zip(HELP) {
        canvas.text(keys, [x + 9, y + 8 + row * 11], Font::Normal, GOLD);
        canvas.text(effect, [x + 91, y + 8 + row * 11], Font::Normal, TEXT);
    }
}
