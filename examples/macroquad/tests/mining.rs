//! Plays the mining game by ticks, with no window.

#[path = "../src/bin/mining/game.rs"]
mod game;

use game::{FULL_HEALTH, Game, Orders};
use wormcast::{Buttons, Fluid, Layer, Material, Rect, Replace, Shape};

fn play(game: &mut Game, ticks: u32, orders: impl Fn(&Game) -> Orders) {
    (0..ticks).for_each(|_| game.step(orders(game)));
}

fn aiming(game: &Game, [dx, dy]: [i32; 2]) -> Orders {
    let [x, y] = game.player.area().centre();
    Orders { aim: [x + dx, y + dy], ..Orders::default() }
}

/// A game in which the player stands alone in an empty room of 100 by 60 pixels.
fn in_a_room() -> Game {
    let mut game = Game::new(7).unwrap();
    game.moles.clear();
    game.land.fill(Rect::new(90, 140, 120, 80), Material::DIRT, Replace::Everything);
    game.land.carve(Rect::new(100, 150, 100, 60));
    game.player.pixel = [150, 201];
    game
}

#[test]
fn ore_takes_several_blows_and_throws_debris() {
    let mut game = in_a_room();
    game.land.fill(Rect::new(156, 195, 10, 15), Material::ORE, Replace::Air);
    let dig = |game: &Game| Orders { digs: true, ..aiming(game, [9, -3]) };
    play(&mut game, 25, dig);
    assert_eq!(game.ore, 0);
    play(&mut game, 8, dig);
    assert!(game.ore > 50 && game.breaker.debris().len() > 0);
}

#[test]
fn a_beam_burns_and_drops_its_load_on_the_player() {
    let mut game = in_a_room();
    game.land.fill(Rect::new(100, 186, 45, 3), Material::WOOD, Replace::Air);
    game.land.fill(Rect::new(145, 165, 20, 24), Material::STONE, Replace::Air);
    play(&mut game, 5, |game| Orders { lights: true, ..aiming(game, [-10, -16]) });
    play(&mut game, 900, |_| Orders::default());
    assert!(game.health < FULL_HEALTH && !game.land.is_solid([155, 166], Layer::Bodies));
}

#[test]
fn the_player_swims_and_lava_hurts() {
    let mut game = in_a_room();
    game.land.pour(Rect::new(100, 180, 100, 30));
    play(&mut game, 120, |_| Orders::default());
    assert!(game.player.is_swimming() && game.health == FULL_HEALTH);
    let mut game = in_a_room();
    game.land.add(Shape::circle([170, 208], 5), Fluid::LAVA);
    play(&mut game, 40, |_| Orders {
        buttons: Buttons { right: true, ..Buttons::default() },
        ..Orders::default()
    });
    assert!(game.health < FULL_HEALTH);
}

#[test]
fn moles_find_the_player_and_a_saved_game_goes_on_alike() {
    let mut game = Game::new(7).unwrap();
    assert_eq!(game.moles.len(), 3);
    play(&mut game, 300, |game| Orders { digs: true, ..aiming(game, [0, 9]) });
    game.step(Orders { blasts: true, ..aiming(&game, [40, 0]) });
    let mut loaded: Game = postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()).unwrap();
    for game in [&mut game, &mut loaded] {
        play(game, 3000, |_| Orders::default());
    }
    assert!(game.land == loaded.land && game.moles == loaded.moles);
    assert!(game.health < FULL_HEALTH);
}
