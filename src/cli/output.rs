//! Prints a command's result on standard output.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    let mut out = io::stdout().lock();
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)
}

pub fn print_report(report: &(impl Serialize + Display), as_json: bool) -> io::Result<()> {
    if as_json { print_json(report) } else { writeln!(io::stdout(), "{report}") }
}
