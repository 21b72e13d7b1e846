//! All that a scene holds, and one tick of it.

use oorandom::Rand32;
use serde::{Deserialize, Serialize};
use wormcast::maths::Vector;
use wormcast::{
    Breaker, Chunk, FallEvent, Flight, Follower, Lamp, Layer, LightMap, Progress, Rect, Shell,
    Step, Surface, Target, Terrain, Walker, Watcher,
};
use xxhash_rust::xxh3::Xxh3;

use crate::actor::Actor;

/// In pixels.
const TORCH_RADIUS: u32 = 240;
const VIEW: [u32; 2] = [1280, 720];

/// A running scene. A clone is its snapshot, and it can be serialised.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    /// The map.
    pub terrain: Terrain,
    /// How many ticks have been played.
    pub tick: u32,
    /// Those who walk, swing and chase.
    pub actors: Vec<Actor>,
    /// What flies and bounces.
    pub shells: Vec<(Shell, Flight)>,
    /// The ground that is in the air, in a scene where it falls.
    pub breaker: Option<Breaker>,
    /// What has happened so far.
    pub counts: Counts,
    pub(crate) surface: Option<Surface>,
    /// With this, each actor carries a torch.
    pub(crate) light: Option<LightMap>,
}

/// How often things have happened, so that a test can tell that a scene shows what it should.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Moves of a grain.
    pub sand: u64,
    /// Moves of a pixel of water.
    pub water: u64,
    /// Reactions.
    pub reactions: u64,
    /// Bounces of shells.
    pub bounces: u64,
    /// Ticks of a shell in a target that it pierces.
    pub passes: u64,
    /// Ticks of a body on ground too steep for it.
    pub slides: u64,
    /// Ticks of a body in water.
    pub swims: u64,
    /// Ticks of a rope that is bent round a corner.
    pub wraps: u64,
    /// Ticks of a follower at its goal.
    pub arrivals: u64,
    /// Chunks that became ground again.
    pub landings: u64,
    /// Ticks of a body that a chunk runs into.
    pub strikes: u64,
    /// Ticks of a pixel in flight.
    pub debris: u64,
    /// Ticks of a corner of a polygon of sight that its mask has too.
    pub seen: u64,
}

impl World {
    pub(crate) fn new(terrain: Terrain) -> Self {
        Self {
            terrain,
            tick: 0,
            actors: Vec::new(),
            shells: Vec::new(),
            counts: Counts::default(),
            breaker: None,
            surface: None,
            light: None,
        }
    }

    pub(crate) fn size(&self) -> [i32; 2] {
        [self.terrain.width() as i32, self.terrain.height() as i32]
    }

    pub(crate) fn anywhere(&self, random: &mut Rand32) -> [i32; 2] {
        self.size().map(|side| random.rand_range(0..side as u32) as i32)
    }

    /// Adds `count` actors, evenly spaced along the row `y`.
    pub(crate) fn add_actors(&mut self, count: i32, y: i32, walker: Walker) {
        let [width, _] = self.size();
        let places = (1..=count).map(|place| [width * place / (count + 1), y]);
        self.actors.extend(places.map(|pixel| Actor::new(&self.terrain, pixel, walker)));
    }

    pub(crate) fn step(&mut self) {
        let boxes: Vec<_> = self.actors.iter().map(|actor| actor.body.area()).collect();
        let flow = self.terrain.flow_among(&boxes);
        self.counts.sand += flow.sand;
        self.counts.water += flow.water;
        self.counts.reactions += flow.reactions;
        self.drop_chunks();
        for actor in &mut self.actors {
            let step = actor.step(&mut self.terrain, self.tick);
            self.counts.note_actor(actor, step, &self.terrain);
        }
        let target = |(index, &area): (usize, &Rect)| match index % 3 {
            0 => area.into(),
            1 => Target::disc(area.centre(), 5),
            _ => Target::disc(area.centre(), 5).pierced(),
        };
        let targets: Vec<_> = boxes.iter().enumerate().map(target).collect();
        for (shell, flight) in &mut self.shells {
            let hits = flight.step_among_targets(&self.terrain, shell, &targets);
            self.counts.bounces += hits.impact.map_or(0, |impact| impact.bounces.into());
            self.counts.passes += hits.passes.len() as u64;
        }
        if let Some(surface) = &mut self.surface {
            surface.update(&self.terrain);
        }
        if let Some(light) = &mut self.light {
            let torches: Vec<_> =
                boxes.iter().map(|area| Lamp::new(area.centre(), TORCH_RADIUS)).collect();
            light.update(&self.terrain, &torches);
            for Lamp { pixel, radius, .. } in torches {
                let sight = self.terrain.sight(pixel, radius, Layer::Shots);
                let corners = self.terrain.sight_polygon(pixel, radius, Layer::Shots).into_iter();
                self.counts.seen += corners
                    .filter(|&corner| sight.contains(Vector::from(corner).pixel()))
                    .count() as u64;
            }
        }
        self.tick += 1;
    }

    fn drop_chunks(&mut self) {
        let Self { terrain, actors, counts, breaker: Some(breaker), .. } = self else { return };
        for event in breaker.step(terrain, actors.iter_mut().map(|actor| &mut actor.body)) {
            counts.landings += u64::from(matches!(event, FallEvent::Remove { .. }));
            counts.strikes += u64::from(matches!(event, FallEvent::Struck { .. }));
        }
        counts.debris += breaker.debris().len() as u64;
    }

    /// Draws what has changed in a view of 1280×720. That follows the largest change, which is the worst place for it.
    pub fn draw_changes(&self, screen: &mut Watcher, rgba: &mut Vec<u8>) {
        let changes = screen.changes(&self.terrain);
        let [x, y] = changes
            .iter()
            .max_by_key(|area| area.pixel_count())
            .map_or([0, 0], |area| area.centre());
        let view = Rect::new(x - VIEW[0] as i32 / 2, y - VIEW[1] as i32 / 2, VIEW[0], VIEW[1]);
        for area in changes {
            self.terrain.write_rgba(area.intersection(view), rgba);
        }
    }

    /// Returns a hash of the terrain and of where everything is. It is cheap enough for every tick.
    pub fn checksum(&self) -> u64 {
        let mut hash = Xxh3::with_seed(self.terrain.checksum());
        let bodies = self.actors.iter().map(|Actor { body, .. }| [body.position(), body.velocity]);
        let shells = self.shells.iter().map(|(shell, _)| [shell.position(), shell.velocity]);
        hash.update(&self.breaker.as_ref().map_or(0, Breaker::checksum).to_le_bytes());
        hash.update(&self.counts.passes.to_le_bytes());
        add_floats(&mut hash, bodies.chain(shells).flatten());
        let ropes = self.actors.iter().flat_map(|actor| &actor.rope);
        add_pixels(&mut hash, ropes.flat_map(|rope| rope.points()));
        hash.digest()
    }

    /// Returns a hash of all that is derived from the terrain: its picture and its outlines, its
    /// surface chains, and the mass and convex parts of each chunk.
    pub fn shapes_checksum(&self) -> u64 {
        let mut hash = Xxh3::new();
        let map = self.terrain.bounds();
        let mut rgba = Vec::new();
        self.terrain.write_rgba(map, &mut rgba);
        hash.update(&rgba);
        hash.update(self.light.as_ref().map_or(&[], LightMap::rgba));
        hash.update(&self.counts.seen.to_le_bytes());
        add_pixels(&mut hash, self.terrain.outlines(map, 1.5, Layer::Shots).concat());

        let mut surface = self.surface.clone().unwrap_or_default();
        surface.update(&self.terrain);
        let regions = Rect::new(0, 0, map.width.div_ceil(128), map.height.div_ceil(128));
        for chain in regions.pixels().flat_map(|region| surface.chains(region)) {
            add_floats(&mut hash, chain.points.iter().copied().chain([chain.before, chain.after]));
        }
        let chunks = self.breaker.iter().flat_map(|breaker| {
            breaker.chunk_ids().flat_map(|id| breaker.chunk(id, &self.terrain))
        });
        for ref chunk @ Chunk { ref terrain, .. } in chunks {
            let mass = chunk.mass(Layer::Bodies);
            add_floats(&mut hash, [mass.centre, [mass.inertia; 2]]);
            add_pixels(
                &mut hash,
                terrain.convex_parts(terrain.bounds(), 1.5, Layer::Bodies).concat(),
            );
        }
        hash.digest()
    }
}

impl Counts {
    fn note_actor(&mut self, actor: &Actor, step: Step, terrain: &Terrain) {
        self.slides += u64::from(step.sliding);
        self.swims += u64::from(terrain.is_water(actor.body.area().centre()));
        self.wraps += u64::from(actor.rope.as_ref().is_some_and(|rope| rope.points().count() > 2));
        self.arrivals +=
            u64::from(actor.follower.as_ref().map(Follower::progress) == Some(Progress::Arrived));
    }
}

fn add_floats(hash: &mut Xxh3, points: impl IntoIterator<Item = [f32; 2]>) {
    points.into_iter().flatten().for_each(|value| hash.update(&value.to_le_bytes()));
}

fn add_pixels(hash: &mut Xxh3, pixels: impl IntoIterator<Item = [i32; 2]>) {
    pixels.into_iter().flatten().for_each(|value| hash.update(&value.to_le_bytes()));
}
