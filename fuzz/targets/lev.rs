#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // A plain level is too long for a fuzzer to find, so now and then the input is its tail.
    let file = match input {
        [0xff, 0xff, tail @ ..] => [&[160; 504 * 350], tail].concat(),
        _ => wormcast_fuzz::spliced(
            &[&b"OLLEVEL2\0\x02\0\x02\0\x0c\x13\xa0\0POWERLEVEL"[..], &[9; 768]].concat(),
            input,
        ),
    };
    // Another signature would spend the run in a picture's decoder.
    if !matches!(file.first(), None | Some(b'O' | 160)) {
        return;
    }
    if let Ok(loaded) = wormcast::Loader::default().read("fuzz.lev", &file) {
        wormcast_fuzz::exercise(loaded.terrain);
    }
});
