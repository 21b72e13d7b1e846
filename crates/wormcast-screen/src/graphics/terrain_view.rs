//! A window on a terrain, whose pixels are worked out only when they change or come into view.

use wormcast::{Colour, Material, Rect, Terrain, Watcher};

use super::canvas::{Canvas, blend};
use super::{palette, sky};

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
        let mut stale = match usable {
            Some(Drawn { window: old, .. }) => {
                self.scroll(old, window);
                let kept = old.intersection(window);
                let changed = changes.into_iter().map(|area| lens.project(area).intersection(kept));
                changed.chain(outside(window, kept)).collect()
            }
            None => {
                self.picture = Canvas::new([window.width, window.height]);
                vec![window]
            }
        };
        stale.retain(|area| !area.is_empty());
        stale.iter().for_each(|&area| self.redraw(terrain, area, window, lens));
        self.drawn = Some(Drawn { map: terrain.bounds(), window, lens });
        stale
    }

    fn scroll(&mut self, old: Rect, new: Rect) {
        if old != new {
            if self.spare.size() != [new.width, new.height] {
                self.spare = Canvas::new([new.width, new.height]);
            }
            self.spare.copy(&self.picture, [old.x - new.x, old.y - new.y]);
            std::mem::swap(&mut self.picture, &mut self.spare);
        }
    }

    fn redraw(&mut self, terrain: &Terrain, area: Rect, window: Rect, lens: Lens) {
        let (to_picture, inside) =
            ([-window.x, -window.y], area.intersection(lens.project(terrain.bounds())));
        if inside != area {
            self.picture.fill(area.shifted(to_picture), palette::INK);
        }
        if inside.is_empty() {
            return;
        }
        if lens == Lens::PLAIN {
            terrain.write_rgba(inside, &mut self.rgba);
        } else {
            let colour = if lens.collision { collision_colour } else { Terrain::colour_at };
            self.rgba.clear();
            self.rgba.extend(
                inside.pixels().flat_map(|pixel| colour(terrain, pixel.map(|v| v * lens.shrink))),
            );
        }
        for (y, colours) in (inside.y..).zip(self.rgba.as_chunks().0.chunks(inside.width as usize))
        {
            let row = self.picture.row_mut(inside.shifted(to_picture), y - window.y);
            row.copy_from_slice(colours);
            for (x, pixel) in (inside.x..).zip(row).filter(|(_, pixel)| pixel[3] < 255) {
                *pixel = blend(
                    *pixel,
                    sky::colour_at([x, y].map(|v| v * lens.shrink), terrain.height()),
                );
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
        let (mut view, mut window) = (TerrainView::default(), Rect::new(-9, 20, 150, 100));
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
