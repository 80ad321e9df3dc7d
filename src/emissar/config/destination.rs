//! Where a connector or the notices go: `url`, or the variable that `urlEnv` names.

use toml::Spanned;

use super::profile::EnvName;
use crate::error::Result;
use crate::http::HttpUrl;
use crate::toml_file::TomlFile;

/// The variable wins if it is set. `None` if the table has neither key.
pub(super) fn resolve(
    source: &TomlFile,
    url: Option<&HttpUrl>,
    variable: Option<&Spanned<EnvName>>,
) -> Result<Option<HttpUrl>> {
    let Some(variable) = variable else { return Ok(url.cloned()) };
    let name = variable.get_ref().as_str();
    let unusable = |why: String| source.error(variable.span(), why);
    let value = std::env::var_os(name).unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" if url.is_some() => Ok(url.cloned()),
        "" => Err(unusable(format!("the environment variable {name} is not set"))
            .hint(format!("set {name} to the URL, or add a `url` to use when it is not set"))),
        text => text.parse().map(Some).map_err(|why| {
            unusable(format!("the environment variable {name} holds no usable URL: {why}"))
                .hint(format!("set {name} to a URL such as http://127.0.0.1:3000/webhook"))
        }),
    }
}
