use std::path::{Path, PathBuf};

use serde_json::json;

use crate::commands::{Context, Exit};
use crate::door::keys::VerifyingKey;
use crate::emissar::config::Development;
use crate::error::Result;
use crate::files;
use crate::keys::{self, Algorithm, Key};
use crate::ui::{Page, Ui};

/// Show a key's keyid, its algorithm and its public half
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  frontdoor key show agent.jwk\n  frontdoor key show agent.jwk --pem > agent.pub.pem"
)]
pub struct Args {
    /// A JWK, a JWK Set, PEM, DER or an OpenSSH key [default: the key that --sign would use]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, conflicts_with = "file", hide = true)]
    key: Option<PathBuf>,
    /// Print only the public key, as PEM
    #[arg(long)]
    pem: bool,
}

pub fn run(context: &Context, args: Args) -> Result<Exit> {
    let path = args.file.or(args.key).map_or_else(|| usual_key(context), Ok)?;
    for key in keys::load_keys(&path)? {
        if args.pem && !context.ui.is_json() {
            context.ui.bytes(key.public().to_pem().as_bytes());
        } else {
            describe(&context.ui, &path, &key);
        }
    }
    Ok(Exit::Done)
}

pub(super) fn usual_key(context: &Context) -> Result<PathBuf> {
    context.settings()?.key_file(None, None).map_or_else(|| Development::open()?.key_path(), Ok)
}

pub(super) fn describe(ui: &Ui, path: &Path, key: &Key) {
    let (public, is_private) = (key.public(), matches!(key, Key::Private(_)));
    let (algorithm, jwk) = (public.algorithm().map(Algorithm::name), json!(public.to_jwk()));
    let door_keyid = VerifyingKey::new(public.clone()).ok().map(|key| key.keyid().to_owned());
    let json = json!({"file": files::name(path), "keyid": public.thumbprint(), "doorKeyid": door_keyid, "alg": algorithm, "private": is_private, "jwk": jwk, "pem": public.to_pem()});
    ui.result(&json, || {
        Page::with(|page| {
            page.field("File", format!("{} ({})", files::name(path), if is_private { "private" } else { "public" }))
                .field("Keyid", public.thumbprint())
                .optional("Door keyid", door_keyid.as_ref())
                .field("Algorithm", algorithm.unwrap_or("RSA, for rsa-pss-sha512 or rsa-v1_5-sha256"))
                .field("Public JWK", &jwk)
        })
    });
    if let Some(weakness) = public.weakness() {
        ui.warn(&format!("Front Door would refuse it: {weakness}."));
    }
}
