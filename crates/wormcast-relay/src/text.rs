//! The rules for names, chat and codes.

use unicode_segmentation::UnicodeSegmentation;

/// The most bytes that a text may take for each letter that it may have.
const BYTES_A_LETTER: usize = 8;

/// The most bytes in one letter with its marks. The longest emoji have 35.
const LONGEST_LETTER: usize = 36;

/// Whether this is 8 to 32 letters, digits and hyphens.
pub fn is_room_code(code: &str) -> bool {
    (8..=32).contains(&code.len())
        && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Whether this is up to 16 letters and digits.
pub fn is_room_key(key: &str) -> bool {
    key.len() <= 16 && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Returns up to `letters` of `text` on one line, with nothing that could steer a terminal or
/// reverse the text after it. A letter with its marks counts as one, as does a whole emoji.
pub fn plain_text(text: &str, letters: usize) -> String {
    let steers = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let printable = text.trim().replace(steers, "");
    let mut plain = String::new();
    let whole = printable.graphemes(true).filter(|letter| letter.len() <= LONGEST_LETTER);
    for letter in whole.take(letters) {
        if plain.len() + letter.len() > letters * BYTES_A_LETTER {
            break;
        }
        plain.push_str(letter);
    }
    plain.trim().to_owned()
}

/// Returns `wanted` as a name of up to `letters`, with a number after it if it `is_taken`.
pub fn distinct_name(wanted: &str, letters: usize, is_taken: impl Fn(&str) -> bool) -> String {
    let name = Some(plain_text(wanted, letters)).filter(|name| !name.is_empty());
    let name = name.unwrap_or_else(|| "Worm".to_owned());
    let numbered = (2_u32..).map(|number| {
        let ending = format!(" {number}");
        plain_text(&name, letters - ending.len()) + &ending
    });
    let mut names = std::iter::once(name.clone()).chain(numbered);
    names.find(|name| !is_taken(name)).expect("the numbers do not run out")
}

#[test]
fn text_is_cut_between_whole_letters_and_cannot_steer() {
    assert_eq!(plain_text("e\u{301}虫👩‍🚀नमस्ते", 5), "e\u{301}虫👩‍🚀नम");
    assert_eq!(plain_text("a\u{202e}b\u{2028}c\u{1b}", 9), "abc");
    assert_eq!(plain_text(&format!("x{}y", "\u{301}".repeat(99)), 9), "y");
    assert!(plain_text(&"👨‍👩‍👧‍👦".repeat(100), 100).len() <= 800);
}
