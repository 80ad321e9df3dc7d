//! The flags that describe an arrival.

use std::net::IpAddr;

use serde_json::Value;

use crate::door::arrival::{ChallengeOutcome, GrantStatus, SignatureStatus};
use crate::door::policy::Facts;

#[derive(clap::Args)]
#[command(next_help_heading = "The arrival")]
pub struct FactsArgs {
    /// Arrive verified as this agent, with the route in its grant's scopes
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// The principal of that grant [default: principal]
    #[arg(long, value_name = "NAME")]
    principal: Option<String>,
    /// Another scope of that grant; repeatable
    #[arg(long = "scope", value_name = "ROUTE")]
    scopes: Vec<String>,
    /// What became of that grant [default: verified]
    #[arg(long, value_name = "STATUS")]
    grant: Option<GrantStatus>,
    /// The name that it gives itself, which nothing checks
    #[arg(long, value_name = "NAME")]
    declared: Option<String>,
    /// It is signed. Only a door with `webBotAuth` has a status other than `unchecked`
    #[arg(long, value_name = "STATUS", num_args = 0..=1, default_missing_value = "unchecked")]
    signature: Option<SignatureStatus>,
    /// The origin that signed it; the signature is then verified
    #[arg(long, value_name = "ORIGIN")]
    signature_agent: Option<String>,
    /// The address that it connects from [default: 127.0.0.1]
    #[arg(long, visible_alias = "address", value_name = "IP")]
    remote: Option<IpAddr>,
    /// Arrivals from its source in the last 10 seconds, itself included [default: 1]
    #[arg(long, value_name = "N")]
    burst: Option<u64>,
    /// The same for the last minute [default: the burst]
    #[arg(long, value_name = "N")]
    minute: Option<u64>,
    /// What became of its challenge token [default: absent]
    #[arg(long, value_name = "OUTCOME")]
    challenge: Option<ChallengeOutcome>,
    /// Sets a member of `context.facts` that a later door works out, such as arrival.admission.lists=["partners"]
    #[arg(long = "fact", value_name = "PATH=JSON", value_parser = parse_fact)]
    later: Vec<(String, Value)>,
}

impl From<FactsArgs> for Facts {
    fn from(args: FactsArgs) -> Self {
        Self {
            agent: args.agent,
            principal: args.principal,
            scopes: args.scopes,
            grant: args.grant,
            declared: args.declared,
            signature: args.signature,
            signature_agent: args.signature_agent,
            remote: args.remote,
            burst: args.burst,
            minute: args.minute,
            challenge: args.challenge,
            later: args.later,
        }
    }
}

fn parse_fact(text: &str) -> Result<(String, Value), &'static str> {
    let (path, value) =
        text.split_once('=').ok_or("write it as PATH=VALUE, such as arrival.passport.outcome=verified")?;
    Ok((path.into(), serde_json::from_str(value).unwrap_or_else(|_| value.into())))
}
