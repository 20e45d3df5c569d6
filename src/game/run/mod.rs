//! A run from stage to stage, and what it leaves in the player's profile. Nothing here knows a window.

mod course;
mod ghost;
mod history;
mod plan;
mod practice;
mod recording;
mod state;
mod summary;
#[cfg(test)]
mod tests;
mod tries;

pub use course::Course;
pub use plan::RunPlan;
pub use practice::PracticeTarget;
pub use state::{End, Run};
pub use summary::{RunSummary, StageSummary};
