//! The desktop window that hosts the scenes.

mod display;
mod events;
mod files;
#[cfg_attr(not(any(feature = "gamepad", target_os = "macos", windows)), path = "no_gamepads.rs")]
mod gamepads;
mod letters;
mod map_folder;
mod map_store;
#[cfg_attr(not(any(feature = "sound", target_os = "macos", windows)), path = "no_speaker.rs")]
mod speaker;
mod surface;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use arboard::Clipboard;
use serde_json::json;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;
use wormcast_duel::TICKS_PER_SECOND;
use wormcast_screen::{Answer, App, Event, Keeping, Network, Options, Request};
use wormcast_session::Link;

use crate::args::Hole;
use crate::output::{Report, data_folder, tell};
use crate::room_folder::RoomFolder;
use crate::socket::{Socket, secret};
use events::Translator;
use files::SettingsFile;
use gamepads::Gamepads;
use map_folder::MapFolder;
use map_store::MapStore;
use speaker::Speaker;
use surface::{FIRST_SIZE, Surface};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// Somewhere to open a window.
pub struct Display(EventLoop<()>);

impl Display {
    pub fn find() -> Result<Self> {
        display::event_loop().map(Self)
    }

    /// Runs until the window is closed. With a `link` it first asks the way into that room.
    pub fn show(self, options: Options, hole: Hole, link: Option<Link>) -> Result<Report> {
        let (settings_file, settings) = SettingsFile::open();
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let store = Rc::new(RoomFolder::open(data_folder()));
        let network = Some(Network { page: None, server: None, store, secret });
        let mut app =
            App::new(Options { settings, seed, is_window: true, network, ..options }, FIRST_SIZE);
        let run = u128::from_le_bytes(secret()) as u64;
        app.start_keeping(Keeping { run, last: None, writes_drafts: false });
        if let Some(link) = link {
            app.join(Ok(link));
        }
        let mut host = Host {
            app,
            surface: None,
            translator: Translator::default(),
            settings_file,
            maps: MapStore::open(MapFolder::new(data_folder())),
            hole,
            dropped: Vec::new(),
            speaker: Speaker::open(),
            gamepads: Gamepads::open(),
            socket: Socket::default(),
            clipboard: Clipboard::new().ok(),
            started: Instant::now(),
            next_frame: Instant::now(),
            outcome: Ok(()),
        };
        let ran = self.0.run_app(&mut host);
        for why in host.maps.close() {
            tell(&format!("warning: a map could not be kept: {why}"));
        }
        ran?;
        host.outcome.context("the window failed").map(|()| Report::new("", json!({})))
    }
}

struct Host {
    app: App,
    surface: Option<Surface>,
    translator: Translator,
    settings_file: SettingsFile,
    maps: MapStore,
    hole: Hole,
    /// Files that were dropped together arrive one by one, within a frame.
    dropped: Vec<PathBuf>,
    speaker: Speaker,
    gamepads: Gamepads,
    socket: Socket,
    clipboard: Option<Clipboard>,
    started: Instant,
    next_frame: Instant,
    outcome: Result<()>,
}

impl Host {
    fn stop_if_failed(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            event_loop.exit();
        }
    }

    fn hear_of_maps(&mut self, answer: Result<Answer>) {
        match answer {
            Ok(answer) => self.app.hear_of_maps(answer),
            Err(error) => self.app.notify(&format!("{error:#}")),
        }
    }

    /// So that the first frame and the first key already have the map of the last run.
    fn wait_for_map(&mut self, event_loop: &ActiveEventLoop) {
        self.grant_requests(event_loop);
        while self.app.awaits_map()
            && let Ok(answer) = self.maps.answers.recv()
        {
            self.hear_of_maps(answer);
            self.grant_requests(event_loop);
        }
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        while let Ok(answer) = self.maps.answers.try_recv() {
            self.hear_of_maps(answer);
        }
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let began = Instant::now();
        let now = self.started.elapsed().as_secs_f64() * 1000.0;
        for event in self.gamepads.poll() {
            self.app.handle(event);
        }
        for heard in self.socket.heard() {
            self.app.hear(heard, now);
        }
        if let Err(error) =
            files::open_dropped(&mut self.app, std::mem::take(&mut self.dropped), self.hole)
        {
            self.app.notify(&format!("{error:#}"));
        }
        self.app.resize(surface.size(), surface.density());
        let changed = self.app.advance(now);
        self.app.note_work(began.elapsed().as_secs_f32() * 1000.0);
        surface.present(&self.app, changed)?;
        self.grant_requests(event_loop);
        Ok(())
    }

    fn grant_requests(&mut self, event_loop: &ActiveEventLoop) {
        for request in self.app.take_requests() {
            if let Err(error) = self.grant(request, event_loop) {
                self.app.notify(&format!("{error:#}"));
            }
        }
    }

    fn grant(&mut self, request: Request, event_loop: &ActiveEventLoop) -> Result<()> {
        match request {
            Request::Play(sound) => self.speaker.play(sound),
            Request::Save(ending, bytes) => self.app.notify(&files::save(ending, &bytes)),
            Request::StoreSettings(change) => {
                self.app.use_settings(self.settings_file.store(&change)?)
            }
            Request::Maps(errand) => self.maps.send(errand),
            Request::Copy(text) => {
                let is_copied = self
                    .clipboard
                    .as_mut()
                    .is_some_and(|clipboard| clipboard.set_text(&text).is_ok());
                if !is_copied {
                    println!("{text}");
                }
                self.app.notify(if is_copied {
                    "Copied"
                } else {
                    "There is no clipboard, so the link is in the terminal"
                });
            }
            Request::PickFile => {
                self.app.notify("Drop the file on this window, or name it on the command line")
            }
            Request::Wire(wire) => self.socket.obey(wire)?,
            Request::Quit => event_loop.exit(),
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) {
        if event == Event::Shortcut('v') {
            let pasted = self.clipboard.as_mut().and_then(|clipboard| clipboard.get_text().ok());
            for letter in pasted.unwrap_or_default().chars() {
                self.app.handle(Event::Typed(letter));
            }
        } else {
            self.app.handle(event);
        }
    }
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.wait_for_map(event_loop);
        let opened = Surface::open(event_loop).map(|surface| self.surface = Some(surface));
        self.stop_if_failed(event_loop, opened);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            // Windows sends only this while a window is being moved or resized.
            WindowEvent::RedrawRequested => {
                if let Some(surface) = &mut self.surface {
                    surface.invalidate();
                }
                let drawn = self.frame(event_loop);
                self.stop_if_failed(event_loop, drawn);
            }
            event => {
                for event in self.translator.translate(&event, &self.app) {
                    self.handle(event);
                }
            }
        }
    }

    /// The sandbox's last work is kept.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.app.handle(Event::FocusLost);
        self.grant_requests(event_loop);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if Instant::now() >= self.next_frame {
            self.next_frame = (self.next_frame + FRAME).max(Instant::now());
            let drawn = self.frame(event_loop);
            self.stop_if_failed(event_loop, drawn);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}
