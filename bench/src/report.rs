//! The figures as a table, as JSON and as a chart.

use serde_json::{Value, json};

/// One case against one peer, with ours and theirs on each map that was run.
pub struct Row {
    pub case: &'static str,
    pub peer: &'static str,
    pub fresh: [f64; 2],
    pub liero: Option<[f64; 2]>,
    pub battered: Option<[f64; 2]>,
}

fn rounded(value: f64) -> String {
    format!("{value:.*}", if value < 1.0 { 2 } else { usize::from(value < 10.0) })
}

fn in_units(value: f64, units: [&str; 4]) -> String {
    let step = ((value as u64).max(1).ilog10() / 3).min(3);
    format!("{} {}", rounded(value / 1000_u64.pow(step) as f64), units[step as usize])
}

pub fn duration(nanoseconds: f64) -> String {
    in_units(nanoseconds, ["ns", "µs", "ms", "s"])
}

pub fn size(bytes: f64) -> String {
    in_units(bytes, ["B", "kB", "MB", "GB"])
}

fn pixels(count: f64) -> String {
    format!("{count:.0} px")
}

pub fn json(rows: &[Row]) -> Value {
    let entry = |case: String, peer: &str, [ours, theirs]: [f64; 2]| json!({ "case": case, "peer": peer, "ours": ours, "theirs": theirs, "ratio": theirs / ours });
    let fresh = rows.iter().map(|row| entry(row.case.into(), row.peer, row.fresh));
    let liero = rows
        .iter()
        .filter_map(|row| Some(entry(format!("{}@liero", row.case), row.peer, row.liero?)));
    fresh.chain(liero).collect()
}

pub fn print_table(rows: &[Row]) {
    println!("\n| Case | Peer | Ours | Theirs | Fresh | Battered | Liero's size | Ours there |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for Row { case, peer, fresh, liero, battered } in rows {
        let unit = match *case {
            "rain-upload" => pixels,
            _ if case.starts_with("memory") => size,
            _ => duration,
        };
        let [ours, theirs] = fresh.map(unit);
        let small = liero.map_or(String::new(), |[ours, _]| unit(ours));
        let [a, b, c] = [Some(*fresh), *battered, *liero]
            .map(|pair| pair.map_or(String::new(), |[ours, theirs]| rounded(theirs / ours) + "×"));
        println!("| {case} | {peer} | {ours} | {theirs} | {a} | {b} | {c} | {small} |");
    }
}

/// A dot for each peer of each case on the fresh map, on a logarithmic scale.
pub fn chart(rows: &[Row]) -> String {
    const PEERS: [(&str, &str); 5] = [
        ("pixel_map", "#d55e00"),
        ("parry", "#cc79a7"),
        ("bytes", "#0072b2"),
        ("bits", "#009e73"),
        ("flat", "#000000"),
    ];
    let has_dot =
        |rows: &&[Row]| rows.iter().any(|row| PEERS.iter().any(|peer| peer.0 == row.peer));
    let cases: Vec<_> = rows.chunk_by(|a, b| a.case == b.case).filter(has_dot).collect();
    let height = cases.len() * 20 + 76;
    let x_of = |ratio: f64| 270.0 + libm::log10(ratio) * 110.0;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="740" height="{height}" font-family="sans-serif" font-size="13"><rect width="740" height="{height}" fill="#fff"/>"##
    );
    svg += r#"<text x="10" y="20">The peer's cost over ours: right of 1× is in our favour</text>"#;
    for (i, (peer, colour)) in PEERS.into_iter().enumerate() {
        svg += &format!(
            r#"<text x="{}" y="20" fill="{colour}">● {peer}</text>"#,
            [400, 495, 555, 620, 675][i]
        );
    }
    for ratio in [0.1, 1.0, 10.0, 100.0, 1000.0, 10_000.0] {
        let x = x_of(ratio);
        let ink = if ratio == 1.0 { "#000" } else { "#ccc" };
        svg += &format!(
            r#"<path d="M{x} 34V{}" stroke="{ink}"/><text x="{x}" y="{}" text-anchor="middle">{ratio}×</text>"#,
            height - 30,
            height - 12
        );
    }
    for (line, rows) in cases.into_iter().enumerate() {
        let y = 48 + line * 20;
        svg += &format!(
            "\n<text x=\"10\" y=\"{}\">{}</text><path d=\"M140 {y}H710\" stroke=\"#eee\"/>",
            y + 4,
            rows[0].case
        );
        for (row, (_, colour)) in
            rows.iter().filter_map(|row| Some((row, PEERS.iter().find(|peer| peer.0 == row.peer)?)))
        {
            svg += &format!(
                r#"<circle cx="{:.0}" cy="{y}" r="5" fill="{colour}"/>"#,
                x_of(row.fresh[1] / row.fresh[0])
            );
        }
    }
    svg + "</svg>\n"
}
