//! The level format and the rules of play. Every expected figure is worked out from a rule, never from a run.

mod bulletml;
mod bulletml_files;
mod check;
mod crowds;
mod determinism;
mod docs;
mod emitters;
mod errors;
mod expressions;
mod flags;
mod harness;
mod jumps;
mod limits;
mod new;
mod play;
mod properties;
mod reuse;
mod sections;
mod spawns;
mod stage;
mod steps;
mod vocabulary;
