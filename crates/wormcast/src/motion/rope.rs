//! A ninja rope that swings, reels in and out, and wraps around corners.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::body::Body;
use super::clamps::{clamped_pixel, clamped_velocity, finite};
use super::snags;
use super::walker::{Step, Walker};
use crate::geometry::Rect;
use crate::material::Layer;
use crate::maths::distance;
use crate::maths::dot;
use crate::query::{RayHit, line_pixels};
use crate::terrain::Terrain;

/// These limits bound the cost of a step. They are in pixels, pixels per tick and corners.
const MAX_LENGTH: f32 = 4096.0;
const MAX_SWING_SPEED: f32 = 16.0;
const MAX_CORNERS: usize = 256;

/// How far the rope may stretch, in pixels, for example when a body is reeled against a ceiling.
const STRETCH: f32 = 2.0;

/// A rope that is stretched by more than this many pixels may have snagged its body.
const STRAIN: f32 = 1.5;

/// The rope stays wrapped on a corner while there is ground within this many pixels of it.
const GRIP: u32 = 2;

/// A ninja rope or grappling hook, as in Worms. It runs from a hook in the ground to the centre
/// pixel of a body, and wraps around corners.
///
/// The rope passes only through free pixels: [`cast_ray`](Terrain::cast_ray) is clear from each of
/// its [points](Self::points) to the next. To take a snapshot for rollback, clone it.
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
    /// The wrap points, starting with the free pixel next to the hook. Empty once the rope has
    /// detached.
    corners: Vec<Corner>,
    /// The body's centre pixel.
    end: [i32; 2],
    length: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Corner {
    pixel: [i32; 2],
    /// The direction in which the rope bends here: 1 for clockwise on screen, or -1 for
    /// anticlockwise.
    bend: i8,
}

/// Returns 1 if the path `a`, `b`, `c` turns clockwise, -1 if it turns anticlockwise, and 0 if it
/// is straight.
fn bend(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i8 {
    let from_a = |pixel: [i32; 2]| [0, 1].map(|axis| i128::from(pixel[axis]) - i128::from(a[axis]));
    let [[bx, by], [cx, cy]] = [from_a(b), from_a(c)];
    (bx * cy - by * cx).signum() as i8
}

impl Rope {
    /// Creates a taut rope from `hit` to `body`. `hit` must come from a ray cast from the body's
    /// centre pixel.
    ///
    /// A rope is at most 4,096 pixels long. If the hit is further away, the rope detaches on its
    /// first step.
    pub fn new(hit: RayHit, body: &Body) -> Self {
        let end = body.area().centre();
        let corners = vec![Corner { pixel: hit.free, bend: 0 }];
        Self { hook: hit.pixel, corners, end, length: distance(hit.free, end) }
    }

    /// Casts a ray from the centre of `body` toward `to`, and creates a taut rope to the first
    /// solid pixel. Returns `None` if the ray hits nothing or starts inside the ground.
    pub fn cast(terrain: &Terrain, body: &Body, to: [i32; 2], layer: Layer) -> Option<Self> {
        let hit = terrain.cast_ray(body.area().centre(), to, layer).hit()?;
        Some(Self::new(hit, body))
    }

    /// Returns whether the rope is still attached. It detaches when the hook's pixel is removed,
    /// when ground is added across the rope, or when the body is moved through ground.
    pub fn holds(&self) -> bool {
        !self.corners.is_empty()
    }

    /// Iterates over the rope's vertices, from the hook to the body. Yields nothing once the rope
    /// has detached.
    pub fn points(&self) -> impl Iterator<Item = [i32; 2]> {
        self.corners.iter().map(|corner| corner.pixel).chain(self.holds().then_some(self.end))
    }

    /// Returns the length of rope that is paid out, in pixels.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// Reels the rope in by `pixels`, or pays it out if `pixels` is negative. The length is clamped
    /// between 1 and 4,096 pixels. A body that is reeled against a bump or an overhang slides past it.
    pub fn wind(&mut self, pixels: f32) {
        self.length = (self.length - finite(pixels)).clamp(1.0, MAX_LENGTH);
    }

    /// Advances `body` by one tick on the rope. Call this instead of [`Walker::step`].
    ///
    /// `swing` is added to the body's horizontal velocity. While the rope is attached, the body's
    /// speed along each axis is clamped to 16 pixels per tick.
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
        let mut walker = *walker;
        let mut has_slid = false;
        if self.holds() {
            // The rope cannot pass through a platform that is solid in its layer, so nor can the body.
            let stops_rope =
                |&mut platform: &mut _| terrain.table.solid(ground.layer).contains(platform);
            walker.one_way.take_if(|platform| {
                stops_rope(platform) && !terrain.overlaps(body.area(), ground.layer)
            });
            let is_straining = self.span() - self.length > STRAIN;
            self.pull(&walker, body);
            has_slid = is_straining && self.slide_if_snagged(terrain, &walker, body);
        }
        let step = if has_slid { Step::default() } else { walker.step(terrain, body, 0.0) };
        self.follow(ground, body);
        step
    }

    fn span(&self) -> f32 {
        self.points().zip(self.points().skip(1)).map(|(a, b)| distance(a, b)).sum()
    }

    fn slide_if_snagged(&self, terrain: &Terrain, walker: &Walker, body: &mut Body) -> bool {
        let upward = self.corners.iter().rev().map(|corner| corner.pixel);
        let lines = std::iter::once(self.end).chain(upward.clone()).zip(upward);
        let mut pixels = lines.flat_map(|(from, to)| line_pixels(from, to).skip(1));
        let area = body.area();
        // With the hook this near, the body has arrived and is not snagged.
        let has_arrived = self.span() <= area.width.max(area.height) as f32;
        let exit = pixels.find(|&pixel| !area.contains(pixel)).filter(|_| !has_arrived);
        let slides =
            |(exit, pivot): (_, &Corner)| snags::slide(terrain, walker, body, pivot.pixel, exit);
        exit.zip(self.corners.last()).is_some_and(slides)
    }

    /// Applies the rope's tension to the body's velocity, so that the next move ends within the
    /// rope's length.
    fn pull(&mut self, walker: &Walker, body: &mut Body) {
        let Some(&Corner { pixel: pivot, .. }) = self.corners.last() else { return };
        let wrapped = self.span() - distance(pivot, self.end);
        let out: [f32; 2] =
            [0, 1].map(|axis| (self.end[axis] - pivot[axis]) as f32 + body.offset[axis]);
        let apart = dot(out, out).sqrt();
        self.length = self.length.max(wrapped + apart - STRETCH);
        let [wind, gravity] = clamped_velocity(walker.acceleration);
        let next = [body.velocity[0] + body.stride + wind, body.velocity[1] + gravity * 0.5];
        if apart > 0.0 {
            let outward = out.map(|v| v / apart);
            let sideways = outward[0] * next[1] - outward[1] * next[0];
            let free = (self.length - wrapped).max(0.0);
            // Pulling along the rope's current direction, not its next one, conserves a swing's
            // energy.
            let allowed = (free * free - sideways * sideways).max(0.0).sqrt() - apart;
            let excess = dot(outward, next) - allowed.max(-STRETCH);
            body.push(outward.map(|v| -v * excess.max(0.0)));
        }
        body.velocity = body.velocity.map(|v| v.clamp(-MAX_SWING_SPEED, MAX_SWING_SPEED));
    }

    /// Drags the rope's end to the body's current position, or detaches the rope if that is
    /// impossible.
    fn follow(&mut self, ground: Ground, body: &Body) {
        let to = clamped_pixel(body.area().centre());
        let from = self.end;
        let is_valid = self.span() + distance(from, to) <= 2.0 * MAX_LENGTH
            && self.length <= MAX_LENGTH + 1.0
            && ground.terrain.is_solid(self.hook, ground.layer);
        // A body moves either in a straight line, or along one axis and then the other.
        let turns = [from, [to[0], from[1]], [from[0], to[1]]];
        let path = turns
            .into_iter()
            .find(|&turn| ground.is_clear(from, turn) && ground.is_clear(turn, to));
        match path.filter(|_| is_valid && self.repair(ground)) {
            Some(turn) => {
                self.drag_end(ground, turn);
                self.drag_end(ground, to);
            }
            None => self.corners.clear(),
        }
        if self.corners.len() > MAX_CORNERS {
            self.corners.clear();
        }
    }

    /// Returns whether every segment of the rope is clear, after repairing a new rope if necessary.
    /// A new rope comes from a longer ray in the opposite direction, so it may need a corner or
    /// two.
    fn repair(&mut self, ground: Ground) -> bool {
        if self.points().zip(self.points().skip(1)).all(|(a, b)| ground.is_clear(a, b)) {
            return self.holds();
        }
        let [Corner { pixel: start, bend: 0 }] = self.corners[..] else { return false };
        let Some(path) = ground.path_near_line(start, self.end) else { return false };
        self.wrap(ground, &path, None);
        true
    }

    /// Moves the rope's end one pixel at a time, so that the rope cannot skip over even a single
    /// solid pixel.
    fn drag_end(&mut self, ground: Ground, to: [i32; 2]) {
        for next in line_pixels(self.end, to).skip(1) {
            let Some(pivot) = self.corners.last().map(|corner| corner.pixel) else { return };
            if !ground.is_clear(pivot, next) {
                let path: Vec<_> = line_pixels(pivot, self.end).chain([next]).collect();
                self.wrap(
                    ground,
                    &path,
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

    /// Adds the corners that the rope needs to follow `path`, a chain of free pixels that starts at
    /// the last corner.
    fn wrap(&mut self, ground: Ground, path: &[[i32; 2]], sweep: Option<i8>) {
        let [from, ref between @ .., to] = *path else { return };
        let Some(hit) = ground.terrain.cast_ray(from, to, ground.layer).hit() else { return };
        // Among equally near pixels, the last one leaves the least ground in the way.
        let nearest = between
            .iter()
            .enumerate()
            .rev()
            .min_by(|a, b| distance(*a.1, hit.pixel).total_cmp(&distance(*b.1, hit.pixel)));
        let Some((index, &pixel)) = nearest else { return };
        self.wrap(ground, &path[..index + 2], sweep);
        self.corners.push(Corner { pixel, bend: sweep.unwrap_or(bend(from, pixel, to)) });
        self.wrap(ground, &path[index + 1..], sweep);
    }

    /// If the ground at a corner has been removed, rewraps the rope from the previous corner.
    fn slip_off_lost_corners(&mut self, ground: Ground) {
        let is_lost = |corner: &Corner| {
            !ground.terrain.overlaps(Rect::of_pixel(corner.pixel).grown(GRIP), ground.layer)
        };
        let Some(lost) = self.corners.iter().skip(1).position(is_lost) else { return };
        let rest: Vec<_> = self.points().skip(lost + 1).collect();
        self.corners.truncate(lost + 1);
        self.end = rest[0];
        for &point in &rest[1..] {
            self.drag_end(ground, point);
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

    /// Returns a path of free pixels that stays within one pixel of the line from `from` to `to`.
    fn path_near_line(self, from: [i32; 2], to: [i32; 2]) -> Option<Vec<[i32; 2]>> {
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
