//! Measures wormcast beside its peers. `docs/performance.md` has the method.

mod bits;
mod costs;
mod crates;
mod edits;
mod maps;
mod queries;
mod race;
mod report;

use clap::Parser;

use maps::{FRESH, LIERO, Map, TENFOLD, battered, hills};
use race::Figures;
use report::Row;

type Case = (&'static str, fn(&Map) -> Figures);

const CASES: [Case; 16] = [
    ("carve-8", |map| edits::carve(map, 8)),
    ("carve-32", |map| edits::carve(map, 32)),
    ("carve-128", |map| edits::carve(map, 128)),
    ("scorch-8", |map| edits::scorch(map, 8)),
    ("scorch-32", |map| edits::scorch(map, 32)),
    ("point", queries::point),
    ("box-8x14", queries::boxes),
    ("ray-16", |map| queries::ray(map, 16)),
    ("ray-1000", |map| queries::ray(map, 1000)),
    ("walker-tick", queries::walkers),
    ("shell-tick", queries::shells),
    ("outline-map", |map| edits::outline(map, false)),
    ("outline-crater", |map| edits::outline(map, true)),
    ("rollback", edits::rollback),
    ("redraw-crater", edits::redraw_crater),
    ("memory", queries::memory),
];

/// These should cost about the same on a map of any size.
const LOCAL_CASES: [&str; 3] = ["carve-32", "rollback", "redraw-crater"];

#[derive(Parser)]
struct Options {
    /// Print only the fresh map's ratios, as JSON
    #[arg(long)]
    json: bool,
    /// Also draw the chart into this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<std::path::PathBuf>,
    /// Run only the cases whose names hold this, on the fresh map. `costs` runs those with no peer
    filter: Option<String>,
}

fn main() -> std::io::Result<()> {
    let Options { json, chart, filter } = Options::parse();
    let cases: Vec<_> =
        CASES.into_iter().filter(|case| case.0.contains(filter.as_deref().unwrap_or(""))).collect();
    let run = |terrain: wormcast::Terrain, wanted: &dyn Fn(&str) -> bool| -> Vec<Figures> {
        let shares = terrain
            .material_counts()
            .into_iter()
            .map(|(_, count)| format!("{}%", count * 100 / terrain.bounds().pixel_count()));
        eprintln!(
            "{}x{}: air, dirt and rock are {}",
            terrain.width(),
            terrain.height(),
            shares.collect::<Vec<_>>().join(", ")
        );
        let map = Map::of(terrain);
        cases
            .iter()
            .map(|(name, case)| if wanted(name) { case(&map) } else { Vec::new() })
            .collect()
    };
    let mut maps = vec![run(hills(FRESH), &|_| true)];
    if filter.is_none() {
        if !json {
            maps.extend(
                [battered(hills(FRESH)), hills(LIERO)].map(|terrain| run(terrain, &|_| true)),
            );
        }
        maps.push(run(hills(TENFOLD), &|name| !json || LOCAL_CASES.contains(&name)));
    }

    let mut rows = Vec::new();
    for (index, &(case, _)) in cases.iter().enumerate() {
        for (place, &(peer, _)) in maps[0][index].iter().enumerate().skip(1) {
            let figures =
                maps.iter().filter_map(|map| Some([map[index].first()?.1, map[index][place].1]));
            rows.push(Row { case, peer, figures: figures.collect() });
        }
        if let ([fresh, .., tenfold], true) = (&maps[..], LOCAL_CASES.contains(&case)) {
            rows.push(Row {
                case,
                peer: "small",
                figures: vec![[tenfold[index][0].1, fresh[index][0].1]],
            });
        }
    }
    if json {
        println!("{:#}", report::json(&rows));
    } else {
        report::print_table(&rows);
        if filter.is_none_or(|filter| filter == "costs") {
            costs::print();
        }
    }
    chart.map_or(Ok(()), |path| std::fs::write(path, report::chart(&rows)))
}
