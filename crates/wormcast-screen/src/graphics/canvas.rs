//! Pixels, and the shapes that are drawn on them.

use embedded_graphics::prelude::{Point, PointsIter};
use embedded_graphics::primitives::Line;
use wormcast::{Colour, Rect};

/// Changes are reported in strips of this many rows.
const STRIP: usize = 32;

/// Words that the built-in fonts cannot show. The host draws them over the frame, in the device's
/// own fonts and at the display's own resolution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lettering {
    /// Plain text, on one line.
    pub text: String,
    /// They start at its left, fill its height, and are made smaller if they are too wide for it.
    pub area: Rect,
    /// What they are written in, unless they have colours of their own.
    pub colour: Colour,
}

/// An RGBA picture.
#[derive(Clone, Default)]
pub struct Canvas {
    bounds: Rect,
    pixels: Vec<Colour>,
    /// Drawing is kept inside `clip`, after it is moved by `origin`.
    clip: Rect,
    origin: [i32; 2],
    letterings: Vec<Lettering>,
}

/// `top` over `under`. Over nothing it is just `top`.
#[inline]
pub fn blend(top: Colour, under: Colour) -> Colour {
    if top[3] == 255 || under[3] == 0 {
        return top;
    }
    let alpha = u16::from(top[3]);
    let mix =
        |i: usize| ((u16::from(top[i]) * alpha + u16::from(under[i]) * (255 - alpha)) / 255) as u8;
    [mix(0), mix(1), mix(2), under[3].max(top[3])]
}

impl Canvas {
    /// A transparent one.
    pub fn new([width, height]: [u32; 2]) -> Self {
        let bounds = Rect::new(0, 0, width, height);
        Self {
            bounds,
            pixels: vec![[0; 4]; bounds.pixel_count() as usize],
            clip: bounds,
            origin: [0; 2],
            letterings: Vec::new(),
        }
    }

    pub(crate) fn from_rgba(size: [u32; 2], rgba: &[u8]) -> Self {
        let mut canvas = Self::new(size);
        canvas.pixels.copy_from_slice(rgba.as_chunks().0);
        canvas
    }

    /// All of it.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.bounds.width, self.bounds.height]
    }

    /// Four bytes a pixel, row by row.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// What goes over the pixels.
    pub fn letterings(&self) -> &[Lettering] {
        &self.letterings
    }

    pub(crate) fn clear_letterings(&mut self) {
        self.letterings.clear();
    }

    /// Words that would cross the edge of what is being drawn are left out.
    pub(crate) fn add_lettering(&mut self, text: &str, area: Rect, colour: Colour) {
        let area = area.shifted(self.origin);
        if area.intersection(self.clip) == area {
            self.letterings.push(Lettering { text: text.to_owned(), area, colour });
        }
    }

    /// Row `y` of `area`, which must lie inside the canvas.
    #[inline]
    pub fn row(&self, area: Rect, y: i32) -> &[Colour] {
        &self.pixels[(y * self.bounds.right() + area.x) as usize..][..area.width as usize]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, area: Rect, y: i32) -> &mut [Colour] {
        &mut self.pixels[(y * self.bounds.right() + area.x) as usize..][..area.width as usize]
    }

    /// Rectangles that hold every pixel that differs from `older`.
    pub fn changed_since(&self, older: &Self) -> Vec<Rect> {
        if self.bounds != older.bounds {
            return vec![self.bounds];
        }
        let change_in = |y: i32| {
            let (new, old) = (self.row(self.bounds, y), older.row(self.bounds, y));
            let pairs = || new.iter().zip(old);
            let left = (new != old).then(|| pairs().position(|(a, b)| a != b))??;
            let right = pairs().rposition(|(a, b)| a != b)? + 1;
            Some(Rect::new(left as i32, y, (right - left) as u32, 1))
        };
        let bottom = self.bounds.bottom();
        let strips = (0..bottom).step_by(STRIP).map(|top| (top..bottom).take(STRIP));
        strips.filter_map(|rows| rows.filter_map(change_in).reduce(Rect::union)).collect()
    }

    /// Draws in `area` only, with the point `top_left` at its corner.
    pub(crate) fn within(&mut self, area: Rect, top_left: [i32; 2], draw: impl FnOnce(&mut Self)) {
        (self.clip, self.origin) =
            (area.intersection(self.bounds), [area.x - top_left[0], area.y - top_left[1]]);
        draw(self);
        (self.clip, self.origin) = (self.bounds, [0; 2]);
    }

    /// Whether any of `area` would be drawn.
    #[inline]
    pub(crate) fn shows(&self, area: Rect) -> bool {
        area.shifted(self.origin).intersects(self.clip)
    }

    #[inline]
    pub(crate) fn plot(&mut self, [x, y]: [i32; 2], colour: Colour) {
        let [x, y] = [x.saturating_add(self.origin[0]), y.saturating_add(self.origin[1])];
        if self.clip.contains([x, y]) {
            let pixel = &mut self.pixels[(y * self.bounds.right() + x) as usize];
            *pixel = blend(colour, *pixel);
        }
    }

    pub(crate) fn fill(&mut self, area: Rect, colour: Colour) {
        let area = area.shifted(self.origin).intersection(self.clip);
        // Words lie over every pixel, so those that a panel mostly hides must go.
        if colour[3] > 127 {
            self.letterings.retain(|words| {
                words.area.intersection(area).pixel_count() * 3 < words.area.pixel_count()
            });
        }
        for y in (area.y..area.bottom()).filter(|_| !area.is_empty()) {
            match colour {
                [.., 255] => self.row_mut(area, y).fill(colour),
                _ => self
                    .row_mut(area, y)
                    .iter_mut()
                    .for_each(|pixel| *pixel = blend(colour, *pixel)),
            }
        }
    }

    /// Puts `source` down with its corner on `at`, with no blending.
    pub(crate) fn copy(&mut self, source: &Self, at: [i32; 2]) {
        let area = source.bounds.shifted(at).intersection(self.bounds);
        for y in (area.y..area.bottom()).filter(|_| !area.is_empty()) {
            self.row_mut(area, y).copy_from_slice(source.row(area.shifted([-at[0], 0]), y - at[1]));
        }
    }

    /// Blends `source` on with its corner on `at`, each pixel as a square of side `scale`.
    pub(crate) fn overlay(&mut self, source: &Self, at: [i32; 2], scale: i32) {
        for (y, row) in (0..).zip(source.pixels.chunks(source.bounds.width.max(1) as usize)) {
            for (x, &colour) in (0..).zip(row).filter(|(_, colour)| colour[3] > 0) {
                match [at[0] + x * scale, at[1] + y * scale] {
                    pixel if scale == 1 => self.plot(pixel, colour),
                    [x, y] => self.fill(Rect::new(x, y, scale as u32, scale as u32), colour),
                }
            }
        }
    }

    /// The top and left edges of `area`, which neighbours complete.
    pub(crate) fn corner(&mut self, area: Rect, colour: Colour) {
        self.fill(Rect { height: 1, ..area }, colour);
        self.fill(Rect::new(area.x, area.y + 1, 1, area.height.saturating_sub(1)), colour);
    }

    pub(crate) fn border(&mut self, area: Rect, colour: Colour) {
        self.corner(area, colour);
        self.fill(Rect { y: area.bottom() - 1, height: 1, ..area }, colour);
        self.fill(Rect { x: area.right() - 1, width: 1, ..area }, colour);
    }

    pub(crate) fn line(&mut self, from: [i32; 2], to: [i32; 2], colour: Colour) {
        for point in Line::new(Point::from(from), Point::from(to)).points() {
            self.plot(point.into(), colour);
        }
    }

    /// All that is nearer to `centre` than `outer` and no nearer than `inner`.
    pub(crate) fn ring(&mut self, [x, y]: [i32; 2], inner: f32, outer: f32, colour: Colour) {
        if !self.shows(Rect::new(x, y, 1, 1).grown(outer as u32)) {
            return;
        }
        for dy in -(outer as i32)..=outer as i32 {
            let reach =
                |radius: f32| (radius * radius - (dy * dy) as f32).max(0.0).sqrt().ceil() as i32;
            let (from, to) = (reach(inner.max(0.0)), reach(outer));
            self.fill(Rect::new(x + from, y + dy, (to - from).max(0) as u32, 1), colour);
            self.fill(Rect::new(x - to + 1, y + dy, (to - from.max(1)).max(0) as u32, 1), colour);
        }
    }

    pub(crate) fn disc(&mut self, centre: [i32; 2], radius: f32, colour: Colour) {
        self.ring(centre, 0.0, radius, colour);
    }
}
