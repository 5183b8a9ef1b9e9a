//! The command line through which `benches/report` measures a program's workloads.
//!
//! It is a crate of its own so that a change to statescript does not compile criterion's generics
//! again, and so that generated programs can use it.

use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};

const USAGE: &str = "usage: list
       check WORKLOAD
       once WORKLOAD CONTENDER
       time WORKLOAD CONTENDER DIRECTORY
`python3 benches/report` runs these and prints the results.";

/// Does the work on inputs that it holds, and returns the checksum.
pub type Job = Box<dyn Fn() -> u64>;

/// One piece of work, done in several ways.
pub struct Workload {
    /// What the report calls it.
    pub name: String,
    /// The number of events or updates in one run.
    pub operations: u64,
    /// What every run must return. Without it, the contenders need only agree.
    pub checksum: Option<u64>,
    /// The first is the baseline.
    pub contenders: Vec<Contender>,
}

/// One way to do a workload.
pub struct Contender {
    /// What the report calls it.
    pub name: &'static str,
    /// The size of one instance.
    pub bytes: usize,
    /// Generates the inputs, which is not measured.
    pub prepare: Box<dyn Fn() -> Job>,
}

impl Workload {
    /// Runs every contender.
    ///
    /// # Errors
    ///
    /// Names the first one whose checksum is wrong.
    pub fn check(&self) -> Result<(), String> {
        let mut agreed = self.checksum;
        for contender in &self.contenders {
            let got = (contender.prepare)()();
            let expected = *agreed.get_or_insert(got);
            if got != expected {
                let (workload, name) = (&self.name, contender.name);
                return Err(format!(
                    "{workload}: {name} has the checksum {got:#X}, not {expected:#X}"
                ));
            }
        }
        Ok(())
    }

    fn job(&self, name: &str) -> Result<Job, String> {
        let found = self
            .contenders
            .iter()
            .find(|contender| contender.name == name);
        let contender = found.ok_or_else(|| format!("{} has no contender `{name}`", self.name))?;
        Ok((contender.prepare)())
    }
}

/// Does what the program's arguments ask.
pub fn main(workloads: &[Workload]) -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    match execute(workloads, &arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}

fn execute(workloads: &[Workload], arguments: &[&str]) -> Result<(), String> {
    let find = |name: &str| {
        let found = workloads.iter().find(|workload| workload.name == name);
        found.ok_or_else(|| format!("there is no workload `{name}`"))
    };
    match *arguments {
        ["list"] => workloads.iter().for_each(list),
        ["check", workload] => find(workload)?.check()?,
        ["once", workload, contender] => counted_by_callgrind(&find(workload)?.job(contender)?),
        ["time", workload, contender, directory] => {
            time(&find(workload)?.job(contender)?, Path::new(directory));
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn list(workload: &Workload) {
    for Contender { name, bytes, .. } in &workload.contenders {
        println!("{} {name} {} {bytes}", workload.name, workload.operations);
    }
}

/// The report has callgrind collect only inside the function of this name.
#[inline(never)]
fn counted_by_callgrind(job: &Job) {
    black_box(job());
}

/// One short round. The report alternates the contenders' rounds, so that all meet the same noise.
fn time(job: &Job, directory: &Path) {
    let mut criterion = Criterion::default()
        .output_directory(directory)
        .sample_size(10)
        .nresamples(1001)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400));
    let mut group = criterion.benchmark_group("round");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("run", |bencher| bencher.iter(job));
    group.finish();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn workload(checksum: Option<u64>, results: [u64; 2]) -> Workload {
        let contender = |(name, result)| Contender {
            name,
            bytes: 0,
            prepare: Box::new(move || Box::new(move || result)),
        };
        Workload {
            name: "sum".into(),
            operations: 1,
            checksum,
            contenders: ["first", "second"]
                .into_iter()
                .zip(results)
                .map(contender)
                .collect(),
        }
    }

    #[test]
    fn contenders_must_match_the_checksum() {
        assert_eq!(workload(Some(1), [1, 1]).check(), Ok(()));
        let error = workload(Some(1), [2, 2]).check().unwrap_err();
        assert_eq!(error, "sum: first has the checksum 0x2, not 0x1");
    }

    #[test]
    fn without_a_checksum_contenders_must_match_the_baseline() {
        assert_eq!(workload(None, [2, 2]).check(), Ok(()));
        let error = workload(None, [2, 3]).check().unwrap_err();
        assert_eq!(error, "sum: second has the checksum 0x3, not 0x2");
    }
}
