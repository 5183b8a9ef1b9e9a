//! A driver's future is `Send` whenever all that it holds is.

use statescript::{Done, Driver, Recorder, Script, Timer, prelude::*};
use std::time::Duration;
use tokio::sync::mpsc;

#[tokio::test(start_paused = true)]
async fn it_can_be_spawned_with_a_tracer_a_box_and_an_input_that_borrows() {
    graph! {
        machine Line(lines: &mut Vec<String>) {
            input str;
            state forever = Timer::new(Duration::MAX);
            start -> forever;
            forever.Done -> halt;
            forever -> halt on "quit";
            forever on line do { lines.push(line.to_owned()); };
        }
    }
    let (inputs, mut inbox) = mpsc::channel::<String>(1);
    let spawned = tokio::spawn(async move {
        let mut line: Box<dyn Script<_, str, Exit = Done> + Send> = Box::new(Line::new());
        let (mut lines, mut recorder) = (Vec::new(), Recorder::<8>::new());
        let origin = tokio::time::Instant::now();
        Driver::new(|| origin.elapsed(), tokio::time::sleep)
            .traced(&mut recorder)
            .run_with(&mut *line, &mut lines, |cx| inbox.poll_recv(cx))
            .await;
        (lines, recorder.records().count())
    });
    for line in ["hello", "quit"] {
        tokio::time::sleep(Duration::from_secs(360_000)).await;
        inputs.send(line.to_owned()).await.unwrap();
    }
    assert_eq!(spawned.await.unwrap(), (vec!["hello".to_owned()], 4));
}

#[tokio::test(start_paused = true)]
async fn it_can_be_spawned_with_a_context_and_an_input_that_have_lifetimes() {
    struct Tally<'a>(&'a mut usize);
    struct Word<'a>(&'a str);

    graph! {
        machine Count(tally: &mut Tally<'_>) {
            input Word<'_>;
            state counting;
            start -> counting;
            counting on Word(word) do { *tally.0 += word.len(); };
            counting -> halt after 1s;
        }
    }
    let (inputs, mut inbox) = mpsc::unbounded_channel::<Word<'static>>();
    inputs.send(Word("four")).unwrap();
    let spawned = tokio::spawn(async move {
        let (origin, mut total) = (tokio::time::Instant::now(), 0);
        Driver::new(|| origin.elapsed(), tokio::time::sleep)
            .run_with(&mut Count::new(), &mut Tally(&mut total), |cx| {
                inbox.poll_recv(cx)
            })
            .await;
        total
    });
    assert_eq!(spawned.await.unwrap(), 4);
}
