#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod analysis;
mod commands;
mod conditions;
mod describe;
mod edit;
mod editor;
mod findings;
mod format;
mod index;
mod lexemes;
mod ports;
mod report;
mod source;
#[cfg(test)]
mod tests;
mod types;
mod workspace;
mod write;

use clap::Parser;
use commands::{check::Check, diagram::Diagram, edit::Edit, fmt::Fmt, list::List};
use source::STACK_BYTES;
use std::process::ExitCode;
use std::{env, io, thread};

/// Checks, formats and draws statescript's graphs and machines from their source, without a build
#[derive(Parser)]
#[command(version, bin_name = "cargo statescript")]
enum Command {
    /// Report the macro's errors for every item
    Check(Check),
    /// Format the inside of each `graph!`
    Fmt(Fmt),
    /// Show each item with its kind, file and line
    List(List),
    /// Draw an item
    Diagram(Diagram),
    /// Edit items as drawings, in the browser
    Edit(Edit),
}

fn main() -> ExitCode {
    // cargo passes the subcommand's name on, and a direct call has none.
    let arguments = env::args_os().enumerate();
    let arguments = arguments.filter(|(place, word)| *place != 1 || word != "statescript");
    let command = Command::parse_from(arguments.map(|(_, word)| word));
    let worker = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| run(command));
    let result = match worker.map(thread::JoinHandle::join) {
        Ok(Ok(result)) => result,
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(error) => Err(error.into()),
    };
    match result {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            let cause = error.downcast_ref::<io::Error>().map(io::Error::kind);
            if cause != Some(io::ErrorKind::BrokenPipe) {
                eprintln!("error: {error:#}");
            }
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> anyhow::Result<usize> {
    match command {
        Command::Check(check) => check.run(),
        Command::Edit(edit) => edit.run(),
        Command::Fmt(fmt) => fmt.run(),
        Command::List(list) => list.run(),
        Command::Diagram(diagram) => diagram.run(),
    }
}
