//! A window on a terrain, whose pixels are worked out only when they change or come into view.

use wormcast::{Colour, Material, Rect, Terrain, Watcher};

use super::canvas::{Canvas, blend};
use super::{palette, sky};

/// Up to this shrink, drawing whole rows and skipping pixels is quicker than drawing each pixel alone.
const WIDEST_ROW_STRIDE: i32 = 8;

/// How a view sees the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lens {
    /// One pixel of the view stands for this many of the map, each way.
    pub shrink: i32,
    /// Whether it shows collision instead of art.
    pub collision: bool,
}

impl Lens {
    pub const PLAIN: Self = Self { shrink: 1, collision: false };

    /// The pixels of the view that show any of this part of the map.
    pub fn project(self, area: Rect) -> Rect {
        let [left, top] = [area.x, area.y].map(|v| v.div_euclid(self.shrink));
        let [right, bottom] =
            [area.right(), area.bottom()].map(|v| (v - 1).div_euclid(self.shrink) + 1);
        Rect::new(left, top, (right - left) as u32, (bottom - top) as u32)
    }
}

/// What a view's picture shows.
#[derive(Clone, Copy)]
struct Drawn {
    map: Rect,
    window: Rect,
    lens: Lens,
}

#[derive(Default)]
pub struct TerrainView {
    picture: Canvas,
    /// What is behind the picture, which flowing sand and water keep uncovering.
    sky: Canvas,
    /// The other buffer, for scrolling.
    spare: Canvas,
    drawn: Option<Drawn>,
    watcher: Watcher,
    rgba: Vec<u8>,
}

impl TerrainView {
    pub fn picture(&self) -> &Canvas {
        &self.picture
    }

    /// Makes the picture show `window`, which is in the lens's pixels. Gives the parts redrawn.
    pub fn update(&mut self, terrain: &Terrain, window: Rect, lens: Lens) -> Vec<Rect> {
        let usable = self.drawn.filter(|old| old.lens == lens && old.map == terrain.bounds());
        let changes = self.watcher.changes(terrain).to_vec();
        let kept = usable.map_or(Rect::default(), |old| old.window.intersection(window));
        match usable {
            Some(old) => self.scroll(old.window, window),
            None => {
                [self.picture, self.sky] =
                    [(); 2].map(|()| Canvas::new([window.width, window.height]))
            }
        }
        let uncovered = outside(window, kept);
        for &area in &uncovered {
            self.draw_sky(terrain, area, window, lens);
        }
        let changed = changes.into_iter().map(|area| lens.project(area).intersection(kept));
        let mut stale: Vec<Rect> = changed.chain(uncovered).collect();
        stale.retain(|area| !area.is_empty());
        for &area in &stale {
            self.redraw(terrain, area, window, lens);
        }
        self.drawn = Some(Drawn { map: terrain.bounds(), window, lens });
        stale
    }

    fn scroll(&mut self, old: Rect, new: Rect) {
        if old == new {
            return;
        }
        for canvas in [&mut self.picture, &mut self.sky] {
            if self.spare.size() != [new.width, new.height] {
                self.spare = Canvas::new([new.width, new.height]);
            }
            self.spare.copy(canvas, [old.x - new.x, old.y - new.y]);
            std::mem::swap(canvas, &mut self.spare);
        }
    }

    fn draw_sky(&mut self, terrain: &Terrain, area: Rect, window: Rect, lens: Lens) {
        let inside = area.intersection(lens.project(terrain.bounds()));
        for y in inside.y..inside.bottom() {
            let row = self.sky.row_mut(inside.shifted([-window.x, -window.y]), y - window.y);
            for (x, pixel) in (inside.x..).zip(row) {
                *pixel = sky::colour_at([x, y].map(|v| v * lens.shrink), terrain.height());
            }
        }
    }

    fn redraw(&mut self, terrain: &Terrain, area: Rect, window: Rect, lens: Lens) {
        let to_picture = [-window.x, -window.y];
        let inside = area.intersection(lens.project(terrain.bounds()));
        if inside != area {
            self.picture.fill(area.shifted(to_picture), palette::INK);
        }
        if inside.is_empty() {
            return;
        }
        if lens == Lens::PLAIN {
            terrain.write_rgba(inside, &mut self.rgba);
        } else if lens.collision || lens.shrink > WIDEST_ROW_STRIDE {
            let colour = if lens.collision { collision_colour } else { Terrain::colour_at };
            self.rgba.clear();
            self.rgba.extend(
                inside.pixels().flat_map(|pixel| colour(terrain, pixel.map(|v| v * lens.shrink))),
            );
        } else {
            self.rgba.clear();
            let mut row = Vec::new();
            for y in inside.y..inside.bottom() {
                let width = inside.width * lens.shrink as u32;
                terrain.write_rgba(
                    Rect::new(inside.x * lens.shrink, y * lens.shrink, width, 1),
                    &mut row,
                );
                self.rgba
                    .extend(row.as_chunks::<4>().0.iter().step_by(lens.shrink as usize).flatten());
            }
        }
        for (y, colours) in (inside.y..).zip(self.rgba.as_chunks().0.chunks(inside.width as usize))
        {
            let row = self.picture.row_mut(inside.shifted(to_picture), y - window.y);
            let sky = self.sky.row(inside.shifted(to_picture), y - window.y);
            for (pixel, (&colour, &sky)) in row.iter_mut().zip(colours.iter().zip(sky)) {
                *pixel = if colour[3] == 0 { sky } else { blend(colour, sky) };
            }
        }
    }
}

pub fn collision_colour(terrain: &Terrain, pixel: [i32; 2]) -> Colour {
    let grey = match terrain.material_at(pixel) {
        Material::AIR => 255,
        material if terrain.spec(material).is_indestructible() => 0,
        _ => 128,
    };
    [grey, grey, grey, 255]
}

/// What is left of `whole` without `part`, which lies in it.
fn outside(whole: Rect, part: Rect) -> Vec<Rect> {
    if part.is_empty() {
        return vec![whole];
    }
    vec![
        Rect { height: part.y.abs_diff(whole.y), ..whole },
        Rect { y: part.bottom(), height: whole.bottom().abs_diff(part.bottom()), ..whole },
        Rect { x: whole.x, width: part.x.abs_diff(whole.x), ..part },
        Rect { x: part.right(), width: whole.right().abs_diff(part.right()), ..part },
    ]
}

#[test]
fn a_view_that_is_kept_up_equals_a_fresh_one_and_redraws_little() {
    let mut random = oorandom::Rand32::new(1);
    for lens in
        [Lens::PLAIN, Lens { shrink: 3, collision: false }, Lens { shrink: 2, collision: true }]
    {
        let mut land = Terrain::generate(301, 203, wormcast::Style::Islands, 1).unwrap();
        let mut view = TerrainView::default();
        let mut window = Rect::new(-9, 20, 150, 100);
        view.update(&land, window, lens);
        for _ in 0..60 {
            land.stamp(
                &wormcast::Stamp::crater(7),
                [300, 200].map(|side| random.rand_range(0..side) as i32),
            );
            window = window.shifted([(); 2].map(|()| random.rand_range(0..9) as i32 - 4));
            let redrawn: u64 =
                view.update(&land, window, lens).iter().map(|area| area.pixel_count()).sum();
            let mut fresh = TerrainView::default();
            fresh.update(&land, window, lens);
            assert!(view.picture().rgba() == fresh.picture().rgba() && redrawn < 1500);
        }
        assert_eq!(view.update(&land, window, lens), []);
    }
}
