//! The commands that look at maps, make them and carve them.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use wormcast::{Breaker, FallEvent, Layer, Loaded, Material, Rect, Shape, Stamp, Terrain, Warning};
use wormcast_screen::{write_lit_png, write_sight_png};

use crate::args::{Hole, Map, Output, Render, Style, ThemeChoice};
use crate::output::{Report, save, spinner, write_file};
use crate::values::{Edit, has_ending};

/// Tracing this many takes about 1.5 GB.
const MAX_CORNERS: u64 = 40_000_000;

fn leaf_count(terrain: &Terrain) -> usize {
    let _progress = spinner("Counting the quadtree's leaves".into());
    terrain.leaves(terrain.bounds(), 1).count()
}

pub fn info(map: &Map) -> Result<Report> {
    let Loaded { terrain, format, rule, reasons, warnings, .. } = map.open()?;
    let width = terrain.width();
    let height = terrain.height();
    let leaves = leaf_count(&terrain);
    let checksum = format!("{:016x}", terrain.checksum());
    let by_rule = rule.map_or(String::new(), |rule| format!(", by the `{rule}` rule"));
    let mut text = format!("{}: {width}x{height}, {format}{by_rule}\n", map.map.display());
    for reason in &reasons {
        text += &format!("Why: {reason}\n");
    }

    let mut air = 0;
    let mut destructible = 0;
    let mut indestructible = 0;
    let mut materials = serde_json::Map::new();
    for (material, count) in terrain.material_counts() {
        let spec = terrain.spec(material);
        let (total, kind) = match material {
            Material::AIR => (&mut air, ""),
            _ if spec.is_indestructible() => (&mut indestructible, "  indestructible"),
            _ => (&mut destructible, "  destructible"),
        };
        *total += count;
        // Two of a user's materials may share a name.
        let named = materials.entry(&spec.name).or_insert(Value::Null);
        *named = json!(named.as_u64().unwrap_or(0) + count);
        let share = count as f64 * 100.0 / terrain.bounds().pixel_count() as f64;
        text += &format!(
            "  {:<12}{count:>11} px {share:5.1}%{kind}\n",
            spec.name.escape_debug().to_string()
        );
    }
    let water = terrain.water_in(terrain.bounds());
    if water > 0 {
        text += &format!("Of the air, {water} px hold water\n");
    }
    text += &format!("{leaves} quadtree leaves, checksum {checksum}");
    let json = json!({
        "width": width, "height": height, "format": format.to_string(), "rule": rule.map(|rule| rule.to_string()),
        "air": air, "destructible": destructible, "indestructible": indestructible, "materials": materials,
        "water": water, "quadtree_leaves": leaves, "checksum": checksum,
        "reasons": reasons, "warnings": Vec::from_iter(warnings.iter().map(Warning::to_string)),
    });
    Ok(Report::new(text, json))
}

pub fn render(Render { output, view, light, sight, map }: &Render) -> Result<Report> {
    let terrain = map.open()?.terrain;
    if light.is_empty() && sight.is_none() {
        return save(&terrain, output, *view);
    }
    ensure!(
        has_ending(output, "png"),
        "--light and --sight draw a picture, so the output must end in .png"
    );
    let _progress = spinner(format!("Writing {}", output.display()));
    write_file(output, |file| {
        Ok(match *sight {
            Some(eye) => write_sight_png(&terrain, eye, file),
            None => write_lit_png(&terrain, (*view).into(), light, file),
        }?)
    })
}

pub fn generate(
    output: &Output,
    seed: u64,
    [width, height]: [u32; 2],
    style: Style,
    theme: &ThemeChoice,
) -> Result<Report> {
    let style = match style {
        Style::Caves => wormcast::Style::Caves,
        Style::Islands => wormcast::Style::Islands,
        Style::Lakes => wormcast::Style::Lakes,
        Style::Caverns => wormcast::Style::Caverns,
        Style::Archipelago => wormcast::Style::Archipelago,
        Style::Mine => wormcast::Style::Mine,
    };
    let progress = spinner("Generating".into());
    let terrain = theme.put_on(Terrain::generate(width, height, style, seed)?)?;
    drop(progress);
    save(&terrain, &output.output, output.view)
}

pub fn blast(
    map: &Map,
    output: &Output,
    edits: &[Edit],
    falls: bool,
    hole: Hole,
    as_json: bool,
) -> Result<Report> {
    let mut terrain = map.open()?.terrain;
    let breaker = falls.then(|| Breaker::new(&terrain));
    let mut removed = 0;
    let mut painted = 0;
    // The last explosion image, so that one used many times over is read, and warned of, once.
    let mut kept: Option<(&Path, Stamp)> = None;
    for edit in edits {
        let done = match edit {
            Edit::Circle(centre, radius) => terrain.carve(Shape::circle(*centre, *radius)),
            Edit::Rect(area) => terrain.carve(*area),
            Edit::Stamp(file, centre) => {
                let stamp = match kept.take() {
                    Some((path, stamp)) if path == file => stamp,
                    _ => hole.open(file)?,
                };
                terrain.stamp(&kept.insert((file, stamp)).1, *centre)
            }
        };
        removed += done.total_removed();
        painted += done.painted();
    }
    let fallen = breaker.map(|breaker| let_fall(breaker, &mut terrain));
    let leaves = as_json.then(|| leaf_count(&terrain));
    let mut json = json!({ "removed": removed, "painted": painted, "quadtree_leaves": leaves });
    let mut text = format!("Removed {removed} pixels and painted {painted}");
    if let Some(fallen) = fallen {
        json["fallen"] = fallen.into();
        text += &format!(", and {fallen} chunks fell");
    }
    let report = Report::new(text, json);
    Ok(report.and(Some(save(&terrain, &output.output, output.view)?)))
}

/// Steps until all is at rest, and returns how many chunks came loose.
fn let_fall(mut breaker: Breaker, terrain: &mut Terrain) -> usize {
    // Ten minutes. Only debris that is sealed in with no air never lands.
    const MAX_TICKS: u32 = 36_000;
    let _progress = spinner("Falling".into());
    let mut fallen = 0;
    for _ in 0..MAX_TICKS {
        let events = breaker.step(terrain, []);
        fallen += events.iter().filter(|event| matches!(event, FallEvent::Spawn { .. })).count();
        if breaker.at_rest() {
            break;
        }
    }
    fallen
}

pub fn outline(map: &Map, tolerance: f32, output: Option<&Path>) -> Result<Report> {
    let terrain = map.open()?.terrain;
    let _progress = spinner("Tracing".into());
    ensure!(
        !has_too_many_corners(&terrain),
        "{}: too large: outlines have at most {MAX_CORNERS} corners",
        map.map.display()
    );
    let loops = terrain.outlines(terrain.bounds(), tolerance, Layer::Bodies);
    let file = output
        .map(|path| write_file(path, |file| write_svg(file, &terrain, &loops)))
        .transpose()?;
    let text =
        format!("{} loops with {} points", loops.len(), loops.iter().map(Vec::len).sum::<usize>());
    Ok(Report { loops: Some(loops), ..Report::new(text, json!({})) }.and(file))
}

/// Counts them a square at a time, in little memory. A pixel has at most two to its name.
fn has_too_many_corners(terrain: &Terrain) -> bool {
    const SIDE: u32 = 1024;
    let map = terrain.bounds();
    let squares = Rect::new(0, 0, map.width.div_ceil(SIDE), map.height.div_ceil(SIDE));
    let mut corners = 0;
    map.pixel_count() * 2 > MAX_CORNERS
        && squares.pixels().any(|[column, row]| {
            let square = Rect::new(column * SIDE as i32, row * SIDE as i32, SIDE, SIDE);
            let loops = terrain.outlines(square, 0.0, Layer::Bodies);
            corners += loops.iter().map(|points| points.len() as u64).sum::<u64>();
            corners > MAX_CORNERS
        })
}

fn write_svg(file: &mut dyn Write, terrain: &Terrain, loops: &[Vec<[i32; 2]>]) -> Result<()> {
    let (width, height) = (terrain.width(), terrain.height());
    writeln!(
        file,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    write!(
        file,
        r##"<path fill="#c48f55" stroke="#5e3620" stroke-width="0.5" stroke-linejoin="round" d=""##
    )?;
    for corners in loops {
        for (index, [x, y]) in corners.iter().enumerate() {
            write!(file, "{}{x},{y}", if index == 0 { 'M' } else { ' ' })?;
        }
        writeln!(file, "Z")?;
    }
    Ok(writeln!(file, "\"/>\n</svg>")?)
}
