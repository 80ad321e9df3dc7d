//! The addresses, headers and secrets with which the door reaches the services that `door.json` names.

use http::HeaderName;
use secrecy::SecretString;
use url::Url;

use super::config::ConfigFile;
use crate::error::{Code, Error, Result};
use crate::http::HttpUrl;

/// Gives the value of an environment variable that `door.json` names.
pub type Secrets<'a> = &'a dyn Fn(&str) -> Result<SecretString>;

/// The configured address under `key`, with a path of the protocol's added.
pub fn endpoint(key: &str, base: &Url, path: &str) -> Result<HttpUrl> {
    let base: HttpUrl = base.as_str().parse().map_err(|why| {
        Error::new(Code::ConfigInvalid, format!("Cannot use {key}.url.")).cause(why).hint("correct it in door.json")
    })?;
    let folder = base.as_url().path();
    Ok(base.with_target(&format!("{}/{path}", folder.strip_suffix('/').unwrap_or(folder))))
}

/// A header's value, `prefix` and then the secret in `variable`.
pub fn credential(secrets: Secrets, prefix: &str, variable: &str) -> Result<String> {
    let value = format!("{prefix}{}", secrecy::ExposeSecret::expose_secret(&secrets(variable)?).trim());
    match http::HeaderValue::from_str(&value) {
        Ok(_) => Ok(value),
        Err(_) => Err(Error::new(Code::SecretInvalid, format!("Cannot use the secret in {variable}."))
            .cause("it holds a line break or a control character, which a header cannot carry")
            .hint("give it alone, exactly as it was issued")),
    }
}

pub fn header_name(file: &ConfigFile, key: &str, name: &str) -> Result<HeaderName> {
    name.parse().map_err(|_| {
        unusable(file, key, &format!("`{name}` is not a header's name"), "use only letters, digits and hyphens")
    })
}

pub fn secret(variable: &str) -> Result<SecretString> {
    match std::env::var(variable).as_deref().map(str::trim) {
        Ok(value) if !value.is_empty() => Ok(value.into()),
        _ => Err(Error::new(Code::SecretInvalid, format!("The variable {variable} is not set, or is empty."))
            .cause("the door's configuration names it as holding a secret")
            .hint("set it in the environment that the door starts in")),
    }
}

pub fn unusable(file: &ConfigFile, key: &str, why: &str, fix: &str) -> Error {
    Error::new(Code::ConfigInvalid, format!("Cannot serve with `{key}`.")).cause(why).hint(fix).at(file.place(key))
}
