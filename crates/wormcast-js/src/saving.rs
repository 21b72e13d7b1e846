//! State as bytes, for objects whose numbers JSON cannot hold exactly.

macro_rules! saved {
    ($name:ident) => {
        #[wasm_bindgen]
        impl $name {
            /// Returns all its state, exactly, for a save or a late joiner.
            pub fn save(&self) -> Thrown<Vec<u8>> {
                postcard::to_allocvec(&self.0)
                    .map_err(|error| $crate::error::invalid(&error.to_string()))
            }

            /// Restores what `save` returned.
            pub fn load(bytes: &[u8]) -> Thrown<$name> {
                let cause = concat!("these bytes are not a saved ", stringify!($name));
                postcard::from_bytes(bytes).map(Self).map_err(|_| $crate::error::invalid(cause))
            }
        }
    };
}
pub(crate) use saved;
