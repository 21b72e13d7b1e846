//! The plugin, and the order of one tick.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use crate::breaking::{self, Breakable, GroundFell};
use crate::flow::{self, Flowing, Sea2d};
use crate::movers::{
    self, Controller2d, Follower2d, Rope2d, Shell2d, ShellHit, Target2d, Walker2d,
};
use crate::systems::WormcastSystems;
use crate::terrain::{self, Terrain2d, TerrainClock};
use crate::terrains::TerrainEdited;
use crate::units::{self, Forces2d, TickRate};
use crate::{map, theme};

/// Loads, moves and draws terrains, as far as the app has assets, physics and a renderer. Things move
/// in `FixedUpdate`, and where they end up depends on its ticks alone.
pub struct WormcastPlugin;

impl WormcastPlugin {
    /// Returns the plugin with things moving in another schedule, which must run at a fixed rate.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> ScheduledWormcastPlugin {
        ScheduledWormcastPlugin(schedule.intern())
    }
}

impl Plugin for WormcastPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(Self::in_schedule(FixedUpdate));
    }
}

/// What [`WormcastPlugin::in_schedule`] returns.
pub struct ScheduledWormcastPlugin(InternedScheduleLabel);

impl Plugin for ScheduledWormcastPlugin {
    fn build(&self, app: &mut App) {
        let tick = (
            units::measure_rate,
            terrain::place,
            movers::place::<Walker2d>,
            movers::place::<Shell2d>,
            flow::raise_seas,
            flow::flow,
            breaking::step,
            movers::walk,
            movers::fly,
            terrain::count_tick,
        );
        let is_fixed = [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()]
            .contains(&self.0);
        let show = (movers::show::<Walker2d>, movers::show::<Shell2d>).chain();
        app.add_message::<TerrainEdited>()
            .add_message::<ShellHit>()
            .add_message::<GroundFell>()
            .init_resource::<TickRate>()
            .insert_resource(movers::Glides(is_fixed))
            .add_systems(self.0, tick.chain().in_set(WormcastSystems::Step))
            .add_systems(FixedFirst, terrain::place)
            .add_systems(
                RunFixedMainLoop,
                show.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            );
        app.register_type::<(Terrain2d, TerrainClock, Forces2d, Flowing, Sea2d, Breakable)>()
            .register_type::<(Walker2d, Controller2d, Rope2d, Follower2d, Shell2d, Target2d)>();
    }

    // By now the other plugins are there, in whatever order they were added.
    fn finish(&self, app: &mut App) {
        if let Some(time) = app.world().get_resource::<Time<Fixed>>() {
            app.insert_resource(TickRate::of(time.timestep()));
        }
        map::set_up(app);
        theme::set_up(app);
        #[cfg(feature = "avian")]
        crate::avian::set_up(app, self.0);
        #[cfg(feature = "render")]
        crate::render::set_up(app);
    }
}
