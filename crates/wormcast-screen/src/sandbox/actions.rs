//! What the sandbox's buttons and keys do.

use keyboard_types::Code;

use super::camera::Camera;
use super::state::{BRUSH_RADII, Sandbox, Tool, playground};
use crate::host::{Request, Wish};
use crate::picture::{PictureKind, write_png};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Take(Tool),
    Brush(isize),
    Zoom(bool),
    NextView,
    Fall,
    Undo,
    NewMap,
    SaveMap,
    SavePicture,
    Jump,
    Help,
    Leave,
}

/// The toolbar, in order, with each button's key.
pub const BUTTONS: [(Action, Code); 20] = [
    (Action::Take(Tool::Dig), Code::Digit1),
    (Action::Take(Tool::Dirt), Code::Digit2),
    (Action::Take(Tool::Rock), Code::Digit3),
    (Action::Take(Tool::Ice), Code::Digit4),
    (Action::Take(Tool::Blast), Code::Digit5),
    (Action::Take(Tool::Grenade), Code::Digit6),
    (Action::Take(Tool::Worm), Code::Digit7),
    (Action::Take(Tool::Pan), Code::Digit8),
    (Action::Take(Tool::Sand), Code::Digit9),
    (Action::Take(Tool::Water), Code::Digit0),
    (Action::Brush(-1), Code::BracketLeft),
    (Action::Brush(1), Code::BracketRight),
    (Action::NextView, Code::KeyV),
    (Action::Fall, Code::KeyF),
    (Action::Undo, Code::KeyZ),
    (Action::NewMap, Code::KeyN),
    (Action::SaveMap, Code::KeyK),
    (Action::SavePicture, Code::KeyP),
    (Action::Help, Code::KeyH),
    (Action::Leave, Code::Escape),
];

impl Action {
    pub fn of_key(key: Code) -> Option<Self> {
        match key {
            Code::Equal | Code::NumpadAdd => Some(Self::Zoom(true)),
            Code::Minus | Code::NumpadSubtract => Some(Self::Zoom(false)),
            Code::KeyW | Code::ArrowUp | Code::Space => Some(Self::Jump),
            _ => BUTTONS.into_iter().find(|button| button.1 == key).map(|button| button.0),
        }
    }

    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Brush(_) | Self::Zoom(_) | Self::Undo | Self::Jump)
    }

    pub fn label(self) -> String {
        let fixed = match self {
            Self::Take(tool) => return format!("{tool:?}"),
            Self::Brush(..0) | Self::Zoom(false) => "-",
            Self::Brush(_) | Self::Zoom(true) => "+",
            Self::NextView => "View",
            Self::Fall => "Fall",
            Self::Undo => "Undo",
            Self::NewMap => "New",
            Self::SaveMap => "Save",
            Self::SavePicture => "PNG",
            Self::Jump => "Jump",
            Self::Help => "Help",
            Self::Leave => "Game",
        };
        fixed.to_owned()
    }
}

impl Sandbox {
    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Take(tool) => self.tool = tool,
            Action::Brush(by) => {
                (self.brush, self.stamp) =
                    (self.brush.saturating_add_signed(by).min(BRUSH_RADII.len() - 1), None);
            }
            Action::Zoom(closer) => {
                self.camera.zoom(closer, self.camera.size.map(|side| side as i32 / 2))
            }
            Action::NextView => self.view = self.view.next(),
            Action::Fall => self.world.pieces_fall ^= true,
            Action::Undo => {
                let bounds = self.terrain().bounds();
                self.world.undo();
                if bounds != self.terrain().bounds() {
                    self.camera = Camera::on(self.terrain().bounds(), self.camera.size);
                }
            }
            Action::NewMap => {
                self.seed += 1;
                self.open(playground(self.seed));
            }
            Action::SaveMap => self.offer("wcmap", self.terrain().to_wcmap()),
            Action::SavePicture => {
                let mut png = Vec::new();
                self.offer(
                    "png",
                    write_png(self.terrain(), PictureKind::Art, None, &mut png).map(|()| png),
                );
            }
            Action::Jump => self.world.jump(),
            Action::Help => self.shows_help ^= true,
            Action::Leave if self.shows_help => self.shows_help = false,
            Action::Leave => self.wishes.push(Wish::Leave),
        }
    }

    fn offer(&mut self, ending: &'static str, file: Result<Vec<u8>, impl ToString>) {
        self.wishes.push(match file {
            Ok(bytes) => Wish::Host(Request::Save(ending, bytes)),
            Err(error) => Wish::Say(error.to_string()),
        });
    }
}
