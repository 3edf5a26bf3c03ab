//! The built-in types that parse their own text, and whether a default can be one.
//!
//! Their parsers are not `const`. These checks pass all that the parsers take, and catch the usual slips.

use super::{any, same};

pub(crate) const CHARACTER: &str = "one character";
pub(crate) const IP: &str = "an IP address";
pub(crate) const IP_V4: &str = "an IPv4 address";
pub(crate) const IP_V6: &str = "an IPv6 address";
pub(crate) const SOCKET: &str = "an address such as 127.0.0.1:8080";
pub(crate) const SOCKET_V6: &str = "an address such as [::1]:8080";

/// Whether `text` may be of the type that is described as `what`.
pub(super) const fn may_be(what: &str, text: &str) -> bool {
    let text = text.as_bytes();
    match text {
        [] if same(what, CHARACTER) => false,
        // Every byte but a character's first is 0b10xxxxxx.
        [_, rest @ ..] if same(what, CHARACTER) => !any!(rest, |_, byte| *byte >> 6 != 0b10),
        _ if same(what, IP) => is_v4(text) || may_be_v6(text),
        _ if same(what, IP_V4) => is_v4(text),
        _ if same(what, IP_V6) => may_be_v6(text),
        _ if same(what, SOCKET) || same(what, SOCKET_V6) => match without_number(text, b':', 65_535) {
            Some([b'[', .., b']']) => true,
            Some(host) => is_v4(host) && same(what, SOCKET),
            None => false,
        },
        _ => true,
    }
}

const fn is_v4(text: &[u8]) -> bool {
    let Some(text) = without_number(text, b'.', 255) else { return false };
    let Some(text) = without_number(text, b'.', 255) else { return false };
    let Some(text) = without_number(text, b'.', 255) else { return false };
    is_number(text, 255)
}

const fn may_be_v6(text: &[u8]) -> bool {
    let Some(colon) = last(text, b':') else { return false };
    last(text.split_at(colon).0, b':').is_some()
        && !any!(text, |_, byte| !byte.is_ascii_hexdigit() && !matches!(byte, b':' | b'.'))
}

/// What stands before the last `separator`, if a number up to `max` follows it.
const fn without_number(text: &[u8], separator: u8, max: u32) -> Option<&[u8]> {
    match last(text, separator) {
        Some(at) if is_number(text.split_at(at + 1).1, max) => Some(text.split_at(at).0),
        _ => None,
    }
}

const fn last(text: &[u8], wanted: u8) -> Option<usize> {
    let mut rest = text;
    while let [before @ .., byte] = rest {
        if *byte == wanted {
            return Some(before.len());
        }
        rest = before;
    }
    None
}

const fn is_number(text: &[u8], max: u32) -> bool {
    let Ok(text) = str::from_utf8(text) else { return false };
    matches!(u32::from_str_radix(text, 10), Ok(number) if number <= max)
}

#[cfg(test)]
mod tests {
    use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV6};

    use super::*;

    #[test]
    fn the_usual_texts_are_judged_as_the_parsers_judge_them() {
        let texts = "|é|ab|80|:80|localhost|localhost:80|0.0.0.0|1.2.3|1.2.3.4.5|1.2.3.256|1.2.3.4:80|1.2.3.4:65536|\
            ::|::1|::ffff:1.2.3.4|[::1]|[::1]:80|[fe80::1%3]:80|http://1.2.3.4:80";
        for text in texts.split('|') {
            assert_eq!(may_be(CHARACTER, text), text.parse::<char>().is_ok(), "{text}");
            assert_eq!(may_be(IP, text), text.parse::<IpAddr>().is_ok(), "{text}");
            assert_eq!(may_be(IP_V4, text), text.parse::<Ipv4Addr>().is_ok(), "{text}");
            assert_eq!(may_be(IP_V6, text), text.parse::<Ipv6Addr>().is_ok(), "{text}");
            assert_eq!(may_be(SOCKET, text), text.parse::<SocketAddr>().is_ok(), "{text}");
            assert_eq!(may_be(SOCKET_V6, text), text.parse::<SocketAddrV6>().is_ok(), "{text}");
        }
    }
}
