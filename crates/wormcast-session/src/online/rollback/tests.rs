use wormcast::{Material, Terrain};
use wormcast_duel::{Button, Chance, MAX_WORMS, Rules};

use super::*;
use crate::spec::{Map, MatchSpec};

const IDLE: u16 = 0;
const LEFT: u16 = 1 << Button::Left as u16;

fn duel(worms: usize) -> Duel {
    let ground = |_, y| if y < 50 { Material::AIR } else { Material::DIRT };
    let map = Map::Own(Terrain::from_fn(300, 120, ground).unwrap());
    MatchSpec::of_bots(map, Rules::standard(), worms, 1).start().unwrap()
}

/// Player 0 of two, each with one seat, after `ticks` ticks with nothing from player 1.
fn ahead_by(ticks: usize) -> Rollback {
    let mut rollback = Rollback::new(duel(2), 2, Some(0), vec![0, 1]);
    for tick in 1..=ticks as u32 {
        assert_eq!(step(&mut rollback), [tick]);
    }
    rollback
}

/// Returns the ticks that were simulated.
fn step(rollback: &mut Rollback) -> Vec<u32> {
    let mut played = Vec::new();
    rollback.step(|_| TickInputs::default(), &mut played, |_| {});
    played.iter().map(|played| played.tick).collect()
}

fn all_seats(bits: u16) -> TickInputs {
    [Input::from_bits(bits); MAX_WORMS]
}

/// Random buttons for every seat, held for about ten ticks at a time.
fn random_inputs(chance: &mut Chance, ticks: usize) -> Vec<TickInputs> {
    let mut held = TickInputs::default();
    let next = |_| {
        if chance.pick(10) == 0 {
            held = std::array::from_fn(|_| Input::from_bits(chance.pick(1 << 16) as u16));
        }
        held
    };
    (0..ticks).map(next).collect()
}

#[test]
fn random_delays_confirm_the_same_states_as_a_plain_run() {
    const TICKS: usize = 300;
    const OWNERS: [usize; 4] = [0, 1, 2, 0];
    for seed in 0..12 {
        let mut chance = Chance::new(seed, 0);
        let inputs = [(); 3].map(|()| random_inputs(&mut chance, TICKS + MAX_PREDICTION));
        let mut plain = duel(OWNERS.len());
        let local = [Some(0), Some(2), None][seed as usize % 3];
        let mut rollback = Rollback::new(plain.clone(), inputs.len(), local, OWNERS.to_vec());
        let mut delivered = [0; 3];
        let mut confirmed = Vec::new();
        let [mut stalls, mut rollbacks] = [0; 2];
        for _ in 0..TICKS * 10 {
            for player in (0..inputs.len()).filter(|&player| Some(player) != local) {
                let count = if chance.pick(20) == 0 { chance.pick(30) } else { 0 };
                let burst = delivered[player]..TICKS.min(delivered[player] + count);
                delivered[player] = burst.end;
                assert!(rollback.receive(player, &inputs[player][burst]));
            }
            let mut played = Vec::new();
            let has_advanced = rollback.step(
                |duel| inputs[local.unwrap_or(1)][duel.state.tick as usize],
                &mut played,
                |duel| confirmed.push(duel.checksum()),
            );
            assert!(played.len() <= MAX_PREDICTION + 1);
            stalls += usize::from(!has_advanced);
            rollbacks += usize::from(played.len() > 1);
            if confirmed.len() == TICKS {
                break;
            }
        }
        let plain_step = |tick: usize| {
            let seats: [_; 4] = std::array::from_fn(|seat| inputs[OWNERS[seat]][tick][seat]);
            plain.step(&seats);
            plain.checksum()
        };
        assert_eq!(confirmed, (0..TICKS).map(plain_step).collect::<Vec<_>>(), "seed {seed}");
        assert!(stalls > 0 && rollbacks > 0, "seed {seed} is too easy");
    }
}

#[test]
fn a_rollback_starts_at_the_first_wrong_prediction() {
    let mut rollback = ahead_by(5);
    rollback.receive(1, &[IDLE, IDLE, LEFT].map(all_seats));
    assert_eq!(step(&mut rollback), [3, 4, 5, 6]);
    assert_eq!(rollback.confirmed().state.tick, 3);
}

#[test]
fn a_held_button_is_predicted_and_costs_no_more_rollbacks() {
    let mut rollback = ahead_by(3);
    rollback.receive(1, &[all_seats(LEFT)]);
    assert_eq!(step(&mut rollback), [1, 2, 3, 4]);
    assert_eq!(step(&mut rollback), [5]);
    rollback.receive(1, &[all_seats(LEFT); 4]);
    assert_eq!(step(&mut rollback), [6]);
    assert_eq!(rollback.confirmed().state.tick, 5);
}

#[test]
fn inputs_for_seats_of_others_cause_no_rollback() {
    let mut rollback = ahead_by(3);
    let mut inputs = all_seats(u16::MAX);
    inputs[1] = Input::default();
    rollback.receive(1, &[inputs; 3]);
    assert_eq!(step(&mut rollback), [4]);
}

#[test]
fn at_the_prediction_limit_it_waits_without_reading_buttons() {
    let mut rollback = ahead_by(MAX_PREDICTION);
    assert!(!rollback.step(|_| panic!("a press would be lost"), &mut Vec::new(), |_| {}));
    assert_eq!(rollback.leads().collect::<Vec<_>>(), [(1, 24)]);
    rollback.receive(1, &[all_seats(IDLE)]);
    assert_eq!(step(&mut rollback), [25]);
    assert_eq!(step(&mut rollback), []);
}

#[test]
fn a_lone_player_confirms_each_tick_at_once() {
    let mut rollback = Rollback::new(duel(2), 1, Some(0), vec![0, 0]);
    assert_eq!(step(&mut rollback), [1]);
    assert_eq!(rollback.confirmed().state.tick, 1);
}

#[test]
fn a_flood_of_inputs_is_refused_once_the_buffer_is_full() {
    let mut rollback = ahead_by(3);
    assert!(!rollback.receive(1, &vec![all_seats(LEFT); 100_000]));
    let accepted = (0..10_000).filter(|_| rollback.receive(1, &[all_seats(IDLE)])).count();
    assert_eq!(accepted, 3 + MAX_BUFFERED);
    assert_eq!(rollback.leads().collect::<Vec<_>>(), [(1, -600)]);
    assert_eq!(step(&mut rollback), [4]);
}
