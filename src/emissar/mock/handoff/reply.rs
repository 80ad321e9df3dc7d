//! Who decided in Zendesk, and which of a ticket's comments goes to the calling agent.

use crate::emissar::contract::review::{Choice, Decision};
use crate::emissar::review::zendesk::{Comment, Thread};
use crate::time::Time;

/// `tagger` is who added the tag, by the audit trail. If that is not known and just one agent has
/// replied in public, that agent is taken to have decided.
pub fn decision(choice: Choice, tagger: Option<i64>, thread: &Thread, opened_at: Time) -> Decision {
    let is_agent =
        |id| thread.authors.get(&id).is_some_and(|author| matches!(author.role.as_deref(), Some("agent" | "admin")));
    // Zendesk's times are in whole seconds.
    let is_reply = |comment: &&Comment| {
        comment.public && is_agent(comment.author_id) && comment.created_at.unix() >= opened_at.unix()
    };
    let replies = || thread.comments.iter().filter(is_reply);
    let only_replier =
        || replies().next().map(|first| first.author_id).filter(|id| replies().all(|other| other.author_id == *id));
    let decider = tagger.or_else(only_replier);
    let name = decider.map(|id| {
        thread.authors.get(&id).and_then(|author| author.name.clone()).unwrap_or_else(|| format!("user {id}"))
    });
    Decision {
        note: replies().rfind(|reply| Some(reply.author_id) == decider).map(|reply| reply.body.clone()),
        ..Decision::new(choice, name.map_or("Zendesk".into(), |name| format!("{name} (Zendesk)")))
    }
}
