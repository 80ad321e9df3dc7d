use std::io::IsTerminal;
use std::path::PathBuf;

use serde_json::json;

use crate::commands::{Context, Exit};
use crate::door::config::ConfigFile;
use crate::door::grant::{self, RevokedFile};
use crate::error::{Code, Error, Result};
use crate::files;
use crate::ui::{Mark, Page};

/// Revoke a grant, and every grant that was narrowed from it
///
/// It adds the grant's digest to the revokedGrants file of door.json. A running door refuses the grant from its next
/// request on. If one argument cannot be read, nothing is revoked.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door revoke shopper.grant
  frontdoor door revoke 9f2c41d07be35a68c1f04d92e7b8a3561dc0f4e98b27a6d3c5e1f80b49a7d26e
  frontdoor door revoke --door /etc/door/door.json < leaked.txt")]
pub struct Args {
    /// A digest, a grant, or a file of them; `-` is standard input
    #[arg(value_name = "GRANT", default_value = "-")]
    grants: Vec<PathBuf>,
    /// The door's configuration
    #[arg(long, value_name = "FILE", default_value = ConfigFile::DEFAULT_NAME)]
    door: PathBuf,
}

pub fn run(context: &Context, args: Args) -> Result<Exit> {
    let door = ConfigFile::load(&args.door)?;
    let list = RevokedFile::of(&door).ok_or_else(|| {
        Error::new(Code::ConfigInvalid, format!("{} has no `revokedGrants`.", door.path.display()))
            .cause("without that key, the door reads no list")
            .hint("add \"revokedGrants\": \"revoked.json\", run this again, and restart the door")
    })?;
    if args.grants.iter().any(|path| files::is_stdin(path)) && std::io::stdin().is_terminal() {
        return Err(Error::usage("Nothing to revoke.").hint("name a digest or a grant's file, or pipe a grant in"));
    }
    let digests = args.grants.iter().map(|named| grant::digests_in(named)).collect::<Result<Vec<_>>>()?.concat();
    let are_new = list.add(&digests)?;
    let file = list.path.display().to_string();
    let outcomes = || digests.iter().zip(&are_new);
    let revoked = Vec::from_iter(outcomes().map(|(digest, is_new)| json!({"digest": digest, "added": is_new})));
    context.ui.result(&json!({"file": file, "revoked": revoked}), || {
        let mut page = Page::new();
        for (digest, is_new) in outcomes() {
            page.marked(Mark::Pass, &format!("{} {digest}", if *is_new { "Revoked" } else { "Already revoked:" }));
        }
        page
    });
    Ok(Exit::Done)
}
