//! The layout of the picture of memory.

use coroscope_web::protocol::debug::{Anchor, Arrow, BoxKind, Field, MemoryBox, Picture};
use coroscope_web::state::{Placed, Plan};

/// Box 0 is a call, and the others are frames. Each has a struct `task` of two members, and an arrow is given by the
/// box and member that it starts at, and the box that it leads to.
fn picture(boxes: usize, arrows: &[(usize, usize, usize)]) -> Picture {
    let field = |name: &str, members| Field { name: name.into(), members, ..Field::default() };
    let drawn = |index: usize| MemoryBox {
        kind: if index == 0 { BoxKind::Call } else { BoxKind::Frame },
        title: "f".repeat(1 + index * 7),
        state: String::new(),
        place: String::new(),
        line: None,
        is_running: false,
        inside: None,
        fields: vec![field("task", vec![field("handle", Vec::new()), field("caller", Vec::new())])],
        more_fields: 0,
    };
    let anchor = |owner, path| Anchor { owner, path, name: String::new() };
    let arrow = |&(from, member, to)| Arrow {
        from: anchor(from, vec![0, member]),
        to: anchor(to, Vec::new()),
        is_dangling: false,
    };
    Picture { boxes: (0..boxes).map(drawn).collect(), arrows: arrows.iter().map(arrow).collect(), ..Picture::default() }
}

#[test]
fn a_chain_of_tasks_reads_from_left_to_right_and_opens_what_holds_a_handle() {
    let picture = picture(5, &[(0, 0, 4), (4, 0, 3), (3, 0, 2), (2, 0, 1), (2, 1, 3), (3, 1, 4)]);
    let plan = Plan::of(&picture);
    assert!([0, 4, 3, 2, 1].map(|index| plan.boxes[index].left).is_sorted_by(|a, b| a < b));
    let names = |index: usize| Vec::from_iter(plan.boxes[index].rows.iter().map(|row| &*row.name));
    assert_eq!((names(0), names(1)), (vec!["task.handle", "task.caller"], vec!["task"]));
}

#[test]
fn each_arrow_joins_its_boxes_and_crosses_none() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let boxes = random.usize(1..9);
        let arrows = Vec::from_iter(
            (0..random.usize(..12)).map(|_| (random.usize(..boxes), random.usize(..2), random.usize(..boxes))),
        );
        let picture = picture(boxes, &arrows);
        let plan = Plan::of(&picture);
        let touches = |it: &Placed, (x, y)| {
            [it.left, it.left + it.width].contains(&x) && (it.top..it.top + it.height()).contains(&y)
        };
        assert_eq!(plan.routes.len(), arrows.len());
        for (route, &(from, _, to)) in plan.routes.iter().zip(&arrows) {
            assert!(
                touches(&plan.boxes[from], route.points[0]) && touches(&plan.boxes[to], *route.points.last().unwrap())
            );
            for stretch in route.points.windows(2) {
                let [(x1, y1), (x2, y2)] = [stretch[0], stretch[1]];
                let crosses = |it: &Placed| {
                    x1.min(x2) < it.left + it.width
                        && it.left < x1.max(x2)
                        && y1.min(y2) < it.top + it.height()
                        && it.top < y1.max(y2)
                };
                assert!(!plan.boxes.iter().any(crosses) && x2 < plan.width && y2 < plan.height, "{arrows:?}");
            }
        }
    }
}
