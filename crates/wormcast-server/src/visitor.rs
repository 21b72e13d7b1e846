//! Whom a connection counts against.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use hyper::HeaderMap;

/// An IPv4 address, or an IPv6 /64: one household can use every address in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Visitor(IpAddr);

impl Visitor {
    pub fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }

    /// Returns `None` for this machine and the `proxies`, which connect on behalf of others.
    pub fn of_peer(peer: IpAddr, proxies: &[IpAddr]) -> Option<Self> {
        let peer = peer.to_canonical();
        let is_proxy =
            peer.is_loopback() || proxies.iter().any(|proxy| proxy.to_canonical() == peer);
        (!is_proxy).then(|| Self::at(peer))
    }
}

/// Returns the address that a proxy added to `X-Forwarded-For`. Any before it are the client's word.
pub fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.as_bytes();
    let last = str::from_utf8(list.rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    last.parse().or_else(|_| last.parse().map(|address: SocketAddr| address.ip())).ok()
}

#[test]
fn only_this_machine_and_named_proxies_speak_for_others() {
    let proxies = ["192.0.2.1".parse().unwrap()];
    let visitor = |peer: &str| Visitor::of_peer(peer.parse().unwrap(), &proxies);
    for proxy in ["127.0.0.1", "::1", "::ffff:127.0.0.1", "192.0.2.1", "::ffff:192.0.2.1"] {
        assert_eq!(visitor(proxy), None);
    }
    assert_eq!(visitor("::ffff:192.0.2.2").unwrap(), visitor("192.0.2.2").unwrap());
    assert_ne!(visitor("::ffff:192.0.2.2"), visitor("::ffff:192.0.2.3"));
}
