//! A package in a temporary folder.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub struct Project(tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// A manifest that depends on statescript under the name `library`, and then has `more`.
pub fn manifest(package: &str, library: &str, more: &str) -> String {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../statescript");
    format!(
        "[package]\nname = '{package}'\nversion = '1.0.0'\nedition = '2024'\n\
         [dependencies]\n{library} = {{ package = 'statescript', path = '{}' }}\n{more}",
        path.display()
    )
}

/// A sound item on one line.
pub fn item(name: &str) -> String {
    format!("{{ machine {name}(_: &mut ()) {{ state a; start -> a; }} }}")
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("Cargo.toml", manifest("game", "statescript", "[workspace]"));
        files
            .iter()
            .for_each(|(path, text)| project.write(path, text));
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, folder: &str, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-statescript"));
        command.arg("statescript").args(arguments.split(' '));
        command
            .current_dir(self.path(folder))
            .env("NO_COLOR", "1")
            .env_remove("CARGO_TARGET_DIR");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.run_in("", arguments, "")
    }

    pub fn run_in(&self, folder: &str, arguments: &str, input: &str) -> Output {
        let mut child = self.command(folder, arguments).spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        Output {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Output {
    /// The first word of each line.
    pub fn names(&self) -> Vec<&str> {
        self.out
            .lines()
            .filter_map(|line| line.split(' ').next())
            .collect()
    }

    #[track_caller]
    pub fn assert_says(&self, code: i32, text: &str) {
        assert!(self.code == code && self.err.contains(text), "{self:#?}");
    }
}
