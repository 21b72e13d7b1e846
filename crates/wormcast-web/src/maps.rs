//! What the page's store of maps answers, in terms that JavaScript has.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use wormcast_screen::{Answer, Listed, Stored};

/// An [`Answer`], whose variants explain these functions.
#[wasm_bindgen]
pub struct MapAnswer(pub(crate) Answer);

#[wasm_bindgen]
#[allow(missing_docs)]
impl MapAnswer {
    /// The three lists are in the same order.
    pub fn listed(ids: Vec<String>, ages: Vec<f64>, cards: Vec<Uint8Array>) -> Self {
        let maps = ids.into_iter().zip(ages).zip(cards);
        let listed = maps.map(|((id, age), card)| Listed { id, age, card: card.to_vec() });
        Self(Answer::Listed(listed.collect()))
    }

    pub fn read(id: String, card: Vec<u8>, parts: Vec<Uint8Array>, is_ours: bool) -> Self {
        let parts = parts.iter().map(Uint8Array::to_vec).collect();
        Self(Answer::Read(Stored { id, card, parts, is_ours }))
    }

    pub fn lost(id: String) -> Self {
        Self(Answer::Lost(id))
    }

    pub fn failed(id: String, why: String) -> Self {
        Self(Answer::Failed(id, why))
    }
}

/// Returns the card for a `.wcmap` that an earlier release kept.
#[wasm_bindgen(js_name = cardOfEarlierWork)]
pub fn card_of_earlier_work(wcmap: &[u8]) -> Vec<u8> {
    wormcast_screen::card_of_earlier_work(wcmap)
}

/// Whether every tab may replace the map with this id.
#[wasm_bindgen(js_name = isShared)]
pub fn is_shared(id: &str) -> bool {
    wormcast_screen::is_shared(id)
}
