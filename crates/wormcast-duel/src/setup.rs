//! What the players chose.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::chance::Chance;
use crate::rules::Rules;

/// The most worms in one duel.
pub const MAX_WORMS: usize = 8;

/// The five weapons that a worm carries, by their places in [`Rules::weapons`].
pub type Loadout = [usize; 5];

/// How far a torch shines in the dark, in pixels.
pub const TORCH_RADIUS: u32 = 130;

/// So many weapons at the start of the rules suit any range.
const PLAIN_WEAPONS: usize = 5;

/// What the worms fight for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// To be the last with a life left.
    LastAlive,
    /// To have the most kills when time is up.
    Deathmatch,
    /// To be alone in the zone for long enough.
    Zone,
}

impl Mode {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::LastAlive, Self::Deathmatch, Self::Zone];

    /// What players call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::LastAlive => "Last one alive",
            Self::Deathmatch => "Deathmatch",
            Self::Zone => "Hold the zone",
        }
    }

    /// The [`Terms::goal`] that is offered first.
    pub fn usual_goal(self, rules: &Rules) -> u32 {
        match self {
            Self::LastAlive => rules.worm.lives.get(),
            Self::Deathmatch => 180,
            Self::Zone => 45,
        }
    }
}

/// One of the two teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Team {
    Sun,
    Moon,
}

impl Team {
    /// The team of a seat, if seats take turns.
    pub fn of_seat(seat: usize) -> Self {
        if seat.is_multiple_of(2) { Self::Sun } else { Self::Moon }
    }

    /// The other one.
    pub fn rival(self) -> Self {
        if self == Self::Sun { Self::Moon } else { Self::Sun }
    }
}

/// How a duel is fought and won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// What for.
    pub mode: Mode,
    /// By the mode: lives, seconds of play, or seconds in the zone. With none it never ends.
    pub goal: Option<u32>,
    /// Whether worms fight for their teams, and not each for itself.
    pub has_teams: bool,
    /// Whether ground that is cut loose falls.
    pub ground_falls: bool,
    /// Whether there is no light but the worms' torches and what burns.
    pub is_dark: bool,
    /// Whether a worm may be aimed by pointing.
    pub allows_mouse: bool,
}

impl Terms {
    /// Each for itself, for ever.
    pub const ENDLESS: Self = Self {
        mode: Mode::Deathmatch,
        goal: None,
        has_teams: false,
        ground_falls: false,
        is_dark: false,
        allows_mouse: true,
    };
}

/// What a worm brings to a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// It counts only if the terms have teams.
    pub team: Team,
    /// What it has at the start of each life.
    pub loadout: Loadout,
}

/// All that starts a duel, but the map.
#[derive(Clone, Debug)]
pub struct Setup {
    /// Weapons and tuning.
    pub rules: Arc<Rules>,
    /// How it is won.
    pub terms: Terms,
    /// The worms. Any past [`MAX_WORMS`] are left out.
    pub entrants: Vec<Entrant>,
    /// Decides all that is left to chance.
    pub seed: u64,
}

impl Setup {
    /// An endless duel with random weapons, as bots play it.
    pub fn random(rules: Arc<Rules>, worms: usize, seed: u64) -> Self {
        let mut chance = Chance::new(seed, 0);
        let entrant = |seat| Entrant {
            team: Team::of_seat(seat),
            loadout: random_loadout(&rules, &mut chance),
        };
        let entrants = (0..worms).map(entrant).collect();
        Self { rules, terms: Terms::ENDLESS, entrants, seed }
    }
}

/// Two weapons that suit any range, and three of the rest.
pub fn random_loadout(rules: &Rules, chance: &mut Chance) -> Loadout {
    let mut plain: Vec<_> = (0..PLAIN_WEAPONS).collect();
    let mut rest: Vec<_> = (PLAIN_WEAPONS..rules.weapons.len()).collect();
    std::array::from_fn(|slot| {
        let pool = if slot < 2 { &mut plain } else { &mut rest };
        pool.swap_remove(chance.pick(pool.len()))
    })
}
