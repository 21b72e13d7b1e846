//! The owner of all ground that is in the air.

use xxhash_rust::xxh3::Xxh3;

use super::bodies::unbury;
use super::chunk::Chunk;
use super::crumbling::crumble;
use super::debris::{self, Particle, Scene, chance};
use super::event::FallEvent;
use super::falling::Falling;
use super::state::State;
use super::tick::Tick;
use crate::edit::{Cut, Debris, Edit, Stamp};
use crate::geometry::Rect;
use crate::islands::Anchors;
use crate::limits::MAX_FLYING_PIXELS;
use crate::material::{Layer, Material, Tally};
use crate::maths::{Vector, fraction};
use crate::motion::Body;
use crate::settings::settings;
use crate::terrain::Terrain;

settings! {
    /// Makes ground that is cut loose fall, and owns it until it lands.
    ///
    /// Call [`step`](Self::step) once a tick. Falling chunks stay in the terrain, so walkers, shells,
    /// rays, ropes, sand and water meet them, and you edit and draw them, like any other ground. Clone
    /// or serialise the breaker together with its terrain.
    ///
    /// ```
    /// use wormcast::{Body, Breaker, Material, Rect, Replace, Sides, Terrain};
    ///
    /// let mut land = Terrain::new(100, 100)?;
    /// land.set_walls(Sides::ALL);
    /// land.fill(Rect::new(0, 30, 60, 8), Material::DIRT, Replace::Air);
    /// let mut worm = Body::new([40, 21], [5, 9]);
    /// let mut breaker = Breaker::new(&land);
    ///
    /// land.carve(Rect::new(20, 0, 5, 50));
    /// for _ in 0..100 {
    ///     breaker.step(&mut land, [&mut worm]);
    /// }
    /// assert_eq!(worm.pixel, [40, 83]); // It rode the ledge down.
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub struct Breaker: Stored {
        /// What holds ground up.
        pub anchors: Anchors = Anchors::default(),
        /// A piece of fewer pixels than this crumbles into debris.
        pub min_pixels: u32 = 24,
        /// The downward acceleration of chunks and debris, in pixels per tick squared, clamped between 0 and 4.
        pub gravity: f32 = 0.1,
        /// The share of the pixels that [`blast`](Self::blast) removes which it throws, from 0 to 1.
        pub debris_share: f32 = 0.25,
        /// Whether a chunk that comes to rest on fixed ground becomes part of it.
        pub settles: bool = true => with_settling,
        /// Whether a physics engine moves the chunks. Carry out the requests among the events of each
        /// step, and give it each body's pose by [`set_pose`](Self::set_pose).
        pub has_engine: bool = false => with_engine,
        /// The chunks, the debris, and the terrain as it was last seen.
        pub(super) state: State = State::default(),
    }
}

/// A blast throws debris at this many pixels per tick, times the square root of its radius.
const BLAST_SPEED: f32 = 0.7;

impl Breaker {
    /// Creates a breaker for `terrain`. What hangs in the air now is scenery, and stays there.
    ///
    /// A [default](Self::default) breaker takes the first terrain that it is shown instead, and also
    /// drops what that terrain's recent edits have cut loose.
    pub fn new(terrain: &Terrain) -> Self {
        Self::default().with_state(State { before: Some(terrain.clone()), ..State::default() })
    }

    /// Starts afresh on `terrain`, with the same settings. Chunks stay where they are, as scenery, and
    /// flying debris is dropped.
    pub fn restart(&mut self, terrain: &Terrain) {
        let events = self.chunk_ids().map(|chunk| FallEvent::Remove { chunk }).collect();
        let before = Some(terrain.clone());
        self.state = State { before, events, next_id: self.state.next_id, ..State::default() };
    }

    /// Advances all loose ground by one tick, and returns what happened.
    ///
    /// It finds what edits have cut loose, moves chunks and debris, and lands what has come to rest. Each
    /// of `bodies` rides the chunk that it stands on, and is pushed out of chunks and of new ground.
    pub fn step<'a>(
        &mut self,
        terrain: &mut Terrain,
        bodies: impl IntoIterator<Item = &'a mut Body>,
    ) -> Vec<FallEvent> {
        let mut bodies: Vec<_> = bodies.into_iter().collect();
        let before = self.state.take_before(terrain);
        self.state.take_in_edits(&before, terrain, self.anchors, self.min_pixels);
        bodies.iter_mut().for_each(|body| unbury(body, &before, terrain));
        // While it lives, each tile that a chunk moves through would be copied.
        drop(before);

        let poses = std::mem::take(&mut self.state.poses);
        let poses = self.has_engine.then_some(&poses[..]);
        let mut landed = Vec::new();
        Tick {
            terrain,
            bodies: &mut bodies,
            gravity: self.clamped_gravity(),
            poses,
            settles: self.settles,
            landed: &mut landed,
        }
        .move_chunks(&mut self.state);
        let boxes: Vec<_> = bodies.iter().map(|body| body.area()).collect();
        self.finish_tick(terrain, &boxes);
        // The next tick reads this back like any other edit.
        landed.iter().for_each(|(sprite, at)| crumble(terrain, sprite, *at));

        let mut events = std::mem::take(&mut self.state.events);
        let crushed = (0..boxes.len()).filter(|&body| terrain.overlaps(boxes[body], Layer::Bodies));
        events.extend(crushed.map(|body| FallEvent::Crushed { body }));
        events
    }

    /// Use this instead of [`step`](Self::step) to take what is cut loose out of the terrain, as chunks
    /// that you own and move yourself. Crumbs still fall as debris.
    pub fn update(&mut self, terrain: &mut Terrain) -> Vec<Chunk> {
        let before = self.state.take_before(terrain);
        self.state.take_in_edits(&before, terrain, self.anchors, self.min_pixels);
        let take = |chunk: Falling| {
            chunk.footprint.lift(terrain);
            chunk.to_chunk(terrain)
        };
        let chunks = self.state.chunks.drain(..).map(take).collect();
        self.state.events.clear();
        self.finish_tick(terrain, &[]);
        chunks
    }

    fn finish_tick(&mut self, terrain: &mut Terrain, bodies: &[Rect]) {
        let gravity = self.clamped_gravity();
        let State { chunks, debris, before, .. } = &mut self.state;
        let chunk_at = |pixel| {
            chunks
                .iter()
                .find(|chunk| chunk.footprint.contains(pixel))
                .map(|chunk| !chunk.rest.is_asleep)
        };
        debris::step(debris, terrain, &Scene { gravity, bodies, chunk_at: &chunk_at });
        *before = Some(terrain.clone());
    }

    fn clamped_gravity(&self) -> f32 {
        fraction(self.gravity / 4.0) * 4.0
    }

    /// Returns whether nothing was moving after the last step.
    pub fn at_rest(&self) -> bool {
        self.state.debris.iter().all(|particle| particle.is_stuck)
            && self.state.chunks.iter().all(|chunk| chunk.rest.is_asleep)
    }

    /// Applies an explosion image as [`Terrain::stamp_with`] does, and throws the
    /// [`debris_share`](Self::debris_share) of the pixels that it removes.
    pub fn blast(
        &mut self,
        terrain: &mut Terrain,
        stamp: &Stamp,
        centre: [i32; 2],
        cut: Cut,
    ) -> Edit {
        let edit = terrain.stamp_with(stamp, centre, cut.with_debris(true));
        let radius = stamp.image().width().max(stamp.image().height()) as f32 / 2.0;
        let share = self.debris_share;
        let thrown = edit.debris().iter().filter(|debris| chance(debris.pixel, 1) < share);
        self.throw(thrown.copied(), centre, BLAST_SPEED * radius.sqrt());
        edit
    }

    /// Throws pixels, such as an edit's [debris](Edit::debris), up and away from the pixel `from`. They
    /// scatter, at up to `speed` pixels per tick. Returns how many it threw: at most
    /// [`MAX_FLYING_PIXELS`] are in the air at once.
    pub fn throw(
        &mut self,
        debris: impl IntoIterator<Item = Debris>,
        from: [i32; 2],
        speed: f32,
    ) -> usize {
        let speed = fraction(speed / debris::MAX_SPEED) * debris::MAX_SPEED;
        let thrown = |Debris { pixel, material, colour }| {
            let [aside, lift, pace] = [2, 3, 4].map(|salt| chance(pixel, salt));
            let outward = Vector::between(from, pixel).resized(1.0);
            // What is blown into the crater's floor comes back up.
            let direction = Vector::new(
                outward.x * 0.6 + (aside - 0.5) * 0.8,
                -outward.y.abs() * 0.4 - 0.3 - lift * 0.6,
            );
            Particle::new(pixel, direction.resized(speed * (0.4 + 0.6 * pace)), material, colour)
        };
        let flying = &mut self.state.debris;
        let count = flying.len();
        let debris = debris.into_iter().filter(|debris| debris.material != Material::AIR);
        flying.extend(debris.take(MAX_FLYING_PIXELS.saturating_sub(count)).map(thrown));
        flying.len() - count
    }

    /// Returns the pixels that are flying. They are not in the terrain, so draw them yourself.
    pub fn debris(&self) -> impl ExactSizeIterator<Item = Debris> {
        self.state.debris.iter().map(Particle::debris)
    }

    /// Removes the flying pixels in `area`, as for a player who picks up ore, and returns them.
    pub fn collect(&mut self, area: Rect) -> Vec<Debris> {
        let caught =
            self.state.debris.extract_if(.., |particle| area.contains(particle.position.pixel()));
        caught.map(|particle| particle.debris()).collect()
    }

    /// Returns how many pixels of each material the breaker holds outside the terrain: the debris, and
    /// the parts of chunks that are behind other ground or beyond the map's edge.
    pub fn material_counts(&self) -> Vec<(Material, u64)> {
        let mut tally = Tally::default();
        let hidden = self.state.chunks.iter().flat_map(|chunk| chunk.clone().hidden_pixels());
        hidden
            .chain(self.state.debris.iter().copied())
            .for_each(|particle| tally.add(particle.material.firm(), 1));
        let mut counts: Vec<_> = tally.iter().filter(|count| count.1 > 0).collect();
        counts.sort_unstable();
        counts
    }

    /// Returns a hash of the chunks' shapes and of where they and the debris are, to compare between players.
    pub fn checksum(&self) -> u64 {
        let mut hash = Xxh3::with_seed(self.state.next_id.into());
        let mut add =
            |numbers: &[f32]| numbers.iter().for_each(|number| hash.update(&number.to_le_bytes()));
        for chunk in &self.state.chunks {
            let super::dynamics::Motion { centre, angle, velocity, spin } = chunk.motion;
            add(&[centre.x, centre.y, angle, velocity.x, velocity.y, spin]);
            add(&[
                chunk.pixel_count() as f32,
                chunk.hull.balance.inertia,
                chunk.rest.still_ticks as f32,
            ]);
        }
        for Particle { position, velocity, material, .. } in &self.state.debris {
            add(&[position.x, position.y, velocity.x, velocity.y, material.id().into()]);
        }
        hash.digest()
    }
}
