//! The ports that the macro knows without types, by name and by index.

use crate::diagnostic::{Diagnostic, Result, error, list, nearest, suggest};
use crate::ir::{Node, NodeKind, Outlet, OwnPort};
use crate::names::{self, STATE_PORTS};
use crate::text;
use crate::tree::{Endpoint, Port};
use proc_macro2::Ident;

const INPUTS: [&str; 2] = ["abort", "restart"];

#[derive(PartialEq)]
pub(super) enum Inlet {
    Enter,
    Abort,
    Restart,
}

/// Whether `node` has ports that only its type knows.
pub(super) fn has_own_ports(node: &Node) -> bool {
    matches!(
        node.kind,
        NodeKind::Typed { .. }
            | NodeKind::Inline { check: Some(_), .. }
            | NodeKind::Computed { .. }
    )
}

/// The named outputs that follow from the node's kind, in index order.
fn known_outputs(node: &Node) -> Vec<&'static str> {
    match node.kind {
        NodeKind::Action(_) | NodeKind::Choice | NodeKind::Computed { .. } | NodeKind::Join => {
            Vec::new()
        }
        NodeKind::Condition(_) => vec!["true", "false"],
        NodeKind::Watch(_) => [&STATE_PORTS[..], &["true", "false"]].concat(),
        NodeKind::Until(_) => [&STATE_PORTS[..], &["Done"]].concat(),
        NodeKind::Listen(_) => [&STATE_PORTS[..], &["Heard"]].concat(),
        NodeKind::Typed { .. } | NodeKind::Inline { .. } => STATE_PORTS.to_vec(),
    }
}

pub(super) fn outlet(node: &Node, source: &Endpoint) -> Result<Outlet> {
    let name = &node.name;
    let known = known_outputs(node);
    let is_action = matches!(node.kind, NodeKind::Action(_) | NodeKind::Join);
    let keyword = text::keyword(node);
    let index = match &source.port {
        None | Some(Port::Index(0, _)) if is_action => 0,
        Some(port) if is_action => {
            let problem = match port {
                Port::Name(port) => format!("the {keyword} `{name}` has no port `{port}`"),
                Port::Index(index, _) => format!(
                    "port index {index} is out of range for `{name}`, whose only output is 0"
                ),
            };
            return Err(error(
                port.span(),
                problem,
                format_args!(
                    "{} {keyword} has one output: write `{name} -> next;`",
                    if keyword == "join" { "a" } else { "an" }
                ),
            ));
        }
        None => return Err(missing_port(node, source)),
        Some(Port::Index(_, span)) if node.is_choice() => {
            let help = format!("name the exit, as in `{name}.Ok(value)`");
            return Err(error(*span, "the exits of a choice have no index", help));
        }
        Some(Port::Index(index, _)) if *index < known.len() => *index,
        Some(Port::Index(index, span)) if has_own_ports(node) && source.group.is_none() => {
            return Ok(Outlet::Own(OwnPort::Index(*index, *span)));
        }
        Some(Port::Index(index, _)) if has_own_ports(node) => *index,
        Some(Port::Index(index, span)) => {
            let problem = format!(
                "port index {index} is out of range for `{name}`, whose outputs are 0 to {}",
                known.len() - 1
            );
            return Err(error(
                *span,
                problem,
                format_args!("in order, they are {}", list(&known)),
            ));
        }
        Some(Port::Name(port)) => {
            let word = names::plain(port);
            match known.iter().position(|known| *known == word) {
                Some(index) => index,
                None if INPUTS.contains(&&*word) && !has_own_ports(node) && node.is_state() => {
                    let problem = format!("`{word}` is an input of `{name}`, not an output");
                    return Err(error(
                        port.span(),
                        problem,
                        format_args!("its outputs are {}", list(&known)),
                    ));
                }
                None if has_own_ports(node) => return own_port(source, port).map(Outlet::Own),
                None if word == "_" && matches!(node.kind, NodeKind::Until(_)) => STATE_PORTS.len(),
                None if word == "_" => {
                    let problem = format!("`{name}` has no exits for `_` to stand for");
                    return Err(error(
                        port.span(),
                        problem,
                        format_args!("its ports are {}", list(&known)),
                    ));
                }
                None => {
                    let help = suggest(&word, &known, "its ports are");
                    return Err(error(
                        port.span(),
                        format_args!("`{name}` has no port `{word}`"),
                        help,
                    ));
                }
            }
        }
    };
    let outlet = match (&node.kind, index) {
        (NodeKind::Action(_) | NodeKind::Join, _) => Outlet::Next,
        (NodeKind::Condition(_), _) => Outlet::Branch(index == 0),
        (_, 0) => Outlet::OnActivate,
        (_, 1) => return reasons(source).map(Outlet::OnDeactivate),
        (_, 2) => Outlet::OnAbort,
        (_, 3) => Outlet::Subgraph,
        (NodeKind::Watch(_), _) => Outlet::Watched(index == 4),
        (NodeKind::Until(_), _) => {
            let span = source.port.as_ref().map_or(source.name.span(), Port::span);
            Outlet::Own(OwnPort::Named(Ident::new("Done", span), None))
        }
        _ => Outlet::Heard,
    };
    match &source.group {
        None => Ok(outlet),
        Some(pattern) => {
            let help = match node.kind {
                NodeKind::Listen(_) => {
                    "use the input in the listener's own block: `listen name = Pattern do { .. };`"
                }
                _ => {
                    "remove it: only an exit that is named, as in `chase.Caught(enemy)`, has a payload"
                }
            };
            Err(error(
                pattern.span(),
                format_args!("this port of `{name}` takes no pattern"),
                help,
            ))
        }
    }
}

fn missing_port(node: &Node, source: &Endpoint) -> Diagnostic {
    let name = &node.name;
    let help = match node.kind {
        NodeKind::Condition(_) | NodeKind::Watch(_) => {
            format!("write `{name}.true` or `{name}.false`")
        }
        NodeKind::Listen(_) => format!("write `{name}.Heard`"),
        NodeKind::Until(_) => format!("write `{name}.Done`"),
        NodeKind::Computed { .. } => format!(
            "name an exit of its type, as in `{name}.Ok(value)`, or write `{name}._` for all others"
        ),
        _ if has_own_ports(node) => format!(
            "write an exit such as `{name}.Done` for when it finishes, or `{name}.subgraph` for while it is active"
        ),
        _ => format!(
            "write `{name}.subgraph` for while it is active, or `{name}.on_deactivate` for when it ends"
        ),
    };
    error(
        source.name.span(),
        format_args!("a wire from `{name}` must name a port"),
        help,
    )
}

fn reasons(source: &Endpoint) -> Result<Option<crate::ir::Code>> {
    match &source.group {
        Some(group)
            if group.stream().is_empty() || group.delimiter() == proc_macro2::Delimiter::Brace =>
        {
            let help = "write `on_deactivate(Reason::Aborted | Reason::Disabled)`, or `on_deactivate` for any reason";
            Err(error(
                group.span(),
                "expected a pattern of reasons in parentheses",
                help,
            ))
        }
        group => Ok(group.as_ref().map(proc_macro2::Group::stream)),
    }
}

pub(super) fn own_port(source: &Endpoint, port: &proc_macro2::Ident) -> Result<OwnPort> {
    let name = &source.name;
    let word = port.to_string();
    if names::is_keyword(&word) && word != "_" {
        let help = match &*word {
            "true" | "false" => "only a `condition` or a `watch` has `true` and `false`".to_owned(),
            _ if names::is_path_keyword(&word) => "name one of its exits".to_owned(),
            _ => format!("if its type has a variant of that name, write `r#{word}`"),
        };
        return Err(error(
            port.span(),
            format_args!("`{name}` has no port `{word}`"),
            help,
        ));
    }
    match &source.group {
        group if word != "_" => Ok(OwnPort::Named(port.clone(), group.clone())),
        None => Ok(OwnPort::OtherExits(port.span())),
        Some(pattern) => Err(error(
            pattern.span(),
            format_args!("`{name}._` takes no pattern"),
            format_args!("name the exit to bind its payload: `{name}.Exit(value)`"),
        )),
    }
}

pub(super) fn inlet(node: &Node, target: &Endpoint) -> Result<Inlet> {
    let name = &node.name;
    let inlet = match &target.port {
        None | Some(Port::Index(0, _)) => return Ok(Inlet::Enter),
        Some(port) if !node.is_state() => {
            let problem = match port {
                Port::Name(port) => format!("`{name}` has no input `{port}`"),
                Port::Index(index, _) => format!(
                    "input index {index} is out of range for `{name}`, whose only input is 0"
                ),
            };
            return Err(error(
                port.span(),
                problem,
                format_args!("write `-> {name}`; only a state can be aborted or restarted"),
            ));
        }
        Some(Port::Index(1, _)) => Inlet::Abort,
        Some(Port::Index(2, _)) => Inlet::Restart,
        Some(Port::Index(index, span)) => {
            let problem = format!(
                "input index {index} is out of range for `{name}`, whose inputs are 0 to 2"
            );
            return Err(error(
                *span,
                problem,
                format_args!("in order, they are `{name}`, `{name}.abort` and `{name}.restart`"),
            ));
        }
        Some(Port::Name(port)) if port == "abort" => Inlet::Abort,
        Some(Port::Name(port)) if port == "restart" => Inlet::Restart,
        Some(Port::Name(port)) => {
            let help = match nearest(names::plain(port).trim_start_matches("on_"), &INPUTS) {
                Some(meant) => format!("did you mean `{}`?", INPUTS[meant]),
                None => format!("a wire can lead to `{name}`, `{name}.abort` or `{name}.restart`"),
            };
            return Err(error(
                port.span(),
                format_args!("`{name}` has no input `{port}`"),
                help,
            ));
        }
    };
    match &target.group {
        Some(group) if inlet == Inlet::Abort => Err(error(
            group.span(),
            "an abort takes no arguments",
            format_args!("write `{name}.abort`"),
        )),
        _ => Ok(inlet),
    }
}
