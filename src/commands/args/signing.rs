//! Who signs a request, and how.

use std::path::PathBuf;

use crate::emissar::config::{Development, Settings, Supplier};
use crate::error::{Error, Result};
use crate::http::{HttpUrl, Origin};
use crate::keys::Algorithm;
use crate::sign::request::{AgentForm, Signer};
use crate::ui::shell;

#[derive(clap::Args)]
pub struct SigningArgs {
    /// The private key, as JWK or PEM [env: FRONTDOOR_KEY] [default: the development key]
    #[arg(long, value_name = "FILE", help_heading = "Signing")]
    key: Option<PathBuf>,
    /// The https origin that publishes the key [env: FRONTDOOR_SIGNATURE_AGENT]
    #[arg(long, value_name = "ORIGIN", help_heading = "Signing")]
    signature_agent: Option<Origin>,
    /// How to write Signature-Agent [default: dictionary]
    #[arg(long, value_enum, value_name = "FORM", help_heading = "Signing")]
    signature_form: Option<AgentForm>,
    /// The algorithm, for an RSA key that names none [default: rsa-pss-sha512]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Signing")]
    alg: Option<Algorithm>,
    /// Leave the body out of the signature, to see how that is received
    #[arg(long, help_heading = "Signing")]
    no_digest: bool,
}

impl SigningArgs {
    pub fn signer(&self, settings: &Settings, toward: &HttpUrl) -> Result<Signer> {
        let (key, agent) = settings.identity(self.key.as_deref(), self.signature_agent.as_ref(), Some(toward))?;
        let agent = match agent {
            Some(agent) => agent,
            None if key.supplier == Supplier::Development || toward.is_loopback() => Development::origin(),
            None => {
                return Err(Error::usage("Cannot sign the request.")
                    .cause(format!("nothing says which origin publishes the key in {}", key.supplier))
                    .hint("add --signature-agent https://your-origin"));
            }
        };
        let key = match self.alg {
            Some(algorithm) => key
                .value
                .for_algorithm(algorithm)
                .map_err(|why| Error::usage("--alg does not fit the key.").cause(why).hint("leave --alg out"))?,
            None => key.value,
        };
        Ok(Signer {
            form: self.signature_form.unwrap_or_default(),
            covers_body: !self.no_digest,
            ..Signer::new(key, agent)
        })
    }

    /// Any of these flags means that the request is to be signed.
    pub fn is_given(&self) -> bool {
        self.no_digest || !self.repeated_flags().is_empty()
    }

    pub fn names_key(&self, settings: &Settings, toward: &HttpUrl) -> bool {
        settings.key_file(self.key.as_deref(), Some(toward)).is_some()
    }

    /// The flags that sign as the same agent again.
    pub fn repeated_flags(&self) -> Vec<String> {
        let mut words = Vec::new();
        words.extend(self.key.iter().flat_map(|path| shell::flag("--key", path.display())));
        words.extend(self.signature_agent.iter().flat_map(|origin| shell::flag("--signature-agent", origin)));
        words.extend(self.alg.iter().flat_map(|algorithm| shell::flag("--alg", algorithm)));
        let form = self.signature_form.and_then(|form| clap::ValueEnum::to_possible_value(&form));
        words.extend(form.iter().flat_map(|form| shell::flag("--signature-form", form.get_name())));
        words
    }
}
