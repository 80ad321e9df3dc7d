use std::path::{Path, PathBuf};

use serde_json::json;

use crate::commands::{Context, Exit};
use crate::door::starter::{self, GITIGNORE};
use crate::error::Result;
use crate::http::HttpUrl;
use crate::ui::{Mark, Page, shell};

/// Write a new door: its keys, door.json, a policy with its tests, and an empty list of revoked grants
///
/// No file is ever replaced. The private keys, the receipts and the log are added to the folder's .gitignore.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor door init
  frontdoor door init shop-door --origin http://127.0.0.1:8080")]
pub struct Args {
    /// The folder, which is made if need be
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Your own server, to which the door relays what it allows
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:3000", value_parser = HttpUrl::from_typed)]
    origin: HttpUrl,
}

pub fn run(context: &Context, Args { dir, origin }: Args) -> Result<Exit> {
    let written = starter::write(&dir, &origin)?;
    let files = written.iter().map(|file| [file.name, file.purpose]);
    let files =
        Vec::from_iter(files.chain([[GITIGNORE, "keeps the private keys, the receipts and the log out of git"]]));
    let (names, folder) = (Vec::from_iter(files.iter().map(|[name, _]| name)), dir.display().to_string());
    context.ui.result(&json!({"folder": folder, "files": names, "origin": origin.to_string()}), || {
        let mut page = Page::new();
        page.marked(Mark::Pass, &format!("Wrote a door for {origin}")).line("");
        page.table(["FILE", "WHAT IT IS"], 1, files.iter().map(|row| row.map(String::from))).line("").line("Next:");
        if dir != Path::new(".") {
            page.line(&format!("  {}", shell::command(["cd", &folder])));
        }
        page.block("  ", NEXT);
        page
    });
    Ok(Exit::Done)
}

const NEXT: &str = "\
frontdoor policy test
frontdoor door serve
curl -i http://127.0.0.1:8780/catalogue/shoes
frontdoor door grant --agent shopper --scope refund
frontdoor door verify receipts --door door.json";
