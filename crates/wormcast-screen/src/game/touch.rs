//! Buttons on the screen, for a phone.

use wormcast::Rect;
use wormcast::maths::Vector;
use wormcast_duel::{Button, Input};

use crate::graphics::palette::{GOLD, INK, TEXT, faded};
use crate::graphics::{Canvas, Font, sprites};

/// In pixels: the least radius of a button. All else is measured in those.
const LEAST_UNIT: u32 = 17;

/// A thumb may stray well outside the stick's ring.
const STICK_RADIUS: f32 = 2.1;
const STICK_REACH: f32 = 4.0;
const STICK_DEAD_ZONE: f32 = 0.6;

/// Each with its distance from the bottom right corner.
const BUTTONS: [(Button, Vector); 5] = [
    (Button::Fire, Vector::new(1.4, 3.4)),
    (Button::Jump, Vector::new(1.75, 1.25)),
    (Button::Dig, Vector::new(3.95, 1.25)),
    (Button::Rope, Vector::new(3.6, 3.4)),
    (Button::Weapon, Vector::new(1.4, 5.6)),
];

const ARROWS: [(Button, Vector); 4] = [
    (Button::Left, Vector::new(-1.0, 0.0)),
    (Button::Right, Vector::new(1.0, 0.0)),
    (Button::Up, Vector::new(0.0, -1.0)),
    (Button::Down, Vector::new(0.0, 1.0)),
];

/// Where the buttons are, on the first person's view.
pub struct Touchpad {
    /// The one that opens the menu.
    pub menu: Rect,
    /// The part of the view that no thumb covers: between them, or on a tall screen above them.
    pub uncovered: Rect,
    unit: f32,
    stick: [i32; 2],
    buttons: [(Button, [i32; 2]); 5],
}

impl Touchpad {
    pub fn new(view: Rect, thumb: Option<u32>) -> Self {
        let radius = thumb.unwrap_or(0).div_ceil(2).max(LEAST_UNIT);
        let unit = radius as f32;
        let uncovered = if view.width > view.height {
            Rect {
                x: view.x + radius as i32 * 5,
                width: view.width.saturating_sub(radius * 10),
                ..view
            }
        } else {
            Rect { height: view.height.saturating_sub(radius * 7), ..view }
        };
        Self {
            menu: Rect::new(view.x + 2, view.y + 2, radius * 2, radius * 2),
            uncovered,
            unit,
            stick: (Vector::new(2.6, -2.5) * unit).beyond([view.x, view.bottom()]),
            buttons: BUTTONS.map(|(button, away)| {
                (button, (away * -unit).beyond([view.right(), view.bottom()]))
            }),
        }
    }

    /// What a finger at this point presses.
    pub fn buttons_at(&self, at: [i32; 2]) -> Input {
        let from = |centre| Vector::between(centre, at) * (1.0 / self.unit);
        let is_within = |way: Vector, reach: f32| way.x.abs().max(way.y.abs()) <= reach;
        if let Some(&(button, _)) =
            self.buttons.iter().find(|button| is_within(from(button.1), 1.1))
        {
            return Input::from_iter([button]);
        }
        let lean = from(self.stick);
        let leans = |direction: Vector| {
            let along = lean.dot(direction);
            is_within(lean, STICK_REACH)
                && along > STICK_DEAD_ZONE
                && along * 2.0 > (lean - direction * along).length()
        };
        ARROWS.into_iter().filter(|arrow| leans(arrow.1)).map(|(button, _)| button).collect()
    }

    /// One who has no worm gets only the menu's button.
    pub fn draw(&self, canvas: &mut Canvas, pressed: Input, has_worm: bool) {
        let [x, y] = self.menu.centre();
        canvas.fill(Rect::new(x - 13, y - 11, 26, 22), faded(INK, 140));
        for down in [-6, -1, 4] {
            canvas.fill(Rect::new(x - 7, y + down, 14, 2), TEXT);
        }
        if !has_worm {
            return;
        }
        let ink = |button| if pressed.has(button) { GOLD } else { faded(TEXT, 190) };
        let pad = |canvas: &mut Canvas, centre, radius: f32, rim| {
            canvas.disc(centre, radius, faded(INK, 110));
            canvas.ring(centre, radius - 1.0, radius, rim);
        };
        pad(canvas, self.stick, self.unit * STICK_RADIUS, faded(TEXT, 190));
        for (button, direction) in ARROWS {
            let tip = (direction * (self.unit * 1.7)).beyond(self.stick);
            sprites::arrow(canvas, tip, direction, ink(button), ink(button));
        }
        for (button, [x, y]) in self.buttons {
            pad(canvas, [x, y], self.unit, ink(button));
            canvas.label(
                &format!("{button:?}"),
                Rect::new(x, y, 1, 1).grown(20),
                Font::Small,
                ink(button),
            );
        }
    }
}
