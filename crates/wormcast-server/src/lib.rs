//! The server of wormcast's site and rooms. It relays, and keeps nothing.
//!
//! This crate is internal: its API may change in any release.

mod connection;
mod rooms;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tower_http::services::ServeDir;
use wormcast_relay::{is_room_code, limits};

use rooms::Rooms;

/// At a shutdown, clients are given so long to hear of it.
const FAREWELL: Duration = Duration::from_secs(2);

/// In bytes. Most messages are a few dozen, and there may be thousands of connections.
const READ_BUFFER: usize = 2048;

const NO_SITE: &str = "This wormcast server has rooms, but no site. Give `wormcast serve` one with \
    --site, or open the link with `wormcast join`.\n";

/// How a server is run.
pub struct Options {
    /// The folder that `cargo xtask web` built.
    pub site: Option<PathBuf>,
    /// The most rooms.
    pub rooms: usize,
    /// The most connections from one address, other than this machine's.
    pub per_address: usize,
    /// Takes a line for each join, leave and refusal.
    pub log: fn(&str),
}

impl Default for Options {
    fn default() -> Self {
        Self { site: None, rooms: limits::ROOMS, per_address: 64, log: |line| eprintln!("{line}") }
    }
}

/// Serves until the process is interrupted or told to end. It calls `ready` once it would hear that.
pub fn run(
    listener: std::net::TcpListener,
    options: Options,
    ready: impl FnOnce(),
) -> std::io::Result<()> {
    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = stop_signal()?;
        ready();
        serve(listener, options, stop).await
    })
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

/// Serves until `stop`, and then tells every client why it is closed.
pub async fn serve(
    listener: std::net::TcpListener,
    options: Options,
    stop: impl Future<Output = ()>,
) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    // A packet must not wait for the next. If the option cannot be set, play is only slower.
    let listener =
        tokio::net::TcpListener::from_std(listener)?.tap_io(|tcp| drop(tcp.set_nodelay(true)));
    let routes = Router::new().route("/health", get(health)).route("/rooms/{code}", get(enter));
    let routes = match &options.site {
        Some(folder) => routes.fallback_service(ServeDir::new(folder).precompressed_gzip()),
        None => routes.route("/", get(NO_SITE)),
    };
    let rooms = Arc::new(Rooms::new(options));
    let service =
        routes.with_state(rooms.clone()).into_make_service_with_connect_info::<SocketAddr>();
    tokio::select! {
        ended = axum::serve(listener, service) => ended?,
        () = rooms.keep_ticking() => {}
        () = stop => {}
    }
    rooms.shut_down(FAREWELL).await;
    Ok(())
}

async fn health(State(rooms): State<Arc<Rooms>>) -> impl IntoResponse {
    let [rooms, connections] = rooms.counts();
    let body = format!(r#"{{"status":"ok","rooms":{rooms},"connections":{connections}}}"#);
    ([(header::CONTENT_TYPE, "application/json")], body)
}

async fn enter(
    State(rooms): State<Arc<Rooms>>,
    ConnectInfo(address): ConnectInfo<SocketAddr>,
    Path(code): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_room_code(&code) {
        rooms.log(&format!("refused {address}: not a room's code"));
        let why = "A room's code is 8 to 32 letters, digits and hyphens.\n";
        return (StatusCode::BAD_REQUEST, why).into_response();
    }
    upgrade
        .read_buffer_size(READ_BUFFER)
        .max_frame_size(limits::MESSAGE)
        .max_message_size(limits::MESSAGE)
        .on_upgrade(move |socket| connection::attend(socket, rooms, address, code))
}
