//! Pattern tables against a plain BFS that knows nothing of ranks, blocks or regions.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::build;
use crate::puzzle::Size;
use crate::table::TableId;

/// The fewest moves of the pattern's tiles, for every tuple of their cells.
fn plain_bfs(
    rows: usize,
    cols: usize,
    homes: &[usize],
    blank: usize,
) -> HashMap<Vec<usize>, usize> {
    let mut best = HashMap::new();
    let mut seen = std::collections::HashSet::new();
    let mut queue = VecDeque::from([(homes.to_vec(), blank, 0)]);
    while let Some((cells, blank, cost)) = queue.pop_front() {
        if !seen.insert((cells.clone(), blank)) {
            continue;
        }
        best.entry(cells.clone()).or_insert(cost);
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

fn apart(cols: usize, a: usize, b: usize) -> usize {
    (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols)
}

#[test]
fn pattern_tables_match_a_plain_bfs() {
    let cases: [(usize, usize, &[usize], usize); 8] = [
        (5, 5, &[3, 7, 24], 12),
        (3, 5, &[1, 2, 4, 7, 12], 0),
        (4, 4, &[1, 2, 3], 0),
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

        // The documented order: by the free cells as a number, then by the tiles' cells.
        let free = |cells: &[usize]| !cells.iter().map(|cell| 1u32 << cell).sum::<u32>();
        let expected: BTreeMap<_, _> = plain_bfs(rows, cols, homes, blank)
            .into_iter()
            .map(|(cells, cost)| ((free(&cells), cells), cost))
            .collect();
        assert_eq!(expected.len(), 2 * entries.len());
        let mut depths = vec![0; table.depths().len()];
        for (index, ((_, cells), cost)) in expected.into_iter().enumerate() {
            let manhattan: usize = cells.iter().zip(homes).map(|(&a, &b)| apart(cols, a, b)).sum();
            let excess = usize::from(entries[index / 2] >> (index % 2 * 4) & 15);
            assert_eq!(excess, (cost - manhattan) / 2 % 16, "{homes:?} at {cells:?}");
            depths[cost] += 1;
        }
        assert_eq!(depths, table.depths());
    }
}
