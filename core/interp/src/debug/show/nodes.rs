//! The containers of C++'s library that keep each element in a node of its own: lists, hash tables and trees.
//!
//! As in `library`, a path has libstdc++'s spelling and then libc++'s. The links may be any garbage, so no walk goes
//! further than the elements that are shown.

use super::library::{counted, with_length};
use super::object::Object;
use super::{Bytes, Gap, MEMBERS, NODES, Result, Shower, TypedValue};
use crate::cell::Cell;
use coroscope_ir::debug_info::Type;

/// No balanced tree that fits in memory is higher.
const HEIGHT: usize = 128;

/// Gives the nodes that have a container's first `count` elements. It starts from the link `start`.
type Walk<'a> = fn(node_at: &dyn Fn(Cell) -> Result<Object<'a>>, start: Cell, count: usize) -> Result<Vec<Object<'a>>>;

pub(super) fn list(shower: &Shower, list: Object) -> Result<TypedValue> {
    let count = list.member("_M_impl._M_node._M_size|__size_")?.number()?;
    elements(shower, list, count, "_M_impl._M_node._M_next|__end_.__next_", chain)
}

/// All the nodes of a hash table are in one chain, in the order in which a loop visits them.
pub(super) fn table(shower: &Shower, container: Object) -> Result<TypedValue> {
    let table = container.member("_M_h|__table_")?;
    let count = table.member("_M_element_count|__size_")?.number()?;
    elements(shower, table, count, "_M_before_begin._M_nxt|__first_node_.__next_", chain)
}

pub(super) fn tree(shower: &Shower, container: Object) -> Result<TypedValue> {
    let tree = container.member("_M_t|__tree_")?;
    let count = tree.member("_M_impl._M_node_count|__size_")?.number()?;
    elements(shower, tree, count, "_M_impl._M_header._M_parent|__end_node_.__left_", in_order)
}

/// Where the debug information does not describe the nodes, there is only their count.
fn elements<'a>(shower: &'a Shower, owner: Object, count: u64, start: &str, walk: Walk<'a>) -> Result<TypedValue> {
    let values = || -> Result<Vec<Object>> {
        let (ty, start) = (node_type(shower, owner)?, owner.member(start)?.cell()?);
        let nodes = walk(&|link| shower.object(Bytes::At(link), ty), start, count.min(MEMBERS) as usize)?;
        nodes.into_iter().map(value_in).collect()
    };
    match values() {
        Ok(values) => Ok(with_length(shower.sequence(count, &|index| shower.show(values[index as usize])))),
        Err(Gap::Undescribed) => Ok(counted(count)),
        Err(gap) => Err(gap),
    }
}

/// A link has the type of a node's base class. Only the container's allocator names the whole node.
fn node_type(shower: &Shower, owner: Object) -> Result<Type> {
    let mut pending = vec![owner.member("_M_impl|__node_alloc_").unwrap_or(owner)];
    for _ in 0..NODES {
        let Some(part) = pending.pop() else { break };
        if shower.info().class_name(part.ty).is_some_and(|name| name.ends_with("allocator")) {
            return part.type_argument(0);
        }
        pending.extend(part.bases());
    }
    Err(Gap::Undescribed)
}

fn value_in(node: Object) -> Result<Object> {
    node.member("__value_.__cc_|__value_").or_else(|_| node.member("_M_storage")?.part(0, node.type_argument(0)?))
}

fn chain<'a>(node_at: &dyn Fn(Cell) -> Result<Object<'a>>, first: Cell, count: usize) -> Result<Vec<Object<'a>>> {
    let (mut nodes, mut link) = (Vec::new(), first);
    while nodes.len() < count {
        let node = node_at(link)?;
        link = node.member("_M_next|_M_nxt|__next_")?.cell()?;
        nodes.push(node);
    }
    Ok(nodes)
}

fn in_order<'a>(node_at: &dyn Fn(Cell) -> Result<Object<'a>>, root: Cell, count: usize) -> Result<Vec<Object<'a>>> {
    let (mut nodes, mut above, mut link) = (Vec::new(), Vec::new(), root);
    while nodes.len() < count {
        if link.bits == 0 {
            let node: Object = above.pop().ok_or(Gap::Invalid)?;
            link = node.member("_M_right|__right_")?.cell()?;
            nodes.push(node);
        } else if above.len() < HEIGHT {
            let node = node_at(link)?;
            link = node.member("_M_left|__left_")?.cell()?;
            above.push(node);
        } else {
            return Err(Gap::Invalid);
        }
    }
    Ok(nodes)
}
