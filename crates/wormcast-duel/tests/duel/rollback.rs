//! Going back, saving, and what may not change a fight.

use wormcast_duel::{Button, Duel, Gore, Input, Mode, Saved};

use crate::stage::{Bots, bots_play, burning, crowded, hold};

struct Session;

impl ggrs::Config for Session {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Duel;
    type Address = ();
}

/// Returns how much sand and water moved, how many reactions there were, and for how many ticks chunks fell.
fn sync_test(mut duel: Duel) -> [u64; 4] {
    let builder = ggrs::SessionBuilder::<Session>::new().with_num_players(8).unwrap();
    let builder = builder.with_max_prediction_window(9).with_check_distance(8);
    let mut session = builder.start_synctest_session().unwrap();
    let mut straight = duel.clone();
    let mut bots = Bots::for_all(&duel);
    let mut totals = [0; 4];
    for _ in 0..900 {
        let inputs = bots.inputs(&duel);
        straight.step(&inputs);
        let flow = straight.terrain.clone().flow();
        let falls = straight.breaker.chunk_ids().count().min(1) as u64;
        let counts = [flow.sand, flow.water, flow.reactions, falls];
        totals = std::array::from_fn(|kind| totals[kind] + counts[kind]);
        for (player, &input) in inputs.iter().enumerate() {
            session.add_local_input(player, input).unwrap();
        }
        for request in session.advance_frame().unwrap() {
            grant(request, &mut duel);
        }
    }
    assert_eq!((duel.checksum(), &duel.terrain), (straight.checksum(), &straight.terrain));
    assert!(!duel.state.kills.is_empty());
    totals
}

#[test]
fn ggrs_s_sync_test_passes_with_eight_worms_in_every_mode_while_sand_and_water_move() {
    for (mode, has_teams) in Mode::ALL.into_iter().zip([false, true, false]) {
        let [sand, water, ..] = sync_test(crowded(mode, Some(60), has_teams));
        assert!(sand.min(water) > 1000);
    }
}

#[test]
fn ggrs_s_sync_test_passes_while_a_mine_burns_and_falls() {
    let [_, liquid, reactions, falling] = sync_test(burning(Mode::Zone, true));
    assert!(liquid.min(reactions) > 5000 && falling > 20, "{liquid} {reactions} {falling}");
}

fn grant(request: ggrs::GgrsRequest<Session>, duel: &mut Duel) {
    match request {
        ggrs::GgrsRequest::SaveGameState { cell, frame } => {
            cell.save(frame, Some(duel.clone()), Some(duel.checksum().into()));
        }
        ggrs::GgrsRequest::LoadGameState { cell, .. } => {
            // A branch that is thrown away must leave no trace.
            hold(duel, &[Button::Fire, Button::Dig], 1);
            *duel = cell.load().unwrap();
        }
        ggrs::GgrsRequest::AdvanceFrame { inputs } => {
            duel.step(&inputs.iter().map(|input| input.0).collect::<Vec<_>>());
        }
    }
}

fn as_bytes(duel: &Duel) -> Vec<u8> {
    postcard::to_allocvec(&duel.save().unwrap()).unwrap()
}

#[test]
fn a_match_that_is_serialised_at_every_tick_goes_on_to_the_same_checksum() {
    let fresh = crowded(Mode::Zone, Some(60), true);
    let mut duel = fresh.clone();
    let mut bots = Bots::for_all(&duel);
    let mut copy = fresh.clone();
    for tick in 0..1500 {
        let inputs = bots.inputs(&duel);
        duel.step(&inputs);
        copy = fresh.restored(&postcard::from_bytes(&as_bytes(&copy)).unwrap()).unwrap();
        copy.step(&inputs);
        assert_eq!(copy.checksum(), duel.checksum(), "at tick {tick}");
    }
    assert!(!duel.state.kills.is_empty());
}

#[test]
fn a_damaged_state_is_refused_or_plays_on() {
    let fresh = burning(Mode::Zone, true);
    let mut duel = fresh.clone();
    bots_play(&mut duel, 500, |_| {});
    let bytes = as_bytes(&duel);
    let state_bytes = postcard::to_allocvec(&duel.state).unwrap().len();
    let mut random = oorandom::Rand32::new(1);
    let mut played = 0;
    for _ in 0..1500 {
        let mut damaged = bytes.clone();
        damaged[bytes.len() - 1 - random.rand_range(0..state_bytes as u32) as usize] =
            random.rand_u32() as u8;
        let saved = postcard::from_bytes::<Saved>(&damaged).ok();
        if let Some(mut duel) = saved.and_then(|saved| fresh.restored(&saved).ok()) {
            Bots::for_all(&duel).inputs(&duel);
            hold(&mut duel, &[Button::Fire, Button::Rope], 3);
            played += 1;
        }
    }
    assert!((100..1400).contains(&played), "{played}");
}

#[test]
fn gore_cannot_change_a_fight() {
    let mut duel = crowded(Mode::Deathmatch, None, false);
    let mut other = duel.clone();
    other.gore = Gore::new(99);
    bots_play(&mut duel, 1500, |_| {});
    bots_play(&mut other, 1500, |_| {});
    assert!(duel.checksum() == other.checksum() && duel.terrain != other.terrain);
}
