//! What to do about a type that does not fit, which differs for one that the user cannot change.

use super::Message;
use super::probe::Kind;

/// Fails the constant that calls it, unless the type `state` is a `State`.
#[inline]
#[track_caller]
pub const fn require_state(holds: bool, kind: Kind, state: &str) {
    if holds {
        return;
    }
    let help = match kind {
        Kind::Own => "add `#[derive(State)]` to it, and implement `Behavior` for it",
        Kind::Task => {
            "its future must give a `Result`, an `Option`, `Done` or an enum with \
            `#[derive(ExitEvents)]`"
        }
        Kind::Pointer => "hold a script in a `Box`, and turn on statescript's feature `alloc`",
    };
    let mut message = Message::new();
    message.code(state).text(" is not a `State`");
    message.help().text(help).fail();
}

/// Likewise, unless it has a `Behavior` for the `context` of `item`.
#[inline]
#[track_caller]
pub const fn require_behavior(
    holds: bool,
    is_item: bool,
    kind: Kind,
    state: &str,
    context: &str,
    item: &str,
) {
    if holds {
        return;
    }
    let mut message = Message::new();
    if let Kind::Task = kind {
        message.text("the future in ").code(state);
        message.text(" is not `Unpin`").help();
        return message.text("use `Task::boxed` with the type `BoxTask<Output>`, or pin the future and give `Task::new` the `Pin`").fail();
    }
    if is_item {
        message
            .code(state)
            .text(" is declared with another context than ");
        message.code(context).text(", the context of ").code(item);
        message
            .help()
            .text("declare both with the same context, or make ")
            .code(state);
        return message
            .text(" generic over a trait that both contexts implement")
            .fail();
    }
    message.code(state).text(" has no `Behavior` for ");
    message.code(context).text(", the context of ").code(item);
    if let Kind::Pointer = kind {
        message.help().text("box a script for that context: ");
        message.text("`dyn Script<").text(context).text(", ..>`");
    } else {
        message.help().text("add `impl Behavior<").text(context);
        message.text("> for ").text(state).text(" {}`");
    }
    message.fail();
}

/// Likewise, unless it has each trait that `item` derives.
#[inline]
#[track_caller]
pub const fn require_derives(kind: Kind, state: &str, item: &str, traits: &[(&str, bool)]) {
    let mut message = Message::new();
    let (mut rest, mut is_whole) = (traits, true);
    while let [(name, has), later @ ..] = rest {
        if !*has {
            if is_whole {
                message.code(state).text(" lacks a trait that ");
                message.code(item).text(" derives").help().text(match kind {
                    Kind::Own => "add `#[derive(",
                    Kind::Task => "a task cannot have it, so remove `#[derive(",
                    Kind::Pointer => "this box cannot have it, so remove `#[derive(",
                });
            }
            message.text(if is_whole { "" } else { ", " }).text(name);
            is_whole = false;
        }
        rest = later;
    }
    match kind {
        _ if is_whole => {}
        Kind::Own => message.text(")]` to ").code(state).fail(),
        _ => message.text(")]` from ").code(item).fail(),
    }
}
