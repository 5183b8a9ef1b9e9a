//! The timelines.

use super::*;

#[tokio::test(start_paused = true)]
async fn it_backs_off_from_each_failure_until_a_peer_talks() -> io::Result<()> {
    assert_eq!(
        play().await?,
        [
            "0.0 dialling",
            "0.0 failed: connection refused",
            "0.1 dialling",
            "3.1 failed: timed out",
            "3.1 server: the dial was cancelled",
            "3.3 dialling",
            "3.8 failed: bad greeting \"220 ready\"",
            "3.8 server: the socket was closed",
            "4.2 dialling",
            "4.7 online, version 2",
            "14.7 failed: the peer is silent",
            "14.7 server: the socket was closed",
            "15.5 dialling",
            "16.0 online, version 2",
            "16.5 received \"rain\"",
            "17.0 received \"sun\"",
            "20.0 server: the socket was closed",
        ]
    );
    Ok(())
}

#[tokio::test(start_paused = true)]
async fn it_gives_up_with_the_last_error() {
    let (mut network, server) = Network::with([Peer::Refuses; 6]);
    let (exit, served) = tokio::join!(run(&mut network, mpsc::channel(1).1), server);
    assert_eq!(
        exit.map_err(|error| error.kind()),
        Err(ErrorKind::ConnectionRefused)
    );
    assert!(served.is_ok());
    assert_eq!(network.timeline().pop().as_deref(), Some("3.1 dialling"));
}

#[tokio::test(start_paused = true)]
async fn dropping_the_future_cancels_the_io() {
    for (peer, last) in [
        (Peer::Hangs, "2.0 server: the dial was cancelled"),
        (Peer::Silent, "2.0 server: the socket was closed"),
    ] {
        let (mut network, server) = Network::with([peer]);
        let connection = run(&mut network, mpsc::channel(1).1);
        let (ended, served) = tokio::join!(
            tokio::time::timeout(Duration::from_secs(2), connection),
            server
        );
        assert!(ended.is_err() && served.is_ok());
        assert_eq!(network.timeline().pop().as_deref(), Some(last));
    }
}
