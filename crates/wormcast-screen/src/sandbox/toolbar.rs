//! The sandbox's buttons.

use wormcast::Rect;

use super::controls::{Action, Drawer, SUBSTANCES, TOOLS, Tool};
use super::gallery;
use super::reading::RULES;
use super::state::Sandbox;
use crate::graphics::palette::{DIM, GOLD, INK, PANEL, RAISED, TEXT, faded};
use crate::graphics::{Canvas, Font};

/// In pixels: a button's height for a mouse, and the gaps inside and between groups.
const HEIGHT: u32 = 13;
const GAP: i32 = 1;
const GROUP_GAP: i32 = 5;

type Group = Vec<Action>;

impl Sandbox {
    /// Buttons that are large enough for fingers do not all fit, so more of them are in drawers.
    fn bar(&self) -> Vec<Group> {
        use Action::*;
        let sizes = vec![Brush(-1), Brush(1)];
        match self.thumb {
            Some(_) => vec![
                [vec![Toggle(Drawer::Tools)], sizes, vec![Undo, Redo, Toggle(Drawer::More), Fight]]
                    .concat(),
            ],
            None => vec![
                [tools(), vec![Toggle(Drawer::Substances)]].concat(),
                sizes,
                vec![Undo, Redo],
                vec![NextView, Fall, Toggle(Drawer::More)],
                vec![Fight, Help, Leave],
            ],
        }
    }

    fn drawer_contents(&self, drawer: Drawer) -> Group {
        use Action::*;
        let files =
            [MyMaps, NewMap, NextScene, OpenMap, SaveMap, SavePicture, Toggle(Drawer::Reading)];
        match (drawer, self.thumb) {
            (Drawer::Tools, _) => [tools(), SUBSTANCES.map(Take).into()].concat(),
            (Drawer::Substances, _) => SUBSTANCES.map(Take).into(),
            (Drawer::More, None) => files.into(),
            (Drawer::More, Some(_)) => [&[NextView, Fall][..], &files, &[Help, Leave]].concat(),
            (Drawer::Reading, _) => [PickAir]
                .into_iter()
                .chain(RULES.map(|rule| ReadBy(rule.0)))
                .chain([Toggle(drawer)])
                .collect(),
        }
    }

    fn font(&self) -> Font {
        if self.thumb.is_some() { Font::Normal } else { Font::Small }
    }

    fn label(&self, action: Action) -> String {
        let fixed = match action {
            Action::Take(Tool::Gunpowder) => "Powder",
            Action::Take(tool) => return format!("{tool:?}"),
            Action::Toggle(Drawer::Tools) => return self.label(Action::Take(self.tool)),
            Action::Toggle(Drawer::More) if self.thumb.is_some() => "More",
            Action::Toggle(Drawer::More) => "Map",
            Action::Toggle(Drawer::Reading) if self.drawer == Some(Drawer::Reading) => "Done",
            Action::Toggle(Drawer::Reading) => "Read as",
            Action::ReadBy(rule) => {
                RULES.iter().find(|known| known.0 == rule).map_or("", |known| known.1)
            }
            Action::Toggle(Drawer::Substances) | Action::NextSubstance => "Mix",
            Action::PickAir => "Pick",
            Action::Brush(..0) | Action::Zoom { closer: false } => "-",
            Action::Brush(_) | Action::Zoom { closer: true } => "+",
            Action::NextView => "View",
            Action::Fall => "Fall",
            Action::Undo => "Undo",
            Action::Redo => "Redo",
            Action::NewMap => "New",
            Action::NextScene => "Scene",
            Action::MyMaps => gallery::HEADING,
            Action::OpenMap => "Open",
            Action::SaveMap => "Save",
            Action::SavePicture => "PNG",
            Action::Walk(..0) => "<",
            Action::Walk(_) => ">",
            Action::Jump => "Jump",
            Action::Fight => "Fight",
            Action::Help => "Help",
            Action::Leave => "Game",
        };
        fixed.to_owned()
    }

    /// Places groups from the height `top` down, in as many rows as the screen's width needs.
    fn flow(&self, groups: Vec<Group>, top: i32) -> Vec<(Rect, Action)> {
        let height = self.thumb.unwrap_or(HEIGHT);
        let mut placed = Vec::new();
        let [mut x, mut y] = [2, top];
        for group in groups {
            for action in group {
                // The tool's button does not change size, or the rest would move.
                let label = if action == Action::Toggle(Drawer::Tools) {
                    "Grenade".to_owned()
                } else {
                    self.label(action)
                };
                let width = (self.font().size(&label)[0] + 5).max(height);
                if x + width as i32 > self.camera.size[0] as i32 - 1 {
                    [x, y] = [2, y + height as i32 + GAP];
                }
                placed.push((Rect::new(x, y, width, height), action));
                x += width as i32 + GAP;
            }
            x += GROUP_GAP - GAP;
        }
        placed
    }

    fn top_buttons(&self) -> Vec<(Rect, Action)> {
        let mut buttons = self.flow(self.bar(), 2);
        if let Some(drawer) = self.drawer {
            buttons.extend(self.flow(vec![self.drawer_contents(drawer)], bottom_of(&buttons) + 1));
        }
        buttons
    }

    /// The part of the screen below the toolbar.
    pub fn stage(&self) -> Rect {
        let top = bottom_of(&self.top_buttons());
        Rect::new(0, top, self.camera.size[0], self.camera.size[1].saturating_sub(top as u32))
    }

    /// With the worm in hand, fingers also get buttons to walk it.
    pub(super) fn buttons(&self) -> Vec<(Rect, Action)> {
        let mut buttons = self.top_buttons();
        if let Some(side) = self.thumb.filter(|_| self.tool == Tool::Worm && self.drawer.is_none())
        {
            let step = side as i32 + 4;
            let top = self.status_area().y - step;
            let places = [
                (4, Action::Walk(-1)),
                (4 + step, Action::Walk(1)),
                (self.stage().right() - step, Action::Jump),
            ];
            buttons.extend(places.map(|(x, action)| (Rect::new(x, top, side, side), action)));
        }
        buttons
    }

    pub(super) fn draw_toolbar(&self, canvas: &mut Canvas) {
        canvas.fill(Rect { height: self.stage().y as u32, ..canvas.bounds() }, PANEL);
        let ground = &self.world.ground;
        for (area, action) in self.buttons() {
            let is_on = match action {
                Action::Take(tool) => tool == self.tool,
                Action::Toggle(Drawer::Tools) => true,
                Action::Toggle(Drawer::Substances) => SUBSTANCES.contains(&self.tool),
                Action::Toggle(Drawer::More) => self.drawer == Some(Drawer::More),
                Action::ReadBy(rule) => self.rule() == Some(rule) && !self.is_picking_air,
                Action::PickAir => self.is_picking_air,
                Action::Fall => ground.pieces_fall(),
                Action::Help => self.shows_help,
                Action::Walk(_) => self.holds(action),
                _ => false,
            };
            let ink = match action {
                _ if is_on => INK,
                Action::Undo if !ground.can_undo() && self.world.grenades.is_empty() => {
                    faded(DIM, 130)
                }
                Action::Redo if !ground.can_redo() => faded(DIM, 130),
                _ if self.hover.is_some_and(|at| area.contains(at)) => GOLD,
                _ => TEXT,
            };
            canvas.fill(area, if is_on { GOLD } else { RAISED });
            canvas.label(&self.label(action), area, self.font(), ink);
        }
    }
}

fn tools() -> Group {
    TOOLS.map(|(tool, _)| Action::Take(tool)).into()
}

fn bottom_of(buttons: &[(Rect, Action)]) -> i32 {
    buttons.last().map_or(0, |button| button.0.bottom() + 2)
}
