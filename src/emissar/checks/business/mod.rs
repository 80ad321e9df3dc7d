//! The user's own commands, through which a run sees and steers the business behind an endpoint.
//!
//! [`Process`] is `--run`, [`Effects`] is `--effects`, and [`Samples`] has `--fresh`.

mod effects;
pub(super) mod group;
mod hook;
mod process;
pub(super) mod program;
pub mod readiness;
mod samples;

pub use effects::{Effects, acted};
pub use process::Process;
pub use samples::Samples;

#[derive(Default)]
pub struct Business {
    pub process: Option<Process>,
    pub effects: Option<Effects>,
    pub samples: Samples,
}
