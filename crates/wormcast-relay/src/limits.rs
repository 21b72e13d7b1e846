//! What a server allows. `docs/hosting.md` has the same list. Times are in milliseconds.

/// Rooms on one server.
pub const ROOMS: usize = 1000;

/// People in a room, of whom eight can play.
pub const PEOPLE: usize = 16;

/// Letters in a name.
pub const NAME: usize = 12;

/// Bytes in a message. Only a host's or a leader's, which hold maps and states, are so long.
pub const MESSAGE: usize = 2 << 20;

/// Bytes in anybody else's message.
pub const GUEST_MESSAGE: usize = 1024;

/// Bytes in a hello, which can hold a record, and in a guest's message to one person, which can
/// hold a piece of a map.
pub const LONG_GUEST_MESSAGE: usize = 5200;

/// Letters in the name of a map or a mode.
pub const LABEL: usize = 40;

/// People in each of a record's lists.
pub const REMEMBERED: usize = 128;

/// Bytes of the game's settings in a record.
pub const SETTINGS: usize = 512;

/// Public rooms in the list.
pub const LISTED: usize = 100;

/// What one client may send each second. Play takes under 70 messages and 4 kB.
pub const MESSAGE_RATE: u64 = 300;
/// Likewise.
pub const BYTE_RATE: u64 = 1 << 20;

/// So many seconds' worth may come at once, as it does after a stall.
pub const BURST_SECONDS: u64 = 6;

/// Bytes that may wait for a client that does not read.
pub const BACKLOG: usize = 8 << 20;

/// Bytes of messages that a whole server holds, arriving or waiting.
pub const MEMORY: usize = 256 << 20;

/// A client that reads nothing of what waits for it for so long is cut off.
pub const STALL: u64 = 10_000;

/// The time for a new connection to send its request, and then for a client to say hello.
pub const GREETING: u64 = 5000;

/// After so long a silence a client is away, and the others go on without it.
pub const AWAY: u64 = 1300;

/// After so long a silence it is cut off.
pub const SILENCE: u64 = 30_000;

/// A room in which nobody has played or spoken for so long is closed.
pub const IDLE: u64 = 60 * 60 * 1000;

/// An empty room is kept for so long, unless the server needs the space.
pub const LINGER: u64 = 30 * 60 * 1000;

/// After the host has been absent for so long, the leader may start matches.
pub const HOST_AWAY: u64 = 10_000;

/// After so long, anybody may become the host.
pub const HOST_GONE: u64 = 10 * 60 * 1000;

/// A room that a member has restored believes the others' newer records and matches for so long.
pub const RECOVERY: u64 = 10 * 60 * 1000;

/// Once its host is back, it believes their records for only so much longer.
pub const RECOVERY_WITH_HOST: u64 = 60_000;

/// How often [`Room::tick`](crate::Room::tick) is to be called.
pub const TICK: u64 = 200;
