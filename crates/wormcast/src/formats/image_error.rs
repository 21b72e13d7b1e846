//! Converts the errors of the `image` crate.

use image::ImageError;

use crate::error::{Error, ErrorKind};
use crate::save::damaged;

pub fn undecodable(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => {
            Error::new(ErrorKind::TooLarge, format!("the picture is too large: {error}"))
        }
        ImageError::Unsupported(_) => Error::new(ErrorKind::Unsupported, error),
        _ => damaged(error),
    }
}
