use wormcast::{Material, Style, Terrain};

#[test]
fn a_seed_gives_one_map_with_air_dirt_and_rock() {
    for style in [Style::Caves, Style::Islands] {
        let generate = |seed| Terrain::generate(800, 450, style, seed).unwrap();
        assert_eq!(generate(3), generate(3));
        assert_ne!(generate(3).checksum(), generate(4).checksum());
        let counts = generate(3).material_counts();
        assert!(counts.iter().map(|count| count.0).eq([
            Material::AIR,
            Material::DIRT,
            Material::ROCK
        ]));
        assert!(counts[0].1 > 60_000 && counts[1].1 > 60_000, "{style:?}: {counts:?}");
    }
}

#[test]
fn any_size_within_the_limits_works() {
    for style in [Style::Caves, Style::Islands, Style::Lakes] {
        for [width, height] in [[1, 1], [1, 900], [20_000, 2], [63, 65]] {
            assert_eq!(Terrain::generate(width, height, style, u64::MAX).unwrap().width(), width);
        }
        assert!(Terrain::generate(65_536, 65_536, style, 0).is_err());
    }
}
