//! One watched run of Godot, with its output in a log file and none of the user's settings.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait_timeout::ChildExt;

use super::{Godot, Screen, log};
use crate::workspace::scratch;

const TIME_LIMIT: Duration = Duration::from_secs(900);
const POLL: Duration = Duration::from_millis(200);
/// The variables that tell Godot where editor settings and `user://` are.
const HOMES: &[&str] =
    if cfg!(target_os = "macos") { &["HOME"] } else { &["XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"] };

pub struct Run {
    command: Command,
    log: PathBuf,
    screen: Option<Screen>,
    time_limit: Option<Duration>,
    translate: fn(&str) -> Option<String>,
    last_line: Option<&'static str>,
}

pub struct Finished {
    pub text: String,
    pub log: PathBuf,
    /// How Godot ended, or `None` after a time-out.
    status: Option<ExitStatus>,
}

impl Godot {
    /// Godot takes the project, or an exported game its pack, from `folder`.
    pub fn headless(&self, folder: &Path, log: PathBuf) -> Run {
        self.run(folder, log, None).args(["--headless"])
    }

    pub fn drawn(&self, folder: &Path, log: PathBuf, screen: Screen, renderer: &str) -> Run {
        let arguments = ["--rendering-method", renderer, "--audio-driver", "Dummy", "--disable-vsync"];
        self.run(folder, log, Some(screen)).args(arguments)
    }

    pub fn import(&self, project: &Path, log: PathBuf) -> Result<()> {
        self.headless(project, log).args(["--import"]).finish(|_| ())?.ensure_clean()
    }

    fn run(&self, folder: &Path, log: PathBuf, screen: Option<Screen>) -> Run {
        let mut command = self.command();
        command.current_dir(folder);
        Run { screen, ..Run::new(command, log) }
    }
}

impl Run {
    pub fn new(command: Command, log: PathBuf) -> Self {
        let translate = |line: &str| Some(line.into());
        Self { command, log, screen: None, time_limit: Some(TIME_LIMIT), translate, last_line: None }
    }

    /// Passes each line through `translate`, for a program that wraps what Godot prints.
    pub fn translated(self, translate: fn(&str) -> Option<String>) -> Self {
        Self { translate, ..self }
    }

    /// Ends the run at this line, for a program that doesn't end by itself.
    pub fn until(self, last_line: &'static str) -> Self {
        Self { last_line: Some(last_line), ..self }
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    /// Runs as on a machine where Godot has never run, so that the editor builds its help.
    pub fn with_caches_in(mut self, folder: &Path) -> Self {
        self.command.envs(["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, folder)));
        self
    }

    pub fn without_time_limit(self) -> Self {
        Self { time_limit: None, ..self }
    }

    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Calls `on_line` with each line as Godot prints it.
    pub fn finish(mut self, mut on_line: impl FnMut(&str)) -> Result<Finished> {
        let home = scratch()?;
        self.command.envs(HOMES.iter().map(|name| (name, home.path())));
        let _server = match self.screen {
            Some(screen) => Some(screen.attach(&mut self.command)?),
            None => None,
        };
        // The output goes to a file, since a pipe would stay open for as long as any process that Godot started lives.
        if let Some(folder) = self.log.parent() {
            fs::create_dir_all(folder)?;
        }
        let output = File::create(&self.log)?;
        let mut reader = BufReader::new(File::open(&self.log)?);
        self.command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
        let mut godot =
            self.command.spawn().with_context(|| format!("cannot start {:?}", self.command.get_program()))?;

        let start = Instant::now();
        let mut line = Vec::new();
        let mut text = String::new();
        let mut is_over = false;
        let status = loop {
            let status = godot.wait_timeout(POLL)?;
            while !is_over && reader.read_until(b'\n', &mut line)? > 0 && (line.ends_with(b"\n") || status.is_some()) {
                if let Some(printed) = (self.translate)(String::from_utf8_lossy(&line).trim_end()) {
                    on_line(&printed);
                    is_over = self.last_line == Some(&printed);
                    text += &(printed + "\n");
                }
                line.clear();
            }
            if status.is_some() {
                break status;
            }
            let is_late = self.time_limit.is_some_and(|limit| start.elapsed() > limit);
            if is_over || is_late {
                godot.kill()?;
                godot.wait()?;
                break if is_over { Some(ExitStatus::default()) } else { None };
            }
        };
        Ok(Finished { text, log: self.log, status })
    }
}

impl Finished {
    /// Fails on a time-out, a crash or a complaint in the log. Godot's exit code alone shows few of those.
    pub fn ensure_clean(&self) -> Result<()> {
        let mut faults = Vec::new();
        match self.status {
            None => faults.push("Godot ran out of time".into()),
            Some(status) if status.success() => {}
            Some(status) if status.code() == Some(1) && !log::results(&self.text).failures.is_empty() => {}
            Some(status) => faults.push(format!("Godot ended with {status}")),
        }
        faults.extend(log::complaints(&self.text));
        let count = faults.len();
        faults.truncate(8);
        ensure!(count == 0, "{count} fault(s) in {}\n    {}", self.log.display(), faults.join("\n    "));
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str, limit: Duration) -> Result<()> {
        let folder = scratch()?;
        let run = Godot::at("sh".into()).run(folder.path(), folder.path().join("log"), None);
        run.args(["-c", script]).with_time_limit(limit).finish(|_| ())?.ensure_clean()
    }

    #[test]
    fn a_hang_a_crash_and_a_complaint_each_fail_a_run() {
        let fault = |script, limit| shell(script, limit).unwrap_err().to_string();
        assert!(shell("echo fine", TIME_LIMIT).is_ok());
        assert!(fault("exec sleep 60", Duration::ZERO).contains("out of time"));
        assert!(fault("exit 134", TIME_LIMIT).contains("134"));
        assert!(fault("exit 1", TIME_LIMIT).contains("ended with"));
        assert!(fault("echo 'ERROR: late' >&2", TIME_LIMIT).contains("ERROR: late"));
    }
}
