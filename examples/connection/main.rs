//! A connection manager on tokio: it dials, checks a greeting, reads lines, and backs off when any
//! of that fails. Each piece of I/O is a task, so a timeout is a rule and leaving cancels the I/O.
//!
//! The server is in memory and tokio's clock is paused, so it runs at once.

mod server;

use std::io::{self, ErrorKind};
use std::time::Duration;

use statescript::{BoxTask, Driver, Task, prelude::*};
use tokio::io::{AsyncBufReadExt, BufReader, DuplexStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use server::{Network, Peer};

type Socket = BufReader<DuplexStream>;
type Dial = BoxTask<io::Result<DuplexStream>>;
type Line = BoxTask<io::Result<(Socket, String)>>;

/// The task owns the socket, and hands it back with the line. Cancelling the task closes it.
fn read_line(mut socket: Socket) -> Line {
    Task::boxed(async move {
        let mut line = String::new();
        match socket.read_line(&mut line).await? {
            0 => Err(ErrorKind::UnexpectedEof.into()),
            _ => Ok((socket, line.trim_end().to_owned())),
        }
    })
}

fn version_in(greeting: &str) -> io::Result<u32> {
    let version = greeting
        .strip_prefix("HELLO ")
        .and_then(|rest| rest.parse().ok());
    version.ok_or_else(|| io::Error::other(format!("bad greeting {greeting:?}")))
}

/// What the application sends.
struct Close;

graph! {
    machine Connection(network: &mut Network) -> io::Result<()> {
        param max_failures: u32 = 5;
        var failures: u32 = 0;
        input Close;

        state handshake {
            state dialling: Dial = Task::boxed(network.dial());
            state greeting(socket: Socket): Line = read_line(socket);
            choice accept(socket: Socket, line: String): io::Result<Socket> = {
                network.log(format!("online, version {}", version_in(&line)?));
                Ok(socket)
            };

            start -> dialling;
            dialling.Ok(stream) -> greeting(BufReader::new(stream));
            dialling.Err(error) -> failed(error);
            greeting.Ok((socket, line)) -> accept(socket, line);
            greeting.Err(error) -> failed(error);
            accept.Ok(socket) -> online(socket);
            accept.Err(error) -> failed(error);
        }
        state online(socket: Socket): Line = read_line(socket);
        state backing_off { enter { self.failures += 1; } }
        choice failed(error: io::Error);

        start -> handshake;
        handshake -> failed(ErrorKind::TimedOut.into()) after 3s;

        online.Ok((socket, line)) -> online(socket) do {
            self.failures = 0;
            network.log(format!("received {line:?}"));
        };
        online.Err(error) -> failed(error);
        online -> failed(io::Error::other("the peer is silent")) after 10s;

        failed -> halt(Err(error)) if self.failures == self.max_failures;
        failed -> backing_off do { network.log(format!("failed: {error}")); };
        backing_off -> handshake after (Duration::from_millis(50 << self.failures));

        _ -> halt(Ok(())) on Close;
    }
}

/// Runs a connection to its end. Nothing here knows the protocol.
async fn run(network: &mut Network, mut orders: mpsc::Receiver<Close>) -> io::Result<()> {
    let origin = Instant::now();
    Driver::new(|| origin.elapsed(), sleep)
        .run_with(&mut Connection::new(), network, |cx| orders.poll_recv(cx))
        .await
}

/// Meets every kind of peer, and closes after 20 seconds.
async fn play() -> io::Result<Vec<String>> {
    use Peer::{Garbles, Hangs, Refuses, Silent, Talks};
    let (mut network, server) = Network::with([Refuses, Hangs, Garbles, Silent, Talks]);
    let (orders, inbox) = mpsc::channel(1);
    let application = async {
        sleep(Duration::from_secs(20)).await;
        orders.send(Close).await.map_err(io::Error::other)
    };
    tokio::try_join!(run(&mut network, inbox), application, server)?;
    Ok(network.timeline())
}

#[tokio::main(flavor = "current_thread", start_paused = true)]
async fn main() -> io::Result<()> {
    println!("{}", play().await?.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests;
