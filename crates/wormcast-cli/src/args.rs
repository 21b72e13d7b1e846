//! The commands and their flags.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, ArgMatches, Args, Parser, Subcommand, ValueEnum, value_parser};
use wormcast::{Lamp, Rect, Rule};
use wormcast_session::Link;

use crate::values::{self, Edit, SecretLink, Start, ending};

const EXAMPLES: &str = "\
Examples:
  wormcast                                   Open the game
  wormcast sandbox castle.png                Dig up a picture
  wormcast generate -o map.wcmap --seed 7 --style islands
  wormcast info map.wcmap --json
  wormcast blast map.wcmap -o after.png --circle 300,200,40
  wormcast trace map.wcmap --shell 300,10,2,0 -o path.png
  wormcast simulate --ticks 600 -o duel.gif
  wormcast serve --site target/web           Host online play

MAP is a PNG, BMP, GIF, JPEG or WebP picture, a Liero .lev, an OpenLieroX .lxl, a .wcmap, or a folder:
Hedgewars', Gusanos', or one with a picture and its mask. A COLOUR is magenta, black, white or six hex
digits. Coordinates are pixels from the top left, and speeds are pixels per tick.";

/// Destructible 2D terrain: a game, a sandbox, and tools for those who make maps.
#[derive(Parser)]
#[command(name = "wormcast", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON object, and nothing else
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play the game, in a window
    #[command(after_help = "Example:\n  wormcast play castle.lev --rules mine.toml")]
    Play {
        /// A changed copy of what `wormcast rules` prints
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
        #[command(flatten)]
        map: OptionalMap,
    },
    /// Dig, build, blast, walk and throw, in a window
    #[command(after_help = "Example:\n  wormcast sandbox castle.jpg --mask castle-mask.png")]
    Sandbox {
        /// An explosion image for the Blast tool
        #[arg(long, value_name = "FILE")]
        stamp: Option<PathBuf>,
        #[command(flatten)]
        hole: Hole,
        #[command(flatten)]
        map: OptionalMap,
    },
    /// Record a scripted tour of the sandbox, without a window
    #[command(after_help = "Example:\n  wormcast demo -o tour.gif")]
    Demo {
        /// The animation to write
        #[arg(short, long, value_name = "OUT.gif", value_parser = ending(&["gif"]))]
        output: PathBuf,
        #[command(flatten)]
        map: OptionalMap,
    },
    /// Say what a map holds, and how and why it was read that way
    #[command(after_help = "Example:\n  wormcast info castle.png --rule collision")]
    Info {
        #[command(flatten)]
        map: Map,
    },
    /// Draw a map
    #[command(after_help = "Example:\n  wormcast render castle.lev -o solid.png --view collision")]
    Render(Render),
    /// Save a map as a .wcmap
    #[command(after_help = "Example:\n  wormcast convert castle.lxl -o castle.wcmap")]
    Convert {
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        map: Map,
    },
    /// Make a map
    #[command(
        after_help = "Example:\n  wormcast generate -o islands.png --style islands --size 1200x500"
    )]
    Generate {
        #[command(flatten)]
        output: Output,
        /// The same seed gives the same map
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// In pixels
        #[arg(long, value_name = "WxH", default_value = "640x380", value_parser = values::map_size)]
        size: [u32; 2],
        /// The kind of map
        #[arg(long, default_value = "caves")]
        style: Style,
        #[command(flatten)]
        theme: ThemeChoice,
    },
    /// List the built-in themes, for --theme
    #[command(after_help = "Example:\n  wormcast themes --json")]
    Themes,
    /// Carve a map, with the edits in the order given
    #[command(
        after_help = "Example:\n  wormcast blast castle.png -o ruin.png --circle 90,60,25 --stamp crater.png@200,80"
    )]
    Blast {
        #[command(flatten)]
        output: Output,
        #[command(flatten)]
        edits: Edits,
        /// Let what the edits cut loose fall, until it rests and is ground again
        #[arg(long)]
        fall: bool,
        #[command(flatten)]
        hole: Hole,
        #[command(flatten)]
        map: Map,
    },
    /// Follow one shell or walker, and draw its path
    #[command(
        after_help = "Example:\n  wormcast trace castle.png --shell 20,10,3,-1 --restitution 0.7 -o path.png"
    )]
    Trace(Trace),
    /// Find a way for a box, follow it, and draw it
    #[command(
        after_help = "Example:\n  wormcast route castle.lev --from 20,300 --to 480,40 --dig -o way.png"
    )]
    Route(Route),
    /// Pour sand, water and other substances, light fires, and let all flow until it rests
    #[command(
        after_help = "Example:\n  wormcast settle castle.lev --sand 200,0,40,60 --water 20,0,120,50 -o flood.gif"
    )]
    Settle(Settle),
    /// Give the outlines of all that stops bodies
    #[command(after_help = "Example:\n  wormcast outline castle.png --tolerance 1.5 -o castle.svg")]
    Outline {
        /// How far they may stray from the pixels' edges
        #[arg(long, value_name = "PX", default_value = "0", value_parser = values::within(0.0, 65_536.0), allow_negative_numbers = true)]
        tolerance: f32,
        /// The drawing to write
        #[arg(short, long, value_name = "OUT.svg", value_parser = ending(&["svg"]))]
        output: Option<PathBuf>,
        #[command(flatten)]
        map: Map,
    },
    /// Let bots fight, without a window
    #[command(after_help = "Example:\n  wormcast simulate castle.lev --ticks 18000 --json")]
    Simulate(Simulate),
    /// Serve rooms for online play, and the site
    #[command(after_help = "Example:\n  wormcast serve --listen 0.0.0.0:8040 --site target/web")]
    Serve(Serve),
    /// Keep a room open, with bots and maps that take turns
    Host(Host),
    /// Play online: in a window, or as a bot
    #[command(after_help = "Example:\n  wormcast join 'http://127.0.0.1:8040/#room=my-own-room'")]
    Join(Join),
    /// Print the game's rules as TOML, to change for --rules
    #[command(after_help = "Example:\n  wormcast rules > mine.toml")]
    Rules,
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(wormcast completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Map {
    /// A picture, a .lev, .lxl or .wcmap file, or a map's folder
    pub map: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct OptionalMap {
    /// A picture, a .lev, .lxl or .wcmap file, or a map's folder [default: a generated map]
    pub map: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "Reading the map")]
pub struct Reading {
    /// A picture that gives the materials: white air, grey dirt, black rock
    #[arg(long, value_name = "FILE", requires = "map")]
    pub mask: Option<PathBuf>,
    /// How a picture's pixels become materials [default: whichever finds its sky; `info` says why]
    #[arg(long, value_name = "NAME", requires = "map",
        value_parser = PossibleValuesParser::new(["alpha", "colours", "collision", "liero", "worms", "key"]).try_map(|name| name.parse::<Rule>()))]
    pub rule: Option<Rule>,
    /// Under the alpha rule, a pixel with less alpha than this is air [default: 26, or 1 with --rule alpha]
    #[arg(long, value_name = "N")]
    pub alpha_threshold: Option<u8>,
    /// This colour, and what is transparent, is air, and all else is dirt. With --mask, it is the mask's. Repeatable
    #[arg(long, value_name = "COLOUR", requires = "map", value_parser = values::colour)]
    pub air: Vec<[u8; 3]>,
    /// The most memory that reading may take [default: 1024 for a .wcmap, else 3072]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..))]
    pub memory_limit: Option<u32>,
    #[command(flatten)]
    pub theme: ThemeChoice,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Hole {
    /// In explosion images this colour is the hole, and all else does nothing
    #[arg(long, value_name = "COLOUR", value_parser = values::colour, help_heading = None)]
    pub hole: Option<[u8; 3]>,
}

#[derive(Args)]
pub struct Render {
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png", value_parser = ending(&["png", "wcmap"]))]
    pub output: PathBuf,
    /// What the picture shows
    #[arg(long, default_value = "art")]
    pub view: View,
    /// Darken what the sky does not reach, and light it with a lamp of radius R. Repeatable
    #[arg(long, value_name = "X,Y,R", allow_hyphen_values = true, value_parser = values::lamp)]
    pub light: Vec<Lamp>,
    /// Draw white where this pixel can see, and else black
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::point, conflicts_with_all = ["light", "view"])]
    pub sight: Option<[i32; 2]>,
    #[command(flatten)]
    pub map: Map,
}

#[derive(Args)]
pub struct ThemeChoice {
    /// Draw the map in a theme: one that `wormcast themes` lists, or a folder with a theme.toml
    #[arg(long, value_name = "NAME|FOLDER", help_heading = None)]
    pub theme: Option<PathBuf>,
}

#[derive(Args)]
pub struct Output {
    /// The file to write: a .wcmap, or a .png
    #[arg(short, long, value_name = "OUT", value_parser = ending(&["png", "wcmap"]))]
    pub output: PathBuf,
    /// What a .png shows
    #[arg(long, default_value = "art")]
    pub view: View,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum View {
    Art,
    Collision,
    Materials,
    Quadtree,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Style {
    /// Solid dirt with tunnels
    Caves,
    /// Land under a sky
    Islands,
    /// Hills with water and sand
    Lakes,
    /// Wide halls and passages
    Caverns,
    /// Islands over a sea, with bridges
    Archipelago,
    /// Galleries, ore, oil and lava
    Mine,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Mode {
    LastAlive,
    Deathmatch,
    Zone,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Bounce {
    Axis,
    Normal,
}

#[derive(Args)]
#[command(next_help_heading = "Edits, each repeatable")]
pub struct Edits {
    /// Carve every pixel within R of X,Y
    #[arg(long, value_name = "X,Y,R", allow_hyphen_values = true, value_parser = values::circle)]
    circle: Vec<Edit>,
    /// Carve a rectangle whose top left pixel is X,Y
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = values::rect)]
    rect: Vec<Edit>,
    /// Set off an explosion image, with its middle on X,Y
    #[arg(long, value_name = "FILE@X,Y", value_parser = values::stamp)]
    stamp: Vec<Edit>,
}

impl Edits {
    /// The three kinds, merged as they stood on the command line.
    pub fn in_order(self, matches: &ArgMatches) -> Vec<Edit> {
        let places = |flag| {
            matches.subcommand().and_then(|(_, blast)| blast.indices_of(flag)).into_iter().flatten()
        };
        let kinds = [("circle", self.circle), ("rect", self.rect), ("stamp", self.stamp)];
        let mut placed: Vec<_> =
            kinds.into_iter().flat_map(|(flag, edits)| places(flag).zip(edits)).collect();
        placed.sort_by_key(|(place, _)| *place);
        placed.into_iter().map(|(_, edit)| edit).collect()
    }
}

#[derive(Args)]
#[command(group = ArgGroup::new("mover").required(true), allow_negative_numbers = true)]
pub struct Trace {
    /// A one-pixel shell, from the middle of pixel X,Y
    #[arg(long, group = "mover", value_name = "X,Y,VX,VY", allow_hyphen_values = true, value_parser = values::shell)]
    pub shell: Option<Start>,
    /// Whether the shell flips an axis or bounces about the surface's normal
    #[arg(long, conflicts_with = "walker", default_value = "normal")]
    pub bounce: Bounce,
    /// The share of its speed into a surface that the shell keeps, 0 to 1
    #[arg(long, conflicts_with = "walker", value_name = "E", value_parser = values::within(0.0, 1.0))]
    pub restitution: Option<f32>,
    /// How much a surface slows the shell along it, 0 to 1
    #[arg(long, conflicts_with = "walker", value_name = "F", value_parser = values::within(0.0, 1.0))]
    pub friction: Option<f32>,
    /// A box, X,Y its top left pixel, that tries to walk VX each tick
    #[arg(long, group = "mover", value_name = "X,Y,VX", allow_hyphen_values = true, value_parser = values::walker)]
    pub walker: Option<Start>,
    /// The walker's size
    #[arg(long, conflicts_with = "shell", value_name = "W,H", default_value = "5,9", value_parser = values::body_size)]
    pub size: [u32; 2],
    /// The highest wall that the walker climbs
    #[arg(long, conflicts_with = "shell", value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(..=1024))]
    pub step: u32,
    /// How long to follow it
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u32).range(..=1_000_000))]
    pub ticks: u32,
    /// The speed that it gains downward each tick
    #[arg(long, value_name = "G", default_value = "0.1", value_parser = values::speed)]
    pub gravity: f32,
    /// The picture to write, with the path on it
    #[arg(short, long, value_name = "OUT.png", value_parser = ending(&["png"]))]
    pub output: Option<PathBuf>,
    /// What the picture shows
    #[arg(long, default_value = "art")]
    pub view: View,
    #[command(flatten)]
    pub map: Map,
}

#[derive(Args)]
pub struct Route {
    /// The box's top left pixel at the start
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::point)]
    pub from: [i32; 2],
    /// The same at the end. For a walker, a place in the air means the ground beneath it
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::point)]
    pub to: [i32; 2],
    /// The box's size
    #[arg(long, value_name = "W,H", default_value = "5,9", value_parser = values::body_size)]
    pub size: [u32; 2],
    /// How fast it walks or flies
    #[arg(long, value_name = "V", default_value = "0.5", value_parser = values::within(0.01, 16.0))]
    pub speed: f32,
    /// The speed at which it jumps, or 0
    #[arg(long, value_name = "V", default_value = "2", value_parser = values::within(0.0, 16.0))]
    pub jump: f32,
    /// It may dig through what is destructible
    #[arg(long, conflicts_with = "fly")]
    pub dig: bool,
    /// It flies, and so neither jumps nor digs
    #[arg(long)]
    pub fly: bool,
    /// How many ticks of the mover the search may try
    #[arg(long, value_name = "N", default_value_t = 20_000_000, value_parser = value_parser!(u32).range(..=30_000_000))]
    pub budget: u32,
    /// The picture to write, with the way on it
    #[arg(short, long, value_name = "OUT.png", value_parser = ending(&["png"]))]
    pub output: Option<PathBuf>,
    /// What the picture shows
    #[arg(long, default_value = "art")]
    pub view: View,
    #[command(flatten)]
    pub map: Map,
}

#[derive(Args)]
pub struct Settle {
    /// Fill the air in a rectangle with sand. Repeatable
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = values::area)]
    pub sand: Vec<Rect>,
    /// Fill the air that is left in a rectangle with water. Repeatable
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = values::area)]
    pub water: Vec<Rect>,
    /// Then fill the air in a rectangle with a material, a liquid or a gas, such as wood, oil, lava, acid,
    /// gunpowder, steam or smoke. `fire` lights what is there. Repeatable, in order
    #[arg(long, value_name = "NAME@X,Y,W,H", value_parser = values::addition)]
    pub add: Vec<(String, Rect)>,
    /// Stop after this many ticks, at rest or not
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(..=10_000_000))]
    pub ticks: u32,
    /// The file to write: a .wcmap, a .png, or a .gif of the flow
    #[arg(short, long, value_name = "OUT", value_parser = ending(&["png", "wcmap", "gif"]))]
    pub output: PathBuf,
    /// What a .png or a .gif shows
    #[arg(long, default_value = "art")]
    pub view: View,
    #[command(flatten)]
    pub map: Map,
}

#[derive(Args)]
pub struct Simulate {
    /// How many bots fight
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(2..=8))]
    pub players: u8,
    /// What they fight for. They stop when that is decided [default: kills, without end]
    #[arg(long, value_name = "NAME")]
    pub mode: Option<Mode>,
    /// They fight in two teams
    #[arg(long)]
    pub teams: bool,
    /// The same seed gives the same match
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How long they fight, at 60 ticks a second
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = value_parser!(u32).range(..=10_000_000))]
    pub ticks: u32,
    /// A changed copy of what `wormcast rules` prints
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// The animation to write
    #[arg(short, long, value_name = "OUT.gif", value_parser = ending(&["gif"]))]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub map: OptionalMap,
}

#[derive(Args)]
pub struct Serve {
    /// Where to listen. Port 0 picks a free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8040")]
    pub listen: SocketAddr,
    /// The folder that `cargo xtask web` built
    #[arg(long, value_name = "DIR")]
    pub site: Option<PathBuf>,
    /// The most connections to rooms from one IPv4 address or IPv6 /64
    #[arg(long, value_name = "N", default_value_t = wormcast_server::Options::default().per_address)]
    pub per_address: usize,
    /// A reverse proxy on another machine, whose X-Forwarded-For names the visitor. Repeatable
    #[arg(long, value_name = "ADDRESS")]
    pub proxy: Vec<std::net::IpAddr>,
}

#[derive(Args)]
pub struct Host {
    /// The room's link, as http://HOST:PORT/#room=CODE
    #[arg(value_parser = SecretLink)]
    pub link: Link,
    /// Put the room in the server's list
    #[arg(long)]
    pub public: bool,
    /// A folder of maps, which take turns in the order of their names [default: generated ones]
    #[arg(long, value_name = "DIR")]
    pub maps: Option<PathBuf>,
    /// Bots fill each match to so many worms, and give way to people
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(2..=8))]
    pub worms: u8,
    /// How a match is won
    #[arg(long, default_value = "deathmatch")]
    pub mode: Mode,
    /// By the mode: lives, seconds of play, or seconds in the zone [default: as in the game]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1800))]
    pub goal: Option<u32>,
    /// Weapons and tuning, as TOML
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// What players see the host as
    #[arg(long, default_value = "Host")]
    pub name: String,
}

#[derive(Args)]
pub struct Join {
    /// The room's link, as http://HOST:PORT/#room=CODE
    #[arg(value_parser = SecretLink)]
    pub link: Link,
    /// A bot plays, with no window
    #[arg(long)]
    pub bot: bool,
    /// If the bot is the host, it starts the match once so many are in
    #[arg(long, value_name = "N", requires = "bot", default_value_t = 2, value_parser = value_parser!(u8).range(1..=8))]
    pub players: u8,
    /// The bot leaves when this tick is confirmed
    #[arg(long, value_name = "T", requires = "bot", default_value_t = 3600, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub ticks: u32,
}
