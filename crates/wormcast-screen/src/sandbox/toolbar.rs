//! The sandbox's buttons.

use wormcast::{Colour, Look, Rect, Substance, Theme};
use wormcast_scenes::SCENES;

use super::controls::{Action, Drawer, SUBSTANCES, TOOLS, Tool};
use super::gallery;
use super::reading::RULES;
use super::state::Sandbox;
use crate::graphics::palette::PANEL;
use crate::graphics::widgets::{SWATCH_WIDTH, Tone};
use crate::graphics::{Canvas, Font};

/// In pixels: a button's height for a mouse, and the gaps inside and between groups.
const HEIGHT: u32 = 13;
const GAP: i32 = 1;
const GROUP_GAP: i32 = 5;

/// A button that shows what is in hand has space for this, so that the rest do not move.
const LONGEST_LABEL: &str = "Gunpowder";

type Group = Vec<Action>;

impl Sandbox {
    /// Buttons that are large enough for fingers do not all fit, so more of them are in drawers.
    fn bar(&self) -> Vec<Group> {
        use Action::*;
        match self.thumb {
            Some(_) => vec![vec![
                Toggle(Drawer::Tools),
                Brush(-1),
                Brush(1),
                Undo,
                Redo,
                Toggle(Drawer::More),
                Fight,
            ]],
            None => vec![
                [&TOOLS.map(Take)[..], &[Toggle(Drawer::Substances)]].concat(),
                vec![Brush(-1), Brush(1)],
                vec![Undo, Redo],
                vec![Zoom { closer: false }, Zoom { closer: true }, NextView, Fall],
                vec![Toggle(Drawer::Themes), Toggle(Drawer::Scenes), Toggle(Drawer::More)],
                vec![Fight, Help, Leave],
            ],
        }
    }

    fn drawer_contents(&self, drawer: Drawer) -> Group {
        use Action::{
            Fall, Help, Leave, NextView, PickAir, ReadBy, Take, Toggle, UseDropped, Zoom,
        };
        let files = [
            Action::MyMaps,
            Action::NewMap,
            Action::OpenMap,
            Action::SaveMap,
            Action::SavePicture,
            Toggle(Drawer::Reading),
        ];
        let substances = SUBSTANCES.map(|substance| Take(Tool::Add(substance)));
        match (drawer, self.thumb) {
            (Drawer::Tools, _) => [&TOOLS.map(Take)[..], &substances].concat(),
            (Drawer::Substances, _) => substances.into(),
            (Drawer::Themes, _) => {
                (0..Theme::names().count()).map(Some).map(Action::Theme).collect()
            }
            (Drawer::Scenes, _) => (0..SCENES.len()).map(Some).map(Action::Scene).collect(),
            (Drawer::More, None) => files.into(),
            (Drawer::More, Some(_)) => {
                let views = [Zoom { closer: false }, Zoom { closer: true }, NextView, Fall];
                [&views[..], &[Drawer::Themes, Drawer::Scenes].map(Toggle), &files, &[Help, Leave]]
                    .concat()
            }
            (Drawer::Reading, _) => {
                [&[PickAir][..], &RULES.map(|rule| ReadBy(rule.0)), &[Toggle(drawer)]].concat()
            }
            (Drawer::Dropped, _) => [true, false].map(|as_map| UseDropped { as_map }).into(),
        }
    }

    fn font(&self) -> Font {
        if self.thumb.is_some() && self.drawer != Some(Drawer::Tools) {
            Font::Normal
        } else {
            Font::Small
        }
    }

    /// Returns the tool that a button takes or shows.
    fn tool_on(&self, action: Action) -> Option<Tool> {
        match action {
            Action::Take(tool) => Some(tool),
            Action::Toggle(Drawer::Tools) => Some(self.toolbox.tool()),
            Action::Toggle(Drawer::Substances) => Some(Tool::Add(self.toolbox.substance())),
            _ => None,
        }
    }

    pub(super) fn name_and_look(&self, substance: Substance) -> (&str, &Look) {
        match substance {
            Substance::Material(material) => {
                let spec = self.terrain().spec(material);
                (&spec.name, &spec.look)
            }
            Substance::Fluid(fluid) => {
                let spec = self.terrain().fluid_spec(fluid);
                (&spec.name, &spec.look)
            }
        }
    }

    fn swatch(&self, action: Action) -> Option<Colour> {
        let [red, green, blue] = match (action, self.tool_on(action)) {
            (Action::PickAir, _) => self.picked_air()?,
            (_, Some(Tool::Add(substance))) => match self.name_and_look(substance).1 {
                Look::Colour([red, green, blue, _]) => [*red, *green, *blue],
                Look::Texture(image) => *image.colour_at([1, 1]).first_chunk()?,
                _ => return None,
            },
            _ => return None,
        };
        Some([red, green, blue, 255])
    }

    fn label(&self, action: Action) -> String {
        let words = match (action, self.tool_on(action)) {
            (_, Some(Tool::Add(substance))) => self.name_and_look(substance).0,
            (_, Some(tool)) => return format!("{tool:?}"),
            (Action::Toggle(Drawer::More), _) if self.thumb.is_some() => "More",
            (Action::Toggle(Drawer::More), _) => "Map",
            (Action::Toggle(Drawer::Themes), _) => "Theme",
            (Action::Toggle(Drawer::Scenes), _) => "Scenes",
            (Action::Toggle(Drawer::Reading), _) if self.drawer == Some(Drawer::Reading) => "Done",
            (Action::Toggle(Drawer::Reading), _) => "Read as",
            (Action::ReadBy(rule), _) => {
                RULES.iter().find(|known| known.0 == rule).map_or("", |known| known.1)
            }
            (Action::Theme(place), _) => Theme::names().nth(place.unwrap_or(0)).unwrap_or_default(),
            (Action::Scene(place), _) => SCENES[place.unwrap_or(0)].name,
            (Action::UseDropped { as_map: true }, _) => "Open it as a map",
            (Action::UseDropped { as_map: false }, _) => "Blast with it",
            (Action::PickAir, _) => "Pick",
            (Action::Zoom { closer }, _) => {
                if closer {
                    "+"
                } else {
                    "-"
                }
            }
            (Action::NextView, _) => "View",
            (Action::Fall, _) => "Fall",
            (Action::Undo, _) => "Undo",
            (Action::Redo, _) => "Redo",
            (Action::NewMap, _) => "New",
            (Action::MyMaps, _) => gallery::HEADING,
            (Action::OpenMap, _) => "Open",
            (Action::SaveMap, _) => "Save",
            (Action::SavePicture, _) => "PNG",
            (Action::Walk(way), _) => {
                if way < 0 {
                    "<"
                } else {
                    ">"
                }
            }
            (Action::Jump, _) => "Jump",
            (Action::Fight, _) => "Fight",
            (Action::Help, _) => "Help",
            (Action::Leave, _) => "Game",
            // A brush's button has a picture.
            (Action::Brush(_) | Action::Take(_) | Action::Toggle(_) | Action::NextSubstance, _) => {
                ""
            }
        };
        let mut letters = words.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// Places groups from the height `top` down, in as many rows as the screen's width needs.
    fn flow(&self, groups: Vec<Group>, top: i32, font: Font) -> Vec<(Rect, Action, Font)> {
        let height = self.thumb.unwrap_or(HEIGHT);
        let mut placed = Vec::new();
        let [mut x, mut y] = [2, top];
        for group in groups {
            for action in group {
                let (width, font) = match action {
                    Action::Toggle(Drawer::Tools | Drawer::Substances) => {
                        (Font::Small.size(LONGEST_LABEL)[0] + SWATCH_WIDTH, Font::Small)
                    }
                    _ => (
                        font.size(&self.label(action))[0]
                            + self.swatch(action).map_or(0, |_| SWATCH_WIDTH),
                        font,
                    ),
                };
                let width = (width + 5).max(height);
                if x + width as i32 > self.camera.size[0] as i32 - 1 {
                    [x, y] = [2, y + height as i32 + GAP];
                }
                placed.push((Rect::new(x, y, width, height), action, font));
                x += width as i32 + GAP;
            }
            x += GROUP_GAP - GAP;
        }
        placed
    }

    fn top_buttons(&self) -> Vec<(Rect, Action, Font)> {
        let mut buttons = self.flow(self.bar(), 2, Font::Small);
        if let Some(drawer) = self.drawer {
            let top = bottom_of(&buttons) + 1;
            buttons.extend(self.flow(vec![self.drawer_contents(drawer)], top, self.font()));
        }
        buttons
    }

    /// The part of the screen below the toolbar.
    pub fn stage(&self) -> Rect {
        let top = bottom_of(&self.top_buttons());
        Rect::new(0, top, self.camera.size[0], self.camera.size[1].saturating_sub(top as u32))
    }

    /// With the worm in hand, fingers also get buttons to walk it.
    pub(super) fn buttons(&self) -> Vec<(Rect, Action, Font)> {
        let mut buttons = self.top_buttons();
        let walks = self.toolbox.tool() == Tool::Worm && self.drawer.is_none();
        if let Some(side) = self.thumb.filter(|_| walks) {
            let step = side as i32 + 4;
            let top = self.status_area().y - step;
            let places = [
                (4, Action::Walk(-1)),
                (4 + step, Action::Walk(1)),
                (self.stage().right() - step, Action::Jump),
            ];
            buttons.extend(
                places.map(|(x, action)| (Rect::new(x, top, side, side), action, self.font())),
            );
        }
        buttons
    }

    fn tone(&self, area: Rect, action: Action) -> Tone {
        let ground = &self.world.ground;
        let is_on = match action {
            _ if self.tool_on(action) == Some(self.toolbox.tool()) => true,
            Action::Toggle(Drawer::Reading) => false,
            Action::Toggle(drawer) => self.drawer == Some(drawer),
            Action::ReadBy(rule) => {
                self.rule() == Some(rule) && !self.is_picking_air && self.picked_air().is_none()
            }
            Action::PickAir => self.is_picking_air || self.picked_air().is_some(),
            Action::Fall => ground.pieces_fall(),
            Action::Help => self.shows_help,
            Action::Walk(_) => self.hands.holds(action),
            _ => false,
        };
        match action {
            _ if is_on => Tone::Lit,
            Action::Undo if !ground.can_undo() && self.world.grenades.is_empty() => Tone::Idle,
            Action::Redo if !ground.can_redo() => Tone::Idle,
            _ if self.hands.hover.is_some_and(|at| area.contains(at)) => Tone::Hovered,
            _ => Tone::Plain,
        }
    }

    pub(super) fn draw_toolbar(&self, canvas: &mut Canvas) {
        canvas.fill(Rect { height: self.stage().y as u32, ..canvas.bounds() }, PANEL);
        for (area, action, font) in self.buttons() {
            let ink = canvas.button_face(area, self.tone(area, action));
            let rest = self.swatch(action).map_or(area, |colour| canvas.swatch(area, colour));
            canvas.label(&font.cut(&self.label(action), rest.width - 2), rest, font, ink);
            if let Action::Brush(by) = action {
                canvas.disc(area.centre(), if by < 0 { 1.8 } else { 4.3 }, ink);
            }
        }
    }
}

fn bottom_of(buttons: &[(Rect, Action, Font)]) -> i32 {
    buttons.last().map_or(0, |button| button.0.bottom() + 2)
}
