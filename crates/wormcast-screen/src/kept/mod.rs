//! Maps that outlive the page or the window.
//!
//! A kept map is a list of parts: a `.wcmap`, written once, and then a patch for each change. So the
//! cost of keeping follows what changed, and not the size of the map. A card beside the parts has
//! what a list shows. Hosts store those bytes, and know nothing of what is in them.

mod card;
mod errand;
mod parts;

pub use card::{Card, THUMBNAIL_SIZE, card_of_earlier_work};
pub use errand::{Answer, Errand, Keeping, Listed, MATCH_MAP, ROOM_KITS, Stored, Write, is_shared};
pub use parts::{Base, Part, Rebuilt, Snapshot};
