use std::io::Write;
use std::path::{Path, PathBuf};

use crate::commands::{Context, Exit};
use crate::error::{Code, Error, Result};
use crate::sign::directory::Directory;
use crate::ui::{Mark, Page};
use crate::verify::directory::{BOUNDS, MAX_KEYS, MEDIA_TYPE, PATH};
use crate::{files, keys};

/// Print the public halves of keys as a JWK Set, to pin or to publish
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  frontdoor key directory agent.jwk > agent.jwks.json
  frontdoor key directory new.jwk old.jwk --out site/.well-known/http-message-signatures-directory")]
pub struct Args {
    /// Key files [default: the key that --sign would use]
    files: Vec<PathBuf>,
    /// Write it to this file, replacing it in one step. A private key's file is never replaced
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(context: &Context, args: Args) -> Result<Exit> {
    let (ui, directory) = (&context.ui, load(context, args.files)?);
    let Some(out) = args.out.filter(|out| !files::is_stdin(out)) else {
        ui.result(&directory.document, || Page::with(|page| page.block("", &format!("{:#}", directory.document))));
        return Ok(Exit::Done);
    };
    if keys::may_hold_private_key(&out) {
        return Err(Error::new(Code::FileUnwritable, format!("{} holds a private key, or may.", out.display()))
            .hint("give --out another name; a key is never replaced"));
    }
    publish(&out, &directory.body).map_err(|error| files::unwritable(&out, &error))?;
    ui.result(&directory.document, || Page::with(|page| page.marked(Mark::Pass, &format!("Wrote {}", out.display()))));
    ui.note(&format!("Serve it at {PATH} as {MEDIA_TYPE}."));
    Ok(Exit::Done)
}

/// Refuses a directory that Front Door would refuse whole, and warns of a key that it would skip.
pub(super) fn load(context: &Context, paths: Vec<PathBuf>) -> Result<Directory> {
    let paths = if paths.is_empty() { vec![super::show::usual_key(context)?] } else { paths };
    let loaded = paths.iter().map(|path| keys::load_keys(path)).collect::<Result<Vec<_>>>()?;
    let directory = Directory::new(loaded.into_iter().flatten());
    let (count, size) = (directory.keys.len(), directory.body.len());
    if count > MAX_KEYS || size > BOUNDS.bytes {
        let limit = files::size(BOUNDS.bytes);
        return Err(Error::usage("Front Door would refuse this directory.")
            .cause(format!("it has {count} keys in {size} bytes, and {MAX_KEYS} keys in {limit} is the most allowed"))
            .hint("leave out the keys that no longer sign"));
    }
    for key in directory.keys.iter().map(keys::Key::public) {
        if let Some(weakness) = key.weakness() {
            context.ui.warn(&format!("Front Door would refuse {}: {weakness}.", key.thumbprint()));
        }
    }
    Ok(directory)
}

/// A web server that reads the file meanwhile sees the old one or the new one, whole.
fn publish(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644));
    let mut draft = builder.tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
