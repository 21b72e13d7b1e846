//! Measures wormcast beside its peers. `docs/performance.md` has the method.

mod automaton;
mod bits;
mod bots;
mod calls;
mod costs;
mod crates;
mod edits;
mod flat;
mod flow;
mod frames;
mod loading;
mod maps;
mod memory;
mod queries;
mod race;
mod report;
mod routes;
mod scenes;

use clap::Parser;
use wormcast_scenes::{CAVE_IN, CHASE, DAM, FOREST_FIRE, RAIN, SHOWER, TORCH};

use frames::{Action, Then, frames};
use maps::{FRESH, LIERO, Map, TENFOLD, battered, hills};
use race::Figures;
use report::Row;

type Case = (&'static str, fn(&Map) -> Figures);

const CASES: &[Case] = &[
    ("frame-blast", |map| frames(map, Action::Blast, Then::Upload)),
    ("frame-fight", |map| frames(map, Action::Fight, Then::Upload)),
    ("frame-fight", |map| frames(map, Action::Fight, Then::UploadThemed)),
    ("frame-dig", |map| frames(map, Action::Dig, Then::Upload)),
    ("frame-rollback", |map| frames(map, Action::Fight, Then::Snapshot)),
    ("carve-8", |map| edits::carve(map, 8)),
    ("carve-32", |map| edits::carve(map, 32)),
    ("scorch-8", |map| edits::scorch(map, 8)),
    ("scorch-32", |map| edits::scorch(map, 32)),
    ("box-8x14", queries::boxes),
    ("ray-16", |map| queries::ray(map, 16)),
    ("ray-1000", |map| queries::ray(map, 1000)),
    ("walker-tick", queries::walkers),
    ("shell-tick", queries::shells),
    ("outline-map", |map| edits::outline(map, false)),
    ("outline-crater", |map| edits::outline(map, true)),
    ("rollback", edits::rollback),
    ("route-fly", routes::fly),
    ("route-repair", routes::repair),
    ("flow-sand", flow::sand),
    ("flow-water", flow::water),
    ("flow-trickle", flow::trickle),
    ("flow-fire", flow::fire),
    ("flow-rain", flow::rain),
    ("fill-under-water", flow::fill_under_water),
    ("rain-upload", flow::rain_upload),
    ("worst-dam", |map| scenes::worst(map, DAM)),
    ("worst-rain", |map| scenes::worst(map, RAIN)),
    ("worst-forest-fire", |map| scenes::worst(map, FOREST_FIRE)),
    ("worst-cave-in", |map| scenes::worst(map, CAVE_IN)),
    ("worst-shower", |map| scenes::worst(map, SHOWER)),
    ("worst-chase", |map| scenes::worst(map, CHASE)),
    ("worst-torch", |map| scenes::worst(map, TORCH)),
    ("worst-bots", bots::worst),
    ("open-png", loading::open_png),
    ("memory", memory::collision),
    ("memory-picture", memory::picture),
];

/// These should cost about the same on a map of any size.
const LOCAL_CASES: &[&str] = &[
    "frame-blast",
    "carve-32",
    "rollback",
    "route-repair",
    "flow-trickle",
    "flow-rain",
    "fill-under-water",
];

#[derive(Parser)]
struct Options {
    /// Print the ratios as JSON, and nothing else
    #[arg(long)]
    json: bool,
    /// Also draw the chart into this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<std::path::PathBuf>,
    /// Run only the cases whose names hold this. `calls` times each public call, `costs` the game and Rapier, and `scenes` the shared scenes. `soak`, which runs only by name, plays for an hour
    filter: Option<String>,
}

/// The figures of each case on one map. The map is made only if there is a case to run.
fn run(terrain: impl FnOnce() -> wormcast::Terrain, cases: &[Case]) -> Vec<Figures> {
    let map = std::cell::LazyCell::new(|| Map::of(terrain()));
    cases.iter().map(|(_, case)| case(&map)).collect()
}

fn main() -> std::io::Result<()> {
    let Options { json, chart, filter } = Options::parse();
    let wants = |name: &str| name.contains(filter.as_deref().unwrap_or(""));
    if filter.as_deref() == Some("soak") {
        memory::print_soak();
        return Ok(());
    }
    let cases: Vec<Case> = CASES.iter().copied().filter(|case| wants(case.0)).collect();
    let local: Vec<Case> =
        cases.iter().copied().filter(|case| LOCAL_CASES.contains(&case.0)).collect();
    let fresh = run(|| hills(FRESH), &cases);
    let liero = run(|| hills(LIERO), &cases);
    let worn = run(|| battered(hills(FRESH)), if json || filter.is_some() { &[] } else { &cases });
    let mut tenfold = run(|| hills(TENFOLD), &local).into_iter();

    let mut rows = Vec::new();
    for (index, &(case, _)) in cases.iter().enumerate() {
        for (place, &(peer, _)) in fresh[index].iter().enumerate().skip(1) {
            let pair = |figures: &Figures| [figures[0].1, figures[place].1];
            let liero = Some(pair(&liero[index]));
            rows.push(Row {
                case,
                peer,
                fresh: pair(&fresh[index]),
                liero,
                battered: worn.get(index).map(pair),
            });
        }
        if LOCAL_CASES.contains(&case)
            && let Some(tenfold) = tenfold.next()
        {
            let fresh = [tenfold[0].1, fresh[index][0].1];
            rows.push(Row { case, peer: "small", fresh, liero: None, battered: None });
        }
    }
    if json {
        println!("{:#}", report::json(&rows));
    } else {
        report::print_table(&rows);
        if wants("calls") {
            calls::print();
        }
        if wants("costs") {
            costs::print();
        }
        if wants("scenes") {
            scenes::print(FRESH);
        }
    }
    chart.map_or(Ok(()), |path| std::fs::write(path, report::chart(&rows)))
}
