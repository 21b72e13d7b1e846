//! What starts a match, and what is seen of one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wormcast::{Style, Terrain, Theme};
use wormcast_duel::{Duel, Entrant, Event, MAX_WORMS, NoRoom, Rules, Setup, Strength, Terms};
use wormcast_relay::PeerId;

/// The names of the worms' colours, which are also those of worms that have no other.
pub const COLOURS: [&str; MAX_WORMS] =
    ["Green", "Blue", "Red", "Yellow", "Purple", "Pink", "Teal", "White"];

/// The themes of generated maps, of which the seed picks one.
const UNDERGROUND: &[&str] = &["grotto", "meadow", "desert", "foundry", "volcano"];
const OUTDOORS: &[&str] = &["tundra", "meadow", "desert", "volcano"];

/// Who presses a worm's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Driver {
    /// The person at this machine who has this number, from 0.
    Local(usize),
    /// The computer.
    Bot(Strength),
    /// Somebody in the room.
    Remote(PeerId),
}

/// A worm, and whose it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// What it is called.
    pub name: String,
    /// An index into [`COLOURS`].
    pub colour: usize,
    /// Who plays it.
    pub driver: Driver,
    /// Its team and its weapons.
    pub entrant: Entrant,
}

impl Seat {
    /// Returns a seat that is named after its colour.
    pub fn new(colour: usize, driver: Driver, entrant: Entrant) -> Self {
        Self { name: COLOURS[colour].to_owned(), colour, driver, entrant }
    }

    /// Returns the first colour that none of `seats` has, or the last if all are taken.
    pub fn free_colour(seats: &[Self]) -> usize {
        let is_free = |colour: &usize| seats.iter().all(|seat| seat.colour != *colour);
        (0..COLOURS.len()).find(is_free).unwrap_or(COLOURS.len() - 1)
    }
}

/// The name of a [`Map`], without any terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "they are the library's styles")]
pub enum MapKind {
    Mine,
    Archipelago,
    Caverns,
    Caves,
    Islands,
    Lakes,
    /// A player's own.
    Own,
}

impl MapKind {
    /// Those that are generated.
    pub const STYLES: [Self; 6] =
        [Self::Mine, Self::Archipelago, Self::Caverns, Self::Caves, Self::Islands, Self::Lakes];

    /// Returns the map, unless it is a player's `own` and there is none.
    pub fn map(self, own: Option<&Terrain>) -> Option<Map> {
        match self {
            Self::Mine => Some(Map::Generated(Style::Mine)),
            Self::Archipelago => Some(Map::Generated(Style::Archipelago)),
            Self::Caverns => Some(Map::Generated(Style::Caverns)),
            Self::Caves => Some(Map::Generated(Style::Caves)),
            Self::Islands => Some(Map::Generated(Style::Islands)),
            Self::Lakes => Some(Map::Generated(Style::Lakes)),
            Self::Own => own.cloned().map(Map::Own),
        }
    }
}

/// Where a match is fought.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is one for each match")]
pub enum Map {
    /// It is sized to the number of worms.
    Generated(Style),
    /// A player's own.
    Own(Terrain),
}

impl Map {
    /// Returns the terrain for this number of worms.
    pub fn terrain(&self, worms: usize, seed: u64) -> Terrain {
        let style = match self {
            Self::Generated(style) => *style,
            Self::Own(terrain) => return terrain.clone(),
        };
        let more = worms.clamp(2, MAX_WORMS) as u32 - 2;
        let mut terrain =
            Terrain::generate(640 + more * 80, 380 + more * 40, style, seed).expect("it is small");
        let themes =
            if matches!(style, Style::Caves | Style::Caverns) { UNDERGROUND } else { OUTDOORS };
        let theme = Theme::built_in(themes[(seed % themes.len() as u64) as usize]);
        theme.and_then(|theme| terrain.set_theme(&theme)).expect("it is built in");
        terrain
    }
}

/// Everything needed to start a match.
#[derive(Clone)]
pub struct MatchSpec {
    /// Weapons and tuning.
    pub rules: Arc<Rules>,
    /// Where.
    pub map: Map,
    /// Decides all that is left to chance.
    pub seed: u64,
    /// How it is won.
    pub terms: Terms,
    /// Who fights.
    pub seats: Vec<Seat>,
}

impl MatchSpec {
    /// An endless match of the strongest bots, with random weapons.
    pub fn of_bots(map: Map, rules: Arc<Rules>, worms: usize, seed: u64) -> Self {
        let entrants = Setup::random(rules.clone(), worms.min(MAX_WORMS), seed).entrants;
        let seat = |(colour, entrant)| Seat::new(colour, Driver::Bot(Strength::Hard), entrant);
        let seats = entrants.into_iter().enumerate().map(seat).collect();
        Self { rules, map, seed, terms: Terms::ENDLESS, seats }
    }

    /// Whether it has teams, and everybody is in the same one.
    pub fn is_one_sided(&self) -> bool {
        let is_same = |pair: &[Seat]| pair[0].entrant.team == pair[1].entrant.team;
        self.terms.has_teams && self.seats.windows(2).all(is_same)
    }

    /// Returns the match before its first tick.
    pub fn start(&self) -> Result<Duel, NoRoom> {
        let entrants = self.seats.iter().map(|seat| seat.entrant).collect();
        let setup =
            Setup { rules: self.rules.clone(), terms: self.terms, entrants, seed: self.seed };
        Duel::new(self.map.terrain(self.seats.len(), self.seed), &setup)
    }
}

/// A tick that has been played. After a rollback the same one comes again, perhaps with other events.
#[derive(Clone, Debug)]
pub struct Played {
    /// Its number.
    pub tick: u32,
    /// What happened in it.
    pub events: Vec<Event>,
}

/// A match as it is to be shown now.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The newest state, which online may depend on predicted inputs.
    pub duel: &'a Duel,
    /// The newest state that no rollback can change.
    pub confirmed: &'a Duel,
    /// One for each of its worms.
    pub seats: &'a [Seat],
}

impl Scene<'_> {
    /// The worms of the people at this machine, in the order of their numbers.
    pub fn own_worms(&self) -> Vec<usize> {
        let is_own = |index: &usize| matches!(self.seats[*index].driver, Driver::Local(_));
        (0..self.seats.len()).filter(is_own).collect()
    }
}
