//! Somebody at a display of 640×360.

use wormcast::{Material, Terrain};
use wormcast_duel::Worm;
use wormcast_screen::{
    App, Code, Event, Opened, Options, Phase, Place, Pointer, Request, Settings,
};

pub struct Player {
    pub app: App,
    pub now: f64,
}

pub fn opened(terrain: &Terrain) -> Option<Opened> {
    Some(Opened::from_files(vec![("mine.wcmap".to_owned(), terrain.to_wcmap().unwrap())]).unwrap())
}

/// A flat floor of rock.
pub fn floor() -> Option<Opened> {
    opened(
        &Terrain::from_fn(400, 100, |_, y| if y < 90 { Material::AIR } else { Material::ROCK })
            .unwrap(),
    )
}

impl Player {
    pub fn new(options: Options) -> Self {
        Self { app: App::new(options, [640, 360]), now: 0.0 }
    }

    /// In a match for two people.
    pub fn fighting(settings: Settings) -> Self {
        let mut player = Self::new(Options { map: floor(), settings, ..Options::default() });
        player.keys("ArrowDown Enter Enter");
        player.wait(60);
        player
    }

    /// In the sandbox, on a map that exactly fills the screen.
    pub fn on(material: impl Fn(i32, i32) -> Material) -> Self {
        let map = opened(&Terrain::from_fn(640, 360, material).unwrap());
        Self::new(Options { place: Place::Sandbox, map, ..Options::default() })
    }

    pub fn digging() -> Self {
        Self::on(|_, _| Material::DIRT)
    }

    /// Gives the number of the frame's pixels that changed.
    pub fn wait(&mut self, ticks: u32) -> u64 {
        let frames = (0..ticks).flat_map(|_| {
            self.now += 1000.0 / 60.0;
            self.app.note_work(self.now as f32 % 7.0);
            self.app.advance(self.now)
        });
        frames.map(|area| area.pixel_count()).sum()
    }

    /// Draws nothing, so it is quick.
    pub fn skip(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += 1000.0 / 60.0;
            self.app.play(self.now);
        }
    }

    /// Waits, for five minutes at most, until the title is another, and gives that.
    pub fn next_title(&mut self) -> String {
        let title = self.app.title();
        for _ in 0..18_000 {
            self.skip(1);
            if self.app.title() != title {
                break;
            }
        }
        self.app.title()
    }

    pub fn tap(&mut self, keys: &[Code]) {
        for &key in keys {
            self.app.handle(Event::KeyDown(key));
            self.app.handle(Event::KeyUp(key));
        }
    }

    /// Their names, with `*N` after any that is pressed N times.
    pub fn keys(&mut self, names: &str) {
        for word in names.split(' ') {
            let (name, times) = word.split_once('*').unwrap_or((word, "1"));
            self.tap(&vec![name.parse().unwrap(); times.parse().unwrap()]);
        }
    }

    pub fn point(&mut self, pointer: Pointer, phase: Phase, at: [i32; 2]) {
        self.app.handle(Event::Pointer(pointer, phase, at));
    }

    pub fn drag(&mut self, pointer: Pointer, from: [i32; 2], to: [i32; 2]) {
        for (phase, at) in [(Phase::Down, from), (Phase::Move, to), (Phase::Up, to)] {
            self.point(pointer, phase, at);
        }
    }

    pub fn click(&mut self, at: [i32; 2]) {
        self.drag(Pointer::Mouse, at, at);
    }

    pub fn worm(&self, who: usize) -> &Worm {
        &self.app.scene().unwrap().duel.state.worms[who]
    }

    pub fn saved(&mut self, key: Code) -> Vec<u8> {
        self.tap(&[key]);
        let Some(Request::Save(_, bytes)) = self.app.take_requests().pop() else {
            panic!("nothing was saved")
        };
        bytes
    }

    pub fn terrain(&mut self) -> Terrain {
        Terrain::from_wcmap(&self.saved(Code::KeyK)).unwrap()
    }

    /// What is `stored` becomes, by the changes that have been asked for.
    pub fn store(&mut self, mut stored: Settings) -> Settings {
        for request in self.app.take_requests() {
            if let Request::StoreSettings(change) = request {
                stored = change.made_to(stored);
            }
        }
        Settings::parse(&stored.to_text()).unwrap()
    }
}
