//! The game and the sandbox behind one face, for a host.

use keyboard_types::Code;
use wormcast::{Rect, Stamp};
use wormcast_duel::{Rules, TICKS_PER_SECOND};
use wormcast_session::{Clock, Heard, Link, LinkError, Online, Scene};

use crate::game::Game;
use crate::graphics::{Canvas, palette};
use crate::host::{Event, Phase, Pointer, Prompt, Request, Wish};
use crate::kept::{Answer, Keeping, MATCH_MAP, ROOM_KITS, Snapshot};
use crate::opened::Opened;
use crate::options::{Options, Place};
use crate::sandbox::Sandbox;
use crate::settings::Settings;
use crate::show::STRIP_HEIGHT;

const NOTICE_TICKS: u32 = 4 * TICKS_PER_SECOND;
const TICKS_A_LETTER: u32 = 4;

/// The side of what a thumb can hit, in CSS pixels or points.
const THUMB: f32 = 40.0;

/// Everything that a window or a page shows.
pub struct App {
    place: Place,
    game: Game,
    sandbox: Sandbox,
    /// The size of the display in its own pixels, and how many of those make a point.
    display: [u32; 2],
    density: f32,
    is_touched: bool,
    is_muting: bool,
    now: f64,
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
        let map = options.map.take();
        let mut app = Self {
            place: options.place,
            game: Game::new(options),
            sandbox: Sandbox::new(None, [1, 1]),
            display,
            density: 1.0,
            is_touched: false,
            is_muting: false,
            now: 0.0,
            clock: Clock::default(),
            frames: Default::default(),
            is_stale: true,
            notice: None,
            requests: Vec::new(),
        };
        app.fit_scenes();
        if let Some(map) = map {
            let is_doubted = !map.loaded.warnings.is_empty();
            app.open_map(map);
            app.notice.take_if(|_| !is_doubted);
            app.sandbox.forget_history();
        }
        if let Some(stamp) = stamp {
            app.use_stamp(stamp);
        }
        app
    }

    /// Takes the display's size in its own pixels, and how many of those make a CSS pixel or a point.
    pub fn resize(&mut self, display: [u32; 2], density: f32) {
        self.is_stale |= std::mem::replace(&mut self.display, display) != display;
        self.density = density;
        self.fit_scenes();
    }

    fn fit_scenes(&mut self) {
        let thumb = |place| {
            self.is_touched
                .then(|| (THUMB * self.density / self.scale_of(place) as f32).ceil() as u32)
        };
        let [game_thumb, sandbox_thumb] = [Place::Game, Place::Sandbox].map(thumb);
        self.game.resize(self.frame_size(Place::Game), game_thumb);
        self.sandbox.resize(self.frame_size(Place::Sandbox), sandbox_thumb);
    }

    /// A frame is magnified as much as leaves its scene enough pixels on the shorter side.
    fn scale_of(&self, place: Place) -> u32 {
        let least_side = match place {
            Place::Game => self.game.least_side(),
            Place::Sandbox => Sandbox::LEAST_SIDE,
        };
        (self.display[0].min(self.display[1]) / least_side).max(1)
    }

    fn frame_size(&self, place: Place) -> [u32; 2] {
        self.display.map(|side| side.div_ceil(self.scale_of(place)).max(1))
    }

    /// The display's size.
    pub fn display(&self) -> [u32; 2] {
        self.display
    }

    /// The side of the square of the display's pixels that shows one of the frame's.
    pub fn scale(&self) -> u32 {
        self.scale_of(self.place)
    }

    /// The scene that shows.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Shows a scene. The other waits as it is, unless it is an online match.
    pub fn go(&mut self, place: Place) {
        if place != self.place {
            self.handle(Event::FocusLost);
            self.place = place;
            self.settle_in();
        }
    }

    /// Only the scene that shows reads or writes its maps, which for a large one takes a while.
    fn settle_in(&mut self) {
        match self.place {
            Place::Game => self.game.remember_set_up(),
            Place::Sandbox => self.sandbox.begin_resuming(),
        }
    }

    /// Shows buttons for fingers, as the first touch does anyway.
    pub fn expect_touch(&mut self) {
        self.is_touched = true;
        self.fit_scenes();
    }

    /// Takes input.
    pub fn handle(&mut self, mut event: Event) {
        if let Event::Pointer(.., at) | Event::Wheel(_, at) = &mut event {
            *at = at.map(|v| v.div_euclid(self.scale() as i32));
        }
        self.is_muting &= !matches!(event, Event::KeyUp(Code::KeyM) | Event::FocusLost);
        match (self.place, event) {
            (_, Event::KeyDown(Code::KeyM)) if !self.takes_any_key() => {
                if !std::mem::replace(&mut self.is_muting, true) {
                    self.game.toggle_sound();
                    self.notify(if self.game.settings.muted { "Sound off" } else { "Sound on" });
                }
            }
            (Place::Game, _) => self.game.handle(event),
            (Place::Sandbox, _) => self.sandbox.handle(event),
        }
        // The page or the window may be about to close.
        if event == Event::FocusLost {
            self.game.store_room();
        }
        // Only now, so that the buttons do not move under the finger before it is placed.
        if let Event::Pointer(Pointer::Touch(_), Phase::Up, _) = event {
            self.expect_touch();
        }
        self.is_stale = true;
        self.grant_wishes();
    }

    /// Whether a key is being chosen or text typed, so that no key has its usual meaning.
    pub fn takes_any_key(&self) -> bool {
        self.place == Place::Game && self.game.takes_any_key()
    }

    /// Opens a map in both scenes, and shows any warning.
    pub fn open_map(&mut self, map: Opened) {
        self.notify(&map.notice());
        let snapshot = Snapshot::unchanged(map.loaded.terrain.clone());
        self.game.offer_map(&map.name, snapshot.clone());
        if self.sandbox.open_file(map, snapshot.base) && self.place == Place::Sandbox {
            self.notice = None;
        }
        if self.place == Place::Game {
            self.game.propose_own_map();
        }
        self.settle_in();
    }

    /// Plays by these rules from the next match on.
    pub fn use_rules(&mut self, name: &str, rules: Rules) {
        self.game.use_rules(name, rules);
        self.grant_wishes();
    }

    /// Says that the host stores maps. The sandbox then keeps its work, and starts with the last.
    pub fn start_keeping(&mut self, keeping: Keeping) {
        self.sandbox.start_keeping(keeping);
        self.game.start_keeping();
        self.settle_in();
    }

    /// Takes what came of a [`Request::Maps`].
    pub fn hear_of_maps(&mut self, answer: Answer) {
        match answer {
            Answer::Read(stored) if stored.id == MATCH_MAP => self.game.take_own_map(stored),
            Answer::Read(stored) if stored.id == ROOM_KITS => self.game.take_kits(stored),
            answer => self.sandbox.hear(answer),
        }
        self.is_stale = true;
        self.grant_wishes();
    }

    /// Whether the scene that shows still waits for the map that it had in the last run.
    pub fn awaits_map(&self) -> bool {
        match self.place {
            Place::Game => self.game.awaits_own_map(),
            Place::Sandbox => self.sandbox.is_resuming(),
        }
    }

    /// Whether closing would end a match, or lose work that the host could not store.
    pub fn has_something_to_lose(&self) -> bool {
        self.game.is_in_match() || self.sandbox.has_unkept_work()
    }

    /// The settings that are in use.
    pub fn settings(&self) -> &Settings {
        &self.game.settings
    }

    /// Takes the settings as they are stored now.
    pub fn use_settings(&mut self, settings: Settings) {
        self.game.settings = settings;
    }

    /// Makes this the sandbox's explosion image, and goes there.
    pub fn use_stamp(&mut self, stamp: Stamp) {
        self.go(Place::Sandbox);
        let doubt = stamp.warning().map_or(String::new(), |warning| format!(", but {warning}"));
        self.sandbox.use_stamp(stamp);
        self.notify(&format!("Blast now sets off your explosion image{doubt}"));
    }

    /// Opens a dropped file as a `map`. If Blast is in hand, and what `read` gives of the file could
    /// be an explosion image, the player is asked which it is.
    pub fn open_dropped(
        &mut self,
        map: Result<Opened, wormcast::Error>,
        read: impl FnOnce() -> Option<Stamp>,
    ) -> Result<(), wormcast::Error> {
        /// In pixels.
        const LARGEST: u32 = 256;
        let is_blasting = self.place == Place::Sandbox && self.sandbox.is_blasting();
        let stamp = is_blasting.then(read).flatten().filter(|stamp| {
            stamp.image().width().max(stamp.image().height()) <= LARGEST
                && stamp.warning().is_none()
        });
        match (map, stamp) {
            (Ok(map), Some(stamp)) => {
                // It would cover the question.
                self.notice = None;
                self.sandbox.ask_about_dropped(map, stamp);
            }
            (Err(_), Some(stamp)) => self.use_stamp(stamp),
            (map, None) => self.open_map(map?),
        }
        self.is_stale = true;
        Ok(())
    }

    /// Returns the key to pass on for one that has this `letter` on it. The sandbox's Z and Y are
    /// those letters, wherever a layout has them.
    pub fn key_for(&self, key: Code, letter: Option<char>) -> Code {
        match (self.place, key, letter.map(|letter| letter.to_ascii_lowercase())) {
            (Place::Sandbox, Code::KeyY, Some('z')) => Code::KeyZ,
            (Place::Sandbox, Code::KeyZ, Some('y')) => Code::KeyY,
            _ => key,
        }
    }

    /// Shows how the scene is played: the sandbox's help, or the game's keys.
    pub fn show_controls(&mut self) {
        match self.place {
            Place::Game => self.game.show_keys(),
            Place::Sandbox => self.sandbox.show_help(),
        }
        self.is_stale = true;
    }

    /// Enters a room, and asks the player's name unless they have been in it. A link that is cut
    /// short is shown as one that leads to nobody.
    pub fn join(&mut self, link: Result<Link, LinkError>) {
        self.go(Place::Game);
        match link {
            Ok(link) => self.game.join(link),
            Err(error) => self.game.refuse_link(error),
        }
        self.grant_wishes();
    }

    /// The room that the player is in or on the way to.
    pub fn link(&self) -> Option<&Link> {
        self.game.link()
    }

    /// The player's place in a room.
    pub fn online(&self) -> Option<&Online> {
        self.game.online()
    }

    /// Takes what the WebSocket did at the time `now`.
    pub fn hear(&mut self, heard: Heard, now: f64) {
        self.game.hear(heard, now);
    }

    /// The question that waits for an answer.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.game.prompt().filter(|_| self.place == Place::Game)
    }

    /// Takes its answer as far as it has been typed, in a form of the host's own.
    pub fn draft_answer(&mut self, text: &str) {
        self.game.draft_answer(text);
    }

    /// Answers it, or with none cancels it.
    pub fn answer(&mut self, text: Option<&str>) {
        self.game.answer(text);
        self.grant_wishes();
    }

    /// Shows the first line of a message, for long enough to read it.
    pub fn notify(&mut self, text: &str) {
        let ticks = NOTICE_TICKS.max(text.len() as u32 * TICKS_A_LETTER);
        self.notice = Some((text.lines().next().unwrap_or_default().to_owned(), ticks));
        self.is_stale = true;
    }

    /// The message that shows, for a screen reader.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(text, _)| text.as_str())
    }

    /// Plays up to the time `now`, in milliseconds, and draws nothing. A hidden page goes on so.
    pub fn play(&mut self, now: f64) {
        self.now = self.now.max(now);
        for _ in 0..self.clock.ticks_due(self.now) {
            match self.place {
                Place::Game => self.game.tick(),
                Place::Sandbox => self.sandbox.tick(),
            }
            self.notice =
                self.notice.take().and_then(|(text, left)| Some((text, left.checked_sub(1)?)));
            self.is_stale = true;
        }
        self.game.advance(self.now, self.place == Place::Game);
        self.grant_wishes();
    }

    /// Plays up to the time `now`, and draws. Gives the parts of the frame that changed.
    pub fn advance(&mut self, now: f64) -> Vec<Rect> {
        self.play(now);
        if std::mem::take(&mut self.is_stale) { self.draw() } else { Vec::new() }
    }

    fn draw(&mut self) -> Vec<Rect> {
        self.frames.swap(0, 1);
        let size = self.frame_size(self.place);
        let [canvas, previous] = &mut self.frames;
        if canvas.size() != size {
            *canvas = Canvas::new(size);
        }
        canvas.clear_letterings();
        let top = match self.place {
            Place::Game => {
                self.game.draw(canvas);
                STRIP_HEIGHT as i32
            }
            Place::Sandbox => {
                self.sandbox.draw(canvas);
                self.sandbox.stage().y
            }
        };
        if let Some((text, _)) = &self.notice {
            canvas.caption(text, canvas.bounds().shifted([0, top + 2]), palette::TEXT);
        }
        canvas.changed_since(previous)
    }

    fn grant_wishes(&mut self) {
        self.requests.extend(self.sandbox.take_errands().into_iter().map(Request::Maps));
        let mut wishes = std::mem::take(&mut self.game.wishes);
        wishes.append(&mut self.sandbox.wishes);
        for wish in wishes {
            match wish {
                Wish::Host(Request::Play(_)) if self.game.settings.muted => {}
                // Twenty bomblets at once are no louder than one.
                Wish::Host(request @ Request::Play(_)) if self.requests.contains(&request) => {}
                Wish::Host(request) => self.requests.push(request),
                Wish::Say(text) => self.notify(&text),
                Wish::Leave => {
                    self.go(if self.place == Place::Game { Place::Sandbox } else { Place::Game })
                }
                Wish::Open(map) => self.open_map(*map),
                Wish::Offer(name, map) => self.game.offer_map(&name, map),
                Wish::FightOn(map) => {
                    self.game.fight_on(map);
                    self.go(Place::Game);
                    self.grant_wishes();
                }
            }
        }
        // A match that starts or ends may need another scale.
        self.fit_scenes();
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
        self.grant_wishes();
        std::mem::take(&mut self.requests)
    }

    /// A few words on what shows, for a window's title or a screen reader.
    pub fn title(&self) -> String {
        match self.place {
            Place::Game => self.game.title(),
            Place::Sandbox => self.sandbox.title(),
        }
    }

    /// The match that is being played, if one is.
    pub fn scene(&self) -> Option<Scene<'_>> {
        self.game.scene()
    }
}
