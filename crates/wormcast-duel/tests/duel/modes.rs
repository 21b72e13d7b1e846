//! How each mode is won.

use wormcast_duel::{Duel, Mode, Outcome, Side};

use crate::stage::{bots_play, crowded};

/// Gives the finished match, and the winning and next best scores.
fn played(mode: Mode, goal: u32, has_teams: bool) -> (Duel, [u32; 2]) {
    let mut duel = crowded(mode, Some(goal), has_teams);
    bots_play(&mut duel, 30_000, |_| {});
    let standings = duel.standings();
    assert_eq!(standings.len(), if has_teams { 2 } else { 8 });
    assert_eq!(matches!(standings[0].side, Side::Team(_)), has_teams);
    assert_eq!(duel.state.outcome, Some(Outcome::Won(standings[0].side)));
    (duel, [standings[0].score, standings[1].score])
}

#[test]
fn the_last_side_with_a_life_wins() {
    for has_teams in [false, true] {
        let (_, [best, next]) = played(Mode::LastAlive, 3, has_teams);
        assert!(best > 0 && next == 0);
    }
}

#[test]
fn a_deathmatch_lasts_its_time_and_has_one_leader() {
    for has_teams in [false, true] {
        let (duel, [best, next]) = played(Mode::Deathmatch, 40, has_teams);
        assert!(best > next && duel.state.tick >= 2400);
    }
}

#[test]
fn bots_hold_the_zone_until_one_side_has_its_seconds() {
    for has_teams in [false, true] {
        let (_, [best, next]) = played(Mode::Zone, 10, has_teams);
        assert!(best == 10 && next < 10);
    }
}

#[test]
fn nobody_is_killed_by_a_friend() {
    let mut duel = crowded(Mode::Deathmatch, None, true);
    bots_play(&mut duel, 4000, |duel| {
        for kill in &duel.state.kills {
            assert!(kill.by == kill.worm || duel.side_of(kill.by) != duel.side_of(kill.worm));
        }
    });
    assert!(duel.standings()[0].score > 3);
}
