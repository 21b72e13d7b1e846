//! Ground that nothing holds up.

use tsify::Ts;
use wasm_bindgen::prelude::*;
use wormcast::IslandSearch;

use crate::basics::{Rect, Sides, material, rect};
use crate::convert::{length, pixel, read_or, write_as};
use crate::edits::{Edit, Replace, read_replace};
use crate::error::Thrown;
use crate::options::options;
use crate::pictures::{self, Mask, Pixels, Pose};
use crate::terrain::Terrain;

options! {
    /// What holds ground up.
    Anchors {
        /// The sides of the map that hold what touches them. Default all.
        sides: Sides,
        /// The materials that do. By default the indestructible ones.
        materials: Vec<f64>,
        /// A piece of more pixels than this holds itself up. Default 4096 × 4096.
        max_pixels: u32,
    }
}

pub fn read_anchors(given: Option<Ts<Anchors>>) -> Thrown<wormcast::Anchors> {
    let given = Anchors::read(given)?;
    let mut anchors = wormcast::Anchors::default();
    anchors.sides = given.sides.map_or(anchors.sides, Into::into);
    anchors.max_pixels = given.max_pixels.unwrap_or(anchors.max_pixels);
    if let Some(ids) = given.materials {
        anchors =
            anchors.with_materials(ids.into_iter().map(material).collect::<Thrown<Vec<_>>>()?);
    }
    Ok(anchors)
}

fn search(max_pixels: f64, sides: Option<Ts<Sides>>) -> Thrown<IslandSearch> {
    let mut search = IslandSearch::up_to(length(max_pixels)?);
    search.anchors = read_or(sides, search.anchors.into(), "sides")?.into();
    Ok(search)
}

/// Connected pixels that nothing holds up.
#[wasm_bindgen]
pub struct Island(pub(crate) wormcast::Island);

#[wasm_bindgen]
impl Island {
    /// The smallest rectangle round it, where it was found.
    #[wasm_bindgen(getter)]
    pub fn area(&self) -> Ts<Rect> {
        write_as(self.0.area())
    }

    /// How many pixels it has.
    #[wasm_bindgen(getter, js_name = pixelCount)]
    pub fn pixel_count(&self) -> u32 {
        self.0.pixel_count()
    }

    /// Its pixels within its `area`.
    pub fn mask(&self) -> Mask {
        Mask(self.0.mask().clone().into())
    }
}

/// An island that has been lifted out, with its materials and colours.
#[wasm_bindgen]
pub struct Piece(wormcast::Piece);

#[wasm_bindgen]
impl Piece {
    /// Where it came from.
    #[wasm_bindgen(getter)]
    pub fn area(&self) -> Ts<Rect> {
        write_as(self.0.island().area())
    }

    /// How it looks, on a transparent ground the size of its area.
    pub fn pixels(&self) -> Ts<Pixels> {
        write_as(self.0.image())
    }

    /// This in another pose.
    pub fn posed(&self, pose: Ts<Pose>) -> Thrown<Piece> {
        Ok(Self(self.0.posed(pictures::pose(pose)?)?))
    }
}

#[wasm_bindgen]
impl Terrain {
    /// The pieces of up to `maxPixels` at an edit's `bounds` that touch neither indestructible
    /// material nor one of these `sides` of the map, which by default are all.
    pub fn islands(
        &self,
        bounds: Ts<Rect>,
        #[wasm_bindgen(js_name = maxPixels)] max_pixels: f64,
        sides: Option<Ts<Sides>>,
    ) -> Thrown<Vec<Island>> {
        Ok(self
            .0
            .islands(rect(bounds)?, search(max_pixels, sides)?)
            .into_iter()
            .map(Island)
            .collect())
    }

    /// Sweeps away the `islands`.
    #[wasm_bindgen(js_name = removeIslands)]
    pub fn remove_islands(
        &mut self,
        bounds: Ts<Rect>,
        #[wasm_bindgen(js_name = maxPixels)] max_pixels: f64,
        sides: Option<Ts<Sides>>,
    ) -> Thrown<Ts<Edit>> {
        Ok(write_as(self.0.remove_islands(rect(bounds)?, search(max_pixels, sides)?)))
    }

    /// The islands at an edit's `bounds` that have come loose since `before`, a clone. Floating scenery stays.
    #[wasm_bindgen(js_name = cutLoose)]
    pub fn cut_loose(
        &self,
        before: &Terrain,
        bounds: Ts<Rect>,
        anchors: Option<Ts<Anchors>>,
    ) -> Thrown<Vec<Island>> {
        Ok(self
            .0
            .cut_loose(&before.0, rect(bounds)?, read_anchors(anchors)?)
            .into_iter()
            .map(Island)
            .collect())
    }

    /// Takes an island out, leaving air.
    pub fn lift(&mut self, island: &Island) -> Piece {
        Piece(self.0.lift(&island.0))
    }

    /// Puts a piece back, with the top left pixel of its area on `x`, `y`.
    #[wasm_bindgen(js_name = placePiece)]
    pub fn place_piece(
        &mut self,
        piece: &Piece,
        x: f64,
        y: f64,
        replace: Option<Ts<Replace>>,
    ) -> Thrown<Ts<Edit>> {
        Ok(write_as(self.0.place_piece(&piece.0, pixel([x, y])?, read_replace(replace)?)))
    }
}
