use std::path::PathBuf;

use crate::commands::args::CallerArgs;
use crate::commands::{Context, Exit};
use crate::emissar::a2a::card::signature::{Keys, SignatureResult};
use crate::emissar::a2a::card::{Card, Location};
use crate::error::Result;
use crate::keys;
use crate::ui::{self, Ui};

/// Show an agent's card: its endpoints, its skills, and whether its signatures verify
#[derive(clap::Args)]
#[command(after_help = "Example:\n  frontdoor card get --validate --url agent.example")]
pub struct Args {
    /// Exit 1 if the card breaks A2A, or is signed and does not verify
    #[arg(long)]
    validate: bool,
    /// Exit 1 unless a key in this file signed the card: a JWK, a JWK Set or PEM
    #[arg(long, value_name = "FILE")]
    card_key: Option<PathBuf>,
    #[command(flatten)]
    caller: CallerArgs,
}

pub async fn run(context: &Context, args: Args) -> Result<Exit> {
    let ui = &context.ui;
    let caller = &args.caller;
    let given = args.card_key.as_deref().map(keys::load_public).transpose()?.unwrap_or_default();
    let settings = context.settings()?;
    let http = caller.http(context)?;
    let (card, client) = match caller.target.location(&settings)? {
        Location::File(path) => (Card::read(&path)?, None),
        Location::Url(url) => {
            let client = caller.client(&settings, &http, url)?;
            (CallerArgs::find_card(context, &client).await?, Some(client))
        }
    };
    let signatures =
        card.verify(&Keys { given: &given, typed: client.as_ref(), http: &http, time: caller.target.timeout }).await;
    ui.result(&card.0, || ui::card::card(&card, &signatures));
    let is_authentic = judge_signatures(ui, &signatures, args.card_key.is_some());
    if !args.validate {
        return Ok((is_authentic || args.card_key.is_none()).into());
    }
    let faults = card.faults(caller.a2a_version);
    faults.iter().chain(&card.doubts(caller.a2a_version)).for_each(|fault| ui.warn(fault));
    let is_valid = faults.is_empty() && is_authentic;
    if is_valid {
        ui.note(&format!("The card has all that A2A {} requires.", caller.a2a_version.as_str()));
    }
    Ok(is_valid.into())
}

/// One good signature is enough, as keys rotate. A bad one spoils the card, unless the user named the key to trust.
fn judge_signatures(ui: &Ui, signatures: &[SignatureResult], is_key_given: bool) -> bool {
    if signatures.is_empty() {
        if is_key_given {
            ui.warn("The card is not signed, so --card-key cannot vouch for it; ask its owner for a signed card.");
        }
        return !is_key_given;
    }
    let has_good = signatures.iter().any(Result::is_ok);
    let mut is_spoilt = false;
    for (index, verdict) in signatures.iter().enumerate() {
        let sentence = format!("Signature {} is {}", index + 1, ui::card::signature(verdict));
        match verdict {
            Err(flaw) if !has_good || (flaw.is_wrong && !is_key_given) => {
                is_spoilt = true;
                ui.warn(&format!("{sentence}; {}.", flaw.fix));
            }
            _ if ui.is_json() => ui.note(&format!("{sentence}.")),
            _ => {}
        }
    }
    !is_spoilt
}
