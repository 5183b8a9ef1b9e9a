//! Stands in for the network: each dial meets the next peer of a list.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::time::Duration;

use tokio::io::{AsyncWriteExt, DuplexStream, copy, duplex, sink};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep};

#[derive(Clone, Copy)]
pub enum Peer {
    Refuses,
    /// It never answers the dial.
    Hangs,
    /// Its greeting is of another protocol.
    Garbles,
    /// It greets, and says no more.
    Silent,
    Talks,
}

type Call = oneshot::Sender<DuplexStream>;

#[derive(Clone)]
pub struct Network {
    calls: mpsc::UnboundedSender<Call>,
    origin: Instant,
    timeline: Rc<RefCell<Vec<String>>>,
}

impl Network {
    /// The network, and the future that plays its peers.
    pub fn with<const N: usize>(peers: [Peer; N]) -> (Self, impl Future<Output = io::Result<()>>) {
        let (calls, mut incoming) = mpsc::unbounded_channel();
        let network = Self {
            calls,
            origin: Instant::now(),
            timeline: Rc::default(),
        };
        (network.clone(), async move {
            for peer in peers {
                let call = incoming.recv().await.ok_or(ErrorKind::BrokenPipe)?;
                network.answer(call, peer).await?;
            }
            Ok(())
        })
    }

    /// `use<>` says that the future does not borrow the network, which a task may not.
    pub fn dial(&self) -> impl Future<Output = io::Result<DuplexStream>> + use<> {
        self.log("dialling".into());
        let ((call, answer), calls) = (oneshot::channel(), self.calls.clone());
        async move {
            calls.send(call).or(Err(ErrorKind::NetworkDown))?;
            answer.await.or(Err(ErrorKind::ConnectionRefused.into()))
        }
    }

    async fn answer(&self, mut call: Call, peer: Peer) -> io::Result<()> {
        let lines: &[&str] = match peer {
            Peer::Refuses => return Ok(()),
            Peer::Hangs => {
                call.closed().await;
                self.log("server: the dial was cancelled".into());
                return Ok(());
            }
            Peer::Garbles => &["220 ready\n"],
            Peer::Silent => &["HELLO 2\n"],
            Peer::Talks => &["HELLO 2\n", "rain\n", "sun\n"],
        };
        let (near, mut far) = duplex(64);
        call.send(near).or(Err(ErrorKind::ConnectionReset))?;
        for line in lines {
            sleep(Duration::from_millis(500)).await;
            far.write_all(line.as_bytes()).await?;
        }
        copy(&mut far, &mut sink()).await?;
        self.log("server: the socket was closed".into());
        Ok(())
    }

    pub fn log(&self, what: String) {
        let seconds = self.origin.elapsed().as_secs_f32();
        self.timeline
            .borrow_mut()
            .push(format!("{seconds:.1} {what}"));
    }

    pub fn timeline(&self) -> Vec<String> {
        self.timeline.take()
    }
}
