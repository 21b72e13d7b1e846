//! Seeded play with everything at once: cuts, sand, water, oil, smoke, debris and eight bodies.

use std::collections::BTreeMap;

use oorandom::Rand32;
use wormcast::{
    Anchors, Body, Breaker, Cut, FallEvent, Fluid, Layer, Material, Replace, Shape, Sides, Stamp,
    Style, Terrain, Walker,
};

const TICKS: u32 = 500;

#[derive(Clone)]
struct Play {
    land: Terrain,
    breaker: Breaker,
    bodies: Vec<Body>,
    /// How many pixels of each material, and of water and oil, there must be.
    ledger: BTreeMap<Material, u64>,
    liquids: [u64; 2],
    chunks: u32,
}

fn census(land: &Terrain, breaker: &Breaker) -> BTreeMap<Material, u64> {
    let mut totals = BTreeMap::new();
    for (material, pixels) in land.material_counts().into_iter().chain(breaker.material_counts()) {
        *totals.entry(material).or_default() += pixels;
    }
    totals.retain(|&material, pixels| material != Material::AIR && *pixels > 0);
    totals
}

fn liquids(land: &Terrain) -> [u64; 2] {
    [Fluid::WATER, Fluid::OIL].map(|fluid| land.amount_in(land.bounds(), fluid))
}

impl Play {
    fn new(mut land: Terrain, anchors: Anchors) -> Self {
        land.set_walls(Sides::ALL);
        let places: Vec<_> =
            Walker::default().standing_places(&land, land.bounds(), [5, 9], 0).collect();
        let bodies = places
            .iter()
            .step_by(places.len() / 8 + 1)
            .map(|&place| Body::new(place, [5, 9]))
            .collect();
        let breaker = Breaker::new(&land).with_anchors(anchors);
        Self {
            ledger: census(&land, &breaker),
            liquids: liquids(&land),
            land,
            breaker,
            bodies,
            chunks: 0,
        }
    }

    /// Makes an edit near a body, where it matters most.
    fn edit(&mut self, random: &mut Rand32) {
        let Self { land, breaker, bodies, .. } = self;
        let near = bodies
            .get(random.rand_range(0..8) as usize)
            .map_or(land.bounds().centre(), |body| body.pixel);
        let [x, y] = near.map(|v| v + random.rand_range(0..100) as i32 - 60);
        match random.rand_range(0..7) {
            0..=2 => {
                let corners = [
                    [x - 30, y - 25],
                    [x + 35, y - 20],
                    [x + 25, y + 25],
                    [x - 35, y + 20],
                    [x - 30, y - 25],
                ];
                corners
                    .windows(2)
                    .for_each(|side| _ = land.carve(Shape::capsule(side[0], side[1], 3)));
                land.carve(Shape::capsule([x - 10, y + 45], [x + 25, y + 50], 26));
            }
            3 => _ = breaker.blast(land, &Stamp::crater(16), [x, y], Cut::default()),
            4 => _ = land.fill(Shape::circle([x, y], 9), Material::SAND, Replace::Air),
            5 => {
                land.pour(Shape::circle([x, y], 16));
                land.add(Shape::circle([x + 9, y - 9], 16), Fluid::OIL);
                land.add(Shape::circle([x, y], 30), Fluid::SMOKE);
            }
            _ => _ = land.loosen(Shape::circle([x, y], 12)),
        }
        self.ledger = census(&self.land, &self.breaker);
        self.liquids = liquids(&self.land);
    }

    fn tick(&mut self, tick: u32) {
        if tick.is_multiple_of(20) {
            self.edit(&mut Rand32::new(tick.into()));
        }
        let Self { land, breaker, bodies, .. } = self;
        let events = breaker.step(land, &mut *bodies);
        for (index, body) in bodies.iter_mut().enumerate() {
            let is_told = events.contains(&FallEvent::Crushed { body: index });
            assert_eq!(land.overlaps(body.area(), Layer::Bodies), is_told);
            Walker::default().step(
                land,
                body,
                if (tick / 70 + index as u32).is_multiple_of(2) { 0.5 } else { -0.5 },
            );
        }
        land.flow_among(&bodies.iter().map(Body::area).collect::<Vec<_>>());
        self.chunks +=
            events.iter().filter(|event| matches!(event, FallEvent::Spawn { .. })).count() as u32;
    }

    fn assert_conserved(&self, context: &str) {
        assert_eq!(census(&self.land, &self.breaker), self.ledger, "{context}");
        assert_eq!(liquids(&self.land), self.liquids, "liquids, {context}");
    }

    fn summary(&self) -> (u64, u64, &[Body]) {
        (self.land.checksum(), self.breaker.checksum(), &self.bodies)
    }
}

/// Returns how many chunks fell.
fn check(name: &str, land: Terrain, anchors: Anchors) -> u32 {
    let mut play = Play::new(land, anchors);
    let base = play.land.clone();
    let mut twin = play.clone();
    for tick in 0..TICKS {
        let reload = |play: &Play| {
            postcard::from_bytes(&postcard::to_allocvec(&play.breaker).unwrap()).unwrap()
        };
        match tick % 150 {
            33 => twin = twin.clone(),
            66 => {
                (twin.land, twin.breaker) =
                    (Terrain::from_wcmap(&twin.land.to_wcmap().unwrap()).unwrap(), reload(&twin))
            }
            109 => {
                let patch = twin.land.patch_since(&base).unwrap();
                (twin.land, twin.breaker) = (base.clone(), reload(&twin));
                twin.land.apply_patch(&patch).unwrap();
            }
            _ => {}
        }
        play.tick(tick);
        twin.tick(tick);
        play.assert_conserved(&format!("{name} at tick {tick}"));
        assert_eq!(play.summary(), twin.summary(), "{name} at tick {tick}");
    }
    assert!(crate::support::rgba(&play.land) == crate::support::rgba(&twin.land), "{name}");
    play.chunks
}

#[test]
fn generated_maps_conserve_each_material_and_go_on_alike() {
    for (seed, style) in [Style::Caves, Style::Islands, Style::Lakes].into_iter().enumerate() {
        let land = Terrain::generate(500, 300, style, seed as u64).unwrap();
        assert!(check(&format!("{style:?}"), land, Anchors::default().with_materials([])) > 3);
    }
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn real_maps_conserve_each_material_and_go_on_alike() {
    let mut chunks = 0;
    for path in crate::real_play::level_paths() {
        chunks +=
            check(&path.display().to_string(), Terrain::open(&path).unwrap(), Anchors::default());
    }
    assert!(chunks > 50, "{chunks}");
}
