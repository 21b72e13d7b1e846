//! The parts of a kept map: making them, and putting them together again.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use wormcast::Terrain;

/// In bytes: as much as reading a picture may take, since a kept map may have been one.
const MEMORY_LIMIT: u64 = 3 << 30;

/// A map as it was opened. It is encoded once at most, by whoever first needs its bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Base(Arc<Encodable>);

#[derive(Debug, PartialEq)]
struct Encodable {
    terrain: Terrain,
    wcmap: OnceLock<Result<Vec<u8>, String>>,
}

impl Base {
    pub fn new(terrain: Terrain) -> Self {
        Self(Arc::new(Encodable { terrain, wcmap: OnceLock::new() }))
    }

    pub fn terrain(&self) -> &Terrain {
        &self.0.terrain
    }
}

/// A map as it is at one moment, and the base from which it was made.
#[derive(Clone)]
pub struct Snapshot {
    pub base: Base,
    pub terrain: Terrain,
}

impl Snapshot {
    pub fn unchanged(terrain: Terrain) -> Self {
        Self { base: Base::new(terrain.clone()), terrain }
    }

    /// The base, and one patch.
    pub fn parts(&self) -> Vec<Part> {
        vec![Part(Kind::Base(self.base.clone())), Part::patch(self.base.terrain(), &self.terrain)]
    }
}

/// A `.wcmap` or a patch that is not yet encoded, so that a host can do that on another thread.
#[derive(Clone, Debug, PartialEq)]
pub struct Part(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Base(Base),
    /// The map before and after.
    Patch(Box<[Terrain; 2]>),
    Encoded(Arc<[u8]>),
}

impl Part {
    pub(crate) fn patch(before: &Terrain, after: &Terrain) -> Self {
        Self(Kind::Patch(Box::new([before.clone(), after.clone()])))
    }

    pub(crate) fn encoded(bytes: Arc<[u8]>) -> Self {
        Self(Kind::Encoded(bytes))
    }

    /// Returns its bytes, or why it has none.
    pub fn encode(&self) -> Result<Cow<'_, [u8]>, String> {
        match &self.0 {
            Kind::Base(Base(base)) => {
                let encode = || base.terrain.to_wcmap().map_err(|error| error.to_string());
                base.wcmap.get_or_init(encode).as_deref().map(Cow::from).map_err(String::clone)
            }
            Kind::Encoded(bytes) => Ok(Cow::from(&bytes[..])),
            Kind::Patch(maps) => {
                maps[1].patch_since(&maps[0]).map(Cow::from).map_err(|error| error.to_string())
            }
        }
    }
}

/// What stored parts make.
pub struct Rebuilt {
    pub snapshot: Snapshot,
    /// If not, a patch is damaged, and this is the map as it was before that one.
    pub is_whole: bool,
}

impl Rebuilt {
    pub fn from_parts(parts: Vec<Vec<u8>>) -> Result<Self, String> {
        let mut parts = parts.into_iter();
        let wcmap = parts.next().filter(|bytes| !bytes.is_empty()).ok_or("its data is missing")?;
        let mut terrain =
            Terrain::from_wcmap_within(&wcmap, MEMORY_LIMIT).map_err(|error| error.to_string())?;
        let base = Base(Arc::new(Encodable { terrain: terrain.clone(), wcmap: Ok(wcmap).into() }));
        let is_whole = parts.all(|patch| terrain.apply_patch_within(&patch, MEMORY_LIMIT).is_ok());
        Ok(Self { snapshot: Snapshot { base, terrain }, is_whole })
    }
}
