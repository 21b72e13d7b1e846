//! What a spreading liquid takes for part of itself, and what for a barrier.

use super::sheet::{Sheet, kind};
use crate::material::Substance;
use crate::store::plane;

/// What spreads into what.
#[derive(Clone, Copy)]
pub enum Spread {
    IntoAir,
    /// One liquid, with its density, spreads into lighter ones.
    Under(Substance, f32),
}

impl Spread {
    #[inline(always)]
    pub fn row(self, sheet: &Sheet, tile: usize, y: usize) -> Row {
        let falling = sheet.rows(tile, kind::SPEED)(y);
        let barrier = match self {
            Self::IntoAir => sheet.rows(tile, kind::GROUND | kind::LOOSE)(y) & !falling,
            Self::Under(_, density) => {
                let lighter =
                    sheet.tile(tile).layers.iter().filter(|layer| layer.density < density);
                !lighter.fold(0, |all, layer| all | sheet.plane(layer.plane)[y % 64]) | falling
            }
        };
        Row { own: self.own(sheet, tile)(y), barrier, falling }
    }

    /// Returns the pixels of a tile that have a barrier at `offset` from them.
    #[inline(always)]
    pub fn barriers(self, sheet: &mut Sheet, tile: usize, offset: [i32; 2]) -> plane::Plane {
        let toward = sheet.toward(tile, offset);
        let sheet = &*sheet;
        match self {
            Self::IntoAir => toward.read(
                #[inline(always)]
                |tile| {
                    let (filled, falling) = (
                        sheet.rows(tile, kind::GROUND | kind::LOOSE),
                        sheet.rows(tile, kind::SPEED),
                    );
                    #[inline(always)]
                    move |y| filled(y) & !falling(y)
                },
            ),
            Self::Under(_, density) => toward.read(|tile| {
                let lighter =
                    sheet.tile(tile).layers.iter().filter(|layer| layer.density < density);
                let lighter = lighter
                    .fold(plane::EMPTY, |all, layer| plane::or(&all, sheet.plane(layer.plane)));
                let falling = sheet.rows(tile, kind::SPEED);
                #[inline(always)]
                move |y: usize| !lighter[y] | falling(y)
            }),
        }
    }

    /// Returns a reader of where what spreads rests in the map.
    #[inline(always)]
    pub fn own(self, sheet: &Sheet, tile: usize) -> impl Fn(usize) -> u64 + Copy {
        sheet.resting(
            tile,
            match self {
                Self::IntoAir => sheet.of_kind(tile, kind::LIQUID),
                Self::Under(liquid, _) => sheet.of_substance(tile, liquid),
            },
        )
    }
}

/// One row of a tile, as an end sees it.
#[derive(Clone, Copy)]
pub struct Row {
    /// Where what spreads rests in the map.
    pub own: u64,
    pub barrier: u64,
    pub falling: u64,
}
