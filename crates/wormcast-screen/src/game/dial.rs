//! The values in a menu that left and right change.

/// A number is a seat's.
#[derive(Clone, Copy, PartialEq)]
pub enum Dial {
    Mode,
    Goal,
    Map,
    Worms,
    Teams,
    Falls,
    Dark,
    Strength,
    Colour(usize),
    Driver(usize),
    Team(usize),
    Weapon {
        seat: usize,
        slot: usize,
    },
    /// These two are for a room.
    Bots,
    Mouse,
}

/// The place that is `by` on from `at`, among so many that go round.
pub fn turned(at: usize, by: isize, count: usize) -> usize {
    (at as isize + by).rem_euclid(count as isize) as usize
}

/// The one of `all` that is `by` on from `value`.
pub fn next<T: Copy + PartialEq>(all: &[T], value: T, by: isize) -> T {
    all[turned(all.iter().position(|&other| other == value).unwrap_or(0), by, all.len())]
}
