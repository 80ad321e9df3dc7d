//! Tests of the built binary, as its users run it. Every server here is one that the test started on loopback.

mod support;

mod agent_check;
mod bad_input;
mod captures;
mod client;
mod console;
mod control;
mod diagnosis;
mod generated;
mod init;
mod keys;
mod lint;
mod manual;
mod pilot_loop;
mod receipts;
mod reports;
mod reviews;
mod settings;
mod signatures;
mod smoke;
mod starters;
mod tasks;
mod walk;

mod callers;
mod crashes;
mod deliveries;
mod endpoint_check;
mod layers;
mod limits;
mod load;
mod notices;
mod parsers;
mod policy;
#[cfg(target_os = "linux")]
mod power_cuts;
mod protocol;
mod records;
mod released;
mod webhooks;

mod interop;
mod vectors;

mod pass_through_a2a;
mod pass_through_mcp;

mod zendesk;

mod door_serve;
mod history;
