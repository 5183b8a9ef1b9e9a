//! Where a machine stores what is active.
//!
//! A *lane* is one tag. The machine has one, and so has each region. Its values are the leaves that
//! can be reached without entering a parallel block, so a hierarchy costs one dispatch, and regions
//! do not multiply.

use crate::ir::{Item, NodeId};

pub struct Lane {
    /// `None` for the machine's own.
    pub region: Option<NodeId>,
    /// States with no children, and parallel blocks.
    pub leaves: Vec<NodeId>,
}

pub struct MachineLayout {
    /// The machine's own comes first.
    pub lanes: Vec<Lane>,
    /// By node.
    pub lane_of: Vec<usize>,
    /// The blocks of one lane and depth are never active together, so their parameters share room.
    pub levels: Vec<Vec<NodeId>>,
    /// By block.
    pub level_of: Vec<usize>,
    /// By node, which of the clocks beside the lanes it uses. States that are never active together
    /// use the same. Without regions, a leaf's clock is in its lane instead, where it packs better.
    pub clock_of: Vec<Option<usize>>,
    pub clocks: usize,
}

impl MachineLayout {
    pub fn new(item: &Item, has_clock: impl Fn(NodeId) -> bool) -> Self {
        let (region, leaves) = (None, Vec::new());
        let mut layout = Self {
            lanes: vec![Lane { region, leaves }],
            lane_of: vec![0; item.nodes.len()],
            levels: Vec::new(),
            level_of: vec![0; item.nodes.len()],
            clock_of: vec![None; item.nodes.len()],
            clocks: 0,
        };
        let mut level_keys = Vec::new();
        for (id, node) in item.nodes.iter().enumerate() {
            let lane = match node.parent {
                None => 0,
                Some(block) if !item.nodes[block].is_parallel => layout.lane_of[block],
                Some(_) => {
                    let (region, leaves) = (Some(id), Vec::new());
                    layout.lanes.push(Lane { region, leaves });
                    layout.lanes.len() - 1
                }
            };
            layout.lane_of[id] = lane;
            if node.is_state() && (node.is_parallel || !node.is_block()) {
                layout.lanes[lane].leaves.push(id);
            }
            if node.is_block() {
                let key = (lane, item.ancestors(id).count());
                let known = level_keys.iter().position(|known| *known == key);
                let level = known.unwrap_or_else(|| {
                    level_keys.push(key);
                    layout.levels.push(Vec::new());
                    level_keys.len() - 1
                });
                layout.level_of[id] = level;
                layout.levels[level].push(id);
            }
        }
        let has_regions = layout.lanes.len() > 1;
        let is_stored =
            |node: NodeId| has_clock(node) && (has_regions || item.nodes[node].is_block());
        for state in item.children_of(None) {
            let end = layout.give_clocks(item, state, 0, &is_stored);
            layout.clocks = layout.clocks.max(end);
        }
        layout
    }

    /// Gives the state and those inside it clocks from `first` up, and returns the first unused.
    fn give_clocks(
        &mut self,
        item: &Item,
        state: NodeId,
        first: usize,
        is_stored: &impl Fn(NodeId) -> bool,
    ) -> usize {
        self.clock_of[state] = is_stored(state).then_some(first);
        let inside = first + usize::from(is_stored(state));
        let node = &item.nodes[state];
        node.children.iter().fold(inside, |end, &child| {
            let first = if node.is_parallel { end } else { inside };
            end.max(self.give_clocks(item, child, first, is_stored))
        })
    }
}
