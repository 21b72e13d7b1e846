//! The values of flags. A refusal here is wrong usage, and comes before any work.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use wormcast::limits::{MAX_LAMP_RADIUS, MAX_SIDE, MAX_SPEED};
use wormcast::{Lamp, Rect};

type Parsed<T> = Result<T, String>;

const MAX_BODY_SIDE: u32 = 4096;

#[derive(Clone)]
pub enum Edit {
    Circle([i32; 2], u32),
    Rect(Rect),
    Stamp(PathBuf, [i32; 2]),
}

/// Where a mover starts, and how fast.
#[derive(Clone, Copy)]
pub struct Start {
    pub pixel: [i32; 2],
    pub velocity: [f32; 2],
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

pub fn ending(endings: &'static [&str]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let is_known = endings.iter().any(|ending| has_ending(&path, ending));
        if is_known {
            Ok(path)
        } else {
            Err(format!("the name must end in .{}", endings.join(" or .")))
        }
    })
}

fn number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    least: T,
    most: T,
    kind: &str,
) -> Parsed<T> {
    let value = text.trim().parse().ok().filter(|value| (&least..=&most).contains(&value));
    value.ok_or_else(|| format!("`{text}` is not a {kind} from {least} to {most}"))
}

pub fn within(least: f32, most: f32) -> impl Fn(&str) -> Parsed<f32> + Clone {
    move |text| number(text, least, most, "number")
}

pub fn speed(text: &str) -> Parsed<f32> {
    within(-MAX_SPEED, MAX_SPEED)(text)
}

fn length(text: &str, least: u32, most: u32) -> Parsed<u32> {
    number(text, least, most, "whole number")
}

fn pixel(x: &str, y: &str) -> Parsed<[i32; 2]> {
    let [x, y] = [x, y].map(|text| number(text, i32::MIN, i32::MAX, "whole number"));
    Ok([x?, y?])
}

fn parts<const N: usize>(text: &str) -> Parsed<[&str; N]> {
    text.split(',')
        .collect::<Vec<_>>()
        .try_into()
        .map_err(|_| format!("expected {N} numbers with commas between"))
}

pub fn point(text: &str) -> Parsed<[i32; 2]> {
    let [x, y] = parts(text)?;
    pixel(x, y)
}

pub fn circle(text: &str) -> Parsed<Edit> {
    let [x, y, radius] = parts(text)?;
    Ok(Edit::Circle(pixel(x, y)?, length(radius, 0, u32::MAX)?))
}

pub fn lamp(text: &str) -> Parsed<Lamp> {
    let [x, y, radius] = parts(text)?;
    Ok(Lamp::new(pixel(x, y)?, length(radius, 0, MAX_LAMP_RADIUS)?))
}

pub fn rect(text: &str) -> Parsed<Edit> {
    area(text).map(Edit::Rect)
}

pub fn area(text: &str) -> Parsed<Rect> {
    let [x, y, width, height] = parts(text)?;
    let [x, y] = pixel(x, y)?;
    Ok(Rect::new(x, y, length(width, 0, u32::MAX)?, length(height, 0, u32::MAX)?))
}

pub fn stamp(text: &str) -> Parsed<Edit> {
    let (file, at) = text.rsplit_once('@').ok_or("expected a file's name, then @X,Y")?;
    let [x, y] = parts(at)?;
    Ok(Edit::Stamp(file.into(), pixel(x, y)?))
}

pub fn shell(text: &str) -> Parsed<Start> {
    let [x, y, vx, vy] = parts(text)?;
    Ok(Start { pixel: pixel(x, y)?, velocity: [speed(vx)?, speed(vy)?] })
}

pub fn walker(text: &str) -> Parsed<Start> {
    let [x, y, vx] = parts(text)?;
    Ok(Start { pixel: pixel(x, y)?, velocity: [speed(vx)?, 0.0] })
}

pub fn body_size(text: &str) -> Parsed<[u32; 2]> {
    let [width, height] = parts(text)?;
    Ok([length(width, 1, MAX_BODY_SIDE)?, length(height, 1, MAX_BODY_SIDE)?])
}

pub fn map_size(text: &str) -> Parsed<[u32; 2]> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("expected a size such as 640x380")?;
    Ok([length(width, 1, MAX_SIDE)?, length(height, 1, MAX_SIDE)?])
}

pub fn colour(text: &str) -> Parsed<[u8; 3]> {
    let name = text.trim().to_lowercase();
    let digits = match name.as_str() {
        "magenta" => "ff00ff",
        "black" => "000000",
        "white" => "ffffff",
        digits => digits.strip_prefix('#').unwrap_or(digits),
    };
    let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
    let [_, rgb @ ..] =
        number.ok_or("expected magenta, black, white or six hex digits")?.to_be_bytes();
    Ok(rgb)
}

pub fn addition(text: &str) -> Parsed<(String, Rect)> {
    let (name, place) =
        text.rsplit_once('@').ok_or("expected NAME@X,Y,W,H, such as oil@10,0,40,20")?;
    Ok((name.to_owned(), area(place)?))
}

/// Parses a room's link. An error does not repeat it, as clap's own would.
#[derive(Clone)]
pub struct SecretLink;

impl clap::builder::TypedValueParser for SecretLink {
    type Value = wormcast_session::Link;

    fn parse_ref(
        &self,
        command: &clap::Command,
        _: Option<&clap::Arg>,
        text: &std::ffi::OsStr,
    ) -> Result<Self::Value, clap::Error> {
        wormcast_session::Link::parse(&text.to_string_lossy())
            .map_err(|error| command.clone().error(clap::error::ErrorKind::ValueValidation, error))
    }
}
