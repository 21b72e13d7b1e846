//! The large part of a room's settings: its rules, and any map of the host's own.

use std::sync::{Arc, LazyLock};

use sha1::{Digest, Sha1};
use wormcast::Terrain;
use wormcast_duel::Rules;
use wormcast_relay::decode;

/// The longest kit, in bytes. Nearly all of it is the map, as a `.wcmap` file.
pub const MAX_BYTES: usize = 8 << 20;

/// A hash of a kit's bytes, so that one can be taken from anybody.
pub type KitId = [u8; 12];

/// Rules and a map, as they are sent and stored. A clone is cheap.
#[derive(Clone)]
pub struct Kit {
    pub(super) id: KitId,
    bytes: Arc<[u8]>,
    rules: Arc<Rules>,
    map: Option<Terrain>,
}

impl Kit {
    /// Packs them up. An error is for the player to read.
    pub fn new(rules: &Rules, map: Option<&Terrain>) -> Result<Self, String> {
        let bytes = postcard::to_allocvec(&(rules.text(), map)).ok();
        // The host too plays on what its bytes give, so that all have the same.
        bytes.and_then(Self::from_bytes).ok_or_else(|| {
            format!(
                "this map is too large to send: the limit is {} MB as a .wcmap",
                MAX_BYTES >> 20
            )
        })
    }

    /// Returns the standard rules with no map, which everybody has.
    pub fn plain() -> Self {
        static PLAIN: LazyLock<Kit> =
            LazyLock::new(|| Kit::new(&Rules::standard(), None).expect("it is small"));
        PLAIN.clone()
    }

    /// Opens what [`bytes`](Self::bytes) returned, if it is whole.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        let within_limit = Some(&bytes).filter(|bytes| bytes.len() <= MAX_BYTES)?;
        let (text, map): (String, _) = decode(within_limit)?;
        let rules =
            if text.is_empty() { Rules::standard() } else { Rules::parse(&text).ok()?.into() };
        Some(Self { id: id_of(&bytes), bytes: bytes.into(), rules, map })
    }

    /// Its stored form.
    pub fn bytes(&self) -> &Arc<[u8]> {
        &self.bytes
    }

    /// Weapons and tuning.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The host's own map.
    pub fn map(&self) -> Option<&Terrain> {
        self.map.as_ref()
    }
}

impl PartialEq for Kit {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub fn id_of(bytes: &[u8]) -> KitId {
    let digest = Sha1::digest(bytes);
    std::array::from_fn(|index| digest[index])
}
