//! The plain ways to do the same work. Boards are packed four bits to a cell.

use std::collections::{HashMap, VecDeque};

pub fn pack(tiles: &[u8]) -> u64 {
    tiles.iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile))
}

fn goal(cells: usize) -> u64 {
    (1..cells).map(|tile| (tile as u64) << (4 * (tile - 1))).sum()
}

/// The first cell that holds 0.
fn blank_of(board: u64) -> usize {
    const ONES: u64 = u64::MAX / 15;
    (board.wrapping_sub(ONES) & !board & ONES << 3).trailing_zeros() as usize / 4
}

fn neighbours<const ROWS: usize, const COLS: usize>(board: u64) -> impl Iterator<Item = u64> {
    let blank = blank_of(board);
    let cells = [
        (blank >= COLS).then(|| blank - COLS),
        (blank + COLS < ROWS * COLS).then_some(blank + COLS),
        (!blank.is_multiple_of(COLS)).then(|| blank - 1),
        (blank % COLS < COLS - 1).then_some(blank + 1),
    ];
    cells.into_iter().flatten().map(move |cell| {
        let tile = board >> (4 * cell) & 15;
        board ^ tile << (4 * cell) ^ tile << (4 * blank)
    })
}

pub fn hash_map_bfs() -> HashMap<u64, u8> {
    let (mut distances, mut queue) =
        (HashMap::from([(goal(9), 0)]), VecDeque::from([(goal(9), 0)]));
    while let Some((board, depth)) = queue.pop_front() {
        for next in neighbours::<3, 3>(board) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back((next, depth + 1));
                depth + 1
            });
        }
    }
    distances
}

/// The length of a 3x3 path from pathfinding's A*, with Manhattan distance.
pub fn a_star(board: u64) -> u32 {
    let manhattan = |board: &u64| {
        let tiles = (0..9u32)
            .map(|cell| (cell, (board >> (4 * cell) & 15) as u32))
            .filter(|&(_, tile)| tile != 0);
        tiles
            .map(|(cell, tile)| {
                (cell / 3).abs_diff((tile - 1) / 3) + (cell % 3).abs_diff((tile - 1) % 3)
            })
            .sum()
    };
    let successors = |board: &u64| neighbours::<3, 3>(*board).map(|next| (next, 1));
    pathfinding::directed::astar::astar(&board, successors, manhattan, |&board| board == goal(9))
        .unwrap()
        .1
}

/// The boards at each depth of 3x4: a queue, a byte for each board, and a popcount Lehmer rank for
/// each neighbour, on one thread.
pub fn ranked_queue_bfs() -> Vec<u64> {
    let index = |board: u64| {
        let blank = blank_of(board);
        let below = (1 << (4 * blank)) - 1;
        let (tiles, mut rank, mut seen) = (board & below | board >> 4 & !below, 0, 0u32);
        for place in 0..11 {
            let tile = tiles >> (4 * place) & 15;
            let digit = tile as usize - 1 - (seen & ((1 << tile) - 1)).count_ones() as usize;
            rank = rank * (11 - place) + digit;
            seen |= 1 << tile;
        }
        (blank * 39_916_800 + rank) / 2
    };
    let (mut distances, mut queue, mut depths) =
        (vec![u8::MAX; 239_500_800], VecDeque::from([goal(12)]), Vec::new());
    distances[index(goal(12))] = 0;
    while let level @ 1.. = queue.len() {
        depths.push(level as u64);
        for _ in 0..level {
            for next in neighbours::<3, 4>(queue.pop_front().unwrap()) {
                let distance = &mut distances[index(next)];
                if *distance == u8::MAX {
                    *distance = depths.len() as u8;
                    queue.push_back(next);
                }
            }
        }
    }
    depths
}
