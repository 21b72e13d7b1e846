//! Memory statistics.

/// A breakdown of a terrain's memory use, excluding material textures. Clones share most of this
/// memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Storage {
    /// The number of blocks (512×512 pixels each) that are not all one material.
    pub blocks: usize,
    /// The number of tiles (64×64 pixels each) that are painted or are not all one material.
    pub tiles: usize,
    /// The bytes that store each pixel's material.
    pub collision_bytes: usize,
    /// The bytes that store paint, and the marks that record where a fill has replaced the art.
    pub paint_bytes: usize,
    /// The bytes that store water and the other fluids.
    pub water_bytes: usize,
    /// The bytes that store the front and back art.
    pub art_bytes: usize,
}
