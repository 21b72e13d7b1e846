//! Pan and zoom.

use wormcast::Rect;

/// Pixels of the screen to a pixel of the map.
const ZOOMS: [f32; 17] = [
    1.0 / 256.0,
    1.0 / 128.0,
    1.0 / 64.0,
    1.0 / 32.0,
    1.0 / 16.0,
    1.0 / 12.0,
    1.0 / 8.0,
    1.0 / 6.0,
    1.0 / 4.0,
    1.0 / 3.0,
    1.0 / 2.0,
    1.0,
    2.0,
    3.0,
    4.0,
    6.0,
    8.0,
];
const LIFE_SIZE: usize = 11;

/// The pixels of the screen's height that the toolbar and the status line may cover.
const COVERED: u32 = 34;

/// When a map is shrunk so that all of it shows.
#[derive(Clone, Copy)]
pub enum Fit {
    Never,
    /// If less than a third of its width or height would show.
    IfLarge,
    /// Unless nearly all shows anyway.
    Always,
}

pub struct Camera {
    /// Of the screen.
    pub size: [u32; 2],
    map: Rect,
    /// The point of the map in the middle of the screen.
    centre: [f32; 2],
    /// A place in [`ZOOMS`].
    zoom: usize,
    /// How it was set up, until it is moved.
    fit: Option<Fit>,
}

impl Camera {
    /// Looks at the middle of a map, magnified if that is small.
    pub fn on(map: Rect, size: [u32; 2], fit: Fit) -> Self {
        let across = size[0] as f32 / map.width as f32;
        let fits = across.min(size[1].saturating_sub(COVERED) as f32 / map.height as f32);
        let whole = ZOOMS.iter().rposition(|&zoom| zoom <= fits).unwrap_or(0);
        let shrinks = match fit {
            Fit::Never => false,
            Fit::IfLarge => fits < 0.33,
            Fit::Always => fits < 0.85,
        };
        let zoom = if shrinks { whole } else { whole.max(LIFE_SIZE) };
        Self {
            size,
            map,
            centre: [map.width, map.height].map(|side| side as f32 / 2.0),
            zoom,
            fit: Some(fit),
        }
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        match self.fit {
            Some(fit) => *self = Self::on(self.map, size, fit),
            None => self.size = size,
        }
    }

    pub fn scale(&self) -> f32 {
        ZOOMS[self.zoom]
    }

    /// The scale is one of these over the other, and the other is 1.
    pub fn magnify(&self) -> i32 {
        self.scale().max(1.0) as i32
    }

    pub fn shrink(&self) -> i32 {
        (1.0 / self.scale()).round().max(1.0) as i32
    }

    /// The top left corner of the screen, on the map as drawn at this scale.
    pub fn origin(&self) -> [i32; 2] {
        [0, 1].map(|axis| {
            (self.centre[axis] * self.scale()).round() as i32 - self.size[axis] as i32 / 2
        })
    }

    pub fn to_map(&self, point: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            (point[axis] + self.origin()[axis]).div_euclid(self.magnify()) * self.shrink()
        })
    }

    /// The top left corner of a pixel of the map.
    pub fn to_screen(&self, pixel: [i32; 2]) -> [i32; 2] {
        let origin = self.origin();
        [0, 1].map(|axis| {
            pixel[axis]
                .saturating_mul(self.magnify())
                .div_euclid(self.shrink())
                .saturating_sub(origin[axis])
        })
    }

    pub fn area_to_screen(&self, area: Rect) -> Rect {
        let [x, y] = self.to_screen([area.x, area.y]);
        let [right, bottom] = self.to_screen([area.right(), area.bottom()]);
        Rect::new(x, y, right.abs_diff(x), bottom.abs_diff(y))
    }

    /// The pixels of the map that are on the screen, and any that would be if it went on.
    pub fn visible(&self) -> Rect {
        let [x, y] = self.to_map([0, 0]);
        let [right, bottom] = self.to_map(self.size.map(|side| side as i32));
        Rect::new(x, y, right.abs_diff(x) + 1, bottom.abs_diff(y) + 1)
    }

    /// Drags the map from one point of the screen to another.
    pub fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        self.shift([0, 1].map(|axis| (from[axis] - to[axis]) as f32 / self.scale()));
    }

    fn shift(&mut self, by: [f32; 2]) {
        self.fit = None;
        let ends = [self.map.width, self.map.height];
        self.centre =
            [0, 1].map(|axis| (self.centre[axis] + by[axis]).clamp(0.0, ends[axis] as f32));
    }

    /// Goes one step in or out, keeping still what is under `point`.
    pub fn zoom(&mut self, closer: bool, point: [i32; 2]) {
        let before = self.scale();
        let shown = self.area_to_screen(self.map);
        if closer {
            self.zoom = (self.zoom + 1).min(ZOOMS.len() - 1);
        } else if shown.width > self.size[0] * 2 / 3
            || shown.height > self.size[1] * 2 / 3
            || self.zoom > LIFE_SIZE
        {
            self.zoom = self.zoom.saturating_sub(1);
        }
        let change = 1.0 / before - 1.0 / self.scale();
        self.shift([0, 1].map(|axis| (point[axis] - self.size[axis] as i32 / 2) as f32 * change));
    }

    pub fn keep_in_view(&mut self, pixel: [i32; 2]) {
        self.shift([0, 1].map(|axis| {
            let off = pixel[axis] as f32 - self.centre[axis];
            let slack = self.size[axis] as f32 * 0.35 / self.scale();
            (off - off.clamp(-slack, slack)) * 0.2
        }));
    }
}
