//! The checks by name, in the order in which they run, and what to do when one fails. The names are upstream's.

use std::fmt;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Check {
    pub name: Name,
    /// Why it failed.
    pub outcome: Result<(), String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Name {
    Signature,
    PayloadType,
    Structure,
    IssuerKind,
    IssuerKeyid,
    HasPolicy,
    Grant,
    GrantChain,
    GrantBinding,
    GrantWindow,
    GrantScope,
    ClaimedPrincipal,
    Disclosure,
    ArgsDigest,
    Fact { name: String, part: &'static str },
    ResultDigest,
    Withheld(String),
    Consistency,
    RelayedNothing,
    NoErrorsOnAllow,
    Authorization,
    AuthorizationCall,
    AuthorizationHead,
    AuthorizationProof,
    AuthorizationOrder,
    Head,
    LogId,
    HeadSize,
    Proof,
    LogFile,
}

impl Name {
    pub fn fix(&self) -> &'static str {
        match self {
            Self::Signature => {
                "give the public key of the door that signed it, or list an earlier one in identity.earlierKeys; if you did, the receipt was changed after signing"
            }
            Self::PayloadType => "name a receipt, ID.json; an authorization is checked with the receipt that embeds it",
            Self::Grant | Self::GrantChain => {
                "give the public key of the principal who issued the grant, with --principal-key"
            }
            Self::Disclosure => "give the disclosure that was made for this receipt",
            Self::ArgsDigest | Self::Fact { .. } | Self::ResultDigest | Self::Withheld(_) => {
                "if you gave a disclosure, ask for a right one; otherwise the signer made a false record"
            }
            Self::Head | Self::AuthorizationHead => {
                "for a remote log give its public key with --log-key; otherwise get the file again from the door"
            }
            Self::LogId => "check --log-id, and which log this door writes to",
            Self::HeadSize | Self::Proof => "get the file again from the door: it is not as the log proved it",
            Self::LogFile => {
                "give a current copy of the log that this receipt went to; if it is that, it was rewritten"
            }
            _ => {
                "do not rely on this receipt: whoever holds the issuer's key signed a record that a door does not make"
            }
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Signature => "receipt signature (issuer key)",
            Self::PayloadType => "receipt payload type",
            Self::Structure => "structural parts in clear",
            Self::IssuerKind => "issuer kind is known",
            Self::IssuerKeyid => "issuer keyid matches signer",
            Self::HasPolicy => "door receipt carries a policy decision",
            Self::Grant => "delegation signature (principal key)",
            Self::GrantChain => "delegation chain to the principal",
            Self::GrantBinding => "delegation binds principal and agent",
            Self::GrantWindow => "delegation valid at receipt time",
            Self::GrantScope => "executed tool within delegated scope",
            Self::ClaimedPrincipal => "principal is claimed, not attested",
            Self::Disclosure => "disclosure names this receipt",
            Self::ArgsDigest => "request args digest",
            Self::Fact { name, part } => return write!(f, "fact {name} {part}"),
            Self::ResultDigest => "execution result digest",
            Self::Withheld(path) => return write!(f, "withheld {path}"),
            Self::Consistency => "policy decision consistent with execution",
            Self::RelayedNothing => "door authz decided, relayed nothing",
            Self::NoErrorsOnAllow => "no policy errors on an allow",
            Self::Authorization => "authorization signature (issuer key)",
            Self::AuthorizationCall => "authorization names this call",
            Self::AuthorizationHead => "authorization tree head signature",
            Self::AuthorizationProof => "authorization log inclusion proof",
            Self::AuthorizationOrder => "authorization logged before execution",
            Self::Head => "tree head signature",
            Self::LogId => "tree head names the expected log",
            Self::HeadSize => "tree head matches inclusion proof size",
            Self::Proof => "log inclusion proof",
            Self::LogFile => "log file root matches tree head",
        })
    }
}
