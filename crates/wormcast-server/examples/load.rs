//! Measures a server under load, on Linux. `docs/hosting.md` has the results.
//!
//! `cargo run --release -p wormcast-server --example load -- target/release/wormcast [ROOMS]`

use std::cell::RefCell;
use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use wormcast_relay::{Down, Hello, To, Up, decode, encode};

const PLAYERS: usize = 4;
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
const WARM_UP: Duration = Duration::from_secs(5);
const MEASURED: Duration = Duration::from_secs(20);

type Failure = Box<dyn Error>;

/// Sends the time sixty times a second, in a message as long as a player's, and notes how old the
/// others' are when they come.
async fn play(
    address: &str,
    player: usize,
    began: Instant,
    delays: &RefCell<Vec<Duration>>,
) -> Result<(), Failure> {
    // Real players' ticks are spread over the sixtieth of a second.
    let phase = TICK.mul_f64(player as f64 * 0.618_034 % 1.0);
    tokio::time::sleep(phase * 100).await;
    let url = format!("ws{}/rooms/load-{:05}", &address["http".len()..], player / PLAYERS);
    let config = WebSocketConfig::default().read_buffer_size(2048);
    let (mut socket, _) =
        tokio_tungstenite::connect_async_with_config(url, Some(config), true).await?;
    let hello = Hello::making(1, (player as u128).to_le_bytes(), "");
    socket.send(Message::binary(encode(&Up::Hello(hello)))).await?;
    let mut ticks = tokio::time::interval_at((began + WARM_UP / 2 + phase).into(), TICK);
    ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
    while began.elapsed() < WARM_UP + MEASURED {
        let reply = tokio::select! {
            _ = ticks.tick() => Up::Send(To::Others, began.elapsed().as_nanos().to_le_bytes().into()),
            message = socket.next() => match decode(&message.ok_or("closed")??.into_data()).ok_or("garbled")? {
                Down::Ping(number) => Up::Pong(number),
                Down::From(_, bytes) => {
                    let sent = Duration::from_nanos(u128::from_le_bytes(bytes[..].try_into()?) as u64);
                    delays.borrow_mut().extend((sent > WARM_UP).then(|| began.elapsed() - sent));
                    continue;
                }
                Down::Roster(_) | Down::Record(_) | Down::Rooms(_) => continue,
                Down::Refused(refusal) => return Err(refusal.into()),
            },
        };
        socket.send(Message::binary(encode(&reply))).await?;
    }
    Ok(())
}

/// The processor time that a process has had.
fn time_of(process: u32) -> Result<Duration, Failure> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat"))?;
    let hundredths =
        stat.split(' ').skip(13).take(2).map(str::parse::<u64>).sum::<Result<u64, _>>()?;
    Ok(Duration::from_millis(hundredths * 10))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Failure> {
    let program = std::env::args().nth(1).ok_or("name the wormcast program")?;
    let rooms = std::env::args().nth(2).map_or(Ok(200), |rooms| rooms.parse())?;
    let mut server = Command::new(program)
        .args(["serve", "--listen", "127.0.0.1:0"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let line = BufReader::new(server.stdout.take().ok_or("no output")?)
        .lines()
        .next()
        .ok_or("no address")??;
    let address = line.trim_start_matches("Serving ").to_owned();

    let began = Instant::now();
    let delays: &RefCell<_> = Box::leak(Box::default());
    let tasks = tokio::task::LocalSet::new();
    let player = |player| {
        let address = address.clone();
        tasks.spawn_local(async move { play(&address, player, began, delays).await })
    };
    let players = join_all((0..rooms * PLAYERS).map(player));
    let busy = async {
        tokio::time::sleep(WARM_UP).await;
        let before = [time_of(server.id())?, time_of(std::process::id())?];
        tokio::time::sleep(MEASURED).await;
        Ok::<_, Failure>([
            time_of(server.id())? - before[0],
            time_of(std::process::id())? - before[1],
        ])
    };
    let (ended, busy) = tasks.run_until(async { tokio::join!(players, busy) }).await;
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id()))?;
    server.kill()?;
    for end in ended {
        end??;
    }

    let mut delays = delays.take();
    delays.sort();
    let [server_share, own_share] = busy?.map(|time| time.div_duration_f64(MEASURED) * 100.0);
    let [median, worst] = [50, 99].map(|percent| delays[delays.len() * percent / 100]);
    println!(
        "{rooms} rooms: {} messages delivered a second",
        delays.len() as u64 / MEASURED.as_secs()
    );
    println!("The server takes {server_share:.0}% of a core, and these clients {own_share:.0}%");
    println!("{}", status.lines().find(|line| line.starts_with("VmHWM")).unwrap_or_default());
    println!("Delay: median {median:?}, 99th percentile {worst:?}");
    Ok(())
}
