//! The sandbox's status line and help, in words that fit the device.

use wormcast::{Fluid, Rect, Substance};

use super::controls::{Drawer, Tool};
use super::reading::RULES;
use super::state::Sandbox;
use crate::graphics::palette::{DIM, GOLD, PANEL, RAISED, TEXT};
use crate::graphics::{Canvas, Font};

const FOR_KEYS: &[(&str, &str)] = &[
    ("Drag", "use the tool"),
    ("1 to 0, X", "choose a tool"),
    ("B", "wood, oil, lava, fire..."),
    ("[ ]", "smaller or larger brush"),
    ("Right drag", "pan"),
    ("Wheel, - +", "zoom"),
    ("A D, W", "walk the worm, jump"),
    ("Z, Y", "undo, redo; also with Ctrl"),
    ("V", "next view"),
    ("F", "what is cut loose falls"),
    ("N, C, T", "new map, scene, theme"),
    ("L", "my maps: all you changed"),
    ("K, P", "save a .wcmap, a picture"),
    ("R", "read a picture another way"),
    ("G", "fight on this map"),
    ("Drop a file", "open a map; with Blast, a"),
    ("", "small explosion image"),
];

const FOR_FINGERS: &[(&str, &str)] = &[
    ("Drag", "use the tool"),
    ("Two fingers", "pan and zoom"),
    ("Gold button", "choose a tool"),
    ("Two dots", "smaller or larger brush"),
    ("Worm tool", "place it, and walk it"),
    ("More", "themes, scenes, my maps;"),
    ("", "Fall: cut ground falls"),
    ("Fight", "play on this map"),
];

/// In pixels.
const LINE: u32 = 9;

impl Sandbox {
    fn status(&self) -> String {
        let press = if self.thumb.is_some() { "Tap" } else { "Click" };
        let radius = self.toolbox.radius();
        let hint = match self.toolbox.tool() {
            _ if self.drawer == Some(Drawer::Reading) => {
                return RULES
                    .iter()
                    .find(|rule| Some(rule.0) == self.rule())
                    .map_or("", |rule| rule.2)
                    .to_owned();
            }
            Tool::Blast if self.toolbox.stamp_in_use().is_some() => {
                format!("{press} for your image. Blast again: a crater")
            }
            Tool::Blast => format!("{press} to blast, radius {radius}"),
            Tool::Chip => format!("{press} until it breaks, radius {radius}"),
            Tool::Grenade => "Drag and let go to throw".to_owned(),
            Tool::Worm if self.thumb.is_some() => "Tap to place".to_owned(),
            Tool::Worm => "Click to place; A D walk, W jumps".to_owned(),
            Tool::Pan => "Drag to look around".to_owned(),
            Tool::Dig => format!("Drag to dig, radius {radius}"),
            Tool::Add(Substance::Fluid(Fluid::FIRE)) => format!("Hold to light, radius {radius}"),
            Tool::Add(_) if self.toolbox.pours(self.terrain()) => {
                format!("Hold to pour, radius {radius}")
            }
            Tool::Add(_) => format!("Drag to build, radius {radius}"),
        };
        format!("{:?} view. {hint}", self.view)
    }

    /// The counters have a line of their own on a narrow screen.
    pub(super) fn status_area(&self) -> Rect {
        let [width, height] = self.camera.size;
        let lines = if width < 500 { 2 } else { 1 };
        Rect::new(0, height as i32 - (2 + lines * LINE) as i32, width, 2 + lines * LINE)
    }

    pub(super) fn draw_help(&self, canvas: &mut Canvas) {
        let bar = self.status_area();
        let counters = self.scenery.counters();
        canvas.fill(bar, PANEL);
        canvas.text(&self.status(), [3, bar.y + 2], Font::Small, TEXT);
        let left = bar.right() - Font::Small.size(&counters)[0] as i32 - 3;
        canvas.text(&counters, [left, bar.bottom() - LINE as i32], Font::Small, DIM);
        if self.drawer == Some(Drawer::Reading) {
            canvas.caption(&self.reading_advice(), self.stage().shifted([0, 2]), TEXT);
        }
        if self.drawer == Some(Drawer::Dropped) {
            canvas.caption(
                "Is this picture a map, or an explosion?",
                self.stage().shifted([0, 2]),
                TEXT,
            );
        }
        if self.shows_help {
            draw_table(
                canvas,
                self.stage(),
                if self.thumb.is_some() { FOR_FINGERS } else { FOR_KEYS },
            );
        }
    }
}

fn draw_table(canvas: &mut Canvas, stage: Rect, rows: &[(&str, &str)]) {
    let [width, height] = [250, rows.len() as i32 * 11 + 14];
    let x = (stage.width as i32 - width) / 2;
    let y = stage.y + ((stage.height as i32 - height) / 2 - 6).max(0);
    let panel = Rect::new(x, y, width as u32, height as u32);
    canvas.panel(panel, RAISED);
    for (row, (input, effect)) in (0..).zip(rows) {
        canvas.text(input, [x + 9, y + 8 + row * 11], Font::Normal, GOLD);
        canvas.text(effect, [x + 85, y + 8 + row * 11], Font::Normal, TEXT);
    }
}
