//! The desktop window that hosts the scenes.

mod events;
mod files;
#[cfg_attr(not(any(feature = "gamepad", target_os = "macos", windows)), path = "no_gamepads.rs")]
mod gamepads;
#[cfg_attr(not(any(feature = "sound", target_os = "macos", windows)), path = "no_speaker.rs")]
mod speaker;
mod surface;

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use serde_json::json;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;
use wormcast_duel::TICKS_PER_SECOND;
use wormcast_screen::{App, Options, Request};

use crate::args::Hole;
use crate::output::Report;
use events::Translator;
use files::SettingsFile;
use gamepads::Gamepads;
use speaker::Speaker;
use surface::{FIRST_SIZE, Surface};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// Somewhere to open a window.
pub struct Display(EventLoop<()>);

impl Display {
    pub fn find() -> Result<Self> {
        let hint =
            "there is no display to open a window on; `demo` and `simulate` work without one";
        EventLoop::new().ok().map(Self).context(hint)
    }

    /// Runs until the window is closed.
    pub fn show(self, options: Options, hole: Hole) -> Result<Report> {
        let (settings_file, settings) = SettingsFile::open();
        let seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let app = App::new(Options { settings, seed, can_quit: true, ..options }, FIRST_SIZE);
        let mut host = Host {
            app,
            surface: None,
            translator: Translator::default(),
            settings_file,
            hole,
            dropped: Vec::new(),
            speaker: Speaker::open(),
            gamepads: Gamepads::open(),
            started: Instant::now(),
            next_frame: Instant::now(),
            outcome: Ok(()),
        };
        self.0.run_app(&mut host)?;
        host.outcome.context("the window failed").map(|()| Report::new("", json!({})))
    }
}

struct Host {
    app: App,
    surface: Option<Surface>,
    translator: Translator,
    settings_file: SettingsFile,
    hole: Hole,
    /// Files that were dropped together arrive one by one, within a frame.
    dropped: Vec<PathBuf>,
    speaker: Speaker,
    gamepads: Gamepads,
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

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let began = Instant::now();
        self.gamepads.poll().into_iter().for_each(|event| self.app.handle(event));
        files::open_dropped(&mut self.app, &std::mem::take(&mut self.dropped), self.hole);
        self.app.resize(surface.size());
        let changed = self.app.advance(self.started.elapsed().as_secs_f64() * 1000.0);
        self.app.note_work(began.elapsed().as_secs_f32() * 1000.0);
        surface.present(&self.app, changed)?;
        for request in self.app.take_requests() {
            match request {
                Request::Play(sound) => self.speaker.play(sound),
                Request::Save(ending, bytes) => self.app.notify(&files::save(ending, &bytes)),
                Request::StoreSettings(text) => self
                    .settings_file
                    .store(&text)
                    .unwrap_or_else(|error| self.app.notify(&format!("{error:#}"))),
                Request::Quit => event_loop.exit(),
            }
        }
        Ok(())
    }
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = Surface::open(event_loop).map(|surface| self.surface = Some(surface));
        self.stop_if_failed(event_loop, opened);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            WindowEvent::RedrawRequested => self.surface.iter_mut().for_each(Surface::invalidate),
            event => self
                .translator
                .translate(&event)
                .into_iter()
                .for_each(|event| self.app.handle(event)),
        }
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
