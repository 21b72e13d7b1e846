//! What a shot's effects do while it flies.

use wormcast::Rect;
use wormcast::maths::Vector;

use crate::aim::turned_toward;
use crate::duel::Duel;
use crate::rules::{FlightEffect, Kind};
use crate::shots::{EDIT_WORK, OWNER_GRACE};
use crate::state::Shot;

/// How near a gust pushes other shots, in pixels.
const GUST_REACH: u32 = 4;

impl Duel {
    /// `velocity` is what the shot will have in this tick. Returns the work that it took.
    pub(crate) fn act_in_flight(
        &mut self,
        effect: FlightEffect,
        shot: &Shot,
        kind: &Kind,
        velocity: &mut Vector,
    ) -> usize {
        let at = shot.shell.pixel;
        let owner = &self.state.worms[shot.owner];
        let is_clear_of_owner = shot.age > OWNER_GRACE;
        match effect {
            FlightEffect::Steer(rate) if owner.is_alive() => {
                *velocity = turned_toward(*velocity, owner.direction(), rate.per_tick());
                0
            }
            FlightEffect::Seek(rate) => {
                let ways =
                    self.enemies(shot.owner).map(|(_, enemy)| Vector::between(at, enemy.centre()));
                if let Some(nearest) = ways.min_by(|a, b| a.length().total_cmp(&b.length())) {
                    *velocity = turned_toward(*velocity, nearest, rate.per_tick());
                }
                0
            }
            FlightEffect::Blow => {
                let push = Vector::from(shot.shell.velocity).resized(kind.rules.push.per_tick());
                let reach = Rect::new(at[0], at[1], 1, 1).grown(GUST_REACH);
                for other in &mut self.state.shots {
                    if other.kind != shot.kind && reach.contains(other.shell.pixel) {
                        other.shell.push(push);
                    }
                }
                self.state.shots.len() / 4
            }
            FlightEffect::Pull(radius) if is_clear_of_owner => {
                self.pull_toward(at, radius.get());
                self.state.shots.len()
            }
            FlightEffect::Shed(period)
                if is_clear_of_owner && shot.age.is_multiple_of(period.ticks()) =>
            {
                let down = Vector::new(0.0_f32.copysign(shot.shell.velocity[0]), 1.0);
                kind.splinters.into_iter().for_each(|kind| self.launch(kind, shot.owner, at, down));
                EDIT_WORK
            }
            FlightEffect::Leak(liquid) if is_clear_of_owner => {
                self.terrain.add(Rect::new(at[0], at[1], 2, 1), wormcast::Fluid::from(liquid));
                EDIT_WORK
            }
            _ => 0,
        }
    }
}
