//! A store of maps in memory, which does what a host's does.

use std::collections::BTreeMap;

use wormcast_screen::{Answer, Errand, Keeping, Listed, Options, Place, Request, Stored, Write};

use crate::player::Player;

#[derive(Default)]
pub struct Map {
    pub card: Vec<u8>,
    pub parts: Vec<Vec<u8>>,
    pub written_at: f64,
}

#[derive(Default)]
pub struct Shelf {
    pub maps: BTreeMap<String, Map>,
    /// In seconds. Each write takes one.
    pub now: f64,
    pub is_full: bool,
    pub bytes_written: usize,
    /// The map that the tab remembers.
    pub last: Option<String>,
    runs: u64,
}

impl Shelf {
    /// Loads the page.
    pub fn start(&mut self, options: Options) -> Player {
        let mut player = Player::new(options);
        self.runs += 1;
        let keeping = Keeping { run: self.runs, last: self.last.clone(), writes_drafts: true };
        player.app.start_keeping(keeping);
        self.serve(&mut player);
        player
    }

    pub fn sandbox(&mut self) -> Player {
        self.start(Options { place: Place::Sandbox, ..Options::default() })
    }

    /// Lets two ticks pass, and does all errands.
    pub fn serve(&mut self, player: &mut Player) {
        player.skip(2);
        while let requests @ [_, ..] = &player.app.take_requests()[..] {
            for request in requests {
                if let Request::Maps(errand) = request
                    && let Some(answer) = self.run(errand.clone())
                {
                    player.app.hear_of_maps(answer);
                }
            }
        }
    }

    /// Presses keys one by one, and gives the title.
    pub fn keys(&mut self, player: &mut Player, names: &str) -> String {
        for name in names.split(' ') {
            player.keys(name);
            self.serve(player);
        }
        player.app.title()
    }

    fn run(&mut self, errand: Errand) -> Option<Answer> {
        match errand {
            Errand::List => {
                let listed = self.maps.iter().map(|(id, map)| Listed {
                    id: id.clone(),
                    age: self.now - map.written_at,
                    card: map.card.clone(),
                });
                return Some(Answer::Listed(listed.collect()));
            }
            Errand::Read(id) => {
                let map = &self.maps[&id];
                let (card, parts) = (map.card.clone(), map.parts.clone());
                return Some(Answer::Read(Stored { id, card, parts, is_ours: true }));
            }
            Errand::Write(write) if self.is_full => {
                return Some(Answer::Failed(write.id, "it is full".to_owned()));
            }
            Errand::Write(Write { id, staying, parts, card }) => {
                let map = self.maps.entry(id).or_default();
                assert!(staying <= 1 || staying == map.parts.len());
                map.parts.truncate(staying);
                map.parts.extend(parts.iter().map(|part| part.encode().unwrap().into_owned()));
                self.bytes_written += map.parts[staying..].concat().len();
                if let Some(card) = card {
                    self.now += 1.0;
                    (map.card, map.written_at) = (card, self.now);
                }
            }
            Errand::Delete(id) => _ = self.maps.remove(&id),
            Errand::Remember(id) => self.last = Some(id),
        }
        None
    }
}
