//! Points, rectangles and the other small values that all calls share.

use wormcast::{Layer, Rect, Side, Sides, maths};

use crate::boundary::{choose, length};
use crate::errors::{Checked, invalid};

/// A pixel, or the point at its top left corner.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcPixel {
    /// From the left.
    pub x: i32,
    /// From the top.
    pub y: i32,
}

/// A point, a velocity or a direction.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcVec {
    /// To the right.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

/// A rectangle of pixels.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcRect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

/// A colour that is not multiplied by its alpha.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcColour {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 255 is opaque.
    pub a: u8,
}

/// What `wc_sin_cos` gives.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcSinCos {
    /// How far down a step of one goes.
    pub sin: f32,
    /// How far to the right.
    pub cos: f32,
}

/// Which materials count as solid.
pub type WcLayer = i32;
/// Those that stop bodies.
pub const WC_LAYER_BODIES: WcLayer = 0;
/// Those that stop shots.
pub const WC_LAYER_SHOTS: WcLayer = 1;

/// What a mover does when it hits.
pub type WcBounce = i32;
/// It reflects about the surface fitted to the nearby pixels, and so rolls down slopes.
pub const WC_BOUNCE_NORMAL: WcBounce = 0;
/// It flips its speed on the axis that was blocked, as in Liero.
pub const WC_BOUNCE_AXIS: WcBounce = 1;
/// It stops dead in the last free pixel, as a rocket should.
pub const WC_BOUNCE_STOP: WcBounce = 2;

/// A side of a pixel, a body or the map. Several are joined with `|`.
pub type WcSide = i32;
/// No side.
pub const WC_SIDE_NONE: WcSide = 0;
/// Toward smaller x.
pub const WC_SIDE_LEFT: WcSide = 1;
/// Toward larger x.
pub const WC_SIDE_RIGHT: WcSide = 2;
/// Toward smaller y.
pub const WC_SIDE_TOP: WcSide = 4;
/// Toward larger y.
pub const WC_SIDE_BOTTOM: WcSide = 8;
/// All four.
pub const WC_SIDE_ALL: WcSide = 15;

/// Goes up with each release in which the same calls can give other results. Peers must agree on it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_simulation_version() -> i32 {
    wormcast::SIMULATION_VERSION as i32
}

/// The sine and the cosine of an angle. Unlike C's own, they are the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn wc_sin_cos(angle: f32) -> WcSinCos {
    let (sin, cos) = maths::sin_cos(angle);
    WcSinCos { sin, cos }
}

/// The angle of the way to `x`, `y`, from -pi to pi, the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn wc_atan2(y: f32, x: f32) -> f32 {
    maths::atan2(y, x)
}

macro_rules! same_as_array {
    ($name:ident { $($field:ident),+ } = $array:ty) => {
        impl From<$array> for $name {
            fn from([$($field),+]: $array) -> Self {
                Self { $($field),+ }
            }
        }

        impl From<$name> for $array {
            fn from($name { $($field),+ }: $name) -> Self {
                [$($field),+]
            }
        }
    };
}

same_as_array!(WcPixel { x, y } = [i32; 2]);
same_as_array!(WcVec { x, y } = [f32; 2]);
same_as_array!(WcColour { r, g, b, a } = [u8; 4]);

impl From<Rect> for WcRect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width: width as i32, height: height as i32 }
    }
}

impl WcRect {
    pub(crate) fn read(self) -> Checked<Rect> {
        Ok(Rect::new(self.x, self.y, length(self.width, "width")?, length(self.height, "height")?))
    }
}

pub(crate) fn read_rects(rects: &[WcRect]) -> Checked<Vec<Rect>> {
    rects.iter().map(|rect| rect.read()).collect()
}

pub(crate) fn read_layer(layer: WcLayer) -> Checked<Layer> {
    choose(layer, &[Layer::Bodies, Layer::Shots], "WcLayer")
}

pub(crate) fn write_side(side: Option<Side>) -> WcSide {
    match side {
        None => WC_SIDE_NONE,
        Some(Side::Left) => WC_SIDE_LEFT,
        Some(Side::Right) => WC_SIDE_RIGHT,
        Some(Side::Top) => WC_SIDE_TOP,
        Some(Side::Bottom) => WC_SIDE_BOTTOM,
    }
}

const SIDE_BITS: [WcSide; 4] = [WC_SIDE_LEFT, WC_SIDE_RIGHT, WC_SIDE_TOP, WC_SIDE_BOTTOM];

pub(crate) fn read_sides(sides: WcSide) -> Checked<Sides> {
    if sides & !WC_SIDE_ALL != 0 {
        return Err(invalid(format_args!("{sides} is not a WcSide")));
    }
    let [left, right, top, bottom] = SIDE_BITS.map(|bit| sides & bit != 0);
    Ok(Sides { left, right, top, bottom })
}

pub(crate) fn write_sides(Sides { left, right, top, bottom }: Sides) -> WcSide {
    let chosen = SIDE_BITS.into_iter().zip([left, right, top, bottom]);
    chosen.map(|(bit, is_chosen)| bit * i32::from(is_chosen)).sum()
}
