//! Passes the page's questions on to the inspector of a running game, which no other page may read.

use anyhow::{Context, Result, ensure};
use http_body_util::{BodyExt, Empty};
use hyper::body::Bytes;
use hyper::{Request, Uri, header};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use std::time::Duration;
use tokio::net::TcpStream;

const PATHS: [&str; 3] = ["/instances", "/watch", "/scene"];
const PATIENCE: Duration = Duration::from_secs(10);

/// The page picks one of `games`, the addresses from the command line, by its index.
pub async fn ask(games: &[String], question: &Value) -> Result<Bytes> {
    let game = question["game"]
        .as_u64()
        .and_then(|index| games.get(usize::try_from(index).ok()?));
    let game = game.context("there is no such game: give its address with `--game`")?;
    let path: Uri = question["path"].as_str().unwrap_or_default().parse()?;
    ensure!(
        path.authority().is_none() && PATHS.contains(&path.path()),
        "an inspector has no such path"
    );
    let answer = async { tokio::time::timeout(PATIENCE, get(game, path)).await? };
    answer
        .await
        .with_context(|| format!("the game at {game} does not answer"))
}

async fn get(address: &str, path: Uri) -> Result<Bytes> {
    let stream = TokioIo::new(TcpStream::connect(address).await?);
    let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await?;
    tokio::spawn(connection);
    let request = Request::get(path)
        .header(header::HOST, address)
        .body(Empty::<Bytes>::new())?;
    let response = sender.send_request(request).await?;
    ensure!(response.status().is_success(), "{}", response.status());
    Ok(response.collect().await?.to_bytes())
}
