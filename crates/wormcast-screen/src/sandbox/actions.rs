//! What the sandbox's buttons and keys do.

use keyboard_types::Code;
use wormcast::{Loader, Rule};

use super::camera::Fit;
use super::ground::Ground;
use super::scenery::View;
use super::state::{BRUSH_RADII, Drawer, Sandbox, Tool, playground};
use crate::host::{Request, Wish};
use crate::picture::{PictureKind, write_png};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Take(Tool),
    Brush(isize),
    Zoom {
        closer: bool,
    },
    NextView,
    Fall,
    Undo,
    Redo,
    Toggle(Drawer),
    NewMap,
    OpenMap,
    SaveMap,
    SavePicture,
    ReadBy(Rule),
    PickAir,
    /// While it is held, to the left or the right.
    Walk(i8),
    Jump,
    Fight,
    Help,
    Leave,
}

/// In the order of their keys.
pub const TOOLS: [(Tool, Code); 10] = [
    (Tool::Dig, Code::Digit1),
    (Tool::Dirt, Code::Digit2),
    (Tool::Rock, Code::Digit3),
    (Tool::Ice, Code::Digit4),
    (Tool::Blast, Code::Digit5),
    (Tool::Grenade, Code::Digit6),
    (Tool::Worm, Code::Digit7),
    (Tool::Pan, Code::Digit8),
    (Tool::Sand, Code::Digit9),
    (Tool::Water, Code::Digit0),
];

impl Action {
    pub fn of_key(key: Code) -> Option<Self> {
        Some(match key {
            Code::BracketLeft => Self::Brush(-1),
            Code::BracketRight => Self::Brush(1),
            Code::Equal | Code::NumpadAdd => Self::Zoom { closer: true },
            Code::Minus | Code::NumpadSubtract => Self::Zoom { closer: false },
            Code::KeyV => Self::NextView,
            Code::KeyF => Self::Fall,
            Code::KeyZ => Self::Undo,
            Code::KeyY => Self::Redo,
            Code::KeyN => Self::NewMap,
            Code::KeyK => Self::SaveMap,
            Code::KeyP => Self::SavePicture,
            Code::KeyR => Self::Toggle(Drawer::Reading),
            Code::KeyA | Code::ArrowLeft => Self::Walk(-1),
            Code::KeyD | Code::ArrowRight => Self::Walk(1),
            Code::KeyW | Code::ArrowUp | Code::Space => Self::Jump,
            Code::KeyG => Self::Fight,
            Code::KeyH => Self::Help,
            Code::Escape => Self::Leave,
            _ => Self::Take(TOOLS.into_iter().find(|tool| tool.1 == key)?.0),
        })
    }

    pub fn of_shortcut(letter: char) -> Option<Self> {
        match letter {
            'z' => Some(Self::Undo),
            'Z' | 'y' => Some(Self::Redo),
            _ => None,
        }
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Brush(_) | Self::Zoom { .. } | Self::Undo | Self::Redo | Self::Jump)
    }
}

impl Sandbox {
    pub(super) fn act(&mut self, action: Action) {
        let drawer = self.drawer;
        // A drawer stays open for what is done again and again.
        if drawer != Some(Drawer::Reading) && !matches!(action, Action::NextView | Action::Fall) {
            self.drawer = None;
        }
        match action {
            Action::Take(tool) => {
                self.uses_stamp ^= tool == Tool::Blast && self.tool == Tool::Blast;
                self.tool = tool;
                self.set_drawer(None);
            }
            Action::Brush(by) => {
                self.brush = self.brush.saturating_add_signed(by).min(BRUSH_RADII.len() - 1)
            }
            Action::Zoom { closer } => {
                self.camera.zoom(closer, self.camera.size.map(|side| side as i32 / 2))
            }
            Action::NextView => self.view = self.view.next(),
            Action::Fall => self.world.ground.toggle_falling(),
            // A grenade in the air is the last thing done.
            Action::Undo if !self.world.grenades.is_empty() => _ = self.world.grenades.pop(),
            Action::Undo => self.travel(Ground::undo),
            Action::Redo => self.travel(Ground::redo),
            Action::Toggle(Drawer::Reading) if self.rule().is_none() => {
                self.wishes.push(Wish::Say(
                    "Only a picture that you have opened can be read in another way".to_owned(),
                ));
            }
            Action::Toggle(wanted) => {
                self.set_drawer(Some(wanted).filter(|_| drawer != Some(wanted)))
            }
            Action::NewMap => {
                self.seed += 1;
                self.open(playground(self.seed));
            }
            Action::OpenMap => self.wishes.push(Wish::Host(Request::PickFile)),
            Action::SaveMap => self.offer("wcmap", self.terrain().to_wcmap()),
            Action::SavePicture => {
                let mut png = Vec::new();
                self.offer(
                    "png",
                    write_png(self.terrain(), PictureKind::Art, None, &mut png).map(|()| png),
                );
            }
            Action::ReadBy(rule) => self.read_again(&Loader::default().with_rule(rule)),
            Action::PickAir => {
                self.is_picking_air = true;
                self.view = View::Art;
            }
            Action::Walk(_) => {}
            Action::Jump => self.world.jump(),
            Action::Fight => self.wishes.push(Wish::FightOn(self.terrain().clone())),
            Action::Help => self.shows_help ^= true,
            Action::Leave if self.shows_help => self.shows_help = false,
            Action::Leave if drawer == Some(Drawer::Reading) => self.set_drawer(None),
            Action::Leave => self.wishes.push(Wish::Leave),
        }
    }

    fn travel(&mut self, go: fn(&mut Ground)) {
        let bounds = self.terrain().bounds();
        go(&mut self.world.ground);
        if bounds != self.terrain().bounds() {
            self.look_at_new_map(Fit::IfLarge);
        } else {
            // Ground that comes back does not bury the worm.
            self.world.put_worm(self.world.worm.area().centre());
        }
    }

    fn offer(&mut self, ending: &'static str, file: Result<Vec<u8>, impl ToString>) {
        self.wishes.push(match file {
            Ok(bytes) => Wish::Host(Request::Save(ending, bytes)),
            Err(error) => Wish::Say(error.to_string()),
        });
    }
}
