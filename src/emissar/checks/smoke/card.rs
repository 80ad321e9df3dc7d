//! Whether the Agent Card is that of the configured tenant.

use crate::check::Finding;
use crate::check::Outcome::{Fail, Warn};
use crate::emissar::a2a::Version;
use crate::emissar::a2a::card::Card;
use crate::emissar::config::Tenant;

pub(super) fn check(card: &Card, tenant: &Tenant) -> Finding {
    const SAME_FILE: &str = "run smoke with the frontdoor.toml that describes this Front Door";
    let offered: Vec<_> = card.skills().iter().filter_map(|skill| skill["id"].as_str()).collect();
    let absent: Vec<_> =
        tenant.skills.iter().map(|skill| skill.id.as_str()).filter(|id| !offered.contains(id)).collect();
    let untried: Vec<_> = offered.iter().copied().filter(|id| tenant.skill(id).is_none()).collect();
    match card.faults(Version::V1) {
        _ if !absent.is_empty() => Fail.because(format!("the card does not offer {}", absent.join(", ")), SAME_FILE),
        _ if !untried.is_empty() => {
            Warn.because(format!("the card also offers {}, which went untested", untried.join(", ")), SAME_FILE)
        }
        faults if !faults.is_empty() => {
            Warn.because(faults.join("; "), "some A2A clients refuse such a card; have it corrected")
        }
        _ => Finding::pass(format!("offers {}", offered.join(", "))),
    }
}
