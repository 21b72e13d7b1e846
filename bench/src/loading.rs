//! Opening a picture, beside only decoding it.

use std::hint::black_box;
use std::io::Cursor;

use wormcast::Loader;

use crate::maps::{Map, as_png};
use crate::race::{Figures, race, timed};

pub fn open_png(map: &Map) -> Figures {
    let file = as_png(&map.ours);
    let ours = |()| {
        let loaded = Loader::default().read("map", &file).expect("it was just saved");
        black_box(loaded).terrain.bounds().pixel_count()
    };
    let decoder = |()| {
        let mut reader = png::Decoder::new(Cursor::new(&file)).read_info().expect("it is a PNG");
        let mut rgba = vec![0; reader.output_buffer_size().expect("it is small enough")];
        reader.next_frame(&mut rgba).expect("it was just saved");
        black_box(rgba).len() as u64 / 4
    };
    race(1, &mut [("ours", &mut || timed(&[()], ours)), ("decoder", &mut || timed(&[()], decoder))])
}
