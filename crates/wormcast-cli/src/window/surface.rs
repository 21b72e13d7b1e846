//! The window's pixels.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use anyhow::{Result, anyhow};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;
use wormcast::Rect;
use wormcast_screen::App;

use super::letters::Letters;

pub const FIRST_SIZE: [u32; 2] = [1280, 720];

pub struct Surface {
    window: Arc<Window>,
    pixels: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    /// Each frame is announced on this.
    heartbeat: SyncSender<()>,
    title: String,
    letters: Letters,
    is_typing: bool,
    /// The size and scale of what is on show, unless the system has lost it.
    shown: Option<([u32; 2], u32)>,
}

/// While a title bar is dragged on Windows, only requested redraws run. So a thread asks for one
/// whenever no frame has been announced for this long.
const STALL: Duration = Duration::from_millis(25);

fn redraw_when_stalled(window: Arc<Window>) -> SyncSender<()> {
    let (heartbeat, beats) = sync_channel(1);
    if cfg!(windows) {
        std::thread::spawn(move || {
            while let beat @ (Ok(()) | Err(RecvTimeoutError::Timeout)) = beats.recv_timeout(STALL) {
                beat.unwrap_or_else(|_| window.request_redraw());
            }
        });
    }
    heartbeat
}

/// Its errors cannot be sent between threads, as `anyhow` wants.
fn as_text(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("{error}")
}

impl Surface {
    pub fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("wormcast")
            .with_inner_size(LogicalSize::<u32>::from(FIRST_SIZE))
            .with_min_inner_size(LogicalSize::new(320, 240));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let context = softbuffer::Context::new(window.clone()).map_err(as_text)?;
        let pixels = softbuffer::Surface::new(&context, window.clone()).map_err(as_text)?;
        let (letters, heartbeat) = (Letters::default(), redraw_when_stalled(window.clone()));
        Ok(Self {
            window,
            pixels,
            heartbeat,
            title: String::new(),
            letters,
            is_typing: false,
            shown: None,
        })
    }

    pub fn size(&self) -> [u32; 2] {
        self.window.inner_size().into()
    }

    pub fn density(&self) -> f32 {
        self.window.scale_factor() as f32
    }

    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// Shows the app's frame, of which these parts have `changed`.
    pub fn present(&mut self, app: &App, mut changed: Vec<Rect>) -> Result<()> {
        _ = self.heartbeat.try_send(());
        if self.title != app.title() {
            self.title = app.title();
            self.window.set_title(&format!("{} - wormcast", self.title));
        }
        // An input method takes keys for itself, so it is on only while text is typed.
        if std::mem::replace(&mut self.is_typing, app.prompt().is_some()) != self.is_typing {
            self.window.set_ime_allowed(self.is_typing);
        }
        let size = app.display();
        let scale = app.scale();
        let frame = app.frame();
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else { return Ok(()) };
        let is_kept = self.shown.replace((size, scale)) == Some((size, scale));
        let under_letters = self.letters.update(frame.letterings(), !changed.is_empty());
        changed.extend(under_letters.into_iter().map(|area| area.intersection(frame.bounds())));
        if is_kept && changed.is_empty() {
            return Ok(());
        }
        self.pixels.resize(width, height).map_err(as_text)?;
        let mut buffer = self.pixels.buffer_mut().map_err(as_text)?;
        if !is_kept || buffer.age() != 1 {
            changed = vec![frame.bounds()];
        }
        for area in changed {
            frame.magnify(area, scale as usize, &mut buffer, size[0] as usize);
        }
        self.letters.draw(scale, &mut buffer, size[0]);
        buffer.present().map_err(as_text)
    }
}
