//! The game and the sandbox behind one face, for a host.

use keyboard_types::Code;
use wormcast::{Loaded, Loader, Rect, Stamp, Warning};
use wormcast_duel::{Duel, TICKS_PER_SECOND};

use crate::clock::Clock;
use crate::game::Game;
use crate::graphics::{Canvas, palette};
use crate::host::{Event, Phase, Pointer, Request, Wish};
use crate::options::{Options, Place};
use crate::sandbox::Sandbox;

const NOTICE_TICKS: u32 = 5 * TICKS_PER_SECOND;
const TICKS_A_LETTER: u32 = 5;

/// Everything that a window or a page shows.
pub struct App {
    place: Place,
    game: Game,
    sandbox: Sandbox,
    /// The size of the display, in its own pixels.
    display: [u32; 2],
    clock: Clock,
    /// The frame, and the one before it.
    frames: [Canvas; 2],
    is_stale: bool,
    /// A message, and the ticks for which it still shows.
    notice: Option<(String, u32)>,
    requests: Vec<Request>,
}

impl App {
    /// One for a display of this size.
    pub fn new(mut options: Options, display: [u32; 2]) -> Self {
        let stamp = options.stamp.take();
        let doubted = options.map.as_ref().filter(|_| !options.warnings.is_empty());
        let notice = doubted.map(|(name, _)| opening_notice(name, &options.warnings));
        let sandbox = Sandbox::new(
            options.map.as_ref().map(|map| map.1.clone()),
            frame_size(Place::Sandbox, display),
        );
        let mut app = Self {
            place: options.place,
            game: Game::new(options),
            sandbox,
            display,
            clock: Clock::default(),
            frames: Default::default(),
            is_stale: true,
            notice: None,
            requests: Vec::new(),
        };
        app.resize(display);
        if let Some(stamp) = stamp {
            app.use_stamp(stamp);
        }
        if let Some(notice) = notice {
            app.notify(&notice);
        }
        app
    }

    /// Takes the display's size, in its own pixels.
    pub fn resize(&mut self, display: [u32; 2]) {
        self.is_stale |= std::mem::replace(&mut self.display, display) != display;
        self.game.resize(frame_size(Place::Game, display));
        self.sandbox.resize(frame_size(Place::Sandbox, display));
    }

    /// The display's size.
    pub fn display(&self) -> [u32; 2] {
        self.display
    }

    /// The side of the square of the display's pixels that shows one of the frame's.
    pub fn scale(&self) -> u32 {
        scale(self.place, self.display)
    }

    /// The scene that shows.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Shows a scene. The other waits as it is.
    pub fn go(&mut self, place: Place) {
        if place != self.place {
            self.handle(Event::FocusLost);
            self.place = place;
        }
    }

    /// Shows buttons for fingers, as the first touch does anyway.
    pub fn expect_touch(&mut self) {
        (self.game.is_touched, self.sandbox.is_touched) = (true, true);
    }

    /// Takes input.
    pub fn handle(&mut self, mut event: Event) {
        if let Event::Pointer(.., at) | Event::Wheel(_, at) = &mut event {
            *at = at.map(|v| v.div_euclid(self.scale() as i32));
        }
        match (self.place, event) {
            (_, Event::KeyDown(Code::KeyM)) => {
                self.game.toggle_sound();
                self.notify(if self.game.settings.muted { "Sound off" } else { "Sound on" });
            }
            (Place::Game, _) => self.game.handle(event),
            (Place::Sandbox, _) => self.sandbox.handle(event),
        }
        // Only now, so that the buttons do not move under the finger before it is placed.
        if let Event::Pointer(Pointer::Touch(_), Phase::Up, _) = event {
            self.expect_touch();
        }
        self.is_stale = true;
        self.grant_wishes();
    }

    /// Opens a map in both scenes, and shows any warning.
    pub fn open_map(&mut self, name: &str, loaded: Loaded) {
        self.notify(&opening_notice(name, &loaded.warnings));
        self.game.offer_map(name, loaded.terrain.clone());
        self.sandbox.open(loaded.terrain);
    }

    /// Reads a map from a file's bytes, or from those of several files that make one map.
    /// After an error, all is as it was.
    pub fn read_map(&mut self, files: &[(&str, &[u8])]) -> Result<(), wormcast::Error> {
        let (name, loaded) = match files {
            [(name, bytes)] => (*name, Loader::default().read(name, bytes)?),
            _ => ("your files", Loader::default().read_folder(files)?),
        };
        self.open_map(name, loaded);
        Ok(())
    }

    /// Makes this the sandbox's explosion image, and goes there.
    pub fn use_stamp(&mut self, stamp: Stamp) {
        self.go(Place::Sandbox);
        let doubt = stamp.warning().map_or(String::new(), |warning| format!(", but {warning}"));
        self.sandbox.use_stamp(stamp);
        self.notify(&format!("Click to set off your explosion image{doubt}"));
    }

    /// Whether a dropped picture should be tried as an explosion image before it is tried as a map.
    pub fn wants_stamp(&self) -> bool {
        self.place == Place::Sandbox && self.sandbox.is_blasting()
    }

    /// Shows a message for long enough to read it.
    pub fn notify(&mut self, text: &str) {
        let ticks = NOTICE_TICKS.max(text.len() as u32 * TICKS_A_LETTER);
        self.notice = Some((text.to_owned(), ticks));
        self.is_stale = true;
    }

    /// Plays up to the time `now`, in milliseconds. Gives the parts of the frame that changed.
    pub fn advance(&mut self, now: f64) -> Vec<Rect> {
        for _ in 0..self.clock.ticks_due(now) {
            match self.place {
                Place::Game => self.game.tick(),
                Place::Sandbox => self.sandbox.tick(),
            }
            self.notice =
                self.notice.take().and_then(|(text, left)| Some((text, left.checked_sub(1)?)));
            self.is_stale = true;
        }
        self.grant_wishes();
        if std::mem::take(&mut self.is_stale) { self.draw() } else { Vec::new() }
    }

    fn draw(&mut self) -> Vec<Rect> {
        self.frames.swap(0, 1);
        let ([canvas, previous], size) = (&mut self.frames, frame_size(self.place, self.display));
        if canvas.size() != size {
            *canvas = Canvas::new(size);
        }
        match self.place {
            Place::Game => self.game.draw(canvas),
            Place::Sandbox => self.sandbox.draw(canvas),
        }
        if let Some((text, _)) = &self.notice {
            let top = if self.place == Place::Sandbox { self.sandbox.stage().y } else { 0 };
            canvas.caption(text, canvas.bounds().shifted([0, top + 4]), palette::TEXT);
        }
        canvas.changed_since(previous)
    }

    fn grant_wishes(&mut self) {
        for wish in [&mut self.game.wishes, &mut self.sandbox.wishes]
            .map(std::mem::take)
            .into_iter()
            .flatten()
        {
            match wish {
                Wish::Host(Request::Play(_)) if self.game.settings.muted => {}
                // Twenty bomblets at once are no louder than one.
                Wish::Host(request @ Request::Play(_)) if self.requests.contains(&request) => {}
                Wish::Host(request) => self.requests.push(request),
                Wish::Say(text) => self.notify(&text),
                Wish::Leave => {
                    self.go(if self.place == Place::Game { Place::Sandbox } else { Place::Game })
                }
            }
        }
    }

    /// The picture to show. Magnified by [`scale`](Self::scale), it covers the display.
    pub fn frame(&self) -> &Canvas {
        &self.frames[0]
    }

    /// Takes how long the last frame's work was, in milliseconds, for the sandbox's counter.
    pub fn note_work(&mut self, milliseconds: f32) {
        self.sandbox.note_work(milliseconds);
    }

    /// What the host has been asked to do since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// A few words on what shows, for a window's title or a screen reader.
    pub fn title(&self) -> String {
        match self.place {
            Place::Game => self.game.title(),
            Place::Sandbox => "Sandbox".to_owned(),
        }
    }

    /// The duel that is being played, if one is.
    pub fn duel(&self) -> Option<&Duel> {
        self.game.duel()
    }
}

fn opening_notice(name: &str, warnings: &[Warning]) -> String {
    let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
    match warnings[..] {
        [] => format!("Opened {name}"),
        _ => format!("Opened {name}, but {}", warnings.join(". Also, ")),
    }
}

fn scale(place: Place, [width, height]: [u32; 2]) -> u32 {
    (width.min(height) / place.least_side()).max(1)
}

fn frame_size(place: Place, display: [u32; 2]) -> [u32; 2] {
    display.map(|side| side.div_ceil(scale(place, display)).max(1))
}
