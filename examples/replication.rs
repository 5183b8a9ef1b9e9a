//! A server replicates a guard to two clients over UDP on loopback. The link loses, repeats and
//! reorders packets, and one client joins late.
//!
//! `cargo run --example replication [seed]`

use statescript::{Replica, prelude::*};
use std::error::Error;
use std::io;
use std::net::{Ipv4Addr, UdpSocket};
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(50);
const FRAMES: u32 = 200;
const LATE_JOIN: u32 = 70;

const LOSS: f32 = 0.3;
const DUPLICATION: f32 = 0.2;
const MAX_DELAY_FRAMES: u32 = 6;

/// What one peer knows. Only the server sees the intruder.
#[derive(Default)]
struct Scene {
    sees_intruder: bool,
    /// The animations that are playing, outermost first.
    playing: Vec<&'static str>,
    played: u32,
}

impl Scene {
    fn play(&mut self, animation: &'static str) {
        self.playing.push(animation);
        self.played += 1;
    }

    fn end(&mut self, animation: &'static str) {
        assert_eq!(self.playing.pop(), Some(animation));
    }
}

graph! {
    #[graph(replicated, timed)]
    machine Fight(scene: &mut Scene) {
        state aim { enter { scene.play("aim"); } exit { scene.end("aim"); } }
        state shoot { enter { scene.play("shoot"); } exit { scene.end("shoot"); } }

        start -> aim;
        aim -> shoot after 600ms;
        shoot -> aim after 300ms;
    }

    #[graph(replicated)]
    machine Guard(scene: &mut Scene) {
        state patrol { enter { scene.play("patrol"); } exit { scene.end("patrol"); } }
        state fight = Fight::new() with { enter { scene.play("fight"); } exit { scene.end("fight"); } };

        start -> patrol;
        patrol -> fight if scene.sees_intruder;
        fight -> patrol after 1s if !scene.sees_intruder;
    }
}

/// A client, with the packets that the bad link still holds for it.
struct Client {
    name: &'static str,
    socket: UdpSocket,
    guard: Guard,
    scene: Scene,
    /// Each with the frame in which it arrives.
    in_flight: Vec<(u32, Replica)>,
}

impl Client {
    fn join(name: &'static str, server: &UdpSocket) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.connect(server.local_addr()?)?;
        socket.set_read_timeout(Some(Duration::from_secs(10)))?;
        Ok(Self {
            name,
            socket,
            guard: Guard::new(),
            scene: Scene::default(),
            in_flight: Vec::new(),
        })
    }

    /// Loses the replica, or holds one or two copies of it for a random time.
    fn post(&mut self, replica: Replica, frame: u32, rng: &mut fastrand::Rng) {
        let copies = match rng.f32() {
            roll if roll < LOSS => 0,
            roll if roll < LOSS + DUPLICATION => 2,
            _ => 1,
        };
        for _ in 0..copies {
            let arrival = frame + rng.u32(..=MAX_DELAY_FRAMES);
            self.in_flight.push((arrival, replica));
        }
    }

    /// Sends the packets that are due from the server's socket, and returns how many there were.
    fn deliver(&mut self, server: &UdpSocket, frame: u32) -> io::Result<usize> {
        let mut count = 0;
        for (_, replica) in self.in_flight.extract_if(.., |(due, _)| *due <= frame) {
            server.send_to(replica.as_bytes(), self.socket.local_addr()?)?;
            count += 1;
        }
        Ok(count)
    }

    /// All that a real client does with a packet.
    fn receive(&mut self) -> Result<(), Box<dyn Error>> {
        let mut packet = [0; Replica::MAX_LEN];
        let len = self.socket.recv(&mut packet)?;
        let replica = Replica::from_bytes(&packet[..len])?;
        self.guard.apply(&mut self.scene, &replica)?;
        Ok(())
    }

    fn run_frame(&mut self, server: &UdpSocket, frame: u32) -> Result<(), Box<dyn Error>> {
        let played = self.scene.played;
        self.guard.update(&mut self.scene, FRAME);
        for _ in 0..self.deliver(server, frame)? {
            self.receive()?;
        }
        if self.scene.played != played {
            show(frame, self.name, &self.scene);
        }
        Ok(())
    }
}

fn show(frame: u32, name: &str, scene: &Scene) {
    println!("{frame:>4} {name:<6} {}", scene.playing.join(" > "));
}

/// Plays one session, and panics unless the clients end as the server does.
pub fn run(seed: u64) -> Result<(), Box<dyn Error>> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    let (mut guard, mut scene) = (Guard::new(), Scene::default());
    let mut clients = vec![Client::join("early", &socket)?];
    guard.start(&mut scene);

    for frame in 0..FRAMES {
        if frame == LATE_JOIN {
            clients.push(Client::join("late", &socket)?);
        }
        let played = scene.played;
        scene.sees_intruder ^= rng.u8(..25) == 0;
        guard.update(&mut scene, FRAME);
        if scene.played != played {
            show(frame, "server", &scene);
        }
        for client in &mut clients {
            client.post(guard.replica(), frame, &mut rng);
            client.run_frame(&socket, frame)?;
        }
    }

    // The server holds still and keeps sending, until a packet has got through to each client.
    guard.pause();
    for client in &mut clients {
        for frame in FRAMES..2 * FRAMES {
            client.post(guard.replica(), frame, &mut rng);
            client.run_frame(&socket, frame)?;
        }
        assert_eq!(client.guard.replica(), guard.replica());
        assert_eq!(client.scene.playing, scene.playing);

        client.guard.reset(&mut client.scene);
        assert!(client.scene.playing.is_empty(), "each enter has its exit");
        let (seen, all) = (client.scene.played, scene.played);
        println!("{} converged, and saw {seen} of {all} entries", client.name);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).map(|seed| seed.parse());
    run(seed.transpose()?.unwrap_or(1))
}
