//! The pixels that an edit covers.

use wormcast::Shape;

use crate::basics::{WcPixel, WcRect};
use crate::boundary::{count_of, given, length, list};
use crate::errors::{Checked, WcStatus, guard, invalid};

/// The most corners that `wc_polygon` takes.
pub const WC_MAX_CORNERS: i32 = 16;

const CIRCLE: i32 = 1;
const RECTANGLE: i32 = 2;
const CAPSULE: i32 = 3;
const POLYGON: i32 = 4;

/// Some pixels to carve, fill or paint. They may lie partly or wholly outside the map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcShape {
    /// Private.
    pub kind: i32,
    /// Private.
    pub extent: i32,
    /// Private.
    pub numbers: [i32; 32],
}

/// The pixels within `radius` of `centre`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_circle(centre: WcPixel, radius: i32) -> WcShape {
    WcShape::new(CIRCLE, radius, &[centre])
}

/// The pixels of `area`.
#[unsafe(no_mangle)]
pub extern "C" fn wc_rectangle(area: WcRect) -> WcShape {
    WcShape::new(RECTANGLE, 0, &[[area.x, area.y].into(), [area.width, area.height].into()])
}

/// The pixels within `radius` of the line between two pixels: a circle, dragged.
#[unsafe(no_mangle)]
pub extern "C" fn wc_capsule(from: WcPixel, to: WcPixel, radius: i32) -> WcShape {
    WcShape::new(CAPSULE, radius, &[from, to])
}

/// The pixels whose centres are inside a polygon, by the even-odd rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_polygon(
    corners: *const WcPixel,
    count: i32,
    out_shape: Option<&mut WcShape>,
) -> WcStatus {
    guard(|| {
        given!(out_shape);
        *out_shape = WcShape::new(POLYGON, count, list(corners, corner_count(count)?, "corners")?);
        Ok(())
    })
}

fn corner_count(count: i32) -> Checked<usize> {
    if count > WC_MAX_CORNERS {
        return Err(invalid(format_args!(
            "a polygon has at most {WC_MAX_CORNERS} corners, not {count}"
        )));
    }
    count_of(count)
}

impl WcShape {
    fn new(kind: i32, extent: i32, points: &[WcPixel]) -> Self {
        let mut numbers = [0; 32];
        for (pair, &point) in numbers.as_chunks_mut().0.iter_mut().zip(points) {
            *pair = point.into();
        }
        Self { kind, extent, numbers }
    }

    pub(crate) fn read(&self) -> Checked<Shape<'_>> {
        let points: &[[i32; 2]] = self.numbers.as_chunks().0;
        let [x, y, width, height, ..] = self.numbers;
        match self.kind {
            CIRCLE => Ok(Shape::circle(points[0], length(self.extent, "radius")?)),
            RECTANGLE => Ok(WcRect { x, y, width, height }.read()?.into()),
            CAPSULE => Ok(Shape::capsule(points[0], points[1], length(self.extent, "radius")?)),
            POLYGON => Ok(Shape::polygon(&points[..corner_count(self.extent)?])),
            _ => Err(invalid("the WcShape was not made by wc_circle or its like")),
        }
    }
}
