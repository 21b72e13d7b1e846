//! The server, over sockets on 127.0.0.1.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Mutex;
use std::thread::JoinHandle;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};
use wormcast_relay::{Down, Hello, PROTOCOL, Refusal, To, Up, decode, encode, limits};
use wormcast_server::{Options, serve};

const PATIENCE: Duration = Duration::from_secs(20);

static LOG: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Server {
    address: SocketAddr,
    stop: oneshot::Sender<()>,
    thread: JoinHandle<std::io::Result<()>>,
}

struct Client(WebSocket<TcpStream>);

impl Server {
    fn start(options: Options) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let (stop, stopped) = oneshot::channel();
        let options = Options { log: |line| LOG.lock().unwrap().push(line.to_owned()), ..options };
        let serving = serve(listener, options, async { drop(stopped.await) });
        let thread = std::thread::spawn(|| tokio::runtime::Runtime::new()?.block_on(serving));
        Self { address, stop, thread }
    }

    fn dial(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    fn get(&self, path: &str) -> String {
        let mut stream = self.dial();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn connect(&self, code: &str) -> Option<Client> {
        let (socket, _) =
            tungstenite::client(format!("ws://{}/rooms/{code}", self.address), self.dial()).ok()?;
        Some(Client(socket))
    }

    /// Gives the first thing that it hears too.
    fn join(&self, code: &str, who: u8) -> (Client, Down) {
        let mut client = self.connect(code).unwrap();
        client.send(&Up::Hello(Hello {
            protocol: PROTOCOL,
            game: 1,
            token: [who; 16],
            name: format!("P{who}"),
        }));
        let first = client.next();
        (client, first)
    }
}

impl Client {
    fn send(&mut self, message: &Up) {
        self.0.send(Message::binary(encode(message))).unwrap();
    }

    fn next(&mut self) -> Down {
        decode(&self.0.read().unwrap().into_data()).unwrap()
    }

    /// The next that is no ping and no roster.
    fn news(&mut self) -> Down {
        std::iter::repeat_with(|| self.next())
            .take(500)
            .find(|down| !matches!(down, Down::Ping(_) | Down::Roster(_)))
            .unwrap()
    }
}

#[test]
fn it_serves_its_health_and_the_site_and_nothing_above_that() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    std::fs::create_dir(&site).unwrap();
    std::fs::write(site.join("index.html"), "the page").unwrap();
    std::fs::write(folder.path().join("outside"), "private").unwrap();
    let server = Server::start(Options { site: Some(site), ..Options::default() });
    let _guest = server.join("room-one", 1);
    assert!(server.get("/").ends_with("the page"));
    assert!(server.get("/health").ends_with(r#"{"status":"ok","rooms":1,"connections":1}"#));
    assert!(server.get("/../outside").starts_with("HTTP/1.0 404"));
}

#[test]
fn no_room_hears_another_and_the_log_does_not_give_a_code_away() {
    let server = Server::start(Options::default());
    let [mut a, mut b, mut stranger] =
        [("logged-room", 1), ("logged-room", 2), ("another-room", 3)]
            .map(|(code, who)| server.join(code, who).0);
    a.send(&Up::Send(To::Everyone, vec![1]));
    assert!(matches!(b.news(), Down::From(_, bytes) if bytes == [1]));
    stranger.send(&Up::Send(To::Everyone, vec![2]));
    assert!(matches!(stranger.news(), Down::From(_, bytes) if bytes == [2]));
    let log = LOG.lock().unwrap().join("\n");
    assert!(log.contains(r#"in logg... as "P1""#) && !log.contains("logged-room"));
}

#[test]
fn a_bad_code_and_a_room_too_many_are_refused() {
    let server = Server::start(Options { rooms: 1, ..Options::default() });
    assert!(server.connect("short").is_none() && server.connect(&"a".repeat(33)).is_none());
    let _first = server.join("room-one", 1);
    assert_eq!(server.join("room-two", 2).1, Down::Refused(Refusal::ServerFull));
    assert!(matches!(server.join("room-one", 2).1, Down::Roster(_)));
}

#[test]
fn one_who_never_says_hello_is_cut_off() {
    let server = Server::start(Options::default());
    assert_eq!(server.connect("room-one").unwrap().next(), Down::Refused(Refusal::Silent));
}

#[test]
fn a_message_that_is_too_long_is_refused_from_its_header() {
    let server = Server::start(Options::default());
    let (mut client, _) = server.join("room-one", 1);
    let header = [&[0x82, 0xff][..], &(limits::MESSAGE as u64 + 1).to_be_bytes(), &[0; 4]].concat();
    client.0.get_mut().write_all(&header).unwrap();
    assert_eq!(client.news(), Down::Refused(Refusal::TooMuch));
}

#[test]
fn one_who_does_not_read_is_dropped_while_the_rest_are_served() {
    let server = Server::start(Options::default());
    let (mut host, _) = server.join("room-one", 1);
    let _deaf = server.join("room-one", 2);
    // The kernel's buffers hold some megabytes before any wait in the server.
    let is_dropped = (0..240).any(|_| {
        host.send(&Up::Send(To::Others, vec![0; limits::BYTE_RATE as usize / 5]));
        let mut is_alone = false;
        loop {
            match host.next() {
                Down::Roster(roster) => is_alone = roster.members.len() == 1,
                Down::Ping(_) => break is_alone,
                other => panic!("{other:?}"),
            }
        }
    });
    assert!(is_dropped);
    std::thread::sleep(Duration::from_millis(200));
    assert!(LOG.lock().unwrap().iter().any(|line| line.ends_with("TooSlow")));
}

#[test]
fn at_a_shutdown_everybody_is_told() {
    let server = Server::start(Options::default());
    let (mut client, _) = server.join("room-one", 1);
    server.stop.send(()).unwrap();
    assert_eq!(client.news(), Down::Refused(Refusal::ShuttingDown));
    drop(client);
    server.thread.join().unwrap().unwrap();
}
