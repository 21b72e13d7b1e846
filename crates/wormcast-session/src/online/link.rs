//! The site that has rooms, and the link that leads to one.

use std::fmt;

use sha1::{Digest, Sha1};
use wormcast_relay::{Token, is_room_code, is_room_key};

/// The letters in the code of a room that the game makes, and in a key. Each holds five bits.
const CODE_LETTERS: usize = 16;
const KEY_LETTERS: usize = 8;

/// The address of a page, and of its rooms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// It starts with `http://` or `https://`, and has no `#`.
    page: String,
    /// Where the rooms are, if not beside the page.
    server: Option<String>,
}

/// A site and a room's code, written as `http://HOST:PORT/#room=CODE`. Once the host has renewed
/// it, `&key=KEY` follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    site: Site,
    /// Both are in lower case.
    code: String,
    key: String,
}

/// What is wrong with a link. No message repeats it, since it may be secret.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum LinkError {
    #[error("a link starts with http:// or https://, as in http://HOST:PORT/#room=CODE")]
    Address,
    #[error("this link names no room: it should end with #room=CODE")]
    NoRoom,
    #[error("this link is cut short or mistyped: a code is 8 to 32 letters, digits and hyphens")]
    Code,
}

impl Site {
    /// Parses the address of a `page`, and leaves out anything after a `#`.
    pub fn new(page: &str, server: Option<&str>) -> Result<Self, LinkError> {
        let page = address(page.split('#').next().unwrap_or_default())?;
        Ok(Self { page, server: server.map(address).transpose()? })
    }

    /// Returns the link to a room that is named in the list.
    pub fn room(&self, code: &str, key: &str) -> Result<Link, LinkError> {
        let [code, key] = [code, key].map(str::to_ascii_lowercase);
        let is_valid = is_room_code(&code) && is_room_key(&key);
        is_valid.then(|| Link { site: self.clone(), code, key }).ok_or(LinkError::Code)
    }

    /// Returns the link to a new room, whose code is made of these secret random bytes.
    pub fn new_room(&self, secret: [u8; 16]) -> Link {
        Link { site: self.clone(), code: spell(&secret[..CODE_LETTERS]), key: String::new() }
    }

    /// Returns the address of the list's WebSocket. A room's code after it makes that room's.
    pub(super) fn rooms(&self) -> String {
        let base = self.server.as_ref().unwrap_or(&self.page);
        let folder = base.split('?').next().unwrap_or_default().trim_end_matches("index.html");
        format!("ws{}/rooms/", &folder.trim_end_matches('/')["http".len()..])
    }

    /// Returns a device's token for this server, from which no other server's can be worked out.
    pub(super) fn token(&self, secret: [u8; 16]) -> Token {
        let digest = Sha1::new().chain_update(secret).chain_update(self.rooms()).finalize();
        std::array::from_fn(|index| digest[index])
    }
}

impl Link {
    /// Parses a link. Letter case does not matter, and nor does punctuation round it.
    pub fn parse(text: &str) -> Result<Self, LinkError> {
        let (page, fragment) = text.trim().split_once('#').unwrap_or((text, ""));
        let page = address(page)?;
        let value = |name: &str| {
            let mut pairs = fragment.split('&').filter_map(|pair| pair.split_once('='));
            pairs.find(|pair| pair.0.eq_ignore_ascii_case(name)).map(|pair| unpunctuated(pair.1))
        };
        let site = Site { page, server: value("server").map(address).transpose()? };
        site.room(value("room").ok_or(LinkError::NoRoom)?, value("key").unwrap_or_default())
    }

    /// Returns this link with its rooms on `server`, or beside its page for `None`.
    pub fn with_server(mut self, server: Option<&str>) -> Result<Self, LinkError> {
        self.site.server = server.map(address).transpose()?;
        Ok(self)
    }

    /// Where the room is.
    pub fn site(&self) -> &Site {
        &self.site
    }

    /// The room's code.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether both lead to one room, whatever their keys.
    pub fn is_same_room(&self, other: &Self) -> bool {
        self.socket() == other.socket()
    }

    pub(super) fn key(&self) -> &str {
        &self.key
    }

    pub(super) fn set_key(&mut self, key: &str) {
        self.key = key.to_ascii_lowercase();
    }

    pub(super) fn socket(&self) -> String {
        self.site.rooms() + &self.code
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Site { page, server } = &self.site;
        let slash = if page.matches('/').count() < 3 { "/" } else { "" };
        write!(f, "{page}{slash}#room={}", self.code)?;
        if !self.key.is_empty() {
            write!(f, "&key={}", self.key)?;
        }
        server.as_ref().map_or(Ok(()), |server| write!(f, "&server={server}"))
    }
}

/// Returns a key that is made of these secret random bytes.
pub fn new_key(secret: [u8; 16]) -> String {
    spell(&secret[..KEY_LETTERS])
}

fn spell(bytes: &[u8]) -> String {
    // Thirty-two letters that are hard to mistake.
    const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    bytes.iter().map(|&byte| LETTERS[byte as usize % LETTERS.len()] as char).collect()
}

/// Leaves off what a sentence puts after a link, which a browser may have percent-encoded.
fn unpunctuated(mut text: &str) -> &str {
    loop {
        text = text.trim_end_matches(|letter: char| !letter.is_alphanumeric() && letter != '-');
        match text.rsplit_once('%') {
            Some((before, code)) if code.len() == 2 => text = before,
            _ => return text,
        }
    }
}

fn address(text: &str) -> Result<String, LinkError> {
    let text = text.trim_start_matches(|letter: char| !letter.is_alphanumeric()).trim_end();
    let (scheme, rest) = text.split_once("://").ok_or(LinkError::Address)?;
    let scheme = scheme.to_ascii_lowercase();
    let (host, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    let is_web = ["http", "https"].contains(&scheme.as_str());
    if is_web && !host.is_empty() && rest.bytes().all(|byte| byte.is_ascii_graphic()) {
        Ok(format!("{scheme}://{}{path}", host.to_ascii_lowercase()))
    } else {
        Err(LinkError::Address)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn socket(text: &str) -> Result<String, LinkError> {
        Link::parse(text).map(|link| link.socket())
    }

    #[test]
    fn a_link_names_its_socket_or_what_is_wrong_with_it() {
        for (link, expected) in [
            (" http://127.0.0.1:80/#room=abcd-123\n", "ws://127.0.0.1:80/rooms/abcd-123"),
            ("http://a.example#room=abcd-123", "ws://a.example/rooms/abcd-123"),
            ("https://a.example/w/index.html?x#room=abcd-123", "wss://a.example/w/rooms/abcd-123"),
            (
                "https://a.example/#room=abcd-123&server=https://b.example",
                "wss://b.example/rooms/abcd-123",
            ),
        ] {
            assert_eq!(socket(link).as_deref(), Ok(expected));
        }
        assert_eq!(socket("a.example/#room=abcd-123"), Err(LinkError::Address));
        assert_eq!(socket("http://a.example/"), Err(LinkError::NoRoom));
        for code in ["../health", "abcd", "abcd-123_4"] {
            assert_eq!(socket(&format!("http://a.example/#room={code}")), Err(LinkError::Code));
        }
    }

    #[test]
    fn case_and_stray_punctuation_do_no_harm() {
        for clean in ["http://a.example/#room=abcd-123", "http://a.example/#room=abcd-123&key=k2"] {
            let endings = [".", "),", "!\"", "…", "%20", ".%22", "%E2%80%A6", "/"];
            let mut sent = endings.map(|ending| format!("{clean}{ending}")).to_vec();
            sent.extend([clean.to_uppercase(), format!("<{clean}>")]);
            for text in sent {
                assert_eq!(Link::parse(&text).map(|link| link.to_string()).as_deref(), Ok(clean));
            }
        }
    }
}
