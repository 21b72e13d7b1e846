//! Themes and edges.

use oorandom::Rand32;
use wormcast::{
    Breaker, Cut, Edges, Fluid, Image, Look, Material, Place, Rect, Replace, Rule, Scatter, Shape,
    Skin, Stamp, Style, Terrain, Theme, Watcher,
};

use crate::support::{dirt_where, rgba};

const STYLES: [Style; 6] =
    [Style::Archipelago, Style::Islands, Style::Lakes, Style::Mine, Style::Caverns, Style::Caves];

fn themed(mut land: Terrain, theme: &str) -> Terrain {
    land.set_theme(&Theme::built_in(theme).unwrap()).unwrap();
    land
}

/// One of every kind of edit, at random, and a few ticks of all that moves.
fn play(land: &mut Terrain, breaker: &mut Breaker, fresh: &Terrain, random: &mut Rand32) {
    let at @ [x, y] =
        [land.width(), land.height()].map(|side| random.rand_range(0..side + 8) as i32 - 4);
    let radius = random.rand_range(0..20);
    let shape = Shape::circle(at, radius);
    let girder = Image::from_fn(30, 6, |x, _| [200, 40, 40, 120 + x as u8 * 4]).unwrap();
    match random.rand_range(0..13) {
        0 | 1 => _ = breaker.blast(land, &Stamp::crater(radius + 3), at, Cut::default()),
        2 => _ = land.carve(Rect::new(x - 60, y, 120, 3)),
        3 => {
            _ = land.fill(
                shape,
                [Material::DIRT, Material::WOOD][x as usize % 2],
                Replace::Everything,
            )
        }
        4 => _ = land.add(shape, Material::SAND),
        5 => _ = land.add(shape, [Fluid::WATER, Fluid::LAVA, Fluid::OIL][x as usize % 3]),
        6 => _ = land.ignite(shape),
        7 => _ = land.paint(shape, [150, 10, 10, 140]),
        8 => _ = land.place_image(&girder, at, Material::ROCK, Replace::Destructible),
        9 => _ = land.restore(shape, fresh),
        10 => _ = land.loosen(shape),
        11 => _ = land.drain(shape),
        _ => _ = land.carve_with(shape, Cut::default().with_strength(6).with_wears(true)),
    }
    for _ in 0..random.rand_range(0..4) {
        land.flow();
        breaker.step(land, []);
    }
}

#[test]
fn a_kept_picture_equals_a_fresh_one_after_any_play_and_rollback_and_the_checksum_is_unchanged() {
    let plain = |style| Terrain::generate(203, 157, style, 4).unwrap();
    let mut cases: Vec<_> = Theme::names()
        .zip(STYLES)
        .map(|(name, style)| (plain(style), themed(plain(style), name)))
        .collect();
    let picture = Image::new(203, 157, rgba(&plain(Style::Islands))).unwrap();
    let mut edged = Terrain::from_image(&picture, Rule::Alpha).unwrap();
    let unedged = edged.clone();
    edged.set_edges(Some(Edges::default()));
    cases.push((unedged, edged));

    for (seed, (plain, dressed)) in (0..).zip(cases) {
        let fresh = [plain, dressed];
        let mut games = fresh.clone().map(|land| (Breaker::new(&land), land, Rand32::new(seed)));
        let mut earlier = games.clone();
        let (mut watcher, mut drawn) = (Watcher::new(), fresh[1].clone());
        let mut kept = [rgba(&drawn), rgba(&drawn)];
        for turn in 0..120 {
            for ((breaker, land, random), fresh) in games.iter_mut().zip(&fresh) {
                play(land, breaker, fresh, random);
            }
            match turn % 17 {
                9 => earlier = games.clone(),
                14 => (0..2).for_each(|which| {
                    (games[which].0, games[which].1) =
                        (earlier[which].0.clone(), earlier[which].1.clone())
                }),
                _ => {}
            }
            let land = &games[1].1;
            watcher.changes(land).iter().for_each(|&area| land.update_rgba(area, &mut kept[0]));
            land.changed_since(&drawn)
                .into_iter()
                .for_each(|area| land.update_rgba(area, &mut kept[1]));
            drawn = land.clone();
            let whole = rgba(land);
            assert!(kept[0] == whole && kept[1] == whole, "case {seed}, turn {turn}");
            let [plain, dressed] =
                games.each_ref().map(|(breaker, land, _)| (land.checksum(), breaker.checksum()));
            assert_eq!(plain, dressed);
        }
        assert!(drawn.bounds().pixels().flat_map(|pixel| drawn.colour_at(pixel)).eq(rgba(&drawn)));
        let loaded = Terrain::from_wcmap(&drawn.to_wcmap().unwrap()).unwrap();
        assert!(loaded == drawn && rgba(&loaded) == rgba(&drawn), "case {seed}");
    }
}

#[test]
fn a_patch_passes_between_terrains_with_and_without_a_theme() {
    let plain = Terrain::generate(300, 200, Style::Islands, 2).unwrap();
    let dressed = themed(plain.clone(), "desert");
    let edited = |mut land: Terrain| {
        land.carve(Shape::circle([150, 150], 30));
        land.fill(Shape::circle([150, 150], 12), Material::WOOD, Replace::Air);
        land
    };
    for [sender, receiver] in [[&plain, &dressed], [&dressed, &plain], [&dressed, &dressed]] {
        let mut patched = receiver.clone();
        patched.apply_patch(&edited(sender.clone()).patch_since(sender).unwrap()).unwrap();
        assert!(rgba(&patched) == rgba(&edited(receiver.clone())));
    }
}

const GREEN: [u8; 4] = [0, 200, 0, 255];
const BLUE: [u8; 4] = [0, 0, 200, 255];
const RED: [u8; 4] = [200, 0, 0, 255];

/// Green strips, a blue wall and red posts, with no edges.
fn plain_theme_on(mut land: Terrain) -> Terrain {
    let flat = |width, height, colour| Image::from_fn(width, height, |_, _| colour).unwrap();
    let skin =
        Skin::new(Material::DIRT).with_floor(flat(4, 3, GREEN)).with_ceiling(flat(4, 2, GREEN));
    let posts = Scatter::new(flat(1, 12, RED), Place::Floor, 20);
    land.set_theme(
        &Theme::default()
            .with_skins(vec![skin])
            .with_wall(Look::Colour(BLUE))
            .with_scatter(vec![posts]),
    )
    .unwrap();
    land.set_edges(None);
    land
}

#[test]
fn strips_lie_on_the_first_floors_and_ceilings_and_scenery_goes_with_its_ground() {
    let mut land = plain_theme_on(dirt_where(300, 200, |_, y| y >= 62 && !(130..150).contains(&y)));
    let greens = |land: &Terrain, x| {
        (0..200).filter(|&y| land.colour_at([x, y]) == GREEN).collect::<Vec<_>>()
    };
    let post = (30..300).find(|&x| land.colour_at([x, 55]) == RED).unwrap();
    assert_eq!(greens(&land, post), [62, 63, 64, 128, 129, 150, 151, 152]);
    land.carve(Shape::circle([post, 62], 9));
    assert_eq!([55, 66].map(|y| land.colour_at([post, y])), [[0; 4], BLUE]);
    land.fill(Shape::circle([post, 62], 4), Material::DIRT, Replace::Air);
    assert_eq!(
        (greens(&land, post), land.colour_at([post, 55])),
        (vec![128, 129, 150, 151, 152], [0; 4])
    );
}

#[test]
fn caves_have_a_wall_even_if_open_but_valleys_and_bridges_have_none() {
    let mut land = dirt_where(600, 300, |_, y| y >= 100);
    land.carve(Shape::capsule([80, 90], [80, 220], 7));
    land.carve(Shape::circle([80, 240], 40));
    land.carve(Shape::circle([350, 100], 110));
    land.fill(Rect::new(230, 100, 240, 5), Material::WOOD, Replace::Air);
    let mut land = plain_theme_on(land);
    land.carve(Rect::new(340, 90, 20, 20));
    let has_wall = [[80, 160], [80, 240], [350, 180], [350, 102], [200, 20]]
        .map(|pixel| land.colour_at(pixel) == BLUE);
    assert_eq!(has_wall, [true, true, false, false, false]);
}

#[test]
fn debris_and_chunks_carry_no_edges_with_them() {
    let mut land = themed(dirt_where(100, 100, |_, y| y >= 50), "volcano");
    let mut unedged = land.clone();
    unedged.set_edges(None);
    let edit = land.carve_with(Shape::circle([50, 50], 12), Cut::default().with_debris(true));
    assert!(edit.debris().iter().all(|debris| debris.colour == unedged.colour_at(debris.pixel)));
}

#[test]
fn a_theme_with_too_large_a_picture_is_refused() {
    let tall = Image::from_fn(4, 65, |_, _| RED).unwrap();
    let themes = [
        Theme::default().with_skins(vec![Skin::default().with_floor(tall.clone())]),
        Theme::default().with_scatter(vec![Scatter::new(tall, Place::Inside, 9)]),
    ];
    for theme in themes {
        let mut land = dirt_where(9, 9, |_, _| true);
        assert!(land.set_theme(&theme).unwrap_err().to_string().contains("at most 64"));
        assert!(land.theme().is_none());
    }
}

#[test]
fn the_new_styles_are_at_rest_and_have_what_they_promise_and_any_size_works() {
    for (seed, style) in (0..4).flat_map(|seed| {
        [Style::Caverns, Style::Archipelago, Style::Mine].map(|style| (seed, style))
    }) {
        let mut land = Terrain::generate(900, 500, style, seed).unwrap();
        let flow = land.flow();
        assert_eq!((flow.water, flow.sand, flow.reactions), (0, 0, 0), "{style:?} {seed}");
        let has = |substance: wormcast::Substance| land.amount_in(land.bounds(), substance) > 100;
        let keeps_promise = match style {
            Style::Caverns => land.amount_in(land.bounds(), Material::AIR) > 900 * 500 / 3,
            Style::Archipelago => has(Material::WOOD.into()) && has(Fluid::WATER.into()),
            _ => {
                [Material::ORE.into(), Material::WOOD.into(), Fluid::OIL.into(), Fluid::LAVA.into()]
                    .into_iter()
                    .all(has)
            }
        };
        assert!(keeps_promise, "{style:?} {seed}");
        for [width, height] in [[1, 1], [2, 300], [300, 2], [65, 65]] {
            let tiny = themed(Terrain::generate(width, height, style, seed).unwrap(), "grotto");
            assert_eq!(rgba(&tiny).len() as u32, width * height * 4);
        }
    }
}

/// The pictures are those of the manual. `WORMCAST_BLESS=1` draws them again.
#[test]
fn each_theme_draws_its_picture() {
    let styles = [
        Style::Archipelago,
        Style::Islands,
        Style::Archipelago,
        Style::Mine,
        Style::Caverns,
        Style::Caverns,
    ];
    for (seed, (name, style)) in (3..).zip(Theme::names().zip(styles)) {
        let mut land = themed(Terrain::generate(800, 420, style, seed).unwrap(), name);
        let mut random = Rand32::new(seed);
        for _ in 0..12 {
            land.stamp(
                &Stamp::crater(random.rand_range(8..24)),
                [200..600, 150..380].map(|range| random.rand_range(range) as i32),
            );
        }
        (0..300).for_each(|_| _ = land.flow());
        let mut drawn = Vec::new();
        land.write_rgba(Rect::new(200, 100, 400, 300), &mut drawn);
        let path = format!("{}/../../docs/pictures/themes/{name}.png", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("WORMCAST_BLESS").is_some() {
            let mut encoder = png::Encoder::new(std::fs::File::create(&path).unwrap(), 400, 300);
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_compression(png::Compression::High);
            encoder.write_header().unwrap().write_image_data(&drawn).unwrap();
        }
        assert!(Image::open(&path).unwrap().rgba() == drawn, "{name}");
    }
}
