//! Finding somewhere to open a window, or saying why there is nowhere.

use anyhow::{Result, anyhow};
use winit::event_loop::{EventLoop, EventLoopBuilder};

pub fn event_loop() -> Result<EventLoop<()>> {
    let mut builder = EventLoop::builder();
    choose_backend(&mut builder)?;
    builder.build().map_err(|_| {
        anyhow!("there is no display to open a window on; `demo` and `simulate` work without one")
    })
}

/// `winit` would not go on to X11 from a Wayland display that has gone, and it does not say which
/// library it lacks, or panics.
#[cfg(all(unix, not(target_os = "macos")))]
fn choose_backend(builder: &mut EventLoopBuilder<()>) -> Result<()> {
    use std::env::var_os;
    use std::os::unix::net::UnixStream;
    use std::path::Path;

    use winit::platform::x11::EventLoopBuilderExtX11;

    const X11_LIBRARIES: [&str; 5] = [
        "libX11.so.6",
        "libX11-xcb.so.1",
        "libXcursor.so.1",
        "libXi.so.6",
        "libxkbcommon-x11.so.0",
    ];

    let folder = var_os("XDG_RUNTIME_DIR").unwrap_or_default();
    let answers = |name| UnixStream::connect(Path::new(&folder).join(name)).is_ok();
    let has_wayland =
        var_os("WAYLAND_SOCKET").is_some() || var_os("WAYLAND_DISPLAY").is_some_and(answers);
    if has_wayland || var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Ok(());
    }
    builder.with_x11();
    match X11_LIBRARIES.into_iter().find(|name| dlopen2::raw::Library::open(name).is_err()) {
        Some(missing) => {
            Err(anyhow!("a window needs the system's library {missing}, which is not installed"))
        }
        None => Ok(()),
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
fn choose_backend(_: &mut EventLoopBuilder<()>) -> Result<()> {
    Ok(())
}
