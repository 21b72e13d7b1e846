//! A rope that swings, winds, and wraps round corners.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::body::Body;
use super::clamps::{capped, finite, held_pixel};
use super::walker::{Step, Walker};
use crate::geometry::Rect;
use crate::material::Layer;
use crate::maths::distance;
use crate::maths::dot;
use crate::query::{RayHit, line_pixels};
use crate::terrain::Terrain;

/// These bound the work of a step, in pixels, pixels per tick and corners.
const MAX_LENGTH: f32 = 4096.0;
const MAX_SWING_SPEED: f32 = 16.0;
const MAX_CORNERS: usize = 256;

/// How far it may be stretched, as when a body is wound against a ceiling, in pixels.
const STRETCH: f32 = 2.0;

/// A corner holds for as long as there is ground within this many pixels of it.
const GRIP: u32 = 2;

/// A rope from a hook in the ground to the middle pixel of a body, as in Worms.
///
/// It runs through free pixels only, so that [`cast_ray`](Terrain::cast_ray) is clear from each of
/// its [points](Self::points) to the next. A clone is its snapshot.
///
/// ```
/// use wormcast::{Body, Layer, Material, Rope, Terrain, Walker};
///
/// let land = Terrain::from_fn(200, 150, |_, y| if y < 10 { Material::DIRT } else { Material::AIR })?;
/// let mut worm = Body::new([40, 60], [5, 9]);
/// let mut rope = Rope::cast(&land, &worm, [100, 0], Layer::Bodies).unwrap();
/// for _ in 0..40 {
///     rope.wind(0.2);
///     rope.step(&land, &Walker::default(), &mut worm, 0.01);
/// }
/// assert!(rope.holds() && worm.pixel[0] > 80);
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rope {
    /// The solid pixel that the hook is in.
    hook: [i32; 2],
    /// From the free pixel beside the hook. There is none once it has let go.
    corners: Vec<Corner>,
    /// The body's middle pixel.
    end: [i32; 2],
    length: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Corner {
    pixel: [i32; 2],
    /// The way that the rope bends there: 1 for clockwise on screen, or -1.
    bend: i8,
}

/// 1 if the way from `a` through `b` bends clockwise to reach `c`, -1 if the other way, and else 0.
fn bend(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i8 {
    let from_a = |pixel: [i32; 2]| [0, 1].map(|axis| i128::from(pixel[axis]) - i128::from(a[axis]));
    let [[bx, by], [cx, cy]] = [from_a(b), from_a(c)];
    (bx * cy - by * cx).signum() as i8
}

impl Rope {
    /// A taut rope to `body` from where a ray, cast from its middle pixel, hit.
    ///
    /// It is at most 4,096 pixels long. If it is further away, it lets go at its first step.
    pub fn new(hit: RayHit, body: &Body) -> Self {
        let end = body.area().centre();
        let corners = vec![Corner { pixel: hit.free, bend: 0 }];
        Self { hook: hit.pixel, corners, end, length: distance(hit.free, end) }
    }

    /// A taut rope to the first solid pixel between the middle of `body` and `to`, if there is one.
    pub fn cast(terrain: &Terrain, body: &Body, to: [i32; 2], layer: Layer) -> Option<Self> {
        let hit = terrain.cast_ray(body.area().centre(), to, layer).hit()?;
        Some(Self::new(hit, body))
    }

    /// Whether it still holds. It lets go when the hook's pixel goes, when ground is added across
    /// it, or when its body is moved through ground.
    pub fn holds(&self) -> bool {
        !self.corners.is_empty()
    }

    /// The pixels that it runs between, from the hook to the body. There are none once it lets go.
    pub fn points(&self) -> impl Iterator<Item = [i32; 2]> {
        self.corners.iter().map(|corner| corner.pixel).chain(self.holds().then_some(self.end))
    }

    /// How much of it is paid out, in pixels.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// Shortens it by so many pixels, or with a negative number pays it out.
    pub fn wind(&mut self, pixels: f32) {
        self.length = (self.length - finite(pixels)).clamp(1.0, MAX_LENGTH);
    }

    /// Moves `body` by one tick, in place of [`Walker::step`]. `swing` is added to its speed along x.
    /// While the rope holds, the body's speed along each axis is held to 16 pixels a tick.
    pub fn step(
        &mut self,
        terrain: &Terrain,
        walker: &Walker,
        body: &mut Body,
        swing: f32,
    ) -> Step {
        let ground = Ground { terrain, layer: walker.layer };
        self.follow(ground, body);
        self.slip_off_lost_corners(ground);
        body.push([swing, 0.0]);
        if self.holds() {
            self.pull(walker, body);
        }
        let step = walker.step(terrain, body, 0.0);
        self.follow(ground, body);
        step
    }

    fn span(&self) -> f32 {
        self.points().zip(self.points().skip(1)).map(|(a, b)| distance(a, b)).sum()
    }

    /// Changes the body's speed, along the rope, so that its next move ends within reach.
    fn pull(&mut self, walker: &Walker, body: &mut Body) {
        let Some(&Corner { pixel: pivot, .. }) = self.corners.last() else { return };
        let wrapped = self.span() - distance(pivot, self.end);
        let out: [f32; 2] =
            [0, 1].map(|axis| (self.end[axis] - pivot[axis]) as f32 + body.offset[axis]);
        let apart = dot(out, out).sqrt();
        self.length = self.length.max(wrapped + apart - STRETCH);
        let [wind, gravity] = capped(walker.acceleration);
        let next = [body.velocity[0] + body.stride + wind, body.velocity[1] + gravity * 0.5];
        if apart > 0.0 {
            let outward = out.map(|v| v / apart);
            let sideways = outward[0] * next[1] - outward[1] * next[0];
            let free = (self.length - wrapped).max(0.0);
            // Pulling along the rope as it lies now, and not as it will, keeps a swing's energy.
            let allowed = (free * free - sideways * sideways).max(0.0).sqrt() - apart;
            let excess = dot(outward, next) - allowed.max(-STRETCH);
            body.push(outward.map(|v| -v * excess.max(0.0)));
        }
        body.velocity = body.velocity.map(|v| v.clamp(-MAX_SWING_SPEED, MAX_SWING_SPEED));
    }

    /// Draws the rope's end to where the body is now.
    fn follow(&mut self, ground: Ground, body: &Body) {
        let to = held_pixel(body.area().centre());
        let from = self.end;
        let is_sound = self.span() + distance(from, to) <= 2.0 * MAX_LENGTH
            && self.length <= MAX_LENGTH + 1.0
            && ground.terrain.is_solid(self.hook, ground.layer);
        // A body goes straight, or along one axis and then the other.
        let turns = [from, [to[0], from[1]], [from[0], to[1]]];
        let way = turns
            .into_iter()
            .find(|&turn| ground.is_clear(from, turn) && ground.is_clear(turn, to));
        match way.filter(|_| is_sound && self.mend(ground)) {
            Some(turn) => {
                self.draw_end(ground, turn);
                self.draw_end(ground, to);
            }
            None => self.corners.clear(),
        }
        if self.corners.len() > MAX_CORNERS {
            self.corners.clear();
        }
    }

    /// Whether all its stretches are clear. The first was found by a ray that ran the other way
    /// and further, so it may need a corner or two at the start.
    fn mend(&mut self, ground: Ground) -> bool {
        if self.points().zip(self.points().skip(1)).all(|(a, b)| ground.is_clear(a, b)) {
            return self.holds();
        }
        let [Corner { pixel: start, bend: 0 }] = self.corners[..] else { return false };
        let Some(way) = ground.way_beside(start, self.end) else { return false };
        self.wrap(ground, &way, None);
        true
    }

    /// Moves the end a pixel at a time, so that the rope cannot jump over even one.
    fn draw_end(&mut self, ground: Ground, to: [i32; 2]) {
        for next in line_pixels(self.end, to).skip(1) {
            let Some(pivot) = self.corners.last().map(|corner| corner.pixel) else { return };
            if !ground.is_clear(pivot, next) {
                let way: Vec<_> = line_pixels(pivot, self.end).chain([next]).collect();
                self.wrap(
                    ground,
                    &way,
                    Some(bend(pivot, self.end, next)).filter(|&bend| bend != 0),
                );
            }
            self.end = next;
            while let [.., before, last] = self.corners[..]
                && bend(before.pixel, last.pixel, next) != last.bend
                && ground.is_clear(before.pixel, next)
            {
                self.corners.pop();
            }
        }
    }

    /// Adds the corners that the rope needs along `way`, a chain of free pixels from the last one.
    fn wrap(&mut self, ground: Ground, way: &[[i32; 2]], sweep: Option<i8>) {
        let [from, ref between @ .., to] = *way else { return };
        let Some(hit) = ground.terrain.cast_ray(from, to, ground.layer).hit() else { return };
        // Of pixels equally near, the last leaves the least in the way.
        let nearest = between
            .iter()
            .enumerate()
            .rev()
            .min_by(|a, b| distance(*a.1, hit.pixel).total_cmp(&distance(*b.1, hit.pixel)));
        let Some((index, &pixel)) = nearest else { return };
        self.wrap(ground, &way[..index + 2], sweep);
        self.corners.push(Corner { pixel, bend: sweep.unwrap_or(bend(from, pixel, to)) });
        self.wrap(ground, &way[index + 1..], sweep);
    }

    /// Where a corner's ground has gone, lays the rest of the rope again from the corner before.
    fn slip_off_lost_corners(&mut self, ground: Ground) {
        let is_lost = |corner: &Corner| {
            !ground.terrain.overlaps(Rect::of_pixel(corner.pixel).grown(GRIP), ground.layer)
        };
        let Some(lost) = self.corners.iter().skip(1).position(is_lost) else { return };
        let rest: Vec<_> = self.points().skip(lost + 1).collect();
        self.corners.truncate(lost + 1);
        self.end = rest[0];
        for &point in &rest[1..] {
            self.draw_end(ground, point);
        }
    }
}

#[derive(Clone, Copy)]
struct Ground<'a> {
    terrain: &'a Terrain,
    layer: Layer,
}

impl Ground<'_> {
    fn is_clear(self, from: [i32; 2], to: [i32; 2]) -> bool {
        self.terrain.cast_ray(from, to, self.layer).is_clear()
    }

    /// A chain of free pixels that strays from the line between two by at most a pixel.
    fn way_beside(self, from: [i32; 2], to: [i32; 2]) -> Option<Vec<[i32; 2]>> {
        let band: BTreeSet<_> = line_pixels(from, to)
            .flat_map(|pixel| Rect::of_pixel(pixel).grown(1).pixels())
            .collect();
        let mut came_from = BTreeMap::from([(to, to)]);
        let mut pending = VecDeque::from([to]);
        let ahead = if from[0] < to[0] { -1 } else { 1 };
        while let Some(pixel @ [x, y]) = pending.pop_front() {
            for next in [[x + ahead, y], [x, y - 1], [x, y + 1], [x - ahead, y]] {
                if band.contains(&next)
                    && !came_from.contains_key(&next)
                    && self.is_clear(pixel, next)
                {
                    came_from.insert(next, pixel);
                    pending.push_back(next);
                }
            }
        }
        came_from.get(&from)?;
        Some(
            std::iter::successors(Some(from), |pixel| (*pixel != to).then(|| came_from[pixel]))
                .collect(),
        )
    }
}
