use super::DoorArgs;
use super::facts::FactsArgs;
use crate::commands::args::{HeaderLine, parse_header};
use crate::commands::{Context, Exit};
use crate::door::args::Hidden;
use crate::door::policy::{MAX_BODY_BYTES, Probe, Simulator, Trial};
use crate::door::routes::WELL_KNOWN;
use crate::error::Result;
use crate::{files, ui};

/// Show what the door would decide about a request, and why
///
/// Nothing is sent, and no private key or secret is needed. It exits 0 whatever the decision.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor policy eval GET /catalogue/shoes
  frontdoor policy eval POST /refunds --agent shopping-agent --body '{\"amount\": 900}'
  frontdoor policy eval POST /login --challenge passed --burst 12 --remote 203.0.113.9")]
pub struct Args {
    /// Such as GET or POST
    method: String,
    /// The path with its query, or a whole URL
    target: String,
    /// The body, or @FILE, or @- for standard input. Its Content-Type is JSON unless -H says otherwise
    #[arg(long, value_name = "JSON|@FILE", allow_negative_numbers = true)]
    body: Option<String>,
    /// Add spaces to the body until it has this many bytes
    #[arg(long, value_name = "BYTES")]
    pad_to: Option<usize>,
    /// A header, which acts as it would at the door; repeatable
    #[arg(short = 'H', long, value_name = "NAME: VALUE", value_parser = parse_header)]
    header: Vec<HeaderLine>,
    #[command(flatten)]
    door: DoorArgs,
    #[command(flatten)]
    facts: FactsArgs,
}

pub fn run(context: &Context, args: Args) -> Result<Exit> {
    let simulator = args.door.simulator(context)?;
    let body = args.body.map(|body| match body.strip_prefix('@') {
        Some(path) => files::read(path.as_ref(), MAX_BODY_BYTES),
        None => Ok(body.into_bytes()),
    });
    let probe = Probe {
        method: args.method,
        target: args.target,
        headers: args.header,
        body: body.transpose()?,
        pad_to: args.pad_to,
        facts: args.facts.into(),
    };
    let trial = simulator.run(&probe)?;
    remarks(&simulator, &probe, &trial).for_each(|remark| context.ui.note(remark));
    context.ui.result(&ui::policy::to_json(&simulator.policy, &trial), || ui::policy::to_page(&simulator, &trial));
    Ok(Exit::Done)
}

/// Where the running door would know more than was given, or the request is probably not what was meant.
fn remarks(simulator: &Simulator, probe: &Probe, trial: &Trial) -> impl Iterator<Item = &'static str> {
    let (config, facts) = (&simulator.file.config, &probe.facts);
    let has = |wanted: &str| probe.headers.iter().any(|(name, _)| name.eq_ignore_ascii_case(wanted));
    let has_later_facts = config.partner.is_some() || config.behaviour.is_some() || config.admission_lists.is_some();
    let body = probe.body.as_deref().filter(|_| trial.judgement.args.hidden_body == Some(Hidden::NotJson));
    [
        (
            facts.challenge.is_none() && config.challenge.as_ref().is_some_and(|challenge| has(&challenge.header)),
            "The challenge token is not sent to its provider. Give its outcome with --challenge.",
        ),
        (
            facts.signature.is_none() && config.web_bot_auth.is_some() && has("signature-input"),
            "The signature is not checked. Give its status with --signature, or its signer with --signature-agent.",
        ),
        (has("x-forwarded-for") && !config.trust_proxy, "Without `trustProxy` the door ignores X-Forwarded-For."),
        (
            has_later_facts && facts.later.is_empty(),
            "Partner verdicts, behaviour signals and admission lists are taken as empty. Set them with --fact.",
        ),
        (
            body.is_some_and(|body| body.starts_with("\u{feff}".as_bytes())),
            "The body starts with a byte-order mark, so the door does not read it as JSON. Save it without one.",
        ),
        (
            trial.arrival.method == "GET" && probe.target == WELL_KNOWN,
            "The door answers this request itself, and does not ask the policy.",
        ),
        (body.is_some_and(|body| body.ends_with(b".json")), "To send a file's contents, write --body @FILE."),
    ]
    .into_iter()
    .filter_map(|(applies, remark)| applies.then_some(remark))
}
