//! Buttons on the screen, for a phone.

use wormcast::Rect;
use wormcast_duel::{Button, Input};

use super::hud::PANEL_HEIGHT;
use crate::graphics::palette::{GOLD, INK, TEXT, faded};
use crate::graphics::{Canvas, Font};

/// In pixels. A thumb may stray well outside the stick's ring.
const STICK_RADIUS: i32 = 36;
const STICK_DEAD_ZONE: i32 = 10;
const BUTTON_RADIUS: i32 = 17;

/// Each with its distance from the bottom right corner.
const BUTTONS: [(Button, [i32; 2]); 5] = [
    (Button::Fire, [24, 58]),
    (Button::Jump, [30, 21]),
    (Button::Dig, [67, 21]),
    (Button::Rope, [61, 58]),
    (Button::Weapon, [24, 95]),
];

const ARROWS: [(Button, [i32; 2]); 4] = [
    (Button::Left, [-1, 0]),
    (Button::Right, [1, 0]),
    (Button::Up, [0, -1]),
    (Button::Down, [0, 1]),
];

fn stick(screen: [u32; 2]) -> [i32; 2] {
    [STICK_RADIUS + 8, screen[1] as i32 - PANEL_HEIGHT as i32 - STICK_RADIUS - 6]
}

fn buttons([width, height]: [u32; 2]) -> [(Button, [i32; 2]); 5] {
    BUTTONS.map(|(button, [x, y])| {
        (button, [width as i32 - x, height as i32 - PANEL_HEIGHT as i32 - y])
    })
}

pub const PAUSE: Rect = Rect::new(3, 3, 26, 22);

/// What a finger at this point presses.
pub fn buttons_at(screen: [u32; 2], at: [i32; 2]) -> Input {
    let from = |centre: [i32; 2]| [at[0] - centre[0], at[1] - centre[1]];
    let within = |[x, y]: [i32; 2], radius: i32| x.abs() <= radius && y.abs() <= radius;
    let lean @ [x, y] = from(stick(screen));
    let leans = |[dx, dy]: [i32; 2]| {
        let (along, across) = (x * dx + y * dy, (x * dy + y * dx).abs());
        within(lean, STICK_RADIUS * 2) && along > STICK_DEAD_ZONE && along * 2 > across
    };
    let arrows = ARROWS.into_iter().filter(|arrow| leans(arrow.1));
    let pressed =
        buttons(screen).into_iter().filter(|button| within(from(button.1), BUTTON_RADIUS + 1));
    arrows.chain(pressed).map(|(button, _)| button).collect()
}

pub fn draw(canvas: &mut Canvas, pressed: Input) {
    let (screen, ink) =
        (canvas.size(), |button| if pressed.has(button) { GOLD } else { faded(TEXT, 190) });
    let mut pad = |centre: [i32; 2], radius: i32, rim| {
        canvas.disc(centre, radius as f32, faded(INK, 110));
        canvas.ring(centre, radius as f32 - 1.0, radius as f32, rim);
    };
    pad(stick(screen), STICK_RADIUS, faded(TEXT, 190));
    buttons(screen)
        .into_iter()
        .for_each(|(button, centre)| pad(centre, BUTTON_RADIUS, ink(button)));
    for (button, [x, y]) in buttons(screen) {
        canvas.label(
            &format!("{button:?}"),
            Rect::new(x, y, 1, 1).grown(20),
            Font::Small,
            ink(button),
        );
    }
    for (button, [dx, dy]) in ARROWS {
        for width in 0..7 {
            let [x, y] =
                [stick(screen)[0] + dx * (28 - width), stick(screen)[1] + dy * (28 - width)];
            canvas.line(
                [x - dy * width, y - dx * width],
                [x + dy * width, y + dx * width],
                ink(button),
            );
        }
    }
    canvas.fill(PAUSE, faded(INK, 140));
    [11, 18].into_iter().for_each(|x| canvas.fill(Rect::new(x, 9, 3, 10), TEXT));
}
