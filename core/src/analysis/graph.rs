//! Walks, dominators and components of any directed graph whose nodes are entities.

use cranelift_entity::{EntityRef, SecondaryMap};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::hash::Hash;

/// A set of nodes that remembers the order in which they were found.
pub type NodeSet<N> = IndexSet<N, FxBuildHasher>;

/// The roots and all that can be reached from them, nearest first.
pub fn reachable<N: Copy + Eq + Hash, I: IntoIterator<Item = N>>(
    roots: impl IntoIterator<Item = N>,
    mut successors: impl FnMut(N) -> I,
) -> NodeSet<N> {
    let mut found: NodeSet<N> = roots.into_iter().collect();
    let mut next = 0;
    while let Some(&node) = found.get_index(next) {
        found.extend(successors(node));
        next += 1;
    }
    found
}

/// The nodes that `root` reaches, each before its successors except along the edges that close a cycle.
pub fn reverse_postorder<N: EntityRef, I: IntoIterator<Item = N>>(root: N, successors: impl Fn(N) -> I) -> Vec<N> {
    let (mut order, mut seen) = (Vec::new(), SecondaryMap::<N, bool>::new());
    let mut stack = vec![(root, false)];
    while let Some((node, finished)) = stack.pop() {
        if finished {
            order.push(node);
        } else if !std::mem::replace(&mut seen[node], true) {
            stack.push((node, true));
            stack.extend(successors(node).into_iter().filter(|&next| !seen[next]).map(|next| (next, false)));
        }
    }
    order.reverse();
    order
}

/// The strongly connected components that `roots` reach, each after those it has edges to (Tarjan, 1972).
pub fn components<N: Copy + Eq + Hash, I: IntoIterator<Item = N>>(
    roots: impl IntoIterator<Item = N>,
    successors: impl Fn(N) -> I,
) -> Vec<Vec<N>> {
    const CLOSED: usize = usize::MAX;
    let mut components = Vec::new();
    // The nodes whose component is still unknown; a node's number is its position here.
    let (mut open, mut numbers) = (Vec::new(), FxHashMap::<N, usize>::default());
    let mut path: Vec<(usize, usize, I::IntoIter)> = Vec::new();
    let mut roots = roots.into_iter();
    loop {
        let next = match path.last_mut() {
            Some((.., edges)) => edges.next(),
            None => roots.next(),
        };
        let reached = match next {
            Some(node) if numbers.contains_key(&node) => numbers[&node],
            Some(node) => {
                numbers.insert(node, open.len());
                path.push((open.len(), open.len(), successors(node).into_iter()));
                open.push(node);
                continue;
            }
            None => {
                let Some((number, lowest, _)) = path.pop() else { return components };
                if lowest == number {
                    numbers.extend(open[number..].iter().map(|&node| (node, CLOSED)));
                    components.push(open.split_off(number));
                }
                lowest
            }
        };
        if let Some((_, lowest, _)) = path.last_mut() {
            *lowest = reached.min(*lowest);
        }
    }
}

/// The dominator tree, by Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).
pub struct Dominators<N: EntityRef> {
    order: Vec<N>,
    positions: SecondaryMap<N, Option<usize>>,
    /// By position: the immediate dominator, and the range that the subtree takes in a preorder of the tree.
    parents: Vec<usize>,
    subtrees: Vec<std::ops::Range<usize>>,
}

impl<N: EntityRef> Dominators<N> {
    pub fn new<I: IntoIterator<Item = N>>(root: N, successors: impl Fn(N) -> I) -> Dominators<N> {
        let order = reverse_postorder(root, &successors);
        let mut positions = SecondaryMap::new();
        for (position, &node) in order.iter().enumerate() {
            positions[node] = Some(position);
        }
        let mut predecessors = vec![SmallVec::new(); order.len()];
        for (position, &node) in order.iter().enumerate() {
            successors(node)
                .into_iter()
                .filter_map(|next| positions[next])
                .for_each(|to| predecessors[to].push(position));
        }
        let parents = immediate_dominators(&predecessors);
        Dominators { order, positions, subtrees: subtrees(&parents), parents }
    }

    /// The reachable nodes in reverse postorder.
    pub fn order(&self) -> &[N] {
        &self.order
    }

    /// A node's index in [`Dominators::order`], if it is reachable.
    pub fn position(&self, node: N) -> Option<usize> {
        self.positions[node]
    }

    pub fn is_reachable(&self, node: N) -> bool {
        self.position(node).is_some()
    }

    /// The immediate dominator. The root and unreachable nodes have none.
    pub fn parent(&self, node: N) -> Option<N> {
        self.position(node).filter(|&position| position > 0).map(|position| self.order[self.parents[position]])
    }

    /// The places that a reachable node and all that it dominates take in a preorder of the tree.
    pub fn subtree(&self, node: N) -> std::ops::Range<usize> {
        self.subtrees[self.position(node).expect("the node is reachable")].clone()
    }

    /// Whether each loop of the graph is entered only through its header.
    pub fn is_reducible<I: IntoIterator<Item = N>>(&self, successors: impl Fn(N) -> I) -> bool {
        let is_sound = |from, to| self.position(from) < self.position(to) || self.dominates(to, from);
        self.order.iter().all(|&from| successors(from).into_iter().all(|to| is_sound(from, to)))
    }

    /// Whether every path from the root to `below` passes `above`, as is so when there is no such path.
    pub fn dominates(&self, above: N, below: N) -> bool {
        let Some(below) = self.position(below) else { return true };
        self.position(above).is_some_and(|above| self.subtrees[above].contains(&self.subtrees[below].start))
    }
}

fn immediate_dominators(predecessors: &[SmallVec<[usize; 2]>]) -> Vec<usize> {
    const UNKNOWN: usize = usize::MAX;
    let mut parents = vec![UNKNOWN; predecessors.len()];
    parents[0] = 0;
    // What was climbed through for one join lies below its answer so far, so no chain is climbed twice for it.
    let (mut climbed, mut join) = (vec![0; predecessors.len()], 0usize);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (node, from) in predecessors.iter().enumerate().skip(1) {
            join += 1;
            let common = from.iter().copied().filter(|&from| parents[from] != UNKNOWN).reduce(|mut a, mut b| {
                while a != b && climbed[b] != join {
                    let lower = if a > b { &mut a } else { &mut b };
                    (climbed[*lower], *lower) = (join, parents[*lower]);
                }
                a
            });
            let common = common.expect("in reverse postorder, some predecessor comes first");
            changed |= std::mem::replace(&mut parents[node], common) != common;
        }
    }
    parents
}

fn subtrees(parents: &[usize]) -> Vec<std::ops::Range<usize>> {
    let mut sizes = vec![1; parents.len()];
    for node in (1..parents.len()).rev() {
        sizes[parents[node]] += sizes[node];
    }
    let mut ranges = vec![0..sizes[0]; parents.len()];
    let mut next_free = vec![1; parents.len()];
    for node in 1..parents.len() {
        let start = next_free[parents[node]];
        next_free[parents[node]] += sizes[node];
        (ranges[node], next_free[node]) = (start..start + sizes[node], start + 1);
    }
    ranges
}
