//! The sandbox's tools and actions, and their keys.

use keyboard_types::Code;
use wormcast::Rule;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Dig,
    Dirt,
    Rock,
    Ice,
    Blast,
    Grenade,
    Worm,
    Pan,
    Sand,
    Water,
    Chip,
    Wood,
    Gunpowder,
    Oil,
    Lava,
    Acid,
    Steam,
    Smoke,
    Fire,
}

/// More buttons, which open under the toolbar.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawer {
    Tools,
    Substances,
    More,
    /// How the opened file is read.
    Reading,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Take(Tool),
    Brush(isize),
    Zoom {
        closer: bool,
    },
    NextSubstance,
    NextView,
    Fall,
    Undo,
    Redo,
    Toggle(Drawer),
    NewMap,
    NextScene,
    MyMaps,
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
pub const TOOLS: [(Tool, Code); 11] = [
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
    (Tool::Chip, Code::KeyX),
];

/// The tools that share a drawer, and the key that goes through them.
pub const SUBSTANCES: [Tool; 8] = [
    Tool::Wood,
    Tool::Gunpowder,
    Tool::Oil,
    Tool::Lava,
    Tool::Acid,
    Tool::Steam,
    Tool::Smoke,
    Tool::Fire,
];

impl Action {
    pub fn of_key(key: Code) -> Option<Self> {
        Some(match key {
            Code::BracketLeft => Self::Brush(-1),
            Code::BracketRight => Self::Brush(1),
            Code::Equal | Code::NumpadAdd => Self::Zoom { closer: true },
            Code::Minus | Code::NumpadSubtract => Self::Zoom { closer: false },
            Code::KeyB => Self::NextSubstance,
            Code::KeyV => Self::NextView,
            Code::KeyF => Self::Fall,
            Code::KeyZ => Self::Undo,
            Code::KeyY => Self::Redo,
            Code::KeyN => Self::NewMap,
            Code::KeyC => Self::NextScene,
            Code::KeyL => Self::MyMaps,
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
