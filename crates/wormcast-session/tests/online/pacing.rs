//! A large map, over fast and slow uplinks.

use wormcast::{Image, Material, Terrain};
use wormcast_duel::Chance;
use wormcast_session::Connection;

use crate::net::{Net, plan};

/// In bytes a millisecond.
const MEGABIT: f64 = 125.0;

/// Its art is noise, so it takes about 1.2 MB.
fn large_map() -> Terrain {
    let ground = |_, y| if y < 60 { Material::AIR } else { Material::DIRT };
    let mut terrain = Terrain::from_fn(800, 480, ground).unwrap();
    let mut chance = Chance::new(1, 1);
    let mut shade = || (chance.share() * 256.0) as u8;
    let art = Image::from_fn(800, 480, |_, _| [shade(), shade(), shade(), 255]).unwrap();
    terrain.set_art(Some(art), None).unwrap();
    terrain
}

/// Runs until this client plays. Returns the bytes that the host sent each millisecond, on average.
fn rate_until_seated(net: &mut Net, client: usize) -> f64 {
    let (began, before) = (net.now, net.clients[0].traffic[0]);
    while net.clients[client].seat().is_none() {
        assert!(net.now < began + 60_000.0);
        net.run(100.0);
    }
    let bytes = net.clients[0].traffic[0] - before;
    assert!(bytes > 1_100_000, "{bytes} bytes");
    bytes as f64 / (net.now - began)
}

#[test]
fn a_large_map_fills_a_slow_uplink_but_the_leader_s_inputs_do_not_wait_behind_it() {
    let mut net = Net::new(2, 20.0);
    net.clients[0].uplink = MEGABIT;
    net.start(&plan(0), &large_map());
    let to_everybody = rate_until_seated(&mut net, 1);
    let late = net.add();
    let to_latecomer = rate_until_seated(&mut net, late);
    let (backlog, wait) = (net.clients[0].longest_backlog, net.clients[1].longest_wait);
    println!("{to_everybody:.0} and {to_latecomer:.0} kB/s, backlog {backlog:.0}, wait {wait:.0}");
    assert!(to_everybody.min(to_latecomer) > 0.8 * MEGABIT && backlog < 200.0 && wait < 300.0);
    net.assert_in_step();
}

#[test]
fn a_large_map_crosses_a_fast_uplink_quickly_from_near_or_far() {
    for (delay, least_rate) in [(0.0, 350.0), (75.0, 220.0)] {
        let mut net = Net::new(2, delay);
        net.start(&plan(0), &large_map());
        let rate = rate_until_seated(&mut net, 1);
        println!("{rate:.0} kB/s");
        assert!(rate > least_rate);
        assert_eq!(net.clients[0].online.connection(), Connection::Open);
    }
}

#[test]
fn a_map_is_sent_once_for_all_and_not_again_for_a_rematch() {
    let mut net = Net::new(4, 20.0);
    net.start(&plan(0), &large_map());
    net.run(1000.0);
    assert!(
        net.clients[0].online.uploading().is_some()
            && net.clients[3].online.downloading().is_some()
    );
    net.run(5000.0);
    net.clients[0].online.start(8).unwrap();
    net.run(1000.0);
    assert!(net.clients.iter().all(|client| client.seat().is_some() && client.tick() < 60));
    assert!(net.clients[0].traffic[0] < 1_400_000, "{}", net.clients[0].traffic[0]);
}
