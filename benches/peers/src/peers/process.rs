//! Both ends of the link to a peer's process: a socket that takes the place of its standard input.

use std::cell::OnceCell;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use twinpipe::Image;
use twinpipe::measure::{Contender, FrameCost, Pending, Portrait};

use super::{Game, PIXELS, Peer};

/// A peer is stopped when it holds more memory than this, before it starves the others.
const MAX_PEER_BYTES: u64 = 6 << 30;
/// How often a busy peer's time and memory are checked.
const WATCH_PERIOD: Duration = Duration::from_millis(250);

/// Answered with one byte, once the workload is loaded.
const READY: u8 = b'r';
/// Answered with the frame's nanoseconds, as a `u64`.
const FRAME: u8 = b'f';
/// Answered with the pixels.
const PICTURE: u8 = b'p';

/// Answers requests until the other end closes.
pub(super) fn serve(mut game: impl Game) -> Result<()> {
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut request = [0];
    while socket.read(&mut request)? > 0 {
        let answer = match request[0] {
            READY => vec![READY],
            FRAME => u64::try_from(game.frame()?.as_nanos())?.to_le_bytes().into(),
            PICTURE => game.picture()?,
            other => bail!("{other} is not a request"),
        };
        socket.write_all(&answer)?;
    }
    Ok(())
}

/// A peer as a contender. If it fails, it leaves the cause in `failure` and sits out the rest of
/// the comparison, so that the others can finish.
pub struct Process<'a> {
    peer: Peer,
    link: Option<Link>,
    failure: &'a OnceCell<String>,
}

impl<'a> Process<'a> {
    /// Returns when the peer is idle. `timeout` holds for the start and for each frame.
    pub fn start(
        peer: Peer,
        workload: &str,
        nodes: usize,
        timeout: Duration,
        failure: &'a OnceCell<String>,
    ) -> Self {
        let link = Link::open(peer, workload, nodes, timeout);
        let link = link.map_err(|error| failure.set(format!("{error:#}"))).ok();
        let mut process = Self { peer, link, failure };
        process.ask(READY, &mut [0]);
        process
    }

    fn ask(&mut self, request: u8, answer: &mut [u8]) {
        if let Some(Err(error)) = self.link.as_mut().map(|link| link.ask(request, answer)) {
            self.failure.get_or_init(|| format!("{error:#}"));
            self.link = None;
        }
    }
}

impl Contender for Process<'_> {
    fn names(&self) -> [&'static str; 2] {
        [self.peer.name(), ""]
    }

    fn frame(&mut self) -> twinpipe::Result<FrameCost> {
        let mut nanoseconds = [0; 8];
        self.ask(FRAME, &mut nanoseconds);
        let cpu = Duration::from_nanos(u64::from_le_bytes(nanoseconds));
        Ok(FrameCost { cpu, ..FrameCost::default() })
    }

    fn portrait(&mut self) -> Pending<'_, Portrait> {
        let [width, height] = PIXELS;
        let mut pixels = vec![0; 4 * (width * height) as usize];
        self.ask(PICTURE, &mut pixels);
        Box::pin(async move { Ok(Image::new(width, height, pixels)?.into()) })
    }
}

struct Link {
    child: Owned,
    socket: UnixStream,
    timeout: Duration,
    _display: Option<Owned>,
}

impl Link {
    fn open(peer: Peer, workload: &str, nodes: usize, timeout: Duration) -> Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(WATCH_PERIOD))?;
        let name = peer.to_possible_value().context("the peer has no name")?;
        let mut command = Command::new(env::current_exe()?);
        command.args([workload, "--nodes", &nodes.to_string(), "--serve", name.get_name()]);
        command.stdin(OwnedFd::from(far_end)).stdout(io::stderr());
        let mut display = None;
        if peer == Peer::Macroquad && env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
            let (server, name) = start_xvfb().context("there is no display, and Xvfb failed")?;
            command.env("DISPLAY", name);
            display = Some(server);
        }
        Ok(Self { child: Owned(command.spawn()?), socket, timeout, _display: display })
    }

    fn ask(&mut self, request: u8, mut answer: &mut [u8]) -> Result<()> {
        let start = Instant::now();
        self.socket.write_all(&[request]).context("its process ended")?;
        while !answer.is_empty() {
            match self.socket.read(answer) {
                Ok(count @ 1..) => answer = &mut answer[count..],
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    let Self { timeout, child, .. } = self;
                    ensure!(start.elapsed() < *timeout, "it gave no answer in {timeout:?}");
                    let is_in_bounds =
                        child.resident_bytes().is_none_or(|held| held <= MAX_PEER_BYTES);
                    ensure!(is_in_bounds, "it took over {} GiB of memory", MAX_PEER_BYTES >> 30);
                }
                _ => bail!("its process ended with {}", self.child.0.wait()?),
            }
        }
        Ok(())
    }
}

/// Returns the server, which ends with its last client, and the name of its display.
fn start_xvfb() -> Result<(Owned, String)> {
    let mut command = Command::new("Xvfb");
    command.args(["-displayfd", "1", "-nolisten", "tcp", "-terminate", "-screen", "0", "64x64x24"]);
    let mut server = Owned(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().context("it has no output")?).read_line(&mut number)?;
    ensure!(!number.is_empty(), "it ended with {}", server.0.wait()?);
    Ok((server, format!(":{}", number.trim())))
}

/// A process that is killed when this is dropped.
struct Owned(Child);

impl Owned {
    fn resident_bytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let field = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        Some(field.split_whitespace().next()?.parse::<u64>().ok()? << 10)
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
