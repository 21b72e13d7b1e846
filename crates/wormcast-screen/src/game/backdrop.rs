//! The bots' match behind the menus.

use wormcast::Style;
use wormcast_session::{Local, Map, MatchSpec};

use super::choices::Choices;
use crate::graphics::Canvas;
use crate::show::Presenter;

const WORMS: usize = 4;

#[derive(Default)]
pub struct Backdrop(Option<(Local, Presenter)>);

impl Backdrop {
    pub fn tick(&mut self, choices: &mut Choices) {
        let (local, presenter) = self.fresh(choices);
        let played = local.tick(&[]);
        presenter.take(local.scene(), &[played]);
    }

    pub fn draw(&mut self, canvas: &mut Canvas, choices: &mut Choices) {
        let (local, presenter) = self.fresh(choices);
        presenter.draw_behind_menu(canvas, local.scene());
    }

    /// Returns the match, on a new map once the bots have dug much of the old one away.
    fn fresh(&mut self, choices: &mut Choices) -> &mut (Local, Presenter) {
        self.0.take_if(|(old, _)| {
            old.duel.state.removed * 6 > old.duel.terrain.bounds().pixel_count()
        });
        self.0.get_or_insert_with(|| {
            let map = Map::Generated(Style::Mine);
            let mut spec = MatchSpec::of_bots(map, choices.rules.clone(), WORMS, choices.seed());
            spec.terms.ground_falls = true;
            spec.seats.iter_mut().for_each(|seat| seat.entrant.loadout = spec.rules.first_weapons);
            (Local::new(&spec).expect("a mine has room"), Presenter::default())
        })
    }
}
