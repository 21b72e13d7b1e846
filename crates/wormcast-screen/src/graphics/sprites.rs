//! Worms, shots and crates.

use wormcast::maths::Vector;
use wormcast::{Body, Colour, Shell};
use wormcast_duel::rules::{ShotRules, Sprite};

use super::canvas::Canvas;
use super::effects::fire;
use super::palette::{GOLD, INK, RED, STEEL, Shades, TEXT, faded, rgb};

// `l`, `m` and `d` are the light, middle and dark shades; `w`, `k` and `r` white, black and red.
const HEAD: [&str; 5] = ["....lll.", "...lmwwm", "...mmwkm", "...dmmmm", "....dml."];
const CRAWL: [[&str; 4]; 4] = [
    ["....dml.", "....dml.", "l..lmml.", "dmmmmd.."],
    ["....dml.", ".ll.dml.", "lmmmmml.", "md.dmd.."],
    ["..lldml.", ".lmmmml.", ".mddmml.", ".d..dd.."],
    ["....dml.", "....dml.", ".lllmml.", "dmmmmd.."],
];
const DANGLE: [&str; 4] = ["....dml.", "...dml..", "...dml..", "....dml."];
const HEALTH_CRATE: [&str; 7] =
    ["wwwwwww", "wwwrwww", "wwwrwww", "wrrrrrw", "wwwrwww", "wwwrwww", "wwwwwww"];
const WEAPON_CRATE: [&str; 7] =
    ["lllllll", "ldmmmdl", "lmdmdml", "lmmdmml", "lmdmdml", "ldmmmdl", "lllllll"];
const UPRIGHT_DRUM: [&str; 7] =
    [".ddddd.", ".mmmmm.", ".mmlmm.", ".mlllm.", ".mmlmm.", ".mmmmm.", ".ddddd."];
const ROLLING_DRUM: [&str; 7] =
    [".......", "dmmmmmd", "dmmlmmd", "dmlllmd", "dmmlmmd", "dmmmmmd", "......."];
const WOOD: [Colour; 3] = [GOLD, rgb(0xc48f55), rgb(0x744426)];

/// Draws rows of letters with a dark outline. Column `pivot` lands on `at`, mirrored if `facing`
/// is -1.
fn stencil(
    canvas: &mut Canvas,
    rows: &[&str],
    (at, pivot, facing): ([i32; 2], i32, i32),
    shades: [Colour; 3],
) {
    let cells = (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row.bytes()).map(move |(x, letter)| (x, y, letter)));
    let cells = cells
        .filter(|cell| cell.2 != b'.')
        .map(|(x, y, letter)| ([at[0] + (x - pivot) * facing, at[1] + y], letter));
    for ([x, y], _) in cells.clone() {
        [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
            .into_iter()
            .for_each(|pixel| canvas.plot(pixel, INK));
    }
    for (pixel, letter) in cells {
        let colour = match letter {
            b'l' => shades[0],
            b'm' => shades[1],
            b'd' => shades[2],
            b'w' => TEXT,
            b'r' => RED,
            _ => INK,
        };
        canvas.plot(pixel, colour);
    }
}

/// A worm whose body is nine pixels high.
pub fn worm(canvas: &mut Canvas, body: &Body, facing: f32, shades: Shades) {
    // The tail keeps time with the ground that it covers.
    let stride = if body.stride() == 0.0 {
        0
    } else {
        (body.pixel[0] * facing as i32).div_euclid(3).rem_euclid(4)
    };
    let tail = if body.on_ground() { CRAWL[stride as usize] } else { DANGLE };
    let at = [body.area().centre()[0], body.pixel[1]];
    stencil(canvas, &[&HEAD[..], &tail].concat(), (at, 5, facing as i32), shades);
}

pub fn gun(canvas: &mut Canvas, [x, y]: [i32; 2], direction: Vector) {
    for (drop, colour) in [(2, INK), (1, STEEL)] {
        canvas.line(
            direction.beyond([x, y + drop]),
            (direction * 6.0).beyond([x, y + drop]),
            colour,
        );
    }
}

pub fn crosshair(canvas: &mut Canvas, at: [i32; 2], shades: Shades) {
    let marks = ["..w..", "..l..", "wl.lw", "..l..", "..w.."];
    stencil(canvas, &marks, ([at[0], at[1] - 2], 2, 1), shades);
}

pub fn supplies(canvas: &mut Canvas, body: &Body, is_health: bool) {
    stencil(
        canvas,
        if is_health { &HEALTH_CRATE } else { &WEAPON_CRATE },
        (body.pixel, 2, 1),
        WOOD,
    );
}

pub fn colour_of(shot: &ShotRules) -> Colour {
    let (r, g, b) = &shot.colour;
    [r.get() as u8, g.get() as u8, b.get() as u8, 255]
}

/// A shot that is `age` ticks into a life of `fuse`.
pub fn shot(
    canvas: &mut Canvas,
    shell: &Shell,
    sprite: Sprite,
    colour: Colour,
    age: u32,
    fuse: u32,
) {
    let at @ [x, y] = shell.pixel;
    let velocity = Vector::from(shell.velocity);
    let speed = velocity.length();
    let behind = |distance: f32| velocity.resized(-distance).beyond(at);
    let done = age as f32 / fuse.max(1) as f32;
    match sprite {
        Sprite::Bullet => {
            canvas.line(behind(speed.min(3.0)), at, faded(colour, 110));
            canvas.plot(at, colour);
        }
        Sprite::Ball => {
            canvas.disc(at, 3.3, INK);
            let blinks = fuse.saturating_sub(age) < 30 && age % 8 < 4;
            canvas.disc(at, 2.3, if blinks { TEXT } else { colour });
            canvas.plot([x - 1, y - 1], faded(TEXT, 170));
        }
        Sprite::Rocket => {
            fire(canvas, behind(6.0), 1.6 + (age % 3) as f32 * 0.5, 0.1);
            for (radius, colour) in [(2.1, INK), (1.1, STEEL)] {
                for back in 1..5 {
                    canvas.disc(behind(back as f32), radius, colour);
                }
            }
            canvas.disc(at, 1.5, colour);
        }
        Sprite::Mine => {
            let rows = [if age % 50 < 12 { "..r.." } else { "..k.." }, ".mmm.", "mmmmm"];
            stencil(canvas, &rows, ([x, y - 1], 2, 1), [colour; 3]);
        }
        Sprite::Drum => {
            let rows = if (x / 6) % 2 == 0 { UPRIGHT_DRUM } else { ROLLING_DRUM };
            let blinks = fuse.saturating_sub(age) < 30 && age % 8 < 4;
            stencil(
                canvas,
                &rows,
                ([x, y - 5], 3, 1),
                [GOLD, if blinks { TEXT } else { colour }, STEEL],
            );
        }
        Sprite::Flask => {
            let rows = ["..w..", "..w..", ".wmw.", "wmmmw", ".mmm."];
            stencil(canvas, &rows, ([x, y - 2], 2, 1), [colour; 3]);
        }
        Sprite::Flame => fire(canvas, at, 1.3 + done * 3.2, done),
        Sprite::Gust => canvas.line(behind(6.0), at, faded(colour, (150.0 * (1.0 - done)) as u8)),
        Sprite::Vortex => vortex(canvas, at, colour, age),
        Sprite::Spark => {
            canvas.line(behind(4.0), at, faded(colour, 140));
            canvas.disc(at, 1.4 + (age % 4 / 2) as f32, faded(colour, 200));
            canvas.plot(at, TEXT);
        }
    }
}

/// Three arms that wind in to a black middle.
fn vortex(canvas: &mut Canvas, at: [i32; 2], colour: Colour, age: u32) {
    let reach = (4 + age / 2).min(22);
    for arm in 0..3 {
        for radius in 3..reach {
            let degrees = (arm * 120 + radius * 11 + age % 360 * 9) as f32;
            let pixel = Vector::new(radius as f32, 0.0).turned(degrees.to_radians()).beyond(at);
            canvas.disc(pixel, 1.2, faded(colour, (255 - radius * 9) as u8));
        }
    }
    canvas.disc(at, 4.2, colour);
    canvas.disc(at, 3.2, INK);
}

/// A triangle whose tip is on `tip`, and which points along `direction`.
pub fn arrow(canvas: &mut Canvas, tip: [i32; 2], direction: Vector, fill: Colour, edge: Colour) {
    let forward = direction.resized(1.0);
    let across = forward.turned(90_f32.to_radians());
    for pixel in wormcast::Rect::new(tip[0], tip[1], 1, 1).grown(10).pixels() {
        let way = Vector::between(pixel, tip);
        let back = way.dot(forward);
        let inside = (back * 0.65 - way.dot(across).abs()).min(8.0 - back);
        if inside > -0.8 {
            canvas.plot(pixel, if inside > 0.4 { fill } else { edge });
        }
    }
}
