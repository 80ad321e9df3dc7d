//! The five signature algorithms that Web Bot Auth allows.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Algorithm {
    Ed25519,
    P256,
    P384,
    RsaPss,
    RsaPkcs1,
}

impl Algorithm {
    pub const ALL: [Self; 5] = [Self::Ed25519, Self::P256, Self::P384, Self::RsaPss, Self::RsaPkcs1];

    /// The name in RFC 9421.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ed25519 => "ed25519",
            Self::P256 => "ecdsa-p256-sha256",
            Self::P384 => "ecdsa-p384-sha384",
            Self::RsaPss => "rsa-pss-sha512",
            Self::RsaPkcs1 => "rsa-v1_5-sha256",
        }
    }

    pub fn jose_name(self) -> &'static str {
        match self {
            Self::Ed25519 => "EdDSA",
            Self::P256 => "ES256",
            Self::P384 => "ES384",
            Self::RsaPss => "PS512",
            Self::RsaPkcs1 => "RS256",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|algorithm| algorithm.name() == name)
    }

    /// A JWK's `alg`: one revision of the draft wants RFC 9421's names there, the next JOSE's.
    pub fn from_jwk_name(name: &str) -> Option<Self> {
        let jose = if name == "Ed25519" { "EdDSA" } else { name };
        Self::from_name(name).or(Self::ALL.into_iter().find(|algorithm| algorithm.jose_name() == jose))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
