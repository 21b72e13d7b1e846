//! The pages of the menus.

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Title,
    Setup,
    Seats,
    Seat(usize),
    Keys(usize),
    /// How to play by touch.
    Help,
    Pause,
    /// Whether a match that is under way is to end for one on the sandbox's map.
    Challenge,
    Result,
    Lobby,
    BrokenLink,
    Room,
    OwnWorm,
    People,
    /// Who may join.
    Door,
}
