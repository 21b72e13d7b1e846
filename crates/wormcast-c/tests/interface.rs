//! What the other languages rely on. Their own tests, which need their tools, are in `tests/languages`.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use wormcast::{
    Body, Bounce, Breaker, FallEvent, Flight, Fluid, Material, Rect, Replace, Shape, Shell, Stamp,
    Style, Terrain, Walker,
};
use wormcast_c::basics::{WcPixel, WcRect};
use wormcast_c::errors::{WC_ERROR_INVALID, WC_ERROR_SHORT_BUFFER, WC_OK};
use wormcast_c::flight::{WcImpact, wc_flight_step, wc_shell_new};
use wormcast_c::settings::{wc_flight_default, wc_walker_default};
use wormcast_c::terrain::WcTerrain;
use wormcast_c::walking::{wc_body_new, wc_walker_standing_places, wc_walker_step};
use wormcast_c::{
    breaker, chunks, edits, fall_events, files, flight, flow, materials, queries, reactions,
    routes, settings, shapes, surface, walking,
};

fn lakes() -> Terrain {
    Terrain::generate(320, 200, Style::Lakes, 7).unwrap()
}

/// The scenario of `examples/c/barrage.c`.
#[test]
fn the_barrage_has_the_checksum_that_every_language_is_held_to() {
    let mut land = lakes();
    let mut joiner = land.clone();
    land.fill(Shape::circle([100, 20], 10), Material::SAND, Replace::Air);
    land.pour(Rect::new(200, 5, 30, 10));
    let slick = Rect::new(250, 14, 30, 6);
    land.fill(Rect::new(240, 20, 80, 8), Material::WOOD, Replace::Air);
    land.add(slick, Fluid::OIL);
    land.ignite(slick);
    let mut breaker = Breaker::default();
    land.carve(Shape::circle([316, 24], 9));
    let (mut has_fallen, mut has_burnt) = (false, false);
    let walker = Walker::default().with_buoyancy(1.25);
    let flight = Flight::default().with_bounce(Bounce::Stop);
    let mut worm = Body::new([150, 0], [5, 9]);

    for volley in 0..5 {
        let mut rocket = Shell::new([20 + 55 * volley, 0], [0.75, 0.0]);
        let impact = loop {
            walker.step(&land, &mut worm, if volley < 3 { 0.5 } else { -0.5 });
            let impact = flight.step(&land, &mut rocket);
            land.flow_among(&[worm.area()]);
            let events = breaker.step(&mut land, [&mut worm]);
            has_fallen |= events.iter().any(|event| matches!(event, FallEvent::Impact { .. }));
            has_burnt |= land.amount_in(land.bounds(), Material::EMBER) > 0;
            if let Some(impact) = impact {
                break impact;
            }
        };
        breaker.blast(&mut land, &Stamp::crater(12), impact.pixel, Default::default());
    }
    assert!(has_fallen && has_burnt);
    land.carve(Shape::capsule(worm.pixel, [160, 199], 2));

    joiner.apply_patch(&land.patch_since(&joiner).unwrap()).unwrap();
    let expected = include_str!("../../../tests/languages/barrage.checksum");
    assert_eq!(format!("{:016x}", joiner.checksum()), expected.trim());
}

#[test]
fn plain_structs_lose_nothing_of_a_mover() {
    let map = lakes();
    let terrain = WcTerrain::from(map.clone());
    let mut rested = 0;
    for x in (10..310).step_by(20) {
        let mut body = Body::new([x, 0], [5, 9]);
        let mut shell = Shell::new([x, 5], [0.7, 0.0]).with_radius(2);
        let mut plain_body = wc_body_new(body.area().into());
        let mut plain_shell = wc_shell_new([x, 5].into(), [0.7, 0.0].into(), 2);
        for _ in 0..600 {
            let step = Walker::default().step(&map, &mut body, 0.37);
            let impact = Flight::default().step(&map, &mut shell);
            let mut plain_step = Default::default();
            let mut plain_impact = WcImpact::default();
            unsafe {
                wc_walker_step(
                    Some(&wc_walker_default()),
                    Some(&terrain),
                    &mut plain_body,
                    &0.37,
                    &mut plain_step,
                    1,
                );
                wc_flight_step(
                    Some(&wc_flight_default()),
                    Some(&terrain),
                    &mut plain_shell,
                    &mut plain_impact,
                    1,
                    null(),
                    0,
                );
            }
            assert_eq!(
                (plain_body.area, plain_body.offset, plain_step),
                (body.area().into(), body.offset().into(), step.into())
            );
            assert_eq!((plain_shell, plain_impact), (shell.into(), impact.into()));
        }
        rested += i32::from(plain_shell.at_rest);
    }
    assert!(rested > 0);
}

#[test]
fn each_of_many_bodies_gets_its_own_walk_and_report() {
    let map = lakes();
    let terrain = WcTerrain::from(map.clone());
    let mut bodies: Vec<_> = (0..75).map(|index| Body::new([4 * index, 0], [5, 9])).collect();
    let mut plain: Vec<_> = bodies.iter().map(|body| wc_body_new(body.area().into())).collect();
    let walks: Vec<_> = (0..75).map(|index| index as f32 / 40.0 - 1.0).collect();
    let mut steps = vec![Default::default(); 75];
    for _ in 0..100 {
        unsafe {
            wc_walker_step(
                Some(&wc_walker_default()),
                Some(&terrain),
                plain.as_mut_ptr(),
                walks.as_ptr(),
                steps.as_mut_ptr(),
                75,
            )
        };
        for (index, body) in bodies.iter_mut().enumerate() {
            let step = Walker::default().step(&map, body, walks[index]);
            assert_eq!((plain[index].area, steps[index]), (body.area().into(), step.into()));
        }
    }
}

#[test]
fn one_bad_shell_moves_none() {
    let terrain = WcTerrain::from(lakes());
    let before = [0, -1].map(|radius| wc_shell_new([9, 0].into(), [1.0, 0.0].into(), radius));
    let mut shells = before;
    let flight = wc_flight_default();
    let status = unsafe {
        wc_flight_step(Some(&flight), Some(&terrain), shells.as_mut_ptr(), null_mut(), 2, null(), 0)
    };
    assert_eq!((status, shells), (WC_ERROR_INVALID, before));
}

#[test]
fn a_short_buffer_is_left_alone_and_says_what_it_needs() {
    let terrain = WcTerrain::from(lakes());
    let find = |buffer: &mut [WcPixel]| {
        let mut count = 0;
        let area = WcRect { x: 0, y: 0, width: 320, height: 200 };
        let status = unsafe {
            wc_walker_standing_places(
                Some(&wc_walker_default()),
                Some(&terrain),
                area,
                [5, 9].into(),
                0,
                buffer.as_mut_ptr(),
                buffer.len() as i32,
                Some(&mut count),
            )
        };
        (status, count)
    };
    let mut short = [WcPixel::default(); 3];
    let (status, needed) = find(&mut short);
    assert_eq!((status, short), (WC_ERROR_SHORT_BUFFER, Default::default()));
    assert_eq!(find(&mut vec![WcPixel::default(); needed as usize]), (WC_OK, needed));
}

/// Compiled programs hold these sizes. A new field must come out of `reserved`.
#[test]
#[cfg(target_pointer_width = "64")]
fn structs_keep_their_sizes() {
    macro_rules! sizes {
        ($($name:ty = $size:literal,)+) => {$(assert_eq!(size_of::<$name>(), $size, stringify!($name));)+};
    }
    sizes!(
        breaker::WcAnchors = 40,
        breaker::WcFalling = 48,
        fall_events::WcFallEvent = 64,
        chunks::WcChunk = 32,
        chunks::WcConvex = 68,
        chunks::WcMass = 40,
        wormcast_c::controller::WcButtons = 5,
        wormcast_c::controller::WcControllerState = 32,
        settings::WcController = 160,
        wormcast_c::targets::WcPass = 16,
        wormcast_c::targets::WcTarget = 24,
        settings::WcCut = 24,
        edits::WcEdit = 72,
        files::WcLoader = 56,
        settings::WcFlight = 72,
        flight::WcImpact = 48,
        flight::WcShell = 64,
        flow::WcFlow = 64,
        reactions::WcReaction = 32,
        reactions::WcReacted = 64,
        settings::WcFluidSpec = 48,
        materials::WcDebris = 16,
        queries::WcCast = 44,
        queries::WcSweep = 48,
        routes::WcInput = 52,
        settings::WcRouter = 156,
        shapes::WcShape = 136,
        settings::WcMaterialSpec = 32,
        surface::WcChain = 48,
        walking::WcBody = 64,
        walking::WcStep = 32,
        settings::WcWalker = 100,
    );
}
