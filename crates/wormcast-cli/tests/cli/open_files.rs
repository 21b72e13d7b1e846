//! A server under a real limit on open files. The limits are small, so that the tests fit in theirs.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tokio_tungstenite::tungstenite::{self, Message, WebSocket};
use wormcast_relay::{Down, Hello, Refusal, Up, decode, encode};

/// More than the server may have files.
const CLIENTS: usize = 100;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(ulimit: &str) -> Self {
        let script = format!(r#"ulimit {ulimit} && exec "$0" serve --listen 127.0.0.1:0"#);
        let mut command = Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_wormcast")]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address: line.trim_start_matches("Serving http://").to_owned() }
    }

    fn dial(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        stream
    }

    fn health(&self) -> String {
        let (mut stream, mut response) = (self.dial(), String::new());
        stream.write_all(b"GET /health HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn join(&self, room: usize) -> Result<WebSocket<TcpStream>, Refusal> {
        let address = format!("ws://{}/rooms/room-{room:03}", self.address);
        let (mut socket, _) = tungstenite::client(address, self.dial()).unwrap();
        let hello = Hello::making(1, [0; 16], "");
        socket.send(Message::binary(encode(&Up::Hello(hello)))).unwrap();
        match decode(&socket.read().unwrap().into_data()).unwrap() {
            Down::Refused(refusal) => Err(refusal),
            _ => Ok(socket),
        }
    }

    /// Stops it.
    fn log(mut self) -> String {
        self.process.kill().unwrap();
        std::io::read_to_string(self.process.stderr.take().unwrap()).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn a_server_raises_its_soft_limit_and_past_the_hard_one_refuses_aloud() {
    let server = Server::start("-S -n 90");
    let members: Vec<_> = (0..CLIENTS).map(|room| server.join(room).unwrap()).collect();
    assert!(server.health().contains(&format!(r#""connections":{CLIENTS}"#)));
    drop((members, server));

    let server = Server::start("-n 90");
    let _silent: Vec<_> = (0..CLIENTS).map(|_| server.dial()).collect();
    let answers: Vec<_> = (0..CLIENTS).map(|room| server.join(room)).collect();
    let members = answers.iter().take_while(|answer| answer.is_ok()).count();
    assert!(answers[members..].iter().all(|answer| matches!(answer, Err(Refusal::ServerFull))));
    assert!(members > 0 && server.health().contains(&format!(r#""connections":{members}}}"#)));
    let log = server.log();
    assert!(log.contains(&format!("90 open files, which is enough for {members} people")), "{log}");
    assert!(log.contains("ServerFull") && !log.contains("could not be accepted"), "{log}");
}
