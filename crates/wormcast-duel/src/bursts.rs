//! What a shot does to the ground and to those around it when it bursts.

use wormcast::maths::Vector;
use wormcast::maths::distance;
use wormcast::{Body, Image, Layer, Material, Pose, Rect, Replace, Shape};

use crate::duel::Duel;
use crate::event::Event;
use crate::field::WORM_SIZE;
use crate::rules::{Blast, Build, BurstEffect, Crater, Kind, Spill};
use crate::shots::EDIT_WORK;
use crate::state::{Blame, Rope, Shot};

/// The speed that a blast gives at its middle, in pixels per tick for each pixel of its radius.
const BLAST_PUSH: f32 = 0.075;

/// The pull of a vortex, in gravities.
const PULL: f32 = 3.2;

/// In pixels: how thick a girder is, and how far from its shot a teleported worm may land.
const GIRDER_DEPTH: u32 = 6;
const LANDING_REACH: u32 = 12;

/// The speed that a blast `at` a pixel gives to what is on another, if that is within `radius`.
pub fn blast_push(at: [i32; 2], radius: f32, pixel: [i32; 2]) -> Option<Vector> {
    let force = blast_force(at, radius, pixel)?;
    // Aimed from a little below, so that what lies on the ground is lifted off it.
    let below = [at[0], at[1].saturating_add(3)];
    Some(Vector::between(below, pixel).resized(force * radius * BLAST_PUSH))
}

/// From 1 at the middle to nothing at the edge.
fn blast_force(at: [i32; 2], radius: f32, pixel: [i32; 2]) -> Option<f32> {
    Some(1.0 - distance(at, pixel) / radius).filter(|&force| force > 0.0)
}

impl Duel {
    /// Returns the work that it took.
    pub(crate) fn burst(&mut self, shot: &Shot, kind: &Kind) -> usize {
        let effects = kind.rules.on_burst.iter();
        let work: usize = effects.map(|effect| self.act_at_burst(effect, shot, kind)).sum();
        if let Some(splinters) = kind.splinters {
            let up = Vector::new(0.0_f32.copysign(self.state.worms[shot.owner].facing), -1.0);
            self.launch(splinters, shot.owner, shot.shell.pixel, up);
        }
        EDIT_WORK + work
    }

    /// Returns the work that it took. An effect of no size does nothing.
    fn act_at_burst(&mut self, effect: BurstEffect, shot: &Shot, kind: &Kind) -> usize {
        let (at, blame) = (shot.shell.pixel, Blame::of(shot, kind));
        let radius = match effect {
            BurstEffect::Crater(Crater { radius, .. })
            | BurstEffect::Build(Build { radius, .. })
            | BurstEffect::Spill(Spill { radius, .. })
            | BurstEffect::Ignite(radius)
            | BurstEffect::Quake(radius) => radius.get(),
            BurstEffect::Girder(length) => length.get(),
            BurstEffect::Blast(Blast { radius, damage }) => {
                if radius.get() > 0.0 {
                    self.blast(at, radius.get(), damage.get(), blame);
                }
                return self.state.shots.len();
            }
            BurstEffect::Teleport => {
                self.teleport(shot.owner, at);
                return EDIT_WORK;
            }
        };
        let circle = Shape::circle(at, radius);
        match effect {
            _ if radius == 0 => {}
            BurstEffect::Crater(Crater { scorch: false, .. }) => {
                self.excavate(shot.owner, at, |terrain, cut| terrain.carve_with(circle, cut));
            }
            BurstEffect::Crater(_) => {
                let stamp = self.rules.stamps[&radius].clone();
                self.excavate(shot.owner, at, |terrain, cut| terrain.stamp_with(&stamp, at, cut));
                self.kindle(at, radius, blame);
            }
            BurstEffect::Build(Build { material, .. }) => {
                self.terrain.fill(circle, material.into(), Replace::Air);
                self.unbury_worms();
                self.events.push(Event::Built { at });
            }
            BurstEffect::Spill(Spill { liquid, .. }) => self.spill(at, radius, liquid, blame),
            BurstEffect::Ignite(_) => self.ignite(at, radius, blame),
            BurstEffect::Quake(_) => {
                self.terrain.loosen(circle);
                self.events.push(Event::Quaked { at, radius: radius as f32 });
            }
            BurstEffect::Girder(_) => self.lay_girder(shot, radius),
            BurstEffect::Blast(_) | BurstEffect::Teleport => {}
        }
        (2 * radius as usize).pow(2)
    }

    /// It runs on from the shot along its owner's aim, so it makes a bridge, a ramp or a post.
    fn lay_girder(&mut self, shot: &Shot, length: u32) {
        let direction = self.state.worms[shot.owner].direction();
        let pose = Pose::turned(libm::atan2f(direction.y, direction.x));
        let Ok(girder) = girder(length).and_then(|level| level.posed(pose)) else { return };
        // Level with its owner's feet, so that it can be walked onto.
        let offset = direction * (length as f32 / 2.0) + Vector::new(0.0, 8.0 * direction.x.abs());
        let [x, y] = offset.beyond(shot.shell.pixel);
        let corner = [x - girder.width() as i32 / 2, y - girder.height() as i32 / 2];
        self.terrain.place_image(&girder, corner, Material::DIRT, Replace::Air);
        self.unbury_worms();
        self.events.push(Event::Built { at: [x, y] });
    }

    /// It goes only where it can dig its way back from: never into a pocket in the rock.
    fn teleport(&mut self, index: usize, [x, y]: [i32; 2]) {
        let wanted = Rect::new(x - 1, y - 4, WORM_SIZE[0], WORM_SIZE[1]);
        let free = self.field.bedrock.nearest_free(wanted, LANDING_REACH, Layer::Bodies);
        let worm = &mut self.state.worms[index];
        let Some(corner) = free.filter(|&corner| worm.is_alive() && self.field.reaches(corner))
        else {
            return;
        };
        worm.body = Body::new(corner, WORM_SIZE);
        worm.rope = Rope::Stowed;
        self.unbury_worms();
        self.events.push(Event::Spawned { worm: index });
    }

    /// Hurts worms and pushes them, shots and crates, less and less out to `radius`.
    pub(crate) fn blast(&mut self, at: [i32; 2], radius: f32, damage: u32, blame: Blame) {
        self.push_all(|pixel| blast_push(at, radius, pixel));
        for index in 0..self.state.worms.len() {
            if let Some(force) = blast_force(at, radius, self.state.worms[index].centre()) {
                self.hurt(index, (damage as f32 * force).round() as u32, blame);
            }
        }
        self.events.push(Event::Blast { at, radius });
    }

    pub(crate) fn pull_toward(&mut self, at: [i32; 2], radius: f32) {
        let strength = self.gravity() * PULL;
        self.push_all(|pixel| {
            let way = Vector::between(pixel, at);
            (way.length() < radius).then(|| way.resized(strength))
        });
    }

    fn push_all(&mut self, push_at: impl Fn([i32; 2]) -> Option<Vector>) {
        for shot in &mut self.state.shots {
            if let Some(push) = push_at(shot.shell.pixel) {
                shot.shell.push(push);
            }
        }
        let crates = self.state.crates.iter_mut().map(|item| &mut item.body);
        let worms = self.state.worms.iter_mut().filter(|worm| worm.is_alive());
        for body in worms.map(|worm| &mut worm.body).chain(crates) {
            if let Some(push) = push_at(body.area().centre()) {
                body.push(push);
            }
        }
    }
}

/// A level steel truss.
fn girder(length: u32) -> Result<Image, wormcast::Error> {
    const LAST_ROW: i32 = GIRDER_DEPTH as i32 - 1;
    Image::from_fn(length, GIRDER_DEPTH, |x, y| {
        let strut = 1 + (x % 6 - 3).abs();
        match y {
            0 => [236, 120, 84, 255],
            LAST_ROW => [150, 52, 44, 255],
            _ if y == strut => [206, 84, 60, 255],
            _ => [84, 38, 40, 255],
        }
    })
}

#[test]
fn a_blast_very_far_away_hurts_nobody() {
    let setup = crate::Setup::random(crate::Rules::standard(), 2, 1);
    let mut duel = Duel::new(wormcast::Terrain::new(300, 200).unwrap(), &setup).unwrap();
    duel.state.worms[0].body.pixel = [10, 10];
    let blame = Blame { by: 1, cause: crate::Cause::Rockfall };
    for at in [[65_547, 14], [i32::MAX; 2], [i32::MIN; 2], [11, 46_355]] {
        duel.blast(at, 200.0, 100, blame);
    }
    assert_eq!(duel.state.worms[0].health, 100);
    duel.blast([21, 14], 20.0, 30, blame);
    assert_eq!(duel.state.worms[0].health, 85);
}
