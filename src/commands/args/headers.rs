//! `-H`: headers for a proxy that stands in front of the target.

use std::path::Path;

use super::parse_header;
use crate::error::{Error, Result};
use crate::files::{self, KB};
use crate::http::{Client, Headers, HttpUrl};

#[derive(clap::Args)]
pub struct ProxyArgs {
    /// A header for a proxy in front of the target, as 'Name: value', or @FILE with one a line. May be repeated
    #[arg(short = 'H', long, value_name = "HEADER")]
    header: Vec<String>,
}

const MAX_FILE_BYTES: usize = 64 * KB;
/// The signatures and the framing depend on these.
const OUR_OWN: [&str; 9] = [
    "webhook-id",
    "webhook-timestamp",
    "webhook-signature",
    "signature",
    "signature-input",
    "content-digest",
    "content-type",
    "content-length",
    "transfer-encoding",
];

impl ProxyArgs {
    pub fn is_given(&self) -> bool {
        !self.header.is_empty()
    }

    /// A client that adds them toward the origins of `targets`, and nowhere else.
    pub fn client<'a>(&self, http: &Client, targets: impl IntoIterator<Item = &'a HttpUrl>) -> Result<Client> {
        let mut headers = Headers::default();
        for given in &self.header {
            let file = given.strip_prefix('@').map(Path::new);
            let text = file.map_or_else(|| Ok(given.clone()), |path| files::read_text(path, MAX_FILE_BYTES))?;
            let lines: Vec<_> = match file {
                Some(_) => text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')).collect(),
                None => vec![&text],
            };
            for line in lines {
                let (name, value) = parse_header(line).map_err(|fix| {
                    Error::usage(format!("{} has something that is no header.", file.map_or("-H".into(), files::name)))
                        .hint(fix)
                })?;
                check(&name.to_lowercase(), file.is_some())?;
                headers.push(name, value);
            }
        }
        Ok(http.adding(headers, targets))
    }
}

fn check(name: &str, is_from_file: bool) -> Result<()> {
    if OUR_OWN.contains(&name) {
        return Err(Error::usage(format!("-H cannot set {name}.")).hint("leave it out: each request has its own"));
    }
    if name.ends_with("authorization") && !is_from_file {
        return Err(Error::usage("A credential may not be an argument.")
            .cause("arguments show in the process list and in the shell's history")
            .hint(r#"put the header in a file and give -H @FILE, or in bash: -H @<(echo "Authorization: $VALUE")"#));
    }
    Ok(())
}
