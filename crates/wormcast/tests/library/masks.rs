//! A mask's air is found with no colour named.

use wormcast::{Colour, Image, Loader, Rule, Warning};

use crate::support::pictures::*;

const PURE_BLUE: Colour = [0, 0, 255, 255];
const PURPLE: Colour = [128, 0, 128, 255];

fn masked(loader: Loader, art: &[u8], mask: &[u8]) -> ([u64; 3], Vec<Warning>) {
    outcome(loader.with_mask(Image::from_bytes(mask).unwrap()).read("map", art).unwrap())
}

fn guessed(art: &[u8], mask: &[u8]) -> ([u64; 3], Vec<Warning>) {
    masked(Loader::default(), art, mask)
}

/// `sky` over `ground`, in which 80 pixels are `hollow`.
fn hollowed([sky, ground, hollow]: [Colour; 3]) -> Vec<u8> {
    png(|x, y| match (x, y) {
        (_, ..20) => sky,
        (10..30, 23..27) => hollow,
        _ => ground,
    })
}

#[test]
fn the_art_s_blank_pixels_say_which_colour_of_the_mask_is_air() {
    for blank in [CLEAR, MAGENTA] {
        for [air, ground] in [[BLACK, WHITE], [WHITE, BLACK], [PURE_BLUE, MAGENTA]] {
            assert_eq!(
                guessed(&halves(blank, BROWN), &halves(air, ground)),
                ([800, 400, 0], vec![])
            );
            assert_eq!(guessed(&cave(blank, BROWN), &cave(air, ground)), ([600, 600, 0], vec![]));
        }
    }
}

#[test]
fn a_coloured_mask_gives_what_it_gives_as_a_map() {
    for mask in [halves(MAGENTA, PURE_BLUE), hollowed([WHITE, BROWN, BLACK]), halves(BLACK, BROWN)]
    {
        for art in [halves(MAGENTA, BROWN), halves(BROWN, BROWN)] {
            assert_eq!(guessed(&art, &mask), outcome(read(None, &mask)));
        }
    }
}

#[test]
fn a_named_rule_reads_a_mask_by_its_brightness() {
    let collision = || Loader::default().with_rule(Rule::Collision);
    let art = halves(CLEAR, BROWN);
    assert_eq!(masked(collision(), &art, &halves(BLACK, WHITE)), ([400, 0, 800], vec![]));
    assert_eq!(masked(collision(), &art, &halves(MAGENTA, PURE_BLUE)), ([0, 800, 400], vec![]));
}

#[test]
fn ground_that_has_no_art_is_air_or_is_warned_of() {
    let art = hollowed([MAGENTA, BROWN, MAGENTA]);
    let mask = hollowed([MAGENTA, [160, 160, 160, 255], PURPLE]);
    assert_eq!(guessed(&art, &mask), ([880, 320, 0], vec![]));

    let one = || Loader::default().with_air([255, 0, 255]);
    assert_eq!(masked(one(), &art, &mask), ([800, 400, 0], vec![Warning::InvisibleGround]));
    let two = one().with_more_air(vec![[128, 0, 128]]);
    assert_eq!(masked(two, &art, &mask), ([880, 320, 0], vec![]));

    let walled = hollowed([WHITE, GREY, BLACK]);
    assert_eq!(guessed(&art, &walled), ([800, 320, 80], vec![Warning::InvisibleGround]));
    let inside_out = Loader::default().with_air([255; 3]);
    assert_eq!(masked(inside_out, &art, &halves(BLACK, WHITE)).1, [Warning::InvisibleGround]);
}

#[test]
fn a_mask_that_nothing_explains_warns_and_its_air_can_be_named() {
    let art = halves(BROWN, BROWN);
    assert_eq!(guessed(&art, &halves(BLACK, WHITE)), ([800, 400, 0], vec![]), "a sky is on top");
    for air in [[0; 3], [255; 3]] {
        let [r, g, b] = air;
        let mask = cave([r, g, b, 255], [!r, !g, !b, 255]);
        assert_eq!(guessed(&art, &mask), ([600, 0, 600], vec![Warning::TwoColourMask]));
        assert_eq!(masked(Loader::default().with_air(air), &art, &mask), ([600, 600, 0], vec![]));
    }
    assert_eq!(guessed(&art, &cave(PURE_BLUE, BROWN)).1, [Warning::ColouredMask]);
}
