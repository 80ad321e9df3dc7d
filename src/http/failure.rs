//! Why an exchange has no response, and what to do about that.

use std::error::Error as StdError;
use std::time::Duration;
use std::{fmt, io};

use rustls::{CertificateError, InvalidMessage};

use super::{HttpUrl, PROXY_FIX, Proxy};
use crate::error::{Code, Error};
use crate::{files, time};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Failure {
    /// Nothing was sent.
    Connect(Obstacle),
    /// The request may have arrived.
    Broken(String),
    Timeout(Duration),
    TooLarge {
        status: u16,
        limit: usize,
    },
}

/// What kept a connection from being made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Obstacle {
    words: String,
    kind: Option<Kind>,
    pub(super) proxy: Option<Proxy>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Certificate,
    AuthorityAsServer,
    NoTls,
    Shortage(Shortage),
}

/// What this machine can run out of. The server is then not at fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shortage {
    Files,
    Ports,
}

impl Failure {
    /// What to do, when the server's certificate, or its lack of TLS, is what failed.
    pub fn certificate_fix(&self) -> Option<&'static str> {
        match self.kind()? {
            Kind::AuthorityAsServer => Some(
                "its certificate is marked as an authority's, so make it again with `-addext basicConstraints=CA:FALSE`",
            ),
            Kind::NoTls => Some("it does not speak TLS on that port, so write `http://` or give the right port"),
            Kind::Certificate => {
                Some("check its certificate's name and dates, and pass an authority of your own with --ca-file")
            }
            Kind::Shortage(_) => None,
        }
    }

    pub fn is_about_certificate(&self) -> bool {
        matches!(self.kind(), Some(Kind::Certificate | Kind::AuthorityAsServer))
    }

    pub fn shortage(&self) -> Option<Shortage> {
        if let Kind::Shortage(shortage) = self.kind()? { Some(shortage) } else { None }
    }

    fn kind(&self) -> Option<Kind> {
        if let Self::Connect(obstacle) = self { obstacle.kind } else { None }
    }

    /// The error of a command that needed this exchange with `url`.
    pub fn into_error(self, url: &HttpUrl) -> Error {
        let origin = url.origin();
        let (code, message, hint) = match &self {
            _ if let Some(fix) = self.certificate_fix() => (Code::Unreachable, format!("Cannot trust {origin}."), fix),
            Self::Connect(Obstacle { proxy: Some(_), .. }) => {
                (Code::Unreachable, format!("Cannot reach {origin}."), PROXY_FIX)
            }
            Self::Connect(_) if url.is_loopback() => {
                (Code::Unreachable, format!("Cannot reach {origin}."), "check the URL, and that its server is running")
            }
            Self::Connect(_) => {
                (Code::Unreachable, format!("Cannot reach {origin}."), "check the address and your network")
            }
            Self::Broken(_) => (
                Code::Unreachable,
                format!("{origin} gave no answer."),
                "check that it speaks HTTP there, and read its log: the request may have arrived",
            ),
            Self::Timeout(_) => (
                Code::Timeout,
                format!("{origin} took too long."),
                "allow more time with --timeout; the request may have arrived",
            ),
            Self::TooLarge { .. } => {
                (Code::Protocol, format!("{origin} sent too much."), "check that the address is the right one")
            }
        };
        Error::new(code, message).cause(self).hint(hint)
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let obstacle = Obstacle::of(&error);
        if error.is_connect() || error.is_builder() {
            Self::Connect(obstacle)
        } else {
            Self::Broken(obstacle.to_string())
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Connect(why) => write!(f, "no connection ({why})"),
            Self::Broken(why) => write!(f, "the connection broke ({why})"),
            Self::Timeout(time) => {
                write!(f, "no full answer within {}", time::roughly(*time + Duration::from_millis(20)))
            }
            Self::TooLarge { limit, .. } => write!(f, "the answer is larger than {}", files::size(*limit)),
        }
    }
}

impl Obstacle {
    /// The outer errors only say "error sending request", and repeat the URL.
    pub fn of(error: &(dyn StdError + 'static)) -> Self {
        let chain = std::iter::successors(Some(error), |&error| match error.downcast_ref::<io::Error>() {
            // Its `source` would skip the error that it wraps.
            Some(wrapper) => Some(wrapper.get_ref()? as &(dyn StdError + 'static)),
            None => error.source(),
        });
        let root = chain.last().unwrap_or(error);
        Self { words: root.to_string(), kind: Kind::of(root), proxy: None }
    }
}

impl From<String> for Obstacle {
    fn from(words: String) -> Self {
        Self { words, kind: None, proxy: None }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)?;
        self.proxy.iter().try_for_each(|proxy| write!(f, ", {proxy}"))
    }
}

impl Kind {
    fn of(error: &(dyn StdError + 'static)) -> Option<Self> {
        use rustls::Error as Tls;
        match error.downcast_ref() {
            Some(Tls::InvalidCertificate(CertificateError::Other(other)))
                if other.0.downcast_ref() == Some(&webpki::Error::CaUsedAsEndEntity) =>
            {
                Some(Self::AuthorityAsServer)
            }
            // `General` is how a machine with no certificates at all is reported.
            Some(Tls::InvalidCertificate(_) | Tls::NoCertificatesPresented | Tls::General(_)) => {
                Some(Self::Certificate)
            }
            Some(Tls::InvalidMessage(InvalidMessage::InvalidContentType)) => Some(Self::NoTls),
            _ => match error.downcast_ref::<io::Error>()?.raw_os_error()? {
                #[cfg(not(windows))]
                libc::EMFILE | libc::ENFILE => Some(Self::Shortage(Shortage::Files)),
                #[cfg(not(windows))]
                libc::EADDRNOTAVAIL | libc::ENOBUFS => Some(Self::Shortage(Shortage::Ports)),
                // WSAEMFILE, and then WSAEADDRINUSE and WSAENOBUFS.
                #[cfg(windows)]
                10024 => Some(Self::Shortage(Shortage::Files)),
                #[cfg(windows)]
                10048 | 10055 => Some(Self::Shortage(Shortage::Ports)),
                _ => None,
            },
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn running_out_of_files_or_ports_is_told_apart_from_a_refusal() {
        let shortage =
            |code| Failure::Connect(Obstacle::of(&io::Error::other(io::Error::from_raw_os_error(code)))).shortage();
        assert_eq!(
            [libc::EMFILE, libc::EADDRNOTAVAIL, libc::ECONNREFUSED].map(shortage),
            [Some(Shortage::Files), Some(Shortage::Ports), None]
        );
    }
}
