//! The report on memory.

/// What a terrain keeps in memory, textures aside. Clones share most of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Storage {
    /// Blocks, the nodes that hold tiles, that are not uniform.
    pub blocks: usize,
    /// Tiles, the nodes that hold pixels, that are not uniform, or are painted.
    pub tiles: usize,
    /// Bytes that say which pixel is of which material.
    pub collision_bytes: usize,
    /// Bytes of paint, and of the marks that say where a fill has replaced the art.
    pub paint_bytes: usize,
    /// Bytes of water.
    pub water_bytes: usize,
    /// Bytes of art.
    pub art_bytes: usize,
}
