//! Groups states into blocks, and moves them in and out.

use super::draft::Draft;
use super::parts::{At, Part};
use super::placing::{self, Kin};
use super::rename::free_name;
use super::set::set;
use anyhow::{Context, Result, ensure};
use statescript_syntax::ir::NodeKind;
use statescript_syntax::names::plain;

/// Gives the name of the new block, which stands where the first of the states did.
pub fn group(draft: &mut Draft, nodes: &[At], name: &str) -> Result<String> {
    let name = free_name(draft, name)?;
    let first = draft.part(*nodes.iter().min().context("no state is selected")?)?;
    let marks: Vec<_> = nodes.iter().map(|&at| draft.mark(at)).collect();
    draft.splice(vec![placing::before(
        draft,
        first,
        &format!("state {name};"),
        false,
    )?])?;
    let nodes: Vec<_> = marks
        .into_iter()
        .filter_map(|it| draft.follow(it))
        .collect();
    move_into(draft, &nodes, draft.node(&name).map(Part::at))?;
    start_at_block(draft, &name)?;
    Ok(name.replace("r#", ""))
}

/// Where the level around a new block starts in the block's own first state, it now names the block.
fn start_at_block(draft: &mut Draft, name: &str) -> Result<()> {
    let bare_target = |rule: &Part| match rule.targets()[..] {
        [target] if rule.is_start() && target.port.is_none() && target.group.is_none() => {
            Some(plain(&target.name))
        }
        _ => None,
    };
    let block = draft.node(name).context("the block is gone")?;
    let first = draft
        .children(Some(block.at()))
        .iter()
        .find_map(bare_target);
    let around = draft.children(block.parent);
    let rule = (around.iter()).find(|rule| first.is_some() && bare_target(rule) == first);
    match rule.map(|it| it.at()) {
        Some(rule) => set(draft, Some(rule), "to", name),
        None => Ok(()),
    }
}

pub fn move_into(draft: &mut Draft, nodes: &[At], into: Option<At>) -> Result<()> {
    ensure!(draft.is_machine(), "only a machine has blocks");
    if let Some(block) = into {
        let node = draft
            .part(block)?
            .node()
            .context("only a state can hold states")?;
        let is_plain = matches!(node.kind, NodeKind::Inline { check: None, .. });
        ensure!(
            is_plain,
            "`{}` has a type or exits, so it cannot hold states",
            node.name
        );
    }
    let mut parts = nodes
        .iter()
        .map(|&at| draft.part(at))
        .collect::<Result<Vec<_>>>()?;
    for part in &parts {
        let name = part
            .name()
            .context("only states and choices can be moved")?;
        ensure!(
            !into.is_some_and(|it| part.bytes().contains(&it)),
            "`{name}` cannot be put inside itself"
        );
    }
    let is_inside_another = |it: &Part| {
        parts
            .iter()
            .any(|other| other.at() < it.at() && other.bytes().contains(&it.at()))
    };
    parts = parts
        .iter()
        .filter(|it| it.parent != into && !is_inside_another(it))
        .copied()
        .collect();
    parts.sort_by_key(|it| it.at());
    let marks: Vec<_> = parts
        .iter()
        .map(|it| (draft.mark(it.at()), it.parent.map(|at| draft.mark(at))))
        .collect();
    let into = into.map(|at| draft.mark(at));
    for (node, _) in &marks {
        let Some(node) = draft.follow(*node) else {
            continue;
        };
        let text = placing::cut(draft, node)?;
        placing::insert(
            draft,
            into.and_then(|it| draft.follow(it)),
            &text,
            Kin::Node,
        )?;
    }
    for block in marks.iter().filter_map(|it| it.1).chain(into) {
        draft
            .follow(block)
            .map_or(Ok(()), |block| mend_start(draft, block))?;
    }
    Ok(())
}

/// Leaves a block with the `start` that it needs: one that leads inside, or none if it has no use for one.
pub fn mend_start(draft: &mut Draft, block: At) -> Result<()> {
    loop {
        let (own, children) = (draft.part(block)?, draft.children(Some(block)));
        let first = children
            .iter()
            .find(|it| it.is_state())
            .and_then(|it| it.node());
        let first = first
            .filter(|_| !own.has_attribute("parallel"))
            .map(|it| it.name.to_string());
        let leads_inside = |rule: &Part| {
            let mut targets = rule
                .targets()
                .into_iter()
                .map(|it| draft.node(&plain(&it.name)));
            targets
                .all(|it| it.is_some_and(|it| it.at() != block && own.bytes().contains(&it.at())))
        };
        let starts: Vec<_> = children.iter().filter(|it| it.is_start()).collect();
        let stray = starts
            .iter()
            .find(|it| first.is_none() || !leads_inside(it))
            .map(|it| it.at());
        match (stray, first) {
            (Some(rule), None) => placing::remove(draft, rule)?,
            (Some(rule), Some(first))
                if draft
                    .node(&first)
                    .is_some_and(|it| it.parent == Some(block)) =>
            {
                set(draft, Some(rule), "to", &first)?;
            }
            (None, Some(first)) if starts.is_empty() => {
                return placing::insert(
                    draft,
                    Some(block),
                    &format!("start -> {first};"),
                    Kin::Edge,
                );
            }
            _ => return placing::drop_empty_braces(draft, block),
        }
    }
}
