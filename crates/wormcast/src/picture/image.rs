//! Colours and RGBA images.

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;
use crate::limits::check_image_size;

/// A colour as red, green, blue and alpha. The alpha is straight, not premultiplied.
pub type Colour = [u8; 4];

pub(crate) const CLEAR: Colour = [0; 4];
#[cfg(feature = "formats")]
pub(crate) const BLACK: Colour = [0, 0, 0, 255];
#[cfg(feature = "formats")]
pub(crate) const MAGENTA: Colour = [255, 0, 255, 255];

/// Alpha-blends `top` over `bottom`, rounding to the nearest value.
#[inline]
pub(crate) fn over(top: Colour, bottom: Colour) -> Colour {
    if top[3] == 0 {
        return bottom;
    }
    if top[3] == 255 || bottom[3] == 0 {
        return top;
    }
    let top_weight = u32::from(top[3]) * 255;
    let bottom_weight = u32::from(bottom[3]) * u32::from(255 - top[3]);
    let total = top_weight + bottom_weight;
    let mix = |i: usize| {
        let sum = u32::from(top[i]) * top_weight + u32::from(bottom[i]) * bottom_weight;
        ((sum + total / 2) / total) as u8
    };
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}

/// An immutable RGBA image. Clones share their pixel data.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Arc<Vec<u8>>,
}

impl Image {
    /// Creates an image from RGBA data: four bytes per pixel, row by row from the top left.
    ///
    /// Fails if the size is zero or exceeds the [limits](crate::limits), or if the length of `rgba`
    /// is not `width * height * 4`.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        check_image_size(width, height)?;
        let needed = width as usize * height as usize * 4;
        let given = rgba.len();
        if given != needed {
            let cause = format!("{width}x{height} RGBA takes {needed} bytes, not {given}");
            return Err(Error::new(ErrorKind::Invalid, cause));
        }
        Ok(Self { width, height, rgba: Arc::new(rgba) })
    }

    /// Creates an image in which each pixel is `colour(x, y)`.
    ///
    /// Fails if the size is zero or exceeds the [limits](crate::limits).
    pub fn from_fn(
        width: u32,
        height: u32,
        colour: impl FnMut(i32, i32) -> Colour,
    ) -> Result<Self> {
        check_image_size(width, height)?;
        Ok(Self::from_fn_unchecked(width, height, colour))
    }

    /// Sets a pixel, which must lie inside the image.
    #[cfg(feature = "physics")]
    pub(crate) fn set_colour(&mut self, [x, y]: [i32; 2], colour: Colour) {
        let index = y as usize * self.width as usize + x as usize;
        Arc::make_mut(&mut self.rgba).as_chunks_mut().0[index] = colour;
    }

    /// Like `from_fn`, but does not check the size against the limits.
    pub(crate) fn from_fn_unchecked(
        width: u32,
        height: u32,
        mut colour: impl FnMut(i32, i32) -> Colour,
    ) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height as i32 {
            pixels.extend((0..width as i32).map(|x| colour(x, y)));
        }
        Self::of_bytes(width, height, pixels.into_flattened())
    }

    /// Returns one transparent pixel.
    pub(crate) fn blank() -> Self {
        Self::of_bytes(1, 1, CLEAR.to_vec())
    }

    /// Like `new`, for bytes that are known to fit the size.
    pub(crate) fn of_bytes(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        Self { width, height, rgba: Arc::new(rgba) }
    }

    /// Returns the width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Returns the height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Returns the RGBA data: four bytes per pixel, row by row from the top left.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Returns the colour of a pixel, or transparent for a pixel outside the image.
    #[inline]
    pub fn colour_at(&self, [x, y]: [i32; 2]) -> Colour {
        let inside = (x as u32) < self.width && (y as u32) < self.height;
        if inside { self.row(y as usize)[x as usize] } else { CLEAR }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub(crate) fn recoloured(&self, change: impl Fn(Colour) -> Colour) -> Self {
        Self::from_fn_unchecked(self.width, self.height, |x, y| change(self.colour_at([x, y])))
    }

    /// Fails unless the image is the same size as `map`. `what` names the image in the error
    /// message.
    pub(crate) fn check_fits(&self, map: Rect, what: &str) -> Result<()> {
        if self.bounds() == map {
            return Ok(());
        }
        let Self { width, height, .. } = self;
        let cause =
            format!("{what} is {width}x{height} but the map is {}x{}", map.width, map.height);
        Err(Error::new(ErrorKind::Invalid, cause))
    }

    #[inline]
    pub(crate) fn colours(&self) -> &[Colour] {
        self.rgba.as_chunks().0
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[Colour] {
        &self.colours()[y * self.width as usize..][..self.width as usize]
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
