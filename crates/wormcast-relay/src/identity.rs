//! Who somebody is.

use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

/// A client's secret. Whoever comes back with the same one is the same player.
pub type Token = [u8; 16];

/// Who somebody is, to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PeerId([u8; 8]);

impl PeerId {
    /// A hash that cannot be undone, so the server need remember nothing, even across a restart.
    pub fn of(token: &Token) -> Self {
        let digest = Sha1::digest(token);
        Self(std::array::from_fn(|index| digest[index]))
    }
}
