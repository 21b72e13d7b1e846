//! A connection's HTTP requests: for the site, for the server's health, or for its rooms.

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper::header::{ALLOW, CACHE_CONTROL, CONTENT_TYPE, HeaderValue, UPGRADE};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio_io_timeout::TimeoutWriter;
use tower_http::services::ServeDir;
use tungstenite::handshake::server::create_response_with_body;
use wormcast_relay::{Listed, is_room_code, limits};

use crate::admission::{Admission, Pass};
use crate::member::{Arrival, Relay};
use crate::visitor::{Visitor, forwarded_for};

/// The most bytes of a request's headers, and of a response that waits to be written.
const BUFFER: usize = 32 << 10;

/// A download that is cut off does not reconnect as a member does, so it may stall for longer.
const DOWNLOAD_STALLS: u32 = 3;

const NO_SITE: &str = "This wormcast server has rooms, but no site. Give `wormcast serve` one with \
    --site, or open the link with `wormcast join`.\n";

type Response = hyper::Response<UnsyncBoxBody<Bytes, io::Error>>;

pub struct Routes {
    pub relay: Relay,
    pub admission: Arc<Admission>,
    site: Option<ServeDir>,
}

/// What is known of one connection.
struct Client<'a> {
    peer: SocketAddr,
    pass: &'a Pass,
    has_sent_request: OnceLock<()>,
    arrival: OnceLock<Arrival>,
}

impl Routes {
    pub fn new(relay: Relay, admission: Arc<Admission>, site: Option<&Path>) -> Self {
        let site = site.map(|folder| ServeDir::new(folder).precompressed_gzip());
        Self { relay, admission, site }
    }

    /// Answers requests until the connection ends, or until one upgrades it for a room.
    pub async fn answer_all(
        &self,
        stream: &mut TcpStream,
        peer: SocketAddr,
        pass: &Pass,
    ) -> Option<Arrival> {
        let client =
            Client { peer, pass, has_sent_request: OnceLock::new(), arrival: OnceLock::new() };
        let mut stream = pin!(TimeoutWriter::new(stream));
        stream.as_mut().set_timeout_pinned(Some(self.relay.stall * DOWNLOAD_STALLS));
        let service = service_fn(|request| self.answer(request, &client));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(Duration::from_millis(limits::GREETING))
            .max_buf_size(BUFFER)
            .serve_connection(TokioIo::new(stream), service);
        match connection.without_shutdown().await.map(|parts| parts.read_buf.to_vec()) {
            Ok(early) => client.arrival.into_inner().map(|arrival| Arrival { early, ..arrival }),
            Err(error) => {
                if error.is_timeout() && client.has_sent_request.get().is_none() {
                    self.relay.log.dropped(peer, "it sent no request");
                }
                None
            }
        }
    }

    async fn answer(
        &self,
        request: Request<Incoming>,
        client: &Client<'_>,
    ) -> io::Result<Response> {
        client.has_sent_request.get_or_init(|| client.pass.note_request());
        let path = request.uri().path();
        let mut response = if ![Method::GET, Method::HEAD].contains(request.method()) {
            let mut response = text(StatusCode::METHOD_NOT_ALLOWED, "");
            response.headers_mut().insert(ALLOW, HeaderValue::from_static("GET,HEAD"));
            response
        } else if path == "/health" {
            self.health()
        } else if ["/rooms", "/rooms/"].contains(&path) {
            match request.headers().contains_key(UPGRADE) {
                true => self.upgrade(&request, None, client),
                false => self.list(),
            }
        } else if let Some(code) = path.strip_prefix("/rooms/") {
            self.upgrade(&request, Some(code), client)
        } else if let Some(mut site) = self.site.clone() {
            site.try_call(request).await.map_or_else(
                |error| self.unreadable(&error, client),
                |response| response.map(BodyExt::boxed_unsync),
            )
        } else if path == "/" {
            text(StatusCode::OK, NO_SITE)
        } else {
            text(StatusCode::NOT_FOUND, "")
        };
        // Browsers keep the files, but ask each time whether they have changed.
        response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
        Ok(response)
    }

    fn health(&self) -> Response {
        let (rooms, connections) = (self.relay.rooms.count(), self.admission.members());
        json(format!(r#"{{"status":"ok","rooms":{rooms},"connections":{connections}}}"#))
    }

    fn list(&self) -> Response {
        let entry = |Listed { code, key, mode, map, players, is_playing, .. }| {
            serde_json::json!({
                "code": code, "key": key, "mode": mode, "map": map, "players": players,
                "playing": is_playing,
            })
        };
        let rooms: Vec<_> = self.relay.rooms.listed().into_iter().map(entry).collect();
        json(serde_json::json!({ "rooms": rooms }).to_string())
    }

    fn upgrade(
        &self,
        request: &Request<Incoming>,
        code: Option<&str>,
        client: &Client,
    ) -> Response {
        let is_proxy = client.pass.visitor().is_none();
        let forwarded = forwarded_for(request.headers()).filter(|_| is_proxy);
        let address = forwarded.map_or(client.peer.to_string(), |address| address.to_string());
        if code.is_some_and(|code| !is_room_code(code)) {
            self.relay.log.dropped(address, "not a room's code");
            let why = "A room's code is 8 to 32 letters, digits and hyphens.\n";
            return text(StatusCode::BAD_REQUEST, why);
        }
        let Ok(response) = create_response_with_body(request, UnsyncBoxBody::default) else {
            return text(StatusCode::BAD_REQUEST, "A room takes only WebSocket connections.\n");
        };
        let forwarded = forwarded.map(Visitor::at);
        let code = code.map(str::to_ascii_lowercase);
        let arrival = Arrival { code, address, forwarded, early: Vec::new() };
        client.arrival.get_or_init(|| arrival);
        response
    }

    /// Answers for a file of the site that could not be opened.
    fn unreadable(&self, error: &io::Error, client: &Client) -> Response {
        use io::ErrorKind::{
            InvalidFilename, InvalidInput, NotADirectory, NotFound, PermissionDenied,
        };
        if let NotFound | NotADirectory | InvalidFilename | InvalidInput | PermissionDenied =
            error.kind()
        {
            return text(StatusCode::NOT_FOUND, "");
        }
        let who = format!("{} ({error})", client.peer);
        self.relay.log.dropped(who, "a file of the site cannot be read");
        text(StatusCode::INTERNAL_SERVER_ERROR, "")
    }
}

fn json(body: String) -> Response {
    let mut response = text(StatusCode::OK, body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

fn text(status: StatusCode, body: impl Into<Bytes>) -> Response {
    let body = Full::new(body.into()).map_err(|never| match never {});
    let mut response = Response::new(body.boxed_unsync());
    *response.status_mut() = status;
    let plain = HeaderValue::from_static("text/plain; charset=utf-8");
    response.headers_mut().insert(CONTENT_TYPE, plain);
    response
}
