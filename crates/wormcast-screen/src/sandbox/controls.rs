//! The sandbox's tools and actions, and their keys.

use keyboard_types::Code;
use wormcast::{Fluid, Material, Rule, Substance};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Dig,
    Blast,
    Chip,
    Grenade,
    Worm,
    Pan,
    /// Build with this, pour it, or for fire light things with it.
    Add(Substance),
}

/// More buttons, which open under the toolbar.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawer {
    Tools,
    Substances,
    Themes,
    Scenes,
    More,
    /// How the opened file is read.
    Reading,
    /// Whether a dropped picture is a map or an explosion image.
    Dropped,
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
    /// The built-in theme or the scene that has this place, or with none the next.
    Theme(Option<usize>),
    Scene(Option<usize>),
    MyMaps,
    OpenMap,
    SaveMap,
    SavePicture,
    ReadBy(Rule),
    PickAir,
    UseDropped {
        as_map: bool,
    },
    /// While it is held, to the left or the right.
    Walk(i8),
    Jump,
    Fight,
    Help,
    Leave,
}

/// Those that add nothing.
pub const TOOLS: [Tool; 6] =
    [Tool::Dig, Tool::Blast, Tool::Chip, Tool::Grenade, Tool::Worm, Tool::Pan];

/// Every built-in substance: ground, powders, liquids, gases, and what burns.
pub const SUBSTANCES: [Substance; 22] = {
    use Substance::{Fluid as F, Material as M};
    [
        M(Material::DIRT),
        M(Material::ROCK),
        M(Material::STONE),
        M(Material::ORE),
        M(Material::ICE),
        M(Material::WOOD),
        M(Material::CHARCOAL),
        M(Material::BOUNCY),
        M(Material::LOOSE_DIRT),
        M(Material::BARRIER),
        M(Material::SAND),
        M(Material::GUNPOWDER),
        F(Fluid::WATER),
        F(Fluid::OIL),
        F(Fluid::LAVA),
        F(Fluid::ACID),
        F(Fluid::STEAM),
        F(Fluid::SMOKE),
        F(Fluid::FIRE),
        M(Material::EMBER),
        F(Fluid::BURNING_OIL),
        M(Material::BURNING_GUNPOWDER),
    ]
};

/// Those that one key goes through.
pub const MIXED: [Substance; 8] = {
    use Substance::{Fluid as F, Material as M};
    [
        M(Material::WOOD),
        M(Material::GUNPOWDER),
        F(Fluid::OIL),
        F(Fluid::LAVA),
        F(Fluid::ACID),
        F(Fluid::STEAM),
        F(Fluid::SMOKE),
        F(Fluid::FIRE),
    ]
};

impl Action {
    pub fn of_key(key: Code) -> Option<Self> {
        let add = |substance: Substance| Self::Take(Tool::Add(substance));
        Some(match key {
            Code::Digit1 => Self::Take(Tool::Dig),
            Code::Digit2 => add(Material::DIRT.into()),
            Code::Digit3 => add(Material::ROCK.into()),
            Code::Digit4 => add(Material::ICE.into()),
            Code::Digit5 => Self::Take(Tool::Blast),
            Code::Digit6 => Self::Take(Tool::Grenade),
            Code::Digit7 => Self::Take(Tool::Worm),
            Code::Digit8 => Self::Take(Tool::Pan),
            Code::Digit9 => add(Material::SAND.into()),
            Code::Digit0 => add(Fluid::WATER.into()),
            Code::KeyX => Self::Take(Tool::Chip),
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
            Code::KeyC => Self::Scene(None),
            Code::KeyT => Self::Theme(None),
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
            _ => return None,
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
