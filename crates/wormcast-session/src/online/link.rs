//! The link that leads to a room.

use std::fmt;

use wormcast_relay::is_room_code;

/// A site's address and a room's code, written as `http://HOST:PORT/#room=CODE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// It starts with `http://` or `https://`, and has no `#`.
    page: String,
    /// Where the rooms are, if not beside the page.
    server: Option<String>,
    code: String,
}

/// What is wrong with a link.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum LinkError {
    #[error("a link starts with http:// or https://, as in http://HOST:PORT/#room=CODE")]
    Address,
    #[error("this link names no room: it should end with #room=CODE")]
    NoRoom,
    #[error("a room's code is 8 to 32 letters, digits and hyphens")]
    Code,
}

impl Link {
    /// Parses a link.
    pub fn parse(text: &str) -> Result<Self, LinkError> {
        let (page, fragment) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let page = address(page)?;
        let value = |key| fragment.split('&').find_map(|pair: &str| pair.strip_prefix(key));
        let code = value("room=").ok_or(LinkError::NoRoom)?;
        if !is_room_code(code) {
            return Err(LinkError::Code);
        }
        let server = value("server=").map(address).transpose()?;
        Ok(Self { page, server, code: code.to_owned() })
    }

    /// Returns the link to a new room, whose code is made of these secret random bytes.
    pub fn to_new_room(
        page: &str,
        server: Option<&str>,
        secret: [u8; 16],
    ) -> Result<Self, LinkError> {
        // Thirty-two letters that are hard to mistake, so sixteen of them hold 80 bits.
        const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
        let code =
            secret.iter().map(|&byte| LETTERS[byte as usize % LETTERS.len()] as char).collect();
        let page = address(page.split('#').next().unwrap_or_default())?;
        Ok(Self { page, server: server.map(address).transpose()?, code })
    }

    /// Returns this link with its rooms on `server`, or beside its page for `None`.
    pub fn with_server(self, server: Option<&str>) -> Result<Self, LinkError> {
        Ok(Self { server: server.map(address).transpose()?, ..self })
    }

    /// The room's code.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The address of the room's WebSocket.
    pub fn socket(&self) -> String {
        let base = self.server.as_ref().unwrap_or(&self.page);
        let folder = base.split('?').next().unwrap_or_default().trim_end_matches("index.html");
        format!("ws{}/rooms/{}", &folder.trim_end_matches('/')["http".len()..], self.code)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let slash = if self.page.matches('/').count() < 3 { "/" } else { "" };
        write!(f, "{}{slash}#room={}", self.page, self.code)?;
        self.server.as_ref().map_or(Ok(()), |server| write!(f, "&server={server}"))
    }
}

fn address(text: &str) -> Result<String, LinkError> {
    let text = text.trim();
    let rest = text.strip_prefix("http://").or(text.strip_prefix("https://"));
    let has_host = rest.is_some_and(|rest| !rest.is_empty() && !rest.starts_with(['/', '?']));
    if has_host && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        Ok(text.to_owned())
    } else {
        Err(LinkError::Address)
    }
}

#[test]
fn a_link_names_its_socket_or_what_is_wrong_with_it() {
    let socket = |text| Link::parse(text).map(|link| link.socket());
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
    assert_eq!(socket("http://a.example/#room=../health"), Err(LinkError::Code));
}
