//! Starting a server, accepting its connections, and stopping it.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use socket2::SockRef;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;

use crate::admission::{Admission, Pass};
use crate::budget::Budget;
use crate::log::Log;
use crate::member::Relay;
use crate::options::Options;
use crate::rooms::Rooms;
use crate::routes::Routes;
use crate::signal;
use crate::visitor::Visitor;

/// At a shutdown, clients are given so long to hear of it.
const FAREWELL: Duration = Duration::from_secs(2);

/// The pause before looking again at something that cannot be waited for.
const PAUSE: Duration = Duration::from_millis(10);

/// Connections that may wait to be accepted. After a restart, everybody comes back at once.
const LISTEN_BACKLOG: i32 = 4096;

const TOO_MANY: &[u8] =
    b"HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\ncontent-length: 0\r\n\r\n";

/// Serves until the process is interrupted or told to end. It calls `ready` once it would hear that.
pub fn run(listener: std::net::TcpListener, options: Options, ready: &dyn Fn()) -> io::Result<()> {
    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = signal::stop()?;
        ready();
        serve(listener, options, stop).await
    })
}

/// Serves until `stop`, and then tells every client why it is closed.
pub async fn serve(
    listener: std::net::TcpListener,
    options: Options,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    // If the system will not lengthen the queue, clients only take longer to connect.
    let _ = SockRef::from(&listener).listen(LISTEN_BACKLOG);
    let listener = TcpListener::from_std(listener)?;
    let log = Log::new(options.log);
    let admission = admission(&options, &log)?;
    let (rooms, budget) = (Rooms::new(options.rooms), Budget::new(options.memory));
    let relay = Relay { rooms, budget, stall: options.stall, log };
    let routes = Arc::new(Routes::new(relay, admission, options.site.as_deref()));
    tokio::select! {
        () = keep_accepting(listener, &routes, &options.proxies) => {}
        () = routes.relay.rooms.keep_ticking() => {}
        () = stop => {}
    }
    routes.relay.rooms.close();
    let deadline = Instant::now() + FAREWELL;
    while routes.admission.members() > 0 && Instant::now() < deadline {
        sleep(PAUSE).await;
    }
    routes.relay.log.line("stopped");
    Ok(())
}

/// Raises the limit on open files, and plans for as many as the system allows.
fn admission(options: &Options, log: &Log) -> io::Result<Arc<Admission>> {
    let wanted = options.open_files as u64;
    // Asking for none changes nothing, and returns the limit as it is.
    let files = rlimit::increase_nofile_limit(wanted)
        .or_else(|_| rlimit::increase_nofile_limit(0))?
        .min(wanted);
    let admission = Admission::new(files as usize, options.per_address);
    if files < wanted {
        let people = admission.most_members();
        log.line(&format!(
            "the system allows {files} open files, which is enough for {people} people in rooms; \
            a full server needs {wanted}"
        ));
    }
    Ok(admission)
}

async fn keep_accepting(listener: TcpListener, routes: &Arc<Routes>, proxies: &[IpAddr]) {
    let log = &routes.relay.log;
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                log.dropped(format!("a connection ({error})"), "it could not be accepted");
                sleep(PAUSE).await;
                continue;
            }
        };
        let visitor = Visitor::of_peer(peer.ip(), proxies);
        let Some((mut pass, evicted)) = routes.admission.admit(peer, visitor, log).await else {
            log.dropped(peer, "too many connections from its address");
            // A new socket takes so few bytes at once, so nothing waits for this client.
            drop(stream.into_std().and_then(|mut stream| stream.write(TOO_MANY)));
            continue;
        };
        let routes = routes.clone();
        tokio::spawn(async move {
            tokio::select! {
                () = attend(&routes, stream, peer, &mut pass) => {}
                Ok(()) = evicted => {}
            }
        });
    }
}

async fn attend(routes: &Routes, mut stream: TcpStream, peer: SocketAddr, pass: &mut Pass) {
    // A packet must not wait for the next. If the option cannot be set, play is only slower.
    let _ = stream.set_nodelay(true);
    if let Some(arrival) = routes.answer_all(&mut stream, peer, pass).await {
        routes.relay.attend(stream, arrival, pass).await;
    }
}
