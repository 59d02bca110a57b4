//! Decides where each register lives. A value that is used once, later in its own node, is computed right where it
//! is used and stays on the operand stack, provided that moving it there passes no effect that it could notice or cause.

use crate::machine::{Body, Effect, Exit, Node, NodeData, Reg};
use cranelift_entity::SecondaryMap;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Home {
    /// Nothing reads it.
    #[default]
    Nowhere,
    /// The operand stack; this step of the node computes it.
    Stack(usize),
    /// A local that is free again after this many reads, all in the node that sets it.
    Brief(u32),
    Local,
}

#[derive(Clone, Copy, Default)]
struct Reads {
    count: u32,
    /// The node and the step of the last one.
    last: Option<(Node, usize)>,
    in_several_nodes: bool,
}

pub fn homes(body: &Body, order: &[Node]) -> SecondaryMap<Reg, Home> {
    let (mut reads, mut homes) = (SecondaryMap::<Reg, Reads>::new(), SecondaryMap::new());
    for &node in order {
        for (index, step) in body.nodes[node].steps.iter().enumerate() {
            for reg in step.operands() {
                let Reads { count, last, in_several_nodes } = reads[reg];
                let in_several_nodes = in_several_nodes || last.is_some_and(|(last, _)| last != node);
                reads[reg] = Reads { count: count + 1, last: Some((node, index)), in_several_nodes };
                homes[reg] = Home::Local;
            }
        }
    }
    for &node in order {
        settle(node, &body.nodes[node], &reads, &mut homes);
    }
    homes
}

/// Walks a node backwards, so that a step's user has found its place before the step looks for its own.
fn settle(node: Node, data: &NodeData, reads: &SecondaryMap<Reg, Reads>, homes: &mut SecondaryMap<Reg, Home>) {
    let end = data.steps.len();
    // For each step, how far its operands must be able to move: to the statement or the writing step that holds it.
    let mut anchors: Vec<usize> = (0..end).collect();
    let (mut next_read, mut next_write) = (end, end);
    for (index, step) in data.steps.iter().enumerate().rev() {
        let effect = step.effect();
        for &result in step.results.iter().filter(|_| !step.is_move()) {
            let Reads { count, last: Some((used_in, user)), in_several_nodes: false } = reads[result] else { continue };
            if used_in != node {
                continue;
            }
            let anchor = anchors[user];
            let can_move = match effect {
                Effect::None => true,
                Effect::Reads => anchor <= next_write,
                // A call that moved into an `invoke` would throw to that landing pad.
                Effect::Writes => anchor <= next_write.min(next_read) && data.exit != Exit::Invoke,
            };
            if count == 1 && step.results.len() == 1 && can_move {
                homes[result] = Home::Stack(index);
                anchors[index] = if effect == Effect::Writes { index } else { anchor };
            } else {
                homes[result] = Home::Brief(count);
            }
        }
        match effect {
            Effect::None => {}
            Effect::Reads => next_read = index,
            Effect::Writes => next_write = index,
        }
    }
}
