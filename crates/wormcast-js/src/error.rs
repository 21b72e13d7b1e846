//! What is thrown.

use js_sys::Reflect;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use wormcast::ErrorKind;

/// What kind of fault an error is.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ErrorCode {
    Io,
    Unsupported,
    Damaged,
    TooLarge,
    Invalid,
    WrongBase,
}

#[wasm_bindgen(typescript_custom_section)]
const ERROR: &str = "/** What bad input throws. */
export interface WormcastError extends Error { code: ErrorCode }";

/// A value to throw.
pub struct Failure(JsValue);

pub type Thrown<T> = Result<T, Failure>;

impl Failure {
    pub fn new(code: ErrorCode, message: &str) -> Self {
        let error = js_sys::Error::new(message);
        let code = serde_wasm_bindgen::to_value(&code).expect("a name always converts");
        Reflect::set(&error, &"code".into(), &code).expect("an error takes any key");
        Self(error.into())
    }
}

pub fn invalid(message: &str) -> Failure {
    Failure::new(ErrorCode::Invalid, message)
}

pub fn no_decoders() -> Failure {
    let cause = "`wormcast/slim` reads only saved terrains itself. For a picture, await `open` in a browser. For a level or a folder, import `wormcast`";
    Failure::new(ErrorCode::Unsupported, cause)
}

impl From<wormcast::Error> for Failure {
    fn from(error: wormcast::Error) -> Self {
        let code = match error.kind() {
            ErrorKind::Io => ErrorCode::Io,
            ErrorKind::Unsupported => ErrorCode::Unsupported,
            ErrorKind::Damaged => ErrorCode::Damaged,
            ErrorKind::TooLarge => ErrorCode::TooLarge,
            ErrorKind::WrongBase => ErrorCode::WrongBase,
            _ => ErrorCode::Invalid,
        };
        Self::new(code, &error.to_string())
    }
}

/// What the user's own function threw goes on as it is.
impl From<JsValue> for Failure {
    fn from(thrown: JsValue) -> Self {
        Self(thrown)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
