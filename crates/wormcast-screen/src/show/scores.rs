//! The score, in a strip and on a board.

use std::cmp::Reverse;

use wormcast::{Colour, Rect};
use wormcast_duel::{Mode, Side, TICKS_PER_SECOND};
use wormcast_session::{Scene, Seat};

use super::spectacle::shades;
use crate::graphics::palette::{self, DIM, GOLD, INK, PANEL, RED, TEXT};
use crate::graphics::{Canvas, Font};

pub const STRIP_HEIGHT: u32 = 11;

/// A line of small text on a board, with some of it at each side.
#[derive(Clone)]
pub struct Line {
    pub left: String,
    pub right: String,
    pub colour: Colour,
}

impl Line {
    pub fn new(left: impl ToString, right: impl ToString, colour: Colour) -> Self {
        Self { left: left.to_string(), right: right.to_string(), colour }
    }

    /// Returns `text` as lines that fit `width` pixels.
    pub fn wrapped(text: &str, width: u32, colour: Colour) -> Vec<Self> {
        Font::Small.wrap(text, width).into_iter().map(|line| Self::new(line, "", colour)).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let taken = Font::Small.size(&self.right)[0];
        let left = Font::Small.cut(&self.left, area.width.saturating_sub(taken));
        canvas.text(&left, [area.x, area.y], Font::Small, self.colour);
        canvas.text(&self.right, [area.right() - taken as i32, area.y], Font::Small, self.colour);
    }
}

pub fn side_name(seats: &[Seat], side: Side) -> String {
    match side {
        Side::Worm(index) => seats[index].name.clone(),
        Side::Team(team) => format!("{team:?}"),
    }
}

pub fn side_colour(seats: &[Seat], side: Side) -> Colour {
    match side {
        Side::Worm(index) => shades(&seats[index])[1],
        Side::Team(team) => palette::of_team(team),
    }
}

pub fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Every worm, the best first and under its team.
pub fn scoreboard(Scene { confirmed: duel, seats, .. }: Scene) -> Vec<Line> {
    let columns = |kills: &dyn ToString, deaths: &dyn ToString, score: &dyn ToString| {
        let score = if duel.state.terms.mode == Mode::Deathmatch {
            String::new()
        } else {
            format!("{:>6}", score.to_string())
        };
        format!("{:>6}{:>7}{score}", kills.to_string(), deaths.to_string())
    };
    let scored = if duel.state.terms.mode == Mode::Zone { "Held" } else { "Lives" };
    let mut lines = vec![Line::new("", columns(&"Kills", &"Deaths", &scored), DIM)];
    for standing in duel.standings() {
        let side = standing.side;
        let mut members: Vec<_> =
            (0..seats.len()).filter(|&index| duel.side_of(index) == side).collect();
        members.sort_by_key(|&index| Reverse(duel.state.worms[index].kills));
        let indent = if let Side::Team(_) = side {
            lines.push(Line::new(
                format!("{}: {}", side_name(seats, side), standing.score),
                "",
                side_colour(seats, side),
            ));
            " "
        } else {
            ""
        };
        // Each row has what it adds to those above it, so that rounded seconds add up.
        let total =
            |rows: usize| duel.score(members[..rows].iter().map(|&index| &duel.state.worms[index]));
        for (row, &index) in members.iter().enumerate() {
            let worm = &duel.state.worms[index];
            let figures = columns(&worm.kills, &worm.deaths, &(total(row + 1) - total(row)));
            lines.push(Line::new(
                format!("{indent}{}", seats[index].name),
                figures,
                shades(&seats[index])[0],
            ));
        }
    }
    lines
}

/// What is fought for, and each side's score, along the top of the screen.
pub fn draw_strip(canvas: &mut Canvas, Scene { duel, seats, .. }: Scene) {
    let strip = Rect { height: STRIP_HEIGHT, ..canvas.bounds() };
    canvas.fill(strip, PANEL);
    let seconds_left = duel.ticks_left().map(|ticks| ticks.div_ceil(TICKS_PER_SECOND));
    let (goal, colour) = match (duel.state.terms.mode, duel.state.terms.goal, seconds_left) {
        (_, _, Some(0)) if duel.state.outcome.is_none() => ("Tie: play on".to_owned(), RED),
        (_, _, Some(seconds)) => (minutes(seconds), if seconds <= 10 { GOLD } else { TEXT }),
        (Mode::Zone, Some(goal), _) => (format!("Hold {goal}"), DIM),
        (Mode::Zone, ..) => ("Held".to_owned(), DIM),
        (Mode::LastAlive, ..) => ("Lives".to_owned(), DIM),
        (Mode::Deathmatch, ..) => ("Kills".to_owned(), DIM),
    };
    canvas.text(&goal, [3, 2], Font::Small, colour);
    let standings = duel.standings();
    let mut x = Font::Small.size(&goal)[0] as i32 + 8;
    let room = (strip.right() - x).max(0) as u32 / standings.len() as u32;
    for standing in standings {
        let score = standing.score.to_string();
        let name = Font::Small.cut(
            &side_name(seats, standing.side),
            room.saturating_sub(Font::Small.size(&score)[0] + 11),
        );
        let text = format!("{name} {score}");
        let chip = Rect::new(x, 1, Font::Small.size(text.trim())[0] + 4, STRIP_HEIGHT - 2);
        canvas.fill(chip, side_colour(seats, standing.side));
        canvas.text(text.trim(), [x + 2, 2], Font::Small, INK);
        x = chip.right() + 2;
    }
}

/// Its holder's colour, red while it is fought over, and white while it is empty.
pub fn zone_colour(scene: Scene) -> Colour {
    match (scene.duel.holder(), scene.duel.in_zone().next()) {
        (Some(holder), _) => side_colour(scene.seats, scene.duel.side_of(holder)),
        (None, Some(_)) if scene.duel.state.tick % 20 < 10 => RED,
        _ => TEXT,
    }
}
