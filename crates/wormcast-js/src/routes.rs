//! Finding and following routes.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::basics::{Point, Rect};
use crate::bodies::{Body, Step, Walker};
use crate::convert::{named, pixel, read, write, write_all, write_as};
use crate::error::Thrown;
use crate::fluids::substance;
use crate::options::settings;
use crate::saving::saved;
use crate::settings::RouterOptions;
use crate::terrain::Terrain;

named! {
    /// How a follower is getting on.
    Progress { Underway, Arrived, NoWay }
}

/// What a body does in one tick.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Input {
    /// What to carve.
    #[tsify(optional)]
    dig: Option<Rect>,
    jump: bool,
    walk: f32,
    /// A flyer's velocity. For a walker, the second number is the `dive` for `Walker.step`.
    fly: Point,
}

/// A way toward a goal.
#[derive(Serialize, Tsify)]
pub struct Route {
    /// If not, the budget ran out, and it leads to the nearest place found.
    arrives: bool,
    /// Pixels that the body's top left passes.
    points: Vec<Point>,
}

/// How a body gets about. One serves any number of them.
#[wasm_bindgen]
pub struct Router(wormcast::Router);
settings!(Router, RouterOptions);

#[wasm_bindgen(typescript_custom_section)]
const PROPERTIES: &str = "export interface Router extends Required<RouterOptions> {}";

#[wasm_bindgen]
impl Router {
    /// One for bodies that `walker`, as it is now, moves.
    #[wasm_bindgen(constructor)]
    pub fn new(walker: &Walker, options: Option<Ts<RouterOptions>>) -> Thrown<Router> {
        RouterOptions::change(wormcast::Router::default().with_walker(walker.0), options).map(Self)
    }

    /// A good way to bring the top left pixel of `body` to `x`, `y`, or to the ground beneath that.
    pub fn find(
        &self,
        terrain: &Terrain,
        body: &Body,
        x: f64,
        y: f64,
    ) -> Thrown<Option<Ts<Route>>> {
        let route = self.0.find(&terrain.0, &body.0, pixel([x, y])?);
        Ok(route.map(|route| {
            write(Route {
                arrives: route.arrives(),
                points: route.points().map(Into::into).collect(),
            })
        }))
    }

    /// Digs, jumps and moves `body` by one tick, as `input` says.
    pub fn apply(
        &self,
        terrain: &mut Terrain,
        body: &mut Body,
        input: Ts<Input>,
    ) -> Thrown<Ts<Step>> {
        let given = read(input, "input")?;
        let mut input = wormcast::Input::default();
        input.dig = given.dig.map(|dig| dig.pixels()).transpose()?;
        input.jump = given.jump;
        input.walk = given.walk;
        input.fly = given.fly.into();
        Ok(write_as(self.0.apply(&mut terrain.0, &mut body.0, input)))
    }
}

/// Steers one body to a goal, and plans again when the ground or a push spoils its route.
#[wasm_bindgen]
pub struct Follower(wormcast::Follower);
saved!(Follower);

#[wasm_bindgen]
impl Follower {
    /// One that heads for a goal, as `Router.find` takes it.
    #[wasm_bindgen(constructor)]
    pub fn new(x: f64, y: f64) -> Thrown<Follower> {
        Ok(Self(wormcast::Follower::new(pixel([x, y])?)))
    }

    /// As of the last `input`.
    #[wasm_bindgen(getter)]
    pub fn progress(&self) -> Ts<Progress> {
        write_as(self.0.progress())
    }

    /// What `body` should do in this tick. It is to stand still unless it is underway.
    pub fn input(&mut self, router: &Router, terrain: &Terrain, body: &Body) -> Ts<Input> {
        let input = self.0.input(&router.0, &terrain.0, &body.0);
        write(Input {
            dig: input.dig.map(Into::into),
            jump: input.jump,
            walk: input.walk,
            fly: input.fly.into(),
        })
    }

    /// Where it is heading.
    #[wasm_bindgen(getter)]
    pub fn goal(&self) -> Ts<Point> {
        write_as(self.0.goal())
    }

    /// Moves its goal. To chase something, call this in every tick.
    #[wasm_bindgen(js_name = setGoal)]
    pub fn set_goal(&mut self, x: f64, y: f64) -> Thrown<()> {
        self.0.set_goal(pixel([x, y])?);
        Ok(())
    }

    /// Sets the extra ticks that one tick of touching a material or a fluid counts as. `Infinity` makes
    /// it deadly, as lava, acid and all that is alight are by default.
    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, material_or_fluid: f64, cost: f32) -> Thrown<()> {
        self.0.set_costs(self.0.costs().clone().with(substance(material_or_fluid)?, cost));
        Ok(())
    }

    /// Whether a search is running. To share work among many followers, divide it by the number that search.
    #[wasm_bindgen(getter, js_name = isSearching)]
    pub fn is_searching(&self) -> bool {
        self.0.is_searching()
    }

    /// Does one tick's searching, for a body that the game steers by its own means. Call it with the body
    /// as it was at the start, until the search has ended. Its `points` are then the whole way.
    pub fn search(&mut self, router: &Router, terrain: &Terrain, body: &Body) {
        self.0.search(&router.0, &terrain.0, &body.0);
    }

    /// The waypoints that are settled and still ahead.
    pub fn points(&self) -> Vec<Ts<Point>> {
        write_all(self.0.points())
    }

    /// A copy of it, for rollback.
    #[wasm_bindgen(js_name = clone)]
    pub fn snapshot(&self) -> Follower {
        Self(self.0.clone())
    }
}
