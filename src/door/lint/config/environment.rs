//! What the door needs around it to start: key files, lists, variables and folders.

use std::collections::HashMap;
use std::fs::OpenOptions;
use std::io;
use std::path::{Path, PathBuf};

use super::{Review, lexical};
use crate::door::config::RegistryKey;
use crate::door::grant::RevokedFile;
use crate::door::keys::CaptureKey;
use crate::error::Error;
use crate::files;
use crate::keys::{self, Algorithm, Key};
use crate::lint::Rule;

impl Review<'_> {
    pub(super) fn environment(&mut self) {
        self.public_keys();
        self.lists();
        if !self.options.skip_environment {
            self.private_key();
            self.variables();
            self.writable("receiptsDir", &self.config.receipts_dir, true);
            self.config.log_file.iter().for_each(|path| self.writable("logFile", path, false));
        }
    }

    /// The file that a key names, if it is there to be read.
    pub(super) fn existing_file(&mut self, key: &str, path: &Path, is_needed: bool) -> Option<PathBuf> {
        let resolved = self.file.resolve(path);
        if resolved.is_file() || self.doubts.has(key) {
            return Some(resolved).filter(|path| path.is_file());
        }
        let help = match path.to_string_lossy() {
            text if text.starts_with('~') || text.contains('$') => {
                "write the path out: the door expands neither ~ nor variables"
            }
            _ if ["policyFile", "shadowPolicyFile"].contains(&key) => {
                "correct the path, which is relative to this file"
            }
            _ => {
                "correct the path, which is relative to this file; or pass --skip-environment if only the server has it"
            }
        };
        if is_needed {
            self.add(Rule::MissingFile, key, format!("there is no file {}", resolved.display()), help);
        }
        None
    }

    pub(super) fn failure(&mut self, rule: Rule, key: &str, error: &Error) {
        let message = error.to_string();
        self.add(rule, key, message.replacen("Cannot", "cannot", 1), error.details().hint.clone().unwrap_or_default());
    }

    fn private_key(&mut self) {
        let key = "identity.keyFile";
        let Some(path) = self.existing_file(key, &self.config.identity.key_file, true) else { return };
        if self.is_key(key, &path, true) && is_shared(&path) {
            let message = format!("other users have access to {}", path.display());
            self.add(Rule::KeyPermissions, key, message, "run `chmod 600` on it");
        }
    }

    /// One that is there is checked even with `--skip-environment`: public keys are often kept beside the file.
    fn public_keys(&mut self) {
        let config = self.config;
        let lists = [
            ("trustedPrincipalKeys", Some(&config.trusted_principal_keys)),
            ("log.keys", config.log.as_ref().map(|log| &log.keys)),
        ];
        let listed = lists.into_iter().flat_map(|(key, paths)| {
            paths.into_iter().flatten().enumerate().map(move |(index, path)| (format!("{key}[{index}]"), path))
        });
        let registries = config.trusted_registry_keys.iter().flatten().enumerate().map(|(index, entry)| match entry {
            RegistryKey::Bare(path) => (format!("trustedRegistryKeys[{index}]"), path),
            RegistryKey::Bound { key, .. } => (format!("trustedRegistryKeys[{index}].key"), key),
        });
        let partner = config.partner.iter().map(|partner| ("partner.keyFile".into(), &partner.key_file));
        for (key, path) in listed.chain(registries).chain(partner) {
            if let Some(path) = self.existing_file(&key, path, !self.options.skip_environment) {
                self.is_key(&key, &path, false);
            }
        }
    }

    fn is_key(&mut self, key: &str, path: &Path, wants_private: bool) -> bool {
        const MAKE_ONE: &str = "use an Ed25519 key in PEM; `frontdoor door init` makes a set";
        let bytes = files::read(path, files::MB).map_err(|error| self.failure(Rule::InvalidKey, key, &error));
        let Ok(bytes) = bytes else { return false };
        let text = String::from_utf8_lossy(&bytes);
        let is_plain_pem = text.contains("-----BEGIN ") && !text.contains("-----BEGIN OPENSSH ");
        let (why, help) = match keys::read_keys(&bytes).as_deref() {
            Err(unusable) => (unusable.why.clone(), unusable.fix.unwrap_or(MAKE_ONE)),
            Ok(_) if !is_plain_pem => (
                "upstream's door reads only PKCS #8 or a public key in PEM, and no JWK, DER or OpenSSH key".into(),
                if wants_private {
                    MAKE_ONE
                } else {
                    "`frontdoor key show KEY --pem` prints it as PEM, for a new file"
                },
            ),
            Ok([first, ..]) if first.public().algorithm() != Some(Algorithm::Ed25519) => {
                (format!("it is {}, not Ed25519", first.public().describe()), MAKE_ONE)
            }
            Ok([Key::Public(_), ..]) if wants_private => {
                ("it is a public key, which cannot sign".into(), "name the private key's file")
            }
            Ok(keys) if !wants_private && keys.iter().any(|key| matches!(key, Key::Private(_))) => {
                let message = format!("{} is a private key", path.display());
                let help = "name its public half, and move the private key to its owner's machine";
                if let Some(finding) = self.add(Rule::InvalidKey, key, message, help) {
                    finding.effect("whoever can read the door's files can sign as this party");
                }
                return false;
            }
            Ok(_) => return true,
        };
        self.add(Rule::InvalidKey, key, format!("the door cannot use {}: {why}", path.display()), help);
        false
    }

    fn lists(&mut self) {
        #[derive(serde::Deserialize)]
        struct Admission {
            #[serde(rename = "lists")]
            _lists: HashMap<String, Vec<serde::de::IgnoredAny>>,
        }
        let config = self.config;
        if let Some(list) = RevokedFile::of(self.file).filter(|_| !self.doubts.has("revokedGrants"))
            && !(self.options.skip_environment && list.is_missing())
            && let Err(error) = list.load()
        {
            self.failure(Rule::InvalidList, "revokedGrants", &error);
        }
        let key = "admissionLists";
        let is_needed = !self.options.skip_environment;
        let Some(path) = config.admission_lists.as_ref().and_then(|path| self.existing_file(key, path, is_needed))
        else {
            return;
        };
        match files::read(&path, 64 * files::MB).map(|bytes| serde_json::from_slice::<Admission>(&bytes)) {
            Ok(Ok(_)) => {}
            Ok(Err(error)) => {
                let message = format!("{} is not a file of admission lists (line {})", path.display(), error.line());
                self.add(Rule::InvalidList, key, message, "write it as {\"lists\": {\"NAME\": [entries]}}");
            }
            Err(error) => self.failure(Rule::InvalidList, key, &error),
        }
    }

    fn variables(&mut self) {
        let config = self.config;
        let maps = [
            ("origin.headerEnv", config.origin.as_ref().map(|origin| &origin.header_env)),
            ("otel.headersEnv", config.otel.as_ref().map(|otel| &otel.headers_env)),
        ];
        let single = [
            ("challenge.secretEnv", config.challenge.as_ref().map(|challenge| &challenge.secret_env)),
            ("log.tokenEnv", config.log.as_ref().and_then(|log| log.token_env.as_ref())),
            ("splunk.tokenEnv", config.splunk.as_ref().map(|splunk| &splunk.token_env)),
            ("captureKeyEnv", config.capture_key_env.as_ref()),
        ];
        let mapped = maps.into_iter().flat_map(|(key, map)| {
            map.into_iter().flatten().map(move |(header, name)| (format!("{key}.{header}"), name))
        });
        for (key, name) in mapped.chain(single.into_iter().filter_map(|(key, name)| Some((key.to_owned(), name?)))) {
            match std::env::var(name).ok().filter(|value| !value.trim().is_empty()) {
                None if lexical::is_variable(name) => {
                    let help = "set it; or pass --skip-environment if only the server has it";
                    self.add(Rule::UnsetVariable, &key, format!("the variable {name} is not set, or is empty"), help);
                }
                None => {
                    let help = "give the variable's name here, without `$`, and never the secret itself";
                    self.add(Rule::UnsetVariable, &key, format!("`{key}` names no variable that is set"), help);
                }
                Some(value) => {
                    if let Some(Err(why)) = (key == "captureKeyEnv").then(|| CaptureKey::parse(&value)) {
                        let message = format!("{name} holds no capture key: {why}");
                        self.add(Rule::InvalidKey, &key, message, "give the key alone; `openssl rand -hex 32` prints a new one, but keep any that has encrypted receipts");
                    }
                }
            }
        }
    }

    fn writable(&mut self, key: &str, path: &Path, is_folder: bool) {
        let path = Path::new(".").join(self.file.resolve(path));
        let Some(nearest) = path.ancestors().find(|ancestor| ancestor.exists()) else { return };
        // Trying is the one test that takes in owners, mounts and access lists. Neither way leaves a trace.
        let attempt = match nearest == path && !is_folder {
            true if nearest.is_file() => OpenOptions::new().append(true).open(nearest),
            true => Err(io::Error::other("it is not a file")),
            false => tempfile::tempfile_in(nearest),
        };
        if let Err(error) = attempt {
            let why = if error.kind() == io::ErrorKind::Other { error.to_string() } else { error.kind().to_string() };
            let message = format!("cannot write to {}: {why}", nearest.strip_prefix(".").unwrap_or(nearest).display());
            self.add(Rule::UnwritablePath, key, message, "name a place where the door's user may write");
        }
    }
}

#[cfg(unix)]
fn is_shared(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o077 != 0)
}

#[cfg(not(unix))]
fn is_shared(_: &Path) -> bool {
    false
}
