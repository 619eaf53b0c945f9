//! Where the nodes of a search tree stand in a picture.
//!
//! A deep tree would be too tall, so it is cut into parts of a few levels. The board at a cut is shown
//! again at the top of the next part. The parts stand side by side, in rows.

use crate::search::Trace;

/// The levels below the top of one part.
const LEVELS: usize = 6;
/// A row of parts ends before it has more columns than this, unless one part is wider.
const MOST_COLUMNS: f64 = 32.0;
/// The room between two parts, in columns and in levels.
const GAP: f64 = 0.7;

/// One drawing of a node.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) node: usize,
    pub(super) column: f64,
    pub(super) level: f64,
    /// The place of its parent's drawing; `None` at the top of a part.
    pub(super) parent: Option<usize>,
    /// Whether its children are in another part.
    pub(super) is_cut: bool,
}

pub(super) struct Layout {
    pub(super) places: Vec<Place>,
    pub(super) columns: f64,
    pub(super) levels: f64,
}

/// A subtree, with its top in column 0 and level 0. Its first place is the top.
struct Shape {
    places: Vec<Place>,
}

impl Shape {
    /// Each child's subtree stands as near to the one before as it can, and the top is centred over them.
    fn new(children: &[Vec<usize>], node: usize, levels_left: usize) -> Shape {
        let is_cut = levels_left == 0 && !children[node].is_empty();
        let mut shape =
            Shape { places: vec![Place { node, column: 0.0, level: 0.0, parent: None, is_cut }] };
        if is_cut {
            return shape;
        }
        // By level: the rightmost column so far.
        let mut edge = [f64::NEG_INFINITY; LEVELS];
        let mut last = 0.0;
        for &child in &children[node] {
            let own = Shape::new(children, child, levels_left - 1);
            let needed =
                own.places.iter().map(|place| edge[place.level as usize] + 1.0 - place.column);
            last = needed.fold(0.0, f64::max);
            for place in &own.places {
                edge[place.level as usize] = edge[place.level as usize].max(place.column + last);
            }
            append(&mut shape.places, own, (last, 1.0), Some(0));
        }
        for place in shape.places[1..].iter_mut() {
            place.column -= last / 2.0;
        }
        shape
    }
}

fn append(places: &mut Vec<Place>, shape: Shape, (right, down): (f64, f64), parent: Option<usize>) {
    let first = places.len();
    places.extend(shape.places.into_iter().map(|place| Place {
        column: place.column + right,
        level: place.level + down,
        parent: place.parent.map(|own| first + own).or(parent),
        ..place
    }));
}

impl Layout {
    pub(super) fn new(trace: &Trace) -> Layout {
        let mut children = vec![Vec::new(); trace.nodes.len()];
        let mut tops = Vec::new();
        for (place, node) in trace.nodes.iter().enumerate() {
            node.parent.map_or(&mut tops, |(parent, _)| &mut children[parent]).push(place);
        }
        let turn = |node: &usize| {
            let step = trace.nodes[*node].parent.map(|(_, step)| step);
            trace.order.moves().iter().position(|&own| Some(own) == step)
        };
        for children in children.iter_mut() {
            children.sort_by_key(turn);
        }
        tops.reverse();

        let mut layout = Layout { places: Vec::new(), columns: 0.0, levels: 0.0 };
        let mut left = 0.0;
        let mut top = 0.0;
        while let Some(node) = tops.pop() {
            let shape = Shape::new(&children, node, LEVELS);
            tops.extend(
                shape.places.iter().rev().filter(|place| place.is_cut).map(|place| place.node),
            );
            let greatest = |of: fn(&Place) -> f64| shape.places.iter().map(of).fold(0.0, f64::max);
            let reach = greatest(|place| -place.column);
            let height = greatest(|place| place.level) + 1.0;
            let width = reach + greatest(|place| place.column) + 1.0;
            if left > 0.0 && left + width > MOST_COLUMNS {
                left = 0.0;
                top = layout.levels + GAP / 2.0;
            }
            append(&mut layout.places, shape, (left + reach, top), None);
            layout.columns = layout.columns.max(left + width);
            layout.levels = layout.levels.max(top + height);
            left += width + GAP;
        }
        layout
    }
}
