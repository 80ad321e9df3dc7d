//! Addresses that are valid by construction, and which of them are this machine's or the internet's.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::{Host, Position, Url};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scheme {
    Http,
    #[default]
    Https,
}

impl Scheme {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Http => "http",
            Self::Https => "https",
        }
    }

    pub fn default_port(self) -> u16 {
        match self {
            Self::Http => 80,
            Self::Https => 443,
        }
    }

    /// The scheme of an absolute URL.
    pub fn of(url: &str) -> Option<Self> {
        split_absolute(url).map(|(scheme, _, _)| scheme)
    }
}

/// An `http` or `https` URL with no credentials in it.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct HttpUrl(Url);

/// The HTTPS origin that names an agent, such as `https://agents.buyer.example`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Origin(String);

impl HttpUrl {
    /// Reads a URL or a bare host, as people type them: `http` on loopback, else `https`.
    pub fn from_typed(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.contains("://") {
            return text.parse();
        }
        let plain: Self = format!("http://{text}").parse()?;
        if plain.is_loopback() { Ok(plain) } else { format!("https://{text}").parse() }
    }

    /// The URL as another client would send it: a target in plain ASCII stays exactly as it was typed.
    pub fn as_typed(text: &str) -> Result<String, String> {
        let url = Self::from_typed(text)?;
        let after_scheme = text.trim().split_once("://").map_or(text.trim(), |(_, rest)| rest);
        Ok(match after_scheme.find(['/', '?']).map(|start| &after_scheme[start..]) {
            Some(target) if target.bytes().all(|byte| byte.is_ascii_graphic()) => format!("{}{target}", url.origin()),
            _ => url.0.into(),
        })
    }

    pub fn as_url(&self) -> &Url {
        &self.0
    }

    pub fn scheme(&self) -> Scheme {
        if self.0.scheme() == "https" { Scheme::Https } else { Scheme::Http }
    }

    pub fn authority(&self) -> &str {
        &self.0[Position::BeforeHost..Position::AfterPort]
    }

    /// The path and the query.
    pub fn target(&self) -> &str {
        &self.0[Position::BeforePath..Position::AfterQuery]
    }

    /// The scheme and the authority, with no final slash.
    pub fn origin(&self) -> &str {
        &self.0[..Position::AfterPort]
    }

    /// Another target on the same origin, whatever `target` holds.
    pub fn with_target(&self, target: &str) -> Self {
        let (path, query) = target.split_once('?').map_or((target, None), |(path, query)| (path, Some(query)));
        let mut url = self.0.clone();
        url.set_path(path);
        url.set_query(query);
        Self(url)
    }

    pub fn with_query(mut self, name: &str, value: &str) -> Self {
        self.0.query_pairs_mut().append_pair(name, value);
        self
    }

    /// The host, when it is written as an address.
    pub fn address(&self) -> Option<IpAddr> {
        match self.0.host()? {
            Host::Ipv4(address) => Some(address.into()),
            Host::Ipv6(address) => Some(address.into()),
            Host::Domain(_) => None,
        }
    }

    /// Whether nobody on the network can read or change what is sent.
    pub fn is_confidential(&self) -> bool {
        self.scheme() == Scheme::Https || self.is_loopback()
    }

    pub fn is_loopback(&self) -> bool {
        self.0.domain() == Some("localhost")
            || self.address().is_some_and(|address| address.to_canonical().is_loopback())
    }
}

impl FromStr for HttpUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut url = Url::parse(text)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or("this is not an http:// or https:// URL; write one such as http://127.0.0.1:3000/webhook")?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err("a URL may not hold a user name or password; credentials come from the environment".into());
        }
        url.set_fragment(None);
        Ok(Self(url))
    }
}

impl TryFrom<String> for HttpUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for HttpUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.target() == "/" { self.origin() } else { self.0.as_str() })
    }
}

impl Origin {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The host, with its port unless that is 443.
    pub fn host(&self) -> &str {
        self.0.trim_start_matches("https://")
    }

    pub fn url(&self) -> HttpUrl {
        self.0.parse().expect("an origin was parsed from a URL")
    }
}

impl From<&HttpUrl> for Origin {
    fn from(url: &HttpUrl) -> Self {
        Self(format!("https://{}", url.authority()))
    }
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<HttpUrl>() {
            Ok(url) if url.scheme() == Scheme::Https && url.target() == "/" => Ok(Self::from(&url)),
            _ => {
                Err("an agent's origin is https:// and a host with no path, such as https://agents.buyer.example"
                    .into())
            }
        }
    }
}

impl TryFrom<String> for Origin {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Whether an address belongs to the public internet, by IANA's special-purpose registries.
pub fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            let reserved = matches!(
                v4.octets(),
                [0, ..]
                    | [100, 64..=127, ..]
                    | [192, 0, 0, _]
                    | [192, 88, 99, _]
                    | [198, 18..=19, ..]
                    | [224..=255, ..]
            );
            !(reserved || v4.is_private() || v4.is_loopback() || v4.is_link_local() || v4.is_documentation())
        }
        IpAddr::V6(v6) => match v6.segments() {
            // NAT64 and 6to4 carry an IPv4 address, which decides.
            [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                is_public(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)).into())
            }
            [0x2001, 0..=0x1ff | 0xdb8, ..] | [0x3fff, 0..=0xfff, ..] => false,
            [first, ..] => (0x2000..=0x3fff).contains(&first),
        },
    }
}

pub(super) fn split_absolute(url: &str) -> Option<(Scheme, &str, &str)> {
    let (scheme, rest) = url.split_once("://")?;
    let scheme = [Scheme::Http, Scheme::Https].into_iter().find(|known| scheme.eq_ignore_ascii_case(known.as_str()))?;
    let (authority, rest) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    Some((scheme, authority, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_is_loopback() {
        let is_loopback = |text| HttpUrl::from_typed(text).unwrap().is_loopback();
        for local in
            ["localhost:3000", "http://127.8.0.1", "http://[::1]:1", "http://LOCALHOST", "http://[::ffff:127.0.0.1]"]
        {
            assert!(is_loopback(local), "{local}");
        }
        for remote in ["http://127.0.0.1.example", "http://localhost.example", "http://0.0.0.0", "http://192.0.2.1"] {
            assert!(!is_loopback(remote), "{remote}");
        }
        assert!("http://localhost@other.example".parse::<HttpUrl>().is_err());
    }

    #[test]
    fn a_bare_host_is_https_unless_it_is_loopback() {
        assert_eq!(HttpUrl::from_typed("localhost:8770").unwrap().to_string(), "http://localhost:8770");
        assert_eq!(HttpUrl::from_typed("acme.example").unwrap().to_string(), "https://acme.example");
    }

    #[test]
    fn another_target_never_leaves_the_origin() {
        let url: HttpUrl = "https://acme.example".parse().unwrap();
        for target in ["//other.example/x", "https://other.example", "@other.example"] {
            assert_eq!(url.with_target(target).origin(), "https://acme.example");
        }
    }

    #[test]
    fn spellings_of_one_origin_are_equal() {
        assert_eq!("https://A.example:443/".parse::<Origin>(), "https://a.example".parse());
        for bad in ["http://a.example", "https://a.example/keys", "a.example", "https://a.example?x"] {
            assert!(bad.parse::<Origin>().is_err(), "{bad}");
        }
    }

    #[test]
    fn private_loopback_and_link_local_addresses_are_not_public_in_any_wrapping() {
        let private = "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.9 100.64.0.1 0.0.0.0 255.255.255.255 \
            224.0.0.1 198.18.0.1 ::1 :: fe80::1 fd00::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 \
            2002:7f00:1:: 2001::1 2001:db8::1";
        for address in private.split_whitespace() {
            assert!(!is_public(address.parse().unwrap()), "{address}");
        }
        for address in ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "64:ff9b::5db8:d822"] {
            assert!(is_public(address.parse().unwrap()), "{address}");
        }
    }
}
