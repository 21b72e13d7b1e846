//! The rules of the mining game. They know nothing of windows or clocks.

use serde::{Deserialize, Serialize};
use wormcast::maths::{Vector, distance};
use wormcast::{
    Body, Breaker, Buttons, Controller, ControllerState, Cut, FallEvent, Fluid, Follower, Layer,
    Material, Rect, Router, Shape, Stamp, Style, Terrain, Theme, Walker,
};

pub const MAP: [u32; 2] = [800, 600];
const SIZE: [u32; 2] = [5, 9];
pub const FULL_HEALTH: u32 = 200;

/// Dirt breaks at the first blow of this strength, stone at the second, and ore at the fourth.
const PICK_STRENGTH: u8 = 16;

/// What the player does in one tick.
#[derive(Clone, Copy, Default)]
pub struct Orders {
    pub buttons: Buttons,
    pub aim: [i32; 2],
    pub digs: bool,
    pub lights: bool,
    pub blasts: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub land: Terrain,
    pub breaker: Breaker,
    pub player: Body,
    controls: ControllerState,
    pub moles: Vec<(Body, Follower)>,
    pub ore: u64,
    pub health: u32,
    tick: u32,
}

impl Game {
    pub fn new(seed: u64) -> Result<Self, wormcast::Error> {
        let mut land = Terrain::generate(MAP[0], MAP[1], Style::Mine, seed)?;
        land.pour(Rect::new(60, 0, 70, 30)); // It runs into a hollow, to swim in.
        land.set_theme(&Theme::built_in("meadow")?)?;
        let underground = Rect::new(0, 200, MAP[0], 200);
        let lairs = Walker::default().standing_places(&land, underground, SIZE, 2);
        let moles =
            lairs.step_by(500).take(3).map(|lair| (Body::new(lair, SIZE), Follower::new(lair)));
        Ok(Self {
            moles: moles.collect(),
            breaker: Breaker::new(&land),
            land,
            player: Body::new([200, 40], SIZE),
            controls: ControllerState::default(),
            ore: 0,
            health: FULL_HEALTH,
            tick: 0,
        })
    }

    pub fn step(&mut self, orders: Orders) {
        self.tick += 1;
        let orders = if self.health > 0 { orders } else { Orders::default() };
        Controller::default().step(
            &self.land,
            &mut self.player,
            &mut self.controls,
            orders.buttons,
        );
        self.use_tools(orders);
        self.chase();
        self.land.flow_among(&[self.player.area()]);
        let bodies =
            [&mut self.player].into_iter().chain(self.moles.iter_mut().map(|mole| &mut mole.0));
        for event in self.breaker.step(&mut self.land, bodies) {
            match event {
                FallEvent::Struck { body: 0, speed, .. } if speed > 1.0 => self.hurt(20),
                FallEvent::Crushed { body: 0 } => self.hurt(2),
                _ => {}
            }
        }
        let skin = self.player.area().grown(1);
        if [Fluid::LAVA, Fluid::FIRE, Fluid::BURNING_OIL]
            .iter()
            .any(|&hot| self.land.amount_in(skin, hot) > 0)
        {
            self.hurt(1);
        }
    }

    fn hurt(&mut self, damage: u32) {
        self.health = self.health.saturating_sub(damage);
    }

    fn use_tools(&mut self, orders: Orders) {
        let here = self.player.area().centre();
        let way = Vector::between(here, orders.aim);
        let within_reach = way.resized(6.0).beyond(here);
        if orders.digs && self.tick.is_multiple_of(8) {
            let pick =
                Cut::default().with_strength(PICK_STRENGTH).with_wears(true).with_debris(true);
            let edit = self.land.carve_with(Shape::circle(within_reach, 7), pick);
            self.ore += edit.removed(Material::ORE);
            self.breaker.throw(edit.debris().iter().step_by(16).copied(), within_reach, 1.5);
        }
        if orders.lights {
            self.land.ignite(Shape::circle(way.resized(16.0).beyond(here), 5));
        }
        if orders.blasts {
            let wall = self.land.cast_ray(here, orders.aim, Layer::Shots).hit();
            let centre = wall.map_or(orders.aim, |hit| hit.pixel);
            self.breaker.blast(&mut self.land, &Stamp::crater(22), centre, Cut::default());
            self.moles.retain(|(mole, _)| distance(mole.pixel, centre) > 26.0);
        }
    }

    fn chase(&mut self) {
        let router = Router::default().with_speed(0.4).with_dig_cost(0.05).with_reach(3);
        for (mole, follower) in &mut self.moles {
            follower.set_goal(self.player.pixel);
            let input = follower.input(&router, &self.land, mole);
            router.apply(&mut self.land, mole, input);
        }
        let is_bitten =
            self.moles.iter().any(|(mole, _)| mole.area().intersects(self.player.area()));
        if is_bitten && self.tick.is_multiple_of(20) {
            self.hurt(10);
        }
    }
}
