//! A server on a thread, and clients of it.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Mutex;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};
use wormcast_relay::{Down, Hello, Up, decode, encode};
use wormcast_server::{Options, serve};

pub const PATIENCE: Duration = Duration::from_secs(20);

pub static LOG: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub struct Server {
    pub address: SocketAddr,
    pub stop: oneshot::Sender<()>,
    pub thread: JoinHandle<std::io::Result<()>>,
}

pub struct Client(pub WebSocket<TcpStream>);

impl Server {
    pub fn start(options: Options) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let (stop, stopped) = oneshot::channel();
        let options = Options { log: |line| LOG.lock().unwrap().push(line.to_owned()), ..options };
        let serving = serve(listener, options, async { drop(stopped.await) });
        let thread = std::thread::spawn(|| tokio::runtime::Runtime::new()?.block_on(serving));
        Self { address, stop, thread }
    }

    pub fn dial(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    pub fn get(&self, path: &str) -> String {
        self.get_with(path, "")
    }

    /// Each of the `headers` ends its line.
    pub fn get_with(&self, path: &str, headers: &str) -> String {
        let mut stream = self.dial();
        stream.write_all(format!("GET {path} HTTP/1.0\r\n{headers}\r\n").as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    pub fn connect(&self, code: &str) -> Option<Client> {
        let (socket, _) =
            tungstenite::client(format!("ws://{}/rooms/{code}", self.address), self.dial()).ok()?;
        Some(Client(socket))
    }

    /// Connects as a proxy on this machine does.
    pub fn connect_for(&self, visitor: &str, code: &str) -> Client {
        let mut request =
            format!("ws://{}/rooms/{code}", self.address).into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", visitor.parse().unwrap());
        Client(tungstenite::client(request, self.dial()).unwrap().0)
    }

    /// Returns the first thing that it hears too.
    pub fn join(&self, code: &str, who: u8) -> (Client, Down) {
        self.connect(code).unwrap().greet(who)
    }
}

/// Waits for a line that has all these parts.
#[track_caller]
pub fn assert_logs(parts: &[&str]) {
    let deadline = Instant::now() + PATIENCE;
    while !LOG.lock().unwrap().iter().any(|line| parts.iter().all(|part| line.contains(part))) {
        assert!(Instant::now() < deadline, "no line has {parts:?}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

impl Client {
    /// Says hello, and returns the answer too: a refusal, or the roster.
    pub fn greet(self, who: u8) -> (Self, Down) {
        self.greet_with(Hello::making(1, [who; 16], &format!("P{who}")))
    }

    pub fn greet_with(mut self, hello: Hello) -> (Self, Down) {
        self.send(&Up::Hello(hello));
        let mut answers = std::iter::repeat_with(|| self.next());
        let first = answers.find(|down| !matches!(down, Down::Record(_))).unwrap();
        (self, first)
    }

    pub fn send(&mut self, message: &Up) {
        self.0.send(Message::binary(encode(message))).unwrap();
    }

    pub fn next(&mut self) -> Down {
        decode(&self.0.read().unwrap().into_data()).unwrap()
    }

    /// The next that is no ping, roster or record.
    pub fn news(&mut self) -> Down {
        std::iter::repeat_with(|| self.next())
            .take(500)
            .find(|down| !matches!(down, Down::Ping(_) | Down::Roster(_) | Down::Record(_)))
            .unwrap()
    }
}
