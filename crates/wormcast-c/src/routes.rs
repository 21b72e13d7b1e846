//! Finding and following routes.

use wormcast::{Follower, Input, Progress, Route, Router};

use crate::basics::{WcPixel, WcRect, WcVec};
use crate::boundary::{check_reserved, given, handle, report};
use crate::errors::{Checked, WcStatus, guard};
use crate::fluids::read_substance;
use crate::forms::read;
use crate::lists::copy_out;
use crate::settings::WcRouter;
use crate::terrain::WcTerrain;
use crate::walking::{WcBody, WcStep};

/// Steers one body to a goal, and plans again when the ground or a push spoils its route.
#[derive(Clone)]
pub struct WcFollower(pub(crate) Follower);

/// How a follower is getting on.
pub type WcProgress = i32;
/// It has a route, or is searching for one.
pub const WC_PROGRESS_UNDERWAY: WcProgress = 0;
/// The body is at the goal.
pub const WC_PROGRESS_ARRIVED: WcProgress = 1;
/// The body is as near as it can get. It looks again when the goal, the body or the ground changes.
pub const WC_PROGRESS_NO_WAY: WcProgress = 2;

/// What a body does in one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcInput {
    /// How its follower is getting on.
    pub progress: WcProgress,
    /// What to carve. It may be empty.
    pub dig: WcRect,
    /// How far to walk.
    pub walk: f32,
    /// A flyer's velocity. For a walker, `y` is the vertical speed for `wc_walker_step_toward`.
    pub fly: WcVec,
    /// Whether to jump.
    pub jump: bool,
    /// Zero.
    pub reserved: [u32; 4],
}

/// The pixels that a body's top left passes on a good way to `goal`, or none if there is no way. If
/// the budget ran out, they lead to the nearest place found, and `out_arrives` reports false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_router_find(
    router: Option<&WcRouter>,
    terrain: Option<&WcTerrain>,
    body: Option<&WcBody>,
    goal: WcPixel,
    buffer: *mut WcPixel,
    capacity: i32,
    out_count: Option<&mut i32>,
    out_arrives: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(router, terrain, body);
        let route = read::<Router>(router)?.find(&terrain.map, &body.read(), goal.into());
        copy_out(route.iter().flat_map(Route::points), buffer, capacity, out_count)?;
        report(out_arrives, route.is_some_and(|route| route.arrives()));
        Ok(())
    })
}

/// Digs, jumps and moves `body` by one tick, as `input` says.
#[unsafe(no_mangle)]
pub extern "C" fn wc_router_apply(
    router: Option<&WcRouter>,
    terrain: Option<&mut WcTerrain>,
    body: Option<&mut WcBody>,
    input: Option<&WcInput>,
    out_step: Option<&mut WcStep>,
) -> WcStatus {
    guard(|| {
        given!(router, terrain, body, input);
        let router = read::<Router>(router)?;
        let input = input.read()?;
        report(out_step, body.change(|body| router.apply(&mut terrain.map, body, input)));
        Ok(())
    })
}

/// One that brings a body's top left pixel to `goal`, or for a walker to the ground beneath it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_follower_new(
    goal: WcPixel,
    out_follower: Option<&mut *mut WcFollower>,
) -> WcStatus {
    guard(|| {
        given!(out_follower);
        *out_follower = handle(WcFollower(Follower::new(goal.into())));
        Ok(())
    })
}

/// A copy of it, for rollback.
#[unsafe(no_mangle)]
pub extern "C" fn wc_follower_clone(
    follower: Option<&WcFollower>,
    out_clone: Option<&mut *mut WcFollower>,
) -> WcStatus {
    guard(|| {
        given!(follower, out_clone);
        *out_clone = handle(follower.clone());
        Ok(())
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_follower_free(follower: Option<Box<WcFollower>>) {
    drop(follower);
}

/// What `body` should do in this tick. It is to stand still unless it is underway.
#[unsafe(no_mangle)]
pub extern "C" fn wc_follower_input(
    follower: Option<&mut WcFollower>,
    router: Option<&WcRouter>,
    terrain: Option<&WcTerrain>,
    body: Option<&WcBody>,
    out_input: Option<&mut WcInput>,
) -> WcStatus {
    guard(|| {
        given!(follower, router, terrain, body, out_input);
        let input = follower.0.input(&read::<Router>(router)?, &terrain.map, &body.read());
        let progress = match follower.0.progress() {
            Progress::Arrived => WC_PROGRESS_ARRIVED,
            Progress::NoWay => WC_PROGRESS_NO_WAY,
            _ => WC_PROGRESS_UNDERWAY,
        };
        *out_input = WcInput {
            progress,
            dig: input.dig.unwrap_or_default().into(),
            walk: input.walk,
            fly: input.fly.into(),
            jump: input.jump,
            reserved: [0; 4],
        };
        Ok(())
    })
}

/// Moves its goal. To chase something, call this in every tick.
#[unsafe(no_mangle)]
pub extern "C" fn wc_follower_set_goal(
    follower: Option<&mut WcFollower>,
    goal: WcPixel,
) -> WcStatus {
    guard(|| {
        given!(follower);
        follower.0.set_goal(goal.into());
        Ok(())
    })
}

/// Its goal.
#[unsafe(no_mangle)]
pub extern "C" fn wc_follower_goal(
    follower: Option<&WcFollower>,
    out_goal: Option<&mut WcPixel>,
) -> WcStatus {
    guard(|| {
        given!(follower, out_goal);
        *out_goal = follower.0.goal().into();
        Ok(())
    })
}

/// Sets the extra ticks that one tick of touching a material or a fluid counts as. `INFINITY` makes it
/// deadly, as lava, acid and all that is alight are by default.
#[unsafe(no_mangle)]
pub extern "C" fn wc_follower_set_cost(
    follower: Option<&mut WcFollower>,
    substance: i32,
    cost: f32,
) -> WcStatus {
    guard(|| {
        given!(follower);
        follower.0.set_costs(follower.0.costs().clone().with(read_substance(substance)?, cost));
        Ok(())
    })
}

/// Whether a search is running. To share work among many followers, divide it by the number that search.
#[unsafe(no_mangle)]
pub extern "C" fn wc_follower_is_searching(
    follower: Option<&WcFollower>,
    out_is_searching: Option<&mut bool>,
) -> WcStatus {
    guard(|| {
        given!(follower, out_is_searching);
        *out_is_searching = follower.0.is_searching();
        Ok(())
    })
}

/// Does one tick's searching, for a body that the game steers by its own means. Call it with the body as
/// it was at the start, until the search has ended. Its points are then the whole way.
#[unsafe(no_mangle)]
pub extern "C" fn wc_follower_search(
    follower: Option<&mut WcFollower>,
    router: Option<&WcRouter>,
    terrain: Option<&WcTerrain>,
    body: Option<&WcBody>,
) -> WcStatus {
    guard(|| {
        given!(follower, router, terrain, body);
        follower.0.search(&read::<Router>(router)?, &terrain.map, &body.read());
        Ok(())
    })
}

/// The waypoints that are settled and still ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_follower_points(
    follower: Option<&WcFollower>,
    buffer: *mut WcPixel,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> WcStatus {
    guard(|| {
        given!(follower);
        copy_out(follower.0.points(), buffer, capacity, out_count)
    })
}

impl WcInput {
    fn read(&self) -> Checked<Input> {
        check_reserved(&self.reserved, "WcInput")?;
        let mut input = Input::default();
        input.dig = Some(self.dig.read()?).filter(|dig| !dig.is_empty());
        input.walk = self.walk;
        input.fly = self.fly.into();
        input.jump = self.jump;
        Ok(input)
    }
}
