//! What a request presented, as the arrival fact has it: its grant, its signature, its declared name and its address.
//!
//! It reads no clock, file or network, so `policy eval` and the running door cannot differ.

use std::borrow::Cow;

use http::HeaderMap;
use http::header::{AUTHORIZATION, AsHeaderName};

use super::arrival::{Arrival, Class, GrantStatus, Granted, RateSource, Signature, SignatureStatus};
use super::config::Config;
use super::grant::{self, Chain, GrantCheck, GrantFault, Revoked};
use super::keys::VerifyingKey;
use super::target::Target;
use crate::time::Time;

pub const AGENT_HEADER: &str = "x-agent-custody-agent";
const MAX_DECLARED_CHARACTERS: usize = 200;
const MAX_CLAIM_BYTES: usize = 2 * MAX_DECLARED_CHARACTERS;

/// What a door believes.
pub struct Classifier<'a> {
    pub config: &'a Config,
    pub principals: &'a [VerifyingKey],
    /// `None` while the list cannot be read, which revokes every grant.
    pub revoked: Option<&'a Revoked>,
}

pub struct Presentation<'a> {
    pub method: &'a str,
    pub target: &'a Target,
    pub headers: &'a HeaderMap,
    /// The socket's address.
    pub peer: &'a str,
    /// `None` when nothing checked it.
    pub signature: Option<SignatureCheck>,
}

/// What came of checking a Web Bot Auth signature. The agent and key are claims unless it is verified.
#[derive(Debug, Clone)]
pub struct SignatureCheck {
    pub status: SignatureStatus,
    pub agent: Option<String>,
    pub keyid: Option<String>,
    pub error: Option<String>,
}

pub struct Classified {
    /// As a source's first arrival, with no challenge.
    pub arrival: Arrival,
    /// The grant that made it verified.
    pub chain: Option<Box<Chain>>,
    /// `Authorization` held a grant, good or bad, and so is not for the origin.
    pub grant_was_in_authorization: bool,
}

impl Classifier<'_> {
    pub fn classify(&self, presented: Presentation<'_>, now: Time) -> Classified {
        let Presentation { method, target, headers, peer, signature } = presented;
        let route = self.config.route_name(method, target);
        let release = self.config.release();
        let mut arrival =
            Arrival::unknown(method, &target.path, route, &client_address(self.config, headers, peer), release);

        let signature = signature.unwrap_or_else(|| SignatureCheck::unchecked(headers));
        let signer = signature.agent.clone().filter(|_| signature.status == SignatureStatus::Verified);
        arrival.signature = Signature::new(signature.status, release);
        (arrival.signature_agent, arrival.signature_keyid, arrival.signature_error) =
            (signature.agent, signature.keyid, signature.error);
        arrival.declared = declared(headers);
        if let Some(name) = &arrival.declared {
            arrival.subject = name.clone();
        }
        if arrival.declared.is_some() || arrival.signature.is_present() {
            arrival.class = Class::Claimed;
        }

        let authorization = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok());
        let grant = grant::from_headers(joined(headers, grant::HEADER).as_deref(), authorization);
        let chain = grant.as_ref().and_then(|grant| self.admit(grant, signer.as_deref(), &mut arrival, now));
        if let (None, Some(signer)) = (&grant, signer) {
            (arrival.class, arrival.subject) = (Class::Verified, signer);
        }
        if arrival.class == Class::Verified {
            arrival.rate.by = RateSource::Agent;
        }
        // A receipt records these before anything has vouched for them.
        let subject = Some(&mut arrival.subject).filter(|_| arrival.class != Class::Verified);
        let signer = arrival.signature_agent.as_mut().filter(|_| arrival.class != Class::Verified);
        let claims = [arrival.grant_error.as_mut(), arrival.signature_keyid.as_mut(), arrival.signature_error.as_mut()];
        claims.into_iter().chain([subject, signer]).flatten().for_each(shorten);
        Classified { arrival, chain, grant_was_in_authorization: grant.is_some_and(|grant| grant.is_bearer) }
    }

    /// Records what became of a grant, and returns it if it holds. A request with one is judged by it alone.
    fn admit(
        &self,
        grant: &grant::Presented,
        signer: Option<&str>,
        arrival: &mut Arrival,
        now: Time,
    ) -> Option<Box<Chain>> {
        let none = Revoked::default();
        let verdict =
            grant::check(&grant.envelope, self.principals, self.revoked.unwrap_or(&none), &arrival.route, now);
        let (status, agent, error) = match verdict {
            GrantCheck::Refused(refusal) => {
                let status = match refusal.fault {
                    GrantFault::Invalid | GrantFault::OutsideWindow => GrantStatus::Invalid,
                    GrantFault::OutOfScope => GrantStatus::OutOfScope,
                    GrantFault::Revoked => GrantStatus::Revoked,
                };
                // Only a grant that a principal signed outranks a declared name.
                let is_outranked = refusal.fault == GrantFault::Invalid && arrival.declared.is_some();
                (status, refusal.agent.filter(|_| !is_outranked), refusal.error)
            }
            GrantCheck::Verified(chain) if self.revoked.is_none() => {
                (GrantStatus::Revoked, Some(chain.grant.agent), "the list of revoked grants cannot be read".into())
            }
            GrantCheck::Verified(chain) if let Some(signer) = signer.filter(|signer| *signer != chain.grant.agent) => {
                let error =
                    format!("the grant names agent \"{}\", and the request is signed by {signer}", chain.grant.agent);
                (GrantStatus::WrongSender, Some(chain.grant.agent), error)
            }
            GrantCheck::Verified(chain) => {
                let terms = &chain.grant;
                (arrival.class, arrival.grant) = (Class::Verified, GrantStatus::Verified);
                arrival.subject = terms.agent.clone();
                arrival.granted = Some(Granted { principal: terms.principal.clone(), scopes: terms.scopes.clone() });
                return Some(chain);
            }
        };
        (arrival.class, arrival.grant, arrival.grant_error) = (Class::Claimed, status, Some(error));
        if let Some(agent) = agent {
            arrival.subject = agent;
        }
        None
    }
}

impl SignatureCheck {
    fn unchecked(headers: &HeaderMap) -> Self {
        let is_signed = headers.contains_key("signature-input");
        let status = if is_signed { SignatureStatus::Unchecked } else { SignatureStatus::Absent };
        Self { status, agent: None, keyid: None, error: None }
    }
}

/// A header's lines as one text. As in Node, a byte is a character.
pub fn joined(headers: &HeaderMap, name: impl AsHeaderName) -> Option<Cow<'_, str>> {
    let lines = headers.get_all(name).into_iter().map(|line| match line.to_str() {
        Ok(ascii) => Cow::from(ascii),
        Err(_) => line.as_bytes().iter().copied().map(char::from).collect(),
    });
    lines.reduce(|all, line| (all.into_owned() + ", " + &line).into())
}

fn declared(headers: &HeaderMap) -> Option<String> {
    let name: String = joined(headers, AGENT_HEADER)?.trim().chars().take(MAX_DECLARED_CHARACTERS).collect();
    (!name.is_empty()).then_some(name)
}

/// Behind a trusted proxy, the one that it names.
pub fn client_address(config: &Config, headers: &HeaderMap, peer: &str) -> String {
    let mut address = config.trust_proxy.then(|| last_forwarded(headers)).flatten().unwrap_or_else(|| peer.into());
    shorten(&mut address);
    address
}

fn shorten(text: &mut String) {
    let mut room = MAX_CLAIM_BYTES;
    let is_past = |character| room.checked_sub(recorded_bytes(character)).map(|left| room = left).is_none();
    text.truncate(text.find(is_past).unwrap_or(text.len()));
}

/// What a character takes in a receipt's JSON.
pub fn recorded_bytes(character: char) -> usize {
    match character {
        '"' | '\\' => 2,
        ..' ' => 6,
        _ => character.len_utf8(),
    }
}

/// The one address that the proxy wrote. Those before it are the client's word.
fn last_forwarded(headers: &HeaderMap) -> Option<String> {
    joined(headers, "x-forwarded-for")?.rsplit(',').map(str::trim).find(|item| !item.is_empty()).map(String::from)
}
