//! Pattern tables against a plain BFS that knows nothing of ranks, blocks or regions.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::build;
use crate::puzzle::Size;
use crate::table::TableId;

/// The fewest moves of the pattern's tiles, for every tuple of their cells and every cell of the blank.
fn plain_bfs(
    rows: usize,
    cols: usize,
    homes: &[usize],
    blank: usize,
) -> HashMap<(Vec<usize>, usize), usize> {
    let mut best = HashMap::new();
    let mut queue = VecDeque::from([(homes.to_vec(), blank, 0)]);
    while let Some((cells, blank, cost)) = queue.pop_front() {
        if best.contains_key(&(cells.clone(), blank)) {
            continue;
        }
        best.insert((cells.clone(), blank), cost);
        for next in (0..rows * cols).filter(|&next| apart(cols, next, blank) == 1) {
            let mut cells = cells.clone();
            match cells.iter().position(|&cell| cell == next) {
                Some(tile) => {
                    cells[tile] = blank;
                    queue.push_back((cells, next, cost + 1));
                }
                None => queue.push_front((cells, next, cost)),
            }
        }
    }
    best
}

/// Whether the blank can reach a lower cell without moving one of the tiles.
fn reaches_lower_cell(rows: usize, cols: usize, tiles: &[usize], blank: usize) -> bool {
    let mut reached = vec![blank];
    let is_new = |reached: &[usize], cell: &usize| {
        !tiles.contains(cell)
            && !reached.contains(cell)
            && reached.iter().any(|&other| apart(cols, *cell, other) == 1)
    };
    while let Some(cell) = (0..rows * cols).find(|cell| is_new(&reached, cell)) {
        if cell < blank {
            return true;
        }
        reached.push(cell);
    }
    false
}

fn apart(cols: usize, a: usize, b: usize) -> usize {
    (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols)
}

#[test]
#[ignore = "runs a plain BFS for each pattern"]
fn pattern_tables_match_a_plain_bfs() {
    let cases: [(usize, usize, &[usize], usize); 7] = [
        (5, 4, &[3, 7, 8, 19], 13),
        (3, 4, &[1, 2, 4, 7, 10], 0),
        (4, 4, &[0, 2, 5, 7], 1),
        (4, 4, &[9, 12, 14, 15], 5),
        (4, 3, &[1, 3, 4, 8, 11], 0),
        (3, 3, &[0, 1, 2, 3, 5, 7], 4),
        (5, 2, &[1, 2, 3, 4, 6, 7, 9], 0),
    ];
    for (rows, cols, homes, blank) in cases {
        let pattern = homes.iter().map(|cell| 1 << cell).sum();
        let id = TableId::new(Size::new(rows, cols).unwrap(), pattern, blank);
        let table = build(id, None, &crate::Stop::new(), &|_| ()).unwrap();
        let entries = table.entries().unwrap();

        // The documented order: by the free cells as a number, by region, then by the tiles' cells.
        let free = |cells: &[usize]| !cells.iter().map(|cell| 1u32 << cell).sum::<u32>();
        let expected: BTreeMap<_, _> = plain_bfs(rows, cols, homes, blank)
            .into_iter()
            .filter(|((cells, blank), _)| !reaches_lower_cell(rows, cols, cells, *blank))
            .map(|((cells, blank), cost)| ((free(&cells), blank, cells), cost))
            .collect();
        assert_eq!(expected.len(), 8 * entries.len());

        let mut depths = vec![0; table.depths().len()];
        for (index, (place, cost)) in expected.into_iter().enumerate() {
            let bit = usize::from(entries[index / 8] >> (index % 8) & 1);
            assert_eq!(bit, cost / 2 % 2, "{homes:?} at {place:?}");
            depths[cost] += 1;
        }
        assert_eq!(depths, table.depths());
    }
}
