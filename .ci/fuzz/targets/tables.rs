//! Any bytes as a table file. The first byte chooses which checksums are made to match, so that
//! the code behind them is reached too.

#![no_main]

use std::sync::LazyLock;

use tempfile::TempDir;
use tilebase::table::{Folder, TableId};
use tilebase::{Board, Path, Pool, SolveError, Solver, Tablebase};

const PREAMBLE: usize = 20;
/// The entries of the 2x3 table, which are one block.
const ENTRIES: usize = 720;

struct Truth {
    folder: TempDir,
    goal: Board,
    boards: Vec<Board>,
    paths: Vec<Result<Path, SolveError>>,
    file: Vec<u8>,
}

static TRUTH: LazyLock<Truth> = LazyLock::new(|| {
    let (folder, goal) = (TempDir::new().unwrap(), "1 2 3/4 5 0".parse().unwrap());
    let solver = Solver::new(&Tablebase::in_folder(Folder::new(folder.path())), &goal);
    let boards = solver.sample(&Pool::Solvable, 360, 0).unwrap();
    let paths = solver.solve_batch(&boards);
    let file = std::fs::read(folder.path().join(TableId::for_goal(&goal, false)[0].file_name()));
    Truth { folder, goal, boards, paths, file: file.unwrap() }
});

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn seal_entries(file: &mut [u8]) -> Option<()> {
    let sum = crc32fast::hash(file.last_chunk::<ENTRIES>()?);
    *file.get_mut(49 + 8 * word(file, 33)?..)?.first_chunk_mut()? = sum.to_le_bytes();
    Some(())
}

fn seal_header(file: &mut [u8]) -> Option<()> {
    let sum = crc32fast::hash(file.get(PREAMBLE..PREAMBLE + word(file, 12)?)?);
    file[16..PREAMBLE].copy_from_slice(&sum.to_le_bytes());
    Some(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let truth = &*TRUTH;
    // The bytes are the file, or else a mask over the valid one.
    let mut file = bytes.to_vec();
    if choice & 1 == 0 {
        file.clone_from(&truth.file);
        file.iter_mut().zip(bytes).for_each(|(byte, mask)| *byte ^= mask);
    }
    if choice & 2 != 0 {
        seal_entries(&mut file);
    }
    if choice & 6 != 0 {
        seal_header(&mut file);
    }
    let folder = Folder::new(truth.folder.path());
    std::fs::write(folder.path_of(TableId::for_goal(&truth.goal, false)[0]), &file).unwrap();

    // Only a proof can catch entries that were changed along with their checksums.
    let is_proved = folder.list(None).unwrap()[0].prove(None).is_ok();
    let is_forged = choice & 6 != 0 && !file.ends_with(&truth.file[truth.file.len() - ENTRIES..]);
    if is_proved || !is_forged {
        let solver = Solver::new(&Tablebase::in_folder(folder), &truth.goal);
        let paths = solver.solve_batch(&truth.boards);
        for ((board, path), expected) in truth.boards.iter().zip(paths).zip(&truth.paths) {
            let path = path.unwrap();
            let end = path.iter().try_fold(board.clone(), |board, &step| board.after(step));
            assert_eq!(end.as_ref(), Some(&truth.goal));
            assert_eq!(path.len(), expected.as_ref().unwrap().len());
        }
    }
});
