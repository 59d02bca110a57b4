//! Where the boxes and arrows of a picture of memory go, in pixels.
//!
//! The stack is the first column, and every other box stands one column to the right of the first box that points to it,
//! so a chain of tasks reads from left to right. Arrows keep to the gutters between the columns. One that must pass a
//! column takes a lane above the boxes. So no arrow crosses a box.

use crate::protocol::debug::{Anchor, Arrow, BoxKind, Field, MemoryBox, Picture};

/// `debug.css` sets a box's text to fit these.
const ROW: usize = 18;
const CHARACTER: usize = 7;
const PADDING: usize = 4;

/// In characters. A longer row is cut.
const WIDEST: usize = 34;
/// A struct that is too long for a row is opened, unless it has more members than this.
const MOST_OPENED: usize = 4;
/// Around the picture, and between the boxes of a column.
const MARGIN: usize = 10;
/// Between two arrows that run side by side, and between those and a box.
const TRACK: usize = 6;
const CLEARANCE: usize = 13;
/// Arrows to the right run this much above the middle of a row, and those to the left below, so that two never merge.
const SHIFT: usize = 2;

pub struct Plan<'a> {
    pub width: usize,
    pub height: usize,
    /// One for each box of the picture.
    pub boxes: Vec<Placed<'a>>,
    pub routes: Vec<Route>,
}

pub struct Placed<'a> {
    pub drawn: &'a MemoryBox,
    pub rows: Vec<FieldRow<'a>>,
    pub left: usize,
    pub top: usize,
    pub width: usize,
    column: usize,
}

/// A field, or a member of one that has been opened, because an arrow starts within it or it is too long.
pub struct FieldRow<'a> {
    /// Such as `task.handle`.
    pub name: String,
    pub field: &'a Field,
    /// The arrow that starts here.
    pub arrow: Option<&'a Arrow>,
    path: Vec<usize>,
}

pub struct Route {
    /// The corners, from the pointer to what it points to. The first and the last stretch are level.
    pub points: Vec<(usize, usize)>,
    pub is_dangling: bool,
}

impl<'a> Plan<'a> {
    pub fn of(picture: &'a Picture) -> Plan<'a> {
        let arrows: Vec<&Arrow> = picture.arrows.iter().filter(|it| !is_turn(&picture.boxes[it.from.owner])).collect();
        let (order, columns) = columns(picture, &arrows);
        let place = |(owner, drawn)| Placed::new(drawn, owner, columns[owner], &arrows);
        let mut boxes: Vec<Placed> = picture.boxes.iter().enumerate().map(place).collect();

        // A gutter has the number of the column on its left. The arrows to one place share their tracks and their lane.
        let mut tracks: Vec<Vec<&Anchor>> = vec![Vec::new(); columns.iter().max().map_or(0, |last| last + 1)];
        let mut lanes = Vec::new();
        for arrow in &arrows {
            let [first, last] = gutters(columns[arrow.from.owner], columns[arrow.to.owner]);
            number(&mut tracks[first], &arrow.to);
            number(&mut tracks[last], &arrow.to);
            if first != last {
                number(&mut lanes, &arrow.to);
            }
        }

        let (mut left, mut height, mut gutter_starts) = (MARGIN, 0, Vec::new());
        for (column, tracks) in tracks.iter().enumerate() {
            let members = || order.iter().copied().filter(|&index| columns[index] == column);
            let width = members().map(|index| boxes[index].width).max().unwrap_or_default();
            let mut top = MARGIN + lanes.len() * TRACK;
            for index in members() {
                let placed = &mut boxes[index];
                (placed.left, placed.top, placed.width) = (left, top, width);
                top += placed.height() + MARGIN;
            }
            gutter_starts.push(left + width + CLEARANCE);
            left += width + if tracks.is_empty() { MARGIN } else { 2 * CLEARANCE + (tracks.len() - 1) * TRACK };
            height = height.max(top);
        }

        let route = |arrow: &&'a Arrow| {
            let (from, to) = (&boxes[arrow.from.owner], &boxes[arrow.to.owner]);
            let [first, last] = gutters(from.column, to.column);
            let [out, back] = [first, last].map(|it| gutter_starts[it] + number(&mut tracks[it], &arrow.to) * TRACK);
            let start = match first == from.column {
                true => (from.left + from.width, from.middle(&arrow.from, 0) - SHIFT),
                false => (from.left, from.middle(&arrow.from, 0) + SHIFT),
            };
            let end = match last == to.column {
                true => (to.left + to.width, to.middle(&arrow.to, to.heading_rows() - 1) + SHIFT),
                false => (to.left, to.middle(&arrow.to, 0) - SHIFT),
            };
            let mut points = vec![start, (out, start.1)];
            if first != last {
                let lane = MARGIN / 2 + number(&mut lanes, &arrow.to) * TRACK;
                points.extend([(out, lane), (back, lane)]);
            }
            points.extend([(back, end.1), end]);
            Route { points, is_dangling: arrow.is_dangling }
        };
        let routes = arrows.iter().map(route).collect();
        Plan { width: left, height, boxes, routes }
    }
}

/// Whether a box is the call of a coroutine. Its title names the frame, so it needs no arrow to it.
fn is_turn(drawn: &MemoryBox) -> bool {
    let points_to_namesake = |field: &Field| field.value.strip_prefix("→ ") == Some(&drawn.title);
    drawn.kind == BoxKind::Call && matches!(&drawn.fields[..], [only] if points_to_namesake(only))
}

/// The boxes in the order of a breadth-first search from the outermost call, and the column of each.
fn columns(picture: &Picture, arrows: &[&Arrow]) -> (Vec<usize>, Vec<usize>) {
    let all = 0..picture.boxes.len();
    let of_kind = |kind| all.clone().rev().filter(move |&index| picture.boxes[index].kind == kind);
    let mut order: Vec<usize> = of_kind(BoxKind::Call).chain(of_kind(BoxKind::Globals)).collect();
    let mut columns = vec![0; all.len()];
    for next in all.clone() {
        if next == order.len() {
            let unreached = all.clone().find(|index| !order.contains(index)).expect("a box is left");
            columns[unreached] = 1;
            order.push(unreached);
        }
        let from = order[next];
        for arrow in arrows.iter().filter(|arrow| arrow.from.owner == from) {
            if !order.contains(&arrow.to.owner) {
                columns[arrow.to.owner] = columns[from] + 1;
                order.push(arrow.to.owner);
            }
        }
    }
    (order, columns)
}

/// The gutter into which an arrow between two columns starts, and the one from which it arrives.
fn gutters(from: usize, to: usize) -> [usize; 2] {
    match from.cmp(&to) {
        std::cmp::Ordering::Less => [from, to - 1],
        std::cmp::Ordering::Equal => [from, from],
        std::cmp::Ordering::Greater => [from - 1, to],
    }
}

/// The index of a target in a list, to which it is added if it is new.
fn number<'a>(targets: &mut Vec<&'a Anchor>, target: &'a Anchor) -> usize {
    targets.iter().position(|&known| known == target).unwrap_or_else(|| {
        targets.push(target);
        targets.len() - 1
    })
}

impl<'a> Placed<'a> {
    fn new(drawn: &'a MemoryBox, owner: usize, column: usize, arrows: &[&'a Arrow]) -> Placed<'a> {
        let outgoing: Vec<&Arrow> = arrows.iter().copied().filter(|arrow| arrow.from.owner == owner).collect();
        let mut rows = Vec::new();
        if !is_turn(drawn) {
            add_rows(&mut rows, &drawn.fields, "", &[], &outgoing);
        }
        let mut placed = Placed { drawn, rows, left: 0, top: 0, width: 0, column };
        let (aside, state) = placed.heading();
        let widest = placed.rows.iter().map(|row| match row.arrow {
            _ if !row.is_brief() => length(&row.name, &row.field.value),
            Some(arrow) if arrow.is_dangling => length(&row.name, "dangling"),
            _ => length(&row.name, ""),
        });
        let widest = widest.chain([length(&drawn.title, aside), state.map_or(0, str::len)]).max().unwrap_or_default();
        placed.width = widest.min(WIDEST) * CHARACTER + 5 * PADDING;
        placed
    }

    /// What stands beside the title, and what stands below it.
    pub fn heading(&self) -> (&'a str, Option<&'a str>) {
        match self.drawn.kind {
            BoxKind::Call | BoxKind::Globals => (&self.drawn.state, None),
            _ => (self.drawn.place.trim_start_matches("on the "), Some(&self.drawn.state)),
        }
    }

    pub fn height(&self) -> usize {
        (self.heading_rows() + self.rows.len() + usize::from(self.drawn.more_fields > 0)) * ROW + 2 * PADDING
    }

    fn heading_rows(&self) -> usize {
        1 + usize::from(self.heading().1.is_some())
    }

    /// The height at which an arrow meets the box. One for the whole box meets this row of the heading.
    fn middle(&self, anchor: &Anchor, heading_row: usize) -> usize {
        let holds = |row: &FieldRow| anchor.path.starts_with(&row.path) || row.path.starts_with(&anchor.path);
        let field = self.rows.iter().position(holds).filter(|_| !anchor.path.is_empty());
        self.top + PADDING + field.map_or(heading_row, |row| self.heading_rows() + row) * ROW + ROW / 2
    }
}

impl FieldRow<'_> {
    /// Whether the value is not written out, because the arrow shows it or because there is none.
    pub fn is_brief(&self) -> bool {
        !self.field.has_value || (self.arrow.is_some() && self.field.value.starts_with('→'))
    }
}

/// In characters.
fn length(name: &str, value: &str) -> usize {
    name.chars().count() + " = ".len() + value.chars().count()
}

/// `fields` are the members of what has the name `whole` and the path `outer`.
fn add_rows<'a>(rows: &mut Vec<FieldRow<'a>>, fields: &'a [Field], whole: &str, outer: &[usize], arrows: &[&'a Arrow]) {
    for (index, field) in fields.iter().enumerate() {
        let joint = if whole.is_empty() || field.name.starts_with('[') { "" } else { "." };
        let (name, path) = (format!("{whole}{joint}{}", field.name), [outer, &[index]].concat());
        let is_long = field.value.starts_with('{') && length(&name, &field.value) > WIDEST;
        let is_within = |arrow: &&Arrow| arrow.from.path.len() > path.len() && arrow.from.path.starts_with(&path);
        let has_few = (1..=MOST_OPENED).contains(&field.members.len()) && field.more_members == 0;
        if (is_long && has_few && outer.is_empty()) || arrows.iter().any(is_within) {
            add_rows(rows, &field.members, &name, &path, arrows);
        } else {
            let arrow = arrows.iter().copied().find(|arrow| arrow.from.path == path);
            rows.push(FieldRow { name, field, arrow, path });
        }
    }
}
