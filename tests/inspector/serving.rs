use crate::client::{exchange, get, hero, inspector};
use crate::items::{Brain, BrainState};
use statescript::{Inspector, Probe};
use std::env;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::Command;

static_assertions::assert_impl_all!(Inspector: Send, Sync);
static_assertions::assert_impl_all!(Probe: Send, Sync);

#[test]
fn the_page_is_one_file_that_loads_nothing() {
    let (status, page) = get(&inspector(), "/");
    assert_eq!(status, 200);
    assert!(page.contains("<title>statescript inspector</title>"));
    let page = page.replace("http://www.w3.org/2000/svg", "");
    for outside in ["://", " src=", "@import"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn only_its_own_host_is_answered() {
    let inspector = inspector();
    let port = inspector.address().port();
    let status = |host: &str| {
        let host = host.replace("PORT", &port.to_string());
        exchange(
            &inspector,
            &format!("GET /instances HTTP/1.1\r\nHost: {host}"),
        )
        .0
    };
    for own in ["127.0.0.1:PORT", "localhost:PORT", "LocalHost:PORT"] {
        assert_eq!(status(own), 200, "{own}");
    }
    let others = [
        "",
        "game.invalid:PORT",
        "localhost.invalid:PORT",
        "127.0.0.1.invalid:PORT",
        "game.invalid@127.0.0.1:PORT",
        "127.0.0.2:PORT",
        "127.0.0.1:1",
        "127.0.0.1",
        "127.0.0.1:PORT\r\nHost: game.invalid",
    ];
    for other in others {
        assert_eq!(status(other), 403, "{other}");
    }
    assert_eq!(exchange(&inspector, "GET / HTTP/1.0").0, 403);
}

#[test]
fn bad_requests_get_errors_and_leave_it_serving() {
    let inspector = inspector();
    let post = format!("POST / HTTP/1.1\r\nHost: {}", inspector.address());
    assert_eq!(exchange(&inspector, &post).0, 405);
    assert_eq!(exchange(&inspector, "\u{1}nonsense").0, 400);
    for path in [
        "/nothing",
        "/watch",
        "/watch?id=x&from=-1",
        "/scene?item=9&open=,x",
    ] {
        assert_eq!(get(&inspector, path).0, 404, "{path}");
    }
    assert_eq!(get(&inspector, "/instances?search=%ff%").0, 200);
}

#[test]
fn stalled_connections_make_way_for_new_ones() {
    let inspector = inspector();
    let stall = |_| {
        let mut stream = TcpStream::connect(inspector.address()).unwrap();
        stream.write_all(b"GET / HT").unwrap();
        stream
    };
    let mut stalled: Vec<_> = (0..100).map(stall).collect();
    assert_eq!(get(&inspector, "/").0, 200);
    let closed = stalled[0].read(&mut [0]).map_err(|error| error.kind());
    assert!(
        matches!(closed, Ok(0) | Err(ErrorKind::ConnectionReset)),
        "{closed:?}"
    );
}

#[test]
fn a_port_in_use_is_an_error_that_names_it() {
    let first = inspector();
    let error = Inspector::bind(first.address()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::AddrInUse);
    let start = format!("the inspector cannot listen on {}: ", first.address());
    assert!(error.to_string().starts_with(&start), "{error}");
    assert!(error.to_string().contains("any free port"), "{error}");
}

#[test]
fn the_game_goes_on_when_the_inspector_is_dropped() {
    let inspector = inspector();
    assert_eq!(inspector.url(), format!("http://{}/", inspector.address()));
    let mut probe = inspector.probe("brain");
    let mut connection = TcpStream::connect(inspector.address()).unwrap();
    drop(inspector);
    assert_eq!(connection.read(&mut [0]).unwrap_or(0), 0);

    let mut brain = Brain::new();
    brain.traced(&mut probe).start(&mut hero());
    assert_eq!(brain.state(), Some(BrainState::Idle));
}

/// Runs again in a process that can start no thread, since it asks for a stack that none can have.
#[test]
fn a_thread_that_cannot_start_is_an_error_in_async_code_too() {
    const NAME: &str = "serving::a_thread_that_cannot_start_is_an_error_in_async_code_too";
    let stack = (usize::MAX / 4).to_string();
    if env::var("RUST_MIN_STACK").is_ok_and(|size| size == stack) {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .build()
            .unwrap();
        let error = runtime.block_on(async { Inspector::bind("127.0.0.1:0").unwrap_err() });
        return println!("{error}");
    }
    let output = Command::new(env::current_exe().unwrap())
        .args([NAME, "--exact", "--nocapture", "--test-threads=1"])
        .env("RUST_MIN_STACK", stack)
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{output:?}");
    assert!(
        printed.contains("the inspector cannot start its thread: "),
        "{printed}"
    );
}
